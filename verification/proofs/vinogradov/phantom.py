"""Proofs about phantom similarities. An explicit bound on the error does the work of exchanging a limit and a sum."""

from fractions import Fraction
from itertools import product
from math import prod
from typing import Any

import z3

from lemmata.theory.analysis import exp_of_sum, log_chord
from lemmata.theory.axioms import log_of_exp, square_root
from lemmata.theory.binomial import binomial, binomial_beyond_one, binomial_mean, binomial_step, w
from lemmata.theory.means import NOTHING, count, count_one_more, count_range, with_member
from lemmata.theory.numbers import factorial, finite_sum, power, sum_below
from lemmata.theory.powers import bernoulli, exp_contracts, power_near_limit, power_of_chance
from lemmata.theory.rates import limit_at_root_rate
from lemmata.theory.terms import every_below, exp, function, indicator, ln, real, sqrt, within
from lemmata.theory.vinogradov import phantom as claims
from lemmata.theory.vinogradov.phantom import (
    BEYOND_ONE,
    B,
    L,
    a,
    by_size,
    c,
    chance,
    contains,
    i,
    m,
    n,
    p,
    scaled,
    survives,
    y,
)
from lemmata.verification import Proof, Theorem, control, evaluate, example, exhaustive, expect, proves
from lemmata.verification.tactics.facts import Fact, Reason

j, t = z3.Ints("j t")
q = p * p
# The probability that a fragment of j attributes counts, and passes every counter-example.
PASSES = function(lambda j: indicator(j > 0) * power(1 - power(p, j), m))


def as_a_mean(proof: Proof) -> Fact:
    terms = sum_below(i + 1, lambda j: binomial(q, n, j) * PASSES[j])
    later = sum_below(i + 1, lambda j: binomial(q, n, j) * power(1 - power(p, j), m), start=1)
    sums = proof.induct("the empty fragment adds nothing", i, terms == later, by=[finite_sum])
    return proof.have(
        "the sum is a mean", by_size(p, n, m) == binomial_mean(PASSES, q, n, 0), by=[binomial_mean, sums.at(i=n)]
    ).at()


@proves(claims.exact)
def by_the_size_of_the_fragment(proof: Proof) -> Theorem:
    row = proof.induct(
        "a row has j given attributes with probability p^j",
        i,
        contains(p, B, i) == power(p, count(B, i)),
        by=[contains, count, power, count_range.at(S=B, n=i)],
    )
    size = count(B, n)
    sizes = proof.induct(
        "the size of the fragment is binomial",
        i,
        survives(p, n, m, B, i) == binomial_mean(PASSES, q, i, size),
        given=[i <= n, every_below(i, lambda j: z3.Not(B[j]))],
        general=[B],
        base_by=[survives, row.at(i=n), count_range.at(S=B, n=n), binomial_step.at(w=PASSES, q=q, n=0, s=size)],
        by=[survives, count_one_more.at(S=B, T=with_member(B, i), j=i), binomial_step.at(w=PASSES, q=q, n=i, s=size)],
        using=[i],
    )
    return proof.conclude(by=[sizes.at(B=NOTHING, i=n), count_range.at(S=NOTHING), as_a_mean(proof)], defined_by=[])


control(claims.exact, "the parents are one row", replace=(q, p), witness={"p": "1/2", "n": 2, "m": 1})


@exhaustive(
    claims.exact, [{"p": "1/3", "n": n, "m": m} for n in (1, 2) for m in range(3)], over="p = 1/3, n <= 2, m <= 2"
)
def the_formal_probability_is_that_of_all_tables(instance: Any) -> Any:
    one, width = Fraction(instance["p"]), instance["n"]
    rows = {
        frozenset(j for j in range(width) if marks[j]): prod(one if mark else 1 - one for mark in marks)
        for marks in product((False, True), repeat=width)
    }
    total = sum(
        prod(rows[row] for row in (first, second, *obstacles))
        for first, second, *obstacles in product(rows, repeat=2 + instance["m"])
        if first & second and not any(first & second <= obstacle for obstacle in obstacles)
    )
    return expect(total, evaluate(chance(p, n, m), instance), "the probability")


