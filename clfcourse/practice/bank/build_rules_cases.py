"""The cases on which the stages of build_rules are tried."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.random import Generator

from ...support.arrays import Mask
from .build_tree_cases import Table, nominal
from .cases import halves, labels, pick

Condition = tuple[str, str, Any]  # an attribute, an operator and a value
Rule = tuple[list[Condition], Any]  # its conditions and its class


class Guarded(Table):
    """A table that an answer must not change. A copy of it is an ordinary dict."""

    def __setitem__(self, name: str, column: Any) -> None:
        raise TypeError("Do not change the table that was passed in. Make a new dict.")

    def __reduce__(self) -> tuple:
        return dict, (dict(self),)


class ToGuard(Table):
    """The checker gives an answer a copy of each case. This table's copy is guarded."""

    def __reduce__(self) -> tuple:
        return Guarded, (dict(self),)


def mask(text: str) -> Mask:
    return np.array(list(text)) == "+"


def in_both_orders(sky: str, road: str, classes: str) -> list[tuple]:
    """Two searches of the same records, with each attribute first in one of them."""
    sky_first = {"sky": nominal(sky), "road": nominal(road)}
    road_first = {"road": nominal(road), "sky": nominal(sky)}
    return [(sky_first, mask(classes), 1), (road_first, mask(classes), 1)]


def random_column(rng: Generator, attribute: str, n: int) -> Any:
    if attribute == "sky":
        return nominal("".join(labels(rng, n, pick(rng, "pq", "pqr"))))
    return rng.choice(pick(rng, [1, 2, 4, 9, 10], [-1, 0, 1, 2], [0, 0.5, 2]), n)


def random_table(rng: Generator, n: int) -> Table:
    attributes = pick(rng, "sky", "age", "sky age", "age sky", "size age").split()
    return ToGuard({name: random_column(rng, name, n) for name in attributes})


def random_condition(rng: Generator, attributes: list[str]) -> Condition:
    """Its value may be in the column, or not."""
    attribute = pick(rng, *attributes)
    if attribute == "sky":
        return attribute, "==", pick(rng, "p", "q", "r")
    return attribute, pick(rng, "<=", ">"), pick(rng, 0, 0.5, 1, 2, 4)


def random_test(rng: Generator, size: int) -> tuple:
    table = random_table(rng, 1 + size // 2)
    return random_condition(rng, list(table)), table


def random_conditions(rng: Generator, size: int) -> tuple:
    table = random_table(rng, 1 + size // 2)
    n_conditions = pick(rng, 0, 1, 2, 2, 3)
    return [random_condition(rng, list(table)) for _ in range(n_conditions)], table


def random_attributes(rng: Generator, size: int) -> tuple:
    return (random_table(rng, 1 + size // 2),)


def some_true(rng: Generator, n: int) -> Mask:
    return rng.permutation([True, *(rng.random(n - 1) < 0.45)])


def random_step(rng: Generator, size: int) -> tuple:
    """The step may keep no record at all."""
    return some_true(rng, size), rng.random(size) < 0.6


def random_search(rng: Generator, size: int) -> tuple:
    n = size + 1
    return random_table(rng, n), some_true(rng, n), pick(rng, 1, 1, 2, 3)


def random_problem(rng: Generator, size: int) -> tuple:
    n = size + 2
    classes = pick(rng, ["no", "yes"], ["a", "b", "c"], ["a", "b", "c"], [2, 5, 7])
    return random_table(rng, n), rng.choice(classes, n), pick(rng, 1, 1, 2, 3)


def random_rule(rng: Generator, size: int) -> tuple:
    n_conditions = rng.integers(2 + size // 4)
    conditions = [random_condition(rng, ["sky", "age"]) for _ in range(n_conditions)]
    if rng.random() < 0.3:
        conditions.append(("size", "<=", pick(rng, 3.0, 1 / 3, 0.1 + 0.2, 4250.0)))
    return conditions, pick(rng, "a", "b", "late", 2)


def random_fit(rng: Generator, size: int) -> tuple:
    n = size + 2
    columns = {name: random_column(rng, name, n) for name in ["sky", "age"]}
    y = rng.choice(pick(rng, ["no", "yes"], ["low", "mid", "high"]), n)
    new = {"sky": list("ppqqr"), "age": halves(rng, 5, low=-1, high=5)}
    return pick(rng, 1, 1, 2, 3), pd.DataFrame(columns), y, pd.DataFrame(new)
