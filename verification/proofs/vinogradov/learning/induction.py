"""`impl.induction`: the loop of induction, prediction and the vote, held against their definitions."""

import math
from collections import Counter
from collections.abc import Iterator
from functools import partial
from importlib import import_module
from itertools import chain, combinations, product, repeat
from typing import Any
from unittest.mock import patch

import numpy as np

from lemmata.impl import fca
from lemmata.impl.chance import Chance
from lemmata.theory.laws import conditioned
from lemmata.theory.vinogradov import oracle
from lemmata.theory.vinogradov.learning import induction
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


bind(induction, induce=_induce, predict=lambda hypotheses, row: fca.predict(hypotheses, row))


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
    """Return each small context with no counter-example, and with each one beside one that has no attribute."""
    return [
        table | {"obstacles": obstacles}
        for table in small_contexts(size, empty=True)
        for obstacles in ([], *([fca.members(obstacle), []] for obstacle in range(1 << table["width"])))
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


HOPELESS = [{"scale": n, "parents": k} for n, k in ((4, 2), (6, 3), (7, 5))]


def hopeless(scale: int, parents: int) -> tuple[Any, list[Any]]:
    """Return the contranominal scale, and as counter-examples all that so many of its objects share."""
    return fca.Context(~np.eye(scale, dtype=bool)), list(combinations(range(scale), scale - parents))


@exhaustive(induction, HOPELESS, over="three hopeless tasks")
def a_hopeless_task_is_refused(instance: Instance, induce: Code) -> Any:
    with patch("lemmata.impl.fca.learning.induction._SEARCH_STEPS", math.inf):
        return refuses(induce, *hopeless(**instance), 1, min_parents=instance["parents"], candidates=[0])


@exhaustive(induction, [{"wanted": 3}, {"wanted": 1001}], over="3 and 1,001 hypotheses, when the last never comes")
def a_spent_budget_keeps_what_was_accepted(instance: Instance, induce: Code) -> Any:
    wanted = instance["wanted"]
    candidates = chain([0b01] * (wanted - 1), repeat(0))
    found = induce(fca.Context.from_marks("X./.X"), [[]], wanted, candidates=candidates, max_draws=2 * wanted)
    return expect(({(0b01, 0b01): wanted - 1}, False), (found.hypotheses, found.complete), "what was accepted")


@exhaustive(
    induction,
    asked("induce", "chosen", "large"),
    over="the audit's chosen and large tasks, on the compiled chain's own draws",
    given=admitted("induce"),
)
def the_loop_on_the_same_draws(instance: Instance, induce: Code) -> Checks:
    positives, obstacles = fca.Context.from_rows(instance["rows"], instance["width"]), instance["obstacles"]
    count = 16 * positives.width + 48  # enough to need several batches of draws
    found = induce(positives, obstacles, count, seed=3)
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


def ballots(width: int) -> Iterator[tuple[list[frozenset[int]], list[Any], bool, list[list[list[int]]]]]:
    """Yield all rows, some hypotheses, whether the nearest may vote, and the places of the voters by row and class."""
    rows = [frozenset(fca.members(row)) for row in range(1 << width)]
    for fragments, nearest in product((rows[:0:-5], rows[::-29][:3]), (False, True)):
        hypotheses = [fca.Hypothesis(at % 2, tuple(row), 1, (at + 1) / 2) for at, row in enumerate(fragments)]
        voters = []
        for row in rows:
            lacking = [len(fragment - row) for fragment in fragments]
            allowed = min(*lacking, 3 if nearest and row else 0)
            voters.append([[at for at in range(label, len(lacking), 2) if lacking[at] == allowed] for label in (0, 1)])
        yield rows, hypotheses, nearest, voters


def tallied(rows: list[frozenset[int]], width: int, hypotheses: list[Any], nearest: bool) -> Any:
    jury = import_module("lemmata.impl.fca.learning.voting").Jury(hypotheses, 2)
    return jury.tally(fca.Context.from_rows(rows, width), nearest=nearest)


@exhaustive(induction, range(1, 9), over="every row of up to 8 attributes, against hypotheses of two classes")
def the_compiled_vote(width: int) -> Checks:
    for rows, hypotheses, nearest, voters in ballots(width):
        tally, fragments = (
            tallied(rows, width, hypotheses, nearest),
            [frozenset(fragment) for _, fragment, *_ in hypotheses],
        )
        with interpreted("learning.voting"):
            plainly = tallied(rows, width, hypotheses, nearest)
        yield expect(tally.votes.tolist(), plainly.votes.tolist(), "the votes with every index checked")
        yield expect([oracle.predict(fragments, row) for row in rows], tally.met.tolist(), "the rows that meet one")
        votes = [[sum(hypotheses[at].weight for at in own) for own in classes] for classes in voters]
        yield expect(votes, tally.votes.tolist(), "the votes on each row")


control(
    induction,
    "concepts without parents are rejected",
    induce=lambda *arguments, **options: fca.induce(*arguments, **{"min_parents": 1} | options),
)
control(
    induction,
    "every hypothesis must lie inside the row",
    predict=lambda hypotheses, row: all(fca.predict([hypothesis], row) for hypothesis in hypotheses),
    witness={"hypotheses": [[0], [1]], "row": [0]},
)
