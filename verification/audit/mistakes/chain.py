"""Ways to get the coupled chain wrong."""

from collections.abc import Callable, Hashable, Iterable
from fractions import Fraction
from functools import cache, partial
from itertools import product
from typing import Any

from lemmata.theory.laws import law_of, mixture, probability
from lemmata.theory.vinogradov import oracle
from lemmata.theory.vinogradov.oracle import Concept, Context, Element, Pair
from lemmata.verification.checking.markov import EndlessChain, absorb, stationary
from lemmata.verification.conformance import Instance
from lemmata.verification.conformance.chain import output_law
from lemmata.verification.conformance.contexts import context_of
from lemmata.verification.conformance.property import Law

Move = Callable[[Concept, Element], Concept]

_MOST_ELEMENTS = 7  # for a mistake that changes the states, since it can multiply their number


def _law(
    start: Hashable,
    successors: Callable[[Any], Iterable[Hashable]],
    done: Callable[[Any], bool] = lambda state: state[0] == state[1],
    output: Callable[[Any], Concept] = lambda state: state[0],
) -> Law:
    """Return the output law of a chain whose state begins with its two concepts, and whose successors are alike."""
    return absorb({start: 1}, lambda state: None if done(state) else law_of((s, 1) for s in successors(state)), output)


def _ends(context: Context) -> Pair:
    return oracle.bottom(context), oracle.top(context)


def _cbo(context: Context) -> Move:
    return cache(partial(oracle.cbo, context))


def _coupled(context: Context, start: Pair, move: Move) -> Law:
    return _law(start, lambda pair: ((move(pair[0], x), move(pair[1], x)) for x in oracle.elements(context)))


def _independent_draws(context: Context) -> Law:
    move, draws = _cbo(context), list(product(oracle.elements(context), repeat=2))
    return _law(_ends(context), lambda pair: ((move(pair[0], x), move(pair[1], y)) for x, y in draws))


def _unclosed(kinds: set[str], context: Context) -> Law:
    def move(concept: Concept, x: Element) -> Concept:
        (kind, index), (extent, intent) = x, concept
        if kind == "object":
            intent &= context.rows[index]
            return Concept(extent | {index} if kind in kinds else oracle.extent_of(context, intent), intent)
        extent &= oracle.extent_of(context, {index})
        return Concept(extent, intent | {index} if kind in kinds else oracle.intent_of(context, extent))

    return _coupled(context, _ends(context), move)


def _bare_start(context: Context, *, bottom: bool = False, top: bool = False) -> Law:
    lower = Concept(frozenset(), context.attributes) if bottom else oracle.bottom(context)
    upper = Concept(context.objects, frozenset()) if top else oracle.top(context)

    def move(concept: Concept, x: Element) -> Concept:
        # As programs do it, by one polar. Off the lattice that is not the printed formula.
        kind, index = x
        if kind == "object":
            intent = concept.intent & context.rows[index]
            return Concept(oracle.extent_of(context, intent), intent)
        extent = concept.extent & oracle.extent_of(context, {index})
        return Concept(extent, oracle.intent_of(context, extent))

    return _coupled(context, (lower, upper), move)


def _only_moving(side: int, context: Context) -> Law:
    move, elements = _cbo(context), oracle.elements(context)

    def successors(pair: Pair) -> list[Pair]:
        return [(move(pair[0], x), move(pair[1], x)) for x in elements if move(pair[side], x) != pair[side]]

    return _law(_ends(context), successors)


def _shuffled(context: Context) -> Law:
    move, deck = _cbo(context), frozenset(oracle.elements(context))

    def successors(state: tuple[Concept, Concept, frozenset[Element]]) -> list[Hashable]:
        lower, upper, left = state
        return [(move(lower, x), move(upper, x), left - {x} or deck) for x in left]

    return _law((*_ends(context), deck), successors)


def _one_more_step(context: Context) -> Law:
    return mixture(output_law(context), partial(oracle.monotonic_step, context))


def _stationary(context: Context) -> Law:
    return stationary({oracle.bottom(context): 1}, partial(oracle.monotonic_step, context))


def _fresh_from_the_past(context: Context) -> Law:
    """Return the law of runs of 1, 2, 4, ... steps, each on new draws, until one ends with the chains met."""
    step = cache(partial(oracle.coupled_step, context))
    pairs, unmet, outputs = {_ends(context): Fraction(1)}, Fraction(1), []
    for length in range(1, 33):  # runs of more than 32 steps are too rare to tell by
        pairs = mixture(pairs, step)
        if length.bit_count() == 1:
            outputs += [(lower, unmet * chance) for (lower, upper), chance in pairs.items() if lower == upper]
            unmet *= probability(pairs, lambda pair: pair[0] != pair[1])
    return law_of(outputs)


