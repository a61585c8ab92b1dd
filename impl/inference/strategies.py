"""Strategies other than BF: the deterministic one of the paper's abstract, and opponents that test Lemma 4.

>>> from lemmata.impl.inference import Comb, Learner
>>> learner = Learner(Lingering(Enumeration(), steps=1), Comb(3))
>>> [learner.feed(0) for _ in range(4)]
[0, 0, 2, 2]
"""

import random
from collections.abc import Iterable
from fractions import Fraction
from itertools import count

from lemmata.impl.arguments import rational, whole_number
from lemmata.impl.errors import InputError
from lemmata.impl.inference.bf import redraw
from lemmata.impl.inference.numbering import View, naturals
from lemmata.impl.inference.prior import Prior, Weights
from lemmata.impl.inference.strategy import (
    BudgetExhausted,
    State,
    Strategy,
    Transitions,
    check_strategy,
    evenly,
    proportionally,
)
from lemmata.impl.weights import Weight


class Enumeration:
    """Name the least index that fits. On tau_n this makes at most n mind changes.

    On an infinite numbering, one search tries at most `budget` indices and then raises `BudgetExhausted`.
    """

    def __init__(self, *, budget: int = 1_000_000) -> None:
        self.budget = whole_number(budget, "the budget", least=1)

    def transitions(self, state: State | None, view: View) -> Transitions:
        start = 0 if state is None else state.hypothesis
        if start is not None:
            for index in range(start, view.size) if view.size else count(start):
                if view.fits(index):
                    return {State(index): 1}
                if view.size is None and index - start >= self.budget:
                    raise BudgetExhausted(
                        f"budget exhausted at position {view.position}, after {self.budget:,} more indices. "
                        "A later index may still fit."
                    )
        return {State(None): 1}


class GreatestFitting:
    """Name the greatest index that fits."""

    def transitions(self, state: State | None, view: View) -> Transitions:
        return evenly(view.fitting[-1:])


class Restless:
    """Draw afresh from the posterior at every step, even while the hypothesis fits."""

    def __init__(self, prior: Weights = None) -> None:
        self.prior = Prior(prior)

    def transitions(self, state: State | None, view: View) -> Transitions:
        self.prior.check_size(view.size)
        return redraw(view.fitting, self.prior)


class _Delayed:
    """Another strategy, slow to react to a refutation. A state remembers the other's state and the steps waited."""

    def __init__(self, strategy: Strategy, steps: int, stay: Weight) -> None:
        check_strategy(strategy)
        self.strategy, self.steps, self.stay = strategy, whole_number(steps, "the number of steps"), stay

    def _meanwhile(self, refuted: int) -> int | None:
        return refuted

    def transitions(self, state: State | None, view: View) -> Transitions:
        inner, waited = (None, 0) if state is None else state.memory
        law: dict[State, Weight] = {}
        waits: Weight = 0
        if inner is not None and inner.hypothesis is not None and not view.fits(inner.hypothesis):
            waits = 1 if waited < self.steps else self.stay
            law[State(self._meanwhile(inner.hypothesis), (inner, min(waited + 1, self.steps)))] = waits
        if waits < 1:
            for following, chance in self.strategy.transitions(inner, view).items():
                law[State(following.hypothesis, (following, 0))] = (1 - waits) * chance
        return law


class Lingering(_Delayed):
    """Follow `strategy`, but keep a refuted hypothesis for `steps` more steps."""

    def __init__(self, strategy: Strategy, *, steps: int = 3) -> None:
        super().__init__(strategy, steps, 0)


class Hesitant(Lingering):
    """Follow `strategy`, but be undefined for `steps` steps after each refutation."""

    def __init__(self, strategy: Strategy, *, steps: int = 1) -> None:
        super().__init__(strategy, steps=steps)

    def _meanwhile(self, refuted: int) -> None:
        return None


class Reluctant(_Delayed):
    """Follow `strategy`, but keep a refuted hypothesis with probability `stay` at each step. At 1 it never learns."""

    def __init__(self, strategy: Strategy, *, stay: Weight = Fraction(1, 2)) -> None:
        super().__init__(strategy, 0, rational(stay, "the probability of staying"))
        if not 0 <= self.stay <= 1:
            raise InputError(f"the probability of staying must lie between 0 and 1, not at {self.stay}.")


class OrderMixture:
    """Draw one of the `orders` of the indices by `weights`, then always name its first index that fits."""

    def __init__(self, orders: Iterable[Iterable[int]], weights: Weights = None) -> None:
        self.orders = [naturals(order, "an order") for order in orders]
        if not self.orders:
            raise InputError("a mixture needs at least one order.")
        self.weights = Prior(weights).integers(len(self.orders))

    def transitions(self, state: State | None, view: View) -> Transitions:
        weights = dict(enumerate(self.weights)) if state is None else {state.memory: 1}
        total = sum(weights.values())
        return {
            State(next(filter(view.fits, self.orders[drawn]), None), drawn): Fraction(weight, total)
            for drawn, weight in weights.items()
        }


class Superstitious:
    """Keep a hypothesis while it fits, and redraw by weights that depend, at `seed`'s whim, on all the earlier ones."""

    def __init__(self, seed: int = 0) -> None:
        self.seed = whole_number(seed, "the seed")

    def transitions(self, state: State | None, view: View) -> Transitions:
        if state is not None and (state.hypothesis is None or view.fits(state.hypothesis)):
            return {state: 1}
        history = () if state is None else (*state.memory, state.hypothesis)
        whim = random.Random(repr((self.seed, history)))
        weights = {index: whim.choice((0, 0, 1, 2, 5)) for index in view.fitting}
        liked = {index: weight for index, weight in weights.items() if weight}
        return proportionally(liked, history) if liked else evenly(view.fitting, history)


class Decoy:
    """On four functions: start on 0 or 1, with odds 3 to 2, and when refuted prefer 2 and 3.

    It never changes its mind three times on the block that cuts the likeliest hypothesis, so that is not Lemma 4.
    """

    def transitions(self, state: State | None, view: View) -> Transitions:
        if state is None:
            return proportionally({0: 3, 1: 2})
        if view.fits(state.hypothesis):
            return {state: 1}
        return evenly([index for index in view.fitting if index >= 2] or view.fitting)
