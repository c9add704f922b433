"""Fitting and asking a model that may be anyone's: ours, a library's or a student's.

Each is called in one way: through its own `fit` and `predict`.
"""

import inspect
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd

from .classifier import clone
from .schema import as_frame, has_names
from .support.arguments import require
from .support.arrays import Data, Floats, Ints, Labels, one_hot
from .support.columns import as_column, check_lengths, check_order, take
from .support.labels import class_numbers, encode_labels


@dataclass(frozen=True, eq=False)
class Dataset:
    """Records with their classes, and perhaps their groups. X stays as it was given."""

    X: Data
    codes: Ints  # each record's class, as a position in `classes`
    classes: Labels
    groups: Ints | None = None  # each record's group, as a number

    @classmethod
    def of(cls, X: Data, y: Data, groups: Data = None) -> Self:
        """Check what the user passed."""
        if has_names(X):
            X = as_frame(X)
        elif hasattr(X, "__array__") and not hasattr(X, "shape"):
            X = np.asarray(X)
        classes, codes = encode_labels(y)
        check_lengths(X=X, y=codes)
        check_order(X=X, y=y, groups=groups)
        if groups is None:
            return cls(X, codes, classes)
        numbers, _ = pd.factorize(as_column(groups, "groups"))
        check_lengths(y=codes, groups=numbers)
        require(
            numbers.min() >= 0, f"groups is missing at position {numbers.argmin()}."
        )
        return cls(X, codes, classes, numbers)

    @property
    def y(self) -> Labels:
        return self.classes[self.codes]

    def __len__(self) -> int:
        return len(self.codes)

    def __getitem__(self, rows: Ints) -> "Dataset":
        groups = None if self.groups is None else self.groups[rows]
        return Dataset(take(self.X, rows), self.codes[rows], self.classes, groups)


def fit_copy(template: Any, data: Dataset, **more: Any) -> Any:
    """A fitted copy of the template. If it makes folds itself, it gets the groups."""
    model = clone(template)
    if data.groups is not None:
        more |= groups_argument(model, data.groups)
    model.fit(data.X, data.y, **more)
    return model


def fit_takes(model: Any, argument: str) -> bool:
    return argument in inspect.signature(model.fit).parameters


def groups_argument(model: Any, groups: Ints) -> dict[str, Ints]:
    """The argument by which a model's `fit` takes groups, if it has one."""
    if hasattr(model, "named_steps"):  # a pipeline passes step__name on to that step
        step, last = model.steps[-1]
        inner = groups_argument(last, groups)
        return {f"{step}__{name}": groups for name in inner}
    return {"groups": groups} if fit_takes(model, "groups") else {}


def scores_by_class(model: Any, X: Data, classes: Labels) -> Floats:
    """Records × `classes`: the scores of any fitted model.

    A class that the model never saw gets the lowest score. A model that has no scores
    gives 1 to the class that it predicts, and 0 to the others.
    """
    names = ["class_scores", "predict_proba", "decision_function"]
    methods = [getattr(model, name) for name in names if hasattr(model, name)]
    if not methods or not hasattr(model, "classes_"):
        return votes_by_class(model, X, classes)

    own_scores = np.asarray(methods[0](X))
    if own_scores.ndim == 1:  # one score, which is positive for the second class
        own_scores = np.column_stack([-own_scores, own_scores])
    lowest = own_scores.min(initial=0)
    scores = np.full((len(own_scores), len(classes)), lowest, dtype=float)
    scores[:, class_numbers(model.classes_, classes)] = own_scores
    return scores


def votes_by_class(model: Any, X: Data, classes: Labels) -> Floats:
    """Records × `classes`: 1 for the class that a model predicts, and else 0."""
    predicted = class_numbers(model.predict(X), classes)
    return one_hot(predicted, len(classes)).astype(float)
