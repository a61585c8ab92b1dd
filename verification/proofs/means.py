"""Proofs about means."""

import z3

from lemmata.theory import means as claims
from lemmata.theory.axioms import series_linear, series_of_one_term
from lemmata.theory.means import S, T, a, average, b, count, j, m, n, table, x, y
from lemmata.theory.numbers import finite_sum, sum_below
from lemmata.theory.sums import sum_linear, sum_with_one_exception
from lemmata.theory.terms import Expr, function, series
from lemmata.verification import Proof, Theorem, control, example, proves
from lemmata.verification.proofs.sums import term_by_term

i, end = z3.Ints("i end")
TERMS = {"a": [1, 2], "b": [1, 1], "n": 2, "j": 1}


def one_term_at_a_time(proof: Proof) -> Theorem:
    return term_by_term(proof, [finite_sum, count], start=0)


for rule in (
    claims.sum_scaled,
    claims.sum_floor,
    claims.sum_ceiling,
    claims.count_range,
    claims.count_one_more,
    claims.sum_of_two_values,
):
    proves(rule)(one_term_at_a_time)

control(claims.sum_scaled, "no factor", replace=(x * finite_sum(b, 0, n), x), witness={**TERMS, "x": 2})
control(claims.sum_floor, "one term more", replace=(n * x, (n + 1) * x), witness={**TERMS, "x": 1})
control(claims.sum_ceiling, "one term fewer", replace=(n * x, (n - 1) * x), witness={**TERMS, "x": 2})


@proves(claims.sum_exchange)
def column_by_column(proof: Proof) -> Theorem:
    def rows(m: Expr) -> Expr:
        return function(lambda i: a[i] * sum_below(m, lambda k: table[i][k]))

    none = proof.have(
        "no columns",
        finite_sum(rows(z3.IntVal(0)), 0, n) == 0,
        by=[finite_sum, sum_with_one_exception.at(a=rows(z3.IntVal(0)), first=0, n=n, x=0, j=0, y=0)],
    )
    column = function(lambda i: a[i] * table[i][m])
    row = proof.have("one more column, in one row", rows(m + 1)[i] == rows(m)[i] + column[i], by=[finite_sum])
    one_more = proof.have(
        "one more column, in all rows",
        finite_sum(rows(m + 1), 0, n) == finite_sum(rows(m), 0, n) + finite_sum(column, 0, n),
        by=[sum_linear.at(c=rows(m + 1), x=1, a=rows(m), y=1, b=column, first=0, n=n), row.where(m=m)],
    )
    each = proof.induct(
        "the first columns", m, proof.claim.statement, base_by=[none.at(), finite_sum], by=[one_more.at(), finite_sum]
    )
    return proof.conclude(by=[each.at()], defined_by=[])


control(
    claims.sum_exchange,
    "the right side loses its weights",
    replace=(claims.sum_exchange.statement.arg(1), sum_below(m, lambda k: sum_below(n, lambda i: table[i][k]))),
    witness={"a": [2], "table": [[1]], "m": 1, "n": 1},
)


@proves(claims.average_scaled)
def from_the_sum(proof: Proof) -> Theorem:
    return proof.conclude(by=[average, claims.sum_scaled.at()], defined_by=[])


@proves(claims.average_floor)
def from_the_least_sum(proof: Proof) -> Theorem:
    return proof.conclude(by=[average, claims.sum_floor.at()], using=[j], defined_by=[])


@proves(claims.average_ceiling)
def from_the_greatest_sum(proof: Proof) -> Theorem:
    return proof.conclude(by=[average, claims.sum_ceiling.at()], using=[j], defined_by=[])


example(claims.average_scaled, **TERMS, x=2)
example(claims.average_floor, **TERMS, x=1)
example(claims.average_ceiling, **TERMS, x=2)
control(claims.average_scaled, "no factor", replace=(x * average(b, n), average(b, n)), witness={**TERMS, "x": 2})
control(claims.average_floor, "not by its share", replace=((a[j] - x) / n, a[j] - x), witness={**TERMS, "x": 1})
control(
    claims.average_ceiling, "not by its share", replace=((a[j] - x) / n, a[j] - x), witness={**TERMS, "x": 2, "j": 0}
)


