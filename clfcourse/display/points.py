"""Labelled points in a plane, which the user can add to, remove and relabel."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar, cast

import numpy as np
import pandas as pd

from ..support.arguments import require
from ..support.arrays import Data, Floats, Labels
from ..support.labels import sorted_classes

Function = TypeVar("Function", bound=Callable[..., Any])


class Points:
    """`X` is records × 2, and `y` holds their labels. `names` are the two columns'.

    `classes` never changes: the last point of a class cannot be taken from it.
    """

    def __init__(self, X: Data, y: Data) -> None:
        self.names = list(X.columns) if isinstance(X, pd.DataFrame) else ["x1", "x2"]
        self.classes = sorted_classes(pd.unique(np.asarray(y, dtype=object)), "y")
        self._first = np.array(X, dtype=float), np.array(y, dtype=self.classes.dtype)
        self.X, self.y = self._first
        self._caches: list[Any] = []
        self._observers: list[Callable[[], None]] = []

    @property
    def frame(self) -> pd.DataFrame:
        """X under its columns' names."""
        return pd.DataFrame(self.X, columns=self.names)

    @property
    def is_edited(self) -> bool:
        return self.X is not self._first[0] or self.y is not self._first[1]

    def cached(self, function: Function) -> Function:
        """Decorate a function, so that it keeps its results until the points change."""
        remembering = lru_cache(maxsize=200)(function)
        self._caches.append(remembering)
        return cast(Function, remembering)

    def observe(self, callback: Callable[[], None]) -> None:
        """Call this after each change to the points."""
        self._observers.append(callback)

    def add(self, x: float, y: float, label: Any) -> None:
        labels = np.append(self.y, np.array([label], dtype=self.y.dtype))
        self._become(np.vstack([self.X, [x, y]]), labels)

    def remove(self, row: int) -> None:
        self._require_another_like(row)
        self._become(np.delete(self.X, row, axis=0), np.delete(self.y, row))

    def flip(self, row: int) -> None:
        """Give a point the next class. After the last class comes the first."""
        self._require_another_like(row)
        position = list(self.classes).index(self.y[row])
        labels = self.y.copy()
        labels[row] = self.classes[(position + 1) % len(self.classes)]
        self._become(self.X, labels)

    def reset(self) -> None:
        if self.is_edited:
            self._become(*self._first)

    def _require_another_like(self, row: int) -> None:
        require(
            np.count_nonzero(self.y == self.y[row]) > 1,
            f"That is the last point of the class {self.y[row]}. Add another first.",
        )

    def _become(self, X: Floats, y: Labels) -> None:
        self.X = X
        self.y = y
        for cache in self._caches:
            cache.cache_clear()
        for callback in self._observers:
            callback()
