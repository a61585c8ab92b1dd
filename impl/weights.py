"""Exact weights: whole numbers and fractions, of which only the proportions matter.

>>> choice_weights([0.5, Fraction(1, 3), 1])
[3, 2, 6]
"""

from collections.abc import Collection
from fractions import Fraction
from math import lcm
from typing import Any

from lemmata.impl.arguments import rational
from lemmata.impl.errors import InputError

MOST_BITS = 2**30

Weight = int | Fraction


class TooLargeToBeExact(InputError):
    """Exact arithmetic would not fit in memory."""


def choice_weights(weights: Collection[Any]) -> Collection[int]:
    """Return the weights of a random choice as whole numbers, or say why nothing can be drawn by them."""
    if not {int}.issuperset(map(type, weights)):
        weights = whole_proportions(
            [each if type(each) is Fraction else rational(each, "a weight") for each in weights]
        )
    if not any(weights) or min(weights) < 0:
        raise InputError("a random choice needs a positive weight, and no negative one.")
    return weights


def whole_proportions(weights: Collection[Weight]) -> list[int]:
    """Multiply the weights by their least common denominator."""
    scale = 1
    for denominator in (denominators := {weight.denominator for weight in weights}):
        scale = lcm(scale, denominator)
        check_room(len(weights), scale.bit_length())
    factors = {denominator: scale // denominator for denominator in denominators}
    return [weight.numerator * factors[weight.denominator] for weight in weights]


def check_room(count: int, bits: int) -> None:
    """Refuse to hold `count` weights of so many binary digits each."""
    if count * bits > MOST_BITS:
        raise TooLargeToBeExact("these weights would take over 2^30 binary digits, the limit. Use fewer functions.")
