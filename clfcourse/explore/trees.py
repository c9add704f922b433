"""Lesson 07: choosing splits, and knowing when to stop."""

from copy import copy
from dataclasses import replace
from functools import cache

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from ..datasets.bundled import load
from ..datasets.simulated import simulate
from ..display.controls import choice, slider, switch
from ..display.explorer import Explorer, explorer
from ..display.marks import measure_axes, measure_bars
from ..display.painter import panels
from ..display.regions import draw_points, draw_regions, grid_over, plane
from ..display.style import GREEN, GREY, INK, PALE
from ..models.impurity import entropy
from ..models.nodes import TreeNode
from ..models.tree import DecisionTree, prune

LEAF = ""  # a branch that asks nothing more
DEPTHS = range(1, 15)


def parts_of(days: pd.DataFrame, attribute: str) -> dict[str, pd.DataFrame]:
    """The days with each value of the attribute."""
    return {str(value): part for value, part in days.groupby(attribute)}


def bits(*groups: pd.DataFrame) -> float:
    """The entropy of the class within these groups of days, weighted by group size."""
    each = [entropy(group["play"].value_counts()) for group in groups]
    return float(np.average(each, weights=[len(group) for group in groups]))


def heap(days: pd.DataFrame, x: float, y: float, wide: int) -> pd.DataFrame:
    """A place for each day's marker.

    The markers go class by class, in rows of `wide`, downwards from (x, y).
    """
    row, column = np.divmod(np.arange(len(days)), wide)
    across = x + 0.19 * (column - (min(wide, len(days)) - 1) / 2)
    return pd.DataFrame(
        {"x": across, "y": y + 0.17 * row, "play": np.sort(days["play"].to_numpy())}
    )


def draw_branch(
    ax: Axes, start: tuple[float, float], x: float, y: float, name: str
) -> None:
    """A line from a question down to one of its answers."""
    ax.plot([start[0], x], [start[1], y - 0.12], color=GREY, linewidth=1.2)
    ax.text(x, y, name, ha="center", va="center", size=11)


def draw_question(ax: Axes, x: float, y: float, attribute: str) -> None:
    box = {"boxstyle": "round,pad=0.25", "fc": "white", "ec": INK}
    ax.text(x, y, f"{attribute}?", ha="center", va="center", bbox=box)


@explorer
def choose_splits() -> Explorer:
    """Build a tree for the fourteen days yourself.

    See how much entropy each question removes.
    """
    X, y = load("weather")
    days = X.assign(play=y)
    figure, (tree, bars) = panels(3.7, 1, height=4.3)
    tree.set(xlim=(0, 9), ylim=(3.05, -0.15))
    tree.set_axis_off()
    draw_points(tree, heap(days, 4.5, 0, 14)[["x", "y"]], np.sort(y), size=75)
    tree.legend(title="play", loc="upper left", handletextpad=0, borderaxespad=0)
    measure_axes(
        bars,
        ["at the\nstart", "after the\nroot", "at the\nleaves"],
        xlabel="entropy (bits)",
    )

    def draw(root: str, **below: str) -> str:
        branches = parts_of(days, root)
        leaves = []
        heaps = []
        draw_question(tree, 4.5, 0.33, root)
        for i, ((value, part), attribute) in enumerate(
            zip(branches.items(), below.values())
        ):
            x = 9 * (i + 0.5) / len(branches)
            draw_branch(tree, (4.5, 0.4), x, 0.95, f"{value}: {bits(part):.2f} bits")
            heaps.append(heap(part, x, 1.2, 8))
            if attribute == LEAF:
                leaves.append(part)
                continue
            draw_question(tree, x, 1.55, attribute)
            twigs = parts_of(part, attribute)
            for k, (name, twig) in enumerate(twigs.items()):
                place = x + k - (len(twigs) - 1) / 2
                draw_branch(tree, (x, 1.6), place, 2.25, name)
                heaps.append(heap(twig, place, 2.5, 4))
                leaves.append(twig)
        markers = pd.concat(heaps)
        draw_points(tree, markers[["x", "y"]], markers["play"], size=75)
        start = bits(days)
        middle = bits(*branches.values())
        end = bits(*leaves)
        measure_bars(bars, [start, middle, end], [PALE, GREY, INK])
        errors = sum(len(leaf) - leaf["play"].value_counts().max() for leaf in leaves)
        spare = "" if len(branches) == 3 else " This root has no third branch."
        return (
            f"Asking about {root} gains {start - middle:.3f} bits. Your tree has "
            f"{len(leaves)} leaves and gets {errors} of the 14 days wrong.{spare}"
        )

    questions = {"(a leaf)": LEAF} | {name: name for name in X}
    return Explorer(
        figure,
        draw,
        "A tree of your own questions that sorts fourteen days into leaves, beside "
        "the entropy left at each level.",
        root=choice("root", list(X), "temperature"),
        first=choice("first branch", questions),
        second=choice("second", questions),
        third=choice("third", questions),
    )


