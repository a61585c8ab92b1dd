import random
from collections import Counter
from fractions import Fraction
from itertools import product
from math import log, prod

import pytest

from lemmata.impl import inference
from lemmata.impl.chance import SeededChance
from lemmata.impl.errors import InputError
from lemmata.impl.inference import BF, Comb, Enumeration, Learner, Restless, Rows, State, View, evenly
from lemmata.theory.laws import image, probability
from lemmata.theory.podnieks import oracle
from lemmata.verification import exact_law
from lemmata.verification.checking.statistics import reject_law

THREE_BITS = Rows((0, *bits) for bits in product((0, 1), repeat=3))


def fractions(text):
    return [Fraction(word) for word in text.split()]


def random_cases(count):
    rng = random.Random(1)
    for _ in range(count):
        table = [[int(rng.random() < 0.3) for _ in range(5)] for _ in range(rng.randint(1, 7))]
        prior = [Fraction(rng.randint(1, 9), rng.randint(1, 9)) for _ in table]
        yield table, prior, rng.choice([*table, [rng.randint(0, 1) for _ in range(6)]])


@pytest.mark.parametrize(
    ("numbering", "prior", "target", "steps", "law", "mean"),
    [
        (Comb(4), None, 0, "3/4 0 0", "1/4 3/4", "3/4"),
        (Comb(4), None, 1, "1/4 2/3 0", "1/4 7/12 1/6", "11/12"),
        (Comb(4), None, 2, "1/4 1/3 1/2", "1/4 11/24 1/4 1/24", "13/12"),
        (Comb(4), None, 3, "1/4 1/3 1/2", "1/4 11/24 1/4 1/24", "13/12"),
        (Comb(4), fractions("1/2 1/4 1/8 1/8"), 3, "1/2 1/2 1/2", "1/8 3/8 3/8 1/8", "3/2"),
        (Comb(4), [0.1, 0.2, 0.3, 0.4], 3, "1/10 2/9 3/7", "2/5 289/630 83/630 1/105", "473/630"),
        (Comb(4), [4, 3, 2, 1], 3, "2/5 1/2 2/3", "1/10 11/30 2/5 2/15", "47/30"),
        (THREE_BITS, None, 0, "1/2 1/2 1/2", "1/8 3/8 3/8 1/8", "3/2"),
        (Rows([[0, 1, 0], [0, 0, 1], [0, 0, 0], [0, 0, 0]]), None, 3, "1/4 1/3", "1/2 5/12 1/12", "7/12"),
    ],
)
def test_the_worked_laws(numbering, prior, target, steps, law, mean):
    values = numbering.values(target, numbering.width)
    assert inference.bf_change_chances(numbering, values, prior=prior) == fractions(steps)
    assert inference.bf_change_law(numbering, values, prior=prior) == fractions(law)
    assert inference.change_law(BF(prior), numbering, values) == fractions(law)
    assert sum(changes * chance for changes, chance in enumerate(fractions(law))) == Fraction(mean)
    assert Fraction(mean) < inference.lemma2_bound(target, size=numbering.size, prior=prior)


def test_changes_and_the_current_hypothesis_are_jointly_independent():
    for table, prior, _ in random_cases(150):
        values = table[0]
        steps, mass = inference.bf_change_chances(table, values, prior=prior), sum(prior)
        fitting = inference.fitting_masses(table, values, prior=prior)[-1] * mass
        paths = inference.path_law(BF(prior), table, values)
        for (events, held), chance in image(paths, lambda path: (oracle.change_events(path), path[-1])).items():
            pattern = prod(step if event else 1 - step for step, event in zip(steps, events, strict=True))
            assert chance == pattern * prior[held] / fitting


