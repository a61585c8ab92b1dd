"""Guided descent: a sampler whose draws are nearly all hypotheses. It is ours, not the article's.

The coupled chain draws blindly, so on most tables its outputs either meet a counter-example or fit their own parents
alone. A descent starts at the top concept, as the upper chain does, and takes attribute steps CbO(., m) only. Each m
belongs to one chosen description (a row, or a known hypothesis), and is the best of a few random ones by Quinlan's
FOIL gain. It ends when no counter-example is left. The attributes that it cannot then spare are a *core*: they have
the parents of the concept reached, and lie inside no counter-example.

>>> rows = Context.from_marks("10111/01001/10110/01010")
>>> cores = Descent(rows, np.array([1, 1, 0, 0]), np.arange(5), np.random.default_rng(0)).cover(rounds=1).cores
>>> [core for core in cores if core.label == 1]
[Core(label=1, parents=2, attributes=(4,))]
"""

import math
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lemmata.impl.compiled import compiled, inlined
from lemmata.impl.fca.bits import Words, pack
from lemmata.impl.fca.context import Context
from lemmata.impl.fca.learning.voting import Indices
from lemmata.impl.fca.machine import count_bits, lowest_bit

MAX_WORK = 3e9  # operations on words; counted, not timed, so that a seed gives the same model on any machine
_ROWS_IN_BUDGET = 100_000  # past so many rows, the budget grows with them
_WORK_AT_ONCE = 10**8  # between reports of progress and chances for Ctrl-C
_OVERHEAD = 10_000  # the cost of keeping one core, which bounds their number
_BLOCK = 8  # the words in a cache line
_SAMPLED_WORDS = 64  # an attribute is scored on at most about this many words of a class, and as many of the others


class Core(NamedTuple):
    """A set of attributes that `parents` rows have, all of them of the class `label`."""

    label: int
    parents: int
    attributes: tuple[int, ...]


class Cover(NamedTuple):
    """How often each core was reached, and in how many rounds: fewer than asked if the work ran out."""

    cores: Counter[Core]
    rounds: float


