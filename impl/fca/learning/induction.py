"""Induction and prediction as printed (Vinogradov, "Mathematics of Machine Learning based on Lattice Theory", part 4).

The square and the trapezoid can be inscribed in a circle, and the diamond and the deltoid cannot. What the first two
share, attribute 4, is a hypothesis, and the rectangle has it.

>>> positives, obstacles = Context.from_marks("10111/01001"), Context.from_marks("10110/01010")
>>> found = induce(positives, obstacles, 20, min_parents=2, seed=1)
>>> found.hypotheses
{Concept(extent=3, intent=16): 20}
>>> predict(found.intents, [0, 2, 4])
True
"""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from numbers import Real

from lemmata.impl import fca
from lemmata.impl.arguments import whole_number
from lemmata.impl.errors import InputError
from lemmata.impl.fca import bits
from lemmata.impl.fca.context import Concept, Context, require_context

Attributes = int | Iterable[int]
"""A set of attributes: a bit mask, or their indices."""

DRAWS_PER_HYPOTHESIS = 100
LEAST_DRAW_BUDGET = 100_000
_SEARCH_STEPS = 200_000


class NoHypothesis(InputError):
    """Every concept is rejected, so the printed loop would never end."""


@dataclass(frozen=True)
class Induction:
    """Each accepted concept with how often it was accepted, and how many draws that took."""

    hypotheses: dict[Concept, int]
    requested: int
    draws: int

    @property
    def intents(self) -> list[int]:
        """The fragments of the hypotheses, as `predict` takes them."""
        return [hypothesis.intent for hypothesis in self.hypotheses]

    @property
    def accepted(self) -> int:
        """The number of acceptances. As printed, repeats count."""
        return sum(self.hypotheses.values())

    @property
    def complete(self) -> bool:
        """False if the draws ran out first. The hypotheses are sound even so, but the sample-size bound is void."""
        return self.accepted == self.requested


def sample_size(width: int, epsilon: float, delta: float) -> int:
    """Return N = (2(n + 1) - 2 log2 delta) / epsilon, rounded up, for n = `width` attributes.

    With N acceptances, every epsilon-important object is predicted positive with probability above 1 - delta. Our
    copy of the article has lost this formula, so it is reconstructed.

    >>> sample_size(5, 0.1, 0.05)
    207
    """
    for name, value in (("epsilon", epsilon), ("delta", delta)):
        if not (isinstance(value, Real) and 0 < value < 1):
            raise InputError(f"{name} must lie strictly between 0 and 1, but it is {value!r}.")
    size = (2 * (whole_number(width, "width") + 1) - 2 * math.log2(delta)) / epsilon
    if size > 1e15:
        raise InputError(f"epsilon = {epsilon} asks for more than 10^15 hypotheses. Choose a larger one.")
    return math.ceil(size)


def induce(
    positives: Context,
    obstacles: Context | Iterable[Attributes],
    count: int | None = None,
    *,
    epsilon: float | None = None,
    delta: float | None = None,
    min_parents: int = 0,
    max_draws: int | None = None,
    seed: int | None = None,
    candidates: Iterable[int] | None = None,
) -> Induction:
    """Draw concepts of `positives` by the coupled chain until `count` of them lay inside no counter-example.

    Give `count`, or `epsilon` and `delta` for `sample_size`. The printed loop has `min_parents=0`. A loop that could
    never end raises `NoHypothesis`. After `max_draws` draws (by default 100 for each hypothesis, and at least 100,000)
    what was found is returned as incomplete. `candidates`, the intents of concepts, stand in for the chain's outputs.
    """
    obstacles = _as_context(obstacles, require_context(positives).width)
    if count is None and epsilon is not None and delta is not None:
        count = sample_size(positives.width, epsilon, delta)
    elif count is None or epsilon is not None or delta is not None:
        raise InputError("give either the number of hypotheses, or both epsilon and delta.")
    count, min_parents = whole_number(count, "count"), whole_number(min_parents, "min_parents")
    if max_draws is None:
        max_draws = max(LEAST_DRAW_BUDGET, DRAWS_PER_HYPOTHESIS * count)
    max_draws = whole_number(max_draws, "max_draws", least=1)
    if count and _rejects_everything(positives, obstacles, min_parents):
        raise NoHypothesis(
            f"no hypothesis with {min_parents} or more parents exists, so induction would never end: "
            "each such concept lies inside a counter-example."
        )

    @lru_cache(maxsize=1 << 14)  # a few concepts near the top and bottom make up most draws
    def judge(intent: int) -> Concept | None:
        if has_obstacle(intent, obstacles):
            return None
        extent = positives.extent(intent)
        return Concept(extent, intent) if extent.bit_count() >= min_parents else None

    intents = iter(_chain_outputs(positives, seed) if candidates is None else candidates)
    hypotheses: Counter[Concept] = Counter()
    accepted = draws = 0
    while accepted < count and draws < max_draws and (intent := next(intents, None)) is not None:
        draws += 1
        if (hypothesis := judge(intent)) is not None:
            hypotheses[hypothesis] += 1
            accepted += 1
    return Induction(dict(hypotheses), count, draws)


