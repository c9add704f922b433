"""The table of gains that a textbook works out for the root of a tree."""

import numpy as np
import pandas as pd

from ..evaluation.counts import ratio
from ..support.arrays import TINY, Data
from ..support.markup import Report, exact
from ..table import Records
from .gains import score_splits
from .impurity import entropy
from .splits import midpoint


def gain_table(X: Data, y: Data) -> pd.DataFrame:
    """Each attribute's information gain, split entropy and gain ratio, in bits.

    A numeric attribute is cut in two at its threshold of highest gain, which a note
    under the table gives. Missing values count as in DecisionTree. Unlike the tree,
    the table takes no penalty off a threshold, and allows a branch of one record.

    >>> from clfcourse import load
    >>> gain_table(*load("weather"))["gain"].round(3).to_dict()
    {'outlook': 0.247, 'temperature': 0.029, 'humidity': 0.152, 'windy': 0.048}
    """
    records = Records.of(X, y)
    scores = score_splits(records, entropy, least=TINY)
    can_split = scores.gain > -np.inf
    gain = np.maximum(scores.gain, 0)
    split_entropy = np.where(can_split, scores.split_entropy, 0)
    columns = {
        "gain": gain,
        "split entropy": split_entropy,
        "gain ratio": ratio(gain, split_entropy),
    }
    table = Report(columns, index=records.schema.names)

    notes = []
    for j, name in enumerate(records.schema.names):
        if not can_split[j]:
            notes.append(f"{name} cannot split the records: it has at most one value.")
        elif records.schema.numeric[j]:
            threshold = midpoint(scores.below[j], scores.above[j])
            notes.append(f"{name} is cut at {exact(threshold)}.")
    table.attrs["notes"] = notes
    return table
