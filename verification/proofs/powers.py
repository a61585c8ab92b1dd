"""Proofs about the powers of a probability."""

import z3

from lemmata.theory import powers as claims
from lemmata.theory.analysis import exp_increasing, exp_of_sum, exp_tangent, log_chord
from lemmata.theory.axioms import log_of_exp
from lemmata.theory.numbers import power
from lemmata.theory.powers import exp_contracts, k, power_of_chance, x, y
from lemmata.theory.terms import Definition, exp, ln
from lemmata.theory.textbook.powers import power_range
from lemmata.verification import Proof, Theorem, control, proves

u, v, w = z3.Reals("u v w")


@proves(power_of_chance)
def by_the_range_of_a_power(proof: Proof) -> Theorem:
    return proof.conclude(by=[power_range.at()])


control(power_of_chance, "x may be 2", replace=(x <= 1, x <= 2))


@proves(claims.bernoulli)
def factor_by_factor(proof: Proof) -> Theorem:
    return proof.conclude(by=[proof.induct("each power", k, proof.claim.statement, by=[power]).at()])


control(claims.bernoulli, "x for kx", replace=(k * x, x))


@proves(claims.power_vanishes)
def as_the_inverse_of_a_line(proof: Proof) -> Theorem:
    line = proof.induct(
        "x^k is at most 1 / (1 + k (1 - x))",
        k,
        z3.And(power(x, k) >= 0, power(x, k) * (1 + k * (1 - x)) <= 1),
        by=[power],
    )
    enough = z3.ToInt(1 / (y * (1 - x))) + 1
    small = proof.have(
        "which is small for large k", z3.And(u >= 0, v < y), given=[u > 1 / (y * (1 - x)), v * (1 + u * (1 - x)) <= 1]
    )
    return proof.conclude(by=[line.at(k=enough), small.at(u=enough, v=power(x, enough))], using=[enough], defined_by=[])


control(claims.power_vanishes, "one factor for the power", replace=(power, Definition("first", [x, k], x)))


@proves(exp_contracts)
def by_the_tangent(proof: Proof) -> Theorem:
    falling = proof.have(
        "it falls",
        z3.And(exp(-x) > 0, exp(-x) <= 1, exp(-y) <= exp(-x)),
        by=[exp_increasing, log_of_exp, proof.compute("exp 0 = 1", exp(0) == 1)],
    )
    split = proof.have("a factor apart", exp(-y) == exp(-x) * exp(x - y), by=[exp_of_sum.at(x=-x, y=x - y)])
    return proof.conclude(by=[falling.at(), split.at(), exp_tangent.at(x - y)])


control(exp_contracts, "half as fast", replace=(y - x, (y - x) / 2))


@proves(claims.power_near_exp)
def one_factor_at_a_time(proof: Proof) -> Theorem:
    at_zero = proof.compute("exp 0 = 1", exp(0) == 1)
    one = proof.have(
        "one factor",
        z3.And(1 - x <= exp(-x), exp(-x) <= 1 - x + x * x),
        by=[exp_tangent.at(x), exp_tangent.at(-x), exp_of_sum.at(x=x, y=-x), at_zero],
    )
    split = proof.have("one more", exp(-(k + 1) * x) == exp(-k * x) * exp(-x), by=[exp_of_sum.at(x=-k * x, y=-x)])
    product = proof.have(
        "the errors of two factors add up",
        z3.And((1 - x) * u <= v * w, v * w - (1 - x) * u <= v - u + x * x),
        given=[u >= 0, u <= v, v <= 1, 1 - x <= w, w <= 1 - x + x * x],
    )
    below_one = proof.have("exp(-kx) <= 1", exp(-k * x) <= 1, by=[exp_contracts.at(x=k * x, y=k * x)])
    step = product.at(u=power(1 - x, k), v=exp(-k * x), w=exp(-x))
    each = proof.induct(
        "each power",
        k,
        proof.claim.statement,
        base_by=[power, at_zero],
        by=[power, one.at(), split.at(), step, below_one.at(), power_of_chance.at(x=1 - x, k=k)],
    )
    return proof.conclude(by=[each.at()])


control(claims.power_near_exp, "the error is k x^2 / 3", replace=(k * x * x, k * x * x / 3))


@proves(claims.power_below_exp)
def by_one_strict_factor(proof: Proof) -> Theorem:
    strict = proof.have(
        "one factor",
        1 - x < exp(-x),
        by=[log_chord.at(x=exp(-x), y=1), log_of_exp, proof.compute("ln 1 = 0", ln(1) == 0)],
    )
    rest = -(k - 1) * x
    split = proof.have("and the rest", exp(-k * x) == exp(rest) * exp(-x), by=[exp_of_sum.at(x=rest, y=-x)])
    return proof.conclude(
        by=[power, strict.at(), split.at(), claims.power_near_exp.at(x=x, k=k - 1), log_of_exp.at(rest)]
    )


control(claims.power_below_exp, "k may be 0", replace=(k >= 1, k >= 0))


@proves(claims.power_near_limit)
def by_way_of_exp(proof: Proof) -> Theorem:
    return proof.conclude(by=[claims.power_near_exp.at(), exp_contracts.at(x=k * x, y=y)])


control(
    claims.power_near_limit,
    "a quarter of the error",
    replace=((y + 1) * x, (y + 1) * x / 4),
    witness={"x": 1, "y": 1, "k": 0},
)
