import csv
import io
import json
import random
from datetime import date, timedelta
from functools import partial
from itertools import product
from pathlib import Path

import pytest


def loans(count=120, seed=0):
    """A loan is granted to those with an income of 50 or more who do not rent."""
    rng, rows = random.Random(seed), [["id", "client", "income", "home", "granted"]]
    for number in range(count):
        income, home = rng.choice([12.5, 20, 33.25, 70, 88.5]), rng.choice(["own", "rent", "family"])
        rows.append([number + 1, f"client {number}", income, home, "yes" if income >= 50 and home != "rent" else "no"])
    return rows


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(name, rows, separator=","):
        Path(name).write_text("".join(separator.join(map(str, row)) + "\n" for row in rows), "utf-8")
        return name

    return write


@pytest.fixture
def learn(report):
    return partial(report, "learn")


@pytest.fixture
def predict(command):
    def predict(*arguments):
        out, err = command("predict", *arguments)
        return list(csv.DictReader(io.StringIO(out))), err

    return predict


def test_the_rectangle_is_circled_like_the_square_and_the_trapezoid(learn):
    report = learn("examples/quadrangles.csv", "--target", "target")
    (row,) = report["predictions"]
    assert [row[key] for key in ("row", "prediction", "fragment")] == ["rectangle", "1", "E = 1"]
    assert (row["parents"], report["method"], report["score"]) == (["square", "trapezoid"], "exhaustive", None)


def test_held_out_rows_are_scored_beside_the_baseline_and_identifiers_are_named(write, learn, command):
    report = learn(write("loans.csv", loans()), "--target", "granted")
    score = report["score"]
    assert (report["identifiers"], report["columns"]) == (["id", "client"], ["income", "home"])
    assert (score["accuracy"], sum(score["rows"].values())) == (1, pytest.approx(30, abs=1))
    assert score["baseline"] == score["rows"]["no"] / sum(score["rows"].values())
    assert score["summary"] in command("learn", "loans.csv", "--target", "-1").out


def test_held_out_rows_are_not_learnt_from(write, learn):
    rng = random.Random(0)
    noise = [[rng.random(), rng.random(), rng.random(), rng.choice("ab")] for _ in range(400)]
    assert learn(write("noise.csv", noise), "--target", "4")["score"]["accuracy"] < 0.7


def test_a_european_export_learns_the_same_as_a_clean_file(write, learn):
    european = [["Loans 2027"], [], *([str(cell).replace(".", ",") for cell in row] for row in loans())]
    european[9][3] = european[9][3].upper()
    clean = learn(write("clean.csv", loans()), "--target", "granted")
    assert learn(write("european.csv", european, ";"), "--target", "Granted") == clean


def test_columns_can_be_ignored_kept_and_scaled(write, learn):
    options = ["--ignore", "client", "--keep", "id", "--nominal", "income", "--order", "home=rent,family,own"]
    learn(write("loans.csv", loans()), "--target", "granted", *options, "--save", "m.json")
    columns = json.loads(Path("m.json").read_text())["columns"]
    assert [(one["name"], one["scale"]) for one in columns] == [
        ("id", "intervals"),
        ("income", "sets"),
        ("home", "ordered"),
    ]


@pytest.mark.parametrize("trained_with_header", [True, False])
@pytest.mark.parametrize(
    "arrange",
    [
        lambda rows: rows,
        lambda rows: rows[1:],
        lambda rows: [row[:-1] for row in rows[1:]],
        lambda rows: [row[2:4] for row in rows[1:]],
        lambda rows: [[str(cell).upper() for cell in row] for row in rows],
    ],
    ids=["same", "no header", "no target", "features alone", "upper case"],
)
def test_a_saved_model_finds_its_columns(write, learn, predict, arrange, trained_with_header):
    learn(write("loans.csv", loans()[not trained_with_header :]), "--target", "5", "--save", "m.json")
    rows, _ = predict("m.json", write("new.csv", arrange(loans(20, seed=1))))
    assert [row["prediction"] for row in rows] == [row[-1] for row in loans(20, seed=1)[1:]]


def test_a_test_table_may_have_its_columns_in_another_order(write, learn):
    test = write("test.csv", [row[::-1] for row in loans(40, seed=1)])
    score = learn(write("loans.csv", loans()), "--target", "granted", "--test", test)["score"]
    assert (score["accuracy"], sum(score["rows"].values())) == (1, 40)


def test_predictions_are_marked_counted_and_inert_in_a_spreadsheet(write, learn, predict):
    learn(
        write("t.csv", [["who", "=x", "y"], ["=a", "u", "=1+1"], ["b", "v", "no"], ["c", "v", "no"]]),
        "--target",
        "y",
        "--save",
        "m.json",
    )
    rows, remarks = predict("m.json", write("new.csv", [["who", "=x"], ["@d", "u"], ["e", "w"]]))
    assert [rows[0][key] for key in ("name", "prediction", "fragment", "parents")] == ["'@d", "'=1+1", "'=x = u", "'=a"]
    assert [row["status"] for row in rows] == ["matched", "unmatched"]
    assert "does not know 'w'" in remarks and "none: 1" in remarks


