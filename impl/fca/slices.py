"""Cut the Close-by-One search into short slices, and share them among threads.

Python regains control after each slice, which is what lets it stream, report progress and heed Ctrl-C. A slice names
its place in the search by a path from the root, so the concepts come in one order however the work was shared.
"""

import threading
from collections.abc import Generator, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from heapq import heappop, heappush
from itertools import pairwise
from queue import SimpleQueue
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lemmata.impl.fca import bits, dealing, search, stacks
from lemmata.impl.fca.context import Context
from lemmata.impl.fca.merging import link_columns, merge_rows
from lemmata.impl.fca.words import count_members

SHORTEST_SLICE, LONGEST_SLICE = 400_000, 30_000_000  # in the kernel's units of work
SLICE_BYTES = 1 << 21
FIRST_ROOM = 1 << 20  # at most; a slice that outgrows its stacks has to be done again
SPARSE = 8
"""A table is sparse if it has about this many columns for each cross in a row."""


class Found(NamedTuple):
    """Some concepts that follow each other in the search. The arrays are empty if they were only counted."""

    size: int
    intents: bits.Words
    supports: NDArray[np.int64]


class _Task(NamedTuple):
    """A stretch of the search, in the terms of `search.explore`."""

    path: tuple[int, ...]
    floor: int
    stop: int

    @property
    def order(self) -> tuple[int, ...]:
        return tuple(-position for position in self.path)

    def cut(self, pieces: int) -> list["_Task"]:
        """Split off the untried candidates nearest to the root, as up to `pieces` tasks of their own."""
        for depth in range(self.floor, len(self.path) if pieces else 0):
            high, low = self.path[depth], self.stop if depth == self.floor else 0
            if high > low:
                ends = sorted({low + (high - low) * piece // pieces for piece in range(pieces + 1)})
                others = [_Task((*self.path[:depth], end - 1), depth, stop) for stop, end in pairwise(ends)]
                return [_Task(self.path, depth, high), *reversed(others)]
        return [self]


class Search:
    """The search for the concepts of a context that have at least `min_support` objects."""

    def __init__(self, context: Context, min_support: int, *, keep: bool) -> None:
        self._context, self._min_support = context, min_support
        self._capacity = SLICE_BYTES // (8 * context.row_words.shape[1] + 8) + 1 if keep else 0
        self._local = threading.local()

        merged, copies = merge_rows(context)
        distinct, twins = link_columns(merged)
        # The search is quickest along a much shorter side, but only the attribute side can be pruned by support.
        self._transposed = len(distinct) > 2 * merged.height and min_support <= 2
        rows, columns = merged.row_words, merged.column_words
        min_support = min(min_support, context.height + 1)
        heaviest = np.sort(copies)[::-1].cumsum()
        min_size = int(heaviest.searchsorted(min_support)) + 1 if len(copies) else max(min_support, 1)
        if self._transposed:
            rows, columns, min_size = columns, rows, 1
            distinct, twins = np.arange(merged.height), np.full(merged.height, -1)
        self._height, self._sizes = len(rows), count_members(columns)
        self._shared = self._sizes == len(rows)
        self._root_intent, self._root_support = bits.pack(self._shared[None])[0], context.height
        if self._transposed:
            self._root_support = int((copies[self._shared] if len(copies) else self._shared).sum())
        lengths = count_members(rows)
        self._ends_empty = len(rows) > 0 and lengths.max() < len(columns)
        ranked = distinct[((self._sizes >= min_size) & ~self._shared)[distinct]]
        ranked = ranked[np.argsort(-self._sizes[ranked], kind="stable")]
        listed = self._list_rows(columns, ranked, lengths)
        self._table = stacks.Table(columns, ranked, twins, *listed, copies, min_size, min_support, self._transposed)

    def _list_rows(
        self, columns: bits.Words, ranked: NDArray[np.int64], lengths: NDArray[np.int64]
    ) -> tuple[NDArray, NDArray, NDArray, float]:
        """Return the fields of a `stacks.Table` that list its rows, if it is sparse."""
        row_length = self._sizes[ranked].sum() / max(len(lengths), 1)
        if len(ranked) < SPARSE * (row_length + 8):
            return lengths[:0], lengths[:0], np.empty(0, np.int32), 0.0
        starts, ranks = lengths.cumsum() - lengths, np.empty(lengths.sum(), np.int32)
        ends = starts.copy()
        dealing.list_rows(columns, ranked, ends, ranks, np.empty(len(lengths), np.int32))
        return starts, ends, ranks, float(row_length)

    def run(self, threads: int, *, backlog: float) -> Generator[Found, None, None]:
        """Yield every concept, in order. Threads wait once `backlog` bytes have been found ahead of their turn."""
        context = self._context
        # The kernel finds neither its root nor the concept whose extent, in its own view of the table, is empty.
        yield self._one(np.ones(context.width, bool) if self._transposed else self._shared, self._root_support)
        if len(self._table.ranked):
            yield from self._share(threads, backlog)
        if self._ends_empty:
            yield self._one(np.full(context.width, not self._transposed), context.height * self._transposed)

    def _one(self, intent: NDArray[np.bool_], support: int) -> Found:
        size = int(support >= self._min_support)
        return Found(size, bits.pack(intent[None])[:size], np.full(size, support))

    def _share(self, threads: int, backlog: float) -> Iterator[Found]:
        # The first slice is all that a small context needs, so it starts no thread.
        found, rest, work = self._slice(_Task((len(self._table.ranked) - 1,), 0, 0), SHORTEST_SLICE, 2 * (threads - 1))
        yield found
        if threads == 1:
            while rest:
                found, rest, _ = self._slice(rest[0], LONGEST_SLICE, 0)
                yield found
            return
        waiting = sorted((task.order, task) for task in rest)
        running: dict[Future, tuple[int, ...]] = {}
        ahead: list[tuple[tuple[int, ...], Found]] = []
        finished: SimpleQueue[Future] = SimpleQueue()  # unlike `futures.wait`, it holds no lock that Ctrl-C could break
        held = 0
        pool = ThreadPoolExecutor(threads)
        try:
            while waiting or running:
                while waiting and len(running) < 2 * threads and (held < backlog or not running):
                    order, task = heappop(waiting)
                    budget = min(SHORTEST_SLICE + work // (2 * threads), LONGEST_SLICE)
                    pieces = 2 * threads if len(waiting) < threads else 0
                    future = pool.submit(self._slice, task, budget, pieces)
                    running[future] = order
                    future.add_done_callback(finished.put)
                future = finished.get()
                found, rest, effort = future.result()
                order, work = running.pop(future), work + effort
                for task in rest:
                    heappush(waiting, (task.order, task))
                if self._capacity:
                    heappush(ahead, (order, found))
                    held += found.intents.nbytes + found.supports.nbytes
                else:
                    yield found
                unfinished = [*running.values(), *(order for order, _ in waiting[:1])]
                while ahead and all(ahead[0][0] < order for order in unfinished):
                    found = heappop(ahead)[1]
                    held -= found.intents.nbytes + found.supports.nbytes
                    yield found
        finally:
            pool.shutdown(cancel_futures=True)

    def _slice(self, task: _Task, budget: int, pieces: int) -> tuple[Found, list[_Task], int]:
        """Do some of a task. Return what was found, what is left, cut into up to `pieces` more tasks, and the work."""
        local = self._local
        if not hasattr(local, "space"):
            local.space = self._space(min(FIRST_ROOM, 20_000 + self._table.columns.size))
            local.output = self._output()
        while True:
            local.space.intent[:] = self._root_intent
            ending, depth, size, work = search.explore(
                self._table, local.space, np.array(task.path), task.floor, task.stop, budget, *local.output
            )
            if ending != stacks.OUT_OF_ROOM:
                break
            local.space = self._space(4 * len(local.space.words))
        if size == self._capacity:  # full arrays are handed over as they are
            found, local.output = Found(size, *local.output), self._output()
        else:
            found = Found(size, *(array[:size].copy() for array in local.output))
        if ending == stacks.FINISHED:
            return found, [], work
        nodes = local.space.nodes.view(np.ndarray)[: depth + 1]
        *above, untried = (nodes["next"] - nodes["first"]).tolist()
        return found, task._replace(path=(*above, untried - 1)).cut(pieces), work

    def _output(self) -> tuple[bits.Words, NDArray[np.int64]]:
        intents = np.empty((self._capacity, self._context.row_words.shape[1]), np.uint64)
        return intents, np.empty(self._capacity, np.int64)

    def _space(self, room: int) -> stacks.Space:
        """Return stacks that hold the root, with `room` cells to spare."""
        table = self._table
        count, span = len(table.ranked), table.columns.shape[1]
        nodes = np.zeros(min(count, self._height) + 2, stacks.NODE)
        root = {"excluded": count, "end": count, "span": span, "free": span, "objects_end": self._height}
        for field, value in (root | {"added": self._shared.sum(), "support": self._root_support}).items():
            nodes[field][0] = value
        places = np.empty(4 * count + room, np.int64)
        ranks, supports = np.empty((2, len(places)), np.int32)
        places[:count], ranks[:count], supports[:count] = (
            table.ranked * span,
            np.arange(count),
            self._sizes[table.ranked],
        )
        words = np.empty(8 * span + room, np.uint64)
        words[:span] = ~np.uint64(0)
        objects = np.empty(2 * self._height + room if table.row_length or len(table.copies) else 0, np.int32)
        objects[: self._height] = np.arange(min(self._height, len(objects)))
        added, intent = np.empty(len(table.columns) + 1, np.int32), np.empty_like(self._root_intent)
        most_dealt = (np.arange(count) * (supports[:count] // 64 + 1)).max() if table.row_length else 0
        dealt, touched = np.zeros(most_dealt, np.uint64), np.zeros(bits.word_count(count), np.uint64)
        return stacks.Space(
            nodes.view(np.recarray), places, ranks, supports, words, objects, added, intent, dealt, touched
        )
