"""Prove a goal by algebra, from what is known of its atoms: first their signs and order, then their tangents."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from lemmata.theory import numbers, terms
from lemmata.theory.textbook import elementary
from lemmata.verification.kernel.algebra import as_real
from lemmata.verification.kernel.smt import Method
from lemmata.verification.kernel.term import REAL, Term, variable
from lemmata.verification.tactics.atoms import CHORDS, clauses, links, order, signs, tangent_near, tangents
from lemmata.verification.tactics.formulas import (
    add,
    call,
    calls,
    compare,
    div,
    eq,
    is_comparison,
    no,
    parts,
    real,
    recursions,
    replaced,
)
from lemmata.verification.tactics.points import exactly, numeric_variables
from lemmata.verification.tactics.rewriting import normal, restated
from lemmata.verification.tactics.setting import Setting
from lemmata.verification.tactics.sketch import Sketch

LIMIT = 160_000
ROUNDS = 14
MAX_PIVOTS = 5


class _Cleared:
    """A goal and its hypotheses in normal form, with what ties their atoms together."""

    def __init__(self, setting: Setting, goal: Term) -> None:
        self._setting, self._equivalence = setting, normal(setting, goal)
        self.goal = self._equivalence.result
        self.facts = [restated(setting, Sketch(part)) for part in setting.bearing_on(goal)]
        self.facts += self.normal(links(setting, self.atoms))

    @property
    def atoms(self) -> list[Term]:
        return calls([self.goal, *(fact.formula for fact in self.facts)])

    def normal(self, facts: Iterator[Sketch | None]) -> list[Sketch]:
        return [restated(self._setting, clause) for fact in facts for clause in clauses(self._setting, fact)]

    def with_signs(self, more: Sequence[Sketch]) -> list[Sketch]:
        facts = [*self.facts, *more]
        atoms = calls([self.goal, *(fact.formula for fact in facts)])
        return [*facts, *(restated(self._setting, fact) for atom in atoms for fact in signs(self._setting, atom))]

    def solve(self, facts: Sequence[Sketch], name: str, limit: int = LIMIT) -> Sketch | None:
        """Prove the goal as it was written from these facts, as a step of this name."""
        setting, written = self._setting, self._equivalence.formula.args[0]
        found = setting.solve(self.goal, facts, min(limit, int(setting.search.left / 2) + 1))
        return found and setting.sealed(Sketch(written, [found, self._equivalence]), name)


def by_signs(setting: Setting, goal: Term, limit: int = LIMIT) -> Sketch | None:
    """Try the hypotheses alone, then with the signs of the atoms, then with their order too."""
    cleared = _Cleared(setting, goal)
    if len(cleared.atoms) > 1 and (bare := cleared.solve(cleared.facts, "by algebra", LIMIT // 10)):
        return bare
    ordered = cleared.normal(order(setting, cleared.atoms)) + cleared.normal(_logarithms(setting, cleared.goal))
    found = cleared.solve(cleared.with_signs([]), "by algebra", limit)
    return found or (cleared.solve(cleared.with_signs(ordered), "by monotonicity") if ordered else None)


def _logarithms(setting: Setting, goal: Term) -> Iterator[Sketch | None]:
    """Yield that ln keeps the order of the sides of a hypothesis, where the goal speaks of their logarithms."""
    wanted = set(calls([goal], terms.ln))
    for hypothesis in filter(is_comparison, setting.hypotheses if wanted else ()):
        sides = [as_real(side) for side in hypothesis.args]
        if not calls(sides, terms.ln) and (kept := setting.use(elementary.log_order, x=sides[0], y=sides[1])):
            yield kept if wanted & set(calls([normal(setting, kept.formula).result])) else None


def by_tangents(setting: Setting, goal: Term) -> Sketch | None:
    """Try the tangents at one place after another: for the atoms as written, then for those of the normal form."""
    cleared, written = _Cleared(setting, goal), calls([goal, *setting.bearing_on(goal)])
    for atoms in [written] if set(written) == set(cleared.atoms) else [written, cleared.atoms]:
        pivots = [atom for atom in atoms if atom.data in CHORDS][::-1][:MAX_PIVOTS]
        # Of two atoms, either gives the same tangents.
        for pivot in [None, *(pivots[:1] if len(pivots) == 2 else pivots), *_means(setting, atoms)]:
            more = cleared.normal(tangents(setting, atoms, pivot))
            if more and (found := cleared.solve(cleared.with_signs(more), "by tangents", LIMIT // 2)):
                return found
    return None


def _means(setting: Setting, atoms: list[Term]) -> Iterator[Term]:
    """Yield ln or exp at the mean of its arguments, as in Jensen's inequality: at a number, if that seems constant."""
    for function in CHORDS:
        arguments = [atom.args[0] for atom in atoms if atom.data is function and atom.free]
        if len(arguments) > 1:
            mean = div(add(*arguments), len(arguments))
            names = numeric_variables(mean)
            values = {exactly(mean, {name: point[name] for name in names}) for point in setting.points[:4]}
            yield call(function, real(value) if len(values) == 1 and (value := values.pop()) else mean)


def by_refinement(setting: Setting, goal: Term) -> Sketch | None:
    """Add a tangent wherever the solver's model gives ln or exp a wrong value, until no model is left.

    After Cimatti, Griggio, Irfan, Roveri and Sebastiani, "Incremental linearization for satisfiability and
    verification modulo nonlinear arithmetic and transcendental functions" (2018).
    """
    cleared = _Cleared(setting, goal)
    atoms = [atom for atom in cleared.atoms if atom.data in CHORDS and atom.free]
    if not 0 < len(atoms) <= 4 or len(cleared.goal.free) > 2:
        return None
    probes = {term: variable(f"?{at}", REAL) for at, term in enumerate([*atoms, *(atom.args[0] for atom in atoms)])}
    probed = [eq(probe, term) for term, probe in probes.items()]
    more = cleared.normal(tangents(setting, atoms, None))
    for _ in range(ROUNDS):
        facts = cleared.with_signs(more)
        formulas = [*(fact.formula for fact in facts), no(cleared.goal), *probed]
        answer = setting.ask(formulas, Method.POLYNOMIAL, LIMIT // 2)
        if answer.status != "sat":
            return cleared.solve(facts, "by tangents at several points") if answer.status == "unsat" else None
        values = {term: Fraction(answer.values.get(probe.data, 0)) for term, probe in probes.items()}
        new = cleared.normal(tangent_near(setting, atom, values[atom.args[0]], values[atom]) for atom in atoms)
        if not new:
            break
        more += new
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
        harder = calls([known], numbers.factorial, numbers.finite_sum, numbers.finite_product)
        for atom, degree in field.degrees(polynomial).items():
            counted = recursions(atom)
            if degree > 1 or not counted or atom not in parts(cleared):
                continue
            if counted[0].data is numbers.power and harder:
                continue
            weaker = "<=" if (known.op, cleared.op) == ("<", "<") else cleared.op
            rest = compare(weaker, 0, replaced(cleared.args[1], {atom: field.root(polynomial, atom)}))
            others = [part for part in setting.hypotheses if part is not hypothesis]
            inner = setting.instead(others, after="elimination")
            with setting.search.share(0.7):
                if (found := inner.prove(rest)) and (joined := by_signs(setting.assuming(rest), goal)):
                    return Sketch(goal, [found, joined])
    return None
