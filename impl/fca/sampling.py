"""Independent runs of Vinogradov's chains, compiled, in batches that are joblib tasks.

Output i depends on the seed and on i alone. So it is the same on any number of threads and under any joblib backend,
and a short sample is the beginning of a long one.

>>> from lemmata.impl.fca import Context
>>> context = Context.from_marks("X./..")
>>> sample(context, 1000, seed=1)[990:] == sample(context, 10, seed=1, first=990, threads=1)
True
"""

import secrets
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import joblib
import numpy as np
from numpy.typing import NDArray

from lemmata.impl.arguments import whole_number
from lemmata.impl.errors import InputError
from lemmata.impl.fca import bits, draws, walk
from lemmata.impl.fca.arguments import DEFAULT_STEPS, check_chain
from lemmata.impl.fca.context import Context, require_context
from lemmata.impl.fca.resources import check_fits, thread_count
from lemmata.impl.fca.sequence import Sample
from lemmata.impl.fca.words import count_members

PRELIMINARY_RUNS = 10
MOST_RESTARTS = 1_000_000
"""A stopped run that has started again this often is given up: its cap is too short."""

SLICE = 10_000_000  # the kernel's units of work between two returns to Python
FIRST_SLICE = 4_000_000
LONGEST_BATCH = 100_000_000

_ENDLESS = 1 << 62
_KINDS = {"past": walk.PAST, "monotonic": walk.MONOTONIC, "non-monotonic": walk.NON_MONOTONIC}

Arrays = tuple[NDArray[Any], ...]
"""The intents, supports and lengths of some runs."""


def sample(
    context: Context,
    n: int,
    *,
    seed: int | None = None,
    first: int = 0,
    chain: str = "lazy",
    steps: int | None = None,
    cap: int | None = None,
    threads: int | None = None,
    progress: Callable[[int], object] | None = None,
) -> Sample:
    """Return the outputs of the runs `first` .. `first` + n - 1 of a chain, with their lengths.

    - "lazy" and "coupled" are the coupled chain. Both make the same runs, so one kernel serves them.
    - "stopped" starts a run again after `cap` draws. The default is `preliminary_cap(context, seed=seed)`.
    - "past" is coupling from the past, which gives the stationary law. Its lengths are powers of two.
    - "monotonic" and "non-monotonic" take `steps` steps from the bottom, by default 1000.

    Without a seed, each call differs. `progress` is called every so often with the number of runs done.
    """
    require_context(context)
    n, first, threads = whole_number(n, "n"), whole_number(first, "first", most=_ENDLESS), thread_count(threads)
    check_chain(chain, steps, cap)
    seed = secrets.randbits(64) if seed is None else seed
    if chain == "stopped":
        limit = preliminary_cap(context, seed=seed) if cap is None else int(cap)
    elif chain in ("monotonic", "non-monotonic"):
        limit = DEFAULT_STEPS if steps is None else int(steps)
    else:
        limit = _ENDLESS
    rule = walk.Rule(_KINDS.get(chain, walk.COUPLED), limit, draws.stream_key(seed))
    return _Runs.of(context, rule).collect(context, first, n, threads, progress)


def preliminary_cap(context: Context, *, runs: int = PRELIMINARY_RUNS, seed: int | None = None) -> int:
    """Return a cap for the stopped chain: the total length of some coupled runs, apart from those that `sample` makes.

    Averaged over this cap, the stopped chain's law is within 2**-runs of the coupled chain's in total variation.
    """
    key = draws.stream_key(secrets.randbits(64) if seed is None else seed, "preliminary runs")
    preliminary = _Runs.of(require_context(context), walk.Rule(walk.COUPLED, _ENDLESS, key))
    return int(preliminary.collect(context, 0, whole_number(runs, "runs", least=1), 1, None).lengths.sum())


