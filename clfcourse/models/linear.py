"""Weighted sums of the attributes: turned into probabilities, or used as they are."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from ..classifier import ProbabilisticClassifier, softmax, strongest_first, table_of
from ..support.arrays import TINY, Data, Floats, Ints, one_hot, varies
from ..support.parameters import one_of, real
from ..table import Records
from .newton import Curvature, newton
from .regressor import Regressor
from .vectors import Vectoriser


def with_ones(vectors: Floats) -> Floats:
    """The vectors with a last column of ones, whose weight is the bias."""
    return np.column_stack([vectors, np.ones(len(vectors))])


class LogLoss:
    """The total log loss of the training records, plus ½ · l2 · Σ weight².

    X is records × inputs, and its last column is ones. The weights W are inputs ×
    classes, so the last row of W holds the biases.
    """

    def __init__(self, X: Floats, y: Ints, n_classes: int, l2: float) -> None:
        self.X = X
        self.is_true_class = one_hot(y, n_classes)  # records × classes
        self.l2 = np.full((X.shape[1], 1), float(l2))
        self.l2[-1] = 0  # the bias has no penalty
        # Two classes need only one score, so the first one's weights stay 0.
        self.free = slice(1 if n_classes == 2 else 0, n_classes)  # the other columns

    def value(self, W: Floats) -> float:
        """The loss at W."""
        p = softmax(self.X @ W)
        p_of_true_class = p[self.is_true_class]
        log_loss = -np.log(p_of_true_class + TINY).sum()
        penalty = (self.l2 * W**2).sum() / 2
        return log_loss + penalty

    def gradient(self, W: Floats) -> Floats:
        """The derivative of the loss with respect to each weight: inputs × classes."""
        p = softmax(self.X @ W)  # records × classes
        errors = p - self.is_true_class
        gradient = self.l2 * W
        gradient[:, self.free] += self.X.T @ errors[:, self.free]
        return gradient

    def curvature(self, W: Floats) -> Curvature:
        """A function that says how the gradient changes in any direction from W."""
        p = softmax(self.X @ W)[:, self.free].copy()

        def along(direction: Floats) -> Floats:
            change_in_scores = self.X @ direction[:, self.free]
            mean_change = (p * change_in_scores).sum(axis=1, keepdims=True)
            change_in_p = p * (change_in_scores - mean_change)
            change_in_gradient = self.l2 * direction
            change_in_gradient[:, self.free] += self.X.T @ change_in_p
            return change_in_gradient

        return along


@dataclass(kw_only=True, eq=False, repr=False)
class LogisticRegression(ProbabilisticClassifier):
    """A weighted sum of the attributes for each class, made probabilities by softmax.

    The weights minimise log loss + ½ · l2 · (the sum of the squared weights). Numbers
    are standardised first, so that the penalty does not depend on their units.
    `scale=None` leaves them as they are.

    `weights_` has a column for each class. Of two classes, the first keeps the score 0.

    >>> model = LogisticRegression().fit([[1], [2], [8], [9]], list("aabb"))
    >>> model.predict([[3], [7]]).tolist()
    ['a', 'b']
    """

    l2: float = real(1.0)
    scale: str | None = one_of("standard", "range", None)

    def _learn(self, records: Records) -> None:
        self.vectoriser_ = Vectoriser.of(records.schema, records.X, self.scale)
        vectors = self.vectoriser_(records.X)
        # Centred columns give the same model in far fewer steps.
        centre = vectors.mean(axis=0)
        inputs = with_ones(vectors - centre)

        n_classes = len(records.classes)
        loss = LogLoss(inputs, records.y, n_classes, self.l2)
        start = np.zeros((inputs.shape[1], n_classes))
        W = newton(loss, start, tolerance=1e-12 * len(records))

        weights = W[:-1]
        self.weights_ = pd.DataFrame(weights, self.vectoriser_.names, self.classes_)
        self.bias_ = W[-1] - centre @ weights  # for columns that are not centred

    def _scores(self, X: Floats) -> Floats:
        W = self.weights_.to_numpy()
        weighted_sums = self.vectoriser_.apply(lambda vectors: vectors @ W, X)
        return softmax(weighted_sums + self.bias_)

    def _explain(self, x: Floats) -> tuple[str, pd.DataFrame]:
        vector = self.vectoriser_(x)[0]
        products = self.weights_.to_numpy() * vector[:, None]  # inputs × classes
        names = self.weights_.index[vector != 0]
        terms = strongest_first(zip(names, products[vector != 0]))
        totals = [
            ("bias", self.bias_),
            ("score", products.sum(axis=0) + self.bias_),
            ("probability", self._scores(x)[0]),
        ]
        summary = (
            "Each row is a weight times the record's scaled value; "
            "the highest total score wins."
        )
        return summary, table_of(terms + totals, self.classes_)


@dataclass(kw_only=True, eq=False, repr=False)
class LinearRegression(Regressor):
    """Predict a number: the weighted sum of the attributes with least squared error.

    `weights_` and `bias_` are in the attributes' own units.

    >>> model = LinearRegression().fit([[0], [1], [2]], [1, 3, 5])
    >>> model.predict([[10]]).round(6).tolist()
    [21.0]
    """

    def fit(self, X: Data, y: Data) -> Self:
        """Learn from the records X and their numbers y."""
        table, target = self._checked(X, y)
        vectoriser = Vectoriser.of(table.schema, table.X, scale=None)
        vectors = vectoriser(table.X)

        # Give all columns the same range, so that none is too small for the solver
        # to notice. A constant column is divided by infinity, and gets the weight 0.
        centre = vectors.mean(axis=0)
        unit = np.where(varies(vectors), np.ptp(vectors, axis=0), np.inf)
        scaled = (vectors - centre) / unit
        scaled_weights, *_ = np.linalg.lstsq(scaled, target - target.mean())

        weights = scaled_weights / unit
        self.weights_ = pd.Series(weights, vectoriser.names)
        self.bias_ = float(target.mean() - centre @ weights)
        self.vectoriser_ = vectoriser
        self.schema_ = table.schema
        self._fitted = True
        return self

    def predict(self, X: Data) -> Floats:
        """The predicted number for each record."""
        matrix = self._encode(X)
        w = self.weights_.to_numpy()
        return self.vectoriser_.apply(lambda vectors: vectors @ w, matrix) + self.bias_
