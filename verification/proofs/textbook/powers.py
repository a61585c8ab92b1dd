"""Proofs of the laws of powers, factorials and binomial coefficients. Most are an induction on k."""

import z3

from lemmata.theory.numbers import factorial, finite_product, finite_sum, power, sum_below
from lemmata.theory.powers import bernoulli
from lemmata.theory.terms import Expr, real
from lemmata.theory.textbook import powers as claims
from lemmata.theory.textbook.powers import binomial, factorial_range, j, k, n, pascal, power_range, x, y
from lemmata.verification import Proof, Theorem, control, proves


def factor_by_factor(proof: Proof) -> Theorem:
    return proof.conclude(by=[proof.induct("each k", k, proof.statement.conclusion, by=[power, factorial]).at()])


for law in (
    power_range,
    factorial_range,
    claims.power_of_sum,
    claims.power_of_product,
    claims.power_of_one,
    claims.power_of_minus_one,
):
    proves(law)(factor_by_factor)


@proves(claims.power_tangent)
def as_bernoullis_inequality(proof: Proof) -> Theorem:
    return proof.conclude(by=[bernoulli.at(x=1 - x, k=k)])


@proves(claims.power_of_difference)
def by_adding_back(proof: Proof) -> Theorem:
    nonzero = proof.have("the divisor is not 0", power(x, k) != 0, by=[power_range]).at()
    return proof.conclude(by=[claims.power_of_sum.at(x=x, j=j - k, k=k), nonzero])


@proves(claims.power_of_quotient)
def by_multiplying_back(proof: Proof) -> Theorem:
    nonzero = proof.have("the divisor is not 0", power(y, k) != 0, by=[power_range]).at()
    cancelled = proof.identity("the quotient times its denominator", x / y * y, x).at()
    return proof.conclude(by=[claims.power_of_product.at(x=x / y, y=y, k=k), nonzero, cancelled])


@proves(claims.larger_base)
def by_multiplying_inequalities(proof: Proof) -> Theorem:
    ordered = z3.And(power(x, k) >= 0, power(x, k) < power(y, k))
    each = proof.induct("each k", k, ordered, start=1, given=[x < y], by=[power])
    return proof.conclude(by=[each.at(), each.at(x=y, y=x)])


@proves(claims.larger_exponent)
def by_further_factors(proof: Proof) -> Theorem:
    sign = proof.have("no power is negative", power(x, n) >= 0, given=[n >= 0], by=[power_range])
    each = proof.induct("each later k", k, proof.statement.conclusion, start=j + 1, by=[power, sign.at(n=k)])
    return proof.conclude(by=[each.at()])


@proves(pascal)
def by_absorption(proof: Proof) -> Theorem:
    def unrolled(top: Expr, chosen: Expr) -> Expr:
        return (chosen + 1) * binomial(top, chosen + 1) == (top - chosen) * binomial(top, chosen)

    last = proof.have("the last factor", unrolled(x, k), by=[finite_product])
    absorbed = proof.induct(
        "the first factor",
        k,
        (k + 1) * binomial(x + 1, k + 1) == (x + 1) * binomial(x, k),
        base_by=[finite_product],
        by=[last.at(), last.at(k=k + 1, x=x + 1)],
    )
    return proof.conclude(by=[absorbed.at(), last.at()])


@proves(claims.binomial_by_factorials)
def by_moving_a_factor(proof: Proof) -> Theorem:
    whole = binomial(n, k) * real(factorial(k) * factorial(n - k)) == factorial(n)
    each = proof.induct("the denominators cleared", k, whole, by=[finite_product, factorial])
    return proof.conclude(by=[each.at(), factorial_range])


@proves(claims.binomial_theorem)
def row_by_row(proof: Proof) -> Theorem:
    def entry(row: Expr, at: Expr) -> Expr:
        return binomial(row, at) * power(x, at) * power(y, row - at)

    def first(count: Expr, row: Expr) -> Expr:
        return sum_below(count, lambda at: entry(row, at))

    last = proof.have(
        "a row ends in 1",
        binomial(n, n) == 1,
        by=[claims.binomial_by_factorials.at(k=n, n=n), factorial_range, factorial],
    )
    factors = proof.have(
        "the factors of an entry",
        z3.And(
            binomial(n + 1, k + 1) == binomial(n, k) + binomial(n, k + 1),
            power(x, k + 1) == x * power(x, k),
            power(y, n - k) == y * power(y, n - k - 1),
        ),
        given=[k >= 0, k < n],
        by=[pascal.at(k=k, x=n), power],
    )
    inner = proof.have(
        "an entry comes from the two above it",
        entry(n + 1, k + 1) == x * entry(n, k) + y * entry(n, k + 1),
        given=[k >= 0, k < n],
        by=[factors.at()],
    )
    edge = proof.have(
        "the first entry", entry(n + 1, z3.IntVal(0)) == y * entry(n, z3.IntVal(0)), by=[finite_product, power]
    )
    end = proof.have("the last entry", entry(n + 1, n + 1) == x * entry(n, n), by=[last.at(), last.at(n + 1), power])
    a, b, c, p, q, s, t = z3.Reals("a b c p q s t")
    added = proof.have(
        "adding an entry to both sides",
        t == x * b + y * c,
        given=[s == x * a + y * b, t == s + x * p + y * q, b == a + p, c == b + q],
        alone=True,
    )
    sums = {"a": first(k, n), "b": first(k + 1, n), "c": first(k + 2, n), "s": first(k + 1, n + 1)}
    partial = proof.induct(
        "so do the first entries together",
        k,
        first(k + 1, n + 1) == x * first(k, n) + y * first(k + 1, n),
        given=[k <= n],
        base_by=[finite_sum, edge.at()],
        by=[finite_sum, inner.at(), added.at(**sums, t=first(k + 2, n + 1), p=entry(n, k), q=entry(n, k + 1))],
    )
    rows = proof.induct(
        "each row",
        n,
        proof.statement.conclusion,
        base_by=[finite_sum, finite_product, power],
        by=[finite_sum, power, partial.at(k=n), end.at()],
    )
    return proof.conclude(by=[rows.at()])


control(power_range, "x may be 0", replace=(x > 0, x >= 0))
control(claims.power_of_sum, "jk for j + k", replace=(j + k, j * k))
control(claims.power_of_difference, "j + k for j - k", replace=(j - k, j + k))
control(claims.power_of_product, "x + y for xy", replace=(x * y, x + y))
control(claims.power_of_quotient, "xy for x/y", replace=(x / y, x * y))
control(claims.power_of_one, "2^k for 1^k", replace=(power(1, k), power(2, k)))
control(claims.power_of_minus_one, "a period of 3", replace=(k % 2, k % 3))
control(claims.power_tangent, "x for x - 1", replace=(x - 1, x))
control(claims.larger_base, "k may be 0", replace=(k >= 1, k >= 0))
control(claims.larger_exponent, "j = k is allowed", replace=(j < k, j <= k))
control(factorial_range, "k! exceeds k", replace=(factorial(k) >= k, factorial(k) > k))
control(pascal, "two rows down", replace=(binomial(x + 1, k + 1), binomial(x + 2, k + 1)))
control(claims.binomial_by_factorials, "n! for (n - k)!", replace=(n - k, n))
control(claims.binomial_theorem, "x - y for x + y", replace=(x + y, x - y))
