"""From a data frame to a context: a scale for each column, and the codes of a row's cells side by side.

>>> frame = pd.DataFrame({"legs": [0, 4, 6], "skin": ["scales", "fur", None]})
>>> scaling = Scaling.fit(frame, [0, 1, 1])
>>> scaling.context(frame)
Context.from_marks('.X.X/X.X./X...')
>>> scaling.describe([0, 2])
'legs >= 2 and skin = fur'
"""

import math
from collections import Counter
from collections.abc import Container, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import groupby
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from lemmata.impl.arguments import whole_number
from lemmata.impl.errors import InputError
from lemmata.impl.fca import bits
from lemmata.impl.fca.context import Context, check_size
from lemmata.impl.fca.learning import cuts
from lemmata.impl.fca.learning.scales import NO_LEVEL, Dates, Intervals, Levels, Nominal, Ordered, Scale, ValueSets
from lemmata.impl.tables.cells import is_missing, text_of

Choice = Scale | str
Choices = Mapping[Any, Choice] | str | None
"""A scale or the name of a kind of scale, by column name; or one kind for every column."""

KINDS = ("auto", "categories", "nominal", "sets", "ordered", "intervals")
MOST_VALUE_SETS = 32  # with more values than this, "is not v" says next to nothing
MOST_VALUES = 1000
_DAY = 86_400
_CUT_CELLS = 1 << 28  # the size of context that the default number of cuts stays within, if four cuts allow it


