"""Testing a model on records that it has not seen."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist
from typing import Any

import numpy as np
import pandas as pd

from ..classifier import MANY_CLASSES, check_number_of_classes
from ..fitting import Dataset, fit_copy, scores_by_class
from ..support.arguments import check_number, check_whole, require
from ..support.arrays import Data, Floats, Ints, Labels, count_pairs
from ..support.columns import as_column, check_lengths, check_order, take
from ..support.labels import class_position
from .confusion import ConfusionMatrix, confusion_matrix
from .curves import ROCCurve, roc_curve


def shuffled_by_class(y: Data, rng: np.random.Generator) -> Ints:
    """The row numbers in random order, but with each class's rows together."""
    shuffled = rng.permutation(len(y))
    class_numbers, _ = pd.factorize(np.asarray(y)[shuffled])
    # A stable sort keeps the random order within each class.
    return shuffled[np.argsort(class_numbers, kind="stable")]


def stratified_folds(y: Data, folds: int, rng: np.random.Generator) -> Ints:
    """Each record's fold. Every fold gets its share of each class."""
    order = shuffled_by_class(y, rng)
    fold = np.empty(len(y), dtype=np.intp)
    fold[order] = np.arange(len(y)) % folds  # 0, 1, 2, ..., 0, 1, 2, ... in that order
    return fold


def grouped_folds(y: Ints, groups: Ints, folds: int, rng: np.random.Generator) -> Ints:
    """Each record's fold. All the records of a group are in the same fold.

    `y` and `groups` hold numbers from 0. From the largest group down, each goes to
    the fold that so far has the least of its classes.
    """
    counts = count_pairs(groups, y, shape=(groups.max() + 1, y.max() + 1))
    group_shares = counts / counts.sum(axis=0)  # groups × classes
    fold_shares = np.zeros((folds, counts.shape[1]))  # folds × classes
    fold_of_group = np.empty(len(counts), dtype=np.intp)
    for group in largest_first(counts.sum(axis=1), rng):
        fold = fold_with_least_of(group_shares[group], fold_shares)
        fold_of_group[group] = fold
        fold_shares[fold] += group_shares[group]
    return fold_of_group[groups]


def largest_first(sizes: Ints, rng: np.random.Generator) -> list[int]:
    """The groups' numbers, from the largest. Equal groups are in random order."""
    shuffled = rng.permutation(len(sizes)).tolist()
    return sorted(shuffled, key=lambda group: -sizes[group])


def fold_with_least_of(group: Floats, folds: Floats) -> int:
    """The fold that has least of a group's classes; of equals, the emptiest."""
    overlap = folds @ group  # one number for each fold
    fullness = folds.sum(axis=1)
    return min(range(len(folds)), key=lambda k: (overlap[k], fullness[k]))


def choose_folds(data: Dataset, folds: int, rng: np.random.Generator) -> Ints:
    """Each record's fold: stratified, and if there are groups, with each kept whole."""
    check_can_cross_validate(data, folds)
    if data.groups is None:
        return stratified_folds(data.codes, folds, rng)
    # A part of the data may lack some classes or groups, so number them again.
    _, codes = np.unique(data.codes, return_inverse=True)
    names, groups = np.unique(data.groups, return_inverse=True)
    require(folds <= len(names), f"folds={folds} is more than the {len(names)} groups.")
    return grouped_folds(codes, groups, folds, rng)


def check_can_cross_validate(data: Dataset, folds: int) -> None:
    check_whole("folds", folds, least=2)
    require(folds <= len(data), f"folds={folds} is more than the {len(data)} rows.")
    n_classes = len(data.classes)
    require(
        n_classes <= max(MANY_CLASSES, len(data) / 2),
        f"y has {n_classes:,} classes in {len(data):,} rows, so most of them cannot be "
        "both learned and tested. An identifier or a measurement is not a class.",
    )
    check_number_of_classes(len(data), n_classes, "cross-validation")


def pick_evenly(order: Ints, size: int) -> tuple[Ints, Ints]:
    """Pick `size` rows at equal steps along `order`: the others, then those picked."""
    # Cut `order` into `size` equal stretches, and take the middle of each.
    odd_numbers = 2 * np.arange(size) + 1
    middles = odd_numbers * len(order) // (2 * size)
    is_picked = np.zeros(len(order), dtype=bool)
    is_picked[order[middles]] = True
    return np.flatnonzero(~is_picked), np.flatnonzero(is_picked)


def holdout(
    X: Data,
    y: Data,
    test_size: float = 1 / 3,
    random_state: int | None = 0,
    stratify: bool = True,
) -> tuple[Data, Data, Data, Data]:
    """Set aside a random share of the records: X_train, X_test, y_train, y_test.

    With `stratify`, each class has the same share of both parts, as nearly as whole
    records allow.

    >>> holdout([[1], [2], [3], [4], [5], [6]], list("aaabbb"))[3]
    ['a', 'b']
    """
    target, n_test = checked_holdout(X, y, test_size)
    rng = np.random.default_rng(random_state)
    if stratify:
        order = shuffled_by_class(target, rng)
    else:
        order = rng.permutation(len(target))
    train, test = pick_evenly(order, n_test)
    return take(X, train), take(X, test), take(y, train), take(y, test)


