"""Sequential covering, with each of its choices open to change."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..evaluation.measures import laplace
from ..support.parameters import function, one_of, real, whole
from ..table import Ints
from .covering import CoveringLearner, Step, Steps, cover, each_class, mostly_wrong
from .growing import for_classes, generalize, grow_and_prune_sets, prune, specialize
from .rule import Rule
from .search import Quality, Search


@dataclass(kw_only=True, eq=False, repr=False)
class SequentialCovering(CoveringLearner):
    """Learn rules for one class at a time, one rule at a time.

    `quality(counts)` judges a rule among the records in play; only `foil_gain` is taken among those that
    the rule covered before. `search` is "specialize" or "generalize". After each rule, `remove` takes away
    the "covered" records, only the covered "positives", or "none". A change to a rule must gain at least
    `min_gain`, and the share `prune_size` of the records is held back to prune it. A class is finished
    when its next rule covers fewer than `min_covered` records, or is wrong at least half of the time.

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

    def _moves(self, search: Search) -> Iterator[Step]:
        quality, rng = (
            for_classes(self.quality, search),
            np.random.default_rng(self.random_state),
        )

        def objection(_: list[Rule], rule: Rule, rows: Ints) -> str | None:
            if search.covers(rule, rows).sum() < self.min_covered:
                return f"it covers fewer than {self.min_covered} records"
            return mostly_wrong(search, rule, rows)

        def rules_for(label: Any, rows: Ints) -> Steps[list[Rule]]:
            def learn_one_rule(rows: Ints) -> Steps[Rule]:
                growing, pruning = grow_and_prune_sets(
                    search, label, rows, self.prune_size, rng
                )
                if self.search == "specialize":
                    empty = Rule([], label)
                    rule = yield from specialize(
                        search, empty, growing, quality, self.min_covered, self.min_gain
                    )
                else:
                    rule = yield from generalize(
                        search, label, growing, quality, self.min_gain, self.min_covered
                    )
                return (yield from prune(search, rule, pruning))

            return cover(search, rows, learn_one_rule, objection, self.remove)

        return each_class(search, rules_for, self.ordered)
