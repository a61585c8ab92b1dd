"""From a user's table to rows that a model can be asked about. The model knows what its columns look like."""

import os
from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lemmata.impl.errors import InputError
from lemmata.impl.fca.learning.examples import Examples, row_names
from lemmata.impl.fca.learning.model import Model
from lemmata.impl.fca.learning.scales import NO_LEVEL, Dates, Intervals, Nominal, Scale
from lemmata.impl.tables import Table, Values, read_table
from lemmata.impl.tables.cells import folded, is_missing, is_word
from lemmata.impl.tables.dates import is_date


def read_examples(
    path: str | os.PathLike[str], model: Model, *, decimal: str | None = None, encoding: str | None = None
) -> Examples:
    """Read rows for a model. Its columns are found by name or, with no header, laid out as they were in training."""
    table = read_table(path, header=lambda cells: _is_header(cells, model), encoding=encoding)
    places, values = _places(table, model), Values(table, decimal=decimal)
    features: dict[str, NDArray[Any]] = {}
    notes = []
    for name, scale in model.scaling.scales.items():
        if name not in places:
            raise InputError(f"{path}: the model needs the column {name!r}, which this table lacks.")
        if isinstance(scale, Intervals):
            features[name] = (values.dates if isinstance(scale, Dates) else values.numbers)(places[name])
            continue
        features[name] = values.categories(places[name])
        if unseen := [value for value in dict.fromkeys(features[name]) if value and not _fits(value, scale)]:
            listed = ", ".join(map(repr, unseen[:3])) + ", ..." * (len(unseen) > 3)
            notes.append(f"The model does not know {listed} in the column {name!r}, and takes it as missing.")
    labels = np.full(len(table), None, object)
    if model.target in places:
        labels = _spelt_as(model.classes, values.categories(places[model.target]))
    name_column = model.name_column if model.name_column in places else None
    frame = pd.DataFrame(features, index=row_names(table, places[name_column] if name_column else None))
    return Examples(frame, labels, np.array(table.lines), model.target, name_column, notes=tuple(notes))


def _spelt_as(classes: Sequence[str], labels: NDArray[np.object_]) -> NDArray[np.object_]:
    """Return the labels with each of these classes in its own spelling. Other labels stay as they are."""
    given = list(set(labels) - {None})
    levels = Nominal(classes).levels(given)
    spelt = {label: classes[level] for label, level in zip(given, levels, strict=True) if level != NO_LEVEL}
    return np.array([spelt.get(label, label) for label in labels], object)


def _layout(width: int, model: Model) -> Sequence[str] | None:
    """Return the model's names for the columns of a headless table: those of training, less any that may be absent."""
    unlabelled = [name for name in model.layout if name != model.target]
    layouts = (model.layout, unlabelled, list(model.scaling.scales))
    return next((layout for layout in layouts if len(layout) == width), None)


def _places(table: Table, model: Model) -> dict[str, int]:
    layout = _layout(len(table.names), model)
    if table.header is not None:
        spellings = Counter(map(_spelling, model.layout)) | Counter(map(_spelling, table.names))
        by_name = {_spelling(name): at for at, name in enumerate(table.names) if spellings[_spelling(name)] == 1}
        places = {name: by_name[_spelling(name)] for name in model.layout if _spelling(name) in by_name}
        places |= {name: at for at, name in enumerate(table.names)}
        nameless = all(name == f"column {position}" for position, name in enumerate(model.layout, 1))
        if not nameless or layout is None:
            return places
    assert layout is not None  # or the first row would have been taken for a header
    return {name: at for at, name in enumerate(layout)}


def _spelling(name: str) -> str:
    """Return what "PassengerId", "passenger_id" and "Passenger ID" have in common."""
    return folded(name).replace(" ", "").replace("_", "")


def _is_header(cells: Sequence[str], model: Model) -> bool:
    layout = _layout(len(cells), model)
    if layout is None:
        return True
    scales = {model.target: Nominal(model.classes)} | model.scaling.scales
    judged = [(cell, scales[name]) for cell, name in zip(cells, layout, strict=True) if name in scales]
    misfits = [cell for cell, scale in judged if not _fits(cell, scale)]
    names, row = set(map(_spelling, model.layout)), set(map(_spelling, cells))
    return 2 * len(misfits) > len(judged) or any(_spelling(cell) in names for cell in misfits) or row <= names


def _fits(cell: str, scale: Scale) -> bool:
    if isinstance(scale, Intervals):
        return not is_word(cell) or is_date(cell)
    return is_missing(cell) or scale.levels([cell])[0] != NO_LEVEL
