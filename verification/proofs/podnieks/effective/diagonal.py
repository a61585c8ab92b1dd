"""`impl.diagonal`: the numbering of Theorem 2, judged by running each strategy on it from the start."""

from collections.abc import Sequence
from fractions import Fraction
from functools import reduce
from itertools import count, product
from types import SimpleNamespace
from typing import Any

import mpmath

from lemmata.impl import inference
from lemmata.impl.chance import Chance
from lemmata.theory.laws import probability
from lemmata.theory.podnieks import oracle
from lemmata.theory.podnieks.effective import diagonal
from lemmata.verification import bind, control, exhaustive, expect
from lemmata.verification.proofs.conforming import Checks, Code, Instance

_BELOW, _COLUMNS = 2**7, 36


def _by_coins(state: Any, view: Any, chance: Chance) -> Any:
    """A machine with the law of AfterPrefix(BF())."""
    if state is not None and view.fits(state.hypothesis):
        return state
    return inference.State(view.fitting[chance.uniform(len(view.fitting))] if any(view.values) else 0)


def opponents() -> list[Any]:
    """Return strategies that identify, the fourth as a machine, and last a machine that never answers."""
    return [
        inference.Enumeration(),
        inference.AfterPrefix(inference.Lingering(inference.GreatestFitting(), steps=1)),
        inference.AfterPrefix(inference.Reluctant(inference.BF())),
        SimpleNamespace(guess=_by_coins),
        SimpleNamespace(guess=lambda *_: None),
    ]


def _numbering(strategies: Sequence[Any], **changes: int) -> "inference.Diagonal":
    return inference.Diagonal(strategies, **changes)


bind(diagonal, numbering=_numbering, inference=inference)


def prefix_of(i: int, j: int) -> tuple[int, ...]:
    pairs = ((both - second, second) for both in count() for second in range(both + 1))
    return (0,) * next(place for place, pair in enumerate(pairs) if pair == (i, j)) + (1,)


def _contests(levels: Sequence[int], changes: int) -> list[Instance]:
    return [{"i": i, "j": j, "k": k} for i in range(4) for j in levels for k in range(1, min(2**j, changes + 1))]


@exhaustive(
    diagonal,
    lambda: _contests([1, 2], 3) + _contests([3], 2)[:6],
    over="4 strategies with j <= 2 and every k, and 3 with j = 3 and k <= 2",
    deep=lambda: _contests([3], 4),
)
def each_strategy_is_defeated(instance: Instance, numbering: Code) -> Checks:
    i, j, k = instance["i"], instance["j"], instance["k"]
    tau = numbering(opponents(), changes=k)
    block, bad = tau.block(i, j), tau.bad_index(i, j)
    yield expect(False, block.stalled, "whether it stalled")
    yield expect((i, j, block.survivor), oracle.triple(bad), "the triple of the bad function")
    target = (1 - Fraction(1, 2**j)) * oracle.tail(2**j, k)
    yield expect(target, block.target, "the target")
    values = tau.values(bad, len(block.rows[0]))
    law = inference.AfterPrefix(inference.BF()) if i == 3 else opponents()[i]
    # Only hypotheses after the prefix are counted, or the first guess inside the block would be a change for free.
    paths, start = inference.path_law(law, tau, values), len(prefix_of(i, j)) - 1
    truth = probability(paths, lambda path: oracle.mind_changes(path[start:]) + (path[-1] != bad) >= k)
    bounds = [target, block.certificate, truth]
    yield expect(list(map(str, sorted(bounds))), list(map(str, bounds)), "target <= certificate <= P{k or more}")


