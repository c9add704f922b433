"""Lesson 16: the widest street, who holds it in place, and how a kernel bends it."""

from functools import cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

from ..datasets.bundled import load
from ..datasets.simulated import simulate
from ..display.controls import slider, stops, switch
from ..display.explorer import Explorer, explorer
from ..display.marks import measure_axes, measure_bars, ring
from ..display.painter import panels
from ..display.regions import draw_points, draw_regions, grid_over
from ..display.style import GREEN, GREY, INK, NEGATIVE, PALE, PURPLE
from ..models.kernels import RBF
from ..models.svm import SVM
from ..support.arrays import Floats, Labels

HARD = 1e4  # a C so large that no slack is bought where none is needed


def two_species() -> tuple[Floats, Labels]:
    """Every seventh Adelie and Gentoo, by bill length and depth in millimetres."""
    X, y = load("penguins")
    bills = X[["bill_length_mm", "bill_depth_mm"]][y != "Chinstrap"].dropna().iloc[::7]
    return bills.to_numpy(), y[bills.index].to_numpy()


def bill_panel() -> tuple[Figure, Axes, Floats, Labels]:
    figure, (ax,) = panels(1, height=4.6)
    points, y = two_species()
    ax.set(
        xlim=(32, 58),
        ylim=(12, 22.4),
        aspect="equal",
        xlabel="bill length, mm",
        ylabel="bill depth, mm",
    )
    draw_points(ax, points, y, size=44)
    ax.legend(loc="lower right", handletextpad=0)
    return figure, ax, points, y


def draw_street(ax: Axes, w: Floats, b: float, half_width: float, color: str) -> None:
    """The line w·x + b = 0, and a band of this width to each side."""
    across = w / np.linalg.norm(w)
    middle = -b / np.linalg.norm(w) * across + np.outer(
        [-200, 200], [-across[1], across[0]]
    )
    band = np.vstack([middle + half_width * across, middle[::-1] - half_width * across])
    ax.fill(*band.T, color=color, alpha=0.18, linewidth=0, zorder=1)
    ax.plot(*middle.T, color=color)


def draw_machine(ax: Axes, model: SVM, points: Floats) -> None:
    draw_street(
        ax, model.weights_.to_numpy(), float(model.bias_), model.margin_ / 2, PURPLE
    )
    ring(ax, points[model.support_])


@explorer
def widest_street() -> Explorer:
    """Place a line between two species, and compare its margin with the widest."""
    figure, ax, points, y = bill_panel()
    best = SVM(C=HARD, scale=None).fit(points, y)
    sign = np.where(y == "Gentoo", 1, -1)

    def draw(angle: int, shift: float, reveal: bool) -> str:
        w = np.array([np.sin(np.radians(angle)), -np.cos(np.radians(angle))])
        b = shift - w @ [43, 16.5]
        room = sign * (points @ w + b)
        draw_street(ax, w, b, max(room.min(), 0), INK)
        if reveal:
            draw_machine(ax, best, points)
        ax.plot(
            *points[room <= 0].T,
            "x",
            color=INK,
            markersize=12,
            markeredgewidth=2,
            zorder=4,
        )
        wrong = np.sum(room <= 0)
        yours = (
            f"Your line gets {wrong} wrong."
            if wrong
            else f"Your street is {2 * room.min():.2f} mm wide."
        )
        return yours + (
            f" The widest is {best.margin_:.2f} mm, and touches the ringed birds."
            if reveal
            else ""
        )

    return Explorer(
        figure,
        draw,
        "Adelie and Gentoo penguins by their bills, with a line between them and the "
        "empty street around it.",
        angle=slider("tilt, degrees", 0, 90, 1, 12),
        shift=slider("shift, mm", -3, 3, 0.05, 0),
        reveal=switch("show the widest"),
    )


@explorer
def move_a_point() -> Explorer:
    """Walk one more Adelie about, and see when the boundary takes notice."""
    figure, ax, points, y = bill_panel()
    before = SVM(C=HARD, scale=None).fit(points, y)
    w = before.weights_.to_numpy()
    b = float(before.bias_)
    ax.axline(
        (43, -(b + 43 * w[0]) / w[1]),
        slope=-w[0] / w[1],
        color=GREY,
        linestyle=":",
        linewidth=1.5,
    )

    def draw(length: float, depth: float, C: float) -> str:
        everyone = np.vstack([points, [length, depth]])
        model = SVM(C=C, scale=None).fit(everyone, [*y, "Adelie"])
        draw_machine(ax, model, everyone)
        ax.plot(
            length,
            depth,
            "*",
            color=NEGATIVE,
            markeredgecolor="white",
            markersize=18,
            zorder=2.5,
        )
        slack = max(0, 1 + model.decision_function([[length, depth]])[0])
        return (
            f"The star has α = {model.alphas_[-1]:.3g} and slack {slack:.2f}. There "
            f"are {len(model.support_)} support vectors (ringed), and the street is "
            f"{model.margin_:.2f} mm wide."
        )

    return Explorer(
        figure,
        draw,
        "The widest street between two species of penguin, with one movable bird and "
        "the support vectors ringed.",
        length=slider("the star's bill length", 34, 54, 0.5, 38),
        depth=slider("and depth", 13, 21.5, 0.25, 20.5),
        C=stops("price of slack, C", [0.003, 0.01, 0.03, 0.1, 1, 10], 10),
    )


