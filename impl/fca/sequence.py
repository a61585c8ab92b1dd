"""Many concepts of one context, held in arrays: intents and supports in memory, extents on demand."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from numbers import Integral
from typing import Any, Self, overload

import numpy as np
from numpy.typing import NDArray

from lemmata.impl.fca import bits, walk
from lemmata.impl.fca.context import Concept, Context
from lemmata.impl.fca.resources import check_fits

_BATCH_WORDS = 1 << 17


class Concepts(Sequence[Concept]):
    """A sequence of concepts. An integer index gives a `Concept`; a slice, mask or index array gives a sequence.

    >>> from lemmata.impl.fca import concepts
    >>> found = concepts(Context.from_marks("XX/.X"))
    >>> list(found), found.supports
    ([Concept(extent=3, intent=2), Concept(extent=1, intent=3)], array([2, 1]))
    >>> found[found.supports == 1].extents
    array([[ True, False]])
    """

    def __init__(self, context: Context, intent_words: bits.Words, supports: NDArray[np.int64]) -> None:
        self.context = context
        self.intent_words = intent_words
        self.supports = supports

    @staticmethod
    def of_intents(context: Context, intents: Sequence[int]) -> "Concepts":
        """Return the concepts that have these intents, given as bit masks. They are taken to be closed."""
        found = Concepts(context, bits.words_of(intents, context.width), np.empty(len(intents), np.int64))
        for batch in found.batches():
            batch.supports[:] = np.bitwise_count(batch.extent_words).sum(axis=1)
        return found

    def intent_masks(self) -> list[int]:
        """Return the intents as bit masks, without the cost of the extents."""
        return bits.masks_of(self.intent_words)

    @property
    def intents(self) -> NDArray[np.bool_]:
        """The intents as a boolean array, one concept a row."""
        self._check_room(self.context.width)
        return bits.unpack(self.intent_words, self.context.width)

    @cached_property
    def extent_words(self) -> bits.Words:
        """The extents as packed words."""
        self._check_room(8 * bits.word_count(self.context.height))
        extents = np.empty((len(self), bits.word_count(self.context.height)), np.uint64)
        for batch in self._slices():
            intents = np.ascontiguousarray(self.intent_words[batch])
            walk.find_extents(self.context.column_words, self.context.height, intents, extents[batch])
        return extents

    @property
    def extents(self) -> NDArray[np.bool_]:
        """The extents as a boolean array, one concept a row."""
        self._check_room(self.context.height)
        return bits.unpack(self.extent_words, self.context.height)

    def __len__(self) -> int:
        return len(self.supports)

    @overload
    def __getitem__(self, index: int) -> Concept: ...
    @overload
    def __getitem__(self, index: slice | NDArray[Any] | list[int]) -> Self: ...
    def __getitem__(self, index: Any) -> Concept | Self:
        if isinstance(index, Integral):
            return next(iter(self._select([int(index)])))
        return self._select(index)

    def __iter__(self) -> Iterator[Concept]:
        for batch in self.batches():
            yield from map(Concept, bits.masks_of(batch.extent_words), batch.intent_masks())

    def batches(self) -> Iterator[Self]:
        """Yield the sequence in parts whose extents take about a megabyte each."""
        return map(self._select, self._slices())

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Concepts):
            return NotImplemented
        return self.context == other.context and np.array_equal(self.intent_words, other.intent_words)

    def __repr__(self) -> str:
        return f"<{len(self):,} concepts of a {self.context.height} x {self.context.width} context>"

    def _select(self, index: Any) -> Self:
        return type(self)(self.context, self.intent_words[index], self.supports[index])

    def _slices(self) -> Iterator[slice]:
        step = 1 + _BATCH_WORDS // (1 + bits.word_count(sum(self.context.shape)))
        return (slice(first, first + step) for first in range(0, len(self), step))

    def _check_room(self, bytes_each: int) -> None:
        check_fits(len(self) * bytes_each, "this array", "Iterate, or take a slice first.")


class Sample(Concepts):
    """The outputs of independent runs of a chain, in order and with repeats. `lengths` counts the draws of each."""

    def __init__(
        self, context: Context, intent_words: bits.Words, supports: NDArray[np.int64], lengths: NDArray[np.int64]
    ) -> None:
        super().__init__(context, intent_words, supports)
        self.lengths = lengths

    def _select(self, index: Any) -> Self:
        return type(self)(self.context, self.intent_words[index], self.supports[index], self.lengths[index])
