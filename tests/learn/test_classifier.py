import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn import datasets
from sklearn.exceptions import ConvergenceWarning
from sklearn.metrics import balanced_accuracy_score
from sklearn.model_selection import GridSearchCV, train_test_split
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.estimator_checks import parametrize_with_checks

from lemmata.impl.errors import InputError
from lemmata.impl.fca import Semilattice, VKFClassifier, held_out, learn, members, predict, score
from lemmata.impl.fca.learning import descent


@parametrize_with_checks([VKFClassifier()])
def test_scikit_learn_s_conventions_hold(estimator, check):
    check(estimator)


def mixed_table(rows, seed=0):
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame(
        {"size": rng.normal(size=rows), "colour": rng.choice(list("rgbw"), rows), "flag": rng.random(rows) < 0.5},
        index=[f"row {at}" for at in range(rows)],
    )
    labels = np.where(frame["colour"] == "r", "red", np.where(frame["size"] + frame["flag"] > 0.5, "big", "small"))
    labels[rng.random(rows) < 0.1] = "big"
    return frame.mask(rng.random(frame.shape) < 0.05), labels


@pytest.mark.parametrize(("method", "rows"), [("exhaustive", 60), ("coupled", 60), ("descent", 60), ("descent", 9000)])
def test_each_hypothesis_is_shared_by_its_parents_and_by_no_counter_example(method, rows):
    frame, labels = mixed_table(rows)
    model = VKFClassifier(method=method, rounds=2).fit(frame, labels).model_
    kept, label_of = frame.loc[model.example_names], dict(zip(frame.index, labels, strict=True))
    crosses = model.scaling.context(kept).matrix
    assert {hypothesis.label for hypothesis in model.hypotheses} == {0, 1, 2}
    for hypothesis in model.hypotheses:
        parents = tuple(kept.index[crosses[:, hypothesis.fragment].all(axis=1)])
        assert (parents, len(parents)) == (model.parents(hypothesis), hypothesis.parents)
        assert {label_of[name] for name in parents} == {model.classes[hypothesis.label]}
        for spared in hypothesis.fragment:
            wider = crosses[:, [m for m in hypothesis.fragment if m != spared]].all(axis=1)
            assert len({label_of[name] for name in kept.index[wider]}) > 1


def test_explanations_and_statuses_follow_from_the_printed_test():
    classifier = VKFClassifier(method="descent", rounds=2).fit(*mixed_table(200))
    model, (frame, _) = classifier.model_, mixed_table(300, seed=1)
    table = classifier.explain(frame)
    assert (table["prediction"] == classifier.predict(frame)).all()
    for row, found in zip(model.scaling.context(frame).rows, table.itertuples(), strict=True):
        met = [hypothesis for hypothesis in model.hypotheses if predict([hypothesis.fragment], members(row))]
        assert found.status == ["unmatched", "matched", "conflict", "conflict"][len({one.label for one in met})]
        winners = [one for one in met if model.classes[one.label] == found.prediction]
        assert bool(winners) == bool(met)
        expected = (model.describe(winners[0]), model.parents(winners[0])) if met else ("", ())
        assert (found.fragment, found.parents) == expected
    counts = model.predict(frame).counts()
    assert counts == table["status"].value_counts().to_dict() and min(counts.values()) > 0


def test_a_row_with_no_known_value_gets_the_commonest_class():
    classifier = VKFClassifier().fit([["a"], ["b"], ["b"]], ["rare", "common", "common"])
    assert classifier.explain([["z"]]).loc[0, ["prediction", "status", "nearest"]].tolist() == [
        "common",
        "unmatched",
        "",
    ]


def test_the_printed_rule_explains_the_rectangle_as_the_article_does():
    X = pd.DataFrame(
        [[1, 0, 1, 1, 1], [0, 1, 0, 0, 1], [1, 0, 1, 1, 0], [0, 1, 0, 1, 0], [1, 0, 1, 0, 1]],
        index=["square", "trapezoid", "diamond", "deltoid", "rectangle"],
        columns=list("ABCDE"),
    )
    found = VKFClassifier(rule="printed").fit(X[:4], [1, 1, 0, 0]).explain(X)
    assert found["prediction"].tolist() == [1, 1, 0, 0, 1]
    assert found.loc["rectangle", ["fragment", "parents"]].tolist() == ["E = 1", ("square", "trapezoid")]


def test_a_semilattice_lets_a_hypothesis_reach_a_value_not_in_training():
    scale = Semilattice({"oak": "tree", "elm": "tree", "ash": "tree", "rye": "grass", "oat": "grass"})
    X = pd.DataFrame({"plant": ["oak", "elm", "rye", "oat", "oat"]})
    classifier = VKFClassifier(scales={"plant": scale}).fit(X, [1, 1, 0, 0, 0])
    assert classifier.explain(pd.DataFrame({"plant": ["ash"]})).loc[0, "fragment"] == "plant is tree"


@pytest.mark.parametrize("fit", [learn, VKFClassifier().fit], ids=["learn", "fit"])
@pytest.mark.parametrize("missing", [None, float("nan"), pd.NA])
def test_a_missing_label_is_named_and_never_becomes_a_class(fit, missing):
    with pytest.raises(InputError, match="row 1 is missing"):
        fit(pd.DataFrame({"x": [1, 2, 3]}), ["a", missing, "b"])


def test_classes_that_would_be_saved_under_one_name_are_refused():
    with pytest.raises(InputError, match="only in their type"):
        learn(pd.DataFrame({"x": [1, 2]}), np.array([1, "1"], object))


