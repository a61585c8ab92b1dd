"""The laws of limits. Each speaks of a sequence c that is built from others, from some `start` on."""

from collections.abc import Callable

import z3

from lemmata.theory.claim import Claim
from lemmata.theory.numbers import tends
from lemmata.theory.terms import SEQUENCE, Expr, every_from, exp, function, ln, real, sqrt

a, b, c = z3.Consts("a b c", SEQUENCE)
x, y = z3.Reals("x y")
start = z3.Int("start")


def _law(name: str, title: str, value: Expr, given: list[Expr], tail: Callable[[Expr], Expr]) -> Claim:
    return Claim(f"analysis.textbook.{name}", title, tends(c, value), given=[*given, every_from(start, tail)])


limit_unique = Claim("analysis.textbook.limit_unique", "a limit is unique", x == y, given=[tends(a, x), tends(a, y)])
limit_of_constant = _law("limit_of_constant", "a constant tends to itself", x, [], lambda k: c[k] == x)
limit_of_equals = _law("limit_of_equals", "only the tail matters", x, [tends(a, x)], lambda k: c[k] == a[k])
limit_of_sum = _law("limit_of_sum", "limits add", x + y, [tends(a, x), tends(b, y)], lambda k: c[k] == a[k] + b[k])
limit_of_product = _law(
    "limit_of_product", "limits multiply", x * y, [tends(a, x), tends(b, y)], lambda k: c[k] == a[k] * b[k]
)
limit_of_inverse = _law(
    "limit_of_inverse", "1/x is continuous", 1 / x, [tends(a, x), x != 0], lambda k: c[k] * a[k] == 1
)
limit_of_exp = _law("limit_of_exp", "exp is continuous", exp(x), [tends(a, x)], lambda k: c[k] == exp(a[k]))
limit_of_log = _law(
    "limit_of_log", "ln is continuous", ln(x), [tends(a, x), x > 0], lambda k: z3.And(a[k] > 0, c[k] == ln(a[k]))
)
limit_of_root = _law(
    "limit_of_root",
    "sqrt is continuous",
    sqrt(x),
    [tends(a, x), x >= 0],
    lambda k: z3.And(a[k] >= 0, c[k] == sqrt(a[k])),
)
squeeze = _law(
    "squeeze",
    "a sequence tends to x if its distance from x vanishes",
    x,
    [tends(a, 0)],
    lambda k: z3.And(c[k] - x <= a[k], x - c[k] <= a[k]),
)
ratio_test = _law(
    "ratio_test",
    "a sequence vanishes if its ratios tend to less than 1 in size",
    real(0),
    [tends(a, x), x > -1, x < 1],
    lambda k: c[k + 1] == a[k] * c[k],
)
inverse_vanishes = Claim(
    "analysis.textbook.inverse_vanishes", "1/k tends to 0", tends(function(lambda k: 1 / real(k)), 0)
)
inverse_log_vanishes = Claim(
    "analysis.textbook.inverse_log_vanishes", "1/ln k tends to 0", tends(function(lambda k: 1 / ln(k)), 0)
)
