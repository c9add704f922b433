"""A first look at a table of your own.

It compares the course's classifiers, and gives RIPPER's rules.
"""

from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from ..classifier import Classifier
from ..evaluation.validation import holdout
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
from ..support.markup import Report, Shown
from .compare_models import OTHER_CRITERIA, compare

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
    notes: list[str]
    _fitted: dict[str, Classifier] = field(default_factory=dict, init=False)

    def _table_format(self) -> dict[str, Any]:
        return Report()._table_format()

    def _parts(self) -> list[Any]:
        table = pd.DataFrame(self.results)
        return [
            *self.notes,
            f"By {min(FOLDS, len(self.y))}-fold cross-validation. Where p is above "
            "0.05, the gap to the best may be luck.",
            table.drop(columns=OTHER_CRITERIA),
            "Fitted to all of these records:",
            table[OTHER_CRITERIA[:-1]],
            *(f"{name}: {note}" for name, note in table["note"].items() if note),
        ]

    def fitted(self, name: str) -> Any:
        """One of the models, fitted to all of these records on first use."""
        if name not in self._fitted:
            self._fitted[name] = self.models[name].fit(self.X, self.y)
        return self._fitted[name]

    def rules(self) -> Any:
        """RIPPER's rules for these records, unless it was left out."""
        return (
            self.fitted("RIPPER").rules_
            if "RIPPER" in self.models
            else "RIPPER was left out."
        )


def survey(
    X: pd.DataFrame, y: pd.Series, positive: Any = None, progress: bool = True
) -> Survey:
    """Compare the usual models on a table from `read_table`.

    The table is cut down to what they can do in a few minutes.
    """
    notes = []
    models = usual_models(len(y))
    if doubtful := X.attrs.get("unsuitable"):
        notes.append(
            f"Left out of the comparison as identifiers or dates: {listed(doubtful)}."
        )
    X = X.drop(columns=doubtful or [])
    if crowded := [
        name
        for name in X.select_dtypes(exclude="number")
        if X[name].nunique() > MOST_VALUES
    ]:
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
    X.attrs, rows = {}, max(LEAST_ROWS, min(MOST_ROWS, MOST_CELLS // X.shape[1]))
    if len(y) > rows:
        notes.append(
            f"Every model gets the same stratified sample of {rows:,} of the "
            f"{len(y):,} records."
        )
        _, X, _, y = holdout(X, y, rows / len(y))
        require(
            positive is None or positive in set(y),
            f"The class {positive!r} is too rare for a sample of {rows:,}.",
        )
    if y.nunique() > MOST_CLASSES:
        notes.append(
            f"Left out as too slow for {y.nunique()} classes: "
            f"{', '.join(SLOW_WITH_MANY_CLASSES)}."
        )
        models = {
            name: model
            for name, model in models.items()
            if name not in SLOW_WITH_MANY_CLASSES
        }
    return Survey(
        X,
        y,
        models,
        compare(models, X, y, min(FOLDS, len(y)), positive, progress=progress),
        notes,
    )
