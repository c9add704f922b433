"""Lesson 08: the order of rules, and rules about one attribute."""

from itertools import permutations

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from ..datasets.bundled import load
from ..display.controls import choice, stops, switch
from ..display.explorer import Explorer, explorer
from ..display.marks import measure_axes, rectangles
from ..display.painter import panels
from ..display.regions import draw_points, draw_regions, grid_over, plane
from ..display.style import GREEN, GREY, INK, class_colors, tint
from ..evaluation.validation import holdout
from ..rules.one_r import OneR
from ..rules.rule import Condition, Rule
from ..rules.rule_set import RuleSet

CARD = {
    "A": Rule([Condition("bill", ">", 45)], "Chinstrap"),
    "B": Rule([Condition("flipper", ">", 206)], "Gentoo"),
    "C": Rule([Condition("bill", "<=", 42), Condition("flipper", "<=", 206)], "Adelie"),
    "D": Rule([Condition("flipper", "<=", 195)], "Adelie"),
}
BUCKETS = (1, 2, 3, 6, 12, 24)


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


@explorer
def rule_order() -> Explorer:
    """Reorder four rules or switch them off, and see which penguins change class."""
    X, y = measured_penguins()
    points = X[["bill", "flipper"]]
    colors = class_colors(y)
    figure, (birds, card) = panels(1, 1.12, height=4.3)
    plane(birds, points)
    birds.set(xlabel="bill length (mm)", ylabel="flipper length (mm)")
    grid = pd.DataFrame(grid_over(birds, 90), columns=["bill", "flipper"])
    card.set(xlim=(0, 1), ylim=(5, 0))
    card.set_axis_off()

    def draw(order: str, default: str, **on: bool) -> str:
        used = [name for name in order if on[name]]
        rules = RuleSet([CARD[name] for name in used], default or None)
        draw_regions(birds, rules.predict(grid), colors)
        draw_points(birds, points, y, size=24)
        right = rules.predict(X) == y.to_numpy()
        decider = np.column_stack([rules.fired(X), np.ones(len(X), dtype=bool)]).argmax(
            axis=1
        )
        tallies = {
            name: (
                f"decides {np.sum(decider == i)} birds, {right[decider == i].sum()} "
                "rightly"
            )
            for i, name in enumerate([*used, "default"])
        }
        lines = {name: (f"{name}: {CARD[name]}", CARD[name].label) for name in order}
        if default:
            lines["default"] = f"OTHERWISE {default}", default
        fills = [
            tint(colors[label]) if name in tallies else "white"
            for name, (_, label) in lines.items()
        ]
        rows = np.arange(len(lines))
        rectangles(card, 0, 1, rows + 0.05, rows + 0.95, facecolors=fills)
        for row, (name, (text, _)) in enumerate(lines.items()):
            ink = INK if name in tallies else GREY
            card.text(0.02, row + 0.42, text, size=11.5, color=ink)
            card.text(
                0.075,
                row + 0.8,
                tallies.get(name, "switched off"),
                size=11,
                color=ink,
                style="italic",
            )
        uncovered = np.sum(decider == len(used))
        return (
            f"The card names {right.sum()} of the {len(X)} birds rightly. No rule "
            f"covers {uncovered} of them."
        )

    return Explorer(
        figure,
        draw,
        "Penguins by bill and flipper length over the regions that a list of four "
        "rules gives each species.",
        order=choice("order", ["".join(order) for order in permutations(CARD)]),
        **{name: switch(f"rule {name}", True) for name in CARD},
        default=choice("default", {"none": ""} | {label: label for label in colors}),
    )


