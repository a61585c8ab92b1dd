"""A formal context: which object has which attribute. Sets of either are Python integers, used as bit masks.

>>> context = Context.from_marks("XX./.XX", objects=["frog", "dog"], attributes=["swims", "walks", "barks"])
>>> context.attribute_names(context.intent(0b11))
['walks']
>>> context.add_attribute(context.top, 2)
Concept(extent=2, intent=6)
"""

from collections.abc import Iterable, Sequence
from functools import cached_property
from numbers import Integral
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from lemmata.impl.arguments import whole_number
from lemmata.impl.errors import InputError
from lemmata.impl.fca import bits, cbo, polars

Names = Iterable[object] | None

MAX_CELLS = 1 << 33
"""The most cells in a context. At one bit a cell, by rows and by columns, that is 2 GiB."""

_POLAR_LINES = 1024
_POLAR_PIECE = (1 << _POLAR_LINES) - 1


class Concept(NamedTuple):
    """A set of objects and a set of attributes, as bit masks, each of which is the polar of the other."""

    extent: int
    intent: int


class Context:
    """An immutable cross table of any shape, from a 2-D array or data frame of booleans, or of 0 and 1.

    Objects and attributes are counted from 0. Their names are only labels, and may repeat. A data frame supplies its
    own, and otherwise the index is the name.
    """

    def __init__(self, matrix: Any, *, objects: Names = None, attributes: Names = None) -> None:
        crosses = _crosses(matrix)
        if hasattr(matrix, "columns"):
            objects = getattr(matrix, "index", None) if objects is None else objects
            attributes = matrix.columns if attributes is None else attributes
        self._hold(bits.pack(crosses), crosses.shape[1], objects, attributes)

    def _hold(self, words: bits.Words, width: int, objects: Names, attributes: Names) -> None:
        self.row_words = words
        self.height, self.width = self.shape = len(words), width
        self._objects = _names(objects, self.height, "object")
        self._attributes = _names(attributes, width, "attribute")
        self.all_objects = (1 << self.height) - 1
        self.all_attributes = (1 << width) - 1

    @classmethod
    def from_words(cls, words: bits.Words, width: int, *, objects: Names = None, attributes: Names = None) -> Self:
        """Build a context on packed rows, laid out like `row_words`. They are not copied, and must not change."""
        width = whole_number(width, "width")
        if words.dtype != np.uint64 or words.shape[1:] != (bits.word_count(width),):
            raise InputError(f"{width} attributes need a 2-D uint64 array with {bits.word_count(width)} words a row.")
        if width % 64 and (words[:, -1] >> np.uint64(width % 64)).any():
            raise InputError(f"a row has an attribute past the {width} that there are.")
        context = cls.__new__(cls)
        context._hold(np.ascontiguousarray(words), width, objects, attributes)
        return context

    @classmethod
    def from_rows(
        cls, rows: Iterable[int | Iterable[int]], width: int, *, objects: Names = None, attributes: Names = None
    ) -> Self:
        """Build a context on `width` attributes. Each row is a bit mask, or lists the indices of its attributes.

        >>> Context.from_rows([[0, 1], 0b110], 3)
        Context.from_marks('XX./.XX')
        """
        rows, width = list(rows), whole_number(width, "width")
        check_size(len(rows), width, "these rows")
        masks = [_row_mask(row, g, width) for g, row in enumerate(rows)]
        return cls.from_words(bits.words_of(masks, width), width, objects=objects, attributes=attributes)

    @classmethod
    def from_marks(cls, marks: str, *, objects: Names = None, attributes: Names = None) -> Self:
        """Build a small context from rows such as `X./.X` or `10/01`, with the first attribute on the left."""
        rows = marks.split("/") if marks else []
        if len({len(row) for row in rows}) > 1 or set(marks) - set("Xx1.0/"):
            raise InputError(f"{marks!r} is not a cross table: write rows of equal length, such as X./.X or 10/01.")
        crosses = [[m for m, mark in enumerate(row) if mark in "Xx1"] for row in rows]
        return cls.from_rows(crosses, len(rows[0]) if rows else 0, objects=objects, attributes=attributes)

    @cached_property
    def objects(self) -> tuple[str, ...]:
        """The names of the objects."""
        return self._objects or tuple(map(str, range(self.height)))

    @cached_property
    def attributes(self) -> tuple[str, ...]:
        """The names of the attributes."""
        return self._attributes or tuple(map(str, range(self.width)))

    @cached_property
    def column_words(self) -> bits.Words:
        """The columns as packed words: the transpose of `row_words`."""
        return bits.transpose(self.row_words, self.width)

    @cached_property
    def rows(self) -> tuple[int, ...]:
        """The attributes of each object."""
        return tuple(bits.masks_of(self.row_words))

    @cached_property
    def columns(self) -> tuple[int, ...]:
        """The objects of each attribute."""
        return tuple(bits.masks_of(self.column_words))

    @property
    def matrix(self) -> NDArray[np.bool_]:
        """The table as a new boolean array."""
        return bits.unpack(self.row_words, self.width)

    def row(self, g: int) -> int:
        """Return g', the attributes of one object."""
        return self.rows[_index(g, self.height, "object")]

    def column(self, m: int) -> int:
        """Return m', the objects that have one attribute."""
        return self.columns[_index(m, self.width, "attribute")]

    def intent(self, objects: int) -> int:
        """Return A', the attributes that all of these objects share."""
        return _polar(self.rows, _subset(objects, self.height, "object"), self.all_attributes)

    def extent(self, attributes: int) -> int:
        """Return B', the objects that have all of these attributes."""
        return _polar(self.columns, _subset(attributes, self.width, "attribute"), self.all_objects)

    @property
    def top(self) -> Concept:
        """The greatest concept, (G, G')."""
        return Concept(self.all_objects, self.intent(self.all_objects))

    @property
    def bottom(self) -> Concept:
        """The least concept, (M', M)."""
        return Concept(self.extent(self.all_attributes), self.all_attributes)

    def add_object(self, concept: tuple[int, int], g: int) -> Concept:
        """Return CbO(concept, g), the least concept above this one that has the object g."""
        return Concept(*cbo.add_object(self, *concept, g))

    def add_attribute(self, concept: tuple[int, int], m: int) -> Concept:
        """Return CbO(concept, m), the greatest concept below this one that has the attribute m."""
        return Concept(*cbo.add_attribute(self, *concept, m))

    def join(self, left: tuple[int, int], right: tuple[int, int]) -> Concept:
        """Return the least concept above two concepts."""
        return Concept(*cbo.join(self, left, right))

    def meet(self, left: tuple[int, int], right: tuple[int, int]) -> Concept:
        """Return the greatest concept below two concepts."""
        return Concept(*cbo.meet(self, left, right))

    def object_names(self, objects: int) -> list[str]:
        """Return the names in a set of objects."""
        return [self.objects[g] for g in bits.members(_subset(objects, self.height, "object"))]

    def attribute_names(self, attributes: int) -> list[str]:
        """Return the names in a set of attributes."""
        return [self.attributes[m] for m in bits.members(_subset(attributes, self.width, "attribute"))]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Context):
            return NotImplemented
        same_names = (self.objects, self.attributes) == (other.objects, other.attributes)
        return same_names and np.array_equal(self.row_words, other.row_words)

    def __hash__(self) -> int:
        return hash((self.shape, self.rows))

    def __repr__(self) -> str:
        if 0 < self.height * self.width <= 400:
            marks = "/".join("".join(".X"[cross] for cross in row) for row in self.matrix.tolist())
            return f"Context.from_marks({marks!r})"
        return f"<Context of {self.height} objects and {self.width} attributes>"


