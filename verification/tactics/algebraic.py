"""Prove a goal by algebra, from textbook facts about its atoms: first their signs and order, then their tangents."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import combinations, permutations

from lemmata.theory import analysis, axioms, numbers, terms
from lemmata.theory.terms import Recursion
from lemmata.theory.textbook import elementary, powers
from lemmata.verification.kernel.algebra import as_real
from lemmata.verification.kernel.definitions import meaning
from lemmata.verification.kernel.smt import Method
from lemmata.verification.kernel.term import BOOL, INT, REAL, Term, conjuncts, implies, number, plus, variable
from lemmata.verification.tactics.floats import estimate, simple
from lemmata.verification.tactics.formulas import (
    add,
    both,
    call,
    calls,
    compare,
    div,
    eq,
    is_comparison,
    le,
    lt,
    no,
    offset,
    opposite,
    parts,
    real,
    replaced,
)
from lemmata.verification.tactics.induction import induct
from lemmata.verification.tactics.laws import MAX_UNROLLED, at_count, exponent_parts, unrolled
from lemmata.verification.tactics.points import exactly, numeric_variables
from lemmata.verification.tactics.rewriting import normal, restated
from lemmata.verification.tactics.setting import Setting
from lemmata.verification.tactics.sketch import Sketch, truism

LIMIT = 160_000
ROUNDS = 14
MAX_PIVOTS = 5


def plain_facts(setting: Setting, atoms: list[Term]) -> list[Sketch]:
    """Return the signs of the atoms and, if they are few, their order."""
    order = _order(setting, atoms) if len(atoms) <= 3 else ()
    return [
        *(fact for atom in atoms for fact in signs(setting, atom)),
        *(c for f in order for c in clauses(setting, f)),
    ]


def signs(setting: Setting, atom: Term) -> list[Sketch]:
    """Return what is plain about one atom: its sign, and its size if it is a constant."""
    if (signs, atom) not in setting.memory:
        setting.memory[signs, atom] = []
        setting.memory[signs, atom] = [clause for fact in _signs(setting, atom) for clause in clauses(setting, fact)]
    return setting.memory[signs, atom]


def _signs(setting: Setting, atom: Term) -> Iterator[Sketch]:
    if atom.sort == BOOL:
        return
    if not atom.free and (size := _enclosure(setting, atom, 1e-13)):
        yield size
    if atom.data in _OF_ONE and (atom.free or atom.data is terms.sqrt):
        yield setting.instance(_OF_ONE[atom.data], x=atom.args[0])
    elif atom.data is numbers.power:
        minus_one = atom.args[0] is real(-1)
        yield setting.instance(powers.power_range, x=atom.args[0], k=atom.args[1])
        yield from [setting.instance(powers.power_of_minus_one, k=atom.args[1])] * minus_one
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
    count, index = atom.args[meaning(atom.data).on], variable("?m", INT)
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


def _enclosure(setting: Setting, constant: Term, tolerance: float) -> Sketch | None:
    if constant.sort != REAL or not (value := estimate(constant, {})):
        return None
    ends = sorted(simple(value * (1 + side * 2 * tolerance), tolerance) for side in (-1, 1))
    return setting.shows(both(lt(ends[0], constant), lt(constant, ends[1])))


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


def _links(setting: Setting, atoms: Sequence[Term]) -> Iterator[Sketch | None]:
    """Yield what ties atoms together that the normal form leaves apart."""
    for atom in atoms:
        if atom.data is terms.exp and atom.free:
            (size, unit), *others = exponent_parts(setting, atom.args[0])
            shared = any(
                o is not atom and o.data is terms.exp and exponent_parts(setting, o.args[0])[0][1] is unit
                for o in atoms
            )
            if not others and 1 < size.denominator <= MAX_UNROLLED and (shared or unit.data is terms.ln):
                yield setting.use(elementary.exp_of_multiple, x=atom.args[0], k=size.denominator)
        elif isinstance(atom.data, Recursion) and (count := atom.args[meaning(atom.data).on]).op != "num":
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


def _order(setting: Setting, atoms: Sequence[Term]) -> Iterator[Sketch | None]:
    for first, second in combinations(atoms, 2):
        if first.data is not second.data or not (first.free or second.free):
            continue
        if first.data in _ORDER:
            yield setting.use(_ORDER[first.data], x=first.args[0], y=second.args[0])
        elif first.data is numbers.power and first.args[1] is second.args[1]:
            yield setting.instance(powers.larger_base, x=first.args[0], y=second.args[0], k=first.args[1])
        elif first.data is numbers.power and first.args[0] is second.args[0]:
            for low, high in permutations((first.args[1], second.args[1])):
                yield setting.instance(powers.larger_exponent, x=first.args[0], j=low, k=high)


def _tangents(setting: Setting, atoms: Sequence[Term], pivot: Term | None) -> Iterator[Sketch | None]:
    """Yield the tangents between each atom and the pivot, or else those at ln 1, exp 0 and 1^k."""
    for atom in atoms:
        if atom.data in _CHORD and atom.free and atom is not pivot and (pivot is None or pivot.data is atom.data):
            there = pivot.args[0] if pivot is not None else real(int(atom.data is terms.ln))
            for x, y in permutations((atom.args[0], there)):
                yield setting.instance(_CHORD[atom.data], x=x, y=y)
            yield setting.instance(_ORDER[atom.data], x=atom.args[0], y=there)
        elif atom.data is numbers.finite_sum and pivot is None and atom.free:
            harmonic = setting.use(analysis.harmonic, n=atom.args[2]) if atom.args[1] is number(1, INT) else None
            yield harmonic if harmonic and atom in calls([harmonic.formula]) else None
        elif atom.data is numbers.power and pivot is None:
            yield setting.use(powers.power_tangent, x=atom.args[0], k=atom.args[1])


class Algebra:
    """A goal and its hypotheses in normal form, with the plain facts about their atoms."""

    def __init__(self, setting: Setting, goal: Term) -> None:
        self.setting, self.equivalence = setting, normal(setting, goal)
        self.goal, hypotheses = self.equivalence.result, setting.bearing_on(goal)
        self.facts = [restated(setting, Sketch(part)) for part in hypotheses]
        self.written = calls([goal, *hypotheses])
        self.facts += self._normal(_links(setting, self.atoms))

    @property
    def atoms(self) -> list[Term]:
        return calls([self.goal, *(fact.formula for fact in self.facts)])

    def _normal(self, facts: Iterator[Sketch | None]) -> list[Sketch]:
        return [restated(self.setting, clause) for fact in facts for clause in clauses(self.setting, fact)]

    def _with_signs(self, more: Sequence[Sketch]) -> list[Sketch]:
        facts = [*self.facts, *more]
        atoms = calls([self.goal, *(fact.formula for fact in facts)])
        return [*facts, *(restated(self.setting, fact) for atom in atoms for fact in signs(self.setting, atom))]

    def _solve(self, more: Sequence[Sketch], name: str, limit: int = LIMIT) -> Sketch | None:
        found = self.setting.solve(self.goal, self._with_signs(more), min(limit, int(self.setting.search.left / 2) + 1))
        return found and self.setting.sealed(Sketch(self.equivalence.formula.args[0], [found, self.equivalence]), name)

    def by_signs(self, limit: int = LIMIT) -> Sketch | None:
        if len(self.atoms) > 1 and (bare := self.setting.solve(self.goal, self.facts, LIMIT // 10)):
            return self.setting.sealed(Sketch(self.equivalence.formula.args[0], [bare, self.equivalence]), "by algebra")
        order = self._normal(_order(self.setting, self.atoms)) + self._normal(self._logarithms())
        return self._solve([], "by algebra", limit) or (self._solve(order, "by monotonicity") if order else None)

    def _logarithms(self) -> Iterator[Sketch | None]:
        """Yield that ln keeps the order of the sides of a hypothesis, where the goal speaks of their logarithms."""
        wanted = set(calls([self.goal], terms.ln))
        for hypothesis in filter(is_comparison, self.setting.hypotheses if wanted else ()):
            sides = [as_real(side) for side in hypothesis.args]
            if not calls(sides, terms.ln) and (order := self.setting.use(elementary.log_order, x=sides[0], y=sides[1])):
                yield order if wanted & set(calls([normal(self.setting, order.formula).result])) else None

    def _means(self, atoms: list[Term]) -> Iterator[Term]:
        """Yield ln or exp at the mean of its arguments, as in Jensen's inequality."""
        for function in _CHORD:
            arguments = [atom.args[0] for atom in atoms if atom.data is function and atom.free]
            mean = div(add(*arguments), len(arguments) or 1)
            values = {
                exactly(mean, {name: point[name] for name in numeric_variables(mean)})
                for point in self.setting.points[:4]
            }
            if len(arguments) > 1:
                yield call(function, real(value) if len(values) == 1 and (value := values.pop()) else mean)

    def by_tangents(self) -> Sketch | None:
        for atoms in [self.written, self.atoms][: 1 + (set(self.written) != set(self.atoms))]:
            pivots = [atom for atom in atoms if atom.data in _CHORD][::-1][:MAX_PIVOTS]
            for pivot in [None, *pivots[: len(pivots) - (len(pivots) == 2)], *self._means(atoms)]:
                tangents = self._normal(_tangents(self.setting, atoms, pivot))
                if tangents and (found := self._solve(tangents, "by tangents", LIMIT // 2)):
                    return found
        return None

    def by_refinement(self) -> Sketch | None:
        """Add a tangent wherever the solver's model gives ln or exp a wrong value, until no model is left."""
        atoms = [atom for atom in self.atoms if atom.data in _CHORD and atom.free]
        probes = {term: variable(f"?{at}", REAL) for at, term in enumerate([*atoms, *(a.args[0] for a in atoms)])}
        more = self._normal(_tangents(self.setting, atoms, None))
        for _ in range(ROUNDS if 0 < len(atoms) <= 4 and len(self.goal.free) <= 2 else 0):
            formulas = [*(fact.formula for fact in self._with_signs(more)), no(self.goal)]
            answer = self.setting.ask(
                [*formulas, *(eq(probe, term) for term, probe in probes.items())], Method.POLYNOMIAL, LIMIT // 2
            )
            if answer.status != "sat":
                return self._solve(more, "by tangents at several points") if answer.status == "unsat" else None
            values = {term: Fraction(answer.values.get(probe.data, 0)) for term, probe in probes.items()}
            new = self._normal(self._tangent_near(atom, values[atom.args[0]], values[atom]) for atom in atoms)
            if not new:
                break
            more += new
        return None

    def _tangent_near(self, atom: Term, where: Fraction, claimed: Fraction) -> Sketch | None:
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
            low, high = sorted(simple(value * (1 + side * 2 * slack), slack) for side in (-1, 1))
            near = elementary.log_near if is_log else elementary.exp_near
            return self.setting.use(near, x=atom.args[0], y=point, low=low, high=high)
        return None


def by_elimination(setting: Setting, goal: Term) -> Sketch | None:
    """Put into the goal the bound that a hypothesis gives an atom, as one does with an induction hypothesis."""
    field, cleared = setting.field, normal(setting, goal).result
    if not is_comparison(cleared) or "elimination" in setting.tried:
        return None
    for hypothesis in reversed(setting.bearing_on(goal)):
        known = normal(setting, hypothesis).result
        if not is_comparison(known) or known.args[1].sort != REAL:
            continue
        polynomial = field.ratio(known.args[1]).top
        for atom, degree in field.degrees(polynomial).items():
            counted = [part for part in calls([atom]) if isinstance(part.data, Recursion)]
            if degree > 1 or not counted or atom not in parts(cleared):
                continue
            if counted[0].data is numbers.power and calls(
                [known], numbers.factorial, numbers.finite_sum, numbers.finite_product
            ):
                continue
            weaker = "<=" if (known.op, cleared.op) == ("<", "<") else cleared.op
            rest = compare(weaker, 0, replaced(cleared.args[1], {atom: field.root(polynomial, atom)}))
            inner = setting.instead(
                [part for part in setting.hypotheses if part is not hypothesis], after="elimination"
            )
            with setting.search.share(0.7):
                if (found := inner.prove(rest)) and (joined := Algebra(setting.assuming(rest), goal).by_signs()):
                    return Sketch(goal, [found, joined])
    return None


_OF_ONE = {terms.ln: analysis.log_sign, terms.exp: elementary.exp_sign, terms.sqrt: axioms.square_root}
_ORDER = {terms.ln: elementary.log_order, terms.exp: elementary.exp_order}
_CHORD = {terms.ln: analysis.log_chord, terms.exp: elementary.exp_chord}
