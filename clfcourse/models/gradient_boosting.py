"""Gradient boosting of trees on log loss, after Friedman (2001)."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..classifier import ProbabilisticClassifier, softmax
from ..support.arrays import TINY, Data, Floats, Labels, Mask, one_hot, shares
from ..support.parameters import real, whole
from ..support.progress import tracked
from ..table import Records, Table
from .growing import grow
from .nodes import leaves_reached
from .regression_tree import NumberTree, root_and_search

LEAST_CURVATURE = 1e-12  # in a leaf whose probabilities have all reached 0 or 1


def newton_step(y: Mask, p: Floats) -> float:
    """The change of score for the records of one leaf. `y` says which are of the class.

    For a record's score, the log loss has the slope p - y, and the curvature p(1 - p).
    """
    residuals = y - p
    curvatures = p * (1 - p)
    return residuals.sum() / (curvatures.sum() + LEAST_CURVATURE)


def safe_fraction(loss_after: Callable[[float], float]) -> float:
    """How much of a step to take: all, but halved for as long as that is better.

    Where p is near 0 or 1, the curvature is tiny, and Newton's step is far too long.
    """
    fraction = 1.0
    while loss_after(fraction / 2) < loss_after(fraction):
        fraction /= 2
    return fraction


def shortened(step: float, y: Mask, p: Floats) -> float:
    """A leaf's step, without the part that goes too far."""
    log_odds = np.log(p + 1e-16) - np.log(1 - p + 1e-16)
    sign = np.where(y, 1, -1)

    def loss_after(fraction: float) -> float:
        for_true_class = sign * (log_odds + fraction * step)
        return np.logaddexp(0, -for_true_class).sum()  # -ln σ(z) is ln(1 + exp(-z))

    return step * safe_fraction(loss_after)


def joint_fraction(Y: Mask, scores: Floats, changes: Floats) -> float:
    """The trees of several classes can each be right, and together go too far."""

    def loss_after(fraction: float) -> float:
        P = softmax(scores + fraction * changes)
        return -np.log(P[Y] + TINY).sum()

    return safe_fraction(loss_after)


@dataclass(kw_only=True, eq=False, repr=False)
class GradientBoosting(ProbabilisticClassifier):
    """A sum of small trees. Each is fitted to the residuals that the others leave.

    Each class has a score, and softmax turns the scores into probabilities. Each round
    adds a tree to each class's score. Of two classes, the first keeps the score 0, so
    the score of the second is its log odds. No round raises the training loss.

    >>> X = [[x] for x in range(20)]
    >>> model = GradientBoosting(n_estimators=10).fit(X, [x >= 10 for x in range(20)])
    >>> model.predict([[2], [17]]).tolist()
    [False, True]
    """

    n_estimators: int = whole(100)
    learning_rate: float = real(0.1, ends="(]")
    max_depth: int = whole(3)
    min_samples_leaf: int = whole(1)

    @property
    def n_leaves_(self) -> int:
        """The number of leaves in all the trees."""
        return sum(len(t.values) for trees, _ in self._rounds for t in trees.values())

    def staged_predict_proba(self, X: Data) -> Iterator[Floats]:
        """Records × `classes_`: the probabilities after each round."""
        return map(softmax, self._running_scores(self._encode(X)))

    def staged_predict(self, X: Data) -> Iterator[Labels]:
        """The predictions after each round."""
        return (self.classes_[p.argmax(axis=1)] for p in self.staged_predict_proba(X))

    def _learn(self, records: Records) -> None:
        """Start from the prior. Then, in each round, move the scores downhill."""
        Y = one_hot(records.y, len(records.classes))  # records × classes
        self._start = scores_of_prior(records)
        scores = np.tile(self._start, (len(records), 1))  # records × classes
        self._rounds = []
        for _ in tracked(range(self.n_estimators), "Boosting", "round"):
            P = softmax(scores)
            trees = {}
            for k in self._classes_with_trees():
                trees[k] = self._fit_tree(records.table, Y[:, k], P[:, k])
            changes = self._changes(trees, records.X)
            fraction = joint_fraction(Y, scores, changes)  # nearly always 1
            scores += fraction * changes
            self._rounds.append((trees, fraction))

    def _fit_tree(self, table: Table, y: Mask, p: Floats) -> NumberTree:
        """The residuals choose the splits. Newton's step gives each leaf its value."""
        residuals = y - p  # minus the gradient of the log loss
        records, search = root_and_search(table, residuals, self.min_samples_leaf)
        root = grow(records, search, self.max_depth)
        values = {}
        for leaf, rows, _ in leaves_reached(root, table.X):
            step = self._rate() * newton_step(y[rows], p[rows])
            values[leaf] = shortened(step, y[rows], p[rows])
        return NumberTree(root, values)

    def _changes(self, trees: dict[int, NumberTree], X: Floats) -> Floats:
        """Records × classes: what one round's trees add to the scores."""
        changes = np.zeros((len(X), len(self.classes_)))
        for k, tree in trees.items():
            changes[:, k] = tree.predict(X)
        return changes

    def _classes_with_trees(self) -> range:
        n_classes = len(self.classes_)
        return range(1 if n_classes <= 2 else 0, n_classes)

    def _rate(self) -> float:
        n_classes = len(self.classes_)
        if n_classes > 2:  # all the scores move in a round, so each needs to move less
            return self.learning_rate * (n_classes - 1) / n_classes
        return self.learning_rate

    def _running_scores(self, X: Floats) -> Iterator[Floats]:
        """Records × classes, after each round."""
        scores = np.tile(self._start, (len(X), 1))
        for trees, fraction in self._rounds:
            scores = scores + fraction * self._changes(trees, X)
            yield scores

    def _scores(self, X: Floats) -> Floats:
        for scores in self._running_scores(X):
            final_scores = scores
        return softmax(final_scores)

    def _explain(self, x: Floats) -> tuple[str, pd.DataFrame]:
        totals = np.vstack([self._start, *self._running_scores(x)])
        changes = np.diff(totals, axis=0)  # rounds × classes
        rows = np.vstack([self._start, changes, totals[-1], softmax(totals[-1])])
        rounds = [f"round {i + 1}" for i in range(len(changes))]
        names = ["prior", *rounds, "score", "probability"]
        summary = (
            "The scores start from the prior, and each row is what one round's trees "
            "add. The highest total score wins."
        )
        return summary, pd.DataFrame(rows, names, self.classes_)


def scores_of_prior(records: Records) -> Floats:
    """The scores whose softmax is each class's share of the records."""
    scores = np.log(shares(records.class_weights) + TINY)
    return scores - scores[0] if len(scores) == 2 else scores
