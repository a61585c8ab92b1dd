"""The random choices under BF's sampler, on every value of the number that is drawn."""

import random
from collections import Counter
from fractions import Fraction
from itertools import product
from math import lcm
from types import SimpleNamespace
from typing import Any
from unittest.mock import Mock, patch

from lemmata.impl.chance import SeededChance
from lemmata.theory.laws import image, law_of
from lemmata.theory.podnieks.implementation import bf_law
from lemmata.verification import exact_law, exhaustive, expect
from lemmata.verification.proofs.conforming import Checks, Instance, refuses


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


@exhaustive(bf_law, [{"functions": n} for n in range(1, 18)], over="one try of rejection, on up to 17 functions")
def rejection_flips_just_enough_coins(instance: Instance, inference: Any) -> Any:
    n = instance["functions"]
    view, spelled = inference.View(inference.Comb(n)).after(0), min(2**coins for coins in range(6) if 2**coins >= n)
    tried = exact_law(lambda chance: inference.RejectionBF().guess(None, view, chance))
    expected = law_of((index if index < n else None, 1) for index in range(spelled))
    return expect(expected, image(tried, lambda state: state and state.hypothesis), "the probability of the index")


@exhaustive(
    bf_law, [{"refusals": count} for count in (0, 1, 4)], over="a prior that offers up to 4 unfit indices first"
)
def each_draw_is_counted(instance: Instance, inference: Any) -> Checks:
    count = instance["refusals"]
    offers = iter([*[0] * count, 1])
    machine = inference.ComputableBF(SimpleNamespace(draw=lambda chance: next(offers)))
    learner = inference.Learner(machine, lambda n, m: n, budget=count + 1)
    yield expect([1, 1], [learner.feed(1), learner.feed(1)], "the hypotheses")
    yield expect(count + 1, machine.draws, "the number of draws")


@exhaustive(bf_law, [{"digits": 7}, {"digits": 1000}], over="priors of 5 weights, at two lowered limits on digits")
def only_a_prior_past_the_limit_is_refused(instance: Instance, inference: Any) -> Checks:
    from lemmata.impl import weights
    from lemmata.impl.inference.prior import Prior

    digits, bf_block = instance["digits"], inference.bf_block  # loaded now, or its modules would keep a patched limit
    growing = Prior(lambda index: Fraction(2 ** (digits - 7 + index), 3))  # weight 4 has so many digits in all
    with patch.object(weights, "MOST_BITS", 5 * digits):
        listed = growing.listed(5)
    with patch.object(weights, "MOST_BITS", 5 * digits - 1):
        too_many = refuses(growing.listed, 5)
    yield expect(True, listed == list(map(growing, range(5))), "the weights, in just enough room")
    yield expect(([1, 1], 1), (Prior().listed(2), Prior()(7)), "equal weights")
    yield too_many
    unlike = [Fraction(1, prime**digits) for prime in (2, 3, 5, 7, 11)][::-1]  # their common denominator is long
    with patch.object(weights, "MOST_BITS", 20 * digits):
        rounded = bf_block(5, 1, prior=unlike)
        insisted = refuses(bf_block, 5, 1, prior=unlike, exact=True)
    yield expect(True, rounded.rounding > 0, "a block that cannot be exact is enclosed")
    yield insisted


@exhaustive(bf_law, [{"functions": n} for n in (1, 2, 3)], over="BF on combs of up to 3 functions")
def a_certain_step_draws_nothing(instance: Instance, inference: Any) -> Any:
    n, chance = instance["functions"], Mock(spec=["weighted"], weighted=Mock(return_value=0))
    learner = inference.Learner(inference.BF(), inference.Comb(n), chance)
    path = [learner.feed(0) for _ in range(n + 1)]
    return expect(([*range(n), n - 1], n - 1), (path, chance.weighted.call_count), "the path, and the number of draws")
