"""Small contexts spread over many words, and searched in each of the kernel's ways.

By the shape of a table, the search decides whether to list its rows and whether to merge equal lines. Here both are
forced each way, on tables whose concepts differ by single objects that lie far apart.
"""

import random
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import product
from math import inf
from typing import Any
from unittest.mock import patch

from lemmata.theory.vinogradov.implementation import concepts
from lemmata.verification import exhaustive, expect, small_contexts
from lemmata.verification.proofs.conforming import Checks, Instance
from lemmata.verification.proofs.vinogradov.implementation.budgets import with_each_stack_short
from lemmata.verification.proofs.vinogradov.implementation.cramped import cramped_search, interpreted
from lemmata.verification.proofs.vinogradov.implementation.shared import as_listed, intents_and_supports


def spread_out(fca: Any, spread: int) -> Any:
    """Return a few distinct rows, some with many copies, among empty rows. Some have many rare attributes too."""
    rng = random.Random(spread)
    width, rare = rng.randint(4, 9), rng.choice((0, 0, 70, 140))
    rows = []
    for _ in range(rng.randint(5, 14)):
        row = rng.getrandbits(width) | rng.getrandbits(width) * rng.randrange(2)
        rows += [row] * rng.choice((1, 1, 1, 2, 3, 63, 64, 130))
    rows += [0] * rng.choice((0, 100, 700))
    if rng.randrange(3):
        rng.shuffle(rows)
    for attribute in range(width, width + rare):
        for _ in range(rng.choice((1, 2, 9))):
            rows[rng.randrange(len(rows))] |= 2**attribute
    matrix = fca.Context.from_rows(rows, width + rare).matrix
    return fca.Context(matrix[:, :: rng.choice((1, -1))])


@contextmanager
def forced(*, by_rows: bool, merged: bool) -> Iterator[None]:
    from lemmata.impl.fca import merging, slices

    copies = 1 if merged else 2**40
    with (
        patch.object(slices, "SPARSE", 0 if by_rows else inf),
        patch.multiple(merging, ROW_COPIES=copies, COLUMN_COPIES=copies),
    ):
        yield


@exhaustive(
    concepts,
    [{"spread": seed} for seed in range(60)],
    over="60 small contexts spread over many words, by rows and by columns, with and without merging",
    deep=[{"spread": seed} for seed in range(60, 1500)],
)
def every_way_of_searching(instance: Instance, fca: Any) -> Checks:
    context = spread_out(fca, **instance)
    lattice, room = intents_and_supports(context), 1 + instance["spread"] % 40
    for by_rows, merged, least in product((False, True), (False, True), (0, 2, 66)):
        with forced(by_rows=by_rows, merged=merged), cramped_search(room, slice_bytes=2**14):
            found = fca.concepts(context, min_support=least, threads=1)
        way = f"by {'rows' if by_rows else 'columns'}, {'merged' if merged else 'as given'}, from {least} objects on"
        yield expect([pair for pair in lattice if pair[1] >= least], as_listed(found), f"the concepts {way}")


@exhaustive(
    concepts,
    lambda: [*small_contexts(5), *({"spread": seed} for seed in (1, 4, 13))],
    over="every context with at most 5 objects and attributes together, and three spread ones",
    deep=[{"spread": seed} for seed in range(60)],
)
def the_search_with_every_index_checked(instance: Instance, fca: Any) -> Checks:
    context = spread_out(fca, **instance) if "spread" in instance else fca.Context.from_rows(**instance)
    for by_rows, merged in (False, False), (True, False), (True, True):
        with forced(by_rows=by_rows, merged=merged), cramped_search(1), interpreted("search"), interpreted("dealing"):
            found = fca.concepts(context, threads=1)
        yield expect(intents_and_supports(context), as_listed(found), "the intents and supports")


@exhaustive(concepts, [{"spread": seed} for seed in range(24)], over="24 spread contexts, searched by rows")
def dealing_overruns_no_stack(instance: Instance, fca: Any) -> Checks:
    from lemmata.impl.fca.slices import Search

    context = spread_out(fca, **instance)
    with forced(by_rows=True, merged=False):
        search = Search(context, 0, keep=False)
    if count := len(search._table.ranked):
        yield from with_each_stack_short(search, count - 1)
