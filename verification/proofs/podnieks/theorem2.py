"""The derivation of Theorem 2, and the proofs of its bounds."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import Any

import z3

from lemmata.impl import inference
from lemmata.theory.analysis import (
    log_chord,
    log_increasing,
    log_of_two_power,
    log_tangent,
    two_power_increasing,
    two_power_large,
)
from lemmata.theory.axioms import log_of_product, square_root
from lemmata.theory.laws import probability
from lemmata.theory.logarithms import log_log_large, root_monotone
from lemmata.theory.numbers import finite_sum, tends, whole_power
from lemmata.theory.podnieks import oracle
from lemmata.theory.podnieks import theorem2 as claims
from lemmata.theory.podnieks.blocks import tail, z_law, z_mean
from lemmata.theory.podnieks.coding import code, code_injective, code_range, i, i2, j, j2, n, s, s2, triple, two_to
from lemmata.theory.podnieks.lemma4 import lemma4
from lemmata.theory.podnieks.theorem2 import TAIL_BOUND, M, block_tail, cantor, factor, wanted
from lemmata.theory.podnieks.z_sum import lower_tail
from lemmata.theory.rates import slow_limit
from lemmata.theory.sums import sum_linear
from lemmata.theory.terms import Definition, Expr, function, indicator, ln, real, sqrt, square, within
from lemmata.verification import (
    Proof,
    Theorem,
    bind,
    control,
    counterexample,
    derives,
    example,
    exhaustive,
    expect,
    proves,
    strategy_from,
)

root, log, two, t, q, x, y = z3.Reals("root log two t q x y")
UNROUNDED = claims.unrounded(j, ln, sqrt)
LN_TWO = z3.And(ln(2) > real("0.693"), ln(2) < real("0.694"))


def margin(log: Expr) -> Expr:
    return 2 * sqrt(log) * ln(log)


has_room = Definition("has_room", [j], sqrt(j) * (ln(2) + ln(j)) <= margin((j + 1) * ln(2)))


@proves(claims.bound)
def by_tangents_of_ln(proof: Proof) -> Theorem:
    values = proof.compute(
        "three logarithms", z3.And(LN_TWO, ln(3) < real("1.1"), ln(ln(2)) > real("-0.367"), ln(8) > 2, ln(1) == 0)
    )
    roots = proof.have(
        "ln j is twice the logarithm of sqrt j",
        z3.And(sqrt(j) >= 1, square(sqrt(j)) == j, ln(j) == 2 * ln(sqrt(j)), ln(j) >= 0),
        by=[square_root.at(j), log_of_product.at(sqrt(j), sqrt(j)), log_increasing.at(1, j), values],
    )
    parabola = proof.have(
        "a parabola without roots",
        z3.And(x * two - root * log > -1, x * two - root * log <= x),
        given=[root >= 1, square(root) == x, two > real("0.693"), two < 1, log >= 0, log <= 2 * root / 3 + real("0.2")],
        alone=True,
    )
    ranged = proof.have(
        "k_j before rounding lies between -1 and j",
        z3.And(UNROUNDED > -1, j >= UNROUNDED),
        by=[parabola.at(x=j, two=ln(2), root=sqrt(j), log=ln(j)), log_chord.at(sqrt(j), 3), roots.at(), values],
    )

    least = (j + 1) * ln(2)
    early = proof.compute("the margin suffices for j = 4, 5 and 6", z3.And([has_room(j) for j in (4, 5, 6)]))
    scaled = proof.have(
        "a root and a logarithm that are nearly as large",
        root * (two + log) <= 2 * q * t,
        given=[root >= 0, q >= 0, square(q) >= real("0.693") * square(root), t >= 0, two + log <= real("1.66") * t],
        alone=True,
    )
    logs = proof.have(
        "the logarithm of the least ln n",
        z3.And(least > 0, ln(least) >= 0, ln(2) + ln(j) <= real("1.66") * ln(least), least >= real("0.693") * j),
        given=[j >= 7],
        by=[log_of_product.at(j + 1, ln(2)), log_increasing.at(j, j + 1), log_increasing.at(8, j + 1), values],
    )
    late = proof.have(
        "so the margin suffices from j = 7 on",
        has_room(j),
        given=[j >= 7],
        by=[
            has_room,
            scaled.at(root=sqrt(j), two=ln(2), log=ln(j), q=sqrt(least), t=ln(least)),
            logs.at(),
            square_root.at(j),
            square_root.at(least),
        ],
    )
    always = proof.have("and so from j = 4 on", has_room(j), given=[j >= 4], by=[early, late.at()])
    growing = proof.have(
        "the margin grows",
        margin(x) <= margin(y),
        given=[x > 1, x <= y],
        by=[root_monotone.at(), square_root.at(x), log_increasing.at(x, y), log_increasing.at(1, x), values],
        alone=True,
    )
    far_out = [j >= (i + 2) * (i + 2), two_to(i + j + 1) < n, n < two_to(i + j + 2)]
    between = proof.have(
        "ln n lies between two multiples of ln 2",
        z3.And(n > 0, j >= 4, least > 1, least <= ln(n), ln(n) < (i + j + 2) * ln(2)),
        given=far_out,
        by=[
            log_of_two_power,
            two_power_large,
            log_increasing.at(two_to(i + j + 1), n),
            log_increasing.at(n, two_to(i + j + 2)),
            values,
        ],
    )
    offset = proof.have(
        "and i is small beside j",
        (i + j + 2) * ln(2) - sqrt(j) * (ln(2) + ln(j)) <= UNROUNDED,
        given=far_out[:1],
        by=[square_root.at(j), values],
    )
    enough = proof.have(
        "so k_j is large enough",
        ln(n) - margin(ln(n)) < UNROUNDED,
        given=far_out,
        by=[has_room, between.at(), offset.at(), growing.at(x=least, y=ln(n)), always.at()],
    )
    return proof.conclude(by=[ranged.at(), enough.at(), two_power_large.at(j)], defined_by=[between.at()])


@proves(claims.z_tail)
def by_chebyshev(proof: Proof) -> Theorem:
    size = two_to(j)
    rounded = function(lambda c: indicator(c >= wanted(j)) * z_law(size, c))
    unrounded = function(lambda c: indicator(c >= UNROUNDED) * z_law(size, c))
    same = proof.have(
        "a whole number reaches x just if it reaches the ceiling",
        block_tail(j) == z_mean(function(lambda c: indicator(c >= UNROUNDED)), size),
        given=[j >= 3],
        by=[
            tail,
            z_mean,
            wanted,
            two_power_large.at(j),
            sum_linear.at(c=rounded, x=1, a=unrounded, y=0, b=unrounded, first=0, n=size + 1),
        ],
        alone=True,
    )
    values = proof.compute("two logarithms", z3.And(LN_TWO, ln(3) > 1))
    roomy = proof.have(
        "the margin exceeds 1",
        z3.And(ln(j) > 1, sqrt(j) * ln(j) > 1),
        given=[j >= 3],
        by=[square_root.at(j), log_increasing.at(3, j), values],
        alone=True,
    )
    likely = proof.have(
        "so Chebyshev's inequality applies",
        z3.And(block_tail(j) >= TAIL_BOUND, block_tail(j) <= 1),
        given=[j >= 3],
        by=[same.at(), lower_tail.at(r=size, x=UNROUNDED), log_of_two_power.at(j), two_power_large.at(j), roomy.at()],
        alone=True,
    )
    falling = proof.have(
        "the bound falls at least like 1/ln j",
        z3.And(x * two / square(root * log - 1) <= 1 / t, 1 / y <= 1 / t, 1 / y > 0, 1 / y <= 1),
        given=[root >= 4, square(root) == x, two > 0, two < real("0.694"), log > 2, t > 1, t <= log, log <= y],
        alone=True,
    )
    roots = proof.have(
        "sqrt j is at least 4",
        z3.And(sqrt(j) >= 4, square(sqrt(j)) == j),
        given=[j >= 16],
        by=[square_root.at(j)],
        alone=True,
    )
    log_log, spare = ln(ln(j)), 1 / real(size)
    rates = proof.have(
        "and so does e",
        z3.And(within(block_tail(j), 1, 1 / log_log), spare <= 1 / log_log, spare > 0, spare <= 1, log_log > 0),
        given=[j >= 16],
        by=[
            falling.at(x=j, two=ln(2), root=sqrt(j), log=ln(j), t=log_log, y=size),
            roots.at(),
            likely.at(),
            log_log_large.at(j),
            log_tangent.at(j),
            log_tangent.at(ln(j)),
            two_power_large.at(j),
            values,
        ],
        alone=True,
    )
    product = proof.have(
        "the two losses add up at most",
        within((1 - x) * y, 1, 2 / t),
        given=[t > 0, within(y, 1, 1 / t), x <= 1 / t, x > 0, x <= 1],
        alone=True,
    )
    both = proof.have(
        "in the product",
        within(factor(j) * block_tail(j), 1, 2 / log_log),
        given=[j >= 16],
        by=[rates.at(), product.at(x=spare, y=block_tail(j), t=log_log)],
        alone=True,
    )
    limits = [
        proof.have(
            name, tends(function(sequence), 1), by=[slow_limit.at(a=function(sequence), x=1, y=times), rate], alone=True
        )
        for name, sequence, times, rate in (
            ("the tail tends to 1", block_tail, 1, rates),
            ("and so does the product", lambda j: factor(j) * block_tail(j), 2, both),
        )
    ]
    return proof.conclude(by=[likely.at(), *limits], defined_by=[two_power_large, roomy.at()], defined_from=3)


@proves(claims.blocks_apart)
def by_comparing_sizes(proof: Proof) -> Theorem:
    diagonals = proof.have(
        "a later diagonal has larger numbers",
        cantor(i, j) < cantor(i2, j2),
        given=[i >= 0, j >= 0, j2 >= 0, i + j < i2 + j2],
        by=[cantor],
        alone=True,
    )
    same = proof.have(
        "on one diagonal, j decides",
        cantor(i, j) - j == cantor(i2, j2) - j2,
        given=[i + j == i2 + j2],
        by=[cantor],
        alone=True,
    )
    ordered = proof.have(
        "a longer code is larger",
        code(i, j, s) < code(i, j2, s2),
        given=[j < j2],
        by=[
            code,
            triple,
            code_range.at(),
            code_range.at(j=j2, s=s2),
            whole_power,
            two_power_increasing.at(i + j + 1, i + j2 + 1),
            two_power_large.at(i),
        ],
    )
    between = proof.have(
        "a code lies between two powers of 2",
        z3.And(two_to(i + j + 1) < code(i, j, s), code(i, j, s) < two_to(i + j + 2)),
        by=[code, triple, code_range.at(), two_power_large],
    )
    steps = [between.at(), diagonals.at(), diagonals.at(i=i2, j=j2, i2=i, j2=j), same.at(), ordered.at()]
    return proof.conclude(by=[triple, *steps], defined_by=[triple])


@proves(claims.translated)
def as_equal_hypotheses_read_alike(proof: Proof) -> Theorem:
    return proof.conclude(by=[proof.induct("step by step", M, claims.translated.statement, by=[finite_sum]).at()])


FEWER, MORE = claims.translated.statement.children()
control(
    claims.translated,
    "it loses none either",
    replace=(FEWER <= MORE, FEWER == MORE),
    witness={"h": [1], "reading": [], "M": 1},
)


control(claims.bound, "ln n itself is reached", replace=(sqrt(ln(n)), real(0)), witness={"i": 0, "j": 5, "n": 65})
example(claims.z_tail, j=3)
control(claims.z_tail, "k_j is 2^j", replace=(wanted, Definition("all", [j], two_to(j))), witness={"j": 5})
control(
    claims.blocks_apart,
    "the sum for Cantor's number",
    replace=(cantor, Definition("added", [i, j], i + j)),
    witness={"i": 0, "j": 1, "s": 0, "i2": 1, "j2": 0, "s2": 0},
)
PRINTED = {"j": 2, "e": "1/4"}
counterexample(claims.erratum_factor, PRINTED)
control(claims.erratum_factor, "2^-j for 2^j", replace=(real(1 - two_to(j)), factor(j)), witness=PRINTED)

derives(
    claims.theorem2,
    """List the strategies as M_0, M_1, ..., with repeats if they are few. Let M_ij be M_i with each hypothesis
    code(i, j, s) read as s, and any other as undefined; it changes its mind only when M_i does. For j >= 1, let B_ij be
    the block of Lemma 4 for M_ij, with n = 2^j, k = k_j, which lies in 0 .. 2^j - 1, e = 2^-j, and for gamma <i, j>
    zeros and a 1. Let function number code(i, j, s) be function s of B_ij, and let all others be zero. Codes are
    distinct, so this defines tau. Blocks begin with different numbers of zeros, so every index of a function of B_ij
    is a code(i, j, s). Hence if M_i identifies each function of tau, M_ij identifies each of B_ij, and on some function
    of it, with the index n_j, M_i changes its mind k_j times with probability at least
    (1 - 2^-j) P{Z_2 + ... + Z_(2^j) >= k_j}. That tends to 1. The n_j increase, and lie between 2^(i+j+1) and
    2^(i+j+2). So from j = (i + 2)^2 on, where the sequence of the theorem starts, k_j is above the bound.""",
    steps=[claims.translated, lemma4, code_injective, claims.blocks_apart, claims.z_tail, claims.bound],
)

OPPONENTS = [{"kind": "least"}, {"kind": "greatest"}, {"kind": "bf"}]
bind(claims.theorem2, diagonal=lambda strategies, changes: inference.Diagonal(strategies, changes=changes))


@exhaustive(
    claims.theorem2,
    [{"i": i, "j": j, "k": k} for i in range(3) for j in (1, 2, 3) for k in (1, 2**j - 1)],
    over="3 strategies and j <= 3, with the paper's k_j = 1 and with k = 2^j - 1. No small range can show the limit",
)
def on_the_first_blocks(instance: Any, diagonal: Callable[..., Any]) -> Iterator[Any]:
    i, j, k = instance["i"], instance["j"], instance["k"]
    strategies = [inference.AfterPrefix(strategy_from(opponent)) for opponent in OPPONENTS]
    tau = diagonal(strategies, k)
    bad = tau.bad_index(i, j)
    yield 2 ** (i + j + 1) < bad < 2 ** (i + j + 2)
    paths = inference.path_law(strategies[i], tau, tau.values(bad, len(tau.block(i, j).rows[0])))
    start = inference.cantor(i, j)  # the first guess inside the block would be a change for free
    likely = probability(paths, lambda path: oracle.mind_changes(path[start:]) + (path[-1] != bad) >= k)
    target = (1 - Fraction(1, 2**j)) * oracle.tail(2**j, k)
    yield expect(target, min(likely, target), "P{k or more changes}, at least")


control(
    claims.theorem2,
    "every block is built against the first strategy",
    diagonal=lambda strategies, changes: inference.Diagonal(strategies[:1] * len(strategies), changes=changes),
)
