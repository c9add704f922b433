"""Drills on naive Bayes. Each gives None if the draw is degenerate."""

from collections import Counter
from random import Random
from typing import NamedTuple

import numpy as np
import pandas as pd

from ...display.worked import worked
from ...models.bayes import NaiveBayes
from ...support.markup import number
from .problem import Part, Problem, written_sum

FRUIT = {"colour": ["green", "yellow", "red"], "skin": ["smooth", "rough"]}
NO_PRIOR = "You have left out the prior."


class Counted(NamedTuple):
    """Records with two nominal attributes, a new record, and the class to ask about."""

    X: pd.DataFrame
    y: pd.Series
    new: dict[str, str]
    target: str

    @property
    def counts(self) -> pd.DataFrame:
        """A row for each class, and a column for each attribute and value."""
        classes = sorted(set(self.y))
        columns = {}
        for name, values in self.X.items():
            n = Counter(zip(values, self.y))
            for value in sorted(set(values)):
                columns[name, value] = [n[value, label] for label in classes]
        return pd.DataFrame(columns, index=classes)

    @property
    def n(self) -> int:
        return int(np.sum(self.y == self.target))

    @property
    def first(self) -> tuple[str, str]:
        """The first attribute, and the new record's value of it."""
        return next(iter(self.new.items()))

    @property
    def given(self) -> list[object]:
        values = " and ".join(f"{name} = {value}" for name, value in self.new.items())
        text = (
            f"The table counts {len(self.y)} records, with a row for each class. "
            f"A new record has {values}."
        )
        return [text, self.counts]

    def calculation(self, smoothing: str | None) -> pd.DataFrame:
        """For each class: the prior, two likelihoods, the product and the posterior."""
        model = NaiveBayes(smoothing=smoothing).fit(self.X, self.y)
        factors = [f"{name} = {value}" for name, value in self.new.items()]
        table = model.explain(self.new).table  # which has the strongest first
        return table.loc[["prior", *factors, "product", "posterior"]]

    def without_prior(self, calculation: pd.DataFrame) -> float:
        likelihoods = calculation.loc["product"] / calculation.loc["prior"]
        return likelihoods[self.target] / likelihoods.sum()


def orchard(rng: Random) -> Counted:
    n_apples = rng.choice([5, 8, 12, 15])
    y = pd.Series(["apple"] * n_apples + ["pear"] * (20 - n_apples))
    X = pd.DataFrame(
        {name: rng.choices(values, k=20) for name, values in FRUIT.items()}
    )
    return Counted(X, y, {name: rng.choice(X[name]) for name in X}, "apple")


def naive_bayes(rng: Random) -> Problem | None:
    return bayes_on(orchard(rng))


def smoothing(rng: Random) -> Problem | None:
    return smoothing_on(orchard(rng))


def bayes_on(records: Counted) -> Problem | None:
    counts, target = records.counts, records.target
    if not counts[list(records.new.items())].all(axis=None):
        return None
    calculation = records.calculation(smoothing=None)
    products = calculation.loc["product"]
    if products[target] < 0.02:
        return None

    prior, likelihood, _, joint, posterior = calculation[target]
    test = " = ".join(records.first)
    with_value = counts[records.first]  # a count for each class
    likelihood_working = (
        f"{with_value[target]} of the {records.n} records of “{target}” have {test}, "
        f"which is {number(likelihood)}."
    )
    parts = [
        Part(
            f"Without smoothing, find P({test} | {target}).",
            likelihood,
            [likelihood_working],
            {
                f"That is P({target} | {test}). Divide by the class's records.": (
                    with_value[target] / with_value.sum()
                )
            },
        ),
        Part(
            f"Find naive Bayes's product for “{target}”: the prior times both "
            "likelihoods.",
            joint,
            [calculation[:-1]],
            {NO_PRIOR: joint / prior},
        ),
        Part(
            f"Find the posterior probability of “{target}”.",
            posterior,
            [f"{number(joint)} / ({written_sum(products)}) = {number(posterior)}."],
            {
                NO_PRIOR: records.without_prior(calculation),
                f"That is the probability that it is not “{target}”.": 1 - posterior,
            },
        ),
    ]
    return Problem("Naive Bayes", records.given, parts)


def smoothing_on(records: Counted) -> Problem | None:
    """Of the counts that are used, only the target's for the first attribute is 0."""
    counts, target = records.counts, records.target
    is_zero = counts[list(records.new.items())] == 0
    if not is_zero.loc[target, records.first] or is_zero.sum(axis=None) > 1:
        return None

    def P(n_v: int, n: int, V: int) -> float:
        return (n_v + 1) / (n + V)

    raw = records.calculation(smoothing=None)
    without_first = raw.loc["prior"] * raw.iloc[2]
    smoothed = records.calculation(smoothing="laplace")
    _, likelihood, *_, posterior = smoothed[target]
    name, value = records.first
    n, V, K = records.n, records.X[name].nunique(), len(counts)
    mistakes = {"The added counts belong in the denominator too.": 1 / n}
    if V != K:
        message = "The denominator adds the number of values, and not of classes."
        mistakes[message] = P(0, n, K)
    parts = [
        Part(
            f"Without smoothing, find the posterior probability of “{target}”.",
            raw.loc["posterior", target],
            [raw],
            {
                "A count of zero is not skipped. It is a factor of zero.": (
                    without_first[target] / without_first.sum()
                )
            },
        ),
        Part(
            f"With Laplace smoothing, find P({name} = {value} | {target}).",
            likelihood,
            [worked(P, 0, n, V)],
            mistakes,
        ),
        Part(
            "Smooth both attributes for every class, but not the prior. Find the "
            f"posterior of “{target}”.",
            posterior,
            [smoothed],
            {NO_PRIOR: records.without_prior(smoothed)},
        ),
    ]
    return Problem("Laplace smoothing", records.given, parts)
