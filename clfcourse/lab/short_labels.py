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
    texts = {label: str(label) for label in labels}
    for _ in texts:  # each round parts at least one label from its group
        alike = defaultdict(list)
        for label, text in texts.items():
            alike[shortened(text, most)].append(label)
        groups = [group for group in alike.values() if len(group) > 1]
        if not groups:
            break
        for group in groups:
            shared = commonprefix([texts[label] for label in group])
            for label in group:
                texts[label] = "..." + texts[label].removeprefix(shared)
    return {label: shortened(text, most) for label, text in texts.items()}
