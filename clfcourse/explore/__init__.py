"""The lectures' interactive figures, and the parts from which to build your own.

Each function in `__all__` returns an Explorer. With no arguments it shows its lecture's
data, and some also take yours. `PARTS` names what a new explorer is made of.
"""

from importlib import import_module
from pkgutil import iter_modules
from typing import Any

from ..display.controls import choice as choice
from ..display.controls import slider as slider
from ..display.controls import stepped as stepped
from ..display.controls import stops as stops
from ..display.controls import switch as switch
from ..display.explorer import EXPLORERS
from ..display.explorer import Explorer as Explorer
from ..display.gestures import Click as Click
from ..display.gestures import Drag as Drag
from ..display.painter import panels as panels

PARTS = [
    "Click",
    "Drag",
    "Explorer",
    "choice",
    "panels",
    "slider",
    "stepped",
    "stops",
    "switch",
]

# A module in this folder needs only to mark its function with @explorer.
for _module in iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")
globals().update(EXPLORERS)
__all__ = sorted(EXPLORERS)


def __getattr__(name: str) -> Any:
    raise AttributeError(f"There is no explorer {name}. `explore.__all__` lists them.")
