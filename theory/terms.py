"""The vocabulary of formal statements: z3 terms, five primitives, and two ways to give a term a name.

A sequence or a set is a z3 array, so that it can be a variable, and a lemma can be cited at any sequence.
"""

from collections.abc import Callable, Sequence
from numbers import Rational
from typing import Any, TypeAlias

import z3

Expr: TypeAlias = Any
INT, REAL, BOOL = z3.IntSort(), z3.RealSort(), z3.BoolSort()
SEQUENCE = z3.ArraySort(INT, REAL)

_operators: dict[int, "Operator"] = {}


class Operator:
    """A function symbol with a fixed meaning. A primitive gets that meaning from the axioms.

    `notation` is a pair of format strings over the arguments: one for text, one for LaTeX.
    """

    context: tuple[Expr, ...] = ()

    def __init__(self, name: str, *signature: Any, meaning: str = "", notation: tuple[str, str] | None = None) -> None:
        self.name, self.meaning, self.notation = name, meaning, notation
        # z3 identifies symbols by name; the serial number makes each one fresh, and orders the definitions.
        self.serial = len(_operators)
        self.symbol = z3.Function(f"lemmata.{name}#{self.serial}", *signature)
        _operators[self.symbol.get_id()] = self

    def __call__(self, *arguments: Expr) -> Expr:
        if len(self.context) + len(arguments) != self.symbol.arity():
            raise TypeError(f"{self.name} takes {self.symbol.arity() - len(self.context)} arguments")
        if any(isinstance(argument, float) for argument in arguments):
            raise TypeError(f"{self.name} was given a float, which is not exact: write z3.Q(1, 3) for 1/3")
        try:
            return self.symbol(*self.context, *map(_readable, arguments))
        except z3.Z3Exception:
            sorts = (str(self.symbol.domain(place)) for place in range(len(self.context), self.symbol.arity()))
            raise TypeError(f"the arguments of {self.name} must be of the sorts {', '.join(sorts)}") from None

    def __repr__(self) -> str:
        return self.name


class Definition(Operator):
    """A name for a term. `context` lists further parameters, which every call passes on without writing them."""

    def __init__(
        self, name: str, parameters: Sequence[Expr], body: Expr, *, context: Sequence[Expr] = (), **shown: Any
    ) -> None:
        if not isinstance(parameters, Sequence) or not all(map(z3.is_expr, parameters)):
            raise TypeError(f"the parameters of {name} must be a list of z3 variables, such as [z3.Int('n')]")
        self.context, self.parameters, self.body = tuple(context), (*context, *parameters), _value_of(name, body)
        super().__init__(name, *(parameter.sort() for parameter in self.parameters), body.sort(), **shown)


class Recursion(Definition):
    """A function defined by recursion on the natural number `on`, one of its parameters.

    `base` is its value at 0. `step` is given the function itself, and returns its value at `on` + 1.
    """

    def __init__(
        self, name: str, parameters: Sequence[Expr], *, on: Expr, base: Expr, step: Callable[..., Expr], **more: Any
    ) -> None:
        super().__init__(name, parameters, base, **more)
        self.on, self.step = on, _value_of(name, step(self))


def _value_of(name: str, value: Expr) -> Expr:
    """A Python number does not say whether the function is an integer or a real one."""
    if not z3.is_expr(value):
        raise TypeError(f"the value of {name} must be a z3 term, such as real(1) or z3.IntVal(1), not {value!r}")
    return value


def _readable(value: Expr) -> Expr:
    """z3 parses whatever it is given as text, and so would take sympy's E for the number 0."""
    if not isinstance(value, z3.ExprRef | Rational | float | str):
        raise TypeError(
            f"{value} is neither a z3 term nor an exact number: write the whole statement in z3 or in sympy"
        )
    return value


def operator_named_by(symbol_id: int) -> Operator | None:
    """Return the operator whose z3 symbol has this id, if there is one."""
    return _operators.get(symbol_id)


def real(value: Expr) -> Expr:
    """Return a number or an integer term as a real term. z3 reads `1 / n` as integer division: write `1 / real(n)`."""
    return REAL.cast(_readable(value))


def indicator(condition: Expr) -> Expr:
    """Return the real term that is 1 where the condition holds, and 0 elsewhere."""
    return z3.If(condition, real(1), real(0))


def square(value: Expr) -> Expr:
    return value * value


def within(value: Expr, centre: Expr, radius: Expr) -> Expr:
    """State that |value - centre| <= radius."""
    return z3.And(value - centre <= radius, centre - value <= radius)


def function(body: Callable[[Expr], Expr], over: Any = INT) -> Expr:
    """Return the sequence, or the set, whose entry at x is `body(x)`."""
    variable = z3.FreshConst(over)
    return z3.Lambda([variable], body(variable))


def every(body: Callable[[Expr], Expr], over: Any = INT) -> Expr:
    """State that `body(x)` holds for every x of the sort."""
    variable = z3.FreshConst(over)
    return z3.ForAll([variable], body(variable))


def some(body: Callable[[Expr], Expr], over: Any = INT) -> Expr:
    """State that `body(x)` holds for some x of the sort."""
    variable = z3.FreshConst(over)
    return z3.Exists([variable], body(variable))


def every_natural(body: Callable[[Expr], Expr]) -> Expr:
    """State that `body(n)` holds for n = 0, 1, 2, ..."""
    return every_from(0, body)


def every_from(start: Expr, body: Callable[[Expr], Expr]) -> Expr:
    """State that `body(n)` holds for n = start, start + 1, ..."""
    return every(lambda n: z3.Implies(n >= start, body(n)))


def eventually(body: Callable[[Expr], Expr]) -> Expr:
    """State that `body(n)` holds for all large n."""
    return some(lambda start: every_from(start, body))


def every_below(end: Expr, body: Callable[[Expr], Expr]) -> Expr:
    """State that `body(n)` holds for n = 0 .. end - 1."""
    return every(lambda n: z3.Implies(z3.And(n >= 0, n < end), body(n)))


def some_below(end: Expr, body: Callable[[Expr], Expr]) -> Expr:
    """State that `body(n)` holds for one of n = 0 .. end - 1."""
    return some(lambda n: z3.And(n >= 0, n < end, body(n)))


ln = Operator("ln", REAL, REAL, meaning="the natural logarithm", notation=("ln({0})", r"\ln({0})"))
exp = Operator("exp", REAL, REAL, meaning="the exponential function", notation=("exp({0})", r"\exp({0})"))
sqrt = Operator("sqrt", REAL, REAL, meaning="the non-negative square root", notation=("√({0})", r"\sqrt{{{0}}}"))
summable = Operator("summable", SEQUENCE, BOOL, meaning="the series a[0] + a[1] + ... converges")
series = Operator("series", SEQUENCE, REAL, meaning="the sum of a convergent series")
