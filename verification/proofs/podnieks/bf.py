"""Proofs about BF. One lemma carries them all: a step takes a multiple of the posterior to a multiple of the next."""

import z3

from lemmata.theory.analysis import log_increasing, log_of_quotient, log_sign, log_tangent
from lemmata.theory.axioms import series_bounded, series_comparison, series_linear, series_of_one_term
from lemmata.theory.numbers import finite_product, finite_sum, product_below, sum_below
from lemmata.theory.podnieks import bf as claims
from lemmata.theory.podnieks.bf import (
    NO_STEPS,
    M,
    S,
    arrivals,
    change,
    change_is_lost_mass,
    changes_to,
    changing,
    draw,
    draw_total,
    f,
    fits,
    fitting_weights,
    i,
    joint,
    joint_law,
    law,
    lost,
    m,
    mass,
    mass_bounds,
    move,
    n,
    one_step,
    p,
    pi,
    q,
    share,
    tau,
    u,
)
from lemmata.theory.sums import product_of_equals
from lemmata.theory.terms import Definition, function, indicator, ln, series, summable
from lemmata.verification import Proof, Theorem, control, counterexample, example, proves
from lemmata.verification.tactics.facts import Reason

k = z3.Int("k")


def law_is_defined(proof: Proof) -> list[Reason]:
    return [mass_bounds, proof.cite(joint_law).where(S=NO_STEPS)]


def change_is_defined(proof: Proof) -> list[Reason]:
    return [*law_is_defined(proof), change_is_lost_mass]


@proves(mass_bounds)
def by_comparison(proof: Proof) -> Theorem:
    weights, target = fitting_weights(m), function(lambda p: z3.If(p == n, pi[n], 0))
    survives = proof.have("the target always fits", fits(m, n), by=[fits])
    above = proof.have(
        "E_m weighs no more than all",
        z3.And(summable(weights), series(weights) <= 1),
        by=[series_comparison.at(a=weights, b=pi)],
    )
    below = proof.have(
        "and no less than the target",
        pi[n] <= series(weights),
        by=[series_of_one_term.at(a=target, k=n), series_comparison.at(a=target, b=weights), above.at(), survives.at()],
    )
    return proof.conclude(by=[mass, above.at(), below.at()])


@proves(draw_total)
def by_scaling_the_weights(proof: Proof) -> Theorem:
    weights, factor = fitting_weights(m), q / mass(m)
    each = proof.have("each term", u[p] == factor * weights[p], given=[p >= 0], by=[draw, mass_bounds.at()])
    scaled = proof.have(
        "the series",
        z3.And(summable(u), series(u) == factor * series(weights)),
        by=[series_linear.at(c=u, x=factor, a=weights, y=0, b=weights), each, mass_bounds.at()],
    )
    return proof.conclude(by=[mass, scaled.at(), mass_bounds.at()], defined_by=[mass_bounds, scaled.at()])


@proves(one_step)
def by_parting_those_who_stay_from_those_who_move(proof: Proof) -> Theorem:
    now, then, whole = fitting_weights(m), fitting_weights(m + 1), arrivals(u, m, i, changing)
    masses = [mass_bounds.at(), mass_bounds.at(m=m + 1)]
    rate, kept = q * draw(m + 1, i) / mass(m), z3.If(changing, 0, q * then[i] / mass(m))
    refuted, staying = function(lambda p: now[p] - then[p]), function(lambda p: z3.If(p == i, kept, 0))

    narrowing = proof.have(
        "E_(m+1) is the part of E_m that fits the next value",
        fits(m + 1, p) == z3.And(fits(m, p), tau[p][m + 1] == f[m + 1]),
        by=[fits],
    )
    each = proof.have(
        "a refuted index moves to i, and i itself may stay",
        whole[p] == rate * refuted[p] + staying[p],
        given=[p >= 0],
        by=[move, draw, narrowing.at(), *masses],
    )
    moved = proof.have(
        "the refuted weight",
        z3.And(summable(refuted), series(refuted) == mass(m) - mass(m + 1)),
        by=[mass, series_linear.at(c=refuted, x=1, a=now, y=-1, b=then), *masses],
    )
    stayed = proof.have(
        "the weight that stays",
        z3.And(summable(staying), z3.Implies(i >= 0, series(staying) == kept)),
        by=[series_of_one_term.at(a=staying, k=z3.If(i >= 0, i, 0))],
    )
    added = proof.have(
        "both together",
        z3.And(summable(whole), series(whole) == rate * series(refuted) + series(staying)),
        by=[
            series_linear.at(c=whole, x=rate, a=refuted, y=1, b=staying),
            each.where(m=m, i=i),
            moved.at(),
            stayed.at(),
        ],
    )
    posterior = proof.have(
        "which is a multiple of the next posterior",
        rate * (mass(m) - mass(m + 1)) + kept == q * share(m, changing) * draw(m + 1, i),
        by=[draw, *masses],
    )
    steps = [step.at() for step in (moved, stayed, added, posterior)]
    return proof.conclude(by=steps, defined_by=[mass_bounds, added.at()])


