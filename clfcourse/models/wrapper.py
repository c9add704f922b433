"""What the classifiers that are made of other classifiers share."""

from collections.abc import Callable, Sequence
from typing import Any, Self

from ..classifier import Classifier
from ..fitting import Dataset, scores_by_class
from ..support.arrays import Data, Floats, Ints, Labels
from ..support.labels import class_numbers


class Wrapper(Classifier):
    """A classifier that fits inner models, which may be anyone's.

    It does not read X itself, so they get the table as the user gave it. A subclass
    writes `_combine` in place of `_learn`.
    """

    _reads_tables = False

    def fit(self, X: Data, y: Data, groups: Data = None) -> Self:
        """Learn from the records X and their classes y.

        With `groups`, each record's group, no inner fold splits a group.
        """
        data = Dataset.of(X, y, groups)
        self._check_can_learn(len(data), len(data.classes))
        self._fitted = False  # if learning fails, the model must not be half fitted
        self.classes_ = data.classes
        self._combine(data)
        self._fitted = True
        return self

    @property
    def n_features_in_(self) -> int:
        """The number of attributes in the training data."""
        self._require_fitted()
        return self._reader().n_features_in_

    @property
    def feature_names_in_(self) -> Labels:
        """The attributes' names. As in scikit-learn, only if they came as text."""
        self._require_fitted()
        return self._reader().feature_names_in_

    def _combine(self, data: Dataset) -> None:
        """Fit the inner models, and store all that prediction will need."""
        raise NotImplementedError

    def _reader(self) -> Any:
        """A fitted inner model, which has read the training data."""
        raise NotImplementedError

    def _encode(self, X: Data) -> Data:
        self._require_fitted()
        return X


class Delegate(Wrapper):
    """A wrapper whose answers are those of one inner model, the decider."""

    @property
    def predict_proba(self) -> Callable[[Data], Floats]:
        """Records × `classes_`. It exists only if the inner model has it."""
        if not hasattr(self._decider(), "predict_proba"):
            raise AttributeError(
                f"{self._decider()!r} has no probabilities: use class_scores."
            )
        return self.class_scores

    def _decider(self) -> Any:
        """The inner model; before fitting, the one that will be copied."""
        raise NotImplementedError

    def _for_decider(self, X: Data) -> Data:
        """What the inner model is asked about."""
        return X

    def _scores(self, X: Data) -> Floats:
        return scores_by_class(self._decider(), self._for_decider(X), self.classes_)

    def _decide(self, X: Data) -> Ints:
        predicted = self._decider().predict(self._for_decider(X))
        return class_numbers(predicted, self.classes_)


def without_names(estimators: Sequence[Any]) -> list[Any]:
    """Models that were given alone, or as (name, model) pairs."""
    return [entry[1] if isinstance(entry, tuple) else entry for entry in estimators]
