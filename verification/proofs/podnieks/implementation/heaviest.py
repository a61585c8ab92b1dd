"""`impl.block`: the closed form of the block against BF, exact and enclosed."""

from fractions import Fraction
from itertools import product
from math import comb
from typing import Any

from lemmata.theory.podnieks import oracle
from lemmata.theory.podnieks.implementation import block
from lemmata.verification import exhaustive, expect
from lemmata.verification.proofs.conforming import Checks, Instance
from lemmata.verification.proofs.podnieks.implementation.blocks import meets_lemma_4

PRIORS = [{"weights": weights} for n in range(1, 5) for weights in product((1, 2, 7), repeat=n)]
PRIORS += [{"weights": tuple(3**n % 31 << 9 * (n % 3) for n in range(7))}]
SMALL_PRIORS = "BF with each prior of up to 4 weights from 1, 2 and 7, and one of 7 weights, with every k"
FLAT = [{"closed": [40, 39]}, {"closed": [600, 7]}, {"closed": [2**14 + 1, 1]}]
STEEP = [{"halving": [3, 300]}, {"halving": [93, 600]}, {"halving": [94, 600]}]

_SLACK = Fraction(1, 10)


@exhaustive(block, PRIORS, over=SMALL_PRIORS)
def the_closed_form_for_bf(instance: Instance, inference: Any) -> Checks:
    prior, n = instance["weights"], len(instance["weights"])
    for k in range(n):
        built = inference.bf_block(n, k, prior=prior, slack=_SLACK, prefix=[1, 1])
        yield from meets_lemma_4(built, n, k, _SLACK, [1, 1], lambda rows, values: oracle.bf_paths(rows, prior, values))


def against_a_flat_prior(inference: Any, n: int, k: int) -> tuple[Any, Fraction]:
    """Return the block, and the probability of k or more mind changes on its survivor."""
    return inference.bf_block(n, k, slack=_SLACK), inference.tail(n, k) if k > 1 else 1 - Fraction(1, n)


def against_a_steep_prior(inference: Any, k: int, n: int) -> tuple[Any, Fraction]:
    """The same where each weight is the sum of all the later ones, so that the hits are tosses of a fair coin."""
    built = inference.bf_block(n, k, prior=[2 ** max(n - 2 - index, 0) for index in range(n)], slack=_SLACK)
    return built, Fraction(sum(comb(n - 1, hits) for hits in range(k, n)), 2 ** (n - 1))


@exhaustive(block, FLAT, over="three large blocks for BF")
def the_closed_form_at_size(instance: Instance, inference: Any) -> Any:
    built, truth = against_a_flat_prior(inference, *instance["closed"])
    return expect(True, (1 - _SLACK) * truth <= built.certificate <= truth, "the certificate is between its bounds")


@exhaustive(block, STEEP, over="three steep priors")
def the_closed_form_on_steep_priors(instance: Instance, inference: Any) -> Any:
    k, n = instance["halving"]
    (built, truth), least = against_a_steep_prior(inference, k, n), inference.enclose_tail(n, k).high
    return expect(True, (1 - _SLACK) * least <= built.certificate <= truth, "the certificate is between its bounds")
