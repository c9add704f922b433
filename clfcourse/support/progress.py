"""How a long loop says how far it has come.

The textbook draws nothing itself. It passes its loop through `tracked`, and the
course around it supplies the bar.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

Item = TypeVar("Item")

# Takes the items, a title and the name of one item. The package sets it on import.
bar: Callable[[Sequence[Any], str, str], Iterable[Any]] | None = None


def tracked(items: Sequence[Item], title: str, unit: str) -> Iterable[Item]:
    """The same items. If going through them takes long, a progress bar appears."""
    return items if bar is None else bar(items, title, unit)
