"""BF under priors that are irrational or too long for fractions: its law enclosed, and the bound of Lemma 2.

Podnieks, "Inductive inference of functions by probabilistic strategies", Lemmas 2 and 3.

>>> round(lemma2_bound(3, size=4), 4), round(lemma2_bound(0, prior=PaperPrior()), 4)
(1.3863, 1.4134)
"""

from collections.abc import Iterable
from itertools import accumulate
from math import sqrt

import numpy as np
from flint import arb, ctx

from lemmata.impl.arguments import whole_number
from lemmata.impl.errors import InputError
from lemmata.impl.inference.computable import PaperPrior, RationalPrior, paper_constant, paper_weight
from lemmata.impl.inference.enclosure import EnclosedLaw, enclose_successes
from lemmata.impl.inference.numbering import Numbering
from lemmata.impl.inference.posterior import refuted_weights
from lemmata.impl.inference.prior import Prior, Weights

_PRECISION = 128  # sums of 2^22 weights are then right to far more places than a float holds


def enclosed_weights(prior: Weights | PaperPrior, size: int) -> list[arb]:
    """Enclose the weights of the first `size` indices."""
    if isinstance(prior, PaperPrior):
        return [paper_weight(index) for index in range(size)]
    return [arb(weight.numerator) / weight.denominator for weight in Prior(prior).listed(size)]


def lemma2_bound(index: int, *, size: int | None = None, prior: Weights | PaperPrior = None) -> float:
    """Return ln(1/pi_n) in floating point, with the prior scaled to sum to 1 on `size` functions, or on all."""
    last = None if size is None else whole_number(size, "the number of functions", least=1) - 1
    index = whole_number(index, "the index", most=last)
    if size is not None:
        weights = enclosed_weights(prior, size)
        return float((sum(weights) / weights[index]).log())
    if isinstance(prior, PaperPrior):
        return float(-(paper_constant() * paper_weight(index)).log())
    if isinstance(prior, RationalPrior):
        return float(arb(prior(index).denominator).log())
    raise InputError("on infinitely many functions the prior must be PaperPrior() or RationalPrior().")


def rounded_bf_chances(
    numbering: Numbering, values: Iterable[int], *, prior: Weights | PaperPrior = None
) -> list[float]:
    """Return P_0, P_1, .., each rounded to a float."""
    with ctx.workprec(_PRECISION):
        refuted = refuted_weights(numbering, values, lambda size: enclosed_weights(prior, size))
        masses = list(accumulate(reversed(refuted)))[::-1]
        return [
            float(lost / mass) if lost != 0 else 0.0 for lost, mass in zip(refuted[1:-1], masses[1:-1], strict=True)
        ]


def enclose_change_law(chances: Iterable[float]) -> EnclosedLaw:
    """Enclose the law of the number of mind changes, from `rounded_bf_chances`, as far as it has any weight."""
    given = np.fromiter(chances, np.float64)
    if not ((given >= 0) & (given <= 1)).all():
        raise InputError("every probability must lie between 0 and 1.")
    possible, mean = given[given > 0], given.sum()
    # By Chernoff's bound the terms left out weigh under e^-50 together, which is well inside the stated error.
    return enclose_successes(possible, min(len(possible) + 1, int(mean + 10 * sqrt(mean)) + 20))