def all_hypotheses(
    positives: Context, obstacles: Context | Iterable[Attributes], *, min_parents: int = 0, limit: int | None = None
) -> list[int]:
    """Return the intent of every hypothesis, by Close-by-One. More than `limit` concepts raise `TooManyConcepts`."""
    obstacles = _as_context(obstacles, require_context(positives).width)
    listed = fca.concepts(positives, min_support=min_parents, limit=limit)
    return [intent for intent in listed.intent_masks() if not has_obstacle(intent, obstacles)]


def predict(hypotheses: Iterable[Attributes], row: Attributes) -> bool:
    """Tell whether the intent of some hypothesis lies inside the row."""
    described = _as_mask(row)
    return any(intent & described == intent for intent in map(_as_mask, hypotheses))


def has_obstacle(intent: int, obstacles: Context) -> bool:
    """Tell whether some counter-example has every attribute of the intent."""
    return obstacles.extent(intent) != 0


def _chain_outputs(context: Context, seed: int | None) -> Iterator[int]:
    first, batch = 0, 64
    while True:
        yield from fca.sample(context, batch, seed=seed, first=first).intent_masks()
        first, batch = first + batch, min(2 * batch, 4096)


def _rejects_everything(positives: Context, obstacles: Context, min_parents: int) -> bool:
    """Tell whether what any `min_parents` objects share lies inside a counter-example.

    The chain can draw every concept, so just then does the loop never end. With `min_parents` as part of the input
    the question is NP-hard; a search that runs long answers False, and leaves the matter to the draw budget.
    """
    if min_parents > positives.height or has_obstacle(positives.all_attributes, obstacles):
        return True
    if min_parents == 0:
        return False
    rows = [row for row in set(positives.rows) if not has_obstacle(row, obstacles)]
    pending, steps = [(row, at + 1) for at, row in enumerate(rows)], 0
    while pending:
        intent, start = pending.pop()
        steps += 1 + len(rows) - start
        if positives.extent(intent).bit_count() >= min_parents or steps > _SEARCH_STEPS:
            return False
        shared = ((intent & row, at + 1) for at, row in enumerate(rows[start:], start) if intent & ~row)
        pending.extend(pair for pair in shared if not has_obstacle(pair[0], obstacles))
    return True


def _as_context(obstacles: Context | Iterable[Attributes], width: int) -> Context:
    if not isinstance(obstacles, Context):
        return Context.from_rows(obstacles, width)
    if obstacles.width != width:
        raise InputError(f"the examples have {width} attributes, but the counter-examples have {obstacles.width}.")
    return obstacles


def _as_mask(attributes: Attributes) -> int:
    if isinstance(attributes, Concept):
        return attributes.intent
    if isinstance(attributes, Iterable):
        return bits.mask_of(whole_number(attribute, "an attribute") for attribute in attributes)
    return whole_number(attributes, "a bit mask")
