"""Each way in which Python, sympy or z3 could make a statement say something else than its author meant."""

from fractions import Fraction

import pytest
import sympy as sp
import z3

from lemmata.impl.errors import InputError
from lemmata.theory import Claim
from lemmata.verification import check


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("(X == 1) and (Y == 2), given=[X == 1]", "z3.And"),
        ("(X == 1) or (Y == 2), given=[Y == 2]", "z3.Or"),
        ("X == Y == 3, given=[X == Y]", "a == b == c"),
        ("X <= (5 if X == 0 else 7), given=[X <= 7]", "z3.If"),
        ("lambda: (X == 1) and (Y == 2), given=[X == 1]", "z3.And"),
        ("3 * q < 1, given=[q == 1 / 3]", "float"),
        ("X * 0.5 == 0", "float"),
        ("word | 256 == word", "does not fit in 8 bits"),
        ("word < 200", "signed"),
        ("1 / X == 0, given=[X > 1]", "real(n)"),
        ("__import__('lemmata.theory').theory.ln((X + 1) / X) <= 0, given=[X > 1]", "real(a)/b"),
        ("real(X * (X + 2) / 2) >= 0, given=[X > 0]", "real(a)/b"),
        ("real(X / 2) * 2 < X, given=[X == 1]", "real(a)/b"),
        ("q <= 1, given=[q == 1 + X / Y, X >= 0, X < Y]", "real(a)/b"),
        ("X / -2 == -3, given=[X == 7]", "round differently"),
        ("X % -2 >= 0", "round differently"),
        ("2**X >= 1, given=[X >= 0]", "z3's **"),
        ("x**2 + 0.1 > x / 10", "float"),
        ("sp.And(x <= y, x != y), given=[x <= y]", "sympy.Ne"),
        ("sp.Or(x < y, x == y), given=[x <= y]", "sympy.Eq"),
        ("x > 0, given=[x == 1]", "sympy.Eq"),
        ("x + y == y + x", "sympy.Eq"),
        ("sp.And(x <= y, sp.Rational(1, 2) != x), given=[x <= y]", "sympy.Ne"),
        ("sp.And(x <= y, x != __import__('fractions').Fraction(1, 2)), given=[x <= y]", "sympy.Ne"),
        ("sp.And(x <= y, sp.E != x), given=[x <= y]", "sympy.Ne"),
        ("sp.And(x <= y, sp.log(6) != sp.log(2) + sp.log(3)), given=[x <= y]", "sympy.Ne"),
        ("sp.And(x <= y, (x > 0) != (2 * x > 0)), given=[x <= y]", "sympy.Ne"),
        ("sp.Implies(x > 0, x > 5) and sp.Implies(x > 1, x > 0)", "sympy.And"),
        ("lambda: sp.And(x > 0, x < 0) and x + 1 > x", "sympy.And"),
        ("x > 1, given=[sp.And(x > 1, x < 2) and y > 0]", "sympy.And"),
        ("(x + n if n % 2 else x) > x", "Piecewise"),
        ("z3.And(X not in (1, 2), X >= 1), given=[X >= 1]", "`in`"),
        ("z3.And(X not in {1, 2}, X >= 1), given=[X >= 1]", "`in`"),
        ("z3.And(X not in range(3), X >= 1), given=[X >= 1]", "`in`"),
        ("z3.And(X not in [Y, -Y], X >= 1), given=[X >= 1]", "`in`"),
        ("sp.Or(n in (1, 2), n > 2)", "`in`"),
        ("sp.Or(n in {1, 2}, n > 2)", "`in`"),
        ("sp.And(x <= y, x not in {y, -y}), given=[x <= y]", "`in`"),
        ("lambda: (x if n + 1 in (2, 3) else x + 1) > x", "`in`"),
        ("sp.Eq(2 * (n % 3) % 5, 2 * (n % 3))", "miscalculates"),
        ("sp.Eq((2 * (n % 3) + 1) % 7, 2 * (n % 3) + 1)", "miscalculates"),
        ("3 * x < 1, given=[sp.Eq(x, sp.Rational(1 / 3))]", "float"),
        ("x > 1 / sp.S(10), given=[sp.Eq(x, __import__('fractions').Fraction(0.1))]", "float"),
        ("lambda: sp.And(sp.log(2) > 1, sp.log(3) > 1) and sp.log(3) > 1", "sympy.And"),
        ("sp.And(x <= y, not x.is_positive), given=[x <= y]", "decided a part"),
        ("sp.Implies(bool(x.is_positive), x > 1)", "decided a part"),
        ("sp.Or(x < y, len({x, y}) == 1), given=[x <= y]", "decided a part"),
        ("(x**2 + 1 > x) & (not x.is_zero)", "decided a part"),
        ("(not x.is_zero) | (x > 0)", "decided a part"),
        ("x * (1 - sp.Rational(1 / 3)) > sp.Rational(2, 3) * x, given=[x > 0]", "float"),
        ("x * (1 - __import__('fractions').Fraction(1 / 3)) > 2 * x / 3, given=[x > 0]", "Fraction(1, 3)"),
        ("x + sp.Integer(-1 / 2) >= 0, given=[x >= 0]", "cuts the float"),
        ("q < 1, given=[q < 'E']", "no number"),
        ("q > 0, given=[q == '1/-2']", "no number"),
        ("X > 5, given=[X == '1-1']", "no number"),
        ("word | '256' == word", "does not fit in 8 bits"),
        ("word * '1/3' == word", "does not fit in 8 bits"),
        ("word * __import__('decimal').Decimal('1.5') == 3 * word", "does not fit in 8 bits"),
        ("z3.Int(1) == z3.Int('k!1')", "two different variables"),
        ("(lambda bad: z3.And(X not in bad, X >= 1))({1, 2}), given=[X >= 1]", "`in`"),
        ("(lambda bad: (0 if X in bad else X) >= 1)({1, 2}), given=[X >= 1]", "`in`"),
        ("(lambda bad: (0 if n in bad else n) + x > x)({1: 0})", "`in`"),
        ("(lambda bad: z3.And(X not in bad, X >= 1))([Y, -Y]), given=[X >= 1]", "`in`"),
        ("(lambda bad: z3.And(X >= 1, *(v not in bad for v in [X])))({Y}), given=[X >= 1]", "`in`"),
        ("(lambda bad: z3.If(X in bad[0], 0, X) >= 1)([{1, 2}]), given=[X >= 1]", "`in`"),
        ("q < 1, given=[q < sp.E]", "one library"),
        ("q * sp.Symbol('e') == 0", "one library"),
        ("q > 0, given=[sp.Symbol('q', positive=True) > 0]", "already True"),
        ("10 * q == 1, given=[q == sp.Float(0.1)]", "float"),
        ("word | sp.Integer(256) == word", "does not fit in 8 bits"),
        ("word | __import__('numpy').int64(256) == word", "does not fit in 8 bits"),
        ("word < sp.Integer(200)", "signed"),
        ("X / sp.Integer(-2) == -3, given=[X == 7]", "round differently"),
        ("sp.Eq(x / x, 1)", "already True"),
        ("sp.Eq(sp.exp(sp.log(x)), x)", "already True"),
        ("x**2 >= 0", "already True"),
        ("1 > 2", "already False"),
        ("sp.Sum(1 / n, (n, 1, sp.oo)).is_convergent()", "already False"),
        ("sp.sin(x) <= 1", "sin is not supported"),
        ("sp.Eq(sp.Limit(2 ** (1 / x), x, 0, '-'), 0)", "sequence"),
        ("x < sp.Symbol('x', positive=True) + 1", "two different symbols"),
        ("__import__('functools').reduce(lambda t, _: z3.If(t > 0, t, q) + 1, range(40), q) > 0", "5000 symbols"),
        ("__import__('functools').reduce(lambda t, _: 2 * (t + 1), range(2000), q) > 0", "nested more than 100"),
        ("x < 10**5000", "1000 digits"),
        ("z3.BitVec('wide', 10**6) != 0", "1024 bits"),
    ],
)
def test_a_spoilt_statement_is_an_error_that_names_the_cause(judged, arguments, cause):
    record = judged(arguments)
    assert record["verdict"] == "error"
    assert cause in record["reason"]


