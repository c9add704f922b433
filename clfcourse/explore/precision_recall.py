"""Lesson 05: the ROC and precision-recall curves of the same scores, side by side."""

from typing import Any

import numpy as np

from ..datasets.bundled import load
from ..display.controls import stops
from ..display.evaluation_plots import pr_steps, roc_axes, unit_square
from ..display.explorer import Explorer, explorer
from ..display.gestures import Drag
from ..display.marks import rectangles
from ..display.painter import panels
from ..display.style import GREY, INK, SERIES_COLORS, SERIES_DASHES
from ..evaluation.counts import Counts
from ..evaluation.curves import PRCurve, ROCCurve, pr_curve, roc_curve
from ..evaluation.measures import false_positive_rate, precision, prevalence, recall
from ..evaluation.validation import cross_validate
from ..models.linear import LogisticRegression
from ..support.arrays import Floats, Mask
from .helpers.lettering import counted
from .helpers.marked_point import drag_along

TASTINGS = [20, 50, 100, 150, 200, 300, 500, 750, 1000, 1500, 2000, 2500, 3000]


def squared_distance(wines: Floats, group: Floats) -> Floats:
    """Each wine's squared distance from the group's mean.

    It is measured in the group's standard deviations.
    """
    standardized = (wines - group.mean(axis=0)) / group.std(axis=0, ddof=1)
    return np.sum(standardized**2, axis=1)


def wine_rankers(random_state: int = 0) -> tuple[Mask, dict[str, Floats]]:
    """Which wines are poor, and cross-validated scores of the lesson's two models."""
    X, y = load("poor_wine")
    result = cross_validate(LogisticRegression(), X, y, random_state=random_state)
    wines = X.to_numpy()
    is_poor = (y == "poor").to_numpy()
    distance = np.zeros(len(y))
    for k in np.unique(result.fold):
        test = result.fold == k
        ok = wines[~test & ~is_poor]
        poor = wines[~test & is_poor]
        from_ok = squared_distance(wines[test], ok)
        from_poor = squared_distance(wines[test], poor)
        distance[test] = from_ok - from_poor
    return is_poor, {"logistic": result.scores_for("poor"), "distance": distance}


def rises(curve: PRCurve) -> PRCurve:
    """Only the points where recall grows: the same staircase, far quicker to draw."""
    kept = np.diff(curve.recall, prepend=0) > 0
    return PRCurve(curve.thresholds[kept], curve.counts[kept])


def with_negatives_times(factor: float, c: Counts) -> Counts:
    return Counts(tp=c.tp, fp=factor * c.fp, fn=c.fn, tn=factor * c.tn)


@explorer
def more_negatives() -> Explorer:
    """Multiply the ok wines, and see which of the two curves changes."""
    is_poor, rankers = wine_rankers()
    roc = roc_curve(is_poor, rankers["logistic"], True)
    pr = rises(pr_curve(is_poor, rankers["logistic"], True))
    figure, (left, right) = panels(1, 1, height=4.3)
    roc_axes(left)
    unit_square(right, "recall", "precision")
    right.plot(
        *pr_steps(pr), color=GREY, alpha=0.4, linewidth=1.5, label="the real wines"
    )
    right.plot([], [], ":", color=GREY, linewidth=1.3, label="guessing")
    right.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False)

    def draw(factor: float, found: int) -> str:
        new_roc = ROCCurve(roc.thresholds, with_negatives_times(factor, roc.counts))
        new_pr = PRCurve(pr.thresholds, with_negatives_times(factor, pr.counts))
        c = new_pr.counts[np.searchsorted(pr.recall, found / 100)]
        left.plot(new_roc.fpr, new_roc.tpr, color=INK)
        left.plot(false_positive_rate(c), recall(c), "o", color=INK, markersize=11)
        left.set_title(f"ROC: AUC {new_roc.auc:.3f}")
        right.plot([0, 1], [prevalence(c)] * 2, ":", color=GREY, linewidth=1.3)
        right.plot(*pr_steps(new_pr), color=INK)
        right.plot(recall(c), precision(c), "o", color=INK, markersize=11)
        right.set_title(f"PR: AP {new_pr.average_precision:.3f}")
        # A share of the ok wines raises that share of the alarms only on average.
        gives = "gives, on average," if factor < 1 else "gives"
        return (
            f"Finding {c.tp:.0f} poor wines {gives} {counted(c.fp, 'false alarm')} "
            f"among {counted(c.negatives, 'ok wine')}: "
            f"FPR {false_positive_rate(c):.3f}, precision {precision(c):.3f}."
        )

    return Explorer(
        figure,
        draw,
        "The ROC and precision-recall curves of one model, as the number of ok wines "
        "is multiplied.",
        Drag(left, "drag a dot", lambda fpr, recall: {"found": 100 * recall}),
        Drag(right, "drag a dot", lambda recall, precision: {"found": 100 * recall}),
        factor=stops("ok wines ×", [0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50], 1),
        found=stops("% of the poor wines found", range(10, 101, 10), 50),
    )


