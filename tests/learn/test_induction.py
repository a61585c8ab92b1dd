from itertools import combinations

import numpy as np
import pytest

from lemmata.impl.errors import InputError
from lemmata.impl.fca import Context, NoHypothesis, all_hypotheses, induce, predict, sample_size

POSITIVE, NEGATIVE = Context.from_marks("10111/01001"), Context.from_marks("10110/01010")
RECTANGLE = [0, 2, 4]


def test_the_rectangle_is_positive_with_probability_one_minus_seven_eighths_to_the_n():
    hits = sum(predict(induce(POSITIVE, NEGATIVE, 5, seed=seed).intents, RECTANGLE) for seed in range(400))
    assert hits / 400 == pytest.approx(1 - (7 / 8) ** 5, abs=0.1)  # four standard deviations


def test_the_square_blocks_what_the_negative_quadrangles_share():
    assert sorted(all_hypotheses(NEGATIVE, POSITIVE)) == [0b01010, 0b11111]
    with pytest.raises(NoHypothesis):
        induce(NEGATIVE, POSITIVE, 1, min_parents=2)


@pytest.mark.parametrize(("width", "size"), [(5, 207), (3, 167), (8, 267)])
def test_n_comes_from_epsilon_and_delta(width, size):
    assert sample_size(width, 0.1, 0.05) == size
    assert induce(Context(np.eye(width)), [], epsilon=0.1, delta=0.05, seed=0).accepted == size


def test_rare_acceptance_meets_the_budget_and_keeps_what_it_found():
    # The hypotheses are the independent sets of a complete graph: 11 of the 1,024 equally likely concepts.
    edges = [set(range(10)) - set(edge) for edge in combinations(range(10), 2)]
    found = induce(Context(~np.eye(10, dtype=bool)), edges, 1000, max_draws=2000, seed=0)
    assert (found.complete, found.draws) == (False, 2000)
    assert 5 < found.accepted < 50
    assert all(hypothesis.extent.bit_count() <= 1 for hypothesis in found.hypotheses)


def test_a_search_for_an_acceptable_concept_gives_way_to_the_budget():
    # Every concept of the contranominal scale with 20 parents has an obstacle, but only a long search could tell.
    obstacles = [range(m, m + 1) for m in range(21)]
    found = induce(Context(~np.eye(21, dtype=bool)), obstacles, 1, min_parents=20, max_draws=10, seed=0)
    assert (found.hypotheses, found.draws) == ({}, 10)


@pytest.mark.parametrize(
    "options",
    [{}, {"count": 3, "epsilon": 0.1}, {"epsilon": 0.1}, {"epsilon": 1, "delta": 0.1}, {"count": -1}, {"count": 2.5}],
)
def test_a_senseless_n_is_refused(options):
    with pytest.raises(InputError):
        induce(POSITIVE, NEGATIVE, **options)


def test_a_budget_of_draws_may_be_as_good_as_endless():
    assert induce(POSITIVE, NEGATIVE, 3, max_draws=10**20, seed=0).complete


def test_the_examples_must_be_a_context():
    with pytest.raises(InputError, match="expected a Context"):
        induce([[0, 1]], [], 1)


def test_counter_examples_need_the_same_attributes():
    with pytest.raises(InputError, match="5 attributes"):
        induce(POSITIVE, Context.from_marks("10"), 1)
