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
from ..support.arguments import check_function, require, warn
from ..support.arrays import Data, Floats, Ints, Mask, chunks
from ..support.parameters import checked, one_of, real, whole
from ..table import Records
from .kernel_matrix import KernelMatrix
from .kernels import Kernel, linear
from .smo import Dual, SMOStep, smo, states
from .vectors import Vectoriser, pairwise

CHUNK = 100_000  # kernel values held at a time


def check_kernel(name: str, kernel: object) -> None:
    check_function(name, kernel, "cc.RBF()")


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

    Without a `kernel`, the machine uses the attributes' own dot products, and its
    boundary is a plane with `weights_`.

    SMO stops when no pair breaks the conditions for an optimum by `tol`. If it has not
    got there in 50,000 steps, or 50 for each row if that is more, it raises an error.
    With `max_iter`, it stops after so many steps, and keeps what it has with a warning.

    >>> model = SVM(C=100, scale=None).fit([[0], [1], [3], [4]], list("aabb"))
    >>> model.support_.tolist(), model.margin_
    ([1, 2], 2.0)
    """

    C: float = real(1.0, ends="(]")
    kernel: Kernel | None = checked(None, check_kernel, or_none=True)
    scale: str | None = one_of("range", "standard", None)
    tol: float = real(1e-3, 0, 2, "()")
    max_iter: int | None = whole(None)

    # Learning

    def _learn(self, records: Records) -> None:
        self.vectoriser_ = Vectoriser.of(records.schema, records.X, self.scale)
        vectors = self.vectoriser_(records.X)
        self._kernel = self.kernel or linear
        self._has_kernel = self.kernel is not None
        self._n_rows = len(records)

        self._machines = []
        is_support = np.zeros(len(records), dtype=bool)
        for first, second in combinations(range(len(records.classes)), 2):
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
                self._give_up(most_steps)
                break
        support = np.flatnonzero(dual.alpha_y)
        bias = dual.bias(is_solved)
        return Machine(first, second, rows[support], dual.alpha_y[support], bias)

    def _give_up(self, n_steps: int) -> None:
        problem = (
            f"SMO has not reached the optimum in {n_steps:,} steps. "
            "Scale the attributes (scale='range'), lower C, or set a higher max_iter."
        )
        require(self.max_iter is not None, problem)
        warn(problem, ConvergenceWarning)

    def _dual(self, vectors: Floats, is_second: Mask) -> Dual:
        y = np.where(is_second, 1.0, -1.0)
        return Dual(KernelMatrix(self.kernel or linear, vectors), y, self.C)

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

    def _only_machine(self) -> Machine:
        self._require_fitted()
        if len(self._machines) != 1:
            raise NotLinearError("weights_ and margin_ need exactly two classes.")
        return self._machines[0]

    @property
    def weights_(self) -> pd.Series:
        """w, in the attributes' own units: the decision is `X @ weights_ + bias_`."""
        machine = self._only_machine()
        if self._has_kernel:
            raise NotLinearError("Only an SVM without a kernel= has weights_.")
        w = machine.alpha_y @ self._support_vectors  # Σ α y x, in scaled units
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
        if not self._has_kernel:  # scaling moved the origin, so move it back
            origin = self.vectoriser_.origin
            bias -= self.weights_.to_numpy()[: len(origin)] @ origin
        return float(bias)

    @property
    def margin_(self) -> float:
        """The margin's width, 2/‖w‖, in the space of the kernel and the scaling."""
        machine = self._only_machine()
        vectors = self._support_vectors
        squared_length = 0.0  # ‖w‖² is the sum of α y · α y · K over all the pairs
        for rows in chunks(len(vectors), len(vectors), CHUNK):
            K = pairwise(self._kernel, vectors[rows], vectors, "kernel")
            squared_length += float(machine.alpha_y[rows] @ K @ machine.alpha_y)
        return 2 / float(np.sqrt(squared_length)) if squared_length > 0 else np.inf

    # Predicting

    def decision_function(self, X: Data) -> Floats:
        """Σ α y K(support vector, x) + b: positive for `classes_[1]`, ±1 on the margin.

        For more classes there is a column for each class, as in `class_scores`.
        """
        scores = self.class_scores(X)
        return scores[:, 1] if len(self.classes_) == 2 else scores

    def _similarities(self, X: Floats) -> Floats:
        """The kernel: records × support vectors."""
        vectors = self.vectoriser_(X)
        return pairwise(self._kernel, vectors, self._support_vectors, "kernel")

    def _decision_values(self, X: Floats) -> Iterator[tuple[slice, Floats]]:
        """A few records at a time: their rows in X, and records × machines."""
        if not self._machines:  # there was only one class
            return
        own_columns = [np.searchsorted(self.support_, m.rows) for m in self._machines]
        width = max(*self._support_vectors.shape, len(self._machines))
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
