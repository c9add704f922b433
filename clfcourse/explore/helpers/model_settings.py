"""Controls for the settings of a model that may be anyone's."""

from collections.abc import Iterable, Mapping
from copy import deepcopy
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import islice
from math import isclose
from numbers import Real
from typing import Any, Self

import ipywidgets as widgets

from ...classifier import clone
from ...display.controls import choice, stops, switch
from ...support.arguments import listed, plain, require

MOST_VALUES = 1000


@dataclass(frozen=True)
class Setting:
    """A control, and what the model is given for each value of that control.

    The two differ in a choice, whose values are names: a widget cannot hold None.
    """

    control: widgets.Widget
    values: dict[Any, Any]

    @classmethod
    def of(cls, model: Any, name: str, given: Any) -> Self:
        """The control starts at the model's own value, if that is listed."""
        own = plain(own_value(model, name))
        values = as_list(name, given)
        matches = [i for i, value in enumerate(values) if is_same(value, own)]
        start = matches[0] if matches else 0

        are_booleans = all(isinstance(value, bool) for value in values)
        if are_booleans and len(set(values)) == 2:
            return cls(switch(name, values[start]), {False: False, True: True})
        if all(map(is_number, values)) and len(set(values)) > 1:
            numbers = {value: value for value in values}
            shown = dict(zip(names_of(list(numbers)), numbers))
            return cls(stops(name, shown, values[start]), numbers)
        names = names_of(values)
        return cls(choice(name, names, names[start]), dict(zip(names, values)))


def has_parameters(model: Any) -> bool:
    return hasattr(model, "get_params") and hasattr(model, "set_params")


def own_value(model: Any, name: str) -> Any:
    """The model's parameter of this name or, if it has no parameters, its attribute."""
    if has_parameters(model):
        known = model.get_params()
        if name in known:
            return known[name]
    elif hasattr(model, name):
        return getattr(model, name)
    else:
        known = [key for key in getattr(model, "__dict__", ()) if key[0] != "_"]

    inner = [key for key in known if key.endswith(f"__{name}")]
    similar = inner or get_close_matches(name, known, n=1)
    advice = f"It has {listed(known) or 'none'}."
    if similar:
        advice = f"Did you mean {similar[0]!r}?"
    raise ValueError(f"{type(model).__name__} has no setting {name!r}. {advice}")


def with_settings(model: Any, values: dict[str, Any]) -> Any:
    """A copy of the model that has these settings."""
    copy = clone(model)
    values = deepcopy(values)  # a value may be a model too, which must not be changed
    if has_parameters(copy):
        copy.set_params(**values)
    else:
        for name, value in values.items():
            setattr(copy, name, value)
    return copy


def as_list(name: str, given: Any) -> list[Any]:
    given = plain(given)
    is_model = hasattr(given, "fit")
    is_single = is_model or isinstance(given, (str, bytes, Mapping))
    if is_single or not isinstance(given, Iterable):
        shown = repr(given) if isinstance(given, str) else name_of(given)
        raise ValueError(
            f"{name} needs a list of values to choose from, as in {name}=[{shown}, "
            "...]. To fix it at one value, set it in the model."
        )
    values = [plain(value) for value in islice(given, MOST_VALUES + 1)]
    require(
        0 < len(values) <= MOST_VALUES,
        f"{name} needs a list of 1 to {MOST_VALUES:,} values.",
    )
    return values


def is_number(value: Any) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)


def is_same(value: Any, other: Any) -> bool:
    if is_number(value) and is_number(other):
        return isclose(value, other)
    return repr(value) == repr(other)


def name_of(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.5g}"
    return getattr(value, "__name__", None) or " ".join(str(value).split())


def names_of(values: list[Any]) -> list[str]:
    """A name for each value. Names that would be the same are numbered."""
    names = [name_of(value) for value in values]
    return [
        name if names.count(name) == 1 else f"{name} ({number})"
        for number, name in enumerate(names, start=1)
    ]
