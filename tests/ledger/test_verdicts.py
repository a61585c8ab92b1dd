"""A verdict is computed from the evidence, and is never stronger than it."""

import json
import os
import shlex

import pytest

from lemmata.verification.checking import guard
from lemmata.verification.cli import main
from lemmata.verification.tactics import asking

CITING = """
upper = Claim("mine.upper", "rests on the other", n * n * n + 1 > n, given=[n >= 0])
proves(upper)(lambda proof: proof.conclude(by=[lower]))
"""


@pytest.mark.parametrize(
    ("premise", "verdict"),
    [
        ('lower = Claim("mine.lower", "", n * n * n >= n, given=[n >= 0])', "proved"),
        ('lower = Axiom("mine.lower", "", n * n * n >= n, given=[n >= 0])', "derived"),
        (
            'lower = Claim("mine.lower", "", n * n * n >= n, given=[n >= 0], expect="bounded")\n'
            'exhaustive(lower, [{"n": k} for k in range(5)])',
            "bounded",
        ),
        ('lower = Claim("mine.lower", "", n * n * n > n, given=[n >= 0])', "unknown"),
        ('lower = Claim("mine.lower", "", n * n * n > n, given=[n >= 0], expect="refuted")', "unknown"),
        ('lower = Axiom("mine.lower", "", n * n * n > n, given=[n >= 0])', "unknown"),
        ('lower = Axiom("mine.lower", "", n * n * n > n, given=[n >= 0], expect="refuted")', "unknown"),
        (
            'lower = Axiom("mine.lower", "", z3.And(n * n * n >= n, n != 864_192), given=[n >= 0])\n'
            'counterexample(lower, {"n": 864_192})',
            "unknown",
        ),
        ('lower = Claim("mine.lower", "", "trust me")', "error"),
    ],
)
def test_a_claim_is_no_stronger_than_its_premise(claims, checked, premise, verdict):
    status, run = checked(claims(premise + CITING), "mine.upper")
    assert (run["mine.upper"]["verdict"], status) == (verdict, int(verdict != "proved"))
    assert ("assuming mine.lower" in run["out"]) == (verdict == "derived")


def test_a_claim_cannot_borrow_the_verdict_of_another_by_taking_its_id(claims, checked):
    source = """
    wish = Claim("mine.wish", "", n != 10**30 + 7 * n * n * n * n * n - 3, expect="sampled")
    @proves(wish)
    def by_a_namesake(proof):
        return proof.conclude(by=[Claim("analysis.log_tangent", "", wish.statement)])
    """
    assert checked(claims(source))[1]["mine.wish"]["verdict"] == "error"


def test_a_proof_of_something_else_is_an_error(claims, checked):
    source = """
    square = Claim("mine.square", "", x * x >= 0)
    proves(square)(lambda proof: proof.have("easier", x * x >= -1).theorem)
    """
    assert "not the claim's own statement" in checked(claims(source))[1]["mine.square"]["reason"]


def test_proofs_in_a_cycle_are_errors(claims, checked):
    source = """
    hen, egg = Claim("mine.hen", "", x * x >= 0), Claim("mine.egg", "", x * x >= -1)
    proves(hen)(lambda proof: proof.conclude(by=[egg]))
    proves(egg)(lambda proof: proof.conclude(by=[hen]))
    """
    status, run = checked(claims(source))
    assert (status, run["mine.hen"]["verdict"], run["mine.egg"]["verdict"]) == (1, "error", "error")
    assert "cycle" in run["out"]


def test_an_argument_counts_only_beside_executable_evidence(claims, checked):
    source = """
    step = Claim("mine.step", "", x * x >= 0)
    for name in ("bare", "tested"):
        words = Claim(f"mine.{name}", "", "Squares are not negative.", holds=lambda k: k * k >= 0, expect="derived")
        derives(words, "By the step.", steps=[step])
    exhaustive(words, range(5))
    """
    _, run = checked(claims(source))
    assert (run["mine.bare"]["verdict"], run["mine.tested"]["verdict"]) == ("unknown", "derived")


def test_a_control_that_survives_withholds_the_pass(claims, checked):
    source = """
    square = Claim("mine.square", "", x * x + 2 > 0)
    control(square, "1 for 2", replace=(x * x + 2, x * x + 1))
    """
    claim = checked(claims(source))[1]["mine.square"]
    assert (claim["verdict"], claim["controls"][0]["works"]) == ("unknown", False)


