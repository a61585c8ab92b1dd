"""The proof of the lazy chain's speed-up, from the polars that the shipped steps compute."""

import z3

from lemmata.impl.fca import cbo
from lemmata.theory.axioms import square_root
from lemmata.theory.means import average, count, sum_of_two_values
from lemmata.theory.rates import limit_at_root_rate
from lemmata.theory.terms import Expr, function, real, sqrt, within
from lemmata.theory.vinogradov.chains import k, n, t
from lemmata.theory.vinogradov.speedup import SPEEDUP, Cost, cost, holds_intent, polars, speedup, table
from lemmata.verification import Proof, Theorem, bind, control, proves
from lemmata.verification.tactics.facts import Fact


class _Counter:
    """Stands in for a context. The steps never branch on a set, so any sets will do."""

    polars = 0

    def row(self, _: int) -> int:
        return 0

    def extent(self, _: int) -> int:
        self.polars += 1
        return 0

    column, intent = row, extent


def eager_cost(_: bool, is_object: bool) -> int:
    (cbo.add_object if is_object else cbo.add_attribute)(counter := _Counter(), 0, 0, 0)
    return counter.polars


def lazy_cost(holds_intent: bool, is_object: bool) -> int:
    (cbo.lazy_object if is_object else cbo.lazy_attribute)(counter := _Counter(), 0, holds_intent, 0)
    return counter.polars


bind(speedup, eager_cost=eager_cost, lazy_cost=lazy_cost)
i = z3.Int("i")
d, s, u, v = z3.Reals("d s u v")


@proves(speedup)
def by_the_chance_that_the_kind_changes(proof: Proof, eager_cost: Cost, lazy_cost: Cost) -> Theorem:
    objects, share = function(lambda x: x < k), real(k) / real(k + n)
    counted = proof.induct("k draws are objects", i, count(objects, i) == z3.If(i < k, i, k), by=[count])

    def after(is_object: Expr | bool) -> Expr:
        return cost[holds_intent][is_object] + polars(cost, is_object, i)

    terms = function(lambda x: after(x < k))
    step = proof.have(
        "only the kind of a draw matters",
        polars(cost, holds_intent, i + 1) == share * after(True) + (1 - share) * after(False),
        given=[i >= 0],
        by=[
            polars,
            average,
            counted.at(i=k + n),
            sum_of_two_values.at(a=terms, S=objects, n=k + n, x=after(True), y=after(False)),
        ],
    )

    def from_both_sides(name: str, costs: Expr, first: tuple[Expr, Expr], each: Expr) -> Fact:
        def steps(i: Expr) -> list[Fact]:
            return [step.at(cost=costs, holds_intent=z3.BoolVal(side), i=i) for side in (False, True)]

        means = [polars(costs, side, i) == first[side] + (i - 1) * each for side in (False, True)]
        return proof.induct(name, i, z3.And(means), start=1, base_by=[polars, *steps(0)], by=steps(i))

    changes = 2 * share * (1 - share)
    eager, lazy = (polars(table(costs), False, i) for costs in (eager_cost, lazy_cost))
    always = from_both_sides("an eager step takes one polar", table(eager_cost), (real(1), real(1)), real(1))
    seldom = from_both_sides("a lazy step takes one if the kind changes", table(lazy_cost), (share, 1 - share), changes)
    odds = proof.have(
        "the speed-up is the inverse of that chance",
        z3.And(share > 0, share < 1, SPEEDUP * changes == 1, SPEEDUP >= 2),
    ).at()
    ratio = proof.have(
        "the first step counts for less and less",
        z3.And(d > 0, d == u + (v - 1) / s, within(v / d, s, 2 * s * s / v)),
        given=[u > 0, u < 1, v >= 1, s * (2 * u * (1 - u)) == 1, d == u + (v - 1) * (2 * u * (1 - u))],
        alone=True,
    )
    weaker = proof.have(
        "1/t is at most 1/sqrt t",
        within(u / d, s, 2 * s * s / sqrt(v)),
        given=[v >= 1, u == v, d > 0, within(v / d, s, 2 * s * s / v)],
        by=[square_root.at(v)],
        alone=True,
    )
    counts = proof.have(
        "the two mean counts",
        z3.And(
            eager == i,
            lazy > 0,
            lazy == share + (i - 1) / SPEEDUP,
            within(i / lazy, SPEEDUP, 2 * SPEEDUP * SPEEDUP / i),
        ),
        given=[i >= 1],
        by=[always.at(), seldom.at(), odds, ratio.at(u=share, v=i, s=SPEEDUP, d=lazy)],
    )
    close = proof.have(
        "so their ratio is near the speed-up",
        within(eager / lazy, SPEEDUP, 2 * SPEEDUP * SPEEDUP / sqrt(real(i))),
        given=[i >= 1],
        by=[counts.at(), weaker.at(u=eager, v=i, d=lazy, s=SPEEDUP)],
    )
    ratios = function(lambda t: z3.substitute(eager / lazy, (i, t)))
    converges = limit_at_root_rate.at(a=ratios, x=SPEEDUP, y=2 * SPEEDUP * SPEEDUP, first=1)
    general = counts.where(k=k, n=n)
    return proof.conclude(
        by=[converges, close.where(k=k, n=n), counts.at(i=t), odds], defined_by=[general, odds], defined_from=1
    )


control(speedup, "the lazy chain computes a polar at every step", lazy_cost=eager_cost)
