"""What every rule learner shares once it has its rules."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from ..classifier import ProbabilisticClassifier, shares
from ..evaluation.measures import laplace
from ..table import Floats, Ints, Records, positions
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
        """Unless it is given, the default is the commonest class among the records that no rule covers."""
        n_classes, own = (
            len(self.classes_),
            positions([rule.label for rule in rules], self.classes_),
        )
        fired = RuleSet(rules)._fired(records.schema, records.X)
        if not ordered:  # rounded, so that the printed weights are the real ones
            merits = [
                laplace(counts_of(covered, records.y == k), n_classes)
                for covered, k in zip(fired.T, own)
            ]
            rules = [
                replace(rule, weight=max(round(merit, 3), 0.001))
                for rule, merit in zip(rules, merits)
            ]
        if default is None:
            uncovered = np.bincount(records.y[~fired.any(axis=1)], minlength=n_classes)
            default = int(
                (uncovered + shares(records.class_weights) / 2).argmax()
            )  # a tie: the commoner
        rule_set = RuleSet(rules, self.classes_[default], ordered)
        counts = rule_set._class_counts(fired, records.y, n_classes)
        self.rules_, self._labels = (
            rule_set._counted(counts, self.classes_),
            np.append(own, default),
        )
        # Laplace's estimate for each rule, in which the rule's own class is never outdone by another
        imagined = counts.astype(float) + 1
        imagined[np.arange(len(counts)), self._labels] = imagined.max(axis=1) + 1e-6
        self._probabilities = shares(imagined)

    def _decide(self, X: Floats) -> Ints:
        return self._labels[self.rules_._decider(self.rules_._fired(self.schema_, X))]

    def _scores(self, X: Floats) -> Floats:
        fired = self.rules_._fired(self.schema_, X)
        scores = self._probabilities[self.rules_._decider(fired)]
        if not self.rules_.ordered:  # where rules disagree, the shares of the vote
            votes = self.rules_._votes(fired, self.classes_)
            contested = np.count_nonzero(votes, axis=1) > 1
            scores[contested] = shares(votes[contested])
        return scores

    def _explain(self, x: Floats) -> tuple[str, pd.DataFrame]:
        rules, fired = self.rules_, self.rules_._fired(self.schema_, x)
        decider = int(rules._decider(fired)[0])
        is_vote = not rules.ordered and fired.any()
        shown = (
            np.flatnonzero(fired[0]).tolist()
            if is_vote
            else range(min(decider + 1, len(rules)))
        )
        rows = {}
        for i in shown:
            failed = [
                c for c in rules[i].conditions if not c._holds(self.schema_, x)[0]
            ]
            fires = (
                "fires" if rules.ordered else f"votes with weight {rules[i].weight:g}"
            )
            rows[i + 1] = repr(rules[i]), f"fails on {failed[0]}" if failed else fires
        table = pd.DataFrame.from_dict(
            rows, orient="index", columns=["rule", "outcome"]
        )
        if decider == len(rules):
            return "No rule fires, so the record gets the default class.", table
        if rules.ordered:
            return f"Rule {decider + 1} is the first to fire: {rules[decider]}.", table
        return (
            "Of the rules that fire, those for this class weigh the most (a tie goes to the earliest).",
            table,
        )
