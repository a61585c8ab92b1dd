import numpy as np
import pandas as pd
import pytest

from lemmata.impl.errors import InputError
from lemmata.impl.fca import Intervals, Nominal, Ordered, Scaling, Semilattice, ValueSets, entropy_cuts


def entropy(labels):
    counts = np.unique(labels, return_counts=True)[1]
    return -(counts * np.log2(counts / len(labels))).sum()


@pytest.mark.parametrize("seed", range(5))
def test_the_first_cut_leaves_the_least_entropy(seed):
    rng = np.random.default_rng(seed)
    values = rng.integers(0, 40, 200).astype(float)
    labels = (values + rng.normal(0, 5, 200) > 13).astype(int) + (rng.random(200) < 0.1)
    left = {cut: entropy(labels[values < cut]) + entropy(labels[values >= cut]) for cut in np.unique(values)[1:]}
    (cut,) = entropy_cuts(values, labels, 1)
    assert (values < cut).sum() == (values < min(left, key=left.get)).sum()


def test_cutting_stops_when_each_interval_has_one_class():
    values = np.arange(90.0)
    assert entropy_cuts(values, (values // 30).astype(int) % 2, 10) == [30, 60]


@pytest.mark.parametrize(
    ("labels", "cause"), [([-1, -1, 1, 1], "from 0"), (list("aabb"), "from 0"), ([0, 1], "2 for 4")]
)
def test_cuts_need_a_class_number_for_each_value(labels, cause):
    with pytest.raises(InputError, match=cause):
        entropy_cuts([1, 2, 3, 4], labels, 1)


def test_asking_for_more_cuts_than_values_costs_nothing():
    assert entropy_cuts([1, 2, 3, 4], [0, 0, 1, 1], 10**15) == [3]


def test_a_column_that_says_nothing_alone_is_halved():
    assert entropy_cuts(np.arange(100.0), np.arange(100) % 2, 1) == [50]


@pytest.mark.parametrize(
    ("low", "high"), [(1e-300, 2e-300), (1, 1 + 2**-52), (-1e308, 1e308), (-np.inf, 0), (0, np.inf), (0.13, 0.14)]
)
def test_a_cut_is_finite_and_parts_its_neighbours(low, high):
    (cut,) = entropy_cuts(np.array([low, np.nan, high]), np.array([0, 0, 1]), 3)
    assert low < cut <= high and np.isfinite(cut)


def test_each_kind_of_column_gets_its_scale():
    frame = pd.DataFrame(
        {
            "number": pd.array([1, 2, 7, None], "Int64"),
            "flag": [0, 1, 1, 0],
            "truth": [True, False, None, True],
            "word": ["a", "b", "c", "?"],
            "grade": pd.Categorical(["low", "high", "low", "low"], ["low", "high"], ordered=True),
            "code": pd.Categorical([10, 20, 30, 10]),
            "empty": [np.nan] * 4,
        }
    )
    assert list(Scaling.fit(frame, [0, 0, 1, 1]).scales.values()) == [
        Intervals([4]),
        Nominal([0, 1]),
        Nominal([False, True]),
        ValueSets(["a", "b", "c"]),
        Ordered(["low", "high"]),
        ValueSets([10, 20, 30]),
        Nominal([]),
    ]


def test_missing_cells_and_unseen_values_set_no_bit():
    scaling = Scaling.fit(pd.DataFrame({"n": [1.5, 9], "w": ["x", "y"]}), [0, 1])
    assert scaling.context(pd.DataFrame({"w": ["z", None, "?"], "n": [np.nan, None, "?"]})).rows == (0, 0, 0)


@pytest.mark.parametrize(
    ("scale", "values", "words"),
    [
        (ValueSets(list("abc")), "ab", "x != c"),
        (ValueSets(list("abcde")), "abc", "x not in {d, e}"),
        (Ordered(list("abcd")), "bc", "x in [b, c]"),
        (Ordered(list("abcd")), "b", "x = b"),
        (Ordered(list("abcd")), "ad", "x is known"),
        (Ordered(list("abcd")), "cd", "x >= c"),
        (Intervals([1, 2]), [0, 1], "x < 2"),
        (Semilattice({"oak": "tree", "elm": "tree", "tree": "plant"}), ["oak", "elm"], "x is tree"),
    ],
)
def test_what_values_share_is_put_into_words(scale, values, words):
    assert scale.describe("x", np.bitwise_and.reduce([scale.code(value) for value in values])) == words


@pytest.mark.parametrize(
    "build",
    [
        lambda: Nominal([1, 1.0]),
        lambda: Ordered(["one"]),
        lambda: Intervals([2, 1]),
        lambda: Semilattice({"a": ["b"], "b": ["a"]}),
        lambda: Scaling.fit(pd.DataFrame({"a": [1]}), [0], scales={"b": "nominal"}),
        lambda: Scaling.fit(pd.DataFrame({"a": ["x"]}), [0], scales="intervals"),
        lambda: Scaling.fit(pd.DataFrame({"a": [1]}), [0], scales="fancy"),
        lambda: Scaling.fit(pd.DataFrame({"a": pd.to_timedelta(["1 day"])}), [0]),
    ],
)
def test_an_impossible_scale_is_refused(build):
    with pytest.raises(InputError):
        build()
