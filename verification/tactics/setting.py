"""Hypotheses to argue from, with what is known under them, and a budget that all settings of a search share."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property, partial
from itertools import islice
from typing import Any

from lemmata.theory import Claim
from lemmata.verification.kernel import rules
from lemmata.verification.kernel.evaluator import Evaluator
from lemmata.verification.kernel.rules import Theorem
from lemmata.verification.kernel.smt import Method
from lemmata.verification.kernel.term import (
    INT,
    REAL,
    TRUE,
    Rejected,
    Term,
    conjuncts,
    fresh,
    implies,
    number,
    substitute,
    subterms,
    variable,
)
from lemmata.verification.tactics.asking import Reply, ask
from lemmata.verification.tactics.floats import FUEL, NOISE, estimate, seems_true
from lemmata.verification.tactics.formulas import (
    Operand,
    both,
    calls,
    eq,
    le,
    linked,
    lt,
    ne,
    no,
    parts,
    real,
    size,
    sub,
)
from lemmata.verification.tactics.points import Points, is_plain
from lemmata.verification.tactics.polynomials import Field, TooHard, monomial
from lemmata.verification.tactics.sketch import Sketch, all_found, instantiated, same, truism
from lemmata.verification.tactics.solving import is_nonlinear, settle

# Work is counted in z3's resource units, so that a search ends at the same place on every machine.
BUDGET = 8_000_000
CALL_FEE = 6_000
GLANCE = 20_000
SYMBOL_FEE = 60
LEAST_SHARE = 500_000
DRAWS, SAMPLES = 60, 30


class Exhausted(Exception):
    """The budget is spent."""


@dataclass
class Search:
    """What the settings of one search share.

    `prove` is the whole prover, `plain` gives the plain facts about atoms, and `record` notes a step for the reader.
    """

    cite: Callable[[Claim], Theorem]
    prove: Callable[["Setting", Term], Sketch | None]
    plain: Callable[["Setting", list[Term]], list[Sketch]]
    record: Callable[[str, Theorem, str], object]
    left: float = BUDGET
    points: dict[tuple[Term, ...], list[dict[Term, Any]]] = field(default_factory=dict)
    memory: dict[Any, Any] = field(default_factory=dict)
    field: Field = field(default_factory=Field)
    depth: int = 0
    stuck: Term | None = None

    def spend(self, amount: float) -> None:
        self.left -= amount
        if self.left < 0:
            raise Exhausted

    @contextmanager
    def share(self, part: float) -> Iterator[None]:
        """Let an attempt spend this part of what is left, and give it up if that is not enough."""
        kept = min(self.left * (1 - part), max(0, self.left - LEAST_SHARE))
        self.left -= kept
        try:
            with suppress(Exhausted, TooHard, OverflowError, RecursionError, Rejected):
                yield
        finally:
            self.left += kept


class Setting:
    """Hypotheses, and points that satisfy them.

    `tried` has an entry for each setting on the way here: the tactic that made it, if that must not be repeated
    without end, and else "". `memory` keeps results that hold under these hypotheses, by function and arguments.
    """

    def __init__(
        self, search: Search, hypotheses: Sequence[Term], tried: tuple[str, ...] = (), parent: "Setting | None" = None
    ) -> None:
        self.search, self.field, self.tried = search, search.field, tried
        self.hypotheses = tuple(dict.fromkeys(conjuncts(both(*hypotheses))))
        self._shown: dict[Term, Sketch | None] = {}
        if parent:  # what could not be shown there may follow from the further hypotheses
            self._shown |= {fact: sketch for fact, sketch in parent._shown.items() if sketch}
        self.memory: dict[Any, Any] = {}

    def assuming(self, *more: Term, after: str = "") -> "Setting":
        return Setting(self.search, [*self.hypotheses, *more], (*self.tried, after), self)

    def instead(self, hypotheses: Sequence[Term], after: str = "") -> "Setting":
        return Setting(self.search, hypotheses, (*self.tried, after))

    def prove(self, goal: Term) -> Sketch | None:
        return self.search.prove(self, goal)

    def prove_all(self, goals: Sequence[Term]) -> list[Sketch] | None:
        return all_found(map(self.prove, goals))

    def fresh(self, sort: Any, *avoiding: Term, stem: str = "t") -> Term:
        return fresh(sort, *self.hypotheses, *avoiding, stem=stem)

    def theorem(self, sketch: Sketch) -> Theorem:
        """Return the theorem that the hypotheses imply what was sketched."""
        return settle(implies(self.hypotheses, sketch.formula), sketch.theorems())

    def sealed(
        self, sketch: Sketch, name: str = "", rule: str = "solver", *, values: Mapping[Term, Term] = {}
    ) -> Sketch:
        """Return the sketch as one theorem, and a step for the reader if it has a name. `values` instantiate it."""

        def make() -> Theorem:
            theorem = self.theorem(sketch)
            if name:
                self.search.record(name, theorem, rule)
            return rules.instantiate(theorem, values) if values else theorem

        return Sketch(substitute(sketch.formula, values), make=make)

    @cached_property
    def _plain(self) -> tuple[Term, ...]:
        return tuple(part for part in self.hypotheses if is_plain(part))

    @cached_property
    def points(self) -> list[dict[Term, Any]]:
        """Return points at which the hypotheses seem to hold. Any other variable has some value there too."""
        if self._plain not in self.search.points:
            self.search.spend(2 * CALL_FEE)
            drawn = (_Point(point, at) for at, point in enumerate(islice(Points(self._plain), DRAWS)))
            fitting = (point for point in drawn if all(_seems_met(part, point) for part in self._plain))
            self.search.points[self._plain] = list(islice(fitting, SAMPLES))
        return self.search.points[self._plain]

    def refutes(self, goal: Term) -> bool:
        """Say whether the goal is false at one of the points, so that no search for its proof is worth while."""
        unchecked = [part for part in self.hypotheses if part not in self._plain]
        if not is_plain(goal) or any(part.free & goal.free for part in unchecked):
            return False
        whole = implies(self._plain, goal)
        self.search.spend(SYMBOL_FEE * size(goal))
        margins = ((estimate(goal, point), at) for at, point in enumerate(self.points))
        for _, at in sorted((margin, at) for margin, at in margins if margin is not None and margin < 0)[:3]:
            if Evaluator({name: self.points[at][name] for name in whole.free}, fuel=FUEL).decide(whole) is False:
                return True
        return False

    def happens(self, formula: Term) -> bool:
        """Say whether the formula seems true at one of the points."""
        return any(seems_true(formula, point) for point in self.points)

    def ask(self, formulas: Sequence[Term], method: Method, limit: int) -> Reply:
        self.search.spend(CALL_FEE + SYMBOL_FEE * len(parts(*formulas)))
        nonlinear = is_nonlinear(*formulas)
        answer = ask(formulas, method, min(limit, int(self.search.left) + 1), guarded=nonlinear and limit > GLANCE)
        weight = 3 if method is Method.GROUND and nonlinear and answer.cost <= limit * 2 else 1
        self.search.left -= weight * answer.cost
        return answer

    def solve(self, goal: Term, facts: Sequence[Sketch], limit: int, method: Method | None = None) -> Sketch | None:
        """Ask the solver whether the goal follows from the facts alone."""
        formula = implies(list(dict.fromkeys(fact.formula for fact in facts)), goal)
        for way, allowed in [(method, limit)] if method else _methods(formula, limit):
            if self.ask([no(formula)], way, allowed).status == "unsat":
                return Sketch(goal, facts, partial(rules.solve, formula, [], limit=limit, method=way))
        return None

    def shows(self, fact: Term) -> Sketch | None:
        """Prove a side condition, if a glance at signs does it."""
        if fact not in self._shown:
            self._shown[fact] = None
            try:
                self._shown[fact] = self._glance(fact)
            except Exhausted:
                del self._shown[fact]
                raise
        return self._shown[fact]

    def _glance(self, fact: Term) -> Sketch | None:
        if fact in self.hypotheses or (fact.op in ("=", "<=") and fact.args[0] is fact.args[1]):
            return Sketch(fact)
        if fact.op == "and":
            shown = [self.shows(part) for part in fact.args]
            return None if None in shown else Sketch(fact, [part for part in shown if part])
        if not fact.free and (truth := Evaluator({}, fuel=20 * FUEL).decide(fact)) is not None:
            return Sketch(fact, make=lambda: rules.compute(fact)) if truth else None
        if self.refutes(fact):
            return None
        if (by_factors := self._by_factors(fact)) is not None:
            return by_factors
        bearing = self.bearing_on(fact)
        simple = [part for part in bearing if {"call", "select", "forall"}.isdisjoint(p.op for p in subterms(part))]
        for hypotheses in [simple, bearing][: 1 + (simple != bearing)]:
            atoms = calls([fact, *hypotheses])
            if found := self.solve(fact, [*map(Sketch, hypotheses), *self.search.plain(self, atoms)], GLANCE):
                return found
        return None

    def bearing_on(self, *terms: Term) -> list[Term]:
        """Return the hypotheses that share a variable with these terms, directly or through others."""
        return linked(self.hypotheses, terms)

    def _by_factors(self, fact: Term) -> Sketch | None:
        """Show that one side is less than the other, at most the other, or not the other, by the signs of factors."""
        relation = fact.args[0] if fact.op == "not" else fact
        if (fact.op, relation.op) not in (("<", "<"), ("<=", "<="), ("not", "=")) or relation.args[0].sort != REAL:
            return None
        gap = sub(*relation.args[::-1])
        scale, factors = self.field.factors(gap)
        if len(factors) == 1 and factors[0][1] == 1:
            return None
        names = {variable(f"?f{at}", REAL): factor for at, (factor, _) in enumerate(factors)}
        signs, side = [], scale
        for name, (_, exponent) in zip(names, factors, strict=True):
            order = lt if fact.op != "<=" or exponent < 0 else le
            blind = fact.op == "not" or exponent % 2 == 0
            options = [ne(name, 0) if order is lt else TRUE] if blind else [order(0, name), order(name, 0)]
            sign = next((option for option in options if self.shows(substitute(option, names))), None)
            if sign is None:
                return None
            signs.append(sign)
            side *= 1 if sign is options[0] else -1
        if (side < 0 and fact.op != "not") or (side == 0 and fact.op != "<="):
            return None
        product = monomial(scale, {name: exponent for name, (_, exponent) in zip(names, factors, strict=True)})

        def law(left: Term, right: Term, *values: Term) -> Term:
            given = substitute(both(*signs, eq(sub(right, left), product)), dict(zip(names, values, strict=True)))
            return implies([given], {"<": lt, "<=": le, "not": ne}[fact.op](left, right))

        factored, signed = self.identical(gap, substitute(product, names)), self.shows(substitute(both(*signs), names))
        return factored and signed and Sketch(fact, [factored, signed, truism(law, *relation.args, *names.values())])

    def sign(self, term: Term) -> int:
        """Return 1 or -1 if the term can be shown positive or negative at a glance, and else 0."""
        return 1 if self.shows(lt(0, term)) else -1 if self.shows(lt(term, 0)) else 0

    def identical(self, left: Term, right: Term) -> Sketch | None:
        """Equate two terms that are one rational function, if no denominator can be zero."""
        if left is right:
            return same(left)
        nonzero = self.shows(both(*(ne(part, real(0)) for part in _denominators(left, right) if part.op != "num")))
        return nonzero and Sketch(eq(left, right), [nonzero], lambda: rules.identity(left, right))

    def instance(self, claim: Claim, **values: Operand) -> Sketch:
        """Return a claim at these terms, hypotheses and all."""
        theorem = self.search.cite(claim)
        names = {name.data: name for name in theorem.formula.free}
        terms = {names[key]: v if isinstance(v, Term) else number(v, names[key].sort) for key, v in values.items()}
        return instantiated(theorem, terms)

    def detached(self, rule: Sketch) -> Sketch | None:
        """Return the conclusion of an implication, if its conditions can be shown at a glance."""
        if rule.formula.op != "=>":
            return rule
        conditions = self.shows(rule.formula.args[0])
        return conditions and Sketch(rule.formula.args[1], [conditions, rule])

    def applied(self, rule: Sketch) -> Sketch:
        """Return the conclusion of an implication if it can be detached, and else the whole."""
        return self.detached(rule) or rule

    def use(self, claim: Claim, **values: Operand) -> Sketch | None:
        """Return a claim's conclusion at these terms, if its hypotheses can be shown at a glance."""
        return self.detached(self.instance(claim, **values))


