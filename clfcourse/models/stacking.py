"""Stacking: a model that learns how to combine other models. After Wolpert (1992)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from ..evaluation.validation import cross_validate_each
from ..fitting import Dataset, fit_copy, scores_by_class
from ..support.arrays import Data, Floats
from ..support.parameters import models, whole
from .linear import LogisticRegression
from .wrapper import Delegate, without_names


@dataclass(kw_only=True, eq=False, repr=False)
class Stacking(Delegate):
    """The scores of `estimators`, the members, are the attributes of a final model.

    The final model is by default logistic regression. It learns from held-out scores,
    which come from cross-validation. On their own training records, the members that
    overfit most would seem the best.

    >>> from clfcourse import KNN, Majority
    >>> X = [[x] for x in range(20)]
    >>> model = Stacking(estimators=[Majority(), KNN(k=1)])
    >>> model.fit(X, [x >= 10 for x in range(20)]).predict([[2], [17]]).tolist()
    [False, True]
    """

    estimators: Sequence[Any] = models()
    final_estimator: Any = None
    folds: int = whole(5, least=2)
    random_state: int | None = 0

    def _combine(self, data: Dataset) -> None:
        """Fit the final model to held-out scores, and the members to all records."""
        learners = without_names(self.estimators)
        results = cross_validate_each(learners, data, self.folds, self.random_state)
        held_out = side_by_side([result.class_scores for result in results])
        self.final_estimator_ = fit_copy(self._final(), replace(data, X=held_out))
        self.estimators_ = [fit_copy(learner, data) for learner in learners]

    def _final(self) -> Any:
        if self.final_estimator is None:
            return LogisticRegression(scale=None)  # probabilities share one scale
        return self.final_estimator

    def _reader(self) -> Any:
        return self.estimators_[0]

    def _decider(self) -> Any:
        return self.final_estimator_ if self._fitted else self._final()

    def _for_decider(self, X: Data) -> Floats:
        return side_by_side(self._members_scores(X))

    def _members_scores(self, X: Data) -> list[Floats]:
        return [
            scores_by_class(member, X, self.classes_) for member in self.estimators_
        ]

    def _explain(self, x: Data) -> tuple[str, pd.DataFrame]:
        rows = np.vstack([*self._members_scores(x), self._scores(x)])
        names = [*map(repr, self.estimators_), "final"]
        summary = (
            f"Each member gives its scores. From those, {self.final_estimator_!r} "
            "makes the final ones."
        )
        return summary, pd.DataFrame(rows, names, self.classes_)


def side_by_side(scores: list[Floats]) -> Floats:
    """The members' scores as one table: records × (members · classes).

    Of two classes, the second's score says everything, so the first's is left out.
    """
    first_column = 1 if scores[0].shape[1] == 2 else 0
    return np.hstack([own[:, first_column:] for own in scores])
