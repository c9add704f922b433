"""Lesson 17: when a vote beats its voters."""

from math import comb

import numpy as np

from ..display.controls import slider, stops
from ..display.explorer import Explorer, explorer
from ..display.gestures import Drag
from ..display.marks import rectangles
from ..display.painter import panels
from ..display.style import GREY, INK, ORANGE
from ..support.arrays import Floats

JURIES = (1, 3, 5, 9, 15, 25, 51, 101)


def chances(voters: int, error: float, correlation: float) -> Floats:
    """The probability that 0, 1, 2, ... voters are wrong.

    Any two voters' errors have this correlation. Cases differ in difficulty, by a beta
    distribution. With no correlation this is the binomial.
    """
    drift = np.arange(voters) * correlation / (1 - correlation)
    wrong, right, either = (
        np.append(1, np.cumprod(start + drift)) for start in (error, 1 - error, 1)
    )
    return (
        np.array([float(comb(voters, k)) for k in range(voters + 1)])
        * wrong
        * right[::-1]
        / either[-1]
    )


def majority_error(voters: int, error: float, correlation: float) -> float:
    return float(chances(voters, error, correlation)[voters // 2 + 1 :].sum())


@explorer
def jury() -> Explorer:
    """Change a jury's size, its members' error, and how much they err together."""
    figure, (bars, curve) = panels(1.1, 1, height=4.2)
    bars.set(
        xlim=(0, 1),
        ylim=(0, 1.1),
        xlabel="share of the voters who err",
        ylabel="how often",
        yticks=[],
    )
    bars.axvline(0.5, color=GREY, linewidth=1)
    curve.set(
        xscale="log",
        xlim=(0.8, 125),
        ylim=(0, 1),
        xlabel="voters",
        ylabel="the majority's error",
    )
    curve.set_xticks(JURIES, map(str, JURIES))
    curve.minorticks_off()
    curve.plot([], [], ":", color=GREY, label="one voter")
    curve.plot([], [], "o-", color=ORANGE, label="the majority")
    curve.legend(loc="upper left")

    def draw(voters: int, error: float, correlation: float) -> str:
        heights = chances(voters, error, correlation)
        edges = np.linspace(0, 1, voters + 2)
        colors = np.where(np.arange(voters + 1) > voters / 2, ORANGE, GREY)
        gap = 0.06 * edges[1]
        rectangles(
            bars,
            edges[:-1] + gap,
            edges[1:] - gap,
            0,
            heights / heights.max(),
            facecolors=colors,
        )
        errors = [majority_error(size, error, correlation) for size in JURIES]
        together = errors[JURIES.index(voters)]
        bars.set_title(f"orange: the majority is wrong, {together:.1%}")
        curve.axhline(error, color=GREY, linestyle=":")
        curve.plot(JURIES, errors, "o-", color=ORANGE)
        curve.plot(voters, together, "o", markersize=15, fillstyle="none", color=INK)
        return (
            f"Each voter errs {error:.0%} of the time. A majority of {voters} errs "
            f"{together:.1%} of the time."
        )

    return Explorer(
        figure,
        draw,
        "How many of a jury's members err on one case, beside the majority's error "
        "against the size of the jury.",
        Drag(curve, "drag along the curve", x="voters"),
        voters=stops("voters", JURIES, 25),
        error=slider("each one's error", 0.05, 0.65, 0.05, 0.35),
        correlation=slider("correlation of errors", 0, 0.9, 0.05, 0),
    )
