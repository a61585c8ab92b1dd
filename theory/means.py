"""Means over a finite law, of which the probabilities of events in independent draws are built."""

import z3

from lemmata.theory.claim import Claim
from lemmata.theory.numbers import finite_sum, sum_below
from lemmata.theory.terms import (
    BOOL,
    INT,
    SEQUENCE,
    Definition,
    Expr,
    Recursion,
    every_below,
    function,
    series,
    some_below,
    summable,
)

a, b = z3.Consts("a b", SEQUENCE)
table = z3.Array("table", INT, SEQUENCE)
j, m, n = z3.Ints("j m n")
x, y = z3.Reals("x y")
S, T = z3.Consts("S T", z3.ArraySort(INT, BOOL))
NOTHING = function(lambda _: z3.BoolVal(False))

average = Definition("average", [a, n], finite_sum(a, 0, n) / n, meaning="the mean of a[0] .. a[n - 1]")
count = Recursion(
    "count",
    [S, n],
    on=n,
    base=z3.IntVal(0),
    step=lambda count: count(S, n) + z3.If(S[n], 1, 0),
    meaning="how many of 0 .. n - 1 are in S",
)


def with_member(members: Expr, new: Expr) -> Expr:
    return function(lambda other: z3.Or(members[other], other == new))


sum_scaled = Claim(
    "analysis.sum_scaled",
    "terms at most x times as large have a sum at most x times as large",
    finite_sum(a, 0, n) <= x * finite_sum(b, 0, n),
    given=[n >= 0, every_below(n, lambda i: a[i] <= x * b[i])],
)
sum_floor = Claim(
    "analysis.sum_floor",
    "terms of at least x sum to at least nx, plus the excess of any one of them",
    finite_sum(a, 0, n) >= n * x + z3.If(z3.And(j >= 0, j < n), a[j] - x, 0),
    given=[n >= 0, every_below(n, lambda i: a[i] >= x)],
)
sum_ceiling = Claim(
    "analysis.sum_ceiling",
    "terms of at most x sum to at most nx, less the shortfall of any one of them",
    finite_sum(a, 0, n) <= n * x + z3.If(z3.And(j >= 0, j < n), a[j] - x, 0),
    given=[n >= 0, every_below(n, lambda i: a[i] <= x)],
)
sum_exchange = Claim(
    "analysis.sum_exchange",
    "the mean of a sum is the sum of the means",
    sum_below(n, lambda i: a[i] * sum_below(m, lambda k: table[i][k]))
    == sum_below(m, lambda k: sum_below(n, lambda i: a[i] * table[i][k])),
    given=[m >= 0, n >= 0],
)

average_scaled = Claim(
    "analysis.average_scaled",
    "terms at most x times as large have an average at most x times as large",
    average(a, n) <= x * average(b, n),
    given=[n >= 1, every_below(n, lambda i: a[i] <= x * b[i])],
)
average_floor = Claim(
    "analysis.average_floor",
    "a term above the least possible raises the average by its share",
    z3.And(average(a, n) >= x, average(a, n) >= x + (a[j] - x) / n),
    given=[j >= 0, j < n, every_below(n, lambda i: a[i] >= x)],
)
average_ceiling = Claim(
    "analysis.average_ceiling",
    "a term below the greatest possible lowers the average by its share",
    z3.And(average(a, n) <= x, average(a, n) <= x + (a[j] - x) / n),
    given=[j >= 0, j < n, every_below(n, lambda i: a[i] <= x)],
)

count_range = Claim(
    "analysis.count_range",
    "a count lies in 0 .. n, and is positive just if there is a member",
    z3.And(count(S, n) >= 0, count(S, n) <= n, (count(S, n) > 0) == some_below(n, lambda i: S[i])),
    given=[n >= 0],
)
count_one_more = Claim(
    "analysis.count_one_more",
    "one more member adds one to the count",
    count(T, n) == count(S, n) + z3.If(z3.And(j >= 0, j < n, T[j], z3.Not(S[j])), 1, 0),
    given=[n >= 0, z3.Implies(S[j], T[j]), every_below(n, lambda i: z3.Or(i == j, S[i] == T[i]))],
)
sum_of_two_values = Claim(
    "analysis.sum_of_two_values",
    "the sum of terms that are x on a set and y elsewhere",
    finite_sum(a, 0, n) == count(S, n) * x + (n - count(S, n)) * y,
    given=[n >= 0, every_below(n, lambda i: a[i] == z3.If(S[i], x, y))],
)
sum_in_pairs = Claim(
    "analysis.sum_in_pairs",
    "a sum of 2n terms is a sum of n pairs",
    finite_sum(a, 0, n + n) == finite_sum(b, 0, n),
    given=[n >= 0, every_below(n, lambda i: b[i] == a[i] + a[n + i])],
)

COLUMN_SUMS = function(lambda k: sum_below(n, lambda i: table[i][k]))
series_of_sums = Claim(
    "analysis.series_of_sums",
    "finitely many convergent series add term by term, and so do their partial sums",
    z3.And(
        finite_sum(COLUMN_SUMS, 0, m) == sum_below(n, lambda i: finite_sum(table[i], 0, m)),
        summable(COLUMN_SUMS),
        series(COLUMN_SUMS) == sum_below(n, lambda i: series(table[i])),
    ),
    given=[m >= 0, n >= 0, every_below(n, lambda i: summable(table[i]))],
)
convolution_bound = Claim(
    "analysis.convolution_bound",
    "the sum of a convolution is at most the product of the sums",
    sum_below(n, lambda k: sum_below(k + 1, lambda i: a[i] * b[k - i])) <= x * finite_sum(a, 0, n),
    given=[n >= 0, every_below(n, lambda i: a[i] >= 0), every_below(n + 1, lambda k: finite_sum(b, 0, k) <= x)],
)
