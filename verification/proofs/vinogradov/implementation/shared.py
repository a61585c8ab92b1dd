"""The contexts on which the code is tried, and how a compiled run is held against a step function."""

import random
from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from itertools import product
from typing import Any

import numpy as np

from lemmata.theory.vinogradov import oracle
from lemmata.verification import expect, small_contexts
from lemmata.verification.proofs.conforming import Checks, Instance, admitted

SMALL = "every context with at most 6 objects and attributes together, up to their order"
small = partial(small_contexts, empty=True)
less_small = partial(small_contexts, 7, empty=True)
is_context = admitted("concepts")


def recipes(*recipes: tuple[int, int, int]) -> list[Instance]:
    """Describe large contexts briefly: their objects, their attributes and the percentage of crosses."""
    return [{"objects": k, "attributes": n, "percent": percent} for k, n, percent in recipes]


def cooked(fca: Any, objects: int, attributes: int, percent: int) -> Any:
    """Return the context of a recipe. Some rows and columns are fuller than others, as in real tables."""
    rng = random.Random(f"{objects} {attributes} {percent}")
    noise = np.frombuffer(rng.randbytes(2 * objects * attributes), "<u2").reshape(objects, attributes) / 2**16
    by_row, by_column = ([rng.randint(6, 14) / 10 for _ in range(side)] for side in (objects, attributes))
    rarer = noise < np.outer(by_row, by_column) * min(percent, 100 - percent) / 100
    return fca.Context(rarer if percent <= 50 else ~rarer)


def layouts() -> list[Instance]:
    """Describe contexts as a recipe, with so many copies of the mean row and column, and some full columns."""
    return [
        {"recipe": recipes(recipe)[0], "copies": copies, "full": full}
        for recipe, copies, full in (
            ((20, 12, 50), (30, 1), 1),
            ((14, 30, 40), (1, 5), 0),
            ((12, 70, 40), (12, 3), 2),
            ((150, 14, 25), (10, 8), 0),
            ((130, 150, 2), (10, 3), 1),
            ((1200, 14, 16), (1, 1), 1),
            ((5000, 30, 1), (1, 1), 0),
            ((5000, 60, 3), (1, 1), 0),
            ((6000, 100, 1), (1, 1), 0),
            ((260, 70, 7), (1, 1), 0),
            ((500, 150, 2), (1, 1), 2),
            ((150, 500, 2), (1, 1), 0),
        )
    ]


def laid_out(fca: Any, recipe: Instance, copies: list[int], full: int) -> Any:
    """Return the context, with one column that most objects have, and one inside that."""
    matrix, rng = cooked(fca, **recipe).matrix, random.Random(0)
    matrix[:, 1] = ~matrix[:, 0] & (np.arange(len(matrix)) % 4 > 0)
    matrix[:, 2] = matrix[:, 1] & (np.arange(len(matrix)) > len(matrix) // 2)
    matrix[:, 3 : 3 + full] = True
    rows, columns = (
        rng.choices(range(side), k=side * times) if times > 1 else range(side)
        for side, times in zip(matrix.shape, copies, strict=True)
    )
    return fca.Context(matrix[np.ix_(rows, columns)])


def framed(fca: Any, named: list[str | None]) -> Any:
    """Return the context of a frame with the labels a, b and c, d, under these names for its objects and attributes."""
    frame = import_module("pandas").DataFrame([[1, 0], [1, 1]], index=list("ab"), columns=list("cd"))
    return fca.Context(frame, objects=named[0], attributes=named[1])


def plain_context(context: Any) -> oracle.Context:
    return oracle.Context.of((np.flatnonzero(row).tolist() for row in context.matrix), context.width)


def intents_and_supports(context: Any) -> list[tuple[int, int]]:
    """Return them in order. They are found as the oracle finds them, but on bit masks, which large extents need."""
    intents = {context.all_attributes}
    for row in set(context.rows):
        intents |= {intent & row for intent in intents}
    return sorted((intent, context.extent(intent).bit_count()) for intent in intents)


def as_listed(found: Any) -> list[tuple[int, int]]:
    """Return a listing in the form of `intents_and_supports`."""
    return sorted(zip(found.intent_masks(), found.supports.tolist(), strict=True))


def same_runs(fca: Any, drawn: Any, run: Callable[[Iterator[int]], Any], seed: int, what: str) -> Checks:
    expected = [tuple(run(fca.seeded_draws(drawn.context, seed, place))) for place in range(len(drawn))]
    yield expect(expected, list(zip(drawn, drawn.lengths.tolist(), strict=True)), f"the runs of {what}")
    yield expect([output.extent.bit_count() for output, _ in expected], drawn.supports.tolist(), "the supports")


WIDE = recipes(
    (64, 64, 85),
    (65, 63, 90),
    (130, 20, 80),
    (20, 130, 80),
    (200, 140, 95),
    (700, 12, 70),
    (12, 700, 70),
    (100, 100, 30),
)
LARGE = recipes(
    (24, 20, 55),
    (130, 16, 45),
    (14, 130, 45),
    (70, 70, 12),
    (700, 40, 5),
    (40, 700, 5),
    (400, 300, 1),
    (3000, 12, 6),
)
LARGER = recipes((40, 30, 55), (300, 20, 50), (20, 300, 50), (1500, 70, 4), (70, 1500, 4), (800, 800, 1))
TWINS = recipes((3, 5, 50), (9, 64, 50), (4, 130, 50))
NAMINGS = [{"named": names} for names in product((None, "pq"), (None, "xy"))]
