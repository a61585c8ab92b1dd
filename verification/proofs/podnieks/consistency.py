"""The proof of the sufficient condition for identification, by the union bound, and of why it has two parts."""

import z3

from lemmata.theory.axioms import series_comparison, series_linear, series_of_one_term
from lemmata.theory.numbers import finite_sum, sum_below, tends
from lemmata.theory.podnieks import consistency as claims
from lemmata.theory.podnieks.bf import M, draw, f, fits, m, mass_bounds, move, tau
from lemmata.theory.podnieks.consistency import (
    FITTING,
    SETTLED,
    SPIKES,
    ZERO,
    P,
    changing_at,
    changing_between,
    mu,
    runs,
)
from lemmata.theory.podnieks.identification import correct
from lemmata.theory.remainders import remainder, remainder_nonnegative, remainder_small
from lemmata.theory.terms import Expr, eventually, every_natural, function, series, some, summable
from lemmata.verification import Proof, Theorem, control, example, proves
from lemmata.verification.proofs.podnieks.bf import COMB, stubborn
from lemmata.verification.proofs.quantified import deciding, error, for_each_error, near
from lemmata.verification.tactics.facts import Reason

k, s = z3.Ints("k s")


@proves(claims.never_settles)
def by_looking_at_the_spikes(proof: Proof) -> Theorem:
    def on_spikes(term: Expr) -> Expr:
        return z3.substitute(term, (tau, SPIKES), (f, ZERO))

    weighs = proof.cite(mass_bounds).where(tau=SPIKES, f=ZERO, n=0)
    fitting = proof.have("each hypothesis fits", on_spikes(fits(k, k + 1)), by=[fits])
    wrong = proof.have(
        "but only 0 is right", on_spikes(z3.And(z3.Not(correct(m + 1)), correct(0))), by=[correct], using=[m + 1]
    )
    steps: list[Reason] = [fitting.at(k=0), fitting.at(k=m), fitting.at(k=m + 1), wrong.at()]
    return proof.conclude(by=[move, draw, weighs.at(m=0), weighs.at(m=m + 1), *steps], defined_by=[weighs])


@proves(claims.union_bound)
def one_step_more_at_a_time(proof: Proof) -> Theorem:
    so_far, now = changing_between(m, k), changing_at(k)
    both = function(lambda s: so_far[s] + now[s])
    converge = proof.have(
        "every event has a probability",
        z3.And(summable(so_far), summable(now)),
        by=[series_comparison.at(a=so_far, b=mu), series_comparison.at(a=now, b=mu)],
    )
    added = proof.have(
        "two probabilities added",
        z3.And(summable(both), series(both) == series(so_far) + series(now)),
        by=[series_linear.at(c=both, x=1, a=so_far, y=1, b=now), converge.at()],
    )
    each = proof.induct(
        "each end",
        k,
        series(so_far) <= sum_below(k, lambda k: series(changing_at(k)), start=m),
        start=m,
        base_by=[finite_sum, series_of_one_term.at(a=changing_between(m, m), k=0)],
        by=[finite_sum, series_comparison.at(a=changing_between(m, k + 1), b=both), added.at()],
    )
    return proof.conclude(by=[each.at(k=M)], defined_by=[converge.where(m=m)])


@proves(claims.consistent)
def as_late_changes_are_rare(proof: Proof) -> Theorem:
    changing = changing_between(m, M)
    either = function(lambda s: SETTLED[s] + changing[s])
    quiet = z3.Not(some(lambda k: z3.And(k >= m, k < M, runs[s][k] != runs[s][k + 1])))
    same = proof.induct("a run with no change keeps h_m", k, runs[s][k] == runs[s][m], start=m, given=[quiet, k <= M])
    covered = proof.have(
        "so each run has settled or changes",
        mu[s] <= either[s],
        given=[s >= 0],
        by=[same.where(s=s), same.at(k=M)],
        using=[M],
    )
    law = [every_natural(lambda s: mu[s] >= 0), summable(mu)]
    settled, changed, one_change = (
        proof.have(
            f"{name} has a probability",
            summable(event),
            given=law,
            by=[series_comparison.at(a=event, b=mu)],
            alone=True,
        )
        for name, event in (
            ("settling", SETTLED),
            ("a late change", changing),
            ("a change at one step", changing_at(k)),
        )
    )
    worst = deciding(every_natural(lambda s: z3.And(mu[s] >= 0, mu[s] <= either[s])))
    certain = proof.have(
        "settling and a late change cover all runs",
        series(SETTLED) + series(changing) >= 1,
        by=[
            series_linear.at(c=either, x=1, a=SETTLED, y=1, b=changing),
            series_comparison.at(a=mu, b=either),
            settled.at(),
            changed.at(),
            covered.at(s=worst),
        ],
    )
    between = proof.induct(
        "the P_m from one step to another",
        k,
        sum_below(k, lambda k: series(changing_at(k)), start=m) == remainder(P, m) - remainder(P, k),
        start=m,
        given=[k <= M],
        by=[finite_sum],
    )
    settles = proof.have(
        "the remainder gets small",
        eventually(lambda k: near(remainder(P, k), 0)),
        given=[error > 0],
        by=[remainder_small.at(a=P, x=error), proof.cite(remainder_nonnegative).where(a=P)],
        using=[deciding(eventually(lambda k: z3.And(k >= 0, remainder(P, k) < error)))],
    )
    limit = for_each_error(proof, tends(function(lambda k: remainder(P, k)), 0), settles)
    steps: list[Reason] = [
        certain.at(),
        claims.union_bound.at(),
        between.at(k=M),
        remainder_nonnegative.at(a=P, n=M),
        limit.at(),
    ]
    return proof.conclude(by=steps, defined_by=[settled.at(), one_change])


EVEN = {"pi": ["1/4"] * 4, "m": 1}
example(claims.never_settles, **EVEN)
control(claims.never_settles, "BF keeps a refuted index", replace=(move, stubborn), witness=EVEN)
# On the comb, half the runs start on a wrong index and leave it at step 1.
HALF = {**COMB, "mu": ["1/2", "1/2"], "runs": [[1, 1, 2], [2, 2, 2]], "P": [0, "1/2"], "m": 0, "M": 2}
example(claims.consistent, **HALF)
control(
    claims.consistent,
    "the strategy need not be consistent",
    replace=(FITTING, M >= 0),
    witness={**HALF, "runs": [[1, 1, 1], [2, 2, 2]], "P": []},
)
RUNS = {"mu": ["1/2", "1/2"], "runs": [[0, 1, 1], [1, 1, 2]], "m": 0, "M": 2}
example(claims.union_bound, **RUNS)
control(claims.union_bound, "the last P_m is left out", replace=(M - m, M - m - 1), witness=RUNS)
