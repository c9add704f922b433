"""Choosing hyperparameters by grid search, as a part of fitting."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from ..classifier import Classifier, clone
from ..evaluation.validation import CrossValidation, cross_validate_each
from ..fitting import Dataset, fit_copy
from ..support.arguments import check_choice, check_function, require
from ..support.arrays import Data
from ..support.parameters import REQUIRED, checked, inner_model, whole
from ..support.progress import tracked
from .wrapper import Delegate

Grid = Mapping[str, Iterable[Any]]
Setting = dict[str, Any]  # one value for each of the grid's parameters


def settings_in(grid: Grid) -> list[Setting]:
    """Every combination of the grid's values.

    >>> settings_in({"k": [1, 5], "scale": ["range"]})
    [{'k': 1, 'scale': 'range'}, {'k': 5, 'scale': 'range'}]
    """
    return [dict(zip(grid, values)) for values in product(*grid.values())]


def with_setting(template: Any, setting: Setting) -> Any:
    """An unfitted copy of a model, with some parameters changed."""
    model = clone(template)
    if hasattr(model, "set_params"):
        model.set_params(**setting)
        return model
    for name, value in setting.items():  # a student's own class
        check_choice(f"A parameter of {type(model).__name__}", name, vars(model))
        setattr(model, name, value)
    return model


def check_grid(name: str, grid: Any) -> None:
    example = '{"k": [1, 5, 25]}'
    require(isinstance(grid, Mapping), f"{name} must be a dict such as {example}.")
    for parameter, values in grid.items():
        is_list = pd.api.types.is_list_like(values) and hasattr(values, "__len__")
        require(
            is_list and len(values) > 0,
            f"In {name}, {parameter!r} needs a list of values, as in {example}.",
        )


def check_measure(name: str, measure: Any) -> None:
    example = "lambda result: result.confusion.mcc"
    check_function(name, measure, example)
    require(
        not hasattr(measure, "undefined_if"),  # as cc.recall and the others have
        f"{name} gets the result of cross_validate, and not Counts. Write, for "
        'example, lambda result: cc.recall(result.confusion.counts("yes")).',
    )


@dataclass(kw_only=True, eq=False, repr=False)
class Tuned(Delegate):
    """A classifier that chooses its own hyperparameters by cross-validation.

    So cross-validating it is nested cross-validation. `measure` takes the result of
    `cross_validate`, and returns a number to make high. The default is accuracy. Of
    settings that tie, the first wins.

    `results_` has a row for each setting. `best_score_` made the choice, so it tends
    to be too high as an estimate for new records.

    >>> from clfcourse import KNN
    >>> model = Tuned(estimator=KNN(), grid={"k": [15, 1]})
    >>> model.fit([[x] for x in range(20)], [x >= 15 for x in range(20)]).best_params_
    {'k': 1}
    """

    estimator: Any = inner_model()
    grid: Grid = checked(REQUIRED, check_grid)
    folds: int = whole(5, least=2)
    measure: Callable[[CrossValidation], float] | None = checked(
        None, check_measure, or_none=True
    )
    random_state: int | None = 0

    def _combine(self, data: Dataset) -> None:
        """Cross-validate each setting, and then fit the best one to all the records."""
        settings = settings_in(self.grid)
        candidates = [with_setting(self.estimator, setting) for setting in settings]
        scores = self._cross_validated_scores(candidates, data)
        best = position_of_highest(scores)
        self.best_estimator_ = fit_copy(candidates[best], data)
        self.best_params_ = settings[best]
        self.best_score_ = scores[best]
        self.results_ = pd.DataFrame(settings, dtype=object).assign(score=scores)

    def _cross_validated_scores(self, models: list[Any], data: Dataset) -> list[float]:
        each = tracked(models, "Tuning", "setting")
        results = cross_validate_each(each, data, self.folds, self.random_state)
        if self.measure is None:
            return [result.confusion.accuracy for result in results]
        return [float(self.measure(result)) for result in results]

    def _reader(self) -> Any:
        return self.best_estimator_

    def _decider(self) -> Any:
        return self.best_estimator_ if self._fitted else self.estimator

    def _explain(self, x: Data) -> tuple[str, pd.DataFrame]:
        chosen = f"Tuning chose {self.best_estimator_!r}."
        if isinstance(self.best_estimator_, Classifier):
            why = self.best_estimator_.explain(x)
            return f"{chosen} {why.summary}", why.table
        return chosen, pd.DataFrame(self._scores(x), ["score"], self.classes_)


def position_of_highest(scores: list[float]) -> int:
    """The first of the highest scores. An undefined score never wins."""
    require(not np.isnan(scores).all(), "measure is undefined for every setting.")
    return int(np.nanargmax(scores))
