"""The proof of the lazy chain's speed-up, from the polars that the shipped steps compute."""

from collections.abc import Callable
from fractions import Fraction
from functools import reduce
from itertools import product
from typing import Any
from unittest.mock import Mock

import z3

from lemmata.impl import fca
from lemmata.impl.fca import cbo
from lemmata.theory.axioms import square_root
from lemmata.theory.means import average, count, sum_of_two_values
from lemmata.theory.rates import limit_at_root_rate
from lemmata.theory.terms import Expr, function, real, sqrt, within
from lemmata.theory.vinogradov.chains import k, n, t
from lemmata.theory.vinogradov.lattice import A, B, g, m
from lemmata.theory.vinogradov.speedup import SPEEDUP, Cost, cost, holds_intent, polars, speedup, table
from lemmata.verification import Proof, Theorem, bind, control, evaluate, exhaustive, expect, proves
from lemmata.verification.checking.symbolic import AnyContext, on_terms
from lemmata.verification.tactics.facts import Fact


def polars_taken(context: Any) -> int:
    """Return the number of polars that a watched context was asked for. A row or a column is only looked up."""
    return int(context.intent.call_count + context.extent.call_count)


def cost_of(step: Callable[..., Any], *arguments: Any) -> int:
    """Count the polars of a step on symbolic sets. It cannot branch on those, so the count holds for all sets."""
    on_terms(step, context := Mock(wraps=AnyContext()))(*arguments)
    return polars_taken(context)


def eager_cost(_: bool, is_object: bool) -> int:
    return cost_of(cbo.add_object, A, B, g) if is_object else cost_of(cbo.add_attribute, A, B, m)


def lazy_cost(holds_intent: bool, is_object: bool) -> int:
    step, drawn = (cbo.lazy_object, g) if is_object else (cbo.lazy_attribute, m)
    return cost_of(step, B if holds_intent else A, holds_intent, drawn)


bind(speedup, eager_cost=eager_cost, lazy_cost=lazy_cost, lazy_chain=fca.LazyChain)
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


@exhaustive(
    speedup,
    [{"k": k, "n": n, "t": t} for k, n in ((1, 2), (3, 1)) for t in range(1, 4)],
    over="the tables 1 x 2 and 3 x 1, and every sequence of up to 3 draws",
)
def the_formal_count_is_that_of_the_shipped_chain(instance: Any, lazy_chain: Any, lazy_cost: Cost) -> Any:
    context: Any = fca.Context.from_rows([[0]] + [[]] * (instance["k"] - 1), instance["n"])
    chain = lazy_chain(context)
    start, runs = chain.start(), list(product(range(sum(context.shape)), repeat=instance["t"]))
    context.intent, context.extent = Mock(wraps=context.intent), Mock(wraps=context.extent)
    for draws in runs:
        reduce(chain.step, draws, start)
    each = evaluate(polars(table(lazy_cost), False, t), instance)
    return expect(2 * each, Fraction(polars_taken(context), len(runs)), "the mean polars of lower and upper together")


control(speedup, "the eager chain is run", lazy_chain=fca.CoupledChain, witness={"k": 1, "n": 2, "t": 1})
