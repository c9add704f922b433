"""Judging predicted probabilities, and correcting them for another prior."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ..support.arguments import check_number, check_whole, listed, require
from ..support.arrays import Data, Floats, Ints, Mask, one_hot, shares
from ..support.columns import as_numbers, check_lengths, check_order
from ..support.labels import (
    check_positive,
    class_position,
    encode_labels,
    named_columns,
    positions,
)

# The least probability that log loss believes. With 0, the loss would be infinite.
LEAST_PROBABILITY = float(np.finfo(float).eps)


def log_loss(y: Data, probabilities: Data, positive: Any = None) -> float:
    """The mean of -ln(the probability that was given to the true class).

    Pass the probabilities of the class `positive`. Or leave `positive` out, and pass
    records × sorted classes, as `predict_proba` returns them.

    >>> log_loss(["ill", "well"], [0.8, 0.4], positive="ill")
    0.367
    """
    is_true_class, p = as_class_columns(y, probabilities, positive)  # records × classes
    p_of_true_class = p[is_true_class]  # one for each record
    losses = -np.log(np.maximum(p_of_true_class, LEAST_PROBABILITY))
    return float(losses.mean())


def brier_score(y: Data, probabilities: Data, positive: Any) -> float:
    """The mean squared error of the probabilities, after Brier (1950).

    The outcome is 1 for a record of the class `positive`, and 0 for any other.

    >>> brier_score(["ill", "well"], [0.8, 0.4], positive="ill")
    0.1
    """
    is_positive, p = checked_probabilities(y, probabilities, positive)
    outcomes = np.where(is_positive, 1, 0)
    squared_errors = (p - outcomes) ** 2
    return float(squared_errors.mean())


@dataclass(frozen=True, eq=False, repr=False)
class ReliabilityCurve:
    """What was predicted and what happened, in each bin that holds any record."""

    lower_edges: Floats
    upper_edges: Floats
    counts: Ints  # of records
    predicted: Floats  # their mean probability
    observed: Floats  # the share of them that are positive

    @property
    def calibration_error(self) -> float:
        """The expected calibration error: the mean gap, weighted by the bins' sizes."""
        gaps = np.abs(self.predicted - self.observed)
        return float(np.average(gaps, weights=self.counts))

    def to_frame(self) -> pd.DataFrame:
        """A row for each bin."""
        edges = zip(self.lower_edges, self.upper_edges)
        names = [f"{lower:.3g} to {upper:.3g}" for lower, upper in edges]
        columns = {
            "records": self.counts,
            "predicted": self.predicted,
            "observed": self.observed,
        }
        return pd.DataFrame(columns, index=pd.Index(names, name="bin"))

    def __repr__(self) -> str:
        error = f"calibration error {self.calibration_error:.4f}"
        return f"ReliabilityCurve({len(self.counts)} bins, {error})"


def reliability_curve(
    y: Data, probabilities: Data, positive: Any, bins: int = 10
) -> ReliabilityCurve:
    """Sort the records into bins of equal width, by their probability of `positive`.

    A probability on the edge between two bins belongs to the lower one.

    >>> reliability_curve([0, 1, 1, 1], [0.1, 0.3, 0.8, 1], 1, bins=2).observed.tolist()
    [0.5, 1.0]
    """
    check_whole("bins", bins)
    is_positive, p = checked_probabilities(y, probabilities, positive)
    edges = np.arange(bins + 1) / bins
    bin_of_record = np.searchsorted(edges[1:], p)  # the first upper edge that is >= p
    used, counts = np.unique(bin_of_record, return_counts=True)  # no empty bins
    predicted = np.array([p[bin_of_record == b].mean() for b in used])
    observed = np.array([is_positive[bin_of_record == b].mean() for b in used])
    return ReliabilityCurve(edges[used], edges[used + 1], counts, predicted, observed)


