"""Small contexts as values of the formal variables, for examples, controls and comparisons with the oracle."""

from collections.abc import Iterable
from typing import Any

from lemmata.theory.vinogradov import oracle


def marks(members: Iterable[int], size: int) -> list[bool]:
    """Return a subset of 0 .. size - 1 as the evaluator takes it."""
    return [element in members for element in range(size)]


def instance_of(context: oracle.Context, **extents: Iterable[int]) -> dict[str, Any]:
    """Return a context, and some of its sets of objects, as values of the formal variables."""
    height, width = len(context.rows), context.width
    return {
        **{"|G|": height, "k": height, "object_at": list(range(height)), "object_number": list(range(height))},
        **{"|M|": width, "n": width, "attribute_at": list(range(width)), "attribute_number": list(range(width))},
        "I": [marks(row, width) for row in context.rows],
        **{name: marks(members, height) for name, members in extents.items()},
    }


def contranominal(size: int) -> oracle.Context:
    """Return the square table in which each object lacks just its own attribute."""
    return oracle.Context.of([set(range(size)) - {own} for own in range(size)], size)


# One object without the one attribute: the first draw ends the coupled chain, at the top or at the bottom.
EMPTY = {**instance_of(oracle.Context.parse("0"), A=[], C=[], E=[0]), "x": 0, "r": 0}
