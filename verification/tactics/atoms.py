"""What the textbook lemmas say of a goal's atoms, its calls of ln, exp, sqrt and recursions: signs, order, tangents."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import combinations, permutations

from lemmata.theory import analysis, axioms, numbers, terms
from lemmata.theory.terms import Recursion
from lemmata.theory.textbook import elementary, powers
from lemmata.verification.kernel.term import BOOL, INT, REAL, Term, conjuncts, implies, number, plus, variable
from lemmata.verification.tactics.floats import NOISE, either_side, estimate, simple
from lemmata.verification.tactics.formulas import (
    at_count,
    both,
    calls,
    count_of,
    eq,
    le,
    lt,
    offset,
    opposite,
    real,
)
from lemmata.verification.tactics.induction import induct
from lemmata.verification.tactics.laws import MAX_UNROLLED, exponent_parts, unrolled
from lemmata.verification.tactics.setting import Setting
from lemmata.verification.tactics.sketch import Sketch, truism

_SIGNS = {terms.ln: analysis.log_sign, terms.exp: elementary.exp_sign, terms.sqrt: axioms.square_root}
_ORDERS = {terms.ln: elementary.log_order, terms.exp: elementary.exp_order}
CHORDS = {terms.ln: analysis.log_chord, terms.exp: elementary.exp_chord}


def plain_facts(setting: Setting, atoms: list[Term]) -> list[Sketch]:
    """Return the signs of the atoms and, if they are few, their order."""
    ordered = order(setting, atoms) if len(atoms) <= 3 else ()
    signed = [fact for atom in atoms for fact in signs(setting, atom)]
    return [*signed, *(clause for fact in ordered for clause in clauses(setting, fact))]


def signs(setting: Setting, atom: Term) -> list[Sketch]:
    """Return what is plain about one atom: its sign, and its size if it is a constant."""
    if (signs, atom) not in setting.memory:
        setting.memory[signs, atom] = []  # the side conditions may ask for this atom's sign again
        setting.memory[signs, atom] = [clause for fact in _signs(setting, atom) for clause in clauses(setting, fact)]
    return setting.memory[signs, atom]


def _signs(setting: Setting, atom: Term) -> Iterator[Sketch]:
    if atom.sort == BOOL:
        return
    if not atom.free and (size := _enclosure(setting, atom)):
        yield size
    if atom.data in _SIGNS and (atom.free or atom.data is terms.sqrt):
        yield setting.instance(_SIGNS[atom.data], x=atom.args[0])
    elif atom.data is numbers.power:
        yield setting.instance(powers.power_range, x=atom.args[0], k=atom.args[1])
        if atom.args[0] is real(-1):
            yield setting.instance(powers.power_of_minus_one, k=atom.args[1])
    elif atom.data is numbers.whole_power:
        as_power = setting.instance(analysis.whole_power_is_power, b=atom.args[0], k=atom.args[1])
        yield as_power
        yield from _signs(setting, as_power.result.args[1])
    elif atom.data is numbers.factorial:
        yield setting.instance(powers.factorial_range, k=atom.args[0])
    elif isinstance(atom.data, Recursion) and atom.free:
        yield from _sign_by_induction(setting, atom)


def _sign_by_induction(setting: Setting, atom: Term) -> list[Sketch]:
    if "sign" in setting.tried:
        return []
    count, index = count_of(atom), variable("?m", INT)
    general = at_count(atom, index)
    hypotheses = [part for part in setting.hypotheses if part.free <= general.free and not calls([part], atom.data)]
    ranged = [le(0, index), *([le(index, count)] if count.free & general.free else [])]
    key = general, *hypotheses, *ranged
    if key not in setting.search.memory:
        inner, found = setting.instead([*hypotheses, *ranged], after="sign"), None
        goals = [goal for goal in (lt(0, general), le(0, general)) if not inner.refutes(goal)]
        for goal in goals:
            with setting.search.share(0.15):
                found = found or induct(inner, goal, index, number(0, INT), 0, shown=False)
        setting.search.memory[key] = found and (inner, found)
    if not setting.search.memory[key]:
        return []
    inner, found = setting.search.memory[key]
    instance = inner.sealed(found, values={index: count})
    return [Sketch(implies([le(0, count)], instance.formula), [instance])]


def _enclosure(setting: Setting, constant: Term) -> Sketch | None:
    if constant.sort != REAL or not (value := estimate(constant, {})):
        return None
    low, high = either_side(value, NOISE)
    return setting.shows(both(lt(low, constant), lt(constant, high)))


def clauses(setting: Setting, fact: Sketch | None) -> Iterator[Sketch]:
    """Split a fact, and drop from each part the conditions that hold. Parts that never apply are left out."""
    if fact is None:
        return
    if fact.formula.op == "and":
        for part in fact.formula.args:
            yield from clauses(setting, Sketch(part, [fact]))
    elif fact.formula.op != "=>":
        yield fact
    elif detached := setting.detached(fact):
        yield from clauses(setting, detached)
    elif not setting.shows(opposite(fact.formula.args[0])):
        conditions = {part: setting.shows(part) for part in conjuncts(fact.formula.args[0])}
        left = [part for part, shown in conditions.items() if not shown]
        yield Sketch(implies(left, fact.result), [fact, *filter(None, conditions.values())])


def links(setting: Setting, atoms: Sequence[Term]) -> Iterator[Sketch | None]:
    """Yield what ties atoms together that the normal form leaves apart."""
    for atom in atoms:
        if atom.data is terms.exp and atom.free:
            (size, unit), *others = exponent_parts(setting, atom.args[0])
            rest = (other.args[0] for other in atoms if other is not atom and other.data is terms.exp)
            shared = any(exponent_parts(setting, exponent)[0][1] is unit for exponent in rest)
            if not others and 1 < size.denominator <= MAX_UNROLLED and (shared or unit.data is terms.ln):
                yield setting.use(elementary.exp_of_multiple, x=atom.args[0], k=size.denominator)
        elif isinstance(atom.data, Recursion) and (count := count_of(atom)).op != "num":
            for step in range(min(-int(offset(count)), MAX_UNROLLED)):
                yield unrolled(at_count(atom, plus(count, step + 1)))
            if offset(count) > 0:
                yield unrolled(atom)
            elif atom.data is not numbers.power:
                yield _if_empty(atom, count)


def _if_empty(atom: Term, count: Term) -> Sketch:
    base = unrolled(at_count(atom, number(0, INT)))
    law = truism(
        lambda m, value: implies([eq(m, 0), eq(base.formula.args[0], value)], eq(at_count(atom, m), value)),
        count,
        base.result,
    )
    return Sketch(implies([eq(count, 0)], eq(atom, base.result)), [base, law])


def order(setting: Setting, atoms: Sequence[Term]) -> Iterator[Sketch | None]:
    """Yield, for two calls of one function, how the order of their arguments gives that of their values."""
    for first, second in combinations(atoms, 2):
        if first.data is not second.data or not (first.free or second.free):
            continue
        if first.data in _ORDERS:
            yield setting.use(_ORDERS[first.data], x=first.args[0], y=second.args[0])
        elif first.data is numbers.power and first.args[1] is second.args[1]:
            yield setting.instance(powers.larger_base, x=first.args[0], y=second.args[0], k=first.args[1])
        elif first.data is numbers.power and first.args[0] is second.args[0]:
            for low, high in permutations((first.args[1], second.args[1])):
                yield setting.instance(powers.larger_exponent, x=first.args[0], j=low, k=high)


def tangents(setting: Setting, atoms: Sequence[Term], pivot: Term | None) -> Iterator[Sketch | None]:
    """Yield the tangents between each atom and the pivot, or else those at ln 1, exp 0 and 1^k."""
    for atom in atoms:
        if atom.data in CHORDS and atom.free and atom is not pivot and (pivot is None or pivot.data is atom.data):
            there = pivot.args[0] if pivot is not None else real(int(atom.data is terms.ln))
            for x, y in permutations((atom.args[0], there)):
                yield setting.instance(CHORDS[atom.data], x=x, y=y)
            yield setting.instance(_ORDERS[atom.data], x=atom.args[0], y=there)
        elif atom.data is numbers.finite_sum and pivot is None and atom.free:
            harmonic = setting.use(analysis.harmonic, n=atom.args[2]) if atom.args[1] is number(1, INT) else None
            yield harmonic if harmonic and atom in calls([harmonic.formula]) else None
        elif atom.data is numbers.power and pivot is None:
            yield setting.use(powers.power_tangent, x=atom.args[0], k=atom.args[1])


def tangent_near(setting: Setting, atom: Term, where: Fraction, claimed: Fraction) -> Sketch | None:
    """Return the tangents at a simple place near `where`, unless `claimed` is the atom's true value there."""
    is_log = atom.data is terms.ln
    with suppress(ValueError, OverflowError):
        place = float(where) if is_log else max(-60.0, min(60.0, float(where)))
        error = abs(math.log(place) - claimed) if is_log else abs(math.log(max(float(claimed), 1e-300)) - place)
        if error < 1e-9:
            return None
        step = min(0.2, math.sqrt(error) / 4)
        point = simple(place, step if is_log else step / max(1e-9, abs(place)))
        value = math.log(point) if is_log else math.exp(point)
        slack = min(1e-3, error / 20 / (max(1, abs(value)) if is_log else 1))
        low, high = either_side(value, slack)
        near = elementary.log_near if is_log else elementary.exp_near
        return setting.use(near, x=atom.args[0], y=point, low=low, high=high)
    return None
