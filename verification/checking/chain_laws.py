"""The exact laws of the chains as `theory/` defines them, step by step. No shipped algorithm takes part.

>>> sorted(map(str, monotonic_law(Context.parse("10/00")).values()))
['1/3', '1/3', '1/3']
"""

from fractions import Fraction
from functools import lru_cache, partial

from lemmata.theory.vinogradov.oracle import Concept, Context, Pair, bottom, coupled_step, monotonic_step, top
from lemmata.verification.checking.markov import ChainLaw, absorb, stationary


@lru_cache(maxsize=512)
def coupled_law(context: Context) -> ChainLaw:
    """Return the law of the coupled chain's output and length."""

    def step(pair: Pair) -> dict[Pair, Fraction] | None:
        return None if pair[0] == pair[1] else coupled_step(context, pair)

    return absorb({(bottom(context), top(context)): 1}, step, lambda pair: pair[0])


def monotonic_law(context: Context) -> dict[Concept, Fraction]:
    """Return the stationary law of the monotonic chain."""
    return stationary({bottom(context): 1}, partial(monotonic_step, context))