@proves(claims.rate)
def from_the_three_smallest_sizes(proof: Proof) -> Theorem:
    signs = proof.have("the signs", z3.And(q >= 0, q <= p, a >= 0, y >= 0, m * q >= 0, m * q <= y * p, n * q == a)).at()
    higher = proof.have(
        "p^j <= p^2",
        z3.And(power(p, j) >= 0, power(p, j) <= q),
        given=[j >= 2],
        by=[
            power,
            power_of_chance.at(x=p, k=j - 2),
            proof.have("two factors", power(p, j - 1) == p * power(p, j - 2), given=[j >= 2], by=[power]).at(),
        ],
    )
    large = proof.have(
        "a fragment of two or more attributes nearly always passes",
        z3.And(PASSES[j] >= 1 - m * q, PASSES[j] <= 1),
        given=[j >= 2],
        by=[higher.at(), signs, bernoulli.at(x=power(p, j), k=m), power_of_chance.at(x=1 - power(p, j), k=m)],
    )
    none, one, alone = power(1 - q, n), power(1 - q, n - 1), power(1 - p, m)
    single = proof.have("a single attribute", PASSES[1] == alone, by=[power])
    squeezed = proof.have(
        "so only the sizes 0 and 1 are left",
        within(by_size(p, n, m), 1 - none - a * one * (1 - alone), y * p),
        by=[
            as_a_mean(proof),
            binomial_beyond_one.at(w=PASSES, q=q, n=n, y=m * q),
            large.where(p=p, m=m),
            single.at(),
            signs,
        ],
    )
    limits = [
        proof.have(
            name, within(power(1 - x, k), exp(-z), (z + 1) * p), by=[power_near_limit.at(x=x, k=k, y=z), signs]
        ).at()
        for name, x, k, z in (
            ("no attribute is shared", q, n, a),
            ("no other attribute is shared", q, n - 1, a),
            ("a single attribute passes", p, m, y),
        )
    ]
    u, v, U, V, du, dv = z3.Reals("u v U V du dv")
    factors = proof.have(
        "the errors of two factors add up",
        within(u * v, U * V, du + dv),
        given=[within(u, U, du), within(v, V, dv), u >= 0, u <= 1, V >= 0, V <= 1],
        alone=True,
    )
    both = proof.have(
        "just one is shared, and it is forbidden",
        within(one * (1 - alone), exp(-a) * (1 - exp(-y)), (a + y + 2) * p),
        by=[
            factors.at(u=one, U=exp(-a), du=(a + 1) * p, v=1 - alone, V=1 - exp(-y), dv=(y + 1) * p),
            *limits[1:],
            *(signs, power_of_chance.at(x=1 - q, k=n - 1), exp_contracts.at(x=y, y=y), log_of_exp.at(-y)),
        ],
    )
    times = proof.have("a multiple", within(a * u, a * U, a * du), given=[a >= 0, within(u, U, du)], alone=True)
    multiple = times.at(u=one * (1 - alone), U=exp(-a) * (1 - exp(-y)), du=(a + y + 2) * p)
    return proof.conclude(by=[squeezed.at(), limits[0], both.at(), multiple, signs], defined_by=[])


HALF = {"p": "1/2", "n": 4, "m": 2, "a": 1, "y": 1}
example(claims.rate, **HALF)
control(claims.rate, "there is no error", replace=((a + 1) * (a + y + 2) * p, 0), witness=HALF)


