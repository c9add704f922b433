"""Drills on Part II. Each draws a problem, or gives None if the draw is degenerate."""

from collections.abc import Sequence
from random import Random
from typing import Any

import numpy as np
import pandas as pd

from ...display.worked import worked
from ...evaluation.counts import Counts
from ...evaluation.measures import coverage, foil_gain, laplace, precision, recall
from ...models.impurity import entropy
from ...rules.rule import Condition, Rule
from ...rules.rule_set import RuleSet
from ...support.arrays import Mask
from ...support.markup import number, written_entropy
from .problem import Part, Problem

PLANTS = ["fern", "rose", "sage", "ivy", "lily", "mint", "iris", "moss", "poppy"]
GARDEN = {"soil": ["clay", "sand"], "light": ["sun", "shade"], "water": ["dry", "wet"]}


def information_gain(rng: Random) -> Problem | None:
    choice_of_sizes = rng.choice([[4, 4, 8], [4, 8, 8], [5, 5, 10], [4, 6, 10]])
    sizes = np.array(rng.sample(choice_of_sizes, 3))
    late = np.array([rng.randint(0, size) for size in sizes])
    table = pd.DataFrame(
        {"late": late, "on time": sizes - late}, ["by bus", "by train", "by bicycle"]
    )
    text = (
        "The table counts students by how they travel. The class is “late” or “on "
        "time”."
    )
    return gain_on(table, text)


def gain_on(table: pd.DataFrame, text: str) -> Problem | None:
    """The table has a row for each branch, and a column for each class."""
    sizes = table.sum(axis=1).to_numpy()
    before = entropy(table.sum())
    entropies = entropy(table)  # one for each branch
    after = float(entropies @ sizes / sizes.sum())
    gain = before - after
    if gain < 0.05 or np.count_nonzero(entropies) < 2:
        return None
    split_information = entropy(sizes)
    ratio = gain / split_information

    branches = pd.DataFrame(
        {"share": sizes / sizes.sum(), "entropy": entropies}, table.index
    )
    gain_working = (
        f"Weighted by the shares, the entropy after the split is {number(after)}. The "
        f"gain is {number(before)} − {number(after)} = {number(gain)}."
    )
    ratio_working = (
        f"The split information is {written_entropy(sizes)} = "
        f"{number(split_information)}. The gain ratio is {number(gain)} / "
        f"{number(split_information)} = {number(ratio)}."
    )
    parts = [
        Part(
            "Find the entropy of the class, in bits.",
            before,
            [f"{written_entropy(table.sum())} = {number(before)}."],
            {"You used natural logarithms. Bits need the base 2.": before * np.log(2)},
        ),
        Part(
            "Find the information gain of the attribute.",
            gain,
            [branches, gain_working],
            {
                "That is the entropy after the split. Subtract it from the entropy "
                "before.": after,
                "Weight each branch by its share of the records.": (
                    before - entropies.mean()
                ),
            },
        ),
        Part(
            "Find its gain ratio: the gain over the entropy of the branches' sizes.",
            ratio,
            [ratio_working],
            {
                "Divide by the entropy of the branches' sizes, not of the classes.": (
                    gain / before
                )
            },
            taught_in=["07b"],
        ),
    ]
    return Problem("Information gain", [text, table], parts)


def garden_rule(rng: Random, label: str, weight: float) -> Rule:
    n_conditions = rng.choice([1, 2, 2])
    chosen = rng.sample(list(GARDEN), n_conditions)
    names = [name for name in GARDEN if name in chosen]
    conditions = [Condition(name, "==", rng.choice(GARDEN[name])) for name in names]
    return Rule(conditions, label, weight)


def which_fire(fires: Mask) -> str:
    if not fires.any():
        return "No rule fires, so the default decides."
    numbers = np.flatnonzero(fires) + 1
    return f"The rules that fire: {', '.join(map(str, numbers))}."


