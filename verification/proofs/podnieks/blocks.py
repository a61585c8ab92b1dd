"""Proofs about the sum of the Z, and the averaging step."""

import z3

from lemmata.theory.numbers import finite_sum, sum_below
from lemmata.theory.podnieks import blocks as claims
from lemmata.theory.podnieks.blocks import (
    a,
    after_cut,
    astray,
    c,
    chance,
    held,
    hits,
    k,
    mu,
    promise,
    r,
    states,
    tail,
    tail_step,
    w,
    z_law,
    z_mean,
)
from lemmata.theory.sums import sum_linear, sum_with_one_exception, term_above_mean
from lemmata.theory.terms import Definition, Expr, function, indicator, real
from lemmata.verification import Proof, Theorem, control, example, proves
from lemmata.verification.tactics.facts import Fact

s, count = z3.Ints("s count")


def each_is_a_chance(proof: Proof) -> Fact:
    return proof.have("a chance is a probability", z3.And(chance(k) >= 0, chance(k) <= 1), by=[chance])


@proves(claims.z_mean_step)
def by_shifting_the_sum(proof: Proof) -> Theorem:
    def partial(end: Expr, r: Expr, shift: int = 0) -> Expr:
        return sum_below(end, lambda c: w[c + shift] * z_law(r, c))

    outside = proof.induct(
        "the sum lies in 0 .. r", r, z_law(r, c) == 0, given=[z3.Or(c < 0, c > r)], general=[c], by=[z_law]
    )
    shifted = proof.induct(
        "the partial sums",
        count,
        partial(count + 1, r + 1) == chance(r + 1) * partial(count, r, 1) + (1 - chance(r + 1)) * partial(count + 1, r),
        base_by=[finite_sum, z_law, outside.at(c=-1)],
        by=[finite_sum, z_law],
    )
    last = proof.have(
        "the last term is zero", partial(r + 2, r) == partial(r + 1, r), by=[finite_sum, outside.at(c=r + 1)]
    )
    return proof.conclude(by=[z_mean, shifted.at(count=r + 1), last.at()], defined_by=[])


control(claims.z_mean_step, "Z_r for Z_(r+1)", replace=(chance(r + 1), chance(r)))


@proves(tail_step)
def as_the_mean_of_an_indicator(proof: Proof) -> Theorem:
    def terms(reached: Expr) -> Expr:
        return function(lambda c: indicator(reached(c)) * z_law(r, c))

    later, earlier = terms(lambda c: c + 1 >= a), terms(lambda c: c >= a - 1)
    recurrence = proof.have(
        "the recurrence",
        tail(r + 1, a) == chance(r + 1) * tail(r, a - 1) + (1 - chance(r + 1)) * tail(r, a),
        by=[
            tail,
            z_mean,
            claims.z_mean_step.at(w=function(lambda c: indicator(c >= a))),
            sum_linear.at(c=later, x=1, a=earlier, y=0, b=earlier, first=0, n=r + 1),
        ],
    )
    bounded = proof.induct(
        "so a tail is one too",
        r,
        z3.And(tail(r, a) >= 0, tail(r, a) <= 1),
        general=[a],
        base_by=[tail, z_mean, finite_sum, z_law],
        by=[recurrence.at(), each_is_a_chance(proof).at(k=r + 1)],
    )
    return proof.conclude(by=[recurrence.at(), bounded.at()], defined_by=[])


control(tail_step, "the two tails are exchanged", replace=(tail(r, a - 1), tail(r, a + 1)))


@proves(claims.averaging)
def by_the_mean_over_all_cuts(proof: Proof) -> Theorem:
    recurrence = proof.have(
        "the recurrence",
        r * tail(r, a) == tail(r - 1, a - 1) + (r - 1) * tail(r - 1, a),
        by=[chance, tail_step.at(r=r - 1)],
    )
    need, outside = k - hits[s], indicator(z3.Or(held[s] < 0, held[s] >= r))
    cut = function(lambda x: tail(r - 1, need - z3.If(held[s] == x, 1, 0)))
    gain = tail(r - 1, need - 1) - tail(r - 1, need)
    one_state = proof.have(
        "in one state, only the cut of the index held is a hit",
        finite_sum(cut, 0, r) >= r * tail(r, need) - outside,
        by=[
            sum_with_one_exception.at(a=cut, first=0, n=r, x=tail(r - 1, need), j=held[s], y=gain),
            recurrence.at(a=need),
            tail_step.at(r=r - 1, a=need),
            tail_step.at(r=r - 1, a=need - 1),
        ],
    )

    def cuts(states: Expr) -> Expr:
        return function(lambda x: after_cut(states, x))

    none = proof.have(
        "no states",
        finite_sum(cuts(z3.IntVal(0)), 0, r) == 0,
        by=[after_cut, finite_sum, sum_with_one_exception.at(a=cuts(z3.IntVal(0)), first=0, n=r, x=0, j=0, y=0)],
    )
    x = z3.Int("x")
    term = proof.have(
        "one more state, for one cut",
        after_cut(s + 1, x) == after_cut(s, x) + mu[s] * cut[x],
        given=[s >= 0],
        by=[after_cut, finite_sum],
    )
    one_more = proof.have(
        "one more state, for all cuts",
        finite_sum(cuts(s + 1), 0, r) == finite_sum(cuts(s), 0, r) + mu[s] * finite_sum(cut, 0, r),
        given=[s >= 0],
        by=[sum_linear.at(c=cuts(s + 1), x=1, a=cuts(s), y=mu[s], b=cut, first=0, n=r), term.where(s=s)],
    )
    totals = proof.have(
        "one more state, for V and d",
        z3.And(promise(s + 1) == promise(s) + mu[s] * tail(r, need), astray(s + 1) == astray(s) + mu[s] * outside),
        given=[s >= 0],
        by=[promise, astray, finite_sum],
    )
    summed = proof.induct(
        "the sum over all cuts",
        s,
        finite_sum(cuts(s), 0, r) >= r * promise(s) - astray(s),
        given=[s <= states],
        base_by=[none.at(), promise, astray, finite_sum],
        by=[one_more.at(), one_state.at(), totals.at()],
    )
    best = term_above_mean.at(a=cuts(states), first=0, n=r, x=promise(states) - astray(states) / r)
    return proof.conclude(by=[recurrence.at(), summed.at(s=states), best], defined_by=[])


LOST = {"r": 2, "a": 1, "k": 1, "states": 2, "mu": ["1/3", "2/3"], "held": [0, 7], "hits": []}
example(claims.averaging, **LOST)
control(
    claims.averaging,
    "no loss at all",
    replace=(astray, Definition("none", [states], real(0), context=[mu, held, r])),
    witness={**LOST, "mu": [0, 1]},
)
