"""The house style: colours and large type.

The colours follow Okabe and Ito, so colour-blind readers can tell them apart.
"""

from collections.abc import Iterable
from itertools import cycle
from typing import Any

import matplotlib as mpl
from cycler import cycler
from matplotlib.colors import to_rgb

BLUE, VERMILION, GREEN, PURPLE = "#0072B2", "#D55E00", "#009E73", "#CC79A7"
ORANGE, SKY, INK, GREY, PALE = "#E69F00", "#56B4E9", "#222222", "#767676", "#E3E3E3"

# To a reader, VERMILION is "orange", ORANGE is "yellow" and PURPLE is "pink". The
# glossary lists what each colour means.

# The class that is being looked for, and the other.
POSITIVE = VERMILION
NEGATIVE = BLUE
CLASS_COLORS = (BLUE, VERMILION, GREEN, PURPLE, ORANGE, SKY, INK, GREY)
CLASS_MARKERS = ("o", "^", "s", "D", "v", "P", "X", "*")
# For models and measures, which are not classes.
SERIES_COLORS = (INK, GREEN, PURPLE, ORANGE, SKY, GREY)
SERIES_DASHES = ("-", "--", "-.", ":")
# A measure on the training records, and on records that the model has not seen, whether
# they are test or validation records. Use them as `ax.plot(x, y, **TEST_LINE)`.
TRAINING_LINE: dict[str, Any] = {"color": INK, "linestyle": ":"}
TEST_LINE: dict[str, Any] = {"color": GREEN, "linestyle": "-"}
# The same two colours, for a pair of bars.
TRAINING_AND_TEST_COLORS = (TRAINING_LINE["color"], TEST_LINE["color"])

# A class of the course's data keeps its place in the palette, whichever others appear
# beside it.
KNOWN_CLASSES = (
    (
        "ok",
        "good",
        "edible",
        "democrat",
        "no",
        "negative",
        "none",
        "Adelie",
        "cultivar_1",
        "no click",
        "well",
        "ham",
        "healthy",
    ),
    (
        "poor",
        "bad",
        "poisonous",
        "republican",
        "yes",
        "positive",
        "hard",
        "Chinstrap",
        "cultivar_2",
        "click",
        "ill",
        "spam",
        "Parkinson's",
    ),
    ("soft", "Gentoo", "cultivar_3"),
)

STYLE: dict[Any, Any] = {
    "figure.figsize": (6.4, 3.8),
    "figure.dpi": 100,
    "figure.facecolor": "white",
    "figure.constrained_layout.use": True,
    "font.size": 12,
    "axes.titlesize": 13,
    "axes.labelsize": 12,
    "xtick.labelsize": 11,
    "ytick.labelsize": 11,
    "legend.fontsize": 11,
    "legend.framealpha": 0.9,
    "legend.edgecolor": PALE,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": GREY,
    "axes.axisbelow": True,
    "axes.prop_cycle": cycler(color=SERIES_COLORS),
    "grid.color": PALE,
    "lines.linewidth": 2.2,
    "text.color": INK,
}


def use_style() -> None:
    """Give every later matplotlib figure, your own too, the course's look."""
    mpl.rcParams.update(STYLE)


def class_slots(labels: Iterable[Any]) -> dict[Any, int]:
    """Each class's place in the palette.

    This is its usual place if it has one, and otherwise the first that is free.
    """
    known = {label: slot for slot, names in enumerate(KNOWN_CLASSES) for label in names}
    classes = sorted(set(labels))
    slots = {known[label]: label for label in reversed(classes) if label in known}
    usual = {label: slot for slot, label in slots.items()}
    free = cycle(slot for slot in range(len(CLASS_COLORS)) if slot not in slots)
    return {label: usual[label] if label in usual else next(free) for label in classes}


def class_colors(labels: Iterable[Any]) -> dict[Any, str]:
    """The colour of each class among the labels."""
    return {label: CLASS_COLORS[slot] for label, slot in class_slots(labels).items()}


def tint(color: str, strength: float = 0.2) -> tuple[float, float, float]:
    """The colour mixed with white, for backgrounds."""
    red, green, blue = (1 - strength * (1 - channel) for channel in to_rgb(color))
    return red, green, blue


def literal(text: Any) -> str:
    """Text that matplotlib will show as it was typed: `$5-$10` is not a formula."""
    return str(text).replace("$", r"\$")
