"""ROC, precision-recall and lift curves: views of the counts at every threshold."""

from dataclasses import dataclass
from itertools import permutations
from typing import Any

import numpy as np
import pandas as pd

from ..support.arguments import check_number, listed, require
from ..support.arrays import Data, Floats, Ints, Mask
from ..support.columns import as_numbers, check_lengths, check_order
from ..support.labels import class_position, encode_labels, named_columns, positions
from . import measures
from .counts import Counts


def sweep(is_positive: Mask, scores: Floats) -> tuple[Floats, Counts]:
    """Lower the threshold through every distinct score, and count at each one."""
    order = np.argsort(-scores)  # the records' positions, highest score first
    ranked_scores = scores[order]
    ranked_is_positive = is_positive[order]
    positives_so_far = np.cumsum(ranked_is_positive)
    negatives_so_far = np.cumsum(~ranked_is_positive)

    next_is_lower = ranked_scores[1:] < ranked_scores[:-1]
    last_of_tie = np.append(next_is_lower, True)  # the very last record ends its tie

    # In front comes the threshold infinity, at which no record is predicted positive.
    thresholds = np.append(np.inf, ranked_scores[last_of_tie])
    tp = np.append(0, positives_so_far[last_of_tie])
    fp = np.append(0, negatives_so_far[last_of_tie])
    fn = positives_so_far[-1] - tp
    tn = negatives_so_far[-1] - fp
    return thresholds, Counts(tp=tp, fp=fp, fn=fn, tn=tn)


@dataclass(frozen=True, eq=False, repr=False)
class Curve:
    """The counts at each threshold. Positive means: score ≥ threshold."""

    thresholds: Floats
    counts: Counts

    def _frame(self, **rates: Floats) -> pd.DataFrame:
        columns = {
            "threshold": self.thresholds,
            "TP": self.counts.tp.astype(int),
            "FP": self.counts.fp.astype(int),
        }
        return pd.DataFrame(columns | rates)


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
        """The area under the curve, as a sum of strips: one between each two points."""
        tpr = self.tpr
        widths = np.diff(self.fpr)  # from each point to the next
        heights = (tpr[:-1] + tpr[1:]) / 2  # the mean of a strip's two sides
        return float(np.sum(widths * heights))

    @property
    def convex_hull(self) -> "ROCCurve":
        """The curve through its corners alone.

        Those are the only thresholds that are the cheapest for some costs.
        """
        # The counts are whole numbers, so no rounding can bend a straight line.
        corners = upper_hull(self.counts.fp.tolist(), self.counts.tp.tolist())
        return ROCCurve(self.thresholds[corners], self.counts[corners])

    def to_frame(self) -> pd.DataFrame:
        """A row for each threshold."""
        return self._frame(TPR=self.tpr, FPR=self.fpr)

    def __repr__(self) -> str:
        return f"ROCCurve({len(self.thresholds)} points, AUC {self.auc:.4f})"


def upper_hull(x: list[float], y: list[float]) -> list[int]:
    """The positions of the hull's corners, among points given from left to right."""

    def is_corner(a: int, b: int, c: int) -> bool:
        """Whether the path from a to b is steeper than the path from b to c."""
        rise_in = y[b] - y[a]  # how far the path goes up
        run_in = x[b] - x[a]  # how far it goes to the right
        rise_out = y[c] - y[b]
        run_out = x[c] - x[b]
        # This is rise_in / run_in > rise_out / run_out, with both sides multiplied by
        # both runs. So a vertical piece, whose run is 0, needs no division by 0.
        return rise_in * run_out > rise_out * run_in

    corners: list[int] = []
    for point in range(len(x)):
        while len(corners) >= 2 and not is_corner(corners[-2], corners[-1], point):
            corners.pop()  # the new point shows that the last one was no corner
        corners.append(point)
    return corners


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
        """The sum, over the thresholds, of precision times the gain in recall."""
        recall_from_zero = np.append(0, self.recall)
        gain_in_recall = np.diff(recall_from_zero)  # each value minus the one before
        return float(np.sum(self.precision * gain_in_recall))

    @property
    def break_even(self) -> float:
        """Precision, and also recall, when as many are flagged as are positive."""
        n_positives = self.counts.positives[0]  # TP + FN, the same at every threshold
        flagged = np.append(0, self.counts.tp + self.counts.fp)
        found = np.append(0, self.counts.tp)
        # Read `found` at flagged = n_positives, on a straight line between thresholds.
        found_in_top = np.interp(n_positives, flagged, found)
        return float(found_in_top / n_positives)

    def to_frame(self) -> pd.DataFrame:
        """A row for each threshold."""
        return self._frame(precision=self.precision, recall=self.recall)

    def __repr__(self) -> str:
        area = f"average precision {self.average_precision:.4f}"
        return f"PRCurve({len(self.thresholds)} points, {area})"


