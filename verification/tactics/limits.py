"""Find the limit of a sequence or the sum of a series, with its proof.

A limit comes from those of the parts, after dividing by the dominant term if need be; or from the ratio test; or from
a guessed value and rate of convergence, which leaves an inequality to prove.
"""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

from lemmata.theory import Claim, axioms, numbers, terms
from lemmata.theory.terms import Recursion
from lemmata.theory.textbook import limits as laws
from lemmata.verification.kernel import rules
from lemmata.verification.kernel.algebra import as_real
from lemmata.verification.kernel.evaluator import Evaluator
from lemmata.verification.kernel.term import (
    INT,
    REAL,
    TRUE,
    Term,
    apply,
    bind,
    conjuncts,
    implies,
    number,
    opened,
    plus,
    substitute,
)
from lemmata.verification.tactics.closed_forms import closed_form
from lemmata.verification.tactics.floats import FUEL, estimate
from lemmata.verification.tactics.formulas import add, both, call, calls, div, eq, le, lt, mul, neg, parts, real, sub
from lemmata.verification.tactics.laws import simpler
from lemmata.verification.tactics.logic import late
from lemmata.verification.tactics.points import exactly, numeric_variables
from lemmata.verification.tactics.polynomials import monomial
from lemmata.verification.tactics.rewriting import normal, reduced
from lemmata.verification.tactics.setting import Setting
from lemmata.verification.tactics.sketch import Sketch, all_found, known, replacing, truism

MAX_RATES = 3
MAX_NESTING = 14
LONGEST = 15_000


def by_limits(setting: Setting, goal: Term) -> Sketch | None:
    if not (equivalence := evaluated(setting, goal)):
        return None
    found = setting.prove(equivalence.result)
    return found and Sketch(goal, [equivalence, found])


def evaluated(setting: Setting, formula: Term) -> Sketch | None:
    """Equate a formula with one in which each limit and series is replaced by its value."""
    equations = []
    for atom in calls([formula], numbers.tends, terms.series, terms.summable):
        if not (equation := (_limit_claim if atom.data is numbers.tends else _series)(setting, atom, formula)):
            return None
        equations.append(equation)
    return replacing(formula, equations) if equations else None


def _limit_claim(setting: Setting, atom: Term, formula: Term) -> Sketch | None:
    sequence, claimed = atom.args
    tail = Tail(setting, sequence, formula)
    if sequence.op != "lambda" or not (limit := tail.limit(opened(sequence, tail.index))):
        return None
    unique = setting.instance(laws.limit_unique, a=sequence, x=limit.result, y=claimed)
    steps = [setting.sealed(limit, "the limit"), unique, _same_limit(sequence, limit.result, claimed)]
    return Sketch(eq(atom, eq(limit.result, claimed)), steps)


def _series(setting: Setting, atom: Term, formula: Term) -> Sketch | None:
    (sequence,) = atom.args
    tail = Tail(setting, sequence, formula)
    partial_sum = call(numbers.finite_sum, sequence, number(0, INT), tail.index)
    if sequence.op != "lambda" or not (limit := tail.by_closed_forms(partial_sum)):
        return None
    steps = [
        setting.sealed(limit, "the limit of the partial sums"),
        setting.instance(axioms.limit_is_series, a=sequence, x=limit.result),
    ]
    return Sketch(eq(atom, limit.result if atom.data is terms.series else TRUE), steps)


def _same_limit(sequence: Term, old: Term, new: Term) -> Sketch:
    return truism(
        lambda a, x, y: implies([eq(x, y), call(numbers.tends, a, x)], call(numbers.tends, a, y)), sequence, old, new
    )


