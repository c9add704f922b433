"""Pictures of models that are graphs.

These are a decision tree, and a belief network with its beliefs.
"""

import textwrap
from collections.abc import Hashable, Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ..models.belief import BeliefNetwork
from ..models.nodes import TreeNode
from ..models.splits import Split
from ..models.tree import Tree
from ..schema import Schema
from ..support.arguments import check_whole, require
from .canvas import styled
from .marks import rectangles
from .style import GREY, INK, ORANGE, class_colors, literal, tint

MOST_LEAVES = 40
BOX_WIDTH = 0.8  # of a network's node; the nodes are 1 apart
BOX_HEIGHT = 0.66


def wrapped(text: Any, width: int) -> str:
    """A name on several lines, broken at spaces or after underscores."""
    breakable = str(text).replace("_", "_ ")
    lines = textwrap.fill(breakable, width)
    return literal(lines.replace("_ ", "_"))


def tree_places(nodes: list[TreeNode], max_depth: int | None) -> dict[TreeNode, float]:
    """Each node's place across the page.

    The ends are side by side, and each parent is over the middle of its children.
    """
    shown = [node for node in nodes if max_depth is None or node.depth <= max_depth]
    ends = [node for node in shown if node.is_leaf or node.depth == max_depth]
    require(
        len(ends) <= MOST_LEAVES,
        f"{len(ends)} leaves are too many to draw. Pass max_depth=, or print the tree.",
    )
    across = {node: float(place) for place, node in enumerate(ends)}
    for node in reversed(shown):
        if node not in across:
            across[node] = (across[node.children[0]] + across[node.children[-1]]) / 2
    return across


def tree(
    fitted_tree: Tree, *, max_depth: int | None = None, ax: Axes | None = None
) -> Axes:
    """A tree's tests and leaves.

    Each leaf shows its class, and how many of its training records have that class.
    """
    require(isinstance(fitted_tree, Tree), "Pass a fitted decision tree.")
    check_whole("max_depth", 0 if max_depth is None else max_depth, least=0)
    across = tree_places(fitted_tree.nodes_, max_depth)
    schema = fitted_tree.schema_
    colors = class_colors(fitted_tree.classes_)
    width = max(across.values()) + 1
    depth = max(node.depth for node in across)
    with styled(ax, (max(4, 1.15 * width + 0.6), 0.95 * depth + 0.9)) as ax:
        ax.set(xlim=(-0.6, width - 0.4), ylim=(depth + 0.4, -0.4))
        ax.set_axis_off()
        for node, x in across.items():
            if node.split is None:
                label = fitted_tree.classes_[node.probabilities.argmax()]
                tally = f"{node.counts.max():.0f} of {node.counts.sum():.0f}"
                text = f"{wrapped(label, 12)}\n{tally}"
                box = {"fc": tint(colors[label]), "ec": colors[label]}
            else:
                text = wrapped(schema.names[node.split.attribute], 20)
                box = {"fc": "white", "ec": INK}
                if node.depth == max_depth:
                    text += "\n..."
                else:
                    for branch, child in enumerate(node.children):
                        test = short_test(node.split, schema, branch)
                        draw_branch(ax, x, across[child], node.depth, test)
            box["boxstyle"] = "round,pad=0.3"
            ax.text(x, node.depth, text, ha="center", va="center", size=11, bbox=box)
    return ax


def short_test(split: Split, schema: Schema, branch: int) -> str:
    """A branch's test. Of a long set of values, only the first is named."""
    codes = split.codes_of(branch)
    if len(codes) <= 2:
        return split.branch_name(schema, branch)
    first = schema.attributes[split.attribute].show(codes[0])
    return f"{first} and {len(codes) - 1} more"


def draw_branch(ax: Axes, parent: float, child: float, depth: int, test: str) -> None:
    """The line from a node down to one child, with its test written on it."""
    heights = [depth, depth + 0.5, depth + 1]
    ax.plot([parent, child, child], heights, color=GREY, lw=1.2)
    text = wrapped(test.removeprefix("= "), 12)
    box = {"fc": "white", "lw": 0, "pad": 1}
    ax.text(child, depth + 0.5, text, ha="center", va="center", size=10, bbox=box)


