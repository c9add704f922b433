"""A coding exercise's solution as text, and the three things that are made from it.

The function in its sheet's source is the only copy of a solution. From it come the
cell in `solutions/`, the outline in the last hint, and the known mistakes.
"""

import ast
import inspect
import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise
from textwrap import dedent
from typing import Any, NamedTuple

from ...support.arguments import require

LOCAL_ANNOTATION = re.compile(r"^( *[\w.]+): [\w\[\]., |]+ = ")


class Edit(NamedTuple):
    """A mistake as a change to the solution's text: `old` becomes `new`.

    `old` must occur exactly once. Two edits of different places can be made together,
    which is how the checker recognises two mistakes at once.
    """

    old: str
    new: str


@cache
def source_of(solution: Any) -> str:
    return dedent(inspect.getsource(solution))


def namespace_of(answer: Any) -> dict[str, Any]:
    """The global names that a function sees, or that a class's methods see."""
    members = vars(answer).values() if isinstance(answer, type) else [answer]
    functions = [member for member in members if inspect.isfunction(member)]
    return functions[0].__globals__ if functions else {}


def defined_by(source: str, like: Any) -> Any:
    """The function or class that the source defines, in the setting of `like`."""
    namespace = dict(namespace_of(like))
    exec(compile(source, "<a changed solution>", "exec"), namespace)
    return namespace[like.__name__]


def edited(solution: Any, edits: Sequence[Edit]) -> Any:
    """The solution with all the edits made; None if two of them overlap."""
    source = source_of(solution)
    places = []
    for old, new in edits:
        count = source.count(old)
        require(count == 1, f"{old!r} is {count} times in {solution.__name__}, not 1.")
        start = source.index(old)
        places.append((start, start + len(old), new))
    places.sort()
    if any(first[1] > second[0] for first, second in pairwise(places)):
        return None
    for start, end, new in reversed(places):  # so that the earlier places hold
        source = source[:start] + new + source[end:]
    return defined_by(source, solution)


# The cell in a notebook


def notebook_cell(solution: Any) -> str:
    """The solution without type annotations, and with its answer marked.

    In a class, `__init__` is given to the student, and the other methods are not.
    """
    lines = source_of(solution).rstrip().splitlines()
    for function in reversed(functions_in(ast.parse("\n".join(lines)))):
        indent = " " * (function.col_offset + 4)
        has_docstring = ast.get_docstring(function) is not None
        header_end = first_line_of(function.body[0], lines)
        start = first_line_of(function.body[int(has_docstring)], lines)
        end = function.end_lineno
        body = [LOCAL_ANNOTATION.sub(r"\1 = ", line) for line in lines[start:end]]
        if function.name != "__init__":
            body = [f"{indent}### BEGIN SOLUTION", *body, f"{indent}### END SOLUTION"]
        header = " " * function.col_offset + header_of(function)
        lines[function.lineno - 1 : end] = [header, *lines[header_end:start], *body]
    return "\n".join(lines)


def functions_in(module: ast.Module) -> list[ast.FunctionDef]:
    """The one function that a module defines, or the methods of its one class."""
    top = module.body[0]
    members = top.body if isinstance(top, ast.ClassDef) else [top]
    return [member for member in members if isinstance(member, ast.FunctionDef)]


def first_line_of(statement: ast.stmt, lines: list[str]) -> int:
    """Where a statement starts, from 0, counting the comments just above it."""
    position = statement.lineno - 1
    while lines[position - 1].lstrip().startswith("#"):
        position -= 1
    return position


def header_of(function: ast.FunctionDef) -> str:
    for node in ast.walk(function.args):
        if isinstance(node, ast.arg):
            node.annotation = None
    return f"def {function.name}({ast.unparse(function.args)}):"


# The outline


def outline(solution: Any) -> str:
    """The solution's statements and names, with ___ for all that they compute."""
    return "\n".join(outline_lines(ast.parse(source_of(solution)).body, indent=""))


def outline_lines(statements: list[ast.stmt], indent: str) -> Iterator[str]:
    for statement in statements:
        if line := with_gaps(statement):
            yield indent + line
        yield from outline_lines(getattr(statement, "body", []), indent + "    ")
        if otherwise := getattr(statement, "orelse", []):
            yield indent + "else:"
            yield from outline_lines(otherwise, indent + "    ")


def with_gaps(statement: ast.stmt) -> str:
    """A statement's first line, without its expressions. A docstring gives ""."""
    match statement:
        case ast.FunctionDef():
            return header_of(statement)
        case ast.ClassDef(name=name):
            return f"class {name}:"
        case (
            ast.Assign(targets=[target])
            | ast.AnnAssign(target=target)
            | ast.AugAssign(target=target)
        ):
            return f"{names_in(target)} = ___"
        case ast.For(target=target):
            return f"for {names_in(target)} in ___:"
        case ast.While():
            return "while ___:"
        case ast.If():
            return "if ___:"
        case ast.Return(value=ast.Name(id=name)):
            return f"return {name}"
        case ast.Return(value=ast.Dict(keys=keys)):
            entries = [f"{ast.unparse(key)}: ___" for key in keys if key]
            return f"return {{{', '.join(entries)}}}"
        case ast.Return():
            return "return ___"
        case ast.Expr(value=ast.Call(func=function)):
            return f"{ast.unparse(function)}(___)"
        case ast.Expr(value=ast.Constant()):
            return ""
        case ast.Break() | ast.Continue():
            return ast.unparse(statement)
    return "___"


def names_in(target: ast.expr) -> str:
    parts = target.elts if isinstance(target, ast.Tuple) else [target]
    return ", ".join(map(ast.unparse, parts))
