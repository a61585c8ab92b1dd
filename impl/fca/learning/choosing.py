"""Choose a scale for each column of a table, from its values and the rows' classes."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from lemmata.impl.arguments import whole_number
from lemmata.impl.errors import InputError
from lemmata.impl.fca.learning import columns, cuts
from lemmata.impl.fca.learning.scales import Dates, Intervals, Nominal, Ordered, Scale, ValueSets
from lemmata.impl.tables.cells import is_missing

Choice = Scale | str
Choices = Mapping[Any, Choice] | str | None
"""A scale or the name of a kind of scale, by column name; or one kind for every column."""

KINDS = ("auto", "categories", "nominal", "sets", "ordered", "intervals")
MOST_VALUE_SETS = 32  # with more values than this, "is not v" says next to nothing
MOST_VALUES = 1000
_DAY = 86_400
_CUT_CELLS = 1 << 28  # the size of context that the default number of cuts stays within, if four cuts allow it


def choose_scales(
    frame: pd.DataFrame, labels: ArrayLike, scales: Choices, max_cuts: int | None, value_sets: bool
) -> dict[str, Scale]:
    """Return the scales that `Scaling.fit` describes."""
    named = columns.by_name(frame)
    if not isinstance(scales, Mapping | str | None):
        raise InputError(f"scales must be a dict by column name, or one of {', '.join(KINDS)}, not {scales!r}.")
    chosen = dict.fromkeys(named, scales) if isinstance(scales, str) else scales or {}
    chosen = {str(name): choice for name, choice in chosen.items()}
    if strangers := chosen.keys() - named.keys():
        raise InputError(f"a scale is given for {min(strangers)!r}, but no column has that name.")
    if max_cuts is None:
        max_cuts = max(4, min(max(32, math.isqrt(len(frame)) // 2), 64, _CUT_CELLS // (2 * max(frame.size, 1))))
    max_cuts = min(whole_number(max_cuts, "max_cuts", least=1), len(frame))
    classes = np.unique(labels, return_inverse=True)[1]
    return {
        name: _fit_scale(column, chosen.get(name, "auto"), classes, max_cuts, value_sets)
        for name, column in named.items()
    }


def _fit_scale(column: pd.Series, choice: Choice, labels: NDArray[np.intp], max_cuts: int, value_sets: bool) -> Scale:
    if isinstance(choice, Scale):
        return choice
    if choice not in KINDS:
        raise InputError(f"the scale of {column.name!r} must be a Scale or one of {', '.join(KINDS)}, not {choice!r}.")
    if column.dtype.kind == "M" and choice in ("auto", "intervals"):
        seconds = columns.seconds(column)
        step = 1 if (seconds % _DAY > 0).any() else _DAY  # whole days are cut at midnight
        return Dates(step * math.ceil(cut) for cut in cuts.entropy_cuts(seconds / step, labels, max_cuts))
    if column.dtype.kind in "mMc":
        raise InputError(f"the column {column.name!r} holds {column.dtype}. Turn it into real numbers or text.")
    if isinstance(column.dtype, pd.CategoricalDtype) and column.cat.ordered and choice in ("auto", "ordered"):
        return _ordered(list(column.cat.categories))
    if choice == "intervals" or (choice == "auto" and _is_quantity(column)):
        return Intervals(cuts.entropy_cuts(columns.numbers(column), labels, max_cuts))
    if choice == "ordered":
        return _ordered([value for value in np.unique(columns.numbers(column)) if not np.isnan(value)])
    values = _common_values(column)
    if choice == "sets" or (choice != "nominal" and value_sets and 2 < len(values) <= MOST_VALUE_SETS):
        return ValueSets(values)
    return Nominal(values)


def _ordered(values: Sequence[Any]) -> Scale:
    return Ordered(values) if len(values) > 1 else Nominal(values)


def _is_quantity(column: pd.Series) -> bool:
    """Tell whether the column holds numbers, other than 0 and 1 for no and yes."""
    if isinstance(column.dtype, pd.CategoricalDtype):
        return False
    try:
        numbers = columns.numbers(column)
    except InputError:
        return False
    if pd.api.types.infer_dtype(column) == "string" and len(np.unique(numbers)) <= MOST_VALUE_SETS:
        return False  # a few numerals, kept as text, are codes
    return bool(((numbers != 0) & (numbers != 1) & ~np.isnan(numbers)).any())


def _common_values(column: pd.Series) -> list[str]:
    which, values = columns.distinct(column)
    counts: Counter[str] = Counter()
    for value, count in zip(values, np.bincount(which + 1, minlength=1)[1:].tolist(), strict=True):
        if not is_missing(value):
            counts[value] += count
    return sorted(value for value, _ in counts.most_common(MOST_VALUES))
