"""A slip in a test neither passes a false claim nor refutes a true one."""

import textwrap

import pytest

from lemmata.impl.errors import InputError
from lemmata.verification import check
from lemmata.verification.cli import main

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
        ("for k in range(n + 1):\n  if k * k == n: return expect(n, k * k)\nprint(n)", "error", "return False"),
        ("if n < 5:\n  int(n)\n  return True", "bounded", ""),
        ("return n != (0, 0)", "error", "equals no tuple"),
        ("return n not in [(0, 0), (1, 1)]", "error", "equals no tuple"),
        ("n = n, n\nreturn n != (0, 0)", "bounded", ""),
        ("n, m = (n, n), n\nreturn n != (0, 0)", "bounded", ""),
        ("return n not in (0, 9)", "bounded", ""),
        ("import pytest\npytest.skip()", "error", "Skipped"),
        ("return expect({0: 1, 1: 0}, {0: Fraction(1)})", "error", "entries of 0"),
        ("return expect({0: 1, 1: 0}, {1: 1})", "refuted", ""),
        ("return expect(sp.Matrix([(x + 1) ** 2]), sp.Matrix([x * x + 2 * x + 1]))", "error", "sympy"),
        ("return expect(sp.sqrt(2), 2**0.5)", "error", "floats"),
        ("return expect('0.5', 0.5)", "refuted", ""),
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


WORDS = """
from fractions import Fraction
from itertools import permutations
from lemmata.verification import bind, control, counterexample, derives, exhaustive, statistical
it = Claim("mine.it", "a title", "words", expect="sampled")
coin = lambda _: dict.fromkeys([0, 1], Fraction(1, 2))
"""


def test_a_shuffle_in_place_starts_from_the_instance_at_every_draw(written):
    # Of the 27 equally likely runs, three orders get 5 and three get 4: a total variation of 1/18.
    source = """
@statistical(it, [[0, 1, 2]], law=lambda cards: dict.fromkeys(permutations(cards), Fraction(1, 6)))
def shuffle(cards, rng):
    for i in range(3):
        j = rng.randrange(3)
        cards[i], cards[j] = cards[j], cards[i]
    return cards
"""
    assert check(written(WORDS + source))["claims"][0]["verdict"] == "refuted"


@pytest.mark.parametrize(
    ("source", "verdict", "words"),
    [
        ("statistical(it, [0], law=coin)(lambda _, rng: None)", "error", "must return its outcome"),
        (
            "statistical(it, [0], law=lambda _: lambda t: min(1, max(0, t)))(lambda _, rng: rng.random())",
            "error",
            "integers",
        ),
        ("exhaustive(it, [[{0: [1]}]])(lambda graphs: 0 not in graphs[0])", "error", "must be strings"),
        ("exhaustive(it, [[1, 2]], given=lambda pair: pair.pop() > 0)(lambda pair: len(pair) == 1)", "refuted", ""),
        (
            "bind(it, f=abs); exhaustive(it, [1])(lambda n, f: f(n) == f(n)); control(it, 'off', f=lambda n: m + 1)",
            "unknown",
            "NameError",
        ),
    ],
)
def test_a_slip_in_what_is_attached_gives_no_pass(written, source, verdict, words):
    (record,) = check(written(WORDS + source))["claims"]
    assert record["verdict"] == verdict
    assert words in record["reason"]


@pytest.mark.parametrize(("value", "verdict"), [(0, "unknown"), (2, "refuted")])
def test_a_test_refutes_a_formula_only_within_its_hypotheses(written, value, verdict):
    source = f"""
from lemmata.verification import counterexample
it = Claim("mine.it", "", x * x > x, given=[x > 1], expect="refuted")
counterexample(it, {{"x": {value}}})(lambda instance: False)
"""
    assert check(written(source))["claims"][0]["verdict"] == verdict


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("for f in abs, int: bind(it, f=f)", "bound already"),
        ("Claim('mine.other', '', 'words', given=lambda n: n > 1)", "pass given= to its evidence"),
        ("derives(it, 'so', steps=[Claim('mine.step', '', x + 1 > x).at(x=1)])", "whole claims"),
    ],
)
def test_what_would_have_no_effect_is_refused_at_its_line(written, source, words):
    with pytest.raises(InputError, match=rf"mine.py, line \d+: .*{words}"):
        check(written(WORDS + source))


def test_the_table_says_how_many_instances_were_left_out(written, capsys):
    assert main(["check", written(WORDS + "exhaustive(it, range(9))(lambda n: n > 3 or None)")]) == 0
    assert "a title (leaving out 4 instances)" in capsys.readouterr().out


def test_a_control_that_makes_no_formula_can_still_be_refuted_by_a_test(written):
    source = """
import math
from lemmata.verification import bind, control, exhaustive
it = Claim("mine.it", "", lambda f: f(x) > x, expect="bounded")
bind(it, f=lambda t: t + 1)
exhaustive(it, range(3))(lambda n, f: f(n) > n)
control(it, "rounded down", f=math.trunc)
"""
    assert check(written(source))["claims"][0]["verdict"] == "bounded"
