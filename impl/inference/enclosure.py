"""Laws of sums of independent indicators in floating point, with a proved bound on the error.

Only non-negative numbers are added and multiplied, so nothing cancels: a result that has passed through N roundings
is off by a factor of at most (1 + 2^-53)^N. And moving the probability of one event by d moves that of any outcome
by at most d.

>>> enclosed = enclose_tail(4, 2)
>>> enclosed.low < Fraction(7, 24) < enclosed.high < enclosed.low + Fraction(1, 10**12)
True
"""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lemmata.impl.arguments import whole_number
from lemmata.impl.errors import InputError
from lemmata.impl.weights import Weight

MOST_EVENTS = 2**22
MOST_PRODUCTS = 2**33

_ROUNDING = Fraction(101, 100 * 2**53)  # the extra hundredth covers the second-order terms, and underflow
_CHANCE_ROUNDINGS = 64

Floats = NDArray[np.float64]


class Enclosure(NamedTuple):
    """Exact bounds on a probability."""

    low: Fraction
    high: Fraction


class EnclosedLaw(NamedTuple):
    """The probabilities of 0, 1, 2, .. successes, up to some number. Any sum of them is off by at most `error`."""

    chances: list[float]
    error: Fraction

    def at_least(self, successes: int) -> Enclosure:
        middle = 1 - sum(map(Fraction, self.chances[:successes]), Fraction(0))
        return Enclosure(max(middle - self.error, Fraction(0)), min(middle + self.error, Fraction(1)))


def enclose_successes(chances: Floats | Sequence[float], terms: int) -> EnclosedLaw:
    """Enclose the first `terms` of the law. Each of the `chances` may itself have been rounded up to 64 times."""
    chances = np.asarray(chances, np.float64) if len(chances) else np.zeros(1)
    if len(chances) * terms > MOST_PRODUCTS:
        raise InputError("this enclosure would take over 2^33 products, which is the limit. Use a smaller k or n.")
    laws = np.stack([1 - chances, chances])  # column by column, the law of a group of events
    roundings = len(chances) + _CHANCE_ROUNDINGS * (int(chances.sum()) + 2)
    while laws.shape[1] > 1:
        length, groups = laws.shape
        if groups % 2:
            laws = np.hstack([laws, np.eye(length, 1)])
        left, right = np.hsplit(laws, 2)
        laws = np.zeros((min(2 * length - 1, max(terms, 2)), left.shape[1]))
        for successes in range(length):
            laws[successes : successes + length] += left[successes] * right[: len(laws) - successes]
        roundings += length * laws.shape[1]
    return EnclosedLaw(laws[:terms, 0].tolist(), roundings * _ROUNDING)


def enclose_tail(size: int, changes: int) -> Enclosure:
    """Enclose T_n(k)."""
    size, changes = whole_number(size, "n", least=1), whole_number(changes, "k")
    if size > MOST_EVENTS:
        raise InputError("T_n(k) is enclosed up to n = 2^22, which is the limit.")
    changes = min(changes, size)
    return enclose_successes(1 / np.arange(2, size + 1), changes).at_least(changes)


def _split(weight: Weight) -> tuple[float, int]:
    """Return a float and a power of two whose product is the weight, rounded once, however small or large it is."""
    above, below = weight.numerator, weight.denominator
    power = above.bit_length() - below.bit_length()
    return (above / (below << power) if power >= 0 else (above << -power) / below), power


def leading_shares(weights: Sequence[Weight]) -> Floats:
    """For falling weights, return each one's share of itself and all later ones, within 64 roundings."""
    if weights[0] == weights[-1]:
        return 1 / np.arange(len(weights), 0, -1)
    split = np.fromiter(map(_split, weights), np.dtype("f8, i4"), len(weights))
    fractions, powers = split["f0"].copy(), split["f1"].copy()
    sums, reach = fractions.copy(), 1
    while reach < len(weights):  # doubling the reach passes each weight through log n additions rather than n
        sums[:-reach] += np.ldexp(sums[reach:], powers[reach:] - powers[:-reach])
        reach *= 2
    return fractions / sums
