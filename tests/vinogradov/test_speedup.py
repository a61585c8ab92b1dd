"""What the lazy chain saves, and how the polars of its steps are counted."""

from fractions import Fraction as F

import pytest

from lemmata.impl import fca
from lemmata.theory.vinogradov.lattice import A, g
from lemmata.theory.vinogradov.speedup import SPEEDUP, speedup
from lemmata.verification import evaluate
from lemmata.verification.checking.evidence import Trial
from lemmata.verification.proofs.vinogradov.speedup import (
    cost_of,
    lazy_cost,
    the_formal_count_is_that_of_the_shipped_chain,
)


@pytest.mark.parametrize(("height", "width", "ratio"), [(7, 7, 2), (2, 5, F(245, 100)), (200, 20, F(605, 100))])
def test_the_lazy_speedup_grows_as_the_table_gets_less_square(height, width, ratio):
    assert evaluate(SPEEDUP, {"k": height, "n": width}) == ratio


def test_a_step_whose_cost_depends_on_its_sets_is_not_counted():
    def careful(context, extent, g):
        return context.intent(context.extent(context.intent(extent)) if extent else extent) & context.row(g)

    with pytest.raises(TypeError, match="branches on its data"):
        cost_of(careful, A, g)


def test_a_lazy_chain_that_starts_on_the_intents_does_not_have_the_proved_count():
    class OnIntents(fca.LazyChain):
        def start(self):
            lower, upper = self.context.bottom.intent, self.context.top.intent
            return super().start()._replace(lower=lower, upper=upper, holds_intent=True)

    trial = Trial(speedup, {"lazy_chain": OnIntents, "lazy_cost": lazy_cost})
    assert the_formal_count_is_that_of_the_shipped_chain.run(trial).verdict == "refuted"
