"""Lecture 04: where an ROC curve comes from, and what its area counts."""

from dataclasses import replace
from statistics import NormalDist
from typing import Any

import ipywidgets as widgets
import numpy as np
import pandas as pd
from matplotlib.patches import Patch

from ..display.controls import choice, slider, stepped, stops
from ..display.evaluation_plots import roc_axes
from ..display.explorer import Explorer, explorer
from ..display.gestures import Drag
from ..display.painter import panels
from ..display.style import GREY, INK, NEGATIVE, POSITIVE
from ..evaluation.curves import ROCCurve, sweep
from ..support.arrays import Data, Floats
from ..support.markup import number
from .helpers.lettering import count_text, counted, shortened
from .helpers.ranking_panels import (
    MOST_NAMED,
    PAIR_COLORS,
    draw_cut,
    draw_pairs,
    pair_axes,
    ranking_axes,
)
from .helpers.scored import Scored, users_scores

NAMES = list("ABCDEFGHIJ")
IS_POOR = np.isin(NAMES, list("ABDG"))
SCORES = np.array([0.92, 0.81, 0.68, 0.57, 0.44, 0.34, 0.27, 0.21, 0.12, 0.06])
WINES = Scored(IS_POOR, SCORES, "poor", "ok", record="wine")
MOST_STEPS = 100  # a longer walk passes several records at each step


def roundings(data: Scored) -> dict[str, Floats]:
    """The scores, and ever coarser versions of them, in which more and more tie."""
    scores = data.scores
    versions = {"exact": scores}
    if data.is_zero_to_one:
        versions["rounded to one decimal"] = scores.round(1)
        versions["rounded to 0 or 1"] = scores.round()
    elif np.ptp(scores) > 0:
        decimals = -int(np.floor(np.log10(np.ptp(scores) / 2)))
        versions[f"rounded to the nearest {10.0**-decimals:g}"] = scores.round(decimals)
        is_high = scores > np.median(scores)
        versions["1 above the median, else 0"] = is_high.astype(float)
    versions["all the same"] = np.full(len(scores), 0.5)
    return versions


def in_rank_order(data: Scored, y: Data) -> tuple[Scored, list[str]]:
    """The user's records from the highest score down, and their rows' names."""
    order = np.argsort(-data.scores, kind="stable")
    rows = y.index[order] if isinstance(y, pd.Series | pd.DataFrame) else order
    names = [shortened(row, 86) for row in rows]
    ranked = replace(
        data, is_positive=data.is_positive[order], scores=data.scores[order]
    )
    return ranked, names


