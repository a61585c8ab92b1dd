"""The random choices under BF's sampler, on every value of the number that is drawn."""

import random
from collections import Counter
from fractions import Fraction
from itertools import product
from math import lcm
from types import SimpleNamespace
from typing import Any
from unittest.mock import patch

from lemmata.impl.chance import SeededChance
from lemmata.theory.laws import conditioned, image, law_of
from lemmata.theory.podnieks.implementation import bf_law
from lemmata.verification import exact_law, exhaustive, expect
from lemmata.verification.proofs.conforming import Checks, Instance


@exhaustive(
    bf_law,
    [{"weights": [*weights, "1/2"]} for weights in product(("0", "2", "2/3", "5/6"), repeat=2)],
    over="three weights, with zeros and unlike denominators",
)
def a_seeded_choice_is_exact(instance: Instance) -> Checks:
    weights, source = list(map(Fraction, instance["weights"])), random.Random(0)
    whole = int(sum(weights) * lcm(*(weight.denominator for weight in weights)))
    with patch.object(source, "randrange", side_effect=range(whole)) as asked:
        chosen = Counter(SeededChance(source).weighted(weights) for _ in range(whole))
    yield expect({(whole,)}, {call.args for call in asked.call_args_list}, "the range of the number")
    yield expect(law_of((at, weight) for at, weight in enumerate(weights) if weight), law_of(chosen.items()), "the law")


def one_try(inference: Any, size: int) -> Any:
    """Return the law of the index that one try of rejection names, when all fit."""
    view = inference.View(inference.Comb(size)).after(0)
    tried = exact_law(lambda chance: inference.RejectionBF().guess(None, view, chance))
    return image(tried, lambda state: state and state.hypothesis)


@exhaustive(bf_law, [{"functions": n} for n in range(1, 18)], over="one try of rejection, on up to 17 functions")
def rejection_is_uniform(instance: Instance, inference: Any) -> Any:
    n = instance["functions"]
    answered = conditioned(one_try(inference, n), lambda index: index is not None)
    return expect(law_of((index, 1) for index in range(n)), answered, "the probability of the index")


OFFERS = [{"refusals": count} for count in (0, 1, 4)]


def after_offers(inference: Any, refusals: int) -> tuple[list[int], Any]:
    """Feed two values to a machine whose prior offers an unfit index so often. Return its hypotheses, and it."""
    offers = iter([*[0] * refusals, 1])
    machine = inference.ComputableBF(SimpleNamespace(draw=lambda chance: next(offers)))
    learner = inference.Learner(machine, lambda n, m: n, budget=refusals + 1)
    return [learner.feed(1), learner.feed(1)], machine


@exhaustive(bf_law, OFFERS, over="a prior that offers up to 4 unfit indices first")
def unfit_offers_are_passed_over(instance: Instance, inference: Any) -> Any:
    return expect([1, 1], after_offers(inference, **instance)[0], "the hypotheses")
