"""The confusion matrix: what each class was taken for."""

import warnings
from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from ..support.arguments import listed, plain, require
from ..support.markup import Report, Shown, name_of, number
from ..table import (
    Data,
    Floats,
    as_numbers,
    check_lengths,
    class_position,
    encode_labels,
    positions,
    sorted_classes,
)
from .counts import Counts, Value, ratio
from .measures import f_score, precision, recall, specificity

Measure = Callable[[Counts], Value]
Costs: TypeAlias = Mapping[tuple[Any, Any], float] | pd.DataFrame


class UndefinedMeasureWarning(UserWarning):
    """A measure came to 0/0 for some class, and an average counted it as 0."""


class ConfusionMatrix(Shown):
    """`matrix[i, j]` counts the records of class `labels[i]` that were predicted as `labels[j]`.

    >>> ConfusionMatrix([[6, 4], [9, 81]], ["ill", "well"]).counts("ill")
    Counts(tp=6, fp=9, fn=4, tn=81)
    """

    def __init__(self, matrix: Data, labels: Data) -> None:
        self.matrix = np.array(matrix)
        self.labels = [plain(label) for label in labels]
        size = len(self.labels)
        require(
            len(set(self.labels)) == size,
            f"labels names a class twice: {listed(self.labels)}.",
        )
        require(
            self.matrix.shape == (size, size),
            f"{size} labels need a {size} × {size} matrix.",
        )
        require(
            as_numbers(self.matrix.ravel(), "The matrix").min() >= 0,
            "A count cannot be negative.",
        )

    def _each_against_the_rest(self) -> Counts:
        """Counts whose fields have one entry for each class, taking that class as positive."""
        matrix = self.matrix.astype(float)
        tp = matrix.diagonal()
        fp, fn = matrix.sum(axis=0) - tp, matrix.sum(axis=1) - tp
        return Counts(
            tp=tp, fp=fp, fn=fn, tn=np.maximum(matrix.sum() - tp - fp - fn, 0)
        )

    def counts(self, positive: Any) -> Counts:
        """The four counts, with one class as positive and all the others as negative."""
        return self._each_against_the_rest()[class_position(positive, self.labels)]

    def per_class(self, measure: Measure) -> pd.Series:
        """The measure with each class in turn as positive."""
        return pd.Series(
            measure(self._each_against_the_rest()), self.labels, name=name_of(measure)
        )

    def macro(self, measure: Measure) -> float:
        """Measure each class, then average: every class has an equal say."""
        values = self.per_class(measure)
        for reason in why_undefined(measure, values):
            warnings.warn(reason, UndefinedMeasureWarning, stacklevel=2)
        return float(values.fillna(0).mean())

    def micro(self, measure: Measure) -> float:
        """Add up the classes' counts, then measure: every record has an equal say."""
        each = self._each_against_the_rest()
        return float(
            measure(Counts(each.tp.sum(), each.fp.sum(), each.fn.sum(), each.tn.sum()))
        )

    @property
    def accuracy(self) -> float:
        """The share of the records that lie on the diagonal."""
        return self.micro(recall)

    @property
    def g_mean(self) -> float:
        """The geometric mean of the recalls of the classes that occur."""
        recalls = self.per_class(recall).dropna()
        return (
            float(np.prod(recalls ** ratio(1, len(recalls))))
            if len(recalls)
            else np.nan
        )

    def _margins(self) -> tuple[Floats, Floats]:
        """Each class's share of the truth, and its share of the predictions."""
        matrix = self.matrix.astype(float)
        return ratio(matrix.sum(axis=1), matrix.sum()), ratio(
            matrix.sum(axis=0), matrix.sum()
        )

    @property
    def kappa(self) -> float:
        """The share of the way from chance agreement to full agreement, after Cohen (1960)."""
        actual, predicted = self._margins()
        chance = actual @ predicted
        return float(ratio(self.accuracy - chance, 1 - chance))

    @property
    def mcc(self) -> float:
        """The correlation between truth and prediction; for many classes, after Gorodkin (2004)."""
        actual, predicted = self._margins()
        spread = np.sqrt((1 - actual @ actual) * (1 - predicted @ predicted))
        return (
            float((self.accuracy - actual @ predicted) / spread)
            if spread > 0
            else np.nan
        )

    def cost(self, costs: Costs) -> float:
        """The total cost, from {(actual, predicted): cost} or a DataFrame whose rows are actual.

        A pair that is not listed costs nothing.
        """
        return float((self.matrix * cost_matrix(costs, self.labels)).sum())

    def report(self) -> pd.DataFrame:
        """The usual measures: a row for each class, then their macro and micro averages."""
        measures = {
            "precision": precision,
            "recall": recall,
            "specificity": specificity,
            "F1": f_score,
        }
        each = pd.DataFrame(
            {name: self.per_class(measure) for name, measure in measures.items()}
        )
        micro = [self.micro(measure) for measure in measures.values()]
        rows = [*self.labels, "macro average", "micro average"]
        report = Report(
            np.vstack([each, each.fillna(0).mean(), micro]), rows, list(measures)
        )
        report["records"] = [
            *self.matrix.sum(axis=1),
            self.matrix.sum(),
            self.matrix.sum(),
        ]
        overall = {
            "Accuracy": self.accuracy,
            "G-mean": self.g_mean,
            "MCC": self.mcc,
            "kappa": self.kappa,
        }
        report.attrs["notes"] = [
            ", ".join(
                f"{name} {number(round(value, 3))}" for name, value in overall.items()
            )
            + ".",
            *(
                reason
                for name in measures
                for reason in why_undefined(measures[name], each[name])
            ),
        ]
        return report

    def to_frame(self) -> pd.DataFrame:
        """The matrix with labelled axes."""
        rows, columns = (
            pd.Index(self.labels, name="actual"),
            pd.Index(self.labels, name="predicted"),
        )
        return pd.DataFrame(self.matrix, rows, columns)

    def _parts(self) -> list[Any]:
        return [self.to_frame()]


