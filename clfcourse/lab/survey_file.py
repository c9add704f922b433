"""A first look at a table of your own.

It compares the course's classifiers, and gives RIPPER's rules.
"""

import warnings
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np
import pandas as pd

from ..classifier import Classifier
from ..evaluation.validation import CrossValidation, holdout
from ..models.bayes import NaiveBayes
from ..models.boosting import AdaBoost
from ..models.ensemble import Bagging
from ..models.linear import LogisticRegression
from ..models.neighbors import KNN
from ..models.svm import SVM
from ..models.tree import DecisionTree
from ..rules.one_r import OneR
from ..rules.ripper import RIPPER
from ..support.arguments import listed, require
from ..support.labels import class_position
from ..support.markup import Report, Shown
from .compare_models import FOR_POSITIVE, OTHER_CRITERIA, judge, measures
from .leaks import leak_warnings

FOLDS = 5
# Limits of the sample that a larger table is judged on.
MOST_ROWS = 3000
MOST_CELLS = 100_000
LEAST_ROWS = 200
MOST_VALUES = 200
MOST_CLASSES = 20
MOST_COLUMNS = 2000
SLOW_WITH_MANY_CLASSES = ("RIPPER", "SVM", "bagging")


def usual_models(rows: int) -> dict[str, Classifier]:
    return {
        "1R": OneR(),
        "tree": DecisionTree(),
        "RIPPER": RIPPER(),
        "kNN": KNN(k=max(1, min(5, rows // 2))),
        "naive Bayes": NaiveBayes(),
        "logistic": LogisticRegression(),
        "SVM": SVM(),
        "bagging": Bagging(n_estimators=11),
        "AdaBoost": AdaBoost(),
    }


@dataclass(frozen=True, eq=False, repr=False)
class Survey(Shown):
    """The records that were used, the models, how they did, and what was left out."""

    X: pd.DataFrame
    y: pd.Series
    models: dict[str, Classifier]
    results: pd.DataFrame
    validations: dict[str, CrossValidation]  # of each model that did not fail
    positive: Any
    notes: list[str]
    leaks: list[str]
    _fitted: dict[str, Classifier] = field(default_factory=dict)

    def _table_format(self) -> dict[str, Any]:
        return Report()._table_format()

    def _parts(self) -> list[Any]:
        table = pd.DataFrame(self.results)
        method = (
            f"By {folds_for(self.y)}-fold cross-validation. Where p is above 0.05, the "
            "gap to the best may be luck."
        )
        if self.positive is not None:
            method += (
                " Precision, recall, AUC and average precision are for the class "
                f"{self.positive!r}."
            )
        return [
            *self.leaks,
            *self.notes,
            method,
            table.drop(columns=OTHER_CRITERIA),
            "Fitted to all of these records:",
            table[OTHER_CRITERIA[:-1]],
            *(f"{name}: {note}" for name, note in table["note"].items() if note),
        ]

    def for_class(self, positive: Any) -> Self:
        """The same survey with another positive class, or none. Nothing is refitted."""
        check_in_sample(positive, self.y)
        table = pd.DataFrame(self.results).drop(columns=FOR_POSITIVE, errors="ignore")
        if positive is not None:
            with warnings.catch_warnings(action="ignore"):  # the table says "undefined"
                rows = {
                    name: measures(result, positive, costs=None)
                    for name, result in self.validations.items()
                }
            table = table.join(pd.DataFrame.from_dict(rows, "index")[FOR_POSITIVE])
        return replace(self, results=Report(table), positive=positive)

    def fitted(self, name: str) -> Any:
        """One of the models, fitted to all of these records on first use."""
        if name not in self._fitted:
            self._fitted[name] = self.models[name].fit(self.X, self.y)
        return self._fitted[name]

    def rules(self) -> Any:
        """RIPPER's rules for these records, unless it was left out or failed."""
        if "RIPPER" not in self.validations:
            return "RIPPER was left out."
        return self.fitted("RIPPER").rules_


def survey(
    X: pd.DataFrame,
    y: pd.Series,
    positive: Any = None,
    progress: bool = True,
) -> Survey:
    """Compare the usual models on a table from `read_table`.

    The table is cut down to what they can do in a few minutes.
    """
    if positive is not None:
        class_position(positive, np.unique(y))  # a mistyped one is refused at once
    notes: list[str] = []
    models = usual_models(len(y))
    X = usable_columns(X, notes)
    rows = sample_size(X)
    if len(y) > rows:
        notes.append(
            f"Every model gets the same stratified sample of {rows:,} of the "
            f"{len(y):,} records."
        )
        _, X, _, y = holdout(X, y, rows / len(y))
        check_in_sample(positive, y)
    if y.nunique() > MOST_CLASSES:
        notes.append(
            f"Left out as too slow for {y.nunique()} classes: "
            f"{', '.join(SLOW_WITH_MANY_CLASSES)}."
        )
        for name in SLOW_WITH_MANY_CLASSES:
            del models[name]
    folds = folds_for(y)
    results, validations = judge(models, X, y, folds, progress=progress)
    leaks = leak_warnings(X, y, folds)
    found = Survey(X, y, models, results, validations, None, notes, leaks)
    return found.for_class(positive)


def sample_size(X: pd.DataFrame) -> int:
    rows_that_fit = MOST_CELLS // max(1, X.shape[1])  # every column may be left out
    return min(len(X), max(LEAST_ROWS, min(MOST_ROWS, rows_that_fit)))


def usual_positive(X: pd.DataFrame, y: pd.Series) -> Any:
    """The rarest class of which the survey will have more than one record."""
    in_sample = y.value_counts() * sample_size(X) / len(y)
    enough = in_sample[in_sample >= 2]
    return enough.idxmin() if len(enough) else in_sample.idxmax()


def folds_for(y: pd.Series) -> int:
    return min(FOLDS, len(y))


def usable_columns(X: pd.DataFrame, notes: list[str]) -> pd.DataFrame:
    unsuitable = X.attrs.get("unsuitable", [])
    if unsuitable:
        notes.append(
            "Left out of the comparison as free text, identifiers or dates: "
            f"{listed(unsuitable)}."
        )
    X = X.drop(columns=unsuitable)
    X.attrs = {}
    nominal = X.select_dtypes(exclude="number")
    crowded = [name for name in nominal if X[name].nunique() > MOST_VALUES]
    if crowded:
        notes.append(
            f"Left out of the comparison for having over {MOST_VALUES} categories: "
            f"{listed(crowded)}."
        )
    X = X.drop(columns=crowded)
    require(X.shape[1], "No column is left to learn from. " + " ".join(notes))
    require(
        X.shape[1] <= MOST_COLUMNS,
        f"There are {X.shape[1]:,} attributes, and the limit here is {MOST_COLUMNS:,}.",
    )
    return X


def check_in_sample(positive: Any, y: pd.Series) -> None:
    require(
        positive is None or positive in set(y),
        f"The class {positive!r} is too rare for a sample of {len(y):,}. Choose "
        "another positive class.",
    )
