"""Short names for classes, which still differ from each other."""

from collections import defaultdict
from collections.abc import Iterable
from os.path import commonprefix
from typing import Any

from ..datasets.cells import shortened


def short_labels(labels: Iterable[Any], most: int) -> dict[Any, str]:
    """A name of at most so many letters for each label.

    Labels that would look alike lose the start that they share, and not their ends.

    >>> list(short_labels(["customer stayed", "customer left", "other"], 10).values())
    ['...stayed', '...left', 'other']
    """
    alike = defaultdict(list)
    for label in labels:
        alike[shortened(str(label), most)].append(label)
    names = {}
    for group in alike.values():
        shared = commonprefix(list(map(str, group))) if len(group) > 1 else ""
        for label in group:
            rest = str(label).removeprefix(shared)
            names[label] = shortened(f"...{rest}" if shared else rest, most)
    if len(set(names.values())) == len(names):
        return names
    numbered = enumerate(sorted(names), start=1)  # the last resort
    return {label: shortened(f"{n}: {names[label]}", most) for n, label in numbered}
