"""SMOTE: balancing a training set with new records that lie between real ones."""

import numpy as np
import pandas as pd

from ..schema import as_frame, has_names
from ..support.arguments import check_whole, plain, require
from ..support.arrays import Data, Floats, Ints
from ..support.columns import as_column
from ..table import Records
from .distances import euclidean
from .neighbors import Voters
from .space import Space
from .vectors import Vectoriser


def smote(
    X: Data, y: Data, k: int = 5, random_state: int | None = 0
) -> tuple[Data, Data]:
    """Add synthetic records until each class is as large as the largest.

    After Chawla and others (2002). Each lies between a record and one of its `k`
    nearest neighbours in the same class. The new records follow the given ones.

    >>> smote([[0], [1], [5], [6], [7]], list("aabbb"), k=1)[1].tolist()
    ['a', 'a', 'b', 'b', 'b', 'a']
    """
    check_whole("k", k)
    records = Records.of(X, y)
    rng = np.random.default_rng(random_state)
    # Neighbours are found as by KNN(scale="standard").
    vectoriser = Vectoriser.of(records.schema, records.X, "standard")
    sizes = np.bincount(records.y)
    new_X = [records.X[:0]]
    new_y = [records.y[:0]]
    for code in np.flatnonzero(sizes < sizes.max()):
        check_size(records.classes[code], sizes[code], k)
        of_class = records[np.flatnonzero(records.y == code)]
        neighbors = nearest_others(Space(of_class.table, vectoriser, euclidean), k)
        n_new = sizes.max() - sizes[code]
        new_X.append(synthetic_records(of_class, neighbors, n_new, rng))
        new_y.append(np.full(n_new, code))
    return appended(X, y, records, np.vstack(new_X), np.concatenate(new_y))


def synthetic_records(
    records: Records, neighbors: Ints, n_new: int, rng: np.random.Generator
) -> Floats:
    """New records × attributes. `neighbors` is records × k, and holds row numbers."""
    k = neighbors.shape[1]
    rows = rng.integers(len(records), size=n_new)
    which_neighbor = rng.integers(k, size=n_new)
    start = records.X[rows]
    end = records.X[neighbors[rows, which_neighbor]]
    fraction = rng.random((n_new, 1))  # how far each new record is along its line
    between = start + fraction * (end - start)

    # Nothing lies between two nominal values, or next to a missing value.
    nearer_end = np.where(fraction < 0.5, start, end)
    has_between = records.schema.numeric & ~np.isnan(between)
    return np.where(has_between, between, nearer_end)


def nearest_others(space: Space, k: int) -> Ints:
    """Records × k: the row numbers of each record's nearest neighbours."""
    nearest = []
    for rows, distances in space.distances_from(space.X):
        np.fill_diagonal(distances[:, rows], np.inf)  # no record is its own neighbour
        voters = Voters.among(distances, k)  # with ties, there are more than k
        order = np.lexsort([voters.distance, voters.query])  # by query, then distance
        starts = np.searchsorted(voters.query, np.arange(len(distances)))
        nearest.append(voters.row[order][starts[:, None] + np.arange(k)])
    return np.vstack(nearest)


def check_size(label: object, size: int, k: int) -> None:
    require(
        size > k,
        f"With k={k}, SMOTE needs at least {k + 1} records of each class, but the "
        f"class {plain(label)!r} has {size}. Lower k, or use cc.oversample.",
    )


def appended(
    X: Data, y: Data, records: Records, new_X: Floats, new_y: Ints
) -> tuple[Data, Data]:
    """The given records and then the new ones, in pandas if X has column names."""
    given = as_frame(X)
    nominal_types = given.dtypes[~records.schema.numeric].to_dict()
    new = records.schema.decode(new_X).astype(nominal_types)
    frame = pd.concat([given, new], ignore_index=True)
    labels = records.classes[np.append(records.y, new_y)]
    if has_names(X):
        return frame, pd.Series(labels, name=as_column(y, "y").name)
    return frame.to_numpy(), labels
