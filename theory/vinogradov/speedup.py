"""How many polars the lazy chain saves, on independent uniform draws from k objects and n attributes.

`cost[holds_intent][is_object]` is the number of polars that one step of one concept computes. The kernel does not see
that count being made: the shipped steps run on symbolic sets, and their calls are counted into the formula.
"""

from collections.abc import Callable

import z3

from lemmata.theory.claim import VINOGRADOV, Claim, Source
from lemmata.theory.numbers import tends
from lemmata.theory.terms import BOOL, REAL, Expr, Recursion, function, real
from lemmata.theory.vinogradov.chains import after_a_draw, k, n, t

Cost = Callable[[bool, bool], int]
cost, holds_intent = z3.Array("cost", BOOL, z3.ArraySort(BOOL, REAL)), z3.Bool("holds_intent")

polars = Recursion(
    "polars",
    [cost, holds_intent, t],
    on=t,
    base=real(0),
    step=lambda polars: after_a_draw(lambda x: cost[holds_intent][x < k] + polars(cost, x < k, t)),
    context=[k, n],
    meaning="the mean number of polars in t steps. An object leaves the intent known, and an attribute the extent",
)
SPEEDUP = real((k + n) * (k + n)) / real(2 * k * n)


def table(cost: Cost) -> Expr:
    """Return the four costs of a step as a term."""

    def row(holds_intent: bool, is_object: Expr) -> Expr:
        return z3.If(is_object, real(cost(holds_intent, True)), real(cost(holds_intent, False)))

    return function(lambda held: function(lambda kind: z3.If(held, row(True, kind), row(False, kind)), BOOL), BOOL)


def _saving(eager_cost: Cost, lazy_cost: Cost) -> Expr:
    def eager(t: Expr) -> Expr:
        return polars(table(eager_cost), False, t)

    def lazy(t: Expr) -> Expr:
        return polars(table(lazy_cost), False, t)

    return z3.And(
        eager(t) == t,
        lazy(t) == real(k) / real(k + n) + (t - 1) / SPEEDUP,
        tends(function(lambda t: eager(t) / lazy(t)), SPEEDUP),
        SPEEDUP >= 2,
    )


speedup = Claim(
    "vinogradov.lazy.speedup",
    "if never stopped, lazy steps take (k + n)^2 / (2kn) >= 2 times fewer polars in the limit",
    _saving,
    given=[k >= 1, n >= 1, t >= 1],
    source=Source(VINOGRADOV, "section 3, the lazy variant", "reconstructed"),
    says="Lazy computation accelerates the chain up to some number of times, in terms of the numbers of attributes "
    "and of examples. The formula is lost in our copy. Ours is the limit of the ratio of the mean counts of polars in "
    "t steps. The tables in it give the polars of a step by the side held and the kind of draw, as counted on the "
    "shipped steps: 1 for an eager step, and for a lazy one 1 if it changes sides and else 0. It is not a ratio of "
    "times, nor an upper bound for runs that stop, and says nothing of the compiled kernel.",
)