def decision_list(rng: Random, plants: Sequence[str] = ()) -> Problem | None:
    """The classes are drawn from `plants`, if it names any."""
    a, b, c, default = rng.sample(plants, 4) if plants else PLANTS[:4]
    labels = rng.sample([a, b, b, c], 4)
    weights = rng.sample([0.5, 0.6, 0.7, 0.8, 0.9], 4)
    rules = [garden_rule(rng, label, weight) for label, weight in zip(labels, weights)]
    beds = pd.DataFrame(
        {name: rng.choices(values, k=3) for name, values in GARDEN.items()},
        ["P", "Q", "R"],
    )
    if len({rule.conditions for rule in rules}) < 4 or beds.duplicated().any():
        return None

    P, Q, R = range(3)  # the rows of the beds
    ordered = RuleSet(rules, default)
    fired = ordered.fired(beds)  # beds × rules
    n_fired = fired.sum(axis=1)
    if n_fired[R] < 2 or max(n_fired[P], n_fired[Q]) < 2:
        return None
    by_order = ordered.predict(beds)
    by_vote = RuleSet(rules, default, ordered=False).predict(beds)
    votes = pd.Series(weights, labels)[fired[R]]
    totals = votes.groupby(level=0).sum().round(6)
    if by_vote[R] == by_order[R] or by_order[P] == by_order[Q] or not totals.is_unique:
        return None

    def first_to_fire(bed: int) -> Part:
        later = {labels[i] for i in np.flatnonzero(fired[bed])} - {by_order[bed]}
        too_late = "A rule for {} fires, but an earlier rule fires too, and decides."
        return Part(
            "Read the rules as a decision list. Which plant goes in bed "
            f"{beds.index[bed]}?",
            by_order[bed],
            [which_fire(fired[bed])],
            {too_late.format(label): label for label in sorted(later)},
        )

    tally = ", ".join(f"{total:g} for {label}" for label, total in totals.items())
    parts = [
        first_to_fire(P),
        first_to_fire(Q),
        Part(
            "If all the rules that fire vote with their weights, what goes in bed R?",
            by_vote[R],
            [which_fire(fired[R]), f"The votes are {tally}."],
            {
                "That is the first rule to fire. In a vote, add up the weights for "
                "each class.": by_order[R]
            },
        ),
    ]
    text = (
        f"Four rules choose a plant for a flower bed. The default class is {default}."
    )
    table = pd.DataFrame({"rule": map(repr, rules), "weight": weights}, range(1, 5))
    return Problem("A decision list", [text, table, beds], parts)


def rule_quality(rng: Random, totals: Sequence[int] = (100, 200)) -> Problem:
    total = rng.choice(totals)
    positives = rng.choice([20, 25, 40, 50])
    K = rng.choice([2, 3])
    covered = rng.choice([8, 10, 16, 20])
    tp = rng.randint(covered * 6 // 10 + 1, covered - 1)
    fp = covered - tp
    counts = Counts(tp=tp, fp=fp, fn=positives - tp, tn=total - positives - fp)
    text = (
        f"There are {total} records of {K} classes, and {positives} of them are of "
        f"the class “yes”. A rule for “yes”, with one condition, covers {covered} "
        f"records, and {tp} of those are “yes”."
    )
    return quality_of(counts, K, text)


def quality_of(counts: Counts, K: int, *given: Any) -> Problem:
    """A rule with these counts, among records of K classes."""
    tp, covered = counts.tp, counts.tp + counts.fp
    total = covered + counts.fn + counts.tn

    def accuracy(right: float, covered: float) -> float:
        return right / covered

    gain = foil_gain(counts)
    parts = [
        Part(
            "Find the rule's coverage.",
            coverage(counts),
            [worked(coverage, counts)],
            {
                "Coverage counts every record that the rule covers, right or wrong.": (
                    tp / total
                )
            },
        ),
        Part(
            "Find its accuracy.",
            precision(counts),
            [worked(accuracy, tp, covered)],
            {
                "That is recall. Divide by the records that the rule covers.": (
                    recall(counts)
                )
            },
        ),
        Part(
            "Find its Laplace estimate.",
            laplace(counts, K),
            [worked(laplace, counts, K)],
            {
                "The denominator counts the records that the rule covers, and not all "
                "the records.": (tp + 1) / (total + K)
            },
        ),
        Part(
            "Find its FOIL gain over the empty rule: the covered positives, times the "
            "rise in log₂ of the accuracy.",
            gain,
            [worked(foil_gain, counts)],
            {
                "Multiply the bits by the number of positives that the rule covers.": (
                    gain / tp
                ),
                "You used natural logarithms. FOIL gain is in bits.": gain * np.log(2),
            },
            taught_in=["09b", "10"],
        ),
    ]
    return Problem("The quality of a rule", given, parts)
