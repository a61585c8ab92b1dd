"""Lemma 1: Chebyshev's inequality for a sum of independent variables with the values 0 and 1."""

import z3

from lemmata.theory.claim import PODNIEKS, Claim, Source
from lemmata.theory.indicators import MEAN, M, are_chances, event, expected, p, x
from lemmata.theory.remainders import remainder
from lemmata.theory.terms import Expr, eventually, every_natural, series, sqrt, summable

LEMMA1 = Source(PODNIEKS, "section 2, Lemma 1")
t, B = z3.Reals("t B")
E = series(p)


def strays(mean: Expr) -> Expr:
    """Return the event that the count is t sqrt(mean) or more away from the mean."""
    return event(lambda count: z3.Or(count - mean >= t * sqrt(mean), mean - count >= t * sqrt(mean)))


def is_rare(happening: Expr) -> Expr:
    return expected(p, happening, 0, M) <= 1 / (t * t)


def reaches(level: Expr) -> Expr:
    return event(lambda count: count >= level)


lemma1 = Claim(
    "podnieks.lemma1",
    "Lemma 1 on every long partial sum X: P{|X - E| >= t sqrt(E)} <= 1/t^2",
    z3.And(
        z3.Implies(remainder(p, M) <= 1, is_rare(strays(E))),
        is_rare(reaches(B + t * sqrt(B))),
        eventually(lambda end: z3.And(end >= 0, remainder(p, end) < 1)),
    ),
    given=[every_natural(lambda m: z3.And(p[m] >= 0, p[m] <= 1)), summable(p), E > 0, E <= B, t > 0, M >= 0],
    source=LEMMA1,
    says="Independent variables with the values 0 and 1 have a finite sum, whose mean is E. It differs from E by "
    "t sqrt(E) or more with probability at most 1/t^2. Here that is shown for the sum of the first M variables, for "
    "every large M; a finite sum is in the end equal to those. Theorem 1 needs the second form, in which only a bound "
    "B on E is known. The paper allows E = 0, for which see podnieks.erratum.zero_mean.",
)
erratum_zero_mean = Claim(
    "podnieks.erratum.zero_mean",
    "Lemma 1 as printed, with E = 0 included",
    is_rare(strays(MEAN)),
    given=[M >= 0, are_chances(p, M), t > 0],
    expect="refuted",
    source=LEMMA1,
    says="Our copy does not ask for E > 0. If every variable is 0, the sum differs from E by 0 = t sqrt(E) for sure.",
)

one_sided = Claim(
    "podnieks.lemma1.one_sided",
    "a count whose mean is at most B reaches B + t sqrt(B) with probability at most 1/t^2",
    is_rare(reaches(x)),
    given=[M >= 0, are_chances(p, M), MEAN <= B, B > 0, t > 0, x >= B + t * sqrt(B)],
)
