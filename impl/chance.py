"""Randomness as an argument, so that a caller can replay every choice and read off a sampler's exact law."""

import pickle
import random
import sys
from bisect import bisect_right
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import Protocol, TypeVar

from lemmata.impl.errors import InputError
from lemmata.impl.weights import Weight, choice_weights

Result = TypeVar("Result")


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


def checked_exact(owner: object, work: Callable[[], Result]) -> Result:
    """Do a part of an exact law, and refuse it if the `owner`'s code draws from a global generator meanwhile."""
    if type(owner).__module__.startswith("lemmata."):
        return work()
    before, result = _global_generators(), work()
    if _global_generators()[: len(before)] != before:  # the work may have imported numpy
        raise InputError(
            "this code draws from `random` or `numpy.random`, so its exact law cannot be found. "
            "Take all its randomness from its `chance`, or return each outcome with its probability."
        )
    return result


def _global_generators() -> list[object]:
    numpy = sys.modules.get("numpy.random")
    return [random.getstate(), *([pickle.dumps(numpy.get_state(legacy=False))] if numpy else [])]
