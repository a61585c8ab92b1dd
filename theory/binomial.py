"""The binomial law: the number of successes in n independent trials, each of probability q."""

import z3

from lemmata.theory.claim import Claim
from lemmata.theory.numbers import power, sum_below
from lemmata.theory.terms import SEQUENCE, Definition, Recursion, every_from, indicator

j, n, s = z3.Ints("j n s")
q, y = z3.Reals("q y")
w = z3.Const("w", SEQUENCE)

# For natural n and j this is `textbook.powers.binomial`, the product that sympy's binomial becomes. That one takes any
# real n, but no negative j. This one is 0 outside the triangle, so that Pascal's rule holds at its edges too.
choose = Recursion(
    "choose",
    [n, j],
    on=n,
    base=indicator(j == 0),
    step=lambda choose: choose(n, j - 1) + choose(n, j),
    meaning="the binomial coefficient, by Pascal's triangle",
    notation=("C({0},{1})", r"\binom{{{0}}}{{{1}}}"),
)
binomial = Definition(
    "binomial",
    [q, n, j],
    choose(n, j) * power(q, j) * power(1 - q, n - j),
    meaning="the probability of just j successes in n trials",
)
binomial_mean = Definition(
    "binomial_mean",
    [w, q, n, s],
    sum_below(n + 1, lambda j: binomial(q, n, j) * w[s + j]),
    meaning="the mean of w[s + the number of successes in n trials]",
)

binomial_step = Claim(
    "analysis.binomial_step",
    "a binomial mean, by the outcome of one trial",
    z3.And(
        binomial_mean(w, q, 0, s) == w[s],
        binomial_mean(w, q, n + 1, s) == q * binomial_mean(w, q, n, s + 1) + (1 - q) * binomial_mean(w, q, n, s),
    ),
    given=[n >= 0],
)
_MOST = 1 - power(1 - q, n) - n * q * power(1 - q, n - 1) * (1 - w[1])
binomial_beyond_one = Claim(
    "analysis.binomial_beyond_one",
    "the mean of a function that is 0 at 0, and within y below 1 from 2 on",
    z3.And(binomial_mean(w, q, n, 0) <= _MOST, binomial_mean(w, q, n, 0) >= _MOST - y),
    given=[n >= 1, q >= 0, q <= 1, y >= 0, w[0] == 0, every_from(2, lambda j: z3.And(w[j] >= 1 - y, w[j] <= 1))],
)
