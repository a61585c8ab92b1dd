"""The exact law of a sampler, a chain or a strategy, in fractions.

>>> from lemmata.impl.fca import Context, CoupledChain
>>> law = exact_law(CoupledChain(Context.from_marks("10/00")))
>>> sorted(map(str, law.values())), law.mean_length
(['1/6', '5/12', '5/12'], Fraction(5, 3))
"""

from collections.abc import Callable, Hashable, Iterable, Mapping
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Literal, overload

from lemmata.impl import inference
from lemmata.impl.chance import Chance, checked_exact
from lemmata.impl.errors import InputError
from lemmata.theory.laws import image
from lemmata.theory.podnieks.oracle import change_events
from lemmata.verification.checking.markov import ChainLaw, Step, TooLarge, absorb, exact_weight, stationary
from lemmata.verification.checking.replay import sampler_law

if TYPE_CHECKING:
    from lemmata.impl.fca import Chain

MAX_MOVES = 500_000
"""The most calls of a chain's `step`."""

Record = Literal["paths", "events", "changes"]
_CHAIN_METHODS = ("start", "weights", "step", "done", "output")


@overload
def exact_law(subject: "Chain", /) -> ChainLaw: ...
@overload
def exact_law(subject: Callable[[Chance], Any], /) -> dict[Any, Fraction]: ...
@overload
def exact_law(
    subject: "inference.Strategy", numbering: Any, values: Iterable[int], /, *, of: Record = "paths"
) -> dict[Any, Fraction]: ...
def exact_law(
    subject: Any, numbering: Any = None, values: Iterable[int] | None = None, /, *, of: Record = "paths"
) -> Mapping[Any, Fraction]:
    """Return a dictionary from each possible outcome to its probability.

    `exact_law(chain)` is the law of a `Chain`'s output, with `.mean_length`, `.length_law(t)` and `.within(t)`.
    It raises `EndlessChain` if the chain may never end.

    `exact_law(sampler)` is the law of `sampler(chance)`, which takes all its randomness from that `Chance`.

    `exact_law(strategy, numbering, values)` is the joint law of a `Strategy`'s hypotheses. With `of="events"` it is
    that of the events A_m, and with `of="changes"` that of the number of mind changes.

    Work past the limits raises an `InputError` that names them.
    """
    if isinstance(subject, type):
        raise InputError(f"exact_law takes an instance, not the class: write {subject.__name__}(...).")
    if hasattr(subject, "transitions"):
        if numbering is None or values is None:
            raise InputError("a strategy's law depends on what it sees: call exact_law(strategy, numbering, values).")
        return _strategy_law(subject, numbering, values, of)
    if numbering is not None or values is not None or of != "paths":
        raise InputError("only a strategy, which has a method `transitions`, takes a numbering, values and of=.")
    if callable(subject):
        return sampler_law(subject)
    step = _moves(subject)
    return checked_exact(subject, lambda: absorb({subject.start(): 1}, step, subject.output))


def stationary_law(chain: "Chain") -> dict[Any, Fraction]:
    """Return the law of the output of a `Chain` that runs for ever, in its stationary state.

    >>> from lemmata.impl.fca import Context, MonotonicChain
    >>> sorted(map(str, stationary_law(MonotonicChain(Context.from_marks("10/00/00"))).values()))
    ['1/2', '1/4', '1/4']
    """
    step = _moves(chain)
    return checked_exact(chain, lambda: image(stationary({chain.start(): 1}, step), chain.output))


def _strategy_law(
    strategy: "inference.Strategy", numbering: Any, values: Iterable[int], of: Record
) -> dict[Any, Fraction]:
    if of == "changes":
        return {
            count: chance for count, chance in enumerate(inference.change_law(strategy, numbering, values)) if chance
        }
    if of not in ("paths", "events"):
        raise InputError(f"of= is 'paths', 'events' or 'changes', not {of!r}.")
    paths = inference.path_law(strategy, numbering, values)
    return paths if of == "paths" else image(paths, change_events)


def _moves(chain: "Chain") -> Step:
    if missing := [method for method in _CHAIN_METHODS if not hasattr(chain, method)]:
        raise InputError(
            f"{type(chain).__name__} is no sampler or strategy, and as a chain it lacks {', '.join(missing)}."
        )
    taken = 0

    def step(state: Hashable) -> dict[Hashable, int | Fraction] | None:
        nonlocal taken
        if chain.done(state):
            return None
        weights = chain.weights(state)
        taken += len(weights)
        if taken > MAX_MOVES:
            raise TooLarge(f"the chain has more than {MAX_MOVES:,} moves between its states")
        targets: dict[Hashable, int | Fraction] = {}
        for draw, weight in enumerate(map(exact_weight, weights)):
            if weight:
                target = chain.step(state, draw)
                targets[target] = targets.get(target, 0) + weight
        return targets

    return step
