"""Lemma 4, effectively: the block against a coin-flip machine that may never answer.

Podnieks, "Inductive inference of functions by probabilistic strategies", Lemma 4, last sentence; the construction is
our own. At clock u the machine runs on the spine up to position u, with u units of fuel, on all its coins. Only hits
that were seen count, which gives lower bounds that rise to the potentials. Column u + 1 is written whether or not
one of them allows a cut, so the functions are total whatever the machine does.

>>> from lemmata.impl.inference import RejectionBF
>>> block = ClockedBlock(RejectionBF(), 3, 2).finish()
>>> block.certificate, block.target
(Fraction(155, 1024), Fraction(3, 20))
"""

from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction
from functools import cache
from heapq import nlargest

from flint import fmpq  # several times as fast as Fraction

from lemmata.impl.chance import checked_exact
from lemmata.impl.inference.block import SLACK, Construction, Host
from lemmata.impl.inference.fuel import answers
from lemmata.impl.inference.machine import Machine, as_machine
from lemmata.impl.inference.numbering import View
from lemmata.impl.inference.strategy import State, Strategy, merged
from lemmata.impl.inference.tails import as_fraction
from lemmata.impl.weights import Weight

RUNS_PER_UNIT = 256

Seen = tuple[int, tuple[int | None, ...]]
"""The hits of a run, and the live index, if any, that it held at each position at which it answered."""


class ClockedBlock(Construction):
    """The block against a machine, written one column for each tick of the clock."""

    patience = 32

    def __init__(
        self,
        machine: Machine | Strategy,
        size: int,
        changes: int,
        *,
        slack: Weight = SLACK,
        prefix: Iterable[int] = (0,),
        host: Host | None = None,
    ) -> None:
        super().__init__(size, changes, slack, prefix, host)
        self._machine = as_machine(machine)
        self._views = [self._further(self._blank_view)]
        self._recorded: set[tuple[int, int]] = set()  # the position and the index of each cut's hit

    def _watch(self) -> None:
        while len(self._views) < self.written:
            self._views.append(self._further(self._views[-1]))
        seen = self._run(self.written - 1)
        moments = [
            merged(((held[position] if position < len(held) else None, hits), mass) for (hits, held), mass in seen)
            for position in range(max(max(len(held) for (_, held), _ in seen), 1))
        ]
        if (cut := self._try_cut(*moments)) is not None:
            self._recorded.add(cut)

    def _run(self, fuel: int) -> list[tuple[Seen, Fraction]]:
        """Return the law of what is seen of the machine on this much fuel."""
        alive = set(self.alive)
        runs: dict[tuple[State | None, int, Seen], fmpq] = {(None, fuel, (0, ())): fmpq(1)}
        ended: dict[Seen, fmpq] = defaultdict(fmpq)
        for view in self._views:
            later: dict[tuple[State | None, int, Seen], fmpq] = defaultdict(fmpq)
            step = _Step(self._machine, view, fuel)
            # The least likely runs wait for a later tick, so that a tick's work is polynomial in the clock.
            most = RUNS_PER_UNIT * (fuel + 1)
            followed = runs if len(runs) <= most else set(nlargest(most, runs, key=runs.__getitem__))
            for run, mass in runs.items():
                state, left, (hits, held) = run
                unanswered = fmpq(1)
                for (following, cost), chance in step.within(state, left).items() if run in followed else ():
                    index = self._held(following)
                    now = min(hits + ((view.position, index) in self._recorded), self.changes)
                    later[following, left - cost, (now, (*held, index if index in alive else None))] += mass * chance
                    unanswered -= chance
                if unanswered:
                    ended[hits, held] += mass * unanswered
            runs = later
        law = merged([*ended.items(), *((seen, mass) for (_, _, seen), mass in runs.items())])
        return [(seen, as_fraction(mass)) for seen, mass in law.items()]


class _Step:
    """The machine's answers at one position, with the tries that come to nothing summed out."""

    def __init__(self, machine: Machine, view: View, fuel: int) -> None:
        self._one_try = cache(lambda state: checked_exact(machine, lambda: answers(machine, state, view, fuel)))
        self._within: dict[State | None, list[dict[tuple[State, int], fmpq]]] = defaultdict(list)

    def within(self, state: State | None, fuel: int) -> dict[tuple[State, int], fmpq]:
        """Return the probability of each answer and its whole cost, up to `fuel`."""
        laws = self._within[state]
        for left in range(len(laws), fuel + 1):
            outcomes = []
            for (answer, cost), chance in self._one_try(state).items():
                if cost <= left:
                    rest = laws[left - cost] if answer is None else {(answer, 0): fmpq(1)}
                    outcomes += [
                        ((final, cost + more), then * chance.numerator / chance.denominator)
                        for (final, more), then in rest.items()
                    ]
            laws.append(merged(outcomes))
        return laws[fuel]