def test_a_trap_spoils_only_the_claim_in_which_it_sprang(written):
    document = check(written('Claim("mine.bad", "",\n q > 0.5)\nClaim("mine.good", "", q * q >= 0)'))
    assert {claim["id"]: claim["verdict"] for claim in document["claims"]} == {
        "mine.bad": "error",
        "mine.good": "proved",
    }


def test_a_trap_outside_any_claim_refuses_the_file(written):
    with pytest.raises(InputError, match=r"mine.py, line 8: .*z3\.And"):
        check(written('both = (X == 1) and (Y == 2)\nClaim("mine.it", "", both, given=[X == 1])'))


@pytest.mark.parametrize(
    "line",
    [
        "assert sp.expand(x * (x + 1)) == x**2 + x",
        "known = {X: 1}[X], {x: 1}[x], x in (x + y).free_symbols, Y in list((X, Y))",
        "others = [v for v in (X, Y) if v not in [X]], [v for v in (x, y) if v not in (x,)]",
        "exact = sp.Rational(1, 2) == sp.Rational(0.5), sp.Integer(3) == sp.oo, sp.Integer(2) in (1, 2)",
        "roots = [r for r in sp.solve(x**2 - 2, x) if r != 0], 1 if x in (x + 1).args else 0",
        "near = sp.Rational(3.14159).limit_denominator(100), (n > 0) & True",
        "decided = (n > 0) == True, (x > 0) == sp.true, x == 'x', x.func == sp.Symbol",
        "either = z3.And([z3.Implies(i != j, X + i != X + j) for i in range(2) for j in range(2)])",
        "exact = q + sp.Rational(1, 3) + z3.RealVal('1/3') + z3.RealVal(z3.IntVal(2)), word + sp.Integer(3)",
        "seen = {X}; kept = z3.And(z3.BoolVal(X in seen), X > 0)",
        "seen = {X}; kept = [z3.Or(v > 0, False) for v in (X, Y) if v in seen]",
        "from fractions import Fraction as F; exact = F(), F('0.1'), F(0.25), F.from_float(0.1), sp.Integer(2.0)",
        "exact = q + '-.5' + '1e-2' + ' 1 / 3', word + '255' + True + z3.BitVecVal(z3.IntVal(3), 8)",
        "halves = q + z3.ToReal(X / 2), X / 2 + Y, real(X) / 2, q * (X % 2)",
        "whole = real(X * (X + 1) / 2), q == X * (X + 1) * (2 * X + 1) / 6 - X * Y * (X + Y) / 2",
        "worked = sp.simplify((x**2 - 1) / (x - 1)), sp.limit(1 / n, n, sp.oo), sp.N(sp.E), (n % 3 + 1) % 3",
    ],
)
def test_ordinary_python_on_terms_springs_no_trap(written, line):
    assert check(written(f'{line}\nClaim("mine.it", "", X + 1 > X)'))["ok"]


