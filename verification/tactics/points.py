"""Draw values for the variables of some formulas: small ones, those near its own numbers, and some far out."""

import math
import random
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Any

from lemmata.verification.kernel.evaluator import Evaluator
from lemmata.verification.kernel.term import INT, REAL, Sort, Term, apply, substitute, subterms
from lemmata.verification.kernel.values import Interval, Unknown
from lemmata.verification.tactics.floats import FUEL, estimate, simple
from lemmata.verification.tactics.formulas import is_comparison, sub
from lemmata.verification.tactics.polynomials import Field, TooHard

SMALL: dict[Sort, list[Any]] = {
    INT: [0, 1, 2, 3, 1, 2, 4, 5, 6, 7, 9, 12, 20, -1, -2, -5],
    REAL: [Fraction(text) for text in "0 1 1/2 2 3 1/3 3/2 1/10 9/10 5 10 -1 -1/2 -2".split()],  # noqa: SIM905
}


def numeric_variables(*terms: Term) -> list[Term]:
    names = {name for term in terms for name in term.free if name.sort in (INT, REAL)}
    return sorted(names, key=lambda name: (name.data, name.sort))


def is_plain(formula: Term) -> bool:
    """Say whether a formula speaks of numbers alone, with no quantifier."""
    numeric = all(name.sort in (INT, REAL) for name in formula.free)
    return numeric and not any(part.op in ("forall", "exists", "choice") for part in subterms(formula))


class Points:
    """A seeded source of exact values. Where a hypothesis is an equation that can be solved, they satisfy it."""

    def __init__(self, hypotheses: Sequence[Term], *others: Term) -> None:
        self._chance = random.Random(0)
        self.solved = solved(hypotheses)
        self.variables = [name for name in numeric_variables(*hypotheses, *others) if name not in self.solved]
        self._marks = _landmarks(*hypotheses, *others)
        self._bounds = {name: bounds(hypotheses, name) for name in self.variables}

    def __iter__(self) -> Iterator[dict[Term, Any]]:
        while True:
            point: dict[Term, Any] = {}
            for name in self._chance.sample(self.variables, len(self.variables)):
                value = self._value(name, point)
                point[name] = math.floor(value) if name.sort == INT else Fraction(value)
            yield self.completed(point)

    def completed(self, point: dict[Term, Any]) -> dict[Term, Any]:
        """Return the point with values for the variables that the equations fix."""
        point = {name: point[name] for name in self.variables}
        for name, term in reversed(self.solved.items()):
            value = exactly(term, point)
            point[name] = math.floor(value or 0) if name.sort == INT else Fraction(value or 0)
        return point

    def _value(self, name: Term, point: dict[Term, Any]) -> Any:
        chance = self._chance
        ends = [[_near(end, point) for end in side] for side in self._bounds[name]]
        below, above = ([end for end in side if end is not None] for side in ends)
        low, high = max(below, default=None), min(above, default=None)
        value = self._anywhere(name, point)
        if (low is None or value > low) and (high is None or value < high):
            return value
        if chance.random() < 0.15:
            return chance.choice([end for end in (low, high) if end is not None])
        if low is not None and high is not None:
            share = Fraction(chance.randint(1, 999), 1000) ** chance.choice([1, 1, 3])
            return low + (high - low) * chance.choice([share, 1 - share])
        return high - abs(value) if low is None else low + abs(value)

    def _anywhere(self, name: Term, point: dict[Term, Any]) -> Any:
        chance, kind = self._chance, self._chance.random()
        if kind < 0.35 or (name.sort == INT and kind < 0.6):
            return chance.choice(SMALL[name.sort])
        if kind < 0.7:
            spread = chance.choice([1, 1, 3])
            return simple(10 ** chance.uniform(-spread, spread), 0.01) * chance.choice([1, 1, -1])
        nudge = 1 if name.sort == INT else Fraction(1, chance.choice([3, 10, 100]))
        return chance.choice([*self._marks, *point.values(), *point.values()]) + nudge * chance.choice([0, 0, 1, -1])


def bounds(hypotheses: Sequence[Term], name: Term) -> tuple[list[Term], list[Term]]:
    """Return the terms that the hypotheses put below a variable, and those that they put above it.

    >>> from lemmata.verification.kernel.term import variable
    >>> from lemmata.verification.tactics.formulas import le, lt, mul
    >>> x = variable("x", REAL)
    >>> bounds([lt(0, x), le(mul(2, x), 1)], x)
    ([(num 0)], [(num 1/2)])
    """
    field, below, above = Field(), list[Term](), list[Term]()
    for hypothesis in hypotheses:
        if is_comparison(hypothesis) and hypothesis.op != "=" and name in hypothesis.free:
            with suppress(TooHard):
                top, bottom = field.ratio(sub(*hypothesis.args[::-1]))
                atom = _linear_atom(field, top, name)
                if atom is None or not bottom.is_constant():
                    continue
                if (slope := field.coefficient(top, atom, 1)).is_constant():
                    (below if slope.leading_coefficient() > 0 else above).append(field.root(top, atom))
    return below, above


def exactly(term: Term, point: dict[Term, Any]) -> Any:
    """Return the term's value at the point, if it is rational."""
    with suppress(Unknown):
        value = Evaluator(point, fuel=FUEL).value(term)
        return None if isinstance(value, Interval) else value
    return None


def _near(term: Term, point: dict[Term, Any]) -> Any:
    if not term.free <= point.keys():
        return None
    if (value := term.data if term.op == "num" else exactly(term, point)) is not None:
        return value
    return None if (rough := estimate(term, point)) is None else simple(rough, 1e-9)


def _linear_atom(field: Field, polynomial: Any, name: Term) -> Term | None:
    atoms = [(atom, degree) for atom, degree in field.degrees(polynomial).items() if name in atom.free]
    if len(atoms) != 1:
        return None
    atom, degree = atoms[0]
    is_the_variable = atom is name or (atom.op == "to_real" and atom.args[0] is name)
    return atom if degree == 1 and is_the_variable else None


def solved(hypotheses: Sequence[Term]) -> dict[Term, Term]:
    """Return variables with the terms that the equations give them. A term may use the later ones."""
    field, values = Field(), dict[Term, Term]()
    for hypothesis in filter(lambda part: is_comparison(part) and part.op == "=", hypotheses):
        with suppress(TooHard):
            difference = sub(*hypothesis.args)
            for name, term in values.items():
                difference = substitute(difference, {name: term if name.sort == REAL else apply("to_int", term)})
            top = field.ratio(difference).top
            names = sorted(numeric_variables(difference), key=lambda name: (name.sort == REAL, name.data), reverse=True)
            for name in names:
                if (atom := _linear_atom(field, top, name)) is not None:
                    values[name] = field.root(top, atom)
                    break
    return values


def _landmarks(*formulas: Term) -> list[Fraction]:
    constants = [part for part in subterms(*formulas) if not part.free and not part.loose and part.sort in (INT, REAL)]
    values = (_near(constant, {}) for constant in constants[:40])
    return sorted({Fraction(0), Fraction(1), *(Fraction(value) for value in values if value is not None)})
