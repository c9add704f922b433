"""Lesson 18: AdaBoost round by round, and what its weights do about wrong labels."""

from functools import cache
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes

from ..classifier import ask
from ..datasets.simulated import simulate
from ..display.controls import slider, stops
from ..display.explorer import Explorer, explorer
from ..display.marks import ring
from ..display.painter import panels
from ..display.regions import draw_points, draw_regions, grid_over
from ..display.style import GREEN, GREY, INK, ORANGE
from ..models.boosting import AdaBoost, Round
from ..models.ensemble import running_votes
from ..support.arrays import Floats, Labels, Mask

CLASSES = np.array(["negative", "positive"])
FLIPPED = (0, 2, 5, 10, 20)
ROUNDS = (1, 3, 10, 30, 100, 300)


class Run(NamedTuple):
    """Points, their labels, and AdaBoost's rounds on them."""

    X: Floats
    y: Labels
    rounds: list[Round]

    def sides(self, points: Floats) -> tuple[Mask, Mask]:
        """Two masks, each of rounds × points.

        The first is whether that round's stump says positive. The second is whether the
        vote so far does.
        """
        alone = [
            ask(step.learner, step.learner.schema_, CLASSES, points)
            for step in self.rounds
        ]
        alphas = [step.alpha for step in self.rounds]
        stages = running_votes(alone, alphas, len(CLASSES))
        together = [votes[:, 1] > votes[:, 0] for votes in stages]
        return np.array(alone, dtype=bool), np.array(together)


def boosted(shape: str, n: int, noise: float, rounds: int) -> Run:
    X, y = (part.to_numpy() for part in simulate(shape, n, noise))
    return Run(X, y, list(AdaBoost(n_estimators=rounds).steps(X, y)))


def square(ax: Axes) -> None:
    ax.set(
        xlim=(-0.04, 1.04),
        ylim=(-0.04, 1.04),
        aspect="equal",
        xlabel="x1",
        xticks=[0, 1],
        yticks=[0, 1],
    )


@explorer
def boosting_rounds() -> Explorer:
    """Step through the rounds: the weights, the stump they choose, the vote so far."""
    run = boosted("disc", 50, 0, 40)
    figure, (before, stump, vote) = panels(1, 1, 1, height=4.3)
    for ax in before, stump, vote:
        square(ax)
    before.set_ylabel("x2")
    stumps, votes = run.sides(grid_over(vote))
    _, on_points = run.sides(run.X)

    def draw(number: int) -> str:
        now = run.rounds[number - 1]
        missed = on_points[number - 1] != (run.y == "positive")
        sizes = 4 + 45 * len(run.y) * now.weights
        draw_points(before, run.X, run.y, sizes)
        for ax, maps, size, wrong in (
            (stump, stumps, sizes, now.wrong),
            (vote, votes, 34, missed),
        ):
            draw_regions(ax, CLASSES[maps[number - 1].astype(int)], CLASSES)
            draw_points(ax, run.X, run.y, size)
            ax.plot(*run.X[wrong].T, "x", color=INK, markersize=6, zorder=3)
        before.set_title(f"weights in round {number}")
        stump.set_title(f"its stump: {now.wrong.sum()} wrong (×)")
        vote.set_title(f"the vote so far: {missed.sum()} wrong")
        e = now.error
        up = np.exp(now.alpha)
        return (
            f"The crosses in the middle weigh ε = {e:.3f}, so the stump's say is α = "
            f"½ ln({1 - e:.3f} / {e:.3f}) = {now.alpha:.3f}. Next, multiply their "
            f"weights by exp(α) = {up:.2f}, the rest by {1 / up:.2f}, and divide all "
            f"by Z = {2 * np.sqrt(e * (1 - e)):.3f}."
        )

    return Explorer(
        figure,
        draw,
        "Three panels for one round of AdaBoost: the points sized by weight, the new "
        "stump, and the combined regions.",
        number=slider("round", 1, len(run.rounds), 1, 1),
    )


@explorer
def label_noise() -> Explorer:
    """Flip some labels, and watch the weight gather on them."""
    clean = simulate("diagonal", 200)[1].to_numpy()
    fresh, truth = (
        part.to_numpy() for part in simulate("diagonal", 1500, random_state=1)
    )
    figure, (ax, curves) = panels(1, 1.15, height=4.6)
    square(ax)
    ax.set_ylabel("x2")
    curves.set(
        xscale="log", xlim=(0.8, 380), ylim=(0, 1.02), xlabel="round", ylabel="share"
    )
    curves.set_xticks(ROUNDS, map(str, ROUNDS))
    curves.minorticks_off()
    curves.plot([], [], color=GREEN, label="of new points right")
    curves.plot([], [], color=ORANGE, label="of the weight on flipped labels")
    curves.legend(loc="center", bbox_to_anchor=(0.55, 0.6))

    @cache
    def history(percent: int) -> tuple[Run, Floats, Floats, dict[int, Labels]]:
        run = boosted("diagonal", 200, percent / 100, ROUNDS[-1])
        _, stages = run.sides(np.vstack([fresh, grid_over(ax, 80)]))
        right = (stages[:, : len(fresh)] == (truth == "positive")).mean(axis=1)
        burden = np.array([r.next_weights[run.y != clean].sum() for r in run.rounds])
        return (
            run,
            right,
            burden,
            {n: CLASSES[stages[n - 1, len(fresh) :].astype(int)] for n in ROUNDS},
        )

    for percent in FLIPPED:
        history(percent)

    def draw(percent: int, rounds: int) -> str:
        run, right, burden, maps = history(percent)
        draw_regions(ax, maps[rounds], CLASSES)
        draw_points(
            ax, run.X, run.y, 3 + 22 * len(clean) * run.rounds[rounds - 1].next_weights
        )
        ring(ax, run.X[run.y != clean], size=15)
        ax.set_title("flipped labels are ringed")
        curves.plot(np.arange(len(right)) + 1, right, color=GREEN)
        curves.plot(np.arange(len(burden)) + 1, burden, color=ORANGE)
        curves.axvline(rounds, color=GREY, linewidth=1.2)
        return (
            f"After round {rounds} the flipped {percent}% of the records hold "
            f"{burden[rounds - 1]:.0%} of the weight, and {right[rounds - 1]:.1%} of "
            "new points are classified rightly."
        )

    return Explorer(
        figure,
        draw,
        "Points sized by their boosting weights with flipped labels ringed, beside "
        "accuracy and the flipped labels' weight.",
        percent=stops("labels flipped, %", FLIPPED, 0),
        rounds=stops("round", ROUNDS, 100),
    )
