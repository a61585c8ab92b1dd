"""Lemma 4 against BF, in closed form: cut the heaviest index.

Podnieks, "Inductive inference of functions by probabilistic strategies", Lemmas 3 and 4. BF's hypothesis is
independent of its past changes, so the index of greatest potential is the heaviest one alive. The cuts hit
independently, each with that index's share of the weight still alive, which is at least 1/r.

>>> bf_block(4, 2, prior=[8, 4, 2, 1]).certificate
Fraction(40, 63)
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import accumulate, count

from lemmata.impl.inference.block import SLACK, Block, lemma4_arguments
from lemmata.impl.inference.enclosure import MOST_EVENTS, enclose_successes, enclose_tail, leading_shares
from lemmata.impl.inference.prior import Prior, Weights
from lemmata.impl.inference.tails import at_least, tail
from lemmata.impl.weights import TooLargeToBeExact, Weight, whole_proportions

MOST_EXACT = 2**14
QUICK_BITS = 2**25


def bf_block(
    size: int,
    changes: int,
    *,
    prior: Weights = None,
    slack: Weight = SLACK,
    prefix: Iterable[int] = (0,),
    exact: bool | None = None,
) -> Block:
    """Build the block of Lemma 4 against BF. Its certificate is the very probability of k or more mind changes.

    Unless `exact` says otherwise, the numbers are exact up to n = 2^14 if the weights are short enough for that to be
    quick, and enclosed beyond: see `Block.rounding`.
    """
    size, changes, slack, prefix = lemma4_arguments(size, changes, slack, prefix, MOST_EVENTS)
    weights = Prior(prior).listed(size)
    order = sorted(range(size), key=weights.__getitem__, reverse=True)
    falling = [weights[index] for index in order]
    cuts = dict(zip(order[:-1], count(len(prefix))))
    if exact or (exact is None and size <= MOST_EXACT):
        with suppress(*[] if exact else [TooLargeToBeExact]):
            whole = whole_proportions(falling)
            if exact or size * sum(whole).bit_length() * changes <= QUICK_BITS:
                return Block(size, changes, prefix, cuts, (1 - slack) * tail(size, changes), _hits(changes, whole))
    hits = enclose_successes(leading_shares(falling)[:-1], changes).at_least(changes)
    least = enclose_tail(size, changes)
    rounding = max(hits.high - hits.low, least.high - least.low)
    return Block(size, changes, prefix, cuts, (1 - slack) * least.low, hits.low, rounding)


def _hits(changes: int, falling: Sequence[int]) -> Fraction:
    rising = falling[::-1]
    return at_least(changes, list(zip(rising, accumulate(rising), strict=True))[1:])
