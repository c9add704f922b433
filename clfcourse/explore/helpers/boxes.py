"""Rules as boxes on a plane, and the two true boxes of lessons 09 and 10."""

from collections.abc import Hashable, Iterable, Sequence
from functools import cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ...datasets.simulated import simulate
from ...display.marks import rectangles
from ...display.style import GREY, INK, POSITIVE
from ...rules.rule import Rule
from ...rules.rule_set import RuleSet
from ...support.arrays import Data

Names = Sequence[Hashable]  # of the column across, and of the column up

UNIT_NAMES = ("x1", "x2")
SHADE = 0.17  # the opacity of a kept rule


def unit_plane(ax: Axes) -> None:
    """The plane of `simulate("boxes")`, with the two true boxes dotted."""
    ax.set(xlim=(-0.02, 1.02), ylim=(-0.02, 1.02), xlabel="x1", ylabel="x2")
    ax.set(xticks=[0, 0.5, 1], yticks=[0, 0.5, 1])
    look = {
        "facecolors": "none",
        "edgecolors": GREY,
        "linewidths": 1.3,
        "linestyles": ":",
    }
    rectangles(ax, [0, 0.6], [0.4, 1], [0.55, 0.15], [1, 0.5], **look)


def box_of(ax: Axes, rule: Rule, names: Names) -> list[float]:
    """The left, right, bottom and top of what a rule covers.

    A side that the rule leaves open lies just inside the panel.
    """
    sides: dict[tuple[Hashable, str], Any] = {}
    for name, (low, high) in zip(names, (ax.get_xlim(), ax.get_ylim())):
        margin = 0.019 * (high - low)
        sides[name, ">"] = low + margin
        sides[name, "<="] = high - margin
    for condition in rule.simplified().conditions:
        sides[condition.feature, condition.op] = condition.value
    return list(sides.values())


def draw_kept(
    ax: Axes, rules: Iterable[Rule], names: Names = UNIT_NAMES, color: str = POSITIVE
) -> None:
    boxes = [box_of(ax, rule, names) for rule in rules]
    if boxes:
        look = {"facecolors": (color, SHADE), "edgecolors": color, "linewidths": 1.2}
        rectangles(ax, *np.transpose(boxes), **look)


def outline(
    ax: Axes, rule: Rule, style: str = "-", color: str = INK, names: Names = UNIT_NAMES
) -> None:
    rectangles(
        ax,
        *box_of(ax, rule, names),
        facecolors="none",
        edgecolors=color,
        linewidths=2.4,
        linestyles=style,
        zorder=3,
    )


def accuracy_for(label: Any, rules: Sequence[Rule], X: Data, y: Data) -> float:
    """How often rules for one class are right about whether a record is of it."""
    is_covered = RuleSet(rules).fired(X).any(axis=1)
    return float(np.mean(is_covered == (y == label)))


@cache
def fresh_records() -> tuple[Data, Data]:
    return simulate("boxes", 2000, random_state=99)


@cache
def fresh_accuracy(rules: tuple[Rule, ...]) -> float:
    """How often rules for the positive class are right on new records.

    The labels of the new records are all true.
    """
    return accuracy_for("positive", rules, *fresh_records())
