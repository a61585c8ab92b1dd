"""`impl.inference.coins`: how many coins each sampler flips."""

from fractions import Fraction
from importlib import import_module
from typing import Any
from unittest.mock import Mock

import mpmath

from lemmata.impl import inference
from lemmata.theory.laws import law_of
from lemmata.theory.podnieks.library import coins
from lemmata.verification import bind, control, exhaustive, expect
from lemmata.verification.proofs.conforming import Checks, Code, Instance
from lemmata.verification.proofs.podnieks.effective.computable import FairBits, chance_of_accepting
from lemmata.verification.proofs.podnieks.implementation.choices import OFFERS, after_offers, one_try

_NEAR = Fraction(1, 2**16)


def _accepts(index: int, chance: Any) -> Any:
    return import_module("lemmata.impl.inference.computable").accepts(index, chance)


bind(coins, accepts=_accepts, inference=inference)


@exhaustive(
    coins,
    [{"index": index} for index in (*range(18), 1000, 2**200 + 1)],
    over="the proposals below 18 and two large ones, on every sequence of up to 130 coins",
)
def accepting_ends_once_it_is_decided(instance: Instance, accepts: Code) -> Checks:
    def is_open(spelled: int, length: int) -> bool:
        script = [spelled >> place & 1 for place in range(length)]
        try:
            accepts(instance["index"], FairBits(script.pop))
        except IndexError:
            return True
        return False

    with mpmath.workprec(400):
        chance = Fraction(int(chance_of_accepting(instance["index"]) * 2**300), 2**300)
    undecided = [0]
    for length in range(1, 131):
        undecided = [
            longer for spelled in undecided for longer in (2 * spelled, 2 * spelled + 1) if is_open(longer, length)
        ]
        idle = [spelled for spelled in undecided if not -_NEAR <= chance * 2**length - spelled <= 1 + _NEAR]
        yield expect([], idle, f"the numbers of {length} coins that are decided, and yet take more")


@exhaustive(coins, [{"functions": n} for n in (1, 2, 3)], over="BF on combs of up to 3 functions")
def a_certain_step_draws_nothing(instance: Instance, inference: Any) -> Any:
    n, chance = instance["functions"], Mock(spec=["weighted"], weighted=Mock(return_value=0))
    learner = inference.Learner(inference.BF(), inference.Comb(n), chance)
    path = [learner.feed(0) for _ in range(n + 1)]
    return expect(([*range(n), n - 1], n - 1), (path, chance.weighted.call_count), "the path, and the number of draws")


@exhaustive(coins, [{"functions": n} for n in range(1, 18)], over="one try of rejection, on up to 17 functions")
def rejection_flips_just_enough_coins(instance: Instance, inference: Any) -> Any:
    n = instance["functions"]
    spelled = min(2**flips for flips in range(6) if 2**flips >= n)
    expected = law_of((index if index < n else None, 1) for index in range(spelled))
    return expect(expected, one_try(inference, n), "the probability of the index")


@exhaustive(coins, OFFERS, over="a prior that offers up to 4 unfit indices first")
def each_draw_is_counted(instance: Instance, inference: Any) -> Any:
    return expect(instance["refusals"] + 1, after_offers(inference, **instance)[1].draws, "the number of draws")


control(
    coins,
    "a spare coin is flipped after the answer",
    accepts=lambda index, chance: (_accepts(index, chance), chance.uniform(2))[0],
)