class Tail:
    """The late terms of sequences in one index. `far` is the setting in which that index is late."""

    def __init__(self, setting: Setting, sequence: Term, formula: Term) -> None:
        self.setting, self.index = setting, setting.fresh(INT, formula, stem="k")
        self._start, self._parameters = late(sequence), [*map(as_real, numeric_variables(sequence))]
        self._size = apply("to_real", self.index)
        least = number(exactly(self._start, dict.fromkeys(sequence.free, 0)), INT)
        beyond = [lt(mul(side, name), self._size) for name in self._parameters for side in (2, -2)]
        self._late = both(le(least, self.index), *beyond)
        self.far = setting.assuming(self._late, after="tail")
        self._started = setting.assuming(le(self._start, self.index))
        self._hints = [part for part in parts(formula) if part.sort == REAL and not calls([part], terms.series)]
        self._found: dict[Term, Sketch | None] = {}
        self._nesting, self._in_ratio_test = 0, False

    def limit(self, entry: Term) -> Sketch | None:
        """Return that the sequence with this entry tends to some value, which is the sketch's result."""
        if entry not in self._found and self._nesting < MAX_NESTING:
            self._found[entry] = None
            self._nesting += 1
            try:
                self._found[entry] = None if self._grows(entry) else next(filter(None, self._ways(entry)), None)
            finally:
                self._nesting -= 1
        return self._found.get(entry)

    def _ways(self, entry: Term) -> Iterator[Sketch | None]:
        if self.index not in entry.free:
            yield self._law(laws.limit_of_constant, entry, x=entry)
        if entry is div(1, self._size):
            yield self.setting.instance(laws.inverse_vanishes)
        if entry is div(1, call(terms.ln, self._size)):
            yield self.setting.instance(laws.inverse_log_vanishes)
        if entry.op in ("ite", "to_real") and (plain := simpler(self.far, entry)):
            yield self._as(entry, plain.result)
        for way in (
            self.by_closed_forms,
            self._by_parts,
            self._by_exponent,
            self._by_dominance,
            self._by_ratios,
            self._by_rate,
        ):
            found = None
            with self.setting.search.share(0.8):
                found = way(entry)
            yield found

    def _law(
        self, law: Claim, entry: Term, *limits: Sketch, knowing: Sequence[Sketch] = (), **values: Term
    ) -> Sketch | None:
        """Apply a law of limits, given those of its sequences a and b, and simplify the value."""
        for (sequence, end), limit in zip((("a", "x"), ("b", "y")), limits, strict=False):
            values = {sequence: limit.formula.args[0], end: limit.result, **values}
        whole = bind("lambda", self.index, entry)
        rule = self.setting.instance(law, c=whole, start=self._start, **values)
        *conditions, always = conjuncts(rule.formula.args[0])
        met = self.setting.prove_all([part for part in conditions if part.data is not numbers.tends])
        inner = self.far.assuming(*(fact.formula for fact in knowing)) if knowing else self.far
        if met is None or not (holds := inner.prove(opened(always, self.index).args[1])):
            return None
        if not (is_late := self._started.shows(self._late)):
            return None
        each = self._started.sealed(
            Sketch(holds.formula, [holds, is_late, *knowing]), values={self.index: rules.hardest_case(always)}
        )
        value = reduced(self.setting, rule.result.args[1])
        steps = [
            rule,
            *limits,
            *met,
            each,
            known(rules.generalise(always)),
            value,
            _same_limit(whole, *value.formula.args),
        ]
        return self.setting.sealed(Sketch(call(numbers.tends, whole, value.result), steps))

    def _as(self, entry: Term, equal: Term, knowing: Sequence[Sketch] = ()) -> Sketch | None:
        limit = self.limit(equal) if equal is not entry else None
        return limit and self._law(laws.limit_of_equals, entry, limit, knowing=knowing)

    def by_closed_forms(self, entry: Term) -> Sketch | None:
        sums = [atom for atom in calls([entry], numbers.finite_sum, numbers.finite_product) if self.index in atom.free]
        forms = [form for atom in sums if (form := closed_form(self.far, atom))]
        return self._as(entry, replacing(entry, forms).result, forms) if forms else None

    def _by_parts(self, entry: Term) -> Sketch | None:
        if entry.op == "+":
            law, pieces = laws.limit_of_sum, [entry.args[0], add(*entry.args[1:])]
        elif entry.op in ("*", "neg"):
            law, pieces = laws.limit_of_product, [*entry.args, real(-1)][:2]
        elif entry.op == "/" and entry.args[0] is not real(1):
            law, pieces = laws.limit_of_product, [entry.args[0], div(1, entry.args[1])]
        elif entry.op == "/":
            law, pieces = laws.limit_of_inverse, [entry.args[1]]
        elif entry.op == "call" and entry.data in _CONTINUOUS:
            law, pieces = _CONTINUOUS[entry.data], [*entry.args]
        else:
            return None
        if any(map(self._grows, pieces)):
            return None
        limits = all_found(map(self.limit, pieces))
        return self._law(law, entry, *limits) if limits else None

    def _by_exponent(self, entry: Term) -> Sketch | None:
        """Write a positive power of a moving base as exp of its logarithm."""
        if not any(self.index in atom.args[0].free for atom in calls([entry], numbers.power, numbers.whole_power)):
            return None
        if calls([entry], numbers.factorial) or self.far.sign(entry) != 1:
            return None
        if entry.data is numbers.power:
            return self._as(entry, call(terms.exp, mul(as_real(entry.args[1]), call(terms.ln, entry.args[0]))))
        return self._as(entry, call(terms.exp, reduced(self.far, call(terms.ln, entry)).result))

    def _by_dominance(self, entry: Term) -> Sketch | None:
        """Divide above and below by the monomial below that is largest far out."""
        field = self.setting.field
        top, bottom = (list(field.monomials(side)) for side in field.ratio(normal(self.far, entry).result))

        def moving(powers: dict[Term, int]) -> dict[Term, int]:
            return {atom: power for atom, power in powers.items() if self.index in atom.free}

        point = self._points(entry)[-1]
        sizes = {atom: estimate(atom, point) for _, powers in bottom for atom in moving(powers)}
        if not all(sizes.values()):
            return None
        lead = max((moving(p) for _, p in bottom), key=lambda p: sum(n * math.log(abs(sizes[a])) for a, n in p.items()))

        def scaled(size: Fraction, powers: dict[Term, int]) -> Term:
            relative = {atom: moving(powers).get(atom, 0) - lead.get(atom, 0) for atom in {**moving(powers), **lead}}
            fixed = monomial(size, {atom: power for atom, power in powers.items() if atom not in relative})
            if set(relative) == {self._size} and relative[self._size] < 0:
                return mul(fixed, *[div(1, self._size)] * -relative[self._size])
            return mul(*(part for part in (fixed, monomial(1, relative)) if part is not real(1)))

        above, below = (add(*(scaled(*pair) for pair in side)) for side in (top, bottom))
        return self._as(entry, above if below is real(1) else div(above, below))

    def _by_ratios(self, entry: Term) -> Sketch | None:
        geometric = [atom for atom in calls([entry]) if isinstance(atom.data, Recursion) or atom.data is terms.exp]
        if not any(self.index in atom.free for atom in geometric) or self._in_ratio_test:
            return None
        now, then = (
            normal(self.far, term).result for term in (entry, substitute(entry, {self.index: plus(self.index, 1)}))
        )
        quotient = self.setting.field.canonical(div(then, now))
        if any(len(side) > 1 for side in self.setting.field.ratio(now)) or calls([quotient], numbers.finite_sum):
            return None
        no_simpler = any(self.index in atom.free for atom in calls([quotient], terms.exp, numbers.power))
        if no_simpler and not calls([entry], numbers.factorial):
            return None
        self._in_ratio_test = True
        try:
            limit = self.limit(quotient)
        finally:
            self._in_ratio_test = False
        return limit and self._law(laws.ratio_test, entry, limit)

    def _by_rate(self, entry: Term) -> Sketch | None:
        """Guess the limit, and squeeze the distance from it by a sequence that vanishes."""
        tried = 0
        if any(atom.args[0].free for atom in calls([entry], numbers.finite_sum, numbers.finite_product)):
            return None
        for value in self._guesses(entry):
            for bound in self._rates():
                if bound is entry or (bound in self._found and self._found[bound] is None):
                    continue
                close = both(le(sub(entry, value), bound), le(sub(value, entry), bound))
                if tried < MAX_RATES and self._seems_always(close):
                    tried += 1
                    with self.setting.search.share(0.6):
                        vanishes = self.limit(bound)
                        if vanishes and (found := self._law(laws.squeeze, entry, vanishes, x=value)):
                            return found
        return None

    def _guesses(self, entry: Term) -> list[Term]:
        point = self._points(entry)[-1]
        if (last := estimate(entry, point)) is None:
            return []
        rough = Fraction(last).limit_denominator(12)
        options = [real(0), *self._parameters, *map(neg, self._parameters), *self._hints]
        options += [real(rough)] * (abs(rough - last) < 0.005)
        errors = {value: abs(near - last) for value in options if (near := estimate(value, point)) is not None}
        return [value for value in sorted(errors, key=errors.__getitem__) if errors[value] < 0.25][:2]

    def _rates(self) -> Iterator[Term]:
        inverse = div(1, self._size)
        size = add(1, *(mul(name, name) for name in self._parameters))
        sizes = [size, add(size, *(div(1, name) for name in self._parameters if self.setting.sign(name) == 1))]
        slow = div(1, call(terms.ln, self._size))
        fast = [(factor, rate) for rate in (inverse, call(terms.sqrt, inverse)) for factor in (2, 64)]
        for factor, rate in (*fast, (2, slow), (4, call(terms.sqrt, slow))):
            yield from (mul(self.setting.field.canonical(mul(factor, scale)), rate) for scale in dict.fromkeys(sizes))

    def _points(self, entry: Term) -> list[dict[Term, Any]]:
        """Return a late point and a later one, as far out as floats reach."""
        points = self.setting.points or [{}]
        point = {
            name: points[len(points) // 2].get(name, Fraction(1, 2)) for name in numeric_variables(entry, *self._hints)
        }
        for indices in ((10**4, 10**7), (60, 140), (20, 40)):
            pair = [{**point, self.index: index} for index in indices]
            if all(estimate(atom, there) for there in pair for atom in calls([entry]) if self.index in atom.free):
                break
        return pair

    def _grows(self, entry: Term) -> bool:
        """Say whether the entry seems to have no limit, so that none is looked for."""
        first, second = (estimate(entry, point) for point in self._points(entry))
        if entry.free <= {self.index} and None not in (first, second) and abs(second) > 1.15 * max(1, abs(first)):
            return True
        return entry is self._size

    def _seems_always(self, formula: Term) -> bool:
        if self.far.refutes(formula):
            return False
        for point in self.far.points[:4]:
            late_point = {name: point[name] for name in numeric_variables(formula)}
            late_point[self.index] = LONGEST + point[self.index]
            if (estimate(formula, late_point, 2 * LONGEST if point is self.far.points[0] else 0) or 0) < -1e-6:
                return False
            for index in (10**3, 10**8, 10**30):
                values = late_point | {self.index: index + point[self.index]}
                if Evaluator(values, fuel=FUEL).decide(formula) is False:
                    return False
        return True


_CONTINUOUS = {terms.exp: laws.limit_of_exp, terms.ln: laws.limit_of_log, terms.sqrt: laws.limit_of_root}
