"""The names that a cell's code defines.

The grader's worker imports this module, so it must not import nbformat, which is slow.
"""

import ast
import re


def names_defined(source: str) -> set[str]:
    """The names that a cell assigns, defines or imports, outside its functions."""
    python = re.sub(r"(?m)^[%!].*", "", source)  # without IPython's own commands
    try:
        waiting: list[ast.AST] = list(ast.parse(python).body)
    except (SyntaxError, ValueError):  # an unfinished cell
        return set(re.findall(r"(?m)^(?:def |class |(?=\w+ *=))(\w+)", source))
    names = set()
    while waiting:
        match node := waiting.pop():
            case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
                names.add(name)
            case ast.Name(id=name, ctx=ast.Store()):
                names.add(name)
            case ast.alias(name=name, asname=other_name):
                names.add(other_name or name.partition(".")[0])
            case _:
                waiting.extend(ast.iter_child_nodes(node))
    return names
