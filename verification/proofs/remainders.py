"""Proofs about the remainders of series."""

import z3

from lemmata.theory import remainders as claims
from lemmata.theory.axioms import series_comparison, series_is_limit, series_linear, series_of_one_term
from lemmata.theory.numbers import finite_sum, tends
from lemmata.theory.remainders import a, n, remainder, terms_from, x
from lemmata.theory.terms import Definition, eventually, every_from, function, real, series, summable
from lemmata.verification import Proof, Theorem, control, example, proves
from lemmata.verification.proofs.quantified import deciding, near

start = z3.Int("start")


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
    settles = eventually(lambda k: near(finite_sum(a, 0, k), series(a), x))
    later = proof.have(
        "a later start that is a natural number",
        claims.remainder_small.statement,
        given=[every_from(start, lambda k: remainder(a, k) < x)],
        using=[z3.If(start >= 0, start, 0)],
    )
    return proof.conclude(by=[tends, series_is_limit.at(), later.at(start=deciding(settles))], using=[x], defined_by=[])


TERMS = {"a": [1, 2, 4], "n": 1, "x": 1}
for claim in (claims.remainder_is_series, claims.remainder_nonnegative, claims.remainder_small):
    example(claim, **TERMS)
control(claims.remainder_is_series, "one term more", replace=(finite_sum(a, 0, n), finite_sum(a, 0, n + 1)))
control(claims.remainder_nonnegative, "a strict inequality", replace=(remainder(a, n) >= 0, remainder(a, n) > 0))
nothing = Definition("nothing", [a, start, n], real(0))
control(claims.remainder_small, "no terms are taken away", replace=(finite_sum, nothing), witness=TERMS)
