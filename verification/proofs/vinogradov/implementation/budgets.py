"""The kernels keep to the room and the time that they are given.

Compiled code checks no bounds and heeds no signal. A slip in either count leaves most answers right, so the counts are
examined one call of a kernel at a time.
"""

from collections.abc import Iterator
from typing import Any
from unittest.mock import patch

import numpy as np

from lemmata.theory.vinogradov.implementation import concepts, coupled_sampling
from lemmata.verification import exhaustive, expect, generated
from lemmata.verification.proofs.conforming import Checks, Instance
from lemmata.verification.proofs.vinogradov.implementation.cramped import FENCE, cramped_search
from lemmata.verification.proofs.vinogradov.implementation.shared import (
    WIDE,
    as_listed,
    cooked,
    intents_and_supports,
    laid_out,
    layouts,
    recipes,
)

AMPLE = 20_000
TO_FIT = recipes((7, 6, 50), (5, 70, 50), (6, 200, 50))
_SPARE = (*range(48), *range(48, 400, 11), *range(400, 4000, 300))


def explored(table: Any, space: Any, start: int, budget: int) -> tuple[int, int, int, int]:
    """Count concepts from a candidate of the root on. Return the ending, the depth, the count and the work."""
    from lemmata.impl.fca.search import explore

    nowhere = np.empty((0, 1), np.uint64), np.empty(0, np.int64)
    return tuple(explore(table, space, np.array([start]), 0, 0, budget, *nowhere))


def shortened(search: Any, space: Any, names: tuple[str, ...], cells: int) -> tuple[Any, list[Any]]:
    """Return a copy of the stacks in which some end after so many cells, and the fences that follow those."""
    whole = {name: getattr(space, name)[: cells + AMPLE // 4].copy() for name in names}
    fences = [stack[cells:] for stack in whole.values()]
    for fence in fences:
        fence[:] = FENCE
    clean = {"intent": search._root_intent.copy(), "dealt": space.dealt.copy(), "touched": space.touched.copy()}
    return space._replace(**clean, **{name: stack[:cells] for name, stack in whole.items()}), fences


def with_each_stack_short(search: Any, start: int) -> Checks:
    """Search from a candidate of the root on, with each stack in turn made longer until it suffices."""
    from lemmata.impl.fca.stacks import OUT_OF_ROOM

    table, space = search._table, search._space(AMPLE)
    ample = explored(table, shortened(search, space, (), 0)[0], start, 30_000)
    roots = {("places", "ranks", "supports"): len(table.ranked), ("words",): table.columns.shape[1]}
    for names, root in (roots | ({("objects",): search._height} if len(space.objects) else {})).items():
        for spare in _SPARE:
            short, fences = shortened(search, space, names, root + spare)
            ending = explored(table, short, start, 30_000)
            yield expect(True, all((fence == FENCE).all() for fence in fences), f"{spare} spare {names[0]} are kept to")
            if ending[0] != OUT_OF_ROOM:
                yield expect(ample, ending, f"the search with {spare} spare {names[0]}")
                break


@exhaustive(
    concepts, layouts, over="twelve contexts with repeated lines, with each stack in turn made longer until it suffices"
)
def no_stack_is_overrun(instance: Instance, fca: Any) -> Checks:
    from lemmata.impl.fca.slices import Search

    search = Search(laid_out(fca, **instance), 0, keep=False)
    last = len(search._table.ranked) - 1
    for start in sorted({last, last // 2, min(last, 6)}):
        yield from with_each_stack_short(search, start)


@exhaustive(concepts, layouts, over="twelve contexts with repeated lines, at three supports")
def room_and_work_are_in_proportion(instance: Instance, fca: Any) -> Checks:
    from lemmata.impl.fca.slices import Search
    from lemmata.impl.fca.stacks import FINISHED

    context = laid_out(fca, **instance)
    height, width = context.shape
    for support in 0, 2, height // 25 + 3:
        search = Search(context, support, keep=False)
        table, space = search._table, search._space(AMPLE * 10)
        count, span = len(table.ranked), table.columns.shape[1]
        linear = 2 * AMPLE * 10 + 16 * (height + width) + count * (span + 1)
        yield expect(True, max(map(len, space)) <= linear, "each stack is linear in the table and the room")
        one_step = 64 + 4 * (span + 1) * (count + 64) + count**2  # it reads the extent, and pairs of columns
        if count:
            space.intent[:] = search._root_intent
            ending, _, found, work = explored(table, space, count - 1, 1 << 62)
            most = (found + 1) * count * one_step  # a concept tries each candidate once
            yield expect((FINISHED, True), (ending, found <= work <= most), f"{work} is the work for {found} concepts")
        for start in range(1, count, 1 + count // 25):
            _, _, found, work = explored(table, shortened(search, space, (), 0)[0], start, 1)
            yield expect(True, found <= 1 <= work <= one_step, f"a pause after one step, which counts {work}")


@exhaustive(concepts, TO_FIT, over="concepts of one, two and four words, with memory for few more")
def a_listing_in_little_memory(instance: Instance, fca: Any) -> Any:
    from lemmata.impl.fca import listing

    context = cooked(fca, **instance)
    lattice = intents_and_supports(context)
    with patch.object(listing, "memory_budget", return_value=2 * len(lattice) * (context.row_words[0].nbytes + 8)):
        return expect(lattice, as_listed(fca.concepts(context)), "the intents and supports")


@exhaustive(concepts, recipes((7, 6, 50), (5, 70, 50), (70, 5, 50)), over="three contexts, one concept at a time")
def the_least_slice(instance: Instance, fca: Any) -> Checks:
    context = cooked(fca, **instance)
    at_once = fca.concepts(context, threads=1)
    for threads in 1, 2:
        with cramped_search(1, slice_bytes=1):
            singly = fca.concepts(context, threads=threads)
        yield expect(list(at_once), list(singly), f"the concepts on {threads} threads")


def single_steps(context: Any, runs: int = 12, calls: int = 1500) -> Iterator[tuple[int, int]]:
    """Yield the work and the number of draws of each call of the chains' kernel, when it has the least budget."""
    from lemmata.impl.fca import draws, sampling, walk

    chain = sampling._Runs.of(context, walk.Rule(walk.COUPLED, 1 << 40, draws.stream_key(1)))
    sides = tuple(
        walk.Side(np.array(lines), start, start.copy()) for lines, start in zip(chain.lines, chain.starts, strict=True)
    )
    state, arrays = np.array([0, 0, -1, walk.INTENT, 0]), chain._arrays(runs)
    for _ in range(calls):
        if state[walk.RUN] == runs:
            return
        run, length = state[walk.RUN], state[walk.LENGTH]
        with np.errstate(over="ignore"):
            work = walk.advance(sides, chain.rule, state, 0, 1, *arrays)
        yield work, int(state[walk.LENGTH] - (length if state[walk.RUN] == run else 0))


PACED = WIDE + recipes((450, 330, 97), (1100, 300, 55), (300, 2500, 80), (9000, 400, 90))


@generated(coupled_sampling, PACED, at_least=len(PACED))
def a_pause_after_any_draw(instance: Instance, fca: Any) -> Any:
    return expect(1, max(draws for _, draws in single_steps(cooked(fca, **instance))), "the most draws before a pause")
