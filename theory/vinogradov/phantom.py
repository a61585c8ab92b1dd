"""Phantom similarities: how likely two random parents are to share a fragment that no random counter-example has.

The two parents and the m counter-examples have each of n attributes with probability p, all independently. Both
probabilities below are defined by drawing the attributes one at a time.
"""

import sympy as sp
import z3

from lemmata.theory.binomial import binomial
from lemmata.theory.claim import VINOGRADOV, Claim, Source
from lemmata.theory.means import NOTHING, with_member
from lemmata.theory.numbers import power, sum_below, tends
from lemmata.theory.terms import BOOL, INT, Expr, Recursion, exp, function, indicator, real, some_below, sqrt, within

i, m, n = z3.Ints("i m n")
a, c, p, y = z3.Reals("a c p y")
B = z3.Array("B", INT, BOOL)

contains = Recursion(
    "contains",
    [p, B, i],
    on=i,
    base=real(1),
    step=lambda contains: p * contains(p, B, i) + (1 - p) * z3.If(B[i], 0, contains(p, B, i)),
    meaning="the probability that a random row has all the attributes of B below i",
)
survives = Recursion(
    "survives",
    [p, n, m, B, i],
    on=i,
    base=indicator(some_below(n, lambda j: B[j])) * power(1 - contains(p, B, n), m),
    step=lambda survives: p * p * survives(p, n, m, with_member(B, i), i) + (1 - p * p) * survives(p, n, m, B, i),
    meaning="the probability that B, with the attributes below i that both parents have, is not empty and lies in no "
    "counter-example",
)


def chance(p: Expr, n: Expr, m: Expr) -> Expr:
    """Return the probability of a phantom similarity."""
    return survives(p, n, m, NOTHING, n)


def by_size(p: Expr, n: Expr, m: Expr) -> Expr:
    return sum_below(n + 1, lambda j: binomial(p * p, n, j) * power(1 - power(p, j), m), start=1)


def scaled(n: Expr) -> tuple[Expr, Expr, Expr]:
    """Return p = sqrt(a/n), n and m = floor(c sqrt n)."""
    return sqrt(a / real(n)), n, z3.ToInt(c * sqrt(real(n)))


def limit(y: Expr) -> Expr:
    """Return L, for y = c sqrt a."""
    return 1 - exp(-a) - a * exp(-a) * (1 - exp(-y))


L, BEYOND_ONE = limit(c * sqrt(a)), 1 - exp(-a) - a * exp(-a)

exact = Claim(
    "vinogradov.phantom.exact",
    "the probability of a phantom similarity, as a sum over the sizes of the fragment",
    chance(p, n, m) == by_size(p, n, m),
    given=[n >= 0, m >= 0],
)
rate = Claim(
    "vinogradov.phantom.rate",
    "that probability is within a multiple of p of its limit",
    within(by_size(p, n, m), limit(y), (a + 1) * (a + y + 2) * p),
    given=[p <= 1, n >= 1, m >= 0, n * p * p == a, m * p <= y, y <= m * p + p],
)
phantom = Claim(
    "vinogradov.phantom",
    "the probability of a phantom similarity tends to L >= 1 - e^-a - a e^-a > 0",
    z3.And(
        chance(*scaled(n)) == by_size(*scaled(n)),
        tends(function(lambda n: chance(*scaled(n))), L),
        L >= BEYOND_ONE,
        BEYOND_ONE > 0,
    ),
    given=[a > 0, c > 0, n >= a],
    source=Source(VINOGRADOV, "section 2, drawback 4 (L is read in the author's abstract)", "reconstructed"),
    says="With p = sqrt(a/n) and c sqrt(n) counter-examples, the probability of a phantom similarity between two "
    "parents tends to L = 1 - e^-a - a e^-a (1 - e^(-c sqrt a)) as the number n of attributes grows. We take the "
    "event to be that their common fragment is not empty and lies in no counter-example.",
)

_a, _j = sp.Symbol("a", positive=True), sp.Symbol("j", integer=True, nonnegative=True)
_BEYOND_ONE = 1 - sp.exp(-_a) - _a * sp.exp(-_a)
poisson = Claim(
    "vinogradov.phantom.poisson",
    "1 - e^-a - a e^-a is P{Poisson(a) > 1}, and positive",
    sp.And(
        sp.Eq(_BEYOND_ONE, 1 - sp.Sum(sp.exp(-_a) * _a**_j / sp.factorial(_j), (_j, 0, 1))),
        _BEYOND_ONE > 0,
    ),
    source=Source(VINOGRADOV, "section 2, the note after the limit", "reconstructed"),
    says="An even smaller number is positive, since it is the probability that a Poisson variable with mean a has a "
    "value above 1. We state that as 1 less the probabilities of 0 and 1.",
)