def test_the_libraries_are_left_as_they_were(written):
    owners = z3.AstRef, z3.ExprRef, sp.Basic, sp.Rational, sp.Integer, sp.Mod, Fraction, z3.z3
    before = [dict(vars(owner)) for owner in owners if z3.main_ctx()]
    check(written('Claim("mine.it", "", X + 1 > X)'))
    for owner, names in zip(owners, before, strict=True):
        assert vars(owner).keys() == names.keys()
        assert all(vars(owner)[name] is value for name, value in names.items())


def test_a_long_float_is_noticed_even_outside_a_watched_file():
    q = z3.Real("q")
    (record,) = check(Claim("mine.third", "", 3 * q < 1, given=[q == 1 / 3]))["claims"]
    assert (record["verdict"], "float" in record["reason"]) == ("error", True)


@pytest.mark.parametrize(
    ("arguments", "verdict"),
    [
        ("lambda: sp.Eq(x / x, 1)", "unknown"),
        ("lambda: sp.Eq(x / x, 1), given=[sp.Ne(x, 0)]", "proved"),
        ("lambda: sp.Eq(sp.sqrt(x) ** 2, x)", "unknown"),
        ("lambda: sp.Eq(sp.exp(sp.log(x)), x), given=[x > 0]", "proved"),
        ("lambda: x**2 >= 0", "proved"),
        ("x > sp.Rational(1, 2**60), given=[x > 1 + sp.Rational(1, 2**52)]", "proved"),
        ("lambda: sp.Eq(2 * (n % 3) % 5, 2 * (n % 3))", "proved"),
        ("lambda: sp.exp(x) > 0", "proved"),
        ("lambda: sp.log(2) < sp.Rational(7, 10)", "proved"),
        ("lambda: sp.Eq(sp.Sum(k, (k, 1, n)), n * (n + 1) / 2)", "proved"),
        ("lambda: 2 ** (n - 1) <= sp.factorial(n)", "proved"),
        ("lambda: sp.Eq(sp.Limit((n + 1) / n, n, sp.oo), 1)", "proved"),
        ("sp.log(x) <= x - 1", "unknown"),
        ("sp.log(x**2) <= x**2 - 1", "unknown"),
        ("q * (1 / q) <= 1", "unknown"),
        ("1 / (q * q - 2) != 0", "unknown"),
        ("z3.Implies(X / (Y - 1) == 4, X != 1000 * Y + 7)", "unknown"),
        ("lambda: sp.Sum(1 / k, (k, 1, sp.oo)) >= 0", "unknown"),
        ("sp.Eq(sp.Sum(k, (k, 5, n)), n * (n + 1) / 2 - 10)", "unknown"),
        ("z3.Implies(word == 128, word >> 7 == 1)", "refuted"),
        ("lambda: sp.Sum(1 / (k * sp.log(k) ** 2), (k, 2, sp.oo)) < sp.Rational(2107, 1000)", "not proved"),
    ],
)
def test_only_what_is_defined_everywhere_is_proved(judged, arguments, verdict):
    found = judged(arguments)["verdict"]
    assert found in ("unknown", "refuted") if verdict == "not proved" else found == verdict


@pytest.mark.parametrize(
    "given",
    [
        "x > 1, x < 0",
        "n < 0",
        "sp.Eq(x**2, -y**2 - 1)",
        "sp.Eq(2 * n, 2 * k + 1)",
        "x > 0, sp.log(x) > x",
        "2**n < n",
        "sp.exp(x) < x",
    ],
)
def test_contradictory_hypotheses_are_vacuous(judged, given):
    assert judged(f"y > 1, given=[{given}]")["verdict"] == "vacuous"


@pytest.mark.parametrize(
    "given",
    [
        "x > 10**40",
        "x > 1 + sp.Rational(1, 10**20), x < 1 + sp.Rational(2, 10**20)",
        "x > 0, sp.Eq(x**3, 2)",
        "sp.Eq(sp.exp(x), 2)",
        "x > 0, sp.Eq(x * y, 1), sp.Eq(x + y, 3)",
        "x > 1, sp.log(x) > 100",
    ],
)
def test_hypotheses_that_are_hard_to_meet_do_not_block_a_proof(judged, given):
    assert judged(f"x > -1, given=[{given}]")["verdict"] == "proved"
