"""The proof of the sample-size theorem: each draw shrinks the mean number of missed objects by 1 - epsilon."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import product
from math import prod
from typing import Any

import z3

from lemmata.theory.analysis import (
    exp_increasing,
    exp_of_sum,
    log_of_quotient,
    log_of_two_power,
    log_sign,
    two_power_large,
)
from lemmata.theory.axioms import exp_of_log
from lemmata.theory.means import NOTHING, sum_ceiling, sum_exchange, sum_floor, sum_scaled, with_member
from lemmata.theory.numbers import finite_sum, power, sum_below, whole_power
from lemmata.theory.powers import power_below_exp, power_of_chance
from lemmata.theory.sums import sum_linear
from lemmata.theory.terms import Definition, Expr, exp, function, indicator, ln
from lemmata.theory.vinogradov import sample_size as claims
from lemmata.theory.vinogradov.oracle import predict
from lemmata.theory.vinogradov.sample_size import (
    SETTING,
    TERMS,
    N,
    S,
    delta,
    epsilon,
    failure,
    fits,
    h,
    important,
    missed,
    n,
    nu,
    recalled_size,
    sharper_size,
    size,
    x,
)
from lemmata.verification import Proof, Theorem, control, evaluate, example, exhaustive, expect, proves
from lemmata.verification.tactics.facts import Fact

OBJECTS = whole_power(2, n)
DEFINED = [two_power_large]


def marks(drawn: Expr) -> Expr:
    return function(lambda x: indicator(missed(drawn, x)))


def misses(drawn: Expr) -> Expr:
    """Return the number of important objects that none of these hypotheses fits."""
    return finite_sum(marks(drawn), 0, OBJECTS)


@proves(claims.union_bound)
def by_counting_the_missed_objects(proof: Proof) -> Theorem:
    after, many = function(lambda h: marks(with_member(S, h))), two_power_large.at(n)
    one_draw = proof.have(
        "an object stays missed unless the draw fits it",
        missed(with_member(S, h), x) == z3.And(missed(S, x), z3.Not(fits(h, x))),
        given=[h >= 0, h < size],
        by=[missed],
        quantifiers=True,
    )
    still, fitting = function(lambda h: nu[h] * after[h][x]), function(lambda h: nu[h] * indicator(fits(h, x)))
    was = marks(S)[x]
    one_object = proof.have(
        "which an important one does with probability at most 1 - epsilon",
        finite_sum(still, 0, size) <= (1 - epsilon) * was,
        by=[
            sum_linear.at(c=still, x=was, a=nu, y=-was, b=fitting, first=0, n=size),
            one_draw.where(S=S, x=x),
            proof.have("what is missed is important", z3.Implies(missed(S, x), important(x)), by=[missed]).at(),
            important,
        ],
    )
    weighted = function(lambda h: nu[h] * misses(with_member(S, h)))
    all_objects = proof.have(
        "so a draw shrinks the mean number of misses",
        finite_sum(weighted, 0, size) <= (1 - epsilon) * misses(S),
        by=[
            sum_exchange.at(a=nu, table=after, m=OBJECTS, n=size),
            sum_scaled.at(
                a=function(lambda x: sum_below(size, lambda h: nu[h] * after[h][x])),
                x=1 - epsilon,
                b=marks(S),
                n=OBJECTS,
            ),
            one_object.where(S=S),
            many,
        ],
    )
    one_miss = proof.have(
        "a miss counts at least once",
        misses(S) >= indicator(z3.And(x >= 0, x < OBJECTS, missed(S, x))),
        by=[sum_floor.at(a=marks(S), n=OBJECTS, x=0, j=x), many],
    )
    rate = power(1 - epsilon, N)
    scaled = proof.have(
        "a weight keeps an inequality",
        nu[h] * failure(with_member(S, h), N) <= rate * weighted[h],
        given=[nu[h] >= 0, failure(with_member(S, h), N) <= rate * misses(with_member(S, h))],
    )
    onward = function(lambda h: nu[h] * failure(with_member(S, h), N))
    shrunk = proof.have(
        "one factor more",
        rate * finite_sum(weighted, 0, size) <= power(1 - epsilon, N + 1) * misses(S),
        given=[N >= 0, rate >= 0],
        by=[all_objects.at(), power],
    )
    bound = proof.induct(
        "the union bound, from any set of hypotheses",
        N,
        failure(S, N) <= rate * misses(S),
        general=[S],
        base_by=[failure, power, one_miss.at(x=0), one_miss.where(S=S)],
        by=[
            failure,
            sum_scaled.at(a=onward, x=rate, b=weighted, n=size),
            scaled.where(S=S, N=N),
            shrunk.at(),
            proof.have("the factor is not negative", rate >= 0, by=[power_of_chance.at(x=1 - epsilon, k=N)]).at(),
        ],
    )
    return proof.conclude(
        by=[
            bound.at(S=NOTHING),
            sum_ceiling.at(a=marks(NOTHING), n=OBJECTS, x=1, j=-1),
            power_of_chance.at(x=1 - epsilon, k=N),
            many,
        ],
        defined_by=DEFINED,
    )


# One attribute. The empty fragment, which alone fits the object without it, is drawn half of the time.
COIN = {"n": 1, "size": 2, "nu": ["1/2", "1/2"], "fragment": [[], [True]], "epsilon": "2/5", "delta": "9/10"}
example(claims.union_bound, **COIN, N=2)
control(
    claims.union_bound,
    "objects that no hypothesis fits are important too",
    replace=(important, Definition("any", [x], z3.BoolVal(True), context=SETTING)),
    witness={**COIN, "fragment": [[True], [True]], "N": 2},
)


@exhaustive(
    claims.union_bound,
    [{"fragments": [[0], [1], last], "N": N} for last in ([], [0, 1]) for N in range(3)],
    over="two laws on three hypotheses, and N < 3",
)
def the_formal_failure_is_that_of_all_samples(instance: Any) -> Iterator[Any]:
    law = dict(zip(map(frozenset, instance["fragments"]), map(Fraction, ("1/6", "1/3", "1/2")), strict=True))
    least = Fraction(1, 6)
    rows = [row for row in (set(), {0}, {1}, {0, 1}) if sum(law[part] for part in law if part <= row) > least]
    samples = product(law, repeat=instance["N"])
    failed = (prod(map(law.__getitem__, drawn)) for drawn in samples if not all(predict(drawn, row) for row in rows))
    values = {"n": 2, "size": 3, "nu": list(law.values()), "epsilon": least, "N": instance["N"]}
    values["fragment"] = [[0 in part, 1 in part] for part in law]
    yield expect(sum(failed), evaluate(failure(NOTHING, N), values), "the probability of a miss")


@proves(claims.ratio)
def since_ln_2_is_small(proof: Proof) -> Theorem:
    two = proof.compute("ln 2 < 2 / 2.88", z3.And(ln(2) > 0, z3.Q(288, 100) * ln(2) < 2))
    inverse = proof.have(
        "ln(1/delta) = -ln delta > 0",
        z3.And(ln(1 / delta) == -ln(delta), ln(delta) < 0),
        by=[log_of_quotient.at(x=1, y=delta), log_sign.at(1), log_sign.at(delta)],
    )
    return proof.conclude(by=[two, inverse.at()])


control(claims.ratio, "ln 3 for ln 2", replace=(ln(2), ln(3)))


def sizes_compared(proof: Proof) -> Fact:
    larger = z3.And(sharper_size(*TERMS) > 0, recalled_size(*TERMS) > z3.Q(288, 100) * sharper_size(*TERMS))
    return proof.have("the two sizes", larger, by=[claims.ratio.at(), log_sign.at(2)]).at()


@proves(claims.sharper)
def by_the_union_bound(proof: Proof) -> Theorem:
    sizes = sizes_compared(proof)
    exponent = -N * epsilon
    enough = proof.have(
        "N is large enough",
        z3.And(N >= 1, ln(OBJECTS) + exponent <= ln(delta)),
        by=[sizes, log_of_two_power.at(n), log_of_quotient.at(x=1, y=delta), log_sign.at(1)],
    )
    small = proof.have(
        "so 2^n exp(-epsilon N) <= delta",
        OBJECTS * exp(exponent) <= delta,
        by=[
            enough.at(),
            exp_of_sum.at(x=ln(OBJECTS), y=exponent),
            exp_increasing.at(x=ln(OBJECTS) + exponent, y=ln(delta)),
            exp_of_log.at(OBJECTS),
            exp_of_log.at(delta),
            two_power_large.at(n),
        ],
    )
    strictly = power_below_exp.at(x=epsilon, k=N)
    rare = proof.have(
        "a miss is rare",
        failure(NOTHING, N) < delta,
        by=[claims.union_bound.at(), strictly, small.at(), enough.at(), two_power_large.at(n)],
    )
    return proof.conclude(by=[rare.at(), sizes], defined_by=[*DEFINED, log_sign.at(2), enough.at()])


@proves(claims.sample_size)
def from_the_sharper_size(proof: Proof) -> Theorem:
    sizes = sizes_compared(proof)
    return proof.conclude(by=[claims.sharper.at(), sizes, log_sign.at(2)], defined_by=[*DEFINED, log_sign.at(2), sizes])


RARE = {**COIN, "nu": ["5/6", "1/6"], "epsilon": "4/5", "delta": "1/10000"}
CERTAIN = {**COIN, "size": 1, "nu": [1], "N": 11}
example(claims.sample_size, **CERTAIN)
example(claims.sharper, **CERTAIN)
control(claims.sample_size, "N does not grow as delta falls", replace=(ln(delta), 0), witness={**RARE, "N": 5})
control(claims.sharper, "N does not grow as delta falls", replace=(ln(1 / delta), 0), witness={**RARE, "N": 1})
