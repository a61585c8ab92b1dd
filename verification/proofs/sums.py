"""Proofs of the rules of finite sums and products: each is an induction on the number of terms."""

from collections.abc import Sequence

import z3

from lemmata.theory import sums
from lemmata.theory.numbers import finite_product, finite_sum
from lemmata.theory.sums import a, b, c, first, j, n, total, x, y
from lemmata.theory.terms import Expr, Recursion
from lemmata.verification import Proof, Theorem, control, example, proves

count = z3.Int("count")


def term_by_term(
    proof: Proof, recursions: Sequence[Recursion] = (finite_sum, finite_product), start: Expr = first
) -> Theorem:
    """Prove a claim about n terms from `start` on, by showing it of the first few."""
    so_far = z3.substitute(proof.claim.statement, (n, count))
    each = proof.induct("the first terms", count, so_far, given=[count <= n], by=recursions, using=[start + count])
    return proof.conclude(by=[each.at(count=n)])


for rule in (sums.sum_linear, sums.sum_comparison, sums.sum_with_one_exception, sums.product_of_equals):
    proves(rule)(term_by_term)


@proves(sums.term_above_mean)
def by_adding_up_smaller_terms(proof: Proof) -> Theorem:
    short = proof.induct(
        "terms below x sum to less",
        count,
        finite_sum(a, first, count) < count * x,
        start=1,
        given=[count <= n, z3.Not(sums.term_above_mean.statement)],
        by=[finite_sum],
    )
    return proof.conclude(by=[short.at(count=n)])


SUMS = {"a": [1, 2], "b": [1, 3], "c": [3, 7], "first": 0, "n": 2, "x": 2, "y": 1, "j": 1}
example(sums.sum_linear, **SUMS)
control(sums.sum_linear, "the sum of a for that of c", replace=(total(c), total(a)), witness=SUMS)
control(sums.sum_comparison, "a strict inequality", replace=(total(a) <= total(b), total(a) < total(b)))
control(sums.sum_with_one_exception, "the exception always counts", replace=(z3.If(sums.in_range(j), y, 0), y))
control(sums.term_above_mean, "no terms", replace=(n >= 1, n >= 0))
control(sums.product_of_equals, "a sum for a product", replace=(finite_product(b, first, n), total(b)))