class Scaling:
    """The scales of a table's columns, by name. The attributes of each column follow those of the one before."""

    def __init__(self, scales: Mapping[str, Scale]) -> None:
        self.scales = dict(scales)
        widths = [scale.width for scale in self.scales.values()]
        self.width = sum(widths)
        self.column_of = np.repeat(np.arange(len(widths)), widths)
        self._columns = list(zip(self.scales.items(), np.cumsum([0, *widths]).tolist(), strict=False))

    @classmethod
    def fit(
        cls,
        frame: pd.DataFrame,
        labels: ArrayLike,
        *,
        scales: Choices = None,
        max_cuts: int | None = None,
        value_sets: bool = True,
    ) -> Self:
        """Choose a scale for each column that `scales` gives none, from its values and the rows' class labels.

        Numbers and dates get entropy cuts, ordered categories their order, and other values `ValueSets`, or
        `Nominal` if there are two or very many of them, or if `value_sets` is false.
        """
        columns = _columns_by_name(frame)
        if not isinstance(scales, Mapping | str | None):
            raise InputError(f"scales must be a dict by column name, or one of {', '.join(KINDS)}, not {scales!r}.")
        chosen = dict.fromkeys(columns, scales) if isinstance(scales, str) else scales or {}
        chosen = {str(name): choice for name, choice in chosen.items()}
        if strangers := chosen.keys() - columns.keys():
            raise InputError(f"a scale is given for {min(strangers)!r}, but no column has that name.")
        if max_cuts is None:
            max_cuts = max(4, min(max(32, math.isqrt(len(frame)) // 2), 64, _CUT_CELLS // (2 * max(frame.size, 1))))
        max_cuts = min(whole_number(max_cuts, "max_cuts", least=1), len(frame))
        classes = np.unique(labels, return_inverse=True)[1]
        return cls(
            {
                name: _fit_scale(column, chosen.get(name, "auto"), classes, max_cuts, value_sets)
                for name, column in columns.items()
            }
        )

    def levels(self, frame: pd.DataFrame) -> Levels:
        """Return the level of each cell, as an array of rows by columns. The frame's columns are found by name."""
        columns = _columns_by_name(frame, among=self.scales)
        levels = np.empty((len(frame), len(self.scales)), np.int32, order="F")
        for at, (name, scale) in enumerate(self.scales.items()):
            if name not in columns:
                raise InputError(f"the column {name!r} is missing.")
            if isinstance(scale, Intervals):
                levels[:, at] = scale.levels((_seconds if isinstance(scale, Dates) else _numbers)(columns[name]))
            else:
                which, values = _distinct(columns[name])
                levels[:, at] = np.append(scale.levels(values), NO_LEVEL)[which]
        return levels

    def encode(self, levels: Levels) -> Context:
        """Return the context whose objects are these rows of levels."""
        check_size(len(levels), self.width, "the scaled table")
        words = np.zeros((len(levels), bits.word_count(self.width)), np.uint64)
        for column, ((_, scale), first) in zip(levels.T, self._columns, strict=True):
            codes = bits.pack(np.pad(scale.codes, ((0, 1), (first % 64, 0))))  # NO_LEVEL picks the added, empty row
            words[:, first // 64 : first // 64 + codes.shape[1]] |= codes[column]
        return Context.from_words(words, self.width)

    def context(self, frame: pd.DataFrame) -> Context:
        """Return the frame as a context, with the names of its rows, and each attribute named by what it says."""
        names = [self.describe([attribute]) for attribute in range(self.width)]
        words = self.encode(self.levels(frame)).row_words
        return Context.from_words(words, self.width, objects=frame.index, attributes=names)

    def meaning(self, attributes: Iterable[int]) -> frozenset[tuple[int, int]]:
        """Return each column that the attributes speak of, with the mask of the levels that they allow it."""
        allowed: dict[int, int] = {}
        for attribute in attributes:
            column, levels = self._holders[attribute]
            allowed[column] = allowed.get(column, -1) & levels
        return frozenset(allowed.items())

    @cached_property
    def _holders(self) -> list[tuple[int, int]]:
        """For each attribute, its column and the mask of the levels that have it."""
        return [
            (column, levels)
            for column, scale in enumerate(self.scales.values())
            for levels in bits.masks_of(bits.pack(scale.codes.T))
        ]

    def describe(self, attributes: Iterable[int]) -> str:
        """Put a set of attributes into the words of the table."""
        conditions = []
        for column, group in groupby(sorted(attributes), self.column_of.__getitem__):
            (name, scale), first = self._columns[column]
            conditions.append(scale.describe(name, bits.mask_of(attribute - first for attribute in group)))
        return " and ".join(conditions) or "any row"


def _columns_by_name(frame: pd.DataFrame, *, among: Container[str] | None = None) -> dict[str, pd.Series]:
    """Return the frame's columns, or those `among` some names. Each must be the only one of its name."""
    if not isinstance(frame, pd.DataFrame):
        raise InputError(f"expected a pandas DataFrame, not {type(frame).__name__}. VKFClassifier takes arrays too.")
    columns = {}
    for label, column in frame.items():
        if (name := str(label)) in columns:
            raise InputError(f"two columns are named {name!r}. Give each its own name.")
        if among is None or name in among:
            columns[name] = column
    return columns


def _fit_scale(column: pd.Series, choice: Choice, labels: NDArray[np.intp], max_cuts: int, value_sets: bool) -> Scale:
    if isinstance(choice, Scale):
        return choice
    if choice not in KINDS:
        raise InputError(f"the scale of {column.name!r} must be a Scale or one of {', '.join(KINDS)}, not {choice!r}.")
    if column.dtype.kind == "M" and choice in ("auto", "intervals"):
        seconds = _seconds(column)
        step = 1 if (seconds % _DAY > 0).any() else _DAY  # whole days are cut at midnight
        return Dates(step * math.ceil(cut) for cut in cuts.entropy_cuts(seconds / step, labels, max_cuts))
    if column.dtype.kind in "mMc":
        raise InputError(f"the column {column.name!r} holds {column.dtype}. Turn it into real numbers or text.")
    if isinstance(column.dtype, pd.CategoricalDtype) and column.cat.ordered and choice in ("auto", "ordered"):
        return _ordered(list(column.cat.categories))
    if choice == "intervals" or (choice == "auto" and _is_quantity(column)):
        return Intervals(cuts.entropy_cuts(_numbers(column), labels, max_cuts))
    if choice == "ordered":
        return _ordered([value for value in np.unique(_numbers(column)) if not np.isnan(value)])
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
        numbers = _numbers(column)
    except InputError:
        return False
    if pd.api.types.infer_dtype(column) == "string" and len(np.unique(numbers)) <= MOST_VALUE_SETS:
        return False  # a few numerals, kept as text, are codes
    return bool(((numbers != 0) & (numbers != 1) & ~np.isnan(numbers)).any())


def _numbers(column: pd.Series) -> NDArray[np.float64]:
    if column.dtype.kind in "biuf":
        return column.to_numpy(float, na_value=np.nan)
    which, values = _distinct(column)
    numbers = []
    for value in values:
        try:
            numbers.append(math.nan if is_missing(value, among_numbers=True) else float(value))
        except ValueError:
            raise InputError(f"the column {column.name!r} must hold numbers, but it holds {value!r}.") from None
    return np.array([*numbers, math.nan])[which]


def _seconds(column: pd.Series) -> NDArray[np.float64]:
    dates = pd.to_datetime(column, format="ISO8601", utc=True, errors="coerce")
    for value in _distinct(column[dates.isna()])[1]:
        if not is_missing(value):
            raise InputError(f"the column {column.name!r} must hold dates, such as 2027-01-31, but it holds {value!r}.")
    return np.where(dates.isna(), np.nan, dates.dt.tz_localize(None).to_numpy("datetime64[s]").astype(np.int64))


def _distinct(column: pd.Series) -> tuple[NDArray[np.intp], list[str]]:
    """Return the text of the column's values, and which of them each cell holds: -1 for None and NaN."""
    mixed = column.dtype == object and pd.api.types.infer_dtype(column) != "string"
    which, values = pd.factorize(column.map(text_of, na_action="ignore") if mixed else column)
    return which, list(map(text_of, values))


def _common_values(column: pd.Series) -> list[str]:
    which, values = _distinct(column)
    counts: Counter[str] = Counter()
    for value, count in zip(values, np.bincount(which + 1, minlength=1)[1:].tolist(), strict=True):
        if not is_missing(value):
            counts[value] += count
    return sorted(value for value, _ in counts.most_common(MOST_VALUES))
