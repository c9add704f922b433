"""Decision trees, after Quinlan's C4.5 (1993, 1996).

A tree is a list of nodes in which children come after their parent. Nothing recurses, so any depth will do.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from statistics import NormalDist

import numpy as np
import pandas as pd

from ..classifier import WeightedClassifier, shares
from ..support.markup import Preformatted, exact, number
from ..support.parameters import function, real, whole
from ..table import Floats, Ints, Records, Schema
from .impurity import Impurity, entropy, gini
from .splits import MISSING, NOISE, Split, choose, score_splits


@dataclass(eq=False)
class TreeNode:
    """The class weights of the training records that came here and, unless it is a leaf, where they went."""

    counts: Floats
    probabilities: Floats
    depth: int = 0
    split: Split | None = None
    children: list[int] = field(default_factory=list)


def grow(
    records: Records,
    best_split: Callable[[Records], Split | None],
    max_depth: int | None,
) -> list[TreeNode]:
    """Split the records, then each part, until a part is pure or has no split worth making."""
    nodes = [TreeNode(records.class_weights, shares(records.class_weights))]
    waiting = [(nodes[0], records)]
    while waiting:
        node, here = waiting.pop()
        if (
            np.count_nonzero(node.counts) > 1
            and node.depth != max_depth
            and (split := best_split(here))
        ):
            node.split = split
            for part in divide(here, split):
                counts = part.class_weights
                child = TreeNode(
                    counts,
                    shares(counts) if len(part) else node.probabilities,
                    node.depth + 1,
                )
                node.children.append(len(nodes))
                nodes.append(child)
                waiting.append((child, part))
    return nodes


def divide(records: Records, split: Split) -> Iterator[Records]:
    """The records of each branch."""
    branch = split.branch(records.X[:, split.attribute])
    sizes = np.bincount(branch + 1, records.weights, split.n_branches + 1)[1:].tolist()
    return (
        records.part(rows, weights)
        for rows, weights in send_down(branch, records.weights, sizes)
    )


def send_down(
    branch: Ints, weights: Floats, sizes: list[float]
) -> Iterator[tuple[Ints, Floats]]:
    """Each branch's rows and weights. A missing value goes down every branch, in proportion to its size."""
    (missing,) = (branch == MISSING).nonzero()
    for b, size in enumerate(sizes):
        (rows,) = (branch == b).nonzero()
        if size and len(missing):
            yield (
                np.append(rows, missing),
                np.append(weights[rows], weights[missing] * (size / sum(sizes))),
            )
        else:
            yield rows, weights[rows]


def c45_split(
    records: Records, impurity: Impurity, gain_ratio: bool, least: float, patient: bool
) -> Split | None:
    """The best split that gains something; if `patient` and there is none, the best split there is.

    With the gain ratio, a threshold first pays the bits that it takes to name it among its rivals.
    """
    if records.weights.sum() < 2 * least:
        return None
    scores = score_splits(records, impurity, least)
    gain = scores.gain
    if gain_ratio and impurity is entropy:
        gain = gain - np.log2(np.maximum(scores.n_cuts, 1)) / records.weights.sum()
    j = choose(np.where(gain > NOISE, gain, -np.inf), scores.split_entropy, gain_ratio)
    if j is None and patient:
        j = choose(scores.gain, scores.split_entropy, gain_ratio=False)
    return None if j is None else Split.on(j, records, scores)


def stump_split(records: Records, impurity: Impurity) -> Split | None:
    """The split of highest gain, with missing as one more branch, after Freund and Schapire (1996)."""
    scores, is_missing = (
        score_splits(records, impurity, least=1e-300),
        np.isnan(records.X.T),
    )
    gain = scores.gain
    if is_missing.any():  # add what is gained by parting the known from the missing
        members = np.eye(len(records.classes))[records.y] * records.weights[:, None]
        parts = np.array([is_missing @ members, ~is_missing @ members])
        after = (parts.sum(axis=2) * impurity(parts)).sum(
            axis=0
        ) / records.weights.sum()
        gain = gain + impurity(records.class_weights) - after
    j = choose(gain, scores.split_entropy, gain_ratio=False)
    return (
        None
        if j is None
        else replace(
            Split.on(j, records, scores), has_missing=bool(is_missing[j].any())
        )
    )


