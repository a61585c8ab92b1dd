"""`impl.fca.polar`: the polars of the chains' kernel, as plain Python, and the work that it counts."""

import random
from functools import reduce
from importlib import import_module
from itertools import product
from operator import and_
from typing import Any

import numpy as np

from lemmata.impl import fca
from lemmata.theory.vinogradov.library import polar
from lemmata.verification import bind, control, expect, generated
from lemmata.verification.proofs.conforming import Checks, Code, Instance
from lemmata.verification.proofs.vinogradov.implementation.budgets import PACED, single_steps
from lemmata.verification.proofs.vinogradov.implementation.shared import (
    cooked,
)
from lemmata.verification.proofs.vinogradov.library.sets import WORD, awkward, mask_of, members_of, words_of


def _take(*arguments: Any) -> Any:
    return import_module("lemmata.impl.fca.walk")._polar(*arguments)


bind(polar, take=_take, fca=fca)


def _checked(take: Code, lines: list[int], span: int, chosen: int, bound: int, known: int) -> Checks:
    """Have the kernel add to `known` the members of `bound` that lie on all the chosen lines."""
    from lemmata.impl.fca import bits, walk

    own = bits.words_of(lines, 64 * span)
    across = bits.transpose(own, 64 * span)
    target = walk.Side(own, own[:0], np.ones((3, span), np.uint64))
    source = walk.Side(across, own[:0], np.ones((3, across.shape[1]), np.uint64))
    found = words_of(known, span)
    work = take(source, target, words_of(chosen, across.shape[1]), words_of(bound, span), found)
    expected = known | reduce(and_, (lines[line] for line in members_of(chosen)), bound)
    yield expect(members_of(expected), members_of(mask_of(found)), f"the polar of {chosen.bit_count()} lines")
    yield expect(
        True,
        0 < work <= 100 + 4 * (own.size + across.size + 8 * (len(lines) + 64 * span)),
        f"its work, {work}, is fair",
    )


@generated(polar, [{"narrow": span} for span in range(1, 7)], at_least=6)
def polars_of_awkward_lines(instance: Instance, take: Code) -> Checks:
    span = instance["narrow"]
    full = WORD**span - 1
    for line in awkward(span):
        yield from _checked(take, [full, line, full], span, 0b111, full, 0)
        yield from _checked(take, [0, full], span, 0b10, line, line & line // 2**64)


_CHOSEN = (0, 1, 2, 23, 24, 25, 31, 32, 33, 64, 128, 129, 256)


@generated(polar, [{"lines": count, "span": span} for count in _CHOSEN for span in (3, 5, 8)], at_least=len(_CHOSEN))
def polars_in_which_each_line_counts(instance: Instance, take: Code) -> Checks:
    count, span = instance["lines"], instance["span"]
    rng, full = random.Random(repr(instance)), WORD**span - 1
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
        yield from _checked(
            take, lines, span, sum(2**line for line in chosen), sum(2**member for member in bound), known
        )


@generated(polar, [{"among": 2**power, "doubtful": few} for power in (9, 14) for few in (1, 3)], at_least=4)
def polars_among_many_lines(instance: Instance, take: Code) -> Checks:
    # Here the test of one member costs more than all else that is counted.
    count, full = instance["among"], WORD**5 - 1
    chosen = sum(2**line for line in range(0, count, count // 256))
    yield from _checked(take, [full] * count, 5, chosen, 2 ** instance["doubtful"] - 1 << 100, 0)


@generated(polar, PACED, at_least=len(PACED))
def the_work_of_a_step(instance: Instance, fca: Any) -> Any:
    context = cooked(fca, **instance)
    works = [work for work, _ in single_steps(context)]
    # A step takes at most two polars, and each reads the rows and the columns no more than twice.
    most = 200 + 4 * (context.row_words.size + context.column_words.size + 8 * sum(context.shape))
    return expect(True, 0 <= min(works) <= max(works) <= most, f"a step's work, {min(works)} to {max(works)}, is fair")


control(polar, "a polar counts as no work", take=lambda *arguments: 0 * _take(*arguments))
