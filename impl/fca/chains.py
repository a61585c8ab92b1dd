"""Vinogradov's Markov chains on the concept lattice, each as a finite description of one step.

A draw is an index into the objects followed by the attributes: with k objects, draw k + m is attribute m. The article
prints only the coupled chain. The others are reconstructed from its prose.

>>> from lemmata.impl.fca import Context
>>> replay(CoupledChain(Context.from_marks("X./..")), [0, 2, 1])
Run(output=Concept(extent=1, intent=1), length=2)
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple, Protocol, TypeVar

from lemmata.impl.arguments import whole_number
from lemmata.impl.chance import Chance
from lemmata.impl.errors import InputError
from lemmata.impl.fca import cbo
from lemmata.impl.fca.context import Concept, Context

State = TypeVar("State", bound=Hashable)

_REMEMBERED_BYTES = 1 << 25


class Chain(Protocol[State]):
    """A random walk that gives an output. Equal states behave alike, so its exact law comes from merging them."""

    def start(self) -> State:
        """Return the state before the first draw."""

    def weights(self, state: State) -> Sequence[int | Fraction]:
        """Return one weight for each draw 0, 1, ...: its probability, up to a common factor. Some may be zero."""

    def step(self, state: State, draw: int) -> State:
        """Return the state after one draw."""

    def done(self, state: State) -> bool:
        """Return whether the walk stops here. It is asked before each draw, the first included."""

    def output(self, state: State) -> Hashable:
        """Return what a walk that stops here gives."""


class Run(NamedTuple):
    """The output of a chain, and the number of draws T that it took."""

    output: Any
    length: int


def run_chain(chain: Chain, chance: Chance) -> Run:
    """Run a chain to its end, with one call of `chance.weighted` for each draw."""
    return _walk(chain, lambda state: chance.weighted(chain.weights(state)))


def replay(chain: Chain, draws: Iterable[int]) -> Run:
    """Run a chain to its end on the given draws. It takes no more of them than it needs."""
    remaining = iter(draws)
    try:
        return _walk(chain, lambda _: next(remaining))
    except StopIteration:
        raise InputError("the draws ran out before the chain was done.") from None


def _walk(chain: Chain, draw: Callable[[Any], int]) -> Run:
    state, length = chain.start(), 0
    while not chain.done(state):
        state, length = chain.step(state, draw(state)), length + 1
    return Run(chain.output(state), length)


@dataclass(frozen=True)
class _OnContext:
    """What the chains on a context share: each object and each attribute is drawn with the same probability."""

    context: Context

    def weights(self, state: Any) -> Sequence[int | Fraction]:
        return (1,) * (self.context.height + self.context.width)

    def move(self, concept: Concept, draw: int) -> Concept:
        """Return CbO(concept, x) for the object or attribute x that was drawn."""
        if (moved := self._known.get((concept, draw))) is None:
            context = self.context
            is_object = draw < context.height
            moved = (
                context.add_object(concept, draw)
                if is_object
                else context.add_attribute(concept, draw - context.height)
            )
            if len(self._known) * (200 + sum(context.shape) // 4) < _REMEMBERED_BYTES:
                self._known[concept, draw] = moved
        return moved

    @cached_property
    def _known(self) -> dict[tuple[Concept, int], Concept]:
        """Moves made before. An exact law asks for each of them once for every pair that the concept is in."""
        return {}


@dataclass(frozen=True)
class MonotonicChain(_OnContext):
    """Apply CbO(., x) for a uniform x, from `origin` (by default the bottom). The state is the concept.

    It goes on for as long as there is anything to draw: `AfterSteps` stops it.
    """

    origin: Concept | None = None

    def start(self) -> Concept:
        return self.context.bottom if self.origin is None else Concept(*self.origin)

    def step(self, state: Concept, draw: int) -> Concept:
        return self.move(state, draw)

    def done(self, state: Concept) -> bool:
        return not any(self.weights(state))

    def output(self, state: Concept) -> Concept:
        return state


class NonMonotonicChain(MonotonicChain):
    """The monotonic chain, drawing only among the objects and attributes outside the concept: every step moves."""

    def weights(self, state: Concept) -> Sequence[int]:
        inside = state.extent | state.intent << self.context.height
        return [1 - (inside >> draw & 1) for draw in range(self.context.height + self.context.width)]


class CoupledChain(_OnContext):
    """The coupled chain as printed: bottom and top take the same steps until they meet. The state is (lower, upper)."""

    def start(self) -> tuple[Concept, Concept]:
        return self.context.bottom, self.context.top

    def step(self, state: tuple[Concept, Concept], draw: int) -> tuple[Concept, Concept]:
        lower, upper = state
        return self.move(lower, draw), self.move(upper, draw)

    def done(self, state: tuple[Concept, Concept]) -> bool:
        return state[0] == state[1]

    def output(self, state: tuple[Concept, Concept]) -> Concept:
        return state[0]


class LazyState(NamedTuple):
    """One side of the lower concept, the same side of the upper one, and which side that is."""

    lower: int
    upper: int
    holds_intent: bool


class LazyChain(_OnContext):
    """The coupled chain, taking a polar only when the kind of draw changes. The same draws give the same run."""

    def start(self) -> LazyState:
        # Either side would do. The proofs about this chain start on the extents.
        return LazyState(self.context.bottom.extent, self.context.top.extent, False)

    def step(self, state: LazyState, draw: int) -> LazyState:
        is_object = draw < self.context.height
        move, element = (cbo.lazy_object, draw) if is_object else (cbo.lazy_attribute, draw - self.context.height)
        lower, upper = (move(self.context, side, state.holds_intent, element) for side in (state.lower, state.upper))
        return LazyState(lower, upper, is_object)

    def done(self, state: LazyState) -> bool:
        return state.lower == state.upper

    def output(self, state: LazyState) -> Concept:
        if state.holds_intent:
            return Concept(self.context.extent(state.lower), state.lower)
        return Concept(state.lower, self.context.intent(state.lower))


class PastChain(_OnContext):
    """Coupling from the past (Propp and Wilson), whose output follows the monotonic chain's stationary law.

    Each new draw lies further in the past, so it is applied first. The state says where each concept of the lattice
    ends up, which keeps the states finite but suits small contexts only. `sample` reaches the same output on the same
    draws by following just bottom and top.
    """

    @cached_property
    def _places(self) -> dict[Concept, int]:
        reached = [self.context.bottom]
        for g in range(self.context.height):
            reached = list(dict.fromkeys(reached + [self.move(concept, g) for concept in reached]))
        return {concept: place for place, concept in enumerate(reached)}

    @cached_property
    def _moves(self) -> list[list[int]]:
        draws = range(self.context.height + self.context.width)
        return [[self._places[self.move(concept, draw)] for concept in self._places] for draw in draws]

    def start(self) -> tuple[Concept, ...]:
        return tuple(self._places)

    def step(self, state: tuple[Concept, ...], draw: int) -> tuple[Concept, ...]:
        return tuple(state[place] for place in self._moves[draw])

    def done(self, state: tuple[Concept, ...]) -> bool:
        return len(set(state)) == 1

    def output(self, state: tuple[Concept, ...]) -> Concept:
        return state[0]


class _Counted:
    """A chain with a count of its draws. The state is (the inner state, the count)."""

    chain: Chain

    def start(self) -> tuple[Any, int]:
        return self.chain.start(), 0

    def weights(self, state: tuple[Any, int]) -> Sequence[int | Fraction]:
        return self.chain.weights(state[0])

    def step(self, state: tuple[Any, int], draw: int) -> tuple[Any, int]:
        return self.chain.step(state[0], draw), state[1] + 1

    def done(self, state: tuple[Any, int]) -> bool:
        return self.chain.done(state[0])

    def output(self, state: tuple[Any, int]) -> Hashable:
        return self.chain.output(state[0])


@dataclass(frozen=True)
class AfterSteps(_Counted):
    """Stop a chain after `steps` draws, and give the output of the state that it has reached."""

    chain: Chain
    steps: int

    def __post_init__(self) -> None:
        whole_number(self.steps, "steps")

    def done(self, state: tuple[Any, int]) -> bool:
        return state[1] == self.steps or super().done(state)


@dataclass(frozen=True)
class StoppedChain(_Counted):
    """Drop a run that is not done after `cap` draws, and start again: the law of the output, given T <= cap.

    Its length counts the dropped draws too. It never ends if no run is as short as the cap.
    """

    chain: Chain
    cap: int

    def __post_init__(self) -> None:
        whole_number(self.cap, "cap")

    def step(self, state: tuple[Any, int], draw: int) -> tuple[Any, int]:
        state = super().step(state, draw)
        return self.start() if state[1] >= self.cap and not self.done(state) else state
