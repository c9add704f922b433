"""Belief networks: a graph that says what depends on what, and a table at each node. After Pearl (1988)."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from itertools import product
from math import prod
from typing import Any, Self

import numpy as np
import pandas as pd

from ..classifier import softmax
from ..support.arguments import check_choice, check_number, listed, plain, require
from ..table import Data, Labels, as_frame
from .bayes import smoothed
from .elimination import Factor, eliminate

MOST_COUNTED = 200_000  # entries in a table that is counted from data
Evidence = Mapping[Hashable, Any]
Edges = Iterable[tuple[Hashable, Hashable]]


@dataclass(frozen=True, eq=False, repr=False)
class Node:
    """A variable and its table: {(the parents' values): {value: probability}}. A root's only key is ().

    >>> Node("wet", ["rain"], {("yes",): {"yes": 0.9, "no": 0.1}, ("no",): {"yes": 0.2, "no": 0.8}}).values
    ('yes', 'no')
    """

    name: Hashable
    parents: Sequence[Hashable]
    table: Mapping[Any, Mapping[Any, float]]

    def __post_init__(self) -> None:
        shape = f"The table of {self.name!r} must look like {{(parent values): {{value: probability}}}}."
        require(
            isinstance(self.table, Mapping)
            and all(isinstance(r, Mapping) for r in self.table.values()),
            shape,
        )
        parents = (
            (self.parents,) if isinstance(self.parents, str) else tuple(self.parents)
        )
        table = {
            key if isinstance(key, tuple) else (key,): dict(row)
            for key, row in self.table.items()
        }
        vars(self).update(parents=parents, table=table)
        require(
            table and all(len(key) == len(parents) for key in table),
            f"{shape} It has {len(parents)} parents.",
        )
        require(
            len(set(parents)) == len(parents), f"{self.name!r} names a parent twice."
        )
        for key, row in table.items():
            where = f"{self.name!r} given {key!r}" if key else repr(self.name)
            for probability in row.values():
                check_number(f"A probability of {where}", probability, 0, 1 + 1e-9)
            total = float(sum(row.values()))
            require(
                abs(total - 1) < 1e-6,
                f"The probabilities of {where} sum to {total:.6g}, not to one.",
            )

    @property
    def values(self) -> tuple[Any, ...]:
        """The values that the variable can take."""
        return tuple(
            dict.fromkeys(value for row in self.table.values() for value in row)
        )

    def to_frame(self) -> pd.DataFrame:
        """The table, with a row for each combination of the parents' values."""
        rows = (
            pd.MultiIndex.from_tuples(self.table, names=self.parents)
            if self.parents
            else pd.Index([""])
        )
        columns = pd.Index(self.values, name=self.name)
        return pd.DataFrame(
            [[row.get(value, 0.0) for value in columns] for row in self.table.values()],
            rows,
            columns,
        )

    def __repr__(self) -> str:
        return f"Node({self.name!r}, parents={list(self.parents)}, values={list(self.values)})"


class BeliefNetwork:
    """The joint distribution of its `nodes`, a dict by name with parents first: the product of their tables.

    >>> rain = Node("rain", [], {(): {"yes": 0.2, "no": 0.8}})
    >>> wet = Node("wet", ["rain"], {("yes",): {"yes": 0.9, "no": 0.1}, ("no",): {"yes": 0.2, "no": 0.8}})
    >>> float(BeliefNetwork([rain, wet]).query("rain", {"wet": "yes"})["yes"])
    0.5294
    """

    def __init__(self, nodes: Iterable[Node]) -> None:
        nodes = list(nodes)
        require(
            nodes and all(isinstance(node, Node) for node in nodes),
            "A BeliefNetwork takes a list of nodes.",
        )
        named = {node.name: node for node in nodes}
        require(
            len(named) == len(nodes),
            f"Two nodes have the same name among {listed(n.name for n in nodes)}.",
        )
        self.nodes = {
            name: named[name]
            for name in parents_first({node.name: node.parents for node in nodes})
        }
        self._values = {name: node.values for name, node in self.nodes.items()}
        self._factors = {name: self._factor(node) for name, node in self.nodes.items()}

    @classmethod
    def from_data(
        cls,
        frame: Data,
        edges: Edges,
        smoothing: str | None = "laplace",
        strength: float = 1.0,
    ) -> Self:
        """A node for each column, with tables counted as in naive Bayes. `edges` are (parent, child) pairs.

        Each table is counted from the rows in which the node and its parents are all known.
        """
        check_choice("smoothing", smoothing, ["laplace", "m-estimate", None])
        check_number("strength", strength)
        frame = as_frame(frame)
        parents: dict[Hashable, list[Hashable]] = {name: [] for name in frame.columns}
        for parent, child in dict.fromkeys(map(tuple, edges)):
            check_choice("An edge's child", child, parents)
            parents[child].append(parent)
        return cls(
            counted_node(frame, name, parents[name], smoothing, strength)
            for name in parents_first(parents)
        )

    def query(self, variable: Hashable, evidence: Evidence | None = None) -> pd.Series:
        """P(variable | evidence), exactly. Evidence whose value is missing is ignored."""
        check_choice("The variable", variable, self.nodes)
        observed = self._positions({} if evidence is None else evidence)
        others = {
            name: position for name, position in observed.items() if name != variable
        }
        factors = [
            self._factors[name].given(others)
            for name in self._ancestry([variable, *observed])
        ]
        logs = eliminate(factors, keep=variable).logs
        if variable in observed:
            logs = np.where(np.arange(len(logs)) == observed[variable], logs, -np.inf)
        require(
            logs.max() > -np.inf,
            "This evidence is impossible: the network gives it probability zero.",
        )
        return pd.Series(
            softmax(logs),
            pd.Index(self._values[variable], name=variable),
            name="probability",
        )

    def predict_proba(self, X: Data, variable: Hashable) -> pd.DataFrame:
        """Records × the variable's values, with each record's other columns as the evidence.

        A value that the network does not know is skipped, as a missing one is.
        """
        frame = as_frame(X)
        names = [
            name for name in frame.columns if name in self.nodes and name != variable
        ]
        require(
            names, f"X has none of the network's other variables: {listed(self.nodes)}."
        )
        records = [
            tuple(
                (n, v)
                for n, v in zip(names, row)
                if not pd.isna(v) and v in self._values[n]
            )
            for row in frame[names].to_numpy(object)
        ]
        answers = {
            record: self.query(variable, dict(record)).to_numpy()
            for record in dict.fromkeys(records)
        }
        return pd.DataFrame(
            [answers[record] for record in records],
            frame.index,
            self.query(variable).index,
        )

    def predict(self, X: Data, variable: Hashable) -> Labels:
        """The variable's most probable value for each record."""
        return self.predict_proba(X, variable).idxmax(axis=1).to_numpy()

    def _factor(self, node: Node) -> Factor:
        choices, values = (
            [self._values[parent] for parent in node.parents],
            self._values[node.name],
        )
        for key in node.table:
            for parent, value, known in zip(node.parents, key, choices):
                check_choice(
                    f"In the table of {node.name!r}, a value of {parent!r}",
                    value,
                    known,
                )
        absent = next((key for key in product(*choices) if key not in node.table), None)
        require(
            absent is None,
            f"The table of {node.name!r} has no row for {listed(node.parents)} = {absent!r}.",
        )
        rows = np.array(
            [
                [node.table[key].get(value, 0) for value in values]
                for key in product(*choices)
            ],
            dtype=float,
        )
        with np.errstate(divide="ignore"):
            return Factor(
                (*node.parents, node.name),
                np.log(rows).reshape(*map(len, choices), len(values)),
            )

    def _positions(self, evidence: Evidence) -> dict[Hashable, int]:
        known = {
            name: plain(value)
            for name, value in dict(evidence).items()
            if not pd.isna(value)
        }
        for name, value in known.items():
            check_choice("A variable in the evidence", name, self.nodes)
            check_choice(f"The value of {name!r}", value, self._values[name])
        return {name: self._values[name].index(value) for name, value in known.items()}

    def _ancestry(self, names: Iterable[Hashable]) -> list[Hashable]:
        """These nodes and their ancestors. Any other node sums to one, and cannot change the answer."""
        needed = set(names)
        for name, node in reversed(self.nodes.items()):
            if name in needed:
                needed.update(node.parents)
        return [name for name in self.nodes if name in needed]

    def __repr__(self) -> str:
        given = {
            name: " | " + ", ".join(map(str, n.parents)) if n.parents else ""
            for name, n in self.nodes.items()
        }
        return "BeliefNetwork: " + " ".join(
            f"P({name}{parents})" for name, parents in given.items()
        )


def parents_first(parents: Mapping[Hashable, Sequence[Hashable]]) -> list[Hashable]:
    for name, own in parents.items():
        unknown = [parent for parent in own if parent not in parents]
        require(
            not unknown,
            f"{name!r} has the parent {listed(unknown)}, which is not in the network.",
        )
    try:
        return list(TopologicalSorter(parents).static_order())
    except CycleError as error:
        raise ValueError(
            f"The network has a cycle: {' → '.join(map(str, error.args[1]))}."
        ) from None


def counted_node(
    frame: Data,
    name: Hashable,
    parents: list[Hashable],
    smoothing: str | None,
    strength: float,
) -> Node:
    codes, values = zip(
        *(pd.factorize(frame[column], sort=True) for column in [*parents, name])
    )
    shape, known = [len(distinct) for distinct in values], np.min(codes, axis=0) >= 0
    require(known.any(), f"No row has values for {name!r} and all of its parents.")
    require(
        prod(shape) <= MOST_COUNTED,
        f"The table of {name!r} would have {prod(shape):,} entries, and the limit is {MOST_COUNTED:,}. "
        "Give it fewer parents, or put numbers into bins first.",
    )
    counts = np.bincount(
        np.ravel_multi_index(np.array(codes)[:, known], shape), minlength=prod(shape)
    )
    rows = smoothed(
        counts.reshape(-1, shape[-1]).astype(float), smoothing, strength
    ).tolist()
    keys = product(*(distinct.tolist() for distinct in values[:-1]))
    return Node(
        name,
        parents,
        {key: dict(zip(values[-1].tolist(), row)) for key, row in zip(keys, rows)},
    )
