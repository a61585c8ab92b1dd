"""What the shipped induction, prediction and scales must do, and what it means for two values to have a meet."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import count
from math import floor, log2, log10

from lemmata.theory.claim import VINOGRADOV, Claim, Source

Order = Mapping[str, Sequence[str]]
"""For each value, the values just more general than it. The null value, more general than all, is left out."""

ROUNDING = 1e-9


def generalisations(order: Order, value: str) -> frozenset[str]:
    """Return the value and all that are more general."""
    return frozenset({value}).union(*(generalisations(order, general) for general in order[value]))


def meets(order: Order, left: str, right: str) -> list[str | None]:
    """Return the most special values that generalise both, or None for null. In a semilattice there is just one."""
    common = generalisations(order, left) & generalisations(order, right)
    special = [value for value in common if not any(value in generalisations(order, v) for v in common - {value})]
    return list(special) or [None]


def cell(cuts: Sequence[float], value: float) -> int:
    """Return the number of the interval in which the value lies. A cut belongs to the interval above it."""
    return sum(value >= cut for cut in cuts)


def in_hull(middle: int, left: int, right: int) -> bool:
    """Say whether an interval lies in the convex hull of two others."""
    return min(left, right) <= middle <= max(left, right)


def entropy(labels: Sequence[int]) -> float:
    """Return the bits of class entropy that some rows hold together."""
    return sum(rows * log2(len(labels) / rows) for rows in Counter(labels).values())


def places_to_cut(values: Sequence[float], labels: Sequence[int]) -> set[int]:
    """Return the places before which rows of several classes, sorted by value, may be cut.

    They are those that leave the least entropy, if that is none, or if the gain is 2 bits more than it takes to name
    the place. Otherwise it is the first place that is nearest to the middle. A tie within rounding may go either way.
    """
    places = [place for place in range(1, len(values)) if values[place - 1] < values[place]]
    remaining = {place: entropy(labels[:place]) + entropy(labels[place:]) for place in places}
    least = min(remaining.values())
    profit = 1 if least == 0 else entropy(labels) - least - log2(len(places)) - 2
    best = {place for place in places if remaining[place] < least + ROUNDING and profit > -ROUNDING}
    return best if profit > ROUNDING else best | {min(places, key=lambda place: abs(2 * place - len(values)))}


def cut_between(low: Fraction, high: Fraction) -> Fraction:
    """Return the higher of two neighbouring integers, or else a short decimal in the middle half of the gap.

    That is the middle, rounded to the gap's first digit or to as few further digits as will do.
    """
    if high - low == high.denominator == 1:
        return high
    middle = (low + high) / 2
    roundings = (round(middle, digits) for digits in count(-floor(log10(high - low))))
    return next(cut for cut in roundings if 4 * abs(cut - middle) <= high - low)


induction = Claim(
    "impl.induction",
    "induction and prediction are as printed",
    "The hypotheses of `induce` are independent outputs of the coupled chain, conditioned on lying inside no "
    "counter-example, and repeats count towards N. It refuses only loops that would never end, and every such loop "
    "unless its search for a hypothesis runs out of steps. A spent budget keeps what was accepted. "
    "`all_hypotheses` lists every acceptable concept. `predict`, and the compiled "
    "vote, find a row positive exactly if the intent of some hypothesis lies inside it. The compiled chain's "
    "part is checked on one seeded run of each task. By a rule that is ours, not the article's, a row that meets no "
    "hypothesis may be voted on by those of which it lacks the fewest attributes, up to three.",
    expect="bounded",
    source=Source(VINOGRADOV, "section 4, the algorithms of inductive generalisation and of prediction"),
    says="Generate a random candidate, and keep it unless its fragment is part of some counter-example, until N are "
    "kept. A test example is positive if the fragment of some kept candidate is part of it.",
)

scaling = Claim(
    "impl.scaling",
    "AND of two codes is the similarity of the values",
    "Distinct values have distinct codes. In a semilattice of values, and so for nominal ones, the AND of two codes "
    "is the code of the meet. For intervals and ordered values it lies inside the codes of the convex hull and no "
    "others, and for value sets inside those two codes alone. A missing or unknown value has the empty code, and a "
    "row's code is the codes of its cells side by side. The rule for entropy cuts is ours: each further cut divides "
    "the interval that holds the most entropy, where `places_to_cut` and `cut_between` say.",
    expect="bounded",
    source=Source(VINOGRADOV, "conclusion, on discrete and continuous attributes", "reconstructed"),
    says="Discrete attributes need a technique from FCA. The range of a continuous one is divided into intervals by "
    "entropy, and coded so that the similarity of two intervals is their convex envelope.",
)
