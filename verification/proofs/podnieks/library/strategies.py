"""`impl.inference.strategies`: what a strategy sees, what is refused, and the strategies other than BF."""

from fractions import Fraction
from typing import Any, NamedTuple

from lemmata.impl import inference
from lemmata.theory.podnieks import oracle
from lemmata.theory.podnieks.library import strategies
from lemmata.verification import bind, control, exhaustive, expect, small_numberings
from lemmata.verification.proofs.altered import altered
from lemmata.verification.proofs.conforming import Checks, Instance, admitted, refuses
from lemmata.verification.proofs.podnieks.effective.diagonal import opponents, prefix_of
from lemmata.verification.proofs.podnieks.implementation.law import COMBS, LONG, TABLES, continued

bind(strategies, inference=inference)


class Always(NamedTuple):
    law: Any

    def transitions(self, state: Any, view: Any) -> Any:
        return self.law


@exhaustive(strategies, LONG, over="combs of 60 and 260 functions")
def the_least_and_the_greatest(instance: Instance, inference: Any) -> Checks:
    size = instance["long"]
    comb, values = inference.Comb(size), [0] * size
    for strategy, path in (inference.Enumeration(), range(size)), (inference.GreatestFitting(), [size - 1] * size):
        yield expect({tuple(path): 1}, inference.path_law(strategy, comb, values), "the path")
        yield expect(
            [*[0] * oracle.mind_changes(tuple(path)), 1], inference.change_law(strategy, comb, values), "the changes"
        )


@exhaustive(
    strategies,
    lambda: small_numberings(2, 2, outside=True),
    over="every binary table of up to 2 functions and 2 values",
    given=admitted("bf"),
)
def what_a_strategy_sees(instance: Instance, inference: Any) -> Checks:
    table, values = instance["table"], instance["values"]
    view, indices = inference.View(table), range(len(table))
    for m, value in enumerate(values):
        view, fitting = view.after(value), sorted(oracle.fitting(table, values[: m + 1]))
        yield expect((m, fitting), (view.position, list(view.fitting)), "m and E_m")
        yield expect(fitting, [n for n in (None, -1, *indices, len(table)) if view.fits(n)], "the indices that fit")
        yield expect([row[m] for row in table], [view.tau(n, m) for n in indices], "the latest column")
        yield refuses(view.tau, 0, m + 1)
    fits = [oracle.fitting(table, values[: m + 1]) for m in range(len(values))]
    for strategy, choose in (inference.Enumeration(), min), (inference.GreatestFitting(), max):
        path = tuple(choose(fitting, default=None) for fitting in fits)
        yield expect({path: 1}, inference.path_law(strategy, table, values), f"the path of the {choose.__name__}imum")
    first, second = inference.State(0), inference.State(None)
    for no_law in {first: 2, second: -1}, {first: Fraction(1, 2)}, {first: 1.0}, {0: 1}:
        yield refuses(inference.path_law, Always(no_law), table, values)
    yield refuses(inference.Rows, [*table, [-1] * len(table[0])])


def _consistency(inference: Any, numbering: Any, table: Any, prior: Any, values: list[int]) -> Checks:
    empty = next((m for m in range(len(values)) if not oracle.fitting(table, values[: m + 1])), None)
    unfit = inference.first_inconsistency(inference.BF(prior), numbering, values)
    yield expect(empty, unfit and unfit[0], "the first undefined hypothesis")
    for path in oracle.bf_paths(table, prior, values):
        yield expect(None not in path, inference.is_consistent(path, numbering, values), f"whether {path} fits")


@exhaustive(strategies, **TABLES)
def consistency_on_tables(instance: Instance, inference: Any) -> Checks:
    yield from _consistency(inference, instance["table"], *continued(**instance))


@exhaustive(strategies, COMBS, over="the combs of up to 4 functions, on any binary values")
def consistency_and_priors_on_combs(instance: Instance, inference: Any) -> Checks:
    size = instance["comb"]
    yield from _consistency(inference, inference.Comb(size), oracle.comb(size), [1] * size, instance["values"])
    yield refuses(inference.BF, [1] * size + [0])
    yield refuses(inference.path_law, inference.BF([1] * (size + 1)), inference.Comb(size), instance["values"])


@exhaustive(strategies, [{"budget": budget} for budget in (1, 2, 5)], over="budgets of 1, 2 and 5 indices")
def enumeration_within_its_budget(instance: Instance, inference: Any) -> Checks:
    budget = instance["budget"]
    learner = inference.Learner(inference.Enumeration(budget=budget), lambda n, m: n // (budget if m < 1 else 1))
    yield refuses(learner.feed, 2)
    yield expect(budget, learner.feed(1), "the least index that fits, at the end of the budget")
    yield refuses(learner.feed, 2 * budget + 1)


@exhaustive(strategies, [{"stray": i} for i in range(3)], over="3 strategies, on values that leave every block")
def waiting_for_the_prefix(instance: Instance, inference: Any) -> Any:
    gamma, strategy = prefix_of(instance["stray"], 1), inference.AfterPrefix(inference.GreatestFitting())
    path = (0,) * (len(gamma) - 1) + (oracle.code(instance["stray"], 1, 1), None, None)
    return expect({path: 1}, inference.path_law(strategy, inference.Diagonal(opponents()), [*gamma, 2, 0]), "the path")


@exhaustive(strategies, [{"whim": seed} for seed in range(4)], over="four whims, on a comb of 4 functions")
def superstition_keeps_what_fits(instance: Instance, inference: Any) -> Checks:
    for path in inference.path_law(inference.Superstitious(instance["whim"]), oracle.comb(4), [0] * 4):
        refuted = tuple(held == m for m, held in enumerate(path[:-1]))
        yield expect(refuted, oracle.change_events(path), "a mind change exactly at each refutation")


control(
    strategies,
    "the least index that fits is named in place of the greatest",
    inference=altered(inference, GreatestFitting=lambda: inference.Enumeration()),
)
