r"""From text to a `Table`. The `csv` module splits the cells, and `layout` finds the table among them.

>>> table = parse_table("Fruit, by weight\n\nname;kg\nmelon;1,5\nplum;0,04\n")
>>> table.header, list(table.rows()), table.place(1)
(('name', 'kg'), [('melon', '1,5'), ('plum', '0,04')], 'table, line 5')
"""

import csv
import io
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from typing import TYPE_CHECKING, Literal

from lemmata.impl.errors import InputError
from lemmata.impl.tables.layout import (
    SEPARATORS,
    Record,
    choose_separator,
    count_titles,
    ends_in_totals,
    has_header,
    is_total,
    refuse_second_header,
    usual_width,
)
from lemmata.impl.tables.table import Table
from lemmata.impl.tables.text import read_text

if TYPE_CHECKING:
    from lemmata.impl.tables.grid import Grid

Header = bool | Literal["single"] | Callable[[Sequence[str]], bool] | None

_FIRST_ROWS = 200  # the layout is judged on these
_LARGE = 1 << 20  # from so many characters on, importing pandas pays


def read_table(
    path: str | os.PathLike[str], *, header: Header = None, encoding: str | None = None, keep_totals: bool = False
) -> Table:
    """Read a CSV file. See `parse_table`."""
    return parse_table(read_text(path, encoding=encoding), source=str(path), header=header, keep_totals=keep_totals)


def parse_table(text: str, *, source: str = "table", header: Header = None, keep_totals: bool = False) -> Table:
    """Read a table, leaving out a title above it, totals below it, empty rows, and empty unnamed columns at its right.

    `header` says whether the first row names the columns: a boolean, or a function of that row's cells for a caller
    who knows what data looks like. By default the row is compared with those below it. "single" is True, but as by
    default a second header is refused. `keep_totals` is for a caller to whom a last row of sums may be data.
    """
    separator = _separator(text, source)
    records = _records(text, separator, source)
    first = _tidy(records)
    if not first:
        raise InputError(f"{source}: there is no table in this file: it is empty.")
    first = first[count_titles(first, usual_width(first)) :]
    width = len(first[0].cells)
    while width > 1 and not any(any(cells[width - 1 :]) for _, cells in first) and width > usual_width(first):
        width -= 1
    first = [_fitted(record, width, first[0], source) for record in first]
    if callable(header):
        header = header(first[0].cells)
    elif header is None or isinstance(header, str):
        refuse_second_header(first, source)
        header = header is not None or has_header(first, source)

    names = first[0].cells if header else [""] * width
    opening = [[cells[at] for _, cells in first[header:]] for at in range(width)]
    if (names[-1] or any(opening[-1])) and (grid := _grid(text, first[header:], separator, source)):
        return Table(source, tuple(names) if header else None, grid, grid.lines, separator, opening)
    columns, lines = _columns(chain(first[header:], records), first[0], source)
    while len(columns) > 1 and not names[-1] and not any(columns[-1]):
        del names[-1], columns[-1]
    if not keep_totals and ends_in_totals(columns):
        columns, lines = [column[:-1] for column in columns], lines[:-1]
    opening = [column[:_FIRST_ROWS] for column in columns]
    return Table(source, tuple(names) if header else None, columns, lines, separator, opening)


def _grid(text: str, first: Sequence[Record], separator: str, source: str) -> "Grid | None":
    """Return the rows from the first of these on as a grid, if they are many and regular, and none may be totals."""
    if len(text) < _LARGE or len(first) < 2 or len(first[0].cells) < 2:
        return None
    from lemmata.impl.tables.grid import Grid  # it imports numpy, which a small file is read without

    start = sum(map(len, islice(_lines(text[:_LARGE]), first[0].line - 1)))
    grid = Grid.of(text[start:], first[0].line, separator, len(first[0].cells), source) if start < _LARGE else None
    if grid is None or any(is_total(cell.strip('" \t\r\n')) for cell in grid.last_line.split(separator)):
        return None
    return grid


def _columns(records: Iterable[tuple[int, list[str]]], first: Record, source: str) -> tuple[list[list[str]], list[int]]:
    """Return the columns of rows that must be as wide as the first, and the rows' lines."""
    cells: list[str] = []  # one list, since a list for each row would keep the garbage collector busy
    lines, width = [], len(first.cells)
    for line, row in records:
        cells += map(str.strip, row if len(row) == width else _fitted(Record(line, row), width, first, source).cells)
        lines.append(line)
    return [cells[at::width] for at in range(width)], lines


def _lines(text: str) -> Iterator[str]:
    return io.TextIOWrapper(io.BytesIO(text.encode()), encoding="utf-8", newline="")  # a quarter of StringIO's memory


def _records(text: str, separator: str, source: str) -> Iterator[tuple[int, list[str]]]:
    """Yield each row that is not empty, with the line on which it starts."""
    reader = csv.reader(_lines(text), delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for row in reader:
            if row and (row[0].strip() or "".join(row).strip()):
                yield line, row
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(
            f"{source}, line {line}: this row cannot be split into cells ({error}). "
            'Close each quoted cell, and write a quote inside one as "".'
        ) from error


def _tidy(records: Iterator[tuple[int, list[str]]]) -> list[Record]:
    return [Record(line, [cell.strip() for cell in row]) for line, row in islice(records, _FIRST_ROWS)]


def _separator(text: str, source: str) -> str:
    opening = text[:_LARGE]
    readings: dict[str, list[Record]] = {separator: [] for separator in SEPARATORS if separator in opening}
    for separator, records in readings.items():
        with suppress(InputError):  # under a wrong separator, quotes are out of place: keep the rows before that
            records.extend(Record(*record) for record in islice(_records(opening, separator, source), _FIRST_ROWS))
    return choose_separator(readings, source)


def _fitted(record: Record, width: int, first: Record, source: str) -> Record:
    """Return the record without the empty cells that trailing separators add. A ragged row is an error."""
    count = len(record.cells)
    if count >= width and not any(record.cells[width:]):
        return Record(record.line, record.cells[:width])
    advice = ", and put quotes around a cell that contains the separator" if count > width else ""
    raise InputError(
        f"{source}, line {record.line}: this row has {count} cell{'s' * (count != 1)}, "
        f"but line {first.line} has {width}. Give every row the same number{advice}."
    )
