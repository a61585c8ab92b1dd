from fractions import Fraction

import pytest

from lemmata.impl.errors import InputError
from lemmata.impl.inference import read_numbering

ROWS = ((0, 1, 0), (0, 0, 7), (0, 0, 0))


@pytest.fixture
def read(tmp_path):
    def read(text, **options):
        (tmp_path / "t.csv").write_bytes(text if isinstance(text, bytes) else text.encode())
        return read_numbering(tmp_path / "t.csv", **options)

    return read


@pytest.mark.parametrize(
    "text",
    [
        "0,1,0\n0,0,7\n0,0,0",
        "\ufeff0;1;0\r\n\r\n0;0;7\r\n0;0;0\r\n",
        "0\t1\t0\n0\t0\t7\n0\t0\t0\n".encode("utf-16"),
        "My functions\n\nm0,m1,m2\n0,1,0\n0,0,7\n0,0,0\n",
        ",0,1,2\n0,0,1,0\n1,0,0,7\n2,0,0,0\n",
        "N,1,2,3\n1,0,1,0\n2,0,0,7\n3,0,0,0\n",
        "number,f(0),f(1),f(2)\n0,0,1,0\n1,0,0,7\n2,0,0,0\n",
        "m2,m1,m0\n0,1,0\n7,0,0\n0,0,0\n",
        "F(10),f(8),f(9)\n0,0,1\n7,0,0\n0,0,0\n",
        "t-3,t-2,t-1\n0,1,0\n0,0,7\n0,0,0\n",
        "t - 2,t - 1,t - 0\n0,1,0\n0,0,7\n0,0,0\n",
        "a3,b2,c1\n0,1,0\n0,0,7\n0,0,0\n",
        "0.000e+00,1.000e+00,0.000e+00\n0,0,7\n0,0,0\n",
        "m0,m1,m2,name,remarks\n0,1,0,f,\n0,0,7,g,odd\n0,0,0,h,\n",
        "Trial 2,,\n,,\n0,1,0\n0,0,7\n0,0,0\n",
        "a,b,c\n0.0,1.0,0.0\n0.0,0.0,7.0\n0.0,0.0,0.0\n",
        "one,0,1,0\nséven,0,0,7\nzero,0,0,0\n".encode("cp1252"),
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(read, text):
    assert read(text).numbering.rows == ROWS


def test_names_in_another_code_page_are_read_once_it_is_named(read):
    assert read("один,0,1\nноль,0,0\n".encode("cp1251"), encoding="cp1251").names == ["один", "ноль"]


def test_names_and_weights_are_kept_and_weights_are_exact(read):
    table = read("Name;0;1;Weight\nf;0;1;0,1\ng;0;0;1/3\n")
    assert (table.names, table.weights) == (["f", "g"], [Fraction(1, 10), Fraction(1, 3)])
    assert table.numbering.rows == ((0, 1), (0, 0))


@pytest.mark.parametrize("text", ["0,1,2\n0,0,0\n", "1,2,3\n0,0,0\n", "f,0,1,2\ng,0,0,0\n"])
def test_a_first_row_that_counts_up_is_ambiguous_until_the_user_says(read, text):
    with pytest.raises(InputError, match="--header or --no-header"):
        read(text)
    assert (read(text, header=True).numbering.size, read(text, header=False).numbering.size) == (1, 2)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("0,1,0\n0,0,1\n0,0\n", "line 3"),
        ("0,1,0\n0,0,\n0,0,1\n", "line 2: column 3 is empty"),
        ("0,x,0\n0,0,1\n", "line 1: column 2 holds 'x'"),
        ("0,1,0\n0,-1,0\n", "line 2: column 2 holds '-1'"),
        ("0;1.000\n0;0\n", "'1.000'"),
        ("m0,weight\n0,1\n1,-2\n", "line 3: the weight of index 1 is negative"),
        ("m0,weight\n0,0\n", "line 2: the weight of index 0 is zero"),
        ("m0;weight\n0;1,000\n", "decimals or thousands"),
        ("m0,m1,mass\n0,1,3\n", "column 3"),
        ("name,m0,m1\nf,0,1\ng,2,1\nsum,2,2\n", "line 4: this row adds up"),
        ("m0,m1\n", "no function"),
    ],
)
def test_a_faulty_table_is_refused_with_the_place_and_the_cause(read, text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)
