"""`impl.fca.lengths`: the lengths and the caps of the chains other than the coupled one."""

from typing import Any
from unittest.mock import patch

import numpy as np

from lemmata.impl import fca
from lemmata.theory.vinogradov import oracle
from lemmata.theory.vinogradov.library import lengths
from lemmata.verification import bind, control, exact_law, exhaustive, expect
from lemmata.verification.checking import chain_laws
from lemmata.verification.proofs.altered import altered
from lemmata.verification.proofs.conforming import Checks, Instance, refuses
from lemmata.verification.proofs.vinogradov.implementation.shared import (
    SMALL,
    WIDE,
    cooked,
    is_context,
    less_small,
    small,
)

bind(lengths, fca=fca)


@exhaustive(lengths, [{"count": count} for count in (1, 2, 300)], over="1, 2 and 300 steps, and caps as long")
def draws_are_counted(instance: Instance, fca: Any) -> Checks:
    context, count = fca.Context.from_marks("X./.."), instance["count"]
    walk = fca.AfterSteps(fca.MonotonicChain(context), count)
    yield expect(count, fca.replay(walk, [0] * (count + 1)).length, "the steps")
    unmet = fca.AfterSteps(fca.CoupledChain(context), count)
    yield expect(context.add_object(context.bottom, 0), fca.replay(unmet, [0] * count).output, "the lower concept")
    # Object 0 alone never makes the two concepts meet. After it, attribute 0 does, and so would object 1 at once.
    stopped = fca.StoppedChain(fca.CoupledChain(context), count)
    yield expect(count, fca.replay(stopped, [*[0] * (count - 1), 2 if count > 1 else 1]).length, "a run at the cap")
    yield refuses(fca.replay, stopped, [*[0] * count, 2])


@exhaustive(lengths, small, over=SMALL, deep=less_small, given=is_context)
def mean_lengths(instance: Instance, fca: Any) -> Checks:
    context, coupled = fca.Context.from_rows(**instance), chain_laws.coupled_law(oracle.Context.of(**instance))
    yield expect(coupled.mean_length, exact_law(fca.PastChain(context)).mean_length, "the mean depth of the past")
    for cap in 1, 3:
        if coupled.length_cdf(cap):
            stopped = exact_law(fca.StoppedChain(fca.LazyChain(context), cap))
            # By Wald's identity, since each attempt takes min(T, cap) draws.
            attempt = sum(1 - coupled.length_cdf(time) for time in range(cap))
            yield expect(attempt / coupled.length_cdf(cap), stopped.mean_length, f"the mean length with the cap {cap}")


@exhaustive(lengths, WIDE[:4], over="four contexts of 64 to 130 objects or attributes", deep=WIDE)
def the_default_cap(instance: Instance, fca: Any) -> Checks:
    context = cooked(fca, **instance)
    # The default cap is the total length of preliminary runs, so each further run can only add to it.
    caps = [fca.preliminary_cap(context, runs=runs, seed=1) for runs in (1, 2, 10)]
    yield expect(sorted(set(caps)), caps, "the caps from 1, 2 and 10 preliminary runs")
    yield expect(caps[-1], fca.preliminary_cap(context, seed=1), "the cap from the same seed")
    with patch("lemmata.impl.fca.draws.stream_key", lambda seed, purpose="": np.uint64(seed)):
        cap, runs = fca.preliminary_cap(context, runs=3, seed=1), fca.sample(context, 3, seed=1)
    yield expect(runs.lengths.sum(), cap, "the cap, were its runs to share the sample's draws")
    yield refuses(fca.sample, context, 1, seed=1, chain="stopped", cap=0)
    by_default, by_hand = (fca.sample(context, 6, seed=1, chain="stopped", cap=cap) for cap in (None, caps[-1]))
    yield expect(True, by_default == by_hand, "the default cap is that of 10 preliminary runs")


control(
    lengths,
    "a stopped run may take one draw more than its cap",
    fca=altered(fca, StoppedChain=lambda chain, cap: fca.StoppedChain(chain, cap + 1)),
)
