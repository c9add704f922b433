"""What every rule learner shares once it has its rules."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from ..classifier import ProbabilisticClassifier
from ..evaluation.measures import laplace
from ..support.arrays import Floats, Ints, Mask, shares
from ..support.labels import positions
from ..table import Records
from .rule import Rule, counts_of
from .rule_set import RuleSet


class RuleLearner(ProbabilisticClassifier):
    """A classifier whose whole model is `rules_`, a RuleSet."""

    def _adopt(
        self,
        rules: Sequence[Rule],
        records: Records,
        ordered: bool = True,
        default: int | None = None,
    ) -> None:
        """Make these rules the model. `default` is a position among the classes."""
        fired = RuleSet(rules)._fired(records.schema, records.X)
        if not ordered:
            rules = with_vote_weights(rules, fired, records)
        if default is None:
            default = commonest_uncovered(fired, records)
        rule_set = RuleSet(rules, records.classes[default], ordered)

        # These have an entry for each rule, and then one for the default.
        class_counts = rule_set._class_counts(fired, records.y, len(records.classes))
        self._class_of = positions(rule_set._labels(), records.classes)
        self._probabilities = rule_probabilities(class_counts, self._class_of)
        self.rules_ = rule_set._counted(class_counts, records.classes)

    def _decide(self, X: Floats) -> Ints:
        fired = self.rules_._fired(self.schema_, X)
        return self._class_of[self.rules_._decider(fired)]

    def _scores(self, X: Floats) -> Floats:
        """The deciding rule's probabilities, or the shares of a contested vote."""
        fired = self.rules_._fired(self.schema_, X)
        scores = self._probabilities[self.rules_._decider(fired)]
        if not self.rules_.ordered:
            votes = self.rules_._votes(fired, self.classes_)
            is_contested = np.count_nonzero(votes, axis=1) > 1
            scores[is_contested] = shares(votes[is_contested])
        return scores

    def _explain(self, x: Floats) -> tuple[str, pd.DataFrame]:
        rules = self.rules_
        fired = rules._fired(self.schema_, x)
        decider = int(rules._decider(fired)[0])
        if decider == len(rules):
            shown = list(range(len(rules)))
            summary = "No rule fires, so the record gets the default class."
        elif rules.ordered:
            shown = list(range(decider + 1))
            summary = f"Rule {decider + 1} is the first to fire: {rules[decider]}."
        else:
            shown = np.flatnonzero(fired[0]).tolist()
            summary = (
                "Of the rules that fire, those for this class weigh the most "
                "(a tie goes to the earliest)."
            )
        rows = {i + 1: (repr(rules[i]), self._outcome(rules[i], x)) for i in shown}
        columns = ["rule", "outcome"]
        return summary, pd.DataFrame.from_dict(rows, orient="index", columns=columns)

    def _outcome(self, rule: Rule, x: Floats) -> str:
        """What one rule does with one record, in words."""
        for condition in rule.conditions:
            if not condition._holds(self.schema_, x)[0]:
                return f"fails on {condition}"
        return "fires" if self.rules_.ordered else f"votes with weight {rule.weight:g}"


def with_vote_weights(
    rules: Sequence[Rule], fired: Mask, records: Records
) -> list[Rule]:
    """The rules, each with its Laplace estimate as its weight."""
    own_classes = positions([rule.label for rule in rules], records.classes)
    weighted = []
    for rule, own_class, is_covered in zip(rules, own_classes, fired.T):
        counts = counts_of(is_covered, records.y == own_class)
        estimate = laplace(counts, k=len(records.classes))
        # Rounded, so that the printed weight is the real one, but never to 0
        weight = max(round(estimate, 3), 0.001)
        weighted.append(replace(rule, weight=weight))
    return weighted


def commonest_uncovered(fired: Mask, records: Records) -> int:
    """The commonest class among the records that no rule covers.

    A tie goes to the class that is commoner among all the records.
    """
    is_uncovered = ~fired.any(axis=1)
    counts = np.bincount(records.y[is_uncovered], minlength=len(records.classes))
    tie_break = shares(records.class_weights) / 2  # less than one record
    return int((counts + tie_break).argmax())


def rule_probabilities(class_counts: Ints, own_classes: Ints) -> Floats:
    """Rules × classes: Laplace's estimates, with a rule's own class kept highest."""
    counts = class_counts + 1.0
    each_rule = np.arange(len(counts))
    counts[each_rule, own_classes] = counts.max(axis=1) + 1e-6
    return shares(counts)
