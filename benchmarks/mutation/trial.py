"""Judge a mutant by the claims, and ask the workload whether it changes a result."""

import pickle
import time
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from typing import Any

import reach
import workload
from sandbox import Ending, attempt
from scope import Mutant

SLOWDOWN, GRACE_SECONDS = 3, 2
SURVEY_SECONDS = 600


def _checking(name: str) -> Any:
    return import_module(f"lemmata.verification.checking.{name}")


def _claim_ids() -> list[str]:
    return list(_checking("ledger").Ledger().claims)


def _examine(claim: str) -> bytes:
    examiner = _checking("examiner")
    return pickle.dumps(examiner.examine(_checking("ledger").Ledger(), claim, examiner.Settings()))


def _falling_short(claims: list[str], others: dict[str, bytes]) -> list[str]:
    """Run what `lemmata check --fail-fast --jobs 1` runs, with the examinations of the `others` already made."""
    ledger, earlier = _checking("ledger").Ledger(), {claim: pickle.loads(made) for claim, made in others.items()}
    chosen, settings = list(map(ledger.named, claims)), _checking("examiner").Settings()
    document = _checking("runner").run(ledger, chosen, settings, jobs=1, fail_fast=True, earlier=earlier)
    short = [f"{record['id']}: {record['verdict']}" for record in document["claims"] if not record["ok"]]
    return [] if document["ok"] else short or claims


@dataclass
class Survey:
    """What each claim, and each part of the workload, did on the code as it is."""

    claims: dict[str, Ending]
    parts: dict[str, Ending]

    @classmethod
    def of(cls, sources: dict[str, str], mapped: Any = map) -> "Survey":
        probed = {module: reach.with_probes(module, source) for module, source in sources.items()}
        run = partial(attempt, changed=probed, seconds=SURVEY_SECONDS)
        ids = run(_claim_ids).value
        claims = dict(zip(ids, mapped(run, [partial(_examine, claim) for claim in ids]), strict=True))
        parts = dict(zip(workload.PARTS, mapped(run, map(workload.part, workload.PARTS)), strict=True))
        for name, ending in (claims | parts).items():
            if ending.how != "returned":
                raise SystemExit(f"{name} ends in a {ending.how} without any mutant: {ending.value}")
        if short := run(partial(_falling_short, ids, {claim: claims[claim].value for claim in ids})).value:
            raise SystemExit(f"the ledger is red without any mutant: {short}")
        return cls(claims, parts)

    def red(self, claim: str, changed: dict[str, str]) -> str | None:
        """Return how the check of one claim went red, or None if it is green."""
        others = {other: ending.value for other, ending in self.claims.items() if other != claim}
        ending = attempt(partial(_falling_short, [claim], others), changed, _cap(self.claims[claim]))
        return f"{claim}: {ending.how}" if ending.how != "returned" else next(iter(ending.value), None)

    def differs(self, part: str, changed: dict[str, str]) -> bool:
        ending = attempt(workload.part(part), changed, _cap(self.parts[part]))
        return (ending.how, ending.value) != ("returned", self.parts[part].value)

    def judge(self, mutant: Mutant) -> dict[str, Any]:
        changed, started = {mutant.module: mutant.source}, time.monotonic()
        claims = sorted(_reaching(self.claims, mutant), key=lambda claim: not claim.startswith("impl."))
        killed = next(filter(None, (self.red(claim, changed) for claim in claims)), None)
        parts = _reaching(self.parts, mutant)
        return {
            "name": mutant.name,
            "module": mutant.module,
            "line": mutant.line,
            "operator": mutant.operator,
            "claims": len(claims),
            "killed": killed,
            "differs": next((part for part in parts if self.differs(part, changed)), None),
            "seconds": round(time.monotonic() - started, 1),
        }


def _cap(unchanged: Ending) -> float:
    return SLOWDOWN * unchanged.seconds + GRACE_SECONDS


def _reaching(endings: dict[str, Ending], mutant: Mutant) -> list[str]:
    """Return the work that runs the mutated code, with what is cheap and gets there soon first."""
    reaching = {name: ending for name, ending in endings.items() if mutant.place in ending.visits}
    return sorted(reaching, key=lambda name: reaching[name].seconds + reaching[name].visits[mutant.place])
