"""Proofs about the coupled chain on the contranominal scale: a coupon collector, and a symmetry."""

from fractions import Fraction
from typing import Any

import z3

from lemmata.theory.axioms import limit_is_series
from lemmata.theory.means import average, count, count_one_more, count_range, sum_in_pairs, sum_of_two_values
from lemmata.theory.numbers import finite_sum, sum_below
from lemmata.theory.rates import limit_dominated
from lemmata.theory.terms import Definition, Expr, every, every_below, function, real, series, summable, within
from lemmata.theory.vinogradov import boolean as claims
from lemmata.theory.vinogradov import oracle
from lemmata.theory.vinogradov.boolean import SCALE, collecting, harmonic, settles, u
from lemmata.theory.vinogradov.chains import (
    BOTTOM,
    TOP,
    attribute_at,
    k,
    longer,
    move,
    n,
    numbered,
    object_at,
    object_number,
    returns,
    running,
    t,
    terminates,
    x,
)
from lemmata.theory.vinogradov.lattice import A, C, E, G, I, extent, g, intent, m, objects
from lemmata.theory.vinogradov.steering import same
from lemmata.verification import Proof, Theorem, control, example, exhaustive, expect, proves
from lemmata.verification.checking.chain_laws import coupled_law
from lemmata.verification.proofs.vinogradov.chains import P, Q, U, V, still_running
from lemmata.verification.proofs.vinogradov.instances import contranominal, instance_of
from lemmata.verification.proofs.vinogradov.steering import logic
from lemmata.verification.tactics.facts import Reason

i = z3.Int("i")
IS_DRAW = [x >= 0, x < n + n]


@proves(settles)
def since_every_set_is_an_extent(proof: Proof) -> Theorem:
    def lacked(g: Expr, m: Expr) -> Expr:
        """State that g, and no other object, lacks m."""
        return every(lambda h: I[h][m] == (h != g), G)

    own = attribute_at[object_number[g]]
    lacks = proof.have("an attribute is lacked by its own object alone", lacked(g, own), by=[numbered], using=[g])
    closure = logic(
        proof, "so a closure adds no object", z3.And(extent(intent(P))[g] == P[g], z3.Not(BOTTOM[g])), lacked(g, m)
    )
    column = logic(
        proof,
        "an attribute keeps the objects that have it",
        move(A, x)[g] == z3.And(A[g], I[g][attribute_at[x - k]]),
        x >= k,
    )
    added = objects.either(A, objects.only(object_at[x]))
    row = proof.have(
        "an object is added", z3.Implies(x < k, move(A, x)[g] == extent(intent(added))[g]), by=[move], alone=True
    )
    reasons: list[Reason] = [
        lacks.at(),
        closure.at(P=added, m=own),
        column.at(),
        row.at(),
        objects.either,
        objects.only,
        numbered,
    ]
    return proof.conclude(by=reasons, using=[g])


def unsettled(P: Expr, Q: Expr) -> Expr:
    """Return the numbers of the objects on which two extents differ."""
    return function(lambda i: P[object_at[i]] != Q[object_at[i]])


@proves(claims.coupons)
def by_counting_the_unsettled_objects(proof: Proof) -> Theorem:
    left, moved = count(unsettled(P, Q), n), unsettled(move(P, x), move(Q, x))
    met = proof.have(
        "the chains have met when no object is unsettled",
        z3.And(same(P, Q) == (left == 0), left >= 0),
        by=[count_range.at(S=unsettled(P, Q), n=n), same, numbered],
        quantifiers=True,
    )
    coupon = z3.If(x < n, x, x - n)
    one = proof.have(
        "a draw settles its own object",
        moved[i] == z3.And(unsettled(P, Q)[i], i != coupon),
        given=[*IS_DRAW, i >= 0, i < n],
        by=[settles.at(A=extent, g=object_at[i]) for extent in (P, Q)],
    )
    fewer = proof.have(
        "so it lowers the count, if that object was unsettled",
        count(moved, n) == left - z3.If(unsettled(P, Q)[coupon], 1, 0),
        given=IS_DRAW,
        by=[count_one_more.at(S=moved, T=unsettled(P, Q), j=coupon, n=n), one.where(P=P, Q=Q, x=x), one.at(i=coupon)],
    )
    after = still_running(P, Q, t)
    pairs, new, old = function(lambda i: after[i] + after[n + i]), collecting(left - 1, t), collecting(left, t)
    known = every_below(n + n, lambda x: after[x] == collecting(count(unsettled(move(P, x), move(Q, x)), n), t))
    pair = proof.have(
        "an object and its attribute do the same",
        pairs[i] == z3.If(unsettled(P, Q)[i], 2 * new, 2 * old),
        given=[known, i >= 0, i < n],
        by=[fewer.at(x=i), fewer.at(x=n + i)],
    )
    total = proof.have(
        "the sum over all draws",
        finite_sum(after, 0, k + n) == left * (2 * new) + (n - left) * (2 * old),
        given=[known],
        by=[
            sum_in_pairs.at(a=after, b=pairs, n=n),
            sum_of_two_values.at(a=pairs, S=unsettled(P, Q), n=n, x=2 * new, y=2 * old),
            pair.where(P=P, Q=Q, t=t),
        ],
    )
    step = proof.have(
        "one draw is one coupon",
        running(P, Q, t + 1) == collecting(left, t + 1),
        given=[t >= 0, known],
        by=[running, collecting, average, total.at(), met.at()],
    )
    first = proof.have("no draws", running(P, Q, 0) == collecting(left, 0), by=[running, collecting, met.at()])
    each = proof.induct(
        "from any pair",
        t,
        running(P, Q, t) == collecting(left, t),
        general=[P, Q],
        base_by=[first.at()],
        by=[step.at()],
    )
    every_one = proof.induct(
        "at the start every object is unsettled",
        i,
        count(unsettled(BOTTOM, TOP), i) == i,
        by=[count, settles.at(x=0, g=object_at[i]), objects.all],
    )
    return proof.conclude(by=[each.at(P=BOTTOM, Q=TOP), every_one.at(i=n)], defined_by=[])


