import json
import os
import re
import shutil
import subprocess
from importlib.util import find_spec
from pathlib import Path
from xml.etree import ElementTree

import pytest
import z3

from lemmata.theory import sum_below
from lemmata.theory.terms import every, some
from lemmata.verification.checking import proving, second_solver
from lemmata.verification.cli import main
from lemmata.verification.kernel.translator import formal
from lemmata.verification.report.page import typeset
from lemmata.verification.report.printer import text

A, K = z3.Array("A", z3.IntSort(), z3.IntSort()), z3.Int("k")
MARKUP = "<script>document.title = 'taken'</script><img src=x> [bold]&amp; \x01"
MIXED = f"""
from lemmata.theory import Definition
y = z3.Real("<b>y</b>")
latex = r"\\text{{{{<img src=x>}}}} \\href{{{{//a}}}}{{{{{{0}}}}}}"
odd = Definition("odd", [x], x * x, notation=("odd({{0}})", latex))
good = Claim("mine.good", {MARKUP!r}, odd(y) / 2 >= 0, says={MARKUP!r})
proves(good)(lambda proof: proof.conclude(by=[proof.have({MARKUP!r}, odd(y) >= 0, by=[odd])]))
Claim("mine.bad", "", x * x > 0)
Claim("mine.broken", "", sp.Symbol("z") > 0.5)
Claim("mine.words", "", {MARKUP!r})
"""
# The page forbids scripts, so the browser measures it from a frame around it.
PROBE = """<iframe src="page.html" style="width: 1000px; height: 800px" onload="
  const page = this.contentDocument, all = (what) => [...page.querySelectorAll(what)];
  all('details').forEach((part) => part.open = true);
  const high = (part) => part.getBoundingClientRect().height;
  document.body.textContent = JSON.stringify({
    title: page.title, foreign: all('script, img, b, [src], math [href]').length,
    outside: all('a').filter((link) => !page.getElementById(link.getAttribute('href').slice(1))).length,
    stacked: all('mfrac').map((part) => high(part) > 1.5 * high(part.firstElementChild)),
    colours: Object.fromEntries([
      ...all('.graph text').map((name) => [name.textContent, getComputedStyle(name.previousSibling).fill]),
      ...all('.alone a').map((name) => [name.textContent, getComputedStyle(name).backgroundColor])]),
    bars: all('figure rect').filter((bar) => bar.getBoundingClientRect().width > 1).length,
    overflows: page.documentElement.scrollWidth > 1000, text: encodeURIComponent(page.body.innerText),
  })"></iframe>"""


def test_junit_has_a_case_for_each_claim_with_failures_and_errors_apart(claims, checked):
    checked(claims(MIXED), "--junit", "run.xml")
    suite = ElementTree.parse("run.xml").find("testsuite")
    results = {case.get("name"): case[0].tag for case in suite}
    assert results == {
        "mine.good": "system-out",
        "mine.bad": "failure",
        "mine.broken": "error",
        "mine.words": "failure",
    }
    assert [suite.get(count) for count in ("tests", "failures", "errors")] == ["4", "2", "1"]
    assert "--instance" in suite.find("testcase[@name='mine.bad']/failure").text


def test_the_terminal_prints_markup_as_text(claims, checked):
    assert "[bold]&amp;" in checked(claims(MIXED))[1]["out"]


def test_a_long_title_does_not_push_an_assumption_out_of_sight(claims, checked):
    source = """
    given = Axiom("mine.given", "", x * x >= 0)
    long = Claim("mine.long", "a long title " * 20, x * x + 1 > 0, expect="derived")
    proves(long)(lambda proof: proof.conclude(by=[given]))
    """
    assert "(assuming mine.given)" in " ".join(checked(claims(source))[1]["out"].split())


def test_a_binomial_coefficient_is_not_typeset_as_a_fraction():
    math = ElementTree.fromstring(typeset({"latex": r"\binom{n}{k}", "text": "C(n,k)"}))
    assert math.find(".//{*}mfrac").get("linethickness") == "0"


@pytest.mark.parametrize(
    ("formula", "beside", "shown"),
    [
        (lambda: every(lambda i: A[i] > 0), [], "∀k ∈ ℤ: A[k] > 0"),
        (lambda: every(lambda i: A[i] > 0), [K > 3], "∀l ∈ ℤ: A[l] > 0"),
        (lambda: sum_below(3, lambda i: A[i]) + A[K], [], "∑[l=0..2] A[l] + A[k]"),
        (lambda: every(lambda i: z3.Or(i > 0, some(lambda j: A[j] > 0))), [], "∀k ∈ ℤ: k > 0 ∨ (∃l ∈ ℤ: A[l] > 0)"),
    ],
)
def test_a_bound_variable_takes_no_name_that_the_reader_sees_in_use(formula, beside, shown):
    assert text(formal(formula()), *map(formal, beside)) == shown


