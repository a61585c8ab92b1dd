import csv
import io
import math

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from lemmata.impl.errors import InputError
from lemmata.impl.tables import Values, format_table, parse_table, read_table, read_text, reading
from lemmata.impl.tables.grid import Grid

CLEAN = "name,colour,kg\nplum,red,0.5\npear,green,1.25\nfig,red,3\n"
ROWS = [("plum", "red", "0.5"), ("pear", "green", "1.25"), ("fig", "red", "3")]


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.rstrip(),
        *(CLEAN.replace(",", separator) for separator in (";", "\t", "|", " , ")),
        *(CLEAN.replace("\n", end) for end in ("\r\n", "\r", "\n\n", ",\n", ",,\n,,\n", "\n  \n")),
        *(
            title + CLEAN
            for title in ("Fruit\n", "Fruit,,\n,,\n", "Fruit, May 2027\n", "sep=,\n", "# a, b, c\n", "A\nB\n\n")
        ),
        "Fruit, by weight, in May\n\n" + CLEAN,
        CLEAN + "Total,,4.75\n",
        '"' + CLEAN.replace(",", '","').replace("\n", '"\n"')[:-1],
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(text):
    table = parse_table(text)
    assert (table.header, list(table.rows())) == (("name", "colour", "kg"), ROWS)


def test_a_row_that_is_only_called_total_is_kept():
    assert len(parse_table(CLEAN + "total,,7\n")) == 4
    assert len(parse_table(CLEAN + "total,,4.75\n", keep_totals=True)) == 4


@pytest.mark.parametrize(
    ("text", "legacy"),
    [
        ("name,city\nMüller,Köln\n", "cp1252"),
        ("a;b\ncafé;1\n", "cp1252"),
        ("prix;qualité\n3 €;élevée\n", "cp1252"),
        ("name,x\nJosé,1\nNuño,0\n", "cp1252"),
        ("n,v\nSøren,1\nÅse,2\n", "cp1252"),
        *((f"name,x\n{cell},1\nplain,0\n", "cp1252") for cell in ("naïve", "mañana", "£5", "m²", "½", "à")),
    ],
)
def test_short_files_come_out_right_in_every_encoding(tmp_path, text, legacy):
    for encoding in legacy, "utf-8", "utf-8-sig", "utf-16", "utf-16-le":
        (tmp_path / "t.csv").write_bytes(text.encode(encoding))
        assert read_text(tmp_path / "t.csv") == text


def test_another_code_page_can_be_named(tmp_path):
    (tmp_path / "t.csv").write_bytes("имя,город\nИван,Москва\n".encode("cp1251"))
    assert read_table(tmp_path / "t.csv", encoding="cp1251").header == ("имя", "город")


def test_an_accent_far_down_a_file_counts(tmp_path):
    text = "a,b\n" + "plain,1\n" * 50_000 + "Müller aus Köln,2\n"
    (tmp_path / "t.csv").write_bytes(text.encode("cp1252"))
    assert read_text(tmp_path / "t.csv") == text


def test_a_workbook_or_a_missing_file_is_named_as_such(tmp_path):
    (tmp_path / "t.csv").write_bytes(b"PK\3\4\0\0\1\2\0\0\0abc\xff")
    with pytest.raises(InputError, match="save the sheet as CSV"):
        read_table(tmp_path / "t.csv")
    with pytest.raises(InputError, match="cannot be read"):
        read_table(tmp_path / "absent.csv")


@pytest.mark.parametrize(
    ("text", "header"),
    [
        ("1,2\n3,4\n", None),
        ("1,5;2,5\n3,5;4\n", None),
        ("x,o,won\nx,x,lost\no,o,won\n", None),
        ("5.1,setosa\n4.9,setosa\n6.3,virginica\n", None),
        ("left,right,result\nx,x,lost\no,o,won\nx,o,won\n", ("left", "right", "result")),
        (",a,b\ng,X,\nh,,X\n", ("", "a", "b")),
        ("name,a,b\ng,,\nh,,X\n", ("name", "a", "b")),
        ("name;city, state\nAda;Bath, UK\n", ("name", "city, state")),
    ],
)
def test_a_header_is_told_from_data(text, header):
    table = parse_table(text)
    assert (table.header, len(table)) == (header, text.count("\n") - (header is not None))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        (",,\n\n", "empty"),
        ("1,2,3\n\n4,5\n6,7,8\n", "line 3: this row has 2 cells, but line 1 has 3"),
        ("1,2\n1,2,3\n1,2,3\n", "line 2: this row has 3 cells"),
        ("a,b\n" + "1,2\n" * 300 + "1,2,3\n", "line 302: this row has 3 cells"),
        ('a,b\n1,"open\n2,3\n', "line 2: this row cannot be split"),
        ("x;y,a\nz;w,b\n", "both semicolons and commas"),
        ("0,1,2\n7.5,8,9\n6.5,5,4\n", "line 1: cannot tell whether this row is a header"),
        ("mass,span\nkg,m\n1,2\n3,4\n5,6\n", "line 2: .* second header"),
    ],
)
def test_a_faulty_or_ambiguous_file_gets_one_line_with_the_cause(text, message):
    with pytest.raises(InputError, match=message) as caught:
        parse_table(text)
    assert "\n" not in str(caught.value)