def shift_prior(probabilities: Data, old: Data, new: Data) -> Any:
    """Probabilities that were learned under the prior `old`, corrected for `new`.

    For the probabilities of one class, the priors are that class's share of the
    records. For a table of records × classes, they have a share for each column.

    >>> shift_prior([0.5, 0.9], old=0.5, new=0.1).tolist()
    [0.1, 0.5]
    """
    p = as_probabilities(probabilities)
    if p.ndim == 2:
        n_classes = p.shape[1]
        new_priors = as_priors(by_class(new, probabilities), "new", n_classes)
        old_priors = as_priors(by_class(old, probabilities), "old", n_classes)
        factors = new_priors / old_priors
        return shares(p * factors)
    check_number("old", old, 0, 1, "()")
    check_number("new", new, 0, 1, "()")
    for_positive = p * new / old
    for_negative = (1 - p) * (1 - new) / (1 - old)
    return for_positive / (for_positive + for_negative)


# Checking the arguments


def as_probabilities(probabilities: Data) -> Floats:
    """One probability, a list of them, or a table whose rows each sum to 1."""
    shape = np.shape(probabilities)
    p = as_numbers(np.ravel(probabilities), "probabilities")
    outside = p[(p < 0) | (p > 1 + 1e-9)]  # a sum of probabilities may just pass 1
    require(
        len(outside) == 0,
        f"probabilities must lie from 0 to 1, but there is {listed(outside, 3)}. "
        "For a model whose scores are not probabilities, use cc.Calibrated.",
    )
    p = np.minimum(p, 1).reshape(shape)
    require(p.ndim <= 2, f"probabilities has too many dimensions: {shape}.")
    require(
        p.ndim < 2 or np.allclose(p.sum(axis=1), 1, atol=1e-3),
        "In a table of probabilities, each row must sum to 1. Pass the probabilities "
        "of one class as a list.",
    )
    return p


def by_class(priors: Data, probabilities: Data) -> Data:
    """Priors in the order of the columns, if they come with their classes.

    `value_counts` gives them so, from the commonest class.
    """
    if not isinstance(priors, pd.Series | dict):
        return priors
    named = pd.Series(priors)
    return named.reindex(
        named_columns(probabilities, named.index) or sorted(named.index)
    )


def as_priors(priors: Data, name: str, n_classes: int) -> Floats:
    values = as_numbers(np.ravel(priors), name)
    is_complete = len(values) == n_classes and np.isclose(values.sum(), 1, atol=1e-3)
    require(
        is_complete and values.min() > 0,
        f"probabilities has {n_classes} columns, so {name} needs {n_classes} shares "
        f"that are above 0 and sum to 1, not {listed(values)}.",
    )
    return values


def checked_probabilities(
    y: Data, probabilities: Data, positive: Any
) -> tuple[Mask, Floats]:
    """Which records are positive, and each record's probability of being so."""
    classes, codes = encode_labels(y)
    p = one_for_each_record(y, probabilities)
    if p.ndim == 2:
        p = p[:, class_position(positive, classes_of_columns(probabilities, classes))]
    else:
        check_positive(positive, classes)
    return codes == positions([positive], classes)[0], p


def as_class_columns(
    y: Data, probabilities: Data, positive: Any
) -> tuple[Mask, Floats]:
    """Records × classes: each record's true class, and the probabilities.

    With `positive`, there are two classes: all the others, and that one.
    """
    if positive is not None:
        is_positive, p = checked_probabilities(y, probabilities, positive)
        is_true_class = np.column_stack([~is_positive, is_positive])
        return is_true_class, np.column_stack([1 - p, p])
    classes, codes = encode_labels(y)
    p = one_for_each_record(y, probabilities)
    require(
        p.ndim == 2,
        "Say with positive= whose probabilities these are. "
        f"The classes are {listed(classes)}.",
    )
    columns = classes_of_columns(probabilities, classes)
    return one_hot(positions(classes, columns)[codes], len(columns)), p


def one_for_each_record(y: Data, probabilities: Data) -> Floats:
    p = np.atleast_1d(as_probabilities(probabilities))
    check_lengths(y=y, probabilities=p)
    check_order(y=y, probabilities=probabilities)
    return p


def classes_of_columns(probabilities: Data, classes: Data) -> Data:
    """Each column's class: by its name, or else the sorted classes of y."""
    named = named_columns(probabilities, classes)
    n_columns = np.shape(probabilities)[1]
    require(
        named is not None or n_columns == len(classes),
        f"probabilities has {n_columns} columns, but the classes of y are "
        f"{listed(classes)}. Name the columns, as in "
        "pd.DataFrame(probabilities, columns=model.classes_).",
    )
    return named or classes
