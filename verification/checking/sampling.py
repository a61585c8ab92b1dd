"""Statistical evidence: a sampler's draws against its exact law, at a stated false-alarm rate and power.

The instances are fixed before any draw is made, and share `TEST_ALPHA` equally. Each has a stream of its own, keyed
on the seed, the claim and the instance. Shrinking starts only after a rejection, so it adds no false alarm.

>>> from fractions import Fraction
>>> die = Claim("mine.die", "A fair die", "each face has the same probability", expect="sampled")
>>> @statistical(die, [2, 6], law=lambda faces: dict.fromkeys(range(faces), Fraction(1, faces)))
... def roll(faces, rng):
...     return rng.randrange(faces)
>>> roll.run(Trial(die)).summary
'2 instances, 20,982 draws; false alarms under 1e-09; a total variation of 0.05 on any is caught 99% of the time'
"""

import inspect
import json
import marshal
import random
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import islice
from math import ceil, log
from typing import Any, ClassVar

from lemmata.impl.chance import SeededChance
from lemmata.impl.errors import InputError
from lemmata.theory import Claim, Verdict
from lemmata.verification.checking import statistics
from lemmata.verification.checking.evidence import TEST_ALPHA, Outcome, Trial, Witness
from lemmata.verification.checking.executable import (
    DEEP_FACTOR,
    Executable,
    Predicate,
    attached,
    refuted,
    too_few,
)
from lemmata.verification.checking.instances import canonical, copied, sketch
from lemmata.verification.checking.judging import Test, with_subjects
from lemmata.verification.checking.markov import exact_weight
from lemmata.verification.checking.replay import frozen
from lemmata.verification.checking.sources import Instances
from lemmata.verification.report.phrases import plural

Exact = Mapping[Any, Fraction] | Callable[[int], Fraction]

MAX_DRAWS = 100_000_000
_FIRST_LOOK = 64
_SHRINK_ATTEMPTS = 20
_PLOTS, _BARS = 4, 24


@dataclass
class _Comparison:
    """One instance's draws, held against its law. `alpha` is spent half on the law and half on independence."""

    exact: Exact
    alpha: float
    counts: Counter[Any] = field(default_factory=Counter)

    @property
    def is_trivial(self) -> bool:
        return not callable(self.exact) and len(self.exact) < 2

    def draws_for(self, gap: float) -> int:
        if callable(self.exact):
            return statistics.cdf_draws_needed(gap, self.alpha)
        if self.is_trivial:
            return ceil(log(1 - statistics.POWER) / log(1 - gap))
        return statistics.draws_needed(gap, len(self.exact), self.alpha / 2)

    def gap(self) -> float:
        if callable(self.exact):
            return statistics.detected_cdf_gap(self.counts.total(), self.alpha)
        if self.is_trivial:  # the first wrong draw is an impossible outcome
            return 1 - (1 - statistics.POWER) ** (1 / self.counts.total())
        return statistics.detected_gap(self.counts.total(), len(self.exact), self.alpha / 2)

    def reject(self, stream: Iterator[Hashable], draws: int) -> statistics.Rejection | None:
        outcomes: list[Hashable] = []
        while batch := list(islice(stream, min(max(_FIRST_LOOK, len(outcomes)), draws - len(outcomes)))):
            _check_outcomes(batch, self.exact)
            outcomes += batch
            self.counts.update(batch)
            if not callable(self.exact) and (early := statistics.reject_early(self.counts, self.exact, self.alpha / 2)):
                return early
        if len(outcomes) < draws:
            return statistics.Rejection("count", f"{draws:,} draws", f"{len(outcomes):,}")
        if callable(self.exact):
            return statistics.reject_cdf(self.counts, self.exact, self.alpha)
        wrong_law = statistics.reject_law(self.counts, self.exact, self.alpha / 2)
        return wrong_law or statistics.reject_independence(outcomes, self.exact, self.alpha / 2)

    def plot(self, title: str) -> dict[str, Any]:
        """Return the likeliest outcomes, and all the others as one, with their probabilities and frequencies."""
        exact = self.exact
        if callable(exact):
            exact = {value: exact(value) - exact(value - 1) for value in self.counts}
        shown = sorted({**exact, **self.counts}, key=lambda cell: -max(exact.get(cell, 0), self._frequency(cell)))[
            :_BARS
        ]
        shown = sorted(shown) if all(type(cell) is int for cell in shown) else shown
        bars = [(str(cell), exact.get(cell, Fraction(0)), self._frequency(cell)) for cell in shown]
        others = ("others", 1 - sum(bar[1] for bar in bars), 1 - sum(bar[2] for bar in bars))
        labels, chances, frequencies = zip(*bars, *([others] if any(others[1:]) else []), strict=True)
        return {
            "title": title,
            "outcomes": list(labels),
            "exact": list(map(float, chances)),
            "observed": list(map(float, frequencies)),
        }

    def _frequency(self, outcome: Hashable) -> Fraction:
        return Fraction(self.counts[outcome], self.counts.total())


