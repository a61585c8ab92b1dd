"""Inductive generalisation, judged by the law of its set of hypotheses."""

import random
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from functools import partial
from typing import Any

from lemmata.theory.claim import VINOGRADOV, Source
from lemmata.theory.laws import conditioned, image, mixture, probability
from lemmata.theory.vinogradov import oracle
from lemmata.theory.vinogradov.oracle import Concept, Context
from lemmata.verification.conformance import contexts
from lemmata.verification.conformance.answers import read_concept, read_list
from lemmata.verification.conformance.chain import CoupledChain, output_law
from lemmata.verification.conformance.faults import Fault, Kind
from lemmata.verification.conformance.notation import show_concept, show_set, show_several
from lemmata.verification.conformance.property import Instance, Law, Sampler
from lemmata.verification.conformance.shrinking import lower, shorter, sparser

Hypotheses = frozenset[Concept]

# Above this, the printed loop ends soon, and one with a sensible budget of draws does not give up.
_LEAST_ACCEPTANCE = Fraction(1, 10)


class Induce(Sampler):
    function = "induce"
    parameters = ("rows", "width", "obstacles", "count")
    statement = (
        "each hypothesis is the output of a fresh coupled chain, accepted unless a counter-example has its whole "
        "intent; the loop ends after `count` acceptances, repeats included"
    )
    source = Source(VINOGRADOV, "section 4, the algorithm of inductive generalisation")
    limited_by = (*contexts.SHAPE_LIMITS, "min_parents")
    generated_count = 50

    def tiny(self) -> Iterator[Instance]:
        """Yield every context up to 2x2, with no counter-example or any one."""
        for table in contexts.every_context(2, 4):
            for obstacles in [], *([obstacle] for obstacle in contexts.subsets(table["width"])):
                yield from (_task(table, obstacles, count) for count in (1, 2))

    def chosen(self) -> Iterator[Instance]:
        parents = max(1, self.limits.min_parents)
        for table, obstacles, count in (
            ("10/00/00", [], 1),
            ("111/110/100", [], 2),
            ("100/110/001", [[1, 2]], 1),
            ("100/110/001", [[2], [0, 2]], 2),
            ("1100/1100/0010/0110", [[1, 3], [2]], 1),
            ("10111/01001", [[0, 2, 3], [1, 3]], 3),
        ):
            # Each row is repeated until a concept of one row has enough parents, or there would be little to choose.
            drawn = contexts.drawn(table)
            yield _task(drawn | {"rows": [row for row in drawn["rows"] for _ in range(parents)]}, obstacles, count)

    def generated(self, rng: random.Random, count: int) -> Iterator[Instance]:
        for table in contexts.generated_contexts(rng, count, 5):
            obstacles = [[m for m in range(table["width"]) if rng.random() < 0.5] for _ in range(rng.randint(1, 3))]
            few = len(oracle.concepts(contexts.context_of(table))) <= 6
            yield _task(table, obstacles, rng.randint(1, 3) if few else 1)

    def large(self, rng: random.Random, deep: bool) -> Iterator[Instance]:
        for table in CoupledChain().large(rng, deep):
            # This counter-example has all of an intent but its last attribute, which lies past the end of a word.
            # It also blocks top, whose share is what a biased draw changes most, so the widest contexts go without.
            yield _task(table, [table["rows"][-1][:-1]] if table["width"] in (33, 65) else [], 1)
        yield _task(contexts.drawn("10/01"), [[]] * 256 + [[0]], 1)
        yield _task(contexts.drawn("10/00/00"), [], 12)
        yield _task(contexts.repeated("10/00", [1, 6], [1, 1]), [[0]], 1)  # most draws are rejected

    def admits(self, instance: Instance) -> bool:
        inside = all(0 <= m < instance["width"] for obstacle in instance["obstacles"] for m in obstacle)
        if not (inside and instance["count"] >= 1 and contexts.is_allowed(instance, self.limits)):
            return False
        candidates = output_law(contexts.context_of(instance))
        return probability(candidates, lambda concept: self.accepts(instance, concept)) >= _LEAST_ACCEPTANCE

    def smaller(self, instance: Instance) -> Iterator[Instance]:
        yield from (instance | {"count": less} for less in lower(instance["count"], 1))
        yield from (instance | {"obstacles": less} for less in shorter(instance["obstacles"]))
        yield from contexts.smaller_contexts(instance)
        yield from (instance | {"obstacles": less} for less in sparser(instance["obstacles"]))

    def accepts(self, instance: Instance, concept: Concept) -> bool:
        enough = len(concept.extent) >= self.limits.min_parents
        return enough and not oracle.has_obstacle(concept, map(frozenset, instance["obstacles"]))

    def law(self, instance: Instance) -> Law:
        return self.law_from(instance, output_law(contexts.context_of(instance)))

    def law_from(self, instance: Instance, candidates: Mapping[Concept, Fraction]) -> Law:
        """Return the law of the hypotheses, if the chain's output has this one."""
        return collected(conditioned(candidates, lambda concept: self.accepts(instance, concept)), instance["count"])

    def read(self, answer: Any) -> Hypotheses:
        return frozenset(map(read_concept, read_list(answer, "a list of concepts")))

    def violation(self, instance: Instance) -> Callable[[Hypotheses], Fault | None]:
        return partial(self._violation, instance, contexts.context_of(instance))

    def _violation(self, instance: Instance, context: Context, answer: Hypotheses) -> Fault | None:
        for concept in _ordered(answer):
            if fault := contexts.not_a_concept(context, concept):
                return fault
            for obstacle in instance["obstacles"]:
                if oracle.has_obstacle(concept, [frozenset(obstacle)]):
                    observed = f"{show_concept(concept)}, whose intent lies inside {show_set(obstacle)}"
                    return Fault(Kind.WRONG_ANSWER, "no intent inside a counter-example", observed)
            if not self.accepts(instance, concept):
                return Fault(Kind.WRONG_ANSWER, f"{self.limits.min_parents} or more parents", show_concept(concept))
        if not 1 <= len(answer) <= instance["count"]:
            return Fault(Kind.WRONG_ANSWER, f"from 1 to {instance['count']} concepts", self.show(instance, answer))
        return None

    def show(self, instance: Instance, outcome: Hypotheses) -> str:
        return f"[{show_several(list(map(show_concept, _ordered(outcome))))}]"


def collected(accepted: Mapping[Concept, Fraction], count: int) -> Law:
    """Return the law of the set of `count` independent draws."""
    law: Law = {frozenset(): Fraction(1)}
    for _ in range(count):
        law = mixture(law, lambda found: image(accepted, lambda concept: found | {concept}))
    return law


def _ordered(hypotheses: Hypotheses) -> list[Concept]:
    return sorted(hypotheses, key=lambda concept: (len(concept.extent), *map(sorted, concept)))


def _task(table: Instance, obstacles: list[list[int]], count: int) -> Instance:
    return table | {"obstacles": obstacles, "count": count}
