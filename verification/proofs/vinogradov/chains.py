"""Proofs about the chains' probabilities. Each is an induction on the draws."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import z3

from lemmata.theory.analysis import power_positive
from lemmata.theory.laws import law_of, mixture
from lemmata.theory.means import average_ceiling, average_floor, average_scaled
from lemmata.theory.numbers import power, tends
from lemmata.theory.powers import power_of_chance, power_vanishes
from lemmata.theory.terms import Definition, Expr, every_below, function
from lemmata.theory.vinogradov import chains as claims
from lemmata.theory.vinogradov import oracle
from lemmata.theory.vinogradov.chains import (
    BOTTOM,
    SHARE,
    SWEEP,
    TOP,
    closed,
    j,
    k,
    longer,
    move,
    n,
    reaches,
    returns,
    running,
    running_is_chance,
    s,
    t,
    x,
)
from lemmata.theory.vinogradov.lattice import A, C, E, objects
from lemmata.theory.vinogradov.steering import (
    belongs,
    ends,
    extremes,
    falling,
    moves,
    rising,
    same,
    spare_draw,
    step,
    within,
)
from lemmata.verification import Proof, Theorem, control, evaluate, example, exhaustive, expect, proves
from lemmata.verification.checking.chain_laws import coupled_law
from lemmata.verification.proofs.quantified import error, eventually_within, for_each_error
from lemmata.verification.proofs.vinogradov.instances import EMPTY, instance_of
from lemmata.verification.proofs.vinogradov.steering import logic
from lemmata.verification.tactics.facts import Fact, Reason

P, Q, U, V = z3.Consts("P Q U V", objects.sort)
r, spare, wait = z3.Ints("r spare wait")

# With r + 1 draws to go, the good one is draw r if it belongs to E, and else a spare one that does.
SPARE = [spare >= 0, spare < k + n, belongs(spare, E)]
GOOD = z3.If(belongs(r, E), r, spare)


@proves(claims.ergodic)
def down_to_the_bottom_and_up_again(proof: Proof) -> Theorem:
    onward = function(lambda x: reaches(move(P, x), E, r))
    floor = partial(average_floor.at, a=onward, n=k + n, x=0)
    chance = proof.induct("no probability is negative", r, reaches(P, E, r) >= 0, general=[P], by=[reaches, floor(j=0)])
    possible = proof.have(
        "one good draw is enough",
        reaches(P, E, r + 1) > 0,
        given=[r >= 0, x >= 0, x < k + n, onward[x] > 0],
        by=[reaches, floor(j=x), chance.where(r=r)],
    )
    up = proof.induct(
        "k draws lead up to E",
        r,
        reaches(P, E, r) > 0,
        given=[*SPARE, r <= k, rising(P, E, r)],
        general=[P],
        base_by=[reaches, ends.at(A=P, r=0)],
        by=[possible.at(x=GOOD), step.at(A=P, x=GOOD)],
    )
    lowest = logic(
        proof,
        "the bottom is below E",
        z3.And(closed(P), within(P, E)),
        closed(E),
        falling(P, BOTTOM, k),
        same(P, BOTTOM),
    )
    attribute = z3.If(r < k + n, r, k)
    down = proof.induct(
        "and n or more draws before them lead down to the bottom",
        r,
        reaches(P, E, r) > 0,
        start=k,
        given=[*SPARE, falling(P, BOTTOM, r)],
        general=[P],
        base_by=[up.at(r=k), lowest.at(), ends.at(A=P, r=k), ends.at(A=P, E=BOTTOM, r=k), extremes.at()],
        by=[possible.at(x=attribute), step.at(A=P, E=BOTTOM, x=attribute), extremes.at(x=attribute)],
    )
    start = ends.at(E=BOTTOM, r=t), extremes.at()
    return proof.conclude(by=[spare_draw.at(), down.where(P=A, r=t), *start], defined_by=[])


@proves(claims.positive)
def from_both_sides(proof: Proof) -> Theorem:
    def floor(t: Expr, j: Expr) -> Any:
        return average_floor.at(a=function(lambda x: returns(move(P, x), move(Q, x), E, t)), n=k + n, x=0, j=j)

    chance = proof.induct(
        "no probability is negative", r, returns(P, Q, E, r) >= 0, general=[P, Q], by=[returns, floor(r, 0)]
    )
    between = logic(proof, "they can meet only at E", same(P, E), rising(P, E, r), falling(Q, E, r), same(P, Q))
    met = logic(proof, "and there they have met", same(P, Q), same(P, E), same(Q, E))
    shares = share_powers(proof)
    possible = proof.have(
        "one good draw has its share",
        returns(P, Q, E, wait + r + 1) >= power(SHARE, r + 1),
        given=[
            *(wait >= 0, r >= 0, x >= 0, x < k + n, z3.Implies(same(P, Q), same(P, E))),
            returns(move(P, x), move(Q, x), E, wait + r) >= power(SHARE, r),
        ],
        by=[returns, floor(wait + r, x), chance.where(r=wait + r), shares.at()],
    )
    steered = proof.induct(
        "r good draws end at E",
        r,
        returns(P, Q, E, wait + r) >= power(SHARE, r),
        given=[*SPARE, wait >= 0, r <= k + n, rising(P, E, r), falling(Q, E, r)],
        general=[P, Q],
        base_by=[returns, power, ends.at(A=P, r=0), ends.at(A=Q, r=0), met.at()],
        by=[possible.at(x=GOOD), step.at(A=P, x=GOOD), step.at(A=Q, x=GOOD), between.at(r=r + 1)],
    )
    start: list[Reason] = [ends.at(A=BOTTOM, r=k + n), ends.at(A=TOP, r=k + n), extremes.at(A=E), shares.at(r=k + n)]
    whole = steered.where(P=BOTTOM, Q=TOP, r=k + n, wait=t - k - n)
    return proof.conclude(by=[spare_draw.at(), whole, *start], defined_by=[])


def share_powers(proof: Proof) -> Fact:
    return proof.have(
        "the chance of r given draws",
        z3.And(
            power(SHARE, r) > 0,
            power(SHARE, r) <= 1,
            power(SHARE, r + 1) == power(SHARE, r) / (k + n),
            power(SHARE, r + 1) <= 1,
        ),
        given=[r >= 0],
        by=[power, power_positive.at(x=SHARE, k=r), power_of_chance.at(x=SHARE, k=r)],
    )


def still_running(P: Expr, Q: Expr, t: Expr) -> Expr:
    """Return, for each draw x, the probability that the pair takes more than t draws after it."""
    return function(lambda x: running(move(P, x), move(Q, x), t))


@proves(running_is_chance)
def as_an_average_of_probabilities(proof: Proof) -> Theorem:
    after = {"a": still_running(P, Q, t), "n": k + n, "j": 0}
    each = proof.induct(
        "from any pair",
        t,
        z3.And(running(P, Q, t) >= 0, running(P, Q, t) <= 1),
        general=[P, Q],
        by=[running, average_floor.at(x=0, **after), average_ceiling.at(x=1, **after)],
    )
    return proof.conclude(by=[each.at(P=A, Q=C)], defined_by=[])


@proves(claims.restart)
def since_bottom_and_top_are_slowest(proof: Proof) -> Theorem:
    def nested(U: Expr, P: Expr, Q: Expr, V: Expr) -> Expr:
        return z3.And(within(U, P), within(P, Q), within(Q, V))

    def in_order(x: Expr) -> Expr:
        inner, outer = still_running(P, Q, t)[x], still_running(U, V, t)[x]
        return z3.Implies(nested(*(move(extent, x) for extent in (U, P, Q, V))), inner <= outer)

    squeezed = logic(proof, "when the outer pair has met, so has the inner", same(P, Q), nested(U, P, Q, V), same(U, V))
    kept = proof.have(
        "one draw keeps the inner pair ahead",
        running(P, Q, t + 1) <= running(U, V, t + 1),
        given=[t >= 0, nested(U, P, Q, V), every_below(k + n, in_order)],
        by=[
            running,
            squeezed.at(),
            running_is_chance.at(A=U, C=V, t=t + 1),
            *(proof.cite(moves).where(A=low, C=high) for low, high in ((U, P), (P, Q), (Q, V))),
            average_scaled.at(a=still_running(P, Q, t), x=1, b=still_running(U, V, t), n=k + n),
        ],
    )
    first = proof.have(
        "it is not behind at the start",
        running(P, Q, 0) <= running(U, V, 0),
        given=[nested(U, P, Q, V)],
        by=[running, squeezed.at()],
    )
    ahead = proof.induct(
        "so the inner pair meets no later",
        t,
        running(P, Q, t) <= running(U, V, t),
        given=[nested(U, P, Q, V)],
        general=[U, P, Q, V],
        base_by=[first.at()],
        by=[kept.at()],
        quantifiers=True,
    )
    later = proof.induct(
        "after t draws, the rest is no slower than a fresh run",
        t,
        running(P, Q, s + t) <= longer(s) * running(P, Q, t),
        given=[closed(P), closed(Q), within(P, Q)],
        general=[P, Q],
        base_by=[running, ahead.at(U=BOTTOM, V=TOP, t=s), extremes.at(A=P), extremes.at(A=Q)],
        by=[
            running,
            *(proof.cite(moves).where(A=low, C=Q) for low in (P, Q)),
            average_scaled.at(a=still_running(P, Q, s + t), x=longer(s), b=still_running(P, Q, t), n=k + n),
        ],
    )
    return proof.conclude(by=[later.at(P=BOTTOM, Q=TOP), extremes.at(A=TOP)], defined_by=[])


@proves(claims.sweep)
def to_the_top_or_to_the_bottom(proof: Proof) -> Theorem:
    met = logic(proof, "two extents at one end have met", same(P, Q), same(P, E), same(Q, E))
    possible = proof.have(
        "one good draw has its share",
        running(P, Q, r + 1) <= 1 - power(SHARE, r + 1),
        given=[r >= 0, x >= 0, x < k + n, still_running(P, Q, r)[x] <= 1 - power(SHARE, r)],
        by=[
            running,
            average_ceiling.at(a=still_running(P, Q, r), n=k + n, x=1, j=x),
            proof.cite(running_is_chance).where(t=r),
            share_powers(proof).at(),
        ],
    )

    def swept(name: str, course: Definition, end: Expr, first: Any, count: Expr) -> Fact:
        draw = first + r
        steered = proof.induct(
            name,
            r,
            running(P, Q, r) <= 1 - power(SHARE, r),
            given=[r <= count, course(P, end, draw), course(Q, end, draw)],
            general=[P, Q],
            base_by=[running, power, met.at(E=end), extremes.at(), *(ends.at(A=X, E=end, r=first) for X in (P, Q))],
            by=[possible.at(x=draw), extremes.at(x=draw), *(step.at(A=X, E=end, x=draw, r=draw) for X in (P, Q))],
        )
        start = [cited for X in (BOTTOM, TOP) for cited in (ends.at(A=X, E=end, r=first + count), extremes.at(A=X))]
        whole = steered.at(P=BOTTOM, Q=TOP, r=count)
        return proof.have("from bottom and top", longer(count) <= 1 - power(SHARE, count), by=[whole, *start]).at()

    up = swept("all the objects lead to the top", rising, TOP, 0, k)
    down = swept("all the attributes lead to the bottom", falling, BOTTOM, k, n)
    return proof.conclude(by=[up, down], defined_by=[])


@proves(claims.terminates)
def round_by_round(proof: Proof) -> Theorem:
    rate, rounds, time = 1 - power(SHARE, SWEEP), z3.Int("rounds"), z3.Int("time")
    chance = proof.cite(running_is_chance).where(A=BOTTOM, C=TOP)
    one = proof.have(
        "one round",
        z3.And(longer(SWEEP) <= rate, rate >= 0, rate < 1),
        by=[claims.sweep.at(), share_powers(proof).at(r=SWEEP)],
    )
    tail = proof.induct(
        "each round has that chance again",
        rounds,
        longer(time) <= power(rate, rounds),
        given=[time >= rounds * SWEEP],
        general=[time],
        base_by=[power, chance.at(t=time)],
        by=[power, one.at(), claims.restart.at(s=SWEEP, t=time - SWEEP), chance.at(t=SWEEP), chance.at(t=time - SWEEP)],
    )
    start = rounds * SWEEP
    near = eventually_within(function(longer), 0)
    small = proof.have(
        "after enough rounds, the tail is below any error",
        near,
        given=[rounds >= 0, error > 0, power(rate, rounds) < error],
        by=[tail.where(rounds=rounds), chance],
        using=[start],
    )
    eventually = proof.have(
        "and enough rounds exist",
        near,
        given=[error > 0],
        by=[small.where(error=error), one.at(), power_vanishes.at(x=rate, y=error)],
    )
    limit = for_each_error(proof, tends(function(longer), 0), eventually).at()
    return proof.conclude(by=[limit, tail.at(rounds=j, time=t)], defined_by=[])


ONE = {**EMPTY, "A": [1], "E": [], "j": 1, "s": 1, "t": 2}
for claim in (claims.ergodic, claims.positive, claims.sweep, claims.terminates, claims.restart, running_is_chance):
    example(claim, **ONE)
control(claims.ergodic, "k + n - 2 draws are enough", replace=(t >= k + n, t >= k + n - 2), witness={**ONE, "t": 0})
control(claims.positive, "E need not be closed", replace=(closed(E), z3.BoolVal(True)), witness={**ONE, "I": [[1]]})
control(
    running_is_chance, "it is never 1", replace=(running(A, C, t) <= 1, running(A, C, t) < 1), witness={**ONE, "t": 0}
)
control(
    claims.restart,
    "the second run is one draw longer",
    replace=(longer(t), longer(t + 1)),
    witness={**ONE, "s": 0, "t": 0},
)
TWO = {**instance_of(oracle.Context.parse("01/10")), "j": 1, "t": 2}
control(claims.sweep, "each draw is a good one", replace=(SHARE, 1), witness=TWO)
control(claims.terminates, "each draw is a good one", replace=(SHARE, 1), witness=TWO)


# On a square table, a fair coin between objects and attributes would pass for a uniform draw.
@exhaustive(running_is_chance, [{"table": "10/00/00", "t": t} for t in range(3)], over="the table 10/00/00, and t < 3")
def the_formal_probabilities_are_the_oracles(instance: Any) -> Iterator[Any]:
    context, draws = oracle.Context.parse(instance["table"]), instance["t"]
    coupled, monotonic = coupled_law(context), law_of([(oracle.top(context), 1)])
    for _ in range(draws):
        monotonic = mixture(monotonic, partial(oracle.monotonic_step, context))
    ended = coupled.length_cdf(draws)
    yield expect(1 - ended, evaluate(longer(t), {**instance_of(context), "t": draws}), "P{T > t}")
    for concept in oracle.concepts(context):
        values = {**instance_of(context, E=concept.extent), "t": draws}
        yield expect(monotonic.get(concept, 0), evaluate(reaches(TOP, E, t), values), "the monotonic chain")
        yield expect(
            ended * coupled.within(draws).get(concept, 0), evaluate(returns(BOTTOM, TOP, E, t), values), "the output"
        )
