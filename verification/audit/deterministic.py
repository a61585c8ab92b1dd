"""The examination of a function whose every answer is right or wrong."""

from lemmata.verification.audit.examination import Examination, Failure
from lemmata.verification.audit.process import UNASKED
from lemmata.verification.audit.report import Finding, Stage
from lemmata.verification.audit.session import Call
from lemmata.verification.conformance import STAGES, Deterministic, Instance, Kind
from lemmata.verification.conformance.faults import Faulty

_MOST_DEATHS = 3


class DeterministicExamination(Examination[Deterministic]):
    def run(self) -> None:
        plan = {name: self.property.instances(name, seed=self.seed, deep=self.deep) for name in STAGES}
        total = sum(map(len, plan.values()))
        for name, instances in plan.items():
            self._run_stage(name, instances, total)
            if self.failures:
                break
        if any(_is_missing(failure) and not failure.fault.unclear for failure in self.failures):
            self.failures = [failure for failure in self.failures if not failure.fault.unclear]
        for position in range(len(self.failures)):
            self.pin_down(position)
            if self.failures[position].fault == UNASKED:  # then no later answer is sure to be that to its request
                del self.failures[position + 1 :]
                break

    def _run_stage(self, name: str, instances: list[Instance], total: int) -> None:
        """Keep the first failure of each cause. The stage goes on after one, since it may hide a worse one."""
        stage, deaths = Stage(name), 0
        self.stages.append(stage)
        for instance in instances:
            self.tell(len(self.history), total, f"{name} instances")
            self.history.append(Call(self.property.function, instance))
            # Once a fault is certain, a second one is not worth a long wait.
            failure = self._check(self.history[-1], self.session.timeout / 20 if self.failures else None)
            stage.instances += 1
            if failure is None:
                continue
            if failure.stalls and self.failures:
                return
            if all(failure.fault.cause != known.fault.cause for known in self.failures):
                self.failures.append(failure)
            deaths += failure.kills
            if failure.stalls or deaths == _MOST_DEATHS:
                return

    def _check(self, call: Call, timeout: float | None = None) -> Failure | None:
        try:
            fault = self.property.judge(call.instance, *self.session.ask(call, timeout))
        except Faulty as unanswered:
            fault = unanswered.fault
        return None if fault is None else Failure(call, fault)

    def repeat(self, failure: Failure) -> Failure | None:
        return self._check(failure.call)

    def attempt(self, instance: Instance, like: Failure, timeout: float | None) -> Failure | None:
        return self._check(Call(self.property.function, instance), timeout)

    def retry(self, finding: Finding, share: float) -> Failure | None:
        return self._check(Call(self.property.function, finding.instance))


def _is_missing(failure: Failure) -> bool:
    return failure.fault.kind in (Kind.MISSING_TOP, Kind.MISSING_BOTTOM, Kind.MISSING_INNER)
