"""`impl.concepts`: Close-by-One and the lattice operations."""

from itertools import product
from typing import Any

import numpy as np

from lemmata import verification
from lemmata.impl import fca
from lemmata.theory.vinogradov import oracle
from lemmata.theory.vinogradov.implementation import concepts
from lemmata.verification import bind, control, exhaustive, expect, generated
from lemmata.verification.proofs import shipped
from lemmata.verification.proofs.conforming import Checks, Code, Instance, admitted, asked, conforms
from lemmata.verification.proofs.shipped import as_masks, as_sets
from lemmata.verification.proofs.vinogradov.implementation.cramped import cramped_search
from lemmata.verification.proofs.vinogradov.implementation.shared import (
    LARGE,
    LARGER,
    NAMINGS,
    SMALL,
    TWINS,
    as_listed,
    cooked,
    framed,
    intents_and_supports,
    is_context,
    laid_out,
    layouts,
    less_small,
    plain_context,
    small,
)

bind(concepts, concepts=shipped.concepts, closed_sets=shipped.closed_sets, fca=fca)
bind(concepts, cbo_object=shipped.cbo_object, cbo_attribute=shipped.cbo_attribute)


@exhaustive(
    concepts,
    asked("concepts"),
    over="every context up to 3x3, and the audit's larger ones, with 8 to 300 objects or attributes",
    deep=asked("concepts", deep=True),
    given=is_context,
)
def the_listing(instance: Instance, concepts: Code) -> Any:
    return conforms("concepts", instance, concepts(**instance))


def _as_the_audit_asks(function: str, name: str, over: str) -> None:
    def test(instance: Instance, closed_sets: Code, cbo_object: Code, cbo_attribute: Code) -> Any:
        code = {"closed_sets": closed_sets, "cbo_object": cbo_object, "cbo_attribute": cbo_attribute}[function]
        return conforms(function, instance, code(**instance))

    chosen = asked(function, "chosen")
    exhaustive(concepts, chosen, over=over, deep=asked(function), given=admitted(function), name=name)(test)


_as_the_audit_asks("closed_sets", "closed sets by support", "the audit's chosen contexts, with every minimum support")
_as_the_audit_asks("cbo_object", "the step with an object", "the audit's chosen contexts")
_as_the_audit_asks("cbo_attribute", "the step with an attribute", "the audit's chosen contexts")


def _every_way_to_list(fca: Any, context: Any, lattice: list[oracle.Concept], support: int, *threads: int) -> Checks:
    found = fca.concepts(context, min_support=support, threads=1)
    expected = sorted(as_masks(concept) for concept in lattice if len(concept.extent) >= support)
    yield expect(expected, sorted(found), f"the concepts with support {support} or more")
    yield expect([concept.extent.bit_count() for concept in found], found.supports.tolist(), "the supports")
    for number in threads:
        options = {"min_support": support, "threads": number}
        streamed = [words for batch in fca.stream_concepts(context, **options) for words in batch.intent_words.tolist()]
        yield expect(found.intent_words.tolist(), streamed, f"the stream on {number} threads")
        yield expect(len(expected), fca.count_concepts(context, **options), f"the count on {number} threads")
        yield expect(True, found == fca.concepts(context, **options), f"the same on {number} threads")


@exhaustive(concepts, small, over=SMALL, deep=less_small, given=is_context)
def the_lattice_and_every_support(instance: Instance, fca: Any) -> Checks:
    context, plain = fca.Context.from_rows(**instance), oracle.Context.of(**instance)
    lattice = oracle.concepts(plain)
    yield expect((oracle.bottom(plain), oracle.top(plain)), (as_sets(context.bottom), as_sets(context.top)), "the ends")
    for pair in product(lattice, repeat=2):
        yield expect(oracle.join(plain, *pair), as_sets(context.join(*map(as_masks, pair))), "the join")
        yield expect(oracle.meet(plain, *pair), as_sets(context.meet(*map(as_masks, pair))), "the meet")
    for support in range(context.height + 2):
        yield from _every_way_to_list(fca, context, lattice, support, 2)


