"""Belief networks: a directed acyclic graph, with a probability table at each node.

After Pearl (1988).
"""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from graphlib import CycleError, TopologicalSorter
from itertools import product
from typing import Any, Self

import numpy as np
import pandas as pd

from ..classifier import softmax
from ..schema import as_frame, check_types
from ..support.arguments import check_choice, check_number, listed, plain, require
from ..support.arrays import Data, Labels
from .bayes import log
from .belief_node import Node, counted_node
from .elimination import Factor, eliminate

Evidence = Mapping[Hashable, Any]
Edges = Iterable[tuple[Hashable, Hashable]]


class BeliefNetwork:
    """A joint distribution: the product of the tables of its nodes.

    `nodes` is a dict by name, in which parents come before their children.

    >>> rain = Node("rain", [], {(): {"yes": 0.2, "no": 0.8}})
    >>> table = {("yes",): {"yes": 0.9, "no": 0.1}, ("no",): {"yes": 0.2, "no": 0.8}}
    >>> network = BeliefNetwork([rain, Node("wet", ["rain"], table)])
    >>> float(network.query("rain", {"wet": "yes"})["yes"])
    0.5294
    """

    def __init__(self, nodes: Iterable[Node]) -> None:
        nodes = list(nodes)
        require(
            nodes and all(isinstance(node, Node) for node in nodes),
            "A BeliefNetwork takes a list of nodes.",
        )
        by_name = {node.name: node for node in nodes}
        require(
            len(by_name) == len(nodes),
            f"Two nodes have the same name among {listed(n.name for n in nodes)}.",
        )
        order = parents_first({node.name: node.parents for node in nodes})
        self.nodes = {name: by_name[name] for name in order}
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
        """A node for each column. `edges` are (parent, child) pairs.

        Each table is counted and smoothed as in naive Bayes, from the rows in which
        the node and its parents are all known.
        """
        check_choice("smoothing", smoothing, ["laplace", "m-estimate", None])
        check_number("strength", strength)
        frame = as_frame(frame)
        parents: dict[Hashable, list[Hashable]] = {name: [] for name in frame.columns}
        for parent, child in edges:
            check_choice("An edge's child", child, parents)
            if parent not in parents[child]:
                parents[child].append(parent)
        nodes = []
        for name in parents_first(parents):
            nodes.append(counted_node(frame, name, parents[name], smoothing, strength))
        return cls(nodes)

    def query(self, variable: Hashable, evidence: Evidence | None = None) -> pd.Series:
        """P(variable | evidence), exactly. A missing value is no evidence."""
        check_choice("The variable", variable, self.nodes)
        observed = self._positions({} if evidence is None else evidence)
        needed = self._with_ancestors([variable, *observed])
        own_value = observed.pop(variable, None)

        factors = [self._factors[name].given(observed) for name in needed]
        logs = eliminate(factors, keep=variable).logs
        if own_value is not None:  # the variable is itself part of the evidence
            is_own_value = np.arange(len(logs)) == own_value
            logs = np.where(is_own_value, logs, -np.inf)
        require(
            logs.max() > -np.inf,
            "This evidence is impossible: the network gives it probability zero.",
        )
        values = pd.Index(self._values[variable], name=variable)
        return pd.Series(softmax(logs), values, name="probability")

    def predict_proba(self, X: Data, variable: Hashable) -> pd.DataFrame:
        """Records × the variable's values. Each record's other columns are evidence.

        A value that the network does not know is skipped, as a missing one is.
        """
        frame = as_frame(X)
        names = [n for n in frame.columns if n in self.nodes and n != variable]
        require(
            names,
            f"X has none of the network's other variables: {listed(self.nodes)}.",
        )
        for name in names:
            check_types(name, self._values[name], frame[name].dropna().unique())

        answers = {}  # equal evidence is asked about only once
        rows = []
        for record in frame[names].to_numpy(object):
            evidence = self._known_values(names, record)
            key = tuple(evidence.items())
            if key not in answers:
                answers[key] = self.query(variable, evidence).to_numpy()
            rows.append(answers[key])
        return pd.DataFrame(rows, frame.index, self.query(variable).index)

    def predict(self, X: Data, variable: Hashable) -> Labels:
        """The variable's most probable value for each record."""
        return self.predict_proba(X, variable).idxmax(axis=1).to_numpy()

    def _known_values(self, names: list[Hashable], record: Labels) -> Evidence:
        evidence = {}
        for name, value in zip(names, record):
            if not pd.isna(value) and value in self._values[name]:
                evidence[name] = value
        return evidence

    def _factor(self, node: Node) -> Factor:
        """A node's table as an array, with an axis for each parent and one for it."""
        parents_values = [self._values[parent] for parent in node.parents]
        own_values = self._values[node.name]
        for key in node.table:
            for parent, value in zip(node.parents, key):
                what = f"In the table of {node.name!r}, a value of {parent!r}"
                check_choice(what, value, self._values[parent])

        rows = []
        for key in product(*parents_values):
            if key not in node.table:
                raise ValueError(
                    f"The table of {node.name!r} has no row for "
                    f"{listed(node.parents)} = {key!r}."
                )
            rows.append([node.table[key].get(value, 0) for value in own_values])
        shape = [len(values) for values in [*parents_values, own_values]]
        probabilities = np.array(rows, dtype=float).reshape(shape)
        return Factor((*node.parents, node.name), log(probabilities))

    def _positions(self, evidence: Evidence) -> dict[Hashable, int]:
        """For each observed variable, the position of its value."""
        observed = {}
        for name, value in dict(evidence).items():
            if pd.isna(value):
                continue
            check_choice("A variable in the evidence", name, self.nodes)
            check_choice(f"The value of {name!r}", plain(value), self._values[name])
            observed[name] = self._values[name].index(plain(value))
        return observed

    def _with_ancestors(self, names: Iterable[Hashable]) -> list[Hashable]:
        """These nodes and their ancestors. Any other node sums out to 1."""
        needed = set(names)
        for name, node in reversed(self.nodes.items()):  # children before parents
            if name in needed:
                needed.update(node.parents)
        return [name for name in self.nodes if name in needed]

    def __repr__(self) -> str:
        terms = []
        for name, node in self.nodes.items():
            parents = ", ".join(map(str, node.parents))
            terms.append(f"P({name} | {parents})" if node.parents else f"P({name})")
        return "BeliefNetwork: " + " ".join(terms)


def parents_first(parents: Mapping[Hashable, Sequence[Hashable]]) -> list[Hashable]:
    """The names, each after all of its parents. A cycle makes that impossible."""
    for name, its_parents in parents.items():
        unknown = [parent for parent in its_parents if parent not in parents]
        require(
            not unknown,
            f"{name!r} has the parent {listed(unknown)}, which is not in the network.",
        )
    try:
        return list(TopologicalSorter(parents).static_order())
    except CycleError as error:
        cycle = " → ".join(map(str, error.args[1]))
        raise ValueError(f"The network has a cycle: {cycle}.") from None
