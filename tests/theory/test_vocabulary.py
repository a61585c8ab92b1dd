"""What cannot be stated faithfully is refused at once, with the cause."""

from fractions import Fraction

import pytest
import sympy as sp
import z3

from lemmata.theory import Claim, Definition, Recursion, ln, power, real, sum_below

x, n = z3.Real("x"), z3.Int("n")


@pytest.mark.parametrize("value", [sp.E, sp.E - 1, sp.Symbol("e"), sp.Symbol("y"), sp.Float(0.1)], ids=str)
@pytest.mark.parametrize("build", [real, ln, lambda value: sum_below(n, lambda _: value)])
def test_a_sympy_term_is_not_misread_as_a_number(build, value):
    with pytest.raises(TypeError, match="neither a z3 term nor an exact number"):
        build(value)


@pytest.mark.parametrize("half", [Fraction(1, 2), sp.Rational(1, 2), "0.5", z3.Q(1, 2)], ids=repr)
def test_an_exact_number_is_read_however_it_is_written(half):
    assert ln(half).arg(0).as_fraction() == real(half).as_fraction() == Fraction(1, 2)


@pytest.mark.parametrize(
    ("build", "cause"),
    [
        (lambda: power(x, x), "of the sorts Real, Int"),
        (lambda: Definition("f", x, x + 1), "list of z3 variables"),
        (lambda: Definition("f", z3.Array("a", n.sort(), x.sort()), x), "list of z3 variables"),
        (lambda: Recursion("f", [n], on=n, base=1, step=lambda f: 2 * f(n)), r"real\(1\)"),
        (lambda: Recursion("f", [n], on=n, base=real(1), step=lambda f: 0), r"real\(1\)"),
    ],
)
def test_an_ill_formed_call_or_definition_names_its_fault(build, cause):
    with pytest.raises(TypeError, match=cause):
        build()


@pytest.mark.parametrize("option", [{"source": "Rudin, page 3"}, {"says": ("one line", "and another")}])
def test_a_claim_refuses_what_no_report_could_show(option):
    with pytest.raises(ValueError, match=rf"mine\.it: .*{next(iter(option))}"):
        Claim("mine.it", "it", x * x >= 0, **option)
