"""`impl.fca.sequences`: the views of a listing, held against the concepts that it yields."""

from itertools import pairwise
from typing import Any
from unittest.mock import patch

import numpy as np

from lemmata.impl import fca
from lemmata.theory.vinogradov.library import sequences
from lemmata.verification import bind, control, exhaustive, expect
from lemmata.verification.proofs.altered import altered
from lemmata.verification.proofs.conforming import Checks, Instance
from lemmata.verification.proofs.vinogradov.implementation.shared import LARGE, LARGER, cooked, recipes

bind(sequences, fca=fca)


@exhaustive(sequences, LARGE, over="eight dense, sparse, tall and wide contexts of up to 3,000 objects", deep=LARGER)
def arrays_items_and_batches(instance: Instance, fca: Any) -> Checks:
    context = cooked(fca, **instance)
    found = fca.concepts(context)
    listed = list(found)
    for name, side in ("extents", 0), ("intents", 1):
        masks = [fca.mask_of(np.flatnonzero(row).tolist()) for row in getattr(found[:50], name)]
        yield expect([concept[side] for concept in listed[:50]], masks, f"the {name}")
    yield expect((listed[-1], listed[::7]), (found[-1], list(found[::7])), "indexing")
    many = found[np.arange(3 * 2**17 // found.extent_words.shape[1]) % len(found)]
    sizes = [len(batch) * (found.extent_words[0].nbytes + found.intent_words[0].nbytes) for batch in many.batches()]
    yield expect(3 * 2**20 // found.extent_words[0].nbytes, sum(map(len, many.batches())), "the concepts in batches")
    yield expect(True, 2**19 < max(sizes) < 2**21, f"a batch, of {max(sizes):,} bytes, takes about a megabyte")
    again = fca.Concepts.of_intents(context, [concept.intent for concept in listed])
    yield expect(found.supports.tolist(), again.supports.tolist(), "the supports, from the intents")
    yield expect((True, False, False), (found == again, found == found[::-1], found == listed), "equality")
    for most in None, 0, 1, 3, 70:
        elements, starts = fca.member_lists(found[:50].extent_words, most)
        lists = [elements[start:end].tolist() for start, end in pairwise(starts)]
        yield expect([fca.members(concept.extent)[:most] for concept in listed[:50]], lists, "the lists of objects")


@exhaustive(sequences, recipes((7, 6, 50), (200, 70, 5)), over="two contexts, with less room than one concept takes")
def the_least_batch(instance: Instance, fca: Any) -> Any:
    from lemmata.impl.fca import sequence

    found = fca.concepts(cooked(fca, **instance))
    with patch.object(sequence, "_BATCH_WORDS", 1):
        singly = [list(batch) for batch in found.batches()]
    return expect([[concept] for concept in found], singly, "the batches")


def _last_members(words: Any, most: int | None) -> Any:
    elements, starts = fca.member_lists(words, most)
    return elements[::-1], starts


control(sequences, "the lists of members run backwards", fca=altered(fca, member_lists=_last_members))
