"""The coupled chain on the n x n contranominal scale, whose concepts form a Boolean algebra.

Object i and attribute i each settle whether object i is a parent, so the chain collects n coupons.
"""

import z3

from lemmata.theory.claim import VINOGRADOV, Claim, Source
from lemmata.theory.numbers import sum_below
from lemmata.theory.terms import Expr, Recursion, every, every_below, function, indicator, real, series
from lemmata.theory.vinogradov.chains import (
    BOTTOM,
    FINITE,
    TOP,
    attribute_at,
    attribute_number,
    k,
    longer,
    move,
    n,
    object_at,
    object_number,
    returns,
    t,
    x,
)
from lemmata.theory.vinogradov.lattice import A, C, E, G, I, M, g

u = z3.Int("u")
SCALE = [
    *FINITE,
    k == n,
    every_below(n, lambda i: z3.And(object_number[object_at[i]] == i, attribute_number[attribute_at[i]] == i)),
    every(lambda g: every(lambda m: I[g][m] == (object_number[g] != attribute_number[m]), M), G),
]


def harmonic(n: Expr) -> Expr:
    return sum_below(n + 1, lambda i: 1 / real(i), start=1)


collecting = Recursion(
    "collecting",
    [u, t],
    on=t,
    base=indicator(u > 0),
    step=lambda left: z3.If(u > 0, real(u) / real(n) * left(u - 1, t) + (1 - real(u) / real(n)) * left(u, t), 0),
    context=[n],
    meaning="the probability that t uniform draws from n coupons leave out one of u given ones",
)

settles = Claim(
    "vinogradov.coupling.boolean.settles",
    "on the contranominal scale the bottom is empty, object i adds parent i, and attribute i removes it",
    z3.And(z3.Not(BOTTOM[g]), move(A, x)[g] == z3.Or(object_number[g] == x, z3.And(A[g], object_number[g] != x - n))),
    given=[*SCALE, x >= 0, x < n + n],
)
coupons = Claim(
    "vinogradov.coupling.boolean.coupons",
    "there, T is the time to collect n coupons",
    longer(t) == collecting(n, t),
    given=[*SCALE, t >= 0],
)
_SO_FAR = sum_below(t, lambda t: collecting(n, t))
collector = Claim(
    "vinogradov.coupling.boolean.collector",
    "the collector's tails sum to n H_n, but for a multiple of the next tail",
    z3.And(n * harmonic(n) >= _SO_FAR, n * harmonic(n) - n * n * collecting(n, t) <= _SO_FAR),
    given=[n >= 1, t >= 0],
)
uniform = Claim(
    "vinogradov.coupling.boolean.uniform",
    "there, any two concepts are equally likely to be returned within t draws",
    returns(BOTTOM, TOP, C, t) == returns(BOTTOM, TOP, E, t),
    given=[*SCALE, t >= 0],
)
boolean = Claim(
    "vinogradov.coupling.boolean",
    "on the n x n contranominal scale E T = n H_n, and the output is uniform",
    z3.And(uniform.statement, series(function(longer)) == n * harmonic(n)),
    given=uniform.given,
    source=Source(VINOGRADOV, "section 3, the coupled Markov chain, on the sample of section 2", "recalled"),
    says="The article does not print this; that the author found this mean for the Boolean algebra is recalled. "
    "E T is the sum of P{T > t}. Every set of objects is an extent here, and we add that all are equally likely "
    "at every time.",
)
