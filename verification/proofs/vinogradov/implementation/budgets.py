"""The kernels keep to the room and the time that they are given.

Compiled code checks no bounds and heeds no signal. A slip in either count leaves most answers right, so the counts are
examined one call of a kernel at a time.
"""

from collections.abc import Iterator
from itertools import islice
from typing import Any
from unittest.mock import patch

import numpy as np

from lemmata.theory.vinogradov.implementation import concepts, coupled_sampling
from lemmata.verification import exhaustive, expect, generated
from lemmata.verification.proofs.conforming import Checks, Instance, refuses
from lemmata.verification.proofs.vinogradov.implementation.cramped import FENCE, cramped_search
from lemmata.verification.proofs.vinogradov.implementation.shared import WIDE, cooked, laid_out, layouts, recipes

AMPLE = 20_000
_SPARE = (*range(48), *range(48, 400, 11), *range(400, 4000, 300))


def _explore(table: Any, space: Any, start: int, budget: int) -> tuple[int, int, int, int]:
    """Count concepts from a candidate of the root on. Return the ending, the depth, the count and the work."""
    from lemmata.impl.fca.search import explore

    nowhere = np.empty((0, 1), np.uint64), np.empty(0, np.int64)
    return tuple(explore(table, space, np.array([start]), 0, 0, budget, *nowhere))


def _shortened(search: Any, space: Any, names: tuple[str, ...], cells: int) -> tuple[Any, list[Any]]:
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
    ample = _explore(table, _shortened(search, space, (), 0)[0], start, 30_000)
    roots = {("places", "ranks", "supports"): len(table.ranked), ("words",): table.columns.shape[1]}
    for names, root in (roots | ({("objects",): search._height} if len(space.objects) else {})).items():
        for spare in _SPARE:
            short, fences = _shortened(search, space, names, root + spare)
            ending = _explore(table, short, start, 30_000)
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
        yield expect(True, count <= 2 * min(height, width) if support <= 2 else not table.transposed, "the side")
        linear = 2 * AMPLE * 10 + 16 * (height + width) + count * (span + 1)
        yield expect(True, max(map(len, space)) <= linear, "each stack is linear in the table and the room")
        one_step = 64 + 4 * (span + 1) * (count + 64) + count**2  # it reads the extent, and pairs of columns
        if count:
            space.intent[:] = search._root_intent
            ending, _, found, work = _explore(table, space, count - 1, 1 << 62)
            most = (found + 1) * count * one_step  # a concept tries each candidate once
            yield expect((FINISHED, True), (ending, found <= work <= most), f"{work} is the work for {found} concepts")
        for start in range(1, count, 1 + count // 25):
            _, _, found, work = _explore(table, _shortened(search, space, (), 0)[0], start, 1)
            yield expect(True, found <= 1 <= work <= one_step, f"a pause after one step, which counts {work}")


@exhaustive(concepts, recipes((7, 6, 50), (5, 70, 50), (6, 200, 50)), over="concepts of one, two and four words")
def a_listing_is_refused_only_if_it_does_not_fit(instance: Instance, fca: Any) -> Checks:
    from lemmata.impl.fca import listing

    context = cooked(fca, **instance)
    found = fca.concepts(context)
    needed = found.intent_words.nbytes + found.supports.nbytes
    with patch.object(listing, "memory_budget", side_effect=[needed, needed - 1]):
        fitting, too_many = fca.concepts(context), refuses(fca.concepts, context)
    yield expect(list(found), list(fitting), "the concepts, in just enough memory")
    yield too_many


@exhaustive(concepts, recipes((7, 6, 50), (5, 200, 50), (130, 5, 50)), over="samples and arrays of three contexts")
def the_memory_asked_for_is_that_taken(instance: Instance, fca: Any) -> Checks:
    from lemmata.impl.fca import sampling, sequence

    context = cooked(fca, **instance)
    with patch.object(sampling, "check_fits") as asked, patch.object(sequence, "check_fits", asked):
        drawn = fca.sample(context, 11, seed=1)
        taken = [drawn.intent_words.nbytes + drawn.supports.nbytes + drawn.lengths.nbytes]
        taken += [drawn.intents.nbytes, drawn.extent_words.nbytes, drawn.extents.nbytes]
    yield expect(taken, [call.args[0] for call in asked.call_args_list], "the bytes")


@exhaustive(concepts, recipes((7, 6, 50), (5, 70, 50), (70, 5, 50)), over="three contexts, one concept at a time")
def the_least_slice(instance: Instance, fca: Any) -> Checks:
    context = cooked(fca, **instance)
    at_once = fca.concepts(context, threads=1)
    for threads in 1, 2:
        with cramped_search(1, slice_bytes=1):
            singly = fca.concepts(context, threads=threads)
        yield expect(list(at_once), list(singly), f"the concepts on {threads} threads")


@exhaustive(concepts, recipes((7, 6, 50), (200, 70, 5)), over="two contexts, with less room than one concept takes")
def the_least_batch(instance: Instance, fca: Any) -> Any:
    from lemmata.impl.fca import sequence

    found = fca.concepts(cooked(fca, **instance))
    with patch.object(sequence, "_BATCH_WORDS", 1):
        singly = [list(batch) for batch in found.batches()]
    return expect([[concept] for concept in found], singly, "the batches")


def _steps(context: Any, runs: int) -> Iterator[tuple[int, int]]:
    """Yield the work and the number of draws of each call of the chains' kernel, when it has the least budget."""
    from lemmata.impl.fca import draws, sampling, walk

    chain = sampling._Runs.of(context, walk.Rule(walk.COUPLED, 1 << 40, draws.stream_key(1)))
    sides = tuple(
        walk.Side(np.array(lines), start, start.copy()) for lines, start in zip(chain.lines, chain.starts, strict=True)
    )
    state, arrays = np.array([0, 0, -1, walk.INTENT, 0]), chain._arrays(runs)
    while state[walk.RUN] < runs:
        run, length = state[walk.RUN], state[walk.LENGTH]
        with np.errstate(over="ignore"):
            work = walk.advance(sides, chain.rule, state, 0, 1, *arrays)
        yield work, int(state[walk.LENGTH] - (length if state[walk.RUN] == run else 0))


_LONG = recipes((450, 330, 97), (1100, 300, 55), (300, 2500, 80), (9000, 400, 90))


@generated(coupled_sampling, WIDE + _LONG, at_least=len(WIDE + _LONG))
def every_draw_counts_as_work(instance: Instance, fca: Any) -> Checks:
    context = cooked(fca, **instance)
    works, draws = zip(*islice(_steps(context, 12), 1500), strict=True)
    # A step takes at most two polars, and each reads the rows and the columns no more than twice.
    most = 200 + 4 * (context.row_words.size + context.column_words.size + 8 * sum(context.shape))
    yield expect(1, max(draws), "the most draws before a pause")
    yield expect(True, 0 <= min(works) <= max(works) <= most, f"a step's work, {min(works)} to {max(works)}, is fair")
