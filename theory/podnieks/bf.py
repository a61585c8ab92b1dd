"""The strategy BF on any numbering, with Lemmas 2 and 3.

BF is defined by its transitions alone. Indices range over all naturals: `tau[i][m]` is the value of function i at m,
`pi[i]` is its weight, and the values `f` are those of function n.
"""

import z3

from lemmata.theory.claim import PODNIEKS, Claim, Source
from lemmata.theory.numbers import product_below, sum_below
from lemmata.theory.terms import (
    BOOL,
    INT,
    SEQUENCE,
    Definition,
    Expr,
    Recursion,
    every,
    every_natural,
    function,
    indicator,
    ln,
    real,
    series,
    summable,
)

pi = z3.Const("pi", SEQUENCE)
f = z3.Array("f", INT, INT)
tau = z3.Array("tau", INT, f.sort())
S = z3.Array("S", INT, BOOL)
n, m, i, p, M = z3.Ints("n m i p M")

WEIGHTED = (every_natural(lambda i: pi[i] >= 0), summable(pi))
TARGET = (n >= 0, pi[n] > 0, every_natural(lambda m: tau[n][m] == f[m]))
SETTING = (*WEIGHTED, series(pi) <= 1, *TARGET)

fits = Definition(
    "fits",
    [m, i],
    every(lambda k: z3.Implies(z3.And(k >= 0, k <= m), tau[i][k] == f[k])),
    context=[tau, f],
    meaning="index i is in E_m: it agrees with the values up to m",
)


def fitting_weights(m: Expr) -> Expr:
    return function(lambda i: pi[i] * indicator(fits(m, i)))


mass = Definition("mass", [m], series(fitting_weights(m)), context=[pi, tau, f], meaning="the weight of E_m")
draw = Definition(
    "draw",
    [m, i],
    fitting_weights(m)[i] / mass(m),
    context=[pi, tau, f],
    meaning="the probability that a fresh draw from E_m is i",
)
move = Definition(
    "move",
    [m, p, i],
    z3.If(tau[p][m + 1] == f[m + 1], indicator(i == p), draw(m + 1, i)),
    context=[pi, tau, f],
    meaning="the probability of going from h_m = p to h_(m+1) = i: keep p if it fits the next value, or else draw",
)


def arrivals(before: Expr, m: Expr, i: Expr, must_change: Expr) -> Expr:
    """Return, for each p, the probability of going from h_m = p, whose law is `before`, to h_(m+1) = i."""
    return function(lambda p: before[p] * move(m, p, i) * indicator(z3.Implies(must_change, p != i)))


joint = Recursion(
    "joint",
    [S, m, i],
    on=m,
    base=draw(0, i),
    step=lambda joint: series(arrivals(function(lambda p: joint(S, m, p)), m, i, S[m])),
    context=[pi, tau, f],
    meaning="the probability that h_m = i, and that BF changed its mind at each earlier step in the set S",
)
NO_STEPS = function(lambda _: z3.BoolVal(False))
law = Definition("law", [m, i], joint(NO_STEPS, m, i), context=[pi, tau, f], meaning="the probability that h_m = i")


def changes_to(m: Expr, i: Expr) -> Expr:
    return arrivals(function(lambda p: law(m, p)), m, i, z3.BoolVal(True))


change = Definition(
    "change",
    [m],
    series(function(lambda i: series(changes_to(m, i)))),
    context=[pi, tau, f],
    meaning="P_m, the probability that h_(m+1) differs from h_m",
)

