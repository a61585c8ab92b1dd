"""The VKF method as a scikit-learn classifier.

>>> X = pd.DataFrame({"odor": ["none", "almond", "foul", "foul"], "cap": [5.0, 9.5, 4.5, 9.0]}, index=list("abcd"))
>>> classifier = VKFClassifier().fit(X, ["edible", "edible", "poisonous", "poisonous"])
>>> classifier.explain(pd.DataFrame({"odor": ["foul"], "cap": [7.0]})).loc[0, ["prediction", "parents"]].tolist()
['poisonous', ('c', 'd')]
"""

import warnings
from numbers import Integral
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils import check_array, check_consistent_length, check_random_state, column_or_1d
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from lemmata.impl.fca.learning.choosing import Choices
from lemmata.impl.fca.learning.settings import Settings
from lemmata.impl.fca.learning.training import check_labelled, learn


class VKFClassifier(ClassifierMixin, BaseEstimator):
    """Predict a class from fragments that its examples share and no counter-example has, and explain each prediction.

    X is a data frame or an array, of numbers, text or both, and may have missing cells. The parameters are those of
    `Settings`, with `random_state` for its seed. Fitting sets `classes_`, `model_` (a `Model`), and `method_`, which
    says whether the hypotheses were listed ("exhaustive") or sampled ("descent", "coupled").
    """

    def __init__(
        self,
        *,
        method: str = Settings.method,
        rule: str = Settings.rule,
        positive: Any = None,
        min_parents: int = Settings.min_parents,
        max_concepts: int | None = None,
        rounds: int = Settings.rounds,
        n_hypotheses: int | None = None,
        epsilon: float | None = None,
        delta: float | None = None,
        max_draws: int | None = None,
        scales: Choices = None,
        max_cuts: int | None = None,
        random_state: int | np.random.RandomState | None = Settings.seed,
    ) -> None:
        self.method = method
        self.rule = rule
        self.positive = positive
        self.min_parents = min_parents
        self.max_concepts = max_concepts
        self.rounds = rounds
        self.n_hypotheses = n_hypotheses
        self.epsilon = epsilon
        self.delta = delta
        self.max_draws = max_draws
        self.scales = scales
        self.max_cuts = max_cuts
        self.random_state = random_state

    def fit(self, X: Any, y: Any) -> Self:
        """Scale the columns and find the hypotheses."""
        options = {name: getattr(self, name) for name in Settings.__dataclass_fields__ if name != "seed"}
        state = self.random_state
        seed = int(state) if isinstance(state, Integral) else int(check_random_state(state).randint(2**31))
        settings = Settings(**options, seed=seed)
        frame = self._frame(X, y=y, reset=True)
        target = str(getattr(y, "name", None) or "class")
        check_labelled(y)
        y = check_array(column_or_1d(y, warn=True), ensure_2d=False, dtype=None, input_name="y")
        check_consistent_length(frame, y)
        check_classification_targets(y)
        self.model_ = learn(frame, y, settings, target=target)
        self.classes_, self.method_ = np.unique(y), self.model_.method
        if self.method_ == "coupled":
            for note in self.model_.notes:
                warnings.warn(note, ConvergenceWarning, stacklevel=2)
        return self

    def predict(self, X: Any) -> NDArray[Any]:
        """Return the class of each row."""
        shares = self.predict_proba(X)
        return self.classes_[shares.argmax(axis=1)]

    def predict_proba(self, X: Any) -> NDArray[np.float64]:
        """Return each class's share of the vote on each row. The shares are not calibrated probabilities."""
        frame = self._known_frame(X)
        return self.model_.predict(frame).shares

    def explain(self, X: Any) -> pd.DataFrame:
        """Return each row's prediction and status, with the fragment and the parents behind it: see `Model.explain`."""
        frame = self._known_frame(X)
        table = self.model_.explain(frame)
        table["prediction"] = self.classes_[pd.Index(self.model_.classes).get_indexer(table["prediction"])]
        return table

    def _known_frame(self, X: Any) -> pd.DataFrame:
        check_is_fitted(self)
        return self._frame(X, reset=False).set_axis(list(self.model_.scaling.scales), axis="columns")

    def _frame(self, X: Any, **validation: Any) -> pd.DataFrame:
        if isinstance(X, pd.DataFrame) and X.size:
            frame = X  # one array for all columns would lose their types
        else:
            cells = np.array(X, object) if isinstance(X, list | tuple) else X  # or numbers among text become text
            frame = pd.DataFrame(check_array(cells, dtype=None, ensure_all_finite=False, estimator=self))
            frame.columns = list(getattr(X, "columns", [f"x{at}" for at in range(frame.shape[1])]))
        validate_data(self, X, skip_check_array=True, **validation)
        return frame

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.string = True
        tags.classifier_tags.multi_class = self.rule != "printed"
        return tags
