"""RIPPER: grow each rule, prune it at once, and then go over the whole list again.

After Cohen (1995).
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..evaluation.measures import accuracy, foil_gain
from ..support.arrays import Ints
from ..support.parameters import real, whole
from ..table import Records
from .covering import Covering, CoveringLearner, cover, cover_each_class, mostly_wrong
from .description import Description
from .growing import grow_and_prune_sets, specialize
from .rule import Rule
from .search import Search
from .steps import Step, Watcher, nobody

MOST_EXTRA_BITS = 64  # covering stops this far above the shortest description so far
MIN_COVERED = 2  # records that a new condition must leave covered
MIN_GAIN = 1e-9  # a new condition must gain something


@dataclass(kw_only=True, eq=False, repr=False)
class RIPPER(CoveringLearner):
    """A short decision list, from the rarest class. The commonest is the default.

    Each rule is grown on part of the records, and pruned on the rest: the share
    `prune_size`. With 0, nothing is pruned. Each of the `optimizations` passes
    compares every rule with two alternatives.

    >>> X = [[x] for x in range(100)]
    >>> RIPPER().fit(X, [x >= 35 for x in range(100)]).rules_[0].label
    False
    """

    optimizations: int = whole(2, least=0)
    prune_size: float = real(1 / 3, 0, 1, "[)")
    random_state: int | None = 0

    def _learn(self, records: Records) -> None:
        rules = self._find_rules(Search(records), nobody)
        commonest = int(records.class_weights.argmax())
        self._adopt(rules, records, default=commonest)

    def _find_rules(self, search: Search, watch: Watcher) -> list[Rule]:
        rng = np.random.default_rng(self.random_state)

        def rules_for(label: Any, rows: Ints) -> list[Rule]:
            one_class = OneClass(search, watch, label, rows, self.prune_size, rng)
            return one_class.ripper(self.optimizations)

        return cover_each_class(search, rules_for, ordered=True)


class OneClass(Covering):
    """RIPPER's work on one class, against all the classes that come after it."""

    def __init__(
        self,
        search: Search,
        watch: Watcher,
        label: Any,
        rows: Ints,
        prune_size: float,
        rng: np.random.Generator,
    ) -> None:
        super().__init__(search, watch)
        self.label = label
        self.rows = rows
        self.prune_size = prune_size
        self.rng = rng
        self.description = Description(search, label, rows)

    def ripper(self, optimizations: int) -> list[Rule]:
        """The rules for one class. `optimizations` is the number of passes."""
        rules = self.add_rules([])  # sequential covering: grow a rule, prune it, repeat
        for _ in range(optimizations):
            for i in range(len(rules)):
                # The best of rule i, its replacement and its revision
                rules[i] = self.improve(rules, i)
            rules = self.add_rules(rules)  # for positives that are no longer covered
            rules = self.delete_rules(rules)  # any that cost more bits than they save
        return self.delete_rules(rules)

    # Adding rules

    def add_rules(self, rules: list[Rule]) -> list[Rule]:
        """These rules, and after them new ones that cover what they leave."""
        self.earlier_rules = rules
        self.fewest_bits = self.description.length(rules)
        uncovered = self.search.uncovered(rules, self.rows)
        return rules + cover(self, uncovered)

    def find_rule(self, rows: Ints) -> Rule:
        """Grow a rule on some of the rows, and prune it on the others."""
        growing, pruning = self.split(rows)
        rule = self.grow(Rule([], self.label), growing)
        return self.prune(rule, pruning)

    def split(self, rows: Ints) -> tuple[Ints, Ints]:
        return grow_and_prune_sets(
            self.search, self.label, rows, self.prune_size, self.rng
        )

    def grow(self, start: Rule, rows: Ints) -> Rule:
        """Add conditions by FOIL gain, until no negative is covered."""
        versions = specialize(
            self.search, start, rows, foil_gain, MIN_COVERED, MIN_GAIN
        )
        return self.follow("grow", start, versions, rows)

    def objection(self, rule: Rule, rules: list[Rule], rows: Ints) -> str | None:
        bits = self.description.length([*self.earlier_rules, *rules, rule])
        self.fewest_bits = min(self.fewest_bits, bits)
        if bits > self.fewest_bits + MOST_EXTRA_BITS:
            return (
                f"the description would be over {MOST_EXTRA_BITS} bits "
                "longer than its shortest"
            )
        return mostly_wrong(self.search, rule, rows)

    # Optimizing them

    def improve(self, rules: list[Rule], i: int) -> Rule:
        """Rule i or an alternative to it: whichever gives the shortest description.

        The replacement is grown from nothing, and the revision from rule i.
        """
        earlier = rules[:i]
        later = rules[i + 1 :]
        rows = self.search.uncovered(earlier, self.rows)  # those that reach rule i
        growing, pruning = self.split(rows)
        # A record that a later rule covers gets the same class whatever rule i does.
        # Without those, the best accuracy of rule i is the best of the whole list.
        pruning = self.search.uncovered(later, pruning)

        choices = {"keep": rules[i]}
        starts = {"replace": Rule([], self.label), "revise": rules[i]}
        for action, start in starts.items():
            grown = self.grow(start, growing)
            rule = self.prune(grown, pruning, accuracy).simplified()
            if rule.conditions and not mostly_wrong(self.search, rule, rows):
                choices[action] = rule

        def bits_with(action: str) -> float:
            whole_list = [*earlier, choices[action], *later]
            return self.description.length(self.description.shortened(whole_list))

        action = min(choices, key=bits_with)
        if action != "keep":
            reason = "it shortens the description"
            self.watch(Step(action, choices[action], rows, reason, old=rules[i]))
        return choices[action]

    def delete_rules(self, rules: list[Rule]) -> list[Rule]:
        """The rules, without those that lengthen the description."""
        kept = []
        for rule, is_in in zip(rules, self.description.reconsider_from_last(rules)):
            if is_in:
                kept.append(rule)
            else:
                reason = "it costs more bits than it saves"
                self.watch(Step("delete", rule, self.rows, reason))
        return kept
