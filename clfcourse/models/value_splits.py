"""Splitting a nominal attribute: a branch for each value, or two sets of values."""

from collections.abc import Iterator
from functools import cache
from itertools import product

import numpy as np

from ..support.arrays import Floats, Mask, chunks
from .cuts import CHUNK, Candidate, first_of_best, gain_of_each_cut
from .impurity import Impurity
from .nodes import NodeRecords
from .splits import Split

FEW_VALUES = 10  # with more, there are too many divisions to try them all


def gain_of_branches(branches: Floats, impurity: Impurity) -> Floats:
    """The fall in total impurity. `branches` is splits × branches × classes."""
    sizes = branches.sum(axis=2)
    before = sizes.sum(axis=1) * impurity(branches.sum(axis=1))
    after = (sizes * impurity(branches)).sum(axis=1)
    return before - after


def counts_by_value(records: NodeRecords, attributes: list[int]) -> Floats:
    """Attributes × values × classes. One extra value, the last, stands for missing.

    An attribute that has fewer values than the others is filled up with zeros.
    """
    n_values = records.table.schema.sizes[attributes].max() + 1
    codes = np.fmin(records.values(attributes), n_values - 1)  # fmin replaces NaN
    # One long table counts for all the attributes, each in a stretch of its own.
    starts = np.arange(len(attributes)) * n_values
    lines = (codes.astype(np.intp) + starts).T.ravel()
    counts = np.zeros((len(records.counts), len(attributes) * n_values))
    for k in np.flatnonzero(records.counts):
        weights = np.tile(records.Y[:, k], len(attributes))
        counts[k] = np.bincount(lines, weights, counts.shape[1])
    return counts.reshape(-1, len(attributes), n_values).transpose(1, 2, 0)


def value_tables(
    records: NodeRecords, attributes: list[int]
) -> Iterator[tuple[list[int], Floats]]:
    """A few attributes at a time, with their `counts_by_value`."""
    if not attributes:
        return
    table_size = records.table.schema.sizes.max() * len(records.counts)
    for chunk in chunks(len(attributes), len(records.rows) + table_size, CHUNK):
        yield attributes[chunk], counts_by_value(records, attributes[chunk])


def branch_for_each_value(
    records: NodeRecords, attributes: list[int], impurity: Impurity, least: float
) -> Iterator[Candidate]:
    """The split of each attribute that has two branches of weight `least` or more.

    Missing values take no part, as in `best_cuts`.
    """
    for some, counts in value_tables(records, attributes):
        known = counts[:, :-1]
        gains = gain_of_branches(known, impurity) / records.weight
        sizes = known.sum(axis=2)  # attributes × values
        can_split = (sizes >= least).sum(axis=1) >= 2
        for i in can_split.nonzero()[0].tolist():
            codes = sizes[i].nonzero()[0]
            split = Split(some[i], codes=codes.tolist(), branches=range(len(codes)))
            if len(codes) < records.table.schema.sizes[some[i]]:
                split.other = len(codes)  # one more branch, for the absent values
            gain = gains.item(i)
            yield Candidate(split, gain, gain, sizes[i, codes].tolist(), gains[i, None])


def two_sets_of_values(
    records: NodeRecords, attributes: list[int], impurity: Impurity, least: float
) -> Iterator[Candidate]:
    """Each attribute's best division in two. Missing counts as one more value."""
    for some, all_counts in value_tables(records, attributes):
        missing = all_counts.shape[1] - 1
        for attribute, counts in zip(some, all_counts):
            codes = counts.any(axis=1).nonzero()[0]
            if len(codes) < 2:
                continue
            search = try_every_division if len(codes) <= FEW_VALUES else cut_by_share
            gains, goes_right = search(counts[codes], impurity, least)
            gains /= records.weight
            gain = float(gains.max())
            if gain == -np.inf:
                continue
            branch_of = dict(zip(codes.tolist(), goes_right.astype(int).tolist()))
            split = Split(attribute)
            split.missing = branch_of.pop(missing, split.missing)
            split.codes = list(branch_of)
            split.branches = list(branch_of.values())
            size_right = float(counts[codes[goes_right]].sum())
            sizes = [records.weight - size_right, size_right]
            yield Candidate(split, gain, gain, sizes, gains)


def try_every_division(
    counts: Floats, impurity: Impurity, least: float
) -> tuple[Floats, Mask]:
    """The gain of each division, and which values go right in the best one.

    `counts` is values × classes.
    """
    goes_right = divisions(len(counts))
    branches = np.stack([~goes_right @ counts, goes_right @ counts], axis=1)
    gains = gain_of_branches(branches, impurity)
    gains[branches.sum(axis=2).min(axis=1) < least] = -np.inf
    return gains, goes_right[first_of_best(gains / counts.sum())]


@cache
def divisions(n_values: int) -> Mask:
    """Divisions × values: which values go right. The first value always goes left.

    >>> divisions(3).astype(int).tolist()
    [[0, 0, 1], [0, 1, 0], [0, 1, 1]]
    """
    others = product([False, True], repeat=n_values - 1)
    return np.array([(False, *choices) for choices in others])[1:]


def cut_by_share(
    counts: Floats, impurity: Impurity, least: float
) -> tuple[Floats, Mask]:
    """The same, for the divisions that cut the values by the commonest class's share.

    For two classes, the best division is among these (Breiman and others, 1984).
    """
    commonest = counts.sum(axis=0).argmax()
    share = counts[:, commonest] / counts.sum(axis=1)
    order = share.argsort(kind="stable")
    rank = np.arange(len(counts), dtype=float)
    gains, _ = gain_of_each_cut(rank[:, None], counts[order, None], impurity, least)
    last_on_left = first_of_best(gains[:, 0] / counts.sum())
    return gains[:, 0], order.argsort() > last_on_left