class Descent:
    """Descents among the rows of a context, whose classes are `labels`. Attribute m codes the column `column_of[m]`."""

    def __init__(self, context: Context, labels: Indices, column_of: Indices, rng: np.random.Generator) -> None:
        # Each class gets whole words of its own, so that examples and counter-examples are counted apart.
        sizes = np.bincount(labels)
        self._bounds = np.concatenate([[0], np.cumsum((sizes + 63) // 64)])
        self._places = np.concatenate([64 * self._bounds[label] + np.arange(size) for label, size in enumerate(sizes)])
        self._rows = np.zeros((64 * self._bounds[-1], context.row_words.shape[1]), np.uint64)
        self._rows[self._places] = context.row_words[np.lexsort((rng.random(len(labels)), labels))]
        self._labels = np.repeat(np.arange(len(sizes)), 64 * np.diff(self._bounds))
        self._columns = Context.from_words(self._rows, context.width).column_words
        present = np.bincount(self._places, minlength=len(self._rows)).astype(bool)
        self._present = pack(present[None])[0]
        self._column_of, self._rng = column_of, rng
        self._usefulness = np.zeros(int(column_of.max(initial=-1)) + 1)  # by column: the parents of cores that use it

    def cover(self, rounds: int, progress: Callable[[float, float], None] | None = None) -> Cover:
        """In each round, descend from random rows that no core of this round has reached yet, until none is left."""
        cores: Counter[Core] = Counter()
        work, budget = 0, MAX_WORK * max(1, len(self._places) / _ROWS_IN_BUDGET)
        for done in range(rounds):
            order, covered = self._rng.permutation(self._places), np.zeros_like(self._present)
            while len(order):
                if work > budget:
                    return Cover(cores, done + 1 - len(order) / len(self._places))
                order, spent = self._run(self._rows, self._labels, order, covered, cores)
                work += spent
                if progress:
                    progress(max(done / rounds, min(work / budget, 1)) * rounds, rounds)
        return Cover(cores, rounds)

    def shorten(self, intents: Words, label: int) -> Counter[Core]:
        """Descend once within each of these hypotheses of one class."""
        cores: Counter[Core] = Counter()
        order, labels = np.arange(len(intents)), np.full(len(intents), label)
        while len(order):
            order, _ = self._run(intents, labels, order, self._present[:0], cores)
        return cores

    def _run(
        self, starts: Words, labels: Indices, order: Indices, covered: Words, cores: Counter[Core]
    ) -> tuple[Indices, int]:
        table = self._columns, self._present, self._bounds, self._column_of
        taken, work, found = _descend_each(
            starts, labels, order, covered, *table, self._urn(), self._usefulness, self._rng
        )
        at = 0
        while at < len(found):
            label, parents, length = found[at : at + 3]
            cores[Core(label, parents, tuple(sorted(found[at + 3 : at + 3 + length])))] += 1
            at += 3 + length
        return order[taken:], work

    def _urn(self) -> Indices:
        """Return columns to draw from: a third all alike, the rest by the square of their usefulness so far.

        Among thousands of columns of noise, the few that matter would otherwise seldom be tried.
        """
        alike, weights = np.tile(np.unique(self._column_of), 4), self._usefulness**2
        if not weights.any():
            return alike
        return np.concatenate([alike, self._rng.choice(len(weights), 2 * len(alike), p=weights / weights.sum())])


@compiled
def _descend_each(
    starts: Words,
    labels: Indices,
    order: Indices,
    covered: Words,
    columns: Words,
    present: Words,
    bounds: Indices,
    column_of: Indices,
    urn: Indices,
    usefulness: NDArray[np.float64],
    rng: np.random.Generator,
) -> tuple[int, int, list[int]]:
    """Descend from `starts` in `order` for a while, skipping and marking `covered` rows unless that array is empty.

    Return how many starts were taken, the work done, and for each core its label, parents, length and attributes.
    """
    found = [0 for _ in range(0)]
    work = 0
    for taken, start in enumerate(order):
        if work > _WORK_AT_ONCE:
            return taken, work, found
        if len(covered) and covered[start >> 6] >> np.uint64(start & 63) & np.uint64(1):
            continue
        first, last = bounds[labels[start]], bounds[labels[start] + 1]
        offered, groups = _attributes(starts[start], column_of, len(usefulness))
        steps, reached, spent = _descend(offered, groups, urn, columns, present, first, last, rng)
        work += spent + len(offered) + _OVERHEAD
        if reached:
            core = _needed(steps, columns, present, first, last)
            places, extent = np.arange(first, last), present[first:last].copy()
            for attribute in core:
                places, extent = _narrow(columns[attribute], places, extent)
            parents = _count(present, places, extent, 1)
            for at in range(len(places) if len(covered) else 0):
                covered[places[at]] |= extent[at]
            work += 2 * len(steps) * len(present)
            for number in (labels[start], parents, len(core)):
                found.append(number)
            for attribute in core:
                found.append(attribute)
                usefulness[column_of[attribute]] += parents
    return len(order), work, found


@compiled
def _attributes(description: Words, column_of: Indices, columns: int) -> tuple[Indices, Indices]:
    """Return the attributes of a description, and the places in that list at which a column starts or the last ends."""
    offered, groups = np.empty(len(column_of), np.intp), np.zeros(columns + 1, np.intp)
    count = 0
    for word, rest in enumerate(description):
        while rest:
            offered[count] = 64 * word + lowest_bit(rest)
            groups[column_of[offered[count]] + 1] += 1
            count += 1
            rest &= rest - np.uint64(1)
    for column in range(columns):
        groups[column + 1] += groups[column]
    return offered[:count], groups


@compiled
def _descend(
    offered: Indices,
    groups: Indices,
    urn: Indices,
    columns: Words,
    present: Words,
    first: int,
    last: int,
    rng: np.random.Generator,
) -> tuple[list[int], bool, int]:
    """Return the attributes taken, whether they shut out every word but first..last, and the work done."""
    # The words of the extent that are not yet empty, and their places: the class's own, and the counter-examples'.
    own_places, own = np.arange(first, last), present[first:last].copy()
    other_places, other = np.empty(len(present) - len(own), np.intp), np.empty(len(present) - len(own), np.uint64)
    for at in range(len(other)):
        other_places[at] = at if at < first else at + len(own)
        other[at] = present[other_places[at]]
    wanted = max(2, int(math.sqrt(len(offered))))
    steps = [0 for _ in range(0)]
    work = 0
    while len(other):
        best, greatest = -1, -math.inf
        for at_random in (True, False):  # if random tries on a sample shut out nothing, try all attributes on all rows
            own_stride = 1 + len(own) // _SAMPLED_WORDS
            other_stride = 1 + len(other) // _SAMPLED_WORDS if at_random else 1
            kept = _count(present, own_places, own, own_stride) + 1e-9
            against = _count(present, other_places, other, other_stride)
            before = math.log(kept / (kept + against))
            useful = 0
            for turn in range(min(4 * wanted, 4 * len(offered)) if at_random else len(offered)):
                if at_random:  # a column first, so that its chance does not depend on how many attributes code it
                    group = urn[int(rng.random() * len(urn))]
                    if groups[group] == groups[group + 1]:
                        continue
                    attribute = offered[groups[group] + int(rng.random() * (groups[group + 1] - groups[group]))]
                else:
                    attribute = offered[turn]
                left = _count(columns[attribute], other_places, other, other_stride)
                work += 16 + len(other) // other_stride + len(own) // own_stride
                if left < against:
                    kept = max(1, _count(columns[attribute], own_places, own, own_stride))
                    gain = kept * (math.log(kept / (kept + left)) - before)
                    if gain > greatest:
                        best, greatest = attribute, gain
                    useful += 1
                    if at_random and useful == wanted:
                        break
            if useful:
                break
        if best < 0:
            return steps, False, work
        steps.append(best)
        work += len(own) + len(other)
        own_places, own = _narrow(columns[best], own_places, own)
        other_places, other = _narrow(columns[best], other_places, other)
    return steps, True, work


@inlined
def _count(column: Words, places: Indices, words: Words, stride: int) -> int:
    """Estimate, from every stride-th block of words, how many of these rows are in the column."""
    count = 0
    for block in range(0, len(words), _BLOCK * stride):
        for at in range(np.uint64(block), np.uint64(min(block + _BLOCK, len(words)))):
            count += count_bits(words[at] & column[np.uint64(places[at])])
    return count * stride


@compiled
def _narrow(column: Words, places: Indices, words: Words) -> tuple[Indices, Words]:
    """Keep the rows that are in the column, in place, and drop the words that become empty."""
    live = np.uint64(0)  # unsigned indices spare numba a test for negative ones
    for at in range(len(words)):
        place = places[at]
        word = words[at] & column[np.uint64(place)]
        words[live], places[live] = word, place
        live += np.uint64(word != 0)
    return places[:live], words[:live]


@compiled
def _needed(steps: list[int], columns: Words, present: Words, first: int, last: int) -> list[int]:
    """Drop, earliest first, each step that the others make needless. The earliest were chosen knowing least."""
    later = np.empty((len(steps) + 1, len(present)), np.uint64)  # later[i]: the counter-examples with steps[i:]
    earlier = present.copy()
    for word in range(len(present)):
        later[len(steps), word] = np.uint64(0) if first <= word < last else present[word]
    for at in range(len(steps) - 1, 0, -1):
        attribute = steps[at]
        for word in range(len(present)):
            later[at, word] = later[at + 1, word] & columns[attribute, word]
    core = [0 for _ in range(0)]
    for at, attribute in enumerate(steps):
        admitted = np.uint64(0)
        for word in range(len(present)):
            admitted |= earlier[word] & later[at + 1, word]
        if admitted:
            core.append(attribute)
            for word in range(len(present)):
                earlier[word] &= columns[attribute, word]
    return core
