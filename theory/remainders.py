"""What is left of a series after its first terms."""

import z3

from lemmata.theory.claim import Claim
from lemmata.theory.numbers import finite_sum
from lemmata.theory.terms import (
    SEQUENCE,
    Expr,
    eventually,
    every_natural,
    function,
    series,
    some,
    summable,
)

a = z3.Const("a", SEQUENCE)
n = z3.Int("n")
x = z3.Real("x")


def terms_from(terms: Expr, n: Expr) -> Expr:
    """Return the sequence with its first n terms set to 0."""
    return function(lambda k: z3.If(k < n, 0, terms[k]))


def remainder(terms: Expr, n: Expr) -> Expr:
    """Return the sum of a series, less its first n terms."""
    return series(terms) - finite_sum(terms, 0, n)


remainder_is_series = Claim(
    "analysis.remainder",
    "the later terms of a series sum to what the first ones leave",
    z3.And(summable(terms_from(a, n)), series(terms_from(a, n)) == remainder(a, n)),
    given=[summable(a), n >= 0],
)
remainder_nonnegative = Claim(
    "analysis.remainder_nonnegative",
    "no partial sum of non-negative terms exceeds the series",
    remainder(a, n) >= 0,
    given=[summable(a), every_natural(lambda k: a[k] >= 0), n >= 0],
)
remainder_small = Claim(
    "analysis.remainder_small",
    "what the first terms of a series leave is small in the end",
    z3.And(
        some(lambda k: z3.And(k >= 0, remainder(a, k) < x)),
        eventually(lambda k: z3.And(k >= 0, remainder(a, k) < x)),
    ),
    given=[summable(a), x > 0],
)
