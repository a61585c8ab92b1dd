"""`impl.block`: the block of Lemma 4, judged by replaying the strategy on the finished table."""

import random
from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from itertools import product
from typing import Any

from lemmata import verification
from lemmata.impl import inference
from lemmata.theory.podnieks import oracle
from lemmata.theory.podnieks.implementation import block
from lemmata.verification import bind, control, exhaustive, expect, strategy_from
from lemmata.verification.checking.evidence import DEFAULT_SEED
from lemmata.verification.proofs import shipped
from lemmata.verification.proofs.conforming import Checks, Code, Instance, admitted, asked, conforms

bind(block, block=shipped.block, inference=inference)


@exhaustive(
    block,
    lambda: asked("block", "tiny", "chosen", "large")() + asked("block", "generated")()[:40],
    over="every even mixture of orders of up to 3 indices, and the audit's harder mixtures",
    deep=asked("block", deep=True),
    given=admitted("block"),
)
def against_mixtures_of_orders(instance: Instance, block: Code) -> Any:
    return conforms("block", instance, block(**instance))


_BF = {"kind": "bf"}
# Each opponent, with the positions at which 4 functions are cut for k = 2 and e = 1/10, the probability of 2 changes
# there, and that of 3 changes with 7 functions. They were worked out by a separate program from the rule for cutting.
OPPONENTS: list[tuple[Instance, dict[int, int], str, str]] = [
    (_BF, {0: 1, 1: 2, 2: 3}, "7/24", "233/1260"),
    ({"kind": "least"}, {0: 1, 1: 2, 2: 3}, "1", "1"),
    ({"kind": "greatest"}, {3: 1, 2: 2, 0: 3}, "1", "1"),
    ({"kind": "restless"}, {0: 1, 1: 2, 2: 3}, "17/24", "4843/5040"),
    ({"kind": "lingering", "strategy": _BF}, {0: 1, 1: 5, 2: 9}, "7/24", "233/1260"),
    ({"kind": "reluctant", "strategy": _BF}, {0: 1, 1: 3, 2: 7}, "139/512", "4599067/27525120"),
    ({"kind": "hesitant", "strategy": _BF}, {0: 1, 1: 3, 2: 5}, "3/4", "71/140"),
]


def _contest(strategy: Instance, n: int, k: int, e: str = "1/10", prefix: Sequence[int] = (0,)) -> Instance:
    return {"strategy": strategy, "n": n, "k": k, "e": e, "prefix": prefix}


def _contests(sizes: range, drawn: int) -> list[Instance]:
    from lemmata.verification.checking.drawing import draw_instances

    contests = [_contest({"kind": "decoy"}, 4, k) for k in range(4)]
    for n in sizes:
        halving = {"kind": "bf", "prior": [2 ** (n - i) for i in range(n)]}
        for strategy, k in product([halving, *(strategy for strategy, *_ in OPPONENTS)], range(n)):
            slack = "1/50" if strategy["kind"] == "reluctant" else "0"  # that one never quite lets go
            contests += [_contest(strategy, n, k, "1/2", [1, 0, 1]), _contest(strategy, n, k, slack, [])]
    for n in 4, 5:
        strategies = draw_instances(verification.strategies(n), drawn, DEFAULT_SEED)
        contests += [_contest(strategy, n, n - 1 - place % 2) for place, strategy in enumerate(strategies)]
    return contests


CONTESTS: dict[str, Any] = {
    "instances": lambda: _contests(range(1, 5), 20),
    "over": "8 kinds of strategy with n <= 4, every k and two e, and generated strategies with n = 4 and 5",
    "deep": lambda: _contests(range(5, 7), 200),
}


def meets_lemma_4(built: Any, n: int, k: int, e: Fraction, start: Sequence[int], paths_on: Code) -> Checks:
    """Judge a block. `paths_on(rows, values)` is the law of the paths of the strategy that it was built against."""
    yield expect((n, False), (len(set(built.rows)), built.stalled), "the distinct functions, and whether it stalled")
    yield expect({tuple(start)}, {row[: len(start)] for row in built.rows}, "how the functions begin")
    truth = oracle.changes_at_least(k, paths_on(built.rows, built.rows[built.survivor]), built.rows, built.survivor)
    bounds = [(1 - e) * oracle.tail(n, k), built.certificate, truth]
    yield expect(list(map(str, sorted(bounds))), list(map(str, bounds)), "target <= certificate <= P{k or more}")


