"""Ways to split the records, for lesson 24."""

from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ..display.painter import panels
from ..display.still import drawing
from ..display.style import GREEN, INK, PALE, tint

# Green, as in the curves, marks records that the model is not fitted to.
VALIDATION = tint(GREEN, 0.25)
TEST = tint(GREEN, 0.7)


def box(ax: Axes, row: float, left: float, width: float, color: Any, text: str) -> None:
    ax.barh(row, width, 0.9, left, color=color, edgecolor=INK, linewidth=0.8)
    ax.text(left + width / 2, row, text, ha="center", va="center", size=13)


@drawing
def nested_folds() -> tuple[Figure, str]:
    """One of the five outer rounds of a nested cross-validation, with 3 inner folds."""
    figure, (ax,) = panels(1, height=3.9)
    box(ax, 0, 0, 12, PALE, "the other four outer folds")
    box(ax, 0, 12, 3, TEST, "one outer fold")
    for row in range(3):
        for fold in range(3):
            color, text = (VALIDATION, "validate") if fold == row else (PALE, "fit")
            box(ax, 1.5 + row, 4 * fold, 4, color, text)
    ax.text(13.5, 2.5, "(not used)", ha="center", va="center", size=13)
    box(ax, 5, 0, 12, PALE, "fit the best setting")
    box(ax, 5, 12, 3, TEST, "predict")
    stages = ["1. set aside", "2. inner loop,\nfor each setting", "3. test"]
    ax.set_yticks([0, 2.5, 5], stages, size=14)
    ax.set(xlim=(-0.1, 15.1), ylim=(5.6, -0.6), xticks=[], xlabel="the records")
    ax.set_title("Repeat these three steps for each outer fold.", size=14)
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    alt = (
        "One outer fold is set aside. An inner cross-validation on the other records "
        "chooses a setting, which is fitted to them and predicts the outer fold."
    )
    return figure, alt


@drawing
def forward_folds() -> tuple[Figure, str]:
    """Five blocks of time. Each but the first is predicted from those before it."""
    figure, (ax,) = panels(1, height=2.5)
    for row in range(1, 5):
        box(ax, row, 0, 200 * row, PALE, "fit")
        box(ax, row, 200 * row, 200, VALIDATION, "validate")
    ax.set(
        xlim=(0, 1005),
        ylim=(4.6, 0.4),
        yticks=range(1, 5),
        xlabel="day",
        ylabel="round",
    )
    alt = (
        "Four rounds over 1,000 days. Each fits a model to all the days so far, and "
        "validates it on the next 200 days."
    )
    return figure, alt
