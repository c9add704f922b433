"""The drawings of the lectures on trees, and a split worked out by hand."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from ..display import diagrams
from ..display.painter import panels
from ..display.regions import decision_regions
from ..display.still import drawing
from ..display.style import GREEN, INK, ORANGE, PURPLE
from ..models.impurity import entropy, gini
from ..models.tree import Tree
from ..support.arguments import check_choice
from ..support.markup import Page, number, written_entropy

# For each impurity: its function of the two classes' shares, its colour and dashes.
IMPURITIES = {
    "entropy": (entropy, PURPLE, "-"),
    "Gini index": (gini, GREEN, "--"),
    "classification error": (lambda shares: 1 - shares.max(axis=1), ORANGE, "-."),
}


@drawing
def tree_and_rectangles(
    tree: Tree, X: pd.DataFrame, y: pd.Series
) -> tuple[Figure, str]:
    """A tree on two numeric attributes, beside the rectangles of its leaves."""
    figure, (left, right) = panels(1, 1.1, height=4.5)
    diagrams.tree(tree, ax=left)
    decision_regions(tree, X, y, ax=right)
    right.legend().remove()  # the leaves have the classes' colours
    # Each test is a line across the rectangle of its node.
    boxes = {tree.nodes_[0]: np.array([right.get_xlim(), right.get_ylim()])}
    for node in tree.nodes_:
        if node.split is None:
            continue
        line = boxes[node].copy()
        line[node.split.attribute] = node.split.threshold
        right.plot(*line, color=INK, linewidth=2.5 if node.depth == 0 else 1.3)
        for child, end in zip(node.children, (1, 0)):
            boxes[child] = boxes[node].copy()
            boxes[child][node.split.attribute, end] = node.split.threshold
    alt = (
        f"A tree with {tree.n_leaves_} leaves, beside the records. Each test is a "
        "line that divides them, and each leaf is a rectangle."
    )
    return figure, alt


def gain_by_hand(column: pd.Series, y: pd.Series) -> Page:
    """The information gain of a nominal attribute, with every step written out."""
    counts = pd.crosstab(column, y).rename_axis(columns=None)
    before = entropy(counts.sum())
    entropies = entropy(counts)
    sizes = counts.sum(axis=1)
    after = np.average(entropies, weights=sizes)
    working = [
        f"{written_entropy([n for n in row if n])} = {number(bits)}"
        for row, bits in zip(counts.to_numpy(), entropies)
    ]
    terms = [f"({n}/{sizes.sum()}) · {number(H)}" for n, H in zip(sizes, entropies)]
    return Page(
        counts.assign(entropy=working),
        f"entropy after the split = {' + '.join(terms)} = {number(after)}",
        f"gain = {number(before)} − {number(after)} = {before - after:.3f}",
    )


@drawing
def impurity_curves(*names: str) -> tuple[Figure, str]:
    """Some of "entropy", "Gini index" and "classification error", for two classes."""
    names = names or tuple(IMPURITIES)
    figure, (ax,) = panels(1, height=4.0)
    p = np.linspace(0, 1, 401)
    shares = np.column_stack([p, 1 - p])
    for name in names:
        check_choice("an impurity", name, IMPURITIES)
        impurity, color, dashes = IMPURITIES[name]
        ax.plot(p, impurity(shares), dashes, color=color, lw=3, label=name)
    ax.set(xlim=(0, 1), ylim=(0, 1.08), xticks=np.linspace(0, 1, 11))
    ax.set(xlabel="share of the first class", ylabel="impurity")
    ax.legend(loc="upper left", bbox_to_anchor=(1, 1), fontsize=13)
    alt = (
        f"Impurity ({', '.join(names)}) against the share of the first class. It is 0 "
        "at shares 0 and 1, and highest at one half."
    )
    return figure, alt
