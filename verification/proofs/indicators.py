"""Proofs about counts: inductions on the number of variables, for any count to start from."""

import z3

from lemmata.theory import indicators as claims
from lemmata.theory.indicators import MEAN, M, are_chances, c, expected, p, w, x, y, z
from lemmata.theory.numbers import finite_sum
from lemmata.theory.terms import Definition, Expr, function, real, square, within
from lemmata.verification import Proof, Theorem, control, example, proves

m = z3.Int("m")
allowance = Definition("allowance", [c, M], y * (square(c + MEAN - x) + MEAN), context=[p, x, y])


@proves(claims.count_mean)
def variable_by_variable(proof: Proof) -> Theorem:
    law = expected(p, function(real), c, M) == c + MEAN
    each = proof.induct("from any start", M, law, general=[c], by=[expected, finite_sum])
    return proof.conclude(by=[each.at(c=0)])


@proves(claims.chebyshev)
def as_each_variable_adds_at_most_its_mean_to_the_variance(proof: Proof) -> Theorem:
    def bounded(c: Expr, m: Expr) -> Expr:
        return within(expected(p, w, c, m), z, allowance(c, m))

    share, one, other, first, second = z3.Reals("share one other first second")
    mixed = proof.have(
        "a mixture keeps the bounds",
        within(share * one + (1 - share) * other, z, share * first + (1 - share) * second),
        given=[share >= 0, share <= 1, within(one, z, first), within(other, z, second)],
        alone=True,
    )
    grown = proof.have(
        "the variance grows by p (1 - p)",
        p[m] * allowance(c + 1, m) + (1 - p[m]) * allowance(c, m) <= allowance(c, m + 1),
        given=[m >= 0, y >= 0],
        by=[allowance, finite_sum],
        alone=True,
    )
    branches = {"one": expected(p, w, c + 1, m), "other": expected(p, w, c, m)}
    each = proof.induct(
        "from any start",
        m,
        bounded(c, m),
        given=[m <= M],
        general=[c],
        base_by=[allowance, expected, finite_sum],
        by=[expected, grown.at(), mixed.at(share=p[m], first=allowance(c + 1, m), second=allowance(c, m), **branches)],
    )
    return proof.conclude(by=[allowance, each.at(c=0, m=M)])


@proves(claims.event_chance)
def as_a_mixture_of_such(proof: Proof) -> Theorem:
    each = proof.induct("from any start", m, expected(p, w, c, m) <= 1, given=[m <= M], general=[c], by=[expected])
    return proof.conclude(by=[each.at(c=0, m=M)])


COINS = {"p": ["1/2", "1/3"], "M": 2, "w": [], "x": 0, "y": 0, "z": 0}
example(claims.chebyshev, **COINS)
control(
    claims.event_chance,
    "p may be anything",
    replace=(are_chances(p, M), M >= 0),
    witness={"p": [2], "w": [0, 1], "M": 1},
)
control(claims.count_mean, "one term more", replace=(MEAN, finite_sum(p, 0, M + 1)))
control(
    claims.chebyshev,
    "the variance is left out",
    replace=(square(MEAN - x) + MEAN, square(MEAN - x)),
    witness={**COINS, "p": ["1/2", "1/2"], "w": [1, 0, 1], "x": 1, "y": 1},
)
