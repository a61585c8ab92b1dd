"""`impl.block.effective`: machines that answer, late or never, each beside the exact law that it would have."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import pairwise, product
from types import SimpleNamespace
from typing import Any

from lemmata.impl import inference
from lemmata.impl.chance import Chance
from lemmata.theory.podnieks import oracle
from lemmata.theory.podnieks.effective import block_effective
from lemmata.verification import bind, control, exhaustive, expect, strategy_from
from lemmata.verification.proofs.conforming import Checks, Code, Instance

_COLUMNS = 12


def _coin_by_coin(state: Any, view: Any, chance: Chance) -> Any:
    """Uniform BF on up to four functions, in one loop that can run for ever."""
    index = None if state is None else state.hypothesis
    while not view.fits(index):
        index = 2 * chance.uniform(2) + chance.uniform(2)
    return inference.State(index)


def _slow(state: Any, view: Any, chance: Chance) -> Any:
    """The greatest fitting index, after more work than the first ticks allow."""
    if state is None:
        for _ in range(1500):
            pass
    return inference.State(view.fitting[-1])


def _spinning(state: Any, view: Any, chance: Chance) -> Any:
    while True:
        pass


def _flipping(state: Any, view: Any, chance: Chance) -> Any:
    while True:
        chance.uniform(2)


def _half_lost(state: Any, view: Any, chance: Chance) -> Any:
    """Unless two coins both show heads, it never gives its first answer."""
    if state is None and chance.uniform(4):
        _spinning(state, view, chance)
    return inference.State(view.fitting[0])


_DIVERGENT: dict[str, Callable[[Any, Any, Chance], Any]] = {
    "silent": lambda state, view, chance: None,
    "spinning": _spinning,
    "flipping": _flipping,
    "half lost": _half_lost,
    "too wide": lambda state, view, chance: inference.State(view.size + chance.uniform(10**12)),
    "undefined": lambda state, view, chance: inference.State(None),
    "out of range": lambda state, view, chance: inference.State(view.size + chance.uniform(2)),
}
_BF = {"kind": "bf"}
_LAWS: dict[str, Instance] = {
    "rejection": _BF,
    "coin by coin": _BF,
    "slow": {"kind": "greatest"},
    "decoy": {"kind": "decoy"},
    "hesitant": {"kind": "hesitant", "strategy": _BF},
    "lingering": {"kind": "lingering", "strategy": _BF, "steps": 2},
    "superstitious": {"kind": "superstitious", "seed": 1},
}


def _machine(name: str) -> Any:
    if guess := (_DIVERGENT | {"coin by coin": _coin_by_coin, "slow": _slow}).get(name):
        return SimpleNamespace(guess=guess)
    return inference.RejectionBF() if name == "rejection" else strategy_from(_LAWS[name])


def _clocked(machine: Any, n: int, k: int, e: Fraction, prefix: Sequence[int]) -> tuple[list[Any], Any]:
    """Return the first columns of the functions, asked for one by one, and then the finished block."""
    lazy = inference.ClockedBlock(machine, n, k, slack=e, prefix=prefix)
    return [lazy.values(index, _COLUMNS) for index in range(n)], lazy.finish(patience=_COLUMNS)


bind(block_effective, clocked=_clocked)


def _is_total(rows: list[Any], block: Any, n: int, prefix: list[int]) -> Checks:
    yield expect([tuple(prefix)] * n, [row[: len(prefix)] for row in rows], "how the functions begin")
    finished = [tuple(oracle.tau(block.rows, index, at) for at in range(_COLUMNS)) for index in range(n)]
    yield expect(finished, rows, "the columns, which never change once written")


def _contests(sizes: Sequence[int]) -> list[Instance]:
    return [
        {"machine": name, "n": n, "k": k, "e": e, "prefix": prefix}
        for name, n in product(_LAWS, sizes)
        for k, (e, prefix) in product(range(n), [("1/10", [0]), ("1/2", [1, 0, 1])])
        # A loop over single coins has a tree too wide to search for the last decimals of a high k.
        if (name != "decoy" or n == 4) and (name != "coin by coin" or (n <= 4 and (k <= 1 or e == "1/2")))
    ]


@exhaustive(
    block_effective,
    lambda: _contests(range(1, 5)),
    over="7 machines that identify, with n <= 4, and two e and gamma",
    deep=lambda: _contests([5]),
)
def against_machines_that_identify(instance: Instance, clocked: Code) -> Checks:
    name, n, k, e, prefix = (instance[key] for key in ("machine", "n", "k", "e", "prefix"))
    rows, block = clocked(_machine(name), n, k, Fraction(e), prefix)
    yield from _is_total(rows, block, n, prefix)
    yield expect((n, False), (len(set(block.rows)), block.stalled), "the distinct functions, and whether it stalled")
    paths = inference.path_law(strategy_from(_LAWS[name]), block.rows, block.rows[block.survivor])
    truth = oracle.changes_at_least(k, paths, block.rows, block.survivor)
    bounds = [(1 - Fraction(e)) * oracle.tail(n, k), block.certificate, truth]
    yield expect(list(map(str, sorted(bounds))), list(map(str, bounds)), "target <= certificate <= P{k or more}")


@exhaustive(block_effective, [{"diverges": name} for name in _DIVERGENT], over="7 machines that do not identify")
def against_machines_that_do_not(instance: Instance, clocked: Code) -> Checks:
    rows, block = clocked(_machine(instance["diverges"]), 3, 1, Fraction(1, 10), [1, 1])
    yield from _is_total(rows, block, 3, [1, 1])
    yield expect((True, None), (block.stalled, block.certificate), "whether it stalled, and the certificate")


@exhaustive(
    block_effective,
    [{"worked": [3, 2, "155/1024"]}, {"worked": [4, 2, "35/128"]}, {"worked": [4, 3, "155/4096"]}],
    over="the worked examples, whose certificates a separate program found",
)
def worked_examples(instance: Instance, clocked: Code) -> Any:
    n, k, certificate = instance["worked"]
    return expect(Fraction(certificate), clocked(_machine("rejection"), n, k, Fraction(1, 10), [0])[1].certificate)


def _many_minded(state: Any, view: Any, chance: Chance) -> Any:
    """The greatest fitting index, in more different runs than the first ticks follow."""
    return inference.State(view.fitting[-1], chance.uniform(600) if state is None else state.memory)


@exhaustive(block_effective, [{"fuel": fuel} for fuel in (2, 3, 6)], over="the rations of 2, 3 and 6 units of fuel")
def rations_grow_with_the_clock(instance: Instance) -> Checks:
    from lemmata.impl.inference.fuel import answers

    fuel, view = instance["fuel"], inference.View(inference.Comb(1)).after(0)

    def seen(steps: int, *counts: int) -> Fraction:
        def guess(state: Any, view: Any, chance: Chance) -> Any:
            for _ in range(steps):
                pass
            for count in counts:
                chance.uniform(count)
            return inference.State(0)

        return sum(answers(SimpleNamespace(guess=guess), None, view, fuel).values(), Fraction(0))

    replays, instructions = 64 * (fuel + 1), 1000 * (fuel + 1)
    yield expect((1, 0), (seen(0, replays), seen(0, replays + 1)), "a choice within the ration, and one past it")
    yield expect(Fraction(1, 2), seen(0, 2, replays // 2), "two choices that share the ration")
    yield expect((1, 0), (seen(0, *[2] * fuel), seen(0, *[2] * (fuel + 1))), "as many coins as fuel, and one more")
    yield expect((1, 0), (seen(instructions // 8), seen(instructions // 2)), "a short loop, and a long one")


@exhaustive(block_effective, [{"up to": 7}], over="an endless loop, on 0 to 7 units of fuel")
def each_unit_of_fuel_buys_as_much(instance: Instance) -> Any:
    from lemmata.impl.inference.fuel import answers

    view, rounds = inference.View(inference.Comb(1)).after(0), [0] * (instance["up to"] + 1)

    def guess(state: Any, view: Any, chance: Chance) -> Any:
        while True:
            rounds[fuel] += 1

    for fuel in range(len(rounds)):
        answers(SimpleNamespace(guess=guess), None, view, fuel)
    gains = [after - before for before, after in pairwise([0, *rounds])]
    return expect(True, min(gains) > 0 and max(gains) - min(gains) <= 2, f"the further rounds, {gains}, are alike")


@exhaustive(block_effective, [{"on its behalf": 5000}], over="a numbering whose values take more than a ration")
def only_the_machines_own_work_is_charged(instance: Instance) -> Any:
    from lemmata.impl.inference.fuel import answers

    def slow(index: int, position: int) -> int:
        return sum(0 for _ in range(instance["on its behalf"]))

    def guess(state: Any, view: Any, chance: Chance) -> Any:
        return inference.State(next(filter(view.fits, range(view.size))))

    view = inference.View(inference.Numbering(slow, size=1)).after(0)
    return expect({(inference.State(0), 0): 1}, answers(SimpleNamespace(guess=guess), None, view, 0), "the answers")


@exhaustive(block_effective, [{"clock": clock} for clock in (2, 3)], over="1,089 runs, at the clocks 2 and 3")
def a_tick_follows_its_ration_of_runs(instance: Instance) -> Any:
    clock, followed = instance["clock"], set()

    def guess(state: Any, view: Any, chance: Chance) -> Any:
        memory = () if state is None else state.memory
        if view.position < 2:
            return inference.State(0, (*memory, chance.uniform(33)))
        followed.add(memory)
        return None

    inference.ClockedBlock(SimpleNamespace(guess=guess), 2, 1, prefix=[0] * (clock + 1)).values(0, clock + 2)
    return expect(256 * (clock + 1), len(followed), "the runs that are followed")


@exhaustive(block_effective, [{"minds": 600}], over="a machine with 600 runs, and one that is silent")
def every_run_is_followed_in_the_end(instance: Instance) -> Checks:
    block = inference.ClockedBlock(SimpleNamespace(guess=_many_minded), 2, 1, slack=0).finish()
    yield expect(({1: 10}, 1), (block.cuts, block.certificate), "the cut at the first tick with 600 replays")
    silent = inference.ClockedBlock(_machine("silent"), 2, 1)
    yield expect((True, 1 + 32), (silent.finish().stalled, silent.written), "a stall, after the default patience")


control(
    block_effective,
    "the block is built against uniform BF, whatever the machine",
    clocked=lambda machine, *lemma: _clocked(inference.RejectionBF(), *lemma),
)
