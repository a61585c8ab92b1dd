import json
import shutil
from pathlib import Path

import pytest

from lemmata.verification.cli import main

BEFORE = """
Claim("mine.square", "", x * x >= 0)
cube = Claim("mine.cube", "", n * n * n >= n, given=[n >= 0], expect="bounded")
exhaustive(cube, [{"n": k} for k in range(20)])
lifted = Claim("mine.lifted", "", x * x + 1 > 0, expect="sampled")
proves(lifted)(lambda proof: proof.conclude())
"""
AXIOM = "from lemmata.theory.axioms import log_of_exp\n"


@pytest.fixture
def against_the_baseline(claims, checked):
    assert checked(claims(BEFORE))[0] == 0
    shutil.copy("run.json", "baseline.json")

    def run(source, *selectors):
        status, document = checked(claims(source), *selectors, "--baseline", "baseline.json")
        return status, [f"{found['id']} {found['what']}" for found in document["baseline"]["regressions"]]

    return run


@pytest.mark.parametrize(
    ("old", "new", "regression"),
    [
        ('Claim("mine.square", "", x * x >= 0)', "", "mine.square has vanished"),
        ("x * x >= 0", "x * x >= -1", "mine.square has changed its statement"),
        ("given=[n >= 0]", "given=[n >= 0, n < 99]", "mine.cube has changed its statement"),
        ("range(20)", "range(10)", "mine.cube has shrunk"),
        ("range(20)", "range(10, 40)", "mine.cube has shrunk"),
        (
            "proves(lifted)(lambda proof: proof.conclude())",
            'exhaustive(lifted, [{"x": 1}])',
            "mine.lifted has weakened",
        ),
        ("proof.conclude()", "proof.conclude(by=[log_of_exp.at(x)])", "mine.lifted rests on axiom.log_of_exp"),
    ],
)
def test_a_regression_fails_a_run_that_is_green_on_its_own(against_the_baseline, old, new, regression):
    status, found = against_the_baseline(AXIOM + BEFORE.replace(old, new))
    assert (status, [what[: len(regression)] for what in found]) == (1, [regression])


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"mine.square", ""', '"mine.square", "a new title"'),
        ("x * x >= 0", "0 <= x * x"),
        ("range(20)", "range(200)"),
        (
            'exhaustive(cube, [{"n": k} for k in range(20)])',
            "proves(cube)(lambda p: p.conclude(by=[log_of_exp.at(x)]))",
        ),
        ("lifted = ", 'Claim("mine.new", "", x == x)\nlifted = '),
    ],
)
def test_rewording_widening_rising_and_adding_are_no_regressions(against_the_baseline, old, new):
    assert against_the_baseline(AXIOM + BEFORE.replace(old, new)) == (0, [])


def test_claims_that_were_not_selected_have_not_vanished(against_the_baseline, checked):
    assert against_the_baseline(BEFORE, "mine.square") == (0, [])
    assert checked("analysis.log_tangent", "--baseline", "baseline.json")[0] == 0


def test_claims_vanish_from_a_renamed_file_too(against_the_baseline, claims, checked):
    Path("mine.py").unlink()
    status, run = checked(claims(BEFORE.replace("mine.square", "mine.other"), "ours.py"), "--baseline", "baseline.json")
    assert (status, run["baseline"]["regressions"]) == (1, [{"id": "mine.square", "what": "has vanished"}])


def test_claims_vanish_with_their_file_but_not_when_it_is_only_left_out(claims, checked):
    files = claims(BEFORE), claims('Claim("other.square", "", x * x >= 0)', "other.py")
    checked(*files)
    shutil.copy("run.json", "baseline.json")
    assert checked("mine.py", "--baseline", "baseline.json")[0] == 0
    Path("other.py").unlink()
    status, run = checked("mine.py", "--baseline", "baseline.json")
    assert (status, run["baseline"]["regressions"]) == (1, [{"id": "other.square", "what": "has vanished"}])


@pytest.mark.parametrize("words", ["Squares grow.", ""])
@pytest.mark.parametrize(("old", "new", "status"), [("k * k >= k", "k * k >= -k", 1), ("a title", "another", 0)])
def test_the_code_of_a_lambda_is_part_of_the_statement_and_its_line_is_not(claims, checked, words, old, new, status):
    source = f"""
    exhaustive(Claim("mine.it", "a title", "{words}", holds=lambda k: k * k >= k,
        expect="bounded"), range(5))
    Claim("mine.other", "a title", x * x >= 0)
    other = Claim("mine.split", "a title", "{words}", expect="bounded",
        holds=lambda k: k * k >= k)
    exhaustive(other, range(5))
    """
    checked(claims(source))
    shutil.copy("run.json", "baseline.json")
    _, run = checked(claims(source.replace(old, new)), "--baseline", "baseline.json")
    assert [found["id"] for found in run["baseline"]["regressions"]] == ["mine.it", "mine.split"] * status


@pytest.mark.parametrize("key", ["files", "axioms", "file", "details"])
def test_a_damaged_baseline_is_refused(against_the_baseline, key):
    document = json.loads(Path("baseline.json").read_text(), object_hook=lambda o: o | {key: 7} if key in o else o)
    Path("baseline.json").write_text(json.dumps(document))
    assert main(["check", "mine.py", "--baseline", "baseline.json"]) == 2


def test_a_failed_run_does_not_replace_its_own_baseline(against_the_baseline, claims):
    before = Path("baseline.json").read_bytes()
    file = claims(BEFORE.replace("range(20)", "range(3)"))
    assert main(["check", file, "--baseline", "baseline.json", "--json", "baseline.json"]) == 1
    assert Path("baseline.json").read_bytes() == before


def test_a_baseline_of_format_1_still_opens_and_its_fingerprints_still_match(claims, checked):
    stored = Path(__file__).with_name("baseline-format-1.json")
    status, run = checked(claims(BEFORE), "mine", "podnieks.lemma2", "--baseline", str(stored))
    assert (status, run["baseline"]["compared"]) == (0, 4)


@pytest.mark.parametrize(
    "content",
    [
        "[]",
        '{"format": 2, "claims": []}',
        '{"format": 1, "claims": [{"id": "a"}]}',
        '{"format": 1, "kind": "audit"}',
        "",
    ],
)
def test_a_file_that_is_no_baseline_is_refused(claims, capsys, content):
    Path("baseline.json").write_text(content)
    assert main(["check", "--baseline", "baseline.json"]) == 2
    assert capsys.readouterr().err.startswith("lemmata: baseline.json")


def test_an_empty_name_for_the_baseline_is_no_way_to_pass_without_one(refusal):
    assert "--baseline: it is empty" in refusal("check", "analysis.log_tangent", "--baseline", "")


def test_claims_vanish_from_a_file_that_is_checked_beside_a_prefix(against_the_baseline):
    status, found = against_the_baseline(BEFORE.replace("mine.square", "mine.other"), "analysis.log_tangent")
    assert (status, found) == (1, ["mine.square has vanished"])
