"""Classifiers that vote: different models, or one model on different samples."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from ..classifier import ProbabilisticClassifier, WeightedClassifier, clone
from ..fitting import Dataset, fit_copy, votes_by_class
from ..support.arrays import Data, Floats, Ints, Labels, Mask, shares
from ..support.columns import take
from ..support.parameters import models, whole
from ..support.progress import tracked
from ..table import Table
from .tree import DecisionTree
from .wrapper import Wrapper, without_names


def running_totals(
    votes: Iterable[Floats | Mask], weights: Iterable[float]
) -> Iterator[Floats]:
    """Records × classes: the votes so far, after each member has voted."""
    total: Any = 0.0
    for vote, weight in zip(votes, weights):
        total = total + weight * vote
        yield total


def encoded_once(data: Dataset, learner: Any) -> Dataset:
    """The data for many copies of one learner.

    If that is one of the library's own, X is encoded here, so that no copy need do it
    again. A student's subclass may have a `fit` of its own, and gets X as it was given.
    """
    clone(learner)  # this refuses what is not a model
    is_ours = type(learner).__module__.startswith("clfcourse.")
    if is_ours and getattr(learner, "_reads_tables", False):
        return replace(data, X=Table.of(data.X))
    return data


def with_own_seed(learner: Any, rng: np.random.Generator) -> Any:
    """An unfitted copy. If it uses chance, it gets a seed of its own."""
    copy = clone(learner)
    if hasattr(copy, "random_state") and getattr(copy, "_uses_chance", True):
        copy.random_state = int(rng.integers(2**31))
    return copy


def fit_to_sample(learner: Any, data: Dataset, sample: Ints) -> Any:
    """A copy of the learner, fitted to the rows in `sample`, which may repeat."""
    if isinstance(data.X, Table) and isinstance(learner, WeightedClassifier):
        # A record that was drawn three times is the same as one record of weight 3.
        times_drawn = np.bincount(sample, minlength=len(data))
        return fit_copy(learner, data, sample_weight=times_drawn)
    if data.groups is None:
        # If the learner makes folds, the copies of a record must stay together.
        data = replace(data, groups=np.arange(len(data)))
    return fit_copy(learner, data[sample])


class Ensemble(Wrapper, ProbabilisticClassifier):
    """Fitted `estimators_`, the members, that vote.

    A class's score is its share of the vote. A tie goes to the first of the classes.
    """

    estimators_: list[Any]

    def staged_predict(self, X: Data) -> Iterator[Labels]:
        """The predictions of the first member, then of the first two, and so on."""
        stages = self._running_votes(self._encode(X))
        return (self.classes_[votes.argmax(axis=1)] for votes in stages)

    def _reader(self) -> Any:
        # Boosting may end with no member at all.
        return self.estimators_[0] if self.estimators_ else None

    def _encode(self, X: Data) -> Data:
        """X for the members. If they share an encoding, it is done only once."""
        self._require_fitted()
        return X if self._shared is None else Table.of(X, self._shared)

    def _share_encoding(self, data: Dataset) -> None:
        self._shared = data.X.schema if isinstance(data.X, Table) else None

    def _vote(self, member: Any, X: Data) -> Floats:
        """Records × classes: one member's vote."""
        return votes_by_class(member, X, self.classes_)

    def _vote_weights(self) -> Floats:
        """How much each member's vote counts."""
        return np.ones(len(self.estimators_))

    def _running_votes(self, X: Data) -> Iterator[Floats]:
        votes = (self._vote(member, X) for member in self.estimators_)
        return running_totals(votes, self._vote_weights())

    def _scores(self, X: Data) -> Floats:
        for votes in self._running_votes(X):
            final_votes = votes
        return shares(final_votes)

    def _explain(self, x: Data) -> tuple[str, pd.DataFrame]:
        columns = {
            "member": [repr(member) for member in self.estimators_],
            "vote": [member.predict(x)[0] for member in self.estimators_],
            "weight": self._vote_weights(),
        }
        table = pd.DataFrame(columns, index=range(1, len(self.estimators_) + 1))

        tally = []
        for label, share in zip(self.classes_, self._scores(x)[0]):
            if share > 0:
                tally.append(f"{label} {share:.1%}")
        return f"The shares of the vote are {', '.join(tally)}.", table


@dataclass(kw_only=True, eq=False, repr=False)
class Voting(Ensemble):
    """Fit each of `estimators` to the same records, and take the majority.

    They may be given as models, or as (name, model) pairs.

    >>> from clfcourse import KNN, Majority, Stump
    >>> model = Voting(estimators=[KNN(k=1), Stump(), Majority()])
    >>> model.fit([[1], [5], [6]], list("abb")).predict([[0]]).tolist()
    ['a']
    """

    estimators: Sequence[Any] = models()

    def _combine(self, data: Dataset) -> None:
        self._share_encoding(data)
        learners = without_names(self.estimators)
        self.estimators_ = [fit_copy(learner, data) for learner in learners]


def bag(
    learner: Any, data: Dataset, n_members: int, rng: np.random.Generator
) -> Iterator[tuple[Any, Ints]]:
    """Each member, and the rows that are out of its bag."""
    N = len(data)
    for _ in tracked(range(n_members), "Fitting", "member"):
        sample = rng.integers(N, size=N)  # row numbers, drawn with replacement
        member = fit_to_sample(with_own_seed(learner, rng), data, sample)
        out_of_bag = np.delete(np.arange(N), sample)  # the rows never drawn
        yield member, out_of_bag


class BootstrapEnsemble(Ensemble):
    """What bagging and random forests share. They differ in their members."""

    n_estimators: int
    random_state: int | None

    def _combine(self, data: Dataset) -> None:
        learner = self._learner()
        data = encoded_once(data, learner)
        self._share_encoding(data)
        rng = np.random.default_rng(self.random_state)
        members, out_of_bags = zip(*bag(learner, data, self.n_estimators, rng))
        self.estimators_ = list(members)
        self.oob_score_ = self._out_of_bag_accuracy(data, out_of_bags)

    def _out_of_bag_accuracy(self, data: Dataset, out_of_bags: Sequence[Ints]) -> float:
        """Each record is voted on only by the members that never drew it."""
        votes = np.zeros((len(data), len(self.classes_)))  # records × classes
        for member, rows in zip(self.estimators_, out_of_bags):
            if len(rows) > 0:
                votes[rows] += self._vote(member, take(data.X, rows))
        has_votes = votes.any(axis=1)
        is_right = votes.argmax(axis=1) == data.codes
        return float(is_right[has_votes].mean()) if has_votes.any() else np.nan

    def _learner(self) -> Any:
        raise NotImplementedError


@dataclass(kw_only=True, eq=False, repr=False)
class Bagging(BootstrapEnsemble):
    """Fit each member to its own bootstrap sample: N records drawn with replacement.

    After Breiman (1996). The default member is an unpruned tree. `oob_score_` is the
    out-of-bag accuracy: each training record is voted on only by the members that
    never drew it. It is NaN if every member drew every record.

    >>> X = [[x] for x in range(20)]
    >>> Bagging().fit(X, [x >= 10 for x in range(20)]).predict([[2], [17]]).tolist()
    [False, True]
    """

    estimator: Any = None
    n_estimators: int = whole(25)
    random_state: int | None = 0

    def _learner(self) -> Any:
        if self.estimator is None:
            return DecisionTree(confidence=None)
        return self.estimator
