"""How each kind of tree finds the candidates for a node's split, and scores them."""

from collections.abc import Callable, Iterable, Iterator
from math import isqrt, log2
from numbers import Integral
from typing import Any

import numpy as np

from ..support.arguments import require
from ..support.arrays import TINY
from .cuts import ROUNDING, Candidate, best_cuts
from .impurity import Impurity, entropy
from .nodes import NodeRecords
from .splits import Split
from .value_splits import branch_for_each_value, gain_of_branches, two_sets_of_values

# From a node's records and some attributes: a candidate for each that can split them
Search = Callable[[NodeRecords, list[int]], list[Candidate]]


def best_split(candidates: list[Candidate]) -> Split | None:
    """The split of the highest score; of equals, the first."""
    best = best_candidates(candidates)
    return best[0].split if best else None


def best_candidates(candidates: list[Candidate]) -> list[Candidate]:
    """Those that share the highest score, unless all are ruled out."""
    highest = max([candidate.score for candidate in candidates], default=-np.inf)
    return [c for c in candidates if c.score > highest - ROUNDING]


def id3_candidates(
    records: NodeRecords, attributes: list[int], impurity: Impurity, least: float
) -> list[Candidate]:
    """A threshold for each number, and a branch for each nominal value."""
    numeric, nominal = records.table.schema.numeric_and_nominal(attributes)
    cuts = best_cuts(records, numeric, impurity, least)
    by_value = branch_for_each_value(records, nominal, impurity, least)
    return best_of_each(attributes, [*cuts, *by_value])


def c45_candidates(
    records: NodeRecords,
    attributes: list[int],
    impurity: Impurity = entropy,
    least: float = 2,
    gain_ratio: bool = True,
    threshold_penalty: bool = True,
    even_without_gain: bool = False,
) -> list[Candidate]:
    """ID3's candidates, scored as in C4.5. One that gains nothing is ruled out.

    With `even_without_gain`, that is not done if it would rule out every one.
    """
    if records.weight < 2 * least:
        return []
    candidates = id3_candidates(records, attributes, impurity, least)
    if threshold_penalty:
        charge_for_thresholds(candidates, records, impurity)
    if not any(candidate.score > ROUNDING for candidate in candidates):
        for candidate in candidates:
            candidate.score = candidate.gain if even_without_gain else -np.inf
        return candidates
    if gain_ratio:
        divide_by_split_entropy(candidates, records)
    require_gain(candidates)
    return candidates


def require_gain(candidates: list[Candidate]) -> None:
    for candidate in candidates:
        if candidate.score <= ROUNDING:
            candidate.score = -np.inf


def charge_for_thresholds(
    candidates: list[Candidate], records: NodeRecords, impurity: Impurity
) -> None:
    """A cut pays the bits that it takes to name it among its rivals (Quinlan, 1996).

    Another impurity has other units, and pays the same share of the node's impurity.
    """
    cuts = [c for c in candidates if c.split.threshold is not None]
    if not cuts:
        return
    units_in_a_bit = impurity(records.counts) / (entropy(records.counts) + TINY)
    for cut in cuts:
        bits = log2(np.count_nonzero(cut.rivals > -np.inf))
        cut.score -= units_in_a_bit * bits / records.weight


def divide_by_split_entropy(candidates: list[Candidate], records: NodeRecords) -> None:
    """Turn each score into a gain ratio, and rule out those below the mean gain.

    Without that condition, a useless split could win by a tiny split entropy. A cut
    that cannot pay for its threshold does not count in the mean.
    """
    gains = [candidate.score for candidate in candidates if candidate.score > -ROUNDING]
    mean_gain = sum(gains) / len(gains)
    for candidate in candidates:
        if candidate.score >= mean_gain - ROUNDING:
            candidate.score /= max(split_entropy(candidate, records), ROUNDING)
        else:
            candidate.score = -np.inf


