"""Randomness as an argument, so that a caller can replay every choice and read off a sampler's exact law."""

import random
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from typing import Protocol

from lemmata.impl.weights import Weight, choice_weights


class Chance(Protocol):
    """A source of exact random choices."""

    def uniform(self, count: int) -> int:
        """Return one of 0 .. count - 1, each with probability 1 / count."""

    def weighted(self, weights: Sequence[Weight]) -> int:
        """Return the position i with probability weights[i] / sum(weights)."""


class SeededChance:
    """Choices from `random.Random`, in integer arithmetic alone: no probability is rounded.

    >>> SeededChance(1).weighted([0, 0.25, 0])
    1
    """

    def __init__(self, seed: int | random.Random | None = None) -> None:
        self._random = seed if isinstance(seed, random.Random) else random.Random(seed)

    def uniform(self, count: int) -> int:
        return self._random.randrange(count)

    def weighted(self, weights: Sequence[Weight]) -> int:
        ends = list(accumulate(choice_weights(weights)))
        return bisect_right(ends, self.uniform(ends[-1]))