def draw_values(ax: Axes, column: pd.Series, y: pd.Series, model: OneR) -> None:
    """Draw the records along one attribute, with a row for each class.

    Behind them is the class that 1R gives each value. The axis runs from 0 to 1
    whatever the attribute, so that a move never redraws the background.
    """
    colors = class_colors(y)
    rng = np.random.default_rng(0)
    if pd.api.types.is_numeric_dtype(column):
        low = column.min() - 0.06 * np.ptp(column)
        span = 1.12 * np.ptp(column)
        across = ((column - low) / span).to_numpy()
        cuts = [
            (c.value - low) / span
            for rule in model.rules_
            for c in rule.conditions
            if c.op == ">"
        ]
        ticks = {
            f"{v:g}": (v - low) / span
            for v in np.linspace(column.min(), column.max(), 3).round()
        }
    else:
        values = [rule.conditions[0].value for rule in model.rules_]
        ticks = {value: (i + 0.5) / len(values) for i, value in enumerate(values)}
        across = column.map(ticks).to_numpy() + rng.uniform(-0.4, 0.4, len(y)) / len(
            values
        )
        cuts = list(np.arange(1, len(values)) / len(values))
    labels = [rule.label for rule in model.rules_] or [model.rules_.default]
    fills = [tint(colors[label], 0.25) for label in labels]
    rectangles(
        ax,
        [0, *cuts],
        [*cuts, 1],
        -0.5,
        2.5,
        facecolors=fills,
        edgecolors="white",
        linewidths=1,
    )
    height = np.searchsorted(list(colors), y) + rng.uniform(-0.35, 0.35, len(y))
    draw_points(ax, np.column_stack([across, height]), y, size=28)
    for text, place in ticks.items():
        ax.text(place, 2.57, text, ha="center", va="top", size=11)
    ax.text(0.5, 2.85, str(column.name), ha="center", va="top")


@explorer
def one_attribute() -> Explorer:
    """See the rules that 1R makes of each attribute, and how they do on new birds."""
    X_train, X_test, y_train, y_test = holdout(*measured_penguins())
    names = list(X_train)
    models = {
        (name, b): OneR(min_bucket=b).fit(X_train[[name]], y_train)
        for name in names
        for b in BUCKETS
    }
    errors = {
        key: (1 - m.score(X_train, y_train), 1 - m.score(X_test, y_test))
        for key, m in models.items()
    }
    figure, (line, bars) = panels(1.7, 1, height=4.2)
    line.set(xlim=(0, 1), ylim=(3.1, -0.5), xticks=[])
    line.set_yticks(range(3), list(class_colors(y_train)))
    line.spines[:].set_visible(False)
    measure_axes(bars, names, xlabel="error rate")
    bars.set(
        xlim=(0, 0.75),
        xticks=[0, 0.25, 0.5, 0.75],
        xticklabels=["0", "0.25", "0.5", "0.75"],
    )
    bars.spines["bottom"].set_bounds(0, 0.75)
    looks = {"training": INK, "test": GREEN}
    for name, color in looks.items():
        bars.plot([], [], "s", color=color, label=name)
    bars.legend(loc="upper right", handletextpad=0, borderaxespad=0)

    def draw(attribute: str, bucket: int) -> str:
        model = models[attribute, bucket]
        row = names.index(attribute)
        draw_values(line, X_train[attribute], y_train, model)
        line.set_title(
            f"the {len(y_train)} training birds, over the class that each value gets"
        )
        table = np.array([errors[name, bucket] for name in names])
        rows = np.arange(len(names))
        for rates, color, top in zip(table.T, looks.values(), (-0.36, 0)):
            fills = [tint(color, 1 if name == attribute else 0.4) for name in names]
            rectangles(bars, 0, rates, rows + top, rows + top + 0.36, facecolors=fills)
        training, test = table[row]
        n = len(model.rules_)
        return (
            f"With {f'{n} rules' if n else 'one class for every value'}, {attribute} "
            f"is wrong about {training:.0%} of the training birds and {test:.0%} of "
            f"the test birds. 1R picks {names[table[:, 0].argmin()]}."
        )

    return Explorer(
        figure,
        draw,
        "Penguins along one attribute, cut into 1R's intervals, beside every "
        "attribute's training and test error.",
        attribute=choice("attribute", names),
        bucket=stops("min_bucket", BUCKETS, 6),
    )
