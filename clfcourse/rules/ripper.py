"""RIPPER: grow each rule, prune it at once, and then go over the whole set again. After Cohen (1995)."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..evaluation.measures import accuracy, foil_gain
from ..support.parameters import real, whole
from ..table import Ints, Records
from .covering import (
    CoveringLearner,
    Step,
    Steps,
    cover,
    each_class,
    mostly_wrong,
    uncovered,
)
from .description import Description
from .growing import grow_and_prune_sets, prune, specialize
from .rule import Rule
from .search import Search

SLACK = 64  # bits by which the description may exceed its shortest so far before covering stops
MIN_COVERED, MIN_GAIN = (
    2,
    1e-9,
)  # what a new condition must leave covered, and must gain


@dataclass(kw_only=True, eq=False, repr=False)
class RIPPER(CoveringLearner):
    """A short decision list, with the classes from the rarest to the commonest, which is the default.

    Each rule is grown on part of the records and pruned on the rest, the share `prune_size`; with 0,
    nothing is pruned. Each of the `optimizations` passes offers every rule two rivals.

    >>> RIPPER().fit([[x] for x in range(100)], [x >= 35 for x in range(100)]).rules_[0].label
    False
    """

    optimizations: int = whole(2, least=0)
    prune_size: float = real(1 / 3, 0, 1, "[)")
    random_state: int | None = 0

    def _learn(self, records: Records) -> None:
        self._adopt(
            self._learned_rules(records),
            records,
            default=int(records.class_weights.argmax()),
        )

    def _moves(self, search: Search) -> Iterator[Step]:
        rng = np.random.default_rng(self.random_state)

        def rules_for(label: Any, rows: Ints) -> Steps[list[Rule]]:
            return OneClass(search, label, rows, self.prune_size, rng).ripper(
                self.optimizations
            )

        return each_class(search, rules_for, ordered=True)


class OneClass:
    """RIPPER's work on one class against all that come after it."""

    def __init__(
        self,
        search: Search,
        label: Any,
        rows: Ints,
        prune_size: float,
        rng: np.random.Generator,
    ) -> None:
        self.search, self.label, self.rows, self.prune_size, self.rng = (
            search,
            label,
            rows,
            prune_size,
            rng,
        )
        self.description = Description(search, label, rows)

    def ripper(self, optimizations: int) -> Steps[list[Rule]]:
        """Cover the class; then, in each pass, improve every rule and cover what is left."""
        rules = yield from self.add_rules([])
        for _ in range(optimizations):
            for i in range(len(rules)):
                rules[i] = yield from self.improve(rules, i)
            rules = yield from self.add_rules(rules)
            rules = yield from self.delete_rules(rules)
        return (yield from self.delete_rules(rules))

    def grow_and_prune(self, rows: Ints) -> Steps[Rule]:
        """Grow by FOIL gain until no negative is covered, then prune on records that had no say in it."""
        growing, pruning = grow_and_prune_sets(
            self.search, self.label, rows, self.prune_size, self.rng
        )
        rule = yield from specialize(
            self.search, Rule([], self.label), growing, foil_gain, MIN_COVERED, MIN_GAIN
        )
        return (yield from prune(self.search, rule, pruning))

    def add_rules(self, rules: list[Rule]) -> Steps[list[Rule]]:
        """Cover what the rules leave, until a new rule errs too often or the description grows too long."""
        shortest = self.description.length(rules)

        def objection(new: list[Rule], rule: Rule, rows: Ints) -> str | None:
            nonlocal shortest
            bits = self.description.length([*rules, *new, rule])
            shortest = min(shortest, bits)
            if bits > shortest + SLACK:
                return (
                    f"the description is now over {SLACK} bits longer than its shortest"
                )
            return mostly_wrong(self.search, rule, rows)

        left = uncovered(self.search, rules, self.rows)
        return rules + (
            yield from cover(self.search, left, self.grow_and_prune, objection)
        )

    def improve(self, rules: list[Rule], i: int) -> Steps[Rule]:
        """Of a rule, a replacement grown afresh and a revision grown from it, keep the briefest to describe."""
        search, rows = self.search, uncovered(self.search, rules[:i], self.rows)
        growing, pruning = grow_and_prune_sets(
            search, self.label, rows, self.prune_size, self.rng
        )
        pruning = uncovered(
            search, rules[i + 1 :], pruning
        )  # so that accuracy here is the whole set's
        rivals = {"keep": rules[i]}
        for action, start in ("replace", Rule([], self.label)), ("revise", rules[i]):
            grown = yield from specialize(
                search, start, growing, foil_gain, MIN_COVERED, MIN_GAIN
            )
            rival = (yield from prune(search, grown, pruning, accuracy)).simplified()
            if rival.conditions and not mostly_wrong(search, rival, rows):
                rivals[action] = rival
        sets = {
            action: [*rules[:i], rival, *rules[i + 1 :]]
            for action, rival in rivals.items()
        }
        action = min(
            sets,
            key=lambda action: self.description.length(
                self.description.shortened(sets[action])
            ),
        )
        if action != "keep":
            yield Step(
                action,
                rivals[action],
                rows,
                "it shortens the description",
                old=rules[i],
            )
        return rivals[action]

    def delete_rules(self, rules: list[Rule]) -> Steps[list[Rule]]:
        """Delete the rules that lengthen the description."""
        kept = self.description.shortened(rules)
        for rule in (Counter(rules) - Counter(kept)).elements():
            yield Step("delete", rule, self.rows, "it costs more bits than it saves")
        return kept