def test_the_learner_the_law_and_the_closed_form_agree_with_the_definition_on_any_values():
    for table, prior, values in random_cases(60):
        paths = oracle.bf_paths(table, prior, values)

        def run(chance, table=table, prior=prior, values=values):
            learner = Learner(BF(prior), table, chance)
            return [learner.feed(value) for value in values]

        assert exact_law(run) == inference.path_law(BF(prior), table, values) == paths
        law = inference.bf_change_law(table, values, prior=prior)
        assert {changes: chance for changes, chance in enumerate(law) if chance} == image(paths, oracle.mind_changes)
        enclosed = inference.enclose_change_law(inference.rounded_bf_chances(table, values, prior=prior))
        assert all(abs(a - Fraction(b)) <= enclosed.error for a, b in zip(law, enclosed.chances, strict=True))


class UniformRedraws:
    def transitions(self, state, view):
        if state is None:
            return BF([2, 1, 5]).transitions(state, view)
        return {state: 1} if view.fits(state.hypothesis) else evenly(view.fitting)


@pytest.mark.parametrize(
    ("strategy", "numbering", "steps", "both", "bound"),
    [
        (UniformRedraws(), Comb(3), "1/4 1/4", "1/8", log(8 / 5)),
        (Restless([1, 3]), Rows([[0, 0, 0, 1], [0, 0, 0, 0]]), "3/8 3/8 1/4", "3/16", log(4 / 3)),
        (Restless(), Comb(3), "2/3 1/2", "1/3", log(3)),
        (Enumeration(), Comb(3), "1 1", "1", log(3)),
    ],
)
def test_near_misses_of_bf_break_lemma_2(strategy, numbering, steps, both, bound):
    events = image(inference.path_law(strategy, numbering, [0] * numbering.width), oracle.change_events)
    chances = [probability(events, lambda pattern, m=m: pattern[m]) for m in range(numbering.width - 1)]
    assert chances == fractions(steps)
    assert probability(events, lambda pattern: pattern[0] and pattern[1]) == Fraction(both)
    assert sum(chances) > bound


def test_uniform_bf_on_the_end_of_a_comb_has_the_law_of_the_z_sum():
    assert tuple(inference.bf_change_law(Comb(60), [0] * 60)) == oracle.z_sum(60)


def test_the_shortcut_of_a_comb_finds_the_same_agreements_as_its_rows():
    comb = Comb(4, prefix=[1], cuts={2: 1, 0: 3})
    for values in product(range(3), repeat=5):
        assert comb.agreements(values) == Rows(comb.rows).agreements(values)


@pytest.mark.parametrize("scale", [1, 3**60], ids=["machine words", "long integers"])
@pytest.mark.parametrize("values", [[0, 0, 0, 0], [0, 0, 1, 1, 0], [7, 0]])
def test_batch_runs_follow_the_law_of_paths(values, scale):
    prior = [scale * weight + 1 for weight in (1, 4, 2, 3)]
    runs = inference.simulate_bf(Comb(4), values, 20_000, prior=prior, seed=3)
    paths = [tuple(None if index < 0 else index for index in path) for path in runs.paths.tolist()]
    assert reject_law(Counter(paths), oracle.bf_paths(oracle.comb(4), prior, values), 1e-6) is None
    assert runs.changes.tolist() == list(map(oracle.mind_changes, paths))


def test_a_seed_repeats_a_batch():
    first, again, other = (inference.simulate_bf(Comb(9), [0] * 9, 50, seed=seed).paths.tolist() for seed in (1, 1, 2))
    assert first == again != other


def test_enumeration_makes_at_most_n_changes_on_function_n():
    bits = inference.Numbering(lambda n, m: n >> m & 1)
    for target in range(40):
        learner = Learner(Enumeration(), bits)
        assert [learner.feed(value) for value in bits.values(target, 8)][-1] == target
        assert learner.changes == target.bit_count() - target % 2 <= target


def test_enumeration_gives_up_on_an_infinite_numbering_and_is_undefined_on_a_finite_one():
    assert Learner(Enumeration(), Comb(3)).feed(2) is None
    with pytest.raises(inference.BudgetExhausted, match="may still fit"):
        Learner(Enumeration(budget=50), lambda n, m: 0).feed(2)


