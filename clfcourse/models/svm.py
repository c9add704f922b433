"""Support vector machines: the boundary with the widest margin. After Cortes and Vapnik (1995)."""

import warnings
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, islice
from typing import NamedTuple

import numpy as np
import pandas as pd

from ..classifier import Classifier, ConvergenceWarning, NotLinearError
from ..support.arguments import require
from ..support.parameters import function, one_of, real, whole
from ..table import Data, Floats, Ints, Records
from .kernels import Kernel, against, linear
from .smo import SMOStep, smo
from .vectors import Vectoriser

CHUNK = 500_000  # kernel values held at a time


class Machine(NamedTuple):
    """One class against another. Its score is positive for the second."""

    classes: tuple[int, int]
    rows: Ints  # of its support vectors, among the training rows
    signed: Floats
    bias: float


@dataclass(kw_only=True, eq=False, repr=False)
class SVM(Classifier):
    """Minimise ½‖w‖² + C · (the total slack). For more than two classes, every pair votes.

    `support_` holds the positions of the training rows whose multiplier is not 0. SMO stops when no pair
    breaks the optimality conditions by `tol`, or, with a warning, after `max_iter` steps (by default
    50,000 or 50 for each row, whichever is more). Its scores are not probabilities.

    >>> model = SVM(C=100, scale=None).fit([[0], [1], [3], [4]], list("aabb"))
    >>> model.support_.tolist(), model.margin_
    ([1, 2], 2.0)
    """

    C: float = real(1.0, ends="(]")
    kernel: Kernel = function(linear)
    scale: str | None = one_of("range", "standard", None)
    tol: float = real(1e-3, 0, 2, "()")
    max_iter: int | None = whole(None)

    def steps(self, X: Data, y: Data) -> Iterator[SMOStep]:
        """Every state that SMO passes through on two classes, from all multipliers 0 to the solution."""
        self._check_parameters()
        records = Records.of(X, y)
        require(
            len(records.classes) == 2,
            f"steps follows one machine: y needs 2 classes, not {len(records.classes)}.",
        )
        return self._solve(
            Vectoriser.of(records.schema, records.X, self.scale)(records.X),
            records.y == 1,
        )

    def _solve(self, vectors: Floats, is_second: Data) -> Iterator[SMOStep]:
        steps = smo(
            np.ascontiguousarray(vectors),
            np.where(is_second, 1.0, -1.0),
            self.kernel,
            self.C,
            self.tol,
        )
        return islice(steps, 1 + (self.max_iter or max(50_000, 50 * len(vectors))))

    def _learn(self, records: Records) -> None:
        self.vectoriser_, self._n_rows = (
            Vectoriser.of(records.schema, records.X, self.scale),
            len(records),
        )
        vectors, self._machines = self.vectoriser_(records.X), []
        self._occurs = records.class_weights > 0
        for first, second in combinations(np.flatnonzero(self._occurs).tolist(), 2):
            rows = np.flatnonzero((records.y == first) | (records.y == second))
            last = deque(
                self._solve(vectors[rows], records.y[rows] == second), maxlen=1
            )[0]
            if last.pair is not None:
                message = "SMO stopped at its iteration cap. Scale the attributes (scale='range'), or lower C."
                warnings.warn(message, ConvergenceWarning, stacklevel=4)
            support = np.flatnonzero(last.signed)
            self._machines.append(
                Machine((first, second), rows[support], last.signed[support], last.bias)
            )
        self.support_ = np.unique(
            np.concatenate(
                [np.arange(0), *(machine.rows for machine in self._machines)]
            )
        )
        self._vectors = vectors[self.support_]

    @property
    def alphas_(self) -> Floats:
        """Each training row's multiplier; for more than two classes, a row of them for each pair."""
        self._require_fitted()
        alphas = np.zeros((len(self._machines), self._n_rows))
        for row, machine in zip(alphas, self._machines):
            row[machine.rows] = np.abs(machine.signed)
        return alphas[0] if len(alphas) == 1 else alphas

    def _normal(self) -> Floats:
        """w, among the scaled attributes."""
        self._require_fitted()
        if self.kernel is not linear or len(self._machines) != 1:
            raise NotLinearError(
                "weights_ and margin_ need the linear kernel and two classes."
            )
        return self._machines[0].signed @ self._vectors

    @property
    def weights_(self) -> pd.Series:
        """w, in the attributes' own units: the decision function is `X @ weights_ + bias_`."""
        w, unit = self._normal(), self.vectoriser_.unit
        return pd.Series(
            np.append(w[: len(unit)] / unit, w[len(unit) :]), self.vectoriser_.names
        )

    @property
    def bias_(self) -> float | Floats:
        """b, to go with `weights_` where there are any; for more than two classes, one for each pair."""
        self._require_fitted()
        biases, origin = (
            np.array([machine.bias for machine in self._machines]),
            self.vectoriser_.origin,
        )
        if len(biases) != 1:
            return biases
        return float(
            biases[0]
            - (
                self.weights_.to_numpy()[: len(origin)] @ origin
                if self.kernel is linear
                else 0
            )
        )

    @property
    def margin_(self) -> float:
        """The margin's width, 2/‖w‖, measured among the scaled attributes."""
        length = float(np.linalg.norm(self._normal()))
        return 2 / length if length else np.inf

    def decision_function(self, X: Data) -> Floats:
        """Σ α y K(support vector, x) + b: positive for `classes_[1]`, and ±1 on the margin.

        For more classes there is a column for each pair (0, 1), (0, 2), ..., positive for the later class.
        """
        values = np.concatenate(list(self._decisions(self._encode(X))))
        return values[:, 0] if values.shape[1] == 1 else values

    def _decisions(self, X: Floats) -> Iterator[Floats]:
        """Records × machines, for a few records at a time."""
        if not self._machines or not len(X):
            yield np.zeros((len(X), len(self._machines)))
            return
        similarities = against(self.kernel, self._vectors)
        is_alone = len(self._machines) == 1
        own = [
            slice(None) if is_alone else np.searchsorted(self.support_, m.rows)
            for m in self._machines
        ]
        step = max(1, CHUNK // max(len(self.support_), len(self._machines)))
        for start in range(0, len(X), step):
            K = similarities(self.vectoriser_(X[start : start + step]))
            yield np.column_stack(
                [
                    K[:, columns] @ m.signed + m.bias
                    for columns, m in zip(own, self._machines)
                ]
            )

    def _scores(self, X: Floats) -> Floats:
        """For two classes, minus and plus the decision function. For more, votes, with ties broken by it."""
        pairs = np.array(
            [machine.classes for machine in self._machines], dtype=int
        ).reshape(-1, 2)
        first, second = np.eye(len(self.classes_))[pairs.T]
        scores = []
        for values in self._decisions(X):
            lead, votes = (
                values @ (second - first),
                (values <= 0) @ first + (values > 0) @ second,
            )
            scores.append(
                lead
                if len(self.classes_) == 2 and len(pairs)
                else votes + lead / (3 * (np.abs(lead) + 1))
            )
        return np.where(self._occurs, np.concatenate(scores), -1)

    def _explain(self, x: Floats) -> tuple[str, pd.DataFrame]:
        if len(self._machines) != 1:
            duels = [self.classes_[list(machine.classes)] for machine in self._machines]
            votes = [
                (a, b, value, b if value > 0 else a)
                for (a, b), value in zip(duels, next(self._decisions(x))[0])
            ]
            table = pd.DataFrame(
                votes, columns=["class", "against", "decision value", "vote"]
            )
            return (
                "Each pair of classes has a machine with one vote; the decision values break a tie.",
                table,
            )
        (_, second), rows, signed, bias = machine = self._machines[0]
        similarity = against(self.kernel, self._vectors)(self.vectoriser_(x))[0]
        labels = self.classes_[np.array(machine.classes)[(signed > 0).astype(int)]]
        columns = {
            "class": labels,
            "alpha": np.abs(signed),
            "kernel": similarity,
            "contribution": signed * similarity,
        }
        table = pd.DataFrame(columns, pd.Index(rows, name="training row"))
        total = float(signed @ similarity)
        summary = f"The support vectors contribute {total:.4g}; with the bias {bias:.4g} that is {total + bias:.4g}."
        table = table.sort_values(
            "contribution", key=abs, ascending=False, kind="stable"
        )
        return f"{summary} Above 0 means {self.classes_[second]}.", table
