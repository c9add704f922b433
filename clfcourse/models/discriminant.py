"""Discriminant analysis: Bayes' theorem, with one normal density for each class.

Naive Bayes takes the attributes to be independent within a class. Here they have a
covariance matrix: one for all the classes (LDA), or one for each (QDA).
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..classifier import ProbabilisticClassifier, softmax, table_of
from ..support.arrays import Floats, Ints, shares
from ..table import Records
from .vectors import Vectoriser

NO_VARIANCE = 1e-9  # of a standardised attribute. Any less is only rounding error.


@dataclass(frozen=True, eq=False)
class Normal:
    """A normal density. Its covariance matrix is kept as axes and their variances.

    Those are the matrix's eigenvectors and eigenvalues. Along the axes, the
    coordinates of a record are independent.
    """

    mean: Floats
    axes: Floats  # attributes × axes
    variances: Floats  # along each axis

    def squared_distance(self, X: Floats) -> Floats:
        """(x - μ)ᵀ Σ⁻¹ (x - μ) for each record: its Mahalanobis distance, squared."""
        coordinates = (X - self.mean) @ self.axes
        return coordinates**2 @ (1 / self.variances)

    @property
    def log_determinant(self) -> float:
        return float(np.log(self.variances).sum())


def covariance(deviations: Floats, n_means: int) -> Floats:
    """Attributes × attributes, from records' deviations from `n_means` fitted means."""
    return deviations.T @ deviations / max(len(deviations) - n_means, 1)


def directions_that_vary(X: Floats) -> Floats:
    """Attributes × axes. A constant or repeated column adds no axis."""
    variances, axes = np.linalg.eigh(covariance(X - X.mean(axis=0), n_means=1))
    return axes[:, variances > NO_VARIANCE]


class Discriminant(ProbabilisticClassifier):
    """What LDA and QDA share."""

    def _learn(self, records: Records) -> None:
        self.vectoriser_ = Vectoriser.of(records.schema, records.X, "standard")
        vectors = self.vectoriser_(records.X)
        self._directions = directions_that_vary(vectors)
        X = vectors @ self._directions

        K = len(records.classes)
        means = np.array([X[records.y == k].mean(axis=0) for k in range(K)])
        deviations = X - means[records.y]
        pooled = covariance(deviations, n_means=K)
        self._normals = self._fit_normals(means, deviations, records.y, pooled)
        self._prior = shares(records.class_weights)
        self.prior_ = pd.Series(self._prior, self.classes_, name="prior")

    def _fit_normals(
        self, means: Floats, deviations: Floats, y: Ints, pooled: Floats
    ) -> list[Normal]:
        raise NotImplementedError

    def _terms(self, vectors: Floats) -> Floats:
        """Records × 3 × classes: the parts of each class's score."""
        X = vectors @ self._directions
        terms = np.empty((len(X), 3, len(self._normals)))
        for k, normal in enumerate(self._normals):
            terms[:, 0, k] = np.log(self._prior[k])
            terms[:, 1, k] = -normal.squared_distance(X) / 2
            terms[:, 2, k] = -normal.log_determinant / 2
        return terms

    def _scores(self, X: Floats) -> Floats:
        return self.vectoriser_.apply(lambda v: softmax(self._terms(v).sum(axis=1)), X)

    def _explain(self, x: Floats) -> tuple[str, pd.DataFrame]:
        prior, distance, spread = self._terms(self.vectoriser_(x))[0]
        spread = spread - spread.max()  # only the differences between classes matter
        rows = [
            ("ln prior", prior),
            ("-½ distance²", distance),
            ("-½ ln determinant", spread),
            ("score", prior + distance + spread),
            ("posterior", self._scores(x)[0]),
        ]
        summary = (
            "The distance is from the class's mean, in its standard deviations. The "
            "determinant measures how widely the class is spread, beside the least. "
            "The highest score wins."
        )
        return summary, table_of(rows, self.classes_)


@dataclass(kw_only=True, eq=False, repr=False)
class LDA(Discriminant):
    """Linear discriminant analysis: all the classes share one covariance matrix.

    After Fisher (1936). The boundary between two classes is then a plane.

    >>> LDA().fit([[1], [3], [7], [9]], list("aabb")).predict([[4], [6]]).tolist()
    ['a', 'b']
    """

    def _fit_normals(
        self, means: Floats, deviations: Floats, y: Ints, pooled: Floats
    ) -> list[Normal]:
        variances, axes = np.linalg.eigh(pooled)
        variances = np.maximum(variances, NO_VARIANCE)
        return [Normal(mean, axes, variances) for mean in means]


@dataclass(kw_only=True, eq=False, repr=False)
class QDA(Discriminant):
    """Quadratic discriminant analysis: each class has a covariance matrix of its own.

    The boundary can then be curved. Along an axis on which a class's records do not
    vary at all, the class takes the variance of all the classes together.

    >>> QDA().fit([[-9], [9], [-1], [1]], list("aabb")).predict([[0], [5]]).tolist()
    ['b', 'a']
    """

    def _fit_normals(
        self, means: Floats, deviations: Floats, y: Ints, pooled: Floats
    ) -> list[Normal]:
        normals = []
        for k, mean in enumerate(means):
            variances, axes = np.linalg.eigh(covariance(deviations[y == k], n_means=1))
            # On the axes that have no variance, use the pooled matrix and its axes.
            is_flat = variances <= NO_VARIANCE
            flat = axes[:, is_flat]
            variances[is_flat], turn = np.linalg.eigh(flat.T @ pooled @ flat)
            axes[:, is_flat] = flat @ turn
            normals.append(Normal(mean, axes, np.maximum(variances, NO_VARIANCE)))
        return normals