def test_a_browser_shows_the_page_typeset_coloured_and_with_users_text_as_text(claims, checked, require, tmp_path):
    browser = require(shutil.which("chromium") or shutil.which("chromium-browser"), "chromium on the PATH")
    checked(
        claims(MIXED),
        "mine",
        "podnieks.erratum.s_range",
        "analysis.harmonic",
        "impl.bf.independence",
        "--html",
        "page.html",
    )
    Path("probe.html").write_text(PROBE)
    quiet = "--disable-background-networking --disable-component-update --disable-sync --disable-quic --no-first-run"
    flags = ["--headless", "--disable-gpu", "--allow-file-access-from-files", *quiet.split()]
    flags += ["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0)
    command = [
        browser,
        *flags,
        f"--user-data-dir={tmp_path / 'profile'}",
        "--dump-dom",
        (tmp_path / "probe.html").as_uri(),
    ]
    dumped = subprocess.run(command, capture_output=True, text=True, timeout=120, check=True).stdout
    seen = json.loads(re.search(r"<body>(.*)</body>", dumped, re.DOTALL)[1])
    assert (seen["title"], seen["foreign"], seen["outside"], seen["overflows"]) == (
        "lemmata check: failed",
        0,
        0,
        False,
    )
    assert seen["stacked"] and all(seen["stacked"])
    assert seen["colours"]["analysis.harmonic"] == seen["colours"]["analysis.log_chord"]
    kinds = "analysis.harmonic", "podnieks.erratum.s_range", "impl.bf.independence", "mine.bad"
    assert len({seen["colours"][name] for name in kinds}) == len(kinds)
    assert seen["bars"] > 4
    assert "%3Cscript%3E" in seen["text"]
    assert "Errata" in seen["text"]


def test_exported_obligations_are_unsatisfiable_and_have_no_idle_goal(claims):
    assert main(["show", "analysis.log_tangent", "--smt2", "out"]) == 0
    files = sorted(Path("out").iterdir())
    assert {file.name.rsplit(".", 2)[0] for file in files} == {"analysis.log_tangent", "analysis.log_chord"}
    for file in files:
        *facts, goal = z3.parse_smt2_file(str(file))
        solver = z3.Solver()
        solver.add(facts)
        assert (solver.check(), solver.check(goal)) == (z3.sat, z3.unsat)


def test_the_second_solver_confirms_a_deep_run(checked, require, monkeypatch):
    require(find_spec("cvc5"), "the extra [cvc5]")
    monkeypatch.setattr(second_solver, "SECONDS_EACH", 600)
    status, run = checked("analysis.log_tangent", "vinogradov.cbo.monotone", "--deep")
    confirmed, asked = re.search(r"cvc5 confirmed (\d+) of (\d+)", run["out"]).groups()
    assert (status, confirmed) == (0, asked)
    assert int(asked) > 5
    assert second_solver.second_opinion(["(set-logic ALL)(declare-fun a () Int)(assert (> a 0))(check-sat)"]) == ["sat"]


def test_a_question_that_the_second_solver_cannot_end_does_not_hold_up_the_rest(require, monkeypatch):
    require(find_spec("cvc5"), "the extra [cvc5]")
    run = subprocess.run

    def hurry_only_the_first_child(*arguments, **options):
        second_solver.SECONDS_EACH = 600
        return run(*arguments, **options)

    monkeypatch.setattr(second_solver, "SECONDS_EACH", 1)
    monkeypatch.setattr(subprocess, "run", hurry_only_the_first_child)
    cubes = (
        "".join(f"(declare-fun {name} () Int)" for name in "abc") + "(assert (= (+ (* a a a) (* b b b) (* c c c)) 33))"
    )
    queries = [f"(set-logic ALL){facts}(check-sat)" for facts in (cubes, "(assert false)")]
    assert second_solver.second_opinion(queries) == ["unknown", "unsat"]


@pytest.mark.parametrize(("answer", "status"), [("sat", 1), ("unknown", 0)])
def test_only_a_disagreement_of_the_second_solver_fails_the_run(checked, monkeypatch, answer, status):
    monkeypatch.setattr(proving, "second_opinion", lambda queries: [answer] * len(queries))
    result, run = checked("analysis.log_chord", "--deep")
    assert result == status
    assert "cvc5 confirmed 0 of" in run["out"]
