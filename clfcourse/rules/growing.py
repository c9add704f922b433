"""Learn-One-Rule: from the general to the specific, from the specific to the general, and pruning."""

from collections.abc import Iterator
from functools import cache, partial
from typing import Any

import numpy as np

from ..evaluation.counts import Counts, Value, ratio
from ..evaluation.measures import foil_gain, laplace
from ..evaluation.validation import evenly_spaced, shuffled_by_class
from ..table import Ints
from .covering import Step, Steps, mostly_wrong
from .rule import Condition, Rule
from .search import Quality, Search


def for_classes(quality: Quality, search: Search) -> Quality:
    """Laplace's estimate has to be told how many classes there are."""
    return partial(laplace, k=len(search.codes)) if quality is laplace else quality


def specialize(
    search: Search,
    rule: Rule,
    rows: Ints,
    quality: Quality,
    min_covered: int,
    min_gain: float = 0,
) -> Steps[Rule]:
    """Add the best condition, again and again, while the rule makes mistakes and gains at least `min_gain`."""
    covered = rows[search.covers(rule, rows)]
    yield Step("start", rule, rows)
    while 0 < search.is_a(rule.label, covered).sum() < len(covered):
        among = (
            covered if quality is foil_gain else rows
        )  # FOIL gain compares with the rule so far
        candidates = search.candidates(covered, among, rule.label)
        merits = candidates.merits(quality, min_covered, rule)
        best = candidates.best(merits)
        if (
            not len(best)
            or merits[best[0]] - merit_of(search, rule, among, quality)
            < min_gain - 1e-12
        ):
            break
        condition = candidates.condition(best[0])
        rule, covered = (
            rule._with([*rule.conditions, condition]),
            covered[search.passes(condition, covered)],
        )
        yield Step("grow", rule, rows)
    return rule


def merit_of(search: Search, rule: Rule, rows: Ints, quality: Quality) -> float:
    """One rule's quality; -inf if it is undefined."""
    counts = search.counts(rule, rows)
    with np.errstate(divide="ignore", invalid="ignore"):
        merit = float(quality(Counts(*np.reshape([*vars(counts).values()], (4, 1))))[0])
    return merit if merit == merit else -np.inf


def generalize(
    search: Search,
    label: Any,
    rows: Ints,
    quality: Quality,
    min_gain: float,
    min_covered: int,
) -> Steps[Rule]:
    """Widen a rule from one record, the seed. A seed that leads nowhere is noise: try the next, up to ten."""
    rule = Rule([], label)
    for seed in rows[search.is_a(label, rows)][:10]:
        rule = yield from widen(
            search,
            Rule(list(describe(search, seed)), label),
            seed,
            rows,
            quality,
            min_gain,
        )
        if search.covers(rule, rows).sum() >= min_covered and not mostly_wrong(
            search, rule, rows
        ):
            break
    return rule


def widen(
    search: Search, rule: Rule, seed: int, rows: Ints, quality: Quality, min_gain: float
) -> Steps[Rule]:
    """Stretch the rule over more records of its class while that gains, then drop the idle conditions."""
    merit = cache(partial(merit_of, search, rows=rows, quality=quality))
    positives = by_likeness(search, rows[search.is_a(rule.label, rows)], seed)
    yield Step("start", rule, rows)
    while len(outside := positives[~search.covers(rule, positives)]):
        near_and_far = outside[
            2 ** np.arange(len(outside).bit_length()) - 1
        ]  # the 1st, 2nd, 4th, 8th, ...
        wider = max((stretched(search, rule, row) for row in near_and_far), key=merit)
        if merit(wider) - merit(rule) < min_gain or not wider.conditions:
            break
        yield Step("widen", rule := wider, rows)
    for condition in reversed(rule.conditions):
        shorter = rule._with(other for other in rule.conditions if other != condition)
        if shorter.conditions and merit(shorter) >= merit(rule):
            yield Step("widen", rule := shorter, rows)
    return rule


def by_likeness(search: Search, rows: Ints, seed: int) -> Ints:
    """The rows, from the one whose values are most like the seed's to the one least like them."""
    apart = np.abs(search.bins[rows] - search.bins[seed])
    differences = np.where(
        search.records.schema.numeric, apart / np.bincount(search.attribute), apart > 0
    )
    return rows[np.argsort(differences.sum(axis=1), kind="stable")]


def describe(search: Search, row: int) -> Iterator[Condition]:
    """The tightest conditions that a record passes."""
    for bin in search.bins[row]:
        if not search.is_number[bin]:
            yield search.condition(bin)
            continue
        for op, low in (">", bin - 1), ("<=", bin):
            pair = search.attribute[max(low, 0) : low + 2]
            if len(pair) == 2 and pair[0] == pair[1] and search.is_number[low + 1]:
                yield search.condition(low, op, low + 1)


def stretched(search: Search, rule: Rule, row: int) -> Rule:
    """The least change that lets a rule cover one more record: move the bounds, drop what else it fails."""
    bounds = {
        (c.feature, c.op): c for c in describe(search, row) if c.op in ("<=", ">")
    }
    moved = (
        c if search.passes(c, np.array([row]))[0] else bounds.get((c.feature, c.op))
        for c in rule.conditions
    )
    return rule._with(condition for condition in moved if condition)


def grow_and_prune_sets(
    search: Search, label: Any, rows: Ints, prune_size: float, rng: Any
) -> tuple[Ints, Ints]:
    """A random split of the rows, in which both parts have their share of the class."""
    order = shuffled_by_class(search.is_a(label, rows), rng)
    growing, pruning = evenly_spaced(order, int(prune_size * len(rows) + 1e-9))
    return rows[growing], rows[pruning]


def worth(counts: Counts) -> Value:
    """RIPPER's pruning measure: (p - n) / (p + n), for the p positives and n negatives that a rule covers."""
    return ratio(counts.tp - counts.fp, counts.tp + counts.fp)


def prune(
    search: Search, rule: Rule, pruning: Ints, measure: Quality = worth
) -> Steps[Rule]:
    """Reduced-error pruning: cut off the last conditions, as many as does best on the pruning set.

    A version that covers none of the pruning set ranks worst, and a tie goes to the shorter.
    """
    if len(rule.conditions) < 2 or not len(pruning):
        return rule
    versions = [
        rule._with(rule.conditions[:length])
        for length in range(1, len(rule.conditions) + 1)
    ]
    best = max(
        versions, key=lambda version: merit_of(search, version, pruning, measure)
    )
    if best != rule:
        yield Step("prune", best, pruning)
    return best
