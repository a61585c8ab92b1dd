"""Users' files: the template, the examples, files that import each other, and files that are no good."""

import subprocess
import sys
from pathlib import Path

import pytest

from lemmata.verification import check
from lemmata.verification.cli import main

EXAMPLES = Path(__file__).parents[2] / "examples"
BASE = 'square = Claim("mine.square", "", q * q >= 0)'
CITING = """
{importing}
more = Claim("mine.{name}", "", q * q + 1 > 0)
proves(more)(lambda proof: proof.conclude(by=[square]))
"""


def verdicts(*selectors, **options):
    return {claim["id"]: claim["verdict"] for claim in check(*selectors, **options)["claims"] if claim["selected"]}


def test_the_template_passes_as_it_is_written(written):
    assert main(["new", "lemma", "fresh.py"]) == 0
    assert sorted(verdicts("fresh.py").values()) == ["proved", "proved", "proved", "refuted"]


def test_lemma_3_is_refuted_for_a_users_strategy_and_not_for_bf():
    assert verdicts(EXAMPLES / "own_strategy.py") == {"mine.lemma3.bf": "bounded", "mine.lemma3.next": "refuted"}


def test_claims_about_a_chain_with_weighted_draws_are_checked():
    assert sorted(verdicts(EXAMPLES / "weighted_chain.py").values()) == ["bounded", "refuted", "sampled"]


@pytest.mark.parametrize("files", [["top.py"], ["base.py", "top.py"], ["top.py", "base.py"], ["top.py", "./top.py"]])
def test_a_file_may_import_another_whether_or_not_that_is_named_too(written, files):
    written(BASE, "base.py")
    written(CITING.format(importing="from base import square", name="top"), "top.py")
    assert verdicts(*files) == {"mine.square": "proved", "mine.top": "proved"}


def test_two_files_may_import_the_same_one_in_any_run_and_any_worker(written):
    written(BASE, "base.py")
    written(CITING.format(importing="from base import square", name="left"), "left.py")
    written(CITING.format(importing="import base; square = base.square", name="right"), "right.py")
    assert set(verdicts("left.py", "right.py", jobs=2).values()) == {"proved"}
    assert verdicts("right.py") == {"mine.square": "proved", "mine.right": "proved"}


def test_a_cycle_through_automatic_steps_is_an_error(written):
    source = """
    one, other = Claim("mine.one", "", q * q >= 0), Claim("mine.other", "", q * q + 1 > 0)
    proves(one)(lambda proof: proof.finish(by=[other.at(q)]))
    proves(other)(lambda proof: proof.finish(by=[one.at(q)]))
    """
    assert set(verdicts(written(source)).values()) == {"error"}


def test_a_users_axiom_is_shown_and_earns_no_pass_by_default(written):
    source = """
    given = Axiom("mine.given", "", sp.exp(x) >= 1 + x)
    follows = Claim("mine.follows", "", sp.exp(x) > x)
    proves(follows)(lambda proof: proof.conclude(by=[given]))
    """
    (record,) = check(written(source))["claims"]
    assert (record["verdict"], record["ok"]) == ("derived", False)
    assert "assuming mine.given" in record["reason"]


def test_a_false_axiom_is_refuted_and_proves_nothing(written):
    source = """
    given = Axiom("mine.given", "", sp.log(x) < 20, given=[x > 0])
    follows = Claim("mine.follows", "", sp.log(n) < n)
    proves(follows)(lambda proof: proof.finish(by=[given.at(n)]))
    """
    document = check(written(source))
    assert {axiom["id"]: axiom["status"] for axiom in document["axioms"]}["mine.given"] == "refuted"
    assert {claim["id"]: claim["verdict"] for claim in document["claims"]}["mine.follows"] == "unknown"
    assert not document["ok"]


def test_prose_earns_no_pass(judged):
    assert judged('"It is obvious."')["verdict"] == "unknown"


def test_an_unknown_shows_the_part_that_is_stuck(judged):
    record = judged("sp.And(n + 1 > k - k**2, sp.Sum(sp.Mod(k**2, n), (k, 1, n)) < n**2)")
    assert record["verdict"] == "unknown"
    assert "∑" in record["reason"]
    assert "∧" not in record["reason"]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("Claim(", "not valid Python"),
        ("", "makes no claim"),
        ('Axiom("mine.only", "", q > 0)', "makes no claim"),
        (f"{BASE}\n{BASE}", "already taken"),
        ('Claim("podnieks.lemma2", "", q > 0)', "already taken"),
        ('Claim("mine.it", "", 0 < x < 1)', "line 8"),
    ],
)
def test_a_bad_file_gets_one_line_and_status_2(written, refusal, source, cause):
    assert cause in refusal("check", written(source))


def test_a_file_that_is_named_like_a_module_of_python_does_not_reach_the_workers(written):
    name = written('Claim("mine.a", "", q * q >= 0)\nClaim("mine.b", "", q + 1 > q)', name="numbers.py")
    program = "import sys; from lemmata.verification.cli import main; sys.exit(main())"
    command = [sys.executable, "-P", "-c", program, "check", name, "--jobs", "2"]
    assert "2 proved" in subprocess.run(command, capture_output=True, text=True, timeout=600).stdout
