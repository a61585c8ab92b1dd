"""From a data frame to a context: a scale for each column, and the codes of a row's cells side by side.

>>> frame = pd.DataFrame({"legs": [0, 4, 6], "skin": ["scales", "fur", None]})
>>> scaling = Scaling.fit(frame, [0, 1, 1])
>>> scaling.context(frame)
Context.from_marks('.X.X/X.X./X...')
>>> scaling.describe([0, 2])
'legs >= 2 and skin = fur'
"""

from collections.abc import Iterable, Mapping
from functools import cached_property
from itertools import groupby
from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from lemmata.impl.errors import InputError
from lemmata.impl.fca import bits
from lemmata.impl.fca.context import Context, check_size
from lemmata.impl.fca.learning import columns
from lemmata.impl.fca.learning.choosing import Choices, choose_scales
from lemmata.impl.fca.learning.scales import NO_LEVEL, Dates, Intervals, Levels, Scale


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
        return cls(choose_scales(frame, labels, scales, max_cuts, value_sets))

    def levels(self, frame: pd.DataFrame) -> Levels:
        """Return the level of each cell, as an array of rows by columns. The frame's columns are found by name."""
        named = columns.by_name(frame, among=self.scales)
        levels = np.empty((len(frame), len(self.scales)), np.int32, order="F")
        for at, (name, scale) in enumerate(self.scales.items()):
            if name not in named:
                raise InputError(f"the column {name!r} is missing.")
            if isinstance(scale, Intervals):
                levels[:, at] = scale.levels(
                    (columns.seconds if isinstance(scale, Dates) else columns.numbers)(named[name])
                )
            else:
                which, values = columns.distinct(named[name])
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
