"""All that a machine can do in one step on limited fuel, whether or not it halts.

A unit of fuel pays for one call to the `Chance`, or for one more try. Instructions of the machine's own code are
rationed too, so that a loop without coins ends as well.

>>> from lemmata.impl.inference import Comb, RejectionBF
>>> found = answers(RejectionBF(), None, View(Comb(2)).after(0).after(0), fuel=1)
>>> found == {(None, 1): Fraction(1, 2), (State(1), 1): Fraction(1, 2)}
True
"""

import sys
from collections import deque
from collections.abc import Sequence
from fractions import Fraction
from operator import index
from types import FrameType
from typing import Any

from lemmata.impl.errors import InputError
from lemmata.impl.inference.machine import Machine, checked_guess
from lemmata.impl.inference.numbering import View
from lemmata.impl.inference.strategy import State, merged
from lemmata.impl.weights import Weight, choice_weights

REPLAYS_PER_UNIT = 64
INSTRUCTIONS_PER_UNIT = 1000


class _Interrupt(BaseException):
    """Stops a machine, past its `except Exception`. `weights` are those of the choice that it asked for, if any."""

    def __init__(self, weights: Sequence[Weight] | int = ()) -> None:
        self.weights = weights


class _Script:
    """A chance that makes the given choices, and then interrupts."""

    def __init__(self, choices: Sequence[int], instructions: int) -> None:
        self._choices, self._instructions = iter(choices), instructions

    def uniform(self, count: int) -> int:
        return self._choose(index(count))

    def weighted(self, weights: Sequence[Weight]) -> int:
        return self._choose(weights)

    def _choose(self, weights: Sequence[Weight] | int) -> int:
        choice = next(self._choices, None)
        if choice is None:
            raise _Interrupt(weights)
        return choice

    def play(self, machine: Machine, state: State | None, view: View) -> State | None:
        def enter(frame: FrameType, *_: object) -> Any:
            # Work done on the machine's behalf, such as building another block, is neither charged nor interrupted.
            caller = frame.f_back
            own = caller is not None and (caller.f_code is checked_guess.__code__ or caller.f_trace is charge)
            if not own or frame.f_globals.get("__name__", "").startswith("lemmata.impl."):
                return None
            frame.f_trace_opcodes = True  # `while True: pass` never reaches a new line
            return charge

        def charge(*_: object) -> Any:
            self._instructions -= 1
            if self._instructions < 0:
                raise _Interrupt
            return charge

        outer = sys.gettrace()
        sys.settrace(enter)
        try:
            return checked_guess(machine, state, view, self)
        finally:
            sys.settrace(outer)


def _check_hashable(state: State | None) -> None:
    try:
        hash(state)
    except TypeError as error:
        raise InputError(f"a clocked machine's memory must be hashable, such as a tuple ({error}).") from None


def answers(machine: Machine, state: State | None, view: View, fuel: int) -> dict[tuple[State | None, int], Fraction]:
    """Return the probability of each answer and its cost. What is missing from 1 was not seen to answer.

    The search is breadth-first and its ration grows with `fuel`, so every run that answers is seen in the end.
    """
    found: list[tuple[tuple[State | None, int], Fraction]] = []
    scripts: deque[tuple[tuple[int, ...], Fraction]] = deque([((), Fraction(1))])
    room = REPLAYS_PER_UNIT * (fuel + 1)
    while scripts:
        choices, mass = scripts.popleft()
        try:
            answer = _Script(choices, INSTRUCTIONS_PER_UNIT * (fuel + 1)).play(machine, state, view)
            _check_hashable(answer)
            found.append(((answer, max(len(choices), int(answer is None))), mass))
        except _Interrupt as interrupt:
            weights = interrupt.weights
            count = weights if isinstance(weights, int) else len(weights)
            if len(choices) < fuel and 0 < count <= room:
                room -= count
                whole = choice_weights([1] * count if isinstance(weights, int) else weights)
                total = sum(whole)
                scripts += [((*choices, at), mass * weight / total) for at, weight in enumerate(whole) if weight]
    return merged(found)