def test_consistency_is_decided_over_all_runs_and_for_one_run():
    assert inference.first_inconsistency(BF(), Comb(4), [0] * 4) is None
    position, state = inference.first_inconsistency(inference.Lingering(BF()), Comb(4), [0] * 4)
    assert (position, state.hypothesis) == (1, 0)
    assert inference.first_inconsistency(BF(), Comb(4), [0, 2]) == (1, State(None))
    assert inference.is_consistent([0, 2, 2], Comb(3), [0, 0, 0])
    assert not inference.is_consistent([0, 1, 1], Comb(3), [0, 0, 0])


def test_a_view_hides_later_columns_and_its_branches_do_not_mix():
    view = View(Comb(3)).after(0)
    assert view.fits(0)
    assert (view.after(1).fitting, view.after(0).fitting, view.after(0).fits(0)) == ((0,), (1, 2), False)
    with pytest.raises(InputError, match="column 1"):
        view.tau(0, 1)


def test_a_float_counts_as_the_decimal_that_it_prints_as():
    assert inference.success_law([0.1]) == fractions("9/10 1/10")
    assert list(inference.proportionally({0: 0.1, 1: 0.2}).values()) == fractions("1/3 2/3")
    floats, tenths = SeededChance(1), SeededChance(1)
    assert all(floats.weighted([0.1, 0.2]) == tenths.weighted([1, 2]) for _ in range(50))


class Answering:
    def __init__(self, law):
        self.transitions = lambda state, view: law


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: BF([1, 0]), "index 1 is zero"),
        (lambda: BF([1, -2]), "index 1 is negative"),
        (lambda: BF([float("nan")]), "must be a number"),
        (lambda: Learner(BF([1, 2]), Comb(3)).feed(0), "2 weights, for 3"),
        (lambda: Learner(BF(), lambda n, m: 0).feed(0), "infinite"),
        (lambda: Learner(BF, Comb(3)), "instance"),
        (lambda: Learner(BF(), Comb(3)).feed(-1), "value of f"),
        (lambda: Learner(BF(), Comb(3), 1), "SeededChance"),
        (lambda: inference.change_law(BF, Comb(3), [0]), "instance"),
        (lambda: inference.Lingering(inference.RejectionBF()), "RejectionBF has none"),
        (lambda: BF({1: 9, 2: 1}), "not dict"),
        (lambda: BF(inference.PaperPrior()), "not PaperPrior"),
        (lambda: inference.proportionally({0: -1, 1: -1}), "no negative"),
        (lambda: SeededChance(0).weighted([-1, 2]), "no negative"),
        (lambda: SeededChance(0).weighted([0, 0]), "a positive weight"),
        (lambda: inference.lemma2_bound(-1, size=4), "at least 0"),
        (lambda: inference.lemma2_bound(4, size=4), "at most 3"),
        (lambda: inference.success_law([2]), "between 0 and 1"),
        (lambda: inference.enclose_change_law([2.0]), "between 0 and 1"),
        (lambda: inference.is_consistent([0, 99], Comb(3), [0]), "more hypotheses"),
        (lambda: Rows([[0, 1], [0]]), "ragged"),
        (lambda: Rows([]), "number of functions"),
        (lambda: inference.simulate_bf(Comb(3), [0], 10**12), "limit"),
        (lambda: inference.bf_change_law(Comb(10**5), [0] * 10**5), "limit"),
        (lambda: inference.bf_change_law(Comb(10**5), [0], prior=lambda n: Fraction(1, 2**n)), "limit"),
        (lambda: inference.path_law(Answering({0: 1}), Comb(2), [0]), "State"),
        (lambda: inference.path_law(Answering({State(0): 1.0}), Comb(2), [0]), "Fraction"),
        (lambda: inference.path_law(Answering({State(0): Fraction(1, 2)}), Comb(2), [0]), "sum to 1/2"),
    ],
)
def test_bad_arguments_are_refused_with_their_cause(attempt, cause):
    with pytest.raises(InputError, match=cause):
        attempt()
