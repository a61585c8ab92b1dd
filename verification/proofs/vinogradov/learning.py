"""`impl.induction` and `impl.scaling`: the learner's parts, held against their definitions."""

import math
import random
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import partial, reduce
from importlib import import_module
from itertools import combinations, pairwise, product, repeat
from operator import and_
from typing import Any
from unittest.mock import patch

import numpy as np

from lemmata.impl import fca
from lemmata.impl.chance import Chance
from lemmata.theory.laws import conditioned
from lemmata.theory.vinogradov import learning, oracle
from lemmata.theory.vinogradov.learning import induction, scaling
from lemmata.verification import bind, control, exact_law, exhaustive, expect, small_contexts
from lemmata.verification.proofs import shipped
from lemmata.verification.proofs.conforming import (
    Checks,
    Code,
    Instance,
    admitted,
    asked,
    conforms,
    conforms_in_law,
    property_of,
    refuses,
)
from lemmata.verification.proofs.shipped import as_sets
from lemmata.verification.proofs.vinogradov.implementation.cramped import interpreted


def _induce(*arguments: Any, **options: Any) -> Any:
    return fca.induce(*arguments, **options)


def _intervals(cuts: list[float]) -> Any:
    return fca.Intervals(cuts)


def _semilattice(order: learning.Order) -> Any:
    return fca.Semilattice(order)


bind(induction, induce=_induce, predict=lambda hypotheses, row: fca.predict(hypotheses, row))
bind(scaling, intervals=_intervals, semilattice=_semilattice, fca=fca)


@exhaustive(
    induction,
    asked("induce", "tiny"),
    over="every context up to 2x2, with no counter-example or any one, and N <= 2",
    deep=asked("induce", "tiny", "chosen", "generated"),
    given=admitted("induce"),
)
def the_exact_law(instance: Instance, induce: Code) -> Checks:
    rows, width, obstacles, count = (instance[name] for name in property_of("induce").parameters)
    positives, against = fca.Context.from_rows(rows, width), fca.Context.from_rows(obstacles, width)
    outputs, weights = zip(*exact_law(shipped.lazy_chain(rows, width)).items(), strict=True)

    def run(chance: Chance) -> frozenset[oracle.Concept] | None:
        candidates = iter(lambda: outputs[chance.weighted(weights)].intent, None)
        found = induce(positives, against, count, candidates=candidates, max_draws=count + 1)
        return frozenset(map(as_sets, found.hypotheses)) if found.complete else None

    # How many draws are rejected is independent of which are accepted. So given that the loop ends within a budget,
    # its law is that of the loop without one, which has too many paths to follow.
    yield conforms_in_law("induce", instance, conditioned(exact_law(run), lambda found: found is not None))


def _tasks(size: int) -> list[Instance]:
    """Return each small context with each counter-example, beside one that has no attribute."""
    return [
        table | {"obstacles": [fca.members(obstacle), []]}
        for table in small_contexts(size, empty=True)
        for obstacle in range(1 << table["width"])
    ]


def _near_things() -> Iterator[Instance]:
    """Yield the 4x4 contranominal scale with counter-examples that leave just one set of parents, and its subsets."""
    rows = [[m for m in range(4) if m != g] for g in range(4)]
    for size in 1, 2, 3:
        for spared in combinations(range(4), size):
            yield {"rows": rows, "width": 4, "obstacles": [rows[g] for g in range(4) if g not in spared]}


