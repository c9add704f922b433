"""Weighted sums of the attributes: turned into probabilities, or used as they are."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from ..classifier import ConvergenceWarning, Model, ProbabilisticClassifier, softmax
from ..evaluation.counts import ratio
from ..evaluation.errors import mean_squared_error
from ..support.parameters import one_of, real
from ..table import Data, Floats, Ints, Records, Schema, as_numbers, check_lengths
from .vectors import Vectoriser


@dataclass(kw_only=True, eq=False, repr=False)
class LogisticRegression(ProbabilisticClassifier):
    """Each class scores a weighted sum of the attributes, and softmax makes the scores probabilities.

    The weights minimise log loss + ½ · l2 · (the sum of the squared weights). Numbers are standardised
    first, so that the penalty does not depend on their units; `scale=None` leaves them as they are.
    `weights_` has a column for each class. Of two classes, the first keeps the score 0.

    >>> LogisticRegression().fit([[1], [2], [8], [9]], list("aabb")).predict([[3], [7]]).tolist()
    ['a', 'b']
    """

    l2: float = real(1.0)
    scale: str | None = one_of("standard", "range", None)

    def _learn(self, records: Records) -> None:
        self.vectoriser_ = Vectoriser.of(records.schema, records.X, self.scale)
        vectors = self.vectoriser_(records.X)
        centre = vectors.mean(
            axis=0
        )  # centred columns give the same model in far fewer steps
        solution = least_log_loss(
            with_ones(vectors - centre), records.y, len(self.classes_), self.l2
        )
        self.weights_ = pd.DataFrame(
            solution[:-1], self.vectoriser_.names, self.classes_
        )
        self.bias_ = solution[-1] - centre @ solution[:-1]

    def _scores(self, X: Floats) -> Floats:
        return softmax(self.vectoriser_(X) @ self.weights_.to_numpy() + self.bias_)

    def _explain(self, x: Floats) -> tuple[str, pd.DataFrame]:
        vector = self.vectoriser_(x)[0]
        terms = self.weights_.mul(vector, axis=0)[vector != 0]
        totals = [
            self.bias_,
            terms.to_numpy().sum(axis=0) + self.bias_,
            self._scores(x)[0],
        ]
        table = pd.concat(
            [
                terms,
                pd.DataFrame(totals, ["bias", "score", "probability"], self.classes_),
            ]
        )
        return (
            "Each row is a weight times the record's scaled value; the highest total score wins.",
            table,
        )


def with_ones(vectors: Floats) -> Floats:
    """A last column of ones, whose weight is the bias."""
    return np.column_stack([vectors, np.ones(len(vectors))])


def least_log_loss(X: Floats, y: Ints, n_classes: int, l2: float) -> Floats:
    """Newton's method: step to the bottom of the local quadratic, halving any step that overshoots."""
    truth = y[:, None] == np.arange(n_classes)
    free = (
        np.array([0, 1]) if n_classes == 2 else np.ones(n_classes)
    )  # two classes need one score
    penalty = np.append(np.full(X.shape[1] - 1, l2), 0)[:, None]  # the bias goes free

    def loss(W: Floats) -> float:
        return (
            -np.log(softmax(X @ W)[truth] + 1e-300).sum() + (penalty * W**2).sum() / 2
        )

    def curvature(V: Floats) -> Floats:
        change = p * (X @ V)
        return (
            X.T @ (change - p * change.sum(axis=1, keepdims=True)) + penalty * V
        ) * free

    W = np.zeros((X.shape[1], n_classes))
    for _ in range(200):
        p = softmax(X @ W)
        gradient = (X.T @ (p - truth) + penalty * W) * free
        step, before = conjugate_gradients(curvature, -gradient), loss(W)
        if -np.vdot(gradient, step) <= 1e-12 * len(
            X
        ):  # the gain that the step promises
            return W + step
        while loss(W + step) > before:
            step /= 2
        W += step
    warnings.warn(
        "Logistic regression did not converge. Try a larger l2.",
        ConvergenceWarning,
        stacklevel=2,
    )
    return W


def conjugate_gradients(multiply: Callable[[Floats], Floats], target: Floats) -> Floats:
    """Solve multiply(x) = target nearly enough, without ever building the matrix."""
    x, residual, direction = np.zeros_like(target), target, target
    size = first_size = np.vdot(target, target)
    for _ in range(min(10 * target.size, 1000)):
        image = multiply(direction)
        if (
            size <= max(1e-7 * first_size, 1e-22)
            or (bend := np.vdot(direction, image)) <= 0
        ):
            break
        x, residual = x + size / bend * direction, residual - size / bend * image
        size, last_size = np.vdot(residual, residual), size
        direction = residual + size / last_size * direction
    return x


@dataclass(kw_only=True, eq=False, repr=False)
class LinearRegression(Model):
    """Predict a number by the weighted sum of the attributes that has the least squared error.

    `weights_` and `bias_` are in the attributes' own units.

    >>> LinearRegression().fit([[0], [1], [2]], [1, 3, 5]).predict([[10]]).round(6).tolist()
    [21.0]
    """

    def fit(self, X: Data, y: Data) -> Self:
        """Learn from the records X and their numbers y."""
        schema = Schema.of(X)
        matrix, target = schema.encode(X), as_numbers(y, "y")
        check_lengths(X=matrix, y=target)
        self.schema_, self.vectoriser_ = schema, Vectoriser.of(schema, matrix, None)
        vectors = self.vectoriser_(matrix)
        centre, span = vectors.mean(axis=0), np.ptp(vectors, axis=0)
        unit = np.where(
            span > 0, span, np.inf
        )  # so that no column is too small for the solver to notice
        weights = (
            np.linalg.lstsq((vectors - centre) / unit, target - target.mean())[0] / unit
        )
        self.weights_ = pd.Series(weights, self.vectoriser_.names)
        self.bias_ = float(target.mean() - centre @ weights)
        return self

    def predict(self, X: Data) -> Floats:
        """The predicted number for each record."""
        matrix = self._encode(X)
        return self.vectoriser_(matrix) @ self.weights_.to_numpy() + self.bias_

    def score(self, X: Data, y: Data) -> float:
        """R²: the share of the variance of y that the predictions account for."""
        return float(
            1 - ratio(mean_squared_error(y, self.predict(X)), as_numbers(y, "y").var())
        )
