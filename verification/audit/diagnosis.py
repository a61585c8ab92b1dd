"""Giving a name to a sampler's fault, once the fault is certain. Nothing here can turn a pass into a finding."""

from collections.abc import Callable
from dataclasses import replace
from math import inf, log

from lemmata.theory.laws import image, law_of
from lemmata.verification.audit.examination import Failure
from lemmata.verification.audit.mistakes import known_mistakes
from lemmata.verification.audit.report import Plot
from lemmata.verification.audit.trial import Trial
from lemmata.verification.checking.statistics import reject_law
from lemmata.verification.conformance import Fault, Instance, Kind, Sampler
from lemmata.verification.conformance.faults import Faulty
from lemmata.verification.conformance.property import Law

_DRAWS = 3000
_ALPHA = 1e-6
_TIE = 3  # mistakes whose log-likelihoods are this close are named together
_CONSTANT = (
    "every call gives the same answer, as when the generator is seeded inside the function or a result is cached"
)


def diagnose(failure: Failure, sampler: Sampler, trial_on: Callable[[Instance], Trial]) -> tuple[Failure, Plot | None]:
    """Return the failure with its kind made sure and its mistake named, and a plot of what was observed."""
    trial = trial_on(failure.call.instance)
    try:
        trial.observe(_DRAWS + failure.draws)
        plot = trial.plot()
        # Draws that hang together can look like a wrong law. They are held against their own law to tell which.
        dependence = trial.dependence(law_of(trial.counts.items()), _ALPHA)
        if dependence and failure.statistical:
            fault = Fault(Kind.DEPENDENT, dependence.expected, dependence.observed)
            return replace(failure, fault=fault, call=replace(failure.call, repeat=len(trial.outcomes))), plot
        if failure.fault.kind is Kind.DEPENDENT and not reject_law(trial.counts, trial.law, _ALPHA):
            return failure, plot
        return replace(failure, mistake=_mistake(sampler, trial, trial_on)), plot
    except Faulty:
        return failure, None


def _mistake(sampler: Sampler, first: Trial, trial_on: Callable[[Instance], Trial]) -> str | None:
    """Return the known mistake whose law fits the draws, on the failing instance and on the chosen ones.

    One instance is not enough: on a 1x1 context, half a dozen mistakes all give top every time. Nor is it enough to
    fit: a slight fault of any kind fits every mistake whose law is close to the right one.
    """
    mistakes = known_mistakes(sampler)
    likelihood, if_right = dict.fromkeys(mistakes, 0.0), 0.0
    constant = True
    for trial in first, *map(trial_on, sampler.instances("chosen")):
        if not likelihood and not constant:
            return None
        if trial is not first:
            trial.observe(_DRAWS)
        constant &= len(trial.counts) == 1
        laws = {}
        for name in list(likelihood):
            answers = mistakes[name](trial.instance)
            if answers is None and trial is not first:
                continue
            law = image(answers or {}, sampler.pooling(trial.instance))
            if not law or (trial is first and law == trial.law) or reject_law(trial.counts, law, _ALPHA):
                del likelihood[name]
            else:
                laws[name] = law
        if laws.keys() == likelihood.keys():  # or a mistake would gain by having no law to show here
            likelihood = {name: likelihood[name] + _log_likelihood(trial, law) for name, law in laws.items()}
            if_right += _log_likelihood(trial, trial.law)
    if not likelihood:
        return _CONSTANT if constant else None
    best = max(likelihood.values())
    if best - if_right < -log(_ALPHA):
        return None
    return "; or ".join(name for name, value in likelihood.items() if value > best - _TIE)


def _log_likelihood(trial: Trial, law: Law) -> float:
    return sum(count * log(law[outcome]) if outcome in law else -inf for outcome, count in trial.counts.items())
