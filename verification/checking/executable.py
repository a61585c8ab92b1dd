"""Evidence that runs a test on instances: on all of a range, on generated ones, or on one counterexample.

Each function attaches its evidence at once, and returns it. Used as a decorator, it takes the test; without one, it
decides the claim's own statement. Stacked decorators share one test. See `judging` for what a test may answer.

>>> from lemmata.verification import expect
>>> odd = Claim("mine.odd", "Sums of odd numbers", "1 + 3 + ... + (2n - 1) = n^2", expect="bounded")
>>> @exhaustive(odd, range(100), over="n < 100")
... def sums(n):
...     return expect(n**2, sum(range(1, 2 * n, 2)))
>>> sums.run(Trial(odd)).summary
'all 100 instances: n < 100'
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Any, ClassVar, Self, TypeVar

from lemmata.impl.errors import InputError
from lemmata.theory import Claim, Verdict
from lemmata.theory.scope import Scope
from lemmata.verification.checking.evidence import Outcome, Trial, Witness, attach, dossier
from lemmata.verification.checking.instances import (
    Undecided,
    canonical,
    check_keys,
    copied,
    keyed_seed,
    resembles,
    sketch,
)
from lemmata.verification.checking.judging import (
    NO_REFUSAL,
    Test,
    breaks_a_hypothesis,
    judge,
    statement_test,
    with_subjects,
)
from lemmata.verification.checking.slips import refuse_comparison_with_a_tuple
from lemmata.verification.checking.sources import Instances

Predicate = Callable[[Any], bool]

DEEP_FACTOR = 10


@dataclass(kw_only=True)
class Executable(ABC):
    """What all executable evidence shares: its test, its hypotheses, and the replay of a single instance."""

    kind: ClassVar[str]
    given: Predicate | None = None
    label: str = ""
    test: Test | None = None
    scopes: list[Scope] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.label or getattr(self.test, "__name__", self.kind).strip("_<>").replace("_", " ") or self.kind

    def __call__(self, test: Test) -> Self:
        if self.test is not None or not callable(test):
            raise TypeError(f"{self.name}: evidence takes one test function. Stack decorators to share a test.")
        self.test = test.test if isinstance(test, Executable) else test
        self.scopes.append(Scope(self.test))
        return self

    def run(self, trial: Trial) -> Outcome:
        test = self.test or statement_test(trial)
        if test is None:
            return Outcome(Verdict.UNKNOWN, "words cannot be run: give the evidence a test, or the claim `holds=`")
        refuse_comparison_with_a_tuple(test, self.given)
        test = with_subjects(trial, test)
        if trial.instance is None:
            try:
                return self._run(trial, test)
            except Undecided as undecided:
                return Outcome(Verdict.UNKNOWN, str(undecided))
        if not resembles(trial.instance, self._examples(trial)):
            return Outcome(Verdict.UNKNOWN, "the instance is not of the shape that this evidence takes")
        return self._replay(trial, test)

    def _replay(self, trial: Trial, test: Test) -> Outcome:
        try:
            result = self._judge(trial, test, trial.instance)
        except Exception as error:  # the test was written for its own instances, and this one came from outside
            return Outcome(Verdict.UNKNOWN, f"the test cannot take this instance ({type(error).__name__}: {error})")
        if isinstance(result, Witness):
            refused = result.expected == NO_REFUSAL and self.given is None
            if refused and trial.instance not in self._examples(trial):
                return Outcome(Verdict.UNKNOWN, f"the instance was refused ({result.observed})")
            return refuted(result)
        if result:
            return Outcome(Verdict.SAMPLED, "it holds on the one instance given", {"instances": 1})
        return Outcome(Verdict.UNKNOWN, "the instance lies outside the hypotheses, or cannot be decided")

    def _judge(self, trial: Trial, test: Test, instance: Any) -> Witness | bool:
        result = (self.given is None or bool(self.given(copied(instance)))) and judge(trial, test, instance)
        return not (isinstance(result, Witness) and breaks_a_hypothesis(trial, instance)) and result

    def _seed(self, trial: Trial, instance: Any = None) -> int:
        return keyed_seed(trial.seed, f"{trial.claim.id}/{self.kind}/{self.name}", instance)

    @abstractmethod
    def _examples(self, trial: Trial) -> Sequence[Any]:
        """Return the instances that a run tries."""

    @abstractmethod
    def _run(self, trial: Trial, test: Test) -> Outcome: ...


def refuted(witness: Witness, **details: Any) -> Outcome:
    """Return the outcome of a failure."""
    summary = f"expected {witness.expected}; observed {witness.observed}"
    return Outcome(Verdict.REFUTED, summary, witness=witness, details=details)


def too_few(found: int, needed: int) -> Outcome:
    """Return the outcome of a run that met too few instances on which the claim says something."""
    return Outcome(
        Verdict.UNKNOWN,
        f"too few instances count: {found:,}, where at_least={needed:,}. One counts if it meets the hypotheses, is "
        "not trivial, and the test answers True or expect(...) rather than None",
    )


@dataclass(kw_only=True)
class _OnInstances(Executable):
    instances: Instances
    nontrivial: Predicate | None
    at_least: int

    def _run(self, trial: Trial, test: Test) -> Outcome:
        tried, passed = self._examples(trial), []
        for instance in tried:
            result = self._judge(trial, test, instance)
            if isinstance(result, Witness):
                return refuted(self._smallest(trial, test, result))
            if result:
                passed.append(instance)
        telling = len(passed) if self.nontrivial is None else sum(map(bool, map(self.nontrivial, map(copied, passed))))
        if telling < self.at_least:
            return too_few(telling, self.at_least)
        return self._passed(trial, passed, len(tried) - len(passed))

    def _smallest(self, trial: Trial, test: Test, witness: Witness) -> Witness:
        return witness

    @abstractmethod
    def _passed(self, trial: Trial, passed: list[Any], skipped: int) -> Outcome: ...


@dataclass(kw_only=True)
class _Exhaustive(_OnInstances):
    kind: ClassVar[str] = "exhaustive"
    over: str
    deeper: Instances

    def _examples(self, trial: Trial) -> Sequence[Any]:
        if self.instances.is_strategy:
            raise InputError("a hypothesis strategy is not a finite range: use `generated`, or list the instances.")
        return (
            Instances(chain(self.instances.take(), self.deeper.take())).take() if trial.deep else self.instances.take()
        )

    def _passed(self, trial: Trial, passed: list[Any], skipped: int) -> Outcome:
        summary = f"all {len(passed):,} instances" if len(passed) > 1 else "the one instance"
        summary += f": {self.over}" if self.over else " listed"
        summary += ", and the deeper range" if trial.deep and self.deeper.take() else ""
        summary += f" (leaving out {skipped:,} outside the hypotheses)" if skipped else ""
        details = {"sketch": sketch(passed), "left_out": skipped}
        return Outcome(Verdict.BOUNDED, summary, {"instances": len(passed)}, details=details)


@dataclass(kw_only=True)
class _Generated(_OnInstances):
    kind: ClassVar[str] = "generated"
    count: int

    def _count(self, trial: Trial) -> int:
        return self.count * (DEEP_FACTOR if trial.deep else 1)

    def _examples(self, trial: Trial) -> Sequence[Any]:
        return self.instances.take(self._count(trial), self._seed(trial))

    def _judge(self, trial: Trial, test: Test, instance: Any) -> Witness | bool:
        try:
            return super()._judge(trial, test, instance)
        except Undecided:  # a sample, unlike a range, promises nothing about the instances that it leaves out
            return False

    def _smallest(self, trial: Trial, test: Test, witness: Witness) -> Witness:
        def judged(instance: Any) -> Witness | bool:
            return self._judge(trial, test, instance)

        return self.instances.shrink(witness, judged, self._count(trial), self._seed(trial), attempts=300)

    def _passed(self, trial: Trial, passed: list[Any], skipped: int) -> Outcome:
        if self.instances.is_strategy:  # covered is what was asked for, since how many count varies with the seed
            return Outcome(Verdict.SAMPLED, f"{len(passed):,} generated instances", {"instances": self._count(trial)})
        summary = f"{len(passed):,} listed instances"
        return Outcome(Verdict.SAMPLED, summary, {"instances": len(passed)}, details={"sketch": sketch(passed)})


@dataclass(kw_only=True)
class _Counterexample(Executable):
    kind: ClassVar[str] = "counterexample"
    instance: Any

    def _examples(self, trial: Trial) -> Sequence[Any]:
        return [self.instance]

    def _replay(self, trial: Trial, test: Test) -> Outcome:
        outcome = super()._replay(trial, test)
        return outcome if outcome.witness else replace(outcome, verdict=Verdict.UNKNOWN)

    def _run(self, trial: Trial, test: Test) -> Outcome:
        result = self._judge(trial, test, self.instance)
        if isinstance(result, Witness):
            return refuted(result)
        reason = "the statement holds there" if result else "it lies outside the hypotheses"
        return Outcome(
            Verdict.UNKNOWN,
            f"{canonical(self.instance)} is no counterexample: {reason}",
            {"instances": 1} if result else {},
        )


Attached = TypeVar("Attached", bound=Executable)


def attached(claim: Claim, evidence: Attached, **counts: int) -> Attached:
    """Check that the named options are positive whole numbers, and attach the evidence."""
    for option, value in counts.items():
        if type(value) is not int or value < 1:
            raise InputError(f"{option} must be a whole number of at least 1, not {value!r}.")
    attach(claim, evidence)
    evidence.scopes = dossier(claim).scopes
    evidence.scopes.append(
        Scope(*(part.source if isinstance(part, Instances) else part for part in vars(evidence).values()))
    )
    return evidence


def exhaustive(
    claim: Claim,
    instances: Iterable[Any] | Callable[[], Iterable[Any]],
    *,
    over: str = "",
    deep: Iterable[Any] | Callable[[], Iterable[Any]] = (),
    given: Predicate | None = None,
    nontrivial: Predicate | None = None,
    at_least: int = 1,
    name: str = "",
) -> Executable:
    """Try every instance of a finite range, which `over` describes in words. A pass is `bounded`.

    `deep` holds further instances for `--deep`. Instances that fail `given` are left out. At least `at_least` of
    the others must be `nontrivial`.
    """
    evidence = _Exhaustive(
        instances=Instances(instances),
        over=over,
        deeper=Instances(deep),
        given=given,
        nontrivial=nontrivial,
        at_least=at_least,
        label=name,
    )
    return attached(claim, evidence, at_least=at_least)


def generated(
    claim: Claim,
    strategy: Any,
    *,
    count: int = 100,
    given: Predicate | None = None,
    nontrivial: Predicate | None = None,
    at_least: int | None = None,
    name: str = "",
) -> Executable:
    """Try `count` instances of a hypothesis strategy, and shrink a failure. A pass is `sampled`.

    Instances that fail `given` are left out. At least `at_least` distinct others, by default a fifth of `count`,
    must be `nontrivial`.
    """
    at_least = -(-count // 5) if at_least is None else at_least
    evidence = _Generated(
        instances=Instances(strategy), count=count, given=given, nontrivial=nontrivial, at_least=at_least, label=name
    )
    return attached(claim, evidence, count=count, at_least=at_least)


def counterexample(claim: Claim, instance: Any, *, name: str = "") -> Executable:
    """Try one instance on which the claim should fail. The verdict is `refuted` if it does, and else `unknown`."""
    evidence = _Counterexample(instance=copied(instance), label=name)
    check_keys([instance])
    return attached(claim, evidence)
