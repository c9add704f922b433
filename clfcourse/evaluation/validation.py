"""Testing a model on records that it has not seen."""

from dataclasses import dataclass
from statistics import NormalDist
from typing import Any

import numpy as np
import pandas as pd

from ..classifier import clone
from ..members import scores_by_class
from ..support.arguments import check_number, check_whole, require
from ..table import (
    Data,
    Floats,
    Ints,
    Labels,
    as_column,
    check_lengths,
    class_position,
    encode_labels,
    take,
)
from .confusion import ConfusionMatrix, confusion_matrix


def shuffled_by_class(y: Data, rng: np.random.Generator) -> Ints:
    """The row numbers in random order, but with each class's rows next to each other."""
    shuffled = rng.permutation(len(y))
    group, _ = pd.factorize(np.asarray(y)[shuffled])
    return shuffled[np.argsort(group, kind="stable")]


def stratified_folds(y: Data, folds: int, rng: np.random.Generator) -> Ints:
    """Each record's fold. Dealing the classes out like cards gives every fold its share of each."""
    fold = np.empty(len(y), dtype=np.intp)
    fold[shuffled_by_class(y, rng)] = np.arange(len(y)) % folds
    return fold


def evenly_spaced(order: Ints, size: int) -> tuple[Ints, Ints]:
    """Pick `size` rows at equal steps along `order`. Returns the others, then those picked."""
    picked = np.zeros(len(order), dtype=bool)
    picked[order[(2 * np.arange(size) + 1) * len(order) // (2 * size)]] = True
    return np.flatnonzero(~picked), np.flatnonzero(picked)


def holdout(
    X: Data,
    y: Data,
    test_size: float = 1 / 3,
    random_state: int | None = 0,
    stratify: bool = True,
) -> tuple[Data, Data, Data, Data]:
    """Set aside a random share of the records: returns X_train, X_test, y_train, y_test.

    With `stratify`, each class has the same share of both parts, as nearly as whole records allow.

    >>> holdout([[1], [2], [3], [4], [5], [6]], list("aaabbb"))[3]
    ['a', 'b']
    """
    target = as_column(y, "y")
    check_lengths(X=X, y=target)
    require(
        target.notna().all(),
        f"y has a missing label at position {target.isna().argmax()}.",
    )
    check_number("test_size", test_size, 0, 1, "()")
    size = round(test_size * len(target))
    require(
        0 < size < len(target),
        f"test_size={test_size:g} of {len(target)} rows leaves one part empty.",
    )
    rng = np.random.default_rng(random_state)
    order = shuffled_by_class(target, rng) if stratify else rng.permutation(len(target))
    train, test = evenly_spaced(order, size)
    return take(X, train), take(X, test), take(y, train), take(y, test)


@dataclass(frozen=True, eq=False, repr=False)
class CrossValidation:
    """For every record, in the order given, the verdict of the model that was trained without it."""

    actual: Labels
    predictions: Labels
    fold: Ints
    classes: Labels
    class_scores: Floats

    @property
    def confusion(self) -> ConfusionMatrix:
        """One matrix pooled over the folds, so that a fold with no positives does no harm."""
        return confusion_matrix(self.actual, self.predictions, self.classes)

    def scores_for(self, label: Any) -> Floats:
        """Each record's score for one class: what a threshold or a curve needs."""
        return self.class_scores[:, class_position(label, self.classes)]

    def __repr__(self) -> str:
        return f"CrossValidation({self.fold.max() + 1} folds, accuracy {self.confusion.accuracy:.4f})"


def cross_validate(
    model: Any, X: Data, y: Data, folds: int = 10, random_state: int | None = 0
) -> CrossValidation:
    """Stratified k-fold cross-validation: each fold is predicted by a fresh model fitted to the others."""
    classes, codes = checked_folds(X, y, folds)
    actual, fold = (
        classes[codes],
        stratified_folds(codes, folds, np.random.default_rng(random_state)),
    )
    predictions, scores = np.empty_like(actual), np.empty((len(actual), len(classes)))
    for k in range(folds):
        train, test = np.flatnonzero(fold != k), np.flatnonzero(fold == k)
        fitted = clone(model)
        fitted.fit(take(X, train), actual[train])
        predictions[test] = fitted.predict(take(X, test))
        scores[test] = scores_by_class(fitted, take(X, test), classes)
    return CrossValidation(actual, predictions, fold, classes, scores)


def checked_folds(X: Data, y: Data, folds: int) -> tuple[Labels, Ints]:
    """The encoded labels, once it is sure that they can be dealt into so many folds."""
    classes, codes = encode_labels(y)
    check_lengths(X=X, y=codes)
    check_whole("folds", folds, least=2)
    require(folds <= len(codes), f"folds={folds} is more than the {len(codes)} rows.")
    return classes, codes


def wilson_interval(
    correct: float, n: float, level: float = 0.95
) -> tuple[float, float]:
    """The true accuracies under which `correct` out of `n` is no surprise, after Wilson (1927).

    >>> wilson_interval(80, 100)
    (0.7112, 0.8666)
    """
    check_number("n", n, ends="(]")
    check_number("correct", correct, 0, n)
    require(
        float(correct).is_integer(),
        f"correct is a count of records, not a share such as {correct}.",
    )
    check_number("level", level, 0, 1, "()")
    correct, n, z = float(correct), float(n), NormalDist().inv_cdf((1 + level) / 2)
    centre = (correct + z**2 / 2) / (n + z**2)
    half_width = z * (correct * (n - correct) / n + z**2 / 4) ** 0.5 / (n + z**2)
    return (centre - half_width if correct > 0 else 0.0), (
        centre + half_width if correct < n else 1.0
    )
