import os
import random
import subprocess
import sys
from fractions import Fraction as F
from itertools import count

import numpy as np
import pytest
import sympy as sp
import z3
from hypothesis import assume
from hypothesis import strategies as st

from lemmata.impl.errors import InputError
from lemmata.impl.inference import encode
from lemmata.theory import Claim, Verdict
from lemmata.verification import counterexample, exhaustive, expect, generated, statistical
from lemmata.verification.checking.evidence import TEST_ALPHA, Trial, Witness


@pytest.fixture
def claim():
    return Claim("mine.claim", "A claim", "words")


def test_a_range_that_passes_is_bounded_and_says_what_it_covered(claim):
    evidence = exhaustive(claim, iter(range(10)), over="n < 10", deep=range(20))(lambda n: n < 50)
    for _ in range(2):
        outcome = evidence.run(Trial(claim))
        assert (outcome.verdict, outcome.covered) == (Verdict.BOUNDED, {"instances": 10})
    assert evidence.run(Trial(claim, deep=True)).covered == {"instances": 20}


def test_a_failure_shows_the_instance_and_expected_against_observed(claim):
    evidence = exhaustive(claim, range(10))(lambda n, square: expect(n * n, square(n), "the square"))
    assert evidence.run(Trial(claim, {"square": lambda n: n**2})).verdict is Verdict.BOUNDED
    assert evidence.run(Trial(claim, {"square": lambda n: n})).witness == Witness(2, "the square: 4", "2")


def test_every_answer_that_a_test_yields_is_judged(claim):
    @exhaustive(claim, range(5))
    def several(n):
        yield True
        yield np.int64(n) < 3

    assert several.run(Trial(claim)).witness.instance == 3


def test_without_a_test_the_claims_own_statement_is_decided():
    prime = Claim("mine.prime", "Euler", "n^2 + n + 41 is prime", holds=lambda n: sp.isprime(n * n + n + 41))
    assert exhaustive(prime, range(40)).run(Trial(prime)).verdict is Verdict.BOUNDED
    assert exhaustive(prime, range(50)).run(Trial(prime)).witness.instance == 40
    assert counterexample(prime, 41).run(Trial(prime)).verdict is Verdict.REFUTED
    assert counterexample(prime, 42).run(Trial(prime)).verdict is Verdict.UNKNOWN


def test_a_formula_is_decided_on_the_instances_that_meet_its_hypotheses():
    n = sp.Symbol("n", integer=True, nonnegative=True)
    instances = [{"n": value} for value in range(10)]
    late, always = Claim("mine.late", "Late", 2**n >= n**2, given=[n >= 4]), Claim("mine.all", "All", 2**n >= n**2)
    assert exhaustive(late, instances).run(Trial(late)).covered == {"instances": 6}
    assert exhaustive(late, instances[:4]).run(Trial(late)).verdict is Verdict.UNKNOWN
    assert exhaustive(always, instances).run(Trial(always)).witness.instance == {"n": 3}


def test_a_range_with_an_instance_that_cannot_be_decided_is_not_bounded():
    n = sp.Symbol("n", integer=True)
    pole = Claim("mine.pole", "A pole at 3", 1 / (n - 3) <= 1)
    outcome = exhaustive(pole, [{"n": value} for value in range(10)]).run(Trial(pole))
    assert outcome.verdict is Verdict.UNKNOWN
    assert '{"n":3}' in outcome.summary


def test_a_sketch_tells_ranges_of_one_size_apart_whatever_their_order(claim):
    def sketch(instances):
        return exhaustive(claim, instances)(lambda n: True).run(Trial(claim)).details["sketch"]

    assert sketch(range(100)) == sketch(range(99, -1, -1)) != sketch(range(50, 150))


def silent(n):
    yield from ()


def assumes(n):
    assume(n == 0)
    return True


EMPTY = {
    "no instance": lambda claim: exhaustive(claim, [])(lambda n: True),
    "words and no test": lambda claim: exhaustive(claim, range(5)),
    "a test that returns None": lambda claim: exhaustive(claim, range(5))(lambda n: None),
    "a test that yields nothing": lambda claim: exhaustive(claim, range(5))(silent),
    "hypotheses that never hold": lambda claim: exhaustive(claim, range(5), given=lambda n: n < 0)(lambda n: True),
    "one instance repeated": lambda claim: exhaustive(claim, [1] * 9, at_least=2)(lambda n: True),
    "an empty strategy": lambda claim: generated(claim, st.nothing())(lambda n: True),
    "a filter that leaves one": lambda claim: generated(claim, st.integers(0, 1).filter(bool))(lambda n: True),
    "an assumption that leaves one": lambda claim: generated(claim, st.integers(0, 20))(assumes),
    "only trivial ones": lambda claim: generated(claim, st.integers(), nontrivial=lambda n: n == 0)(lambda n: True),
    "a law of one outcome": lambda claim: statistical(claim, [1], law=lambda n: {n: 1})(lambda n: n),
    "no sampler": lambda claim: statistical(claim, [1], law=lambda n: {n: 1}),
}


