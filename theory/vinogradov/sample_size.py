"""How many hypotheses to draw, so that no important object is missed.

The hypotheses are numbered 0 .. size - 1. Hypothesis h has the attributes `fragment[h]`, and an accepted draw gives it
with probability `nu[h]`, which may be any law. A test object is known by its attributes alone, so the 2^n possible ones
are the numbers below 2^n, with a binary digit for each attribute.
"""

from collections.abc import Callable

import sympy as sp
import z3

from lemmata.theory.claim import VINOGRADOV, Claim, Source
from lemmata.theory.means import NOTHING, with_member
from lemmata.theory.numbers import finite_sum, power, sum_below, whole_power
from lemmata.theory.terms import (
    BOOL,
    INT,
    SEQUENCE,
    Definition,
    Expr,
    Recursion,
    every_below,
    indicator,
    ln,
    some_below,
)

h, n, N, size, x = z3.Ints("h n N size x")
epsilon, delta = z3.Reals("epsilon delta")
nu = z3.Const("nu", SEQUENCE)
S = z3.Array("S", INT, BOOL)
fragment = z3.Array("fragment", INT, S.sort())
SETTING = [fragment, n, nu, size, epsilon]

fits = Definition(
    "fits",
    [h, x],
    every_below(n, lambda m: z3.Implies(fragment[h][m], x / whole_power(2, m) % 2 == 1)),
    context=[fragment, n],
    meaning="the object x has every attribute of hypothesis h",
)
important = Definition(
    "important",
    [x],
    sum_below(size, lambda h: nu[h] * indicator(fits(h, x))) > epsilon,
    context=SETTING,
    meaning="the hypotheses that fit x have a probability above epsilon",
)
missed = Definition(
    "missed",
    [S, x],
    z3.And(important(x), z3.Not(some_below(size, lambda h: z3.And(S[h], fits(h, x))))),
    context=SETTING,
    meaning="x is important, and no hypothesis of S fits it",
)
failure = Recursion(
    "failure",
    [S, N],
    on=N,
    base=indicator(some_below(whole_power(2, n), lambda x: missed(S, x))),
    step=lambda failure: sum_below(size, lambda h: nu[h] * failure(with_member(S, h), N)),
    context=SETTING,
    meaning="the probability that some object is still missed, once N independent draws from nu are added to S",
)
LAW = [n >= 0, size >= 0, every_below(size, lambda h: nu[h] >= 0), finite_sum(nu, 0, size) == 1]

union_bound = Claim(
    "vinogradov.sample_size.union_bound",
    "N draws miss an important object with probability at most 2^n (1 - epsilon)^N",
    failure(NOTHING, N) <= whole_power(2, n) * power(1 - epsilon, N),
    given=[*LAW, epsilon >= 0, epsilon <= 1, N >= 0],
)


def recalled_size(n: Expr, epsilon: Expr, delta: Expr, log: Callable[[Expr], Expr]) -> Expr:
    return (2 * (n + 1) - 2 * log(delta) / log(2)) / epsilon


def sharper_size(n: Expr, epsilon: Expr, delta: Expr, log: Callable[[Expr], Expr]) -> Expr:
    return (n * log(2) + log(1 / delta)) / epsilon


_N, _n = sp.symbols("N n", integer=True)
_epsilon, _delta = sp.symbols("epsilon delta", real=True)
RANGES = [_epsilon > 0, _epsilon < 1, _delta > 0, _delta < 1]
SYMBOLS, TERMS = (_n, _epsilon, _delta, sp.log), (n, epsilon, delta, ln)

sample_size = Claim(
    "vinogradov.sample_size",
    "N >= (2(n + 1) - 2 log2 delta) / epsilon accepted draws suffice",
    failure(NOTHING, N) < delta,
    given=[*LAW, *RANGES, recalled_size(*SYMBOLS) <= _N],
    source=Source(VINOGRADOV, "section 4, the theorem", "recalled"),
    says="With probability above 1 - delta, every epsilon-important object contains the fragment of one of N random "
    "hypotheses. The formula for N is lost in our copy, and recalled. As in the printed loop, N counts repeats.",
)
sharper = Claim(
    "vinogradov.sample_size.sharper",
    "(n ln 2 + ln(1/delta)) / epsilon suffices, and is smaller by a factor above 2.88",
    z3.And(failure(NOTHING, N) < delta, recalled_size(*TERMS) > z3.Q(288, 100) * sharper_size(*TERMS)),
    given=[*LAW, *RANGES, sharper_size(*SYMBOLS) <= _N],
    source=Source(VINOGRADOV, "section 4, the theorem", "ours"),
    says="The article likens its theorem to those of Vapnik and Chervonenkis. As there are only 2^n objects, a union "
    "bound gives the same conclusion from fewer draws.",
)
ratio = Claim(
    "vinogradov.sample_size.ratio",
    "the sharper sample size is positive, and the recalled one more than 2.88 times as large",
    sp.And(sharper_size(*SYMBOLS) > 0, recalled_size(*SYMBOLS) > sp.Rational(288, 100) * sharper_size(*SYMBOLS)),
    given=[*RANGES, _n >= 0],
)
