"""The table of gains that a textbook works out for the root of a tree."""

import numpy as np
import pandas as pd

from ..support.arguments import check_function
from ..support.arrays import TINY, Data
from ..support.markup import Report, exact
from ..table import Records
from .cuts import Candidate
from .impurity import Impurity, entropy
from .nodes import NodeRecords
from .split_search import id3_candidates, split_entropy


def gain_table(
    X: Data, y: Data, impurity: Impurity = entropy, sample_weight: Data = None
) -> pd.DataFrame:
    """Each attribute's gain in `impurity`, its split entropy and its gain ratio.

    A numeric attribute is cut in two at its threshold of highest gain, which a note
    under the table gives. Missing values count as in DecisionTree. Unlike the tree,
    the table takes no penalty off a threshold, and allows a branch of one record.

    >>> from clfcourse import load
    >>> gain_table(*load("weather"))["gain"].round(3).to_dict()
    {'outlook': 0.247, 'temperature': 0.029, 'humidity': 0.152, 'windy': 0.048}
    """
    check_function("impurity", impurity, "cc.gini")
    records = NodeRecords.at_root(Records.of(X, y, sample_weight))
    candidates = candidates_at_root(records, impurity)
    names = records.table.schema.names
    rows = []
    notes = []
    for j, name in enumerate(names):
        if j not in candidates:
            rows.append([0, 0, np.nan])
            notes.append(f"{name} cannot split the records: it has at most one value.")
            continue
        gain = max(candidates[j].gain, 0)  # rounding can leave it just below
        bits = split_entropy(candidates[j], records)
        rows.append([gain, bits, gain / bits])
        threshold = candidates[j].split.threshold
        if threshold is not None:
            notes.append(f"{name} is cut at {exact(threshold)}.")
    table = Report(rows, names, ["gain", "split entropy", "gain ratio"], dtype=float)
    table.attrs["notes"] = notes
    return table


def candidates_at_root(
    records: NodeRecords, impurity: Impurity
) -> dict[int, Candidate]:
    """By column, the split of highest gain of each attribute that has one."""
    attributes = list(range(records.table.shape[1]))
    candidates = id3_candidates(records, attributes, impurity, least=TINY)
    return {candidate.split.attribute: candidate for candidate in candidates}