@pytest.mark.filterwarnings("ignore:.*assume")
@pytest.mark.parametrize("build", EMPTY.values(), ids=EMPTY)
def test_evidence_that_checks_too_little_never_passes(build, claim):
    assert build(claim).run(Trial(claim)).verdict is Verdict.UNKNOWN


@pytest.mark.parametrize("answer", [1, "yes", (1, 2), [False], z3.Int("x") == 0, sp.Symbol("x") > 0])
def test_an_answer_that_is_no_truth_value_is_not_guessed_at(answer, claim):
    with pytest.raises(InputError, match="answers True, False or expect"):
        exhaustive(claim, [1])(lambda n: answer).run(Trial(claim))


class Divider:
    def __call__(self, n):
        return 1 // n


@pytest.mark.parametrize("subject", [lambda n: 1 // n, Divider()])
def test_a_crash_of_a_subject_refutes_but_a_crash_of_the_test_does_not(subject, claim):
    trial = Trial(claim, {"invert": subject})
    outcome = exhaustive(claim, [1, 0])(lambda n, invert: invert(n) == 1).run(trial)
    assert (outcome.verdict, outcome.witness.instance) == (Verdict.REFUTED, 0)
    assert "ZeroDivisionError" in outcome.witness.observed
    with pytest.raises(ZeroDivisionError):
        exhaustive(claim, [1, 0])(lambda n, invert: 1 // n == invert(n)).run(trial)


def test_a_failed_assertion_refutes(claim):
    @exhaustive(claim, range(5))
    def asserting(n):
        assert n < 3
        return True

    assert asserting.run(Trial(claim)).witness.instance == 3


def test_a_test_cannot_spoil_the_witness_by_changing_its_instance(claim):
    assert exhaustive(claim, [(1, 2)])(lambda pair: pair.pop() == 0).run(Trial(claim)).witness.instance == [1, 2]


@pytest.mark.parametrize(
    ("instance", "verdict"),
    [
        ({"j": 9, "s": 7}, Verdict.REFUTED),
        ({"j": 9, "s": 8}, Verdict.SAMPLED),
        ({"j": 1, "s": 2}, Verdict.UNKNOWN),
        ({"j": 9}, Verdict.UNKNOWN),
        ({"j": 9, "s": "7"}, Verdict.UNKNOWN),
        ([9, 7], Verdict.UNKNOWN),
    ],
)
def test_a_carried_instance_is_judged_only_if_it_is_of_the_right_shape_and_valid(instance, verdict, claim):
    evidence = exhaustive(claim, [{"j": 1, "s": 0}])(lambda at, encode: encode(0, at["j"], at["s"]) % 16 != 15)
    assert evidence.run(Trial(claim, {"encode": encode}, instance=instance)).verdict is verdict


@pytest.mark.parametrize(
    ("build", "cause"),
    [
        (lambda claim: exhaustive(claim, [F(1, 2)]), "plain JSON"),
        (lambda claim: generated(claim, st.randoms()), "random generators"),
        (lambda claim: exhaustive(claim, st.integers()), "not a finite range"),
        (lambda claim: exhaustive(claim, 5), "not 5"),
        (lambda claim: exhaustive(claim, count()), "1,000,000"),
        (lambda claim: exhaustive(claim, [], at_least=0), "at_least"),
        (lambda claim: generated(claim, st.integers(), count=0), "count"),
        (lambda claim: statistical(claim, [1], law=lambda n: {0: 0.5, 1: 0.5}), "Fractions"),
        (lambda claim: statistical(claim, [1], law=lambda n: {0: 1, 1: 1}), "sum to 2"),
        (lambda claim: statistical(claim, [2], law=die, gap=1e-6), "past the limit"),
        (lambda claim: statistical(claim, [2], law=die, gap=5), "between 0 and 1"),
    ],
)
def test_misuse_is_named(build, cause, claim):
    with pytest.raises(InputError, match=cause):
        build(claim)(lambda instance: True).run(Trial(claim))


def test_a_generated_failure_is_shrunk_and_can_be_repeated(claim):
    evidence = generated(claim, st.lists(st.integers(0, 1000)))(lambda numbers: max(numbers, default=0) < 100)
    witness = evidence.run(Trial(claim)).witness
    assert witness.instance == [100]
    assert evidence.run(Trial(claim, instance=witness.instance)).witness == witness


def test_generated_instances_follow_the_seed_and_deep_takes_more(claim):
    def met(**options):
        seen = []
        generated(claim, st.integers(), count=20)(lambda n: not seen.append(n)).run(Trial(claim, **options))
        return seen

    assert met(seed=1) == met(seed=1) != met(seed=2)
    assert len(met(deep=True)) > 5 * len(met())


def test_the_global_generator_is_not_reset_for_each_instance(claim):
    seen = set()
    generated(claim, st.integers(), count=30)(lambda n: not seen.add(random.random())).run(Trial(claim))
    assert len(seen) > 20


DRAWING = """
import sys
from hypothesis import find, settings, strategies as st
from lemmata.verification.checking.drawing import draw_instances
if sys.argv[1] == "in company":
    import unrelated
    settings.register_profile("other", max_examples=1, derandomize=True)
    settings.load_profile("other")
    draw_instances(st.integers(), 50, seed=9)
print(draw_instances(st.tuples(st.integers(0, 10**6), st.text(max_size=2)), 200, seed=1))
"""


def test_instances_do_not_depend_on_imports_profiles_or_hash_seeds_and_no_folder_is_left(tmp_path):
    (tmp_path / "unrelated.py").write_text(f"NUMBERS = {list(range(123_456, 123_556))}")

    def drawn(company, **environment):
        command = [sys.executable, "-B", "-c", DRAWING, company]
        return subprocess.run(
            command, cwd=tmp_path, env=os.environ | environment, capture_output=True, check=True
        ).stdout

    assert drawn("alone", PYTHONHASHSEED="1") == drawn("in company", PYTHONHASHSEED="2", CI="true")
    assert [path.name for path in tmp_path.iterdir()] == ["unrelated.py"]


def die(faces):
    return dict.fromkeys(range(faces), F(1, faces))


FAIR = {
    "rng": lambda faces, rng: rng.randrange(faces),
    "chance": lambda faces, chance: chance.uniform(faces),
    "seed": lambda faces, seed: seed % faces,
    "batch": lambda faces, seed, draws: np.random.default_rng(seed).integers(faces, size=draws),
}


@pytest.mark.parametrize("sampler", FAIR.values(), ids=FAIR)
def test_a_right_sampler_passes_with_its_false_alarm_rate_its_gap_and_a_plot(sampler, claim):
    evidence = statistical(claim, st.integers(1, 30), law=die, count=4, gap=0.1)(sampler)
    outcome = evidence.run(Trial(claim))
    assert (evidence.kind, outcome.verdict) == ("statistical", Verdict.SAMPLED)
    assert (outcome.details["alpha"], outcome.details["gap"]) == (TEST_ALPHA, 0.1)
    assert outcome.details["laws"]
    for plot in outcome.details["laws"]:
        assert sum(plot["exact"]) == pytest.approx(1) == sum(plot["observed"])
    assert evidence.run(Trial(claim)) == outcome


UNFAIR = {
    "biased by the gap": lambda faces, rng: 0 if rng.random() < 0.05 * faces / (faces - 1) else rng.randrange(faces),
    "off by one": lambda faces, rng: rng.randint(0, faces),
    "in turn": lambda faces, draws: [draw % faces for draw in range(draws)],
    "too few draws": lambda faces, draws: [0, 1],
}


@pytest.mark.parametrize("sampler", UNFAIR.values(), ids=UNFAIR)
def test_a_wrong_sampler_is_refuted_and_its_witness_repeats_the_failure(sampler, claim):
    evidence = statistical(claim, [3, 6], law=die)(sampler)
    witness = evidence.run(Trial(claim)).witness
    assert witness.instance == 3
    assert evidence.run(Trial(claim, instance=3)).witness == witness


def test_a_gross_fault_stops_the_draws_early_and_its_instance_is_shrunk(claim):
    made = []
    evidence = statistical(claim, st.integers(1, 50), law=die)(lambda faces: made.append(faces) or 0)
    assert evidence.run(Trial(claim)).witness.instance == 2
    assert len(made) < 2000


def test_integers_can_be_held_against_a_distribution_function(claim):
    def verdict(chance):
        evidence = statistical(claim, [2], law=lambda n: lambda t: 1 - F(1, n) ** max(t, 0))
        return (
            evidence(lambda n, seed, draws: np.random.default_rng(seed).geometric(chance, draws))
            .run(Trial(claim))
            .verdict
        )

    assert (verdict(0.5), verdict(0.45)) == (Verdict.SAMPLED, Verdict.REFUTED)


def test_a_whole_campaign_keeps_to_its_false_alarm_rate(claim, monkeypatch):
    monkeypatch.setattr("lemmata.verification.checking.sampling.TEST_ALPHA", 0.25)
    evidence = statistical(claim, range(2, 12), law=die, gap=0.5)(FAIR["batch"])
    assert sum(evidence.run(Trial(claim, seed=seed)).verdict is Verdict.REFUTED for seed in range(40)) <= 10