def _lazy(context: Context, *, polars: bool = True, compared: tuple[int, ...] | None = None) -> Law:
    """A state is two pairs of sets, and the side that is valid: 0 for extents, 1 for intents, None for both."""

    def completed(concept: Concept, valid: int | None) -> Concept:
        if valid == 0:
            return Concept(concept.extent, oracle.intent_of(context, concept.extent))
        return Concept(oracle.extent_of(context, concept.intent), concept.intent)

    def move(concept: Concept, valid: int | None, x: Element) -> Concept:
        kind, index = x
        is_stale = valid == (0 if kind == "object" else 1)  # the side that this step works on
        extent, intent = completed(concept, valid) if polars and is_stale else concept
        if kind == "object":
            return Concept(extent, intent & context.rows[index])
        return Concept(extent & oracle.extent_of(context, {index}), intent)

    def successors(state: Any) -> list[Hashable]:
        lower, upper, valid = state
        return [(move(lower, valid, x), move(upper, valid, x), int(x[0] == "object")) for x in oracle.elements(context)]

    def done(state: Any) -> bool:
        return all(state[0][side] == state[1][side] for side in compared or [state[2] or 0])

    return _law((*_ends(context), None), successors, done, lambda state: completed(state[0], state[2]))


def _on_small(law: Callable[[Context], Law], instance: Instance) -> Law | None:
    context = context_of(instance)
    try:
        return law(context) if len(oracle.elements(context)) <= _MOST_ELEMENTS else None
    except EndlessChain:
        return {}


def _weighted(weights: Callable[[Context, int, int], list[int]], instance: Instance) -> Law:
    context = context_of(instance)
    chances = weights(context, len(context.rows), context.width)
    try:
        return output_law(context, tuple(chances)) if any(chances) and context.rows and context.width else {}
    except EndlessChain:
        return {}


def _bytes(count: int) -> list[int]:
    return [len(range(position, 256, count)) for position in range(count)]


def _first_copies(lines: list[frozenset[int]]) -> list[int]:
    return [int(lines.index(line) == position) for position, line in enumerate(lines)]


def _columns(context: Context) -> list[frozenset[int]]:
    return [oracle.extent_of(context, {m}) for m in range(context.width)]


_DRAWS: dict[str, Callable[[Context, int, int], list[int]]] = {
    "x is drawn from the objects only": lambda _, k, n: [1] * k + [0] * n,
    "x is drawn from the attributes only": lambda _, k, n: [0] * k + [1] * n,
    "objects or attributes are chosen 50:50, where x should be uniform on their union": lambda _, k, n: (
        [n] * k + [k] * n
    ),
    "off by one: the last attribute is never drawn": lambda _, k, n: [1] * (k + n - 1) + [0],
    "off by one: the last object is never drawn": lambda _, k, n: [1] * (k - 1) + [0] + [1] * n,
    "off by one: the first object is never drawn": lambda _, k, n: [0] + [1] * (k + n - 1),
    "x is one random byte modulo k + n": lambda _, k, n: _bytes(k + n),
    "x is one random byte modulo k + n, with the attributes first": lambda _, k, n: (
        _bytes(k + n)[n:] + _bytes(k + n)[:n]
    ),
    "repeated rows are merged before drawing": lambda context, k, n: _first_copies(list(context.rows)) + [1] * n,
    "repeated rows and columns are merged before drawing": lambda context, k, n: (
        _first_copies(list(context.rows)) + _first_copies(_columns(context))
    ),
    "empty rows are never drawn": lambda context, k, n: [int(bool(row)) for row in context.rows] + [1] * n,
    "empty columns are never drawn": lambda context, k, n: [1] * k + [int(bool(line)) for line in _columns(context)],
}
_STATES: dict[str, Callable[[Context], Law]] = {
    "the two chains draw independent elements, where one x should move both": _independent_draws,
    "no closure: the steps are (A + g, B & g') and (A & m', B + m)": partial(_unclosed, {"object", "attribute"}),
    "no closure on object steps": partial(_unclosed, {"object"}),
    "no closure on attribute steps": partial(_unclosed, {"attribute"}),
    "the lower chain starts at (empty, M), where bottom is (M', M)": partial(_bare_start, bottom=True),
    "the upper chain starts at (G, empty), where top is (G, G')": partial(_bare_start, top=True),
    "the chains start at (empty, M) and (G, empty), not at bottom and top": partial(_bare_start, bottom=True, top=True),
    "x is drawn only among the elements that move the lower chain": partial(_only_moving, 0),
    "x is drawn only among the elements that move the upper chain": partial(_only_moving, 1),
    "the elements are drawn in shuffled passes, without replacement": _shuffled,
    "one more step is taken after the chains meet": _one_more_step,
    "it returns a sample of the stationary law, which is not the coupled chain's output law": _stationary,
    "coupling from the past, with fresh draws at each doubling": _fresh_from_the_past,
    "lazy chain: no polar is computed when the type of draw changes": partial(_lazy, polars=False),
    "lazy chain: it always compares the extents, even when they are stale": partial(_lazy, compared=(0,)),
    "lazy chain: it always compares the intents, even when they are stale": partial(_lazy, compared=(1,)),
    "lazy chain: it compares both sides, and one of them is stale": partial(_lazy, compared=(0, 1)),
}
MISTAKES: dict[str, Callable[[Instance], Law | None]] = {
    **{name: partial(_weighted, weights) for name, weights in _DRAWS.items()},
    **{name: partial(_on_small, law) for name, law in _STATES.items()},
}
