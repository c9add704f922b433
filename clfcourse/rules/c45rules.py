"""Rules from a decision tree: its leaves as they are, or simplified as in Quinlan's C4.5rules (1993)."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from ..models.impurity import entropy
from ..models.splits import Split
from ..models.tree import Tree, TreeNode, c45_split, grow, pessimistic_error, walk
from ..support.arguments import require
from ..support.parameters import real
from ..table import Attribute, Labels, Mask, Records, Schema
from .covering import uncovered
from .description import Description
from .learner import RuleLearner
from .rule import Condition, Rule
from .rule_set import RuleSet
from .search import Search


def branch_conditions(attribute: Attribute, split: Split, b: int) -> list[Condition]:
    if split.has_missing and b == split.n_branches - 1:
        return [Condition(attribute.name, "is missing")]
    if split.threshold is not None:
        return [Condition(attribute.name, ">" if b else "<=", split.threshold)]
    values = attribute.decode(np.array(split.codes, dtype=float))
    if b < len(values):
        return [Condition(attribute.name, "==", values[b])]
    return [Condition(attribute.name, "!=", value) for value in values]


def leaf_rules(
    nodes: list[TreeNode], schema: Schema, classes: Labels
) -> Iterator[tuple[Rule, TreeNode]]:
    """A rule for each leaf, made of the tests on the way to it."""
    paths = {0: Rule([], None)}
    for parent, b, i in walk(nodes):
        if parent >= 0 and (split := nodes[parent].split):
            tests = branch_conditions(schema.attributes[split.attribute], split, b)
            paths[i] = Rule([*paths[parent].conditions, *tests], None).simplified()
        if not nodes[i].children:
            yield (
                Rule(paths[i].conditions, classes[nodes[i].probabilities.argmax()]),
                nodes[i],
            )


def tree_rules(fitted_tree: Tree) -> RuleSet:
    """A tree's leaves as rules: mutually exclusive, and exhaustive wherever no tested value is missing.

    >>> from clfcourse import Stump
    >>> tree_rules(Stump().fit([[1], [2], [3]], list("abb")))[0]
    IF x0 <= 1.5 THEN a
    """
    require(
        isinstance(fitted_tree, Tree),
        "tree_rules takes a DecisionTree or a Stump. For others, use extract_rules.",
    )
    fitted_tree._require_fitted()
    nodes, classes = fitted_tree.nodes_, fitted_tree.classes_
    rules, leaves = zip(*leaf_rules(nodes, fitted_tree.schema_, classes))
    counts = (
        np.array([*(leaf.counts for leaf in leaves), np.zeros(len(classes))])
        .round()
        .astype(int)
    )
    return RuleSet(rules, classes[nodes[0].counts.argmax()])._counted(counts, classes)


def feared(search: Search, rule: Rule, covered: Mask, confidence: float) -> float:
    """The pessimistic error of calling the covered records by the rule's class."""
    errors = np.count_nonzero(search.y[covered] != search.codes[rule.label])
    return pessimistic_error(int(errors), int(np.count_nonzero(covered)), confidence)


def simplify(search: Search, rule: Rule, confidence: float) -> Rule:
    """Drop the condition whose loss gives the least pessimistic error, for as long as that does not rise."""
    conditions, estimate = (
        list(rule.conditions),
        partial(feared, search, rule, confidence=confidence),
    )
    fails = [~search.passes(condition, search.rows) for condition in conditions]
    n_failed = np.sum(fails, axis=0)
    while len(conditions) > 1:
        without = [
            estimate(n_failed == failed) for failed in fails
        ]  # it fails no other condition
        i = int(np.argmin(without))
        if without[i] > estimate(n_failed == 0):
            break
        conditions.pop(i)
        n_failed -= fails.pop(i)
    return rule._with(conditions)


def best_subset(description: Description, rules: list[Rule]) -> list[Rule]:
    """Climb towards the briefest subset, putting rules in and out: once from all of them, once from none."""
    subsets = []
    for chosen in rules, []:
        bits, before = description.length(chosen), np.inf
        while bits < before:
            before = bits
            for rule in reversed(rules) if chosen is rules else rules:
                other = [r for r in chosen if r is not rule]
                other = other if len(other) < len(chosen) else [*chosen, rule]
                if (other_bits := description.length(other)) < bits:
                    chosen, bits = other, other_bits
        subsets.append([rule for rule in rules if rule in set(chosen)])
    return min(subsets, key=description.length)


def order_classes(search: Search, subsets: list[list[Rule]]) -> list[Rule]:
    """Next comes the class whose rules claim the fewest records of other classes, among those left."""
    rules: list[Rule] = []
    rows, waiting = search.rows, [subset for subset in subsets if subset]

    def false_positives(subset: list[Rule]) -> int:
        others = rows[~search.is_a(subset[0].label, rows)]
        return len(others) - len(uncovered(search, subset, others))

    while waiting:
        waiting.remove(first := min(waiting, key=false_positives))
        rules, rows = rules + first, uncovered(search, first, rows)
    return rules


@dataclass(kw_only=True, eq=False, repr=False)
class C45Rules(RuleLearner):
    """Read the rules off an unpruned tree, simplify each, keep a subset for each class, and order the classes.

    A lower `confidence` drops more conditions. The default is the commonest class that no rule covers.

    >>> from clfcourse import load
    >>> X, y = load("mushroom")
    >>> C45Rules().fit(X, y).score(X, y) > 0.99
    True
    """

    confidence: float = real(0.25, 0, 1, "()")

    def _learn(self, records: Records) -> None:
        search = Search(records)
        nodes = grow(
            records,
            partial(
                c45_split, impurity=entropy, gain_ratio=True, least=2, patient=False
            ),
            None,
        )
        leaves = [
            rule
            for rule, leaf in leaf_rules(nodes, records.schema, self.classes_)
            if leaf.counts.any()
        ]
        simple = [
            simplify(search, rule, self.confidence)
            for rule in leaves
            if rule.conditions
        ]
        distinct = {
            (frozenset(rule.conditions), rule.label): rule for rule in simple
        }.values()
        ranked = sorted(
            distinct,
            key=lambda rule: feared(
                search, rule, search.covers(rule, search.rows), self.confidence
            ),
        )
        by_class = {
            label: [rule for rule in ranked if rule.label == label]
            for label in self.classes_
        }
        subsets = [
            best_subset(Description(search, label, search.rows), rules)
            for label, rules in by_class.items()
        ]
        self._adopt(order_classes(search, subsets), records)
