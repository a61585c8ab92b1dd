"""Python looks a function's outer names up late. No claim may be checked with another claim's values for that."""

import copy
import pickle
import weakref
from unittest.mock import Mock

import pytest
import sympy as sp

from lemmata.theory import Claim
from lemmata.verification import bind, check, exhaustive

WORDS = """
from lemmata.verification import bind, exhaustive, generated, statistical
from functools import partial
from hypothesis.strategies import integers
class Bound:
    def holds(self, n): return n * n + 1 >= c * n
def words(c, **more): return Claim(f"mine.c{c}", "", "n^2 + 1 >= cn", expect="sampled", **more)
"""


def verdicts(*selectors):
    return [claim["verdict"] for claim in check(*selectors)["claims"] if claim["id"].startswith("mine.")]


@pytest.mark.parametrize(
    "source",
    [
        'for c in 3, 2: Claim(f"mine.{4 - c}", "", lambda: x**2 + 1 >= c * x)',
        '[Claim(f"mine.{4 - c}", "", lambda: x**2 + 1 >= c * x) for c in (3, 2)]',
        'for c in 1, 2: Claim(f"mine.{c}", "", x >= 2, given=lambda: [x >= c])',
        'def right(): return c * x\nfor c in 3, 2: Claim(f"mine.{4 - c}", "", lambda: x**2 + 1 >= right())',
        'for c in 3, 2: Claim(f"mine.{4 - c}", "", lambda: x**2 + 1 >= right())\ndef right(): return c * x',
        'right = __import__("functools").cache(lambda: c * x)\n'
        'for c in 3, 2: Claim(f"mine.{4 - c}", "", lambda: x**2 + 1 >= right())',
        'for c in None, 1: Claim(f"mine.{c or 0}", "", x >= 0, given=lambda: [] if c is None else [x >= c])',
        'Claim("mine.1", "", lambda: sp.Eq(sp.sqrt(x**2), x))\nx = sp.Symbol("x", positive=True)\n'
        'Claim("mine.2", "", lambda: sp.Eq(sp.sqrt(x**2), x))',
    ],
)
def test_a_statement_means_what_it_did_where_it_was_made(written, source):
    assert verdicts(written(source)) == ["refuted", "proved"]


def test_so_does_one_that_is_made_outside_a_file_of_claims_and_its_names_are_left_alone():
    x, claims = sp.Symbol("x", real=True), []
    for c in 3, 2:
        claims.append(Claim(f"mine.{4 - c}", "", lambda: x**2 + 1 >= c * x))  # noqa: B023
    assert (verdicts(claims[0]), c) == (["refuted"], 2)


@pytest.mark.parametrize(
    "source",
    [
        'for c, it in {c: lambda: x**2 >= c for c in (1, 0)}.items(): Claim(f"mine.{c}", "", it)',
        'parts = []\nfor c in 1, 2: parts.append(x**2); Claim(f"mine.{c}", "", lambda: sp.Add(*parts) >= 2 * x**2)',
    ],
)
def test_two_lambdas_that_have_lost_what_told_them_apart_are_errors(written, source):
    assert verdicts(written(source)) == ["error", "error"]


def test_two_rounds_of_a_loop_may_well_give_one_statement(written):
    assert verdicts(written('for c in 1, -1: Claim(f"mine.{c}", "", lambda: x**2 + c * c > 0)')) == ["proved"] * 2


def test_a_statement_may_use_what_is_defined_further_down(written):
    source = 'Claim("mine.it", "", lambda: left() >= c * x)\nc = 2\ndef left(): return x**2 + 1'
    assert verdicts(written(source)) == ["proved"]


