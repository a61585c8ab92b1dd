r"""The columns of a table as numbers, dates or categories.

>>> from lemmata.impl.tables import parse_table
>>> values = Values(parse_table("ripe;kg\nYes;1,5\nyes;?\nYes;1.200\n"))
>>> values.read(0).tolist(), values.read(1).tolist()
(['Yes', 'Yes', 'Yes'], [1.5, nan, 1200.0])
"""

from bisect import bisect
from contextlib import suppress
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lemmata.impl.errors import InputError
from lemmata.impl.tables.cells import (
    USUAL_MISSING,
    folded,
    is_missing,
    is_number,
    is_word,
    number,
    possible_marks,
    unit,
)
from lemmata.impl.tables.dates import is_date, readings
from lemmata.impl.tables.grid import Grid
from lemmata.impl.tables.table import Table

MARKS = (".", ",")
_NUMBERS_PER_WORD = 12
_SHORT_ANSWERS = frozenset({"no", "ok", "ja", "si", "sí", "sì", "да", "не", "ні"})
_AS_NAN = dict.fromkeys(USUAL_MISSING, "nan")


class Values:
    """Reads the columns of a table, by index. `decimal` settles the decimal mark where the table does not."""

    def __init__(self, table: Table, *, decimal: str | None = None) -> None:
        if decimal not in (*MARKS, None):
            raise InputError(f"the decimal mark is a point or a comma, not {decimal!r}.")
        self._table, self._decimal = table, decimal
        self._distinct = lru_cache(1)(self._factorize)

    def read(self, at: int) -> NDArray[Any]:
        """Return a column as numbers or dates if that is what it holds, and as categories otherwise."""
        if (plain := self._plain_numbers(at)) is not None:
            return plain
        cells = set(self._distinct(at)[1])
        if any(map(is_date, self._table.opening[at])) and all(is_date(cell) or is_missing(cell) for cell in cells):
            return self.dates(at)
        numbers = sum(map(is_number, cells))
        words = numbers and sum(map(is_word, cells))
        # A few words among measurements are mistakes. Whole numbers beside words are often codes: 2, 4, more.
        measured = any(is_number(cell) and not cell.isdecimal() for cell in cells)
        stray = numbers > (3 if measured else _NUMBERS_PER_WORD) * words
        return self.numbers(at) if numbers and (stray or not words) else self.categories(at)

    def categories(self, at: int) -> NDArray[np.object_]:
        """Return a column as text, with None for a missing cell, and each value in its commonest spelling.

        Codes of one or two letters keep their case, since AA, Aa and aa may well be three values. A short word for
        yes or no is not a code.
        """
        which, cells = self._distinct(at)
        keys = [cell if len(cell) < 3 and cell.lower() not in _SHORT_ANSWERS else folded(cell) for cell in cells]
        spelling: dict[str, str] = {}
        for _, cell, key in sorted(zip((-np.bincount(which)).tolist(), cells, keys, strict=True)):
            spelling.setdefault(key, cell)
        return np.array([None if is_missing(key) else spelling[key] for key in keys], object)[which]

    def numbers(self, at: int) -> NDArray[np.float64]:
        """Return a column as numbers, with NaN for a missing cell. Anything else in it is an error."""
        if (plain := self._plain_numbers(at)) is not None:
            return plain
        which, cells = self._distinct(at)
        filled = [cell for cell in cells if not is_missing(cell, among_numbers=True)]
        if word := next(filter(is_word, filled), None):
            raise self._error(
                at,
                word,
                "is not a number, unlike the rest of the column. Correct it or leave it empty, or learn with --nominal",
            )
        if odd := next((cell for cell in filled if unit(cell) != unit(filled[0])), None):
            raise self._error(at, odd, f"is not in the unit of {filled[0]!r}. Write the whole column in one unit")
        mark = self._mark(at, filled)
        return np.array([number(cell, mark) for cell in cells], float)[which]

    def dates(self, at: int) -> NDArray[np.datetime64]:
        """Return a column as dates, with NaT for a missing cell. Anything else in it is an error."""
        which, cells = self._distinct(at)
        filled = [place for place, cell in enumerate(cells) if not is_missing(cell)]
        given = [cells[place] for place in filled]
        found, advice = readings(given), "Write dates like 2027-01-31, or learn with --nominal"
        if not found:
            fitting = bisect(range(len(given)), False, key=lambda last: not readings(given[: last + 1]))
            raise self._error(at, given[fitting], f"is no date, or has day and month unlike those above it. {advice}")
        if len(found) > 1:
            doubtful = given[np.argmax(found[0] != found[1])]
            raise self._error(at, doubtful, f"may have the day first or the month. {advice}")
        dates = np.full(len(cells), "NaT", "datetime64[s]")
        dates[filled] = found[0]
        return dates[which]

    def _plain_numbers(self, at: int) -> NDArray[np.float64] | None:
        """Convert a column at once, if it holds only numbers with the table's decimal mark and no grouping."""
        if at not in self._numeric:
            return None
        if self._parsed is not None:
            return self._parsed[at].to_numpy(float) if self._parsed[at].dtype.kind in "iuf" else None
        text = "\n".join(map(_AS_NAN.get, self._table.columns[at], self._table.columns[at]))
        if not any(sign in text for sign in {"_", *MARKS} - {self._usual_mark}):
            with suppress(ValueError):
                return np.array(text.replace(",", ".").split("\n"), float).reshape(len(self._table))
        return None

    @cached_property
    def _numeric(self) -> set[int]:
        """The columns that open with numbers, if the table leaves no doubt of its decimal mark."""
        settled = self._decimal or len(self._marks_in_use) == 1 or not self._doubts_points
        return {at for at, cells in enumerate(self._table.opening) if settled and not any(map(is_word, set(cells)))}

    @cached_property
    def _usual_mark(self) -> str:
        return self._decimal or min(self._marks_in_use, default=".")

    @cached_property
    def _parsed(self) -> Any:
        columns = self._table.columns
        if not isinstance(columns, Grid):
            return None
        recurring = {at for at, cells in enumerate(self._table.opening) if 2 * len(set(cells)) < len(cells)}
        return columns.parse(self._numeric, recurring, self._usual_mark)

    @cached_property
    def _doubts_points(self) -> bool:
        """Whether a point may group thousands: so it does where commas are decimal marks, or semicolons separate."""
        return self._table.separator == ";" or "," in self._marks_in_use

    @cached_property
    def _marks_in_use(self) -> set[str]:
        """The marks that some cell in the first rows has where it can only be a decimal mark."""
        cells = {cell for column in self._table.opening for cell in column if "." in cell or "," in cell}
        return {marks[0] for marks in map(possible_marks, cells) if len(marks) == 1}

    def _mark(self, at: int, cells: list[str]) -> str:
        """Return the decimal mark of a column of numbers."""
        misfits = {mark: next((cell for cell in cells if number(cell, mark) is None), None) for mark in MARKS}
        if self._decimal and (misfit := misfits[self._decimal]):
            raise self._error(at, misfit, f"is not a number if the decimal mark is {self._decimal!r}")
        possible = [mark for mark in MARKS if misfits[mark] is None and self._decimal in (mark, None)]
        if not possible:
            first, later = sorted(map(str, misfits.values()), key=cells.index)
            raise self._error(at, later, f"has another decimal mark than {first!r}. Use one mark in a column")
        doubtful = next((cell for cell in cells if number(cell, ".") != number(cell, ",")), None)
        if len(possible) == 1 or doubtful is None:
            return possible[0]
        if len(self._marks_in_use) == 1:
            return min(self._marks_in_use)
        if "." in doubtful and not self._doubts_points:
            return "."
        readings = " or ".join(f"{number(doubtful, mark):g}" for mark in MARKS)
        raise self._error(
            at, doubtful, f"may be {readings}. Say which is the decimal mark (--decimal . or --decimal ,)"
        )

    def _factorize(self, at: int) -> tuple[NDArray[np.intp], list[str]]:
        """Return the cells of a column, all but once each, and which of them each row has."""
        column = None if self._parsed is None or at in self._numeric else self._parsed[at]
        if column is not None and column.dtype == object:
            which, cells = pd.factorize(column)
        elif column is not None and column.cat.categories.inferred_type == "string":
            which, cells = column.cat.codes.to_numpy(np.intp), column.cat.categories
        else:
            which, cells = pd.factorize(np.array(self._table.columns[at], object))
        return which, list(map(str.strip, cells))

    def _error(self, at: int, cell: str, fault: str) -> InputError:
        place = self._table.place(self._table.columns[at].index(cell))
        return InputError(f"{place}: {cell!r} in the column {self._table.names[at]!r} {fault}.")
