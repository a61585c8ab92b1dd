"""Proofs about the law of the output, and about one cap."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import Any

import z3

from lemmata.theory.axioms import series_bounded
from lemmata.theory.claim import Citation
from lemmata.theory.laws import total_variation
from lemmata.theory.means import average, average_ceiling, average_floor, average_scaled, series_of_sums, sum_floor
from lemmata.theory.numbers import finite_sum, sum_below
from lemmata.theory.remainders import remainder_nonnegative
from lemmata.theory.sums import sum_comparison, sum_linear
from lemmata.theory.terms import SEQUENCE, Definition, Expr, function, indicator, real, series, some_below, summable
from lemmata.theory.vinogradov import capping as claims
from lemmata.theory.vinogradov import oracle
from lemmata.theory.vinogradov.capping import (
    by_then,
    c,
    distance,
    excess,
    extents,
    just_then,
    listed_by_then,
    loss,
    output,
    size,
)
from lemmata.theory.vinogradov.chains import BOTTOM, TOP, k, longer, move, n, returns, running, running_is_chance, t
from lemmata.theory.vinogradov.lattice import E
from lemmata.theory.vinogradov.steering import same
from lemmata.verification import Proof, Theorem, bind, control, example, exhaustive, expect, proves
from lemmata.verification.checking.chain_laws import coupled_law
from lemmata.verification.checking.formal import Question
from lemmata.verification.kernel.statement import Statement
from lemmata.verification.kernel.translator import formal
from lemmata.verification.proofs.vinogradov.chains import P, Q, still_running
from lemmata.verification.proofs.vinogradov.instances import EMPTY, instance_of, marks
from lemmata.verification.proofs.vinogradov.steering import logic
from lemmata.verification.tactics.facts import Fact

i, j = z3.Ints("i j")


def chance(t: Expr | int) -> Citation:
    """Cite that P{T > t} lies between 0 and 1."""
    return running_is_chance.at(A=BOTTOM, C=TOP, t=t)


def outputs(proof: Proof, **values: Expr) -> Fact:
    """Cite the law of the output at any extent, and at any time that is not given."""
    return proof.cite(output).where(**values)


@proves(output)
def since_it_rises_and_stays_below_one(proof: Proof) -> Theorem:
    def onward(t: Expr) -> Expr:
        return function(lambda x: returns(move(P, x), move(Q, x), E, t))

    def bounds(t: Expr) -> list[Citation]:
        return [average_floor.at(a=onward(t), n=k + n, x=0, j=0), average_ceiling.at(a=onward(t), n=k + n, x=1, j=0)]

    now = returns(P, Q, E, t)
    between = proof.induct(
        "it is a probability", t, z3.And(now >= 0, now <= 1), general=[P, Q], by=[returns, *bounds(t)]
    )
    rises = proof.induct(
        "it never falls",
        t,
        now <= returns(P, Q, E, t + 1),
        general=[P, Q],
        base_by=[returns, between.at(t=1)],
        by=[returns, average_scaled.at(a=onward(t), x=1, b=onward(t + 1), n=k + n)],
    )
    terms, ends = just_then(E), {"P": BOTTOM, "Q": TOP}
    added = proof.induct("the partial sums", t, finite_sum(terms, 0, t + 1) == by_then(E, t), by=[finite_sum])
    each = proof.have(
        "the terms are not negative, and their sums at most 1",
        z3.And(terms[i] >= 0, finite_sum(terms, 0, i) <= 1),
        given=[i >= 0],
        by=[
            finite_sum,
            added.at(t=i - 1),
            rises.at(**ends, t=i - 1),
            between.at(**ends, t=i - 1),
            between.at(**ends, t=i),
        ],
    )
    converges = proof.have("so they converge", summable(terms), by=[series_bounded.at(a=terms, x=1), each]).at()
    rest = remainder_nonnegative.at(a=terms, n=t + 1)
    return proof.conclude(
        by=[between.at(**ends), added.at(), each, each.at(i=t), converges, rest], defined_by=[converges]
    )


@proves(claims.late)
def since_an_output_is_listed_at_most_once(proof: Proof) -> Theorem:
    def so_far(P: Expr, Q: Expr, t: Expr | int, end: Expr = size) -> Expr:
        return sum_below(end, lambda i: returns(P, Q, extents[i], t))

    def possible(P: Expr, Q: Expr, t: Expr | int, end: Expr = size) -> Expr:
        """Return the probability of having returned a listed extent, or of running still."""
        return so_far(P, Q, t, end) + running(P, Q, t)

    def onward(t: Expr | int, end: Expr = size) -> Expr:
        return function(lambda x: possible(move(P, x), move(Q, x), t, end))

    twice = logic(
        proof,
        "equal to one set, they are equal",
        same(extents[i], extents[j]),
        same(P, extents[i]),
        same(P, extents[j]),
    )
    found = z3.And(same(P, Q), some_below(i, lambda j: same(P, extents[j])))
    once = proof.induct(
        "before any draw, one extent at most counts",
        i,
        so_far(P, Q, 0, i) == indicator(found),
        given=[i <= size],
        by=[finite_sum, returns, twice.where(i=i, P=P)],
        using=[i],
    )
    first = proof.have(
        "so the total is at most 1",
        z3.And(possible(P, Q, 0) <= 1, z3.Or(same(P, Q), possible(P, Q, 0) == 1)),
        by=[once.at(i=size), running],
    )
    terms = proof.have(
        "one more extent, after one draw",
        z3.And(
            onward(t, z3.IntVal(0))[j] == still_running(P, Q, t)[j],
            z3.Implies(i >= 0, onward(t, i + 1)[j] == onward(t, i)[j] + returns(move(P, j), move(Q, j), extents[i], t)),
        ),
        by=[finite_sum],
    ).where(P=P, Q=Q, t=t, i=i)
    draws = {"first": 0, "n": k + n, "x": 1}
    newest = function(lambda x: returns(move(P, x), move(Q, x), extents[i], t))
    step = proof.induct(
        "the total obeys the chain's own recursion",
        i,
        possible(P, Q, t + 1, i) == z3.If(same(P, Q), possible(P, Q, 0, i), average(onward(t, i), k + n)),
        base_by=[
            finite_sum,
            running,
            average,
            terms,
            sum_linear.at(c=onward(t, z3.IntVal(0)), a=still_running(P, Q, t), y=0, b=newest, **draws),
        ],
        by=[
            finite_sum,
            returns,
            average,
            terms,
            sum_linear.at(c=onward(t, i + 1), a=onward(t, i), y=1, b=newest, **draws),
        ],
    )
    falls = proof.induct(
        "so it never rises",
        t,
        possible(P, Q, t + 1) <= possible(P, Q, t),
        general=[P, Q],
        base_by=[step.at(i=size, t=0), first.at(), first, average_ceiling.at(a=onward(0), n=k + n, x=1, j=0)],
        by=[step.at(i=size), step.at(i=size, t=t + 1), average_scaled.at(a=onward(t + 1), x=1, b=onward(t), n=k + n)],
    )
    later = proof.induct(
        "from time c on",
        t,
        possible(BOTTOM, TOP, t) <= possible(BOTTOM, TOP, c),
        start=c,
        by=[falls.at(P=BOTTOM, Q=TOP)],
    )
    rises = proof.have(
        "while what has been returned never falls",
        listed_by_then(t) <= listed_by_then(t + 1),
        by=[
            sum_comparison.at(a=listed_by_then(t).arg(0), b=listed_by_then(t + 1).arg(0), first=0, n=size),
            outputs(proof, t=t + 1),
        ],
    )
    earlier = proof.induct(
        "before time c", c, listed_by_then(t) <= listed_by_then(c), start=t, base_by=[], by=[rises.at(t=c)]
    )
    return proof.conclude(by=[later.at(), earlier.at(), chance(t), chance(c)], defined_by=[])


@proves(claims.one_cap)
def by_the_mass_that_is_cut_off(proof: Proof) -> Theorem:
    table = function(lambda i: just_then(extents[i]))
    law, early = function(lambda i: series(table[i])), function(lambda i: by_then(extents[i], c))
    ending, most = function(lambda t: sum_below(size, lambda i: table[i][t])), listed_by_then(c) + longer(c)
    converge = proof.have("each output has a probability", summable(table[i]), by=[output.at(E=extents[i], t=0)])
    added = proof.have(
        "these add up",
        z3.And(
            summable(ending),
            series(ending) == finite_sum(law, 0, size),
            finite_sum(ending, 0, t + 1) == sum_below(size, lambda i: finite_sum(table[i], 0, t + 1)),
        ),
        given=[t >= 0],
        by=[series_of_sums.at(table=table, m=t + 1, n=size), converge],
    )
    each = proof.have(
        "up to any time, to no more than what came by time c and what may come after",
        z3.And(ending[t] >= 0, finite_sum(ending, 0, t + 1) <= most),
        given=[t >= 0],
        by=[
            *(added.at(), claims.late.at(), outputs(proof, t=t)),
            sum_floor.at(a=function(lambda i: table[i][t]), n=size, x=0, j=-1),
            sum_comparison.at(
                a=function(lambda i: finite_sum(table[i], 0, t + 1)), b=listed_by_then(t).arg(0), first=0, n=size
            ),
        ],
    )
    partial = proof.have(
        "as partial sums",
        z3.And(ending[t] >= 0, finite_sum(ending, 0, t) <= most),
        given=[t >= 0],
        by=[finite_sum, each.at(), each.at(t=t - 1)],
    )
    whole = proof.have(
        "and so in the limit",
        finite_sum(law, 0, size) <= most,
        by=[series_bounded.at(a=ending, x=most), partial, added.at(t=0)],
    )
    cut, losses = function(lambda i: law[i] - early[i]), function(lambda i: excess(extents[i], c))
    one = proof.have(
        "an output loses no more than its late part",
        losses[i] <= cut[i],
        given=[longer(c) < 1],
        by=[loss, output.at(E=extents[i], t=c), chance(c)],
    )
    return proof.conclude(
        by=[
            *(distance, whole.at(), one, chance(c)),
            sum_comparison.at(a=losses, b=cut, first=0, n=size),
            sum_linear.at(c=cut, x=1, a=law, y=-1, b=early, first=0, n=size),
            sum_floor.at(a=losses, n=size, x=0, j=-1),
        ],
        defined_by=[converge],
    )


# One object without the one attribute. Every run takes one draw, and ends at the bottom or at the top.
BOTH = {**EMPTY, "extents": [[], [True]], "size": 2, "c": 0, "t": 1}
for claim in (output, claims.late, claims.one_cap):
    example(claim, **BOTH)
control(output, "one term fewer", replace=(t + 1, t), witness=BOTH)
control(claims.late, "the list may repeat", replace=(claims.LISTED[-1], z3.BoolVal(True)), witness={**BOTH, "size": 3})
control(claims.one_cap, "the next tail", replace=(longer(c), longer(c + 1)), witness=BOTH)

# The evaluator sums no endless series, and a run that can take two draws can take any number. On these tables, though,
# P{the output is E, and T = t} falls by one ratio from t = 2 on: the chance that a later draw leaves the pair apart.
# On the first table T = 0, the second is not square, and on the third a cap takes probability from two concepts.
RATIOS = {"1": Fraction(0), "10/00/00": Fraction(1, 5), "100/010/000": Fraction(1, 3)}


def with_geometric_series(term: Expr, ratio: Fraction, values: dict[str, Any]) -> Any:
    """Evaluate a term exactly, if each of its series falls by this ratio from its term 2 on."""
    a = z3.Const("a", SEQUENCE)
    instead: dict[Any, Definition] = {series: Definition("geometric", [a], a[0] + a[1] + a[2] / real(str(1 - ratio)))}
    return Question(Statement((), formal(term >= 0)), instead).evaluator(values).value(formal(term))


bind(claims.one_cap, distance=distance)


@exhaustive(
    claims.one_cap,
    [{"table": table, "c": cap} for table in RATIOS for cap in range(3)],
    over=f"the tables {', '.join(RATIOS)}, and c < 3",
)
def the_formal_distance_is_the_total_variation(instance: Any, distance: Callable[[Expr], Expr]) -> Iterator[Any]:
    context, ratio = oracle.Context.parse(instance["table"]), RATIOS[instance["table"]]
    law = coupled_law(context)
    capped, listed = law.within(instance["c"]), [marks(concept.extent, len(context.rows)) for concept in law]
    values = {**instance_of(context), "extents": listed, "size": len(listed), "c": instance["c"]}
    yield expect(total_variation(law, capped), with_geometric_series(distance(c), ratio, values), "the distance")
    # The gains add up to the same total as the losses, so the distance alone would not tell one from the other.
    for concept, extent in zip(law, listed, strict=True) if instance["c"] == 1 else ():
        observed = with_geometric_series(loss(E, c), ratio, {**values, "E": extent})
        yield expect(law[concept] - capped.get(concept, 0), observed, f"the loss of {concept}")


control(
    claims.one_cap,
    "half the distance, which keeps within the bound",
    distance=lambda c: distance(c) / 2,
    witness={"table": "10/00/00", "c": 1},
)
