"""Lemma 4, with the steps of our construction. `blocks` has the averaging step, on which they rest."""

import z3

from lemmata.theory.claim import PODNIEKS, Claim, Source
from lemmata.theory.numbers import finite_sum, sum_below
from lemmata.theory.podnieks.blocks import OUR_PROOF, after_cut, astray, held, hits, k, mu, promise, r, states, tail, x
from lemmata.theory.podnieks.identification import h, mind_changes
from lemmata.theory.terms import (
    BOOL,
    INT,
    Definition,
    Expr,
    every_below,
    every_natural,
    function,
    indicator,
    some_below,
)

lemma4 = Claim(
    "podnieks.lemma4",
    "Lemma 4: n functions force k mind changes almost as often as Z_2 + ... + Z_n >= k",
    "For any probabilistic strategy M, naturals k < n, rational e > 0 and binary string gamma, there are n functions "
    "that begin with gamma such that, if M identifies each of them with probability 1, then on one of them M changes "
    "its mind k or more times with probability at least (1 - e) P{Z_2 + ... + Z_n >= k}. Their values at "
    "each position depend only on the law of M's hypotheses on the values before it.",
    expect="derived",
    source=Source(PODNIEKS, "section 2, Lemma 4"),
    says="Any strategy can be made to change its mind about ln n times on one of n functions, unless it fails to "
    "identify one. Our copy lacks the proof, and the construction is ours. That it is effective for a recursive "
    "strategy is not part of this claim: see impl.block.effective.",
)
tight = Claim(
    "podnieks.lemma4.tight",
    "Lemma 4 is tight: uniform BF attains its bound on a comb, and never exceeds it",
    "On comb(n), where n functions leave the zero function one at a time, let BF have the uniform prior. The greatest "
    "probability of k or more mind changes, over the n functions, is exactly P{Z_2 + ... + Z_n >= k}. On no other "
    "n functions is it greater.",
    expect="bounded",
    source=OUR_PROOF,
    says="The paper calls its estimate exact. The sum of the Z is the number of mind changes of uniform BF on the last "
    "function of a comb, which is the block that our construction builds against it.",
)
greedy = Claim(
    "podnieks.misreading.greedy",
    "cutting the likeliest hypothesis meets Lemma 4",
    "If each function that leaves the spine is the strategy's likeliest hypothesis, then on some function of the block "
    "the strategy changes its mind k or more times with probability at least (1 - e) P{Z_2 + ... + Z_n >= k}.",
    expect="refuted",
    source=OUR_PROOF,
    says="The paper does not claim this. It is the obvious way to fill the gap in our copy, and it is wrong: the runs "
    "that are hit at one cut may be just those that the next cut misses.",
)

n, m, M = z3.Ints("n m M")
e = z3.Real("e")
SLACK = e * tail(n, k) / (n - 1)


def threshold(alive: Expr) -> Expr:
    """Return what V must be at least, while so many of the n functions are alive."""
    return tail(n, k) - (n - alive) * SLACK


cut = Claim(
    "podnieks.lemma4.cut",
    "once d is below a positive slack, some cut keeps V above the next threshold",
    z3.And(
        SLACK > 0,
        threshold(z3.IntVal(1)) == (1 - e) * tail(n, k),
        z3.Implies(astray(states) <= SLACK, some_below(r, lambda x: after_cut(states, x) >= threshold(r - 1))),
    ),
    given=[
        r >= 2,
        states >= 0,
        every_below(states, lambda s: mu[s] >= 0),
        r <= n,
        k < n,
        e > 0,
        promise(states) >= threshold(r),
    ],
)
HITS_AFTER_CUT = function(lambda s: hits[s] + z3.If(held[s] == x, 1, 0))
course = Claim(
    "podnieks.lemma4.course",
    "V starts at T(n, k), becomes Phi(x) at a cut, and ends as the probability of k or more hits",
    z3.And(
        z3.Implies(every_below(states, lambda s: hits[s] == 0), promise(states) == tail(r, k)),
        z3.substitute(promise(states), (hits, HITS_AFTER_CUT), (r, r - 1)) == after_cut(states, x),
        z3.Implies(r == 1, promise(states) == sum_below(states, lambda s: mu[s] * indicator(hits[s] >= k))),
    ),
    given=[r >= 1, states >= 0, finite_sum(mu, 0, states) == 1],
)

hit = z3.Array("hit", INT, BOOL)
was_hit = Definition(
    "was_hit",
    [m],
    some_below(m, lambda k: z3.And(hit[k], h[k] == h[m])),
    context=[h, hit],
    meaning="the index h_m was cut at an earlier step, while the strategy held it",
)
hits_force_changes = Claim(
    "podnieks.lemma4.hits",
    "a run that is hit on different indices, and ends on yet another, has a mind change for each hit",
    mind_changes(h, M) >= sum_below(M, lambda m: indicator(hit[m])),
    given=[M >= 0, z3.Not(was_hit(M)), every_natural(lambda m: z3.Implies(hit[m], z3.Not(was_hit(m))))],
)
