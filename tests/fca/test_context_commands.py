import subprocess
import sys
from fractions import Fraction

import pytest

from lemmata.impl.fca import Context, members, read_context, sample, write_context
from lemmata.impl.fca.arguments import CHAINS
from lemmata.verification.cli import sample as sample_command

MAIN = "import sys; from lemmata.verification.cli import main; status = main(sys.argv[1:]); "


def test_count_prints_the_bare_number(command, quadrangles):
    assert command("concepts", quadrangles, "--count") == ("11\n", "")


def test_text_and_json_list_the_same_concepts(command, report, quadrangles):
    lines = command("concepts", quadrangles).out.splitlines()
    listed = report("concepts", quadrangles)
    assert "3\t{square, trapezoid, rectangle}\t{E}" in lines
    for line, concept in zip(lines, listed["concepts"], strict=True):
        extent = ", ".join(listed["objects"][g] for g in concept["extent"])
        intent = ", ".join(listed["attributes"][m] for m in concept["intent"])
        assert line.split("\t") == [str(concept["support"]), f"{{{extent}}}", f"{{{intent}}}"]
    assert report("concepts", quadrangles, "--min-support", 9)["concepts"] == []


@pytest.mark.parametrize(
    ("rows", "having", "support", "count"),
    [(100, 7, "0.07", 2), (100, 7, "7%", 2), (100, 7, "7.1%", 1), (49, 1, "1/49", 2), (3, 1, "0.5", 1), (3, 1, "1", 2)],
)
def test_a_share_is_never_rounded_the_wrong_way(command, saved, rows, having, support, count):
    path = saved("baskets.dat", "1 2\n" * having + "1\n" * (rows - having))
    assert command("concepts", path, "--count", "--min-support", support).out == f"{count}\n"


def test_long_extents_are_cut_short_only_in_text(command, report, saved):
    path = saved("baskets.dat", "7\n" * 13)
    assert command("concepts", path).out.endswith(" 11, ...}\t{7}\n")
    assert command("concepts", path, "--extents", "full").out.endswith(" 11, 12}\t{7}\n")
    assert command("concepts", path, "--extents", "none").out == "13\t{7}\n"
    assert report("concepts", path)["concepts"][0]["extent"] == list(range(13))


def test_awkward_names_are_quoted(command, tmp_path):
    write_context(Context([[1]], objects=["a, b"], attributes=["\u202e"]), tmp_path / "names.cxt")
    assert command("concepts", tmp_path / "names.cxt").out == '1\t{"a, b"}\t{"\\u202e"}\n'


def test_draw_writes_only_the_diagram(command, quadrangles, tmp_path):
    assert command("concepts", quadrangles, "--draw", tmp_path / "out.svg") == ("", "")
    assert (tmp_path / "out.svg").read_text().count("<circle") == 11


@pytest.mark.parametrize("chain", CHAINS)
def test_sample_prints_the_sample_of_the_library(report, quadrangles, monkeypatch, chain):
    monkeypatch.setattr(sample_command, "BATCH_BYTES", 200)
    printed = report("sample", quadrangles, "-n", 30, "--seed", 4, "--chain", chain)
    drawn = sample(read_context(quadrangles), 30, seed=4, chain=chain)
    assert [each["intent"] for each in printed["concepts"]] == [members(intent) for _, intent in drawn]
    assert [each["length"] for each in printed["concepts"]] == drawn.lengths.tolist()


@pytest.mark.parametrize(
    ("options", "law"),
    [
        ([], "5/12 1/6 5/12"),
        (["--chain", "past"], "1/3 1/3 1/3"),
        (["--chain", "stopped", "--cap", 2], "3/7 1/7 3/7"),
        (["--chain", "stopped", "--cap", 1], "1/2 0 1/2"),
        (["--chain", "monotonic"], "1/3 1/3 1/3"),
        (["--chain", "monotonic", "--steps", 1], "1/2 1/4 1/4"),
        (["--chain", "non-monotonic", "--steps", 1], "0 1/2 1/2"),
    ],
)
def test_the_tally_comes_near_the_exact_law(report, saved, options, law):
    path = saved("chain.csv", "1,0\n0,0\n")
    exact = report("sample", path, "--exact", *options)["concepts"]
    assert [each["probability"] for each in exact] == law.split()
    for each in report("sample", path, "--tally", "-n", 20_000, *options)["concepts"]:
        assert each["count"] / 20_000 == pytest.approx(float(Fraction(law.split()[each["support"]])), abs=0.02)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["concepts", "--min-support", "-1"], "share from 0%"),
        (["concepts", "--min-support", "1.5"], "share from 0%"),
        (["concepts", "--draw", "out.png"], "end in .svg"),
        (["concepts", "--draw", "out.svg"], "--min-support"),
        (["concepts", "--format", "fimi"], "line 1"),
        (["sample", "-n", "many"], "whole number"),
        (["sample", "--steps", "3"], "applies to"),
        (["sample", "--exact"], "too large for an exact law"),
        (["sample", "--json", "--chain", "stopped", "--cap", "1"], "Raise the cap"),
    ],
)
def test_bad_usage_gets_one_line_and_status_2(refusal, contranominal, arguments, cause):
    write_context(contranominal(12), "cube.cxt")
    assert cause in refusal(*arguments, "cube.cxt")


def test_concepts_loads_no_heavy_library(quadrangles):
    check = "assert not {'sympy', 'scipy.stats', 'pandas', 'sklearn', 'z3'} & set(sys.modules); sys.exit(status)"
    subprocess.run([sys.executable, "-c", MAIN + check, "concepts", quadrangles], check=True, capture_output=True)


# Ctrl-C comes as a kernel begins its twentieth slice, by when all is imported and compiled, however slow the machine.
INTERRUPTING = """
import itertools, os, signal
from lemmata.impl.fca import search, walk

def interrupting(kernel):
    slices = itertools.count(1)
    def run(*arguments):
        if next(slices) == 20:
            os.kill(os.getpid(), signal.SIGINT)
        return kernel(*arguments)
    return run

signal.signal(signal.SIGINT, signal.default_int_handler)
search.explore, walk.advance = interrupting(search.explore), interrupting(walk.advance)
"""


@pytest.mark.parametrize(
    "arguments", [["concepts", "--count"], ["sample", "--chain", "monotonic", "--steps", str(10**15), "--jobs", "2"]]
)
def test_ctrl_c_stops_endless_work_inside_a_kernel(contranominal, tmp_path, arguments):
    write_context(contranominal(60), tmp_path / "cube.cxt")
    command = [sys.executable, "-c", f"{INTERRUPTING}{MAIN}sys.exit(status)", *arguments, tmp_path / "cube.cxt"]
    done = subprocess.run(command, capture_output=True, timeout=600)
    assert (done.returncode, done.stderr) == (130, b"lemmata: interrupted.\n")


def test_100000_concepts_are_drawn_from_mushroom(command, public_data):
    assert command("sample", next(public_data.rglob("mushroom.dat")), "-n", 100_000).out.count("\n") == 100_000
