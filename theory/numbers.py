"""The definitions of school mathematics that statements use: sums, products, powers and limits."""

from collections.abc import Callable

import z3

from lemmata.theory.terms import REAL, SEQUENCE, Definition, Expr, Recursion, eventually, every, function, real

a = z3.Const("a", SEQUENCE)
b, first, n = z3.Ints("b first n")
x = z3.Real("x")

finite_sum = Recursion(
    "sum",
    [a, first, n],
    on=n,
    base=real(0),
    step=lambda total: total(a, first, n) + a[first + n],
    meaning="the sum of n terms, from a[first] on",
)
finite_product = Recursion(
    "product",
    [a, first, n],
    on=n,
    base=real(1),
    step=lambda product: product(a, first, n) * a[first + n],
    meaning="the product of n factors, from a[first] on",
)
power = Recursion(
    "power", [x, n], on=n, base=real(1), step=lambda power: x * power(x, n), meaning="a real to a natural power"
)
whole_power = Recursion(
    "whole_power",
    [b, n],
    on=n,
    base=z3.IntVal(1),
    step=lambda power: b * power(b, n),
    meaning="an integer to a natural power, as an integer",
)
factorial = Recursion(
    "factorial",
    [n],
    on=n,
    base=z3.IntVal(1),
    step=lambda factorial: (n + 1) * factorial(n),
    meaning="the product of 1 .. n",
    notation=("({0})!", "({0})!"),
)
tends = Definition(
    "tends",
    [a, x],
    every(
        lambda error: z3.Implies(error > 0, eventually(lambda k: z3.And(a[k] - x < error, x - a[k] < error))),
        REAL,
    ),
    meaning="the sequence a converges to x",
)


def sum_below(end: Expr, term: Callable[[Expr], Expr], start: Expr = 0) -> Expr:
    """Return term(start) + ... + term(end - 1)."""
    return finite_sum(function(lambda k: real(term(k))), start, end - start)


def product_below(end: Expr, factor: Callable[[Expr], Expr], start: Expr = 0) -> Expr:
    """Return factor(start) * ... * factor(end - 1)."""
    return finite_product(function(lambda k: real(factor(k))), start, end - start)
