"""ROC and precision-recall curves: two views of the counts at every threshold."""

from dataclasses import dataclass
from itertools import permutations
from typing import Any

import numpy as np
import pandas as pd

from ..support.arguments import listed, require
from ..table import (
    Data,
    Floats,
    Mask,
    as_numbers,
    check_lengths,
    class_position,
    encode_labels,
    positions,
)
from . import measures
from .counts import Counts


def sweep(is_positive: Mask, scores: Floats) -> tuple[Floats, Counts]:
    """Lower the threshold from infinity through every distinct score, counting as it goes."""
    order = np.argsort(-scores)
    ranked = scores[order]
    last_of_tie = np.flatnonzero(np.append(ranked[1:] != ranked[:-1], True))
    tp = np.append(0, np.cumsum(is_positive[order])[last_of_tie])
    fp = np.append(0, last_of_tie + 1) - tp
    return np.append(np.inf, ranked[last_of_tie]), Counts(
        tp=tp, fp=fp, fn=tp[-1] - tp, tn=fp[-1] - fp
    )


@dataclass(frozen=True, eq=False, repr=False)
class Curve:
    """The counts at each threshold. A record is called positive when its score ≥ the threshold."""

    thresholds: Floats
    counts: Counts

    def _frame(self, **rates: Floats) -> pd.DataFrame:
        tp, fp = self.counts.tp.astype(int), self.counts.fp.astype(int)
        return pd.DataFrame({"threshold": self.thresholds, "TP": tp, "FP": fp, **rates})


class ROCCurve(Curve):
    """True positive rate against false positive rate, from (0, 0) to (1, 1)."""

    @property
    def fpr(self) -> Floats:
        """The false positive rate at each threshold."""
        return measures.false_positive_rate(self.counts)

    @property
    def tpr(self) -> Floats:
        """The true positive rate, which is recall, at each threshold."""
        return measures.recall(self.counts)

    @property
    def auc(self) -> float:
        """The area under the curve: the share of positive-negative pairs in order, a tie counting half."""
        return float(np.trapezoid(self.tpr, self.fpr))

    @property
    def convex_hull(self) -> "ROCCurve":
        """The curve through its corners alone: the only thresholds that are cheapest for some costs."""
        corners = upper_hull(self.counts.fp.tolist(), self.counts.tp.tolist())
        return ROCCurve(self.thresholds[corners], self.counts[corners])

    def to_frame(self) -> pd.DataFrame:
        """A row for each threshold."""
        return self._frame(TPR=self.tpr, FPR=self.fpr)

    def __repr__(self) -> str:
        return f"ROCCurve({len(self.thresholds)} points, AUC {self.auc:.4f})"


def upper_hull(x: list[float], y: list[float]) -> list[int]:
    """Walk from left to right, dropping every point at which the path fails to turn clockwise."""
    hull: list[int] = []
    for c in range(len(x)):
        while len(hull) >= 2:
            a, b = hull[-2:]
            if (y[b] - y[a]) * (x[c] - x[b]) > (y[c] - y[b]) * (
                x[b] - x[a]
            ):  # the slope falls at b
                break
            hull.pop()
        hull.append(c)
    return hull


class PRCurve(Curve):
    """Precision against recall, with one point for each distinct score."""

    @property
    def precision(self) -> Floats:
        """The precision at each threshold."""
        return measures.precision(self.counts)

    @property
    def recall(self) -> Floats:
        """The recall at each threshold."""
        return measures.recall(self.counts)

    @property
    def average_precision(self) -> float:
        """The area under the steps: each gain in recall, times the precision at which it was made."""
        return float(np.diff(self.recall, prepend=0) @ self.precision)

    @property
    def break_even(self) -> float:
        """Precision among the top P records, P being the number of positives; there it equals recall.

        If the cut falls within a tie, the tied records count in proportion.
        """
        positives, called = self.counts.positives[0], self.counts.tp + self.counts.fp
        return float(
            np.interp(positives, np.append(0, called), np.append(0, self.counts.tp))
            / positives
        )

    def to_frame(self) -> pd.DataFrame:
        """A row for each threshold."""
        return self._frame(precision=self.precision, recall=self.recall)

    def __repr__(self) -> str:
        return f"PRCurve({len(self.thresholds)} points, average precision {self.average_precision:.4f})"


def checked_ranking(y_true: Data, scores: Data, positive: Any) -> tuple[Mask, Floats]:
    """Which records are positive, and their scores."""
    (classes, codes), scores = (
        encode_labels(y_true, "y_true"),
        as_numbers(scores, "scores"),
    )
    check_lengths(y_true=codes, scores=scores)
    require(
        len(classes) > 1,
        f"A curve needs two classes, but y_true has only one class: {listed(classes)}.",
    )
    return codes == class_position(positive, classes), scores


def roc_curve(y_true: Data, scores: Data, positive: Any) -> ROCCurve:
    """The ROC curve of scores in which higher means likelier to be the class `positive`.

    >>> roc_curve(["ill", "well", "ill", "well"], [0.9, 0.8, 0.7, 0.1], positive="ill").auc
    0.75
    """
    return ROCCurve(*sweep(*checked_ranking(y_true, scores, positive)))


def pr_curve(y_true: Data, scores: Data, positive: Any) -> PRCurve:
    """The precision-recall curve of scores in which higher means likelier to be the class `positive`.

    >>> pr_curve(["ill", "well", "ill", "well"], [0.9, 0.8, 0.7, 0.1], positive="ill").average_precision
    0.8333
    """
    thresholds, counts = sweep(*checked_ranking(y_true, scores, positive))
    return PRCurve(
        thresholds[1:], counts[1:]
    )  # with nothing called positive there is no precision


def multiclass_auc(y_true: Data, probabilities: Data, labels: Data) -> float:
    """The mean AUC over every ordered pair of the classes that occur, after Hand and Till (2001).

    `labels` names the columns of `probabilities`.
    """
    y, scores = checked_score_table(y_true, probabilities, list(labels))
    areas = []
    for positive, negative in permutations(np.unique(y), 2):
        pair = (y == positive) | (y == negative)
        areas.append(ROCCurve(*sweep(y[pair] == positive, scores[pair, positive])).auc)
    return float(np.mean(areas))


def checked_score_table(
    y_true: Data, probabilities: Data, labels: list[Any]
) -> tuple[Data, Floats]:
    """Each record's column among the labels, and the scores."""
    classes, codes = encode_labels(y_true, "y_true")
    require(
        len(classes) > 1,
        f"AUC needs two classes, but y_true has only one class: {listed(classes)}.",
    )
    require(
        len(set(labels)) == len(labels),
        f"labels names a class twice: {listed(labels)}.",
    )
    column = positions(classes, labels)
    require(
        column.min() >= 0,
        f"labels leaves out {listed(classes[column < 0])}, which y_true has.",
    )
    if isinstance(probabilities, pd.DataFrame) and set(probabilities.columns) == set(
        labels
    ):
        probabilities = probabilities.loc[
            :, probabilities.columns[positions(labels, probabilities.columns)]
        ]
    shape = (len(codes), len(labels))
    require(
        np.shape(probabilities) == shape,
        f"probabilities must have shape {shape}: records × labels.",
    )
    return column[codes], as_numbers(np.ravel(probabilities), "probabilities").reshape(
        shape
    )
