"""The measurement in benchmarks/statements.py finds what it is there to find."""

import runpy
from pathlib import Path

import pytest

from lemmata.verification.kernel.smt import HANG_GUARD_MS, Answer, Query


@pytest.fixture(scope="module")
def fates():
    measure = runpy.run_path(str(Path(__file__).parents[2] / "benchmarks" / "statements.py"))["fates"]
    measure.__globals__["HANG_GUARD_MS"] = HANG_GUARD_MS  # its own few seconds could run out on a busy machine
    return lambda claim_id: {(kind, change) for _, kind, change in measure(claim_id)}


def test_a_solver_that_accepts_everything_shows_as_a_hole(fates, monkeypatch):
    assert "HOLE" not in dict(fates("analysis.two_power_large"))
    monkeypatch.setattr(Query, "ask", lambda *_: Answer("unsat", 0, {}))
    assert "HOLE" in dict(fates("analysis.two_power_large"))


def test_a_hypothesis_that_the_proof_does_not_need_shows_as_idle(fates):
    assert {change for kind, change in fates("podnieks.bf.mass") if kind == "idle"} == {"without π[n] > 0"}
