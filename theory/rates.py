"""A sequence converges if its error is bounded by something that vanishes."""

import z3

from lemmata.theory.claim import Claim
from lemmata.theory.numbers import tends
from lemmata.theory.terms import SEQUENCE, every_from, ln, sqrt, within

a, b = z3.Consts("a b", SEQUENCE)
first = z3.Int("first")
x, y = z3.Reals("x y")

limit_dominated = Claim(
    "analysis.limit_dominated",
    "a sequence converges if its error is at most a multiple of one that vanishes",
    tends(a, x),
    given=[y > 0, tends(b, 0), every_from(first, lambda n: within(a[n], x, y * b[n]))],
)
limit_at_root_rate = Claim(
    "analysis.limit_at_root_rate",
    "a sequence converges if its error is at most y / sqrt(n)",
    tends(a, x),
    given=[first >= 1, every_from(first, lambda n: within(a[n], x, y / sqrt(n)))],
)
slow_limit = Claim(
    "analysis.slow_limit",
    "a sequence that is within y / ln ln k of x tends to x",
    tends(a, x),
    given=[every_from(16, lambda k: within(a[k], x, y / ln(ln(k))))],
)
