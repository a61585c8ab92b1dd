"""The coupled chain, judged by the law of its output."""

import random
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache, partial
from typing import Any

from lemmata.theory.claim import VINOGRADOV, Source
from lemmata.theory.laws import image, law_of
from lemmata.theory.vinogradov import oracle
from lemmata.theory.vinogradov.oracle import Concept, Context, Element, Pair
from lemmata.verification.checking.markov import absorb
from lemmata.verification.conformance import contexts
from lemmata.verification.conformance.answers import read_concept
from lemmata.verification.conformance.faults import Fault
from lemmata.verification.conformance.notation import show_concept
from lemmata.verification.conformance.property import Instance, Law, Sampler


class CoupledChain(Sampler):
    function = "coupled_chain"
    parameters = ("rows", "width")
    statement = (
        "from bottom and top, both concepts take the CbO step with the same element, uniform on all objects and "
        "attributes, until they meet; the output is where they meet"
    )
    source = Source(VINOGRADOV, "section 3, the coupled Markov chain")
    limited_by = contexts.SHAPE_LIMITS
    generated_count = 60

    def tiny(self) -> Iterator[Instance]:
        """Yield every context up to 2x3 and 3x2."""
        return contexts.every_context(3, 5)

    def chosen(self) -> Iterator[Instance]:
        # The article's own examples and the contranominal scales hide most mistakes, so these are lopsided.
        for table in "10/00/00", "111/110/100", "100/110/001", "1100/1100/0010", "10110/01100", contexts.QUADRANGLES:
            yield contexts.drawn(table)

    def generated(self, rng: random.Random, count: int) -> Iterator[Instance]:
        return contexts.generated_contexts(rng, count, 5)

    def large(self, rng: random.Random, deep: bool) -> Iterator[Instance]:
        yield contexts.repeated("10/01", [17, 16], [16, 17])
        yield contexts.repeated("00/01", [40, 24], [40, 24])
        yield contexts.repeated("00/01", [64, 32], [64, 32])  # one byte modulo 192 favours the first 64 elements
        yield contexts.repeated("00/01", [240, 20], [110, 20])
        yield contexts.repeated("10/01", [1, 1], [64, 1])
        yield contexts.repeated("10", [1], [128, 1])  # nearly every draw is idle, so a cap on the steps shows

    def admits(self, instance: Instance) -> bool:
        return contexts.is_allowed(instance, self.limits)

    def smaller(self, instance: Instance) -> Iterator[Instance]:
        return contexts.smaller_contexts(instance)

    def law(self, instance: Instance) -> Law:
        return output_law(contexts.context_of(instance))

    def read(self, answer: Any) -> Concept:
        return read_concept(answer)

    def violation(self, instance: Instance) -> Callable[[Concept], Fault | None]:
        return partial(contexts.not_a_concept, contexts.context_of(instance))

    def show(self, instance: Instance, outcome: Concept) -> str:
        return show_concept(outcome)


@lru_cache(maxsize=512)
def output_law(context: Context, weights: tuple[int, ...] | None = None) -> dict[Concept, Fraction]:
    """Return the law of the coupled chain's output. Elements are drawn uniformly, or else by these weights.

    >>> sorted(output_law(Context.parse("10/00")).values())
    [Fraction(1, 6), Fraction(5, 12), Fraction(5, 12)]
    """
    draw = _draw(context, weights or [1] * len(oracle.elements(context)))
    move = lru_cache(maxsize=None)(lambda concept, x: oracle.cbo(context, concept, x))

    def step(pair: Pair) -> dict[Pair, Fraction] | None:
        return None if pair[0] == pair[1] else image(draw, lambda x: (move(pair[0], x), move(pair[1], x)))

    start = oracle.bottom(context), oracle.top(context)
    return dict(absorb({start: 1}, step, lambda pair: pair[0]))


def _draw(context: Context, weights: Sequence[int]) -> dict[Element, Fraction]:
    """Return the law of one draw, in which the first of equal rows, or columns, stands for all: they move alike."""
    first: dict[Any, Element] = {}

    def stand_in(x: Element) -> Element:
        kind, index = x
        line = context.rows[index] if kind == "object" else oracle.extent_of(context, {index})
        return first.setdefault((kind, line), x)

    return law_of(zip(map(stand_in, oracle.elements(context)), weights, strict=True))
