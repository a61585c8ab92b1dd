"""The C++ example, and other people's tools."""

import os
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

from lemmata.verification import audit_implementation

EXAMPLE = Path(__file__).parents[2] / "examples" / "subject.cpp"


@pytest.fixture
def peers(require):
    return require(os.environ.get("LEMMATA_PEERS_PYTHON"), "LEMMATA_PEERS_PYTHON; see tests/audit/peers.txt")


@pytest.fixture
def compiled(require, tmp_path):
    compiler = require(shutil.which("g++"), "g++")

    def build(source):
        program = tmp_path / "subject"
        subprocess.run([compiler, "-std=c++17", "-o", program, "-x", "c++", "-"], input=source.encode(), check=True)
        return shlex.quote(str(program))

    return build


def test_the_cpp_example_passes_at_full_power(compiled):
    report = audit_implementation(command=compiled(EXAMPLE.read_text()))
    assert report.ok
    chain = report.functions[-1]
    assert (chain.function, chain.replayable, chain.limits) == ("coupled_chain", True, {"max_attributes": 64})
    assert chain.stages[-1].gap <= 0.02
    assert [plot.observed for plot in chain.laws] == [pytest.approx(plot.exact, abs=0.02) for plot in chain.laws]


def test_a_slip_in_the_cpp_example_is_named_and_its_shell_snippet_shows_it(compiled, paste, full_waits):
    slip = EXAMPLE.read_text().replace("rows.size() + width - 1)(rng)", "rows.size() + width - 2)(rng)")
    (finding,) = audit_implementation(command=compiled(slip)).findings
    assert "last attribute is never drawn" in finding.mistake
    assert paste(finding).stdout == "1.0000 [[0], []]\n"


@pytest.mark.parametrize("peer", ["concepts", "odis", "fca-algorithms"])
def test_a_peer_that_is_right_passes(peers, peer):
    assert audit_implementation(peer=peer, python=peers).ok


def test_pyfim_omits_the_set_that_all_rows_share_and_its_carpenter_dies(peers, paste, full_waits):
    findings = {(each.subject, each.kind): each for each in audit_implementation(peer="pyfim", python=peers).findings}
    omission = findings["pyfim:eclat", "missing top"]
    assert omission.instance == {"rows": [[0], [0, 1]], "min_support": 1}
    assert paste(omission, peers).stdout == "[[0, 1]]\n"
    assert "signal 11" in findings["pyfim:carpenter", "crash"].observed


def test_fcapy_crashes_on_empty_contexts(peers, paste, full_waits):
    findings = audit_implementation(peer="fcapy", python=peers).findings
    assert all(not finding.instance["rows"] or not finding.instance["width"] for finding in findings)
    assert any(
        "AssertionError" in paste(finding, peers).stderr for finding in findings if "Assertion" in finding.observed
    )