generated(
    concepts,
    lambda: verification.contexts(min_objects=4, max_objects=10, min_attributes=4, max_attributes=10),
    count=20,
    given=is_context,
    name="generated contexts",
)(the_listing)


@exhaustive(
    concepts,
    LARGE,
    over="eight dense, sparse, tall and wide contexts of up to 3,000 objects, at four supports",
    deep=LARGER,
)
def large_contexts(instance: Instance, fca: Any) -> Checks:
    context = cooked(fca, **instance)
    lattice = oracle.concepts(plain_context(context))
    yield from _every_way_to_list(fca, context, lattice, 0, 1, 3)
    for support in 2, 3, context.height // 8 + 4:
        yield from _every_way_to_list(fca, context, lattice, support, 2)


@exhaustive(concepts, layouts, over="twelve contexts with repeated, nested and full lines, in little room and time")
def repeats_and_pauses(instance: Instance, fca: Any) -> Checks:
    context = laid_out(fca, **instance)
    lattice = intents_and_supports(context)
    for room, least in (1, 0), (37, 1), (150, 2), (5, 3), (400, 13), (64, context.height // 5):
        found = fca.concepts(context, min_support=least, threads=1)
        expected = [(intent, support) for intent, support in lattice if support >= least]
        yield expect(expected, as_listed(found), f"the intents and supports, from {least} objects on")
        with cramped_search(room):
            again = fca.concepts(context, min_support=least, threads=1 + room % 3)
        yield expect(True, again == found and np.array_equal(again.supports, found.supports), "the same when cramped")


@exhaustive(
    concepts,
    [{"scale": "contranominal", "size": 19}, {"scale": "ordinal", "size": 700}],
    over="the Boolean lattice of 2^19 concepts, and a chain of 701",
    deep=[{"scale": "contranominal", "size": 24}],
)
def long_searches(instance: Instance, fca: Any) -> Checks:
    size, boolean = instance["size"], instance["scale"] == "contranominal"
    context = fca.Context(~np.eye(size, dtype=bool) if boolean else np.tri(size, k=-1, dtype=bool))
    alone, shared = (fca.concepts(context, threads=threads) for threads in (1, 3))
    yield expect(True, alone == shared, "the same on 3 threads")
    yield expect(2**size if boolean else size + 1, fca.count_concepts(context, threads=3), "the count")
    if boolean:  # every set of attributes is an intent, and the other objects have it
        yield expect(True, np.array_equal(np.sort(alone.intent_words[:, 0]), np.arange(2**size)), "each intent once")
        sizes = np.bitwise_count(shared.intent_words[:, 0])
        yield expect(True, np.array_equal(shared.supports + sizes, np.full(2**size, size)), "the supports")
    else:
        yield expect([(2**size - 2**g, 2**g - 1) for g in range(size + 1)], sorted(alone, reverse=True), "the concepts")


@exhaustive(concepts, [{"nominal": 1500}], over="the nominal scale of 1,500 values", deep=[{"nominal": 9000}])
def a_long_sparse_table(instance: Instance, fca: Any) -> Any:
    size = instance["nominal"]
    expected = [(0, 2**size - 1), *((2**g, 2**g) for g in range(size)), (2**size - 1, 0)]
    return expect(True, expected == sorted(fca.concepts(fca.Context(np.eye(size, dtype=bool)))), "the concepts")


@exhaustive(concepts, NAMINGS, over="a frame of two rows, with and without other names")
def the_listing_of_a_frame(instance: Instance, fca: Any) -> Any:
    return expect([(0b10, 0b11), (0b11, 0b01)], sorted(fca.concepts(framed(fca, **instance))), "the concepts")


@exhaustive(concepts, TWINS, over="contexts of one to three words a row, made from bit masks")
def the_listing_of_masks(instance: Instance, fca: Any) -> Any:
    context = cooked(fca, **instance)
    twin = fca.Context.from_rows(context.rows, context.width)
    return expect(intents_and_supports(context), as_listed(fca.concepts(twin)), "the intents and supports")


control(
    concepts,
    "the listing leaves out concepts with no objects",
    concepts=lambda rows, width: [concept for concept in shipped.concepts(rows, width) if concept.extent],
)
