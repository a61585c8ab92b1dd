import sys
from fractions import Fraction
from types import SimpleNamespace

import numpy as np
import pytest

from lemmata.impl import inference
from lemmata.impl.errors import InputError
from lemmata.impl.inference import BF, ClockedBlock, Comb, Decoy, RejectionBF, State, build_block
from lemmata.theory.podnieks import oracle

HALVING = BF(lambda index: Fraction(1, 2**index))
WORKED = {
    "uniform": (BF(), {0: 1, 1: 2, 2: 3}, "7/24", "233/1260"),
    "halving": (HALVING, {0: 1, 1: 2, 2: 3}, "40/63", "143936/192913"),
    "least": (inference.Enumeration(), {0: 1, 1: 2, 2: 3}, "1", "1"),
    "greatest": (inference.GreatestFitting(), {3: 1, 2: 2, 0: 3}, "1", "1"),
    "restless": (inference.Restless(), {0: 1, 1: 2, 2: 3}, "17/24", "4843/5040"),
    "lingering": (inference.Lingering(BF()), {0: 1, 1: 5, 2: 9}, "7/24", "233/1260"),
    "reluctant": (inference.Reluctant(BF()), {0: 1, 1: 3, 2: 7}, "139/512", "4599067/27525120"),
    "hesitant": (inference.Hesitant(BF()), {0: 1, 1: 3, 2: 5}, "3/4", "71/140"),
}


def true_chance(strategy, rows, target, changes):
    return oracle.changes_at_least(changes, inference.path_law(strategy, rows, rows[target]), rows, target)


@pytest.mark.parametrize(("strategy", "cuts", "of_four", "of_seven"), WORKED.values(), ids=WORKED)
def test_the_worked_blocks(strategy, cuts, of_four, of_seven):
    four, seven = build_block(strategy, 4, 2), build_block(strategy, 7, 3)
    assert four.cuts == cuts
    for block, chance in (four, of_four), (seven, of_seven):
        truth = true_chance(strategy, block.rows, block.survivor, block.changes)
        assert Fraction(9, 10) * oracle.tail(block.size, block.changes) == block.target <= block.certificate <= truth
        assert truth == Fraction(chance)


def test_cutting_the_likeliest_hypothesis_fails_where_the_potential_succeeds():
    greedy = Comb(4, cuts={0: 1, 1: 2, 2: 3}).rows
    assert [true_chance(Decoy(), greedy, target, 3) for target in range(4)] == [0] * 4
    block = build_block(Decoy(), 4, 3)
    assert list(block.cuts) == [0, 2, 3]
    assert true_chance(Decoy(), block.rows, block.survivor, 3) == block.certificate == Fraction(3, 10)
    assert build_block(Decoy(), 4, 2).cuts != block.cuts


@pytest.mark.parametrize("seed", range(12))
def test_a_strategy_that_remembers_its_history_is_defeated_with_no_slack(seed):
    strategy = inference.Superstitious(seed)
    for changes in range(5):
        block = build_block(strategy, 5, changes, slack=0, prefix=[1, 0])
        assert true_chance(strategy, block.rows, block.survivor, changes) >= oracle.tail(5, changes)


def test_geometric_lingering_needs_some_slack():
    block = build_block(inference.Reluctant(BF()), 3, 2, slack=0)
    assert (block.stalled, block.survivor, block.certificate) == (True, None, None)


def test_a_lazy_block_runs_the_strategy_no_further_than_it_is_asked_and_is_total_when_stalled():
    positions = []

    def transitions(state, view):
        positions.append(view.position)
        return {State(0): 1}

    lazy = inference.LazyBlock(SimpleNamespace(transitions=transitions), 3, 2)
    assert (lazy(0, 0), positions) == (0, [])
    assert (lazy(0, 1), positions) == (1, [0])
    assert lazy(1, 500) == 0
    assert lazy.finish().stalled


def test_a_strategy_cannot_read_the_column_that_depends_on_it():
    peeking = SimpleNamespace(transitions=lambda state, view: {State(view.tau(0, view.position + 1)): 1})
    with pytest.raises(InputError, match="read column 1"):
        build_block(peeking, 3, 1)


@pytest.mark.parametrize("prior", [None, [3, 9, 1, 4, 4, 7], [1, 2, 3, 4, 5, 6]])
@pytest.mark.parametrize("changes", range(1, 6))
def test_the_closed_form_is_the_true_probability_and_no_worse_than_the_general_rule(prior, changes):
    closed, general = inference.bf_block(6, changes, prior=prior), build_block(BF(prior), 6, changes)
    assert closed.certificate == true_chance(BF(prior), closed.rows, closed.survivor, changes) == general.certificate
    assert closed.target == general.target


