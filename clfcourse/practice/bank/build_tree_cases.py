"""The cases on which the stages of build_tree are tried."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.random import Generator

from ...support.arrays import Labels
from .cases import halves, labels, pick

Table = dict[str, Any]  # an array for each attribute
Node = dict[str, Any]


def nominal(text: str) -> Labels:
    """A column of single letters, of the type that pandas gives to text."""
    return np.array(list(text), dtype=object)


def random_classes(rng: Generator, size: int) -> tuple:
    classes = pick(rng, ["a", "b"], ["no", "yes"], ["a", "b", "c"], [2, 5, 7])
    return (rng.choice(classes, size),)


def random_numbers(rng: Generator, size: int) -> tuple:
    values = pick(rng, [1, 2, 4, 9, 10], [-2, -1, 1, 3], [0, 0.25, 1.5, 7])
    return (rng.choice(values, size),)


def random_column(rng: Generator, attribute: str, n: int) -> Any:
    if attribute == "sky":
        return nominal("".join(labels(rng, n, pick(rng, "pq", "pqr"))))
    return random_numbers(rng, n)[0]


def random_test(rng: Generator, size: int) -> tuple:
    """A threshold may equal a value, and may be 0."""
    if rng.random() < 0.4:
        return random_column(rng, "sky", size), None
    column = rng.permutation([-2, 2, *rng.integers(-2, 3, size // 2)])
    return column, pick(rng, -1, 0, 0.5, 1)


def random_branches(rng: Generator, size: int) -> tuple:
    (y,) = random_classes(rng, size + 1)
    column = random_column(rng, "sky", size + 1)
    return y, {value: column == value for value in sorted(set(column))}


def random_table(rng: Generator, n: int) -> Table:
    attributes = pick(rng, "sky", "age", "sky age", "age sky", "size age").split()
    return {name: random_column(rng, name, n) for name in attributes}


def random_problem(rng: Generator, size: int) -> tuple:
    return random_table(rng, size), *random_classes(rng, size)


def random_growth(rng: Generator, size: int) -> tuple:
    return *random_problem(rng, size), pick(rng, 0, 1, 2, 2, 3)


def random_tree(rng: Generator, depth: int) -> Node:
    """Its nodes have no branch for the value r."""
    node: Node = {"class": pick(rng, "a", "b", "c")}
    if depth == 0:
        return node
    if rng.random() < 0.4:
        node |= {"attribute": "sky", "threshold": None}
        branches = ["p", "q"]
    else:
        node |= {"attribute": "age", "threshold": pick(rng, 0, 0.5, 1)}
        branches = ["<=", ">"]
    depths = rng.permutation([depth - 1, int(rng.integers(depth))])
    node["children"] = {b: random_tree(rng, d) for b, d in zip(branches, depths)}
    return node


def random_record(rng: Generator) -> dict[str, Any]:
    return {"sky": pick(rng, *"ppqqr"), "age": pick(rng, -1, 0, 0.5, 1, 2)}


def random_path(rng: Generator, size: int) -> tuple:
    tree = random_tree(rng, (size + 1) // 3)
    return tree, random_record(rng), pick(rng, 0, 1, 1, 2, 3)


def random_validation(rng: Generator, size: int) -> tuple:
    tree = random_tree(rng, 1 + size // 4)
    records = [random_record(rng) for _ in range(1 + size // 2)]
    y = np.array(labels(rng, len(records), "abc"))
    return tree, records, y, pick(rng, 0, 1, 2, 2, 3)


def random_fit(rng: Generator, size: int) -> tuple:
    """The class depends on the attributes, so that a test can help in validation."""
    n = 3 + size + size // 2
    sky = random_column(rng, "sky", n)
    age = rng.integers(-2, 4, n)
    is_flipped = (sky == "q") ^ (rng.random(n) < 0.1)
    y = np.where((age > 0) ^ is_flipped, "yes", "no")
    X = pd.DataFrame({"sky": sky, "age": age}, index=rng.permutation(n))
    new = pd.DataFrame({"sky": list("ppqqr"), "age": halves(rng, 5)})
    return pick(rng, 1, 2, 3), X, y, new
