"""Statements with no proof attached get the verdict that their mathematics calls for."""

import math
from fractions import Fraction
from pathlib import Path

import pytest

from lemmata.verification import check

TEXTBOOK = Path(__file__).parents[2] / "examples" / "textbook.py"


def test_forty_textbook_statements_are_settled_unaided():
    document = check(TEXTBOOK, jobs=1)
    own = [claim for claim in document["claims"] if not claim["built_in"]]
    assert len(own) == 40
    assert [claim["id"] for claim in document["claims"] if not claim["ok"]] == []


@pytest.mark.parametrize(
    "arguments",
    [
        "(1 + 1 / n) ** n < (1 + 1 / (n + 1)) ** (n + 1)",
        "sp.factorial(n) >= (n / sp.E) ** n",
        "lambda: sp.Sum(1 / k**2, (k, 1, sp.oo)) < 2",
        "sp.Sum(1 / (n + k), (k, 1, n)) >= sp.Rational(1, 2)",
        "sp.Eq(sp.Limit(x**n / sp.factorial(n), n, sp.oo), 0)",
        "sp.Eq(sp.Limit(n**2 / (n + 1), n, sp.oo), sp.oo)",
        "sp.Eq(sp.Sum(sp.binomial(n, j := sp.Symbol('j', integer=True)), (j, 0, n)), 2**n)",
    ],
)
def test_the_rarer_tactics_find_their_proofs(judged, arguments):
    assert judged(arguments)["verdict"] == "proved"


def test_an_exponent_that_cancels_only_where_it_is_defined_does_not_stop_the_search(judged):
    assert judged("lambda: sp.Or(sp.Eq(x, 0), sp.exp(x / x - 1) < 2)")["verdict"] == "proved"


def test_a_witness_is_a_round_number(judged):
    large = judged("sp.log(x) < 20, given=[x > 1]")["witness"]["instance"]["x"]
    assert math.log(large) > 20
    assert len(str(large).rstrip("0")) == 1
    assert judged("2**n > n**2, given=[n >= 4]")["witness"]["instance"] == {"n": 4}


def test_an_irrational_witness_is_an_interval_round_the_root(judged):
    low, high = map(Fraction, judged("x > 0, given=[sp.Eq(x**2, 2)]")["witness"]["instance"]["x"]["between"])
    assert low < high < 0
    assert high**2 < 2 < low**2


def test_a_false_limit_is_refuted_by_the_true_one(judged):
    record = judged("sp.Eq(sp.Limit((3 * n + 1) / (n + 2), n, sp.oo), 2)")
    assert record["verdict"] == "refuted"
    assert "3 = 2" in record["witness"]["observed"]