@proves(claims.poisson)
def by_the_tangent_of_exp(proof: Proof) -> Theorem:
    at_one = proof.compute("ln 1 = 0, and exp 0 = 1", z3.And(ln(1) == 0, exp(0) == 1))
    above = proof.have("1 + a < exp a", 1 + a < exp(a), by=[log_chord.at(x=exp(a), y=1), log_of_exp, at_one])
    positive = proof.have("it is positive", BEYOND_ONE > 0, by=[above.at(), exp_of_sum.at(x=a, y=-a), at_one])
    weights = proof.have(
        "the first two weights",
        z3.And(power(a, 0) == 1, power(a, 1) == a, factorial(0) == 1, factorial(1) == 1),
        by=[power, factorial],
    )
    two = proof.have(
        "two terms",
        finite_sum(w, 0, 2) == w[0] + w[1],
        by=[finite_sum, proof.have("one term", finite_sum(w, 0, 1) == w[0], by=[finite_sum]).at()],
    )
    return proof.conclude(by=[positive.at(), weights.at(), two], defined_by=[weights.at()])


control(claims.poisson, "e^a for e^-a", replace=(exp(-a), exp(a)))


@proves(claims.phantom)
def at_the_rate_of_one_over_root_n(proof: Proof) -> Theorem:
    rare, _, many = scaled(t)
    root, reach = sqrt(real(t)), c * sqrt(a)
    roots = [square_root.at(a), square_root.at(t), square_root.at(a / real(t))]
    scale = proof.have(
        "p = sqrt(a) / sqrt(n)",
        z3.And(t >= 1, root > 0, rare >= 0, rare <= 1, t * rare * rare == a, rare * root == sqrt(a)),
        given=[t >= a],
        by=roots,
    )
    floor = proof.have(
        "m is within 1 of c sqrt n",
        z3.And(many >= 0, many <= c * root, c * root <= many + 1),
        given=[t >= a],
        by=[scale.at()],
    )
    u, v, s = z3.Reals("u v s")
    times = proof.have(
        "times p",
        z3.And(u * v <= c * (v * s), c * (v * s) <= u * v + v),
        given=[v >= 0, u <= c * s, c * s <= u + 1],
        alone=True,
    )
    bound = (a + 1) * (a + reach + 2)
    formula = proof.have(
        "the exact probability",
        chance(*scaled(t)) == by_size(*scaled(t)),
        given=[t >= a],
        by=[claims.exact.at(p=rare, n=t, m=many), scale.at(), floor.at()],
    )
    close = proof.have(
        "its distance from L",
        within(chance(*scaled(t)), L, bound * rare),
        given=[t >= a],
        by=[
            claims.rate.at(p=rare, n=t, m=many, y=reach),
            formula.at(),
            scale.at(),
            floor.at(),
            times.at(u=many, v=rare, s=root),
        ],
    )
    over = proof.have("over the root", u * v == u * (v * s) / s, given=[s > 0], alone=True)
    error = proof.have(
        "which falls as 1 / sqrt n",
        within(chance(*scaled(t)), L, bound * sqrt(a) / root),
        given=[t >= a],
        by=[close.at(), scale.at(), over.at(u=bound, v=rare, s=root)],
    )
    first = z3.ToInt(a) + 1
    converges = limit_at_root_rate.at(a=function(lambda t: chance(*scaled(t))), x=L, y=bound * sqrt(a), first=first)
    limit = proof.have("the limit", proof.claim.statement.arg(1), by=[converges, error.where(a=a, c=c)])
    larger = proof.have("L is the larger", L >= BEYOND_ONE, by=[log_of_exp])
    defined = proof.have(
        "the roots exist", z3.And(t >= 1, a / real(t) >= 0, many >= 0), given=[t >= a], by=[scale.at(), floor.at()]
    )
    by: list[Reason] = [formula.at(t=n), limit.at(), larger.at(), claims.poisson.at()]
    return proof.conclude(by=by, defined_by=[defined.where(a=a, c=c), defined.at(t=n)], defined_from=first)


example(claims.phantom, a=1, c=1, n=1)
control(
    claims.phantom,
    "a plus in the last factor of L",
    replace=(1 - exp(-(c * sqrt(a))), 1 + exp(-(c * sqrt(a)))),
    witness={"a": 1, "c": 1, "n": 1},
)