@dataclass(kw_only=True)
class _Statistical(Executable):
    kind: ClassVar[str] = "statistical"
    instances: Instances
    law: Callable[..., Exact]
    gap: float
    count: int
    at_least: int

    def run(self, trial: Trial) -> Outcome:
        if self.test is None:
            return Outcome(
                Verdict.UNKNOWN, "there is no sampler: write @statistical(...) above the function that draws"
            )
        return super().run(trial)

    def _examples(self, trial: Trial) -> Sequence[Any]:
        return self.instances.take(self.count, self._seed(trial))

    def _judge(self, trial: Trial, test: Test, instance: Any) -> Witness | bool:
        return self._compare(trial, test, instance, {})

    def _compare(self, trial: Trial, sampler: Test, instance: Any, made: dict[str, _Comparison]) -> Witness | bool:
        shares = self.count if self.instances.is_strategy else len(self.instances.take())
        rejections = []

        def agrees(instance: Any) -> bool:
            key = canonical(instance)
            comparison = _Comparison(
                _checked(with_subjects(trial, self.law)(copied(instance))), TEST_ALPHA / max(1, shares)
            )
            draws = comparison.draws_for(self.gap) * (DEEP_FACTOR if trial.deep else 1)
            if draws > MAX_DRAWS:
                raise InputError(
                    f"that gap takes {draws:,} draws, past the limit of {MAX_DRAWS:,}. Widen it, or pool outcomes."
                )
            made[key] = comparison
            rejections.append(comparison.reject(_stream(sampler, instance, draws, self._seed(trial, instance)), draws))
            return rejections[0] is None

        result = super()._judge(trial, agrees, instance)
        if rejections and (rejection := rejections[0]):
            return Witness(instance, rejection.expected, rejection.observed)
        return result

    def _run(self, trial: Trial, test: Test) -> Outcome:
        made: dict[str, _Comparison] = {}

        def judged(instance: Any) -> Witness | bool:
            return made.get(canonical(instance)) is not None or self._compare(trial, test, instance, made)

        for instance in self._examples(trial):
            if isinstance(witness := judged(instance), Witness):
                witness = self.instances.shrink(witness, judged, self.count, self._seed(trial), _SHRINK_ATTEMPTS)
                failed = made.get(title := canonical(witness.instance))
                return refuted(witness, alpha=TEST_ALPHA, laws=[failed.plot(title)] if failed and failed.counts else [])
        telling = {title: comparison for title, comparison in made.items() if not comparison.is_trivial}
        if len(telling) < self.at_least:
            return too_few(len(telling), self.at_least)
        gap = ceil(max(comparison.gap() for comparison in made.values()) * 1000) / 1000
        draws = sum(comparison.counts.total() for comparison in made.values())
        ordered = any(callable(comparison.exact) for comparison in made.values())
        distance = "gap between distribution functions" if ordered else "total variation"
        summary = (
            f"{plural(len(made), 'instance')}, {draws:,} draws; false alarms under {TEST_ALPHA:.0e}; "
            f"a {distance} of {gap:g} on any is caught {statistics.POWER:.0%} of the time"
        )
        # Generated instances, and with them the draws, vary with the seed; what was asked for does not.
        covered = {"instances": self.count} if self.instances.is_strategy else {"instances": len(made), "draws": draws}
        laws = [comparison.plot(title) for title, comparison in list(telling.items())[-_PLOTS:]]
        details = {"alpha": TEST_ALPHA, "gap": gap, "power": statistics.POWER, "draws": draws, "laws": laws}
        if not self.instances.is_strategy:
            details["sketch"] = sketch(map(json.loads, made))
        return Outcome(Verdict.SAMPLED, summary, covered | {"resolution": int(1 / self.gap)}, details=details)


