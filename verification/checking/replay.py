"""The exact law of a sampler that takes its randomness from a `Chance`: run it once for every sequence of choices.

>>> sampler_law(lambda chance: chance.uniform(2) + chance.weighted([2, 1]))
{0: Fraction(1, 3), 1: Fraction(1, 2), 2: Fraction(1, 6)}
"""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from lemmata.impl.chance import Chance, checked_exact
from lemmata.impl.errors import InputError
from lemmata.theory.laws import law_of
from lemmata.verification.checking.markov import TooLarge, exact_weight

MAX_CHOICES = 1_000_000
"""The most choices in all runs together."""
MAX_DEPTH = 1_000
"""The most choices in one run."""

_UNSTEADY = (
    "the sampler acts differently on the same choices. "
    "Take all its randomness from its argument, and keep no state between runs."
)


def sampler_law(sampler: Callable[[Chance], Any]) -> dict[Any, Fraction]:
    """Return the law of what the sampler returns. Lists become tuples, and sets frozensets."""
    return checked_exact(sampler, lambda: _replayed(sampler))


def _replayed(sampler: Callable[[Chance], Any]) -> dict[Any, Fraction]:
    chance = _Replay()
    runs = [chance.run(sampler)]
    if chance.run(sampler) != runs[0]:
        raise InputError(_UNSTEADY)
    while chance.advance():
        runs.append(chance.run(sampler))
    return law_of(runs)


def frozen(value: Any) -> Hashable:
    """Return an outcome in a form that can be counted: lists and arrays as tuples, sets as frozensets."""
    if type(value) is int:
        return value
    if hasattr(value, "tolist"):
        value = value.tolist()
    if type(value) in (list, tuple):
        try:
            hash(value := tuple(value))
        except TypeError:
            return tuple(map(frozen, value))
    return frozenset(value) if isinstance(value, set) else value


@dataclass
class _Choice:
    weights: tuple[int | Fraction, ...] | int  # a count stands for that many equal weights
    options: Sequence[int]
    share: Callable[[int], Fraction]
    before: Fraction
    taken: int = 0

    @property
    def probability(self) -> Fraction:
        """The probability of the whole run up to and including this choice."""
        return self.before * self.share(self.options[self.taken])


class _Replay:
    """A `Chance` that follows a script, extends it by first options, and steps through all scripts like an odometer."""

    def __init__(self) -> None:
        self._script: list[_Choice] = []
        self._position = self._choices = 0

    def run(self, sampler: Callable[[Chance], Any]) -> tuple[Hashable, Fraction]:
        self._position = 0
        outcome = frozen(sampler(self))
        if self._position != len(self._script):
            raise InputError(_UNSTEADY)
        return outcome, self._probability()

    def advance(self) -> bool:
        while self._script and self._script[-1].taken == len(self._script[-1].options) - 1:
            self._script.pop()
        if self._script:
            self._script[-1].taken += 1
        return bool(self._script)

    def uniform(self, count: int) -> int:
        return self._choose(int(count))

    def weighted(self, weights: Sequence[int | Fraction]) -> int:
        return self._choose(tuple(weights))

    def _probability(self) -> Fraction:
        return self._script[-1].probability if self._script else Fraction(1)

    def _choose(self, weights: tuple[int | Fraction, ...] | int) -> int:
        self._choices += 1
        if self._choices > MAX_CHOICES or (isinstance(weights, int) and weights > MAX_CHOICES):
            raise TooLarge(f"the sampler's runs take more than {MAX_CHOICES:,} choices in all")
        if self._position == len(self._script):
            self._script.append(self._new_choice(weights))
        choice = self._script[self._position]
        if choice.weights != weights:
            raise InputError(_UNSTEADY)
        self._position += 1
        return choice.options[choice.taken]

    def _new_choice(self, weights: tuple[int | Fraction, ...] | int) -> _Choice:
        if len(self._script) >= MAX_DEPTH:
            raise InputError(
                f"one run of the sampler takes more than {MAX_DEPTH:,} choices. "
                "If it loops until something happens, write it as a Chain, whose states can be merged."
            )
        if isinstance(weights, int):
            choice = _Choice(weights, range(weights), lambda _: Fraction(1, weights), self._probability())
        else:
            exact = [exact_weight(weight) for weight in weights]
            options, total = [option for option, weight in enumerate(exact) if weight], sum(exact)
            choice = _Choice(weights, options, lambda option: Fraction(exact[option], total), self._probability())
        if not choice.options:
            raise InputError("the sampler asks for a choice in which nothing has a positive weight.")
        return choice
