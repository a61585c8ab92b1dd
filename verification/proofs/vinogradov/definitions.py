"""Hold the formal lattice against the oracle, with the exact evaluator."""

from collections.abc import Callable, Iterable, Iterator
from itertools import product
from typing import Any

from lemmata.theory.terms import Expr
from lemmata.theory.vinogradov import lattice, oracle
from lemmata.theory.vinogradov.definitions import agreement
from lemmata.theory.vinogradov.lattice import one, other
from lemmata.verification import bind, control, evaluate, exhaustive, expect, small_contexts
from lemmata.verification.proofs.vinogradov.instances import instance_of, marks

bind(agreement, join=lattice.join)


@exhaustive(agreement, lambda: small_contexts(5, side=3), over="the contexts with k + n <= 5 and k, n <= 3")
def the_lattice(instance: Any, join: Callable[..., lattice.Pair]) -> Iterator[Any]:
    context, height, width = oracle.Context.of(**instance), len(instance["rows"]), instance["width"]
    table = instance_of(context)

    def sides(concept: oracle.Concept) -> list[list[bool]]:
        return [marks(concept.extent, height), marks(concept.intent, width)]

    def values(terms: Iterable[Expr], *concepts: oracle.Concept, **elements: int) -> list[Any]:
        """Evaluate terms in which `one` = (A, B) and `other` = (C, D) are these concepts."""
        sets = dict(zip("ABCD", (side for concept in concepts for side in sides(concept)), strict=False))
        return [evaluate(term, {**table, **sets, **elements}) for term in terms]

    concepts = oracle.concepts(context)
    by_object, by_attribute = lattice.cbo_object(one, lattice.g), lattice.cbo_attribute(one, lattice.m)
    for first, g in product(concepts, range(height)):
        yield expect(sides(oracle.cbo_object(context, first, g)), values(by_object, first, g=g), f"CbO with g = {g}")
    for first, m in product(concepts, range(width)):
        yield expect(
            sides(oracle.cbo_attribute(context, first, m)), values(by_attribute, first, m=m), f"CbO with m = {m}"
        )

    joined, met = join(one, other), lattice.meet(one, other)
    relations = [lattice.below(one, other), lattice.concept(lattice.A, lattice.D)]
    for first, second in product(concepts, repeat=2):
        yield expect(sides(oracle.join(context, first, second)), values(joined, first, second), "the join")
        yield expect(sides(oracle.meet(context, first, second)), values(met, first, second), "the meet")
        truths = [oracle.below(first, second), oracle.is_concept(context, first.extent, second.intent)]
        yield expect(truths, values(relations, first, second), "the order, and being a concept")


control(agreement, "the meet for the join", join=lattice.meet)
