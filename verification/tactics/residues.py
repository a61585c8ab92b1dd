"""Decide divisibility of a polynomial by going through the remainders of its atoms."""

import math
from collections.abc import Sequence
from itertools import product

from lemmata.verification.kernel import rules
from lemmata.verification.kernel.evaluator import Evaluator
from lemmata.verification.kernel.rules import Theorem
from lemmata.verification.kernel.term import BOOL, INT, Term, apply, implies, number, substitute, variable
from lemmata.verification.tactics.formulas import add, both, eq, le, lt, mul, parts, replaced, sub
from lemmata.verification.tactics.setting import Setting
from lemmata.verification.tactics.sketch import Sketch, congruence_law, replacing, truism
from lemmata.verification.tactics.solving import settle

MAX_CASES = 1000
CASE_FEE = 500


def by_residues(setting: Setting, goal: Term) -> Sketch | None:
    """Write each atom as modulus * quotient + rest, drop the quotients, and evaluate the goal for all the rests."""
    whole = implies([part for part in setting.bearing_on(goal) if any(p.op == "mod" for p in parts(part))], goal)
    remainders = [
        part for part in parts(whole) if part.op == "mod" and part.args[1].op == "num" and part.args[1].data > 0
    ]
    field, modulus = setting.field, math.lcm(*(part.args[1].data for part in remainders))
    atoms = list({atom.args[0]: 0 for part in remainders for atom in field.degrees(field.ratio(part.args[0]).top)})
    if not remainders or modulus ** len(atoms) > MAX_CASES:
        return None
    setting.search.spend(CASE_FEE * modulus ** len(atoms))
    rests, quotients = ([variable(f"?{stem}{at}", INT) for at in range(len(atoms))] for stem in "rq")
    small = {part: _mod(_put(part.args[0], atoms, rests), part.args[1].data) for part in remainders}
    reduced, cases = replaced(whole, small), list(product(range(modulus), repeat=len(atoms)))
    if reduced.free - set(rests):
        return None
    if not all(Evaluator(dict(zip(rests, case, strict=True))).decide(reduced) for case in cases):
        return None

    def division(term: Term) -> Term:
        return eq(term, add(mul(modulus, _quotient(term, modulus)), _mod(term, modulus)))

    divided = [add(mul(modulus, quotient), rest) for quotient, rest in zip(quotients, rests, strict=True)]
    actual = {rest: _mod(atom, modulus) for rest, atom in zip(rests, atoms, strict=True)}
    actual |= {quotient: _quotient(atom, modulus) for quotient, atom in zip(quotients, atoms, strict=True)}
    steps = [
        *(truism(division, atom) for atom in atoms),
        *(truism(lambda term: _is_rest(_mod(term, modulus), modulus), atom) for atom in atoms),
        replacing(whole, [_same_remainder(setting, part, atoms, divided, small[part], actual) for part in remainders]),
    ]
    found = Sketch(goal, steps, lambda: rules.instantiate(_case_by_case(reduced, rests, modulus, cases), actual))
    return setting.sealed(found, f"by the remainders modulo {modulus}")


def _case_by_case(formula: Term, rests: list[Term], modulus: int, cases: list[tuple[int, ...]]) -> Theorem:
    """Prove a formula for all rests, by computing it in each case. The solver never has to multiply."""
    names, holds = [variable(f"?v{at}", INT) for at in range(len(rests))], variable("?holds", BOOL)
    carried = settle(implies([*map(eq, rests, names), _put(formula, rests, names)], formula), [])
    ranges = [_is_rest(rest, modulus) for rest in rests]
    covered = settle(implies([*ranges, *(implies([*map(eq, rests, case)], holds) for case in cases)], holds), [])
    facts = [rules.instantiate(covered, {holds: formula})]
    for case in cases:
        values = [number(value, INT) for value in case]
        facts.append(rules.compute(_put(formula, rests, values)))
        facts.append(rules.instantiate(carried, dict(zip(names, values, strict=True))))
    return settle(implies(ranges, formula), facts)


def _is_rest(term: Term, modulus: int) -> Term:
    return both(le(0, term), lt(term, modulus))


def _quotient(term: Term, modulus: int) -> Term:
    return apply("div", term, number(modulus, INT))


def _mod(term: Term, modulus: int) -> Term:
    return apply("mod", term, number(modulus, INT))


def _put(term: Term, atoms: list[Term], values: Sequence[Term]) -> Term:
    return replaced(term, dict(zip(atoms, values, strict=True)))


def _same_remainder(
    setting: Setting, remainder: Term, atoms: list[Term], divided: list[Term], small: Term, actual: dict[Term, Term]
) -> Sketch:
    """Show that a polynomial leaves the same remainder as it does at the remainders of its atoms."""
    value, modulus, field = remainder.args[0], remainder.args[1].data, setting.field
    expanded = _put(value, atoms, divided)
    multiple = field.term(field.ratio(sub(expanded, small.args[0])).top / modulus, INT)
    expanded, rest, multiple = (substitute(term, actual) for term in (expanded, small.args[0], multiple))
    regrouped = add(rest, mul(modulus, multiple))

    def law(a: Term, b: Term, r: Term, q: Term) -> Term:
        return implies([eq(a, b), eq(b, add(r, mul(modulus, q)))], eq(_mod(a, modulus), _mod(r, modulus)))

    steps = [
        congruence_law(lambda *side: _put(value, atoms, side), atoms, [substitute(term, actual) for term in divided]),
        Sketch(eq(expanded, regrouped), make=lambda: rules.identity(expanded, regrouped)),
        truism(law, value, expanded, rest, multiple),
    ]
    return Sketch(eq(remainder, _mod(rest, modulus)), steps)
