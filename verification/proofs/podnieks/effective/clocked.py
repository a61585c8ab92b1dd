"""`impl.block.effective`: machines that answer, late or never, each beside the exact law that it would have."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from itertools import product
from types import SimpleNamespace
from typing import Any

from lemmata.impl import inference
from lemmata.impl.chance import Chance
from lemmata.theory.podnieks import oracle
from lemmata.theory.podnieks.effective import block_effective
from lemmata.verification import bind, control, exhaustive, expect, strategy_from
from lemmata.verification.proofs.conforming import Checks, Code, Instance
from lemmata.verification.proofs.podnieks.implementation.blocks import meets_lemma_4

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


DIVERGENT: dict[str, Callable[[Any, Any, Chance], Any]] = {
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


def machine_named(name: str) -> Any:
    if guess := (DIVERGENT | {"coin by coin": _coin_by_coin, "slow": _slow}).get(name):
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
    rows, block = clocked(machine_named(name), n, k, Fraction(e), prefix)
    yield from _is_total(rows, block, n, prefix)
    yield from meets_lemma_4(block, n, k, Fraction(e), prefix, partial(inference.path_law, strategy_from(_LAWS[name])))


@exhaustive(block_effective, [{"diverges": name} for name in DIVERGENT], over="7 machines that do not identify")
def against_machines_that_do_not(instance: Instance, clocked: Code) -> Checks:
    rows, block = clocked(machine_named(instance["diverges"]), 3, 1, Fraction(1, 10), [1, 1])
    yield from _is_total(rows, block, 3, [1, 1])


WORKED = [{"worked": [3, 2, "155/1024"]}, {"worked": [4, 2, "35/128"]}, {"worked": [4, 3, "155/4096"]}]


@exhaustive(block_effective, WORKED, over="rejection with n = 3 and 4, after a longer gamma")
def against_rejection(instance: Instance, clocked: Code) -> Checks:
    n, k, _ = instance["worked"]
    e, prefix = Fraction(1, 10), [2, 0, 2, 0]
    _, block = clocked(machine_named("rejection"), n, k, e, prefix)
    yield from meets_lemma_4(block, n, k, e, prefix, partial(inference.path_law, inference.BF()))


def many_minded(state: Any, view: Any, chance: Chance) -> Any:
    """The greatest fitting index, in more different runs than the first ticks follow."""
    return inference.State(view.fitting[-1], chance.uniform(600) if state is None else state.memory)


@exhaustive(block_effective, [{"fuel": fuel} for fuel in (2, 3, 6)], over="7 machines on 2, 3 and 6 units of fuel")
def a_step_on_limited_fuel_ends(instance: Instance) -> Checks:
    from lemmata.impl.inference.fuel import answers

    view = inference.View(inference.Comb(3)).after(0)
    for name in DIVERGENT:
        seen = answers(machine_named(name), None, view, **instance).values()
        yield expect(True, min(seen, default=1) > 0 and sum(seen) <= 1, f"what is seen of '{name}' is part of a law")


@exhaustive(block_effective, [{"clock": clock} for clock in (2, 3)], over="1,089 runs, at the clocks 2 and 3")
def against_more_runs_than_a_tick_follows(instance: Instance) -> Any:
    def guess(state: Any, view: Any, chance: Chance) -> Any:
        memory = () if state is None else state.memory
        return inference.State(0, (*memory, chance.uniform(33))) if view.position < 2 else None

    prefix = (0,) * (instance["clock"] + 1)
    row = inference.ClockedBlock(SimpleNamespace(guess=guess), 2, 1, prefix=prefix).values(0, len(prefix) + 1)
    return expect((prefix, 1), (row[: len(prefix)], len(row) - len(prefix)), "gamma, and a value after it")


@exhaustive(block_effective, [{"minds": 600}], over="a machine with 600 runs")
def every_run_is_followed_in_the_end(instance: Instance) -> Checks:
    block = inference.ClockedBlock(SimpleNamespace(guess=many_minded), 2, 1, slack=0, prefix=[0]).finish(patience=32)
    yield from meets_lemma_4(block, 2, 1, Fraction(0), [0], partial(inference.path_law, inference.GreatestFitting()))


control(
    block_effective,
    "the block is built against uniform BF, whatever the machine",
    clocked=lambda machine, *lemma: _clocked(inference.RejectionBF(), *lemma),
)
