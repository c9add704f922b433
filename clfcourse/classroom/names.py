"""The names that a cell's code defines, and those that it uses.

The grader's worker imports this module, so it must not import nbformat, which is slow.
"""

import ast
import re
from symtable import symtable

COMMAND = re.compile(r"(?m)^[%!].*")  # one of IPython's own


def names_defined(source: str) -> set[str]:
    """The names that a cell assigns, defines or imports, outside its functions.

    >>> names_defined("squares = [k * k for k in ks]")
    {'squares'}
    """
    python = COMMAND.sub("", source)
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
            case ast.comprehension():  # its variable lives only inside it
                continue
            case _:
                waiting.extend(ast.iter_child_nodes(node))
    return names


def names_used(source: str) -> set[str]:
    """The global names in a cell. In what is not Python, any word may be one.

    >>> sorted(names_used("def f(k): return g(k).mean()  # of all\\n%time h"))
    ['f', 'g', 'h', 'time']
    """
    try:
        scopes = [symtable(COMMAND.sub("", source), "<cell>", "exec")]
    except (SyntaxError, ValueError):
        return set(re.findall(r"\w+", source))
    names = set(re.findall(r"\w+", " ".join(COMMAND.findall(source))))
    while scopes:
        scope = scopes.pop()
        scopes += scope.get_children()
        names |= {own.get_name() for own in scope.get_symbols() if own.is_global()}
    return names
