"""Two learners that learn nothing general. Every other learner has to beat them."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..classifier import ProbabilisticClassifier
from ..support.arrays import Floats, Labels, shares
from ..table import Records


@dataclass(kw_only=True, eq=False, repr=False)
class Majority(ProbabilisticClassifier):
    """Predict the commonest training class, whatever the record.

    >>> Majority().fit([[1], [2], [3]], ["no", "yes", "yes"]).predict([[1]]).tolist()
    ['yes']
    """

    _needs_rows_by_classes = False

    def _learn(self, records: Records) -> None:
        self.counts_ = records.class_weights

    def _scores(self, X: Floats) -> Floats:
        probabilities = shares(self.counts_)
        return np.tile(probabilities, (len(X), 1))  # the same row for every record

    def _explain(self, x: Floats) -> tuple[str, pd.DataFrame]:
        summary = (
            "It is the commonest class in the training data; "
            "the record itself is ignored."
        )
        return summary, table_of_counts(self.counts_, self.classes_)


@dataclass(kw_only=True, eq=False, repr=False)
class RoteLearner(ProbabilisticClassifier):
    """Memorise the training records. A new record gets the commonest class.

    >>> model = RoteLearner().fit([[1], [2], [3]], ["no", "yes", "yes"])
    >>> model.predict([[1], [1.01]]).tolist()
    ['no', 'yes']
    """

    def _learn(self, records: Records) -> None:
        self.counts_ = records.class_weights
        self.memory_: dict[bytes, Floats] = {}  # each distinct record's class counts
        for key, label in zip(keys(records.X), records.y):
            if key not in self.memory_:
                self.memory_[key] = np.zeros(len(records.classes))
            self.memory_[key][label] += 1

    def _scores(self, X: Floats) -> Floats:
        counts = np.empty((len(X), len(self.classes_)))
        for row, key in enumerate(keys(X)):
            counts[row] = self.memory_.get(key, self.counts_)
        return shares(counts)

    def _explain(self, x: Floats) -> tuple[str, pd.DataFrame]:
        key = keys(x)[0]
        if key in self.memory_:
            summary = "This very record was in the training data."
        else:
            summary = (
                "No training record is identical to this one, "
                "so it gets the commonest class."
            )
        counts = self.memory_.get(key, self.counts_)
        return summary, table_of_counts(counts, self.classes_)


def table_of_counts(counts: Floats, classes: Labels) -> pd.DataFrame:
    return pd.DataFrame({"training records": counts, "share": shares(counts)}, classes)


def keys(X: Floats) -> list[bytes]:
    """A dictionary key for each row. Equal rows get equal keys."""
    X = np.nan_to_num(X, nan=np.inf)  # one pattern of bits for every missing value
    X = X + 0.0  # this turns -0.0 into 0.0
    return [row.tobytes() for row in X]
