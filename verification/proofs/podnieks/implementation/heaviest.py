"""`impl.block`: the closed form of the block against BF, exact and enclosed."""

from fractions import Fraction
from itertools import product
from math import comb
from typing import Any

from lemmata.theory.podnieks import oracle
from lemmata.theory.podnieks.implementation import block
from lemmata.verification import exhaustive, expect
from lemmata.verification.proofs.conforming import Checks, Instance


@exhaustive(
    block,
    [{"weights": weights} for n in range(1, 5) for weights in product((1, 2, 7), repeat=n)]
    + [{"weights": [3**n % 31 << 9 * (n % 3) for n in range(7)]}],
    over="BF with each prior of up to 4 weights from 1, 2 and 7, and one of 7 weights, with every k",
)
def the_closed_form_for_bf(instance: Instance, inference: Any) -> Checks:
    prior, n = instance["weights"], len(instance["weights"])
    for k in range(n):
        built = inference.bf_block(n, k, prior=prior, prefix=[1, 1])
        paths = oracle.bf_paths(built.rows, prior, built.rows[built.survivor])
        yield expect({(1, 1)}, {row[:2] for row in built.rows}, "how the functions begin")
        yield expect(
            oracle.changes_at_least(k, paths, built.rows, built.survivor), built.certificate, "the certificate"
        )
        stepwise = inference.build_block(inference.BF(prior), n, k)
        yield expect(
            (stepwise.target, stepwise.certificate), (built.target, built.certificate), "as by the general rule"
        )
        rounded = inference.bf_block(n, k, prior=[Fraction(weight, 3 + k) for weight in prior], exact=False)
        gaps = built.certificate - rounded.certificate, built.target - rounded.target
        yield expect(
            True, 0 <= min(gaps) <= max(gaps) <= rounded.rounding < 1e-12, "the rounded block is just below it"
        )


@exhaustive(
    block, [{"closed": [40, 39]}, {"closed": [600, 7]}, {"closed": [2**14 + 1, 1]}], over="three large blocks for BF"
)
def the_closed_form_at_size(instance: Instance, inference: Any) -> Checks:
    n, k = instance["closed"]
    built = inference.bf_block(n, k)
    truth = inference.tail(n, k) if k > 1 else 1 - Fraction(1, n)
    yield expect(n <= 2**14, built.rounding == 0, "whether it is exact")
    yield expect(True, 0 <= truth - built.certificate <= built.rounding < 1e-9, "the certificate is T_n(k)")


@exhaustive(block, [{"halving": [3, 300]}, {"halving": [93, 600]}, {"halving": [94, 600]}], over="three steep priors")
def exact_while_that_is_quick(instance: Instance, inference: Any) -> Checks:
    k, n = instance["halving"]
    # Each weight is the sum of all the later ones, so the hits are tosses of a fair coin. The whole has n digits.
    built = inference.bf_block(n, k, prior=[2 ** max(n - 2 - index, 0) for index in range(n)])
    truth = Fraction(sum(comb(n - 1, hits) for hits in range(k, n)), 2 ** (n - 1))
    yield expect(n * n * k <= 2**25, built.rounding == 0, "whether it is exact")
    yield expect(True, 0 <= truth - built.certificate <= built.rounding < 1e-9, "the certificate")