def require_context(context: object) -> Context:
    """Return the argument if it is a context, or say how to make one."""
    if not isinstance(context, Context):
        raise InputError(
            f"expected a Context, not a {type(context).__name__}: use Context(table) or read_context(path)."
        )
    return context


def check_size(height: int, width: int, source: str) -> None:
    """Refuse a table that is too large to hold, before any memory is taken for it."""
    if max(height, 64) * max(width, 64) > MAX_CELLS:
        raise InputError(
            f"{source}: {height:,} objects by {width:,} attributes is past the limit of {MAX_CELLS:,} cells. "
            "Leave out the rare attributes, or some objects."
        )


def _polar(lines: Sequence[int], chosen: int, common: int) -> int:
    # `shared` shifts all of `chosen` once for each line, so a long one goes in by pieces.
    for first in range(0, len(lines), _POLAR_LINES):
        if piece := chosen >> first & _POLAR_PIECE:
            common = polars.shared(lines[first : first + _POLAR_LINES], piece, common)
    return common


def _crosses(matrix: Any) -> NDArray[np.bool_]:
    if hasattr(matrix, "toarray"):
        check_size(matrix.shape[0], matrix.shape[-1], "this sparse matrix")
        matrix = matrix.toarray()
    try:
        cells = np.asarray(matrix)
    except ValueError as error:
        raise InputError("the rows of a context must have equal length.") from error
    if cells.ndim != 2:
        raise InputError(f"a context is a 2-D table, but this array has the shape {cells.shape}.")
    if cells.dtype == bool:
        return cells
    if cells.dtype.kind in "iuf":
        valid = (cells == 0) | (cells == 1)
    else:
        valid = np.frompyfunc(_is_truth_value, 1, 1)(cells).astype(bool)
    if not valid.all():
        g, m = np.argwhere(~valid)[0]
        raise InputError(
            f"row {g}, column {m} holds {cells.item(g, m)!r}, but a context holds only True and False, or 1 and 0. "
            "Fill in missing cells, and scale other values first."
        )
    return cells.astype(bool)


def _is_truth_value(cell: object) -> bool:
    return isinstance(cell, int | float | np.bool_ | np.number) and cell in (0, 1)


def _row_mask(row: int | Iterable[int], g: int, width: int) -> int:
    try:
        if isinstance(row, Iterable):
            return bits.mask_of(_index(m, width, "attribute") for m in row)
        return _subset(row, width, "attribute")
    except InputError as error:
        raise InputError(f"row {g}: {error}") from None


def _names(names: Names, count: int, kind: str) -> tuple[str, ...]:
    if names is None:
        return ()
    texts = tuple(map(str, names))
    if len(texts) != count:
        raise InputError(f"there are {len(texts)} {kind} names for {count} {kind}s.")
    return texts


def _index(value: int, count: int, kind: str) -> int:
    if (type(value) is int or isinstance(value, np.integer)) and 0 <= value < count:
        return value
    raise InputError(f"there is no {kind} {value!r}: the {count} {kind}s are counted from 0.")


def _subset(mask: int, count: int, kind: str) -> int:
    if (type(mask) is int or isinstance(mask, Integral)) and not int(mask) >> count:
        return int(mask)
    raise InputError(f"a set of {kind}s is a bit mask from 0 to 2**{count} - 1: see mask_of().")
