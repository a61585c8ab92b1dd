"""Write a proof as named steps. Nothing here is trusted: each step is a call of the kernel."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from lemmata.theory.claim import Citation, Claim
from lemmata.theory.numbers import tends
from lemmata.theory.terms import Definition
from lemmata.verification.kernel import rules
from lemmata.verification.kernel.algebra import as_real
from lemmata.verification.kernel.definitions import unfolded
from lemmata.verification.kernel.domain import defined
from lemmata.verification.kernel.rules import Theorem, Unproved
from lemmata.verification.kernel.statement import Statement
from lemmata.verification.kernel.term import TRUE, Rejected, Term, apply, conjuncts, implies, subterms
from lemmata.verification.kernel.translator import formal
from lemmata.verification.tactics import automatic
from lemmata.verification.tactics.facts import Fact, Reason
from lemmata.verification.tactics.formulas import linked, written_name
from lemmata.verification.tactics.instances import Instances, Schema, written_out
from lemmata.verification.tactics.quantifiers import for_all, generalised, specialised
from lemmata.verification.tactics.solving import settle

DEFINED = "every term is defined"
DEFINED_EFFORT = 0.4


class Stuck(Exception):
    """A step was not confirmed. That refutes nothing."""

    def __init__(self, step: str, obligation: Term, reason: str) -> None:
        super().__init__(f"'{step}': {reason}")
        self.step, self.obligation, self.reason = step, obligation, reason


class Proof:
    """The steps towards one statement. Each may use the statement's hypotheses without naming them.

    `by` lists a step's reasons: earlier steps, claims and axioms, perhaps `.at(...)` chosen terms, and definitions to
    write out or unroll. `given` adds hypotheses for this step alone. `using` names terms at which to try quantifiers,
    such as the witness of an existence. `quantifiers=True` leaves quantifiers to the solver, which suits statements
    without arithmetic. `effort` multiplies the solver's resource limit.
    """

    def __init__(
        self,
        claim: Claim,
        statement: Statement,
        statement_of: Callable[[Claim], Statement],
        sense_of: Callable[[Claim], Theorem | None] = lambda _: None,
    ) -> None:
        self.claim, self.statement, self._statement_of, self._sense_of = claim, statement, statement_of, sense_of
        self.steps: list[Fact] = []
        self.sense: Theorem | None = None

    def cite(self, claim: Claim) -> Fact:
        """Return a claim or an axiom as a fact. The verdict can be no stronger than that claim's."""
        statement = self._statement_of(claim)
        shared = [part for part in statement.hypotheses if part in self.statement.hypotheses]
        theorem = rules.assume(claim, statement)
        return Fact(claim.id, theorem, theorem.formula, theorem.formula.free - _setting(shared))

    def have(
        self,
        name: str,
        fact: Any,
        by: Sequence[Reason] = (),
        *,
        given: Sequence[Any] = (),
        alone: bool = False,
        **how: Any,
    ) -> Fact:
        """Prove a fact from the reasons, with the solver. `alone`: without the statement's hypotheses."""
        local, goal = _terms("given", given), formal(fact)
        hypotheses = [] if alone else self._bearing_on([goal, *local], by)
        theorem = self.derive(name, [*hypotheses, *local], goal, by, **how)
        return self._record(name, theorem, implies(local, goal), "solver", by)

    def auto(
        self, name: str, fact: Any, by: Sequence[Reason] = (), *, given: Sequence[Any] = (), effort: float = 1
    ) -> Fact:
        """Prove a fact with the automatic prover, which may use the reasons and any textbook lemma."""
        local, goal = _terms("given", given), formal(fact)
        theorem = self._found(name, [*self._bearing_on([goal, *local], by), *local], goal, by, effort)
        return self._record(name, theorem, implies(local, goal), "automatic", by)

    def finish(self, by: Sequence[Reason] = (), *, effort: float = 1) -> Theorem:
        """Like `conclude`, but with the automatic prover."""
        truth = self._found("the claim", self.statement.hypotheses, self.statement.conclusion, by, effort)
        self._record("the claim", truth, self.statement.conclusion, "automatic", by)
        self.show_defined(by)
        return truth

    def induct(
        self,
        name: str,
        index: Any,
        fact: Any,
        by: Sequence[Reason] = (),
        *,
        start: Any = 0,
        given: Sequence[Any] = (),
        general: Sequence[Any] = (),
        base_by: Sequence[Reason] | None = None,
        using: Sequence[Any] = (),
        **how: Any,
    ) -> Fact:
        """Prove a fact for each index from `start` on. The induction hypothesis holds for all values of `general`.

        `by` serves the step from the index to the next one, and the base too unless there is a `base_by`.
        """
        index, first, goal = formal(index), formal(start), formal(fact)
        local, free = _terms("given", given), _terms("general", general)
        hypotheses = [*self._bearing_on([goal, index, first, *local], by), *local]
        fixed = [part for part in hypotheses if part.free.isdisjoint([index, *free])]
        motive = implies([part for part in hypotheses if part not in fixed], goal)
        closed = for_all(free, motive)
        reached = apply("<=", first, index)
        how["using"] = [*_terms("using", using), *free]

        at_start, step = rules.induction_cases(motive, index, first)
        base = self.derive(f"{name}, at the start", fixed, at_start, by if base_by is None else base_by, **how)
        onward = self.derive(f"{name}, one step on", [*fixed, reached, closed], step.args[1], by, **how)
        formula = implies(fixed, closed)
        base_case, step_case = rules.induction_cases(formula, index, first)
        cases = [generalised(base, free, base_case), generalised(onward, free, step_case)]
        everywhere = rules.induct(formula, index, first, *cases)
        theorem = settle(implies([*hypotheses, reached], goal), [everywhere, *specialised(closed, free)])
        return self._record(name, theorem, implies([*local, reached], goal), "induction", [*(base_by or ()), *by])

    def identity(self, name: str, left: Any, right: Any) -> Fact:
        """Prove that two terms are equal where no denominator is zero, by sympy's normal form."""
        sides = formal(left), formal(right)
        return self._by_rule(name, rules.identity, *(sides if sides[0].sort == sides[1].sort else map(as_real, sides)))

    def mean_value(self, name: str, curve: Any, variable: Any, left: Any, right: Any) -> Fact:
        """Return the mean value theorem for a curve from `left` to `right`. A later step signs the derivative."""
        ends = as_real(formal(left)), as_real(formal(right))
        return self._by_rule(name, rules.mean_value, formal(curve), formal(variable), *ends)

    def compute(self, name: str, fact: Any) -> Fact:
        """Prove a fact without variables, by exact or interval arithmetic."""
        return self._by_rule(name, rules.compute, formal(fact))

    def conclude(
        self,
        by: Sequence[Reason] = (),
        *,
        defined_by: Sequence[Reason] | None = None,
        defined_from: Any = 0,
        **how: Any,
    ) -> Theorem:
        """Prove the statement itself, and that its terms are defined (from `by`, unless there is a `defined_by`).

        A sequence that has a limit need only be defined from some index on: `defined_from`.
        """
        truth = self.derive("the claim", self.statement.hypotheses, self.statement.conclusion, by, **how)
        self._record("the claim", truth, self.statement.conclusion, "solver", by)
        limits = any(part.data is tends for part in subterms(self.statement.formula))
        self.show_defined(by if defined_by is None else defined_by, using=[defined_from] * limits)
        return truth

    def show_defined(self, by: Sequence[Reason] = (), **how: Any) -> Theorem:
        """Prove that no division, logarithm, root or series in the statement is ever undefined."""
        whole = defined(self.statement.formula)
        self.sense = settle(whole, self._in_parts([], whole, by, how))
        if whole is not TRUE:
            self._record(DEFINED, self.sense, TRUE, "solver", by)
        return self.sense

    def _in_parts(self, guards: list[Term], goal: Term, by: Sequence[Reason], how: dict[str, Any]) -> list[Theorem]:
        """Prove a condition of definedness piece by piece, so that a failure names the one term at fault."""
        if goal.op == "=>":
            return self._in_parts([*guards, *conjuncts(goal.args[0])], goal.args[1], by, how)
        if goal.op == "and":
            return [theorem for part in goal.args for theorem in self._in_parts(guards, part, by, how)]
        if goal.op != "or" or not goal.args:  # an "or" offers the parts in order first, then ways to do without some
            with suppress(Stuck):
                return [self.derive(DEFINED, guards, goal, by, **how)]
            with suppress(Stuck):
                return [self._found(DEFINED, guards, goal, by, DEFINED_EFFORT)]
            return [self.derive(DEFINED, guards, goal, [*by, *self._senses(by)], **how)]
        try:
            return self._in_parts(guards, goal.args[0], by, how)
        except Stuck as in_order:
            with suppress(Stuck):
                return [self.derive(DEFINED, guards, goal, by, **how)]
            raise in_order from None

    def derive(
        self,
        name: str,
        hypotheses: Sequence[Term],
        goal: Term,
        by: Sequence[Reason],
        *,
        using: Sequence[Any] = (),
        quantifiers: bool = False,
        effort: float = 1,
    ) -> Theorem:
        """Return the theorem that the hypotheses imply the goal, without recording a step, or raise `Stuck`."""
        facts, formula = self._facts(by), implies(list(hypotheses), goal)
        definitions = [reason for reason in by if isinstance(reason, Definition)]
        plain = unfolded(formula, definitions)
        if quantifiers:
            known = [written_out(fact.theorem, definitions) for fact in facts]
        else:
            exact, schemas = _exact_and_general(facts, formula)
            assumed = apply("and", *(unfolded(part, definitions) for part in hypotheses))
            hints = [hint for term in _terms("using", using) for hint in dict.fromkeys([term, as_real(term)])]
            known = Instances(definitions, {assumed, *conjuncts(assumed)}, hints).gather(plain, exact, schemas)
        try:
            untried = not self.claim.origin.module.startswith("lemmata.theory.")
            theorem = settle(plain, known, quantifiers=quantifiers, effort=effort, untried=untried)
        except Unproved as failure:
            why = "it does not follow from its reasons" if failure.status == "sat" else "the solver could not decide it"
            raise Stuck(name, self._as_shown(hypotheses, goal), why) from None
        return theorem if plain is formula else rules.unfold(theorem, formula, definitions)

    def _senses(self, by: Sequence[Reason]) -> Iterator[Fact]:
        """Yield, from the proofs of the cited claims, that their own terms are defined."""
        for reason in by:
            cited = Citation(reason, (), {}) if isinstance(reason, Claim) else reason
            if isinstance(cited, Citation) and (sense := self._sense_of(cited.claim)):
                fact = replace(self.cite(cited.claim), theorem=sense)
                order = sorted(map(written_name, fact.shown.free))
                present = set(map(written_name, sense.formula.free))
                values = {**dict(zip(order, cited.values, strict=False)), **cited.named}
                yield fact.where(**{name: value for name, value in values.items() if name in present})

    def _found(self, name: str, hypotheses: Sequence[Term], goal: Term, by: Sequence[Reason], effort: float) -> Theorem:
        formula = implies(list(hypotheses), goal)
        exact, schemas = _exact_and_general(self._facts(by), formula)
        known = [*exact, *Instances((), (), ()).instances(formula, schemas)]
        search = automatic.new_search(lambda claim: self.cite(claim).theorem, self._note, effort)
        try:
            return automatic.find(search, hypotheses, goal, known)
        except automatic.NotFound as failure:
            raise Stuck(name, self._as_shown(hypotheses, failure.obligation), "no proof was found") from None

    def _note(self, name: str, theorem: Theorem, rule: str) -> Fact:
        """Record a step that the automatic prover took."""
        conditions, fact = theorem.formula.args if theorem.formula.op == "=>" else (TRUE, theorem.formula)
        return self._record(name, theorem, self._as_shown(conjuncts(conditions), fact), rule, ())

    def _as_shown(self, hypotheses: Iterable[Term], goal: Term) -> Term:
        """Return the implication without the statement's hypotheses, which go without saying."""
        return implies([part for part in hypotheses if part not in self.statement.hypotheses], goal)

    def _bearing_on(self, terms: Sequence[Term], by: Sequence[Reason]) -> list[Term]:
        """Return the hypotheses that share variables with a step. The others would only narrow where it applies."""
        steps = [reason for reason in _listed("by", by) if isinstance(reason, Fact)]
        exact = [step.theorem.formula for step in steps if not step.unknowns]
        return linked(self.statement.hypotheses, [*terms, *exact])

    def _facts(self, by: Sequence[Reason]) -> list[Fact]:
        return [self._fact(reason) for reason in _listed("by", by) if not isinstance(reason, Definition)]

    def _fact(self, reason: Reason) -> Fact:
        if isinstance(reason, Citation):
            fact = self.cite(reason.claim)
            return replace(fact, unknowns=fact.shown.free).at(*reason.values, **reason.named)
        if isinstance(reason, Claim):
            return self.cite(reason)
        if not isinstance(reason, Fact):
            raise Rejected(f"a reason is a step, a claim or a definition, not {type(reason).__name__}")
        return reason

    def _by_rule(self, name: str, rule: Callable[..., Theorem], *terms: Term) -> Fact:
        try:
            theorem = rule(*terms)
        except Rejected as refusal:
            raise Stuck(name, apply("=", *terms) if rule is rules.identity else terms[0], str(refusal)) from None
        return self._record(name, theorem, theorem.formula, theorem.rule, ())

    def _record(self, name: str, theorem: Theorem, shown: Term, rule: str, by: Sequence[Reason]) -> Fact:
        uses = (reason.name if isinstance(reason, Definition | Fact) else self._fact(reason).name for reason in by)
        fixed = _setting([*self.statement.hypotheses, *self.statement.variables])
        self.steps.append(Fact(name, theorem, shown, shown.free - fixed, rule, tuple(dict.fromkeys(uses))))
        return self.steps[-1]


def _listed(option: str, values: Any) -> Iterable[Any]:
    if not isinstance(values, Iterable):
        raise Rejected(f"{option}= takes a list, even of one: write {option}=[...]")
    return values


def _terms(option: str, values: Any) -> list[Term]:
    return [formal(value) for value in _listed(option, values)]


def _exact_and_general(facts: Sequence[Fact], formula: Term) -> tuple[list[Theorem], list[Schema]]:
    """Return the facts that speak of the formula as they stand, and those that can be taken at its terms."""
    exact = [fact.theorem for fact in facts if fact.theorem.formula.free & fact.unknowns <= formula.free]
    return exact, [Schema(fact.theorem, fact.unknowns) for fact in facts if fact.unknowns]


def _setting(terms: Sequence[Term]) -> frozenset[Term]:
    """Return the variables of the terms that speak of sequences or sets: a proof is about these, and no others."""
    about = (term.free for term in terms if any(name.sort.kind == "Array" for name in term.free))
    return frozenset().union(*about)