def test_line_numbers_count_titles_empty_rows_and_breaks_inside_cells():
    assert parse_table('Title\n\na,b\n"x\ny",1\n\nz,2\n').lines == [4, 7]


@settings(
    derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow], max_examples=100
)
@given(st.lists(st.lists(st.text('ab,;\t"\né ').map("<{}>".format), min_size=3, max_size=3)), st.sampled_from(",;\t"))
def test_quoted_cells_survive_whatever_they_hold(rows, separator):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, quoting=csv.QUOTE_ALL).writerows([["p", "q", "r"], *rows])
    assert list(map(list, parse_table(text.getvalue(), header=True).rows())) == rows


def test_columns_are_found_by_name_in_any_case_or_by_position():
    table = parse_table("Age,,x,x\n1,2,3,4\n")
    assert table.names == ("Age", "column 2", "x (column 3)", "x (column 4)")
    assert [table.find(key) for key in ("Age", "age", "2", "-1")] == [0, 0, 1, 3]
    for key in "0", "5", "x":
        with pytest.raises(InputError, match="position from 1 to 4"):
            table.find(key)


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("a;b\n1,5;x\n-2;y\n", [1.5, -2]),
        ("a;b\n1.234,5;x\n1 000;y\n", [1234.5, 1000]),
        ('a,b\n"1,234.5",x\n1e3,y\n', [1234.5, 1000]),
        ("a;b\n1.234;0,5\n2;1\n", [1234, 2]),
        ("a;b\n1.234;0.5\n2;1\n", [1.234, 2]),
        ("a,b\n1.234,x\n2,y\n", [1.234, 2]),
        ("a,b\n12%,x\n7.5 %,y\n", [12, 7.5]),
        ("a,b\n?,x\n-,y\nN/A,z\n3,z\n", [math.nan, math.nan, math.nan, 3]),
    ],
)
def test_numbers_are_read_in_the_notation_of_the_table(text, numbers):
    assert Values(parse_table(text)).read(0).tolist() == pytest.approx(numbers, nan_ok=True)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a;b\n7;x\n1,234;y\n", r"line 3: '1,234' .* may be 1234 or 1.234"),
        ("a;b\n1.234;x\n7;y\n", "line 2: .*--decimal"),
        ("a;b\n1,5;x\n2.5;y\n", "line 3: .* another decimal mark"),
        ("a,b\n$5,x\n€6,y\n", "line 3: .* unit"),
        ("a,b\n1.5,x\n2.5,x\n3.5,y\nabout 4,y\n5.5,y\n", "line 5: 'about 4' .* not a number"),
    ],
)
def test_a_doubtful_number_is_never_guessed(text, message):
    with pytest.raises(InputError, match=message):
        Values(parse_table(text, header=True)).read(0)


def test_the_decimal_mark_can_be_given():
    table = parse_table("a;b\n1,234;x\n")
    assert [Values(table, decimal=mark).read(0)[0] for mark in ".,"] == [1234, 1.234]


def test_spellings_of_a_value_merge_but_short_codes_keep_their_case():
    values = Values(parse_table("a,b,c,d\nRed,AA,2,1_2\nred,Aa,4,1_3\nred,aa,more,2_1\n?,aa,2,1_2\n"))
    assert values.read(0).tolist() == ["red", "red", "red", None]
    assert values.read(1).tolist() == ["AA", "Aa", "aa", "aa"]
    assert values.read(2).tolist() == ["2", "4", "more", "2"]
    assert values.read(3).tolist() == ["1_2", "1_3", "2_1", "1_2"]


