"""Two learners that learn nothing general. Every other learner has to beat them."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..classifier import ProbabilisticClassifier, shares
from ..table import Floats, Records


@dataclass(kw_only=True, eq=False, repr=False)
class Majority(ProbabilisticClassifier):
    """Predict the commonest training class, whatever the record.

    >>> Majority().fit([[1], [2], [3]], ["no", "yes", "yes"]).predict([[1]]).tolist()
    ['yes']
    """

    def _learn(self, records: Records) -> None:
        self.counts_ = records.class_weights

    def _scores(self, X: Floats) -> Floats:
        return np.tile(shares(self.counts_), (len(X), 1))

    def _explain(self, x: Floats) -> tuple[str, pd.DataFrame]:
        table = pd.DataFrame(
            {"training records": self.counts_, "share": shares(self.counts_)},
            self.classes_,
        )
        return (
            "It is the commonest class in the training data; the record itself is ignored.",
            table,
        )


@dataclass(kw_only=True, eq=False, repr=False)
class RoteLearner(ProbabilisticClassifier):
    """Memorise the training records. A record never seen before gets the commonest class.

    >>> RoteLearner().fit([[1], [2], [3]], ["no", "yes", "yes"]).predict([[1], [1.01]]).tolist()
    ['no', 'yes']
    """

    def _learn(self, records: Records) -> None:
        memory: dict[bytes, Floats] = defaultdict(
            lambda: np.zeros(len(records.classes))
        )
        for key, label in zip(keys(records.X), records.y):
            memory[key][label] += 1
        self.memory_, self.counts_ = dict(memory), records.class_weights

    def _recall(self, X: Floats) -> Floats:
        return np.reshape(
            [self.memory_.get(key, self.counts_) for key in keys(X)],
            (len(X), len(self.classes_)),
        )

    def _scores(self, X: Floats) -> Floats:
        return shares(self._recall(X))

    def _explain(self, x: Floats) -> tuple[str, pd.DataFrame]:
        table = pd.DataFrame(
            {"training records": self._recall(x)[0], "share": self._scores(x)[0]},
            self.classes_,
        )
        if keys(x)[0] in self.memory_:
            return "This very record was in the training data.", table
        return (
            "No training record is identical to this one, so it gets the commonest class.",
            table,
        )


def keys(X: Floats) -> list[bytes]:
    """A dictionary key for each row. Missing equals missing, and adding 0.0 makes -0.0 equal 0.0."""
    return [row.tobytes() for row in np.nan_to_num(X, nan=np.inf) + 0.0]
