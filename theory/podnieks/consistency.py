"""The sufficient condition for identification that the paper announces: consistency, with few mind changes."""

from collections.abc import Callable

import z3

from lemmata.theory.claim import PODNIEKS, Claim, Source
from lemmata.theory.numbers import sum_below, tends
from lemmata.theory.podnieks.bf import WEIGHTED, M, draw, f, fits, m, move, pi, tau
from lemmata.theory.podnieks.identification import correct, h
from lemmata.theory.remainders import remainder
from lemmata.theory.terms import (
    INT,
    SEQUENCE,
    Expr,
    every,
    every_below,
    every_natural,
    function,
    indicator,
    series,
    some,
    summable,
)

# Function 0 is zero, and function i is 1 at i alone.
SPIKES = function(lambda i: function(lambda m: z3.If(z3.And(i > 0, m == i), 1, 0)))
ZERO = function(lambda _: z3.IntVal(0))
never_settles = Claim(
    "podnieks.never_settles",
    "consistent hypotheses may be wrong for ever, and BF can take each step of such a run",
    z3.substitute(
        z3.And(fits(m, m + 1), z3.Not(correct(m + 1)), correct(0), draw(0, 1) > 0, move(m, m + 1, m + 2) > 0),
        (tau, SPIKES),
        (f, ZERO),
    ),
    given=[*WEIGHTED, series(pi) <= 1, pi[0] > 0, pi[1] > 0, pi[m + 2] > 0, m >= 0],
    source=Source(PODNIEKS, "section 1, on consistency and after the definition of BF", "ours"),
    says="Let f be zero, and function i be 1 at i alone. Then h_m = m + 1 always fits and is never right, so "
    "consistency does not suffice for identification. BF takes each step of that run with positive probability, so "
    "when the paper says that BF always identifies, we read: with probability 1.",
)

# Up to any step a strategy has countably many runs. Run s has probability mu[s], and the hypotheses runs[s].
mu, runs = z3.Const("mu", SEQUENCE), z3.Array("runs", INT, h.sort())


def where(happens: Callable[[Expr], Expr]) -> Expr:
    """Return the probabilities of the runs on which `happens(hypotheses)`, and 0 for the others."""
    return function(lambda s: mu[s] * indicator(happens(runs[s])))


def changing_at(m: Expr) -> Expr:
    return where(lambda h: h[m] != h[m + 1])


def changing_between(m: Expr, end: Expr) -> Expr:
    return where(lambda h: some(lambda k: z3.And(k >= m, k < end, h[k] != h[k + 1])))


P = z3.Const("P", SEQUENCE)
SETTLED = where(lambda h: z3.And(every(lambda k: z3.Implies(z3.And(k >= m, k <= M), h[k] == h[m])), fits(M, h[m])))
FITTING = every_natural(lambda s: z3.Implies(mu[s] > 0, every_below(M + 1, lambda k: fits(k, runs[s][k]))))

consistent = Claim(
    "podnieks.consistent",
    "a consistent strategy with a finite sum of P_m settles ever more surely",
    z3.And(series(SETTLED) >= 1 - remainder(P, m), tends(function(lambda k: remainder(P, k)), 0)),
    given=[
        every_natural(lambda s: mu[s] >= 0),
        summable(mu),
        series(mu) == 1,
        FITTING,
        every_below(M, lambda k: P[k] == series(changing_at(k))),
        every_natural(lambda k: P[k] >= 0),
        summable(P),
        m >= 0,
        m <= M,
    ],
    source=Source(PODNIEKS, "section 1, before Theorem 1", "reconstructed"),
    says="The paper announces a sufficient condition for identification with probability 1, and defines consistency, "
    "but our copy never states the condition. The finite sum is our repair. Here mu and runs are the law of any "
    "strategy up to step M. However large M is, h_m to h_M are one index that fits the values up to M, except with "
    "probability P_m + P_(m+1) + ..., which tends to 0. An index that fits for every M is one of f, so the strategy "
    "identifies f with probability 1. That last step, from every M to the whole run, is not part of the formula.",
)

union_bound = Claim(
    "podnieks.consistent.union",
    "a change between two steps is no likelier than the sum of the P_m between them",
    series(changing_between(m, M)) <= sum_below(M, lambda k: series(changing_at(k)), start=m),
    given=[every_natural(lambda s: mu[s] >= 0), summable(mu), m <= M],
)