class LiftCurve(Curve):
    """What is found by contacting the records in order of their scores."""

    @property
    def share_contacted(self) -> Floats:
        """The share of all the records that each threshold calls positive."""
        return measures.coverage(self.counts)

    @property
    def gain(self) -> Floats:
        """The share of the positives that are among them. This is recall."""
        return measures.recall(self.counts)

    @property
    def lift(self) -> Floats:
        """How many times more positives that is than a random choice would find."""
        return self.gain / self.share_contacted

    def gain_at(self, share: float) -> float:
        """The gain from contacting this share. A tie counts in proportion."""
        check_number("share", share, 0, 1, "(]")
        contacted = np.append(0, self.share_contacted)
        return float(np.interp(share, contacted, np.append(0, self.gain)))

    def lift_at(self, share: float) -> float:
        """The lift from contacting this share."""
        return self.gain_at(share) / share

    def to_frame(self) -> pd.DataFrame:
        """A row for each threshold."""
        contacted = {"share contacted": self.share_contacted}
        return self._frame(**contacted, gain=self.gain, lift=self.lift)

    def __repr__(self) -> str:
        top = f"lift {self.lift_at(0.1):.4g} in the top tenth"
        return f"LiftCurve({len(self.thresholds)} points, {top})"


def roc_curve(y_true: Data, scores: Data, positive: Any) -> ROCCurve:
    """The ROC curve. A higher score must mean that the class `positive` is likelier.

    >>> roc_curve(["ill", "well", "ill", "well"], [0.9, 0.8, 0.7, 0.1], "ill").auc
    0.75
    """
    is_positive, scores = checked_scores(y_true, scores, positive)
    thresholds, counts = sweep(is_positive, scores)
    return ROCCurve(thresholds, counts)


def pr_curve(y_true: Data, scores: Data, positive: Any) -> PRCurve:
    """The precision-recall curve. A higher score must mean that `positive` is likelier.

    >>> curve = pr_curve(["ill", "well", "ill", "well"], [0.9, 0.8, 0.7, 0.1], "ill")
    >>> curve.average_precision
    0.8333
    """
    is_positive, scores = checked_scores(y_true, scores, positive)
    thresholds, counts = sweep(is_positive, scores)
    # At the first threshold nothing is predicted positive, so there is no precision.
    return PRCurve(thresholds[1:], counts[1:])


def lift_curve(y_true: Data, scores: Data, positive: Any) -> LiftCurve:
    """Gains and lift. A higher score must mean that `positive` is likelier.

    >>> curve = lift_curve(["yes", "no", "yes", "no"], [0.9, 0.8, 0.7, 0.1], "yes")
    >>> curve.lift.tolist()
    [2.0, 1.0, 1.333, 1.0]
    """
    is_positive, scores = checked_scores(y_true, scores, positive)
    thresholds, counts = sweep(is_positive, scores)
    # At the first threshold nobody is contacted, so there is no lift.
    return LiftCurve(thresholds[1:], counts[1:])


def multiclass_auc(y_true: Data, probabilities: Data, labels: Data) -> float:
    """The mean AUC over all ordered pairs of classes, after Hand and Till (2001).

    `probabilities` is records × classes, and `labels` names its columns.
    """
    # From here on, a class is the number of its column: 0, 1, 2, ...
    y, scores = as_columns_and_scores(y_true, probabilities, labels)
    classes = np.unique(y)  # only those that occur
    areas = []
    for positive, negative in permutations(classes, 2):  # (0, 1), (0, 2), (1, 0), ...
        in_pair = (y == positive) | (y == negative)  # | means "or"
        is_positive = y[in_pair] == positive
        scores_for_positive = scores[in_pair, positive]
        thresholds, counts = sweep(is_positive, scores_for_positive)
        curve = ROCCurve(thresholds, counts)
        areas.append(curve.auc)
    return float(np.mean(areas))


def checked_scores(y_true: Data, scores: Data, positive: Any) -> tuple[Mask, Floats]:
    """Which records are positive, and their scores."""
    classes, codes = encode_labels(y_true, "y_true")
    numbers = as_numbers(scores, "scores")
    check_lengths(y_true=codes, scores=numbers)
    check_order(y_true=y_true, scores=scores)
    require(
        len(classes) > 1,
        f"A curve needs two classes, but y_true has only one class: {listed(classes)}.",
    )
    return codes == class_position(positive, classes), numbers


def as_columns_and_scores(
    y_true: Data, probabilities: Data, labels: Data
) -> tuple[Ints, Floats]:
    """Each record's class as a position in `labels`, and records × labels of scores."""
    labels = list(labels)
    classes, codes = encode_labels(y_true, "y_true")
    require(
        len(classes) > 1,
        f"AUC needs two classes, but y_true has only one class: {listed(classes)}.",
    )
    require(
        len(set(labels)) == len(labels),
        f"labels names a class twice: {listed(labels)}.",
    )
    columns = positions(classes, labels)
    require(
        columns.min() >= 0,
        f"labels leaves out {listed(classes[columns < 0])}, which y_true has.",
    )
    check_order(y_true=y_true, probabilities=probabilities)

    named = named_columns(probabilities, labels)
    if named is not None:
        probabilities = probabilities.iloc[:, positions(labels, named)]
    shape = (len(codes), len(labels))
    require(
        np.shape(probabilities) == shape,
        f"probabilities must have shape {shape}: records × labels.",
    )
    scores = as_numbers(np.ravel(probabilities), "probabilities").reshape(shape)
    return columns[codes], scores
