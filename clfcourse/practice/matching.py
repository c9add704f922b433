"""When two answers are the same, in whatever form each was given."""

from collections.abc import Callable, Iterator, Mapping, Set, ValuesView
from dataclasses import fields, is_dataclass
from decimal import Decimal
from functools import cache
from itertools import islice
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from ..display.worked import Worked
from ..support.arguments import listed, plain
from ..support.columns import is_sparse
from .tolerances import Tolerance, same_number


def items_of(items: Any) -> list[Any]:
    return list(islice(items, 1_000_000))  # an iterator may have no end


# An iterator, such as map(...), gives its items only once. They are kept, so that an
# answer is the same at every check.
kept_items_of = cache(items_of)


def normal(
    answer: Any, like: Any = None, read: Callable[[Any], list[Any]] = kept_items_of
) -> Any:
    """An answer in plain floats, text, lists and dicts.

    It is given the form of `like`, where that is possible. `read` reads an iterator.
    """
    answer = plain(answer)
    if isinstance(answer, Real | Decimal | Worked):
        return answer if isinstance(answer, bool) else float(answer)
    if is_sparse(answer):  # it is the same only as another sparse matrix
        return {"sparse matrix": normal(answer.toarray())}
    if is_dataclass(answer) and not isinstance(answer, type):
        answer = {field.name: getattr(answer, field.name) for field in fields(answer)}
    if isinstance(like, dict) and (
        isinstance(answer, pd.Series) or hasattr(answer, "_asdict")
    ):
        answer = answer.to_dict() if isinstance(answer, pd.Series) else answer._asdict()
    if isinstance(answer, Mapping):
        inner = like if isinstance(like, dict) else {}
        return {
            plain(key): normal(value, inner.get(key), read)
            for key, value in answer.items()
        }
    if isinstance(
        answer, pd.Series | pd.DataFrame | pd.Index | pd.api.extensions.ExtensionArray
    ):
        answer = np.asarray(answer)
    if not isinstance(
        answer, list | tuple | range | np.ndarray | Set | ValuesView | Iterator
    ):
        return answer
    first = like[0] if isinstance(like, list) and like else None
    members = read(answer) if isinstance(answer, Iterator) else items_of(answer)
    items = [normal(item, first, read) for item in members]
    if isinstance(like, Unordered) or (
        isinstance(answer, set | frozenset) and not isinstance(like, list)
    ):
        return Unordered(sorted(items, key=lambda item: str(item).casefold()))
    return items


class Unordered(list[Any]):
    """The members of a set, sorted, so that any order of them is the same answer."""


def same(answer: Any, expected: Any, tolerance: Tolerance) -> bool:
    """Whether two normal answers agree.

    Shapes are compared first, and then numbers to within the tolerance.

    >>> same([0.8000001], [0.8], 1e-6)
    True
    >>> same([], 0.5, 1e-6), same(float("nan"), 0.5, 1e-6)
    (False, False)
    """
    if isinstance(expected, dict):
        keys_agree = isinstance(answer, dict) and answer.keys() == expected.keys()
        return keys_agree and all(
            same(answer[key], expected[key], tolerance) for key in expected
        )
    if isinstance(expected, list):
        lengths_agree = isinstance(answer, list) and len(answer) == len(expected)
        return lengths_agree and all(
            same(a, e, tolerance) for a, e in zip(answer, expected)
        )
    if isinstance(expected, float | bool):
        if not isinstance(answer, float | bool):
            return False
        return same_number(float(answer), float(expected), tolerance)
    if isinstance(expected, str):
        return (
            isinstance(answer, str) and answer.strip().casefold() == expected.casefold()
        )
    return type(answer) is type(expected) and bool(answer == expected)


def parts_named(answer: dict[Any, Any], names: Any) -> dict[Any, Any]:
    """The parts with these names, in any letter case. One that is absent is blank.

    >>> parts_named({"Recall ": 0.6, "TP": 34.0}, ["precision", "recall"])
    {'precision': Ellipsis, 'recall': 0.6}
    """
    others = [key for key in answer if key not in names]
    parts = {}
    for name in names:
        alike = [key for key in others if loosely(key) == loosely(name)]
        key = alike[0] if name not in answer and len(alike) == 1 else name
        parts[name] = answer.get(key, ...)
    return parts


def loosely(key: Any) -> Any:
    return key.strip().casefold() if isinstance(key, str) else key


def leaves(answer: Any) -> list[Any]:
    """Every single value inside a normal answer."""
    if isinstance(answer, dict | list):
        parts = answer.values() if isinstance(answer, dict) else answer
        return [leaf for part in parts for leaf in leaves(part)]
    return [answer]


def numbers_in(answer: Any) -> list[float]:
    return [leaf for leaf in leaves(answer) if isinstance(leaf, float)]


def form(answer: Any) -> str:
    """What kind of thing a normal answer is, in words that do not give it away."""
    if isinstance(answer, dict):
        return f"a dict with the keys {listed(sorted(answer, key=str))}"
    if isinstance(answer, list):
        return "a list"
    kinds = {float: "a number", str: "text", bool: "True or False", type(None): "None"}
    return kinds.get(type(answer), f"a {type(answer).__name__}")
