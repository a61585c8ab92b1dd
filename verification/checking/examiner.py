"""Check one claim on its own: its statement, its evidence and its controls. Its premises are taken for true."""

import sys
import time
from collections.abc import Callable
from contextlib import redirect_stdout
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from typing import Any

from lemmata.theory import Axiom, Verdict
from lemmata.verification.checking.evidence import DEFAULT_SEED, Outcome, Trial, dossier
from lemmata.verification.checking.formal import statement_of
from lemmata.verification.checking.guard import guarded
from lemmata.verification.checking.ledger import Ledger, load_evidence
from lemmata.verification.checking.rebinding import refuse_rebound_names, refuse_twins
from lemmata.verification.checking.refuting import refutation, run_control
from lemmata.verification.checking.unaided import examine_statement, find_proof
from lemmata.verification.checking.wording import wording


@dataclass(frozen=True)
class Settings:
    """`instance` is tried first, and alone if it refutes the claim. `keep_queries` keeps the solver's questions."""

    seed: int = DEFAULT_SEED
    deep: bool = False
    instance: Any = None
    keep_queries: bool = False


@dataclass
class Examination:
    """What came of one claim, as plain data. A control `works` if it shows that the check can fail."""

    id: str
    wording: dict[str, Any]
    evidence: list[dict[str, Any]] = field(default_factory=list)
    controls: list[dict[str, Any]] = field(default_factory=list)
    seconds: float = 0.0

    @property
    def uses(self) -> list[str]:
        return sorted({used for piece in self.evidence for used in piece["uses"]})


def examine(ledger: Ledger, claim_id: str, settings: Settings) -> Examination:
    started, claim = time.perf_counter(), ledger.claims[claim_id]
    result = Examination(claim_id, wording(claim, None))

    def record(kind: str, name: str, run: Callable[[], Outcome]) -> Outcome:
        outcome = guarded(run, deep=settings.deep)
        if stray := next((used for used in outcome.uses if ledger.claims.get(used.id) is not used), None):
            outcome = Outcome(
                Verdict.ERROR, f"it cites {stray.id}: pass that claim to `check` too, and no other of its id"
            )
        result.evidence.append({"kind": kind, "name": name, **_plain(outcome, settings)})
        return outcome

    def prepare() -> Outcome:
        load_evidence(claim)
        dossier(claim).unchecked.clear()
        refuse_rebound_names(claim)
        if claim.is_formal:
            result.wording = wording(claim, statement_of(claim, dossier(claim).subjects))
            refuse_twins(claim, ledger.own)
        return Outcome(Verdict.PROVED, "")

    with redirect_stdout(sys.stderr):
        if (ready := guarded(prepare, deep=settings.deep)).verdict is not Verdict.PROVED:
            record("statement", "reading the statement", lambda: ready)
        else:
            trial = Trial(claim, dossier(claim).subjects, settings.seed, settings.deep)
            _run_evidence(trial, settings, record)
            verdicts = [Verdict(piece["verdict"]) for piece in result.evidence]
            if all(verdict.strength or verdict == claim.expect for verdict in verdicts):
                result.controls = [run_control(trial, control) for control in dossier(claim).controls]
    result.seconds = round(time.perf_counter() - started, 3)
    return result


def _run_evidence(
    trial: Trial, settings: Settings, record: Callable[[str, str, Callable[[], Outcome]], Outcome]
) -> None:
    claim, pieces = trial.claim, dossier(trial.claim).evidence
    if settings.instance is not None:
        replay = refutation(replace(trial, instance=settings.instance))
        if replay.verdict in (Verdict.REFUTED, Verdict.ERROR):
            record("instance", "the given instance", lambda: replay)
            return
    searching = partial(record, "search", "looking for a counterexample", partial(examine_statement, trial))
    is_erratum = bool(pieces) and claim.expect == Verdict.REFUTED  # its own witness comes before any that is found
    if claim.is_formal and not is_erratum and not searching().verdict.strength:
        return
    if not pieces and claim.is_formal and not isinstance(claim, Axiom):
        record("proof", "found unaided", partial(find_proof, trial))
    for piece in pieces:
        if record(piece.kind, piece.name, partial(piece.run, trial)).verdict is Verdict.REFUTED:
            return
    if claim.is_formal and is_erratum:
        searching()


def _plain(outcome: Outcome, settings: Settings) -> dict[str, Any]:
    return {
        "verdict": str(outcome.verdict),
        "summary": outcome.summary,
        "covered": dict(outcome.covered),
        "witness": outcome.witness and asdict(outcome.witness),
        "uses": [claim.id for claim in outcome.uses],
        "steps": [asdict(step) for step in outcome.steps],
        "details": dict(outcome.details),
        **({"queries": list(outcome.queries)} if settings.keep_queries else {}),
    }
