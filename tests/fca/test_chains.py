"""The step functions at their edges. Their exact laws are in tests/checking/test_chain_tables.py."""

from fractions import Fraction

import pytest

from lemmata.impl.chance import SeededChance
from lemmata.impl.errors import InputError
from lemmata.impl.fca import (
    AfterSteps,
    Context,
    CoupledChain,
    MonotonicChain,
    NonMonotonicChain,
    replay,
    run_chain,
)
from lemmata.verification import exact_law


def test_a_chain_with_nothing_to_draw_stops_at_once():
    for chain in NonMonotonicChain(Context.from_marks("XX")), MonotonicChain(Context.from_marks("")):
        assert run_chain(AfterSteps(chain, 5), SeededChance(0)) == (chain.context.top, 0)


def test_a_researcher_can_change_the_weights_of_the_draws():
    class EvenSides(CoupledChain):
        def weights(self, state):
            return [Fraction(1, 2), Fraction(1, 4), Fraction(1, 4)]

    context = Context.from_marks("00")
    assert exact_law(EvenSides(context)) == {context.bottom: Fraction(1, 2), context.top: Fraction(1, 2)}


def test_replay_says_when_the_draws_run_out():
    with pytest.raises(InputError, match="ran out"):
        replay(CoupledChain(Context.from_marks("10/00")), [0])
