"""`impl.bf.independence`: samples of BF, where the paths are too many to enumerate."""

from fractions import Fraction
from functools import cache
from itertools import product
from typing import Any

import numpy as np

from lemmata import verification
from lemmata.impl import inference
from lemmata.impl.chance import Chance
from lemmata.theory.laws import independent, law_of, probability
from lemmata.theory.podnieks import oracle
from lemmata.theory.podnieks.implementation import bf_independence
from lemmata.verification import bind, control, expect, generated, statistical
from lemmata.verification.proofs import shipped
from lemmata.verification.proofs.conforming import Checks, Code, Instance, admitted, asked, property_of


def _simulated(table: Any, prior: Any, values: Any, draws: int, seed: int) -> Any:
    return inference.simulate_bf(table, values, draws, prior=prior, seed=seed).paths


bind(bf_independence, bf=shipped.bf, simulate=_simulated, inference=inference)


@statistical(
    bf_independence,
    lambda: asked("bf", "chosen")() + asked("bf", "large")()[:1],
    law=lambda instance: property_of("bf").law(instance),
    given=admitted("bf"),
    gap=0.06,
)
def whole_paths(instance: Instance, draws: int, seed: int, simulate: Code) -> Any:
    pooled = property_of("bf").pooling(instance)
    outcome = cache(lambda path: pooled(tuple(None if h == -1 else h for h in path)))
    return map(outcome, map(tuple, simulate(**instance, draws=draws, seed=seed).tolist()))


def _refutation_chances(table: Any, prior: Any, values: list[int]) -> list[Fraction]:
    """Return, for each m, the posterior probability of the indices that the next value refutes."""

    def chance(m: int) -> Fraction:
        fitting_next = oracle.fitting(table, values[: m + 2])
        return probability(oracle.posterior(table, prior, values[: m + 1]), lambda n: n not in fitting_next)

    return [chance(m) for m in range(len(values) - 1)]


def _watched(instance: Instance) -> dict[int, Fraction]:
    """Return the four steps whose mind changes are the least predictable, with their probabilities."""
    chances = dict(enumerate(_refutation_chances(**instance)))
    return {m: chances[m] for m in sorted(chances, key=lambda m: abs(2 * chances[m] - 1))[:4]}


def _in_the_numbering(instance: Instance) -> bool:
    return min(instance["prior"]) > 0 and instance["values"] in instance["table"]


@statistical(
    bf_independence,
    lambda: verification.numberings(min_functions=24, max_functions=32, min_length=10, max_length=16),
    law=lambda instance: independent(_watched(instance).values()),
    count=8,
    given=_in_the_numbering,
    at_least=2,
)
def four_events_jointly(instance: Instance, draws: int, seed: int, simulate: Code) -> Any:
    paths, steps = simulate(**instance, draws=draws, seed=seed), np.array(list(_watched(instance)), int)
    return paths[:, steps] != paths[:, steps + 1]


_MOST_CHANGES = 9


def _law_of_changes(instance: Instance) -> dict[int, Fraction]:
    # The weights are 1, or so large that their sums pass 63 or 64 bits. Either way the prior is uniform.
    return law_of((min(count, _MOST_CHANGES), chance) for count, chance in enumerate(oracle.z_sum(instance["comb"])))


@statistical(
    bf_independence,
    [{"comb": 100, "bits": 0}, {"comb": 3, "bits": 62}, {"comb": 12, "bits": 70}],
    law=_law_of_changes,
    gap=0.03,
)
def all_events_summed(instance: Instance, draws: int, seed: int, inference: Any) -> Any:
    size = instance["comb"]
    runs = inference.simulate_bf(
        inference.Comb(size), [0] * size, draws, prior=[2 ** instance["bits"]] * size, seed=seed
    )
    return np.minimum(runs.changes, _MOST_CHANGES)


def _halving(bits: int) -> Instance:
    return {
        "table": [[0, *row] for row in product((0, 1), repeat=bits)],
        "prior": list(range(1, 2**bits + 1)),
        "values": [0] * (bits + 1),
    }


@statistical(
    bf_independence,
    lambda: [_halving(4)],
    law=lambda instance: independent(_refutation_chances(**instance)),
    gap=0.15,
    given=_in_the_numbering,
)
def the_learners_events(instance: Instance, chance: Chance, bf: Code) -> Any:
    return oracle.change_events(tuple(bf(**instance, chance=chance)))


@generated(bf_independence, lambda: verification.numberings(outside=True), count=20)
def only_possible_paths(instance: Instance, simulate: Code, inference: Any) -> Checks:
    paths = {tuple(None if h == -1 else h for h in path) for path in simulate(**instance, draws=20, seed=1).tolist()}
    yield expect(set(), paths - set(oracle.bf_paths(**instance)), "the paths that BF never takes")
    for total in 2**63 - 1, 2**63, 2**64:  # index 0 is refuted, and index 1 has next to no weight until then
        runs = inference.simulate_bf([[0, 1], [0, 0]], [0, 0], 2, prior=[total - 1, 1], seed=1)
        yield expect([[0, 1]] * 2, runs.paths.tolist(), f"the paths where the weights sum to {total}")


def _in_step(table: Any, prior: Any, values: Any, draws: int, seed: int) -> Any:
    paths = _simulated(table, prior, values, draws, seed)
    paths[1::2] = paths[: draws - 1 : 2]
    return paths


control(bf_independence, "each second run repeats the one before", simulate=_in_step)
