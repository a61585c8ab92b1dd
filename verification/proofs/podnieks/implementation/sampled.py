"""`impl.block`: the block from sampled runs, and its score, on runs whose frequencies are known."""

import random
from fractions import Fraction
from itertools import cycle, product
from math import comb
from typing import Any

from lemmata.impl import inference
from lemmata.theory.laws import image, probability
from lemmata.theory.podnieks import oracle
from lemmata.theory.podnieks.implementation import block
from lemmata.verification import exhaustive, expect
from lemmata.verification.checking.evidence import DEFAULT_SEED
from lemmata.verification.proofs.conforming import Checks, Instance


class InTurn:
    """A machine whose runs take the orders in turn, so that their frequencies are exactly a mixture's probabilities.

    It keeps a refuted hypothesis for `delay` steps, and notes a coin of each run.
    """

    def __init__(self, orders: list[list[int]], delay: int) -> None:
        self._orders, self._delay, self.coins = cycle(map(tuple, orders)), delay, list[int]()
        self.reached = 0

    def guess(self, state: Any, view: Any, chance: Any) -> Any:
        self.reached = view.position
        order, waited = (next(self._orders), 0) if state is None else state.memory
        if state is None:
            self.coins.append(chance.uniform(2**32))
        elif waited < self._delay and not view.fits(state.hypothesis):
            return inference.State(state.hypothesis, (order, waited + 1))
        return inference.State(next(filter(view.fits, order)), (order, 0))


def sampled_contests() -> list[Instance]:
    rng = random.Random(DEFAULT_SEED)
    return [
        {"in turn": [rng.sample(range(n), n) for _ in range(7)], "k": k, "delay": delay}
        for n, delay in product((1, 2, 4, 6), (0, 2))
        for k in range(n)
    ]


@exhaustive(block, sampled_contests, over="runs that take 7 orders in turn, with n = 1, 2, 4 and 6 and every k")
def from_sampled_runs(instance: Instance, inference: Any) -> Checks:
    orders, k, delay = instance["in turn"], instance["k"], instance["delay"]
    n, runs, machine = len(orders[0]), 2 * len(orders), InTurn(orders, delay)
    exact = inference.build_block(inference.Lingering(inference.OrderMixture(orders), steps=delay), n, k)
    built = inference.sample_block(machine, n, k, runs=runs, seed=1)
    yield expect((exact.cuts, exact.target, None), (built.cuts, built.target, built.certificate), "the sampled block")
    values = [*built.rows[built.survivor], *[0] * (delay + 1)]
    paths = inference.path_law(inference.Lingering(inference.OrderMixture(orders), steps=delay), built.rows, values)
    changes = image(paths, oracle.mind_changes)
    reached = int(runs * probability(changes, lambda made: made >= k))
    for doubt in Fraction(1, 100), Fraction(1, 4):
        score = inference.score_block(machine, built, runs=runs, seed=1, confidence=1 - doubt)
        counts = tuple(runs * changes.get(made, 0) for made in range(max(changes) + 1))
        yield expect((counts, reached, runs), (score.counts, score.reached, score.runs), "the score")
        # At the bound, so many successes are just as likely as the doubt that is allowed.
        p = score.lower_bound
        likelihood = sum(comb(runs, hits) * p**hits * (1 - p) ** (runs - hits) for hits in range(reached, runs + 1))
        yield expect(True, abs(likelihood - doubt) < 1e-9 if reached else p == 0, f"{p} is the lower bound")
    building, scoring = machine.coins[: -2 * runs], machine.coins[-2 * runs :]
    yield expect(set(), set(building) & set(scoring), "the coins that a score shares with the building")


@exhaustive(block, [{"many": 300}], over="300 functions, taken from the last")
def hits_are_counted_on_any_index(instance: Instance, inference: Any) -> Any:
    n = instance["many"]
    exact = inference.build_block(inference.GreatestFitting(), n, 2, patience=1)
    return expect(exact.cuts, inference.sample_block(inference.GreatestFitting(), n, 2, runs=1, patience=1).cuts)
