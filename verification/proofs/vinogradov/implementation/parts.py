"""The parts of the compiled kernels, each held against its definition on Python's integers.

They run as plain Python here, which checks every index. Whole runs seldom meet the words on which a slip shows: equal
ones, those whose sum wraps around, or a set whose only member is in its last word.
"""

import random
from functools import reduce
from itertools import accumulate, pairwise, product
from operator import and_
from typing import Any

import numpy as np

from lemmata.theory.vinogradov.implementation import concepts, coupled_sampling
from lemmata.verification import exhaustive, expect, generated
from lemmata.verification.proofs.conforming import Checks, Instance

_WORD = 2**64


class _Cells(np.ndarray):
    """Words that do not count from their end: compiled, a negative index reads whatever lies before them."""

    def __getitem__(self, index: Any) -> Any:
        assert isinstance(index, slice) or index >= 0, "a word before the first is read"
        return super().__getitem__(index)


def _words(mask: int, span: int) -> Any:
    return np.array([mask // _WORD**word % _WORD for word in range(span)], np.uint64).view(_Cells)


def _mask(words: Any) -> int:
    return sum(word * _WORD**place for place, word in enumerate(words.tolist()))


def _members(mask: int) -> list[int]:
    return [member for member in range(mask.bit_length()) if mask >> member & 1]


def _awkward(span: int) -> list[int]:
    """Return sets of one member, of two with the same bit in their words, and of many; and some complements."""
    rng, full = random.Random(span), _WORD**span - 1
    places = range(span) if span < 10 else (0, 1, 63, 64, span - 1)
    single = [2**bit * _WORD**word for word in places for bit in (0, 63)]
    double = [2**63 * (_WORD**low + _WORD**high) for low in places[:4] for high in places[:4] if low < high]
    return [
        0,
        full,
        *single,
        *double,
        *(full ^ one for one in single[1::2]),
        rng.randint(0, full),
        rng.randint(0, full),
    ]


@exhaustive(
    concepts,
    [{"words": span} for span in (1, 2, 3, 5, 9, 130)],
    over="chosen awkward sets of 1, 2, 3, 5, 9 and 130 words",
)
def operations_on_one_set(instance: Instance) -> Checks:
    from lemmata.impl.fca import words as sets

    span = instance["words"]
    for mask in _awkward(span):
        words, members = _words(mask, span), _members(mask)
        listed = np.empty(len(members), np.int32)
        yield expect((len(members), members), (sets.list_members(listed, words, span), listed.tolist()), "the members")
        probes = range(0, 64 * span, 1 + span // 4 * 2)
        yield expect([mask >> at & 1 for at in probes], [sets.contains(words, at) for at in probes], "membership")
        if mask:
            yield expect((members[0] // 64, members[-1] // 64 + 1), sets.trim(words, 0, span), "the words in use")
    for count in range(64 * span - 63, 64 * span + 1):
        sets.fill_first(words := np.ones(span, np.uint64), count)
        yield expect(2**count - 1, _mask(words), f"the first {count} members")


@exhaustive(
    concepts, [{"pairs": span} for span in (1, 2, 3, 5, 9)], over="pairs of chosen sets of 1, 2, 3, 5 and 9 words"
)
def operations_on_two_sets(instance: Instance) -> Checks:
    from lemmata.impl.fca import words as sets

    span = instance["pairs"]
    for (a, left), (b, right) in product([(mask, _words(mask, span)) for mask in _awkward(span)], repeat=2):
        tests = (sets.overlap, sets.are_equal, sets.is_subset, sets.count_common)
        expected = [a & b != 0, a == b, a & b == a, (a & b).bit_count()]
        yield expect(expected, [test(left, right, span) for test in tests], f"the relations of {a:#x} and {b:#x}")
        common, narrowed, widened = ~left, left.copy(), left.copy()
        sets.intersect(common, left, right, span)
        sets.widen(widened, right, span)
        remains = sets.narrow(narrowed, right, span)
        observed = [remains, *map(_mask, (common, narrowed, widened))]
        yield expect([a & b != 0, a & b, a & b, a | b], observed, f"the meet and the join of {a:#x} and {b:#x}")


@exhaustive(concepts, [{"lists": rows} for rows in range(9)], over="one list each of 0 to 8 awkward sets")
def lists_of_members(instance: Instance, fca: Any) -> Checks:
    masks = random.Random(instance["lists"]).sample(_awkward(3), instance["lists"])
    words = np.array([_words(mask, 3) for mask in masks], np.uint64).reshape(-1, 3)
    for most in None, 0, 1, 2, 63, 64, 65, 500:
        lists = [_members(mask)[:most] for mask in masks]
        elements, starts = fca.member_lists(words, most)
        yield expect([member for listed in lists for member in listed], elements.tolist(), f"{most} of each")
        yield expect(list(accumulate(map(len, lists), initial=0)), starts, "where each list starts")


@exhaustive(
    concepts,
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


def _polar(lines: list[int], span: int, chosen: int, bound: int, known: int) -> Checks:
    """Have the kernel add to `known` the members of `bound` that lie on all the chosen lines."""
    from lemmata.impl.fca import bits, walk

    own = bits.words_of(lines, 64 * span)
    across = bits.transpose(own, 64 * span)
    target = walk.Side(own, own[:0], np.ones((3, span), np.uint64))
    source = walk.Side(across, own[:0], np.ones((3, across.shape[1]), np.uint64))
    polar = _words(known, span)
    work = walk._polar(source, target, _words(chosen, across.shape[1]), _words(bound, span), polar)
    expected = known | reduce(and_, (lines[line] for line in _members(chosen)), bound)
    yield expect(_members(expected), _members(_mask(polar)), f"the polar of {chosen.bit_count()} lines")
    yield expect(True, 0 <= work <= 100 + 4 * (own.size + across.size + 8 * (len(lines) + 64 * span)), "its work")


@generated(coupled_sampling, [{"narrow": span} for span in range(1, 7)], at_least=6)
def polars_of_awkward_lines(instance: Instance) -> Checks:
    span = instance["narrow"]
    full = _WORD**span - 1
    for line in _awkward(span):
        yield from _polar([full, line, full], span, 0b111, full, 0)
        yield from _polar([0, full], span, 0b10, line, line & line // 2**64)


_CHOSEN = (0, 1, 2, 23, 24, 25, 31, 32, 33, 64, 128, 129, 256)


@generated(
    coupled_sampling, [{"lines": count, "span": span} for count in _CHOSEN for span in (3, 5, 8)], at_least=len(_CHOSEN)
)
def polars_in_which_each_line_counts(instance: Instance) -> Checks:
    count, span = instance["lines"], instance["span"]
    rng, full = random.Random(repr(instance)), _WORD**span - 1
    # Few members in doubt make the kernel test each, and many make it go through the lines.
    for doubtful, unused in product((3, 64 * span - 70, 64 * span), (0, 150)):
        first = rng.randint(0, 64 * span - doubtful) if doubtful > 3 else 0
        bound = rng.sample(range(first, first + doubtful) if doubtful > 3 else range(64 * span), doubtful)
        chosen = sorted(rng.sample(range(unused, unused + count + count // 3), count))
        lines = [0] * (unused + count + count // 3 + unused // 2 + 1)
        for line in chosen:
            lines[line] = full
        # Each line is the only one that some member lacks. Where members are few, the last and the first are.
        for line, member in zip([*chosen[-1:], *chosen[:-1]], bound[1:], strict=False):
            lines[line] ^= 2**member
        known = 2 ** bound[0] * (doubtful == 64 * span)
        yield from _polar(lines, span, sum(2**line for line in chosen), sum(2**member for member in bound), known)
