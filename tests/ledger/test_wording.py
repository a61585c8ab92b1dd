"""A statement reads as what it says."""

import pytest
import z3

from lemmata.theory import Claim, Definition, sum_below
from lemmata.verification import check
from lemmata.verification.kernel.translator import formal
from lemmata.verification.report.printer import text

x, y = z3.Reals("x y")


@pytest.mark.parametrize(
    "statement",
    [
        lambda: Definition("f", [x], x)(y) < Definition("f", [x], x + 1)(y),
        lambda: Definition("ln", [x], x)(y) == y,
        lambda: Definition("y", [], z3.RealVal(1))() != y,
        lambda: z3.Real("alpha") == z3.Real("α"),
    ],
)
def test_two_things_cannot_be_printed_under_one_name(statement):
    (claim,) = check(Claim("mine.it", "", statement))["claims"]
    assert (claim["verdict"], "two different things" in claim["reason"]) == ("error", True)


@pytest.mark.parametrize(
    ("term", "shown"),
    [
        (lambda: sum_below(3, lambda i: i * Definition("k", [], z3.IntVal(7))()), "∑[l=0..2] l·k"),
        (lambda: 2 * z3.Real("x+1"), "2·`x+1`"),
        (lambda: 2 * Definition("next", [x], x + 1, notation=("{0}+1", "{0}+1"))(y), "2·(y+1)"),
    ],
)
def test_names_and_notations_do_not_run_into_the_terms_around_them(term, shown):
    assert text(formal(term())) == shown


def test_a_bound_variable_is_not_named_like_a_free_one_in_another_hypothesis():
    a, (i, k) = z3.Array("a", z3.IntSort(), z3.IntSort()), z3.Ints("i k")
    (claim,) = check(Claim("mine.it", "", a[k] > 0, given=[z3.ForAll([i], a[i] > 0), k > 3]))["claims"]
    assert [given["text"] for given in claim["statement"]["given"]] == ["∀l ∈ ℤ: a[l] > 0", "k > 3"]
