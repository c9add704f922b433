"""Class labels. The algorithms see each class as a number: its place in sort order."""

from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd

from .arguments import listed, plain
from .arrays import Data, Ints, Labels
from .columns import as_column

UNSEEN = -1  # the position of a value that is not among the known ones


def sorted_classes(labels: Data, name: str) -> Labels:
    """The distinct labels, sorted, each of the type in which it was given."""
    classes = list(dict.fromkeys(map(plain, labels)))
    if any(isinstance(label, complex) for label in classes):
        raise ValueError(f"Complex data not supported: {name} must hold class labels.")
    floats = [label for label in classes if isinstance(label, float)]
    fractions = [label for label in floats if not label.is_integer()]
    if fractions:
        raise ValueError(
            f"{name} holds fractional numbers ({listed(fractions, 3)}), as scores or a "
            "regression target do. Classification needs class labels."
        )
    one_of_each_type = {isinstance(label, str): label for label in classes}
    if len(one_of_each_type) > 1:
        examples = listed(one_of_each_type.values())
        raise ValueError(
            f"Text and numbers are mixed in {name}: {examples}. Use one type."
        )
    return pd.Series(sorted(classes)).to_numpy()


def encode_labels(y: Data, name: str = "y") -> tuple[Labels, Ints]:
    """The sorted classes, and each record's position among them.

    >>> encode_labels(["spam", "ham", "spam"])
    (array(['ham', 'spam'], dtype=object), array([1, 0, 1]))
    """
    # factorize finds the distinct labels by hashing, far quicker than by sorting text.
    codes, distinct = pd.factorize(as_column(y, name))
    if codes.min() < 0:
        raise ValueError(f"{name} has a missing label at position {codes.argmin()}.")
    classes = sorted_classes(distinct, name)
    return classes, positions(distinct, classes)[codes]


def positions(values: Data, among: Data) -> Ints:
    """Where each value stands in `among`, or UNSEEN."""
    position_of = {value: i for i, value in enumerate(among)}
    return np.array([position_of.get(value, UNSEEN) for value in values], dtype=np.intp)


def class_position(label: Any, classes: Data) -> int:
    """Where a class that the caller named stands among the classes."""
    if not isinstance(label, Hashable):
        raise ValueError(
            f"Name one class, not {label!r}. The classes are {listed(classes)}."
        )
    position = int(positions([label], classes)[0])
    if position == UNSEEN:
        raise ValueError(
            f"There is no class {label!r}. The classes are {listed(classes)}."
        )
    return position
