"""How to steer a chain to a concept E: go through the draws from the last to the first, and take those of E."""

import z3

from lemmata.theory.claim import Claim
from lemmata.theory.terms import Definition, Expr, every, some_below
from lemmata.theory.vinogradov.chains import (
    BOTTOM,
    FINITE,
    TOP,
    attribute_at,
    attribute_number,
    closed,
    k,
    move,
    n,
    object_at,
    object_number,
    x,
)
from lemmata.theory.vinogradov.lattice import A, C, E, G, I, M, intent, objects

r = z3.Int("r")
within, same = objects.within, objects.same

belongs = Definition(
    "belongs",
    [x, E],
    z3.If(x < k, E[object_at[x]], intent(E)[attribute_at[x - k]]),
    context=[I, k, object_at, attribute_at],
    meaning="draw x is an object or an attribute of the concept E",
)
rising = Definition(
    "rising",
    [A, E, r],
    z3.And(closed(A), within(A, E), every(lambda g: z3.Implies(z3.And(object_number[g] >= r, E[g]), A[g]), G)),
    context=[I, object_number],
    meaning="the concept A is below E, and has those of its objects that are draws from r on",
)
falling = Definition(
    "falling",
    [A, E, r],
    z3.And(
        closed(A),
        within(E, A),
        every(lambda m: z3.Implies(z3.And(k + attribute_number[m] >= r, intent(E)[m]), intent(A)[m]), M),
    ),
    context=[I, k, attribute_number],
    meaning="the concept A is above E, and has those of its attributes that are draws from r on",
)


def _steered(course: Definition) -> Expr:
    return z3.Implies(course(A, E, r + 1), course(move(A, x), E, r))


moves = Claim(
    "vinogradov.steering.moves",
    "a draw keeps extents closed, and keeps their order",
    z3.And(z3.Implies(closed(A), closed(move(A, x))), z3.Implies(within(A, C), within(move(A, x), move(C, x)))),
)
extremes = Claim(
    "vinogradov.steering.extremes",
    "the bottom is least and has every attribute, and the top is greatest and has every object",
    z3.And(
        closed(BOTTOM),
        closed(TOP),
        z3.If(x < k, belongs(x, TOP), belongs(x, BOTTOM)),
        z3.Implies(closed(A), z3.And(within(BOTTOM, A), within(A, TOP))),
    ),
)
ends = Claim(
    "vinogradov.steering.ends",
    "steering asks nothing at the last draw, and has reached E at the first",
    z3.And(
        z3.Implies(z3.And(closed(A), within(A, E), r >= k), rising(A, E, r)),
        z3.Implies(z3.And(closed(A), within(E, A), r >= k + n), falling(A, E, r)),
        z3.Implies(z3.And(rising(A, E, r), r <= 0), same(A, E)),
        z3.Implies(z3.And(falling(A, E, r), r <= k), same(A, E)),
    ),
    given=[*FINITE, closed(E)],
)
step = Claim(
    "vinogradov.steering.step",
    "draw r if it belongs to E, or else any draw that does, steers towards E from both sides",
    z3.And(_steered(rising), _steered(falling)),
    given=[*FINITE, closed(E), belongs(x, E), z3.Or(x == r, z3.Not(belongs(r, E)), r >= k + n)],
)
spare_draw = Claim(
    "vinogradov.steering.spare",
    "every concept has an object or an attribute",
    some_below(k + n, lambda x: belongs(x, E)),
    given=FINITE,
)
