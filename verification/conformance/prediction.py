"""Prediction from the hypotheses of an induction."""

import random
from collections.abc import Iterator
from itertools import chain, product
from typing import Any

from lemmata.theory.claim import VINOGRADOV, Source
from lemmata.theory.vinogradov import oracle
from lemmata.verification.conformance import contexts
from lemmata.verification.conformance.answers import malformed
from lemmata.verification.conformance.faults import Fault, Kind
from lemmata.verification.conformance.property import Deterministic, Instance
from lemmata.verification.conformance.shrinking import fewer, restricted, shorter, sparser


class Predict(Deterministic):
    function = "predict"
    parameters = ("hypotheses", "row")
    statement = "an example is predicted positive exactly if the intent of some hypothesis lies inside it"
    source = Source(VINOGRADOV, "section 4, the algorithm of prediction")
    limited_by = ("max_attributes",)
    tiny_range = "every row of 3 attributes, against any two hypotheses or fewer"
    generated_count = 1000

    def tiny(self) -> Iterator[Instance]:
        for count in 0, 1, 2:
            for *hypotheses, row in product(contexts.subsets(3), repeat=count + 1):
                yield {"hypotheses": hypotheses, "row": row}

    def chosen(self) -> Iterator[Instance]:
        for hypotheses in [[4]], [[0, 2, 3, 4], [1, 4]], [[0, 1, 2, 3, 4], [1, 3]]:  # the article's rectangle
            yield {"hypotheses": hypotheses, "row": [0, 2, 4]}

    def generated(self, rng: random.Random, count: int) -> Iterator[Instance]:
        for _ in range(count):
            width = rng.randint(4, 24)
            row = rng.sample(range(width), rng.randint(0, width))
            # Each hypothesis is a part of the row, mostly with one more attribute: every answer is a near thing.
            parts = [rng.sample(row, rng.randint(0, len(row))) for _ in range(rng.randint(1, 6))]
            yield {"hypotheses": [sorted({*part, rng.randrange(width + 4)}) for part in parts], "row": sorted(row)}

    def large(self, rng: random.Random, deep: bool) -> Iterator[Instance]:
        for size in *contexts.WORD_ENDS, 256, 257:
            last, most = size - 1, list(range(size - 1))
            for intent, row in product([[last], [0, last], [*most, last]], [[last], [0], most, [*most, last]]):
                yield {"hypotheses": [intent], "row": row}
            yield {"hypotheses": [[0]], "row": [last]}
            yield {"hypotheses": [[1]] * last + [[0]], "row": [0]}
            yield {"hypotheses": [[0]] * size, "row": [0]}

    def admits(self, instance: Instance) -> bool:
        attributes = chain(*instance["hypotheses"], instance["row"])
        return min(attributes, default=0) >= 0 and self.limits.allows_width(_width(instance))

    def smaller(self, instance: Instance) -> Iterator[Instance]:
        yield from (instance | {"hypotheses": less} for less in shorter(instance["hypotheses"]))
        sets = [*instance["hypotheses"], instance["row"]]
        for *hypotheses, row in *sparser(sets), *(restricted(sets, kept) for kept in fewer(_width(instance))):
            yield {"hypotheses": hypotheses, "row": row}

    def compare(self, instance: Instance, answer: Any) -> Fault | None:
        if answer not in (True, False):
            raise malformed("True or False", answer)
        expected = oracle.predict(map(frozenset, instance["hypotheses"]), frozenset(instance["row"]))
        return None if answer == expected else Fault(Kind.WRONG_ANSWER, str(expected), str(bool(answer)))


def _width(instance: Instance) -> int:
    return contexts.least_width([*instance["hypotheses"], instance["row"]])
