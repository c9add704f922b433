"""The paths that code spells out, and the modules that it imports."""

import ast
import re
from collections.abc import Iterable, Iterator

UNKNOWN = "\0"  # in place of a piece of a path that only running the code would give
JOINERS = {"Path", "PurePath", "join", "cwd", "getcwd"}
COMMAND = re.compile(r"(?m)^([ \t]*)[%!]+(.*)")


def is_below(name: str) -> bool:
    """Whether a path stays inside the folder from which it starts, on any system."""
    return not re.search(r"^/|[\\:\0]|(^|/)\.\.(/|$)", name)


def parsed(source: str) -> ast.Module:
    """The code's tree. IPython's commands are strings in it, as is a broken cell."""
    with_strings = COMMAND.sub(lambda line: line[1] + repr(line[2]), source)
    for python in source, with_strings:
        try:
            return ast.parse(python)
        except (SyntaxError, ValueError, RecursionError):
            continue
    return ast.Module([ast.Expr(ast.Constant(source))], [])


def strings_in(sources: Iterable[str]) -> Iterator[str]:
    """Each string. Those that the code joins into a path are given as that path.

    >>> list(strings_in(['data = Path("data")', 'open(data / "f.txt")']))
    ['data', 'data/f.txt']
    """
    known: dict[str, str] = {}

    def within(node: ast.AST) -> Iterator[str]:
        if isinstance(node, ast.Name):
            return
        text = spelled(node, known)
        if text.strip(f"{UNKNOWN}/"):
            yield text.replace("\\", "/").removeprefix(f"{UNKNOWN}/")
        if UNKNOWN in text:
            for child in unspelled(node, known):
                yield from within(child)
        match node:
            case ast.Assign(targets=[ast.Name(id=name)], value=value):
                known[name] = spelled(value, known)[:1000]  # no path is longer

    for source in sources:
        yield from within(parsed(source))


def pieces_of(node: ast.AST) -> tuple[list[ast.expr], str] | None:
    """If an expression joins text: the pieces, and what it puts between them."""
    match node:
        case ast.BinOp(left=left, op=ast.Div(), right=right):
            return [left, right], "/"
        case ast.BinOp(left=left, op=ast.Add(), right=right):
            return [left, right], ""
        case ast.JoinedStr(values=values):
            return values, ""
        case ast.FormattedValue(value=value):
            return [value], ""
        case ast.Call(func=ast.Attribute(value=start, attr="joinpath"), args=args):
            return [start, *args], "/"
        case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name), args=args):
            return (args, "/") if name in JOINERS else None
    return None


def spelled(node: ast.AST, known: dict[str, str]) -> str:
    match node:
        case ast.Constant(value=str(text)):
            return text
        case ast.Name(id=name):
            return known.get(name, UNKNOWN)
    if joining := pieces_of(node):
        pieces, between = joining
        return between.join(spelled(piece, known) for piece in pieces) or "."
    return UNKNOWN


def unspelled(node: ast.AST, known: dict[str, str]) -> Iterator[ast.AST]:
    """The expressions inside one whose strings are no piece of its own text."""
    joining = pieces_of(node)
    if joining is None:
        yield from ast.iter_child_nodes(node)
        return
    for piece in joining[0]:
        if pieces_of(piece):
            yield from unspelled(piece, known)
        elif spelled(piece, known) == UNKNOWN:
            yield piece


def modules_in(sources: Iterable[str]) -> Iterator[str]:
    """The path, without .py, of each module that the code may import.

    >>> list(modules_in(["from tools.trees import grow"]))
    ['tools', 'tools/trees', 'tools/trees/grow']
    """
    for node in (node for source in sources for node in ast.walk(parsed(source))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            package = getattr(node, "module", None) or ""
            for alias in node.names:
                parts = f"{package}.{alias.name}".strip(".").split(".")
                yield from ("/".join(parts[: n + 1]) for n in range(len(parts)))
