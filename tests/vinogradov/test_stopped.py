"""What the cap of the stopped chain costs, against known values."""

from fractions import Fraction as F

import pytest
import z3

from lemmata.theory.laws import total_variation
from lemmata.theory.numbers import sum_below
from lemmata.theory.vinogradov.capping import distance, extents, loss, one_cap, size
from lemmata.theory.vinogradov.chains import longer, t
from lemmata.theory.vinogradov.oracle import Context
from lemmata.theory.vinogradov.stopped import c, cap, r
from lemmata.verification import evaluate
from lemmata.verification.checking.chain_laws import coupled_law
from lemmata.verification.checking.evidence import Trial
from lemmata.verification.proofs.vinogradov.capping import (
    the_formal_distance_is_the_total_variation,
    with_geometric_series,
)
from lemmata.verification.proofs.vinogradov.instances import instance_of
from lemmata.verification.proofs.vinogradov.stopped import cap_law

THREE_CONCEPTS = Context.parse("10/00")


@pytest.mark.parametrize(
    ("runs", "capped", "moved"), [(1, F(3, 10), 0.09280), (2, F(9, 200), 0.00831), (3, F(27, 4000), 0.00115)]
)
def test_more_preliminary_runs_cap_fewer_runs_and_move_the_law_less(runs, capped, moved):
    law = coupled_law(THREE_CONCEPTS)
    caps = list(enumerate(cap_law(law.length_law(30), runs)))
    assert sum(chance * (1 - law.length_cdf(cap)) for cap, chance in caps) == pytest.approx(capped, abs=1e-20)
    mean = sum(chance * total_variation(law, law.within(cap)) for cap, chance in caps)
    assert float(mean) == pytest.approx(moved, abs=5e-6)


def test_the_formal_tail_is_the_known_geometric_one():
    tails = [evaluate(longer(t), {**instance_of(THREE_CONCEPTS), "t": draws}) for draws in range(4)]
    assert tails == [1, F(2, 4), F(2, 16), F(2, 64)]


def test_the_poor_cap_occurs_once_in_49_times():
    assert evaluate(cap(r, c), {**instance_of(Context.parse("011/101/110/000")), "r": 2, "c": 2}) == F(1, 49)


@pytest.mark.parametrize(("capped", "moved"), [(1, F(1, 6)), (2, F(1, 6) - F(1, 7)), (3, F(1, 6) - F(5, 31))])
def test_the_formal_distance_is_what_the_middle_concept_loses(capped, moved):
    values = {**instance_of(THREE_CONCEPTS), "extents": [[0, 0], [1, 0], [1, 1]], "size": 3, "c": capped}
    assert with_geometric_series(distance(c), F(1, 4), values) == moved


WRONG_DISTANCES = {
    "nothing": lambda c: 0 * distance(c),
    "the bound itself": longer,
    "that of the next cap": lambda c: distance(c + 1),
    "the signed sum": lambda c: z3.If(longer(c) < 1, sum_below(size, lambda i: loss(extents[i], c)), 1),
    "the first two extents alone": lambda c: z3.substitute(distance(c), (size, z3.IntVal(2))),
}


@pytest.mark.parametrize("name", WRONG_DISTANCES)
def test_a_distance_that_is_not_the_total_variation_is_refuted(name):
    trial = Trial(one_cap, {"distance": WRONG_DISTANCES[name]})
    assert the_formal_distance_is_the_total_variation.run(trial).verdict == "refuted"
