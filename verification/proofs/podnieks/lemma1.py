"""Proofs of Lemma 1: the indicator of a large deviation lies below a parabola."""

import z3

from lemmata.theory.axioms import square_root
from lemmata.theory.indicators import MEAN, M, c, chebyshev, event, expected, p, w, x
from lemmata.theory.podnieks import lemma1 as claims
from lemmata.theory.podnieks.lemma1 import B, E, is_rare, reaches, strays, t
from lemmata.theory.remainders import remainder, remainder_nonnegative, remainder_small
from lemmata.theory.terms import Definition, Expr, every, sqrt, square, within
from lemmata.verification import Proof, Theorem, control, counterexample, example, proves
from lemmata.verification.proofs.quantified import deciding
from lemmata.verification.tactics.facts import Fact, Reason

k = z3.Int("k")
gap, scale, moment = z3.Reals("gap scale moment")


def rarely(proof: Proof, happening: Expr, centre: Expr, bound: Expr) -> Fact:
    """Prove that an event is rare, if it lies t sqrt(bound) from a centre about which the second moment is bounded."""
    steepness, second_moment = 1 / (t * t * bound), square(MEAN - centre) + MEAN
    height = 1 / (t * t * scale) * square(gap)
    far = proof.have(
        "the parabola is at least 1 far from the centre",
        z3.And(height >= 0, z3.Implies(z3.Or(gap >= t * sqrt(scale), -gap >= t * sqrt(scale)), height >= 1)),
        given=[t > 0, scale > 0],
        by=[square_root.at(scale)],
        alone=True,
    )
    below = proof.have(
        "so the event lies below it",
        within(happening[k], 0, steepness * square(k - centre)),
        by=[far.at(gap=k - centre, scale=bound), square_root.at(bound)],
    )
    everywhere = below.at(k=deciding(every(lambda k: within(happening[k], 0, steepness * square(k - centre)))))
    ratio = proof.have(
        "the mean of the parabola",
        z3.And(1 / (t * t * scale) >= 0, z3.Implies(moment <= scale, 1 / (t * t * scale) * moment <= 1 / (t * t))),
        given=[t > 0, scale > 0],
        alone=True,
    )
    return proof.have(
        "the event is rare",
        is_rare(happening),
        given=[second_moment <= bound],
        by=[
            chebyshev.at(w=happening, x=centre, y=steepness, z=0),
            everywhere,
            ratio.at(moment=second_moment, scale=bound),
        ],
    )


@proves(claims.one_sided)
def by_a_parabola_about_the_mean(proof: Proof) -> Theorem:
    rare = rarely(proof, reaches(x), MEAN, B)
    return proof.conclude(by=[rare.at()], defined_by=[])


@proves(claims.lemma1)
def by_a_parabola_about_the_whole_mean(proof: Proof) -> Theorem:
    left = remainder_nonnegative.at(a=p, n=M)
    moment = proof.have(
        "what is left of the mean makes up for the wrong centre",
        square(MEAN - E) + MEAN <= E,
        given=[remainder(p, M) <= 1],
        by=[left],
    )
    rare = rarely(proof, strays(E), E, E)
    steps: list[Reason] = [
        moment.at(),
        rare.at(),
        claims.one_sided.at(x=B + t * sqrt(B)),
        left,
        remainder_small.at(a=p, x=1),
    ]
    return proof.conclude(by=steps, defined_by=[])


COINS = {"p": ["1/2"] * 4, "M": 4, "t": "7/5", "B": 2, "x": 4}
tied = Definition("tied", [p, w, c, M], p[0] * w[c + M] + (1 - p[0]) * w[c])
example(claims.lemma1, **COINS)
example(claims.one_sided, **COINS)
control(claims.lemma1, "the variables are all equal, not independent", replace=(expected, tied), witness=COINS)
control(
    claims.one_sided, "the mean may exceed B", replace=(MEAN <= B, MEAN >= B), witness={**COINS, "B": "1/4", "x": 1}
)

NOTHING = {"p": [], "M": 1, "t": 2}
counterexample(claims.erratum_zero_mean, NOTHING)
control(
    claims.erratum_zero_mean,
    "the deviation must exceed t sqrt(E)",
    replace=(strays(MEAN), event(lambda count: z3.Not(within(count, MEAN, t * sqrt(MEAN))))),
    witness=NOTHING,
)