def pessimistic_error(errors: float, n: float, confidence: float = 0.25) -> float:
    """The error rate so high that it would give this few errors only with probability `confidence`.

    >>> pessimistic_error(0, 6), pessimistic_error(1, 16)
    (0.206, 0.157)
    """
    if errors + 0.5 >= n:
        return 1.0
    if (
        errors < 1
    ):  # exact for no errors; fractional records lie on the line from there to one error
        flawless = 1 - confidence ** (1 / n)
        return (
            flawless + errors * (pessimistic_error(1, n, confidence) - flawless)
            if errors
            else flawless
        )
    z, seen = deviate(confidence), errors + 0.5
    return float(
        (seen + z**2 / 2 + z * np.sqrt(seen * (1 - seen / n) + z**2 / 4)) / (n + z**2)
    )


def deviate(confidence: float) -> float:
    """The normal deviate for a confidence. C4.5 reads it off a short table, so 0.25 gives 0.6925."""
    if confidence < 0.001:
        return NormalDist().inv_cdf(1 - confidence)
    levels, deviates = (
        [0.001, 0.005, 0.01, 0.05, 0.1, 0.2, 0.4, 1],
        [3.09, 2.58, 2.33, 1.65, 1.28, 0.84, 0.25, 0],
    )
    return float(np.interp(confidence, levels, deviates))


def prune(nodes: list[TreeNode], confidence: float) -> None:
    """From the leaves up, make a leaf of every node whose subtree is not expected to err less."""
    expected = np.zeros(len(nodes))
    for i, node in reversed(list(enumerate(nodes))):
        n = node.counts.sum()
        as_leaf = n * pessimistic_error(n - node.counts.max(), n, confidence)
        as_subtree = expected[node.children].sum() if node.children else np.inf
        if (
            as_leaf <= as_subtree + 0.1
        ):  # C4.5 asks a subtree to save a tenth of an error
            node.split, node.children = None, []
        expected[i] = as_subtree if node.children else as_leaf


def reach(nodes: list[TreeNode], X: Floats) -> Iterator[tuple[int, Ints, Floats]]:
    """Each node that some record reaches, with those rows and the fraction of each that gets there."""
    waiting = [(0, np.arange(len(X)), np.ones(len(X)))]
    while waiting:
        i, rows, fractions = waiting.pop()
        yield i, rows, fractions
        if split := nodes[i].split:
            sizes = [sum(nodes[child].counts.tolist()) for child in nodes[i].children]
            parts = send_down(
                split.branch(X[:, split.attribute][rows]), fractions, sizes
            )
            reached = [
                (child, rows[sent], part)
                for child, (sent, part) in zip(nodes[i].children, parts)
                if len(sent)
            ]
            waiting += reversed(reached)


def walk(nodes: list[TreeNode]) -> Iterator[tuple[int, int, int]]:
    """Each node of the tree from the top, as (its parent, which branch of the parent, the node)."""
    waiting = [(-1, -1, 0)]
    while waiting:
        yield (step := waiting.pop())
        waiting += reversed(
            [(step[2], b, child) for b, child in enumerate(nodes[step[2]].children)]
        )


def branch_name(schema: Schema, split: Split, b: int) -> str:
    """A branch's test, without the attribute's name."""
    if split.has_missing and b == split.n_branches - 1:
        return "is missing"
    if split.threshold is not None:
        return f"{'>' if b else '<='} {exact(split.threshold)}"
    return (
        f"= {schema.attributes[split.attribute].show(split.codes[b])}"
        if b < len(split.codes)
        else "= any other"
    )


