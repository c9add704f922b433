"""The kinds of control that an explorer has."""

from collections.abc import Iterable, Mapping
from typing import Any

import ipywidgets as widgets


def look(width: str = "auto") -> dict[str, Any]:
    return {
        "style": {"description_width": "initial"},
        "layout": {"width": width, "margin": "2px 24px 2px 0"},
    }


def slider(
    label: str, low: float, high: float, step: float, value: float
) -> widgets.Widget:
    """A slider at equal steps; of whole numbers if the step is an int."""
    settings = {
        "description": label,
        "min": low,
        "max": high,
        "step": step,
        "value": value,
        **look("450px"),
    }
    if isinstance(step, int):
        return widgets.IntSlider(**settings)
    return widgets.FloatSlider(
        readout_format=f".{len(f'{step:g}'.partition('.')[2])}f", **settings
    )


def stops(
    label: str, options: Iterable[Any] | Mapping[str, Any], value: Any
) -> widgets.Widget:
    """A slider over listed values, or over {what to show: value}."""
    return widgets.SelectionSlider(
        description=label, options=pairs(options), value=value, **look("450px")
    )


def choice(
    label: str, options: Iterable[Any] | Mapping[str, Any], value: Any = None
) -> widgets.Widget:
    """A drop-down list of values, or of {what to show: value}.

    The first is chosen unless `value` is given.
    """
    chosen = {} if value is None else {"value": value}
    return widgets.Dropdown(
        description=label, options=pairs(options), **chosen, **look()
    )


def switch(label: str, value: bool = False) -> widgets.Widget:
    """A check box."""
    return widgets.Checkbox(description=label, value=value, indent=False, **look())


def pairs(options: Iterable[Any] | Mapping[str, Any]) -> list[tuple[str, Any]]:
    return (
        list(options.items())
        if isinstance(options, Mapping)
        else [(str(x), x) for x in options]
    )
