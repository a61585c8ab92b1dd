import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

from lemmata.verification.audit import sampling
from lemmata.verification.audit.process import Child
from lemmata.verification.audit.report import FIRST_LOOK
from lemmata.verification.conformance import PROPERTIES

SUBJECTS = Path(__file__).with_name("subjects")


@pytest.fixture
def adapter(tmp_path):
    """Write an adapter, in which `right` is the example adapter and the modules of subjects/ can be imported."""

    def write(code, name="adapter.py"):
        path = tmp_path / name
        preamble = f"import os, sys, time\nsys.path.append({str(SUBJECTS)!r})\nfrom parts import right\n"
        path.write_text(preamble + textwrap.dedent(code))
        return path

    return write


@pytest.fixture
def subject(adapter):
    """Write an adapter for one FUNCTION__NAME of a module in subjects/."""
    return lambda module, name: adapter(f"from {module} import {name} as {name.partition('__')[0]}")


@pytest.fixture
def few_generated(monkeypatch):
    for kind in PROPERTIES.values():
        monkeypatch.setattr(kind, "generated_count", 10)


@pytest.fixture
def few_draws(monkeypatch, few_generated):
    """A short audit, for tests that are not about its power. benchmarks/audit.py runs the same subjects in full."""
    monkeypatch.setattr(sampling, "GAP", 0.2)
    monkeypatch.setattr(sampling, "LARGE_GAP", 0.7)
    monkeypatch.setattr(sampling, "QUICK_DRAWS", {FIRST_LOOK: 400, "tiny": 8, "generated": 8})


@pytest.fixture
def little_shrinking(monkeypatch, few_generated):
    monkeypatch.setattr(sampling, "SHRINKING_WORK", 0)


@pytest.fixture
def full_waits(monkeypatch):
    """Wait for every answer, and return the seconds that the audit would have allowed for each.

    Shrinking passes over a candidate that takes a fifth of a second, as any may on a busy machine.
    """
    allowed, exchange = [], Child.exchange

    def patiently(child, request, patience, *others):
        allowed.append(patience)
        return exchange(child, request, 600, *others)

    monkeypatch.setattr(Child, "exchange", patiently)
    return allowed


@pytest.fixture
def paste():
    """Run a finding's snippet."""

    def run(finding, python=sys.executable):
        command = [python, "-c"] if finding.language == "python" else ["sh", "-c"]
        return subprocess.run([*command, finding.snippet], capture_output=True, text=True, timeout=60)

    return run
