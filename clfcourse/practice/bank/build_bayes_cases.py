"""The cases on which the stages of build_bayes are tried."""

import math
from typing import Any

import pandas as pd
from numpy.random import Generator

from .cases import halves, labels, pick

STRENGTHS = [0.5, 1, 2, 10]

PROBLEMS = [
    (1, [["p"], ["q"]], ["b", "a"], [["p"], ["q"], [None]]),  # the last is a tie
    (1, [["p"], ["q"]], ["a", "b"], [[None]]),
    (1, [["p"], ["p"], ["p"], ["q"]], ["a", "a", "a", "b"], [["q"]]),
    (0.1, [["p"], ["p"], ["p"], ["q"]], ["a", "a", "a", "b"], [["q"]]),
    (1, [[1], [2], [8], [9]], [7, 7, 3, 3], [[0], [500]]),
    (
        1,
        pd.DataFrame({"sky": ["p", None, "q", "q"], "speed": [1, 3, 8, None]}),
        pd.Series(["a", "a", "b", "b"]),
        pd.DataFrame({"sky": ["q", "q", None], "speed": [2, None, 8]}),
    ),
]


def some_labels(rng: Generator, n: int) -> list[str]:
    return labels(rng, n, pick(rng, "ab", "abc"))


def a_column(rng: Generator, n: int, is_nominal: bool, values: str = "pqr") -> list:
    """About a fifth of its values are missing."""
    column = labels(rng, n, values) if is_nominal else halves(rng, n).tolist()
    missing = pick(rng, None, math.nan)
    return [missing if rng.random() < 0.2 else value for value in column]


def a_distribution(rng: Generator, is_nominal: bool) -> Any:
    if is_nominal:
        tenths = 1 + rng.multinomial(8, [0.5, 0.5])
        return dict(zip("pq", (tenths / 10).tolist()))
    return float(halves(rng)), pick(rng, 0.25, 0.5, 1, 4, 9)


def a_kind(rng: Generator) -> bool:
    """Whether an attribute is nominal."""
    return pick(rng, True, False)


def classes(rng: Generator, size: int) -> tuple:
    return (some_labels(rng, size + 1),)


def column_and_class(rng: Generator, size: int) -> tuple:
    y = some_labels(rng, size + 1)
    return a_column(rng, len(y), a_kind(rng)), y, pick(rng, *y)


def counts(rng: Generator, size: int) -> tuple:
    possible = pick(rng, "pq", "pqr", "spqr")
    values = labels(rng, int(rng.integers(1, size + 2)), possible)
    return values, list(possible), pick(rng, *STRENGTHS)


def numbers(rng: Generator, size: int) -> tuple:
    return (halves(rng, int(rng.integers(1, size // 2 + 3))).tolist(),)


def value_and_gaussian(rng: Generator, size: int) -> tuple:
    return float(halves(rng)), *a_distribution(rng, is_nominal=False)


def column_and_strength(rng: Generator, size: int) -> tuple:
    y = some_labels(rng, size + 2)
    return a_column(rng, len(y), a_kind(rng)), y, pick(rng, *STRENGTHS)


def value_and_distribution(rng: Generator, size: int) -> tuple:
    is_nominal = a_kind(rng)
    [value] = a_column(rng, 1, is_nominal)
    return value, a_distribution(rng, is_nominal)


def record_and_model(rng: Generator, size: int) -> tuple:
    names = pick(rng, "ab", "ab", "abc")
    priors = {name: pick(rng, -0.5, -1, -1.5, -2) for name in names}
    record = []
    attributes = []
    for _ in range(1 + size // 4):
        is_nominal = a_kind(rng)
        record += a_column(rng, 1, is_nominal)
        attributes.append({name: a_distribution(rng, is_nominal) for name in names})
    return record, priors, attributes


def scores(rng: Generator, size: int) -> tuple:
    level = pick(rng, 0, 0, -10, -1000)
    names = pick(rng, "ab", "abc")
    return ({name: level + float(halves(rng, high=-1, low=-5)) for name in names},)


def tables(rng: Generator, size: int) -> tuple:
    """A strength, training records, their classes, and new records."""
    y = some_labels(rng, size + 3)
    kinds = [a_kind(rng) for _ in range(1 + size // 4)]
    columns = [a_column(rng, len(y), is_nominal) for is_nominal in kinds]
    new_columns = [a_column(rng, 3, is_nominal, "pqrs") for is_nominal in kinds]
    return pick(rng, *STRENGTHS), rows_of(columns), y, rows_of(new_columns)


def rows_of(columns: list[list]) -> list[list]:
    return [list(row) for row in zip(*columns)]


def has_clear_winner(scores: dict) -> bool:
    ranked = sorted(scores.values())
    return len(ranked) > 1 and ranked[-1] - ranked[-2] > 0.01
