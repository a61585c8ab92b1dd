"""How well a model does on rows that it has not seen, always beside what guessing one class would score."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lemmata.impl.errors import InputError


@dataclass(frozen=True)
class Score:
    """For each true class, how many rows were predicted rightly and how many there are."""

    right: dict[str, int]
    rows: dict[str, int]

    @property
    def accuracy(self) -> float:
        """The share of rows predicted rightly."""
        return sum(self.right.values()) / sum(self.rows.values())

    @property
    def majority(self) -> str:
        """The commonest class among the scored rows, which is the best single guess."""
        return max(self.rows, key=self.rows.__getitem__)

    @property
    def baseline(self) -> float:
        """The accuracy of always answering `majority`."""
        return self.rows[self.majority] / sum(self.rows.values())

    def __str__(self) -> str:
        right, rows = sum(self.right.values()), sum(self.rows.values())
        baseline = f"majority baseline {self.baseline:.1%} (always {self.majority})"
        return f"{self.accuracy:.1%} ({right:,} of {rows:,}); {baseline}"


def score(predicted: Iterable[str], labels: Iterable[str]) -> Score:
    """Compare predictions with the labels, of which there must be at least one.

    >>> print(score(["a", "b", "b"], ["a", "a", "b"]))
    66.7% (2 of 3); majority baseline 66.7% (always a)
    """
    predicted, labels = list(predicted), list(labels)
    if not labels or len(predicted) != len(labels):
        raise InputError(f"{len(predicted)} predictions cannot be scored against {len(labels)} labels.")
    rows = Counter(labels)
    right = Counter(label for guess, label in zip(predicted, labels, strict=True) if guess == label)
    return Score({label: right[label] for label in sorted(rows)}, dict(sorted(rows.items())))


def held_out(labels: NDArray[np.object_], share: float, seed: int) -> NDArray[np.bool_]:
    """Choose at random that share of each class, rounded, but never a whole class."""
    if not 0 <= share <= 1:
        raise InputError(f"the share to hold out must lie between 0 and 1, but it is {share}.")
    numbers, classes = pd.factorize(labels)
    rng, chosen = np.random.default_rng(seed), np.zeros(len(labels), bool)
    for number in range(len(classes)):
        rows = rng.permutation(np.flatnonzero(numbers == number))
        chosen[rows[: min(int(share * len(rows) + 0.5), len(rows) - 1)]] = True
    return chosen
