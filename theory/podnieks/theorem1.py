"""Theorem 1: under the paper's prior, BF changes its mind little more than ln n times on function number n."""

import sympy as sp
import z3

from lemmata.theory.claim import PODNIEKS, Claim, Source
from lemmata.theory.indicators import event
from lemmata.theory.numbers import sum_below, tends
from lemmata.theory.podnieks.bf import SETTING, M, change, f, m, n, pi, tau
from lemmata.theory.podnieks.counting import by_last_hypothesis
from lemmata.theory.podnieks.identification import identifies
from lemmata.theory.podnieks.prior import PRIOR
from lemmata.theory.terms import Expr, every_natural, function, ln, real, series, sqrt

THEOREM1 = Source(PODNIEKS, "section 1, Theorem 1")
PROOF = Source(PODNIEKS, "section 2, after Lemma 3")


def failure(n: Expr) -> Expr:
    return 1 / (ln(ln(n)) * ln(ln(n)))


TOO_MANY = event(lambda changes: changes >= ln(n) + 4 * sqrt(ln(n)) * ln(ln(n)))
FEW_CHANGES = series(by_last_hypothesis(TOO_MANY)) <= failure(n)

theorem1 = Claim(
    "podnieks.theorem1",
    "Theorem 1 up to every step: BF settles, after about ln n changes at most",
    z3.substitute(
        z3.And(z3.Implies(n >= 16, FEW_CHANGES), tends(function(failure), 0), identifies.statement), (pi, PRIOR)
    ),
    given=[n >= 0, every_natural(lambda m: tau[n][m] == f[m]), M >= 0, m >= 0],
    source=THEOREM1,
    says="For any numbering, some strategy identifies each of its functions, and on function number n changes its mind "
    "at most ln n + C sqrt(ln n) ln ln n times, with a probability that tends to 1. Here the strategy is BF with the "
    "paper's prior, and C = 4. From n = 16 on, that many changes are reached by any step M with probability at most "
    "1/(ln ln n)^2, and so they are in the whole run. Identification is stated as in podnieks.identifies. Neither the "
    "step to whole runs, nor that the strategy can be computable (impl.computable_bf), is part of this formula.",
)


def _bound() -> Claim:
    n, c = sp.Symbol("n", integer=True), sp.Symbol("c", real=True)
    log, t = sp.log(n), sp.log(sp.log(n))
    mean = log + 2 * t - sp.log(c)
    return Claim(
        "podnieks.theorem1.bound",
        "Lemma 1's threshold is at most ln n + 4 sqrt(ln n) ln ln n",
        mean + t * sp.sqrt(mean) <= log + 4 * sp.sqrt(log) * t,
        given=[n >= 16, c >= sp.Rational("0.2433"), c <= 1],
        source=PROOF,
        says="By Lemma 2, the mean number of mind changes is at most ln n + 2 ln ln n - ln c. Lemma 1 with t = ln ln n "
        "then gives ln n + C sqrt(ln n) ln ln n. The paper names no C; 4 serves from n = 16 on.",
    )


bound = _bound()


def relative_error(n: Expr) -> Expr:
    return sqrt(ln(n)) * ln(ln(n)) / ln(n)


error_term = Claim(
    "podnieks.error_term",
    "sqrt(ln n) ln ln n is o(ln n)",
    z3.And(relative_error(n) <= 16 / ln(ln(n)), tends(function(relative_error), 0)),
    given=[n >= 16],
    source=Source(PODNIEKS, "the abstract"),
    says="The abstract sums up both theorems as the estimate ln n + o(log n). Their error term is indeed that small.",
)

scale = z3.Real("scale")
mean_changes = Claim(
    "podnieks.theorem1.mean",
    "the sum of the P_m is at most ln n + 2 ln ln n - ln c",
    sum_below(M, change) <= ln(n) + 2 * ln(ln(n)) - ln(scale),
    given=[*SETTING, M >= 0, n >= 2, pi[n] * (n * ln(n) * ln(n)) >= scale, scale > 0],
    source=PROOF,
    says="If function number n has the weight c/(n ln^2 n), Lemma 2 bounds the sum of the P_m by ln n + 2 ln ln n - "
    "ln c. Here c is called scale, the weight may be larger, and we show at most where the paper says less than.",
)

any_prior = Claim(
    "podnieks.theorem1.any_prior",
    "the bound of Theorem 1 holds wherever pi_n is at least 0.2433/(n ln^2 n)",
    FEW_CHANGES,
    given=[*SETTING, M >= 0, n >= 16, pi[n] * (n * ln(n) * ln(n)) >= real("0.2433")],
)
