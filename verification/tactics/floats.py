"""Quick and inexact values of terms. They only steer searches: the evaluator or the kernel decides."""

import math
import operator
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from functools import cache, partial
from typing import Any

from lemmata.theory import numbers, terms
from lemmata.theory.terms import Recursion
from lemmata.verification.kernel.evaluator import Evaluator
from lemmata.verification.kernel.term import REAL, Term, subterms
from lemmata.verification.kernel.values import Interval, Unknown
from lemmata.verification.tactics.formulas import is_comparison, summands

Point = Mapping[Term, Any]
Compiled = Callable[[Point, tuple[Any, ...]], Any]
MAX_TERMS, MAX_OUTER_TERMS = 150, 25
FUEL = 3000
NOISE = 1e-13


_OPERATIONS: Mapping[Any, Callable[..., Any]] = {
    "+": lambda *values: sum(values),
    "*": operator.mul,
    "/": operator.truediv,
    "neg": operator.neg,
    "mod": lambda top, bottom: top % abs(bottom),
    "div": lambda top, bottom: (top - top % abs(bottom)) // bottom,
    "to_real": float,
    "to_int": math.floor,
    terms.ln: math.log,
    terms.exp: math.exp,
    terms.sqrt: math.sqrt,
    numbers.power: lambda base, count: base**count,
    numbers.whole_power: lambda base, count: base**count,
    numbers.factorial: math.factorial,
    numbers.finite_sum: lambda entry, first, count: math.fsum(map(entry, range(first, first + count))),
    numbers.finite_product: lambda entry, first, count: math.prod(map(entry, range(first, first + count))),
}


def estimate(term: Term, point: Point, most: int = MAX_TERMS) -> Any:
    """Return a number's value, or None where there is none to be had in `most` terms of each sum.

    For a formula it is the margin by which it holds: from -1, plainly false, through 0, a tie, to 1.
    """
    try:
        value = _compiled(term, most)(point, ())
        return value if math.isfinite(value) else None
    except (ArithmeticError, ValueError, TypeError, LookupError, Unknown):
        return None


def seems_true(formula: Term, point: Point) -> bool | None:
    """Say whether a formula holds at the point. None: it is a tie, or has no value."""
    margin = estimate(formula, point)
    return None if margin is None or abs(margin) < NOISE else margin > 0


def crossing(term: Term, point: Point, name: Term, low: float, high: float) -> float:
    """Return a value of the variable at which the term changes its sign, given one on either side."""
    for _ in range(60):
        middle = (low + high) / 2
        first, second = (estimate(term, {**point, name: value}) or 0 for value in (low, middle))
        low, high = (middle, high) if first * second > 0 else (low, middle)
    return low


def simple(value: float | Fraction, tolerance: float) -> Fraction:
    """Return a fraction with a small denominator within this relative distance of the value.

    >>> simple(math.pi, 0.001)
    Fraction(22, 7)
    """
    exact = Fraction(value)
    rounded = (exact.limit_denominator(4**digits) for digits in range(40))
    return next((near for near in rounded if abs(near - exact) <= tolerance * abs(exact)), exact)


def either_side(value: float, tolerance: float) -> list[Fraction]:
    """Return a simple fraction a little below the value, and one a little above."""
    return sorted(simple(value * (1 + side * 2 * tolerance), tolerance) for side in (-1, 1))


@cache
def _compiled(term: Term, most: int) -> Compiled:
    op, data = term.op, term.data
    if op == "num":
        value = float(data) if term.sort == REAL else data
        return lambda *_: value
    if op == "bound":
        return lambda _, bound: bound[data]
    if op == "var" and term.sort.kind in ("Int", "Real"):
        return (lambda point, _: float(point[term])) if term.sort == REAL else lambda point, _: point[term]
    if is_comparison(term):
        return _margin(term, most)
    key = data if op == "call" else op
    if key not in _OPERATIONS and op not in ("and", "or", "not", "=>", "ite", "lambda"):
        return lambda point, _: _exactly(term, point)
    args = [_compiled(arg, most) for arg in term.args]
    if op == "lambda":
        return lambda point, bound: lambda index: args[0](point, (index, *bound))
    if op == "ite":
        return lambda *at: args[1 if args[0](*at) > 0 else 2](*at)
    if op == "not":
        return lambda *at: -args[0](*at)
    if op in ("and", "or", "=>"):
        signs = [-1, 1] if op == "=>" else [-1 if op == "and" else 1] * len(args)
        return lambda *at: _best(zip(signs, args, strict=True), at) * (-1 if op == "and" else 1)
    operation = _OPERATIONS[key]
    if isinstance(data, Recursion):
        longest = {numbers.power: math.inf, numbers.whole_power: 1000, numbers.factorial: 170}.get(data, most)
        if any(part.op == "lambda" and part is not term.args[0] for part in subterms(term.args[0])):
            longest = min(longest, MAX_OUTER_TERMS)
        args[-1] = partial(_count, args[-1], longest)
    return lambda *at: operation(*[arg(*at) for arg in args])


def _count(compiled: Compiled, longest: float, *at: Any) -> int:
    if not 0 <= (count := compiled(*at)) <= longest:
        raise ValueError
    return count


def _best(signed: Iterable[tuple[int, Compiled]], at: tuple[Any, ...]) -> float:
    """Return the margin of a disjunction of formulas, each negated if its sign is -1."""
    best = -1.0
    for sign, part in signed:
        best = max(best, sign * part(*at))
        if best > 0:  # what follows may be undefined, and is not needed
            break
    return best


def _margin(comparison: Term, most: int) -> Compiled:
    left, right = ([_compiled(part, most) for part in summands(side)] for side in comparison.args)
    tie = {"<": -1e-300, "<=": 1e-300, "=": 1e-300}[comparison.op]

    def margin(*at: Any) -> float:
        values = [*(-part(*at) for part in left), *(part(*at) for part in right)]
        gap = sum(values)
        if not gap:
            return tie
        return (-abs(gap) if comparison.op == "=" else gap) / sum(map(abs, values))

    return margin


def _exactly(term: Term, point: Point) -> Any:
    if term.loose or term.data in (terms.series, terms.summable, numbers.tends) or term.op in ("forall", "exists"):
        raise Unknown
    exact = {name: Fraction(point[name]) if name.sort == REAL else point[name] for name in term.free}
    value = Evaluator(exact, fuel=FUEL).value(term)
    if isinstance(value, bool):
        return 1.0 if value else -1.0
    return float(value.mid) if isinstance(value, Interval) else float(value) if term.sort == REAL else value