def cut_back(tree: DecisionTree, depth: int, pruned: bool) -> DecisionTree:
    """The tree as it stood at this depth.

    No split depends on those below it, so nothing needs to be refitted.
    """
    root = top_of(tree.nodes_[0], depth)
    if pruned:
        prune(root, confidence=0.25)
    short = copy(tree)
    short._keep(root)
    return short


def top_of(node: TreeNode, depth: int) -> TreeNode:
    """A copy of a node and of what lies below it, down to this depth."""
    if node.depth == depth:
        return replace(node, split=None, children=[])
    return replace(node, children=[top_of(child, depth) for child in node.children])


class Wave:
    """Trees of every depth, grown by gain on 300 points around a wave.

    Their errors are measured on those points, and on 3,000 more.
    """

    def __init__(self, noise: float) -> None:
        self.train = simulate("wave", 300, noise)
        self.test = simulate("wave", 3000, noise, random_state=1)
        full = DecisionTree(gain_ratio=False, min_samples_leaf=1, confidence=None).fit(
            *self.train
        )
        self.trees = {
            pruned: [cut_back(full, depth, pruned) for depth in DEPTHS]
            for pruned in (False, True)
        }
        self.errors = {
            pruned: np.array(
                [
                    [1 - tree.score(*data) for tree in trees]
                    for data in (self.train, self.test)
                ]
            )
            for pruned, trees in self.trees.items()
        }


@explorer
def tree_depth() -> Explorer:
    """Let a tree grow deeper, and watch its training error part from its test error."""
    waves = {noise: Wave(noise) for noise in (0.0, 0.15)}
    figure, (regions, curves) = panels(1, 1.25, height=4.3)
    plane(regions, waves[0.0].train[0])
    grid = pd.DataFrame(grid_over(regions, 120), columns=["x1", "x2"])
    curves.set(
        xlim=(0.5, DEPTHS[-1] + 0.5),
        ylim=(-0.01, 0.4),
        xlabel="depth allowed",
        ylabel="error rate",
    )
    looks = {"training": (INK, ":"), "test": (GREEN, "-")}
    for name, (color, dashes) in looks.items():
        curves.plot([], [], dashes, color=color, label=name)
    curves.legend(loc="upper right", ncols=2)

    @cache
    def predictions(noise: float, pruned: bool, depth: int) -> pd.Categorical:
        return pd.Categorical(waves[noise].trees[pruned][depth - 1].predict(grid))

    def draw(depth: int, noise: float, pruned: bool) -> str:
        wave = waves[noise]
        tree = wave.trees[pruned][depth - 1]
        errors = wave.errors[pruned]
        draw_regions(regions, predictions(noise, pruned, depth), tree.classes_)
        draw_points(regions, *wave.train, size=24)
        regions.set_title(f"{tree.n_leaves_} leaves")
        curves.axvline(depth, ymax=0.85, color=PALE, zorder=1)
        for error, (color, dashes) in zip(errors, looks.values()):
            curves.plot(
                DEPTHS[:depth],
                error[:depth],
                dashes,
                color=color,
                marker="o",
                markersize=9,
                markevery=[depth - 1],
            )
        training, test = errors[:, depth - 1]
        return (
            f"The tree is wrong about {training:.1%} of its training records, and "
            f"{test:.1%} of new ones."
        )

    return Explorer(
        figure,
        draw,
        "A tree's regions over points on either side of a wave, beside its training "
        "and test error at each depth.",
        depth=slider("depth allowed", DEPTHS[0], DEPTHS[-1], 1, 3),
        noise=choice("labels flipped", {"15%": 0.15, "none": 0.0}),
        pruned=switch("prune"),
    )
