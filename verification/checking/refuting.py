"""Try to refute a claim: on an instance that is given, or with one thing in it changed by a control."""

from contextlib import suppress
from dataclasses import asdict, replace
from functools import partial
from typing import Any

from lemmata.theory import Verdict
from lemmata.verification.checking.evidence import Control, Outcome, Trial, dossier
from lemmata.verification.checking.formal import Question, statement_of
from lemmata.verification.checking.guard import guarded
from lemmata.verification.checking.proving import own_statement
from lemmata.verification.checking.search import search
from lemmata.verification.tactics.proof import Proof, Stuck

ATTEMPTS = 2000


def refutation(trial: Trial, control: Control | None = None) -> Outcome:
    """Try to refute the claim, on the trial's instance if it has one.

    If the claim stands, the outcome covers some `instances` only if it was seen to hold on one.
    """
    outcomes = []
    if trial.claim.is_formal:
        outcomes.append(guarded(partial(_by_evaluation, trial, control), deep=trial.deep))
        if outcomes[0].verdict is Verdict.REFUTED or (control and control.replace is not None):
            return outcomes[0]
    for piece in dossier(trial.claim).evidence:
        if piece.kind not in ("proof", "derivation"):
            outcomes.append(guarded(partial(piece.run, trial), deep=trial.deep))
            if outcomes[-1].verdict in (Verdict.REFUTED, Verdict.ERROR):
                return outcomes[-1]
    nothing = Outcome(Verdict.UNKNOWN, "it has no evidence that could refute it")
    return max(reversed(outcomes), key=_was_seen_to_hold, default=nothing)


def run_control(trial: Trial, control: Control) -> dict[str, Any]:
    """Return a control's record. It `works` if it is refuted or, as the repair of an erratum, if it holds."""
    is_repair = trial.claim.expect == Verdict.REFUTED
    has_no_terms = control.replace is not None and not trial.claim.is_formal
    if has_no_terms or not control.subjects.keys() <= trial.subjects.keys():
        outcome = Outcome(Verdict.ERROR, "it changes something that the claim does not have")
    else:
        changed = replace(trial, subjects={**trial.subjects, **control.subjects}, instance=control.witness)
        outcome = refutation(changed, control)
        if is_repair and control.witness is not None and _was_seen_to_hold(outcome):
            elsewhere = refutation(replace(changed, instance=None), control)
            outcome = elsewhere if elsewhere.verdict is Verdict.REFUTED else outcome
    works = _was_seen_to_hold(outcome) if is_repair else outcome.verdict is Verdict.REFUTED
    witness = outcome.witness and asdict(outcome.witness)
    return {"change": control.change, "works": works, "summary": outcome.summary, "witness": witness}


def _by_evaluation(trial: Trial, control: Control | None) -> Outcome:
    question = Question(statement_of(trial.claim, trial.subjects))
    question = question.changed(control) if control else question
    found = search(question, attempts=ATTEMPTS if trial.instance is None else 0, first=trial.instance)
    if found.counterexample is not None:
        return Outcome(Verdict.REFUTED, "false on this instance", witness=question.witness(found.counterexample))
    if found.confirmed:
        return Outcome(Verdict.SAMPLED, "it holds on each instance that was decided", {"instances": found.confirmed})
    # Intervals never confirm an equation between logarithms, so such a repair has to be proved.
    if control and trial.claim.expect == Verdict.REFUTED and found.tried and not question.instead:
        with suppress(Stuck):
            Proof(trial.claim, question.statement, own_statement).finish()
            return Outcome(Verdict.PROVED, "it is proved", {"instances": found.tried})
    return Outcome(Verdict.UNKNOWN, "no instance was found on which it is true, or false")


def _was_seen_to_hold(outcome: Outcome) -> bool:
    return bool(outcome.covered.get("instances"))
