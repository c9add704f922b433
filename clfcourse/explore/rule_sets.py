"""Lesson 08: the order of rules."""

from itertools import permutations

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from ..datasets.bundled import load
from ..display.controls import choice, switch
from ..display.explorer import Explorer, explorer
from ..display.gestures import Click
from ..display.marks import rectangles
from ..display.painter import panels
from ..display.regions import draw_points, draw_regions, grid_over, plane
from ..display.style import GREY, INK, class_colors, tint
from ..rules.rule import Condition, Rule
from ..rules.rule_set import RuleSet
from ..support.arrays import Ints
from .helpers.lettering import counted

RULES = {
    "A": Rule([Condition("bill", ">", 45)], "Chinstrap"),
    "B": Rule([Condition("flipper", ">", 206)], "Gentoo"),
    "C": Rule([Condition("bill", "<=", 42), Condition("flipper", "<=", 206)], "Adelie"),
    "D": Rule([Condition("flipper", "<=", 195)], "Adelie"),
}


def measured_penguins() -> tuple[pd.DataFrame, pd.Series]:
    """The 342 measured penguins, with short names for five of their attributes."""
    X, y = load("penguins")
    names = {
        "bill_length_mm": "bill",
        "flipper_length_mm": "flipper",
        "body_mass_g": "mass",
    }
    X = X.rename(columns=names)[["bill", "flipper", "mass", "island", "year"]].dropna()
    return X, y[X.index]


def deciders(rules: RuleSet, X: pd.DataFrame) -> Ints:
    """The position of each record's first rule. The default comes after the last."""
    default_fires = np.ones(len(X), dtype=bool)
    return np.column_stack([rules.fired(X), default_fires]).argmax(axis=1)


def draw_entry(ax: Axes, row: int, text: str, color: str, tally: str | None) -> None:
    """A rule in the list, and what it decides. It has no tally if it is off."""
    fill = tint(color) if tally else "white"
    ink = INK if tally else GREY
    rectangles(ax, 0, 1, row + 0.05, row + 0.95, facecolors=fill)
    ax.text(0.02, row + 0.42, text, size=11.5, color=ink)
    note = tally or "switched off"
    ax.text(0.075, row + 0.8, note, size=11, color=ink, style="italic")


@explorer
def rule_order() -> Explorer:
    """Reorder four rules or switch them off, and see which penguins change class."""
    X, y = measured_penguins()
    points = X[["bill", "flipper"]]
    colors = class_colors(y)
    figure, (regions, listing) = panels(1, 1.12, height=4.3)
    plane(regions, points)
    regions.set(xlabel="bill length (mm)", ylabel="flipper length (mm)")
    grid = pd.DataFrame(grid_over(regions, 90), columns=["bill", "flipper"])
    listing.set(xlim=(0, 1), ylim=(5, 0))
    listing.set_axis_off()

    def draw(order: str, default: str, **on: bool) -> str:
        used = [name for name in order if on[name]]
        rules = RuleSet([RULES[name] for name in used], default or None)
        draw_regions(regions, rules.predict(grid), colors)
        draw_points(regions, points, y, size=24)
        right = rules.predict(X) == y.to_numpy()
        decider = deciders(rules, X)
        tallies = {}
        for position, name in enumerate([*used, "default"]):
            own = right[decider == position]
            decided = counted(len(own), "penguin")
            tallies[name] = f"decides {decided}, {own.sum()} correctly"
        for row, name in enumerate(order):
            rule = RULES[name]
            text = f"{name}: {rule}"
            draw_entry(listing, row, text, colors[rule.label], tallies.get(name))
        if default:
            text = f"OTHERWISE {default}"
            draw_entry(listing, len(order), text, colors[default], tallies["default"])
        uncovered = np.sum(decider == len(used))
        return (
            f"The decision list classifies {right.sum()} of the {len(X)} penguins "
            f"correctly. Penguins that no rule covers: {uncovered}."
        )

    order = choice("order", ["".join(order) for order in permutations(RULES)])
    switches = {name: switch(f"rule {name}", True) for name in RULES}

    def switch_rule(_: float, down: float) -> dict[str, bool]:
        row = int(down)
        if row >= len(RULES):  # the default
            return {}
        name = order.value[row]
        return {name: not switches[name].value}

    return Explorer(
        figure,
        draw,
        "Penguins by bill and flipper length over the regions that a list of four "
        "rules gives each species.",
        Click(listing, "click a rule to switch it off or on", switch_rule),
        order=order,
        **switches,
        default=choice("default", {"none": ""} | {label: label for label in colors}),
    )
