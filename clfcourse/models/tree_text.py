"""A tree in words."""

from collections.abc import Callable

from ..schema import Schema
from .nodes import TreeNode, parents_first


def branch_tests(root: TreeNode, schema: Schema) -> dict[TreeNode, str]:
    """For each node but the root, the test that leads to it."""
    tests = {}
    for node in parents_first(root):
        if node.split is None:
            continue
        name = schema.names[node.split.attribute]
        for branch, child in enumerate(node.children):
            tests[child] = f"{name} {node.split.branch_name(schema, branch)}"
    return tests


def tree_text(
    root: TreeNode, schema: Schema, leaf_text: Callable[[TreeNode], str]
) -> str:
    """The tree, with a line for each branch."""
    if root.is_leaf:
        return f"always: {leaf_text(root)}"
    tests = branch_tests(root, schema)
    lines = []
    for node in parents_first(root)[1:]:
        line = "|   " * (node.depth - 1) + tests[node]
        if node.is_leaf:
            line += f": {leaf_text(node)}"
        lines.append(line)
    return "\n".join(lines)
