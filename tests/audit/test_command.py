"""`lemmata audit` and `lemmata new`, as they are typed."""

import json
from pathlib import Path
from xml.etree import ElementTree

import pytest

from lemmata.verification import audit_implementation
from lemmata.verification.audit import examination
from lemmata.verification.audit.snippets import literal
from lemmata.verification.cli import main, meter
from lemmata.verification.conformance import PROPERTIES

SAVED = Path(__file__).with_name("findings-format-1.json")
FAULTY = """
    from everyday_faults import encode__s_not_padded as encode
    from known_faults import coupled_chain__fifty_fifty as coupled_chain
"""
MENDED = "encode, coupled_chain, decode = right.encode, right.coupled_chain, None"
BARE_PREFIX = {"orders": [[0]], "weights": [1], "k": 0, "prefix": 5}
VAST_ROW = {"rows": [[10**6]], "min_support": 1}


def lemmata(*arguments):
    return main(list(map(str, arguments)))


def test_a_new_adapter_passes_as_it_is_and_shows_every_function(tmp_path):
    path = tmp_path / "mine.py"
    assert lemmata("new", "adapter", path) == lemmata("audit", path) == 0
    for name, kind in PROPERTIES.items():
        assert f"def {name}({', '.join(kind.parameters)}" in path.read_text()


def test_new_never_overwrites(tmp_path, capsys):
    path = tmp_path / "mine.py"
    path.write_text("precious")
    assert lemmata("new", "adapter", path) == 2
    assert path.read_text() == "precious"
    assert "exists already" in capsys.readouterr().err


def test_saved_findings_recur_exactly_and_go_away_when_the_code_is_mended(adapter, tmp_path, little_shrinking):
    first, second = tmp_path / "first.json", tmp_path / "second.json"
    assert lemmata("audit", adapter(FAULTY), "--json", first, "--seed", 5) == 1
    assert lemmata("audit", adapter(FAULTY), "--replay", first, "--json", second) == 1
    before, after = (json.loads(path.read_text()) for path in (first, second))
    assert (before["format"], before["ok"], before["seed"]) == (1, False, 5)
    assert len(before["findings"]) == 2
    for name in "kind", "instance", "mistake", "seed":
        assert [finding[name] for finding in after["findings"]] == [finding[name] for finding in before["findings"]]
    assert [function["instances"] for function in after["functions"]] == [1, 1]
    assert lemmata("audit", adapter(MENDED), "--replay", first, "--html", tmp_path / "page.html") == 0
    assert "Now run the whole audit" in (tmp_path / "page.html").read_text()


def test_a_fault_that_its_saved_calls_cannot_show_is_not_replayed_as_mended(adapter, tmp_path, monkeypatch):
    monkeypatch.setattr(examination, "_RESTARTS", 1)
    saved = tmp_path / "saved.json"
    wears_out = adapter("calls = iter(range(9999))\nencode = lambda *triple: right.encode(*triple) + next(calls) // 30")
    assert lemmata("audit", wears_out, "--json", saved) == 1
    assert lemmata("audit", wears_out, "--replay", saved) == 1
    assert lemmata("audit", adapter(MENDED), "--replay", saved) == 0


def test_the_findings_reach_the_page_and_the_junit_file(adapter, tmp_path, little_shrinking):
    page, junit = tmp_path / "audit.html", tmp_path / "audit.xml"
    assert lemmata("audit", adapter(FAULTY), "--html", page, "--junit", junit) == 1
    assert len(ElementTree.parse(junit).findall(".//failure")) == 2
    assert "50:50" in page.read_text()


def test_the_same_seed_gives_the_same_findings(adapter, little_shrinking, full_waits):
    first, second = (audit_implementation(adapter(FAULTY)).findings for _ in range(2))
    assert first == second


def test_findings_of_format_1_can_be_replayed(adapter):
    report = audit_implementation(adapter(FAULTY), replay=SAVED)
    assert [finding.kind for finding in report.findings] == ["wrong answer", "wrong law"]


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda saved: saved.update(format=2), "format 2"),
        (lambda saved: saved.pop("findings"), "no list of findings"),
        (lambda saved: saved["findings"].clear(), "nothing to replay"),
        (lambda saved: saved["findings"][0].pop("instance"), "finding 1: it is damaged: it lacks 'instance'"),
        (lambda saved: saved["findings"][0]["instance"].update(j=10**12), "not one that the audit asks"),
        (lambda saved: saved["findings"][1]["instance"].update(rows=[[99]]), "not one that the audit asks"),
        (lambda saved: saved["findings"][1]["instance"].update(rows="XX"), "whole numbers"),
        (lambda saved: saved["findings"][1]["instance"].update(rows=[0, 1]), "whole numbers"),
        (lambda saved: saved["findings"][0].update(function="block", instance=BARE_PREFIX), "whole numbers"),
        (lambda saved: saved["findings"][0].update(function="closed_sets", instance=VAST_ROW), "not one that"),
        (lambda saved: saved["findings"][1].update(function="sort"), "no function is called"),
    ],
)
def test_a_damaged_file_of_findings_is_refused(adapter, tmp_path, capsys, damage, message):
    saved, path = json.loads(SAVED.read_text()), tmp_path / "saved.json"
    damage(saved)
    path.write_text(json.dumps(saved))
    assert lemmata("audit", adapter(MENDED), "--replay", path) == 2
    assert message in capsys.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "is required"),
        (["absent.py"], "no such file"),
        (["adapter.py", "--peer", "odis"], "not allowed with"),
        (["--peer", "pyfin"], "Did you mean pyfim"),
        (["--peer", "odis"], "--python"),
        (["--command", "./absent"], "no such program"),
        (["--command", "'open"], "cannot be split"),
        (["adapter.py", "--python", "./absent"], "no such program"),
        (["adapter.py", "--budget", "0"], "positive number"),
        (["adapter.py", "--timeout", "nan"], "positive number"),
        (["adapter.py", "--json", "adapter.py"], "overwrite"),
        (["adapter.py", "--json", "absent/report.json"], "no such folder"),
        (["adapter.py", "--replay", "adapter.py"], "not JSON"),
    ],
)
def test_bad_usage_gets_one_line_and_status_2(adapter, refusal, arguments, message):
    adapter(MENDED)
    assert message in refusal("audit", *arguments)


def test_a_log_gets_the_time_left(adapter, monkeypatch, capsys):
    monkeypatch.setattr(meter, "SECONDS_BETWEEN_LINES", 0)
    assert lemmata("audit", adapter("encode = right.encode")) == 0
    assert capsys.readouterr().err.endswith(" left\n")


def test_an_ended_budget_gets_status_1(adapter, capsys):
    assert lemmata("audit", adapter("encode = lambda i, j, s: time.sleep(100)"), "--budget", 0.5) == 1
    assert "the audit is incomplete" in capsys.readouterr().out


def test_an_adapter_may_have_the_name_of_a_module_and_import_its_neighbours(adapter):
    adapter("predict = right.predict", "neighbour.py")
    assert audit_implementation(adapter("from neighbour import predict", "random.py")).ok


@pytest.mark.parametrize("function", ["cbo_object", "bf", "block"])
def test_a_snippet_writes_large_instances_faithfully(function):
    for instance in PROPERTIES[function]().instances("large"):
        assert [eval(literal(value)) for value in instance.values()] == list(instance.values())