@pytest.mark.parametrize("crash", ["1 / 0", "exit(0)"])
def test_a_crash_is_an_error_and_the_other_claims_still_run(claims, checked, crash):
    source = f"""
    first, second = Claim("mine.first", "", x * x >= 0), Claim("mine.second", "", x * x >= -1)
    proves(first)(lambda proof: print("noise") or {crash})
    """
    status, run = checked(claims(source))
    assert (status, run["mine.first"]["verdict"], run["mine.second"]["verdict"]) == (1, "error", "proved")
    assert "mine.py, line 7" in run["out"]
    assert "noise" not in run["out"]


def test_a_crash_names_the_instance(claims, checked):
    source = """
    it = Claim("mine.it", "", "It divides.", expect="bounded", holds=lambda k: 1 // (k - 37) < 2)
    exhaustive(it, range(50))
    """
    assert checked(claims(source))[1]["mine.it"]["reason"].endswith("by zero, on the instance 37")


def test_expecting_a_refutation_does_not_excuse_contradictory_hypotheses(claims, checked):
    source = """
    empty = Claim("mine.empty", "", x > 5, given=[x > 0, x < 0], expect="refuted")
    proves(empty)(lambda proof: proof.conclude())
    """
    assert checked(claims(source))[1]["mine.empty"]["verdict"] == "vacuous"


def test_a_control_without_a_pair_does_not_stop_the_run(claims, checked):
    claim = checked(claims('control(Claim("mine.it", "", x * x >= 0), "half", replace=x)'))[1]["mine.it"]
    assert (claim["verdict"], "needs a pair" in claim["reason"]) == ("unknown", True)


def test_a_list_can_be_bound_to_a_statement(claims, checked):
    assert checked(claims('bind(Claim("mine.it", "", lambda ends: x * x >= ends[0]), ends=[-1])'))[0] == 0


@pytest.mark.parametrize("order", [1, -1])
def test_files_that_import_one_another_can_be_checked_together(claims, checked, order):
    below = claims('lower = Claim("mine.lower", "", n * n * n >= n, given=[n >= 0])', "lower_lemmas.py")
    files = [below, claims("from lower_lemmas import lower" + CITING)]
    status, run = checked(*files[::order])
    assert (status, run["mine.upper"]["uses"], run["mine.lower"]["file"]) == (0, ["mine.lower"], below)


def test_a_hang_is_unknown(claims, checked, monkeypatch):
    monkeypatch.setattr(guard, "HANG_GUARD_SECONDS", 1)
    source = """
    import time
    slow = Claim("mine.slow", "", "It ends.", expect="bounded")
    exhaustive(slow, [1])(lambda instance: time.sleep(60) or True)
    """
    claim = checked(claims(source))[1]["mine.slow"]
    assert (claim["verdict"], "seemed to hang" in claim["reason"]) == ("unknown", True)


@pytest.mark.parametrize(
    "source",
    [
        'Claim("mine.it", "", n * n > n, given=[n >= 0])',
        'it = Claim("mine.it", "", "Small.", expect="bounded", holds=lambda k: k < 7)\nexhaustive(it, range(10))',
    ],
)
def test_the_printed_command_repeats_the_failure(claims, checked, source):
    _, first = checked(claims(source, "my claims.py"))
    assert first["mine.it"]["repeat"] in first["out"]
    status, again = checked(*shlex.split(first["mine.it"]["repeat"])[2:])
    assert (status, again["mine.it"]["witness"]) == (1, first["mine.it"]["witness"])
    assert [piece["kind"] for piece in again["mine.it"]["evidence"]] == ["instance"]


def test_fail_fast_stops_at_the_first_failure(claims, checked):
    status, run = checked(claims('Claim("mine.a", "", x > 0), Claim("mine.b", "", x * x >= 0)'), "--fail-fast")
    assert (status, run["not_run"]) == (1, ["mine.b"])


def test_results_do_not_depend_on_jobs_or_company(checked):
    def results(*arguments):
        status, run = checked(*arguments)
        assert status == 0
        return [json.dumps({**run[name], "seconds": 0}) for name in ("impl.code", "podnieks.lemma2")]

    assert results("impl.code", "podnieks.lemma2", "--jobs", "1") == results(
        "impl.code", "podnieks.lemma2", "analysis.log", "--jobs", "2"
    )


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["check", "podnieks.lema2"], "Did you mean podnieks.lemma2"),
        (["show", "nothing"], "no claim 'nothing'"),
        (["check", "--jobs", "0"], "--jobs"),
        (["check", "missing.py"], "missing.py: cannot be read"),
        (["check", "--json", "nowhere/run.json"], "no such folder"),
        (["check", "mine.py", "--html", "mine.py"], "would overwrite"),
        (["check", "--baseline", "mine.py"], "not JSON"),
        (["check", "mine.py"], "mine.a is already taken"),
    ],
)
def test_bad_usage_gets_one_line_and_status_2(claims, refusal, arguments, cause):
    claims('Claim("mine.a", "", x > 0)\nClaim("mine.a", "", x > 1)')
    assert cause in refusal(*arguments)