@proves(joint_law)
def step_by_step(proof: Proof) -> Theorem:
    before, weight = function(lambda p: joint(S, m, p)), product_below(m, lambda k: share(k, S[k]))
    stepped = one_step.at(u=before, q=weight, changing=S[m])
    factored = proof.induct(
        "the law factors",
        m,
        joint(S, m, i) == weight * draw(m, i),
        given=[i >= 0],
        general=[i],
        base_by=[joint, finite_product],
        by=[joint, finite_product, stepped],
    )
    converges = proof.have(
        "so the next step converges", summable(arrivals(before, m, i, S[m])), by=[stepped, factored.where(m=m)]
    )
    return proof.conclude(by=[factored.at(), converges.at()], defined_by=[mass_bounds, converges])


@proves(claims.posterior)
def with_no_step_chosen(proof: Proof) -> Theorem:
    weight = product_below(m, lambda k: share(k, NO_STEPS[k]))
    one = proof.induct("an empty product", m, weight == 1, by=[finite_product])
    return proof.conclude(
        by=[law, draw, joint_law.at(S=NO_STEPS), one.at(), mass_bounds.at()], defined_by=law_is_defined(proof)
    )


@proves(change_is_lost_mass)
def by_one_step_that_must_change(proof: Proof) -> Theorem:
    arriving = function(lambda i: series(changes_to(m, i)))
    drawn = proof.have(
        "h_m is as if drawn afresh",
        law(m, p) == draw(m, p),
        given=[p >= 0],
        by=[claims.posterior.at(i=p), draw, mass_bounds.at()],
    )
    each = proof.have(
        "the probability of a change to i",
        z3.And(summable(changes_to(m, i)), z3.Implies(i >= 0, arriving[i] == lost(m) * draw(m + 1, i))),
        by=[one_step.at(u=function(lambda p: law(m, p)), q=1, changing=z3.BoolVal(True)), drawn.where(m=m)],
    )
    summed = proof.have(
        "summed over i",
        z3.And(summable(arriving), series(arriving) == lost(m)),
        by=[draw_total.at(u=arriving, q=lost(m), m=m + 1), each.where(m=m)],
    )
    return proof.conclude(by=[change, each.at(), summed.at()], defined_by=[*law_is_defined(proof), each, summed])


@proves(claims.lemma3)
def by_summing_out_the_hypothesis(proof: Proof) -> Theorem:
    last, weight = function(lambda i: joint(S, M, i)), product_below(M, lambda k: share(k, S[k]))
    summed = proof.have(
        "the probability of a change at each step of S",
        z3.And(summable(last), series(last) == weight),
        by=[draw_total.at(u=last, q=weight, m=M), proof.cite(joint_law).where(S=S, m=M)],
    )
    shares, changes = function(lambda k: share(k, S[k])), function(lambda k: z3.If(S[k], change(k), 1))
    factors = proof.have(
        "each factor is a P_m",
        weight == finite_product(changes, 0, M),
        by=[product_of_equals.at(a=shares, b=changes, first=0, n=M), change_is_lost_mass],
    )
    return proof.conclude(
        by=[summed.at(), factors.at()], defined_by=[*change_is_defined(proof), joint_law, summed.at()]
    )


@proves(claims.lemma2)
def by_telescoping(proof: Proof) -> Theorem:
    each_step = proof.have(
        "P_m is at most the fall in the logarithm of the weight",
        change(m) <= ln(mass(m)) - ln(mass(m + 1)),
        given=[m >= 0],
        by=[change_is_lost_mass.at(), log_tangent.at(mass(m + 1) / mass(m)), log_of_quotient, mass_bounds],
    )
    partial_sums = proof.induct(
        "the sum telescopes", M, sum_below(M, change) <= ln(mass(0)) - ln(mass(M)), by=[finite_sum, each_step.at(m=M)]
    )
    ends: list[Reason] = [log_sign, log_increasing.at(pi[n], mass(M)), log_of_quotient.at(1, pi[n]), mass_bounds]
    return proof.conclude(by=[partial_sums.at(), *ends], defined_by=change_is_defined(proof))


