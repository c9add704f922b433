"""Lesson 17: when a vote beats its voters, and what it does to a boundary."""

from functools import cache
from math import comb

import numpy as np

from ..datasets.simulated import simulate
from ..display.controls import choice, slider, stops
from ..display.explorer import Explorer, explorer
from ..display.marks import rectangles
from ..display.painter import panels
from ..display.regions import draw_points, draw_regions, grid_over
from ..display.style import GREEN, GREY, INK, NEGATIVE, ORANGE, POSITIVE, tint
from ..models.ensemble import Bagging
from ..models.linear import LogisticRegression
from ..models.tree import DecisionTree
from ..support.arrays import Floats, Mask

JURIES = (1, 3, 5, 9, 15, 25, 51, 101)
BAGS = (1, 2, 3, 5, 9, 15, 25, 51)
MEMBERS = {
    "unpruned trees": DecisionTree(confidence=None, min_samples_leaf=1),
    "logistic regressions": LogisticRegression(),
}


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
        xlim=(-0.3, len(JURIES) - 0.7),
        ylim=(0, 1),
        xlabel="voters",
        ylabel="the majority's error",
    )
    curve.set_xticks(range(len(JURIES)), map(str, JURIES))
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
        together = errors[place := JURIES.index(voters)]
        bars.set_title(f"orange: the majority is wrong, {together:.1%}")
        curve.axhline(error, color=GREY, linestyle=":")
        curve.plot(errors, "o-", color=ORANGE)
        curve.plot(place, together, "o", markersize=15, fillstyle="none", color=INK)
        return (
            f"Each voter errs {error:.0%} of the time. A majority of {voters} errs "
            f"{together:.1%} of the time."
        )

    return Explorer(
        figure,
        draw,
        "How many of a jury's members err on one case, beside the majority's error "
        "against the size of the jury.",
        voters=stops("voters", JURIES, 25),
        error=slider("each one's error", 0.05, 0.65, 0.05, 0.35),
        correlation=slider("correlation of errors", 0, 0.9, 0.05, 0),
    )


@explorer
def bagged_boundary() -> Explorer:
    """Add members to a bag, and watch their quirks cancel."""
    X, y = (part.to_numpy() for part in simulate("disc", 250, noise=0.1))
    fresh, truth = (part.to_numpy() for part in simulate("disc", 2000, random_state=1))
    figure, (newest, vote, curve) = panels(1, 1, 1, height=4.3)
    for ax in newest, vote:
        ax.set(
            xlim=(0, 1),
            ylim=(0, 1),
            aspect="equal",
            xlabel="x1",
            xticks=[0, 1],
            yticks=[0, 1],
        )
    newest.set_ylabel("x2")
    curve.set(
        xlim=(0, BAGS[-1] + 1),
        ylim=(0.55, 1),
        xlabel="members",
        ylabel="accuracy on new points",
    )
    curve.plot([], [], "-", color=GREEN, label="the vote")
    curve.plot([], [], ".", color=GREY, label="each member")
    curve.legend(
        loc="upper left",
        ncols=2,
        handlelength=1,
        columnspacing=0.6,
        handletextpad=0.3,
        frameon=False,
    )
    shades = np.array([tint(NEGATIVE, 0.45), (1, 1, 1), tint(POSITIVE, 0.45)])

    @cache
    def bagged(members: str) -> tuple[Mask, Floats, Floats]:
        """Each member's map and accuracy, and the accuracy of the vote so far."""
        model = Bagging(estimator=MEMBERS[members], n_estimators=BAGS[-1]).fit(X, y)
        maps = np.array(
            [
                member.predict(grid_over(vote)) == "positive"
                for member in model.estimators_
            ]
        )
        alone = np.array([member.score(fresh, truth) for member in model.estimators_])
        return (
            maps,
            alone,
            np.array([np.mean(said == truth) for said in model.staged_predict(fresh)]),
        )

    for members in MEMBERS:
        bagged(members)

    def draw(count: int, members: str) -> str:
        maps, alone, together = (part[:count] for part in bagged(members))
        draw_regions(newest, np.where(maps[-1], "positive", "negative"), set(y))
        share = maps.mean(axis=0).reshape(100, 100)
        image = np.stack(
            [np.interp(share, [0, 0.5, 1], channel) for channel in shades.T], axis=2
        )
        vote.imshow(image, origin="lower", extent=(0, 1, 0, 1), interpolation="nearest")
        draw_points(newest, X, y, size=14)
        newest.set_title(f"member {count} alone")
        vote.set_title(f"the vote of {count}")
        curve.plot(np.arange(count) + 1, alone, ".", color=GREY)
        curve.plot(np.arange(count) + 1, together, "-o", markevery=[-1], color=GREEN)
        return (
            f"The members average {alone.mean():.1%} on new points, and their vote "
            f"gets {together[-1]:.1%}. The paler the colour in the middle, the more "
            "they disagree."
        )

    return Explorer(
        figure,
        draw,
        "One bagged member's regions on a noisy disc, the vote of all the members so "
        "far, and the accuracy of each.",
        count=stops("members", BAGS, 1),
        members=choice("a bag of", list(MEMBERS)),
    )
