"""Sequential covering, with each of its choices open to change."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..evaluation.measures import laplace
from ..support.arrays import Ints
from ..support.parameters import function, one_of, real, whole
from .candidates import Quality
from .covering import Covering, CoveringLearner, cover, cover_each_class, mostly_wrong
from .growing import grow_and_prune_sets, specialize
from .rule import Rule
from .search import Search
from .steps import Watcher
from .widening import describe, widen

MOST_SEEDS = 10  # tried for one rule


@dataclass(kw_only=True, eq=False, repr=False)
class SequentialCovering(CoveringLearner):
    """Learn rules for one class at a time, one rule at a time.

    `quality(counts)` judges a rule by its counts among the remaining records. They also
    know `counts.n_classes`, and `counts.before` the rule's newest condition.

    `search` is "specialize" or "generalize". A change to a rule must raise its
    quality by at least `min_gain`. The share `prune_size` of the records is held back
    to prune it.

    After each rule, `remove` takes away all the "covered" records, only the covered
    "positives", or "none". A class is finished when its next rule covers fewer than
    `min_covered` records, or is wrong at least half of the time.

    >>> SequentialCovering().fit([[1], [2], [7], [8], [9]], list("aabbb")).rules_
    1. IF x0 <= 4.5 THEN a  (2 of 2 right)
    OTHERWISE b  (3 of 3 right)
    """

    quality: Quality = function(laplace)
    search: str = one_of("specialize", "generalize")
    remove: str = one_of("covered", "positives", "none")
    min_covered: int = whole(2)
    min_gain: float = real(0.0)
    prune_size: float = real(0.0, 0, 1, "[)")
    ordered: bool = True
    random_state: int | None = 0

    def _find_rules(self, search: Search, watch: Watcher) -> list[Rule]:
        rng = np.random.default_rng(self.random_state)

        def rules_for(label: Any, rows: Ints) -> list[Rule]:
            return cover(GreedySearch(self, search, watch, label, rng), rows)

        return cover_each_class(search, rules_for, self.ordered)


class GreedySearch(Covering):
    """Finds the rules of one class, always taking the change that looks best now."""

    def __init__(
        self,
        settings: SequentialCovering,
        search: Search,
        watch: Watcher,
        label: Any,
        rng: np.random.Generator,
    ) -> None:
        super().__init__(search, watch, settings.remove)
        self.direction = settings.search
        self.quality = settings.quality
        self.min_covered = settings.min_covered
        self.min_gain = settings.min_gain
        self.prune_size = settings.prune_size
        self.label = label
        self.rng = rng

    def find_rule(self, rows: Ints) -> Rule:
        growing, pruning = grow_and_prune_sets(
            self.search, self.label, rows, self.prune_size, self.rng
        )
        if self.direction == "specialize":
            rule = self.general_to_specific(growing)
        else:
            rule = self.specific_to_general(growing)
        return self.prune(rule, pruning)

    def general_to_specific(self, rows: Ints) -> Rule:
        empty = Rule([], self.label)
        versions = specialize(
            self.search, empty, rows, self.quality, self.min_covered, self.min_gain
        )
        return self.follow("grow", empty, versions, rows)

    def specific_to_general(self, rows: Ints) -> Rule:
        """Widen a random seed's rule. If that gives a poor rule, try another seed."""
        positives = rows[self.search.is_a(self.label, rows)]
        # Sorted first, so that the order of the table's rows cannot matter
        positives = self.rng.permutation(self.search.sorted_by_values(positives))
        rule = Rule([], self.label)
        for seed in positives[:MOST_SEEDS]:
            start = Rule(describe(self.search, seed), self.label)
            versions = widen(
                self.search, start, seed, rows, self.quality, self.min_gain
            )
            rule = self.follow("widen", start, versions, rows)
            if self.objection(rule, [], rows) is None:
                break
        return rule

    def objection(self, rule: Rule, rules: list[Rule], rows: Ints) -> str | None:
        if self.search.covers(rule, rows).sum() < self.min_covered:
            return f"it covers fewer than {self.min_covered} records"
        return mostly_wrong(self.search, rule, rows)