def split_entropy(candidate: Candidate, records: NodeRecords) -> float:
    """The entropy of the branches' sizes. Missing values count as one more branch."""
    size_missing = abs(records.weight - sum(candidate.sizes))
    return entropy([*candidate.sizes, size_missing])


def stump_candidates(
    records: NodeRecords, attributes: list[int], impurity: Impurity
) -> list[Candidate]:
    """ID3's candidates, but missing values have a branch of their own.

    After Freund and Schapire (1996).
    """
    candidates = id3_candidates(records, attributes, impurity, least=TINY)
    for candidate in candidates:
        if candidate.split.attribute in records.table.with_gaps:
            add_branch_for_missing(candidate, records, impurity)
    return candidates


def add_branch_for_missing(
    candidate: Candidate, records: NodeRecords, impurity: Impurity
) -> None:
    is_missing = np.isnan(records.values([candidate.split.attribute])[:, 0])
    branches = np.array([[~is_missing @ records.Y, is_missing @ records.Y]])
    more_gain = gain_of_branches(branches, impurity).item() / records.weight
    candidate.gain = candidate.score = candidate.gain + more_gain
    candidate.sizes.append(branches[0, 1].sum())
    candidate.split.missing = candidate.split.n_branches


def cart_candidates(
    records: NodeRecords, attributes: list[int], impurity: Impurity, least: float
) -> list[Candidate]:
    """Splits with two branches. Missing values all take the one that gains more."""
    numeric, nominal = records.table.schema.numeric_and_nominal(attributes)
    gappy = records.with_gaps(numeric)
    whole = [j for j in numeric if j not in gappy]
    found = best_cuts(records, whole, impurity, least)
    if gappy:
        found += cuts_with_missing(records, gappy, impurity, least)
    if nominal:
        found += two_sets_of_values(records, nominal, impurity, least)
    return best_of_each(attributes, found)


def cuts_with_missing(
    records: NodeRecords, attributes: list[int], impurity: Impurity, least: float
) -> Iterator[Candidate]:
    """Each attribute's best cut with the missing values on the right, and the left."""
    for branch, missing_as in (1, np.inf), (0, -np.inf):
        for candidate in best_cuts(records, attributes, impurity, least, missing_as):
            candidate.split.missing = branch
            yield candidate


def least_weight(min_samples_leaf: int) -> float:
    """Anything over one record fewer, so that a light record can have a leaf too."""
    return min_samples_leaf - 1 + 1e-6


def best_of_each(attributes: list[int], found: Iterable[Candidate]) -> list[Candidate]:
    """Each attribute's best candidate, in the order of `attributes`."""
    best: dict[int, Candidate] = {}
    for candidate in found:
        j = candidate.split.attribute
        if j not in best or candidate.gain > best[j].gain + ROUNDING:
            best[j] = candidate
    return [best[j] for j in attributes if j in best]


# The trees of a random forest


def among_random_attributes(
    records: NodeRecords,
    attributes: list[int],
    search: Search,
    m: int,
    rng: np.random.Generator,
) -> list[Candidate]:
    """The candidates of m random attributes. If none of them can split, try m more."""
    shuffled = rng.permutation(attributes).tolist()  # the same, in a random order
    for start in range(0, len(shuffled), m):
        drawn = shuffled[start : start + m]
        candidates = search(records, drawn)
        if any(candidate.score > -np.inf for candidate in candidates):
            return candidates
    return []


def number_to_draw(max_features: int | str, n_attributes: int) -> int:
    """How many attributes each split sees.

    >>> number_to_draw("sqrt", 20), number_to_draw(30, 20)
    (4, 20)
    """
    if max_features == "sqrt":
        return isqrt(n_attributes)
    return min(int(max_features), n_attributes)


def check_max_features(name: str, value: Any) -> None:
    is_whole = isinstance(value, Integral) and not isinstance(value, bool)
    require(
        value >= 1 if is_whole else value in ("sqrt", None),
        f'{name} must be a whole number from 1, "sqrt" or None, not {value!r}.',
    )