posterior = Claim(
    "podnieks.posterior",
    "BF's hypothesis always has the posterior law",
    law(m, i) == z3.If(fits(m, i), pi[i] / mass(m), 0),
    given=[*SETTING, m >= 0, i >= 0],
    source=Source(PODNIEKS, "section 1, the definition of BF", "ours"),
    says="It is natural to name each index that fits the values so far with a probability in proportion to its weight. "
    "BF draws so only when it must, and keeps its hypothesis otherwise. The law is the same.",
)
lemma2 = Claim(
    "podnieks.lemma2",
    "Lemma 2: the sum of the P_m is at most ln(1/pi_n)",
    sum_below(M, change) <= ln(1 / pi[n]),
    given=[*SETTING, M >= 0],
    source=Source(PODNIEKS, "section 2, Lemma 2"),
    says="On function number n, the probabilities that BF changes its mind at steps 0, 1, 2, ... add up to at most "
    "ln(1/pi_n). Here every partial sum is bounded, and podnieks.bf.series has the whole sum.",
)
lemma2_series = Claim(
    "podnieks.bf.series",
    "the series of all the P_m converges, to at most ln(1/pi_n)",
    z3.And(summable(function(change)), series(function(change)) <= ln(1 / pi[n])),
    given=SETTING,
    source=lemma2.source,
    says="Lemma 2 as printed, with the sum over all steps. That it is finite is what podnieks.consistent asks of a "
    "strategy.",
)
lemma3 = Claim(
    "podnieks.lemma3",
    "Lemma 3: BF's mind changes are independent events",
    series(function(lambda i: joint(S, M, i))) == product_below(M, lambda m: z3.If(S[m], change(m), 1)),
    given=[*SETTING, M >= 0],
    source=Source(PODNIEKS, "section 2, Lemma 3"),
    says="On a function of the numbering, the events that BF changes its mind at step m are independent: for any "
    "finite set of steps, the probability of a change at them all is the product of the single probabilities.",
)
erratum_prior_start = Claim(
    "podnieks.erratum.prior_start",
    "Lemma 2 with a prior that sums to 1 from index 1",
    lemma2.statement,
    given=[*WEIGHTED, *TARGET, M >= 0, series(pi) - pi[0] == 1],
    expect="refuted",
    source=Source(PODNIEKS, "section 1, the definition of BF"),
    says="Our copy asks for pi_n > 0 for all n, and for pi_1 + pi_2 + ... = 1, though indices start at 0. The whole "
    "weight then exceeds 1, and Lemma 2 can fail. The sum must start at pi_0. The witness weighs only three "
    "functions. To make every weight positive, share the last one's among copies of it: no P_m changes.",
)

u = z3.Const("u", SEQUENCE)
q, changing = z3.Real("q"), z3.Bool("changing")
PROPORTIONAL = every_natural(lambda p: u[p] == q * draw(m, p))


def lost(m: Expr) -> Expr:
    """Return the share of E_m that the next value refutes."""
    return 1 - mass(m + 1) / mass(m)


def share(m: Expr, must_change: Expr) -> Expr:
    return z3.If(must_change, lost(m), real(1))


mass_bounds = Claim(
    "podnieks.bf.mass",
    "the weight of E_m lies between pi_n and 1",
    z3.And(summable(fitting_weights(m)), pi[n] <= mass(m), mass(m) <= 1),
    given=SETTING,
)
draw_total = Claim(
    "podnieks.bf.total",
    "a multiple q of the posterior sums to q",
    z3.And(summable(u), series(u) == q),
    given=[*SETTING, PROPORTIONAL],
)
one_step = Claim(
    "podnieks.bf.step",
    "a step of BF takes a multiple of the posterior to a multiple of the next",
    z3.And(
        summable(arrivals(u, m, i, changing)),
        z3.Implies(i >= 0, series(arrivals(u, m, i, changing)) == q * share(m, changing) * draw(m + 1, i)),
    ),
    given=[*SETTING, m >= 0, PROPORTIONAL],
)
joint_law = Claim(
    "podnieks.bf.joint",
    "past mind changes say nothing of the present hypothesis",
    z3.And(
        z3.Implies(i >= 0, joint(S, m, i) == product_below(m, lambda k: share(k, S[k])) * draw(m, i)),
        summable(arrivals(function(lambda p: joint(S, m, p)), m, i, S[m])),
    ),
    given=[*SETTING, m >= 0],
)
change_is_lost_mass = Claim(
    "podnieks.bf.change",
    "P_m is the share of E_m that the next value refutes",
    z3.And(change(m) == lost(m), summable(function(lambda i: series(changes_to(m, i)))), summable(changes_to(m, i))),
    given=[*SETTING, m >= 0],
)
change_is_chance = Claim(
    "podnieks.bf.chance",
    "each P_m is a probability, and less than 1",
    z3.And(change(m) >= 0, change(m) < 1),
    given=[*SETTING, m >= 0],
)