@proves(claims.sum_in_pairs)
def along_both_halves(proof: Proof) -> Theorem:
    halves = finite_sum(a, 0, end) + finite_sum(a, 0, n + end) == finite_sum(a, 0, n) + finite_sum(b, 0, end)
    each = proof.induct("the first pairs", end, halves, given=[end <= n], by=[finite_sum], using=[end])
    return proof.conclude(by=[each.at(end=n)])


SETS = {**TERMS, "S": [True], "T": [True, True], "x": 1, "y": 2}
example(claims.sum_of_two_values, **SETS)
control(claims.count_range, "it is below n", replace=(count(S, n) <= n, count(S, n) < n))
control(claims.count_one_more, "the sets are exchanged", replace=(z3.Not(S[j]), z3.Not(T[j])), witness=SETS)
control(claims.sum_of_two_values, "x everywhere", replace=((n - count(S, n)) * y, (n - count(S, n)) * x), witness=SETS)
control(claims.sum_in_pairs, "the first half alone", replace=(n + n, n), witness={"a": [1, 2], "b": [3], "n": 1})


@proves(claims.series_of_sums)
def series_by_series(proof: Proof) -> Theorem:
    def first(rows: Expr) -> Expr:
        return z3.substitute(claims.COLUMN_SUMS, (n, rows))

    none, sums = first(z3.IntVal(0)), {"c": first(end + 1), "x": 1, "a": first(end), "y": 1, "b": table[end]}
    term = proof.have(
        "one more series, in one term",
        z3.And(none[i] == 0, z3.Implies(end >= 0, first(end + 1)[i] == first(end)[i] + table[end][i])),
        by=[finite_sum],
    ).where(end=end)
    each = proof.induct(
        "the first series",
        end,
        z3.substitute(proof.claim.statement, (n, end)),
        given=[end <= n],
        base_by=[
            finite_sum,
            term,
            series_of_one_term.at(a=none, k=0),
            sum_with_one_exception.at(a=none, first=0, n=m, x=0, j=0, y=0),
        ],
        by=[finite_sum, term, series_linear.at(**sums), sum_linear.at(**sums, first=0, n=m)],
    )
    return proof.conclude(by=[each.at(end=n)], defined_by=[each.at(end=n)])


ROWS = {"table": [[1], [0, 2]], "m": 1, "n": 2}
example(claims.series_of_sums, **ROWS)
control(
    claims.series_of_sums,
    "the first terms are the whole series",
    replace=(series(claims.COLUMN_SUMS), finite_sum(claims.COLUMN_SUMS, 0, m)),
    witness=ROWS,
)


@proves(claims.convolution_bound)
def by_collecting_each_factor(proof: Proof) -> Theorem:
    def collected(end: Expr) -> Expr:
        return function(lambda i: a[i] * finite_sum(b, 0, end - i))

    diagonal = function(lambda i: a[i] * b[end - i])
    term = proof.have(
        "one more diagonal, for one factor",
        collected(end + 1)[i] == collected(end)[i] + diagonal[i],
        given=[i <= end],
        by=[finite_sum],
    )
    last = proof.have("the last factor has nothing yet", collected(end)[end] == 0, by=[finite_sum])
    each = proof.induct(
        "the first diagonals",
        end,
        z3.substitute(proof.claim.statement.arg(0), (n, end)) == finite_sum(collected(end), 0, end),
        base_by=[finite_sum],
        by=[
            finite_sum,
            last.at(),
            term.where(end=end),
            sum_linear.at(c=collected(end + 1), x=1, a=collected(end), y=1, b=diagonal, first=0, n=end + 1),
        ],
    )
    return proof.conclude(by=[each.at(end=n), claims.sum_scaled.at(a=collected(n), b=a)], defined_by=[])


example(claims.convolution_bound, **TERMS, x=2)
control(claims.convolution_bound, "no factor", replace=(x * finite_sum(a, 0, n), x), witness={**TERMS, "x": 2})