@exhaustive(
    induction,
    _near_things,
    over="each set of up to 3 of 4 objects, as the only one that may be parents",
    name="near things",
)
@exhaustive(
    induction,
    partial(_tasks, 5),
    over="every context with at most 5 objects and attributes together, any counter-example, and up to 3 parents",
    deep=partial(_tasks, 7),
)
def which_loops_end(instance: Instance, induce: Code) -> Checks:
    rows, width, obstacles = instance["rows"], instance["width"], list(map(frozenset, instance["obstacles"]))
    positives, every = fca.Context.from_rows(rows, width), list(oracle.concepts(oracle.Context.of(rows, width)))
    unblocked = [concept for concept in every if not oracle.has_obstacle(concept, obstacles)]
    listed = fca.all_hypotheses(positives, obstacles, min_parents=len(rows) % 3)
    acceptable = [fca.mask_of(concept.intent) for concept in unblocked if len(concept.extent) >= len(rows) % 3]
    yield expect(sorted(acceptable), sorted(listed), "all hypotheses")
    twice = [fca.mask_of(concept.intent) for concept in every] * 2
    for parents in range(4):
        if expected := {concept: 2 for concept in unblocked if len(concept.extent) >= parents}:
            found = induce(positives, obstacles, 99, min_parents=parents, candidates=twice * 2, max_draws=len(twice))
            kept = {as_sets(concept): times for concept, times in found.hypotheses.items()}
            yield expect((expected, len(twice), False), (kept, found.draws, found.complete), "when the budget is spent")
        else:
            yield refuses(induce, positives, obstacles, 1, min_parents=parents, candidates=twice)


@exhaustive(induction, [{"scale": n, "parents": k} for n, k in ((4, 2), (6, 3), (7, 5))], over="three hopeless tasks")
def the_search_for_a_hypothesis_keeps_to_its_steps(instance: Instance, induce: Code) -> Checks:
    n, k = instance["scale"], instance["parents"]
    positives, obstacles = fca.Context(~np.eye(n, dtype=bool)), list(combinations(range(n), n - k))
    # What k objects share is a counter-example. So each smaller set is visited once, and each larger by one is tried.
    steps = sum(math.comb(n, size) + math.comb(n, size + 1) for size in range(1, k))
    hopeless = partial(induce, positives, obstacles, 1, min_parents=k, candidates=[0])
    module = import_module("lemmata.impl.fca.learning.induction")
    with patch.object(module, "_SEARCH_STEPS", steps):
        proved = refuses(induce, *hopeless.args, **hopeless.keywords)
    with patch.object(module, "_SEARCH_STEPS", steps - 1):
        given_up = hopeless()
    yield proved
    yield expect((1, False), (given_up.draws, given_up.complete), "with a step too few, the draws decide")


@exhaustive(induction, [{"wanted": 3}, {"wanted": 1001}], over="3 and 1,001 hypotheses, when every draw is rejected")
def the_default_budget(instance: Instance, induce: Code) -> Any:
    found = induce(fca.Context.from_marks("X./.X"), [[]], instance["wanted"], candidates=repeat(0))
    return expect((max(100_000, 100 * instance["wanted"]), 0), (found.draws, found.accepted), "draws and acceptances")


@exhaustive(
    induction,
    asked("induce", "chosen", "large"),
    over="the audit's chosen and large tasks, on the compiled chain's own draws",
    given=admitted("induce"),
)
def the_loop_on_the_same_draws(instance: Instance, induce: Code) -> Checks:
    positives, obstacles = fca.Context.from_rows(instance["rows"], instance["width"]), instance["obstacles"]
    # By the theorem on sample size, 2(n + 1) - 2 log2(1/4) over 1/8. It is enough to need several batches of draws.
    count = 16 * positives.width + 48
    found = induce(positives, obstacles, epsilon=1 / 8, delta=1 / 4, seed=3)
    draws = Counter(fca.sample(positives, found.draws, seed=3))
    accepted = {c: times for c, times in draws.items() if not oracle.has_obstacle(as_sets(c), map(set, obstacles))}
    yield expect(accepted, found.hypotheses, "the hypotheses")
    yield expect((count, count, True), (sum(accepted.values()), found.accepted, found.complete), "the acceptances")
    yield expect(sorted(concept.intent for concept in accepted), sorted(found.intents), "the intents")


