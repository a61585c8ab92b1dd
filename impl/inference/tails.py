"""Exact laws of sums of independent indicators, and T_n(k) = P{Z_2 + .. + Z_n >= k}, where P{Z_j = 1} = 1/j.

Podnieks, "Inductive inference of functions by probabilistic strategies", Lemma 4.

>>> tail(4, 2)
Fraction(7, 24)
"""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import accumulate
from numbers import Rational
from typing import Any, NamedTuple

from flint import fmpq, fmpz, fmpz_poly

from lemmata.impl.arguments import rational, whole_number
from lemmata.impl.errors import InputError
from lemmata.impl.weights import MOST_BITS, TooLargeToBeExact

Odds = tuple[int, int]
"""An event's probability, as the weight on which it happens and the whole weight."""


def _expand(events: Iterable[Odds], terms: int) -> tuple[list[fmpz], fmpz]:
    """Return the weights of 0 .. terms - 1 successes, and the whole weight."""
    listed = list(events)
    if sum(whole.bit_length() for _, whole in listed) * terms > MOST_BITS:
        raise TooLargeToBeExact(
            "this exact law would take over 2^30 binary digits, which is the limit. "
            "Use fewer functions, an enclosure or a simulation."
        )
    # Multiplying neighbours keeps the factors of equal size, which is where fast multiplication pays.
    factors = [(fmpz_poly([whole - part, part]), fmpz(whole)) for part, whole in listed] or [(fmpz_poly(1), fmpz(1))]
    while len(factors) > 1:
        pairs = zip(factors[::2], factors[1::2], strict=False)
        odd_one = factors[-1:] if len(factors) % 2 else []
        factors = [(left.mul_low(right, terms), below * above) for (left, below), (right, above) in pairs] + odd_one
    product, whole = factors[0]
    return [product[successes] for successes in range(terms)], whole


@Rational.register
class _LowestTerms(NamedTuple):
    """Fraction takes another Rational as it is, where it would reduce two integers again in quadratic time."""

    numerator: int
    denominator: int


def as_fraction(reduced: fmpq) -> Fraction:
    lowest: Any = _LowestTerms(int(reduced.p), int(reduced.q))
    return Fraction(lowest)


def success_law(chances: Iterable[Fraction | float]) -> list[Fraction]:
    """Return the probabilities that 0, 1, 2, .. of some independent events happen (the Poisson-binomial law).

    >>> success_law([Fraction(1, 2), Fraction(0), Fraction(1, 3)])
    [Fraction(1, 3), Fraction(1, 2), Fraction(1, 6)]
    """
    events = [rational(chance, "a probability").as_integer_ratio() for chance in chances if chance]
    if not all(0 < part <= whole for part, whole in events):
        raise InputError("every probability must lie between 0 and 1.")
    weights, whole = _expand(events, len(events) + 1)
    return [as_fraction(fmpq(weight, whole)) for weight in weights]


def at_least(successes: int, events: Iterable[Odds]) -> Fraction:
    """Return the probability that at least so many of some independent events happen."""
    if successes == 0:
        return Fraction(1)
    weights, whole = _expand(events, successes)
    return as_fraction(fmpq(whole - sum(weights), whole))


def _z_events(size: int) -> Iterator[Odds]:
    if size > 2**20:
        raise TooLargeToBeExact("T_n(k) is exact up to n = 2^20, which is the limit. Use an enclosure.")
    return ((1, whole) for whole in range(2, size + 1))


def tail(size: int, changes: int) -> Fraction:
    """Return T_n(k), exactly."""
    size, changes = whole_number(size, "n", least=1), whole_number(changes, "k")
    return at_least(changes, _z_events(size)) if changes < size else Fraction(0)


def falling_tails(size: int, changes: int) -> Iterator[list[Fraction]]:
    """Yield [T_r(0), .., T_r(k)] for r = n, n - 1, .., 1, with one row in memory."""
    row, whole = _expand(_z_events(size), max(changes, 1))
    for alive in range(size, 0, -1):
        yield [as_fraction(fmpq(whole - below, whole)) for below in accumulate(row[:changes], initial=0)]
        if alive > 1:  # undo row_r[a] = (r - 1) row_{r-1}[a] + row_{r-1}[a - 1]
            for successes in range(len(row)):
                row[successes] = (row[successes] - (row[successes - 1] if successes else 0)) // (alive - 1)
            whole //= alive