@proves(claims.change_is_chance)
def as_the_fitting_indices_only_dwindle(proof: Proof) -> Theorem:
    falling = proof.have(
        "E_m only shrinks",
        mass(m + 1) <= mass(m),
        by=[mass, fits, series_comparison.at(a=fitting_weights(m + 1), b=fitting_weights(m)), mass_bounds.at()],
    )
    steps: list[Reason] = [change_is_lost_mass.at(), falling.at(), mass_bounds.at(), mass_bounds.at(m=m + 1)]
    return proof.conclude(by=steps, defined_by=change_is_defined(proof))


@proves(claims.lemma2_series)
def as_its_partial_sums_are_bounded(proof: Proof) -> Theorem:
    each = proof.have(
        "no term is negative, and no partial sum too large",
        z3.And(change(k) >= 0, sum_below(k, change) <= ln(1 / pi[n])),
        given=[k >= 0],
        by=[claims.change_is_chance.at(m=k), claims.lemma2.at(M=k)],
    )
    whole = proof.have(
        "the whole sum", proof.claim.statement, by=[series_bounded.at(a=function(change), x=ln(1 / pi[n])), each]
    ).at()
    return proof.conclude(by=[whole], defined_by=[whole, *change_is_defined(proof)])


# Three functions that part one at a time, with a prior that is not uniform.
COMB = {"tau": [[0, 1], [0, 0, 1]], "f": [], "pi": ["1/4", "1/8", "5/8"], "n": 2}
INSTANCE = {**COMB, "m": 1, "M": 2, "i": 2, "S": [True, True], "u": [0, "1/6", "5/6"], "q": 1, "changing": True}
for claim in (
    mass_bounds,
    draw_total,
    one_step,
    joint_law,
    change_is_lost_mass,
    claims.change_is_chance,
    claims.posterior,
    claims.lemma2,
    claims.lemma2_series,
    claims.lemma3,
):
    example(claim, **INSTANCE)

# Three wrong strategies, each to stand for `move` in a control.
restless = Definition("restless", [m, p, i], draw(m + 1, i), context=[pi, tau, f])
stubborn = Definition("stubborn", [m, p, i], indicator(i == p), context=[pi, tau, f])
possible = Definition("possible", [m, i], indicator(z3.And(pi[i] > 0, fits(m, i))), context=[pi, tau, f])
uniform_redraw = Definition(
    "uniform_redraw",
    [m, p, i],
    z3.If(
        tau[p][m + 1] == f[m + 1],
        indicator(i == p),
        possible(m + 1, i) / series(function(lambda k: possible(m + 1, k))),
    ),
    context=[pi, tau, f],
)
for claim in (joint_law, claims.posterior, claims.lemma2, claims.lemma3):
    control(claim, "a redraw ignores the prior", replace=(move, uniform_redraw), witness=INSTANCE)

# The evaluator cannot see that the true P_m end, so this one is cut off where the functions of COMB have parted.
hasty = Definition("hasty", [m], z3.If(m < 2, 1 - draw(m, 2), 0), context=[pi, tau, f])
control(claims.lemma2_series, "a wrong guess is left before it is refuted", replace=(change, hasty), witness=INSTANCE)
control(claims.change_is_chance, "it is below 1/10", replace=(change(m) < 1, 10 * change(m) < 1), witness=INSTANCE)

for claim in (one_step, change_is_lost_mass):
    witness = {**INSTANCE, "m": 0, "u": COMB["pi"]}
    control(claim, "BF redraws at every step", replace=(move, restless), witness=witness)

control(
    mass_bounds,
    "the prior sums to more than 1",
    replace=(series(pi) <= 1, series(pi) <= 2),
    witness={**INSTANCE, "pi": [0, 1, 1]},
)
control(draw_total, "2q for q", replace=(series(u) == q, series(u) == 2 * q), witness=INSTANCE)

UNSUMMED = {"tau": [[0, 1], [], [1]], "f": [], "pi": [1, "9/10", "1/10"], "n": 1, "M": 1}
counterexample(claims.erratum_prior_start, UNSUMMED)
control(
    claims.erratum_prior_start,
    "the sum starts at pi_0",
    replace=(series(pi) - pi[0], series(pi)),
    witness={**UNSUMMED, "pi": ["1/2", "9/20", "1/20"]},
)
