"""Lectures 20 and 20b: the log loss, two ways down it, and its penalty."""

from functools import cache
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes

from ..datasets.bundled import load
from ..display.controls import slider, stepped, stops, switch
from ..display.explorer import Explorer, explorer
from ..display.gestures import Drag
from ..display.marks import log_axis
from ..display.painter import panels
from ..display.regions import draw_points, grid_over
from ..display.style import GREEN, GREY, INK, PURPLE, TEST_LINE, TRAINING_LINE
from ..evaluation.probabilities import log_loss
from ..evaluation.validation import holdout
from ..models.linear import LogisticRegression, LogLoss, with_ones
from ..support.arrays import Floats, Labels
from .helpers.odds import sigmoid
from .helpers.shading import draw_probabilities

# The five records of the lecture's example by hand
X = np.array([-2.0, -1, 0, 1, 2])
Y = np.array([0, 1, 0, 1, 1])
LOSS = LogLoss(with_ones(X), Y, n_classes=2, l2=0)

STEPS = (0, 1, 2, 3, 5, 10, 30, 100)
LEARNING_RATES = (0.01, 0.1, 0.5, 1, 2, 3)
PENALTIES = (0.001, 0.01, 0.1, 1, 10, 100)
TRAINING_SIZES = (12, 40, 160)


def as_matrix(w: float, b: float) -> Floats:
    """One weight and a bias, as `LogLoss` takes them."""
    return np.array([[0, w], [0, b]], dtype=float)


def descent(w: float, b: float, learning_rate: float, n_steps: int) -> Floats:
    """A row (w, b) for the start, and for each step of gradient descent."""
    path = [as_matrix(w, b)]
    for _ in range(n_steps):
        path.append(path[-1] - learning_rate * LOSS.gradient(path[-1]))
    return np.array(path)[:, :, 1]


def draw_contours(ax: Axes) -> float:
    """The loss for every weight and bias, and its lowest point. Returns that loss."""
    ax.set(xlim=(-2.3, 4.3), ylim=(-3.3, 3.3), xlabel="weight $w$", ylabel="bias $b$")
    ws = np.linspace(*ax.get_xlim(), 50)
    bs = np.linspace(*ax.get_ylim(), 50)
    losses = [[LOSS.value(as_matrix(w, b)) for w in ws] for b in bs]
    levels = [2.6, 3, 4, 6, 8, 12]
    lines = ax.contour(ws, bs, losses, levels, colors=GREY, linewidths=0.9)
    # A place for each level's label, where descent seldom passes
    places = [(1, 1.25), (1.9, 1.9), (0.5, 1.9), (-0.2, 2.2), (-1.1, 2.7), (-2.1, -1)]
    ax.clabel(lines, fmt="%g", fontsize=11, manual=places)
    best = LogisticRegression(l2=0, scale=None).fit(X[:, None], Y)
    lowest = best.weights_.to_numpy()[0, 1], best.bias_[1]
    ax.plot(*lowest, "+", color=INK, markersize=14, mew=2)
    return LOSS.value(as_matrix(*lowest))


@explorer
def loss_surface() -> Explorer:
    """Choose a weight and a bias, and then let gradient descent improve them."""
    figure, (surface, fit) = panels(1, 1, height=4.5)
    least = draw_contours(surface)
    surface.set_title("the loss (+ is least; the next step is pink)")
    fit.set(
        xlim=(-3, 3), ylim=(-0.08, 1.08), xlabel="$x$", ylabel=r"probability $\hat p$"
    )
    fit.set_title(r"the errors $\hat p - y$ are dotted")
    labels = np.where(Y == 1, "positive", "negative")
    draw_points(fit, np.column_stack([X, Y]), labels, size=110)
    xs = np.linspace(-3, 3, 121)

    def draw(w: float, b: float, steps: int, learning_rate: float) -> str:
        with_next = descent(w, b, learning_rate, steps + 1)
        path = with_next[:-1]
        w_now, b_now = path[-1]
        surface.plot(*with_next[-2:].T, color=PURPLE, linewidth=3, zorder=2.1)
        surface.plot(*path.T, ".-", color=GREEN, linewidth=1.5, markersize=8)
        surface.plot(w, b, "o", mfc="white", mec=INK, markersize=11)
        surface.plot(w_now, b_now, "o", color=GREEN, markersize=9, zorder=3)
        fit.plot(xs, sigmoid(w_now * xs + b_now), color=GREEN)
        p = sigmoid(w_now * X + b_now)
        fit.vlines(X, Y, p, color=INK, linestyles=":", zorder=1)

        W = as_matrix(w_now, b_now)
        slope_w, slope_b = LOSS.gradient(W)[:, 1]
        when = {0: "At the start", 1: "After 1 step"}.get(steps, f"After {steps} steps")
        return (
            f"{when}, w = {w_now:z.2f} and b = {b_now:z.2f}. The loss is "
            f"{LOSS.value(W):.3f}, and the least possible is {least:.3f}. "
            f"The gradient is ({slope_w:z.2f}, {slope_b:z.2f})."
        )

    return Explorer(
        figure,
        draw,
        "Contour lines of the log loss over the weight and the bias, with the path of "
        "gradient descent. Beside them, five records and the last step's sigmoid.",
        Drag(surface, "drag the starting point", x="w", y="b"),
        w=slider("starting w", -2, 4, 0.25, 0),
        b=slider("starting b", -3, 3, 0.25, 0),
        steps=stepped(stops("steps", STEPS, 5)),
        learning_rate=stops("learning rate", LEARNING_RATES, 0.1),
    )


def loss_at(w: float) -> float:
    """The loss of the five records, with the bias held at 0."""
    return LOSS.value(as_matrix(w, 0))


