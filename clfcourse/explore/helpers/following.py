"""A slider over the moves of a run, whose length depends on other controls."""

from collections.abc import Callable
from typing import Any

import ipywidgets as widgets


def follow(
    position: widgets.Widget, last: Callable[..., int], **settings: widgets.Widget
) -> Callable[[], None]:
    """Keep a slider's upper end at `last(**settings)`.

    A slider that was put at the end stays at the end. Call the function that is
    returned whenever anything but the settings changes the run.
    """
    stays_at_end = position.value == position.max
    is_refitting = False

    def moved(_: Any) -> None:
        nonlocal stays_at_end
        if not is_refitting:
            stays_at_end = position.value == position.max

    def refit(_: Any = None) -> None:
        nonlocal is_refitting
        chosen = {name: control.value for name, control in settings.items()}
        is_refitting = True
        try:
            position.max = last(**chosen)
            if stays_at_end:
                position.value = position.max
        finally:
            is_refitting = False

    refit()
    position.observe(moved, "value")
    for control in settings.values():
        control.observe(refit, "value")
    return refit
