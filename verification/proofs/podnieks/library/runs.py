"""`impl.inference.runs`: seeds and counts, in batches of BF and in the score of a block."""

from typing import Any

from lemmata import verification
from lemmata.impl import inference
from lemmata.theory.podnieks import oracle
from lemmata.theory.podnieks.library import runs
from lemmata.verification import bind, control, expect, generated
from lemmata.verification.proofs.altered import altered
from lemmata.verification.proofs.conforming import Checks, Instance
from lemmata.verification.proofs.podnieks.implementation.sampled import InTurn, sampled_contests

bind(runs, inference=inference)


@generated(runs, lambda: verification.numberings(outside=True), count=20)
def batches_are_seeded_and_counted(instance: Instance, inference: Any) -> Checks:
    first, again = (
        inference.simulate_bf(instance["table"], instance["values"], 20, prior=instance["prior"], seed=1)
        for _ in range(2)
    )
    yield expect(first.paths.tolist(), again.paths.tolist(), "the paths from the same seed")
    yield expect(list(map(oracle.mind_changes, first.paths.tolist())), first.changes.tolist(), "the changes")
    yield expect((20, 20), (len(first), len(first.paths)), "the number of runs")
    yield expect([[]] * 3, inference.simulate_bf(instance["table"], [], 3).paths.tolist(), "the paths on no values")


@generated(runs, sampled_contests, at_least=20)
def scores_are_seeded_and_end(instance: Instance, inference: Any) -> Checks:
    orders, delay = instance["in turn"], instance["delay"]
    count, machine = 2 * len(orders), InTurn(orders, delay)
    lingering = inference.Lingering(inference.OrderMixture(orders), steps=delay)
    built = inference.build_block(lingering, len(orders[0]), instance["k"])
    paths = inference.path_law(lingering, built.rows, [*built.rows[built.survivor], *[0] * (delay + 1)])
    score, again = (inference.score_block(machine, built, runs=count, seed=1) for _ in range(2))
    yield expect((score, machine.coins[:count]), (again, machine.coins[count:]), "the score and the coins, again")
    yield expect(sum(made * times for made, times in enumerate(score.counts)) / count, score.mean, "the mean")
    settled = max(path.index(built.survivor) for path in paths)
    yield expect(max(settled, len(built.rows[0]) - 1), machine.reached, "the position at which the runs end")


def _one_more(numbering: Any, values: Any, count: int, **options: Any) -> Any:
    return inference.simulate_bf(numbering, values, count + 1, **options)


control(runs, "a batch has one run too many", inference=altered(inference, simulate_bf=_one_more))
