"""Strategies that can only be run: coin-flip machines, and one run of either kind of strategy.

Podnieks, "Inductive inference of functions by probabilistic strategies", section 1, on computable strategies.

>>> from lemmata.impl.inference import Comb
>>> learner = Learner(RejectionBF(), Comb(4), SeededChance(2))
>>> [learner.feed(0) for _ in range(4)], learner.changes
([0, 2, 2, 3], 2)
"""

import random
from typing import Protocol, runtime_checkable

from lemmata.impl.arguments import whole_number
from lemmata.impl.chance import Chance, SeededChance
from lemmata.impl.errors import InputError
from lemmata.impl.inference.numbering import Numbering, View
from lemmata.impl.inference.strategy import (
    BudgetExhausted,
    State,
    Strategy,
    check_instance,
    checked_transitions,
    mind_changes,
)
from lemmata.impl.weights import whole_proportions

BUDGET = 1_000_000


@runtime_checkable
class Machine(Protocol):
    """A probabilistic strategy as a black box. It takes all its randomness from `chance`."""

    def guess(self, state: State | None, view: View, chance: Chance) -> State | None:
        """Return the next state, now that `view` has one more value, or None to be asked again."""


class RejectionBF:
    """Uniform BF as a coin-flip machine: flip enough coins to spell an index, until one fits."""

    def guess(self, state: State | None, view: View, chance: Chance) -> State | None:
        if state is not None and view.fits(state.hypothesis):
            return state
        if view.size is None:
            raise InputError("an infinite numbering has no uniform prior: use ComputableBF.")
        index = chance.uniform(1 << (view.size - 1).bit_length())
        return State(index) if view.fits(index) else None


class _Drawn:
    """A strategy with an exact law, as a machine. Runs that stand at one view share the law of each state."""

    def __init__(self, strategy: Strategy) -> None:
        self._strategy = strategy
        self._view: View | None = None
        self._laws: dict[State | None, tuple[list[State], list[int]]] = {}

    def guess(self, state: State | None, view: View, chance: Chance) -> State:
        if view is not self._view:
            self._view, self._laws = view, {}
        if state not in self._laws:
            law = checked_transitions(self._strategy, state, view)
            self._laws[state] = list(law), whole_proportions(list(law.values()))
        states, weights = self._laws[state]
        return states[chance.weighted(weights) if len(states) > 1 else 0]


def as_machine(strategy: Strategy | Machine) -> Machine:
    check_instance(strategy)
    if isinstance(strategy, Machine):
        return strategy
    if isinstance(strategy, Strategy):
        return _Drawn(strategy)
    raise InputError("a strategy needs a method transitions(state, view) or guess(state, view, chance).")


def checked_guess(machine: Machine, state: State | None, view: View, chance: Chance) -> State | None:
    following = machine.guess(state, view, chance)
    if following is None or (isinstance(following, State) and isinstance(following.hypothesis, int | None)):
        return following
    raise InputError(
        f"at position {view.position}, {type(machine).__name__}.guess must return None, "
        "or a State whose hypothesis is an int or None."
    )


def next_state(machine: Machine, state: State | None, view: View, chance: Chance, budget: int = BUDGET) -> State:
    """Ask a machine until it answers."""
    for _ in range(budget):
        if (following := checked_guess(machine, state, view, chance)) is not None:
            return following
    raise BudgetExhausted(
        f"budget exhausted at position {view.position}, after {budget:,} tries. An index may still fit."
    )


class Learner:
    """One run of a strategy or a machine, fed one value at a time. All its randomness comes from `chance`.

    A machine that has not answered after `budget` tries raises `BudgetExhausted`, and can be fed that value again.
    """

    def __init__(
        self, strategy: Strategy | Machine, numbering: Numbering, chance: Chance | None = None, *, budget: int = BUDGET
    ) -> None:
        if isinstance(chance, int | random.Random):
            raise InputError("a learner takes a source of chance, not a seed: pass SeededChance(seed).")
        self._machine = as_machine(strategy)
        self._chance = SeededChance() if chance is None else chance
        self._budget = whole_number(budget, "the budget", least=1)
        self.state: State | None = None
        self.view = View(numbering)
        self.path: list[int | None] = []

    def feed(self, value: int) -> int | None:
        """Take the next value of f, and return the hypothesis after it, or None for undefined."""
        view = self.view.after(value)
        self.state = next_state(self._machine, self.state, view, self._chance, self._budget)
        self.view = view
        self.path.append(self.state.hypothesis)
        return self.state.hypothesis

    @property
    def changes(self) -> int:
        return mind_changes(self.path)
