"""Identification in the limit: by enumeration, and by BF."""

import z3

from lemmata.theory.claim import PODNIEKS, Claim, Source
from lemmata.theory.numbers import sum_below, tends
from lemmata.theory.podnieks.bf import SETTING, M, f, fits, i, law, m, mass, move, n, p, pi, tau
from lemmata.theory.terms import (
    INT,
    Definition,
    Expr,
    eventually,
    every_natural,
    function,
    indicator,
    series,
    some,
    summable,
)

h = z3.Array("h", INT, INT)
N = z3.Int("N")

correct = Definition(
    "correct", [i], every_natural(lambda k: tau[i][k] == f[k]), context=[tau, f], meaning="i is an index of f"
)


def mind_changes(h: Expr, end: Expr) -> Expr:
    """Return the number of steps m < end at which h_(m+1) differs from h_m."""
    return sum_below(end, lambda m: indicator(h[m] != h[m + 1]))


def is_least_fitting(m: Expr) -> Expr:
    return z3.And(h[m] >= 0, fits(m, h[m]), every_natural(lambda i: z3.Implies(i < h[m], z3.Not(fits(m, i)))))


enumeration = Claim(
    "podnieks.enumeration",
    "the least fitting index changes at most n times on tau_n, and ends correct",
    z3.And(mind_changes(h, M) <= n, eventually(lambda m: z3.And(h[m] == h[m + 1], correct(h[m])))),
    given=[every_natural(is_least_fitting), n >= 0, correct(n), M >= 0],
    source=Source(PODNIEKS, "the abstract"),
    says="For any numbering, some deterministic strategy changes its mind at most n times on function number n. The "
    "paper names none; ours always outputs the least index that fits. That n cannot be improved is only cited.",
)


def is_right(m: Expr) -> Expr:
    """Return the probability that BF's h_m is an index of f."""
    return series(function(lambda i: law(m, i) * indicator(correct(i))))


identifies = Claim(
    "podnieks.identifies",
    "BF keeps an index of f, and holds one with a probability that tends to 1",
    z3.And(z3.Implies(correct(p), move(m, p, i) == indicator(i == p)), tends(function(is_right), 1)),
    given=[*SETTING, m >= 0],
    source=Source(PODNIEKS, "section 1, after the definition of BF"),
    says="BF always identifies an index of each function of the numbering. We read that as with probability 1. BF "
    "never leaves a correct index, so the probability that it identifies f is the limit of the probability that h_m "
    "is correct. The formula gives that limit as 1, and does not itself speak of whole runs.",
)
bf_consistent = Claim(
    "podnieks.bf.consistent",
    "at each step BF is almost surely defined, and fits the values so far",
    z3.And(series(function(lambda i: law(m, i))) == 1, z3.Implies(law(m, i) != 0, fits(m, i))),
    given=[*SETTING, m >= 0, i >= 0],
    source=Source(PODNIEKS, "section 1, the definition of tau-consistent", "ours"),
    says="A strategy is consistent on f if its hypothesis is always defined, and agrees with the values so far. That "
    "holds of BF, outside an event of probability 0.",
)
sifted = Definition(
    "sifted",
    [m, N],
    z3.And(m >= 0, every_natural(lambda i: z3.Implies(z3.And(i < N, fits(m, i)), correct(i)))),
    context=[tau, f],
    meaning="by step m, every wrong index below N is refuted",
)
sifting = Claim(
    "podnieks.sifting",
    "finitely many wrong indices are in the end all refuted",
    z3.And(some(lambda m: sifted(m, N)), eventually(lambda m: sifted(m, N))),
    given=[N >= 0],
)
CORRECT_WEIGHTS = function(lambda i: pi[i] * indicator(correct(i)))
right_share = Claim(
    "podnieks.bf.right",
    "BF is right with the share of E_m that the indices of f have",
    z3.And(
        is_right(m) * mass(m) == series(CORRECT_WEIGHTS),
        series(CORRECT_WEIGHTS) <= mass(m),
        summable(CORRECT_WEIGHTS),
        summable(function(lambda i: law(m, i) * indicator(correct(i)))),
    ),
    given=[*SETTING, m >= 0],
)
