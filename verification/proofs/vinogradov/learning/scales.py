"""`impl.scaling`: the codes of each scale, held against the meets of their values."""

import math
from collections.abc import Iterator
from functools import partial
from importlib import import_module
from itertools import combinations, product
from typing import Any

from lemmata.impl import fca
from lemmata.impl.errors import InputError
from lemmata.theory.vinogradov import learning
from lemmata.theory.vinogradov.learning import scaling
from lemmata.verification import bind, control, exhaustive, expect
from lemmata.verification.proofs.conforming import (
    Checks,
    Code,
    Instance,
)


def _intervals(cuts: list[float]) -> Any:
    return fca.Intervals(cuts)


def _semilattice(order: learning.Order) -> Any:
    return fca.Semilattice(order)


bind(scaling, intervals=_intervals, semilattice=_semilattice, fca=fca)


def orders(most: int) -> Iterator[Instance]:
    """Yield every order on a few values, as each choice of which earlier values generalise which later ones."""
    for count in range(1, most + 1):
        values = "dbeafc"[:count]
        pairs = list(combinations(values, 2))
        for chosen in product((False, True), repeat=len(pairs)):
            edges = [pair for pair, taken in zip(pairs, chosen, strict=True) if taken]
            yield {"order": [[value, [low for low, high in edges if high == value]] for value in reversed(values)]}


@exhaustive(scaling, partial(orders, 5), over="every order on up to 5 values", deep=partial(orders, 6))
def semilattices(instance: Instance, semilattice: Code) -> Checks:
    order = dict(instance["order"])
    meets = {pair: learning.meets(order, *pair) for pair in combinations(order, 2)}
    has_meets = all(len(found) == 1 for found in meets.values())
    try:
        scale = semilattice(order)
    except InputError:
        yield expect(False, has_meets, "whether the order that was refused is a semilattice")
        return
    codes = {value: scale.code(value) for value in (*order, None)}
    yield expect((len(codes), 0), (len(set(codes.values())), codes[None]), "distinct codes, and that of null")
    if has_meets:
        yield expect([codes[meet] for (meet,) in meets.values()], [codes[u] & codes[v] for u, v in meets], "the meets")


def covered(codes: list[int], left: int, right: int) -> list[int]:
    """Return the places of the codes that contain the AND of two of them."""
    shared = codes[left] & codes[right]
    return [place for place, code in enumerate(codes) if code & shared == shared]


@exhaustive(scaling, range(2, 13), over="lists of 2 to 12 values", deep=range(2, 40))
def listed_values(count: int) -> Checks:
    values = [f"value {-place}" for place in range(count)]
    scales = fca.Nominal(values), fca.ValueSets(values), fca.Ordered(values)
    nominal, sets, ordered = ([scale.code(value) for value in values] for scale in scales)
    for scale in scales:
        yield expect([0, 0, 0], [scale.code(value) for value in (None, math.nan, "unseen")], "missing and unseen")
    for left, right in product(range(count), repeat=2):
        yield expect(left == right, bool(nominal[left] & nominal[right]), "nominal values share something")
        yield expect(sorted({left, right}), covered(sets, left, right), "the value set")
        hull = [middle for middle in range(count) if learning.in_hull(middle, left, right)]
        yield expect(hull, covered(ordered, left, right), "the range")


def cuts_and_values(count: int) -> tuple[list[float], list[float]]:
    """Return so many cuts, and values on each, just below each and beyond them all."""
    cuts = [float(cut**3 - 8) for cut in range(count)]
    return cuts, [-math.inf, *(math.nextafter(cut, -math.inf) for cut in cuts), *cuts, math.inf]


@exhaustive(scaling, range(9), over="up to 8 cuts, with values on each, between them and beyond", deep=range(34))
def convex_hulls(count: int, intervals: Code) -> Checks:
    cuts, values = cuts_and_values(count)
    scale, cells = intervals(cuts), [learning.cell(cuts, value) for value in values]
    codes = list(map(scale.code, values))
    yield expect(0, scale.code(math.nan), "the code of a missing number")
    for left, right in product(range(len(values)), repeat=2):
        hull = [place for place, middle in enumerate(cells) if learning.in_hull(middle, cells[left], cells[right])]
        yield expect(hull, covered(codes, left, right), f"the hull of {values[left]} and {values[right]}")


AT_WORD_ENDS = [1, 2, 29, 30, 31, 32, 63, 64]


def three_columns(count: int, intervals: Code) -> tuple[dict[str, Any], list[Any], list[int]]:
    """Return three scales, of which the first has so many cuts, some rows, and their cells' codes side by side."""
    scales = {"n": intervals(list(range(count))), "s": fca.ValueSets(["a", "b", "c"]), "m": intervals([0.5])}
    rows = list(product([-1, count // 2, count, math.nan], ["a", "c", "unseen", None], [0, 1, math.nan]))
    first, second, third = scales.values()
    codes = [first.code(n) | (second.code(s) | third.code(m) << second.width) << first.width for n, s, m in rows]
    return scales, rows, codes


@exhaustive(scaling, AT_WORD_ENDS, over="three columns, whose codes meet the ends of words")
def rows_side_by_side(count: int, intervals: Code) -> Any:
    scales, rows, expected = three_columns(count, intervals)
    context = fca.Scaling(scales).context(import_module("pandas").DataFrame(rows, columns=list(scales)))
    width = sum(scale.width for scale in scales.values())
    return expect((width, expected), (context.width, list(context.rows)), "the rows")


@exhaustive(scaling, [{"levels": 4096}], over="the ends and the middle of 4,096 intervals, or as many as are allowed")
def many_levels(instance: Instance, intervals: Code) -> Checks:
    count = min(instance["levels"], import_module("lemmata.impl.fca.learning.scales").MAX_LEVELS)
    scale, cells = intervals(list(range(1, count))), [0, 1, count // 2, count - 2, count - 1]
    codes = list(map(scale.code, cells))
    for left, right in combinations(range(len(cells)), 2):
        yield expect(list(range(left, right + 1)), covered(codes, left, right), "the hull")


control(
    scaling,
    "each cut belongs to the interval below it",
    intervals=lambda cuts: fca.Intervals([math.nextafter(cut, math.inf) for cut in cuts]),
    witness=2,
)
control(
    scaling,
    "the order of the values is ignored",
    semilattice=lambda order: fca.Semilattice(dict.fromkeys(order, ())),
    witness={"order": [["b", ["d"]], ["d", []]]},
)