@pytest.mark.parametrize(("size", "changes", "certificate"), [(3, 2, "155/1024"), (4, 2, "35/128"), (4, 3, "155/4096")])
def test_the_worked_clocked_blocks(size, changes, certificate):
    assert ClockedBlock(RejectionBF(), size, changes).finish().certificate == Fraction(certificate)


def test_a_clock_stops_a_loop_that_flips_no_coin_and_catches_its_own_errors():
    def guess(state, view, chance):
        while True:
            try:
                while True: pass  # noqa: E701  # fmt: skip
            except Exception:
                continue

    tracer = sys.gettrace()
    assert ClockedBlock(SimpleNamespace(guess=guess), 3, 1).finish(patience=5).stalled
    assert sys.gettrace() is tracer


def test_a_clocked_machine_may_weigh_by_floats_and_count_by_numpy():
    def block(weights, whole):
        def guess(state, view, chance):
            return State(view.fitting[0 if chance.weighted(weights) else chance.uniform(whole(len(view.fitting)))])

        return ClockedBlock(SimpleNamespace(guess=guess), 3, 2).finish()

    assert block([0.7, 0.3], np.int64) == block([7, 3], int)
    assert not block([7, 3], int).stalled


def test_a_clocked_machine_needs_hashable_memory():
    with pytest.raises(InputError, match="hashable"):
        ClockedBlock(SimpleNamespace(guess=lambda *_: State(0, [])), 3, 1).finish()


def test_a_sampled_block_has_no_certificate_and_is_scored_on_other_runs_even_under_the_same_seed():
    block = inference.sample_block(BF(), 128, 6, runs=20, seed=1)
    assert (block.stalled, block.certificate) == (False, None)
    assert inference.score_block(BF(), block, runs=20, seed=1).reached < 12  # its own 20 runs nearly all take 6 hits
    score = inference.score_block(BF(), block, runs=1500, seed=1, confidence="0.9999")
    assert score.runs == 1500
    assert score.lower_bound < oracle.tail(128, 6) < score.lower_bound + 0.08


def test_a_score_counts_the_change_that_a_lingering_strategy_makes_after_the_last_cut():
    strategy = inference.Lingering(inference.Enumeration(), steps=20)
    score = inference.score_block(strategy, inference.sample_block(strategy, 3, 2, runs=10), runs=10)
    assert score.counts == (0, 0, 10)
    assert score.lower_bound == pytest.approx(0.01 ** (1 / 10))


def test_a_black_box_that_never_identifies_stalls():
    block = inference.sample_block(SimpleNamespace(guess=lambda *_: State(None)), 4, 2, runs=10)
    assert block.stalled
    with pytest.raises(InputError, match="stalled"):
        inference.score_block(BF(), block)


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: build_block(BF(), 4, 4), "k < n"),
        (lambda: build_block(BF(), 4, 1, slack=1), "below 1"),
        (lambda: build_block(BF(), 10**9, 1), "at most 4,096"),
        (lambda: build_block(RejectionBF(), 4, 1), "transitions"),
        (lambda: inference.AfterPrefix(RejectionBF()), "transitions"),
        (lambda: inference.bf_block(2**40, 1), "at most"),
        (lambda: inference.bf_block(2**20, 2**19), "limit"),
        (lambda: inference.Diagonal([BF()]).block(0, 1), "AfterPrefix"),
        (lambda: inference.Diagonal([BF()]).block(0, 99), "limit"),
        (lambda: inference.Diagonal([BF()]).block(1, 1), "no strategy 1"),
    ],
)
def test_bad_arguments_are_refused_with_their_cause(attempt, cause):
    with pytest.raises(InputError, match=cause):
        attempt()


def test_theorem_2s_numbering_builds_no_block_to_answer_inside_a_prefix():
    tau = inference.Diagonal([SimpleNamespace(transitions=lambda *_: pytest.fail("the strategy was run"))])
    zeros, index = inference.cantor(0, 1000), inference.encode(0, 1000, 7)
    assert (tau(index, zeros - 1), tau(index, zeros), tau(inference.encode(1, 2, 0), 10**9)) == (0, 1, 0)


def test_a_strategy_that_reads_the_other_blocks_is_defeated_on_theorem_2s_numbering():
    tau = inference.Diagonal([inference.Enumeration(), inference.Enumeration()], changes=7)
    learner = inference.Learner(inference.Enumeration(), tau)
    bad = tau.bad_index(1, 3)
    assert [learner.feed(value) for value in tau.values(bad, 40)][-1] == bad
    assert learner.changes == 8
