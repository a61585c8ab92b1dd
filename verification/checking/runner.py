"""Check claims and their premises, in parallel where that pays, and give the results as one JSON document."""

import json
import os
import shlex
import time
import warnings
from collections.abc import Callable, Generator, Sequence
from dataclasses import replace
from importlib.metadata import version
from typing import Any
from unittest.mock import patch

from lemmata.impl.errors import InputError
from lemmata.theory import Axiom, Claim, Verdict
from lemmata.verification.checking.evidence import DEFAULT_SEED, MAX_STATISTICAL_TESTS, RUN_ALPHA
from lemmata.verification.checking.examiner import Examination, Settings, examine
from lemmata.verification.checking.ledger import Ledger
from lemmata.verification.checking.verdicts import Judge, alone
from lemmata.verification.report.baseline import FORMAT

# Fewer claims than this are done sooner than a worker can start.
PARALLEL_FROM = 24
# Without it, a worker would import a random.py or numbers.py of the working folder in place of Python's own.
_SAFE_PATH = "PYTHONSAFEPATH"

Progress = Callable[[int, int, str], None]


def check(
    *selectors: str | os.PathLike[str] | Claim,
    seed: int = DEFAULT_SEED,
    deep: bool = False,
    jobs: int | None = None,
    fail_fast: bool = False,
    instance: Any = None,
    progress: Progress | None = None,
) -> dict[str, Any]:
    """Check claims, given as id prefixes, `.py` files or objects, and return what `lemmata check --json` writes.

    A file is checked whole, unless a prefix picks some of its claims. Without selectors, all the built-in claims
    are checked. With `instance`, a claim that it refutes is tried on nothing else.

    >>> check("analysis.log_tangent")["ok"]
    True
    """
    objects = [selector for selector in selectors if isinstance(selector, Claim)]
    words = [os.fspath(selector) for selector in selectors if not isinstance(selector, Claim)]
    files, prefixes = files_and_ids(words)
    ledger = Ledger(files, objects)
    chosen = list(dict.fromkeys([*objects, *(ledger.select(prefixes) if words or not objects else ())]))
    if instance is not None:  # an instance belongs to one claim, and not to those whose ids merely start with its id
        chosen = [claim for claim in chosen if claim.id in prefixes] or chosen
    settings = Settings(seed, deep, instance)
    document = run(ledger, chosen, settings, jobs=jobs, fail_fast=fail_fast, progress=progress)
    return {**document, "prefixes": prefixes}


def files_and_ids(words: Sequence[str]) -> tuple[list[str], list[str]]:
    files = [word for word in words if word.lower().endswith(".py") or os.sep in word]
    return files, [word for word in words if word not in files]


def run(
    ledger: Ledger,
    chosen: Sequence[Claim],
    settings: Settings,
    *,
    jobs: int | None = None,
    fail_fast: bool = False,
    progress: Progress | None = None,
    earlier: dict[str, Examination] | None = None,
) -> dict[str, Any]:
    """Check the chosen claims and their premises. Runs that share `earlier` examine each claim once between them."""
    started, earlier = time.perf_counter(), {} if earlier is None else earlier
    done: dict[str, Examination] = {}
    waiting, stopped = [claim.id for claim in chosen], False
    while waiting and not stopped:
        total = len(done) + len(waiting)
        done |= {claim_id: earlier[claim_id] for claim_id in waiting if claim_id in earlier}
        results = _examined(ledger, [claim_id for claim_id in waiting if claim_id not in done], settings, jobs)
        for examination in results:
            done[examination.id] = earlier[examination.id] = examination
            if progress:
                progress(len(done), total, examination.id)
            if stopped := fail_fast and _falls_short(ledger.claims[examination.id], examination):
                with warnings.catch_warnings(action="ignore"):  # joblib warns of the tasks that it cancels
                    results.close()
                break
        waiting = sorted({used for examination in done.values() for used in examination.uses} - done.keys())
        settings = replace(settings, instance=None)
    tests = sum(piece["kind"] == "statistical" for examination in done.values() for piece in examination.evidence)
    if tests > MAX_STATISTICAL_TESTS:
        raise InputError(f"one run holds at most {MAX_STATISTICAL_TESTS} statistical tests, not {tests}: split it.")
    judge = Judge(ledger, done)
    records = {claim: record for claim in ledger.claims.values() if (record := judge.record(claim.id))}
    for claim, record in records.items():
        record["selected"], record["file"] = claim in chosen, ledger.file_of.get(claim)
        record["repeat"] = None if record["ok"] else _repeat(ledger, record, settings)
    return {
        "format": FORMAT,
        "kind": "check",
        "lemmata": version("lemmata"),
        "ok": not stopped and all(record["ok"] for record in records.values()),
        "seed": settings.seed,
        "deep": settings.deep,
        "false_alarm_rate": RUN_ALPHA if tests else 0,
        "files": list(ledger.files),
        "not_run": [claim.id for claim in chosen if claim not in records],
        "seconds": round(time.perf_counter() - started, 2),
        "claims": [record for claim, record in records.items() if not isinstance(claim, Axiom)],
        "axioms": [record for claim, record in records.items() if isinstance(claim, Axiom)],
    }


def record_of(claim: Claim, document: dict[str, Any]) -> dict[str, Any]:
    """Return the entry of a claim or an axiom in the document of a run that checked it."""
    return next(record for record in (*document["claims"], *document["axioms"]) if record["id"] == claim.id)


def _examined(
    ledger: Ledger, ids: list[str], settings: Settings, jobs: int | None
) -> Generator[Examination, None, None]:
    # Claims about code take longest, so they start first; the light ones then even out the workers.
    ids = sorted(ids, key=lambda claim_id: ledger.claims[claim_id].is_formal)
    heavy = sum(not ledger.claims[claim_id].is_formal for claim_id in ids)
    if jobs == 1 or ledger.others or len(ids) <= 1 or (jobs is None and len(ids) + 8 * heavy < PARALLEL_FROM):
        yield from (examine(ledger, claim_id, settings) for claim_id in ids)
        return
    import joblib  # which would slow down every small run

    workers = min(jobs or min(joblib.cpu_count(), 8), len(ids))
    parallel = joblib.Parallel(workers, return_as="generator_unordered", batch_size=1)
    is_safe = bool(os.environ.get(_SAFE_PATH))
    with warnings.catch_warnings(), patch.dict(os.environ, {_SAFE_PATH: "1"}):
        # A worker that has compiled the kernels has grown, so joblib replaces it between two tasks. Nothing is lost.
        warnings.filterwarnings("ignore", "A worker stopped while some jobs", UserWarning)
        yield from parallel(joblib.delayed(_in_worker)(ledger, claim_id, settings, is_safe) for claim_id in ids)


def _in_worker(ledger: Ledger, claim_id: str, settings: Settings, is_safe: bool) -> Examination:
    if not is_safe:  # a script that a test starts must still find the files beside it
        os.environ.pop(_SAFE_PATH, None)
    return examine(ledger, claim_id, settings)


def _falls_short(claim: Claim, examination: Examination) -> bool:
    return not alone(claim, examination).verdict.meets(Verdict(claim.expect))


def _repeat(ledger: Ledger, record: dict[str, Any], settings: Settings) -> str:
    words = ["lemmata", "check", *(() if record["built_in"] else ledger.files), record["id"]]
    words += ["--seed", str(settings.seed)] * (settings.seed != DEFAULT_SEED) + ["--deep"] * settings.deep
    if record["witness"]:
        words += ["--instance", json.dumps(record["witness"]["instance"], separators=(",", ":"))]
    return shlex.join(words)
