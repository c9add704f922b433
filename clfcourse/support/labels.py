"""Class labels. The algorithms see each class as a number: its place in sort order."""

from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd

from .arguments import listed, plain
from .arrays import Data, Ints, Labels
from .columns import as_column, is_plain_column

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
    if all(isinstance(label, (int, float)) for label in classes):
        return np.array(sorted(classes))
    return np.fromiter(sorted(classes), dtype=object)


def encode_labels(y: Data, name: str = "y") -> tuple[Labels, Ints]:
    """The sorted classes, and each record's position among them.

    >>> encode_labels(["spam", "ham", "spam"])
    (array(['ham', 'spam'], dtype=object), array([1, 0, 1]))
    """
    # factorize finds the distinct labels by hashing, far quicker than by sorting text.
    codes, distinct = pd.factorize(y if is_plain_column(y) else as_column(y, name))
    if codes.min() < 0:
        raise ValueError(f"{name} has a missing label at position {codes.argmin()}.")
    classes = sorted_classes(distinct, name)
    return classes, positions(distinct, classes)[codes]


def positions(values: Data, among: Data) -> Ints:
    """Where each value stands in `among`, or UNSEEN."""
    position_of = {value: i for i, value in enumerate(among)}
    return np.array([position_of.get(value, UNSEEN) for value in values], dtype=np.intp)


def among_known(y: Data, known: Labels) -> Ints:
    """Each label's position among a fitted model's classes, or UNSEEN."""
    classes, codes = encode_labels(y)
    # This raises an error if one side has 1 where the other has "1".
    sorted_classes([*classes, *known], "y and the training labels")
    return positions(classes, known)[codes]


def class_numbers(predicted: Data, classes: Labels) -> Ints:
    """Each of a model's predictions, as a position among the classes."""
    which, distinct = pd.factorize(np.asarray(predicted), use_na_sentinel=False)
    numbers = positions(distinct, classes)
    if UNSEEN in numbers:
        stranger = listed(distinct[numbers == UNSEEN], 1)
        raise ValueError(f"The model predicted {stranger}, which is not a class.")
    return numbers[which]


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


def named_columns(table: Data, classes: Data) -> list[Any] | None:
    """The classes of a table's columns, if its column names give them."""
    if not isinstance(table, pd.DataFrame):
        return None
    names = list(table.columns)
    unnamed = [label for label in classes if label not in names]
    is_numbered = isinstance(table.columns, pd.RangeIndex)  # as pandas numbers them
    if len(unnamed) == len(classes) or (is_numbered and set(names) != set(classes)):
        return None
    if unnamed:
        raise ValueError(
            f"There are columns for {listed(names)}, but none for {listed(unnamed)}."
        )
    return names


def check_positive(positive: Any, classes: Data) -> None:
    """Refuse a positive class that is probably mistyped.

    It may be absent if there is only one other class, as in a fold with no positives.
    """
    if len(classes) == 1 and isinstance(positive, Hashable):
        sorted_classes([positive, *classes], "positive and the labels")
        if str(positive).strip().lower() != str(classes[0]).strip().lower():
            return
    class_position(positive, classes)
