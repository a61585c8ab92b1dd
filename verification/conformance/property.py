"""A property: the questions to put to one function, and how to judge its answers, however the function is reached."""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from fractions import Fraction
from typing import Any, ClassVar

from lemmata.theory import Source
from lemmata.theory.laws import image
from lemmata.verification.checking.evidence import DEFAULT_SEED
from lemmata.verification.checking.instances import canonical, keyed_seed
from lemmata.verification.conformance.faults import Fault, Faulty, Kind
from lemmata.verification.conformance.limits import Limits

Instance = dict[str, Any]
Law = dict[Any, Fraction]

STAGES = ("tiny", "chosen", "generated", "large")


class Property(ABC):
    """An instance holds the keyword arguments of the adapter's function, as plain JSON data, without `rng`."""

    function: ClassVar[str]
    parameters: ClassVar[tuple[str, ...]]
    statement: ClassVar[str]
    source: ClassVar[Source]
    limited_by: ClassVar[tuple[str, ...]]
    generated_count: ClassVar[int]

    def __init__(self, limits: Limits | None = None) -> None:
        self.limits = limits or Limits()

    def instances(self, stage: str, *, seed: int = DEFAULT_SEED, deep: bool = False) -> list[Instance]:
        """Return the distinct instances of one of the `STAGES` that lie within the limits."""
        rng = random.Random(keyed_seed(seed, self.function, stage))
        stages: dict[str, Callable[[], Iterable[Instance]]] = {
            "tiny": self.tiny,
            "chosen": self.chosen,
            "generated": lambda: self.generated(rng, self.generated_count * (10 if deep else 1)),
            "large": lambda: self.large(rng, deep),
        }
        distinct = {canonical(instance): instance for instance in stages[stage]()}
        return [instance for instance in distinct.values() if self.admits(instance)]

    def shrink(self, instance: Instance, fails: Callable[[Instance], bool]) -> Instance:
        """Return an instance on which `fails` holds, while it holds on none of the next smaller ones."""
        tried = {canonical(instance)}
        while True:
            for candidate in self.smaller(instance):
                if (text := canonical(candidate)) not in tried:
                    tried.add(text)
                    if self.admits(candidate) and fails(candidate):
                        instance = candidate
                        break
            else:
                return instance

    @abstractmethod
    def tiny(self) -> Iterable[Instance]:
        """Yield every instance of some small range, smallest first."""

    @abstractmethod
    def chosen(self) -> Iterable[Instance]:
        """Yield instances that are known to separate right from wrong."""

    @abstractmethod
    def generated(self, rng: random.Random, count: int) -> Iterable[Instance]:
        """Yield about `count` instances of middling size."""

    @abstractmethod
    def large(self, rng: random.Random, deep: bool) -> Iterable[Instance]:
        """Yield instances of the sizes at which real programs break."""

    @abstractmethod
    def admits(self, instance: Instance) -> bool:
        """Say whether the papers answer this question, a right implementation ends on it, and the limits allow it."""

    @abstractmethod
    def smaller(self, instance: Instance) -> Iterator[Instance]:
        """Yield simpler instances, the boldest step first."""


class Deterministic(Property):
    """A function whose answer can be judged by itself. `tiny_range` tells the report what `tiny` covers."""

    tiny_range: ClassVar[str]

    def judge(self, instance: Instance, answer: Any) -> Fault | None:
        """Return what is wrong with the answer, or None if it is right."""
        try:
            return self.compare(instance, answer)
        except Faulty as unreadable:
            return unreadable.fault

    @abstractmethod
    def compare(self, instance: Instance, answer: Any) -> Fault | None:
        """Do the work of `judge`. Raise `Faulty` if the answer cannot be read."""


class Sampler(Property):
    """A function that takes `rng`, and whose answers must have an exact law."""

    @abstractmethod
    def law(self, instance: Instance) -> Law:
        """Return the exact law of the outcome."""

    @abstractmethod
    def read(self, answer: Any) -> Hashable:
        """Return the answer in a normal form, right or wrong. Raise `Faulty` if it cannot be read."""

    @abstractmethod
    def violation(self, instance: Instance) -> Callable[[Any], Fault | None]:
        """Return the test of what makes an answer, in its normal form, impossible for a right implementation."""

    @abstractmethod
    def show(self, instance: Instance, outcome: Any) -> str:
        """Return an outcome as a person would write it."""

    def pooling(self, instance: Instance) -> Callable[[Any], Hashable]:
        """Return the map that pools normal forms into outcomes, where there are too many to count singly."""
        return lambda answer: answer

    def is_pooled(self, instance: Instance) -> bool:
        """Say whether `pooling` merges any answers."""
        return False

    def outcomes(self, instance: Instance) -> Callable[[Any], Hashable]:
        """Return the map from answers to outcomes. It raises `Faulty` on one that no right implementation gives."""
        violation, pool = self.violation(instance), self.pooling(instance)

        def outcome(answer: Any) -> Hashable:
            normal = self.read(answer)
            if fault := violation(normal):
                raise Faulty(fault)
            return pool(normal)

        return outcome

    def judge_law(self, instance: Instance, answers: Mapping[Any, Fraction]) -> Fault | None:
        """Return what is wrong with the exact law of an implementation's answers, or None if it is right."""
        try:
            observed = image(answers, self.outcomes(instance))
        except Faulty as impossible:
            return impossible.fault
        law = self.law(instance)
        if observed == law:
            return None
        worst = max(law, key=lambda outcome: abs(law[outcome] - observed.get(outcome, 0)))
        expected = f"{self.show(instance, worst)} with probability {law[worst]}"
        return Fault(Kind.WRONG_LAW, expected, f"probability {observed.get(worst, 0)}")
