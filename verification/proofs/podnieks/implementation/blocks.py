"""`impl.block`: the block of Lemma 4, judged by replaying the strategy on the finished table."""

import random
from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from itertools import product
from types import SimpleNamespace
from typing import Any

from lemmata import verification
from lemmata.impl import inference
from lemmata.theory.laws import image, probability
from lemmata.theory.podnieks import oracle
from lemmata.theory.podnieks.implementation import block
from lemmata.verification import bind, control, exhaustive, expect, strategy_from
from lemmata.verification.checking.evidence import DEFAULT_SEED
from lemmata.verification.proofs import shipped
from lemmata.verification.proofs.conforming import Checks, Code, Instance, admitted, asked, conforms, refuses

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
_OPPONENTS: list[tuple[Instance, dict[int, int], str, str]] = [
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
        for strategy, k in product([halving, *(strategy for strategy, *_ in _OPPONENTS)], range(n)):
            slack = "1/50" if strategy["kind"] == "reluctant" else "0"  # that one never quite lets go
            contests += [_contest(strategy, n, k, "1/2", [1, 0, 1]), _contest(strategy, n, k, slack, [])]
    for n in 4, 5:
        strategies = draw_instances(verification.strategies(n), drawn, DEFAULT_SEED)
        contests += [_contest(strategy, n, n - 1 - place % 2) for place, strategy in enumerate(strategies)]
    return contests


def _play(inference: Any, strategy: Instance, n: int, k: int, e: str, prefix: list[int]) -> tuple[Any, Any]:
    """Return the block, and the law of the strategy's paths on the survivor of the finished table."""
    built = inference.build_block(strategy_from(strategy), n, k, slack=Fraction(e), prefix=prefix)
    return built, inference.path_law(strategy_from(strategy), built.rows, built.rows[built.survivor])


@exhaustive(
    block,
    lambda: _contests(range(1, 5), 20),
    over="8 kinds of strategy with n <= 4, every k and two e, and generated strategies with n = 4 and 5",
    deep=lambda: _contests(range(5, 7), 200),
)
def against_any_strategy(instance: Instance, inference: Any) -> Checks:
    n, k, e, prefix = instance["n"], instance["k"], Fraction(instance["e"]), instance["prefix"]
    built, paths = _play(inference, **instance)
    yield expect((n, False), (len(set(built.rows)), built.stalled), "the distinct functions, and whether it stalled")
    start = tuple(prefix) or (0,)
    yield expect({start}, {row[: len(start)] for row in built.rows}, "how the functions begin")
    yield expect(max(built.cuts.values(), default=len(start) - 1) + 1, len(built.rows[0]), "the length of the rows")
    yield expect((1 - e) * oracle.tail(n, k), built.target, "the target")
    hits = image(paths, lambda path: sum(path[position - 1] == index for index, position in built.cuts.items()))
    yield expect(probability(hits, lambda count: count >= k), built.certificate, "the certificate, P{k or more hits}")
    bounds = [built.target, built.certificate, oracle.changes_at_least(k, paths, built.rows, built.survivor)]
    yield expect(
        list(map(str, sorted(bounds))), list(map(str, bounds)), "target <= certificate <= P{k or more changes}"
    )
    lazy = inference.LazyBlock(strategy_from(instance["strategy"]), n, k, slack=e, prefix=prefix)
    width = len(built.rows[0]) + 1
    yield expect([(*row, 0) for row in built.rows], [lazy.values(index, width) for index in range(n)], "the lazy rows")


@exhaustive(block, [{"opponent": place} for place in range(len(_OPPONENTS))], over="the worked examples, n = 4 and 7")
def worked_examples(instance: Instance, inference: Any) -> Checks:
    strategy, cuts, *chances = _OPPONENTS[instance["opponent"]]
    for (n, k), chance in zip([(4, 2), (7, 3)], chances, strict=True):
        built = inference.build_block(strategy_from(strategy), n, k)
        if n == 4:
            yield expect(cuts, built.cuts, "the cut")
        paths = inference.path_law(strategy_from(strategy), built.rows, built.rows[built.survivor])
        yield expect(Fraction(chance), oracle.changes_at_least(k, paths, built.rows, built.survivor), f"P at n = {n}")


@exhaustive(block, [{"whim": seed} for seed in range(4)], over="the decoy, and four strategies that mind their history")
def opponents_with_a_purpose(instance: Instance, inference: Any) -> Checks:
    built = inference.build_block(inference.Decoy(), 4, 3)
    yield expect(({0: 1, 2: 2, 3: 3}, Fraction(3, 10)), (built.cuts, built.certificate), "the block for the decoy")
    for path in inference.path_law(inference.Superstitious(instance["whim"]), oracle.comb(4), [0] * 4):
        refuted = tuple(held == m for m, held in enumerate(path[:-1]))
        yield expect(refuted, oracle.change_events(path), "a mind change exactly at each refutation")
    for steps in 1, 2, 3:  # the second cut comes steps + 1 columns after the first
        stalls = inference.build_block(
            inference.Lingering(inference.Enumeration(), steps=steps), 3, 2, patience=3
        ).stalled
        yield expect(steps + 1 > 3, stalls, f"whether a patience of 3 runs out on {steps} steps of lingering")


def _holdings() -> list[Instance]:
    rng = random.Random(DEFAULT_SEED)
    return [
        {"alive": r, "masses": [[rng.choice((0, 1, 2, 9)) for _ in range(k + 1)] for _ in range(r)]}
        for r in range(2, 8)
        for k in range(r)
        for _ in range(3)
    ]


@exhaustive(block, _holdings, over="81 joint laws of the hypothesis and the hits, with up to 7 functions alive")
def the_cut_has_the_greatest_potential(instance: Instance) -> Any:
    from lemmata.impl.inference.block import choose_cut

    alive, masses = range(instance["alive"]), instance["masses"]
    holdings = {(held, hits): mass for held in alive for hits, mass in enumerate(masses[held])}
    k = len(masses[0]) - 1
    tails = [oracle.tail(len(alive) - 1, changes) for changes in range(k + 1)]

    def potential(cut: int) -> Any:
        return sum(mass * tails[max(k - hits - (held == cut), 0)] for (held, hits), mass in holdings.items())

    return expect(max(alive, key=potential), choose_cut(dict(holdings.items()), alive, tails), "the index to cut")


@exhaustive(block, [{"functions": n} for n in (*range(1, 10), 16, 33)], over="n up to 9, 16 and 33, with every k")
def tails_and_stalls(instance: Instance, inference: Any) -> Checks:
    n = instance["functions"]
    yield expect([oracle.tail(n, k) for k in range(n + 2)], [inference.tail(n, k) for k in range(n + 2)], "T_n(k)")
    yield expect(oracle.tail(n, n // 4), inference.build_block(inference.BF(), n, n // 4).certificate, "uniform BF")
    yield expect([0, 0], [inference.tail(n, 2**40), inference.tail(2**40, 2**40 + n)], "more changes than functions")
    for k in range(n + 2):
        low, high = inference.enclose_tail(n, k)
        yield expect(
            True, low <= oracle.tail(n, k) <= high <= low + Fraction(1, 10**12), f"T_n({k}) is enclosed tightly"
        )
    yield refuses(inference.build_block, inference.BF(), n, n)
    yield refuses(inference.build_block, inference.BF(), n, 0, slack=1)
    if n > 2:
        stubborn = inference.build_block(inference.Reluctant(inference.Enumeration(), stay=1), n, n - 1, patience=3)
        yield expect((True, None, None), (stubborn.stalled, stubborn.certificate, stubborn.survivor), "a stall")


@exhaustive(block, [{"defaults": 3}], over="three functions, with every option left out")
def the_defaults(instance: Instance, inference: Any) -> Checks:
    n, least = instance["defaults"], inference.Enumeration()
    lazy, sampled = inference.LazyBlock(least, n, 1).finish(), inference.sample_block(least, n, 1)
    clocked = inference.ClockedBlock(least, n, 1).finish()
    for built in lazy, sampled, clocked, inference.build_block(least, n, 1), inference.bf_block(n, 1):
        yield expect(((0,), Fraction(9, 10) * oracle.tail(n, 1)), (built.prefix, built.target), "gamma and the target")
    yield expect(2000, inference.score_block(least, sampled).runs, "the number of runs")


@exhaustive(block, [{"gamma": length} for length in (1, 2, 5, 300)], over="prefixes of 1, 2, 5 and 300 values")
def the_prefix_only_shifts_the_block(instance: Instance, inference: Any) -> Checks:
    prefix = [at % 3 for at in range(instance["gamma"])]
    lingering = inference.Lingering(inference.Enumeration(), steps=2)
    for build in inference.build_block, partial(inference.sample_block, runs=2, seed=1):
        built = build(lingering, 3, 2, prefix=prefix)
        yield expect({0: len(prefix), 1: len(prefix) + 3}, built.cuts, "the cuts")
    undefined = SimpleNamespace(transitions=lambda *_: {inference.State(None): 1})
    stubborn = inference.Reluctant(inference.Enumeration(), stay=1)
    for patience, (cuts, strategy) in product((1, 4, None), enumerate([undefined, stubborn])):
        lazy = inference.LazyBlock(strategy, 3, 2, prefix=prefix)
        made = len(lazy.finish(patience=patience).cuts)
        yield expect((cuts, len(prefix) + cuts + (patience or 200)), (made, lazy.written), "the columns of a stall")


control(
    block,
    "the block is a fixed comb, whatever the strategy",
    block=lambda orders, weights, k, prefix: [prefix + row[1:] for row in oracle.comb(len(orders[0]))],
)
