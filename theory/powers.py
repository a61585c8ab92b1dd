"""Powers of a probability: how likely many independent trials are to succeed, or to fail, all together."""

import z3

from lemmata.theory.claim import Claim
from lemmata.theory.numbers import power
from lemmata.theory.terms import exp, some, within

x, y = z3.Reals("x y")
k = z3.Int("k")
CHANCE = [x >= 0, x <= 1, k >= 0]

power_of_chance = Claim(
    "analysis.power_of_chance",
    "a power of a probability is a probability",
    z3.And(power(x, k) >= 0, power(x, k) <= 1),
    given=CHANCE,
)
bernoulli = Claim("analysis.bernoulli", "Bernoulli's inequality", power(1 - x, k) >= 1 - k * x, given=[x <= 1, k >= 0])
power_vanishes = Claim(
    "analysis.power_vanishes",
    "some power of a number below 1 is as small as we please",
    some(lambda j: z3.And(j >= 1, power(x, j) < y)),
    given=[x >= 0, x < 1, y > 0],
)
power_below_exp = Claim(
    "analysis.power_below_exp",
    "(1 - x)^k < exp(-kx)",
    power(1 - x, k) < exp(-k * x),
    given=[x > 0, x <= 1, k >= 1],
)
exp_contracts = Claim(
    "analysis.exp_contracts",
    "exp(-x) falls from 1, and no faster than x grows",
    z3.And(exp(-x) <= 1, exp(-y) <= exp(-x), exp(-x) - exp(-y) <= y - x),
    given=[x >= 0, x <= y],
)
power_near_exp = Claim(
    "analysis.power_near_exp",
    "(1 - x)^k is within k x^2 of exp(-kx)",
    z3.And(power(1 - x, k) <= exp(-k * x), exp(-k * x) - power(1 - x, k) <= k * x * x),
    given=CHANCE,
)
power_near_limit = Claim(
    "analysis.power_near_limit",
    "(1 - x)^k is near exp(-y) if x is small and kx is near y",
    within(power(1 - x, k), exp(-y), (y + 1) * x),
    given=[x <= 1, k >= 0, k * x <= y, y <= k * x + x],
)
