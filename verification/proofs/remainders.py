"""Proofs about the remainders of series, and of a slow limit."""

import z3

from lemmata.theory import remainders as claims
from lemmata.theory.analysis import log_increasing
from lemmata.theory.axioms import log_of_exp, series_comparison, series_is_limit, series_linear, series_of_one_term
from lemmata.theory.logarithms import log_log_large
from lemmata.theory.numbers import finite_sum, tends
from lemmata.theory.remainders import a, n, remainder, terms_from, x, y
from lemmata.theory.terms import Definition, eventually, exp, function, ln, real, series, summable
from lemmata.verification import Proof, Theorem, control, example, proves
from lemmata.verification.proofs.quantified import deciding, error, for_each_error, near

k, start = z3.Ints("k start")


@proves(claims.remainder_is_series)
def by_dropping_one_term_at_a_time(proof: Proof) -> Theorem:
    rest, term = terms_from(a, n), function(lambda k: z3.If(k == n, a[n], 0))
    each = proof.induct(
        "each remainder",
        n,
        z3.And(summable(rest), series(rest) == remainder(a, n)),
        base_by=[finite_sum, series_linear.at(c=terms_from(a, z3.IntVal(0)), x=1, a=a, y=0, b=a)],
        by=[
            finite_sum,
            series_of_one_term.at(a=term, k=n),
            series_linear.at(c=terms_from(a, n + 1), x=1, a=rest, y=-1, b=term),
        ],
    )
    return proof.conclude(by=[each.at()])


@proves(claims.remainder_nonnegative)
def by_comparison_with_zero(proof: Proof) -> Theorem:
    zero = function(lambda _: real(0))
    compared = series_comparison.at(a=zero, b=terms_from(a, n))
    return proof.conclude(by=[claims.remainder_is_series.at(), series_of_one_term.at(a=zero, k=0), compared])


@proves(claims.remainder_small)
def by_the_limit_of_the_partial_sums(proof: Proof) -> Theorem:
    settles = eventually(lambda k: near(finite_sum(a, 0, k), series(a)))
    settled = deciding(z3.substitute(settles, (error, x)))
    later = proof.have(
        "a later start that is a natural number",
        claims.remainder_small.statement,
        given=[z3.ForAll([k], z3.Implies(k >= start, remainder(a, k) < x))],
        using=[z3.If(start >= 0, start, 0)],
    )
    return proof.conclude(by=[tends, series_is_limit.at(), later.at(start=settled)], using=[x], defined_by=[])


@proves(claims.slow_limit)
def as_ln_ln_grows_without_bound(proof: Proof) -> Theorem:
    level = y / error
    first = z3.ToInt(exp(exp(level))) + 16
    large = proof.have(
        "ln ln k passes y / error",
        z3.And(k >= 16, ln(ln(k)) > level),
        given=[k >= first],
        by=[log_of_exp, log_increasing.at(exp(exp(level)), k), log_increasing.at(exp(level), ln(k))],
    )
    small = proof.have(
        "so y / ln ln k falls below the error",
        near(a[k], x),
        given=[error > 0, k >= first],
        by=[large.at(), log_log_large.at(k)],
    )
    settles = proof.have(
        "and the sequence settles",
        eventually(lambda k: near(a[k], x)),
        given=[error > 0],
        by=[small.where(error=error)],
        using=[first],
    )
    return proof.conclude(by=[for_each_error(proof, tends(a, x), settles)], defined_by=[log_log_large])


TERMS = {"a": [1, 2, 4], "n": 1, "x": 1}
for claim in (claims.remainder_is_series, claims.remainder_nonnegative, claims.remainder_small):
    example(claim, **TERMS)
control(claims.remainder_is_series, "one term more", replace=(finite_sum(a, 0, n), finite_sum(a, 0, n + 1)))
control(claims.remainder_nonnegative, "a strict inequality", replace=(remainder(a, n) >= 0, remainder(a, n) > 0))
nothing = Definition("nothing", [a, start, n], real(0))
control(claims.remainder_small, "no terms are taken away", replace=(finite_sum, nothing), witness=TERMS)
example(claims.slow_limit, a=[1], x=0, y=0)
control(claims.slow_limit, "another limit", replace=(tends(a, x), tends(a, x + 1)), witness={"a": [], "x": 0, "y": 0})
