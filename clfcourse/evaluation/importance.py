"""How much a fitted model depends on each attribute."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from ..schema import as_frame, has_names
from ..support.arguments import check_function, check_whole
from ..support.arrays import Data
from ..support.columns import check_lengths, check_order
from ..support.progress import tracked
from .confusion import confusion_matrix

Score = Callable[[Any, Data, Data], float]  # of a fitted model, X and y


def accuracy_of(fitted: Any, X: Data, y: Data) -> float:
    return confusion_matrix(y, fitted.predict(X)).accuracy


def permutation_importance(
    fitted: Any,
    X: Data,
    y: Data,
    repeats: int = 5,
    random_state: int | None = 0,
    score: Score = accuracy_of,
) -> pd.DataFrame:
    """How far the score falls when one attribute is shuffled, after Breiman (2001).

    Pass records that the model was not fitted to. The result has a row for each
    attribute: the mean of the falls, and their standard deviation.
    """
    names = checked_names(X, y, repeats, score)
    rng = np.random.default_rng(random_state)
    original_score = score(fitted, X, y)
    rows = []
    for column in tracked(range(len(names)), "Shuffling", "attribute"):
        falls = []
        for _ in range(repeats):
            X_shuffled = with_shuffled_column(X, column, rng)
            falls.append(original_score - score(fitted, X_shuffled, y))
        rows.append({"mean": np.mean(falls), "std": np.std(falls)})
    return pd.DataFrame(rows, index=names)


def with_shuffled_column(X: Data, column: int, rng: np.random.Generator) -> Data:
    """A copy of X, in which the values of one column are in a random order."""
    frame = as_frame(X).copy()
    order = rng.permutation(len(frame))
    values = frame.iloc[:, column].array
    frame.isetitem(column, values[order])
    return frame if has_names(X) else frame.to_numpy()


def checked_names(X: Data, y: Data, repeats: int, score: Score) -> pd.Index:
    """Check the arguments, and return the attributes' names."""
    check_whole("repeats", repeats)
    check_function("score", score, "lambda model, X, y: model.score(X, y)")
    frame = as_frame(X)
    check_lengths(X=frame, y=y)
    check_order(X=X, y=y)
    return frame.columns
