"""A decision tree read as rules: one for each leaf."""

from collections.abc import Iterator

import numpy as np

from ..models.nodes import TreeNode, parents_first
from ..models.splits import Split
from ..models.tree import Tree
from ..schema import Attribute, Schema
from ..support.arguments import require
from ..support.arrays import Labels
from .rule import Condition, Rule
from .rule_set import RuleSet


def tree_rules(fitted_tree: Tree) -> RuleSet:
    """A tree's leaves as rules.

    They are mutually exclusive, and exhaustive wherever no tested value is missing.
    In a CART tree, a value that did not reach a node counts as missing there.

    >>> from clfcourse import Stump
    >>> tree_rules(Stump().fit([[1], [2], [3]], list("abb")))[0]
    IF x0 <= 1.5 THEN a
    """
    require(
        isinstance(fitted_tree, Tree),
        "tree_rules takes a decision tree. For others, use extract_rules.",
    )
    root = fitted_tree.nodes_[0]
    classes = fitted_tree.classes_
    rules = []
    class_counts = []
    for rule, leaf in leaf_rules(root, fitted_tree.schema_, classes):
        rules.append(rule)
        class_counts.append(leaf.counts)
    class_counts.append(np.zeros(len(classes)))  # no record is left for the default
    rule_set = RuleSet(rules, default=classes[root.counts.argmax()])
    return rule_set._counted(np.round(class_counts).astype(int), classes)


def leaf_rules(
    root: TreeNode, schema: Schema, classes: Labels
) -> Iterator[tuple[Rule, TreeNode]]:
    """Each leaf's rule, made of the tests on the way to it, and the leaf."""
    paths = {root: Rule([], None)}  # the way to each node, as a rule with no class yet
    for node in parents_first(root):
        conditions = paths.pop(node).conditions
        if node.split is None:
            yield Rule(conditions, classes[node.probabilities.argmax()]), node
            continue
        attribute = schema.attributes[node.split.attribute]
        # A new test of a set of values is narrower, and replaces the old one.
        kept = [c for c in conditions if (c.feature, c.op) != (attribute.name, "in")]
        for branch, child in enumerate(node.children):
            tests = branch_conditions(attribute, node.split, branch)
            paths[child] = Rule([*kept, *tests], None).simplified()


def branch_conditions(
    attribute: Attribute, split: Split, branch: int
) -> list[Condition]:
    """The conditions that a record passes if it takes this branch."""
    if split.is_only_for_missing(branch):
        return [Condition(attribute.name, "is missing")]
    if split.threshold is not None:
        op = "<=" if branch == 0 else ">"
        return [Condition(attribute.name, op, split.threshold)]
    if branch == split.other:
        listed = attribute.decode(np.array(split.codes, dtype=float))
        return [Condition(attribute.name, "!=", value) for value in listed]
    values = attribute.decode(np.array(split.codes_of(branch), dtype=float))
    if len(values) == 1:
        return [Condition(attribute.name, "==", values[0])]
    return [Condition(attribute.name, "in", list(values))]
