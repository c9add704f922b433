"""Lesson 04: where an ROC curve comes from, and what its area counts."""

from statistics import NormalDist
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Patch

from ..display.controls import choice, slider
from ..display.evaluation_plots import roc_axes
from ..display.explorer import Explorer, explorer
from ..display.marks import rectangles
from ..display.painter import panels
from ..display.style import (
    CLASS_MARKERS,
    GREEN,
    GREY,
    INK,
    NEGATIVE,
    PALE,
    POSITIVE,
    PURPLE,
    tint,
)
from ..evaluation.curves import ROCCurve, sweep

NAMES = np.array(list("ABCDEFGHIJ"))
IS_POOR = np.isin(NAMES, list("ABDG"))
SCORES = np.array([0.92, 0.81, 0.68, 0.57, 0.44, 0.34, 0.27, 0.21, 0.12, 0.06])
ROUNDINGS = {
    "exact": SCORES,
    "rounded to one decimal": SCORES.round(1),
    "rounded to 0 or 1": SCORES.round(),
    "all the same": np.full(len(SCORES), 0.5),
}
PAIR_COLORS: dict[str, Any] = {
    "right": tint(GREEN, 0.55),
    "tied": PALE,
    "wrong": tint(PURPLE, 0.4),
}


def ranking_axes(ax: Axes) -> None:
    """The ten wines, from the highest score down."""
    for rows, color, marker in (
        (IS_POOR, POSITIVE, CLASS_MARKERS[1]),
        (~IS_POOR, NEGATIVE, CLASS_MARKERS[0]),
    ):
        ax.scatter(
            np.full(rows.sum(), 0.2),
            np.flatnonzero(rows),
            s=90,
            color=color,
            marker=marker,
        )
    ax.set(xlim=(0, 1), ylim=(9.6, -0.6), xticks=[], title="score")
    ax.set_yticks(
        range(len(NAMES)),
        [f"{n}  {'poor' if poor else 'ok'}" for n, poor in zip(NAMES, IS_POOR)],
    )
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)


def pair_axes(ax: Axes) -> None:
    """An empty grid, with a row for each poor wine and a column for each ok wine."""
    ax.set(
        xlim=(-0.18, 6.18),
        ylim=(-0.12, 4.12),
        xlabel="ok wine",
        ylabel="poor wine",
        box_aspect=1,
    )
    ax.set_xticks(np.arange(6) + 0.5, NAMES[~IS_POOR], color=NEGATIVE, weight="bold")
    ax.set_yticks(np.arange(4) + 0.5, NAMES[IS_POOR], color=POSITIVE, weight="bold")
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    ax.vlines(range(7), 0, 4, color=PALE, linewidth=1)
    ax.hlines(range(5), 0, 6, color=PALE, linewidth=1)
    key = [Patch(color=color, label=name) for name, color in PAIR_COLORS.items()]
    ax.figure.legend(
        handles=key,
        loc="outside right center",
        title="order",
        handlelength=1,
        frameon=False,
    )


