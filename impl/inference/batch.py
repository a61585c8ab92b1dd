"""Many runs of BF at once, on a finite numbering.

Podnieks, "Inductive inference of functions by probabilistic strategies", section 1.

A run is stored as its draws alone: it holds an index until the position that refutes it, and draws again there. With
the indices sorted by that position, each E_m is a leading slice, and a draw is one search in the running sums of the
weights. The weights are whole numbers, so no probability is rounded, and no lemma is assumed.

>>> from lemmata.impl.inference import Comb
>>> runs = simulate_bf(Comb(3), [0, 0, 0], 1000, seed=1)
>>> sorted(set(map(tuple, runs.paths.tolist())))
[(0, 1, 2), (0, 2, 2), (1, 1, 2), (2, 2, 2)]
"""

import random
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from lemmata.impl.arguments import whole_number
from lemmata.impl.errors import InputError
from lemmata.impl.inference.numbering import Numbering, as_numbering, naturals
from lemmata.impl.inference.prior import Prior, Weights

UNDEFINED = -1
MOST_DRAWS = 10**8

Integers = NDArray[np.int64]


@dataclass(frozen=True)
class Runs:
    """Runs of BF on `length` values. Each round lists the runs that drew, at which positions, and what they drew."""

    count: int
    length: int
    rounds: list[tuple[Integers, Integers, Integers]]

    def __len__(self) -> int:
        return self.count

    @property
    def changes(self) -> Integers:
        """The number of mind changes in each run."""
        changes = np.zeros(self.count, np.int64)
        for made, (runs, _, _) in enumerate(self.rounds):
            changes[runs] = made
        return changes

    @property
    def paths(self) -> Integers:
        """The hypothesis of each run after each value, with -1 for undefined."""
        if self.count * self.length > MOST_DRAWS:
            raise InputError(f"these paths have over {MOST_DRAWS:,} cells, which is the limit. Use `changes`.")
        jumps = np.zeros((self.count, self.length), np.int64)
        held = np.zeros(self.count, np.int64)
        for runs, positions, drawn in self.rounds:
            jumps[runs, positions] = drawn - held[runs]
            held[runs] = drawn
        return jumps.cumsum(axis=1, out=jumps)


def simulate_bf(
    numbering: Numbering, values: Iterable[int], runs: int, *, prior: Weights = None, seed: int | None = None
) -> Runs:
    """Run BF independently `runs` times on the same values."""
    values, count = naturals(values, "f"), whole_number(runs, "the number of runs")
    generator = np.random.default_rng(None if seed is None else whole_number(seed, "the seed"))
    agreements = np.array(as_numbering(numbering).agreements(values))
    weights = Prior(prior).integers(len(agreements))
    order = np.argsort(-agreements, kind="stable")
    sums = list(accumulate((weights[index] for index in order.tolist()), initial=0))
    ends = np.array(sums, np.int64 if sums[-1] < 2**63 else object)
    masses = ends[np.searchsorted(-agreements[order], -np.arange(len(values)))]
    # Slot 0 stands for undefined, which is drawn when no mass is left and is never refuted.
    named, refuted_at = np.append(UNDEFINED, order), np.append(len(values), agreements[order])

    _check_draws(room := MOST_DRAWS - count)
    active = np.arange(count if values else 0)
    positions = np.zeros_like(active)
    rounds = []
    while active.size:
        mass = masses[positions]
        slots = np.searchsorted(ends, _below(np.maximum(mass, 1), generator), side="right") * (mass > 0)
        rounds.append((active, positions, named[slots]))
        positions = refuted_at[slots]
        refuted = positions < len(values)
        active, positions = active[refuted], positions[refuted]
        _check_draws(room := room - active.size)
    return Runs(count, len(values), rounds)


def _check_draws(room: int) -> None:
    if room < 0:
        raise InputError(f"these runs need over {MOST_DRAWS:,} draws, which is the limit. Ask for fewer at a time.")


def _below(bounds: NDArray, generator: np.random.Generator) -> NDArray:
    if bounds.dtype != object:
        return generator.integers(bounds)
    wide = random.Random(generator.bytes(16))
    return np.array([wide.randrange(bound) for bound in bounds], object)
