"""`impl.scaling`: the entropy cuts, held against their rule."""

import math
import random
from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise, product
from typing import Any

import numpy as np

from lemmata.theory.vinogradov import learning
from lemmata.theory.vinogradov.learning import scaling
from lemmata.verification import exhaustive, expect
from lemmata.verification.proofs.conforming import (
    Checks,
    Instance,
)
from lemmata.verification.proofs.vinogradov.implementation.cramped import interpreted


def _columns() -> Iterator[Instance]:
    for size in range(1, 7):
        for classes in product((0, 1), repeat=size):
            yield {"values": [at**2 / 2 for at in range(size)], "labels": classes}
    rng = random.Random(0)
    for size, unit in product((7, 12, 20, 30, 45, 70), (1, 1 / 64, 3 / 8, 37, 1)):
        steps = [rng.randint(-size, size) for _ in range(size)]
        labels = [rng.randrange(3) if rng.random() < 0.15 else abs(step + 2) * 3 // size % 3 for step in steps]
        yield {"values": [step * unit for step in steps], "labels": labels}


@exhaustive(scaling, _columns, over="up to 6 rows with any labels of two classes, and 30 columns of three classes")
def entropy_cuts(instance: Instance, fca: Any) -> Checks:
    values, labels = zip(*sorted(zip(instance["values"], instance["labels"], strict=True)), strict=True)
    column, classes = np.array([math.nan, *instance["values"]]), np.array([0, *instance["labels"]])
    cut_at = {
        place: float(learning.cut_between(Fraction(low), Fraction(high)))
        for place, (low, high) in enumerate(pairwise(values), 1)
        if low < high
    }
    ends = [0, len(values)]
    with interpreted("learning.cuts"):
        none = fca.entropy_cuts(column, classes, 0)
    yield expect([], none, "no cuts")
    for most in range(1, 8):
        held = {(a, b): learning.entropy(labels[a:b]) * (values[a] < values[b - 1]) for a, b in pairwise(ends)}
        fullest = [part for part in held if held[part] > max(max(held.values()) - learning.ROUNDING, 0)]
        further = [[a + place] for a, b in fullest for place in learning.places_to_cut(values[a:b], labels[a:b])]
        choices = [sorted(ends + new) for new in further or [[]]]
        allowed = [[cut_at[place] for place in choice[1:-1]] for choice in choices]
        found = fca.entropy_cuts(column, classes, most)
        yield expect(found if found in allowed else allowed[0], found, f"at most {most} cuts")
        with interpreted("learning.cuts"):
            plainly = fca.entropy_cuts(column, classes, most)
        yield expect(True, plainly in allowed, "the same with every index checked")
        ends = choices[allowed.index(found)]


@exhaustive(
    scaling, [-1e300, -2.5, 0.0, 1e-300, 0.1, 1.0, 2.0**53], over="two values, from next to each other to far apart"
)
def a_cut_separates(low: float, fca: Any) -> Checks:
    for high in math.nextafter(low, math.inf), low + abs(low) / 3 + 1e-9, abs(low) + 1e3 + abs(low), math.inf:
        (cut,) = fca.entropy_cuts(np.array([low, high]), np.array([0, 1]), 1)
        yield expect(True, low < cut <= high and math.isfinite(cut), f"{cut} lies between {low} and {high}")
