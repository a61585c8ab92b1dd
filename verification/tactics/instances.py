"""Turn general facts and quantifiers into the instances that a goal needs, so that the solver has none to guess."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from lemmata.theory.terms import Definition, Recursion
from lemmata.verification.kernel import rules
from lemmata.verification.kernel.definitions import meaning, unfolded
from lemmata.verification.kernel.rules import Theorem
from lemmata.verification.kernel.term import BINDERS, CONNECTIVES, Term, conjuncts, fresh, opened, plus
from lemmata.verification.tactics.formulas import offset
from lemmata.verification.tactics.matching import applications, bindings, match

ROUNDS = 2
MAX_INSTANCES = 1500


@dataclass(frozen=True)
class Schema:
    """A theorem to be used wherever its calls occur, with any terms for `unknowns`."""

    theorem: Theorem
    unknowns: frozenset[Term]


class Instances:
    """Collects theorems for one goal, with `definitions` written out or, if they are recursive, unrolled a step.

    The `assumed` formulas are hypotheses of the goal, so nothing needs to be found to prove them. Quantifiers are
    also tried at the `hints`.
    """

    def __init__(self, definitions: Collection[Definition], assumed: Collection[Term], hints: Sequence[Term]) -> None:
        self._definitions, self._assumed, self._hints = definitions, assumed, hints
        self.theorems: dict[Term, Theorem] = {}
        self._terms: dict[Term, None] = {}
        self._general: list[tuple[Term, bool]] = []
        self._visited: set[tuple[Term, bool]] = set()
        self._tried: set[tuple[Term, Term]] = set()

    def gather(self, goal: Term, facts: Sequence[Theorem], schemas: Sequence[Schema]) -> list[Theorem]:
        self._notice(goal, holds=False)
        for fact in facts:
            self._add(fact)
        for done in range(ROUNDS):
            terms = list(self._terms)
            for term in terms:
                if isinstance(term.data, Recursion) and term.data in self._definitions:
                    self._unroll(term, first=not done)
            for schema in schemas:
                self._instantiate(schema, terms)
            self._specialise(list(self._terms))
        return list(self.theorems.values())

    def instances(self, goal: Term, schemas: Sequence[Schema]) -> list[Theorem]:
        """Return the general facts at the goal's own terms, and no more."""
        terms = [term for term in applications(goal) if not term.loose]
        for schema in schemas:
            self._instantiate(schema, terms)
        return list(self.theorems.values())

    def _add(self, theorem: Theorem) -> None:
        theorem = written_out(theorem, self._definitions)
        if theorem.formula not in self.theorems and len(self.theorems) < MAX_INSTANCES:
            self.theorems[theorem.formula] = theorem
            self._notice(theorem.formula, holds=True)

    def _notice(self, formula: Term, *, holds: bool) -> None:
        """Record the terms of a formula that the solver will take for true (`holds`) or false."""
        self._terms.update(dict.fromkeys(term for term in applications(formula) if not term.loose))
        self._walk(formula, holds)

    def _walk(self, term: Term, holds: bool) -> None:
        if (term, holds) in self._visited or (not holds and term in self._assumed):
            return
        self._visited.add((term, holds))
        if term.op in ("forall", "exists"):
            if holds == (term.op == "forall"):
                self._general.append((term, holds))
            else:
                self._keep(rules.generalise(term), opened(term, rules.hardest_case(term)), holds)
        elif term.op in CONNECTIVES:
            for at, arg in enumerate(term.args):
                self._walk(arg, holds != (term.op == "not" or (term.op, at) == ("=>", 0)))
        elif term.op not in BINDERS:
            for arg in term.args:
                self._walk(arg, True)
                self._walk(arg, False)

    def _keep(self, theorem: Theorem, body: Term, holds: bool) -> None:
        if len(self.theorems) < MAX_INSTANCES:
            self.theorems[theorem.formula] = theorem
            self._notice(body, holds=holds)

    def _unroll(self, call: Term, *, first: bool) -> None:
        named = meaning(call.data)
        count, index = call.args[named.on], named.parameters[named.on]
        values = dict(zip(named.parameters, call.args, strict=True))
        base, step = rules.recur(call.data)
        self._add(rules.instantiate(base, values))
        if first or offset(count) > 0:
            self._add(rules.instantiate(step, {**values, index: plus(count, -1)}))

    def _instantiate(self, schema: Schema, terms: list[Term]) -> None:
        theorem = written_out(schema.theorem, self._definitions)
        conclusion = theorem.formula.args[1] if theorem.formula.op == "=>" else theorem.formula
        for part in conjuncts(conclusion):
            patterns = _patterns(part, schema.unknowns)
            unreached = (part.free & schema.unknowns).difference(*(pattern.free for pattern in patterns))
            if unreached or not patterns:
                patterns += _patterns(theorem.formula, unreached or schema.unknowns)
            for binding in bindings(patterns, schema.unknowns, terms):
                self._add(rules.instantiate(theorem, binding))

    def _specialise(self, terms: list[Term]) -> None:
        for quantified, holds in self._general:  # the list grows as inner quantifiers come to light
            name = fresh(quantified.data, quantified, stem="?")
            patterns = [part for part in applications(opened(quantified, name)) if name in part.free]
            found = (match(pattern, term, {name}, {}) for pattern in patterns for term in terms)
            for value in (*self._hints, *(binding[name] for binding in found if binding)):
                if value.sort == name.sort and (quantified, value) not in self._tried:
                    self._tried.add((quantified, value))
                    self._keep(rules.specialise(quantified, value), opened(quantified, value), holds)


def written_out(theorem: Theorem, definitions: Collection[Definition]) -> Theorem:
    formula = unfolded(theorem.formula, definitions)
    return theorem if formula is theorem.formula else rules.unfold(theorem, formula, definitions)


def _patterns(formula: Term, unknowns: frozenset[Term]) -> list[Term]:
    return [part for part in applications(formula) if not part.loose and not part.free.isdisjoint(unknowns)]
