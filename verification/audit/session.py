"""The audit's side of the protocol: one JSON object a line, in each direction."""

import json
import re
import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

from lemmata.impl.errors import InputError
from lemmata.verification.audit.greeting import cannot_start, read_greeting
from lemmata.verification.audit.process import UNASKED, Child
from lemmata.verification.audit.subject import Subject
from lemmata.verification.conformance import PROPERTIES, Fault, Instance, Kind
from lemmata.verification.conformance.answers import malformed, read_list
from lemmata.verification.conformance.faults import Faulty
from lemmata.verification.conformance.notation import brief

_SLOWDOWN = 10  # how much slower than its last batch a sampler may become before it is taken to hang
_MARGIN = 3  # a shortened wait still allows for this many times the slowest answer so far
_LISTENING = 1 / 20  # the share of the timeout for which a further reply is awaited


class BudgetEnded(Exception):
    """The time that the user allowed is over."""


@dataclass(frozen=True)
class Call:
    """One request. That to a sampler has a `seed`, and asks for `repeat` answers."""

    function: str
    instance: Instance
    seed: int | None = None
    repeat: int = 1

    def request(self) -> dict[str, Any]:
        arguments = {name: self.instance[name] for name in PROPERTIES[self.function].parameters}
        draws = {} if self.seed is None else {"seed": self.seed, "repeat": self.repeat}
        return {"op": self.function, "args": arguments} | draws


class Session:
    """A subject that is started again whenever it has had to be stopped. Nothing waits past the `deadline`."""

    def __init__(self, subject: Subject, timeout: float, deadline: float) -> None:
        self.subject, self.timeout, self._deadline = subject, timeout, deadline
        self.printed = 0
        self._child: Child | None = None
        self._pace = self._slowest = 0.0

    def __enter__(self) -> Self:
        try:
            self.greeting = read_greeting(self.subject, self._start())
        except BaseException as error:
            self.stop()
            if isinstance(error, Faulty):
                raise cannot_start(self.subject, error.fault) from None
            raise
        return self

    def __exit__(self, error: type[BaseException] | None, *_: object) -> None:
        self.stop(grace=0 if error else 0.5)

    def ask(self, call: Call, timeout: float | None = None) -> list[Any]:
        """Return the `repeat` answers. Raise `Faulty` if there are none. A `timeout` shortens the usual wait."""
        if self._child is None:
            self._start()
        began = time.monotonic()
        # Code that compiles itself at its first call is slow again after each restart.
        patience = self.timeout if timeout is None else min(self.timeout, timeout + _MARGIN * self._slowest)
        patience += _SLOWDOWN * self._pace * (call.repeat - 1)
        reply = self._exchange(call.request(), patience)
        self._pace = (time.monotonic() - began) / call.repeat
        self._slowest = max(self._slowest, self._pace)
        if "result" not in reply:
            raise malformed('{"result": ...} or {"error": ...}', reply)
        if call.seed is None:
            return [reply["result"]]
        return read_list(reply["result"], f"a list with one answer for each of {call.repeat} repeats", call.repeat)

    def replies_too_often(self, calls: Sequence[Call]) -> bool:
        """Say whether a fresh process sends more replies than there are calls.

        A reply does not name its request, so one too many that comes late is taken for the answer to the next.
        """
        self.stop()
        for call in calls:
            try:
                self.ask(call)
            except Faulty as unanswered:
                if unanswered.fault == UNASKED:
                    return True
        patience = min(_LISTENING * self.timeout + _MARGIN * self._slowest, self.time_left())
        too_often = self._child is not None and self._child.replies_unasked(patience)
        self.stop()
        return too_often

    def time_left(self) -> float:
        """Return the seconds that remain of the budget. Raise `BudgetEnded` if there are none."""
        if (left := self._deadline - time.monotonic()) <= 0:
            raise BudgetEnded from None
        return left

    def stop(self, grace: float = 0) -> None:
        child, self._child = self._child, None
        if child:
            self.printed += child.printed
            child.close(grace)

    def _start(self) -> dict[str, Any]:
        try:
            self._child = Child(self.subject.command)
        except OSError as error:
            raise InputError(f"{self.subject.command[0]}: cannot be run: {error.strerror}.") from error
        # Loading libraries may take long even where calls are quick.
        return self._exchange({"op": "hello"}, max(self.timeout, min(10 * self.timeout, 10)))

    def _exchange(self, request: dict[str, Any], patience: float) -> dict[str, Any]:
        assert self._child
        patience = min(patience, self.time_left())
        try:
            line = self._child.exchange(json.dumps(request).encode(), patience, request.get("repeat", 1))
        except Faulty:
            self.stop()
            self.time_left()  # a wait that the budget cut short is no hang
            raise
        try:
            reply: dict[str, Any] = json.loads(line)
        except (ValueError, RecursionError):
            self.stop()  # the rest of the object may still be on its way
            observed = brief(line.decode(errors="replace").strip())
            raise Faulty(Fault(Kind.MALFORMED, "a whole JSON object on one line", observed, "process")) from None
        if reply.get("error"):  # a serialiser of records writes an empty one beside a result
            text = " ".join(str(reply["error"]).split())[:500]
            exception = re.match(r"\w+(Error|Exception)\b", text)
            raise Faulty(Fault(Kind.CRASH, "an answer", text, variety=exception[0] if exception else ""))
        return reply
