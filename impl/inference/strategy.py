"""Probabilistic strategies that expose their exact law, and what follows from it: runs, paths and mind changes.

Podnieks, "Inductive inference of functions by probabilistic strategies", section 1.

>>> class Newest:
...     def transitions(self, state, view):
...         return evenly(view.fitting[-2:])
>>> change_law(Newest(), [[0, 1], [0, 0]], [0, 0])
[Fraction(1, 2), Fraction(1, 2)]
"""

from collections.abc import Callable, Hashable, Iterable, Mapping
from fractions import Fraction
from itertools import pairwise
from typing import Any, NamedTuple, Protocol, TypeVar, runtime_checkable

from lemmata.impl.chance import checked_exact
from lemmata.impl.errors import InputError
from lemmata.impl.inference.numbering import Numbering, View
from lemmata.impl.weights import Weight, choice_weights, whole_proportions

MOST_STATES = 200_000

Record = TypeVar("Record", bound=Hashable)
Path = tuple[int | None, ...]


class BudgetExhausted(InputError):
    """A search was given up. That says nothing about whether an index fits, which is undecidable in general."""


class State(NamedTuple):
    """A strategy's hypothesis (None for undefined), and anything hashable that it wants to remember."""

    hypothesis: int | None
    memory: Any = None


Transitions = Mapping[State, Weight]


@runtime_checkable
class Strategy(Protocol):
    """A probabilistic strategy, given by the exact law of each step."""

    def transitions(self, state: State | None, view: View) -> Transitions:
        """Return the probability of each next state, now that `view` has one more value. At first `state` is None."""


def evenly(indices: Iterable[int], memory: Hashable = None) -> Transitions:
    """Return the law that names each of the indices equally often, and is undefined if there is none."""
    return proportionally(dict.fromkeys(indices, 1), memory)


def proportionally(weights: Mapping[int, Weight], memory: Hashable = None) -> Transitions:
    """Return the law that names each index in proportion to its weight, and is undefined if there is none."""
    if not weights:
        return {State(None, memory): 1}
    whole = choice_weights(weights.values())
    total = sum(whole)
    return {State(index, memory): Fraction(weight, total) for index, weight in zip(weights, whole, strict=True)}


def check_instance(strategy: object) -> None:
    if isinstance(strategy, type):
        raise InputError(f"{strategy.__name__} is a class, but a strategy is an instance: {strategy.__name__}().")


def check_strategy(strategy: object) -> None:
    """Refuse what cannot give the exact law of a step."""
    check_instance(strategy)
    if not hasattr(strategy, "transitions"):
        raise InputError(f"a strategy needs a method transitions(state, view), and {type(strategy).__name__} has none.")


def checked_transitions(strategy: Strategy, state: State | None, view: View) -> Transitions:
    """Ask a strategy for its next step, and refuse an answer that is not an exact law on states."""
    law = checked_exact(strategy, lambda: strategy.transitions(state, view))
    if not isinstance(law, Mapping) or not all(isinstance(following, State) for following in law):
        fault = "must return a dict from State to probability"
    elif not all(isinstance(following.hypothesis, int | None) for following in law):
        fault = "gave a hypothesis that is neither an int nor None"
    elif not all(isinstance(chance, int | Fraction) and chance.numerator >= 0 for chance in law.values()):
        fault = "must give each probability as an int or a Fraction, and none below 0"
    else:
        *parts, whole = whole_proportions([*law.values(), 1])
        if sum(parts) == whole:
            return {following: chance for following, chance in law.items() if chance}
        fault = f"gave probabilities that sum to {Fraction(sum(parts), whole)}, not 1"
    raise InputError(f"at position {view.position}, {type(strategy).__name__}.transitions {fault}.")


def merged(masses: Iterable[tuple[Record, Fraction]]) -> dict[Record, Fraction]:
    """Return the law in which equal outcomes have their masses added."""
    law: dict[Record, Fraction] = {}
    for outcome, mass in masses:
        law[outcome] = law[outcome] + mass if outcome in law else mass
    return law


def advance(
    strategy: Strategy,
    law: Mapping[tuple[State | None, Record], Fraction],
    view: View,
    note: Callable[[Record, State | None, State], Record],
) -> dict[tuple[State | None, Record], Fraction]:
    """Take one step in the joint law of the strategy's state and a record of its past, which `note` keeps up."""
    check_strategy(strategy)
    steps: dict[State | None, Transitions] = {}
    later: dict[tuple[State | None, Record], Fraction] = {}
    for (state, record), mass in law.items():
        if state not in steps:
            steps[state] = checked_transitions(strategy, state, view)
        for following, chance in steps[state].items():
            key = following, note(record, state, following)
            share = mass if chance == 1 else mass * chance
            later[key] = later[key] + share if key in later else share
        if len(later) > MOST_STATES:
            raise InputError(
                f"at position {view.position} the exact law has over {MOST_STATES:,} states, which is the limit. "
                "Use fewer functions, or sample the strategy."
            )
    return later


def _law_of_record(
    strategy: Strategy,
    numbering: Numbering,
    values: Iterable[int],
    blank: Record,
    note: Callable[[Record, State | None, State], Record],
) -> dict[Record, Fraction]:
    view = View(numbering)
    law: dict[tuple[State | None, Record], Fraction] = {(None, blank): Fraction(1)}
    for value in values:
        view = view.after(value)
        law = advance(strategy, law, view, note)
    return merged((record, mass) for (_, record), mass in law.items())


def path_law(strategy: Strategy, numbering: Numbering, values: Iterable[int]) -> dict[Path, Fraction]:
    """Return the exact probability of each sequence of hypotheses h_0, .., h_m on these values."""
    empty: Path = ()
    return _law_of_record(strategy, numbering, values, empty, lambda path, _, state: (*path, state.hypothesis))


def change_law(strategy: Strategy, numbering: Numbering, values: Iterable[int]) -> list[Fraction]:
    """Return the exact probabilities of 0, 1, 2, .. mind changes on these values. The first guess is no change."""

    def count(changes: int, before: State | None, after: State) -> int:
        return changes + (before is not None and before.hypothesis != after.hypothesis)

    law = _law_of_record(strategy, numbering, values, 0, count)
    return [law.get(changes, Fraction(0)) for changes in range(max(law) + 1)]


def mind_changes(path: Iterable[int | None]) -> int:
    """Count the steps at which the hypothesis changes. Undefined counts as a hypothesis."""
    return sum(before != after for before, after in pairwise(path))


def first_inconsistency(strategy: Strategy, numbering: Numbering, values: Iterable[int]) -> tuple[int, State] | None:
    """Return the first position and possible state whose hypothesis is undefined or contradicts the values.

    None means that the strategy is tau-consistent on these values, whatever its coins show.
    """
    view = View(numbering)
    law: dict[tuple[State | None, None], Fraction] = {(None, None): Fraction(1)}
    for value in values:
        view = view.after(value)
        law = advance(strategy, law, view, lambda *_: None)
        for state, _ in law:
            if state is not None and not view.fits(state.hypothesis):
                return view.position, state
    return None


def is_consistent(path: Iterable[int | None], numbering: Numbering, values: Iterable[int]) -> bool:
    """Say whether each hypothesis of one observed run is defined, and agrees with the values seen by then."""
    view, unseen = View(numbering), iter(values)
    for hypothesis in path:
        if (value := next(unseen, None)) is None:
            raise InputError(f"the path has more hypotheses than the {len(view.values)} values of f.")
        view = view.after(value)
        if not view.fits(hypothesis):
            return False
    return True
