"""Proofs of identification. Each wrong index is refuted at some step, so finitely many are by one step."""

import z3

from lemmata.theory.axioms import series_comparison, series_linear
from lemmata.theory.numbers import finite_sum, tends
from lemmata.theory.podnieks import identification as claims
from lemmata.theory.podnieks.bf import (
    M,
    draw,
    draw_total,
    f,
    fits,
    fitting_weights,
    i,
    law,
    m,
    mass,
    mass_bounds,
    move,
    n,
    pi,
    posterior,
    tau,
)
from lemmata.theory.podnieks.identification import (
    CORRECT_WEIGHTS,
    N,
    correct,
    h,
    is_right,
    mind_changes,
    right_share,
    sifted,
    sifting,
)
from lemmata.theory.remainders import remainder, remainder_is_series, remainder_small, terms_from
from lemmata.theory.terms import (
    Definition,
    eventually,
    every_from,
    function,
    indicator,
    series,
    some,
    summable,
)
from lemmata.verification import Proof, Theorem, control, example, proves
from lemmata.verification.proofs.podnieks.bf import INSTANCE, law_is_defined, restless, stubborn
from lemmata.verification.proofs.quantified import deciding, error, for_each_error, near
from lemmata.verification.tactics.facts import Reason

k, start = z3.Ints("k start")
SIFTED_IN_THE_END = eventually(lambda m: sifted(m, N))


@proves(sifting)
def index_by_index(proof: Proof) -> Theorem:
    witnessed = z3.Or(correct(N), z3.And(k >= 0, tau[N][k] != f[k]))
    refuted = proof.have(
        "index N is refuted too by step k, if it ever is",
        sifted(m, N + 1),
        given=[sifted(m, N), m >= k, witnessed],
        by=[sifted, fits],
    )
    one_more = proof.have(
        "so wait for the later of the two steps",
        eventually(lambda m: sifted(m, N + 1)),
        given=[every_from(start, lambda m: sifted(m, N)), witnessed],
        by=[refuted.where(N=N, k=k)],
        using=[z3.If(start >= k, start, k)],
    )
    hint = one_more.at(start=deciding(SIFTED_IN_THE_END), k=deciding(z3.substitute(correct.body, (i, N))))
    each = proof.induct("each N", N, SIFTED_IN_THE_END, base_by=[sifted], by=[correct, hint], using=[0])
    return proof.conclude(by=[each.at()], using=[deciding(SIFTED_IN_THE_END)])


@proves(claims.enumeration)
def as_the_hypothesis_only_rises(proof: Proof) -> Theorem:
    capped = proof.have("the target always fits", h[m] <= n, given=[m >= 0], by=[correct, fits], using=[m, n])
    rising = proof.have(
        "what fits now did so before", h[m] <= h[m + 1], given=[m >= 0], by=[fits], using=[m, m + 1, h[m + 1]]
    )
    counted = proof.induct(
        "so each change is a rise", m, mind_changes(h, m) <= h[m], base_by=[finite_sum], by=[finite_sum, rising.at()]
    )
    stays = proof.have(
        "a correct index is kept",
        h[m + 1] <= h[m],
        given=[m >= 0, correct(h[m])],
        by=[correct, fits],
        using=[m, m + 1, h[m]],
    )
    right = proof.have(
        "once the indices up to n are sifted",
        correct(h[m]),
        given=[sifted(m, n + 1)],
        by=[sifted, capped.at()],
        using=[m, h[m]],
    )
    settled = proof.have(
        "it settles",
        z3.And(h[m] == h[m + 1], correct(h[m])),
        given=[m >= start, every_from(start, lambda m: sifted(m, n + 1))],
        by=[sifted, right.at(), stays.at(), rising.at()],
        using=[m],
    )
    first = deciding(z3.substitute(SIFTED_IN_THE_END, (N, n + 1)))
    steps: list[Reason] = [counted.at(m=M), capped.at(m=M), sifting.at(N=n + 1), settled.where(start=first)]
    return proof.conclude(by=steps, using=[first], defined_by=[])


