"""Exact inference by variable elimination, after Zhang and Poole (1994)."""

from collections.abc import Hashable, Mapping
from functools import reduce
from math import prod
from typing import NamedTuple

import numpy as np

from ..support.arguments import require
from ..table import Floats

MOST_ENTRIES = 10_000_000  # in any one table


class Factor(NamedTuple):
    """A table of logarithms of probabilities, with an axis for each variable."""

    variables: tuple[Hashable, ...]
    logs: Floats

    def given(self, evidence: Mapping[Hashable, int]) -> "Factor":
        """The part of the table that agrees with the evidence."""
        part = self.logs[
            tuple(evidence.get(variable, slice(None)) for variable in self.variables)
        ]
        return Factor(
            tuple(variable for variable in self.variables if variable not in evidence),
            part,
        )

    def spread_over(self, variables: tuple[Hashable, ...]) -> Floats:
        """The table with its axes in this order, and an axis of length 1 for each variable that it lacks."""
        own = [
            self.variables.index(variable)
            for variable in variables
            if variable in self.variables
        ]
        lacking = [
            axis
            for axis, variable in enumerate(variables)
            if variable not in self.variables
        ]
        return np.expand_dims(np.transpose(self.logs, own), tuple(lacking))


def multiply(a: Factor, b: Factor) -> Factor:
    variables = tuple(dict.fromkeys(a.variables + b.variables))
    return Factor(variables, a.spread_over(variables) + b.spread_over(variables))


def sum_out(factor: Factor, variable: Hashable) -> Factor:
    rest = tuple(other for other in factor.variables if other != variable)
    return Factor(
        rest, np.logaddexp.reduce(factor.logs, axis=factor.variables.index(variable))
    )


def eliminate(factors: list[Factor], keep: Hashable) -> Factor:
    """Sum out every variable but one, each time multiplying only the factors that mention it."""
    for variable in elimination_order(factors, keep):
        mentioning = [factor for factor in factors if variable in factor.variables]
        factors = [factor for factor in factors if variable not in factor.variables]
        factors.append(sum_out(reduce(multiply, mentioning), variable))
    return reduce(multiply, factors)


def elimination_order(factors: list[Factor], keep: Hashable) -> list[Hashable]:
    """Always the variable that makes the smallest table. It is all planned first, so a refusal is quick."""
    sizes = {
        v: size
        for factor in factors
        for v, size in zip(factor.variables, np.shape(factor.logs))
    }
    linked: dict[Hashable, set[Hashable]] = {variable: set() for variable in sizes}
    for factor in factors:
        for variable in factor.variables:
            linked[variable].update(factor.variables)
    entries = {v: prod(sizes[other] for other in linked[v]) for v in sizes if v != keep}
    order = []
    while entries:
        order.append(variable := min(entries, key=entries.__getitem__))
        require(
            (size := entries.pop(variable)) <= MOST_ENTRIES,
            f"This network is too dense for exact inference: summing out {variable!r} needs a table of "
            f"{size:,} entries, and the limit is {MOST_ENTRIES:,}. Remove edges, or give more evidence.",
        )
        for neighbour in linked[variable] - {variable, keep}:
            linked[neighbour] = (linked[neighbour] | linked[variable]) - {variable}
            entries[neighbour] = prod(sizes[other] for other in linked[neighbour])
    return order
