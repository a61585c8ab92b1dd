"""The laws of natural powers, factorials and binomial coefficients."""

import z3

from lemmata.theory.claim import Claim
from lemmata.theory.numbers import factorial, power, product_below, sum_below
from lemmata.theory.terms import Expr, real

x, y = z3.Reals("x y")
j, k, n = z3.Ints("j k n")


def binomial(top: Expr, chosen: Expr) -> Expr:
    """Return the binomial coefficient, as top/1 * (top - 1)/2 * ... with `chosen` factors."""
    return product_below(chosen, lambda k: real(top - k) / real(k + 1))


power_range = Claim(
    "analysis.textbook.power_range",
    "the sign and the size of a power, from those of its base",
    z3.And(
        z3.Implies(k == 0, power(x, k) == 1),
        z3.Implies(x > 0, power(x, k) > 0),
        z3.Implies(x != 0, power(x, k) != 0),
        z3.Implies(z3.And(x >= 1, k >= 1), power(x, k) >= x),
        z3.Implies(z3.And(x >= 0, x <= 1, k >= 1), z3.And(power(x, k) >= 0, power(x, k) <= x)),
        z3.Implies(z3.And(x >= -1, x < 0, k >= 1), z3.And(power(x, k) >= x, power(x, k) <= -x)),
    ),
    given=[k >= 0],
)
power_of_sum = Claim(
    "analysis.textbook.power_of_sum",
    "exponents add",
    power(x, j + k) == power(x, j) * power(x, k),
    given=[j >= 0, k >= 0],
)
power_of_difference = Claim(
    "analysis.textbook.power_of_difference",
    "exponents subtract",
    power(x, j - k) == power(x, j) / power(x, k),
    given=[x != 0, k >= 0, k <= j],
)
power_of_product = Claim(
    "analysis.textbook.power_of_product",
    "a power of a product is the product of the powers",
    power(x * y, k) == power(x, k) * power(y, k),
    given=[k >= 0],
)
power_of_quotient = Claim(
    "analysis.textbook.power_of_quotient",
    "a power of a quotient is the quotient of the powers",
    power(x / y, k) == power(x, k) / power(y, k),
    given=[y != 0, k >= 0],
)
power_of_one = Claim("analysis.textbook.power_of_one", "1^k = 1", power(1, k) == 1, given=[k >= 0])
power_of_minus_one = Claim(
    "analysis.textbook.power_of_minus_one",
    "the powers of -1 alternate",
    power(-1, k) == z3.If(k % 2 == 0, real(1), real(-1)),
    given=[k >= 0],
)
power_tangent = Claim(
    "analysis.textbook.power_tangent",
    "a power lies above its tangent at 1",
    power(x, k) >= 1 + k * (x - 1),
    given=[x >= 0, k >= 0],
)
larger_base = Claim(
    "analysis.textbook.larger_base",
    "a larger base has larger powers",
    z3.And((power(x, k) < power(y, k)) == (x < y), (power(y, k) < power(x, k)) == (y < x)),
    given=[x >= 0, y >= 0, k >= 1],
)
larger_exponent = Claim(
    "analysis.textbook.larger_exponent",
    "powers move away from 1",
    z3.And(z3.Implies(x >= 1, x * power(x, j) <= power(x, k)), z3.Implies(x <= 1, power(x, k) <= x * power(x, j))),
    given=[x >= 0, j >= 0, j < k],
)
factorial_range = Claim(
    "analysis.textbook.factorial_range",
    "k! is at least 1 and k",
    z3.And(factorial(k) >= 1, factorial(k) >= k),
    given=[k >= 0],
)
pascal = Claim(
    "analysis.textbook.pascal",
    "Pascal's rule",
    binomial(x + 1, k + 1) == binomial(x, k) + binomial(x, k + 1),
    given=[k >= 0],
)
binomial_by_factorials = Claim(
    "analysis.textbook.binomial_by_factorials",
    "a binomial coefficient is n!/(k! (n - k)!)",
    binomial(n, k) == real(factorial(n)) / real(factorial(k) * factorial(n - k)),
    given=[k >= 0, k <= n],
)
binomial_theorem = Claim(
    "analysis.textbook.binomial_theorem",
    "the binomial theorem",
    sum_below(n + 1, lambda k: binomial(n, k) * power(x, k) * power(y, n - k)) == power(x + y, n),
    given=[n >= 0],
)
