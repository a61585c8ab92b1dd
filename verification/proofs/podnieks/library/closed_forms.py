"""`impl.inference.closed_forms`: T_n(k), the bound of Lemma 2, and the block against BF."""

import math
from fractions import Fraction
from itertools import product
from typing import Any

from lemmata.impl import inference
from lemmata.theory.podnieks import oracle
from lemmata.theory.podnieks.library import closed_forms
from lemmata.verification import (
    bind,
    control,
    exhaustive,
    expect,
)
from lemmata.verification.proofs.altered import altered
from lemmata.verification.proofs.conforming import Checks, Instance
from lemmata.verification.proofs.podnieks.implementation.blocks import SIZES
from lemmata.verification.proofs.podnieks.implementation.heaviest import (
    FLAT,
    PRIORS,
    SMALL_PRIORS,
    STEEP,
    against_a_flat_prior,
    against_a_steep_prior,
)
from lemmata.verification.proofs.podnieks.implementation.law import TABLES, continued

bind(closed_forms, inference=inference)


@exhaustive(closed_forms, SIZES, over="n up to 9, 16 and 33, with every k")
def tails(instance: Instance, inference: Any) -> Checks:
    n = instance["functions"]
    yield expect([oracle.tail(n, k) for k in range(n + 2)], [inference.tail(n, k) for k in range(n + 2)], "T_n(k)")
    yield expect(oracle.tail(n, n // 4), inference.build_block(inference.BF(), n, n // 4).certificate, "uniform BF")
    yield expect([0, 0], [inference.tail(n, 2**40), inference.tail(2**40, 2**40 + n)], "more changes than functions")
    for k in range(n + 2):
        low, high = inference.enclose_tail(n, k)
        yield expect(True, low <= oracle.tail(n, k) <= high <= low + 1e-12, f"T_n({k}) is enclosed tightly")


@exhaustive(closed_forms, **TABLES)
def the_bound_of_lemma_2(instance: Instance, inference: Any) -> Checks:
    _, prior, _ = continued(**instance)
    for (n, weight), given in product(enumerate(prior), (prior, prior.__getitem__, None)):
        bound = inference.lemma2_bound(n, size=len(prior), prior=given)
        expected = math.log(len(prior) if given is None else sum(prior) / weight)
        yield expect(True, abs(bound - expected) < 5e-12, f"{bound} is ln(1/pi_{n})")


@exhaustive(closed_forms, PRIORS, over=SMALL_PRIORS)
def as_by_the_general_rule(instance: Instance, inference: Any) -> Checks:
    prior, n = instance["weights"], len(instance["weights"])
    for k in range(n):
        built, stepwise = inference.bf_block(n, k, prior=prior), inference.build_block(inference.BF(prior), n, k)
        paths = oracle.bf_paths(built.rows, prior, built.rows[built.survivor])
        yield expect(
            oracle.changes_at_least(k, paths, built.rows, built.survivor), built.certificate, "the certificate"
        )
        yield expect((stepwise.target, stepwise.certificate), (built.target, built.certificate), "the general block")
        rounded = inference.bf_block(n, k, prior=[Fraction(weight, 3 + k) for weight in prior], exact=False)
        gaps = built.certificate - rounded.certificate, built.target - rounded.target
        yield expect(
            True, 0 <= min(gaps) <= max(gaps) <= rounded.rounding < 1e-12, "the rounded block is just below it"
        )


@exhaustive(closed_forms, FLAT + STEEP, over="three large blocks for a flat prior, and three for a steep one")
def exact_while_that_is_quick(instance: Instance, inference: Any) -> Checks:
    if "closed" in instance:
        (n, k), (built, truth) = instance["closed"], against_a_flat_prior(inference, *instance["closed"])
        digits = n.bit_length()
    else:
        (k, n), (built, truth) = instance["halving"], against_a_steep_prior(inference, *instance["halving"])
        digits = n
    yield expect(n <= 2**14 and n * k * digits <= 2**25, built.rounding == 0, "whether it is exact")
    yield expect(True, 0 <= truth - built.certificate <= built.rounding < 1e-9, "the certificate")


control(
    closed_forms,
    "the tail counts more than k changes",
    inference=altered(inference, tail=lambda size, changes: inference.tail(size, changes + 1)),
)
