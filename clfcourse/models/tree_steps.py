"""A tree's working, node by node, as a textbook would set it out."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ..schema import Schema
from ..support.arguments import listed, plain
from ..support.arrays import Ints
from ..support.markup import Shown
from ..table import Table
from .cuts import ROUNDING, Candidate
from .nodes import NodeRecords, TreeNode, reach
from .split_search import best_candidates, split_entropy
from .tree_text import branch_tests

# From a node and its rows: its records in words, and what it would predict as a leaf
Describe = Callable[[TreeNode, Ints], tuple[str, Any]]

RULED_OUT = "A split is ruled out if its gain is 0 or, for the ratio, below the mean."
PENALTY = "Any penalty on a threshold is first taken off its gain."


@dataclass(frozen=True, eq=False, repr=False)
class TreeStep(Shown):
    """One node of a growing tree.

    `candidates` has the best split of each attribute, and its gain. C4.5 does not
    choose by the gain, but by a `score`, which is NaN for a split that is ruled out.
    """

    path: tuple[str, ...]  # the tests that lead here
    rows: Ints  # the positions of the training records that reach the node
    candidates: pd.DataFrame
    choice: Hashable | None  # the attribute that is tested; None at a leaf
    tie: tuple[Hashable, ...]  # the attributes among which a tie decided, if one did
    prediction: Any  # what the node predicts as a leaf
    summary: str

    def _parts(self) -> list[Any]:
        heading = " and ".join(self.path) or "All records"
        table = [self.candidates] if len(self.candidates) else []
        return [f"{heading} (rows {listed(self.rows, 20)})", *table, self.summary]

    def _table_format(self) -> dict[str, Any]:
        return super()._table_format() | {"na_rep": "ruled out", "max_rows": None}


def tree_steps(
    root: TreeNode,
    table: Table,
    searches: list[tuple[NodeRecords, list[Candidate]]],
    describe: Describe,
    max_depth: int | None,
    columns: list[str],
) -> Iterator[TreeStep]:
    """A step for each node that has records. `searches` are in the same order.

    The last of the `columns` to show is the one that the tree chooses by.
    """
    names = table.schema.names
    tests = branch_tests(root, table.schema)
    paths: dict[TreeNode, tuple[str, ...]] = {root: ()}
    waiting = iter(searches)
    for node, rows, _ in reach(root, table.X):
        for child in node.children:
            paths[child] = (*paths[node], tests[child])
        contents, prediction = describe(node, rows)
        candidates: list[Candidate] = []
        scores = pd.DataFrame(columns=columns)
        if node.is_pure:
            reason = "It is pure"
        elif node.depth == max_depth:
            reason = "It is at the greatest depth"
        else:
            records, candidates = next(waiting)
            scores = candidate_table(candidates, records)[columns]
            reason = "No split is allowed"
        best = best_candidates(candidates)
        winners = tuple(names[candidate.split.attribute] for candidate in best)
        if best:
            outcome = choice_in_words(best[0], winners, columns[-1])
        else:
            outcome = f"{reason}, so it is a leaf that predicts {prediction}."
        if scores.isna().any(axis=None):
            outcome += f" {RULED_OUT}"
            if any(candidate.split.threshold is not None for candidate in candidates):
                outcome += f" {PENALTY}"
        yield TreeStep(
            paths[node],
            rows,
            scores,
            choice=winners[0] if winners else None,
            tie=winners if len(winners) > 1 else (),
            prediction=plain(prediction),
            summary=f"The node has {contents}. {outcome}",
        )


def candidate_table(candidates: list[Candidate], records: NodeRecords) -> pd.DataFrame:
    schema = records.table.schema
    names = []
    rows = []
    for candidate in candidates:
        score = candidate.score if candidate.score > -np.inf else np.nan
        branches = branches_in_words(candidate, schema)
        gain = max(candidate.gain, 0)  # rounding can leave it just below
        names.append(schema.names[candidate.split.attribute])
        rows.append([branches, gain, split_entropy(candidate, records), score])
    columns = ["branches", "gain", "split entropy", "score"]
    return pd.DataFrame(rows, pd.Index(names, tupleize_cols=False), columns)


def branches_in_words(candidate: Candidate, schema: Schema) -> str:
    split = candidate.split
    used = [branch for branch in range(split.n_branches) if branch != split.other]
    names = [split.branch_name(schema, branch) for branch in used]
    return " | ".join(name.removeprefix("= ") for name in names)


def choice_in_words(
    best: Candidate, winners: tuple[Hashable, ...], measure: str
) -> str:
    words = f"It is split on {winners[0]}, which has the highest {measure}."
    if len(winners) > 1:
        words = (
            f"There is a tie between {' and '.join(map(str, winners))}. "
            f"It goes to the first, so the node is split on {winners[0]}."
        )
    n_equal = np.count_nonzero(best.rivals >= best.rivals.max() - ROUNDING)
    if n_equal > 1:
        words += f" {n_equal} ways to split {winners[0]} tie, and the first is taken."
    return words