class _Point(dict[Term, Any]):
    """Values for the variables of the hypotheses. Any other number gets one from its name and the point's `serial`."""

    def __init__(self, values: dict[Term, Any], serial: int) -> None:
        super().__init__(values)
        self._serial = serial

    def __missing__(self, name: Term) -> Any:
        if name.sort not in (INT, REAL):
            raise KeyError(name)
        whole = (self._serial * 7 + sum(name.data.encode()) * (self._serial + 3)) % 31 - 12
        return whole if name.sort == INT else Fraction(whole, 1 + self._serial % 5)


def _seems_met(hypothesis: Term, point: dict[Term, Any]) -> bool:
    margin = estimate(hypothesis, point)
    return margin is not None and margin > (-NOISE if hypothesis.op == "=" else 0)


def _methods(formula: Term, limit: int) -> Iterator[tuple[Method, int]]:
    """Yield the procedure for polynomials, and the general one where it could see more: it is slow on products."""
    if not is_nonlinear(formula):
        yield Method.GROUND, limit
        return
    yield Method.POLYNOMIAL, limit
    of_integers = not calls([formula]) and any(name.sort == INT for name in formula.free)
    if of_integers or any(part.op in ("select", "mod", "div", "to_int") for part in parts(formula)):
        yield Method.GROUND, limit // 4


def _denominators(*terms: Term) -> Iterator[Term]:
    for term in terms:
        if term.op in ("+", "*", "/", "neg"):
            yield from term.args[1 : 1 + (term.op == "/")]
            yield from _denominators(*term.args)
