"""`impl.fca.memory`: the limits of a listing, the bytes of a sample and the backlog of a stream."""

from collections.abc import Iterable
from concurrent.futures import Future
from itertools import product
from queue import LifoQueue, SimpleQueue
from types import SimpleNamespace
from typing import Any
from unittest.mock import Mock, patch

import numpy as np

from lemmata.impl import fca
from lemmata.theory.vinogradov.library import memory
from lemmata.verification import bind, control, exhaustive, expect
from lemmata.verification.proofs.altered import altered
from lemmata.verification.proofs.conforming import Checks, Code, Instance, refuses
from lemmata.verification.proofs.vinogradov.implementation.budgets import TO_FIT
from lemmata.verification.proofs.vinogradov.implementation.cramped import cramped_search
from lemmata.verification.proofs.vinogradov.implementation.shared import (
    LARGE,
    SMALL,
    cooked,
    is_context,
    less_small,
    recipes,
    small,
)

bind(memory, fca=fca)


@exhaustive(memory, small, over=f"{SMALL}, at every support", deep=less_small, given=is_context)
def the_limit_of_a_small_listing(instance: Instance, fca: Any) -> Checks:
    context = fca.Context.from_rows(**instance)
    yield from _at_the_limit(fca, context, range(context.height + 2))


@exhaustive(memory, LARGE, over="eight large contexts, at four supports")
def the_limit_of_a_large_listing(instance: Instance, fca: Any) -> Checks:
    context = cooked(fca, **instance)
    yield from _at_the_limit(fca, context, (0, 2, 3, context.height // 8 + 4))


def _at_the_limit(fca: Any, context: Any, supports: Iterable[int]) -> Checks:
    for support in supports:
        count = fca.count_concepts(context, min_support=support, threads=1)
        yield expect(count, len(fca.concepts(context, min_support=support, limit=count, threads=2)), "at the limit")
        if count:
            yield refuses(fca.concepts, context, min_support=support, limit=count - 1)


@exhaustive(memory, TO_FIT, over="concepts of one, two and four words")
def a_listing_is_refused_only_if_it_does_not_fit(instance: Instance, fca: Any) -> Checks:
    from lemmata.impl.fca import listing

    context = cooked(fca, **instance)
    found = fca.concepts(context)
    needed = found.intent_words.nbytes + found.supports.nbytes
    with patch.object(listing, "memory_budget", side_effect=[needed, needed - 1]):
        fitting, too_many = fca.concepts(context), refuses(fca.concepts, context)
    yield expect(list(found), list(fitting), "the concepts, in just enough memory")
    yield too_many


@exhaustive(
    memory, recipes((7, 6, 50), (5, 100, 50), (5, 200, 50), (130, 5, 50)), over="samples and arrays of four contexts"
)
def the_memory_asked_for_is_that_taken(instance: Instance, fca: Any) -> Checks:
    from lemmata.impl.fca import sampling, sequence

    context = cooked(fca, **instance)
    with patch.object(sampling, "check_fits") as asked, patch.object(sequence, "check_fits", asked):
        drawn = fca.sample(context, 11, seed=1)
        taken = [drawn.intent_words.nbytes + drawn.supports.nbytes + drawn.lengths.nbytes]
        taken += [drawn.intents.nbytes, drawn.extent_words.nbytes, drawn.extents.nbytes]
    yield expect(taken, [call.args[0] for call in asked.call_args_list], "the bytes")


def _at_once(function: Code, *arguments: Any) -> Future[Any]:
    future: Future[Any] = Future()
    future.set_result(function(*arguments))
    return future


@exhaustive(
    memory,
    [{"threads": n, "backlog": size, "latest first": last} for n, size, last in product((2, 3), (1, 9000), (0, 1))],
    over="the 2^13 concepts of a Boolean lattice on 2 and 3 threads, when the first or the last slice begun ends first",
)
def a_stream_keeps_to_its_backlog(instance: Instance, fca: Any) -> Checks:
    from lemmata.impl.fca import listing, slices

    made: list[int] = []
    plain_slice, read, ahead = slices.Search._slice, 0, 0

    def noted(*arguments: Any) -> Any:
        result = plain_slice(*arguments)
        made.append(result[0].intents.nbytes + result[0].supports.nbytes)
        return result

    # No thread is started: each slice is done as it is handed over, and the queue decides which one is seen to end.
    pool, queue = (
        SimpleNamespace(submit=_at_once, shutdown=Mock()),
        LifoQueue if instance["latest first"] else SimpleQueue,
    )
    with (
        cramped_search(999),
        patch.multiple(slices, ThreadPoolExecutor=lambda _: pool, SimpleQueue=queue),
        patch.object(slices.Search, "_slice", noted),
        patch.object(listing, "STREAM_BACKLOG", instance["backlog"]),
    ):
        for batch in fca.stream_concepts(fca.Context(~np.eye(13, dtype=bool)), threads=instance["threads"]):
            read += batch.intent_words.nbytes + batch.supports.nbytes
            ahead = max(ahead, sum(made) - read)
    most = instance["backlog"] + 3 * instance["threads"] * max(made)
    yield expect(16 * 2**13, read, "the bytes of the stream")
    yield expect(True, ahead <= most < read / 4, f"{ahead:,} bytes ahead of the reader are within {most:,}")


control(
    memory,
    "the limit of a listing is ignored",
    fca=altered(fca, concepts=lambda context, limit=None, **options: fca.concepts(context, **options)),
)
