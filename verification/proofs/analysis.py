"""Proofs of the facts about ln, exp and powers."""

import sympy as sp
import z3

from lemmata.theory import analysis as claims
from lemmata.theory.analysis import log_chord, log_increasing, log_sign, log_tangent
from lemmata.theory.axioms import exp_of_log, log_of_exp, log_of_product
from lemmata.theory.numbers import finite_sum, power, sum_below, whole_power
from lemmata.theory.terms import exp, ln, real
from lemmata.theory.textbook.powers import power_range
from lemmata.verification import Proof, Theorem, control, proves

x, y, t = z3.Reals("x y t")
b, j, k, n = z3.Ints("b j k n")


@proves(log_chord)
def by_the_mean_value_theorem(proof: Proof) -> Theorem:
    rising = proof.mean_value("the slope from y up to x", ln(t), t, y, x)
    falling = proof.mean_value("the slope from x up to y", ln(t), t, x, y)
    return proof.conclude(by=[rising.at(), falling.at()])


control(log_chord, "x = y is allowed", replace=(x != y, x > 0))


@proves(log_tangent)
def by_the_tangent_at_one(proof: Proof) -> Theorem:
    at_one = proof.compute("ln 1 = 0", ln(1) == 0)
    return proof.conclude(by=[log_chord.at(x=x, y=1), at_one])


control(log_tangent, "2 - x for 1 - x", replace=(1 - x, 2 - x))


@proves(log_increasing)
def by_the_tangent_at_the_larger(proof: Proof) -> Theorem:
    return proof.conclude(by=[log_chord.at(x=x, y=y)])


control(log_increasing, "x = y is allowed", replace=(x < y, x <= y), witness={"x": 1, "y": 1})


@proves(log_sign)
def by_comparison_with_one(proof: Proof) -> Theorem:
    return proof.conclude(by=[proof.compute("ln 1 = 0", ln(1) == 0), log_increasing])


control(log_sign, "x > 2 for x > 1", replace=(x > 1, x > 2))


@proves(claims.log_of_quotient)
def by_the_product(proof: Proof) -> Theorem:
    cancelled = proof.have("the quotient times its denominator", z3.And(x / y > 0, x / y * y == x))
    return proof.conclude(by=[log_of_product.at(x=x / y, y=y), cancelled.at()])


control(claims.log_of_quotient, "a product for the quotient", replace=(x / y, x * y))


@proves(claims.exp_of_sum)
def by_taking_logarithms(proof: Proof) -> Theorem:
    product = exp(x) * exp(y)
    logarithm = proof.have("its logarithm", z3.And(product > 0, ln(product) == x + y), by=[log_of_product, log_of_exp])
    return proof.conclude(by=[logarithm.at(), exp_of_log.at(product)])


control(claims.exp_of_sum, "a difference for the sum", replace=(x + y, x - y))


@proves(claims.exp_increasing)
def as_the_inverse_of_ln(proof: Proof) -> Theorem:
    return proof.conclude(by=[log_increasing.at(x=exp(y), y=exp(x)), log_of_exp])


control(claims.exp_increasing, "exp(-y) for exp(y)", replace=(exp(y), exp(-y)))


@proves(claims.exp_tangent)
def by_the_tangent_of_ln(proof: Proof) -> Theorem:
    return proof.conclude(by=[log_tangent.at(exp(x)), log_of_exp])


control(claims.exp_tangent, "1 + 2x for 1 + x", replace=(1 + x, 1 + 2 * x))


@proves(claims.harmonic)
def by_two_tangents_a_step(proof: Proof) -> Theorem:
    harmonic = sum_below(n + 1, lambda k: 1 / real(k), start=1)
    between = proof.have(
        "ln(k + 1) - ln k lies between 1/(k + 1) and 1/k",
        z3.And(1 / real(k + 1) < ln(k + 1) - ln(k), ln(k + 1) - ln(k) < 1 / real(k)),
        given=[k >= 1],
        by=[log_chord.at(x=k, y=k + 1), log_chord.at(x=k + 1, y=k)],
    )
    bounds = proof.induct(
        "both bounds",
        n,
        z3.And(ln(n + 1) < harmonic, harmonic <= 1 + ln(n)),
        start=1,
        base_by=[finite_sum, between.at(k=1), proof.compute("ln 1 = 0", ln(1) == 0)],
        by=[finite_sum, between.at(k=n), between.at(k=n + 1)],
    )
    return proof.conclude(by=[bounds.at()])


control(claims.harmonic, "1/2 + ln n for 1 + ln n", replace=(1 + ln(n), sp.S.Half + sp.log(claims.n)))


@proves(claims.power_positive)
def by_the_range_of_a_power(proof: Proof) -> Theorem:
    return proof.conclude(by=[power_range.at()])


control(claims.power_positive, "x may be 0", replace=(x > 0, x >= 0))


@proves(claims.log_of_power)
def logarithm_by_logarithm(proof: Proof) -> Theorem:
    each = proof.induct(
        "each power",
        k,
        ln(power(x, k)) == k * ln(x),
        base_by=[power, log_sign],
        by=[power, claims.power_positive, log_of_product.at(x=x, y=power(x, k))],
    )
    return proof.conclude(by=[each.at(), claims.power_positive])


control(claims.log_of_power, "one factor more", replace=(power(x, k), power(x, k + 1)))


@proves(claims.whole_power_is_power)
def by_the_same_recursion(proof: Proof) -> Theorem:
    same = proof.induct("each power", k, real(whole_power(b, k)) == power(real(b), k), by=[power, whole_power])
    return proof.conclude(by=[same.at()])


control(claims.whole_power_is_power, "another base", replace=(real(b), real(b) + 1))


@proves(claims.two_power_large)
def by_doubling(proof: Proof) -> Theorem:
    return proof.conclude(by=[proof.induct("each power", k, whole_power(2, k) > k, by=[whole_power])])


control(claims.two_power_large, "1^k for 2^k", replace=(whole_power(2, k), whole_power(1, k)))


@proves(claims.two_power_of_sum)
def by_doubling_both_sides(proof: Proof) -> Theorem:
    law = whole_power(2, j + k) == whole_power(2, j) * whole_power(2, k)
    return proof.conclude(by=[proof.induct("each k", k, law, by=[whole_power]).at()])


control(claims.two_power_of_sum, "jk for j + k", replace=(j + k, j * k))


@proves(claims.two_power_increasing)
def by_doubling_the_later(proof: Proof) -> Theorem:
    law = 2 * whole_power(2, j) <= whole_power(2, k)
    each = proof.induct("each later k", k, law, start=j + 1, by=[whole_power, claims.two_power_large])
    return proof.conclude(by=[each.at()])


control(claims.two_power_increasing, "j = k is allowed", replace=(j < k, j <= k))


@proves(claims.log_of_two_power)
def as_a_real_power(proof: Proof) -> Theorem:
    as_real = claims.whole_power_is_power.at(b=2, k=k)
    return proof.conclude(by=[as_real, claims.log_of_power.at(x=2, k=k), claims.two_power_large])


control(claims.log_of_two_power, "ln 3 for ln 2", replace=(ln(2), ln(3)))