def among_top(tasted: Any, roc: ROCCurve) -> Counts:
    """The counts when this many wines are flagged, or for each of several numbers."""
    return roc.counts[np.searchsorted(roc.counts.tp + roc.counts.fp, tasted)]


@explorer
def two_rankers() -> Explorer:
    """Choose how many wines can be tasted.

    See which of two models finds more poor ones.
    """
    is_poor, rankers = wine_rankers()
    figure, (left, right, bars) = panels(1, 1, 0.55)
    roc_axes(left)
    unit_square(right, "recall", "precision")
    right.plot([0, 1], [is_poor.mean()] * 2, ":", color=GREY, linewidth=1.3)
    curves = {name: roc_curve(is_poor, s, True) for name, s in rankers.items()}
    colors = SERIES_COLORS[:2]
    for (name, roc), color, dash in zip(curves.items(), colors, SERIES_DASHES):
        pr = rises(pr_curve(is_poor, rankers[name], True))
        look: dict[str, Any] = {"linestyle": dash, "color": color, "linewidth": 1.8}
        left.plot(roc.fpr, roc.tpr, label=f"{name} {roc.auc:.3f}", **look)
        right.plot(*pr_steps(pr), label=f"{name} {pr.average_precision:.3f}", **look)
    left.legend(loc="lower right", title="AUC")
    right.legend(loc="upper right", title="AP")
    bars.set(xlim=(-0.6, 1.6), ylim=(0, 190), ylabel="poor wines found, of 173")
    bars.set_xticks([0, 1], list(rankers))

    def draw(tasted: int) -> str:
        found = {}
        for place, ((name, roc), color) in enumerate(zip(curves.items(), colors)):
            c = among_top(tasted, roc)
            dot: dict[str, Any] = {"color": color, "markersize": 11, "mec": "white"}
            left.plot(false_positive_rate(c), recall(c), "o", **dot)
            right.plot(recall(c), precision(c), "o", **dot)
            rectangles(bars, place - 0.35, place + 0.35, 0, c.tp, facecolors=color)
            bars.text(place, c.tp + 3, f"{c.tp:.0f}", ha="center", size=14)
            found[name] = c.tp
        second, first = sorted(found, key=found.__getitem__)
        lead = found[first] - found[second]
        comparison = (
            f"the {first} model finds {lead:.0f} more"
            if lead
            else "the two find equally many"
        )
        return f"With time to taste {tasted:,} wines, {comparison}."

    control = stops("wines tasted", TASTINGS, 750)
    counts = [among_top(TASTINGS, roc) for roc in curves.values()]
    on_roc = [np.column_stack([false_positive_rate(c), recall(c)]) for c in counts]
    on_pr = [np.column_stack([recall(c), precision(c)]) for c in counts]
    return Explorer(
        figure,
        draw,
        "The crossing ROC and precision-recall curves of two models, and how many "
        "poor wines each one finds.",
        drag_along(left, "drag a dot", "tasted", control, np.array(on_roc)),
        drag_along(right, "drag a dot", "tasted", control, np.array(on_pr)),
        tasted=control,
    )