@pytest.mark.parametrize("answer", ["no", "ja", "sí", "да"])
def test_a_short_yes_or_no_is_one_value_in_any_letter_case(answer):
    values = Values(parse_table(f"a\n{answer}\n{answer.title()}\n{answer.upper()}\n{answer}\n", header=True))
    assert values.read(0).tolist() == [answer] * 4


@pytest.mark.parametrize(
    "cells",
    [
        ("2027-03-04", "2027-03-25 08:30"),
        ("2027/3/4", "2027-03-25T09:30:00+01:00"),
        ("04.03.2027", "25.3.2027 8:30"),
        ("04/03/2027", "25/03/2027 08:30"),
        ("3/4/2027", "3/25/2027 8:30"),
        ("4 Mar 2027", "25-MAR-2027 8:30"),
        ('"March 4, 2027"', "Mar 25 2027 08:30"),
    ],
)
def test_dates_are_read_in_the_order_that_fits_the_column(cells):
    dates = Values(parse_table("on,y\n{},a\n?,b\n{},b\n".format(*cells), header=True)).read(0)
    assert list(map(str, dates)) == ["2027-03-04T00:00:00", "NaT", "2027-03-25T08:30:00"]


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (("01/01/2027", "03/04/2027"), "line 3: .* day first or the month"),
        (("25/03/2027", "03/25/2027"), "line 3: .* unlike those above"),
        (("2027-02-30", "2027-02-03"), "line 2: .* is no date"),
    ],
)
def test_a_doubtful_date_is_never_guessed(cells, message):
    with pytest.raises(InputError, match=message):
        Values(parse_table("on,y\n{},a\n{},b\n".format(*cells), header=True)).read(0)


def test_written_text_is_never_a_formula():
    assert format_table([["=A1", "+x", "-x", "@x", "-1.5", "-"]]) == "'=A1,'+x,'-x,'@x,-1.5,-\n"


def test_a_large_file_keeps_the_spelling_of_truth_values_and_codes():
    values = Values(parse_table("a,b,c\n" + "TRUE,x,01\nFALSE,y,2\n" * 60_000))
    assert [values.categories(at)[:2].tolist() for at in range(3)] == [["TRUE", "FALSE"], ["x", "y"], ["01", "2"]]


def test_a_large_file_loses_its_totals_and_no_other_last_row():
    rows = "season,n\n" + "winter,1\n" * 150_000
    assert len(parse_table(rows + "Total,150000\n,\n")) == 150_000
    assert isinstance(parse_table(rows + "summer,1").columns, Grid)


def outcome(text):
    try:
        table = parse_table(text)
        values = Values(table)
        read = [(repr(values.read(at).tolist()), values.categories(at).tolist()) for at in range(len(table.names))]
        return table.header, list(table.lines), list(table.rows()), read
    except InputError as error:
        return str(error)


@pytest.mark.parametrize(("separator", "mark", "end"), [(",", ".", "\n"), (";", ",", "\r\n"), ("\t", ".", "\n")])
@pytest.mark.parametrize(
    ("odd", "regular"),
    [
        ("a|1.5|007", True),
        (" Red | ? |n/a", True),
        ('"a|""b"""|"2.5"|-', True),
        ("True|oops|3", True),
        ("a|1 000.5|12345678901234567890123", True),
        ("a|1.5", False),
        ('"a|b"|1.5', False),
        ("a|1.5|2|3", False),
        ("a|1.5|2|", False),
        ('"a\nb"|1.5|2', False),
        ("", True),
        (' |""|', True),
        ("\r\r", True),
        ("\N{NO-BREAK SPACE}||", True),
        ('""""||', True),
        ('"|"||', True),
        ("é||", True),
        ('a| "2.5"| 3', True),
    ],
)
def test_a_large_file_reads_as_a_small_one_would(monkeypatch, separator, mark, end, odd, regular):
    rows = [f"{'red' if row % 3 else 'dark blue'}|{row}.25|{row % 7}" for row in range(250)]
    text = (
        end.join(["A title", "", "colour|kg|n", *rows, odd, *rows[:5], ""]).replace(".", mark).replace("|", separator)
    )
    expected = outcome(text)
    monkeypatch.setattr(reading, "_LARGE", 2000)
    assert outcome(text) == expected
    if regular:
        assert isinstance(parse_table(text).columns, Grid)
