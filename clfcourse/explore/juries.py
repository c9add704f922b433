"""Lecture 17: when a majority vote is better than the members of the ensemble."""

from math import comb

import numpy as np

from ..display.controls import slider, stops
from ..display.explorer import Explorer, explorer
from ..display.gestures import Drag
from ..display.marks import log_axis, rectangles, ring
from ..display.painter import panels
from ..display.style import GREEN, GREY, ORANGE
from ..support.arrays import Floats

SIZES = (1, 3, 5, 9, 15, 25, 51, 101)


def chances(voters: int, error: float, correlation: float) -> Floats:
    """The probability that 0, 1, 2, ... members are wrong.

    On the share `correlation` of the records, all the members give the same answer. On
    the others they are independent. Any two members' errors then have that correlation.
    """
    n_wrong = np.arange(voters + 1)
    ways = np.array([float(comb(voters, n)) for n in n_wrong])
    independent = ways * error**n_wrong * (1 - error) ** (voters - n_wrong)
    identical = np.zeros(voters + 1)
    identical[0] = 1 - error
    identical[-1] = error
    return correlation * identical + (1 - correlation) * independent


def majority_error(voters: int, error: float, correlation: float) -> float:
    return float(chances(voters, error, correlation)[voters // 2 + 1 :].sum())


@explorer
def jury() -> Explorer:
    """Change an ensemble's size, its members' error rate, and their correlation."""
    figure, (bars, curve) = panels(1.1, 1, height=4.2)
    bars.set(
        xlim=(0, 1),
        ylim=(0, 1.1),
        xlabel="share of the members that are wrong",
        ylabel="number of records",
        yticks=[],
    )
    bars.axvline(0.5, color=GREY, linewidth=1)
    log_axis(curve, SIZES, "members")
    curve.set(ylim=(-0.05, 1.05), ylabel="error rate")
    curve.plot([], [], "--", color=GREY, label="one member")
    curve.plot([], [], "o-", color=GREEN, label="the majority vote")
    curve.legend(loc="upper left")

    def draw(voters: int, error: float, correlation: float) -> str:
        heights = chances(voters, error, correlation)
        edges = np.linspace(0, 1, voters + 2)
        colors = np.where(np.arange(voters + 1) > voters / 2, ORANGE, GREY)
        gap = 0.06 * edges[1]
        lefts = edges[:-1] + gap
        rights = edges[1:] - gap
        rectangles(bars, lefts, rights, 0, heights / heights.max(), facecolors=colors)
        errors = [majority_error(size, error, correlation) for size in SIZES]
        together = errors[SIZES.index(voters)]
        bars.set_title(f"yellow: the majority is wrong, {together:.1%}")
        curve.axhline(error, color=GREY, linestyle="--")
        curve.plot(SIZES, errors, "o-", color=GREEN)
        ring(curve, (voters, together), size=15)
        return (
            f"Each member has an error rate of {error:.0%}, and the majority vote of "
            f"{voters} has {together:.1%}."
        )

    return Explorer(
        figure,
        draw,
        "How many of an ensemble's members are wrong on one record, beside the error "
        "rate of the majority vote against the number of members.",
        Drag(curve, "drag along the curve", x="voters"),
        voters=stops("members", SIZES, 25),
        error=slider("a member's error rate", 0.05, 0.65, 0.05, 0.35),
        correlation=slider("correlation of errors", 0, 0.9, 0.05, 0),
    )
