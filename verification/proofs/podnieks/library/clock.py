"""`impl.inference.clock`: the rations of the clocked block, each tried at its edge."""

from fractions import Fraction
from itertools import pairwise
from types import SimpleNamespace
from typing import Any

from lemmata.impl import inference
from lemmata.impl.chance import Chance
from lemmata.theory.podnieks.library import clock
from lemmata.verification import bind, control, exhaustive, expect
from lemmata.verification.proofs.altered import altered
from lemmata.verification.proofs.conforming import Checks, Instance
from lemmata.verification.proofs.podnieks.effective.clocked import DIVERGENT, WORKED, machine_named, many_minded

bind(clock, inference=inference)


@exhaustive(clock, WORKED, over="the worked examples, whose certificates a separate program found")
def worked_examples(instance: Instance, inference: Any) -> Any:
    n, k, certificate = instance["worked"]
    block = inference.ClockedBlock(machine_named("rejection"), n, k, slack=Fraction(1, 10), prefix=[0]).finish()
    return expect(Fraction(certificate), block.certificate, "the certificate")


@exhaustive(clock, [{"fuel": fuel} for fuel in (2, 3, 6)], over="the rations of 2, 3 and 6 units of fuel")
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


@exhaustive(clock, [{"up to": 7}], over="an endless loop, on 0 to 7 units of fuel")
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


@exhaustive(clock, [{"on its behalf": 5000}], over="a numbering whose values take more than a ration")
def only_the_machines_own_work_is_charged(instance: Instance) -> Any:
    from lemmata.impl.inference.fuel import answers

    def slow(index: int, position: int) -> int:
        return sum(0 for _ in range(instance["on its behalf"]))

    def guess(state: Any, view: Any, chance: Chance) -> Any:
        return inference.State(next(filter(view.fits, range(view.size))))

    view = inference.View(inference.Numbering(slow, size=1)).after(0)
    return expect({(inference.State(0), 0): 1}, answers(SimpleNamespace(guess=guess), None, view, 0), "the answers")


@exhaustive(clock, [{"clock": clock} for clock in (2, 3)], over="1,089 runs, at the clocks 2 and 3")
def a_tick_follows_its_ration_of_runs(instance: Instance) -> Any:
    time, followed = instance["clock"], set()

    def guess(state: Any, view: Any, chance: Chance) -> Any:
        memory = () if state is None else state.memory
        if view.position < 2:
            return inference.State(0, (*memory, chance.uniform(33)))
        followed.add(memory)
        return None

    inference.ClockedBlock(SimpleNamespace(guess=guess), 2, 1, prefix=[0] * (time + 1)).values(0, time + 2)
    return expect(256 * (time + 1), len(followed), "the runs that are followed")


@exhaustive(clock, [{"minds": 600}], over="a machine with 600 runs, and one that is silent")
def cuts_and_stalls_come_on_time(instance: Instance, inference: Any) -> Checks:
    block = inference.ClockedBlock(SimpleNamespace(guess=many_minded), 2, 1, slack=0).finish()
    yield expect(({1: 10}, 1), (block.cuts, block.certificate), "the cut at the first tick with 600 replays")
    silent = inference.ClockedBlock(machine_named("silent"), 2, 1)
    yield expect((True, 1 + 32), (silent.finish().stalled, silent.written), "a stall, after the default patience")


@exhaustive(clock, [{"diverges": name} for name in DIVERGENT], over="7 machines that do not identify")
def a_stall_certifies_nothing(instance: Instance, inference: Any) -> Any:
    block = inference.ClockedBlock(machine_named(instance["diverges"]), 3, 1, prefix=[1, 1]).finish(patience=12)
    return expect((True, None), (block.stalled, block.certificate), "whether it stalled, and the certificate")


def _running_ahead(machine: Any, n: int, k: int, prefix: list[int], **options: Any) -> Any:
    return inference.ClockedBlock(machine, n, k, prefix=prefix * 20, **options)


control(clock, "the clock starts at 20", inference=altered(inference, ClockedBlock=_running_ahead))