def _defeats(inference: Any, strategy: Any, n: int, k: int, e: str = "1/10", prefix: Sequence[int] = (0,)) -> Checks:
    built = inference.build_block(strategy, n, k, slack=Fraction(e), prefix=prefix)
    yield from meets_lemma_4(built, n, k, Fraction(e), prefix, partial(inference.path_law, strategy))


@exhaustive(block, **CONTESTS)
def against_any_strategy(instance: Instance, inference: Any) -> Checks:
    strategy, n, k, e, prefix = (instance[key] for key in ("strategy", "n", "k", "e", "prefix"))
    yield from _defeats(inference, strategy_from(strategy), n, k, e, prefix)


@exhaustive(block, [{"opponent": place} for place in range(len(OPPONENTS))], over="7 strategies, with n = 4 and 7")
def against_longer_runs(instance: Instance, inference: Any) -> Checks:
    for n, k in (4, 2), (7, 3):
        yield from _defeats(inference, strategy_from(OPPONENTS[instance["opponent"]][0]), n, k)


@exhaustive(block, [{"whim": seed} for seed in range(4)], over="four strategies that mind their history, with n = 4")
def against_superstition(instance: Instance, inference: Any) -> Checks:
    for k in range(4):
        yield from _defeats(inference, inference.Superstitious(instance["whim"]), 4, k)


def joint_laws() -> list[Instance]:
    rng = random.Random(DEFAULT_SEED)
    return [
        {"alive": r, "masses": [[rng.choice((0, 1, 2, 9)) for _ in range(k + 1)] for _ in range(r)]}
        for r in range(2, 8)
        for k in range(r)
        for _ in range(3)
    ]


def chosen_cut(alive: int, masses: list[list[int]]) -> tuple[int, list[Fraction]]:
    """Return the index that is cut, and the potential of each: the mass of k hits, if the later cuts hit as Z does."""
    from lemmata.impl.inference.block import choose_cut

    holdings = {(held, hits): mass for held in range(alive) for hits, mass in enumerate(masses[held])}
    k = len(masses[0]) - 1
    tails = [oracle.tail(alive - 1, changes) for changes in range(k + 1)]
    potentials = [
        sum((mass * tails[max(k - hits - (held == cut), 0)] for (held, hits), mass in holdings.items()), Fraction(0))
        for cut in range(alive)
    ]
    return choose_cut(dict(holdings.items()), range(alive), tails), potentials


JOINT_LAWS = "81 joint laws of the hypothesis and the hits, with up to 7 functions alive"


@exhaustive(block, joint_laws, over=JOINT_LAWS)
def a_cut_loses_no_potential(instance: Instance) -> Any:
    # The certificate's bound rests on this: the potential before a cut is the mean of those after each possible one.
    cut, potentials = chosen_cut(**instance)
    return expect(True, potentials[cut] * len(potentials) >= sum(potentials), f"cutting {cut} is as good as the mean")


SIZES = [{"functions": n} for n in (*range(1, 10), 16, 33)]


@exhaustive(block, SIZES, over="uniform BF and a strategy that never learns, with n up to 9, 16 and 33")
def bounds_and_stalls(instance: Instance, inference: Any) -> Checks:
    n = instance["functions"]
    truth, built = oracle.tail(n, n // 4), inference.build_block(inference.BF(), n, n // 4, slack=Fraction(1, 10))
    yield expect(True, truth * 9 / 10 <= built.certificate <= truth, "the certificate against uniform BF")
    if n > 2:
        stubborn = inference.build_block(inference.Reluctant(inference.Enumeration(), stay=1), n, n - 1, patience=3)
        yield expect((True, None, None), (stubborn.stalled, stubborn.certificate, stubborn.survivor), "a stall")


@exhaustive(block, [{"defaults": 3}], over="three functions, with every option left out")
def with_no_options(instance: Instance, inference: Any) -> Checks:
    n, least = instance["defaults"], inference.Enumeration()
    for built in inference.LazyBlock(least, n, 1).finish(), inference.build_block(least, n, 1):
        slack = 1 - built.target / oracle.tail(n, 1)
        yield from meets_lemma_4(built, n, 1, slack, built.prefix, partial(inference.path_law, least))


control(
    block,
    "the block is a fixed comb, whatever the strategy",
    block=lambda orders, weights, k, prefix: [prefix + row[1:] for row in oracle.comb(len(orders[0]))],
)
