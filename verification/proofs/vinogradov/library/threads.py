"""`impl.fca.threads`: how tasks are cut, and what is done after Ctrl-C. No check depends on how threads are run."""

import threading
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise, product
from typing import Any
from unittest.mock import patch

import numpy as np

from lemmata.impl import fca
from lemmata.theory.vinogradov.library import threads
from lemmata.verification import bind, control, exhaustive, expect
from lemmata.verification.proofs.altered import altered
from lemmata.verification.proofs.conforming import Checks, Instance
from lemmata.verification.proofs.vinogradov.implementation.cramped import cramped_sampling, cramped_search
from lemmata.verification.proofs.vinogradov.implementation.shared import cooked

bind(threads, fca=fca)


class _CtrlC(BaseException):
    """It stands in for KeyboardInterrupt, so that catching it never swallows a real one."""


def _interrupt_if(condition: Any) -> None:
    if condition:
        raise _CtrlC


@exhaustive(threads, [{"done": done} for done in range(3)], over="Ctrl-C after 0, 1 and 2 of at least 4 batches")
def batches_stop_after_ctrl_c(instance: Instance, fca: Any) -> Any:
    from lemmata.impl.fca import walk

    tasks: list[Any] = []
    calls = []

    def in_turn(given: Iterable[Any]) -> Iterator[Any]:
        """Do the first tasks, and leave the others, as a pool's threads would still have them."""
        tasks.extend(given)
        for _ in range(instance["done"]):
            function, arguments, _ = tasks.pop(0)
            yield function(*arguments)
        raise _CtrlC

    with cramped_sampling():
        with patch("joblib.Parallel", return_value=in_turn), suppress(_CtrlC):
            fca.sample(cooked(fca, 30, 30, 80), 12, seed=1, threads=2)
        for function, arguments, _ in tasks:
            with patch.object(walk, "advance", wraps=walk.advance) as kernel:
                function(*arguments)
            calls.append(kernel.call_count)
    return expect(True, max(calls) <= 1, f"the batches that are left stop after {calls} calls of the kernel")


@exhaustive(
    threads, [{"listing": name} for name in ("concepts", "count_concepts")], over="Ctrl-C in a list and a count"
)
def a_listing_leaves_no_thread(instance: Instance, fca: Any) -> Any:
    from lemmata.impl.fca import slices

    workers, plain_slice = set(), slices.Search._slice

    def noted(*arguments: Any) -> Any:
        workers.add(threading.current_thread())
        return plain_slice(*arguments)

    listing, context = getattr(fca, instance["listing"]), fca.Context(~np.eye(13, dtype=bool))
    with cramped_search(999), patch.object(slices.Search, "_slice", noted), suppress(_CtrlC):
        listing(context, threads=3, progress=lambda found: _interrupt_if(found > 2**12))
    others = workers - {threading.current_thread()}
    return expect((True, []), (bool(others), [thread.name for thread in others if thread.is_alive()]), "used, and left")


@exhaustive(
    threads,
    [{"path": path} for depth in (1, 2, 3) for path in product((0, 1, 2, 7), repeat=depth)]
    + [{"path": [0] * 298 + [2, 1]}],
    over="the paths of up to 3 positions from 0, 1, 2 and 7, and one of 300, cut into up to 4 more tasks",
)
def tasks_divide_the_search(instance: Instance) -> Checks:
    from lemmata.impl.fca.slices import _Task

    def untried(task: Any) -> list[tuple[int, ...]]:
        """List the candidates that a task has still to try, as paths, in the order of the search."""
        *above, last = task.path
        return [
            (*above[:depth], position)
            for depth, end in reversed(list(enumerate([*above, last + 1]))[task.floor :])
            for position in reversed(range(task.stop if depth == task.floor else 0, end))
        ]

    path = tuple(instance["path"])
    for floor, pieces in product(range(len(path))[-3:], range(5)):
        for stop in range(path[floor] + 1):
            whole = _Task(path, floor, stop)
            tasks = whole.cut(pieces)
            yield expect(untried(whole), [place for task in tasks for place in untried(task)], f"{whole}, cut up")
            yield expect(True, all(one.order < other.order for one, other in pairwise(tasks)), "the order of the tasks")
            yield expect(True, (pieces > 0 and len(untried(whole)) > path[-1] + 1) <= (len(tasks) > 1), "a cut is made")
            yield expect(True, len(tasks) <= pieces + 1, "no more tasks than were asked for")


def _heedless(*arguments: Any, **options: Any) -> Any:
    from lemmata.impl.fca.sampling import _Runs

    def to_the_end(runs: Any, first: int, start: int, n: int) -> Any:
        return plain_batch(replace(runs, abandoned=False), first, start, n)

    plain_batch = _Runs.batch
    with patch.object(_Runs, "batch", to_the_end):
        return fca.sample(*arguments, **options)


control(threads, "a batch never learns that its sample was given up", fca=altered(fca, sample=_heedless))
