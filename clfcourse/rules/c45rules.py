"""C4.5rules: simplify a tree's rules, and choose among them. After Quinlan (1993)."""

from dataclasses import dataclass
from itertools import compress

import numpy as np

from ..models.growing import grow
from ..models.nodes import NodeRecords
from ..models.pruning import pessimistic_error
from ..models.split_search import c45_candidates
from ..support.parameters import real
from ..support.progress import tracked
from ..table import Records
from .description import Description
from .learner import RuleLearner
from .leaves import leaf_rules
from .rule import Rule
from .search import Search


@dataclass(kw_only=True, eq=False, repr=False)
class C45Rules(RuleLearner):
    """Rules from an unpruned tree: simplified, and chosen by description length.

    A lower `confidence` drops more conditions. The default is the commonest class
    among the records that no rule covers.

    >>> from clfcourse import load
    >>> X, y = load("mushroom")
    >>> C45Rules().fit(X, y).score(X, y) > 0.99
    True
    """

    confidence: float = real(0.25, 0, 1, "()")

    def _learn(self, records: Records) -> None:
        search = Search(records)
        rules = []
        for rule in tracked(rules_of_unpruned_tree(records), "C4.5rules", "rule"):
            rules.append(simplify(search, rule, self.confidence))
        rules = distinct(rules)
        rules.sort(key=lambda rule: estimated_error(search, rule, self.confidence))

        subsets = []
        for label in records.classes:
            own_rules = [rule for rule in rules if rule.label == label]
            description = Description(search, label, search.rows)
            subsets.append(best_subset(description, own_rules))
        self._adopt(order_classes(search, subsets), records)


def rules_of_unpruned_tree(records: Records) -> list[Rule]:
    """A rule for each leaf that has records. A tree of one leaf gives none."""
    root = grow(NodeRecords.at_root(records), c45_candidates, max_depth=None)
    rules = []
    for rule, leaf in leaf_rules(root, records.schema, records.classes):
        if leaf.counts.any() and rule.conditions:
            rules.append(rule)
    return rules


def simplify(search: Search, rule: Rule, confidence: float) -> Rule:
    """Drop one condition after another, while the pessimistic error does not rise."""
    while len(rule.conditions) > 1:
        shorter_rules = [rule.without(condition) for condition in rule.conditions]
        estimates = [estimated_error(search, r, confidence) for r in shorter_rules]
        best = np.argmin(estimates)  # the position of the lowest; of equals, the first
        estimate_now = estimated_error(search, rule, confidence)
        if estimates[best] > estimate_now:
            break
        rule = shorter_rules[best]
    return rule


def estimated_error(search: Search, rule: Rule, confidence: float) -> float:
    """A rule's pessimistic error. `search` holds the training records."""
    errors, n = search.errors_and_covered(rule)
    return pessimistic_error(errors, n, confidence)


def distinct(rules: list[Rule]) -> list[Rule]:
    """One of each rule. The order of a rule's conditions makes no difference."""
    by_meaning = {(frozenset(rule.conditions), rule.label): rule for rule in rules}
    return list(by_meaning.values())


def best_subset(description: Description, rules: list[Rule]) -> list[Rule]:
    """A subset of one class's rules that has a short description.

    There are too many subsets to try. So it searches greedily twice, once from all of
    the rules and once from none, and takes the better result.
    """
    from_all = climb(description, rules, description.reconsider_from_last(rules))
    from_none = climb(description, rules, [False] * len(rules))
    return min(from_all, from_none, key=description.length)


def climb(description: Description, rules: list[Rule], is_in: list[bool]) -> list[Rule]:
    """Put single rules in and out, until that no longer shortens the description."""
    subset = list(compress(rules, is_in))  # the rules for which is_in is True
    while True:
        is_in = description.reconsider(rules, is_in)
        new_subset = list(compress(rules, is_in))
        if description.length(new_subset) >= description.length(subset):
            return subset
        subset = new_subset


def order_classes(search: Search, subsets: list[list[Rule]]) -> list[Rule]:
    """One list of rules from a subset for each class.

    Next always comes the class whose rules have the fewest false positives among the
    records that are still uncovered.
    """
    rows = search.rows

    def false_positives(subset: list[Rule]) -> int:
        negatives = rows[~search.is_a(subset[0].label, rows)]
        return len(negatives) - len(search.uncovered(subset, negatives))

    rules: list[Rule] = []
    waiting = [subset for subset in subsets if subset]
    while waiting:
        safest = min(waiting, key=false_positives)
        waiting.remove(safest)
        rules += safest
        rows = search.uncovered(safest, rows)
    return rules
