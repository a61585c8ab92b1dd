"""The sum Z_2 + ... + Z_n stays close to ln n, so that the probability in Lemma 4 tends to 1."""

import z3

from lemmata.theory.claim import PODNIEKS, Claim, Source
from lemmata.theory.indicators import expected
from lemmata.theory.numbers import finite_sum, sum_below, tends
from lemmata.theory.podnieks.blocks import a, chance, r, tail, w, z_mean
from lemmata.theory.terms import Expr, function, indicator, ln, real, sqrt, square

BEFORE_LEMMA4 = Source(PODNIEKS, "section 2, before Lemma 4")
x = z3.Real("x")
Z_CHANCES = function(lambda m: chance(m + 1))
MEAN = sum_below(r + 1, lambda k: 1 / real(k), start=1) - 1

moments = Claim(
    "podnieks.z_sum",
    "Z_2 + ... + Z_r has mean H_r - 1, and variance at most ln r",
    z3.And(z_mean(function(real), r) == MEAN, z_mean(function(lambda c: square(c - MEAN)), r) <= ln(r)),
    given=[r >= 1],
    source=BEFORE_LEMMA4,
    says="The Z_j are independent, and Z_j is 1 with probability 1/j. So the mean of Z_2 + ... + Z_r is 1/2 + ... + "
    "1/r, which is close to ln r. The bound on the variance is ours.",
)


def nearly_all(n: Expr) -> Expr:
    """Return the probability that Z_2 + ... + Z_n >= ln n - 2 sqrt(ln n) ln ln n."""
    return z_mean(function(lambda c: indicator(c >= ln(n) - 2 * sqrt(ln(n)) * ln(ln(n)))), n)


concentration = Claim(
    "podnieks.z_sum.limit",
    "Z_2 + ... + Z_n >= ln n - 2 sqrt(ln n) ln ln n with probability tending to 1",
    z3.And(z3.Implies(r >= 16, nearly_all(r) >= 1 - 1 / square(ln(ln(r)))), tends(function(nearly_all), 1)),
    source=BEFORE_LEMMA4,
    says="For some C, the probability that Z_2 + ... + Z_n >= ln n - C sqrt(ln n) ln ln n tends to 1. C = 2 serves.",
)

as_count = Claim(
    "podnieks.z_sum.count",
    "Z_2 + ... + Z_r is a count of independent variables, whose probabilities sum to H_r - 1",
    z3.And(z_mean(w, r) == expected(Z_CHANCES, w, 0, r), finite_sum(Z_CHANCES, 0, r) == MEAN),
    given=[r >= 1],
)
REACHES = function(lambda c: indicator(c >= x))
lower_tail = Claim(
    "podnieks.z_sum.chebyshev",
    "Z_2 + ... + Z_r seldom falls far short of ln r - 1",
    z3.And(z_mean(REACHES, r) >= 1 - ln(r) / square(ln(r) - 1 - x), z_mean(REACHES, r) <= 1),
    given=[r >= 1, x < ln(r) - 1],
)
ends = Claim(
    "podnieks.z_sum.ends",
    "the empty sum is 0, and Z_2 + ... + Z_r can reach any number below r",
    z3.And(tail(1, a) == indicator(a <= 0), z3.Implies(a < r, tail(r, a) > 0)),
    given=[r >= 1],
)
