"""`impl.fca.sets`: the kernels' operations on sets, each held against its definition on Python's integers.

They run as plain Python here, which checks every index. Whole runs seldom meet the words on which a slip shows: equal
ones, those whose sum wraps around, or a set whose only member is in its last word.
"""

import random
from importlib import import_module
from itertools import accumulate, product
from typing import Any

import numpy as np

from lemmata.impl import fca
from lemmata.theory.vinogradov import library
from lemmata.verification import bind, control, exhaustive, expect
from lemmata.verification.proofs.altered import altered
from lemmata.verification.proofs.conforming import Checks, Code, Instance
from lemmata.verification.proofs.vinogradov.implementation.shared import as_listed, intents_and_supports

WORD = 2**64


def _operations() -> Any:
    return import_module("lemmata.impl.fca.words")


bind(library.sets, operations=_operations, fca=fca)


class _Cells(np.ndarray):
    """Words that do not count from their end: compiled, a negative index reads whatever lies before them."""

    def __getitem__(self, index: Any) -> Any:
        assert isinstance(index, slice) or index >= 0, "a word before the first is read"
        return super().__getitem__(index)


def words_of(mask: int, span: int) -> Any:
    return np.array([mask // WORD**word % WORD for word in range(span)], np.uint64).view(_Cells)


def mask_of(words: Any) -> int:
    return sum(word * WORD**place for place, word in enumerate(words.tolist()))


def members_of(mask: int) -> list[int]:
    return [member for member in range(mask.bit_length()) if mask >> member & 1]


def awkward(span: int) -> list[int]:
    """Return sets of one member, of two with the same bit in their words, and of many; and some complements."""
    rng, full = random.Random(span), WORD**span - 1
    places = range(span) if span < 10 else (0, 1, 63, 64, span - 1)
    single = [2**bit * WORD**word for word in places for bit in (0, 63)]
    double = [2**63 * (WORD**low + WORD**high) for low in places[:4] for high in places[:4] if low < high]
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
    library.sets,
    [{"words": span} for span in (1, 2, 3, 5, 9, 130)],
    over="chosen awkward sets of 1, 2, 3, 5, 9 and 130 words",
)
def operations_on_one_set(instance: Instance, operations: Code) -> Checks:
    sets, span = operations(), instance["words"]
    for mask in awkward(span):
        words, members = words_of(mask, span), members_of(mask)
        listed = np.empty(len(members), np.int32)
        yield expect((len(members), members), (sets.list_members(listed, words, span), listed.tolist()), "the members")
        probes = range(0, 64 * span, 1 + span // 4 * 2)
        yield expect([mask >> at & 1 for at in probes], [sets.contains(words, at) for at in probes], "membership")
        if mask:
            yield expect((members[0] // 64, members[-1] // 64 + 1), sets.trim(words, 0, span), "the words in use")
    for count in range(64 * span - 63, 64 * span + 1):
        sets.fill_first(words := np.ones(span, np.uint64), count)
        yield expect(2**count - 1, mask_of(words), f"the first {count} members")


@exhaustive(
    library.sets, [{"pairs": span} for span in (1, 2, 3, 5, 9)], over="pairs of chosen sets of 1, 2, 3, 5 and 9 words"
)
def operations_on_two_sets(instance: Instance, operations: Code) -> Checks:
    sets, span = operations(), instance["pairs"]
    for (a, left), (b, right) in product([(mask, words_of(mask, span)) for mask in awkward(span)], repeat=2):
        tests = (sets.overlap, sets.are_equal, sets.is_subset, sets.count_common)
        expected = [a & b != 0, a == b, a & b == a, (a & b).bit_count()]
        yield expect(expected, [test(left, right, span) for test in tests], f"the relations of {a:#x} and {b:#x}")
        common, narrowed, widened = ~left, left.copy(), left.copy()
        sets.intersect(common, left, right, span)
        sets.widen(widened, right, span)
        remains = sets.narrow(narrowed, right, span)
        observed = [remains, *map(mask_of, (common, narrowed, widened))]
        yield expect([a & b != 0, a & b, a & b, a | b], observed, f"the meet and the join of {a:#x} and {b:#x}")


@exhaustive(library.sets, [{"lists": rows} for rows in range(9)], over="one list each of 0 to 8 awkward sets")
def lists_of_members(instance: Instance, fca: Any) -> Checks:
    masks = random.Random(instance["lists"]).sample(awkward(3), instance["lists"])
    words = np.array([words_of(mask, 3) for mask in masks], np.uint64).reshape(-1, 3)
    for most in None, 0, 1, 2, 63, 64, 65, 500:
        lists = [members_of(mask)[:most] for mask in masks]
        elements, starts = fca.member_lists(words, most)
        yield expect([member for listed in lists for member in listed], elements.tolist(), f"{most} of each")
        yield expect(list(accumulate(map(len, lists), initial=0)), starts, "where each list starts")


@exhaustive(library.sets, [{"columns": span} for span in (1, 2, 3, 5)], over="awkward columns of 1, 2, 3 and 5 words")
def compiled_into_the_kernels(instance: Instance, fca: Any) -> Checks:
    span = instance["columns"]
    context = fca.Context(fca.Context.from_rows(awkward(span), 64 * span).matrix.T)
    lattice = intents_and_supports(context)
    yield expect(lattice, as_listed(fca.concepts(context, threads=1)), "the intents and supports")
    drawn = as_listed(fca.sample(context, 50, seed=1, threads=1))
    yield expect(set(), set(drawn) - set(lattice), "the outputs of the chain that are no concepts")


control(
    library.sets,
    "membership is looked up in the first word alone",
    operations=lambda: altered(_operations(), contains=lambda words, at: _operations().contains(words, at % 64)),
)