@pytest.mark.parametrize(
    "evidence",
    [
        "generated(words(c), range(30))(lambda n: n * n + 1 >= c * n)",
        "generated(words(c, holds=lambda n: n * n + 1 >= c * n), range(30))",
        "generated(words(c), range(40), given=lambda n: n >= 8 - 2 * c)(lambda n: n > 3)",
        "generated(words(c), lambda: range(3 - c, -30, -1))(lambda n: n < 5)",
        "generated(words(c), (n - c for n in range(30)))(lambda n: n > -3)",
        "f = lambda n: c * n; generated(words(c), range(30))(lambda n, f=f: n * n + 1 >= f(n))",
        "generated(words(c), range(30))(lambda n: n * n + 1 >= later(n))\ndef later(n): return c * n",
        "generated(words(c), filter(lambda n: n >= 8 - 2 * c, range(40)))(lambda n: n > 3)",
        "generated(words(c), integers(2, 999).map(lambda n: n - c))(lambda n: n >= 0)",
        "generated(words(c), range(30))(partial(Bound().holds))",
        "it = words(c); bind(it, f=lambda n: c * n); generated(it, range(30))(lambda n, f: n * n + 1 >= f(n))",
        "statistical(words(c), [0], law=lambda _: HALVES if c else {})(lambda _, rng: rng.randrange(2))",
    ],
)
def test_evidence_that_reads_a_name_which_was_set_anew_is_an_error(written, evidence):
    halves = "HALVES = dict.fromkeys([0, 1], __import__('fractions').Fraction(1, 2))"
    claims = check(written(f"{WORDS}{halves}\nfor c in 3, 2: {evidence}"))["claims"]
    by_id = {claim["id"]: claim for claim in claims}
    assert (by_id["mine.c3"]["verdict"], by_id["mine.c2"]["verdict"]) == ("error", "sampled")
    assert "c=c" in by_id["mine.c3"]["reason"]


def test_a_name_that_is_declared_again_alike_or_that_the_test_keeps_itself_is_no_slip(written):
    source = """
calls, known = 0, {}
@generated(words(2), range(30))
@generated(words(1), range(30))
def test(n):
    global calls
    calls += 1
    return known.setdefault(n, bool((x**2 + 1 >= 2 * x).subs(x, n))) and X is not None
x, X = sp.Symbol("x", real=True), z3.Int("X")
"""
    assert verdicts(written(WORDS + source)) == ["sampled", "sampled"]


def test_a_count_that_a_subject_keeps_does_not_spoil_the_claims_that_run_later(written):
    source = """
calls = 0
def counted(n):
    global calls
    calls += 1
for c in 1, 2:
    it = words(c)
    bind(it, f=counted)
    generated(it, range(30))(lambda n, f: calls + 1 == (f(n) or calls))
"""
    assert verdicts(written(WORDS + source)) == ["sampled", "sampled"]


def test_a_name_that_each_test_sets_for_a_shared_subject_is_no_slip(written):
    source = """
modulus = 1
def reduced(n): return n % modulus
for c in 2, 3:
    it = words(c)
    bind(it, f=reduced)
    @generated(it, range(30))
    def test(n, f, c=c):
        global modulus
        modulus = c
        return f(n) < c
"""
    assert verdicts(written(WORDS + source)) == ["sampled", "sampled"]


def test_a_name_of_sympy_that_the_file_defines_further_down_could_mean_either(written):
    assert verdicts(written('from sympy import E\nClaim("mine.it", "", lambda: E + x**2 > 2)\nE = 1')) == ["error"]


def test_a_claim_can_be_bound_and_checked_again_and_again():
    claim = Claim("mine.even", "", "k n is even", expect="bounded")
    exhaustive(claim, range(5))(lambda n, f: f(n) % 2 == 0)
    found = []
    for k in 2, 3, 4:
        bind(claim, f=lambda n: k * n)  # noqa: B023
        found += verdicts(claim)
    assert found == ["bounded", "refuted", "bounded"]


def test_a_test_may_read_mocks_and_dead_proxies():
    things = Mock(spec=verdicts), Mock(spec=list), weakref.proxy(set())
    claim = Claim("mine.it", "", "words", expect="bounded")
    exhaustive(claim, range(3))(lambda n: n < len(things))
    assert verdicts(claim) == ["bounded"]


def test_a_claim_can_be_copied_and_pickled():
    x = sp.Symbol("x", real=True)
    claim = Claim("mine.it", "", x * x + 1 > x)
    assert [verdicts(copy.deepcopy(claim)), verdicts(pickle.loads(pickle.dumps(claim)))] == [["proved"]] * 2
