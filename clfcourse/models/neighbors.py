"""k nearest neighbours: keep the records, and let the closest ones vote. After Cover and Hart (1967)."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from ..classifier import ProbabilisticClassifier, shares
from ..support.arguments import require
from ..support.parameters import function, one_of, whole
from ..table import UNSEEN, Data, Floats, Ints, Records
from .vectors import Vectoriser, pairwise, squared_distances

Distance = Callable[[Floats, Floats], Floats]
CHUNK = 500_000  # distances held at a time, however many records are asked about
TIE = 1 + 1e-9  # distances or votes within this factor of each other are equal


def euclidean(A: Data, B: Data) -> Floats:
    """The straight-line distance from each row of A to each row of B.

    >>> euclidean([[0, 0]], [[3, 4]]).tolist()
    [[5.0]]
    """
    return np.sqrt(sum((a[:, None] - b) ** 2 for a, b in columns_of(A, B)))


def manhattan(A: Data, B: Data) -> Floats:
    """The distance along the axes from each row of A to each row of B.

    >>> manhattan([[0, 0]], [[3, 4]]).tolist()
    [[7.0]]
    """
    return np.asarray(sum(np.abs(a[:, None] - b) for a, b in columns_of(A, B)))


POWERS: dict[Distance, int] = {manhattan: 1, euclidean: 2}


def columns_of(A: Data, B: Data) -> Iterator[tuple[Floats, Floats]]:
    A, B = (
        np.atleast_2d(np.asarray(A, dtype=float)),
        np.atleast_2d(np.asarray(B, dtype=float)),
    )
    require(
        A.shape[1] == B.shape[1], f"A has {A.shape[1]} columns, but B has {B.shape[1]}."
    )
    return zip(A.T, B.T)


class Neighbours(NamedTuple):
    """Pairs of a query and a training row, sorted by query and then by distance."""

    query: Ints
    row: Ints
    distance: Floats


def nearest(query: Ints, row: Ints, distance: Floats, k: int) -> Neighbours:
    """Of these pairs, each query's k nearest rows, and every other row that ties with the k-th."""
    order = np.lexsort((distance, query))
    query, row, distance = query[order], row[order], distance[order]
    first = np.searchsorted(query, np.arange(query[-1] + 1))
    near = distance <= TIE * distance[first + k - 1][query]
    return Neighbours(query[near], row[near], distance[near])


def shortlist(
    distances: Floats, k: int, slack: Floats | float = 0
) -> tuple[Ints, Ints]:
    """A few pairs that surely include the k nearest, found without sorting a whole row.

    The least distances of k different groups are k distances, so the k-th nearest is no farther.
    """
    groups = min(distances.shape[1], max(256, 4 * k))
    grouped = distances[:, : distances.shape[1] // groups * groups].reshape(
        len(distances), -1, groups
    )
    bound = np.partition(grouped.min(axis=1), k - 1, axis=1)[:, k - 1]
    bound = bound + np.abs(bound) * 4 * (TIE - 1) + slack
    return np.divmod(np.flatnonzero(distances <= bound[:, None]), distances.shape[1])