def confusion_matrix(
    y_true: Data, y_pred: Data, labels: Data = None
) -> ConfusionMatrix:
    """Count every pair of actual class (the row) and predicted class (the column).

    >>> confusion_matrix(list("aaab"), list("aabb")).matrix.tolist()
    [[2, 1], [0, 1]]
    """
    true_classes, actual = encode_labels(y_true, "y_true")
    predicted_classes, predicted = encode_labels(y_pred, "y_pred")
    check_lengths(y_true=actual, y_pred=predicted)
    labels = all_labels([*true_classes, *predicted_classes], labels)
    row, column = (
        positions(true_classes, labels)[actual],
        positions(predicted_classes, labels)[predicted],
    )
    size = len(labels)
    return ConfusionMatrix(
        np.bincount(row * size + column, minlength=size**2).reshape(size, size), labels
    )


def all_labels(occurring: Data, labels: Data) -> list[Any]:
    """The caller's labels, which must hold every class that occurs; without any, those classes."""
    classes = sorted_classes(occurring, "y_true and y_pred")
    require(
        len(classes) <= 5000,
        f"There are {len(classes)} distinct labels. Are these classes?",
    )
    labels = list(classes if labels is None else labels)
    left_out = classes[positions(classes, labels) < 0]
    require(
        len(left_out) == 0, f"labels leaves out {listed(left_out)}, which the data has."
    )
    return labels


def cost_matrix(costs: Costs, labels: Data) -> Floats:
    """Costs as an array whose rows and columns follow `labels`."""
    if isinstance(costs, pd.DataFrame):
        costs = {
            (a, p): cost for p, column in costs.items() for a, cost in column.items()
        }
    named = isinstance(costs, Mapping) and all(
        isinstance(pair, tuple) and len(pair) == 2 for pair in costs
    )
    require(
        named,
        "costs must name its classes: {(actual, predicted): cost}, or a labelled DataFrame.",
    )
    matrix = np.zeros((len(labels), len(labels)))
    for (actual, predicted), cost in costs.items():
        cell = class_position(actual, labels), class_position(predicted, labels)
        matrix[cell] = as_numbers([cost], f"The cost of {(actual, predicted)!r}")[0]
    return matrix


def why_undefined(measure: Measure, values: pd.Series) -> list[str]:
    """A sentence for each class whose value is 0/0."""
    reason = getattr(measure, "undefined_if", "it comes to 0/0")
    verdict = (
        f"{name_of(measure)} is undefined: {reason}. The macro average counts it as 0."
    )
    return [
        f"With {label!r} as the positive class, {verdict}"
        for label in values.index[values.isna()]
    ]
