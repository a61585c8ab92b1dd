"""What the examinations of all functions share: once a fault is seen, find the least that it takes to see it again."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile
from typing import Generic, TypeVar

from lemmata.verification.audit.process import UNASKED
from lemmata.verification.audit.report import SAVED, Finding, Plot, Stage
from lemmata.verification.audit.session import Call, Session
from lemmata.verification.conformance import Fault, Instance, Kind, Property
from lemmata.verification.conformance.faults import Faulty
from lemmata.verification.conformance.shrinking import shorter

Examined = TypeVar("Examined", bound=Property)

# What the shrinking of one fault may cost: restarts of the subject, waits for a hang, and attempts in all.
_RESTARTS, _WAITS, _ATTEMPTS = 40, 4, 2000
_MOST_EARLIER_CALLS = 20
_OUT_OF_STEP = "Later replies then seem to answer the wrong requests. Write any other JSON to standard error."


@dataclass(frozen=True)
class Failure:
    """A fault, and the call that shows it after the `earlier` ones in a fresh process.

    A `statistical` fault lies in no single answer. It was certain after `draws` draws from the stream `seed`.
    It is not `isolated` if those calls were not seen to be enough.
    """

    call: Call
    fault: Fault
    seed: int | None = None
    draws: int = 0
    statistical: bool = False
    earlier: tuple[Call, ...] = ()
    mistake: str | None = None
    note: str | None = None
    isolated: bool = True

    @property
    def stalls(self) -> bool:
        """Say whether it takes a long wait to see this fault."""
        return self.fault.kind in (Kind.HANG, Kind.FLOOD) or self.fault.variety == "stray"

    @property
    def kills(self) -> bool:
        """Say whether the subject has to be started again after this fault."""
        return self.fault.variety == "process"


@dataclass
class Examination(ABC, Generic[Examined]):
    """The audit of one function. What it has found so far stays in its fields if the budget ends."""

    property: Examined
    session: Session
    seed: int
    deep: bool
    tell: Callable[[float, float, str], None]
    stages: list[Stage] = field(default_factory=list)
    failures: list[Failure] = field(default_factory=list)
    laws: list[Plot] = field(default_factory=list)
    replayable: bool | None = None
    history: list[Call] = field(default_factory=list)
    outside_limits: int = 0

    @abstractmethod
    def run(self) -> None:
        """Go through the stages, until one of them shows a fault."""

    @abstractmethod
    def retry(self, finding: Finding, share: float) -> Failure | None:
        """Look again for a saved finding, with this share of the false alarms that a replay may give."""

    @abstractmethod
    def repeat(self, failure: Failure) -> Failure | None:
        """Ask again what showed this failure."""

    @abstractmethod
    def attempt(self, instance: Instance, like: Failure, timeout: float | None) -> Failure | None:
        """Look for a fault like this one on a smaller instance."""

    def replay(self, saved: Sequence[Finding]) -> None:
        findings = [finding for finding in saved if self.property.admits(finding.instance)]
        self.outside_limits = len(saved) - len(findings)
        stage = Stage(SAVED)
        self.stages.append(stage)
        for done, finding in enumerate(findings):
            self.tell(done, len(findings), "saved findings")
            earlier = tuple(Call(finding.function, **call) for call in finding.earlier)
            self._start_afresh(earlier)
            if failure := self.retry(finding, 1 / len(findings)):
                out_of_step = finding.observed == UNASKED.observed and self._out_of_step(failure, earlier)
                self.failures.append(out_of_step or replace(failure, earlier=earlier, isolated=finding.isolated))
            stage.instances += 1
        if not self.failures and not all(finding.isolated for finding in findings):
            self.session.stop()
            self.run()

    def pin_down(self, position: int) -> None:
        """Replace a failure by the smallest one that also shows in a fresh process."""
        self.tell(0, 0, "shrinking a fault")
        original = self.failures[position]
        if original.fault == UNASKED or (not original.stalls and not self._recurs(original)):
            earlier = list(takewhile(lambda call: call != original.call, self.history))
            out_of_step = self._out_of_step(original, earlier)
            self.failures[position] = out_of_step or self._with_earlier_calls(original, earlier)
            return
        shrunk = self._shrunk(original)
        if shrunk.call is original.call or shrunk.stalls or self._recurs(shrunk):
            self.failures[position] = shrunk

    def _shrunk(self, original: Failure) -> Failure:
        smallest, attempts = original, _ATTEMPTS
        restarts = _WAITS if original.stalls else _RESTARTS

        def fails(instance: Instance) -> bool:
            nonlocal smallest, attempts, restarts
            if attempts <= 0 or restarts <= 0:
                raise StopShrinking
            attempts -= 1
            # A candidate that is cut off too soon is merely passed over, unless it is a hang that we are after.
            failure = self.attempt(instance, original, self.session.timeout / (10 if original.stalls else 100))
            if failure and (failure.stalls or failure.kills):
                restarts -= 4 if failure.stalls and not original.stalls else 1
            if failure and self.alike(failure.fault, original.fault):
                smallest = failure
                return True
            return False

        try:
            self.property.shrink(original.call.instance, fails)
        except StopShrinking:
            smallest = replace(smallest, note="Shrinking was cut short, so a smaller input may show this too.")
        if original.fault.kind is Kind.HANG and smallest.call is not original.call:
            # The wait for it was short, so this call may be only slow.
            smallest = replace(smallest, note=f"On a larger input there was {original.fault.observed}.", isolated=False)
        return smallest

    def alike(self, fault: Fault, original: Fault) -> bool:
        """Say whether two faults count as one, so that shrinking may go from the one to the other."""
        return fault.cause == original.cause

    def _start_afresh(self, earlier: Sequence[Call]) -> None:
        self.session.stop()
        for call in earlier:
            try:
                self.session.ask(call)
            except Faulty:
                continue  # only what these calls leave behind matters

    def _recurs(self, failure: Failure, earlier: Sequence[Call] = ()) -> Fault | None:
        """Return the fault of the same kind that a fresh process shows after these calls, if it shows one."""
        self._start_afresh(earlier)
        again = self.repeat(failure)
        if again and (again.fault.kind is failure.fault.kind or self.alike(again.fault, failure.fault)):
            return again.fault
        return None

    def _out_of_step(self, failure: Failure, earlier: Sequence[Call]) -> Failure | None:
        """Return the failure as a reply to no request, if the subject sends one. Its answer may then be another's."""
        # It is never `isolated`: whether one request shows it at once depends on when the further reply comes.
        unasked = Failure(failure.call, UNASKED, failure.seed, failure.draws, note=_OUT_OF_STEP, isolated=False)
        if not self.session.subject.adapter:  # lemmata writes an adapter's replies itself
            for calls in [(), earlier] if earlier else [()]:
                if self.session.replies_too_often([*calls, failure.call]):
                    return replace(unasked, earlier=tuple(calls[-_MOST_EARLIER_CALLS:]))
        return unasked if failure.fault == UNASKED else None

    def _with_earlier_calls(self, failure: Failure, earlier: list[Call]) -> Failure:
        """Return the failure with a few earlier calls that it needs: the subject keeps something between calls."""
        note = "It did not recur in a fresh process, so it depends on earlier calls or on chance."
        if not self._recurs(failure, earlier):
            return replace(failure, note=note, isolated=False)
        candidates = shorter(earlier)
        for _ in range(_RESTARTS):
            if (fewer := next(candidates, None)) is None:
                break
            if fewer and (fault := self._recurs(failure, fewer)):
                failure = replace(failure, fault=fault)
                earlier, candidates = fewer, (calls for calls in shorter(fewer) if calls)
        if len(earlier) > _MOST_EARLIER_CALLS:
            note = f"It shows only after some {len(earlier):,} earlier calls to one process, which the snippet lacks."
            return replace(failure, note=note, isolated=False)
        note = "It shows only after the earlier calls in the snippet, which leave some state or spoilt memory behind."
        return replace(failure, earlier=tuple(earlier), note=note)


class StopShrinking(Exception):
    """Shrinking has cost all that it may."""