@explorer
def roc_walk() -> Explorer:
    """Walk down a ranking of ten wines.

    Its ROC curve is drawn beside the grid of poor-ok pairs.
    """
    figure, (ranking, plane, grid) = panels(0.36, 1, 1)
    ranking_axes(ranking)
    roc_axes(plane)
    pair_axes(grid)

    def draw(flagged: int, scores: str) -> str:
        score = ROUNDINGS[scores]
        curve = ROCCurve(*sweep(IS_POOR, score))
        # A tie is flagged whole.
        stop = int(np.searchsorted(curve.counts.tp + curve.counts.fp, flagged))
        tp = int(curve.counts.tp[stop])
        fp = int(curve.counts.fp[stop])
        for row, value in enumerate(score):
            ranking.text(0.42, row, f"{value:g}", va="center")
        rectangles(ranking, 0, 1, -0.5, tp + fp - 0.5, facecolors=POSITIVE, alpha=0.12)
        ranking.axhline(tp + fp - 0.5, color=INK)

        x = curve.fpr[: stop + 1]
        y = curve.tpr[: stop + 1]
        plane.fill_between(x, y, color=PAIR_COLORS["right"], alpha=0.6, linewidth=0)
        plane.plot(x, y, "o-", color=INK, markersize=4)
        plane.plot(x[-1], y[-1], "o", color=INK, markersize=11)
        plane.set_title(f"area so far: {np.trapezoid(y, x):.3f}")

        # 1 right, 0 tied, -1 wrong.
        order = np.sign(score[IS_POOR, None] - score[~IS_POOR][:fp])
        rows, columns = np.indices(order.shape).reshape(2, -1)
        colors = [list(PAIR_COLORS.values())[int(1 - sign)] for sign in order.flat]
        rectangles(
            grid,
            columns + 0.04,
            columns + 0.96,
            rows + 0.03,
            rows + 0.97,
            facecolors=colors,
            zorder=2,
        )
        grid.plot(6 * x, 4 * y, color=INK)
        right = np.sum(order + 1) / 2
        grid.set_title(f"pairs so far: {right:g} / 24 = {right / 24:.3f}")
        tie = " No threshold can stop inside a tie." if tp + fp > flagged else ""
        return f"Flagged: {tp} of the 4 poor wines and {fp} of the 6 ok wines.{tie}"

    return Explorer(
        figure,
        draw,
        "Ten ranked wines, the ROC curve drawn by walking down them, and the same "
        "path on a grid of poor-ok pairs.",
        flagged=slider("wines flagged", 0, len(SCORES), 1, 5),
        scores=choice("scores", list(ROUNDINGS)),
    )


@explorer
def roc_separation() -> Explorer:
    """Pull the scores of two classes apart, and move a threshold through them."""
    figure, (hills, plane) = panels(1.7, 1)
    hills.set(
        xlim=(-7, 7),
        ylim=(0, 0.5),
        yticks=[],
        xlabel="score",
        ylabel="how common, within its class",
    )
    key = [
        Patch(color=NEGATIVE, label="negatives"),
        Patch(color=POSITIVE, label="positives"),
    ]
    hills.legend(handles=key, loc="upper left", ncols=2, frameon=False)
    hills.set_title("shaded: called positive")
    roc_axes(plane)
    cuts = np.linspace(7, -7, 141)
    bell = NormalDist()
    height = np.vectorize(bell.pdf)
    share_below = np.vectorize(bell.cdf)

    def draw(gap: float, threshold: float) -> str:
        above = np.linspace(threshold, 7, 100)
        for centre, color in (-gap / 2, NEGATIVE), (gap / 2, POSITIVE):
            hills.plot(cuts, height(cuts - centre), color=color)
            hills.fill_between(
                above, height(above - centre), color=color, alpha=0.35, linewidth=0
            )
        hills.vlines(threshold, 0, 0.43, color=INK)

        x = share_below(-gap / 2 - cuts)
        y = share_below(gap / 2 - cuts)
        fpr = bell.cdf(-gap / 2 - threshold)
        tpr = bell.cdf(gap / 2 - threshold)
        plane.fill_between(x, y, color=GREY, alpha=0.15, linewidth=0)
        plane.plot(x, y, color=INK)
        plane.plot(fpr, tpr, "o", color=INK, markersize=11)
        # The difference of two scores has spread √2.
        plane.set_title(f"AUC {bell.cdf(gap / 2**0.5):.3f}")
        return (
            f"This threshold flags {tpr:.0%} of the positives and {fpr:.0%} of the "
            "negatives."
        )

    return Explorer(
        figure,
        draw,
        "Two bell curves of scores, one for each class, cut by a threshold, beside "
        "the ROC curve that they make.",
        gap=slider("gap between the classes", -3, 6, 0.25, 1),
        threshold=slider("threshold", -6, 6, 0.25, 0),
    )