@dataclass
class _Runs:
    """All that a batch needs, in a form that can travel to another machine."""

    lines: tuple[bits.Words, bits.Words]
    starts: tuple[bits.Words, bits.Words]
    rule: walk.Rule
    abandoned: bool = False
    whole: Arrays | None = None  # the caller's arrays, which batches on its own threads fill in place

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"whole": None}

    @classmethod
    def of(cls, context: Context, rule: walk.Rule) -> "_Runs":
        rows, columns = context.row_words, context.column_words
        full_rows = count_members(rows) == context.width
        full_columns = count_members(columns) == context.height
        objects, attributes = np.ones_like(full_rows), np.ones_like(full_columns)
        if rule.kind in (walk.MONOTONIC, walk.NON_MONOTONIC):  # one concept: a pair that has met at the bottom
            extents, intents = [full_rows, full_rows, objects], [attributes] * 3
            if context.shape == (0, 0) or (rule.kind == walk.NON_MONOTONIC and full_rows.all()):
                rule = rule._replace(limit=0)  # there is nothing to draw
        else:
            extents, intents = [full_rows, objects, objects], [full_columns, attributes, attributes]
        return cls((columns, rows), (bits.pack(np.array(extents)), bits.pack(np.array(intents))), rule)

    def collect(self, context: Context, first: int, n: int, threads: int, progress: Any) -> Sample:
        """Make n runs: here while that is quick, and the rest as joblib tasks."""
        check_fits(n * (8 * context.row_words.shape[1] + 16), f"{n:,} outputs", "Draw them in several parts.")
        arrays = self.whole = self._arrays(n)
        for done, work in self._fill(first, arrays, FIRST_SLICE if threads > 1 else SLICE):
            if progress:
                progress(done)
            remaining = (n - done) * work // max(done, 1)
            if threads > 1 and n - done > 1 and (done == 0 or remaining > 3 * FIRST_SLICE):
                break
        else:
            return Sample(context, *arrays)

        batches = threads * max(2, remaining // (LONGEST_BATCH * threads))
        size = -((done - n) // batches)
        tasks = (joblib.delayed(self.batch)(first, start, min(size, n - start)) for start in range(done, n, size))
        try:
            for batch in joblib.Parallel(threads, prefer="threads", batch_size=1, return_as="generator")(tasks):
                for whole, part in zip(arrays, batch, strict=True):
                    whole[done : done + len(part)] = part  # which costs nothing where it is the same memory
                done += len(batch[0])
                if progress:
                    progress(done)
        finally:
            self.abandoned = True  # after Ctrl-C or an error, the threads stop at the end of their slice
        return Sample(context, *arrays)

    def batch(self, first: int, start: int, n: int) -> Arrays:
        """Make n runs on this thread, from number `first` + `start` on."""
        arrays = self._arrays(n) if self.whole is None else tuple(array[start : start + n] for array in self.whole)
        for _ in self._fill(first + start, arrays, SLICE):
            if self.abandoned:
                break
        return arrays

    def _arrays(self, n: int) -> Arrays:
        return np.empty((n, self.lines[1].shape[1]), np.uint64), np.empty(n, np.int64), np.empty(n, np.int64)

    def _fill(self, first: int, arrays: Arrays, budget: int) -> Iterator[tuple[int, int]]:
        """Fill the arrays, yielding the runs and the work done after each slice."""
        # The copies are writable and private, whatever a backend has made of the originals in transit.
        sides = tuple(
            walk.Side(np.require(lines, requirements=["C", "W", "E"]), np.array(start), np.array(start))
            for lines, start in zip(self.lines, self.starts, strict=True)
        )
        state, work = np.array([0, 0, -1, walk.INTENT, 0]), 0
        while state[walk.RUN] < len(arrays[0]):
            with np.errstate(over="ignore"):  # the draws wrap around on purpose
                work += walk.advance(sides, self.rule, state, first, budget, *arrays)
            stuck = self.rule.limit == 0 and state[walk.LEFT] == 0 and state[walk.RUN] == 0
            if self.rule.kind == walk.COUPLED and (stuck or int(state[walk.LENGTH]) > MOST_RESTARTS * self.rule.limit):
                raise InputError(f"hardly any run is done within the cap of {self.rule.limit} draws. Raise the cap.")
            yield int(state[walk.RUN]), int(work)