def cut_slider(data: Scored) -> widgets.Widget:
    """How many records are flagged. It starts at half of them."""
    label = f"{data.record}s flagged"
    n_records = len(data.scores)
    if n_records <= MOST_STEPS:
        return slider(label, 0, n_records, 1, n_records // 2)
    cuts = [n_records * step // MOST_STEPS for step in range(MOST_STEPS + 1)]
    return stops(label, cuts, n_records // 2)


@explorer
def roc_walk(
    y: Data | None = None, scores: Data | None = None, positive: Any = None
) -> Explorer:
    """Walk down a ranking, and draw its ROC curve beside the grid of its pairs.

    With no arguments it shows ten wines. Or pass actual classes `y`, `scores`, and the
    class `positive` that high scores stand for, as in `threshold`.

    Up to 24 records are named, by the index of `y` or else by position from 0.
    """
    own = users_scores(y, scores, positive)
    data, names = in_rank_order(own, y) if own else (WINES, NAMES)
    versions = roundings(data)
    is_short = len(names) <= MOST_NAMED
    height = 4.8 if 12 < len(names) <= MOST_NAMED else 4.0
    longest_score = max(len(number(score)) for score in data.scores)
    ranking_width = 0.42 if longest_score <= 7 else 0.65
    figure, (ranking, plane, grid) = panels(ranking_width, 1, 1, height=height)
    ranking_axes(ranking, data, names)
    roc_axes(plane)
    pair_axes(grid, data, names)

    def of_class(count: float, name: str) -> str:
        noun = f"“{name}” record" if own else f"{name} wine"
        return counted(count, noun)

    def draw(flagged: int, scores: str) -> str:
        curve = ROCCurve(*sweep(data.is_positive, versions[scores]))
        # A tie is flagged whole.
        stop = int(np.searchsorted(curve.counts.tp + curve.counts.fp, flagged))
        c = curve.counts[stop]
        draw_cut(ranking, versions[scores], c.tp + c.fp)

        walked = ROCCurve(curve.thresholds[: stop + 1], curve.counts[: stop + 1])
        fpr = walked.fpr
        tpr = walked.tpr
        plane.fill_between(fpr, tpr, color=PAIR_COLORS["right"], alpha=0.6, linewidth=0)
        plane.plot(fpr, tpr, "o-" if is_short else "-", color=INK, markersize=4)
        plane.plot(fpr[-1], tpr[-1], "o", color=INK, markersize=11)
        plane.set_title(f"area so far: {walked.auc:.3f}")

        draw_pairs(grid, walked.counts)
        n_pairs = c.positives * c.negatives
        negatives_passed = np.diff(walked.counts.fp)  # at each step
        n_right = negatives_passed @ walked.counts.tp[:-1]
        n_tied = negatives_passed @ np.diff(walked.counts.tp)
        n_under = n_right + n_tied / 2  # the cells under the path
        share = f"{count_text(n_under)} / {n_pairs:,.0f} = {n_under / n_pairs:.3f}"
        gap = " " if is_short else "\n"
        grid.set_title(f"pairs so far:{gap}{share}")

        tie = " No threshold can stop inside a tie." if c.tp + c.fp > flagged else ""
        order = f"{n_right:,.0f} of the {n_pairs:,.0f} pairs"
        order += " is in the right order" if n_right == 1 else " are in the right order"
        if n_tied:
            order += f", {counted(n_tied, 'is tied', 'are tied')}"
        return (
            f"Flagged: {c.tp:,.0f} of the {of_class(c.positives, data.positive)} and "
            f"{c.fp:,.0f} of the {of_class(c.negatives, data.negative)}.{tie} "
            f"So far, {order}, and the area is {walked.auc:.3f}."
        )

    return Explorer(
        figure,
        draw,
        f"A ranking of {len(names):,} {data.record}s, the ROC curve drawn by walking "
        f"down it, and the same path on a grid of {data.positive}-{data.negative} "
        "pairs.",
        Drag(ranking, "drag the line in the ranking", y="flagged"),
        flagged=stepped(cut_slider(data)),
        scores=choice("scores", list(versions)),
    )


@explorer
def roc_separation() -> Explorer:
    """Move the scores of two classes apart, and move a threshold through them."""
    figure, (densities, plane) = panels(1.7, 1)
    densities.set(
        xlim=(-7, 7),
        ylim=(0, 0.5),
        yticks=[],
        xlabel="score",
        ylabel="density within the class",
    )
    key = [
        Patch(color=NEGATIVE, label="negatives"),
        Patch(color=POSITIVE, label="positives"),
    ]
    densities.legend(handles=key, loc="upper left", ncols=2, frameon=False)
    densities.set_title("shaded: predicted positive")
    roc_axes(plane)
    cuts = np.linspace(7, -7, 141)
    bell = NormalDist()
    height = np.vectorize(bell.pdf)
    share_below = np.vectorize(bell.cdf)

    def draw(gap: float, threshold: float) -> str:
        above = np.linspace(threshold, 7, 100)
        for centre, color in (-gap / 2, NEGATIVE), (gap / 2, POSITIVE):
            densities.plot(cuts, height(cuts - centre), color=color)
            densities.fill_between(
                above, height(above - centre), color=color, alpha=0.35, linewidth=0
            )
        densities.vlines(threshold, 0, 0.43, color=INK)

        x = share_below(-gap / 2 - cuts)
        y = share_below(gap / 2 - cuts)
        fpr = bell.cdf(-gap / 2 - threshold)
        tpr = bell.cdf(gap / 2 - threshold)
        plane.fill_between(x, y, color=GREY, alpha=0.15, linewidth=0)
        plane.plot(x, y, color=INK)
        plane.plot(fpr, tpr, "o", color=INK, markersize=11)
        # The difference of two scores has standard deviation √2.
        auc = bell.cdf(gap / 2**0.5)
        plane.set_title(f"AUC {auc:.3f}")
        return (
            f"This threshold flags {tpr:.0%} of the positives and {fpr:.0%} of the "
            f"negatives. The AUC is {auc:.3f}."
        )

    return Explorer(
        figure,
        draw,
        "Two bell curves of scores, one for each class, cut by a threshold, beside "
        "the ROC curve that they make.",
        Drag(densities, "drag the line", x="threshold"),
        gap=slider("gap between the classes", -3, 6, 0.25, 1),
        threshold=slider("threshold", -6, 6, 0.25, 0),
    )