def test_a_model_does_not_choose_between_two_columns_of_a_name_that_it_needs():
    model = learn(pd.DataFrame({"x": [1, 9]}), ["low", "high"])
    assert model.explain(pd.DataFrame([[1, 0, 0]], columns=list("xyy")))["prediction"].tolist() == ["low"]
    with pytest.raises(InputError, match="two columns are named 'x'"):
        model.predict(pd.DataFrame([[1, 9]], columns=list("xx")))


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: learn(np.eye(2), [0, 1]), "DataFrame"),
        (lambda: held_out(np.array(list("aabb"), object), -0.5, 0), "between 0 and 1"),
        (lambda: score([], []), "0 labels"),
        (lambda: score(["a"], ["a", "b"]), "2 labels"),
    ],
)
def test_bad_arguments_are_refused_with_their_cause(attempt, cause):
    with pytest.raises(InputError, match=cause):
        attempt()


def test_a_few_mislabelled_twins_do_not_block_the_rest():
    classifier = VKFClassifier().fit([["a"]] * 10 + [["b"]] * 10, [0] * 9 + [1] * 10 + [0])
    assert classifier.predict([["a"], ["b"]]).tolist() == [0, 1]
    assert classifier.model_.outvoted == 2


def test_hypotheses_are_listed_within_the_budget_and_sampled_past_it():
    table = mixed_table(40)
    assert [VKFClassifier(max_concepts=most).fit(*table).method_ for most in (5000, 20)] == ["exhaustive", "descent"]
    assert VKFClassifier(epsilon=0.5, delta=0.5).fit(*table).method_ == "coupled"


def test_spent_budgets_are_reported(monkeypatch):
    with pytest.warns(ConvergenceWarning, match="budget of 5 draws"):
        VKFClassifier(max_draws=5).fit(*mixed_table(40))
    monkeypatch.setattr(descent, "MAX_WORK", 1)
    assert "after 1 of 50 rounds" in VKFClassifier(method="descent").fit(*mixed_table(40)).model_.notes[-1]


def test_a_seed_fixes_the_model_and_it_survives_pickling_and_a_grid_search():
    frame, labels = mixed_table(200)
    first, again, other = (VKFClassifier(method="descent", random_state=s).fit(frame, labels) for s in (1, 1, 2))
    assert first.model_.hypotheses == again.model_.hypotheses != other.model_.hypotheses
    assert pickle.loads(pickle.dumps(first)).explain(frame).equals(first.explain(frame))
    assert GridSearchCV(VKFClassifier(), {"min_parents": [1, 200]}, cv=2).fit(frame, labels).best_index_ == 0


@pytest.mark.parametrize(
    "options",
    [
        {"method": "magic"},
        {"rounds": 0},
        {"method": "exhaustive", "max_concepts": 2},
        {"rule": "printed"},
        {"positive": "big"},
        {"method": "descent", "n_hypotheses": 5},
        {"epsilon": 0.1},
        {"scales": ["size"]},
    ],
)
def test_senseless_parameters_are_refused(options):
    with pytest.raises(InputError):
        VKFClassifier(**options).fit(*mixed_table(30))


@pytest.mark.parametrize(
    "table",
    [
        lambda: datasets.load_wine(return_X_y=True),
        lambda: datasets.load_breast_cancer(return_X_y=True),
        lambda: datasets.load_digits(return_X_y=True),
        lambda: datasets.make_classification(1500, 10, flip_y=0.3, random_state=3),
        lambda: datasets.make_classification(300, 300, class_sep=1.5, random_state=3),
        lambda: datasets.make_classification(600, 2000, n_informative=6, class_sep=1.5, random_state=3),
        lambda: datasets.make_classification(3000, 10, weights=[0.95], flip_y=0, random_state=3),
    ],
    ids=["wine", "breast cancer", "digits", "noisy", "wide", "wider", "imbalanced"],
)
def test_the_defaults_keep_up_with_a_decision_tree(table):
    X, tests, y, truth = train_test_split(*table(), test_size=0.4, random_state=0)
    ours, tree = (model.fit(X, y).predict(tests) for model in (VKFClassifier(), DecisionTreeClassifier(random_state=0)))
    assert np.mean(ours == truth) >= np.mean(tree == truth) - 0.01
    assert balanced_accuracy_score(truth, ours) >= balanced_accuracy_score(truth, tree) - 0.03


@pytest.mark.parametrize(("learnt", "asked"), [(int, bool), ("boolean", "Float64")])
def test_truth_values_and_bits_are_the_same_values(learnt, asked):
    frame = pd.DataFrame({"flag": [0, 1] * 5})
    assert VKFClassifier().fit(frame.astype(learnt), frame["flag"]).score(frame.astype(asked), frame["flag"]) == 1


def test_an_unseen_value_is_not_taken_for_one_of_two_that_differ_in_case():
    classifier = VKFClassifier().fit(pd.DataFrame({"gene": ["AA", "aa"]}), ["tall", "short"])
    assert classifier.explain(pd.DataFrame({"gene": ["Aa", "aa"]}))["status"].tolist() == ["unmatched", "matched"]


@pytest.mark.parametrize("zone", [None, "UTC"])
def test_times_are_cut_like_numbers(zone):
    frame = pd.DataFrame({"at": pd.to_datetime(["2027-01-01 08:00", "2027-01-01 10:00", None]).tz_localize(zone)})
    classifier = VKFClassifier().fit(frame, ["early", "late", "late"])
    found = classifier.explain(pd.DataFrame({"at": ["2027-01-01 08:10", "2027-01-02", None]}))
    assert found["prediction"].tolist()[:2] == ["early", "late"]
    assert found["status"].tolist() == ["matched", "matched", "unmatched"]