def network_places(net: BeliefNetwork) -> dict[Hashable, tuple[float, float]]:
    """Each node's place in the picture.

    A node is one row below its lowest parent, and as nearly beneath its parents as
    there is room for.
    """
    rows: dict[Hashable, int] = {}
    for name, node in net.nodes.items():
        rows[name] = 1 + max((rows[parent] for parent in node.parents), default=-1)
    places: dict[Hashable, tuple[float, float]] = {}

    def middle_of_parents(name: Hashable) -> float:
        across = [places[parent][0] for parent in net.nodes[name].parents]
        return float(np.mean(across)) if across else 0

    for row in range(max(rows.values()) + 1):
        names = [name for name in rows if rows[name] == row]
        names.sort(key=middle_of_parents)
        for i, name in enumerate(names):
            places[name] = i - (len(names) - 1) / 2, float(row)
    return places


def draw_graph(ax: Axes, net: BeliefNetwork) -> None:
    """Draw a network's boxes, names and arrows, which evidence does not change."""
    places = network_places(net)
    x, y = np.array(list(places.values())).T
    ax.set(xlim=(x.min() - 0.5, x.max() + 0.5), ylim=(y.max() + 0.38, -0.38))
    ax.set_axis_off()
    half_width = BOX_WIDTH / 2
    half_height = BOX_HEIGHT / 2
    box = {"facecolors": "white", "edgecolors": GREY, "linewidths": 1.2, "zorder": 1.5}
    rectangles(
        ax, x - half_width, x + half_width, y - half_height, y + half_height, **box
    )
    for name, (x, y) in places.items():
        line = BOX_HEIGHT / (len(net.nodes[name].values) + 1.2)
        ax.text(
            x,
            y - half_height + 0.6 * line,
            literal(name),
            ha="center",
            va="center",
            weight="bold",
            size=11,
        )
        for px, py in (places[parent] for parent in net.nodes[name].parents):
            lean = float(np.clip(0.3 * (x - px), -0.3, 0.3))
            bend = 0.6 if y - py > 1 and x == px else 0  # round the nodes in between
            arrow = {
                "arrowstyle": "-|>",
                "color": INK,
                "lw": 1.4,
                "connectionstyle": f"arc3,rad={bend}",
            }
            ax.annotate(
                "",
                (x - lean, y - half_height),
                (px + lean, py + half_height),
                arrowprops=arrow,
                zorder=1,
            )


def draw_beliefs(
    ax: Axes, net: BeliefNetwork, evidence: Mapping[Hashable, Any]
) -> None:
    """A bar for each value of each node; yellow where the value was observed."""
    for name, (x, y) in network_places(net).items():
        belief = net.query(name, evidence)
        line = BOX_HEIGHT / (len(belief) + 1.2)
        left = x - 0.47 * BOX_WIDTH
        middles = y - BOX_HEIGHT / 2 + line * (1.6 + np.arange(len(belief)))
        color = tint(GREY, 0.35) if evidence.get(name) is None else tint(ORANGE, 0.6)
        right = left + 0.94 * BOX_WIDTH * belief.to_numpy()
        rectangles(
            ax,
            left,
            right,
            middles - 0.43 * line,
            middles + 0.43 * line,
            facecolors=color,
            zorder=2,
        )
        for middle, (value, probability) in zip(middles, belief.items()):
            ax.text(
                left,
                middle,
                f" {literal(value)}  {probability:.1%}",
                va="center",
                size=11,
            )


def network(
    net: BeliefNetwork,
    evidence: Mapping[Hashable, Any] | None = None,
    *,
    ax: Axes | None = None,
) -> Axes:
    """The graph, with each node's probabilities given the evidence."""
    require(isinstance(net, BeliefNetwork), "Pass a BeliefNetwork.")
    x, y = np.array(list(network_places(net).values())).T
    lines = max(len(node.values) for node in net.nodes.values()) + 1.2
    with styled(ax, (2.3 * (np.ptp(x) + 1), 0.38 * lines * (np.ptp(y) + 0.8))) as ax:
        draw_graph(ax, net)
        draw_beliefs(ax, net, evidence or {})
    return ax
