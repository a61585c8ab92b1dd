import tracemalloc
from itertools import islice

import numpy as np
import pytest

from lemmata.impl.errors import InputError
from lemmata.impl.fca import (
    Context,
    TooManyConcepts,
    concepts,
    count_concepts,
    listing,
    resources,
    slices,
    stream_concepts,
)
from lemmata.impl.fca.merging import link_columns, merge_rows


def by_intersection(context):
    """Every intent is an intersection of rows. Return each with its support."""
    intents = {context.all_attributes}
    for row in set(context.rows):
        intents |= {intent & row for intent in intents}
    return {intent: context.extent(intent).bit_count() for intent in intents}


def assert_lists_every_concept(context, supports):
    expected = by_intersection(context)
    for least in supports:
        found = concepts(context, min_support=least, threads=1)
        listed = sorted(zip(found.intent_masks(), found.supports.tolist(), strict=True))
        assert listed == sorted(pair for pair in expected.items() if pair[1] >= least)
        assert concepts(context, min_support=least, threads=3) == found
        assert count_concepts(context, min_support=least, threads=2) == len(found)


@pytest.fixture
def tiny_slices(monkeypatch):
    """Make even a small search pause, split and outgrow its stacks."""
    for name, value in {"SHORTEST_SLICE": 300, "LONGEST_SLICE": 30_000, "SLICE_BYTES": 4000, "FIRST_ROOM": 1}.items():
        monkeypatch.setattr(slices, name, value)


@pytest.mark.parametrize(
    ("marks", "count"),
    [("", 1), ("/", 1), ("X", 1), (".", 2), ("X.", 2), ("X/.", 2), ("XX/.X", 2), (".../XXX", 2), ("X./XX", 2)],
)
def test_the_smallest_contexts_have_their_concepts(marks, count):
    context = Context.from_marks(marks)
    assert len(set(concepts(context))) == count_concepts(context) == count
    assert {context.top, context.bottom} <= set(concepts(context))


def test_scales_have_their_known_counts(contranominal):
    assert count_concepts(Context.from_rows([], 3)) == 1
    assert count_concepts(Context(np.eye(64))) == 66
    assert count_concepts(Context(np.tri(700))) == 700
    assert count_concepts(Context.from_rows([1] * 10_000, 2)) == 2
    interordinal = np.hstack([np.tri(150), np.tri(150).T])
    assert count_concepts(Context(interordinal)) == count_concepts(Context(interordinal.T)) == 150 * 151 // 2 + 1
    assert count_concepts(contranominal(20)) == 2**20


@pytest.mark.parametrize("sparse", [0, 10**6], ids=["by rows", "by columns"])
@pytest.mark.parametrize(
    "shape",
    [
        (7, 7, 0.5),
        (63, 12, 0.5),
        (12, 65, 0.5),
        (129, 128, 0.06),
        (30, 200, 0.1),
        (700, 90, 0.03),
        (3000, 11, 0.4),
        (900, 8, 0.9),
    ],
)
def test_each_concept_comes_once_and_in_one_order(random_context, tiny_slices, monkeypatch, shape, sparse):
    monkeypatch.setattr(slices, "SPARSE", sparse)
    assert_lists_every_concept(random_context(*shape), [0, 1, 2, 3, 20, 10**30])


@pytest.mark.parametrize("sparse", [0, 10**6], ids=["by rows", "by columns"])
@pytest.mark.parametrize("shape", [(1, 3, 0.5), (20, 12, 0.5), (9, 70, 0.4), (150, 9, 0.6), (140, 100, 0.04)])
def test_merged_rows_count_for_all_their_copies(random_context, tiny_slices, monkeypatch, shape, sparse):
    monkeypatch.setattr(slices, "SPARSE", sparse)
    distinct = np.vstack([random_context(*shape).matrix, np.ones(shape[1], bool)])
    rng = np.random.default_rng(0)
    copies = np.r_[2000, rng.choice([1, 1, 2, 40], shape[0])]
    context = Context(rng.permutation(distinct.repeat(copies, axis=0)))
    assert merge_rows(context)[0].height == len(set(context.rows))
    assert_lists_every_concept(context, [0, 2, 3, 42, 2001, context.height, 10**30])