class Tree(WeightedClassifier, Preformatted):
    """What trees of every depth share: `nodes_`, prediction, and being shown."""

    nodes_: list[TreeNode]

    @property
    def n_leaves_(self) -> int:
        """The number of leaves."""
        self._require_fitted()
        return sum(not self.nodes_[i].children for _, _, i in walk(self.nodes_))

    @property
    def depth_(self) -> int:
        """The number of tests on the longest path."""
        self._require_fitted()
        return max(self.nodes_[i].depth for _, _, i in walk(self.nodes_))

    def _scores(self, X: Floats) -> Floats:
        scores = np.zeros((len(self.classes_), len(X)))
        for i, rows, fractions in reach(self.nodes_, X):
            if not self.nodes_[i].children:
                scores[:, rows] = (
                    scores.take(rows, axis=1)
                    + self.nodes_[i].probabilities[:, None] * fractions
                )
        return scores.T

    def _tests(self) -> dict[int, str]:
        """The test that leads to each node, from the top."""
        splits = {
            i: (self.nodes_[parent].split, b)
            for parent, b, i in walk(self.nodes_)
            if parent >= 0
        }
        names = self.schema_.names
        return {
            i: f"{names[s.attribute]} {branch_name(self.schema_, s, b)}"
            for i, (s, b) in splits.items()
            if s
        }

    def _explain(self, x: Floats) -> tuple[str, pd.DataFrame]:
        tests, reached = (
            self._tests(),
            {i: fractions[0] for i, _, fractions in reach(self.nodes_, x)},
        )
        path = pd.Index([tests.get(i, "all records") for i in reached])
        table = pd.DataFrame(
            [self.nodes_[i].counts for i in reached], path, self.classes_
        )
        if min(reached.values()) == 1:
            return (
                f"Its path is: {', then '.join(path)}. The table counts the training records on it.",
                table,
            )
        table.insert(
            0, "share of this record", list(reached.values()), allow_duplicates=True
        )
        return (
            "A tested value is missing or unseen, so the record takes several branches, whose leaves vote.",
            table,
        )

    def to_text(self) -> str:
        """A line for each branch. A leaf shows its class and (its training records/its errors among them)."""
        self._require_fitted()
        lines = []
        for i, test in (self._tests() or {0: "always"}).items():
            node = self.nodes_[i]
            n, errors = node.counts.sum(), node.counts.sum() - node.counts.max()
            tally = number(round(n, 2)) + (
                f"/{number(round(errors, 2))}" if errors > 0.005 else ""
            )
            verdict = (
                ""
                if node.children
                else f": {self.classes_[node.probabilities.argmax()]} ({tally})"
            )
            lines.append("|   " * (node.depth - 1) + test + verdict)
        return "\n".join(lines)

    def __str__(self) -> str:
        return self.to_text() if "schema_" in vars(self) else repr(self)


@dataclass(kw_only=True, eq=False, repr=False)
class DecisionTree(Tree):
    """C4.5: a branch for each nominal value, a threshold for each number, then pessimistic pruning.

    A lower `confidence` prunes more. With None the tree is not pruned, and grows for as long as it can
    split. At least two branches of each split hold `min_samples_leaf` records. Sample weights that
    average less than 1 are scaled up to that, since pruning counts them as records.

    >>> print(DecisionTree().fit([[1], [2], [3], [7], [8], [9]], list("aaabbb")))
    x0 <= 5: a (3)
    x0 > 5: b (3)
    """

    impurity: Impurity = function(entropy)
    gain_ratio: bool = True
    max_depth: int | None = whole(None, least=0)
    min_samples_leaf: int = whole(2)
    confidence: float | None = real(0.25, 0, 1, "()", or_none=True)

    def _learn(self, records: Records) -> None:
        records = records.reweighted(records.weights / min(1, records.weights.mean()))
        settings = (
            self.impurity,
            self.gain_ratio,
            self.min_samples_leaf - 1e-9,
            self.confidence is None,
        )
        self.nodes_ = grow(
            records, lambda here: c45_split(here, *settings), self.max_depth
        )
        if self.confidence is not None:
            prune(self.nodes_, self.confidence)


@dataclass(kw_only=True, eq=False, repr=False)
class Stump(Tree):
    """A tree of one test: the split with the highest gain. Missing values get a branch of their own.

    >>> print(Stump().fit([[1], [2], [3], [4]], list("abbb")))
    x0 <= 1.5: a (1)
    x0 > 1.5: b (3)
    """

    impurity: Impurity = function(gini)

    def _learn(self, records: Records) -> None:
        self.nodes_ = grow(
            records, lambda here: stump_split(here, self.impurity), max_depth=1
        )
