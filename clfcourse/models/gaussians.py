"""Naive Bayes' likelihood for a numeric attribute: a normal density for each class."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from ..support.arrays import TINY, Floats, Ints, Labels


@dataclass(frozen=True, eq=False)
class Gaussians:
    """The mean and the variance of one attribute, in each class."""

    mean: Floats
    variance: Floats

    @classmethod
    def of(cls, x: Floats, y: Ints, weights: Floats, n_classes: int, ddof: int) -> Self:
        """Estimate them from the values x, the classes y and the records' weights.

        A variance divides by n - `ddof`. A class with only one record has no variance
        of its own, and takes that of the other classes together: the pooled variance.
        """
        is_known = ~np.isnan(x)
        if not is_known.all():
            x = x[is_known]
            y = y[is_known]
            weights = weights[is_known]

        def sum_by_class(values: Floats) -> Floats:
            return np.bincount(y, values, minlength=n_classes).astype(float)

        class_weight = sum_by_class(weights)
        overall_mean = weights @ x / class_weight.sum()
        centred = x - overall_mean  # so that large values lose no digits in the sums
        offset = sum_by_class(weights * centred) / (class_weight + TINY)
        squares = sum_by_class(weights * (centred - offset[y]) ** 2)
        overall_variance = weights @ centred**2 / class_weight.sum()

        divisor = degrees_of_freedom(class_weight, y, ddof)
        has_variance = divisor > 0
        pooled = overall_variance
        if has_variance.any():
            pooled = squares[has_variance].sum() / divisor.sum()
        variance = np.full(n_classes, pooled)
        variance[has_variance] = squares[has_variance] / divisor[has_variance]
        variance = np.maximum(variance, 1e-9 * overall_variance)  # never quite 0
        return cls(overall_mean + offset, variance)

    def log_likelihood(self, column: Floats) -> Floats:
        """Classes × records: the log of the density, or 0 where a value is missing."""
        mean = self.mean[:, None]
        variance = self.variance[:, None]
        log_of_peak = -np.log(2 * np.pi * variance) / 2
        logs = (column - mean) ** 2 * (-0.5 / variance) + log_of_peak
        logs[:, np.isnan(column)] = 0
        return logs

    def table(self, classes: Labels) -> pd.DataFrame:
        rows = {"mean": self.mean, "standard deviation": np.sqrt(self.variance)}
        return pd.DataFrame(list(rows.values()), list(rows), classes)


def degrees_of_freedom(class_weight: Floats, y: Ints, ddof: int) -> Floats:
    """What each class's sum of squares is divided by: n - ddof, or 0 if n <= 1.

    Weights usually count records, and then n is the class's weight. If they average
    less than 1 they are only shares. Then n is the number of the class's rows, and
    n - ddof is scaled down as the weights are.
    """
    n = class_weight
    if class_weight.sum() < len(y):
        n = np.bincount(y, minlength=len(class_weight)).astype(float)
    share_kept = 1 - ddof / np.maximum(n, 1)
    return np.where(n > 1, class_weight * share_kept, 0)
