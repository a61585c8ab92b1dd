"""The examination of a sampler: how many draws it gives on which instances, and what they are sure to show."""

from dataclasses import dataclass, replace
from itertools import chain

from lemmata.verification.audit.diagnosis import diagnose
from lemmata.verification.audit.examination import Examination, Failure, StopShrinking
from lemmata.verification.audit.report import ALPHA, FIRST_LOOK, Finding, Stage
from lemmata.verification.audit.trial import LAW_SHARE, Trial
from lemmata.verification.checking.instances import canonical, keyed_seed
from lemmata.verification.checking.statistics import detected_gap, draws_needed, spent
from lemmata.verification.conformance import PROPERTIES, STAGES, Fault, Instance, Kind, Sampler
from lemmata.verification.conformance.faults import Faulty

GAP, CELLS, CHOSEN = 0.02, 16, 6
LARGE_GAP = 0.09
QUICK_DRAWS = {FIRST_LOOK: 3000, "tiny": 64, "generated": 500}
DEEP = 100

# Each sampler has an equal share of the false alarms, audited or not, so that its draws are the same in any company.
# That goes in sixths to its five stages and to replayed findings, and in equal parts to the instances of each.
# Shrinking needs no part, since it starts only after a failure.
_STAGE_ALPHA = ALPHA / sum(issubclass(kind, Sampler) for kind in PROPERTIES.values()) / 6
SHRINKING_WORK = 100_000  # in draws on a tiny instance
_MOST_FOR_A_CANDIDATE = 20_000
_DRAWS_BY_CHANCE = 2000  # to see a fault again where no seed brings it back
_OF_THE_LAW = Kind.WRONG_LAW, Kind.DEPENDENT, Kind.NOT_A_CONCEPT, Kind.WRONG_ANSWER


@dataclass(frozen=True)
class _Round:
    name: str
    instances: list[Instance]
    draws: int


