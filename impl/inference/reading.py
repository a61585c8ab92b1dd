"""A numbering from a table: a row for each function, and a column for each position.

A first column may name the functions, and a column headed `weight` or `prior` gives the prior.
"""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from lemmata.impl.arguments import rational
from lemmata.impl.errors import InputError
from lemmata.impl.inference.numbering import Rows
from lemmata.impl.inference.prior import positive_weight
from lemmata.impl.tables import Table, read_table
from lemmata.impl.tables.cells import is_number, is_word
from lemmata.impl.tables.layout import ends_in_totals
from lemmata.impl.weights import Weight

_LABELS = {"", "#", "n", "i", "id", "index", "row", "name", "label", "function", "tau", "unnamed: 0"}
_WEIGHTS = {"weight", "weights", "prior", "pi"}


class NumberingTable(NamedTuple):
    """What a file holds. `weights` and `names` are None if it has no such column."""

    numbering: Rows
    weights: list[Weight] | None
    names: list[str] | None


def read_numbering(
    path: str | os.PathLike[str], *, header: bool | None = None, encoding: str | None = None
) -> NumberingTable:
    """Read a finite numbering from a CSV file. `header` says whether the first row names the columns."""
    table = read_table(
        path,
        header=(lambda cells: _is_header(cells, path)) if header is None else header,
        encoding=encoding,
        keep_totals=True,
    )
    if not len(table):
        raise InputError(f"{path}: there is no function in this table: each row below the header is one.")
    titles = [] if not table.header or _is_title(table.header) else [title.lower() for title in table.header]
    columns = list(range(len(table.columns)))
    weights = names = None
    if weighted := [column for column, title in enumerate(titles) if title in _WEIGHTS]:
        columns.remove(weighted[0])
        weights = [_weight(table, row, weighted[0]) for row in range(len(table))]
    labels = [column for column in columns if _holds_names(table, titles, column, columns)]
    if labels:
        names = list(table.columns[labels[0]])
        columns = [column for column in columns if column not in labels]
    if not columns:
        raise InputError(f"{path}: there is no column of values in this table.")
    unnumbered = [column for column in columns if titles and not _numbered(titles[column])]
    if 0 < len(unnumbered) < len(columns):
        raise InputError(
            f"{path}: column {unnumbered[0] + 1} ({titles[unnumbered[0]]!r}) is not headed by a position, as the "
            "others are. Head it `weight` if it is the prior, or remove it."
        )
    values = [_naturals(table, column) for column in _by_position(columns, titles)]
    if ends_in_totals(table.columns):  # a function may well be called "sum", so the row is not just left out
        raise InputError(
            f"{table.place(len(table) - 1)}: this row adds up the others. Remove it, or rename it if it is a function."
        )
    return NumberingTable(Rows(zip(*values, strict=True)), weights, names)


def _numbered(title: str) -> bool:
    return any(character.isdecimal() for character in title)


def _by_position(columns: list[int], titles: Sequence[str]) -> list[int]:
    """Order the columns as their titles do, if those differ only in a number: a sorted export has m10 before m2."""
    heads = {column: re.fullmatch(r"(\D*)(\d{1,18})(\D*)", titles[column]) for column in columns if titles}
    positions = {column: int(head[2]) for column, head in heads.items() if head}
    forms = {(head[1], head[3]) for head in heads.values() if head}
    # A number after a minus may count down to the present, as in t-2, t-1.
    alike = (
        len(positions) == len(columns)
        and len(forms) == 1
        and not forms.pop()[0].rstrip().endswith(("-", "\N{MINUS SIGN}"))
    )
    return sorted(columns, key=positions.__getitem__) if alike else columns


def _is_title(cells: Sequence[str]) -> bool:
    """Say whether this is a title that a spreadsheet has padded to the table's width."""
    return len(cells) > 1 and is_word(cells[0]) and not any(cells[1:])


def _is_header(cells: Sequence[str], path: object) -> bool:
    titles = [cell.lower() for cell in cells]
    if _is_title(cells) or _WEIGHTS & set(titles) or all(map(is_word, cells[1:] or cells)):
        return True
    for start in (0, 1):
        positions = [str(start + position) for position in range(len(cells))]
        if titles[0] in _LABELS and titles[1:] == positions[:-1]:
            return True
        if len(cells) > 2 and (
            titles == positions or (not is_number(cells[0]) and titles[1:] == positions[:-1] != ["0", "1"])
        ):
            raise InputError(
                f"{path}: the first row counts up, so it could be a header of positions or a function. "
                "Pass --header or --no-header."
            )
    return False


def _holds_names(table: Table, titles: Sequence[str], column: int, columns: Sequence[int]) -> bool:
    """Say whether this column labels the functions, or remarks on them."""
    cells = table.columns[column]
    if column != columns[0]:
        return (
            bool(titles)
            and not _numbered(titles[column])
            and any(map(is_word, cells))
            and not any(map(is_number, cells))
        )
    if all(map(is_word, cells)):
        return True
    if not titles:
        return False
    first, *others = (titles[column] for column in columns)
    return first in _LABELS or (not _numbered(first) and bool(others) and all(map(_numbered, others)))


def _naturals(table: Table, column: int) -> list[int]:
    cells = table.columns[column]
    values = {}
    for cell in dict.fromkeys(cells):
        with suppress(InputError):
            if (number := rational(_plain(cell, ".,"), "a value")).denominator == 1 and number >= 0:
                values[cell] = number.numerator
                continue
        fault = f"holds {cell[:40]!r}" if cell else "is empty, so the table is ragged"
        raise InputError(
            f"{table.place(cells.index(cell))}: column {column + 1} {fault}. "
            "Every value must be a natural number in plain digits, such as 0 or 12."
        )
    return [values[cell] for cell in cells]


def _weight(table: Table, row: int, column: int) -> Weight:
    try:
        return positive_weight(_plain(table.columns[column][row], ".," if table.separator == ";" else ","), row)
    except InputError as error:
        raise InputError(f"{table.place(row)}: {error}") from None


def _plain(cell: str, grouping: str) -> str:
    """Return the number with a decimal point, unless its mark is one of those that may be `grouping` thousands."""
    if re.fullmatch(rf"[1-9]\d{{0,2}}[{grouping}]\d{{3}}", cell):
        raise InputError(f"{cell} could have decimals or thousands. Write it as a fraction or in plain digits.")
    return cell.replace(",", ".").replace("\N{MINUS SIGN}", "-")
