from fractions import Fraction
from math import log
from pathlib import Path
from xml.etree import ElementTree

import pytest

from lemmata.impl import inference
from lemmata.theory.podnieks import oracle
from lemmata.verification.report.mind_changes import worst_mean_changes


def test_bf_gives_the_exact_law_beside_the_bound(report, command):
    result = report("bf", "comb", "-n", 4, "--prior", "0.1,0.2,3/10,0.4")
    assert result["law"]["chances"] == ["2/5", "289/630", "83/630", "1/105"]
    assert (result["law"]["mean"], result["lemma2_bound"]) == ("473/630", pytest.approx(log(10 / 4)))
    assert "289/630" in command("bf", "comb", "-n", 4, "--prior", "1 2 3 4").out


def test_bf_takes_the_prior_and_the_names_from_a_table(report):
    result = report("bf", "examples/functions.csv", "--target", 1, "--runs", 4000)
    assert (result["name"], result["law"]["steps"]) == ("identity", ["2/7", "1/2", "1/5", "1/4"])
    assert result["tally"]["mean"] == pytest.approx(float(Fraction(result["law"]["mean"])), abs=0.06)


@pytest.mark.parametrize("options", [("-n", 20_000), ("-n", 9, "--prior", "paper")])
def test_bf_labels_a_law_that_is_not_exact(report, options):
    law = report("bf", "comb", *options)["law"]
    assert not law["exact"]
    assert abs(sum(law["chances"]) - 1) <= law["error"] < 1e-9


@pytest.mark.parametrize("prior", ["paper", "rational"])
def test_bf_learns_a_users_infinite_numbering(report, prior):
    result = report("bf", "examples/periodic.py", "--values", "0,1,1,0,1,1,0,1,1,0,1,1", "--prior", prior)
    period = format(result["run"]["path"][-1] + 2, "b")[1:]
    assert (period * 12)[:12] == "011" * 4


@pytest.mark.parametrize("prior", ["uniform", "paper"])
def test_bf_is_undefined_when_a_finite_numbering_has_no_such_function(report, prior):
    result = report("bf", "comb", "--values", "0,2,0", "--run", "--prior", prior)
    assert (result["run"]["path"][1:], result["lemma2_bound"]) == ([None, None], None)


@pytest.mark.parametrize("mode", [(), ("--runs", 5)])
def test_bf_reports_a_spent_budget_as_just_that(report, mode):
    result = report("bf", "bits", "--values", "0,2", "--budget", 200, *mode, status=1)
    assert result["exhausted"] == {"position": 1, "budget": 200}
    assert None not in result["run"]["path"]


def test_block_shows_the_table_the_bad_function_and_the_certificate(report):
    result = report("block", "reluctant", "-n", 4, "-k", 2)
    assert (result["cuts"], result["survivor"]) == ([[0, 1], [1, 3], [2, 7]], 3)
    assert (result["certificate"], result["target"]) == ("139/512", "21/80")
    assert result["rows"][1] == [0, 0, 0, 1, 0, 0, 0, 0]


@pytest.mark.parametrize("method", ["closed", "exact", "clocked"])
def test_each_certifying_method_defeats_bf(report, method):
    result = report("block", "bf", "-n", 5, "-k", 2, "--prefix", "101", "--method", method)
    assert Fraction(result["target"]) <= Fraction(result["certificate"]) <= oracle.tail(5, 2)
    assert {tuple(row[:3]) for row in result["rows"]} == {(1, 0, 1)}


def test_block_takes_a_users_strategy_and_a_users_machine(report):
    exact, sampled = report("block", "examples/median.py"), report("block", "examples/walker.py")
    assert (exact["method"], sampled["method"], sampled["certificate"]) == ("exact", "sampled", None)
    assert min(Fraction(exact["certificate"]), sampled["score"]["lower_bound"]) >= Fraction(exact["target"])


@pytest.mark.parametrize("method", ["exact", "clocked", "sampled"])
def test_block_says_stalled_for_a_strategy_that_never_identifies(report, method):
    result = report("block", "stubborn", "-n", 3, "-k", 2, "--method", method, "--runs", 20, status=1)
    assert (result["stalled"], result["certificate"], result["score"]) == (True, None, None)


def test_a_saved_block_gives_bf_the_certified_probability(report):
    block = report("block", "bf", "-n", 5, "-k", 2, "--prior", "3,1,4,1,5", "--csv", "block.csv")
    law = report("bf", "block.csv", "--prior", "3,1,4,1,5", "--target", block["survivor"])["law"]["chances"]
    assert sum(map(Fraction, law[2:])) == Fraction(block["certificate"])


@pytest.mark.parametrize(
    "arguments",
    ["bf examples/functions.csv --runs 50", "bf bits", "block bf --prior 1,2,3,4,5 -n 5", "block decoy -n 4"],
)
def test_a_plot_is_drawn(command, arguments):
    command(*arguments.split(), "--plot", "picture.svg")
    assert ElementTree.parse("picture.svg").getroot().tag.endswith("svg")