@pytest.mark.parametrize("sparse", [0, 10**6], ids=["by rows", "by columns"])
@pytest.mark.parametrize("shape", [(3, 1, 0.5), (70, 9, 0.6), (6, 30, 0.5), (140, 60, 0.04)])
def test_equal_columns_enter_an_intent_together(random_context, tiny_slices, monkeypatch, shape, sparse):
    monkeypatch.setattr(slices, "SPARSE", sparse)
    context = Context(np.random.default_rng(0).choice(random_context(*shape).matrix, 200, axis=1))
    assert len(link_columns(context)[0]) == len(set(context.columns))
    assert_lists_every_concept(context, [0, 2, 3])


@pytest.mark.parametrize("backlog", [0, 1 << 25])
def test_a_stream_is_the_list_in_parts(random_context, tiny_slices, monkeypatch, backlog):
    monkeypatch.setattr(listing, "STREAM_BACKLOG", backlog)
    context = random_context(40, 20, 0.5)
    batches = list(stream_concepts(context, threads=3))
    assert len(batches) > 5
    assert [concept for batch in batches for concept in batch] == list(concepts(context, threads=1))


def test_an_endless_stream_holds_little_memory(contranominal):
    count_concepts(contranominal(3))
    tracemalloc.start()
    try:
        streamed = sum(
            batch.intent_words.nbytes for batch in islice(stream_concepts(contranominal(60), threads=2), 250)
        )
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 2 * listing.STREAM_BACKLOG < streamed


def test_a_limit_is_met_exactly_and_ends_an_endless_listing(contranominal):
    assert len(concepts(contranominal(5), limit=32)) == 32
    for size in 5, 60:
        with pytest.raises(TooManyConcepts, match="more than 31 concepts"):
            concepts(contranominal(size), limit=31)


def test_what_would_exhaust_memory_is_refused_with_the_alternative(contranominal, monkeypatch):
    found = concepts(contranominal(20))
    for module in listing, resources:
        monkeypatch.setattr(module, "memory_budget", lambda: 1 << 20)
    with pytest.raises(TooManyConcepts, match=r"fit in memory.*minimum support"):
        concepts(contranominal(60))
    with pytest.raises(InputError, match="take a slice"):
        _ = found.extents


@pytest.mark.parametrize("threads", [1, 2])
def test_progress_is_reported_and_can_end_the_search(contranominal, threads):
    reports = []

    def progress(count):
        reports.append(count)
        if len(reports) == 5:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        count_concepts(contranominal(60), threads=threads, progress=progress)
    assert reports == sorted(set(reports))


def test_a_listing_is_a_sequence_with_arrays_behind_it(random_context):
    context = random_context(70, 6, 0.5)
    found = concepts(context)
    listed = list(found)
    assert all(context.extent(intent) == extent and context.intent(extent) == intent for extent, intent in listed)
    assert (found[-1], found[np.int64(2)], list(found[::-2])) == (listed[-1], listed[2], listed[::-2])
    assert list(found[found.supports > 9]) == [concept for concept in listed if concept.extent.bit_count() > 9]
    assert np.array_equal(found.extents, ~(found.intents @ ~context.matrix.T))
    with pytest.raises(IndexError):
        found[len(found)]


@pytest.mark.parametrize("option", [{"min_support": 0.5}, {"min_support": -1}, {"threads": 0}])
@pytest.mark.parametrize("function", [concepts, count_concepts, stream_concepts])
def test_options_are_checked_at_once(function, option):
    with pytest.raises(InputError, match="whole number"):
        function(Context.from_marks("X"), **option)
