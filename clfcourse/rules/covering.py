"""The covering loop, which every learner of one rule at a time shares."""

from collections import deque
from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass, replace
from typing import Any, TypeVar

import numpy as np

from ..classifier import clone
from ..table import Data, Ints, Records
from .learner import RuleLearner
from .rule import Rule
from .search import Search


@dataclass(frozen=True, eq=False, repr=False)
class Step:
    """One move of a rule learner.

    `action` is "start", "grow" (a condition is added), "widen", "prune", "keep" (the rule joins the list),
    "stop" (it does not, for `reason`), or RIPPER's "replace", "revise" (both of `old`) and "delete".
    `rows` are the positions of the training records in play, and `rules` all that are kept after the move.
    """

    action: str
    rule: Rule
    rows: Ints
    reason: str = ""
    old: Rule | None = None
    rules: tuple[Rule, ...] = ()

    def __repr__(self) -> str:
        return f"{self.action}: {self.rule}" + (
            f" ({self.reason})" if self.reason else ""
        )


Result = TypeVar("Result")
Steps = Generator[Step, None, Result]  # reports its moves, and then returns its result
LearnOneRule = Callable[[Ints], Steps[Rule]]
Objection = Callable[[list[Rule], Rule, Ints], str | None]


def cover(
    search: Search,
    rows: Ints,
    learn_one_rule: LearnOneRule,
    objection: Objection,
    remove: str = "covered",
) -> Steps[list[Rule]]:
    """Learn one rule, set aside the records that it explains, and go on until a rule is refused."""
    rules: list[Rule] = []
    while True:
        rule = (yield from learn_one_rule(rows)).simplified()
        if reason := nothing_new(search, rules, rule, rows, remove) or objection(
            rules, rule, rows
        ):
            yield Step("stop", rule, rows, reason)
            return rules
        rules.append(rule)
        if remove == "covered":
            rows = rows[~search.covers(rule, rows)]
        elif remove == "positives":
            rows = rows[~(search.covers(rule, rows) & search.is_a(rule.label, rows))]
        yield Step("keep", rule, rows)


def nothing_new(
    search: Search, rules: list[Rule], rule: Rule, rows: Ints, remove: str
) -> str | None:
    """Why a rule cannot be progress. Every kept rule explains a new record, so covering always ends."""
    waiting = rows[search.is_a(rule.label, rows)]
    if not len(waiting):
        return "no record of the class is left"
    if not rule.conditions:
        return "no condition is good enough"
    unexplained = uncovered(search, rules, waiting) if remove == "none" else waiting
    return (
        None
        if search.covers(rule, unexplained).any()
        else "it explains no record that is not explained already"
    )


def mostly_wrong(search: Search, rule: Rule, rows: Ints) -> str | None:
    counts = search.counts(rule, rows)
    return (
        "it is wrong at least as often as it is right"
        if counts.fp >= counts.tp
        else None
    )


def uncovered(search: Search, rules: list[Rule], rows: Ints) -> Ints:
    """The rows that none of the rules covers."""
    for rule in rules:
        rows = rows[~search.covers(rule, rows)]
    return rows


def rarest_first(records: Records) -> list[Any]:
    """The classes that occur, from the rarest to the commonest. Of equals, the first comes last."""
    order = np.argsort(-records.class_weights, kind="stable")[::-1]
    return [records.classes[k] for k in order if records.class_weights[k]]


def each_class(
    search: Search, rules_for: Callable[[Any, Ints], Steps[list[Rule]]], ordered: bool
) -> Iterator[Step]:
    """Cover the classes in turn.

    For a list, each class sees only what the earlier ones left, and the commonest needs no rules.
    For a vote, every class is covered from all the records.
    """
    labels, rows = rarest_first(search.records), search.rows
    for label in labels[:-1] if ordered else labels:
        rules = yield from rules_for(label, rows)
        rows = uncovered(search, rules, rows) if ordered else rows


class CoveringLearner(RuleLearner):
    """A learner that is one generator of steps: `fit` keeps the last, and `steps` shows them all."""

    def steps(self, X: Data, y: Data) -> Iterator[Step]:
        """Every move that `fit` makes on these records. The model itself is not changed."""
        self._check_parameters()
        return clone(self)._history(Records.of(X, y))

    def _moves(self, search: Search) -> Iterator[Step]:
        raise NotImplementedError

    def _history(self, records: Records) -> Iterator[Step]:
        rules: list[Rule] = []
        for step in self._moves(Search(records)):
            if step.action == "keep":
                rules.append(step.rule)
            elif step.action == "delete":
                rules.remove(step.rule)
            elif step.old is not None:
                rules[rules.index(step.old)] = step.rule
            yield replace(step, rules=tuple(rules))

    def _learn(self, records: Records) -> None:
        self._adopt(self._learned_rules(records), records, vars(self)["ordered"])

    def _learned_rules(self, records: Records) -> tuple[Rule, ...]:
        last = deque(self._history(records), maxlen=1)
        return last[0].rules if last else ()
