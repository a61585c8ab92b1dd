"""`impl.inference.limits`: each limit, lowered and tried at its edge."""

import math
from fractions import Fraction
from functools import partial
from typing import Any
from unittest.mock import patch

from lemmata.impl import inference
from lemmata.theory.podnieks.library import limits
from lemmata.verification import (
    bind,
    control,
    exhaustive,
    expect,
)
from lemmata.verification.proofs.altered import altered
from lemmata.verification.proofs.conforming import Checks, Instance, refuses
from lemmata.verification.proofs.podnieks.implementation.blocks import SIZES

bind(limits, inference=inference)


@exhaustive(
    limits,
    [{"comb": size, "runs": runs} for size in (1, 4, 30) for runs in (1, 2, 7, 100)],
    over="1 to 100 runs on combs of 1, 4 and 30 functions, with the limit at their draws and just below",
)
def only_a_batch_past_the_limit_is_refused(instance: Instance, inference: Any) -> Checks:
    batch = partial(inference.simulate_bf, inference.Comb(instance["comb"]), [0] * instance["comb"], instance["runs"])
    changes = batch(seed=1).changes.tolist()
    draws = len(changes) + sum(changes)  # each run draws its first hypothesis, and one more for each mind change
    with patch("lemmata.impl.inference.batch.MOST_DRAWS", draws):
        fitting = batch(seed=1)
    with patch("lemmata.impl.inference.batch.MOST_DRAWS", draws - 1):
        too_many = refuses(batch.func, *batch.args, seed=1)
    yield expect(changes, fitting.changes.tolist(), "the runs, in just enough draws")
    yield too_many


@exhaustive(limits, [{"digits": 7}, {"digits": 1000}], over="priors of 5 weights, at two lowered limits on digits")
def only_a_prior_past_the_limit_is_refused(instance: Instance, inference: Any) -> Checks:
    from lemmata.impl import weights
    from lemmata.impl.inference.prior import Prior

    digits, bf_block = instance["digits"], inference.bf_block  # loaded now, or its modules would keep a patched limit
    growing = Prior(lambda index: Fraction(2 ** (digits - 7 + index), 3))  # weight 4 has so many digits in all
    with patch.object(weights, "MOST_BITS", 5 * digits):
        listed = growing.listed(5)
    with patch.object(weights, "MOST_BITS", 5 * digits - 1):
        too_many = refuses(growing.listed, 5)
    yield expect(True, listed == list(map(growing, range(5))), "the weights, in just enough room")
    yield expect(([1, 1], 1), (Prior().listed(2), Prior()(7)), "equal weights")
    yield too_many
    unlike = [Fraction(1, prime**digits) for prime in (2, 3, 5, 7, 11)][::-1]  # their common denominator is long
    with patch.object(weights, "MOST_BITS", 20 * digits):
        rounded = bf_block(5, 1, prior=unlike)
        insisted = refuses(bf_block, 5, 1, prior=unlike, exact=True)
    yield expect(True, rounded.rounding > 0, "a block that cannot be exact is enclosed")
    yield insisted


@exhaustive(limits, SIZES, over="n up to 9, 16 and 33")
def a_block_needs_the_lemmas_hypotheses(instance: Instance, inference: Any) -> Checks:
    n = instance["functions"]
    yield refuses(inference.build_block, inference.BF(), n, n)
    yield refuses(inference.build_block, inference.BF(), n, 0, slack=1)


def _unlimited(*arguments: Any, **options: Any) -> Any:
    with patch("lemmata.impl.inference.batch.MOST_DRAWS", math.inf):
        return inference.simulate_bf(*arguments, **options)


control(limits, "a batch has no limit", inference=altered(inference, simulate_bf=_unlimited))
