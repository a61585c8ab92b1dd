"""A sequence converges if its error is bounded by something that vanishes."""

import z3

from lemmata.theory.claim import Claim
from lemmata.theory.numbers import tends
from lemmata.theory.terms import SEQUENCE, every, sqrt, within

a, b = z3.Consts("a b", SEQUENCE)
first = z3.Int("first")
x, y = z3.Reals("x y")
limit_dominated = Claim(
    "analysis.limit_dominated",
    "a sequence converges if its error is at most a multiple of one that vanishes",
    tends(a, x),
    given=[y > 0, tends(b, 0), every(lambda n: z3.Implies(n >= first, within(a[n], x, y * b[n])))],
)
limit_at_root_rate = Claim(
    "analysis.limit_at_root_rate",
    "a sequence converges if its error is at most y / sqrt(n)",
    tends(a, x),
    given=[first >= 1, every(lambda n: z3.Implies(n >= first, within(a[n], x, y / sqrt(n))))],
)
