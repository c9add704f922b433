"""The confusion matrix: which class each class was predicted as."""

from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from ..support.arguments import listed, plain, require, warn
from ..support.arrays import Data, Floats, Ints, Value
from ..support.columns import as_numbers, check_lengths, check_order
from ..support.labels import class_position, encode_labels, positions, sorted_classes
from ..support.markup import Report, Shown, name_of, number
from .counts import Counts, ratio
from .measures import f_score, precision, recall, specificity

Measure = Callable[[Counts], Value]
Costs: TypeAlias = Mapping[tuple[Any, Any], float] | pd.DataFrame

MOST_CLASSES = 5000
REPORTED: dict[str, Measure] = {
    "precision": precision,
    "recall": recall,
    "specificity": specificity,
    "F1": f_score,
}


class UndefinedMeasureWarning(UserWarning):
    """A measure came to 0/0 for some class, and an average counted it as 0."""


class ConfusionMatrix(Shown):
    """`matrix[i, j]` counts the records of class `labels[i]` predicted as `labels[j]`.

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
        cells = as_numbers(self.matrix.ravel(), "The matrix")
        require(cells.min() >= 0, "A count cannot be negative.")

    def _each_against_the_rest(self) -> Counts:
        """Counts with one entry for each class, in which that class is positive."""
        matrix = self.matrix.astype(float)
        tp = matrix.diagonal()
        fp = matrix.sum(axis=0) - tp  # the rest of the class's column
        fn = matrix.sum(axis=1) - tp  # the rest of its row
        tn = matrix.sum() - tp - fp - fn
        tn = np.maximum(tn, 0)  # with fractional counts, rounding can leave it below 0
        return Counts(tp=tp, fp=fp, fn=fn, tn=tn)

    def counts(self, positive: Any) -> Counts:
        """The four counts, with one class as positive and all others as negative."""
        position = class_position(positive, self.labels)
        return self._each_against_the_rest()[position]

    def per_class(self, measure: Measure) -> pd.Series:
        """The measure with each class in turn as positive."""
        values = measure(self._each_against_the_rest())
        return pd.Series(values, index=self.labels, name=name_of(measure))

    def macro(self, measure: Measure) -> float:
        """Measure each class, then average. Every class counts equally."""
        values = self.per_class(measure)
        for reason in why_undefined(measure, values):
            warn(reason, UndefinedMeasureWarning)
        return float(values.fillna(0).mean())

    def micro(self, measure: Measure) -> float:
        """Add up the classes' counts, then measure. Every record counts equally."""
        each = self._each_against_the_rest()
        total = Counts(each.tp.sum(), each.fp.sum(), each.fn.sum(), each.tn.sum())
        return float(measure(total))

    @property
    def accuracy(self) -> float:
        """The share of the records that lie on the diagonal."""
        matrix = self.matrix.astype(float)
        return float(ratio(matrix.diagonal().sum(), matrix.sum()))

    @property
    def g_mean(self) -> float:
        """The geometric mean of the recalls of the classes that occur."""
        recalls = self.per_class(recall).dropna()
        if recalls.empty:
            return np.nan
        roots = recalls ** (1 / len(recalls))
        return float(roots.prod())

    def _class_shares(self) -> tuple[Floats, Floats]:
        """Each class's share of the truth, and its share of the predictions."""
        matrix = self.matrix.astype(float)
        actual = ratio(matrix.sum(axis=1), matrix.sum())
        predicted = ratio(matrix.sum(axis=0), matrix.sum())
        return actual, predicted

    @property
    def kappa(self) -> float:
        """How far accuracy has come from chance towards 1, after Cohen (1960)."""
        actual, predicted = self._class_shares()
        chance = actual @ predicted
        return float(ratio(self.accuracy - chance, 1 - chance))

    @property
    def mcc(self) -> float:
        """The correlation between truth and prediction, after Gorodkin (2004)."""
        actual, predicted = self._class_shares()
        covariance = self.accuracy - actual @ predicted
        variance_actual = 1 - actual @ actual
        variance_predicted = 1 - predicted @ predicted
        spread = np.sqrt(variance_actual * variance_predicted)
        return float(covariance / spread) if spread > 0 else np.nan

    def cost(self, costs: Costs) -> float:
        """The total cost of all the predictions.

        `costs` is {(actual, predicted): cost}, or a DataFrame whose rows are the
        actual classes. A pair that is not listed costs nothing.
        """
        prices = cost_matrix(costs, self.labels)  # an array laid out like self.matrix
        cost_of_each_cell = self.matrix * prices
        return float(cost_of_each_cell.sum())

    def report(self) -> pd.DataFrame:
        """The usual measures: a row for each class, then macro and micro averages."""
        columns = {}
        undefined = []
        for name, measure in REPORTED.items():
            values = self.per_class(measure)
            columns[name] = [*values, values.fillna(0).mean(), self.micro(measure)]
            undefined += why_undefined(measure, values)
        n_records = self.matrix.sum()
        columns["records"] = [*self.matrix.sum(axis=1), n_records, n_records]

        report = Report(columns, [*self.labels, "macro average", "micro average"])
        report.attrs["notes"] = [self._overall(), *undefined]
        return report

    def _overall(self) -> str:
        """The measures of the whole matrix, as a sentence."""
        values = {
            "Accuracy": self.accuracy,
            "G-mean": self.g_mean,
            "MCC": self.mcc,
            "kappa": self.kappa,
        }
        shown = [f"{name} {number(round(value, 3))}" for name, value in values.items()]
        return ", ".join(shown) + "."

    def to_frame(self) -> pd.DataFrame:
        """The matrix with labelled axes."""
        rows = pd.Index(self.labels, name="actual")
        columns = pd.Index(self.labels, name="predicted")
        return pd.DataFrame(self.matrix, rows, columns)

    def _parts(self) -> list[Any]:
        return [self.to_frame()]