@proves(claims.collector)
def coupon_by_coupon(proof: Proof) -> Theorem:
    def waited(u: Expr, t: Expr) -> Expr:
        return sum_below(t, lambda t: collecting(u, t))

    def short(u: Expr, t: Expr) -> Expr:
        """Return what the first t tails lack of n H_u, the mean wait for u given coupons."""
        return n * harmonic(u) - waited(u, t)

    new = real(u) / real(n)
    sums = proof.induct(
        "the partial sums, by the first draw",
        t,
        waited(u, t + 1) == z3.If(u > 0, 1 + new * waited(u - 1, t) + (1 - new) * waited(u, t), 0),
        by=[finite_sum, collecting],
    )
    solves = proof.have(
        "n H_u solves the same recurrence",
        short(u, t + 1) == z3.If(u > 0, new * short(u - 1, t) + (1 - new) * short(u, t), 0),
        given=[u >= 0],
        by=[
            sums.at(),
            proof.have(
                "one more term",
                harmonic(u) == z3.If(u > 0, harmonic(u - 1) + 1 / real(u), 0),
                given=[u >= 0],
                by=[finite_sum],
            ).at(),
        ],
    )
    small = proof.induct("0 <= H_u <= u", u, z3.And(harmonic(u) >= 0, harmonic(u) <= u), by=[finite_sum])

    def bounded(short: Expr, tail: Expr) -> Expr:
        return z3.And(short >= 0, short <= n * n * tail)

    a, b, c, d = z3.Reals("a b c d")
    mixed = proof.have(
        "a mixture keeps the bounds",
        bounded(new * a + (1 - new) * b, new * c + (1 - new) * d),
        given=[u >= 0, u <= n, bounded(a, c), bounded(b, d)],
    )
    none = proof.have(
        "no draws",
        z3.And(waited(u, z3.IntVal(0)) == 0, collecting(u, 0) == z3.If(u > 0, 1, 0)),
        by=[finite_sum, collecting],
    )
    whole = proof.have(
        "at first all is short", z3.And(n * a >= 0, n * a <= z3.If(u > 0, n * n, 0)), given=[a >= 0, a <= u, u <= n]
    )
    each = proof.induct(
        "so the shortfall dies away with the tail",
        t,
        bounded(short(u, t), collecting(u, t)),
        given=[u >= 0, u <= n],
        general=[u],
        base_by=[none.at(), small.at(), whole.at(a=harmonic(u))],
        by=[
            collecting,
            solves.at(),
            mixed.at(a=short(u - 1, t), b=short(u, t), c=collecting(u - 1, t), d=collecting(u, t)),
        ],
        using=[u - 1],
    )
    return proof.conclude(by=[each.at(u=n)], defined_by=[])


mirrored = Definition(
    "mirrored",
    [P, Q, U, V],
    every(lambda g: z3.If(C[g] == E[g], z3.And(U[g] == P[g], V[g] == Q[g]), z3.And(U[g] != Q[g], V[g] != P[g])), G),
    context=[C, E],
    meaning="the pair U, V is the pair P, Q, reflected in the objects on which C and E differ",
)


