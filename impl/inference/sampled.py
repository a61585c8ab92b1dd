"""Lemma 4 against a black box: apply the rule to sampled runs, then score the block on fresh ones.

The rule overfits its own runs badly (200 runs of uniform BF on 1024 functions all take 7 hits, where the truth is
48%), so a sampled block has no certificate, and only `score_block` says what it is worth.

>>> from lemmata.impl.inference import RejectionBF
>>> block = sample_block(RejectionBF(), 4, 2, seed=1)
>>> score = score_block(RejectionBF(), block, seed=1)
>>> score.lower_bound < 7 / 24 < score.lower_bound + 0.06
True
"""

import random
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction

from scipy.special import betaincinv

from lemmata.impl.arguments import rational, whole_number
from lemmata.impl.chance import SeededChance
from lemmata.impl.errors import InputError
from lemmata.impl.inference.block import SLACK, Block, Construction, Progress
from lemmata.impl.inference.machine import Machine, as_machine, next_state
from lemmata.impl.inference.numbering import View
from lemmata.impl.inference.strategy import State, Strategy
from lemmata.impl.weights import Weight

RUNS = 2000
MOST_RUNS = 10**7
CONFIDENCE = Fraction(99, 100)


class _Runs:
    """Independent runs of one machine, in step. Runs for another `purpose` have other coins, even under one seed."""

    def __init__(self, strategy: Machine | Strategy, count: int, seed: int | None, purpose: str) -> None:
        count = whole_number(count, "the number of runs", least=1, most=MOST_RUNS)
        self._machine = as_machine(strategy)
        self._chance = SeededChance(None if seed is None else random.Random(f"{purpose} {seed}"))
        self.states: list[State | None] = [None] * count

    def step(self, view: View) -> list[int | None]:
        states = [next_state(self._machine, state, view, self._chance) for state in self.states]
        self.states = list(states)
        return [state.hypothesis for state in states]


class _SampledBlock(Construction):
    def __init__(self, runs: _Runs, size: int, changes: int, slack: Weight, prefix: Iterable[int]) -> None:
        super().__init__(size, changes, slack, prefix, None)
        self._runs, self._view, self._hits = runs, self._blank_view, [0] * len(runs.states)

    def _watch(self) -> None:
        while len(self._view.values) < self.written:
            self._view = self._further(self._view)
            held = self._runs.step(self._view)
        counts = Counter(zip(held, self._hits, strict=True))
        cut = self._try_cut({holding: Fraction(count, len(held)) for holding, count in counts.items()})
        if cut is not None:
            for run, index in enumerate(held):
                if index == cut[1] and self._hits[run] < self.changes:
                    self._hits[run] += 1


def sample_block(
    strategy: Machine | Strategy,
    size: int,
    changes: int,
    *,
    runs: int = RUNS,
    seed: int | None = None,
    slack: Weight = SLACK,
    prefix: Iterable[int] = (0,),
    patience: int | None = None,
    progress: Progress = None,
) -> Block:
    """Build a block by the rule of Lemma 4, with the frequencies in `runs` runs in place of probabilities."""
    construction = _SampledBlock(_Runs(strategy, runs, seed, "build"), size, changes, slack, prefix)
    return replace(construction.finish(patience=patience, progress=progress), certificate=None)


@dataclass(frozen=True)
class Score:
    """Fresh runs on a block's survivor: `counts[c]` made c mind changes, and `reached` made at least k.

    With this `confidence`, P{at least k changes} is at least `lower_bound` (Clopper and Pearson, in floating point).
    """

    counts: tuple[int, ...]
    reached: int
    confidence: Fraction
    lower_bound: float

    @property
    def runs(self) -> int:
        return sum(self.counts)

    @property
    def mean(self) -> float:
        return sum(changes * count for changes, count in enumerate(self.counts)) / self.runs


def score_block(
    strategy: Machine | Strategy,
    block: Block,
    *,
    runs: int = RUNS,
    seed: int | None = None,
    confidence: Weight = CONFIDENCE,
    progress: Progress = None,
) -> Score:
    """Count real mind changes on the survivor, until all the runs name it or have had 200 more values to do so."""
    level = rational(confidence, "the confidence")
    if not 0 < level < 1:
        raise InputError(f"the confidence must lie strictly between 0 and 1, such as 0.99, not at {level}.")
    if (survivor := block.survivor) is None:
        raise InputError("this block stalled, so it has no survivor to score.")
    fresh, view, width = _Runs(strategy, runs, seed, "score"), View(block.numbering), block.numbering.width
    changes, held = [0] * runs, None
    for position in range(width + Construction.patience):
        view = view.after(block.numbering.spine(position))
        before, held = held, fresh.step(view)
        changes = [made + (old != new) for made, old, new in zip(changes, before or held, held, strict=True)]
        if progress:
            progress(min(position + 1, width))
        if position >= width - 1 and set(held) == {survivor}:
            break
    counts = Counter(changes)
    reached = sum(made >= block.changes for made in changes)
    bound = float(betaincinv(reached, runs - reached + 1, float(1 - level))) if reached else 0.0
    return Score(tuple(counts[made] for made in range(max(counts) + 1)), reached, level, bound)
