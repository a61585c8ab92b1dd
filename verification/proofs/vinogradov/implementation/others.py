"""`impl.chains`: the monotonic, non-monotonic, stopped and from-the-past chains."""

from collections.abc import Iterator
from functools import partial
from itertools import count, islice
from typing import Any

import numpy as np

from lemmata.impl import fca
from lemmata.theory.laws import image, law_of, mixture
from lemmata.theory.vinogradov import oracle
from lemmata.theory.vinogradov.implementation import chains
from lemmata.verification import bind, control, exact_law, exhaustive, expect, small_contexts, stationary_law
from lemmata.verification.checking import chain_laws
from lemmata.verification.checking.markov import stationary
from lemmata.verification.proofs.conforming import Checks, Code, Instance
from lemmata.verification.proofs.shipped import as_masks, as_sets
from lemmata.verification.proofs.vinogradov.implementation.cramped import cramped_sampling
from lemmata.verification.proofs.vinogradov.implementation.shared import (
    SMALL,
    WIDE,
    cooked,
    is_context,
    less_small,
    same_runs,
    small,
)


def _past_chain(context: Any) -> Any:
    return fca.PastChain(context)


bind(chains, past_chain=_past_chain, fca=fca)


@exhaustive(chains, small, over=SMALL, deep=less_small, given=is_context)
def exact_laws(instance: Instance, past_chain: Code, fca: Any) -> Checks:
    context, plain = fca.Context.from_rows(**instance), oracle.Context.of(**instance)
    coupled, start = chain_laws.coupled_law(plain), law_of([(oracle.bottom(plain), 1)])
    past = exact_law(past_chain(context))
    yield expect(chain_laws.monotonic_law(plain), image(past, as_sets), "from the past, the probability")
    for chain, definition in (
        (fca.MonotonicChain, oracle.monotonic_step),
        (fca.NonMonotonicChain, oracle.nonmonotonic_step),
    ):
        step = partial(definition, plain)
        yield expect(
            stationary(start, step), image(stationary_law(chain(context)), as_sets), f"{chain.__name__} at rest"
        )
        for concept in oracle.concepts(plain):
            law = exact_law(fca.AfterSteps(chain(context, as_masks(concept)), 1))
            yield expect(step(concept), image(law, as_sets), f"one step of {chain.__name__}")
        runs = exact_law(partial(fca.run_chain, fca.AfterSteps(chain(context), 2)))
        sampled = image(runs, lambda run: run.output)
        yield expect(mixture(mixture(start, step), step), image(sampled, as_sets), f"two steps of {chain.__name__}")
    for cap in 1, 3:
        if coupled.within(cap):
            stopped = exact_law(fca.StoppedChain(fca.LazyChain(context), cap))
            yield expect(coupled.within(cap), image(stopped, as_sets), f"with the cap {cap}, the probability")


def _looking_back(chain: Any, draws: Iterator[int]) -> tuple[Any, int]:
    """Start the coupled chain 0, 1, 2, 4, ... draws in the past, reusing the draws, until it has met by now."""
    past: list[int] = []
    while True:
        state = chain.start()
        for draw in reversed(past):
            state = chain.step(state, draw)
        if chain.done(state):
            return chain.output(state), len(past)
        past += islice(draws, len(past) or 1)


def _moving(chain: Any, steps: int, draws: Iterator[int]) -> tuple[Any, int]:
    """Run a chain on uniform draws, passing over those to which it gives no weight."""
    state = chain.start()
    for step in count():
        if step == steps or chain.done(state):
            break
        state = chain.step(state, next(filter(chain.weights(state).__getitem__, draws)))
    return chain.output(state), step


def _other_runs(fca: Any, context: Any, runs: int, steps: int) -> Checks:
    lazy = fca.LazyChain(context)
    cap = int(np.median(fca.sample(context, 9, seed=1).lengths))  # about half of the runs start again
    for name, options, run in (
        ("past", {}, partial(_looking_back, lazy)),
        ("stopped", {"cap": cap}, partial(fca.replay, fca.StoppedChain(lazy, cap))),
        ("monotonic", {"steps": steps}, partial(_moving, fca.MonotonicChain(context), steps)),
        ("non-monotonic", {"steps": steps}, partial(_moving, fca.NonMonotonicChain(context), steps)),
    ):
        drawn = fca.sample(context, runs, seed=2, chain=name, **options)
        yield from same_runs(fca, drawn, run, 2, f"the {name} chain")
        with cramped_sampling():
            paused = fca.sample(context, runs - 1, seed=2, first=1, chain=name, threads=1 + (runs > 4), **options)
        yield expect(True, paused == drawn[1:] and np.array_equal(paused.lengths, drawn.lengths[1:]), "with pauses")


@exhaustive(
    chains,
    partial(small_contexts, 5, empty=True),
    over="every context with at most 5 objects and attributes together, on 4 runs each",
    deep=less_small,
    given=is_context,
)
def the_kernel_on_the_same_draws(instance: Instance, fca: Any) -> Checks:
    yield from _other_runs(fca, fca.Context.from_rows(**instance), 4, 5)


@exhaustive(chains, WIDE[:4], over="four contexts of 64 to 130 objects or attributes, on 6 runs each", deep=WIDE)
def the_kernel_across_words(instance: Instance, fca: Any) -> Checks:
    yield from _other_runs(fca, cooked(fca, **instance), 6, 30)


control(
    chains, "coupling from the past stops at the first meeting", past_chain=lambda context: fca.CoupledChain(context)
)
