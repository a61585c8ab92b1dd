"""Lemma 4: n functions, on one of which a given strategy changes its mind k times with probability near T_n(k).

Podnieks, "Inductive inference of functions by probabilistic strategies", Lemma 4. Our copy lacks the proof, so this
construction is our own. All the functions follow one spine, and one at a time is cut off it. A run that holds the
index being cut takes a hit, and must change its mind later. With c hits so far and r functions alive, the potential
of cutting x is Phi(x) = E[T_{r-1}(k - c - [h = x])]. The best x is cut as soon as its potential is high enough, and
the last potential is P{c >= k}: a certificate for the function that survives.

>>> from lemmata.impl.inference import BF, Lingering
>>> block = build_block(Lingering(BF()), 4, 2)
>>> block.cuts, block.survivor, block.certificate
({0: 1, 1: 5, 2: 9}, 3, Fraction(7, 24))
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from typing import Protocol

from lemmata.impl.arguments import rational, whole_number
from lemmata.impl.errors import InputError
from lemmata.impl.inference.numbering import Comb, Numbering, View, naturals
from lemmata.impl.inference.strategy import State, Strategy, advance, merged
from lemmata.impl.inference.tails import falling_tails
from lemmata.impl.weights import Weight, whole_proportions

SLACK = Fraction(1, 10)
MOST_FUNCTIONS = 2**12

Progress = Callable[[int], None] | None

Holdings = Mapping[tuple[int | None, int], Weight]
"""The probability of each pair (hypothesis, hits so far), with the hits capped at k."""


@dataclass(frozen=True)
class Block:
    """A block of Lemma 4: the spine is `prefix` and then zeros, and function n leaves it with a 1 at `cuts[n]`.

    If the strategy identifies the `survivor`, it changes its mind at least `changes` times on it with probability at
    least `certificate`, and that is at least `target`, which is (1 - e) T_n(k). A block that stalled, or was fitted
    to samples, has no certificate. The true values of the two numbers exceed these by at most `rounding`.
    """

    size: int
    changes: int
    prefix: tuple[int, ...]
    cuts: Mapping[int, int]
    target: Fraction
    certificate: Fraction | None
    rounding: Fraction = Fraction(0)

    @property
    def stalled(self) -> bool:
        return len(self.cuts) < self.size - 1

    @property
    def survivor(self) -> int | None:
        """The bad function: the one that is never cut."""
        return None if self.stalled else next(index for index in range(self.size) if index not in self.cuts)

    @cached_property
    def numbering(self) -> Comb:
        return Comb(self.size, prefix=self.prefix, cuts=self.cuts)

    @property
    def rows(self) -> tuple[tuple[int, ...], ...]:
        return self.numbering.rows


def potential(holdings: Holdings, index: int, tails: Sequence[Fraction]) -> Fraction:
    """Return Phi(x) for x = `index`. `tails` lists T_{r-1}(0), .., T_{r-1}(k)."""
    changes = len(tails) - 1
    *masses, whole = whole_proportions([*holdings.values(), 1])
    lacking = [0] * len(tails)
    for (hypothesis, hits), mass in zip(holdings, masses, strict=True):
        lacking[max(changes - hits - (hypothesis == index), 0)] += mass
    return Fraction(sum(mass * tail for mass, tail in zip(lacking, tails, strict=True)), whole)


def choose_cut(holdings: Holdings, alive: Sequence[int], tails: Sequence[Fraction]) -> int:
    """Return the index of greatest potential, the least one on a tie.

    Potentials differ only on the runs that hold the index, where a hit is worth P{S_{r-1} = k - c - 1}.
    """
    worth = [after - before for before, after in pairwise(reversed(whole_proportions(tails)))] + [0]
    gains: Counter[int | None] = Counter()
    for (hypothesis, hits), mass in zip(holdings, whole_proportions(list(holdings.values())), strict=True):
        gains[hypothesis] += mass * worth[hits]
    return max(alive, key=gains.__getitem__)


def lemma4_arguments(
    size: int, changes: int, slack: Weight, prefix: Iterable[int], most: int
) -> tuple[int, int, Fraction, tuple[int, ...]]:
    """Check n, k, e and gamma. An empty gamma becomes 0, since the first guess must come before the first cut."""
    size, changes, exact = whole_number(size, "n", least=1), whole_number(changes, "k"), rational(slack, "e")
    if changes >= size:
        raise InputError(f"Lemma 4 needs k < n: {size} functions can force at most {size - 1} mind changes.")
    if size > most:
        raise InputError(f"a block built this way has at most {most:,} functions; BF's closed form goes furthest.")
    if not 0 <= exact < 1:
        raise InputError(f"e must be at least 0 and below 1, not {exact}.")
    return size, changes, exact, naturals(prefix, "the prefix") or (0,)


class Host(Protocol):
    """A larger numbering that contains a block. The strategy sees this numbering, and names its indices."""

    @property
    def numbering(self) -> Numbering: ...

    def member(self, index: int) -> int | None:
        """Return the place of this function in the block, or None if it is not there."""


class Construction(Numbering):
    """A block that writes its columns as they are asked for. It is a total numbering, whatever the strategy does."""

    size: int
    patience = 200

    def __init__(self, size: int, changes: int, slack: Weight, prefix: Iterable[int], host: Host | None) -> None:
        size, self.changes, self.slack, self.prefix = lemma4_arguments(size, changes, slack, prefix, MOST_FUNCTIONS)
        super().__init__(self._cell, size=size)
        self.alive = list(range(size))
        self.written = len(self.prefix)
        self._host = host
        self._blank_view = View(self if host is None else host.numbering)
        self._table = Comb(size, prefix=self.prefix, cuts={})
        self._falling_tails = falling_tails(size, self.changes)
        self._full_tail = self._potential = next(self._falling_tails)[self.changes]
        self._tails = next(self._falling_tails, [])

    def _held(self, state: State | None) -> int | None:
        if state is None or state.hypothesis is None:
            return None
        return state.hypothesis if self._host is None else self._host.member(state.hypothesis)

    def _further(self, view: View) -> View:
        return view.after(self._table.spine(len(view.values)))

    def _cell(self, index: int, position: int) -> int:
        while position >= self.written and len(self.alive) > 1:
            self._grow()
        return self._table.tau(index, position)

    def _grow(self) -> None:
        self._watch()
        self.written += 1

    def _watch(self) -> None:
        """Follow the strategy along the written part of the spine, and try to cut in the next column."""
        raise NotImplementedError

    def _try_cut(self, *moments: Holdings) -> tuple[int, int] | None:
        """Cut the best index of the best moment in the next column, if its potential reaches this cut's threshold.

        Return which of the moments that was, and the index.
        """
        choices = [choose_cut(holdings, self.alive, self._tails) for holdings in moments]
        worth = [potential(holdings, index, self._tails) for holdings, index in zip(moments, choices, strict=True)]
        best = worth.index(max(worth))
        spent = self.slack * Fraction(len(self._table.cuts) + 1, self.size - 1)
        if worth[best] < (1 - spent) * self._full_tail:
            return None
        self.alive.remove(choices[best])
        self._table.cuts[choices[best]] = self.written
        self._potential, self._tails = worth[best], next(self._falling_tails, [])
        return best, choices[best]

    def finish(self, *, patience: int | None = None, progress: Progress = None) -> Block:
        """Write columns until one function is left, or `patience` in a row have had no cut: then it has stalled."""
        patience = self.patience if patience is None else whole_number(patience, "the patience", least=1)
        cuts = self._table.cuts
        while len(self.alive) > 1 and self.written - next(reversed(cuts.values()), len(self.prefix) - 1) <= patience:
            self._grow()
            if progress:
                progress(len(cuts))
        certificate = self._potential if len(self.alive) == 1 else None
        return Block(self.size, self.changes, self.prefix, dict(cuts), (1 - self.slack) * self._full_tail, certificate)


class LazyBlock(Construction):
    """The block against a strategy that exposes its exact law."""

    def __init__(
        self,
        strategy: Strategy,
        size: int,
        changes: int,
        *,
        slack: Weight = SLACK,
        prefix: Iterable[int] = (0,),
        host: Host | None = None,
    ) -> None:
        super().__init__(size, changes, slack, prefix, host)
        self._strategy, self._view = strategy, self._blank_view
        self._law: dict[tuple[State | None, int], Fraction] = {(None, 0): Fraction(1)}

    def _watch(self) -> None:
        while len(self._view.values) < self.written:
            view = self._further(self._view)
            self._view, self._law = view, advance(self._strategy, self._law, view, lambda hits, *_: hits)
        cut = self._try_cut(merged(((self._held(state), hits), mass) for (state, hits), mass in self._law.items()))
        if cut is not None:
            self._law = merged(
                ((state, min(hits + (self._held(state) == cut[1]), self.changes)), mass)
                for (state, hits), mass in self._law.items()
            )


def build_block(
    strategy: Strategy,
    size: int,
    changes: int,
    *,
    slack: Weight = SLACK,
    prefix: Iterable[int] = (0,),
    patience: int | None = None,
    progress: Progress = None,
) -> Block:
    """Build the block of Lemma 4 for M = `strategy`, n = `size`, k = `changes`, e = `slack` and gamma = `prefix`."""
    return LazyBlock(strategy, size, changes, slack=slack, prefix=prefix).finish(patience=patience, progress=progress)