@proves(claims.uniform)
def by_exchanging_objects_with_attributes(proof: Proof) -> Theorem:
    def twin(x: Expr) -> Expr:
        own = object_at[z3.If(x < n, x, x - n)]
        return z3.If(C[own] == E[own], x, z3.If(x < n, n + x, x - n))

    def still(x: Expr, y: Expr) -> Expr:
        return mirrored(move(P, x), move(Q, x), move(U, y), move(V, y))

    one = function(lambda x: returns(move(P, x), move(Q, x), C, t))
    other = function(lambda x: returns(move(U, x), move(V, x), E, t))
    reflected = mirrored(P, Q, U, V)
    y = z3.Int("y")
    kept = proof.have(
        "twin draws keep two pairs mirrored",
        still(x, y),
        given=[*IS_DRAW, y == twin(x), reflected],
        by=[
            mirrored,
            numbered,
            *(proof.cite(settles).where(A=extent, x=draw) for extent, draw in ((P, x), (Q, x), (U, y), (V, y))),
        ],
    )
    ends = proof.have(
        "mirrored pairs meet together, one at C and one at E",
        z3.And(same(P, Q) == same(U, V), z3.Implies(same(P, Q), same(P, C) == same(U, E))),
        given=[reflected],
        by=[mirrored, same],
        quantifiers=True,
        alone=True,
    )
    known = every(lambda x: every(lambda y: z3.Implies(still(x, y), one[x] == other[y])))
    pairs = function(lambda i: one[i] + one[n + i])
    pair = proof.have(
        "an object and its attribute, taken together",
        pairs[i] == other[i] + other[n + i],
        given=[known, reflected, i >= 0, i < n],
        by=[kept.at(x=first, y=second) for first in (i, n + i) for second in (i, n + i)],
    )
    agree = returns(P, Q, C, t) == returns(U, V, E, t)
    step = proof.have(
        "one more draw",
        z3.substitute(agree, (t, t + 1)),
        given=[t >= 0, known, reflected],
        by=[
            returns,
            average,
            ends.at(),
            pair.where(P=P, Q=Q, U=U, V=V, t=t),
            *(sum_in_pairs.at(a=terms, b=pairs, n=n) for terms in (one, other)),
        ],
    )
    first = proof.have("no draws", z3.substitute(agree, (t, z3.IntVal(0))), given=[reflected], by=[returns, ends.at()])
    each = proof.induct(
        "from any mirrored pairs",
        t,
        agree,
        given=[reflected],
        general=[P, Q, U, V],
        base_by=[first.at()],
        by=[step.at()],
        quantifiers=True,
    )
    start = proof.have(
        "bottom and top mirror themselves",
        mirrored(BOTTOM, TOP, BOTTOM, TOP),
        by=[mirrored, objects.all, proof.cite(settles).where(A=A, x=0)],
    )
    return proof.conclude(by=[each.at(P=BOTTOM, Q=TOP, U=BOTTOM, V=TOP), start.at()], defined_by=[])


@proves(claims.boolean)
def as_the_limit_of_the_partial_sums(proof: Proof) -> Theorem:
    tails, mean = function(longer), n * harmonic(n)
    so_far = finite_sum(tails, 0, i)
    alike = proof.induct(
        "the tails are the collector's",
        i,
        so_far == sum_below(i, lambda t: collecting(n, t)),
        by=[finite_sum, claims.coupons.at(t=i)],
    )
    close = proof.have(
        "their partial sums are near n H_n",
        within(so_far, mean, n * n * longer(i)),
        given=[i >= 0],
        by=[alike.at(), claims.collector.at(t=i), claims.coupons.at(t=i)],
    )
    partial_sums = function(lambda i: finite_sum(tails, 0, i))
    summed = proof.have(
        "and the tails vanish",
        z3.And(summable(tails), series(tails) == mean),
        by=[
            limit_is_series.at(a=tails, x=mean),
            limit_dominated.at(a=partial_sums, b=tails, x=mean, y=n * n, first=0),
            terminates.at(j=0, t=0),
            close,
        ],
    )
    return proof.conclude(by=[claims.uniform.at(), summed.at()], defined_by=[summed.at()])


TWO = {**instance_of(contranominal(2), A=[], C=[], E=[0]), "g": 0, "x": 0, "t": 1}
LOPSIDED = {**TWO, **instance_of(oracle.Context.parse("10/00"))}
for claim in (settles, claims.coupons, claims.uniform, claims.boolean):
    example(claim, **TWO)
    control(
        claim, "any square table will do", replace=(SCALE[-1], z3.BoolVal(True)), witness={**LOPSIDED, "g": 0, "x": 1}
    )
control(claims.collector, "H_(n-1) for H_n", replace=(harmonic(n), harmonic(n - 1)), witness={"n": 1, "t": 1})


@exhaustive(claims.boolean, range(1, 5), over="n from 1 to 4", deep=range(5, 7))
def the_exact_law(size: int) -> Any:
    law = coupled_law(contranominal(size))
    yield expect(size * sum(Fraction(1, coupon + 1) for coupon in range(size)), law.mean_length, "E T")
    yield expect([Fraction(1, 2**size)] * 2**size, list(law.values()), "the output law")
