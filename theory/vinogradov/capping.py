"""The law of the coupled chain's output, and how far it moves when runs of more than c draws are thrown away."""

import z3

from lemmata.theory.claim import Claim
from lemmata.theory.numbers import finite_sum, sum_below
from lemmata.theory.terms import INT, Definition, Expr, every_below, function, series, summable
from lemmata.theory.vinogradov.chains import BOTTOM, SAMPLE, TOP, k, longer, n, returns, t
from lemmata.theory.vinogradov.lattice import E, objects

c, size = z3.Ints("c size")
extents = z3.Array("extents", INT, objects.sort)


def by_then(extent: Expr, t: Expr) -> Expr:
    """Return P{the output has this extent, and T <= t}."""
    return returns(BOTTOM, TOP, extent, t)


def just_then(extent: Expr) -> Expr:
    """Return the sequence of P{the output has this extent, and T = t}. Its sum is the extent's probability."""
    return function(lambda t: by_then(extent, t) - z3.If(t > 0, by_then(extent, t - 1), 0))


loss = Definition(
    "loss",
    [E, c],
    series(just_then(E)) - by_then(E, c) / (1 - longer(c)),
    context=[*SAMPLE, n],
    meaning="the probability of the output E, less its probability given T <= c",
)


def excess(extent: Expr, c: Expr) -> Expr:
    return z3.If(loss(extent, c) > 0, loss(extent, c), 0)


distance = Definition(
    "distance",
    [c],
    z3.If(longer(c) < 1, sum_below(size, lambda i: excess(extents[i], c)), 1),
    context=[*SAMPLE, n, extents, size],
    meaning="the total variation, over the listed extents, between the output's law and its law given T <= c",
)
# Any list without repeats will do, and so the list of all extents.
LISTED = [
    k + n >= 1,
    size >= 0,
    every_below(size, lambda i: every_below(i, lambda j: z3.Not(objects.same(extents[i], extents[j])))),
]


def listed_by_then(t: Expr) -> Expr:
    return sum_below(size, lambda i: by_then(extents[i], t))


output = Claim(
    "vinogradov.stopped.output",
    "an output's probability is the limit of its probability by time t, which never falls",
    z3.And(
        by_then(E, t) >= 0,
        just_then(E)[t] >= 0,
        finite_sum(just_then(E), 0, t + 1) == by_then(E, t),
        summable(just_then(E)),
        by_then(E, t) <= series(just_then(E)),
    ),
    given=[k + n >= 1, t >= 0],
)
late = Claim(
    "vinogradov.stopped.late",
    "the outputs that come after time c have probability at most P{T > c}",
    listed_by_then(t) <= listed_by_then(c) + longer(c),
    given=[*LISTED, c >= 0, t >= 0],
)
one_cap = Claim(
    "vinogradov.stopped.one_cap",
    "a cap c moves the output's law by at most P{T > c} in total variation",
    z3.And(distance(c) >= 0, distance(c) <= longer(c)),
    given=[*LISTED, c >= 0],
)
