"""A slip in a test neither passes a false claim nor refutes a true one."""

import textwrap

import pytest

from lemmata.verification import check

HEAD = """
from fractions import Fraction
from lemmata.verification import exhaustive, expect
@exhaustive(Claim("mine.it", "", "words", expect="bounded"), range(1, 9))
def test(n):
"""


@pytest.mark.parametrize(
    ("body", "verdict", "words"),
    [
        ("yield True\nreturn n < 5", "refuted", ""),
        ("yield n > 0\nreturn expect(n, n)", "bounded", ""),
        ("expect(True, n < 5, 'small')\nreturn True", "error", "neither returns nor yields"),
        ("[expect(0, k // 5) for k in range(n)]\nyield True", "error", "neither returns nor yields"),
        ("if n > 4: expect(0, 1)\nelse: return expect(1, 1)", "error", "neither returns nor yields"),
        ("expect(n, n)\nreturn True", "bounded", ""),
        ("return expect(0, n % 2) or expect(1, n % 2)", "bounded", ""),
        ("for k in range(n + 1):\n  if k * k == n: return True", "error", "return False"),
        ("if n < 5: return True", "error", "return False"),
        ("for k in range(n + 1):\n  if k == n: return True", "bounded", ""),
        ("if n < 5: return n * n < 25", "bounded", ""),
        ("if n < 5:\n  assert n * n < 25\n  return True", "bounded", ""),
        ("if n < 5: return True\nreturn None", "bounded", ""),
        ("return expect(1 - 1 / (n + 1), sum(1 / (k * k + k) for k in range(1, n + 1)))", "error", "floats"),
        ("return expect({0: [Fraction(1, 3)]}, {0: [1 / 3]})", "error", "floats"),
        ("return expect([0, n], divmod(n, 10))", "error", "a list and a tuple"),
        ("return expect((x + 1) ** n, sp.expand((x + 1) ** n))", "error", "sympy"),
        ("return expect([0.1 + 0.2, 1], (0.3, 2))", "refuted", ""),
        ("return expect(0.5, 0.5001)", "refuted", ""),
        ("return expect(10**400, 1.0)", "refuted", ""),
        ("return expect(10**30, 10**30 + 1)", "refuted", ""),
        ("return expect(x + 1, x)", "refuted", ""),
        ("return expect(x, None)", "refuted", ""),
        ("return [True]", "error", "a test answers"),
    ],
)
def test_a_slip_is_an_error_and_its_lookalikes_are_judged(written, body, verdict, words):
    (record,) = check(written(HEAD + textwrap.indent(body, "    ")))["claims"]
    assert record["verdict"] == verdict
    assert words in (record["reason"] or "")
