"""Naive Bayes: the prior, times one factor for each attribute. All in logarithms, so nothing underflows."""

from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..classifier import WeightedClassifier, shares, softmax
from ..support.markup import interval_names
from ..support.parameters import one_of, real, whole
from ..table import Attribute, Floats, Ints, Labels, Records
from .impurity import entropy
from .splits import midpoint, score_splits


def smoothed(counts: Floats, smoothing: str | None, strength: float) -> Floats:
    """P(value | class) from classes × values of counts, after adding imagined records to each class.

    Laplace imagines `strength` records of every value. The m-estimate imagines `strength` records in all,
    shared among the values as they are in the whole data.

    >>> smoothed(np.array([[2.0, 1.0, 0.0]]), "laplace", 1).round(3).tolist()
    [[0.5, 0.333, 0.167]]
    """
    overall = shares(counts.sum(axis=0))
    if smoothing is not None:
        counts = counts + (strength if smoothing == "laplace" else strength * overall)
    return np.where(
        counts.any(axis=1, keepdims=True), shares(counts), overall
    )  # a class with nothing to go on


@dataclass(frozen=True, eq=False)
class Frequencies:
    """P(value | class) by counting. Numbers are first sorted into intervals by `cuts`."""

    names: list[str]
    probabilities: Floats  # classes × values
    seen: Floats  # each value's weight over all classes
    cuts: Floats | None

    def log_factors(self, column: Floats) -> Floats:
        """Classes × records. A missing value, or one seen with no class, has the factor 1: it is skipped."""
        with np.errstate(divide="ignore"):
            logs = np.where(self.seen > 0, np.log(self.probabilities), 0)
        return np.column_stack([logs, np.zeros(len(logs))]).take(
            positions_of(column, self.cuts), axis=1
        )

    def table(self, classes: Labels) -> pd.DataFrame:
        return pd.DataFrame(self.probabilities.T, self.names, classes)


def positions_of(column: Floats, cuts: Floats | None) -> Ints:
    """The position of each value, or of its interval; -1 if there is none."""
    if cuts is None:
        return np.fmax(column, -1).astype(np.intp)
    return np.where(np.isnan(column), -1, np.searchsorted(cuts, column))


@dataclass(frozen=True, eq=False)
class Gaussians:
    """A normal density for each class."""

    mean: Floats
    variance: Floats

    @classmethod
    def of(cls, column: Floats, y: Ints, members: Floats, ddof: int) -> "Gaussians":
        """`members` is classes × records: each record's weight, in the row of its class.

        A class with one record takes the pooled variance, and no variance is quite 0.
        """
        weight = members.sum(axis=1)
        overall_mean = (members @ column).sum() / weight.sum()
        centred = column - overall_mean
        offset = members @ centred / np.where(weight > 0, weight, 1)
        squares = members @ (centred - offset[y]) ** 2
        overall_variance = (squares.sum() + weight @ offset**2) / weight.sum()
        rows = (
            np.bincount(y, minlength=len(weight)) if weight.sum() < len(y) else weight
        )  # weights may be shares
        free = np.where(
            rows > max(ddof, 1), weight * (1 - ddof / np.maximum(rows, 1)), 0
        )
        pooled = (
            squares[free > 0].sum() / free.sum() if free.any() else overall_variance
        )
        variance = np.where(free > 0, squares / np.where(free > 0, free, 1), pooled)
        return cls(overall_mean + offset, np.maximum(variance, 1e-9 * overall_variance))

    def log_factors(self, column: Floats) -> Floats:
        """Classes × records: the logarithm of the density, or 0 where the value is missing."""
        mean, variance = self.mean[:, None], self.variance[:, None]
        logs = (column - mean) ** 2 * (-0.5 / variance) - np.log(
            2 * np.pi * variance
        ) / 2
        logs[:, np.isnan(column)] = 0
        return logs

    def table(self, classes: Labels) -> pd.DataFrame:
        return pd.DataFrame(
            [self.mean, np.sqrt(self.variance)], ["mean", "standard deviation"], classes
        )