def test_the_plotted_means_are_those_of_the_hardest_function():
    rows, prior = inference.Rows([[0, 1, 0], [0, 0, 1], [0, 0, 0], [1, 0, 0], [0, 0, 0]]), [5, 1, 2, 9, 1]
    means = [sum(inference.bf_change_chances(rows, row, prior=prior)) for row in rows.rows]
    assert worst_mean_changes(rows, prior, 3) == pytest.approx(float(max(means)))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("bf comb -n 3 --prior 1,0,1", "index 1 is zero"),
        ("bf comb -n 3 --prior 1,-1,1", "index 1 is negative"),
        ("bf comb --prior 1,1", "2 weights, for 8"),
        ("bf comb --prior 1e999999999,1", "must be a number"),
        ("bf comb --prior flat", "no prior 'flat'"),
        ("bf comb --prior=", "--prior: it is empty"),
        ("bf comb --target 8", "from 0 to 7"),
        ("bf comb -n 99999999999", "limit"),
        ("bf comb --runs 99999999999", "limit"),
        ("bf comb --values 0,x", "--values"),
        ("bf comb --plot picture.doc", ".png"),
        ("bf bits --prior uniform", "infinite"),
        ("bf bits --length 1000000", "limit"),
        ("bf cmob", "no file or family"),
        ("bf missing.csv", "missing.csv"),
        ("bf missing.py", "missing.py: cannot be read"),
        ("bf examples/functions.csv -n 9", "only 7"),
        ("block bf -n 4 -k 4", "k < n"),
        ("block bf -e 1.5", "below 1"),
        ("block bf --prior paper", "irrational"),
        ("block least --prior 1,2", "no --prior"),
        ("block least --method closed", "closed form"),
        ("block rejection --method exact", "no exact law"),
        ("block rejection --confidence 99", "between 0 and 1"),
        ("block lingering -n 100000", "at most"),
        ("block nobody", "no strategy 'nobody'"),
    ],
)
def test_bad_input_gets_one_line_that_names_the_cause(refusal, arguments, cause):
    assert cause in refusal(*arguments.split())


@pytest.mark.parametrize(
    ("name", "source", "cause"),
    [
        ("bf", "def tau(n, m)\n", "mine.py, line 1: not valid Python"),
        ("bf", "x = 1\nimport no_such_module\n", "mine.py, line 2: ModuleNotFoundError"),
        ("bf", "raise SystemExit(0)\n", "mine.py, line 1: SystemExit"),
        ("bf", "x = 1\n", "must define tau or numbering"),
        ("bf", "def tau(n):\n    return 0\n", "tau(n, m)"),
        ("bf", "def tau(n, m):\n    return n // m\n", "mine.py, line 2: ZeroDivisionError"),
        ("bf", "def tau(n, m):\n    return n / 2\n", "tau(5, 0) is 2.5"),
        ("bf", "import numpy\ntau = lambda n, m: numpy.eye(2)\n", "must be a natural number"),
        ("bf", "tau, size, prior = max, 2, {1: 1, 2: 30}\n", "cannot be a dict"),
        ("bf", "tau, size, prior = max, 2, ''\n", "no prior ''"),
        ("bf", "size = -1\ntau = lambda n, m: 0\n", "number of functions"),
        ("bf", "numbering = [[0, 1], [0]]\n", "ragged"),
        ("block", "x = 1\n", "must define transitions(state, view) or guess"),
        ("block", "def transitions(state):\n    pass\n", "transitions(state, view)"),
        ("block", "def transitions(state, view):\n    return {0: 1}\n", "dict from State"),
        ("block", "def guess(state, view, chance):\n    return 3\n", "State"),
        ("block", "def guess(state, view, chance):\n    raise ValueError('a\\nb')\n", "line 2: ValueError: a b"),
        ("block", "def transitions(state, view):\n    view.tau(0, 9)\n", "line 2: a strategy read column 9"),
    ],
)
def test_a_fault_in_a_users_file_gets_one_line_with_its_place(refusal, name, source, cause):
    Path("mine.py").write_text(source)
    assert cause in refusal(name, "mine.py")


def test_a_users_prints_stay_out_of_the_result_and_a_file_can_import_its_neighbour(command):
    Path("examples/random.py").write_text("from periodic import tau\nsize = 2\nprior = [1, 3]\nprint('hello')\n")
    printed = command("bf", "examples/random.py", "--json")
    assert (printed.err, printed.out[0]) == ("hello\n", "{")


def test_a_block_is_never_saved_over_its_strategy(refusal):
    assert "would be lost" in refusal("block", "examples/median.py", "--csv", "examples/median.py")