def checked_holdout(X: Data, y: Data, test_size: float) -> tuple[pd.Series, int]:
    """y as a column, and the number of test records."""
    target = as_column(y, "y")
    check_lengths(X=X, y=target)
    check_order(X=X, y=y)
    require(
        target.notna().all(),
        f"y has a missing label at position {target.isna().argmax()}.",
    )
    check_number("test_size", test_size, 0, 1, "()")
    n_test = round(test_size * len(target))
    require(
        0 < n_test < len(target),
        f"test_size={test_size:g} of {len(target)} rows leaves one part empty.",
    )
    return target, n_test


@dataclass(frozen=True, eq=False, repr=False)
class CrossValidation:
    """For every record, the answer of the model that was trained without it.

    The records are in the order in which they were given.
    """

    actual: Labels
    predictions: Labels
    fold: Ints
    classes: Labels
    class_scores: Floats  # records × classes

    @property
    def confusion(self) -> ConfusionMatrix:
        """One matrix for all the folds, so a fold with no positives does no harm."""
        return confusion_matrix(self.actual, self.predictions, self.classes)

    def scores_for(self, label: Any) -> Floats:
        """Each record's score for one class: what a threshold or a curve needs."""
        return self.class_scores[:, class_position(label, self.classes)]

    @property
    def by_fold(self) -> list["CrossValidation"]:
        """The same results, for each fold alone."""
        parts = []
        for k in np.unique(self.fold):
            rows = self.fold == k
            labels = self.actual[rows], self.predictions[rows]
            scores = self.class_scores[rows]
            parts.append(
                CrossValidation(*labels, self.fold[rows], self.classes, scores)
            )
        return parts

    def roc_curves(self, positive: Any) -> list[ROCCurve]:
        """The ROC curve of each fold that has both positives and negatives."""
        class_position(positive, self.classes)
        curves = []
        for part in self.by_fold:
            is_positive = part.actual == positive
            if is_positive.any() and not is_positive.all():
                scores = part.scores_for(positive)
                curves.append(roc_curve(part.actual, scores, positive))
        return curves

    def auc(self, positive: Any) -> float:
        """The mean AUC of the folds, or NaN if none has positives and negatives.

        One curve for all the folds would rank the scores of different models. A fold
        with more positives leaves fewer to learn from, and so gets lower scores.
        """
        areas = [curve.auc for curve in self.roc_curves(positive)]
        return float(np.mean(areas)) if areas else np.nan

    def __repr__(self) -> str:
        n_folds = len(np.unique(self.fold))
        accuracy = self.confusion.accuracy
        return f"CrossValidation({n_folds} folds, accuracy {accuracy:.4f})"


def cross_validate(
    model: Any,
    X: Data,
    y: Data,
    folds: int = 10,
    random_state: int | None = 0,
    groups: Data = None,  # each record's group, if no group may be split
) -> CrossValidation:
    """Predict each stratified fold with a new model, fitted to the other folds."""
    data = Dataset.of(X, y, groups)
    rng = np.random.default_rng(random_state)
    fold = choose_folds(data, folds, rng)
    predictions = np.empty_like(data.y)
    scores = np.empty((len(data), len(data.classes)))  # records × classes
    for k in range(folds):
        train = np.flatnonzero(fold != k)  # row numbers
        test = np.flatnonzero(fold == k)
        new_model = fit_copy(model, data[train])
        X_test = data[test].X
        predictions[test] = new_model.predict(X_test)
        scores[test] = scores_by_class(new_model, X_test, data.classes)
    return CrossValidation(data.y, predictions, fold, data.classes, scores)


def cross_validate_each(
    models: Iterable[Any], data: Dataset, folds: int, random_state: int | None
) -> Iterator[CrossValidation]:
    """Cross-validate several models on the same folds."""
    seed = fixed_seed(random_state)
    for model in models:
        yield cross_validate(model, data.X, data.y, folds, seed, data.groups)


def fixed_seed(random_state: int | None) -> int:
    """A seed that gives the same folds each time that it is used."""
    if random_state is None:
        return int(np.random.default_rng().integers(2**31))
    return random_state


def wilson_interval(
    correct: float, n: float, level: float = 0.95
) -> tuple[float, float]:
    """The true accuracies that could well give `correct` out of `n`.

    After Wilson (1927).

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
    correct = float(correct)
    n = float(n)

    z = NormalDist().inv_cdf((1 + level) / 2)  # 1.96 for the level 0.95
    centre = (correct + z**2 / 2) / (n + z**2)
    variance = correct * (n - correct) / n
    half_width = z * sqrt(variance + z**2 / 4) / (n + z**2)
    # At the two extremes the formula gives 0 and 1, but only up to rounding.
    low = centre - half_width if correct > 0 else 0.0
    high = centre + half_width if correct < n else 1.0
    return low, high
