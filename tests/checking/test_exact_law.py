import functools
import random
import subprocess
import sys
from dataclasses import dataclass
from fractions import Fraction as F
from types import SimpleNamespace

import numpy as np
import pytest

from lemmata.impl import inference
from lemmata.impl.errors import InputError
from lemmata.impl.fca import Context, CoupledChain, MonotonicChain
from lemmata.impl.inference import BF, Comb, Learner
from lemmata.verification import EndlessChain, TooLarge, exact_law, stationary_law


@dataclass
class Walk:
    """From 1, down or up by these odds, until it stands on one of the ends. It cannot leave a trap."""

    odds: tuple = (1, 1)
    ends: tuple = (0, 3)
    traps: tuple = ()

    def start(self):
        return 1

    def weights(self, state):
        return self.odds

    def step(self, state, draw):
        return state if state in self.traps else state + 2 * draw - 1

    def done(self, state):
        return state in self.ends

    def output(self, state):
        return state


def test_a_users_chain_with_uneven_draws_has_the_law_of_the_gamblers_ruin():
    law = exact_law(Walk(odds=(F(1, 3), F(2, 3))))
    assert law == {0: F(3, 7), 3: F(4, 7)}
    assert law.mean_length == F(15, 7)
    assert law.length_law(3) == [0, F(1, 3), F(4, 9), F(2, 27)]
    assert law.within(2) == {0: F(3, 7), 3: F(4, 7)}
    assert (law.within(0), law.length_cdf(-1)) == ({}, 0)


def test_a_chain_that_is_done_at_once_has_length_zero():
    law = exact_law(Walk(ends=(1,)))
    assert (law, law.mean_length, law.length_law(1)) == ({1: 1}, 0, [1, 0])


def test_a_chain_that_may_never_end_is_reported_with_that_probability():
    with pytest.raises(EndlessChain, match="never ends with probability 1/3") as caught:
        exact_law(Walk(ends=(0,), traps=(3,)))
    assert caught.value.probability == F(1, 3)
    with pytest.raises(EndlessChain, match="stationary"):
        exact_law(MonotonicChain(Context.from_marks("10/00")))


def test_a_chain_that_can_settle_in_two_places_has_no_single_stationary_law():
    with pytest.raises(InputError, match="2 separate places"):
        stationary_law(Walk())


def test_states_that_are_left_for_good_have_no_stationary_mass():
    assert stationary_law(Walk(odds=(0, 1), ends=(), traps=(4,))) == {4: 1}


@pytest.mark.parametrize(("ends", "limit"), [((0,), "20,000 states"), ((0, 3000), "limit is 2,000")])
def test_too_many_states_are_refused_with_the_limit_and_the_alternative(ends, limit):
    with pytest.raises(TooLarge, match=f"{limit}.*draw samples"):
        exact_law(Walk(ends=ends))


@pytest.mark.parametrize(("odds", "cause"), [((0.5, 0.5), "0.5"), ((-1, 2), "-1"), ((0, 0), "no draw")])
def test_weights_that_give_no_exact_law_are_refused(odds, cause):
    with pytest.raises(InputError, match=cause):
        exact_law(Walk(odds=odds))


def test_numpy_integers_are_exact_weights():
    assert exact_law(Walk(odds=np.array([1, 1]))) == {0: F(2, 3), 3: F(1, 3)}


def test_a_shuffle_is_uniform_and_its_lists_are_counted_as_tuples():
    def shuffle(chance):
        deck = [0, 1, 2, 3]
        return [deck.pop(chance.uniform(len(deck))) for _ in range(4)]

    law = exact_law(shuffle)
    assert len(law) == 24
    assert set(law.values()) == {F(1, 24)}
    assert (3, 1, 0, 2) in law


def test_a_choice_of_weight_zero_is_never_followed():
    assert exact_law(lambda chance: 6 // chance.weighted([0, F(1, 2), 1])) == {6: F(1, 3), 3: F(2, 3)}


def until_heads(chance):
    while chance.uniform(2):
        pass


def test_an_unbounded_loop_is_sent_to_the_chain_protocol():
    with pytest.raises(InputError, match="as a Chain"):
        exact_law(until_heads)


def test_a_choice_among_too_many_is_refused_at_once():
    with pytest.raises(TooLarge):
        exact_law(lambda chance: chance.uniform(2**64))


@pytest.mark.parametrize("pick", [random.choice, lambda options: int(np.random.choice(options))])
def test_a_strategy_that_draws_for_itself_gets_no_exact_law_and_no_certificate(pick):
    law = SimpleNamespace(transitions=lambda state, view: {inference.State(pick([0, 1, 2])): 1})
    machine = SimpleNamespace(guess=lambda state, view, chance: inference.State(pick([0, 1, 2])))
    for attempt in (
        lambda: exact_law(law, inference.Comb(3), [0, 0]),
        lambda: inference.build_block(law, 3, 1),
        lambda: inference.ClockedBlock(machine, 3, 1).finish(),
    ):
        with pytest.raises(InputError, match="all its randomness"):
            attempt()


def test_a_sampler_that_remembers_its_own_draws_gets_no_exact_law():
    drawn = functools.cache(lambda _: random.randrange(100))
    with pytest.raises(InputError, match="all its randomness"):
        exact_law(lambda chance: drawn(chance.uniform(2)))


def test_a_sampler_with_randomness_of_its_own_gets_no_exact_law():
    generator = np.random.default_rng(1)
    for sampler in lambda chance: random.random() < 2, lambda chance: generator.random():
        with pytest.raises(InputError, match="all its randomness"):
            exact_law(sampler)


def test_a_strategy_has_the_same_law_as_the_learner_that_runs_it():
    strategy, values = BF([1, 2, 3, 4]), [0, 0, 0, 0]

    def run(chance):
        return list(map(Learner(strategy, Comb(4), chance).feed, values))

    assert exact_law(strategy, Comb(4), values) == exact_law(run)
    assert exact_law(strategy, Comb(4), values, of="events")[True, True, True] == F(1, 10) * F(2, 9) * F(3, 7)
    changes = exact_law(strategy, Comb(4), values, of="changes")
    assert changes == {0: F(2, 5), 1: F(289, 630), 2: F(83, 630), 3: F(1, 105)}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((BF(),), "numbering, values"),
        ((CoupledChain,), "not the class"),
        ((3,), "lacks start"),
        ((Walk(), 1), "only a"),
    ],
)
def test_a_wrong_call_says_what_is_missing(arguments, cause):
    with pytest.raises(InputError, match=cause):
        exact_law(*arguments)


def test_exact_laws_need_no_solver_and_no_hypothesis():
    program = "import sys; from lemmata.verification import exact_law; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout.split()
    assert "flint" in loaded
    assert not {"sympy", "z3", "hypothesis", "numba", "scipy.stats"} & set(loaded)