def slope_and_curvature(w: float) -> tuple[float, float]:
    """The first and the second derivative of `loss_at`."""
    W = as_matrix(w, 0)
    change_in_gradient = LOSS.curvature(W)(as_matrix(1, 0))
    return LOSS.gradient(W)[0, 1], change_in_gradient[0, 1]


@explorer
def newton_step() -> Explorer:
    """One step of Newton's method, from any weight: to the bottom of a parabola."""
    figure, (ax,) = panels(1, height=4.4)
    ax.set(xlim=(-4, 6), ylim=(-7, 20), xlabel="weight $w$", ylabel="total log loss")
    ws = np.linspace(-4, 6, 201)
    ax.plot(ws, [loss_at(w) for w in ws], color=INK, label="the loss")
    ax.plot([], [], "--", color=PURPLE, label="the parabola")
    ax.plot([], [], "o", mfc="white", mec=INK, markersize=11, label="before the step")
    ax.plot([], [], "o", color=GREEN, markersize=11, label="after the step")
    ax.set(yticks=range(-5, 21, 5), title="a full step")
    ax.legend(loc="center left", bbox_to_anchor=(1, 0.5))

    def draw(w: float, halve: bool) -> str:
        before = loss_at(w)
        slope, curvature = slope_and_curvature(w)
        step = -slope / curvature
        parabola = before + slope * (ws - w) + curvature * (ws - w) ** 2 / 2
        ax.plot(ws, parabola, "--", color=PURPLE)
        account = (
            f"The slope is {slope:.3f} and the curvature is {curvature:.3f}, so the "
            f"bottom of the parabola is at w = {w + step:.2f}."
        )
        if halve and loss_at(w + step) > before:
            while loss_at(w + step) > before:
                step = step / 2
            account += f" Halving shortens the step, to end at {w + step:.2f}."
        after = loss_at(w + step)
        ax.set_title("a step that is halved if necessary" if halve else "a full step")
        ax.axvline(w + step, color=GREEN, linewidth=1.2)
        ax.plot(w, before, "o", mfc="white", mec=INK, markersize=11)
        ax.plot(w + step, after, "o", color=GREEN, markersize=11)
        change = "rises" if after > before else "falls"
        return f"{account} The loss {change} from {before:.3f} to {after:.3f}."

    return Explorer(
        figure,
        draw,
        "The log loss against one weight, a parabola that touches it at the present "
        "weight, and the point to which Newton's step leads.",
        Drag(ax, "drag the weight", x="w"),
        w=slider("present w", -1.5, 2.75, 0.25, 0),
        halve=switch("halve a step that raises the loss"),
    )


class Penalised(NamedTuple):
    """Training birds and their sexes, and then an entry for each of PENALTIES."""

    X: Floats
    y: Labels
    models: list[LogisticRegression]
    training_loss: list[float]
    test_loss: list[float]


@cache
def penalised(n_birds: int) -> Penalised:
    birds = load("penguins")[0].dropna()
    sizes = birds[["bill_depth_mm", "body_mass_g"]].to_numpy() / [1, 1000]
    X_train, X_test, y_train, y_test = holdout(
        sizes, birds["sex"].to_numpy(), test_size=1 - n_birds / len(birds)
    )
    models = [LogisticRegression(l2=l2).fit(X_train, y_train) for l2 in PENALTIES]

    def losses(X: Floats, y: Labels) -> list[float]:
        return [log_loss(y, model.scores_for(X, "male"), "male") for model in models]

    return Penalised(
        X_train, y_train, models, losses(X_train, y_train), losses(X_test, y_test)
    )


@explorer
def weight_penalty() -> Explorer:
    """Change the penalty, and see the probabilities and the test loss change."""
    figure, (plane, curves) = panels(1, 1, height=4.5)
    plane.set(
        xlim=(12.5, 22),
        ylim=(2.5, 6.6),
        xlabel="bill depth (mm)",
        ylabel="body mass (kg)",
    )
    plane.set_title("female ● and male ▲")
    log_axis(curves, PENALTIES, "strength of the penalty, λ", room=1.6)
    curves.set(ylim=(0, 1), ylabel="mean log loss")
    curves.axhline(np.log(2), color=GREY, linestyle="--", label="always 0.5")
    curves.plot([], [], label="training birds", **TRAINING_LINE)
    curves.plot([], [], label="test birds", **TEST_LINE)
    curves.legend(loc="upper left")
    grid = grid_over(plane)

    def draw(l2: float, birds: int) -> str:
        X_train, y_train, models, training, test = penalised(birds)
        i = PENALTIES.index(l2)
        draw_probabilities(plane, models[i].scores_for(grid, "male"))
        draw_points(plane, X_train, y_train, size=60 if birds < 100 else 30)
        curves.plot(PENALTIES[i:], training[i:], marker="o", **TRAINING_LINE)
        curves.plot(PENALTIES[i:], test[i:], marker="o", **TEST_LINE)
        curves.axvline(l2, ymax=0.72, color=GREY, linewidth=1.2)
        depth, mass = models[i].weights_["male"]
        return (
            f"With λ = {l2:g}, the weights of the standardised attributes are "
            f"{depth:.2f} and {mass:.2f}. The mean log loss is {training[i]:.3f} on "
            f"the {birds} training birds, and {test[i]:.3f} on the test birds."
        )

    return Explorer(
        figure,
        draw,
        "Training penguins over the model's probability of male, beside the training "
        "and the test log loss for each strength of the penalty.",
        Drag(curves, "drag along the curves", x="l2"),
        l2=stops("penalty λ", PENALTIES, 1),
        birds=stops("training birds", TRAINING_SIZES, 12),
    )