@exhaustive(
    induction,
    asked("predict", "tiny", "chosen", "large"),
    over="every row of 3 attributes against any two hypotheses, and sets across word boundaries",
    deep=asked("predict"),
)
def prediction(instance: Instance, predict: Code) -> Checks:
    hypotheses, row = instance["hypotheses"], instance["row"]
    yield conforms("predict", instance, predict(hypotheses, row))
    yield conforms("predict", instance, predict(map(fca.mask_of, hypotheses), fca.mask_of(row)))


@exhaustive(induction, range(1, 9), over="every row of up to 8 attributes, against hypotheses of two classes")
def the_compiled_vote(width: int) -> Checks:
    voting = import_module("lemmata.impl.fca.learning.voting")
    rows = [frozenset(fca.members(row)) for row in range(1 << width)]
    for fragments, nearest in product((rows[:0:-5], rows[::-29][:3]), (False, True)):
        hypotheses = [fca.Hypothesis(at % 2, tuple(row), 1, (at + 1) / 2) for at, row in enumerate(fragments)]
        tally = voting.Jury(hypotheses, 2).tally(fca.Context.from_rows(rows, width), nearest=nearest)
        with interpreted("learning.voting"):
            plainly = voting.Jury(hypotheses, 2).tally(fca.Context.from_rows(rows, width), nearest=nearest)
        yield expect(tally.votes.tolist(), plainly.votes.tolist(), "the votes with every index checked")
        yield expect([oracle.predict(fragments, row) for row in rows], tally.met.tolist(), "the rows that meet one")
        for row, votes, first in zip(rows, tally.votes.tolist(), tally.first.tolist(), strict=True):
            lacking = [len(fragment - row) for fragment in fragments]
            allowed = min(*lacking, 3 if nearest and row else 0)
            voters = [[at for at in range(label, len(lacking), 2) if lacking[at] == allowed] for label in (0, 1)]
            yield expect([sum(hypotheses[at].weight for at in own) for own in voters], votes, f"the votes on {row}")
            yield expect([min(own, default=-1) for own in voters], first, f"the first voters on {row}")


control(
    induction,
    "concepts without parents are rejected",
    induce=lambda *arguments, **options: fca.induce(*arguments, **{"min_parents": 1} | options),
)
control(
    induction,
    "every hypothesis must lie inside the row",
    predict=lambda hypotheses, row: all(fca.predict([hypothesis], row) for hypothesis in hypotheses),
)


def _orders(most: int) -> Iterator[Instance]:
    """Yield every order on a few values, as each choice of which earlier values generalise which later ones."""
    for count in range(1, most + 1):
        values = "dbeafc"[:count]
        pairs = list(combinations(values, 2))
        for chosen in product((False, True), repeat=len(pairs)):
            edges = [pair for pair, taken in zip(pairs, chosen, strict=True) if taken]
            yield {"order": [[value, [low for low, high in edges if high == value]] for value in reversed(values)]}


def _depth(order: learning.Order, value: str) -> int:
    return max((1 + _depth(order, general) for general in order[value]), default=0)


@exhaustive(scaling, partial(_orders, 5), over="every order on up to 5 values", deep=partial(_orders, 6))
def semilattices(instance: Instance, semilattice: Code) -> Checks:
    order = dict(instance["order"])
    meets = {pair: learning.meets(order, *pair) for pair in combinations(order, 2)}
    if any(len(found) > 1 for found in meets.values()):
        yield refuses(semilattice, order)
        return
    scale = semilattice(order)
    codes = {value: scale.code(value) for value in (*order, None)}
    yield expect((len(codes), 0), (len(set(codes.values())), codes[None]), "distinct codes, and that of null")
    yield expect([codes[meet] for (meet,) in meets.values()], [codes[u] & codes[v] for u, v in meets], "the meets")
    yield expect(sorted(order, key=lambda value: (_depth(order, value), value)), list(scale.values), "the levels")
    # A value is the join of others unless they have one greatest among them, or there are none.
    below = [learning.generalisations(order, value) for value in order]
    irreducible = sum(down - {value} in (frozenset(), *below) for value, down in zip(order, below, strict=True))
    yield expect(irreducible, scale.width, "the number of attributes")