def confusion_matrix(
    y_true: Data, y_pred: Data, labels: Data = None
) -> ConfusionMatrix:
    """Count every pair of actual class (the row) and predicted class (the column).

    >>> confusion_matrix(["a", "a", "a", "b"], ["a", "a", "b", "b"]).matrix.tolist()
    [[2, 1], [0, 1]]
    """
    # The classes are numbered 0, 1, ... in the order of `labels`, or else sorted.
    # That gives each record a row number and a column number.
    labels, row, column = number_the_classes(y_true, y_pred, labels)
    n_classes = len(labels)
    cell_of_record = row * n_classes + column
    n_cells = n_classes * n_classes
    # minlength asks for a count of every cell, even if the last ones are empty.
    count_of_cell = np.bincount(cell_of_record, minlength=n_cells)
    matrix = count_of_cell.reshape(n_classes, n_classes)
    return ConfusionMatrix(matrix, labels)


def number_the_classes(
    y_true: Data, y_pred: Data, labels: Data
) -> tuple[list[Any], Ints, Ints]:
    """All the labels, and each record's actual and predicted position among them."""
    true_classes, true_codes = encode_labels(y_true, "y_true")
    predicted_classes, predicted_codes = encode_labels(y_pred, "y_pred")
    check_lengths(y_true=true_codes, y_pred=predicted_codes)
    check_order(y_true=y_true, y_pred=y_pred)

    classes = sorted_classes([*true_classes, *predicted_classes], "y_true and y_pred")
    require(
        len(classes) <= MOST_CLASSES,
        f"There are {len(classes)} distinct labels. Are these classes?",
    )
    labels = list(classes if labels is None else labels)
    left_out = classes[positions(classes, labels) < 0]
    require(
        len(left_out) == 0,
        f"labels leaves out {listed(left_out)}, which the data has.",
    )
    actual = positions(true_classes, labels)[true_codes]
    predicted = positions(predicted_classes, labels)[predicted_codes]
    return labels, actual, predicted


def cost_matrix(costs: Costs, labels: Data) -> Floats:
    """Costs as an array, actual × predicted, in the order of `labels`."""
    matrix = np.zeros((len(labels), len(labels)))
    for (actual, predicted), cost in costs_by_pair(costs).items():
        row = class_position(actual, labels)
        column = class_position(predicted, labels)
        name = f"The cost of {(actual, predicted)!r}"
        matrix[row, column] = as_numbers([cost], name)[0]
    return matrix


def costs_by_pair(costs: Costs) -> Mapping[tuple[Any, Any], float]:
    if isinstance(costs, pd.DataFrame):
        by_pair = {}
        for predicted, column in costs.items():
            for actual, cost in column.items():
                by_pair[actual, predicted] = cost
        return by_pair
    if isinstance(costs, Mapping) and all(map(is_pair, costs)):
        return costs
    raise ValueError(
        "costs must name its classes: {(actual, predicted): cost}, "
        "or a labelled DataFrame."
    )


def is_pair(key: Any) -> bool:
    return isinstance(key, tuple) and len(key) == 2


def why_undefined(measure: Measure, values: pd.Series) -> list[str]:
    """A sentence for each class whose value is 0/0."""
    reason = getattr(measure, "undefined_if", "it comes to 0/0")
    return [
        f"With {label!r} as the positive class, {name_of(measure)} is undefined: "
        f"{reason}. The macro average counts it as 0."
        for label in values.index[values.isna()]
    ]
