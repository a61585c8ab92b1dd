"""Accuracy and fitting time of the default classifier, beside a decision tree and a forest on the same splits."""

import tempfile
import time
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from harness import Case, Measurement, Row, Timed, duration, lemmata, timed
from sklearn import datasets
from sklearn.dummy import DummyClassifier
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import ShuffleSplit
from sklearn.tree import DecisionTreeClassifier

from lemmata.impl.fca import VKFClassifier, training_examples
from lemmata.impl.tables import read_table

Labelled = tuple[str, pd.DataFrame, np.ndarray]

UCI = {
    "mushroom": (["agaricus-lepiota.data"], "-1"),
    "SPECT": (["SPECT.train", "SPECT.test"], "1"),
    "car": (["car.data"], "-1"),
    "tic-tac-toe": (["tic-tac-toe.data"], "-1"),
    "red wine": (["winequality-red.csv"], "-1"),
}
GENERATED = {
    "30% of labels drawn at random": {"n_samples": 4000, "flip_y": 0.3},
    "one class of 3%": {"n_samples": 8000, "weights": [0.97], "flip_y": 0},
    "2,000 columns": {"n_samples": 600, "n_features": 2000, "class_sep": 1.5},
    "100,000 rows": {"n_samples": 100_000, "flip_y": 0.1},
}


def public_tables(data: Path | None) -> Iterator[Labelled]:
    for name, (files, target) in UCI.items():
        paths = [path for file in files for path in (sorted(data.rglob(file))[:1] if data else [])]
        if len(paths) == len(files):
            parts = [training_examples(read_table(path), target) for path in paths]
            frame = pd.concat([part.frame.set_axis(parts[0].frame.columns, axis=1) for part in parts])
            yield name, frame, np.concatenate([part.labels for part in parts])


def other_tables() -> Iterator[Labelled]:
    for name in "iris", "wine", "breast_cancer", "digits":
        X, y = getattr(datasets, f"load_{name}")(return_X_y=True)
        yield name.replace("_", " "), pd.DataFrame(X), y
    for name, shape in GENERATED.items():
        X, y = datasets.make_classification(n_informative=6, random_state=7, **shape)
        yield name, pd.DataFrame(X), y
    X, y = datasets.make_classification(3000, n_informative=6, n_classes=3, random_state=7)
    yield "20% of cells missing", pd.DataFrame(X).mask(np.random.default_rng(7).random(X.shape) < 0.2), y


def trial(classifier: Any, frame: pd.DataFrame, labels: np.ndarray, splits: int) -> tuple[float, float]:
    """Return the mean accuracy over random halves, and the median time to fit."""
    accuracies, times = [], []
    for train, test in ShuffleSplit(splits, test_size=0.5, random_state=0).split(frame):
        start = time.perf_counter()
        classifier.fit(frame.iloc[train], labels[train])
        times.append(time.perf_counter() - start)
        accuracies.append(classifier.score(frame.iloc[test], labels[test]))
    return float(np.mean(accuracies)), float(np.median(times))


def compared(frame: pd.DataFrame, labels: np.ndarray, name: str) -> Row:
    splits, coded = 10 if frame.size < 10**6 else 1, pd.get_dummies(frame)
    ours = trial(VKFClassifier(), frame, labels, splits)
    tree, forest, majority = (
        trial(peer(random_state=0), coded, labels, splits)
        for peer in (DecisionTreeClassifier, RandomForestClassifier, DummyClassifier)
    )
    peers = f"tree: {shown(*tree)}; forest: {shown(*forest)}; majority: {majority[0]:.2%}"
    return Row(name, shown(*ours), peers, tree[1] / ours[1], "the tree's accuracy", ours[0] >= tree[0])


def coupled(frame: pd.DataFrame, labels: np.ndarray, name: str) -> Row:
    with warnings.catch_warnings(action="ignore"):  # a spent budget of draws is part of what is measured
        return Row(name, shown(*trial(VKFClassifier(method="coupled", min_parents=2), frame, labels, 3)))


def shown(accuracy: float, seconds: float) -> str:
    return f"{accuracy:.2%} in {duration(seconds)}"


def predicting(model: Path, table: Path, learn: Callable[[], str]) -> Timed:
    if not model.exists():  # the case that saves it was not selected
        learn()
    return timed(partial(lemmata, "predict", model, table))


def cases(data: Path | None) -> Iterator[Case | Measurement]:
    for method in "auto", "descent", "coupled":  # so that no row pays for compiling
        VKFClassifier(method=method).fit(*datasets.load_iris(return_X_y=True))
    for name, frame, labels in public_tables(data):
        yield Measurement(f"fit {name}", partial(compared, frame, labels))
        yield Measurement(f"fit {name} by the coupled chain", partial(coupled, frame, labels))
        if name == "mushroom":
            yield Case("fit half of mushroom", partial(VKFClassifier().fit, frame[::2], labels[::2]), seconds=1)
    for name, frame, labels in other_tables():
        yield Measurement(f"fit {name}", partial(compared, frame, labels))
    X, y = datasets.load_breast_cancer(return_X_y=True)
    many = partial(VKFClassifier().fit(X, y).predict, np.tile(X, (200, 1)))
    yield Case(
        f"predict {200 * len(X):,} rows of breast cancer",
        many,
        check=lambda said: np.mean(said == np.tile(y, 200)) > 0.9,
    )
    with tempfile.TemporaryDirectory() as folder:
        path, model = Path(folder, "table.csv"), Path(folder, "model.json")
        cancer = datasets.load_breast_cancer(as_frame=True).frame
        X, y = datasets.make_classification(20_000, n_informative=6, random_state=7)
        for name, frame in ("breast cancer", cancer), ("20,000 x 20", pd.DataFrame(X).add_prefix("x").assign(target=y)):
            frame.to_csv(path, index=False)
            model.unlink(missing_ok=True)
            learn = partial(lemmata, "learn", path, "--target", "target", "--save", model)
            yield Case(f"lemmata learn, {name}", learn)
            yield Case(f"lemmata predict, {name}", partial(predicting, model, path, learn))