def _covered(codes: list[int], left: int, right: int) -> list[int]:
    """Return the places of the codes that contain the AND of two of them."""
    shared = codes[left] & codes[right]
    return [place for place, code in enumerate(codes) if code & shared == shared]


@exhaustive(scaling, range(2, 13), over="lists of 2 to 12 values", deep=range(2, 40))
def listed_values(count: int) -> Checks:
    values = [f"value {-place}" for place in range(count)]
    scales = fca.Nominal(values), fca.ValueSets(values), fca.Ordered(values)
    nominal, sets, ordered = ([scale.code(value) for value in values] for scale in scales)
    yield expect([count, 2 * count, 2 * count - 2], [scale.width for scale in scales], "the widths")
    for scale in scales:
        yield expect(
            [scale is other for other in scales], [type(scale)(values) == other for other in scales], "equality"
        )
        yield expect([0, 0, 0], [scale.code(value) for value in (None, math.nan, "unseen")], "missing and unseen")
    for left, right in product(range(count), repeat=2):
        yield expect(left == right, bool(nominal[left] & nominal[right]), "nominal values share something")
        yield expect(sorted({left, right}), _covered(sets, left, right), "the value set")
        hull = [middle for middle in range(count) if learning.in_hull(middle, left, right)]
        yield expect(hull, _covered(ordered, left, right), "the range")
    for size in range(1, count + 1):
        yield expect(list(range(size)), _covered([*sets, reduce(and_, sets[:size])], count, count)[:-1], "a wider set")


@exhaustive(scaling, range(9), over="up to 8 cuts, with values on each, between them and beyond", deep=range(34))
def convex_hulls(count: int, intervals: Code) -> Checks:
    cuts = [float(cut**3 - 8) for cut in range(count)]
    values = [-math.inf, *(math.nextafter(cut, -math.inf) for cut in cuts), *cuts, math.inf]
    scale, cells = intervals(cuts), [learning.cell(cuts, value) for value in values]
    codes = list(map(scale.code, values))
    yield expect((2 * count, 0), (scale.width, scale.code(math.nan)), "the width, and the code of a missing number")
    # Saved models name attributes by their places.
    sides = [[value >= cut for cut in cuts] + [value < cut for cut in cuts] for value in values]
    yield expect([fca.mask_of(np.flatnonzero(side)) for side in sides], codes, "at or above each cut, then below each")
    for left, right in product(range(len(values)), repeat=2):
        hull = [place for place, middle in enumerate(cells) if learning.in_hull(middle, cells[left], cells[right])]
        yield expect(hull, _covered(codes, left, right), f"the hull of {values[left]} and {values[right]}")