def _checked(exact: Exact) -> Exact:
    if callable(exact):
        return exact
    law = {outcome: Fraction(chance) for outcome, weight in exact.items() if (chance := exact_weight(weight))}
    if sum(law.values()) != 1:
        raise InputError(f"the probabilities of a law must sum to 1, but these sum to {sum(law.values())}.")
    return law


def _check_outcomes(batch: list[Hashable], exact: Exact) -> None:
    if batch[0] is None and set(batch) == {None} and (callable(exact) or None not in exact):
        raise InputError("the sampler gives nothing but None: it must return its outcome")
    if callable(exact) and any(isinstance(outcome, float) and not outcome.is_integer() for outcome in batch):
        raise InputError("a law that is given as a function is one of integers: round or pool the draws")


def _stream(sampler: Test, instance: Any, draws: int, seed: int) -> Iterator[Hashable]:
    wanted, rng = inspect.signature(sampler).parameters, random.Random(seed)
    offered = {"rng": rng, "chance": SeededChance(rng), "seed": seed, "draws": draws}
    arguments = {name: value for name, value in offered.items() if name in wanted}
    if "draws" in wanted:
        batch = sampler(instance, **arguments)
        yield from map(frozen, batch.tolist() if hasattr(batch, "tolist") else batch)
        return
    kept = marshal.dumps(instance)
    lent = marshal.loads(kept)
    for _ in range(draws):
        if "seed" in arguments:
            arguments["seed"] = rng.getrandbits(63)
        yield frozen(sampler(lent, **arguments))
        if lent != instance:  # a shuffle in place would hide its bias, if each draw went on from the last
            lent = marshal.loads(kept)


def statistical(
    claim: Claim,
    instances: Any,
    *,
    law: Callable[..., Exact],
    gap: float = 0.05,
    count: int = 10,
    given: Predicate | None = None,
    at_least: int = 1,
    name: str = "",
) -> Executable:
    """Decorate a sampler, whose draws must be independent and follow `law(instance)`. A pass is `sampled`.

    The sampler takes the instance and, by name, subjects and any of `rng` (a `random.Random`), `chance` and `seed`.
    It returns one outcome or, if it also takes `draws`, that many. A law is a dictionary of fractions, or for
    integers the function t -> P{X <= t}, in which case independence is not tested.

    `instances` is a list, or a hypothesis strategy of which `count` are drawn. Each gets enough draws to show a
    deviation of `gap`. At least `at_least` of them must have more than one possible outcome.
    """
    if not 0 < gap < 1:
        raise InputError(f"gap is a difference of probabilities, between 0 and 1, not {gap!r}.")
    if not callable(law):
        raise InputError("law must be a function of the instance, such as `lambda instance: {...}`.")
    evidence = _Statistical(
        instances=Instances(instances), law=law, gap=gap, count=count, given=given, at_least=at_least, label=name
    )
    return attached(claim, evidence, count=count, at_least=at_least)