@exhaustive(diagonal, [{"listed": 1}, {"listed": 5}], over=f"the indices below {_BELOW}, for 1 and 5 strategies")
def layout(instance: Instance, numbering: Code) -> Checks:
    listed = instance["listed"]
    tau, again = (numbering(opponents()[:listed], changes=2) for _ in range(2))
    backwards = {n: [again(n, m) for m in reversed(range(_COLUMNS))][::-1] for n in reversed(range(_BELOW))}
    for n in range(_BELOW):
        i, j, s = oracle.triple(n) or (0, 0, 0)
        expected = [0] * _COLUMNS
        if i < listed and j >= 1:
            block = tau.block(i, j)
            yield expect(
                (2**j, prefix_of(i, j)), (len(block.rows), block.rows[s][: len(prefix_of(i, j))]), f"B_{i},{j}"
            )
            expected = [oracle.tau(block.rows, s, m) for m in range(_COLUMNS)]
        yield expect(expected, [tau(n, m) for m in range(_COLUMNS)], f"tau_{n}")
        yield expect(expected, backwards[n], f"tau_{n}, asked for backwards")


@exhaustive(diagonal, [{"unbuilt": j} for j in (1, 12, 13, 30)], over="the prefixes of i = 1 and j = 1, 12, 13, 30")
def a_prefix_needs_no_block(instance: Instance, numbering: Code) -> Any:
    j = instance["unbuilt"]
    tau, gamma = numbering(opponents()), prefix_of(1, j)
    return expect(gamma, tau.values(oracle.code(1, j, 2**j - 1), len(gamma)), "how the last function begins")


@exhaustive(diagonal, [{"level": j} for j in (*range(1, 65), 100, 1000)], over="k_j for j <= 64, 100 and 1000")
def the_papers_k(instance: Instance, numbering: Code, inference: Any) -> Checks:
    j = instance["level"]
    with mpmath.workdps(60):
        ceiling = int(mpmath.ceil(mpmath.chop(j * mpmath.log(2) - mpmath.sqrt(j) * mpmath.log(j), tol=1e-50)))
    yield expect(ceiling, inference.paper_changes(j), "k_j")
    if j <= 4:
        yield expect(ceiling, numbering(opponents()).block(0, j).changes, "the k of a block")


@exhaustive(diagonal, [{"pair": [i, j]} for i in range(7) for j in range(6)], over="the prefixes of i < 7 and j < 6")
def the_indices_that_fit_a_prefix(instance: Instance, numbering: Code, inference: Any) -> Any:
    i, j = instance["pair"]
    view = reduce(inference.View.after, prefix_of(i, j), inference.View(numbering(opponents())))
    members = 2**j if i < len(opponents()) and j >= 1 else 0
    return expect(tuple(oracle.code(i, j, s) for s in range(members)), view.fitting, "E_m")


STRANGERS = [{"names": [i, j]} for i, j in product(range(3), (1, 2, 3)) if (i, j) != (1, 2)]


def strangers(names: list[int]) -> list[Any]:
    """Return three strategies that always name the first function of this block."""
    i, j = names
    return [SimpleNamespace(transitions=lambda *_: {inference.State(oracle.code(i, j, 0)): 1})] * 3


@exhaustive(diagonal, STRANGERS, over="B_1,2, against strategies that name one of 8 other blocks for ever")
def a_block_that_is_never_named(instance: Instance, numbering: Code) -> Checks:
    tau, gamma = numbering(strangers(**instance), changes=3), prefix_of(1, 2)
    rows = tau.block(1, 2, patience=3).rows
    for s in range(4):
        expected = (*gamma, *(oracle.tau(rows, s, len(gamma) + m) for m in range(3)))
        yield expect(expected, tau.values(oracle.code(1, 2, s), len(expected)), f"function {s}")


@exhaustive(diagonal, [{"stray": i} for i in range(3)], over="3 strategies, on values that leave every block")
def no_index_fits(instance: Instance, numbering: Code, inference: Any) -> Any:
    values = [*prefix_of(instance["stray"], 1), 2, 0]
    return expect((), reduce(inference.View.after, values, inference.View(numbering(opponents()))).fitting, "E_m")


control(
    diagonal,
    "every block is built against the first strategy",
    numbering=lambda strategies, **changes: _numbering([strategies[0]] * len(strategies), **changes),
)
