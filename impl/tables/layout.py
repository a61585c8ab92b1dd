"""Where the table lies in a file: its separator, its width, the title above it, and whether it has a header.

All of it is judged on the first rows, and what they leave in doubt is an error that says how to settle it.
"""

import math
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import product
from typing import NamedTuple

from lemmata.impl.errors import InputError
from lemmata.impl.tables.cells import is_missing, is_number, is_word, number

SEPARATORS = {"\t": "tabs", ";": "semicolons", ",": "commas", "|": "bars"}
_TOTALS = frozenset({"total", "totals", "grand total", "sum"})
_SEPARATING_COMMA = re.compile(r"(?<!\d),(?! )|,(?![\d ])")  # neither a decimal comma nor one in prose


class Record(NamedTuple):
    """A row that is not empty, and the line on which it starts."""

    line: int
    cells: list[str]


def usual_width(records: Sequence[Record]) -> int:
    """Return the commonest number of cells. In a tie the earliest row wins, unless it may be a title."""
    counts = Counter(len(record.cells) for record in records)
    return max(counts, key=lambda width: (counts[width], width > 1), default=0)


def choose_separator(readings: Mapping[str, Sequence[Record]], source: str) -> str:
    """Return the separator under which most rows are split alike, given the first rows as each one reads them."""
    agreeing = {}
    for separator, records in readings.items():
        counts = Counter(len(record.cells) for record in records if len(record.cells) > 1)
        if 3 * counts.total() > len(records):
            agreeing[separator] = max(counts.values())
    if not agreeing:
        return ","
    first, *rivals = (separator for separator, count in agreeing.items() if count == max(agreeing.values()))
    if "," in rivals and not any(_SEPARATING_COMMA.search(cell) for _, cells in readings[first] for cell in cells):
        rivals.remove(",")
    if rivals and rivals != ["|"]:
        raise InputError(
            f"{source}, line {readings[first][0].line}: both {SEPARATORS[first]} and {SEPARATORS[rivals[0]]} split "
            "the rows evenly. Put quotes around the cells that contain one of them."
        )
    return first


def count_titles(records: Sequence[Record], width: int) -> int:
    """Return how many of the first records are a title or notes above the table."""
    count = 0
    while count + 1 < len(records) and _is_title(records[count], records[count + 1 :], width):
        count += 1
    return count


def _is_title(record: Record, below: Sequence[Record], width: int) -> bool:
    filled = [cell for cell in record.cells if cell]
    if not any(map(is_word, filled)):
        return False
    if len(record.cells) == 1 < width or filled[0].startswith("# "):
        return len(record.cells) != width or _opens_table(below, width)
    # A title may hold the separator, and a spreadsheet pads it to the table's width. Then it is a title only
    # because a header follows: otherwise it is a row, if a faulty one.
    sparse = bool(record.cells[0]) and not any(record.cells[width - 1 :])
    set_apart = below[0].line > record.line + 1
    if sparse and (len(filled) == 1 or len(record.cells) < width or 2 * len(filled) <= width or set_apart):
        return _opens_table(below, width, by_default=len(filled) == 1 or set_apart)
    return set_apart and _words_above_numbers(below)


def _opens_table(records: Sequence[Record], width: int, *, by_default: bool = False) -> bool:
    """Tell whether, past any further lines of title, a header comes next."""
    for at, (_, cells) in enumerate(records[:10]):
        if len(cells) >= width and 2 * sum(map(bool, cells)) >= width + (bool(cells[0]) and width < 3):
            header, data = _votes(records[at:])
            return _words_above_numbers(records[at:]) or header > data or (by_default and header == data)
    return False


def refuse_second_header(records: Sequence[Record], source: str) -> None:
    """Refuse a row of units or descriptions under the header. It would turn columns of numbers into categories."""
    line, first = records[0]
    if len(records) > 4 and all(map(is_word, first)) and _words_above_numbers(records[1:], everywhere=True):
        raise InputError(
            f"{source}, line {records[1].line}: this row has words above columns of numbers, like a second header. "
            f"Delete line {line} or line {records[1].line} or, if that is data, pass --header."
        )


def has_header(records: Sequence[Record], source: str) -> bool:
    """Tell whether the first record names the columns, by how it differs from the rows below it."""
    line, first = records[0]
    if _words_above_numbers(records):
        return True
    header, data = _votes(records)
    if not _counts_up(first, records[1:]):
        if header == data == 0:
            return any(map(is_word, first))
        if header > 2 * data or data > 5 * header:  # a rare value may pass for a name, and a name like "a" for a value
            return header > data
    raise InputError(
        f"{source}, line {line}: cannot tell whether this row is a header or data. "
        "Give the columns names unlike their values, or say which it is (--header or --no-header)."
    )


def is_total(cell: str) -> bool:
    """Tell whether the cell calls its row a total."""
    return cell.rstrip(":").casefold() in _TOTALS


def ends_in_totals(columns: Sequence[Sequence[str]]) -> bool:
    """Tell whether the last row is called a total, and is one: some cell of it is the sum of the numbers above."""
    last = [column[-1] for column in columns if len(column) > 2]
    if [is_total(cell) for cell in last if is_word(cell)] != [True]:
        return False
    for (*above, total), mark in product(columns, ".,"):
        terms = [term for cell in above if (term := number(cell, mark))]
        if len(terms) > 1 and math.isclose(sum(terms), number(total, mark) or math.nan, rel_tol=1e-3):
            return True
    return False


def _columns(records: Sequence[Record]) -> list[tuple[str, list[str]]]:
    """Pair each cell of the first record with the values below it."""
    first = records[0].cells
    rows = [cells for _, cells in records[1:] if len(cells) >= len(first)]
    missing = set(filter(is_missing, set().union(*rows)))
    return [(cell, [row[at] for row in rows if row[at] not in missing]) for at, cell in enumerate(first)]


def _are_numbers(values: Sequence[str]) -> bool:
    return not any(map(is_word, values)) and any(map(is_number, values))


def _words_above_numbers(records: Sequence[Record], *, everywhere: bool = False) -> bool:
    words = [is_word(cell) for cell, below in _columns(records) if _are_numbers(below)]
    return len(words) > 1 and all(words) if everywhere else any(words)


def _votes(records: Sequence[Record]) -> tuple[int, int]:
    """Count the columns whose first cell looks like a name, and those in which it looks like a value."""
    header = data = 0
    for cell, below in _columns(records):
        if is_missing(cell):
            continue
        if cell in below or (is_number(cell) and any(map(is_number, below))):
            data += 1
        elif 3 * len(set(below)) <= 2 * len(below):  # values recur here, and this one does not
            header += bool(below)
    return header, data


def _counts_up(first: Sequence[str], below: Sequence[Record]) -> bool:
    """Tell whether the row is 0, 1, 2 ... or a run of years, which is how some programs name columns."""
    names = [name for name in first if name.isdecimal() and len(name) < 5]
    if len(names) < max(3, len(first) - 2):
        return False
    values = {cell for _, cells in below for cell in cells}
    return all(int(name) == int(names[0]) + at for at, name in enumerate(names)) and not values.issuperset(names)
