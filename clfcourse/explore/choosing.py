"""Lecture 19: which model is best depends on the criteria."""

from functools import cache
from typing import NamedTuple

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from ..datasets.bundled import load
from ..display.controls import slider
from ..display.explorer import Explorer, explorer
from ..display.marks import rectangles
from ..display.painter import panels
from ..display.style import GREEN, GREY, INK, ORANGE, PURPLE, SKY, tint
from ..lab.compare_models import compare
from ..lab.survey_file import FOLDS, usual_models


class Criterion(NamedTuple):
    column: str  # of the results
    pattern: str  # how a value is written
    color: str
    first_weight: int = 0


CRITERIA = {
    "accuracy": Criterion("accuracy", "{:.3f}", GREEN, first_weight=10),
    "stability": Criterion("stability", "{:.2f}", SKY, first_weight=1),
    "small size": Criterion("size", "{:,.0f}", PURPLE),
    "quick fit": Criterion("fit ms", "{:.0f} ms", ORANGE),
    "quick answer": Criterion("predict ms", "{:.1f} ms", GREY),
}
COSTS = ["small size", "quick fit", "quick answer"]  # in these, less is better


@cache
def measured() -> tuple[pd.DataFrame, pd.DataFrame]:
    """Two tables of models × criteria on the wines.

    The first is as measured. The second has marks from 0 for the worst to 1 for the
    best.
    """
    X, y = load("wine")
    report = compare(usual_models(len(y)), X, y, FOLDS, progress=False)
    results = pd.DataFrame(report).drop("majority")
    for step in "fit", "predict":
        # Some clocks are coarse.
        results[f"{step} ms"] = (1000 * results[f"{step} seconds"]).clip(lower=0.1)
    columns = {name: results[each.column] for name, each in CRITERIA.items()}
    values = pd.DataFrame(columns).astype(float)
    merit = values.copy()
    merit[COSTS] = -np.log(values[COSTS])
    marks = (merit - merit.min()) / (merit.max() - merit.min())
    return values, marks.fillna(1)  # if all the models are equal, all are the best


def draw_table(ax: Axes, values: pd.DataFrame, marks: pd.DataFrame) -> None:
    """Each model's value by each criterion, in a cell that is shaded by its mark."""
    rows = np.arange(len(values))
    ax.set(xlim=(-0.5, len(CRITERIA) - 0.5), ylim=(len(rows) - 0.5, -0.5))
    ax.set_xlabel("darker is better")
    ax.set_xticks(range(len(CRITERIA)), CRITERIA)
    ax.set_yticks(rows, values.index)
    ax.tick_params(length=0)
    for x, (name, criterion) in enumerate(CRITERIA.items()):
        shades = [tint(criterion.color, 0.05 + 0.6 * mark) for mark in marks[name]]
        rectangles(ax, x - 0.48, x + 0.48, rows - 0.46, rows + 0.46, facecolors=shades)
        for row, value in enumerate(values[name]):
            text = criterion.pattern.format(value)
            ax.text(x, row, text, ha="center", va="center", size=11)


@explorer
def weigh_criteria() -> Explorer:
    """Say how much each criterion matters, and see which model wins."""
    values, marks = measured()
    rows = np.arange(len(values))
    colors = [criterion.color for criterion in CRITERIA.values()]
    figure, (table, bars) = panels(1.5, 1, height=4.2)
    draw_table(table, values, marks)
    bars.set(xlim=(0, 1.1), xticks=[0, 0.5, 1], xlabel="weighted mark")
    bars.set(ylim=table.get_ylim(), yticks=[])

    def draw(**weights: int) -> str:
        given = np.array(list(weights.values()))
        if not given.any():
            return (
                "All the weights are 0. Give at least one criterion a weight above 0."
            )
        parts = marks.to_numpy() * given / given.sum()
        ends = parts.cumsum(axis=1)
        totals = ends[:, -1]
        best = rows[np.isclose(totals, totals.max())]
        for part, end, color in zip(parts.T, ends.T, colors):
            rectangles(
                bars, end - part, end, rows - 0.36, rows + 0.36, facecolors=color
            )
        bars.plot(totals[best] + 0.05, best, "*", color=INK, markersize=16)
        if len(best) > 1:
            return f"By these weights {' and '.join(values.index[best])} are tied."
        winner = values.index[best[0]]
        accuracy = values.loc[winner, "accuracy"]
        return (
            f"By these weights the winner is {winner}. Its cross-validated accuracy on "
            f"the wines is {accuracy:.1%}."
        )

    controls = {
        name.replace(" ", "_"): slider(name, 0, 10, 1, criterion.first_weight)
        for name, criterion in CRITERIA.items()
    }
    alt = (
        "A table of nine models by five measured criteria, beside each model's "
        "weighted mark with the winner starred."
    )
    return Explorer(figure, draw, alt, **controls)
