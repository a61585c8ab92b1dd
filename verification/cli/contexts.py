"""What `concepts` and `sample` share: the options that name a context, and how concepts are printed."""

import argparse
import json
import sys
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Any

from lemmata.impl import fca
from lemmata.verification.cli.arguments import add_encoding, at_least

SHORT_EXTENT = 12


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a context: Burmeister .cxt, FIMI .dat, or a cross table in CSV")
    parser.add_argument("--format", choices=["cxt", "fimi", "csv"], help="read FILE as this, whatever its suffix")
    add_encoding(parser)
    parser.add_argument("--json", action="store_true", help="print JSON, with objects and attributes as indices")
    parser.add_argument(
        "--extents",
        choices=["short", "full", "none"],
        help=f"print the first {SHORT_EXTENT} objects of each concept, all or none (default: short; in JSON, full)",
    )
    parser.add_argument("--jobs", type=at_least(1), metavar="N", help="threads to use (default: one for each core)")


def read(args: argparse.Namespace) -> "fca.Context":
    return fca.read_context(args.file, format=args.format, encoding=args.encoding)


class Printer:
    """Prints concepts as they come, one a line: as tab-separated text, or inside one JSON object.

    Text is the extra columns, the support, the extent and the intent.
    """

    def __init__(self, context: "fca.Context", args: argparse.Namespace, **about: object) -> None:
        self._json = args.json
        self._extents = args.extents or ("full" if args.json else "short")
        self._names = [
            list(map(str, range(len(names))) if self._json else map(_quoted, names))
            for names in (context.objects, context.attributes)
        ]
        self._separator = "\n"
        if self._json:
            head = {"format": 1, **about, "objects": context.objects, "attributes": context.attributes}
            sys.stdout.write(json.dumps(head)[:-1] + ', "concepts": [')

    def write(self, concepts: "fca.Concepts", **extra: Sequence[object]) -> None:
        """Print concepts. Each keyword gives one more value for each of them."""
        first = 0
        for batch in concepts.batches():
            columns = {name: values[first : first + len(batch)] for name, values in extra.items()}
            first += len(batch)
            sys.stdout.write(self._as_json(batch, columns) if self._json else self._as_text(batch, columns))

    def close(self) -> None:
        if self._json:
            sys.stdout.write("\n]}\n")

    def _as_text(self, batch: "fca.Concepts", columns: Mapping[str, Sequence[object]]) -> str:
        cells: list[Iterable[str]] = [map(str, values) for values in (*columns.values(), batch.supports.tolist())]
        if self._extents != "none":
            cells.append(f"{{{extent}}}" for extent in self._joined_extents(batch, ", ..."))
        cells.append(f"{{{intent}}}\n" for intent in _joined(self._names[1], batch.intent_words))
        return "".join(map("\t".join, zip(*cells, strict=True)))

    def _as_json(self, batch: "fca.Concepts", columns: Mapping[str, Sequence[object]]) -> str:
        cells = [[f'"{name}": {json.dumps(value)}' for value in values] for name, values in columns.items()]
        cells.append([f'"support": {support}' for support in batch.supports.tolist()])
        if self._extents != "none":
            cells.append([f'"extent": [{extent}]' for extent in self._joined_extents(batch, "")])
        cells.append([f'"intent": [{intent}]' for intent in _joined(self._names[1], batch.intent_words)])
        separator, self._separator = self._separator, ",\n"
        return separator + "{" + "},\n{".join(map(", ".join, zip(*cells, strict=True))) + "}"

    def _joined_extents(self, batch: "fca.Concepts", ellipsis: str) -> list[str]:
        if self._extents == "full":
            return _joined(self._names[0], batch.extent_words)
        starts = zip(_joined(self._names[0], batch.extent_words, SHORT_EXTENT), batch.supports.tolist(), strict=True)
        return [start + ellipsis if support > SHORT_EXTENT else start for start, support in starts]


def _joined(names: list[str], words: Any, most: int | None = None) -> list[str]:
    elements, starts = fca.member_lists(words, most)
    listed = list(map(names.__getitem__, elements.tolist()))
    return [", ".join(listed[start:end]) for start, end in pairwise(starts)]


def _quoted(name: str) -> str:
    """Quote a name that would otherwise blur into its neighbours, or steer the terminal."""
    if name and name != "..." and name.isprintable() and set(name).isdisjoint(',{}"'):
        return name
    return json.dumps(name, ensure_ascii=not name.isprintable())
