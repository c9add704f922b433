"""Classifiers that vote: different models on the same records, or one model on different samples."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ..classifier import ProbabilisticClassifier, shares
from ..members import ask, fit_member, fit_to_draw
from ..support.parameters import models, whole
from ..table import Data, Floats, Labels, Records
from .tree import DecisionTree


class Ensemble(ProbabilisticClassifier):
    """Fitted `estimators_` that vote. A class's score is its share of the vote; a tie goes to the first."""

    estimators_: list[Any]

    def staged_predict(self, X: Data) -> Iterator[Labels]:
        """The predictions of the first member alone, then of the first two, and so on."""
        return (
            self.classes_[votes.argmax(axis=1)]
            for votes in self._running_votes(self._encode(X))
        )

    def _say(self) -> Floats:
        """How much each member's vote counts."""
        return np.ones(len(self.estimators_))

    def _running_votes(self, X: Floats) -> Iterator[Floats]:
        """Records × classes, after each member has voted. The same array is updated every time."""
        votes = np.zeros((len(X), len(self.classes_)))
        for member, say in zip(self.estimators_, self._say()):
            votes[np.arange(len(X)), ask(member, self.schema_, self.classes_, X)] += say
            yield votes

    def _scores(self, X: Floats) -> Floats:
        *_, votes = self._running_votes(X)
        return shares(votes)

    def _explain(self, x: Floats) -> tuple[str, pd.DataFrame]:
        votes = [
            self.classes_[ask(member, self.schema_, self.classes_, x)[0]]
            for member in self.estimators_
        ]
        table = pd.DataFrame(
            {
                "member": map(repr, self.estimators_),
                "vote": votes,
                "weight": self._say(),
            }
        )
        table.index += 1
        tally = ", ".join(
            f"{label} {share:.1%}"
            for label, share in zip(self.classes_, self._scores(x)[0])
            if share
        )
        return f"The shares of the vote are {tally}.", table


@dataclass(kw_only=True, eq=False, repr=False)
class Voting(Ensemble):
    """Fit each of `estimators`, given as models or as (name, model) pairs, and take the majority.

    >>> from clfcourse import KNN, Majority, Stump
    >>> Voting(estimators=[KNN(k=1), Stump(), Majority()]).fit([[1], [5], [6]], list("abb")).predict([[0]]).tolist()
    ['a']
    """

    estimators: Sequence[Any] = models()

    def _learn(self, records: Records) -> None:
        unnamed = [
            entry[1] if isinstance(entry, tuple) else entry for entry in self.estimators
        ]
        self.estimators_ = [fit_member(model, records) for model in unnamed]


@dataclass(kw_only=True, eq=False, repr=False)
class Bagging(Ensemble):
    """Fit each member to its own bootstrap sample: N records drawn with replacement. After Breiman (1996).

    The default member is an unpruned tree. `oob_score_` is the accuracy when each training record is voted
    on only by the members that never drew it, and NaN if there is no such record.

    >>> Bagging().fit([[x] for x in range(20)], [x >= 10 for x in range(20)]).predict([[2], [17]]).tolist()
    [False, True]
    """

    estimator: Any = None
    n_estimators: int = whole(25)
    random_state: int | None = 0

    def _learn(self, records: Records) -> None:
        template = (
            DecisionTree(confidence=None) if self.estimator is None else self.estimator
        )
        rng, N = np.random.default_rng(self.random_state), len(records)
        self.estimators_, votes = [], np.zeros((N, len(self.classes_)))
        for _ in range(self.n_estimators):
            drawn = rng.integers(N, size=N)
            self.estimators_.append(
                member := fit_to_draw(template, records, drawn, rng)
            )
            if len(left_out := np.flatnonzero(np.bincount(drawn, minlength=N) == 0)):
                votes[
                    left_out,
                    ask(member, records.schema, self.classes_, records[left_out].X),
                ] += 1
        right = (votes.argmax(axis=1) == records.y)[votes.any(axis=1)]
        self.oob_score_ = float(right.mean()) if len(right) else np.nan
