"""The size of a sample, the budgets of induction, and the first voters."""

import math
from collections import Counter
from fractions import Fraction
from itertools import repeat
from typing import Any
from unittest.mock import patch

from lemmata.impl import fca
from lemmata.theory.vinogradov.library import budgets, sample_size, voters
from lemmata.verification import bind, control, exhaustive, expect
from lemmata.verification.proofs.altered import altered
from lemmata.verification.proofs.conforming import Checks, Code, Instance, refuses
from lemmata.verification.proofs.vinogradov.learning.induction import HOPELESS, ballots, hopeless, tallied

bind(sample_size, fca=fca)
bind(budgets, fca=fca)
bind(voters, tally=tallied)


@exhaustive(
    sample_size,
    [{"attributes": n, "one in": k, "halvings": h} for n in (0, 5, 300) for k in (2, 3, 7, 10) for h in (1, 3, 20)],
    over="0, 5 and 300 attributes, with four values of epsilon and three of delta",
)
def the_size_of_a_sample_is_rounded_up(instance: Instance, fca: Any) -> Checks:
    n, k, halvings = instance["attributes"], instance["one in"], instance["halvings"]
    above = 2 * (n + 1) + 2 * halvings
    epsilon = above / (k * above + Fraction(1, 3))  # so that the quotient is a third past a whole number
    yield expect(k * above + 1, fca.sample_size(n, float(epsilon), 2.0**-halvings), "N")
    asked = fca.induce(fca.Context.from_rows([[]], n), [], epsilon=float(epsilon), delta=2.0**-halvings, candidates=[])
    yield expect(k * above + 1, asked.requested, "the hypotheses that induction asks for")
    yield expect(8 * above, fca.sample_size(n, 1 / 8, 2.0**-halvings), "N, where floats hold the quotient exactly")


def _searched_in(fca: Any, task: tuple[Any, list[Any]], parents: int, largest: int, objects: int) -> Checks:
    """Require that the search visits each set of up to `largest` of the objects once, and tries each larger by one."""
    steps = sum(math.comb(objects, size) + math.comb(objects, size + 1) for size in range(1, largest + 1))
    with patch("lemmata.impl.fca.learning.induction._SEARCH_STEPS", steps):
        proved = refuses(fca.induce, *task, 1, min_parents=parents, candidates=[0])
    with patch("lemmata.impl.fca.learning.induction._SEARCH_STEPS", steps - 1):
        given_up = fca.induce(*task, 1, min_parents=parents, candidates=[0])
    yield proved
    yield expect((1, False), (given_up.draws, given_up.complete), "with a step too few, the draws decide")


@exhaustive(budgets, HOPELESS, over="three contranominal scales, in which each object takes an attribute away")
def the_search_stops_at_counter_examples(instance: Instance, fca: Any) -> Checks:
    yield from _searched_in(fca, hopeless(**instance), instance["parents"], instance["parents"] - 1, instance["scale"])


@exhaustive(budgets, [{"petals": n} for n in (2, 3, 8, 30)], over="up to 30 objects, of which any two share the same")
def the_search_passes_over_what_takes_nothing_away(instance: Instance, fca: Any) -> Checks:
    n = instance["petals"]
    # A third object changes nothing, or 2^n sets would be visited. The empty row is the parent that is never to be had.
    positives = fca.Context.from_rows([[], *([petal, n] for petal in range(n))], n + 1)
    yield from _searched_in(fca, (positives, [[]]), n + 1, 2, n)


@exhaustive(budgets, [{"wanted": 3}, {"wanted": 1001}], over="3 and 1,001 hypotheses, when every draw is rejected")
def the_default_budget(instance: Instance, fca: Any) -> Any:
    found = fca.induce(fca.Context.from_marks("X./.X"), [[]], instance["wanted"], candidates=repeat(0))
    return expect((max(100_000, 100 * instance["wanted"]), 0), (found.draws, found.accepted), "draws and acceptances")


@exhaustive(budgets, [1, 65, 1000, 30_000], over="1, 65, 1,000 and 30,000 draws on the subsets of 5 attributes")
def no_run_is_drawn_twice(draws: int, fca: Any) -> Any:
    context = fca.Context.from_rows([[m for m in range(5) if m != g] for g in range(5)], 5)
    found = fca.induce(context, [], draws, seed=3).hypotheses
    runs = Counter(fca.sample(context, draws, seed=3).intent_masks())
    return expect(dict(runs), {concept.intent: times for concept, times in found.items()}, "the draws of the intent")


@exhaustive(voters, range(1, 9), over="every row of up to 8 attributes, against hypotheses of two classes")
def the_first_voters(width: int, tally: Code) -> Checks:
    for rows, hypotheses, nearest, voting in ballots(width):
        first = [[min(own, default=-1) for own in classes] for classes in voting]
        yield expect(first, tally(rows, width, hypotheses, nearest).first.tolist(), "the first voters on each row")


control(sample_size, "N is rounded down", fca=altered(fca, sample_size=lambda *bounds: fca.sample_size(*bounds) - 1))
control(
    budgets,
    "the budget is always 1,000 draws",
    fca=altered(fca, induce=lambda *task, **options: fca.induce(*task, max_draws=1000, **options)),
)
control(
    voters,
    "the hypotheses are numbered from the last",
    tally=lambda rows, width, hypotheses, nearest: tallied(rows, width, hypotheses[::-1], nearest),
)