@dataclass
class SamplerExamination(Examination[Sampler]):
    _done: int = 0
    _candidates: int = 0
    _work: float = 0

    def run(self) -> None:
        rounds = self._plan()
        total = sum(len(each.instances) * each.draws for each in rounds)
        for each in rounds:
            self._run_round(each, total)
            if self.failures:
                break
        if not any(failure.stalls for failure in self.failures):
            self.replayable = self._obeys_the_seed()
        if self.failures:
            self.pin_down(0)
            self.failures[0] = self._diagnosed(self.failures[0])

    def _plan(self) -> list[_Round]:
        """Return the rounds, the long one last. A wrong law is sought before the empty shapes, which may crash."""
        tiny, generated, large = map(self._instances, ("tiny", "generated", "large"))
        chosen = self._chosen()
        rounds = [
            _Round(FIRST_LOOK, chosen, QUICK_DRAWS[FIRST_LOOK]),
            _Round("tiny", tiny, QUICK_DRAWS["tiny"]),
            _Round("generated", generated, QUICK_DRAWS["generated"]),
            _Round("large", large, self._draws_for(LARGE_GAP, large)),
            _Round("chosen", chosen, self._draws_for(GAP, chosen)),
        ]
        return [replace(each, draws=each.draws * (DEEP if self.deep else 1)) for each in rounds if each.instances]

    def _instances(self, stage: str) -> list[Instance]:
        return self.property.instances(stage, seed=self.seed)

    def _chosen(self) -> list[Instance]:
        """Return the chosen instances. Where the limits rule some out, others with 2 to `CELLS` outcomes stand in."""

        def fits(instance: Instance) -> bool:
            return 2 <= len(self.property.law(instance)) <= CELLS

        chosen = list(filter(fits, self._instances("chosen")))
        others = chain.from_iterable(reversed(self._instances(stage)) for stage in ("tiny", "generated"))
        while len(chosen) < CHOSEN and (other := next(others, None)):
            chosen += [other] * (other not in chosen and fits(other))
        return chosen

    def _draws_for(self, gap: float, instances: list[Instance]) -> int:
        cells = max((len(self.property.law(instance)) for instance in instances), default=1)
        return draws_needed(gap, cells, LAW_SHARE * _STAGE_ALPHA / max(1, len(instances)))

    def _run_round(self, each: _Round, total: int) -> None:
        stage, alpha = Stage(each.name), _STAGE_ALPHA / len(each.instances)
        self.stages.append(stage)

        def advance(draws: int) -> None:
            stage.draws += draws
            self._done += draws
            self.tell(min(self._done, total), total, f"{each.name} instances" if each.name in STAGES else each.name)

        gap = 0.0
        for instance in each.instances:
            trial = self._trial(instance, each.name)
            failure = trial.run(each.draws, alpha, advance) or trial.settle_doubt(alpha, advance)
            stage.instances += 1
            if failure:
                self.failures.append(failure)
                return
            self.history.append(next(trial.calls(1)))
            gap = max(gap, detected_gap(each.draws, len(trial.law), LAW_SHARE * alpha))
            if each.name == "chosen":
                self.laws.append(trial.plot())
        stage.widen(gap)  # only now, since a stage that was cut short promises nothing
        stage.pooled = any(map(self.property.is_pooled, each.instances))

    def _trial(self, instance: Instance, purpose: str, timeout: float | None = None) -> Trial:
        # Below 2^53, so that any JSON reader keeps it exact.
        seed = keyed_seed(self.seed, f"{self.property.function} {purpose}", instance) % 2**53
        return Trial(self.property, self.session, instance, seed, timeout)

    def repeat(self, failure: Failure) -> Failure | None:
        trial = Trial(self.property, self.session, failure.call.instance, failure.seed or 0)
        if failure.statistical:
            # The fault is certain already, so the level can be loose. Twice the draws make up for a lucky first time.
            return trial.run(2 * failure.draws, ALPHA)
        calls = trial.calls(_DRAWS_BY_CHANCE) if self.replayable is False else [failure.call]
        return next(filter(None, map(trial.draw, calls)), None)

    def attempt(self, instance: Instance, like: Failure, timeout: float | None) -> Failure | None:
        if self._work > SHRINKING_WORK:
            raise StopShrinking
        trial = self._trial(instance, "shrinking", timeout)
        least = 256 if like.statistical else 64
        draws = min(max(4 * like.draws, least), _MOST_FOR_A_CANDIDATE) if len(trial.law) > 1 else 64
        self._candidates += 1
        failure = trial.run(draws, spent(_STAGE_ALPHA, self._candidates))
        self._work += len(trial.outcomes) * (1 + len(canonical(instance)) / 500)
        return failure

    def alike(self, fault: Fault, original: Fault) -> bool:
        return {fault.kind, original.kind} <= {Kind.WRONG_LAW, Kind.DEPENDENT} or super().alike(fault, original)

    def retry(self, finding: Finding, share: float) -> Failure | None:
        stage, alpha = self.stages[-1], _STAGE_ALPHA * share
        # The same stream again, and more of it: a subject that ignores the seed has no luck to repeat.
        trial = Trial(self.property, self.session, finding.instance, finding.seed or 0)
        failure = trial.run(max(4 * finding.draws, 10_000), alpha)
        stage.draws += len(trial.outcomes)
        if failure is None:
            stage.widen(detected_gap(len(trial.outcomes), len(trial.law), LAW_SHARE * alpha))
            stage.pooled |= self.property.is_pooled(finding.instance)
            return None
        if not failure.stalls:
            self.replayable = self._obeys_the_seed()
        return self._diagnosed(failure)

    def _diagnosed(self, failure: Failure) -> Failure:
        if failure.fault.kind not in _OF_THE_LAW or failure.earlier or not failure.isolated:
            return failure
        self.tell(0, 0, "naming the mistake")
        failure, plot = diagnose(failure, self.property, lambda instance: self._trial(instance, "diagnosis"))
        self.laws += [plot] if plot else []
        return failure

    def _obeys_the_seed(self) -> bool | None:
        """Say whether one seed gives the same answers twice, or None if the subject gives no answers to compare."""
        if not (chosen := self._chosen()):
            return None
        first, second = (self._trial(chosen[0], "replay") for _ in range(2))
        try:
            first.observe(256)
            second.observe(256)
        except Faulty:
            return None
        return first.outcomes == second.outcomes
