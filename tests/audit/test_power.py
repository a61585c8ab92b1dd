"""The guarantees that a pass states."""

import math
import random
import time
from fractions import Fraction
from types import SimpleNamespace

import pytest

from lemmata.verification import audit_implementation
from lemmata.verification.audit import sampling, trial
from lemmata.verification.audit.lags import reject_echo
from lemmata.verification.audit.session import Session
from lemmata.verification.audit.subject import subjects_of
from lemmata.verification.audit.trial import Trial
from lemmata.verification.checking.statistics import detected_gap
from lemmata.verification.conformance import Limits
from lemmata.verification.conformance.bf import BF

LAW = {"a": Fraction(1, 2), "b": Fraction(1, 3), "c": Fraction(1, 6)}
TWINS = {"table": [[0], [0]], "prior": [1, 1], "values": [0]}


@pytest.fixture
def trials(monkeypatch):
    """Record the outcomes, draws and level of each test that an audit would run, and draw nothing."""
    planned = []

    def run(self, draws, alpha, advance):
        planned.append((len(self.law), draws, alpha))
        self.outcomes.append(None)

    monkeypatch.setattr(Trial, "run", run)
    return planned


def test_all_tests_together_spend_one_in_a_million_and_each_sampler_has_six_sharp_ones(adapter, trials):
    report = audit_implementation(adapter("bf, coupled_chain, induce = right.bf, right.coupled_chain, right.induce"))
    assert sum(alpha for _, _, alpha in trials) <= 1e-6
    sharp = [cells for cells, draws, alpha in trials if detected_gap(draws, cells, alpha / 2) <= 0.02]
    chosen = [function.stages[-1] for function in report.functions]
    assert len(sharp) == sum(stage.instances for stage in chosen)
    assert all(stage.instances >= 6 and stage.gap <= 0.02 for stage in chosen)
    assert all(2 <= cells <= 16 for cells in sharp)
    pooled = [(each.function, stage.stage) for each in report.functions for stage in each.stages if stage.pooled]
    assert (pooled, str(report).count("between pooled laws")) == ([("bf", "large")], 1)


def test_a_deep_audit_takes_a_hundred_times_the_draws(adapter, trials):
    path = adapter("coupled_chain = right.coupled_chain")
    audit_implementation(path)
    usual = [draws for _, draws, _ in trials]
    audit_implementation(path, deep=True)
    assert [draws for _, draws, _ in trials[len(usual) :]] == [100 * draws for draws in usual]


def test_other_instances_stand_in_for_chosen_ones_that_the_limits_rule_out(adapter, trials):
    assert len(BF(Limits(max_indices=3)).instances("chosen")) < sampling.CHOSEN
    report = audit_implementation(adapter("bf, LIMITS = right.bf, {'max_indices': 3}"))
    assert report.functions[0].stages[-1].instances == sampling.CHOSEN


def test_no_instance_stands_in_twice(adapter, trials):
    limits = {"min_objects": 1, "max_objects": 1, "min_attributes": 1, "max_attributes": 2}
    report = audit_implementation(adapter(f"coupled_chain, LIMITS = right.coupled_chain, {limits}"))
    assert len({plot.title for plot in report.functions[0].laws}) == report.functions[0].stages[-1].instances == 4


def test_a_small_generator_that_overlaps_itself_only_among_many_draws_passes(adapter, monkeypatch):
    """As one of 31 bits does among the millions of draws of a deep audit."""
    code = """
        import random
        cycle, position, batch = random.Random(1).choices([0, 1], k=20_000), 0, None
        def bf(table, prior, values, rng):
            global position, batch
            position, batch = (position + 1 if rng is batch else rng.randrange(len(cycle))), rng
            return [cycle[position % len(cycle)]]
    """
    monkeypatch.setattr(trial, "_MOST_FOR_A_REPEAT", 400)
    with Session(*subjects_of(adapter(code), None, None, None), 20, math.inf) as session:
        coin = Trial(BF(), session, TWINS, seed=1)
        assert coin.run(16_000, 1e-12) is None
    assert coin.dependence(coin.law, 1e-12).test == "repeat"


def tossed(heads, seed):
    """Return a trial of BF on two equal functions, answered by a coin."""

    def ask(call, timeout):
        return random.Random(call.seed).choices([[0], [1]], [heads, 1 - heads], k=call.repeat)

    return Trial(BF(), SimpleNamespace(ask=ask), TWINS, seed)


def test_counts_that_look_wrong_are_drawn_on_until_the_fault_is_certain():
    coin = tossed(0.54, seed=1)
    assert coin.run(3000, 1e-12) is None
    failure = coin.settle_doubt(1e-12, lambda draws: None)
    assert (failure.fault.kind, failure.draws) == ("wrong law", len(coin.outcomes))


def test_drawing_on_keeps_the_level_and_seldom_costs_a_right_sampler_anything():
    coins = [tossed(0.5, seed) for seed in range(1000)]
    assert sum(bool(coin.run(300, 0.01) or coin.settle_doubt(0.01, lambda draws: None)) for coin in coins) <= 10
    assert sum(len(coin.outcomes) > 300 for coin in coins) <= 10


def test_the_echo_test_keeps_its_level_and_sees_a_distant_echo():
    rng = random.Random(1)
    streams = [rng.choices("abc", [3, 2, 1], k=2000) for _ in range(100)]
    assert sum(reject_echo(stream, LAW, 0.05) is not None for stream in streams) <= 5
    echoing = rng.choices("abc", [3, 2, 1], k=700)
    for fresh in rng.choices("abc", [3, 2, 1], k=20_000):
        echoing.append(echoing[-700] if rng.random() < 0.1 else fresh)
    assert "700 apart" in reject_echo(echoing, LAW, 1e-9).observed


def test_an_audit_that_the_budget_ends_is_no_pass(adapter, monkeypatch):
    """The clock is put forward once the subject has started, so that a slow start cannot use up the budget."""
    began, skipped, start = time.monotonic(), [], Session.__enter__

    def start_and_leave_half_a_second(session):
        start(session)
        skipped.append(began + 999.5 - time.monotonic())
        return session

    clock = SimpleNamespace(monotonic=lambda: time.monotonic() + sum(skipped))
    monkeypatch.setattr("lemmata.verification.audit.session.time", clock)
    monkeypatch.setattr(Session, "__enter__", start_and_leave_half_a_second)
    report = audit_implementation(adapter("bf = induce = lambda *_: time.sleep(100)"), budget=1000)
    assert [function.status for function in report.functions] == ["incomplete"] * 2
    assert not report.ok
    assert not report.findings
    assert "before the stated power" in str(report)


def test_the_budget_also_ends_a_slow_start(adapter):
    report = audit_implementation(adapter("time.sleep(100)"), budget=0.2)
    assert (report.status, report.functions) == ("incomplete", [])
    assert "before" in report.notes[0]
