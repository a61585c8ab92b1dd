"""`impl.induction`: the loop of induction, prediction and the vote, held against their definitions."""

import math
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from importlib import import_module
from itertools import combinations, product, repeat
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


@exhaustive(
    induction,
    [{"attributes": n, "one in": k, "halvings": h} for n in (0, 5, 300) for k in (2, 3, 7, 10) for h in (1, 3, 20)],
    over="0, 5 and 300 attributes, with four values of epsilon and three of delta",
)
def the_size_of_a_sample_is_rounded_up(instance: Instance) -> Any:
    n, k, halvings = instance["attributes"], instance["one in"], instance["halvings"]
    above = 2 * (n + 1) + 2 * halvings
    epsilon = above / (k * above + Fraction(1, 3))  # so that the quotient is a third past a whole number
    return expect(k * above + 1, fca.sample_size(n, float(epsilon), 2.0**-halvings), "N")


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
