"""One sampler on one instance: draw in batches, and test the draws against the exact law."""

import random
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from functools import partial
from itertools import islice

from lemmata.verification.audit.examination import Failure
from lemmata.verification.audit.lags import reject_echo
from lemmata.verification.audit.report import Plot
from lemmata.verification.audit.session import Call, Session
from lemmata.verification.checking.instances import keyed_seed
from lemmata.verification.checking.statistics import Rejection, reject_early, reject_independence, reject_law
from lemmata.verification.conformance import Fault, Instance, Kind, Sampler
from lemmata.verification.conformance.faults import Faulty
from lemmata.verification.conformance.notation import brief
from lemmata.verification.conformance.property import Law

LAW_SHARE = 0.5  # of a trial's false-alarm rate; the test of independence has the rest

# Small batches first, to stop soon on a gross fault and to learn the subject's pace before waiting for a long one.
_FIRST_BATCHES, _BATCH = (1, 7, 56, 192, 768), 2048
_FEWEST_FOR_INDEPENDENCE = 400
_REMEMBERED_ANSWERS = 20_000
_MOST_FOR_A_REPEAT = 100_000
_DOUBT, _MOST_FOR_A_DOUBT = 0.01, 500_000  # the level at which counts look wrong, and the draws to make sure


class Trial:
    """`seed` fixes the seeds of all the batches.

    On a right sampler, `run` and `settle_doubt` together fail with probability at most `alpha`.
    """

    def __init__(
        self, sampler: Sampler, session: Session, instance: Instance, seed: int, timeout: float | None = None
    ) -> None:
        self.sampler, self.session, self.instance, self.seed, self.timeout = sampler, session, instance, seed, timeout
        self.law = sampler.law(instance)
        self.outcomes: list[Hashable] = []
        self.counts: Counter[Hashable] = Counter()
        self._outcome = sampler.outcomes(instance)
        self._known: dict[str, Hashable] = {}
        self._batches = 0

    def run(self, draws: int, alpha: float, advance: Callable[[int], None] = lambda draws: None) -> Failure | None:
        for call in self.calls(draws):
            if failure := self.draw(call):
                return failure
            advance(call.repeat)
            if reject_early(self.counts, self.law, alpha * LAW_SHARE):
                break
        if reject_law(self.counts, self.law, alpha * LAW_SHARE):
            return self._statistical(Kind.WRONG_LAW, self._worst_outcome())
        if draws < _FEWEST_FOR_INDEPENDENCE:
            return None
        rejection = self.dependence(self.law, alpha * (1 - LAW_SHARE))
        if rejection is None or (rejection.test == "repeat" and not self._always_repeats(alpha)):
            return None
        return self._statistical(Kind.DEPENDENT, rejection)

    def settle_doubt(self, alpha: float, advance: Callable[[int], None]) -> Failure | None:
        """After a `run` that found nothing, draw on for as long as the counts look wrong.

        This adds no false alarms, since `reject_early` may look at a stream of any length as often as it likes.
        """
        for call in islice(self.calls(len(self.outcomes) + _MOST_FOR_A_DOUBT), self._batches, None):
            if not reject_law(self.counts, self.law, _DOUBT):
                break
            if failure := self.draw(call):
                return failure
            advance(call.repeat)
            if reject_early(self.counts, self.law, alpha * LAW_SHARE):
                return self._statistical(Kind.WRONG_LAW, self._worst_outcome())
        return None

    def dependence(self, law: Law, alpha: float) -> Rejection | None:
        """Test that the draws, which have this law, are independent."""
        return reject_independence(self.outcomes, law, alpha / 2) or reject_echo(self.outcomes, law, alpha / 2)

    def observe(self, draws: int) -> None:
        """Draw without judging, impossible answers included. Raise `Faulty` if there is nothing to count."""
        pool = self.sampler.pooling(self.instance)
        self._outcome = lambda answer: pool(self.sampler.read(answer))
        for call in self.calls(draws):
            if failure := self.draw(call):
                raise Faulty(failure.fault)

    def calls(self, draws: int) -> Iterator[Call]:
        """Yield the batches. Their seeds differ, are never 0, and fit a signed 32-bit integer."""
        rng, used = random.Random(self.seed), {0}
        sizes = iter(_FIRST_BATCHES)
        while draws > 0:
            if (seed := rng.getrandbits(31)) not in used:
                used.add(seed)
                size = min(next(sizes, _BATCH), draws)
                yield Call(self.sampler.function, self.instance, seed, size)
                draws -= size

    def draw(self, call: Call) -> Failure | None:
        """Add one batch to the draws, or return the first thing in it that no right sampler does."""
        before = len(self.outcomes)
        self._batches += 1
        try:
            answers = self.session.ask(call, self.timeout)
        except Faulty as unanswered:
            return Failure(call, unanswered.fault, self.seed, before + call.repeat)
        if len(self._known) > _REMEMBERED_ANSWERS:
            self._known.clear()
        try:
            for text, answer in zip(map(repr, answers), answers, strict=True):
                if text not in self._known:
                    self._known[text] = self._outcome(answer)
                self.outcomes.append(self._known[text])
        except Faulty as impossible:
            draws = len(self.outcomes) + 1
            return Failure(
                Call(call.function, call.instance, call.seed, draws - before), impossible.fault, self.seed, draws
            )
        finally:
            self.counts.update(self.outcomes[before:])
        return None

    def plot(self) -> Plot:
        show = partial(self.sampler.show, self.instance)
        outcomes = sorted(self.law, key=show)
        arguments = ", ".join(f"{name}={brief(self.instance[name])}" for name in self.sampler.parameters)
        return Plot(
            title=f"{self.sampler.function}({arguments})",
            outcomes=list(map(show, outcomes)),
            exact=[float(self.law[outcome]) for outcome in outcomes],
            observed=[self.counts[outcome] / len(self.outcomes) for outcome in outcomes],
        )

    def _always_repeats(self, alpha: float) -> bool:
        """Say whether a long run of draws comes twice under other seeds too.

        With a generator of 31 or 32 bits, such as C++'s default engine, two batches now and then overlap in its one
        cycle. That is the audit's doing, since it seeds so often, and it is not held against the subject. Among
        millions of draws it happens most of the time, so fewer are taken here.
        """
        for again in range(3):
            other = Trial(self.sampler, self.session, self.instance, keyed_seed(self.seed, "again", again))
            if any(other.draw(call) for call in other.calls(min(len(self.outcomes), _MOST_FOR_A_REPEAT))):
                return True
            if not other.dependence(self.law, alpha):
                return False
        return True

    def _worst_outcome(self) -> Rejection:
        draws = len(self.outcomes)
        worst = max(self.law, key=lambda cell: abs(self.counts[cell] - draws * self.law[cell]) / self.law[cell] ** 0.5)
        chance = self.law[worst]
        exactly = f"{chance} = " if chance.denominator < 10**6 else ""
        expected = f"{self.sampler.show(self.instance, worst)} with probability {exactly}{float(chance):.4g}"
        seen = self.counts[worst]
        return Rejection("law", expected, f"{seen:,} of {draws:,} draws ({seen / draws:.4g})")

    def _statistical(self, kind: Kind, rejection: Rejection) -> Failure:
        draws = len(self.outcomes)
        call = Call(self.sampler.function, self.instance, next(self.calls(1)).seed, draws)
        return Failure(call, Fault(kind, rejection.expected, rejection.observed), self.seed, draws, statistical=True)
