"""`impl.coupled_chain.sampling`: the compiled coupled chain, by its samples and draw for draw."""

from collections.abc import Iterator
from contextlib import nullcontext
from fractions import Fraction
from functools import partial
from itertools import product
from typing import Any
from unittest.mock import patch

import numpy as np

from lemmata import verification
from lemmata.impl import fca
from lemmata.theory.vinogradov import oracle
from lemmata.theory.vinogradov.implementation import coupled_sampling
from lemmata.verification import bind, control, expect, generated, statistical
from lemmata.verification.checking import chain_laws
from lemmata.verification.proofs.conforming import Checks, Code, Instance, asked, property_of
from lemmata.verification.proofs.shipped import as_sets
from lemmata.verification.proofs.vinogradov.implementation.cramped import cramped_sampling, tasks_by_copy
from lemmata.verification.proofs.vinogradov.implementation.shared import WIDE, cooked, is_context, recipes, same_runs


def _sample(context: Any, n: int, **options: Any) -> Any:
    return fca.sample(context, n, **options)


bind(coupled_sampling, sample=_sample, fca=fca)

RANGES = [{"range": size} for size in (1, 7, 2**16 + 1, 2**31, 2**31 + 1, 3 << 30)]


def _drawn_concepts(drawn: Any) -> Iterator[oracle.Concept]:
    _, firsts, places = np.unique(drawn.intent_words, axis=0, return_index=True, return_inverse=True)
    return map(list(map(as_sets, drawn[firsts])).__getitem__, places.ravel().tolist())


def _outputs(instance: Instance, draws: int, seed: int, sample: Code, fca: Any) -> Iterator[oracle.Concept]:
    return _drawn_concepts(sample(fca.Context.from_rows(**instance), draws, seed=seed))


def _output_law(instance: Instance) -> Any:
    return property_of("coupled_chain").law(instance)


statistical(
    coupled_sampling,
    asked("coupled_chain", "chosen", "large"),
    law=_output_law,
    gap=0.03,
    given=is_context,
    name="outputs on the audit's contexts",
)(_outputs)
statistical(
    coupled_sampling,
    lambda: verification.contexts(min_objects=2, min_attributes=2),
    law=_output_law,
    given=is_context,
    at_least=3,
    name="outputs on generated contexts",
)(_outputs)


@statistical(
    coupled_sampling,
    asked("coupled_chain", "chosen"),
    law=lambda instance: chain_laws.coupled_law(oracle.Context.of(**instance)).length_cdf,
    gap=0.02,
    given=is_context,
)
def lengths(instance: Instance, draws: int, seed: int, sample: Code, fca: Any) -> Any:
    return sample(fca.Context.from_rows(**instance), draws, seed=seed).lengths


@statistical(
    coupled_sampling,
    [{"elements": 3 << 30}],
    law=lambda _: dict.fromkeys(product(range(3), repeat=2), Fraction(1, 9)),
    gap=0.1,
)
def draws_among_billions(instance: Instance, draws: int, seed: int) -> Any:
    # At this size, a reduction to the range that rejected nothing would give one residue half of all the draws.
    from lemmata.impl.fca.draws import stream_key, uniform

    key, size = stream_key(seed), instance["elements"]
    with np.errstate(over="ignore"):
        return [(draw % 3, 3 * draw // size) for draw in (uniform(key, time, size) for time in range(draws))]


@generated(coupled_sampling, [{"splitmix": 1234567}], at_least=1)
def the_kernel_on_a_given_key(instance: Instance, sample: Code, fca: Any) -> Checks:
    with patch("lemmata.impl.fca.draws.stream_key", return_value=np.uint64(instance["splitmix"])):
        checks = list(_coupled_runs(fca, sample, cooked(fca, 9, 8, 70), 8))
    yield from checks


@generated(coupled_sampling, RANGES, at_least=len(RANGES))
def each_draw_is_an_element(instance: Instance) -> Any:
    from lemmata.impl.fca.draws import uniform

    size = instance["range"]
    with np.errstate(over="ignore"):
        drawn = [uniform(np.uint64(size), time, size) for time in range(200)]
    return expect([], [draw for draw in drawn if not 0 <= draw < size], "the draws outside the range")


def _coupled_runs(fca: Any, sample: Code, context: Any, runs: int) -> Checks:
    for name, chain in ("lazy", fca.LazyChain), ("coupled", fca.CoupledChain):
        drawn = sample(context, runs, seed=1, chain=name)
        yield from same_runs(fca, drawn, partial(fca.replay, chain(context)), 1, f"the {name} chain")


@generated(
    coupled_sampling,
    lambda: verification.contexts(min_objects=0, min_attributes=0, max_objects=9, max_attributes=9),
    count=60,
    given=is_context,
)
def the_kernel_on_small_contexts(instance: Instance, sample: Code, fca: Any) -> Checks:
    yield from _coupled_runs(fca, sample, fca.Context.from_rows(**instance), 8)


@generated(coupled_sampling, WIDE, at_least=len(WIDE))
def the_kernel_across_words_threads_and_calls(instance: Instance, sample: Code, fca: Any) -> Checks:
    context = cooked(fca, **instance)
    yield from _coupled_runs(fca, sample, context, 15)
    # Enough work for the kernel to pause in the middle of runs, and to hand the rest to other threads.
    runs = 30_000 if context.shape == (64, 64) else 300
    alone, shared = (sample(context, runs, seed=1, threads=threads) for threads in (1, 3))
    late = sample(context, 10, seed=1, first=runs - 10)
    for part, other, what in (alone, shared, "on 3 threads"), (alone[-10:], late, "when asked for alone"):
        yield expect(True, part == other and np.array_equal(part.lengths, other.lengths), f"the same runs {what}")
        yield expect(part.supports.tolist(), other.supports.tolist(), f"the supports {what}")


@generated(coupled_sampling, recipes((450, 330, 97), (1100, 300, 55), (250, 600, 90)), at_least=3)
def the_kernel_with_both_sides_long(instance: Instance, sample: Code, fca: Any) -> Checks:
    context = cooked(fca, **instance)
    with cramped_sampling(), tasks_by_copy():
        drawn = sample(context, 6, seed=1, threads=2)
    yield from same_runs(fca, drawn, partial(fca.replay, fca.LazyChain(context)), 1, "the chain, in copied tasks")


@generated(coupled_sampling, [{"first": first} for first in (0, 1, 7, 300, 2**40 + 5)], at_least=5)
def a_run_depends_on_its_number_alone(instance: Instance, sample: Code, fca: Any) -> Checks:
    context, first = cooked(fca, 9, 8, 70), instance["first"]
    expected = [fca.replay(fca.LazyChain(context), fca.seeded_draws(context, 1, first + run)) for run in range(23)]
    for threads, backend in (1, nullcontext), (2, tasks_by_copy), (3, nullcontext):
        with cramped_sampling(), backend():
            drawn = sample(context, 23, seed=1, first=first, threads=threads)
        yield expect(expected, list(zip(drawn, drawn.lengths.tolist(), strict=True)), f"the runs on {threads} threads")


control(
    coupled_sampling,
    "the outputs follow the stationary law",
    sample=lambda context, n, seed: _sample(context, n, seed=seed, chain="past"),
)
