"""The sum Z_2 + ... + Z_r of Lemma 4, and the averaging step of our construction of its blocks."""

import z3

from lemmata.theory.claim import PODNIEKS, Claim, Source
from lemmata.theory.numbers import sum_below
from lemmata.theory.terms import (
    INT,
    SEQUENCE,
    Definition,
    Recursion,
    every_below,
    function,
    indicator,
    real,
    some_below,
)

OUR_PROOF = Source(PODNIEKS, "the proof of Lemma 4, which our copy lacks", "ours")
r, a, c, k, x, states = z3.Ints("r a c k x states")
w, mu = z3.Consts("w mu", SEQUENCE)
held, hits = z3.Array("held", INT, INT), z3.Array("hits", INT, INT)

chance = Definition("chance", [r], z3.If(r >= 2, 1 / real(r), 0), meaning="P{Z_r = 1}; the sum starts at Z_2")
z_law = Recursion(
    "z_law",
    [r, c],
    on=r,
    base=indicator(c == 0),
    step=lambda z_law: chance(r + 1) * z_law(r, c - 1) + (1 - chance(r + 1)) * z_law(r, c),
    meaning="P{Z_2 + ... + Z_r = c} for independent Z, by convolution",
)
z_mean = Definition(
    "z_mean", [w, r], sum_below(r + 1, lambda c: w[c] * z_law(r, c)), meaning="the mean of w[Z_2 + ... + Z_r]"
)
tail = Definition("T", [r, a], z_mean(function(lambda c: indicator(c >= a)), r), meaning="P{Z_2 + ... + Z_r >= a}")

z_mean_step = Claim(
    "podnieks.z_sum.step",
    "a mean over one more Z, from the two values that it takes",
    z_mean(w, r + 1) == chance(r + 1) * z_mean(function(lambda c: w[c + 1]), r) + (1 - chance(r + 1)) * z_mean(w, r),
    given=[r >= 0],
)
tail_step = Claim(
    "podnieks.z_sum.recurrence",
    "the tail over one more Z is a mixture of two tails, and a probability",
    z3.And(
        tail(r + 1, a) == chance(r + 1) * tail(r, a - 1) + (1 - chance(r + 1)) * tail(r, a),
        tail(r, a) >= 0,
        tail(r, a) <= 1,
    ),
    given=[r >= 0],
)

# The strategy is in state s < states with probability mu[s]. It then holds index held[s], and has had hits[s] of its
# hypotheses cut. The r functions still alive are numbered 0 .. r - 1.
promise = Definition(
    "promise",
    [states],
    sum_below(states, lambda s: mu[s] * tail(r, k - hits[s])),
    context=[mu, hits, k, r],
    meaning="V, the probability of k mind changes that r functions can still force",
)
after_cut = Definition(
    "after_cut",
    [states, x],
    sum_below(states, lambda s: mu[s] * tail(r - 1, k - hits[s] - z3.If(held[s] == x, 1, 0))),
    context=[mu, held, hits, k, r],
    meaning="Phi(x), the same once function x is cut",
)
astray = Definition(
    "astray",
    [states],
    sum_below(states, lambda s: mu[s] * indicator(z3.Or(held[s] < 0, held[s] >= r))),
    context=[mu, held, r],
    meaning="d, the probability that the strategy holds no function that is alive",
)
averaging = Claim(
    "podnieks.lemma4.averaging",
    "the best cut of a block loses at most d/r",
    z3.And(
        tail(r, a) == tail(r - 1, a - 1) / r + (1 - 1 / real(r)) * tail(r - 1, a),
        some_below(r, lambda x: after_cut(states, x) >= promise(states) - astray(states) / r),
    ),
    given=[r >= 2, states >= 0, every_below(states, lambda s: mu[s] >= 0)],
    source=OUR_PROOF,
    says="Lemma 4 builds functions that force mind changes. Ours share a spine, and leave it one at a time. The tail "
    "of Z_2 + ... + Z_r obeys a recurrence, by which some function can always be cut at almost no loss.",
)
