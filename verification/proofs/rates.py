"""Proofs of limits from bounds on the error."""

import z3

from lemmata.theory import rates as claims
from lemmata.theory.analysis import log_increasing
from lemmata.theory.axioms import log_of_exp, square_root
from lemmata.theory.logarithms import log_log_large
from lemmata.theory.numbers import tends
from lemmata.theory.rates import a, b, first, x, y
from lemmata.theory.terms import exp, function, ln, real, sqrt, within
from lemmata.theory.textbook.limits import inverse_vanishes, limit_of_constant, limit_of_product, limit_of_root, squeeze
from lemmata.verification import Proof, Theorem, control, example, proves
from lemmata.verification.proofs.quantified import error, eventually_within, for_each_error, near

k = z3.Int("k")


@proves(claims.limit_dominated)
def by_squeezing(proof: Proof) -> Theorem:
    factor, bound = function(lambda _: y), function(lambda k: y * b[k])
    vanishes = proof.have(
        "the bound vanishes",
        tends(bound, 0),
        by=[
            limit_of_constant.at(c=factor, x=y, start=0),
            limit_of_product.at(c=bound, a=factor, x=y, b=b, y=0, start=0),
        ],
    )
    return proof.conclude(by=[vanishes.at(), squeeze.at(c=a, x=x, a=bound, start=first)], defined_by=[])


@proves(claims.limit_at_root_rate)
def as_the_root_of_an_inverse_vanishes(proof: Proof) -> Theorem:
    inverses, roots = function(lambda k: 1 / real(k)), function(lambda k: sqrt(1 / real(k)))
    vanishes = proof.have(
        "sqrt(1/k) vanishes",
        tends(roots, 0),
        by=[inverse_vanishes, limit_of_root.at(c=roots, a=inverses, x=0, start=1), square_root.at(0)],
    )
    same = proof.have("it is 1/sqrt k", z3.And(sqrt(k) > 0, roots[k] == 1 / sqrt(k)), given=[k >= 1], by=[square_root])
    factor = z3.If(y > 0, y, 1)
    bounded = proof.have(
        "so a multiple of it bounds the error", within(a[k], x, factor * roots[k]), given=[k >= first], by=[same.at()]
    )
    dominated = claims.limit_dominated.at(b=roots, y=factor)
    return proof.conclude(by=[vanishes, bounded, dominated], defined_by=[square_root])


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
        eventually_within(a, x),
        given=[error > 0],
        by=[small.where(error=error)],
        using=[first],
    )
    return proof.conclude(by=[for_each_error(proof, tends(a, x), settles)], defined_by=[log_log_large])


SETTLED = {"a": [5, 1], "b": [1, 1], "first": 1, "x": 0, "y": 2}
for claim in (claims.limit_dominated, claims.limit_at_root_rate):
    example(claim, **SETTLED)
    control(claim, "it tends to x + y", replace=(tends(a, x), tends(a, x + y)), witness=SETTLED)
example(claims.slow_limit, a=[1], x=0, y=0)
control(claims.slow_limit, "another limit", replace=(tends(a, x), tends(a, x + 1)), witness={"a": [], "x": 0, "y": 0})
