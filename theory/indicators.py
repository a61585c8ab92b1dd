"""The count X_0 + ... + X_(M-1) of independent variables, of which X_m is 1 with probability p[m] and else 0."""

from collections.abc import Callable

import z3

from lemmata.theory.claim import Claim
from lemmata.theory.numbers import finite_sum
from lemmata.theory.terms import (
    SEQUENCE,
    Expr,
    Recursion,
    every,
    every_below,
    function,
    indicator,
    real,
    square,
    within,
)

p, w = z3.Consts("p w", SEQUENCE)
c, M = z3.Ints("c M")
x, y, z = z3.Reals("x y z")

expected = Recursion(
    "expected",
    [p, w, c, M],
    on=M,
    base=w[c],
    step=lambda expected: p[M] * expected(p, w, c + 1, M) + (1 - p[M]) * expected(p, w, c, M),
    meaning="the mean of w[c + X_0 + ... + X_(M-1)] for independent X, with P{X_m = 1} = p[m] and 0 otherwise",
)


def event(holds: Callable[[Expr], Expr]) -> Expr:
    """Return the function of a count whose mean is the probability that `holds(count)`."""
    return function(lambda count: indicator(holds(count)))


def are_chances(p: Expr, end: Expr) -> Expr:
    """State that p[0], ..., p[end - 1] are probabilities."""
    return every_below(end, lambda m: z3.And(p[m] >= 0, p[m] <= 1))


MEAN = finite_sum(p, 0, M)

count_mean = Claim(
    "analysis.count_mean",
    "the mean of a count is the sum of the probabilities",
    expected(p, function(real), 0, M) == MEAN,
    given=[M >= 0],
)
chebyshev = Claim(
    "analysis.chebyshev",
    "what is within y (count - x)^2 of z has a mean within y ((E - x)^2 + E) of z",
    within(expected(p, w, 0, M), z, y * (square(MEAN - x) + MEAN)),
    given=[M >= 0, are_chances(p, M), every(lambda k: within(w[k], z, y * square(k - x)))],
)
event_chance = Claim(
    "analysis.event_chance",
    "what is at most 1 has a mean of at most 1",
    expected(p, w, 0, M) <= 1,
    given=[M >= 0, are_chances(p, M), every(lambda k: w[k] <= 1)],
)