@proves(right_share)
def by_the_posterior(proof: Proof) -> Theorem:
    right = function(lambda i: law(m, i) * indicator(correct(i)))
    fitting = proof.have("a correct index fits", fits(m, i), given=[correct(i)], by=[correct, fits])
    inside = proof.have(
        "so those weigh no more than E_m",
        z3.And(summable(CORRECT_WEIGHTS), series(CORRECT_WEIGHTS) <= mass(m)),
        by=[mass, series_comparison.at(a=CORRECT_WEIGHTS, b=fitting_weights(m)), fitting.where(m=m), mass_bounds.at()],
    )
    each = proof.have(
        "each has its posterior probability",
        right[i] == 1 / mass(m) * CORRECT_WEIGHTS[i],
        given=[i >= 0],
        by=[posterior.at(), fitting.at(), mass_bounds.at()],
    )
    scaled = proof.have(
        "summed over i",
        z3.And(summable(right), series(right) == 1 / mass(m) * series(CORRECT_WEIGHTS)),
        by=[
            series_linear.at(c=right, x=1 / mass(m), a=CORRECT_WEIGHTS, y=0, b=CORRECT_WEIGHTS),
            each.where(m=m),
            inside.at(),
        ],
    )
    steps: list[Reason] = [inside.at(), scaled.at(), mass_bounds.at()]
    return proof.conclude(by=steps, defined_by=[*law_is_defined(proof), *steps])


@proves(claims.identifies)
def as_the_wrong_weight_vanishes(proof: Proof) -> Theorem:
    kept = proof.have("a correct index is never left", claims.identifies.statement.arg(0), by=[correct, move])
    later = terms_from(pi, N)
    cover = function(lambda i: CORRECT_WEIGHTS[i] + later[i])
    added = proof.have(
        "the indices of f, and those from N on",
        z3.And(summable(cover), series(cover) == series(CORRECT_WEIGHTS) + remainder(pi, N)),
        given=[N >= 0],
        by=[
            series_linear.at(c=cover, x=1, a=CORRECT_WEIGHTS, y=1, b=later),
            remainder_is_series.at(a=pi, n=N),
            right_share.at(m=0),
        ],
    )
    covered = proof.have(
        "cover E_k once the indices below N are sifted",
        mass(k) <= series(CORRECT_WEIGHTS) + remainder(pi, N),
        given=[N >= 0, sifted(k, N)],
        by=[mass, sifted, series_comparison.at(a=fitting_weights(k), b=cover), added.at()],
    )
    close = proof.have(
        "so BF is then almost surely right",
        near(is_right(k), 1),
        given=[error > 0, N >= 0, remainder(pi, N) < error * pi[n], sifted(k, N), k >= 0],
        by=[covered.at(), right_share.at(m=k), mass_bounds.at(m=k)],
    )
    many = deciding(some(lambda N: z3.And(N >= 0, remainder(pi, N) < error * pi[n])))
    natural = proof.have("a step is a natural number", k >= 0, given=[sifted(k, N)], by=[sifted], alone=True)
    settles = proof.have(
        "from some step on",
        eventually(lambda m: near(is_right(m), 1)),
        given=[error > 0, N >= 0, remainder(pi, N) < error * pi[n]],
        by=[sifting.at(), close.where(error=error, N=N), natural.where(N=N)],
        using=[deciding(SIFTED_IN_THE_END)],
    )
    small = proof.have(
        "for any error",
        eventually(lambda m: near(is_right(m), 1)),
        given=[error > 0],
        by=[remainder_small.at(a=pi, x=error * pi[n]), settles.at(N=many)],
    )
    limit = for_each_error(proof, tends(function(is_right), 1), small)
    return proof.conclude(by=[kept.at(), limit.at()], defined_by=[*law_is_defined(proof), right_share])


@proves(claims.bf_consistent)
def as_the_posterior_lies_on_the_fitting(proof: Proof) -> Theorem:
    now = function(lambda i: law(m, i))
    total = proof.have(
        "the posterior sums to 1",
        z3.And(summable(now), series(now) == 1),
        by=[draw, draw_total.at(u=now, q=1), proof.cite(posterior).where(m=m), mass_bounds.at()],
    )
    return proof.conclude(by=[total.at(), posterior.at()], defined_by=[*law_is_defined(proof), total.at()])


ENUMERATED = {**INSTANCE, "h": {"start": [0, 1], "then": 2}, "N": 2, "p": 2}
for claim in (claims.enumeration, claims.identifies, claims.bf_consistent, sifting, right_share):
    example(claim, **ENUMERATED)
control(
    claims.enumeration,
    "fewer than n changes",
    replace=(mind_changes(h, M) <= n, mind_changes(h, M) < n),
    witness=ENUMERATED,
)
control(claims.identifies, "BF redraws at every step", replace=(move, restless), witness={**ENUMERATED, "m": 0})
control(claims.bf_consistent, "BF keeps a refuted index", replace=(move, stubborn), witness={**ENUMERATED, "i": 0})
control(right_share, "BF keeps a refuted index", replace=(move, stubborn), witness=ENUMERATED)
first_value = Definition("first_value", [m, i], tau[i][0] == f[0], context=[tau, f])
control(sifting, "only the first value is compared", replace=(fits, first_value), witness=ENUMERATED)