@pytest.mark.parametrize("method", ["auto", "descent"])
def test_a_hypothesis_is_shown_and_counted_once_however_it_is_coded(write, learn, method):
    rows = [[*cells, "yes" if cells[0] == "a" else "no"] for cells in product("abc", "klm", "xyz")]
    table = write("t.csv", [["p", "q", "r", "y"], *rows])
    for found in learn(table, "--target", "y", "--method", method, "--show", 1000)["classes"].values():
        assert len({one["fragment"] for one in found["best"]}) == found["hypotheses"]


def test_hypotheses_are_listed_just_when_the_concepts_fit_and_the_report_says_so(write, learn, command):
    # Each class is a cube of side 2 in three columns: 27 faces, and the empty concept, which has no parents.
    table = write("t.csv", [["p", "q", "r", "s", "y"], *([*cells, cells[0]] for cells in product("ab", repeat=4))])
    for limit, method in (27, "exhaustive"), (26, "descent"):
        report = learn(table, "--target", "y", "--max-concepts", limit)
        assert (report["method"], report["score"]["method"]) == (method, method)
    assert "too many concepts to list" in command("learn", table, "--target", "y", "--max-concepts", 26).out
    # Only the six squares and the cube have four parents, though the eight rows all differ.
    assert learn(table, "--target", "y", "--max-concepts", 7, "--min-parents", 4)["method"] == "exhaustive"


def test_dates_are_ordered_and_a_saved_model_reads_them_in_another_form(write, learn, predict):
    days = [date(2026, 1, 1) + timedelta(3 * step) for step in range(40)]
    rows = [["on", "y"], *([day, "late" if day >= date(2026, 3, 1) else "early"] for day in days)]
    report = learn(write("t.csv", rows), "--target", "y", "--save", "m.json")
    assert report["classes"]["late"]["best"][0]["fragment"] in ("on >= 2026-02-28", "on >= 2026-03-01")
    found, _ = predict("m.json", write("new.csv", [["02.01.2025"], ["02.01.2027"]]))
    assert [row["prediction"] for row in found] == ["early", "late"]


def test_days_that_count_the_rows_and_serial_numbers_are_identifiers(write, learn):
    rows = [[date(2026, 1, 1) + timedelta(row), 7 * row, row % 2, "ab"[row % 2]] for row in range(12)]
    report = learn(write("t.csv", [["day", "Sample number", "x", "y"], *rows]), "--target", "y")
    assert report["identifiers"] == ["day", "Sample number"]


def test_a_column_is_found_however_its_words_are_joined_but_never_taken_for_another(write, learn, predict, refusal):
    rows = [["HomeType", "v", "V", "y"], ["own", 1, 0, "yes"], ["rent", 1, 0, "no"]]
    learn(write("t.csv", rows), "--target", "y", "--save", "m.json")
    assert predict("m.json", write("new.csv", [["v", "V", "home_type"], [1, 0, "own"]]))[0][0]["prediction"] == "yes"
    assert "'v'" in refusal("predict", "m.json", write("new.csv", [["HomeType", "V"], ["own", 0]]))


def test_a_table_with_no_rows_has_no_predictions(write, learn, predict):
    learn(write("loans.csv", loans()), "--target", "granted", "--save", "m.json")
    assert predict("m.json", write("new.csv", loans(0)), "-o", "out.csv")[0] == []
    assert Path("out.csv").read_text().count("\n") == 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("learn loans.csv --target grant", "no column 'grant'"),
        ("learn loans.csv --target client", "not classes"),
        ("learn loans.csv --target granted --ignore income,home", "no column is left"),
        ("learn loans.csv --target granted --order home=own,rent", "'family' is not in the order"),
        ("learn loans.csv --target granted --rule printed --positive maybe", "must be 'no' or 'yes'"),
        ("learn loans.csv --target granted --hold-out 25", "share"),
        ("learn loans.csv --target granted --save loans.csv", "would be lost"),
        ("learn loans.csv --target granted --save=", "--save: it is empty"),
        ("learn empty.csv --target granted", "no value"),
        ("learn units.csv --target ill", "line 2: this row has words above columns of numbers"),
        ("predict loans.csv m.json", "not a model"),
        ("predict m.json short.csv", "needs the column 'home'"),
        ("predict m.json typo.csv", "line 3: 'lots'"),
        ("predict m.json loans.csv -o m.json", "would be lost"),
    ],
)
def test_bad_input_gets_one_line_and_nothing_is_lost(write, learn, refusal, arguments, message):
    learn(write("loans.csv", loans()), "--target", "granted", "--save", "m.json")
    write("units.csv", [["size", "age", "ill"], ["cm", "years", ""], *product([1, 2], [3, 4], "ab")])
    write("empty.csv", loans(0))
    write("short.csv", [row[:3] for row in loans(3)])
    write("typo.csv", [["income", "home"], [1, "own"], ["lots", "own"]])
    before = {path: path.read_bytes() for path in Path().glob("*.*")}
    assert message in refusal(*arguments.split())
    assert {path: path.read_bytes() for path in Path().glob("*.*")} == before


def test_a_first_row_of_words_is_data_if_the_header_is_declared(write, learn):
    rows = [["doors", "persons", "kind"], ["5more", "more", "good"], *product([2, 3], [2, 4], ["good", "bad"])]
    report = learn(write("cars.csv", rows), "--target", "kind", "--header")
    assert sum(kind["rows"] for kind in report["classes"].values()) == len(rows) - 1
