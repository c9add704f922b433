"""The drawings of lesson 07: the parts of a tree, impurity, and label noise."""

import numpy as np
from matplotlib.figure import Figure

from ..datasets.simulated import height_of_wave, simulate
from ..display.painter import panels
from ..display.regions import draw_points, plane
from ..display.still import drawing
from ..display.style import (
    GREEN,
    GREY,
    INK,
    NEGATIVE,
    ORANGE,
    PALE,
    POSITIVE,
    PURPLE,
    tint,
)
from ..models.impurity import entropy, gini
from ..support.arguments import check_choice

# For each impurity: its function of the two classes' shares, its colour and dashes.
IMPURITIES = {
    "entropy": (entropy, PURPLE, "-"),
    "Gini index": (gini, GREEN, "--"),
    "classification error": (lambda shares: 1 - shares.max(axis=1), ORANGE, "-."),
}


@drawing
def parts_of_a_tree() -> tuple[Figure, str]:
    """An invented tree about loans, with the name of each of its parts."""
    figure, (ax,) = panels(1, height=3.9)
    ax.set(xlim=(0, 10), ylim=(-0.35, 2.35))
    ax.set_axis_off()
    nodes = [
        (4, 2, "income?", PALE),
        (2.5, 1, "lend", tint(NEGATIVE)),
        (5.5, 1, "has a debt?", PALE),
        (4.3, 0, "lend", tint(NEGATIVE)),
        (6.7, 0, "refuse", tint(POSITIVE)),
    ]
    branches = [(0, 1, "high"), (0, 2, "low"), (2, 3, "no"), (2, 4, "yes")]
    for parent, child, value in branches:
        xs = [nodes[parent][0], nodes[child][0]]
        ys = [nodes[parent][1], nodes[child][1]]
        ax.plot(xs, ys, color=INK, linewidth=1.5)
        blank = {"facecolor": "white", "edgecolor": "none", "pad": 2}
        middle = (float(np.mean(xs)), float(np.mean(ys)))
        ax.text(*middle, value, size=14, ha="center", va="center", bbox=blank)
    for x, y, text, fill in nodes:
        box = {"boxstyle": "round,pad=0.45", "facecolor": fill, "edgecolor": INK}
        ax.text(x, y, text, size=15, ha="center", va="center", bbox=box)
    names = [
        ("root", (4.65, 2), (6.2, 2)),
        ("branch", (2.95, 1.5), (1, 1.5)),
        ("internal node", (6.35, 1), (7.6, 1)),
        ("leaf", (7.25, 0), (8.4, 0)),
    ]
    for name, part, place in names:
        arrow = {"arrowstyle": "->", "color": GREY}
        ax.annotate(
            name, part, place, size=15, weight="bold", va="center", arrowprops=arrow
        )
    alt = (
        "A tree whose root tests income. High income leads to the leaf lend. Low "
        "income leads to an internal node that tests debt, with leaves lend and refuse."
    )
    return figure, alt


@drawing
def impurity_curves(*names: str) -> tuple[Figure, str]:
    """Some of "entropy", "Gini index" and "classification error", for two classes."""
    names = names or tuple(IMPURITIES)
    figure, (ax,) = panels(1, height=4.0)
    p = np.linspace(0, 1, 401)
    shares = np.column_stack([p, 1 - p])
    for name in names:
        check_choice("an impurity", name, IMPURITIES)
        impurity, color, dashes = IMPURITIES[name]
        ax.plot(p, impurity(shares), dashes, color=color, lw=3, label=name)
    ax.set(xlim=(0, 1), ylim=(0, 1.08), xticks=np.linspace(0, 1, 11))
    ax.set(xlabel="share of the first class", ylabel="impurity")
    ax.legend(loc="upper left", bbox_to_anchor=(1, 1), fontsize=13)
    alt = (
        f"Impurity ({', '.join(names)}) against the share of the first class. It is 0 "
        "at shares 0 and 1, and highest at one half."
    )
    return figure, alt


@drawing
def label_noise(noise: float) -> tuple[Figure, str]:
    """300 points on either side of a wave, before and after some labels are flipped."""
    figure, axes = panels(1, 1, height=4.4)
    x1 = np.linspace(0, 1, 101)
    titles = ["clean labels", f"{noise:.0%} of the labels flipped"]
    for ax, share, title in zip(axes, [0, noise], titles):
        X, y = simulate("wave", 300, share)
        plane(ax, X)
        draw_points(ax, X, y, size=24)
        ax.plot(x1, height_of_wave(x1), color=INK, linewidth=2)
        ax.set_title(title)
    axes[1].legend(loc="upper left", bbox_to_anchor=(1, 1), handletextpad=0)
    alt = (
        "Points that are positive above a wave and negative below it. In the second "
        "panel, some points on each side have the other side's label."
    )
    return figure, alt
