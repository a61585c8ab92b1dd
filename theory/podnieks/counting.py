"""The number of BF's mind changes, counted along its own transitions. It joins Lemma 3 to Lemma 1."""

from collections.abc import Callable

import z3

from lemmata.theory.claim import PODNIEKS, Claim, Source
from lemmata.theory.indicators import c, expected, w
from lemmata.theory.podnieks.bf import SETTING, M, change, draw, f, i, m, move, pi, tau
from lemmata.theory.terms import Expr, Recursion, function, series, summable


def paid(before: Callable[[Expr, Expr], Expr], m: Expr, i: Expr) -> Expr:
    """Return, for each p, what the runs that go from h_m = p to h_(m+1) = i add. A change raises the count."""
    return function(lambda p: z3.If(p == i, before(c, p), before(c + 1, p)) * move(m, p, i))


counted = Recursion(
    "counted",
    [w, c, m, i],
    on=m,
    base=w[c] * draw(0, i),
    step=lambda counted: series(paid(lambda c, p: counted(w, c, m, p), m, i)),
    context=[pi, tau, f],
    meaning="the mean of w[c + BF's mind changes up to h_m], taken as 0 on the runs where h_m is not i",
)


def by_last_hypothesis(w: Expr) -> Expr:
    """Return the terms whose sum is the mean of w[BF's mind changes up to h_M]."""
    return function(lambda i: counted(w, 0, M, i))


count_law = Claim(
    "podnieks.bf.count",
    "BF's mind changes add up like independent variables with the means P_m",
    z3.And(series(by_last_hypothesis(w)) == expected(function(change), w, 0, M), summable(by_last_hypothesis(w))),
    given=[*SETTING, M >= 0],
    source=Source(PODNIEKS, "section 2, after Lemma 3", "reconstructed"),
    says="Lemma 3 is what lets Lemma 1 be applied to the number of mind changes. Here that number is counted along "
    "BF's own transitions, and has the law that Lemma 1 speaks of.",
)

counted_law = Claim(
    "podnieks.bf.counted",
    "the number of mind changes says nothing of the present hypothesis",
    z3.And(
        z3.Implies(i >= 0, counted(w, c, m, i) == expected(function(change), w, c, m) * draw(m, i)),
        summable(paid(lambda c, p: counted(w, c, m, p), m, i)),
    ),
    given=[*SETTING, m >= 0],
)
