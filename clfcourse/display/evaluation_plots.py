"""Pictures of how well a classifier does: its confusion matrix, and its curves."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cbook import normalize_kwargs
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.lines import Line2D

from ..evaluation.confusion import ConfusionMatrix
from ..evaluation.curves import LiftCurve, PRCurve, ROCCurve
from ..evaluation.measures import prevalence
from ..evaluation.probabilities import ReliabilityCurve
from ..support.arguments import require
from ..support.arrays import Floats, shares
from ..support.markup import number
from .canvas import styled
from .style import GREY, INK, ORANGE, SERIES_COLORS, SERIES_DASHES, literal

SHADES = LinearSegmentedColormap.from_list("shades", ["#F7F7F7", "#33404D"])
MOST_WITH_COUNTS = 25  # classes; in a larger matrix, the counts would not fit
RECALL_AXIS = "true positive rate (recall)"
FPR_AXIS = "false positive rate"
CONTACTED_AXIS = "share of the records contacted"
PREDICTED_AXIS = "mean predicted probability"


def confusion_matrix(cm: ConfusionMatrix, *, ax: Axes | None = None) -> Axes:
    """The counts of a confusion matrix.

    Each cell is shaded by its share of its row, so that a rare class stays visible.
    """
    require(
        isinstance(cm, ConfusionMatrix),
        "Pass the result of cc.confusion_matrix(y_true, y_pred).",
    )
    size = len(cm.labels)
    names = [literal(label) for label in cm.labels]
    side = min(2.6 + 0.45 * size, 12)
    with styled(ax, (side + 0.7, side)) as ax:
        shade = shares(cm.matrix.astype(float))
        ax.imshow(shade, cmap=SHADES, vmin=0, vmax=1)
        if size <= MOST_WITH_COUNTS:
            write_counts(ax, cm.matrix, shade)
        crowded = size * max(map(len, names)) > 27
        slant = {"rotation": 35, "ha": "right"} if crowded else {}
        ax.set_xticks(range(size), names, **slant)  # type: ignore[arg-type]
        ax.set_yticks(range(size), names)
        ax.set(xlabel="predicted class", ylabel="actual class")
        ax.tick_params(length=0)
        ax.spines[:].set_visible(False)
    return ax


def write_counts(ax: Axes, matrix: Any, shade: Floats) -> None:
    """Each count in its cell: white on a dark cell, and black on a light one."""
    size = 15 if len(matrix) < 6 else 9
    for (row, column), count in np.ndenumerate(matrix):
        color = "white" if shade[row, column] > 0.6 else INK
        text = number(count)
        ax.text(column, row, text, ha="center", va="center", color=color, size=size)


def unit_square(ax: Axes, xlabel: str, ylabel: str) -> None:
    """Axes for two rates."""
    ticks = [0, 0.25, 0.5, 0.75, 1]
    ax.set(
        xlim=(-0.03, 1.03),
        ylim=(-0.03, 1.03),
        xlabel=xlabel,
        ylabel=ylabel,
        aspect="equal",
    )
    ax.set_xticks(ticks, [f"{tick:g}" for tick in ticks])
    ax.set_yticks(ticks, [f"{tick:g}" for tick in ticks])


def roc_axes(ax: Axes) -> None:
    """An empty ROC plane, with the diagonal of guessing."""
    unit_square(ax, FPR_AXIS, RECALL_AXIS)
    ax.plot([0, 1], [0, 1], ":", color=GREY, linewidth=1.3)


def draw_curve(
    ax: Axes, x: Any, y: Any, label: str | None, area: str, line: dict[str, Any]
) -> None:
    """Add a curve in the next free colour and dash, and name it in the legend."""
    drawn = sum(other.get_gid() == "curve" for other in ax.lines)
    look: dict[str, Any] = {
        "color": SERIES_COLORS[drawn % len(SERIES_COLORS)],
        "linestyle": SERIES_DASHES[drawn % len(SERIES_DASHES)],
    }
    look |= normalize_kwargs(line, Line2D)
    # The space keeps matplotlib from hiding a label that starts with an underscore.
    name = f" {literal(label)} ({area})" if label else f" {area}"
    ax.plot(x, y, gid="curve", label=name, **look)


def roc_curve(
    curve: ROCCurve,
    *,
    label: str | None = None,
    hull: bool = False,
    ax: Axes | None = None,
    **line: Any,
) -> Axes:
    """An ROC curve, with its convex hull if asked.

    Pass the returned `ax` to add another curve.
    """
    require(
        isinstance(curve, ROCCurve),
        "Pass the result of cc.roc_curve(y_true, scores, positive).",
    )
    with styled(ax, (4.8, 4.4)) as ax:
        if ax.get_xlabel() != FPR_AXIS:
            roc_axes(ax)
        draw_curve(ax, curve.fpr, curve.tpr, label, f"AUC {curve.auc:.3f}", line)
        if hull:
            corners = curve.convex_hull
            ax.plot(
                corners.fpr,
                corners.tpr,
                "o-",
                color=ORANGE,
                lw=1.3,
                ms=4,
                label=" convex hull",
            )
        ax.legend(loc="lower right")
    return ax


def mean_roc_curve(
    curves: list[ROCCurve],
    *,
    label: str | None = None,
    ax: Axes | None = None,
    **line: Any,
) -> Axes:
    """The mean height of several ROC curves, such as those of the folds.

    After Fawcett (2006). Its area is the mean of their areas.
    """
    require(
        isinstance(curves, list) and all(isinstance(c, ROCCurve) for c in curves),
        "Pass a list of curves, such as cc.cross_validate(...).roc_curves(positive).",
    )
    with styled(ax, (4.8, 4.4)) as ax:
        if ax.get_xlabel() != FPR_AXIS:
            roc_axes(ax)
        if curves:
            fpr = np.linspace(0, 1, 501)
            tpr = np.mean([np.interp(fpr, c.fpr, c.tpr) for c in curves], axis=0)
            area = f"AUC {np.mean([curve.auc for curve in curves]):.3f}"
            draw_curve(ax, [0, *fpr], [0, *tpr], label, area, line)
            ax.legend(loc="lower right")
    return ax


def pr_steps(curve: PRCurve) -> tuple[Any, Any]:
    """The corners of the staircase whose area is average precision."""
    recalls = np.append(0, curve.recall)
    # Each step has two corners: at the recall before it, and at its own.
    return np.repeat(recalls, 2)[1:-1], np.repeat(curve.precision, 2)


def pr_curve(
    curve: PRCurve, *, label: str | None = None, ax: Axes | None = None, **line: Any
) -> Axes:
    """A precision-recall curve as steps, over the dotted level of guessing.

    AP is average precision.
    """
    require(
        isinstance(curve, PRCurve),
        "Pass the result of cc.pr_curve(y_true, scores, positive).",
    )
    with styled(ax, (4.8, 4.4)) as ax:
        unit_square(ax, "recall", "precision")
        guessing = prevalence(curve.counts[0])
        ax.plot([0, 1], [guessing, guessing], ":", color=GREY, linewidth=1.3)
        area = f"AP {curve.average_precision:.3f}"
        draw_curve(ax, *pr_steps(curve), label, area, line)
        # Searching for the best place is slow beside a very long curve.
        ax.legend(loc="best" if len(curve.thresholds) < 20_000 else "upper right")
    return ax


def gains(
    curve: LiftCurve, *, label: str | None = None, ax: Axes | None = None, **line: Any
) -> Axes:
    """A cumulative gains chart, over the dotted diagonal of a random choice."""
    check_is_lift_curve(curve)
    with styled(ax, (4.8, 4.4)) as ax:
        if ax.get_xlabel() != CONTACTED_AXIS:
            unit_square(ax, CONTACTED_AXIS, "share of the positives found")
            ax.plot([0, 1], [0, 1], ":", color=GREY, linewidth=1.3)
        contacted = np.append(0, curve.share_contacted)
        top = f"{curve.gain_at(0.1):.0%} in the top tenth"
        draw_curve(ax, contacted, np.append(0, curve.gain), label, top, line)
        ax.legend(loc="lower right")
    return ax


def lift(
    curve: LiftCurve, *, label: str | None = None, ax: Axes | None = None, **line: Any
) -> Axes:
    """A lift chart, over the dotted level of a random choice."""
    check_is_lift_curve(curve)
    with styled(ax, (5.4, 4.0)) as ax:
        if ax.get_xlabel() != CONTACTED_AXIS:
            ax.set(xlim=(0, 1), xlabel=CONTACTED_AXIS, ylabel="lift")
            ax.plot([0, 1], [1, 1], ":", color=GREY, linewidth=1.3)
            ax.update_datalim([(0, 0)])
        # Inside a tie, lift is no straight line. The top few records are mostly luck.
        contacted = np.linspace(0.01, 1, 199)
        lifts = [curve.lift_at(share) for share in contacted]
        top = f"{curve.lift_at(0.1):.1f} in the top tenth"
        draw_curve(ax, contacted, lifts, label, top, line)
        ax.legend(loc="upper right")
    return ax


def check_is_lift_curve(curve: object) -> None:
    require(
        isinstance(curve, LiftCurve),
        "Pass the result of cc.lift_curve(y_true, scores, positive).",
    )


def reliability_axes(ax: Axes) -> None:
    """An empty reliability diagram, with the diagonal of perfect calibration."""
    unit_square(ax, PREDICTED_AXIS, "observed share of positives")
    ax.plot([0, 1], [0, 1], ":", color=GREY, linewidth=1.3)


def reliability_curve(
    curve: ReliabilityCurve,
    *,
    label: str | None = None,
    ax: Axes | None = None,
    **line: Any,
) -> Axes:
    """A reliability diagram, with a dot for each bin. A larger dot holds more records.

    ECE is the expected calibration error.
    """
    require(
        isinstance(curve, ReliabilityCurve),
        "Pass the result of cc.reliability_curve(y, probabilities, positive).",
    )
    with styled(ax, (4.8, 4.4)) as ax:
        if ax.get_xlabel() != PREDICTED_AXIS:
            reliability_axes(ax)
        error = f"ECE {curve.calibration_error:.3f}"
        draw_curve(ax, curve.predicted, curve.observed, label, error, line)
        areas = 12 + 200 * shares(curve.counts)
        color = ax.lines[-1].get_color()
        ax.scatter(curve.predicted, curve.observed, areas, color=color, zorder=3)
        ax.legend(loc="best")
    return ax
