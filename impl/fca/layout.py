"""Where the nodes of an order diagram go: in layers, with each node drawn towards its neighbours.

>>> layers(4, [(0, 1), (0, 2), (1, 3), (2, 3)])
[[0], [1, 2], [3]]
"""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from statistics import fmean

Edge = tuple[int, int]
"""A node and one just below it. Nodes are numbered so that the upper one comes first."""

SWEEPS = 12


def layers(size: int, edges: Sequence[Edge]) -> list[list[int]]:
    """Put each node one layer below the lowest of those above it."""
    depth = [0] * size
    for upper, lower in sorted(edges):
        depth[lower] = max(depth[lower], depth[upper] + 1)
    return [[node for node in range(size) if depth[node] == level] for level in range(max(depth) + 1)]


def across(rows: Sequence[Sequence[int]], edges: Sequence[Edge], widths: Sequence[float]) -> list[float]:
    """Return the middle of each node, so that edges are steep and seldom cross, and no two nodes of a layer overlap."""
    above: list[list[int]] = [[] for _ in widths]
    below: list[list[int]] = [[] for _ in widths]
    for upper, lower in edges:
        above[lower].append(upper)
        below[upper].append(lower)
    both = [uppers + lowers for uppers, lowers in zip(above, below, strict=True)]
    places = [0.0] * len(widths)
    for order, neighbours in [(rows, above), (rows[::-1], below)] * SWEEPS + [(rows, both), (rows[::-1], both)] * 2:
        for row in order:
            wished = {node: fmean([places[other] for other in neighbours[node] or [node]]) for node in row}
            nodes = sorted(row, key=lambda node: (round(wished[node], 6), places[node]))
            gaps = [(widths[left] + widths[right]) / 2 for left, right in pairwise(nodes)]
            for node, place in zip(nodes, _spread([wished[node] for node in nodes], gaps), strict=True):
                places[node] = place
    return places


def _spread(wishes: list[float], gaps: list[float]) -> list[float]:
    """Return the places nearest to the wishes that keep the gaps, by pooling adjacent violators.

    Nodes that crowd each other move as one block, to the mean of their wishes.
    """
    offsets = [0.0, *accumulate(gaps)]
    blocks: list[tuple[float, int]] = []
    for wish, offset in zip(wishes, offsets, strict=True):
        total, count = wish - offset, 1
        while blocks and blocks[-1][0] / blocks[-1][1] > total / count:
            earlier_total, earlier_count = blocks.pop()
            total, count = total + earlier_total, count + earlier_count
        blocks.append((total, count))
    starts = [total / count for total, count in blocks for _ in range(count)]
    return [start + offset for start, offset in zip(starts, offsets, strict=True)]
