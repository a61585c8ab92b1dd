"""`impl.learning.layout` and `impl.learning.ties`: the conventions of scales and of cuts."""

from functools import partial, reduce
from itertools import combinations
from operator import and_
from typing import Any

import numpy as np

from lemmata.impl import fca
from lemmata.theory.vinogradov import learning
from lemmata.theory.vinogradov.library import layout, ties
from lemmata.verification import bind, control, exhaustive, expect
from lemmata.verification.proofs.altered import altered
from lemmata.verification.proofs.conforming import Checks, Instance, refuses
from lemmata.verification.proofs.vinogradov.learning.scales import (
    AT_WORD_ENDS,
    covered,
    cuts_and_values,
    orders,
    three_columns,
)

bind(layout, fca=fca)
bind(ties, fca=fca)


@exhaustive(layout, range(9), over="up to 8 cuts, with values on each, between them and beyond", deep=range(34))
def the_attributes_of_intervals(count: int, fca: Any) -> Checks:
    cuts, values = cuts_and_values(count)
    scale = fca.Intervals(cuts)
    codes = list(map(scale.code, values))
    yield expect(2 * count, scale.width, "the width")
    # Saved models name attributes by their places.
    sides = [[value >= cut for cut in cuts] + [value < cut for cut in cuts] for value in values]
    yield expect([fca.mask_of(np.flatnonzero(side)) for side in sides], codes, "at or above each cut, then below each")


@exhaustive(layout, range(2, 13), over="lists of 2 to 12 values", deep=range(2, 40))
def the_attributes_of_listed_values(count: int, fca: Any) -> Checks:
    values = [f"value {-place}" for place in range(count)]
    scales = fca.Nominal(values), fca.ValueSets(values), fca.Ordered(values)
    yield expect([count, 2 * count, 2 * count - 2], [scale.width for scale in scales], "the widths")
    for scale in scales:
        yield expect(
            [scale is other for other in scales], [type(scale)(values) == other for other in scales], "equality"
        )
    sets = list(map(scales[1].code, values))
    for size in range(1, count + 1):
        yield expect(list(range(size)), covered([*sets, reduce(and_, sets[:size])], count, count)[:-1], "a wider set")


def _depth(order: learning.Order, value: str) -> int:
    return max((1 + _depth(order, general) for general in order[value]), default=0)


@exhaustive(layout, partial(orders, 5), over="every order on up to 5 values", deep=partial(orders, 6))
def the_attributes_of_semilattices(instance: Instance, fca: Any) -> Checks:
    order = dict(instance["order"])
    if any(len(learning.meets(order, *pair)) > 1 for pair in combinations(order, 2)):
        yield refuses(fca.Semilattice, order)
        return
    scale = fca.Semilattice(order)
    yield expect(sorted(order, key=lambda value: (_depth(order, value), value)), list(scale.values), "the levels")
    # A value is the join of others unless they have one greatest among them, or there are none.
    below = [learning.generalisations(order, value) for value in order]
    irreducible = sum(down - {value} in (frozenset(), *below) for value, down in zip(order, below, strict=True))
    yield expect(irreducible, scale.width, "the number of attributes")


@exhaustive(layout, AT_WORD_ENDS, over="three columns, whose codes meet the ends of words")
def the_meaning_of_a_similarity(count: int, fca: Any) -> Checks:
    scales, _, expected = three_columns(count, fca.Intervals)
    first, second, _ = scales.values()
    for shared in {left & right for left, right in combinations(expected[::5], 2)}:
        codes = shared % 2**first.width, (shared >> first.width) % 2**second.width, shared >> 2 * count + 6
        allowed = {
            (column, fca.mask_of(np.flatnonzero(scale.codes[:, fca.members(code)].all(axis=1))))
            for column, (scale, code) in enumerate(zip(scales.values(), codes, strict=True))
            if code
        }
        yield expect(allowed, fca.Scaling(scales).meaning(fca.members(shared)), "the levels that a similarity allows")


@exhaustive(layout, [{"levels": 4096}], over="the most levels that a scale may have, and one more")
def the_limit_on_levels(instance: Instance, fca: Any) -> Checks:
    most = instance["levels"]
    yield expect(2 * (most - 1), fca.Intervals(list(range(most - 1))).width, "the width")
    yield refuses(fca.Intervals, list(range(most)))
    yield refuses(fca.Nominal, range(most + 1))


@exhaustive(
    ties,
    [{"halvings": halvings, "pattern": rows} for halvings in range(1, 5) for rows in ([0, 1], [1, 0])],
    over="columns of 4, 8, 16 and 32 rows whose two classes alternate, with every number of cuts",
)
def the_oldest_interval_is_cut_first(instance: Instance, fca: Any) -> Checks:
    # No cut pays here, so each halves its interval, and all the longest intervals are alike.
    labels = instance["pattern"] * 2 ** instance["halvings"]
    starts, ends = [0], {0: len(labels)}
    for most in range(1, len(labels)):
        start = max(starts, key=lambda start: ends[start] - start)
        starts.append(middle := (start + ends[start]) // 2)
        ends |= {start: middle, middle: ends[start]}
        yield expect(sorted(starts[1:]), fca.entropy_cuts(range(len(labels)), labels, most), f"{most} cuts")


control(
    layout,
    "value sets are coded as nominal values",
    fca=altered(fca, ValueSets=lambda values: fca.Nominal(values)),
)
control(
    ties,
    "the column is read from its upper end",
    fca=altered(
        fca,
        entropy_cuts=lambda values, labels, most: sorted(
            len(labels) - cut for cut in fca.entropy_cuts(values, labels[::-1], most)
        ),
    ),
)
