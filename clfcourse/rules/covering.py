"""The covering loop, which every learner of one rule at a time shares."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from ..support.arrays import Data, Ints
from ..table import Records
from .candidates import Quality
from .growing import pruned, pruning_value
from .learner import RuleLearner
from .rule import Rule
from .search import Search
from .steps import History, Step, Watcher, nobody


def cover(learner: "Covering", rows: Ints) -> list[Rule]:
    """Learn one rule, remove the records that it covers, and repeat.

    `rows` are the row numbers of the training records that remain.
    """
    rules: list[Rule] = []
    while True:
        rule = learner.learn_one_rule(rows)
        if learner.refuses(rule, rules, rows):  # for example, if no positive is left
            return rules
        rules.append(rule)
        rows = learner.remove_covered(rule, rows)


class Covering:
    """The three choices that `cover` leaves open.

    They are how to learn one rule, when to refuse one, and what to remove. A subclass
    writes `find_rule`, and may add reasons to refuse in `objection`.
    """

    def __init__(self, search: Search, watch: Watcher, remove: str = "covered") -> None:
        self.search = search
        self.watch = watch
        self.remove = remove

    def find_rule(self, rows: Ints) -> Rule:
        raise NotImplementedError

    def objection(self, rule: Rule, rules: list[Rule], rows: Ints) -> str | None:
        """The learner's own reason not to add this rule to `rules`, if it has one."""
        return None

    def learn_one_rule(self, rows: Ints) -> Rule:
        return self.find_rule(rows).simplified()

    def refuses(self, rule: Rule, rules: list[Rule], rows: Ints) -> bool:
        reason = self.no_progress(rule, rules, rows)
        if reason is None:
            reason = self.objection(rule, rules, rows)
        if reason is not None:
            self.watch(Step("stop", rule, rows, reason))
        return reason is not None

    def no_progress(self, rule: Rule, rules: list[Rule], rows: Ints) -> str | None:
        """Why a rule explains no new record, if so. This is why covering ends."""
        positives = rows[self.search.is_a(rule.label, rows)]
        if len(positives) == 0:
            return "no record of the class is left"
        if not rule.conditions:
            return "no condition is good enough"
        if self.remove == "none":
            positives = self.search.uncovered(rules, positives)
        if not self.search.covers(rule, positives).any():
            return "it explains no record that is not explained already"
        return None

    def remove_covered(self, rule: Rule, rows: Ints) -> Ints:
        """The rows that remain, once this rule is kept."""
        is_covered = self.search.covers(rule, rows)
        if self.remove == "covered":
            rows = rows[~is_covered]
        elif self.remove == "positives":
            is_positive = self.search.is_a(rule.label, rows)
            rows = rows[~(is_covered & is_positive)]
        self.watch(Step("keep", rule, rows))
        return rows

    def follow(
        self, action: str, start: Rule, versions: Iterator[Rule], rows: Ints
    ) -> Rule:
        """Go through the versions of a rule as it is learned, and return the last."""
        self.watch(Step("start", start, rows))
        rule = start
        for rule in versions:
            self.watch(Step(action, rule, rows))
        return rule

    def prune(self, rule: Rule, rows: Ints, measure: Quality = pruning_value) -> Rule:
        """The rule, pruned on these rows."""
        shorter = pruned(self.search, rule, rows, measure)
        if shorter != rule:
            self.watch(Step("prune", shorter, rows))
        return shorter


def mostly_wrong(search: Search, rule: Rule, rows: Ints) -> str | None:
    """An objection to a rule whose error rate on the rows is one half or more."""
    counts = search.counts(rule, rows)
    if counts.fp >= counts.tp:
        return "it is wrong at least as often as it is right"
    return None


def rarest_first(records: Records) -> list[Any]:
    """The classes that occur, from the rarest to the commonest.

    Of two that are equally common, the first in sort order comes last.
    """
    sizes = records.class_weights
    commonest_first = np.argsort(-sizes, kind="stable")
    return [records.classes[k] for k in reversed(commonest_first) if sizes[k] > 0]


def cover_each_class(
    search: Search, rules_for: Callable[[Any, Ints], list[Rule]], ordered: bool
) -> list[Rule]:
    """Learn the rules of one class after another, from the rarest.

    For a list, each class sees only the records that the earlier ones left, and the
    commonest needs no rules. For a vote, every class is covered from all the records.
    """
    labels = rarest_first(search.records)
    if ordered:
        labels = labels[:-1]
    rows = search.rows
    rules = []
    for label in labels:
        new_rules = rules_for(label, rows)
        rules += new_rules
        if ordered:
            rows = search.uncovered(new_rules, rows)
    return rules


class CoveringLearner(RuleLearner):
    """A rule learner that can be watched. A subclass writes `_find_rules`."""

    def steps(self, X: Data, y: Data) -> Iterator[Step]:
        """Every move that `fit` makes. The model itself is not changed."""
        records = Records.of(X, y)
        self._check_can_learn(len(records), len(records.classes))
        history = History()
        self._find_rules(Search(records), history)
        return iter(history.steps)

    def _find_rules(self, search: Search, watch: Watcher) -> list[Rule]:
        raise NotImplementedError

    def _learn(self, records: Records) -> None:
        rules = self._find_rules(Search(records), nobody)
        self._adopt(rules, records, ordered=vars(self)["ordered"])
