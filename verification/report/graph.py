"""Lay out the dependency graph: each claim stands to the right of all that it rests on."""

from collections.abc import Mapping, Sequence
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from lemmata.impl.fca import layout
from lemmata.verification.report.failures import Record

LETTER, ROW, GAP, MARGIN = 6.7, 26, 56, 14


class Box(NamedTuple):
    record: Record
    x: float
    y: float
    width: float


class Graph(NamedTuple):
    """The boxes by id, each edge from a premise to the claim that uses it, and the claims without any edge."""

    boxes: dict[str, Box]
    edges: list[tuple[Box, Box]]
    alone: list[Record]
    width: float
    height: float


def dependency_graph(records: Sequence[Record]) -> Graph:
    by_id = {record["id"]: record for record in records}
    premises = {
        name: sorted({used for piece in record.get("evidence", ()) for used in piece["uses"] if used in by_id})
        for name, record in by_id.items()
    }
    linked = {name for user, used in premises.items() if used for name in (user, *used)}
    alone = [record for name, record in by_id.items() if name not in linked]
    if not linked:
        return Graph({}, [], alone, 0, 0)
    premises = {name: used for name, used in premises.items() if name in linked}
    place = {name: at for at, name in enumerate(_premises_first(premises))}
    links = [(used, name) for name in place for used in premises[name]]
    edges = [(place[used], place[name]) for used, name in links if place[used] < place[name]]
    columns = layout.layers(len(place), sorted(edges))
    heights = layout.across(columns, edges, [ROW] * len(place))
    names, boxes, left = list(place), {}, float(MARGIN)
    for column in columns:
        for at in column:
            top = heights[at] - min(heights) + MARGIN
            boxes[names[at]] = Box(by_id[names[at]], left, round(top, 1), round(LETTER * len(names[at]) + 14, 1))
        left = round(left + max((boxes[names[at]].width for at in column), default=0) + GAP, 1)
    height = max((box.y for box in boxes.values()), default=0) + ROW + MARGIN
    return Graph(boxes, [(boxes[used], boxes[name]) for used, name in links], alone, left - GAP + MARGIN, height)


def _premises_first(premises: Mapping[str, list[str]]) -> list[str]:
    try:
        return list(TopologicalSorter(premises).static_order())
    except CycleError:  # which is reported as an error, and is drawn all the same
        return list(premises)