def rings() -> tuple[Floats, Labels]:
    """A cloud of positives inside a ring of negatives."""
    rng = np.random.default_rng(0)
    inner = np.arange(90) < 35
    radius = np.where(
        inner, 0.5 * np.sqrt(rng.uniform(size=90)), rng.uniform(0.8, 1, 90)
    )
    angle = rng.uniform(0, 2 * np.pi, 90)
    return radius[:, None] * np.column_stack([np.cos(angle), np.sin(angle)]), np.where(
        inner, "positive", "negative"
    )


@explorer
def lift_rings() -> Explorer:
    """Give each point a height, until a flat sheet can pass between the classes."""
    points, y = rings()
    figure, (space, floor) = panels(1.4, 1, height=4.5)
    space.set(xlim=(-1.75, 1.75), ylim=(-1.3, 1.9))
    space.set_axis_off()
    floor.set(
        xlim=(-1.1, 1.1), ylim=(-1.1, 1.1), aspect="equal", xlabel="x1", ylabel="x2"
    )
    floor.set(xticks=[-1, 0, 1], yticks=[-1, 0, 1])
    corners = 1.1 * np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])
    grid = grid_over(floor, 120)

    def lifted(flat: Floats, lift: float) -> Floats:
        return np.column_stack([flat, lift * (flat**2).sum(axis=1)])

    def draw(lift: float, view: int) -> str:
        up = np.radians(view)
        camera = np.array([[1, 0], [0.3 * np.cos(up), np.sin(up)], [0, np.cos(up)]])
        model = SVM(C=3, scale=None).fit(lifted(points, lift), y)
        accuracy = model.score(lifted(points, lift), y)
        *w, w_height = model.weights_
        feet, heads = (lifted(points, height) @ camera for height in (0, lift))
        space.fill(*(lifted(corners, 0) @ camera).T, color=PALE, alpha=0.6, zorder=0)
        space.add_collection(
            LineCollection(
                list(np.stack([feet, heads], 1)), colors=GREY, linewidths=0.4, zorder=1
            )
        )
        draw_points(space, heads, y)
        if accuracy == 1:
            sheet = np.column_stack([corners, -(corners @ w + model.bias_) / w_height])
            space.fill(
                *(sheet @ camera).T,
                facecolor=(GREEN, 0.25),
                edgecolor=GREEN,
                zorder=1.5,
            )
        draw_regions(floor, model.predict(lifted(grid, lift)), model.classes_)
        draw_points(floor, points, y)
        space.set_title(f"height = {lift:.1f} · (x1² + x2²)")
        floor.set_title("the boundary, seen from above")
        verdict = (
            "The green sheet is flat, and separates them."
            if accuracy == 1
            else "Lift them further."
        )
        return f"A linear SVM in three dimensions gets {accuracy:.0%} right. {verdict}"

    return Explorer(
        figure,
        draw,
        "A ring of points round a cloud, lifted onto a bowl, beside the boundary that "
        "a flat sheet makes on the floor.",
        lift=slider("lift", 0, 1.5, 0.1, 0),
        view=slider("look down by, degrees", 0, 90, 5, 20),
    )


@explorer
def c_and_gamma() -> Explorer:
    """Set an RBF machine's C and gamma.

    The model goes from too stiff to a separate region around every record.
    """
    X, y = (part.to_numpy() for part in simulate("wave", 150, noise=0.1))
    fresh = [part.to_numpy() for part in simulate("wave", 1000, random_state=1)]
    figure, (ax, bars) = panels(1, 1, height=4.5)
    ax.set(xlim=(0, 1), ylim=(0, 1), aspect="equal", xlabel="x1", ylabel="x2")
    along = np.linspace(0, 1, 100)
    truth = 0.5 + 0.25 * np.sin(2 * np.pi * along)
    measure_axes(
        bars,
        [
            "right on the\ntraining points",
            "right on\nnew points",
            "are support\nvectors",
        ],
        "share",
    )

    @cache
    def fitted(C: float, gamma: float) -> tuple[Labels, list[float]]:
        model = SVM(C=C, kernel=RBF(gamma), scale=None).fit(X, y)
        return model.predict(grid_over(ax, 110)), [
            model.score(X, y),
            model.score(*fresh),
            len(model.support_) / len(y),
        ]

    def draw(C: float, gamma: float) -> str:
        regions, shares = fitted(C, gamma)
        draw_regions(ax, regions, set(y))
        draw_points(ax, X, y, size=24)
        ax.plot(along, truth, ":", color=INK, linewidth=1.5)
        measure_bars(bars, shares, [GREY, GREEN, PURPLE])
        return (
            "Similarity falls to a half at a distance of "
            f"{np.sqrt(np.log(2) / gamma):.2f}. The true boundary is dotted, and 10% "
            "of the training labels are flipped."
        )

    return Explorer(
        figure,
        draw,
        "An RBF machine's regions on a noisy wave, beside its training accuracy, test "
        "accuracy and support vectors.",
        gamma=stops("γ", [0.1, 1, 3, 10, 30, 100, 300, 1000, 10_000], 10),
        C=stops("C", [0.1, 0.3, 1, 3, 10, 30, 100], 10),
    )
