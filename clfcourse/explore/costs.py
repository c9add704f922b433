"""Lesson 06: costs and errors.

The cheapest point of an ROC curve, and the best guess under two kinds of error.
"""

import numpy as np

from ..display.controls import slider, stops
from ..display.evaluation_plots import roc_axes
from ..display.explorer import Explorer, explorer
from ..display.painter import panels
from ..display.style import GREEN, GREY, INK, ORANGE, PURPLE, tint
from ..evaluation.curves import roc_curve
from .confusion import counts_at, credit_risks

STRENGTHS = (26, 30, 33, 35, 38, 41)


@explorer
def cost_ratio() -> Explorer:
    """Change what a miss costs.

    Watch a line of equal cost roll along the ROC convex hull.
    """
    is_bad, risk = credit_risks()
    curve = roc_curve(is_bad, risk, True)
    usual = counts_at(0.5, is_bad, risk)
    hull = curve.convex_hull
    thresholds = np.minimum(curve.thresholds, 1)
    figure, (plane, valley) = panels(1, 1.25, height=4.4)
    roc_axes(plane)
    plane.plot(curve.fpr, curve.tpr, color=INK, linewidth=1.2, label="ROC curve")
    plane.plot(
        hull.fpr,
        hull.tpr,
        "o-",
        color=ORANGE,
        linewidth=1.3,
        markersize=4,
        label="convex hull",
    )
    plane.plot([], [], color=GREEN, label="iso-cost line")
    plane.legend(loc="lower right")
    valley.set(
        xlim=(-0.02, 1.02),
        ylim=(0.5, 2),
        xlabel="threshold",
        ylabel="cost ÷ cost with no model",
    )
    valley.set_yticks([0.5, 1, 1.5, 2])
    valley.axhspan(1, 2, color=tint(GREY, 0.12))
    valley.axvline(0.5, color=GREY, linestyle=":", linewidth=1.3)

    def draw(ratio: float) -> str:
        cost = ratio * curve.counts.fn + curve.counts.fp
        best = int(np.argmin(cost))
        no_model = min(cost[0], cost[-1])
        slope = usual.negatives / (ratio * usual.positives)
        x = curve.fpr[best]
        y = curve.tpr[best]
        ends = np.array([-0.1, 1.1])
        plane.plot(ends, y + slope * (ends - x), color=GREEN)
        plane.plot(x, y, "o", color=GREEN, markersize=12, markeredgecolor="white")
        plane.set_title(f"slope {slope:.2f}")
        valley.plot(thresholds, cost / no_model, color=INK, linewidth=1.6)
        valley.plot(
            thresholds[best],
            cost[best] / no_model,
            "o",
            color=GREEN,
            markersize=12,
            markeredgecolor="white",
        )
        valley.set_title(
            "shaded: dearer than "
            f"{'lending to' if cost[0] < cost[-1] else 'refusing'} everyone"
        )
        policy = f"Threshold {thresholds[best]:.2f}" if best else "Lending to everyone"
        return (
            f"{policy} is cheapest, at {cost[best] / usual.total:.2f} an applicant. "
            f"Threshold 0.5 costs {(ratio * usual.fn + usual.fp) / usual.total:.2f}."
        )

    ratios = [0.1, 0.2, 0.3, 0.5, 0.7, 1, 1.5, 2, 3, 4, 5, 7, 10, 15, 20]
    return Explorer(
        figure,
        draw,
        "An ROC curve whose convex hull is touched by a line of equal cost, beside "
        "the cost at every threshold.",
        ratio=stops("false alarms that one miss is worth", ratios, 1),
    )


@explorer
def mean_and_median() -> Explorer:
    """Move one of seven values, and watch the guesses of least MAE and least MSE."""
    figure, (absolute, squared) = panels(1, 1)
    guesses = np.arange(0, 145.5, 0.5)
    views = [
        (absolute, 1, "median", PURPLE, "MAE (MPa)", 50),
        (squared, 2, "mean", GREEN, "MSE (MPa²)", 2500),
    ]
    for ax, *_, label, top in views:
        ax.set(
            xlim=(-4, 145),
            ylim=(-0.12 * top, top),
            xlabel="one guess for all seven (MPa)",
            ylabel=label,
        )
        ax.plot(STRENGTHS, [-0.06 * top] * 6, "o", color=GREY, markersize=6)

    def draw(seventh: int) -> str:
        values = np.array([*STRENGTHS, seventh])
        centres = {"median": np.median(values), "mean": np.mean(values)}
        for ax, power, centre, color, _, top in views:
            best = centres[centre]
            least = np.mean(np.abs(values - best) ** power)
            ax.plot(
                guesses,
                np.mean(np.abs(values - guesses[:, None]) ** power, axis=1),
                color=color,
            )
            ax.plot(
                [best, best], [-0.12 * top, least], "--", color=color, linewidth=1.4
            )
            ax.plot(best, least, "o", color=color, markersize=10)
            ax.plot(seventh, -0.06 * top, "D", color=INK, markersize=8)
            ax.set_title(f"least at the {centre}, {best:.1f}")
        gap = abs(centres["mean"] - centres["median"])
        return (
            f"With the seventh sample (the diamond) at {seventh}, the two best "
            f"guesses are {gap:.1f} MPa apart."
        )

    return Explorer(
        figure,
        draw,
        "The MAE and the MSE of every constant guess for seven values, lowest at the "
        "median and at the mean.",
        seventh=slider("the seventh strength (MPa)", 0, 140, 1, 42),
    )
