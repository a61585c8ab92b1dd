"""Contexts in files: Burmeister's .cxt, FIMI transactions, and cross tables in CSV."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from lemmata.impl.errors import InputError
from lemmata.impl.fca import bits
from lemmata.impl.fca.context import Context, check_size, require_context
from lemmata.impl.fca.crosstable import parse_cross_table
from lemmata.impl.files import write_atomically
from lemmata.impl.tables import read_text

_SUFFIXES = {".cxt": "cxt", ".ctx": "cxt", ".dat": "fimi", ".fimi": "fimi", ".csv": "csv", ".tsv": "csv"}
_PADDING = 4  # empty lines added to a .cxt file, so that one cut short still has a header to fault


def read_context(path: str | os.PathLike[str], *, format: str | None = None, encoding: str | None = None) -> Context:
    """Read a context. Unless `format` is "cxt", "fimi" or "csv", the suffix decides, or failing that the content."""
    parsers = {"cxt": parse_cxt, "fimi": parse_fimi, "csv": parse_cross_table}
    if format is not None and format not in parsers:
        raise InputError(f"there is no format {format!r}: choose from {', '.join(parsers)}.")
    text = read_text(path, encoding=encoding).replace("\r\n", "\n").replace("\r", "\n")
    if text.lstrip().startswith(("<?xml", "<ConceptualSystem")):
        raise InputError(f"{path}: this is XML, such as ConExp saves. Export it from there as a Burmeister .cxt file.")
    return parsers[format or _SUFFIXES.get(Path(path).suffix.lower()) or _format_of(text)](text, str(path))


def _format_of(text: str) -> str:
    if re.match(r"\s*[Bb][ \t]*\n", text):
        return "cxt"
    return "csv" if re.search(r"[^0-9\s]", text) else "fimi"


def write_context(context: Context, path: str | os.PathLike[str]) -> None:
    """Write a context as a Burmeister .cxt file."""
    names = [*require_context(context).objects, *context.attributes]
    if _SUFFIXES.get(Path(path).suffix.lower(), "cxt") != "cxt":
        raise InputError(f"{path}: contexts are written in the Burmeister format, so name the file .cxt.")
    for name in names:
        if "\n" in name or "\r" in name:
            raise InputError(f"{path}: the name {name!r} has a line break, which a .cxt file cannot hold. Rename it.")
    marks = np.full((context.height, context.width + 1), ord("\n"), np.uint8)
    marks[:, :-1] = np.where(context.matrix, np.uint8(ord("X")), np.uint8(ord(".")))
    head = "\n".join(["B", "", str(context.height), str(context.width), "", *names, ""])
    write_atomically(path, head.encode() + marks.tobytes())


def parse_cxt(text: str, source: str) -> Context:
    r"""Read B, a name, the two sizes, a free line, the names of the objects and attributes, and the rows.

    >>> parse_cxt("B\n\n1\n2\n\nfrog\nswims\nbarks\nx.\n", "frog.cxt")
    Context.from_marks('X.')
    """
    lines = [line.strip() for line in text.split("\n")] + [""] * _PADDING
    start = next((place for place, line in enumerate(lines) if line), 0)
    if lines[start] not in ("B", "b"):
        raise InputError(f"{source}, line {start + 1}: a .cxt file starts with the letter B on a line of its own.")
    height, width = _announced(lines, start + 2, "objects", source), _announced(lines, start + 3, "attributes", source)
    places = _body_places(lines, start + 5, height, width, source)
    body = [lines[place] for place in places]
    rows = body[height + width :]
    for place, row in zip(places[height + width :], rows, strict=True):
        if stray := row.lstrip("Xx."):
            raise InputError(
                f"{source}, line {place + 1}: a row has only the marks X, x and ., but here is {stray[0]!r}."
            )
        if len(row) != width:
            raise InputError(
                f"{source}, line {place + 1}: this row has {len(row)} marks, "
                f"but the header announces {width} attributes."
            )
    marks = np.frombuffer("".join(rows).encode(), np.uint8).reshape(height, width)
    return Context(marks != ord("."), objects=body[:height], attributes=body[height : height + width])


def _body_places(lines: list[str], first: int, height: int, width: int, source: str) -> Sequence[int]:
    """Return the lines, from `first` on, that hold the names and the rows.

    Names may be empty, so lines go by position. Empty ones are passed over only if the rest is then just enough.
    """
    needed = height + width + (height if width else 0)
    filled = [place for place in range(first, len(lines)) if lines[place]]
    if len(filled) == needed:
        return filled
    present = filled[-1] + 1 - first if filled else 0
    # A table with no cells ends in names, and the last of them may be empty.
    room = present if height and width else len(lines) - _PADDING - first
    if not present <= needed <= room:
        raise InputError(
            f"{source}: the header announces {height:,} objects and {width:,} attributes, which need {needed:,} lines "
            f"of names and rows after the empty line {first}, but there are {present:,}."
        )
    return range(first, first + needed)


def _announced(lines: list[str], place: int, kind: str, source: str) -> int:
    if not re.fullmatch("[0-9]+", lines[place]):
        raise InputError(f"{source}, line {place + 1}: expected the number of {kind}, but found {lines[place][:40]!r}.")
    if len(lines[place].lstrip("0")) > 15:
        raise InputError(f"{source}, line {place + 1}: the header announces more {kind} than any file could hold.")
    return int(lines[place][-15:])


def parse_fimi(text: str, source: str) -> Context:
    r"""Read one object a line, as the numbers of its items. The attributes are the items that occur, in order.

    >>> context = parse_fimi("7 7 20\n\n3 20\n", "baskets.dat")
    >>> context, context.attributes
    (Context.from_marks('.XX/.../X.X'), ('3', '7', '20'))
    """
    comment = r"(?m)^[#%@].*"
    if stray := re.search(r"[^0-9 \t\n,;]|(?<![0-9])[0-9]{19}", bare := re.sub(comment, "", text)):
        line = bare.count("\n", 0, stray.start())
        raise InputError(
            f"{source}, line {line + 1}: a FIMI file lists items as whole numbers of up to 18 digits, "
            f"but here is {stray.group()!r}. For a cross table, use --format csv."
        )
    text = re.sub(comment + r"\n?", "", text).replace(",", " ").replace(";", " ").strip()
    if not text:
        raise InputError(f"{source}: the file holds no items.")
    lengths = [len(line.split()) for line in text.split("\n")]
    listed = np.fromstring(text, np.int64, sep=" ")
    items = np.unique(listed)
    if items.tolist() == [0, 1] and min(filter(None, lengths)) == max(lengths) > 2:
        raise InputError(f"{source}: this looks like a table of 0 and 1, not like lists of items. Save it as CSV.")
    check_size(len(lengths), len(items), source)
    words = np.zeros((len(lengths), bits.word_count(len(items))), np.uint64)
    objects, attributes = np.repeat(np.arange(len(lengths)), lengths), np.searchsorted(items, listed)
    cells = objects * words.shape[1] + (attributes >> 6)
    np.bitwise_or.at(words.reshape(-1), cells, np.uint64(1) << (attributes & 63).astype(np.uint64))
    return Context.from_words(words, len(items), attributes=items.tolist())