@dataclass(kw_only=True, eq=False, repr=False)
class NaiveBayes(WeightedClassifier):
    """The most probable class, if the attributes are independent within each class.

    `smoothing` is "laplace", "m-estimate" or None, at the given `strength`; the prior is never smoothed.
    `numeric` is "gaussian" (dividing by n - `ddof`), "bins" (that many, of equal width), or "split" (at the
    threshold of highest information gain). An attribute that is constant, or missing in a record, is skipped.

    >>> NaiveBayes().fit([["0"], ["0"], ["1"]], list("aab")).predict_proba([["2"]]).round(3).tolist()
    [[0.667, 0.333]]
    """

    smoothing: str | None = one_of("laplace", "m-estimate", None)
    strength: float = real(1.0)
    numeric: str = one_of("gaussian", "bins", "split")
    bins: int = whole(10, least=2)
    ddof: int = one_of(1, 0)

    @property
    def tables_(self) -> dict[Hashable, pd.DataFrame]:
        """For each attribute that is used, a column for each class: P(value | class), or the Gaussian."""
        self._require_fitted()
        return {
            self.schema_.names[j]: factor.table(self.classes_)
            for j, factor in self._factors.items()
        }

    def _learn(self, records: Records) -> None:
        self.prior_ = pd.Series(
            shares(records.class_weights), self.classes_, name="prior"
        )
        members = (
            records.y == np.arange(len(self.classes_))[:, None]
        ) * records.weights
        best = (
            score_splits(records, entropy, 1e-300)
            if self.numeric == "split" and len(records) > 1
            else None
        )
        self._factors: dict[int, Frequencies | Gaussians] = {}
        for j, (attribute, column) in enumerate(
            zip(records.schema.attributes, records.X.T)
        ):
            low, high = np.fmin.reduce(column), np.fmax.reduce(column)
            if not low < high:
                continue
            if attribute.values is not None:
                self._factors[j] = self._count(attribute, column, records, cuts=None)
            elif self.numeric == "gaussian":
                known = ~np.isnan(column) if np.isnan(column).any() else slice(None)
                self._factors[j] = Gaussians.of(
                    column[known], records.y[known], members[:, known], self.ddof
                )
            else:
                cuts = (
                    [midpoint(best.below[j], best.above[j])]
                    if best
                    else np.linspace(low, high, self.bins + 1)[1:-1]
                )
                self._factors[j] = self._count(
                    attribute, column, records, np.array(cuts)
                )

    def _count(
        self,
        attribute: Attribute,
        column: Floats,
        records: Records,
        cuts: Floats | None,
    ) -> Frequencies:
        names = list(attribute.values or ()) if cuts is None else interval_names(cuts)
        cells = records.y * (len(names) + 1) + positions_of(column, cuts) + 1
        counts = np.bincount(
            cells, records.weights, len(self.classes_) * (len(names) + 1)
        ).astype(float)
        counts = counts.reshape(len(self.classes_), -1)[
            :, 1:
        ]  # without the missing values
        return Frequencies(
            names,
            smoothed(counts, self.smoothing, self.strength),
            counts.sum(axis=0),
            cuts,
        )

    def _log_products(self, X: Floats) -> Floats:
        """Classes × records: log P(class) + the sum over the attributes of log P(value | class)."""
        with np.errstate(divide="ignore"):
            total = np.repeat(np.log(self.prior_.to_numpy())[:, None], len(X), axis=1)
        for j, factor in self._factors.items():
            total += factor.log_factors(X[:, j])
        return total

    def _scores(self, X: Floats) -> Floats:
        logs = self._log_products(X).T
        vetoed = (
            logs.max(axis=1, keepdims=True) == -np.inf
        )  # a zero in every class: only the prior is left
        return np.where(
            vetoed, self.prior_.to_numpy(), softmax(np.where(vetoed, 0, logs))
        )

    def _explain(self, x: Floats) -> tuple[str, pd.DataFrame]:
        rows, skipped = {"prior": self.prior_.to_numpy()}, []
        for j, attribute in enumerate(self.schema_.attributes):
            logs = (
                self._factors[j].log_factors(x[:, j])[:, 0]
                if j in self._factors
                else np.zeros(1)
            )
            if logs.any():
                rows[f"{attribute.name} = {attribute.show(x[0, j])}"] = np.exp(logs)
            else:
                skipped.append(str(attribute.name))
        logs = self._log_products(x)[:, 0]
        rows["product"] = np.exp(np.minimum(logs, 700))
        if (np.abs(logs[np.isfinite(logs)]) > 700).any():  # past what a float can hold
            rows["log of the product"] = logs
        rows["posterior"] = self._scores(x)[0]
        summary = "Multiply down each column, then divide the products by their sum."
        if logs.max() == -np.inf:
            summary = "Every class has a factor of zero, so the products say nothing and the prior decides."
        if skipped:
            summary += f" Skipped as missing, unseen or constant: {', '.join(skipped)}."
        return summary, pd.DataFrame.from_dict(
            rows, orient="index", columns=self.classes_
        )
