"""Proofs about Z_2 + ... + Z_r. It is a count of independent variables, so Chebyshev's inequality applies."""

import z3

from lemmata.theory.analysis import harmonic, log_increasing
from lemmata.theory.axioms import square_root
from lemmata.theory.indicators import chebyshev, count_mean, event_chance, expected
from lemmata.theory.logarithms import log_log_large
from lemmata.theory.numbers import finite_sum, tends
from lemmata.theory.podnieks import z_sum as claims
from lemmata.theory.podnieks.blocks import a, chance, r, tail, tail_step, w, z_law, z_mean, z_mean_step
from lemmata.theory.podnieks.z_sum import MEAN, REACHES, Z_CHANCES, as_count, lower_tail, nearly_all, x
from lemmata.theory.rates import slow_limit
from lemmata.theory.terms import Definition, Expr, every, function, indicator, ln, real, sqrt, square, within
from lemmata.verification import Proof, Theorem, control, example, proves
from lemmata.verification.proofs.podnieks.blocks import each_is_a_chance
from lemmata.verification.proofs.quantified import deciding
from lemmata.verification.tactics.facts import Reason

k, shift = z3.Ints("k shift")
gap, room, mean, log, t, root = z3.Reals("gap room mean log t root")


@proves(as_count)
def by_the_same_recurrence(proof: Proof) -> Theorem:
    shifted = function(lambda c: w[c + shift])
    same = proof.induct(
        "from any start",
        k,
        z_mean(shifted, k) == expected(Z_CHANCES, w, shift, k),
        general=[shift],
        base_by=[z_mean, finite_sum, z_law, expected],
        by=[expected, z_mean_step.at(w=shifted, r=k)],
        using=[shift + 1],
    )
    summed = proof.induct(
        "the probabilities add up", r, finite_sum(Z_CHANCES, 0, r) == MEAN, start=1, by=[finite_sum, chance]
    )
    return proof.conclude(by=[z_mean, same.at(k=r, shift=0), summed.at()], defined_by=[])


@proves(claims.moments)
def by_the_moments_of_a_count(proof: Proof) -> Theorem:
    spread = function(lambda c: square(c - MEAN))
    variance = proof.have(
        "the variance is at most the mean",
        z_mean(spread, r) <= MEAN,
        by=[as_count.at(w=spread), chebyshev.at(p=Z_CHANCES, w=spread, M=r, x=MEAN, y=1, z=0), each_is_a_chance(proof)],
    )
    steps: list[Reason] = [
        as_count.at(w=function(real)),
        count_mean.at(p=Z_CHANCES, M=r),
        variance.at(),
        harmonic.at(r),
    ]
    return proof.conclude(by=steps, defined_by=[])


@proves(lower_tail)
def by_a_parabola_about_the_mean(proof: Proof) -> Theorem:
    chances = each_is_a_chance(proof)
    close = proof.have(
        "the mean is close to ln r",
        z3.And(ln(r) - 1 < MEAN, ln(r) >= MEAN),
        by=[harmonic.at(r), log_increasing.at(r, r + 1)],
    ).at()
    distance = ln(r) - 1 - x
    steepness, height = 1 / square(distance), 1 / square(room) * square(gap)
    far = proof.have(
        "the parabola is at least 1 far below the mean",
        z3.And(height >= 0, z3.Implies(gap <= -room, height >= 1)),
        given=[room > 0],
        alone=True,
    )

    def covered(k: Expr) -> Expr:
        return within(REACHES[k], 1, steepness * square(k - MEAN))

    below = proof.have("so it covers a shortfall", covered(k), by=[far.at(gap=k - MEAN, room=distance), close])
    ratio = proof.have(
        "the mean of the parabola",
        z3.And(1 / square(room) >= 0, 1 / square(room) * (square(gap) + mean) <= log / square(room)),
        given=[room > 0, mean <= log, gap == 0],
        alone=True,
    )
    total = finite_sum(Z_CHANCES, 0, r)
    likely = proof.have(
        "a shortfall is rare",
        z_mean(REACHES, r) >= 1 - ln(r) / square(distance),
        by=[
            as_count.at(w=REACHES),
            chebyshev.at(p=Z_CHANCES, w=REACHES, M=r, x=MEAN, y=steepness, z=1),
            below.at(k=deciding(every(covered))),
            ratio.at(room=distance, gap=total - MEAN, mean=total, log=ln(r)),
            chances,
            close,
        ],
    )
    at_most_one = proof.have(
        "and a probability is at most 1",
        z_mean(REACHES, r) <= 1,
        by=[as_count.at(w=REACHES), event_chance.at(p=Z_CHANCES, w=REACHES, M=r), chances],
    )
    return proof.conclude(by=[likely.at(), at_most_one.at()], defined_by=[])


@proves(claims.concentration)
def by_chebyshev_with_t_as_ln_ln_n(proof: Proof) -> Theorem:
    log_log = ln(ln(r))
    roomy = proof.have(
        "the margin is more than t standard deviations",
        z3.And(room > 0, log / square(room) <= 1 / square(t), 1 / square(t) <= 1 / t, square(t) > 0),
        given=[root >= 0, square(root) == log, log > 1, t > 1, room == 2 * root * t - 1],
    )
    level = ln(r) - 2 * sqrt(ln(r)) * log_log
    likely = proof.have(
        "so a shortfall is rare",
        z3.And(nearly_all(r) >= 1 - 1 / square(log_log), within(nearly_all(r), 1, 1 / log_log)),
        given=[r >= 16],
        by=[
            lower_tail.at(x=level),
            roomy.at(room=ln(r) - 1 - level, log=ln(r), t=log_log, root=sqrt(ln(r))),
            square_root.at(ln(r)),
            log_log_large.at(r),
        ],
    )
    limit = proof.have(
        "and ever rarer", tends(function(nearly_all), 1), by=[slow_limit.at(a=function(nearly_all), x=1, y=1), likely]
    )
    return proof.conclude(by=[likely.at(), limit], defined_by=[log_log_large], defined_from=16)


@proves(claims.ends)
def as_every_z_may_be_one(proof: Proof) -> Theorem:
    none = proof.have("no Z at all", tail(0, a) == indicator(a <= 0), by=[tail, z_mean, finite_sum, z_law])
    empty = proof.have("Z_1 is left out", tail(1, a) == indicator(a <= 0), by=[chance, tail_step.at(r=0), none.at()])
    possible = proof.induct(
        "each further Z may add 1",
        r,
        tail(r, a) > 0,
        start=1,
        given=[a < r],
        general=[a],
        base_by=[empty.at()],
        by=[chance, tail_step.at()],
    )
    return proof.conclude(by=[empty.at(), possible.at()], defined_by=[])


halves = Definition("halves", [r], z3.If(r >= 2, z3.Q(1, 2), 0))
never = Definition("never", [r], real(0))
for claim in (as_count, claims.moments):
    control(claim, "each Z is a fair coin", replace=(chance, halves), witness={"r": 4, "w": []})
example(lower_tail, r=4, x=-1)
for claim in (lower_tail, claims.ends):
    control(claim, "no Z is ever 1", replace=(chance, never), witness={"r": 16, "a": 1, "x": "1/100"})
control(claims.concentration, "the margin is added", replace=(sqrt(ln(r)), -sqrt(ln(r))), witness={"r": 16})
