"""`impl.scaling`: the codes of each scale, held against the meets of their values."""

import math
from collections.abc import Iterator
from functools import partial, reduce
from importlib import import_module
from itertools import combinations, product
from operator import and_
from typing import Any

import numpy as np

from lemmata.impl import fca
from lemmata.theory.vinogradov import learning
from lemmata.theory.vinogradov.learning import scaling
from lemmata.verification import bind, control, exhaustive, expect
from lemmata.verification.proofs.conforming import (
    Checks,
    Code,
    Instance,
    refuses,
)


def _intervals(cuts: list[float]) -> Any:
    return fca.Intervals(cuts)


def _semilattice(order: learning.Order) -> Any:
    return fca.Semilattice(order)


bind(scaling, intervals=_intervals, semilattice=_semilattice, fca=fca)


def _orders(most: int) -> Iterator[Instance]:
    """Yield every order on a few values, as each choice of which earlier values generalise which later ones."""
    for count in range(1, most + 1):
        values = "dbeafc"[:count]
        pairs = list(combinations(values, 2))
        for chosen in product((False, True), repeat=len(pairs)):
            edges = [pair for pair, taken in zip(pairs, chosen, strict=True) if taken]
            yield {"order": [[value, [low for low, high in edges if high == value]] for value in reversed(values)]}


def _depth(order: learning.Order, value: str) -> int:
    return max((1 + _depth(order, general) for general in order[value]), default=0)


@exhaustive(scaling, partial(_orders, 5), over="every order on up to 5 values", deep=partial(_orders, 6))
def semilattices(instance: Instance, semilattice: Code) -> Checks:
    order = dict(instance["order"])
    meets = {pair: learning.meets(order, *pair) for pair in combinations(order, 2)}
    if any(len(found) > 1 for found in meets.values()):
        yield refuses(semilattice, order)
        return
    scale = semilattice(order)
    codes = {value: scale.code(value) for value in (*order, None)}
    yield expect((len(codes), 0), (len(set(codes.values())), codes[None]), "distinct codes, and that of null")
    yield expect([codes[meet] for (meet,) in meets.values()], [codes[u] & codes[v] for u, v in meets], "the meets")
    yield expect(sorted(order, key=lambda value: (_depth(order, value), value)), list(scale.values), "the levels")
    # A value is the join of others unless they have one greatest among them, or there are none.
    below = [learning.generalisations(order, value) for value in order]
    irreducible = sum(down - {value} in (frozenset(), *below) for value, down in zip(order, below, strict=True))
    yield expect(irreducible, scale.width, "the number of attributes")


def _covered(codes: list[int], left: int, right: int) -> list[int]:
    """Return the places of the codes that contain the AND of two of them."""
    shared = codes[left] & codes[right]
    return [place for place, code in enumerate(codes) if code & shared == shared]


@exhaustive(scaling, range(2, 13), over="lists of 2 to 12 values", deep=range(2, 40))
def listed_values(count: int) -> Checks:
    values = [f"value {-place}" for place in range(count)]
    scales = fca.Nominal(values), fca.ValueSets(values), fca.Ordered(values)
    nominal, sets, ordered = ([scale.code(value) for value in values] for scale in scales)
    yield expect([count, 2 * count, 2 * count - 2], [scale.width for scale in scales], "the widths")
    for scale in scales:
        yield expect(
            [scale is other for other in scales], [type(scale)(values) == other for other in scales], "equality"
        )
        yield expect([0, 0, 0], [scale.code(value) for value in (None, math.nan, "unseen")], "missing and unseen")
    for left, right in product(range(count), repeat=2):
        yield expect(left == right, bool(nominal[left] & nominal[right]), "nominal values share something")
        yield expect(sorted({left, right}), _covered(sets, left, right), "the value set")
        hull = [middle for middle in range(count) if learning.in_hull(middle, left, right)]
        yield expect(hull, _covered(ordered, left, right), "the range")
    for size in range(1, count + 1):
        yield expect(list(range(size)), _covered([*sets, reduce(and_, sets[:size])], count, count)[:-1], "a wider set")


@exhaustive(scaling, range(9), over="up to 8 cuts, with values on each, between them and beyond", deep=range(34))
def convex_hulls(count: int, intervals: Code) -> Checks:
    cuts = [float(cut**3 - 8) for cut in range(count)]
    values = [-math.inf, *(math.nextafter(cut, -math.inf) for cut in cuts), *cuts, math.inf]
    scale, cells = intervals(cuts), [learning.cell(cuts, value) for value in values]
    codes = list(map(scale.code, values))
    yield expect((2 * count, 0), (scale.width, scale.code(math.nan)), "the width, and the code of a missing number")
    # Saved models name attributes by their places.
    sides = [[value >= cut for cut in cuts] + [value < cut for cut in cuts] for value in values]
    yield expect([fca.mask_of(np.flatnonzero(side)) for side in sides], codes, "at or above each cut, then below each")
    for left, right in product(range(len(values)), repeat=2):
        hull = [place for place, middle in enumerate(cells) if learning.in_hull(middle, cells[left], cells[right])]
        yield expect(hull, _covered(codes, left, right), f"the hull of {values[left]} and {values[right]}")


@exhaustive(scaling, [1, 2, 29, 30, 31, 32, 63, 64], over="three columns, whose codes meet the ends of words")
def rows_side_by_side(count: int, intervals: Code) -> Checks:
    scales = {"n": intervals(list(range(count))), "s": fca.ValueSets(["a", "b", "c"]), "m": intervals([0.5])}
    rows = list(product([-1, count // 2, count, math.nan], ["a", "c", "unseen", None], [0, 1, math.nan]))
    context = fca.Scaling(scales).context(import_module("pandas").DataFrame(rows, columns=list(scales)))
    first, second, third = scales.values()
    expected = [first.code(n) | (second.code(s) | third.code(m) << second.width) << first.width for n, s, m in rows]
    yield expect((2 * count + 8, expected), (context.width, list(context.rows)), "the rows")
    for shared in {left & right for left, right in combinations(expected[::5], 2)}:
        codes = shared % 2**first.width, (shared >> first.width) % 2**second.width, shared >> 2 * count + 6
        allowed = {
            (column, fca.mask_of(np.flatnonzero(scale.codes[:, fca.members(code)].all(axis=1))))
            for column, (scale, code) in enumerate(zip(scales.values(), codes, strict=True))
            if code
        }
        yield expect(allowed, fca.Scaling(scales).meaning(fca.members(shared)), "the levels that a similarity allows")


@exhaustive(scaling, [{"levels": 4096}], over="the most levels that a scale may have, and one more")
def the_limit_on_levels(instance: Instance, intervals: Code) -> Checks:
    most = instance["levels"]
    yield expect(2 * (most - 1), intervals(list(range(most - 1))).width, "the width")
    yield refuses(intervals, list(range(most)))
    yield refuses(fca.Nominal, range(most + 1))


control(
    scaling,
    "each cut belongs to the interval below it",
    intervals=lambda cuts: fca.Intervals([math.nextafter(cut, math.inf) for cut in cuts]),
)
control(
    scaling, "the order of the values is ignored", semilattice=lambda order: fca.Semilattice(dict.fromkeys(order, ()))
)
