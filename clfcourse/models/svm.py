"""Support vector machines: the boundary with the widest margin.

After Cortes and Vapnik (1995).
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, islice
from typing import NamedTuple

import numpy as np
import pandas as pd

from ..classifier import Classifier, ConvergenceWarning, NotLinearError
from ..support.arguments import require, warn
from ..support.arrays import Data, Floats, Ints, Mask, chunks
from ..support.parameters import function, one_of, real, whole
from ..table import Records
from .kernel_matrix import KernelMatrix
from .kernels import Kernel, linear
from .smo import Dual, SMOStep, smo, states
from .vectors import Vectoriser, pairwise

CHUNK = 100_000  # kernel values held at a time


class Machine(NamedTuple):
    """One class against another. Its decision value is positive for the second."""

    first: int
    second: int
    rows: Ints  # of its support vectors, among the training rows
    alpha_y: Floats  # of each support vector
    bias: float


@dataclass(kw_only=True, eq=False, repr=False)
class SVM(Classifier):
    """Minimise ½‖w‖² + C · (the total slack). With more classes, every pair votes.

    `support_` holds the positions of the training rows whose multiplier is not 0.
    The scores are not probabilities.

    SMO stops when no pair breaks the conditions for an optimum by `tol`. After
    `max_iter` steps it stops with a warning. By default that is 50,000, or 50 for
    each row if that is more.

    For more than two classes, `decision_function` has a column for each pair of
    classes. With `decision_function_shape="ovr"` it has one for each class. Use that
    with scikit-learn's tools that take the largest column as the prediction, such as
    DecisionBoundaryDisplay and CalibratedClassifierCV.

    >>> model = SVM(C=100, scale=None).fit([[0], [1], [3], [4]], list("aabb"))
    >>> model.support_.tolist(), model.margin_
    ([1, 2], 2.0)
    """

    C: float = real(1.0, ends="(]")
    kernel: Kernel = function(linear)
    scale: str | None = one_of("range", "standard", None)
    tol: float = real(1e-3, 0, 2, "()")
    max_iter: int | None = whole(None)
    decision_function_shape: str = one_of("ovo", "ovr")

    # Learning

    def _learn(self, records: Records) -> None:
        self.vectoriser_ = Vectoriser.of(records.schema, records.X, self.scale)
        vectors = self.vectoriser_(records.X)
        self._kernel = self.kernel
        self._has_column_per_class = self.decision_function_shape == "ovr"
        self._n_rows = len(records)
        self._class_occurs = records.class_weights > 0

        self._machines = []
        is_support = np.zeros(len(records), dtype=bool)
        occurring = np.flatnonzero(self._class_occurs).tolist()
        for first, second in combinations(occurring, 2):
            machine = self._train(vectors, records.y, first, second)
            self._machines.append(machine)
            is_support[machine.rows] = True
        self.support_ = np.flatnonzero(is_support)
        self._support_vectors = vectors[self.support_]

    def _train(self, vectors: Floats, y: Ints, first: int, second: int) -> Machine:
        """The machine for two of the classes."""
        rows = np.flatnonzero((y == first) | (y == second))
        dual = self._dual(vectors[rows], is_second=y[rows] == second)
        is_solved = True
        most_steps = self._most_steps(len(rows))
        for steps_made, _ in enumerate(smo(dual, self.tol)):
            if steps_made == most_steps:
                is_solved = False
                warn(
                    "SMO stopped at its iteration cap. "
                    "Scale the attributes (scale='range'), or lower C.",
                    ConvergenceWarning,
                )
                break
        support = np.flatnonzero(dual.alpha_y)
        bias = dual.bias(is_solved)
        return Machine(first, second, rows[support], dual.alpha_y[support], bias)

    def _dual(self, vectors: Floats, is_second: Mask) -> Dual:
        y = np.where(is_second, 1.0, -1.0)
        return Dual(KernelMatrix(self.kernel, vectors), y, self.C)

    def _most_steps(self, n_rows: int) -> int:
        return self.max_iter or max(50_000, 50 * n_rows)

    def steps(self, X: Data, y: Data) -> Iterator[SMOStep]:
        """Every state of SMO on two classes, from all multipliers 0 to the solution."""
        self._check_parameters()
        records = Records.of(X, y)
        require(
            len(records.classes) == 2,
            "steps follows one machine: "
            f"y needs 2 classes, not {len(records.classes)}.",
        )
        vectoriser = Vectoriser.of(records.schema, records.X, self.scale)
        dual = self._dual(vectoriser(records.X), is_second=records.y == 1)
        return islice(states(dual, self.tol), 1 + self._most_steps(len(records)))

    # What was learned

    @property
    def alphas_(self) -> Floats:
        """Each training row's multiplier. With more classes: pairs × training rows."""
        self._require_fitted()
        alphas = np.zeros((len(self._machines), self._n_rows))
        for number, machine in enumerate(self._machines):
            alphas[number, machine.rows] = np.abs(machine.alpha_y)
        return alphas[0] if len(alphas) == 1 else alphas

    def _is_one_plane(self) -> bool:
        """Whether there is one machine, whose kernel gives ordinary dot products."""
        self._require_fitted()
        if len(self._machines) != 1:
            return False
        some = self._support_vectors[:50]
        others = some / 3 + 0.25  # any other points will do
        kernel_values = pairwise(self._kernel, others, some, "kernel")
        dot_products = linear(others, some)
        error = np.abs(kernel_values - dot_products).max()
        return bool(error <= 1e-9 * np.abs(dot_products).max())

    def _w(self) -> Floats:
        """w = Σ α y x, among the scaled attributes."""
        if not self._is_one_plane():
            raise NotLinearError(
                "weights_ and margin_ need the linear kernel and two classes."
            )
        return self._machines[0].alpha_y @ self._support_vectors

    @property
    def weights_(self) -> pd.Series:
        """w, in the attributes' own units: the decision is `X @ weights_ + bias_`."""
        w = self._w()
        unit = self.vectoriser_.unit
        w[: len(unit)] /= unit  # the numeric attributes come first
        return pd.Series(w, self.vectoriser_.names)

    @property
    def bias_(self) -> float | Floats:
        """b, to go with `weights_` if there are any. With more classes: one a pair."""
        self._require_fitted()
        if len(self._machines) != 1:
            return np.array([machine.bias for machine in self._machines])
        bias = self._machines[0].bias
        if self._is_one_plane():  # scaling moved the origin, so move it back
            origin = self.vectoriser_.origin
            bias -= self.weights_.to_numpy()[: len(origin)] @ origin
        return float(bias)

    @property
    def margin_(self) -> float:
        """The margin's width, 2/‖w‖, measured among the scaled attributes."""
        length = float(np.linalg.norm(self._w()))
        return 2 / length if length > 0 else np.inf

    # Predicting

    def decision_function(self, X: Data) -> Floats:
        """Σ α y K(support vector, x) + b: positive for `classes_[1]`, ±1 on the margin.

        For more classes there is a column for each pair (0, 1), (0, 2), ..., which is
        positive for the later class. With `decision_function_shape="ovr"` there is a
        column for each class, as in `class_scores`.
        """
        matrix = self._encode(X)
        if self._has_column_per_class and len(self.classes_) > 2:
            return self._scores(matrix)
        values = np.empty((len(matrix), len(self._machines)))
        for rows, chunk_values in self._decision_values(matrix):
            values[rows] = chunk_values
        return values[:, 0] if len(self._machines) == 1 else values

    def _similarities(self, X: Floats) -> Floats:
        """The kernel: records × support vectors."""
        vectors = self.vectoriser_(X)
        return pairwise(self._kernel, vectors, self._support_vectors, "kernel")

    def _decision_values(self, X: Floats) -> Iterator[tuple[slice, Floats]]:
        """A few records at a time: their rows in X, and records × machines."""
        if not self._machines:  # there was only one class
            return
        own_columns = [np.searchsorted(self.support_, m.rows) for m in self._machines]
        width = max(len(self.support_), len(self._machines))
        for rows in chunks(len(X), width, CHUNK):
            K = self._similarities(X[rows])
            values = np.empty((len(K), len(self._machines)))
            for number, machine in enumerate(self._machines):
                own_K = K if len(self._machines) == 1 else K[:, own_columns[number]]
                values[:, number] = own_K @ machine.alpha_y + machine.bias
            yield rows, values

    def _scores(self, X: Floats) -> Floats:
        """For two classes, minus and plus the decision value. For more, the votes."""
        identity = np.eye(len(self.classes_))
        # Machines × classes: 1 for the machine's first class, and for its second
        is_first = identity[[machine.first for machine in self._machines]]
        is_second = identity[[machine.second for machine in self._machines]]

        scores = np.zeros((len(X), len(self.classes_)))
        for rows, values in self._decision_values(X):
            lead = values @ (is_second - is_first)  # each class's total decision value
            if len(self.classes_) == 2:
                scores[rows] = lead
            else:
                votes = (values <= 0) @ is_first + (values > 0) @ is_second
                tie_break = lead / (3 * (np.abs(lead) + 1))  # between -1/3 and 1/3
                scores[rows] = votes + tie_break
        scores[:, ~self._class_occurs] = -1
        return scores

    def _explain(self, x: Floats) -> tuple[str, pd.DataFrame]:
        if len(self._machines) == 1:
            return self._explain_machine(self._machines[0], x)
        lines = []
        for _, values in self._decision_values(x):
            for machine, value in zip(self._machines, values[0]):
                first = self.classes_[machine.first]
                second = self.classes_[machine.second]
                lines.append((first, second, value, second if value > 0 else first))
        summary = (
            "Each pair of classes has a machine with one vote; "
            "the decision values break a tie."
        )
        columns = ["class", "against", "decision value", "vote"]
        return summary, pd.DataFrame(lines, columns=columns)

    def _explain_machine(self, machine: Machine, x: Floats) -> tuple[str, pd.DataFrame]:
        similarity = self._similarities(x)[0]
        contribution = machine.alpha_y * similarity
        own_class = np.where(machine.alpha_y > 0, machine.second, machine.first)
        columns = {
            "class": self.classes_[own_class],
            "alpha": np.abs(machine.alpha_y),
            "kernel": similarity,
            "contribution": contribution,
        }
        table = pd.DataFrame(columns, pd.Index(machine.rows, name="training row"))
        largest_first = np.argsort(-np.abs(contribution), kind="stable")
        total = contribution.sum()
        summary = (
            f"The support vectors contribute {total:.4g}; "
            f"with the bias {machine.bias:.4g} that is {total + machine.bias:.4g}. "
            f"Above 0 means {self.classes_[machine.second]}."
        )
        return summary, table.iloc[largest_first]
