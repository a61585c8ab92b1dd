"""Models as JSON. Loading runs no code from the file, and checks all that prediction relies on."""

import json
import os
from collections.abc import Sequence
from typing import Any

import numpy as np

from lemmata.impl.errors import InputError
from lemmata.impl.fca.learning.model import Model
from lemmata.impl.fca.learning.scales import NO_LEVEL, Dates, Intervals, Nominal, Ordered, Scale, Semilattice, ValueSets
from lemmata.impl.fca.learning.scaling import Scaling
from lemmata.impl.fca.learning.voting import Hypothesis
from lemmata.impl.files import read_json, write_atomically

FORMAT = 1
_KIND = "lemmata VKF model"
_SCALES: dict[str, Any] = {
    "nominal": Nominal,
    "sets": ValueSets,
    "ordered": Ordered,
    "semilattice": Semilattice,
    "intervals": Intervals,
    "dates": Dates,
}


def save_model(model: Model, path: str | os.PathLike[str]) -> None:
    """Write a model. The file holds the names of the training rows and their scaled values, to name parents by."""
    scale_names = {kind: name for name, kind in _SCALES.items()}
    columns = []
    for (name, scale), levels in zip(model.scaling.scales.items(), model.example_levels.T, strict=True):
        if type(scale) not in scale_names:
            raise InputError(f"the scale of {name!r} is a {type(scale).__name__}, and only built-in ones can be saved.")
        if isinstance(scale, Intervals) and not np.isfinite(scale.cuts).all():
            raise InputError(f"a cut of {name!r} is infinite, which cannot be saved. The outer intervals need none.")
        columns.append(
            {"name": name, "scale": scale_names[type(scale)], "of": scale.definition(), "levels": levels.tolist()}
        )
    document = {
        "format": FORMAT,
        "kind": _KIND,
        "target": model.target,
        "classes": model.classes,
        "class_sizes": model.class_sizes,
        "positive": model.positive,
        "method": model.method,
        "notes": model.notes,
        "layout": model.layout,
        "name_column": model.name_column,
        "examples": model.example_names,
        "columns": columns,
        "hypotheses": model.hypotheses,
    }
    write_atomically(path, json.dumps(document, separators=(",", ":"), allow_nan=False) + "\n")


def load_model(path: str | os.PathLike[str]) -> Model:
    """Read a model that `save_model` or `lemmata learn --save` wrote."""
    document = read_json(path, "learn --save", kind="a model in JSON")
    if not isinstance(document, dict) or document.get("kind") != _KIND:
        raise InputError(f"{path}: this JSON is not a model. `lemmata learn --save` writes one.")
    if document.get("format") != FORMAT:
        raise InputError(
            f"{path}: this model is in format {document.get('format')!r}, not {FORMAT}. Open it with a newer lemmata."
        )
    try:
        return _model(document)
    except (InputError, OverflowError) as error:
        raise InputError(f"{path}: this model is damaged: {str(error).rstrip('.')}. Learn it again.") from error


def _model(document: dict[str, Any]) -> Model:
    classes, sizes = _list(document, "classes", str), _list(document, "class_sizes", int)
    _require(0 < len(set(classes)) == len(classes) == len(sizes), "each class needs one name and one size")
    _require(all(0 < size < 2**53 for size in sizes), "a class has an impossible size")
    positive = _field(document, "positive", int, type(None))
    _require(positive is None or (positive in (0, 1) and len(classes) == 2), "the positive class is not one of two")
    names, columns = _list(document, "examples", str), _list(document, "columns", dict)
    scaling = Scaling({_field(column, "name", str): _scale(column) for column in columns})
    _require(len(scaling.scales) == len(columns), "two columns have one name")
    levels = [_list(column, "levels", int) for column in columns]
    for column, (name, scale) in zip(levels, scaling.scales.items(), strict=True):
        _require(
            len(column) == len(names) and _within(column, NO_LEVEL, len(scale.codes)),
            f"the levels of {name!r} do not fit",
        )
    layout, name_column = _list(document, "layout", str), _field(document, "name_column", str, type(None))
    _require(set(layout).issuperset(scaling.scales), "the layout lacks a column")
    voters = range(len(classes)) if positive is None else [positive]
    return Model(
        target=_field(document, "target", str),
        classes=tuple(classes),
        class_sizes=tuple(sizes),
        positive=positive,
        scaling=scaling,
        hypotheses=[
            _hypothesis(entry, voters, scaling.width, len(names)) for entry in _list(document, "hypotheses", list)
        ],
        example_names=names,
        example_levels=np.array(levels, np.int32).reshape(len(columns), len(names)).T,
        layout=tuple(layout),
        name_column=name_column,
        method=_field(document, "method", str),
        notes=tuple(_list(document, "notes", str)),
    )


def _scale(column: dict[str, Any]) -> Scale:
    kind = _SCALES.get(_field(column, "scale", str))
    if kind is None:
        raise InputError(f"there is no scale {column['scale']!r}")
    if kind is Semilattice:
        order = _field(column, "of", dict)
        return Semilattice({value: _list(order, value, str) for value in order})
    return kind(_list(column, "of", int, float) if issubclass(kind, Intervals) else _list(column, "of", str))


def _hypothesis(entry: list[Any], voters: Sequence[int], width: int, examples: int) -> Hypothesis:
    _require(len(entry) == len(Hypothesis._fields), "a hypothesis is not [label, fragment, parents, weight]")
    fields = dict(zip(Hypothesis._fields, entry, strict=True))
    label, fragment = _field(fields, "label", int), _list(fields, "fragment", int)
    parents, weight = _field(fields, "parents", int), float(_field(fields, "weight", int, float))
    _require(label in voters and _within(fragment, 0, width), "a hypothesis names an unknown class or attribute")
    _require(0 <= parents <= examples and 0 < weight < 2**53, "a hypothesis has an impossible weight or parents")
    return Hypothesis(label, tuple(fragment), parents, weight)


def _field(holder: dict[str, Any], key: str, *types: type) -> Any:
    if key not in holder or type(holder[key]) not in types:
        raise InputError(f"{key!r} is missing or of the wrong type")
    return holder[key]


def _list(holder: dict[str, Any], key: str, *types: type) -> list[Any]:
    items: list[Any] = _field(holder, key, list)
    if not set(map(type, items)).issubset(types):
        raise InputError(f"{key!r} holds a value of the wrong type")
    return items


def _within(numbers: Sequence[int], start: int, stop: int) -> bool:
    return not numbers or (start <= min(numbers) and max(numbers) < stop)


def _require(holds: bool, fault: str) -> None:
    if not holds:
        raise InputError(fault)
