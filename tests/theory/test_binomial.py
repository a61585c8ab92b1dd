from math import comb

import z3

from lemmata.theory.binomial import choose
from lemmata.theory.textbook.powers import binomial
from lemmata.verification import evaluate


def test_both_definitions_of_the_binomial_coefficient_count_subsets():
    terms = [definition(*z3.Ints("n j")) for definition in (choose, binomial)]
    for n in range(7):
        for j in range(9):
            assert [evaluate(term, {"n": n, "j": j}) for term in terms] == [comb(n, j)] * 2