@dataclass(kw_only=True, eq=False, repr=False)
class KNN(ProbabilisticClassifier):
    """Measure the distance to every training record, take the k nearest, and let them vote.

    Numbers are scaled by their training "range", to "standard" deviations, or not at all (None); a missing
    number is taken as the training mean. Nominal values, of which missing is one, differ by 0 or 1.
    With `weights="distance"` a vote counts 1/distance. All records tied at the k-th distance vote, and a
    tied vote goes to the class with the nearest record, so the order of the rows never matters.

    >>> KNN(k=2).fit([[0], [3]], ["a", "b"]).predict([[2.9]]).tolist()
    ['b']
    """

    k: int = whole(5)
    distance: Distance = function(euclidean)
    weights: str = one_of("uniform", "distance")
    scale: str | None = one_of("range", "standard", None)

    def _learn(self, records: Records) -> None:
        require(
            self.k <= len(records),
            f"k={self.k} is more than the {len(records)} training rows.",
        )
        self.records_, self._vectoriser = (
            records,
            Vectoriser.of(records.schema, records.X, self.scale),
        )
        self._points, self._codes = self._place(records.X)
        n_flags = (0, self._points.shape[1] - len(self._vectoriser.unit))
        self._origin = np.pad(self._vectoriser.origin, n_flags)
        self._unit = np.pad(self._vectoriser.unit, n_flags, constant_values=1)

    def _place(self, X: Floats) -> tuple[Floats, Ints]:
        """Records as points, not yet scaled, and their nominal values. Your own distance gets those as 0/1 columns."""
        codes, flags = (
            np.nan_to_num(X[:, self.records_.schema.sizes > 0], nan=-2).astype(np.intp),
            [],
        )
        if self.distance not in POWERS:
            codes, flags = (
                codes[:, :0],
                [*self._vectoriser.indicators(X), codes == -2, codes == UNSEEN],
            )
        return np.ascontiguousarray(
            np.hstack([self._vectoriser.numbers(X), *flags, np.zeros((len(X), 1))])
        ), codes

    def _neighbours(self, X: Floats) -> Iterator[Neighbours]:
        """Steps one and two, for a few queries at a time."""
        points, step = (
            (self._points - self._origin) / self._unit,
            max(1, CHUNK // len(self._points)),
        )
        squares_from = squared_distances(points)
        for start in range(0, len(X), step):
            queries, codes = self._place(X[start : start + step])
            scaled = (queries - self._origin) / self._unit
            if (
                self.distance is euclidean
            ):  # one matrix product finds the candidates, and only they are measured
                rough, rounding = squares_from(scaled)
            else:
                rough, rounding = (
                    pairwise(self.distance, scaled, points, "distance"),
                    1e-12 * abs(scaled).sum(axis=1),
                )
                require(rough.min() >= 0, "distance(A, B) gave a negative distance.")
            for own, stored in zip(codes.T, self._codes.T):
                rough += own[:, None] != stored
            query, row = shortlist(rough, self.k, slack=2 * rounding)
            distance = (
                self._exact(queries, codes, query, row)
                if self.distance in POWERS
                else rough[query, row]
            )
            del rough  # so that the next chunk gets the same memory, which is still in the cache
            yield nearest(query, row, distance, self.k)

    def _exact(self, queries: Floats, codes: Ints, query: Ints, row: Ints) -> Floats:
        """Subtracting before scaling keeps the smallest differences between large numbers."""
        n_parts, lengths = (
            len(row) * (queries.shape[1] + codes.shape[1]) // CHUNK + 1,
            [],
        )
        for q, r in zip(np.array_split(query, n_parts), np.array_split(row, n_parts)):
            apart = np.hstack(
                [
                    (queries[q] - self._points[r]) / self._unit,
                    codes[q] != self._codes[r],
                ]
            )
            lengths.append(np.linalg.norm(apart, POWERS[self.distance], axis=1))
        return np.concatenate(lengths)

    def _ballots(self, near: Neighbours) -> Floats:
        """Each neighbour's vote. By distance, a record's exact twins outvote everything else."""
        if self.weights == "uniform":
            return np.ones(len(near.row))
        least = near.distance[np.searchsorted(near.query, near.query)]
        return np.where(
            least == 0, near.distance == 0, 1 / np.where(least == 0, 1, near.distance)
        )

    def _vote(self, X: Floats) -> tuple[Floats, Floats]:
        """Step three. Queries × classes, twice: the votes, and the distance of the class's nearest voter."""
        votes, closest = (
            np.zeros((len(X), len(self.classes_))),
            np.full((len(X), len(self.classes_)), np.inf),
        )
        done = 0
        for near in self._neighbours(X):
            cells = done + near.query, self.records_.y[near.row]
            np.add.at(votes, cells, self._ballots(near))
            np.minimum.at(closest, cells, near.distance)
            done += near.query[-1] + 1
        return votes, closest

    def _scores(self, X: Floats) -> Floats:
        return shares(self._vote(X)[0])

    def _decide(self, X: Floats) -> Ints:
        votes, closest = self._vote(X)
        closest[TIE * votes < votes.max(axis=1, keepdims=True)] = np.inf
        return (closest <= TIE * closest.min(axis=1, keepdims=True)).argmax(axis=1)

    def _explain(self, x: Floats) -> tuple[str, pd.DataFrame]:
        near = next(self._neighbours(x))
        labels = self.classes_[self.records_.y[near.row]]
        voters = {
            "distance": near.distance,
            "class": labels,
            "vote": self._ballots(near),
        }
        table = pd.concat(
            [pd.DataFrame(voters), self.schema_.decode(self.records_.X[near.row])],
            axis=1,
        )
        votes = self._vote(x)[0][0]
        summary = "The votes are " + ", ".join(
            f"{n:.4g} for {label}" for label, n in zip(self.classes_, votes) if n
        )
        if len(near.row) > self.k:
            summary += f"; {len(near.row)} records vote, because several tie for place {self.k}"
        if np.count_nonzero(TIE * votes >= votes.max()) > 1:
            summary += "; the tie goes to the class with the nearest record"
        return summary + ".", table.set_axis(pd.Index(near.row, name="training row"))