@exhaustive(scaling, [1, 2, 29, 30, 31, 32, 63, 64], over="three columns, whose codes meet the ends of words")
def rows_side_by_side(count: int, intervals: Code) -> Checks:
    scales = {"n": intervals(list(range(count))), "s": fca.ValueSets(["a", "b", "c"]), "m": intervals([0.5])}
    rows = list(product([-1, count // 2, count, math.nan], ["a", "c", "unseen", None], [0, 1, math.nan]))
    context = fca.Scaling(scales).context(import_module("pandas").DataFrame(rows, columns=list(scales)))
    first, second, third = scales.values()
    expected = [first.code(n) | (second.code(s) | third.code(m) << second.width) << first.width for n, s, m in rows]
    yield expect((2 * count + 8, expected), (context.width, list(context.rows)), "the rows")
    for shared in {left & right for left, right in combinations(expected[::5], 2)}:
        codes = shared % 2**first.width, (shared >> first.width) % 2**second.width, shared >> 2 * count + 6
        allowed = {
            (column, fca.mask_of(np.flatnonzero(scale.codes[:, fca.members(code)].all(axis=1))))
            for column, (scale, code) in enumerate(zip(scales.values(), codes, strict=True))
            if code
        }
        yield expect(allowed, fca.Scaling(scales).meaning(fca.members(shared)), "the levels that a similarity allows")


def _columns() -> Iterator[Instance]:
    for size in range(1, 7):
        for classes in product((0, 1), repeat=size):
            yield {"values": [at**2 / 2 for at in range(size)], "labels": classes}
    rng = random.Random(0)
    for size, unit in product((7, 12, 20, 30, 45, 70), (1, 1 / 64, 3 / 8, 37, 1)):
        steps = [rng.randint(-size, size) for _ in range(size)]
        labels = [rng.randrange(3) if rng.random() < 0.15 else abs(step + 2) * 3 // size % 3 for step in steps]
        yield {"values": [step * unit for step in steps], "labels": labels}


@exhaustive(scaling, _columns, over="up to 6 rows with any labels of two classes, and 30 columns of three classes")
def entropy_cuts(instance: Instance, fca: Any) -> Checks:
    values, labels = zip(*sorted(zip(instance["values"], instance["labels"], strict=True)), strict=True)
    column, classes = np.array([math.nan, *instance["values"]]), np.array([0, *instance["labels"]])
    cut_at = {
        place: float(learning.cut_between(Fraction(low), Fraction(high)))
        for place, (low, high) in enumerate(pairwise(values), 1)
        if low < high
    }
    ends = [0, len(values)]
    with interpreted("learning.cuts"):
        none = fca.entropy_cuts(column, classes, 0)
    yield expect([], none, "no cuts")
    for most in range(1, 8):
        held = {(a, b): learning.entropy(labels[a:b]) * (values[a] < values[b - 1]) for a, b in pairwise(ends)}
        fullest = [part for part in held if held[part] > max(max(held.values()) - learning.ROUNDING, 0)]
        further = [[a + place] for a, b in fullest for place in learning.places_to_cut(values[a:b], labels[a:b])]
        choices = [sorted(ends + new) for new in further or [[]]]
        allowed = [[cut_at[place] for place in choice[1:-1]] for choice in choices]
        found = fca.entropy_cuts(column, classes, most)
        yield expect(found if found in allowed else allowed[0], found, f"at most {most} cuts")
        with interpreted("learning.cuts"):
            plainly = fca.entropy_cuts(column, classes, most)
        yield expect(True, plainly in allowed, "the same with every index checked")
        ends = choices[allowed.index(found)]


@exhaustive(
    scaling, [-1e300, -2.5, 0.0, 1e-300, 0.1, 1.0, 2.0**53], over="two values, from next to each other to far apart"
)
def a_cut_separates(low: float, fca: Any) -> Checks:
    for high in math.nextafter(low, math.inf), low + abs(low) / 3 + 1e-9, abs(low) + 1e3 + abs(low), math.inf:
        (cut,) = fca.entropy_cuts(np.array([low, high]), np.array([0, 1]), 1)
        yield expect(True, low < cut <= high and math.isfinite(cut), f"{cut} lies between {low} and {high}")


@exhaustive(scaling, [{"levels": 4096}], over="the most levels that a scale may have, and one more")
def the_limit_on_levels(instance: Instance, intervals: Code) -> Checks:
    most = instance["levels"]
    yield expect(2 * (most - 1), intervals(list(range(most - 1))).width, "the width")
    yield refuses(intervals, list(range(most)))
    yield refuses(fca.Nominal, range(most + 1))


control(
    scaling,
    "each cut belongs to the interval below it",
    intervals=lambda cuts: fca.Intervals([math.nextafter(cut, math.inf) for cut in cuts]),
)
control(
    scaling, "the order of the values is ignored", semilattice=lambda order: fca.Semilattice(dict.fromkeys(order, ()))
)
