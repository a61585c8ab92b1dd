"""`impl.fca.stacks`: the room that the search is given, and the room that it asks for."""

from typing import Any

import numpy as np

from lemmata.impl import fca
from lemmata.theory.vinogradov.library import stacks
from lemmata.verification import bind, control, exhaustive, expect
from lemmata.verification.proofs.conforming import Checks, Code, Instance
from lemmata.verification.proofs.vinogradov.implementation.budgets import AMPLE, explored, shortened
from lemmata.verification.proofs.vinogradov.implementation.cramped import FENCE
from lemmata.verification.proofs.vinogradov.implementation.shared import laid_out, layouts
from lemmata.verification.proofs.vinogradov.implementation.spread import forced, spread_out


def _search(context: Any, support: int) -> Any:
    from lemmata.impl.fca.slices import Search

    return Search(context, support, keep=False)


bind(stacks, search_of=_search, fca=fca)


@exhaustive(stacks, layouts, over="twelve contexts with repeated lines, at three supports")
def the_side_and_the_room(instance: Instance, search_of: Code, fca: Any) -> Checks:
    context = laid_out(fca, **instance)
    for support in context.height // 25 + 3, 2, 0:
        search = search_of(context, support)
        table, shorter = search._table, min(context.shape)
        count, span = len(table.ranked), table.columns.shape[1]
        yield expect(True, count <= 2 * shorter if support <= 2 else not table.transposed, "the side")
        for room in {0, 1, count, *(times * span for times in range(1, 17)), AMPLE}:
            space = search._space(room)
            spare = [len(space.places) - count, len(space.words) - span]
            spare += [len(space.objects) - search._height] * (len(space.objects) > 0)
            yield expect(True, min(spare) >= room, f"{spare} cells are to spare, where {room} were asked for")


@exhaustive(stacks, layouts, over="twelve contexts with repeated lines, from three candidates of the root on")
def few_words_are_asked_for_in_vain(instance: Instance, search_of: Code, fca: Any) -> Checks:
    search = search_of(laid_out(fca, **instance), 0)
    table, space = search._table, search._space(10 * AMPLE)
    last, span = len(table.ranked) - 1, table.columns.shape[1]
    for start in sorted({last, last // 2, min(last, 6)}):
        space.words[span:] = FENCE
        ample = explored(table, shortened(search, space, (), 0)[0], start, 300_000)
        enough = int(np.flatnonzero(space.words != FENCE)[-1]) + 1 + 2 * span + len(space.dealt)
        short, _ = shortened(search, space, ("words",), enough)
        yield expect(ample, explored(table, short, start, 300_000), f"the search in {enough:,} words")


@exhaustive(stacks, [{"spread": seed} for seed in range(24)], over="24 spread contexts, searched by rows")
def dealing_has_its_room(instance: Instance, search_of: Code, fca: Any) -> Checks:
    with forced(by_rows=True, merged=False):
        search = search_of(spread_out(fca, **instance), 0)
    table, space = search._table, search._space(AMPLE)
    # A candidate is dealt a column for each rank before its own, with a bit for each of its objects.
    sizes = np.bitwise_count(table.columns[table.ranked]).sum(axis=1).tolist()
    needed = max((rank * -(-size // 64) for rank, size in enumerate(sizes)), default=0)
    yield expect(True, needed <= len(space.dealt) <= needed + len(sizes), f"about {needed} words to deal into")
    yield expect(True, 64 * len(space.touched) >= len(sizes), "a bit for each rank")


def _without_room(context: Any, support: int) -> Any:
    search = _search(context, support)
    bare = search._space(0)
    search._space = lambda room: bare
    return search


control(stacks, "the stacks are made with no room to spare", search_of=_without_room)