def test_show_gives_the_source_the_statement_the_steps_and_what_they_rest_on(capsys):
    assert main(["show", "podnieks.lemma2"]) == 0
    shown = capsys.readouterr().out
    for part in (
        "Lemma 2",
        "≤ ln(1/π[n])",
        "the sum telescopes",
        "analysis.log_tangent (proved)",
        "axiom.series_linear",
    ):
        assert part in shown


def test_a_refutation_is_no_better_than_the_lemmas_that_it_uses(claims, checked):
    source = """
    from lemmata.theory import Verdict
    from lemmata.verification.checking.evidence import Outcome, Witness, attach
    shaky, wrong = Claim("mine.shaky", "", "Unchecked."), Claim("mine.wrong", "", "Words.", expect="refuted")
    class ByTheShakyLemma:
        kind = name = "argument"
        def run(self, trial):
            return Outcome(Verdict.REFUTED, "so it is false", witness=Witness({}), uses=(shaky,))
    attach(wrong, ByTheShakyLemma())
    """
    assert checked(claims(source))[1]["mine.wrong"]["verdict"] == "unknown"


def test_a_step_on_which_the_solver_hangs_is_unknown(claims, checked, monkeypatch):
    parent, reply = os.getpid(), asking._reply

    def spin(*question):
        while os.getpid() != parent:
            pass
        return reply(*question)

    monkeypatch.setattr(asking, "_reply", spin)
    monkeypatch.setattr(asking, "HUNG_AFTER", 0.01)
    monkeypatch.setattr(asking, "HUNG_AFTER_EACH", 0)
    source = """
    square = Claim("mine.square", "", x * x >= 0)
    proves(square)(lambda proof: proof.conclude())
    """
    assert "the solver could not decide it" in checked(claims(source))[1]["mine.square"]["reason"]


def test_a_file_beside_a_prefix_is_checked_unless_the_prefix_picks_from_it(claims, checked):
    file = claims('Claim("mine.false", "", x > 0), Claim("mine.true", "", x * x >= 0)')
    assert [checked(file, prefix)[0] for prefix in ("analysis.log_tangent", "mine.true")] == [1, 0]


@pytest.mark.parametrize(
    ("repair", "verdict"),
    [
        ("(x > 0, x > 1)", "refuted"),
        ("(x > 0, z3.And(x > 1, x < 1))", "unknown"),  # no instance meets it
        ("(x > 0, x > -1)", "unknown"),  # it is false too
    ],
)
def test_the_repair_of_an_erratum_must_hold_on_some_instance(claims, checked, repair, verdict):
    source = f"""
    misprint = Claim("mine.misprint", "", x * x > x, given=[x > 0], expect="refuted")
    counterexample(misprint, {{"x": 1}})
    control(misprint, "another hypothesis", replace={repair})
    """
    assert checked(claims(source))[1]["mine.misprint"]["verdict"] == verdict


@pytest.mark.parametrize(("answer", "verdict"), [("True", "refuted"), ("None", "unknown"), ("False", "unknown")])
def test_a_repair_that_says_nothing_on_the_counterexample_does_not_work(claims, checked, answer, verdict):
    source = f"""
    misprint = Claim("mine.misprint", "", "Words.", expect="refuted")
    bind(misprint, answer=False)
    counterexample(misprint, 1)(lambda instance, answer: answer)
    control(misprint, "another answer", answer={answer})
    """
    assert checked(claims(source))[1]["mine.misprint"]["verdict"] == verdict


def test_a_witness_does_not_excuse_a_repair_that_fails_elsewhere(claims, checked):
    source = """
    misprint = Claim("mine.misprint", "", x * x > x + 1, expect="refuted")
    control(misprint, "no 1", replace=(x + 1, x), witness={"x": 2})
    """
    assert checked(claims(source))[1]["mine.misprint"]["verdict"] == "unknown"


def test_a_repair_that_no_interval_confirms_can_be_proved(claims, checked):
    source = """
    from lemmata.theory import ln
    y = z3.Real("y")
    misprint = Claim("mine.misprint", "", ln(x * y) == ln(x) * ln(y), given=[x > 1, y > 1], expect="refuted")
    control(misprint, "a sum", replace=(ln(x) * ln(y), ln(x) + ln(y)))
    """
    assert checked(claims(source))[1]["mine.misprint"]["verdict"] == "refuted"


def test_a_run_of_axioms_alone_says_what_it_checked(checked):
    status, run = checked("axiom.log_of")
    assert (status, run["out"].partition(".")[0]) == (0, "2 axioms spot-checked")
