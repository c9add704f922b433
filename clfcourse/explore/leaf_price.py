"""Lecture 07c: what a price on each leaf does to a tree."""

from functools import cache

import numpy as np
import pandas as pd

from ..display.controls import stepped, stops
from ..display.explorer import Explorer, explorer
from ..display.painter import panels
from ..display.regions import draw_points, draw_regions, grid_over, plane
from ..display.style import PALE, TEST_LINE, TRAINING_LINE
from ..models.tree import CART
from .helpers.lettering import class_keys, counted, legend_below, plain_ticks
from .helpers.marked_point import drag_over_ticks
from .trees import draw_wave, wave_points, wave_test

ALPHAS = [0, 0.003, 0.004, 0.005, 0.01, 0.02, 0.05, 0.2]
NOISE = 0.15


@explorer
def price_of_a_leaf() -> Explorer:
    """Raise the price of a leaf, and see cost-complexity pruning shrink a tree."""
    points = wave_points(NOISE)
    trees = [CART(ccp_alpha=alpha).fit(points.X, points.y) for alpha in ALPHAS]
    training = [1 - tree.score(points.X, points.y) for tree in trees]
    validation = [1 - tree.score(*wave_test(NOISE)) for tree in trees]

    figure, (regions, curves) = panels(1, 1.25, height=4.3)
    plane(regions, points.frame)
    plain_ticks(regions)
    legend_below(figure, class_keys(points.classes))
    grid = grid_over(regions, 120)
    places = np.arange(len(ALPHAS))
    curves.set_xticks(places, [f"{alpha:g}" for alpha in ALPHAS])
    curves.set(xlim=(-0.5, len(ALPHAS) - 0.5), ylim=(-0.02, 0.53))
    curves.set(xlabel="price of a leaf, α", ylabel="error rate")
    curves.plot([], [], label="training", **TRAINING_LINE)
    curves.plot([], [], label="validation", **TEST_LINE)
    curves.legend(
        loc="lower center", bbox_to_anchor=(0.5, 0.97), ncols=2, frameon=False
    )

    @cache
    def predictions(tree: CART) -> pd.Categorical:
        return pd.Categorical(tree.predict(grid))

    def draw(alpha: float) -> str:
        i = ALPHAS.index(alpha)
        leaves = counted(trees[i].n_leaves_, "leaf", "leaves")
        draw_regions(regions, predictions(trees[i]), points.classes)
        draw_points(regions, points.X, points.y, size=24)
        draw_wave(regions)
        regions.set_title(leaves)
        curves.axvline(i, color=PALE, zorder=1)
        for errors, look in (training, TRAINING_LINE), (validation, TEST_LINE):
            curves.plot(places[: i + 1], errors[: i + 1], marker="o", **look)
        return (
            f"At α = {alpha:g} the tree has {leaves}. It is wrong on {training[i]:.1%} "
            f"of the training records, and on {validation[i]:.1%} of the validation "
            "records."
        )

    alt = (
        "A pruned tree's regions over the points that it learned from, beside its "
        "training and validation error at each price of a leaf."
    )
    drag = drag_over_ticks(curves, "drag along the prices", "alpha", ALPHAS)
    return Explorer(figure, draw, alt, drag, alpha=stepped(stops("α", ALPHAS, 0)))
