"""How a notebook marks its answers, and what is left without them."""

import re
from collections.abc import Callable, Collection, Sequence
from copy import deepcopy

import nbformat
from nbformat import NotebookNode

from .names import names_defined

CHECK = re.compile(r"""\bcheck\(\s*["']([^"'\n]+)["']\s*,\s*(\w+)\s*\)""")
QUIZ = re.compile(
    r"""\bquiz\(\s*["']([^"'\n]+)["']\s*,\s*(?:answer\s*=\s*)?["'][^"'\n]*["']\s*\)"""
)
ID_IN_A_CALL = re.compile(r"""\b(?:check|quiz)\(\s*["']([^"'\n]+)["']""")

AS_TYPED = re.IGNORECASE | re.MULTILINE
SOLUTION_BLOCK = re.compile(
    r"^([ \t]*)#+ *BEGIN SOLUTION\b.*?^[ \t]*#+ *END SOLUTION\b[^\n]*",
    AS_TYPED | re.DOTALL,
)
SOLUTION_LINE = re.compile(
    r"""^([ \t]*(?:\w+ *= *|["'][^"'\n]*["']: *|\w+: *|return ))[^\n]*?(,?)"""
    r"[ \t]*# *SOLUTION[ \t]*$",
    AS_TYPED,
)
# How other graders hide things. Here they would hide nothing.
FOREIGN_MARKER = re.compile(
    r"(?:#+|===) *(?:BEGIN|END) (?:HIDDEN TESTS?|MARK SCHEME)|(?-i:# *HIDDEN *$)",
    AS_TYPED,
)
WHY = re.compile(r"[>#\s]*(\*\*|__)why(?:[.:] *\1|\1 *[.:])", re.IGNORECASE)
ANY_MARKER = re.compile(r"#+ *(?:BEGIN|END) SOLUTION|\S[ \t]*# *SOLUTION\b", AS_TYPED)


def blanked(source: str, variables: Collection[str] = ()) -> str:
    """An answer cell without its answer.

    Of a block outside any function, only the `variables` that it defines are left.

    >>> blanked("recall = 24 / 40  # SOLUTION")
    'recall = ...'
    """

    def in_place_of(block: re.Match[str]) -> str:
        indent = block[1]
        if indent:
            returns = "return " if re.search(r"\breturn\b", block[0]) else ""
            return f"{indent}{returns}...  # your code here"
        answered = sorted(names_defined(block[0]) & set(variables))
        return "\n".join(blank_for(name, block[0]) for name in answered)

    source = SOLUTION_BLOCK.sub(in_place_of, source)
    source = SOLUTION_LINE.sub(r"\1...\2", source)
    return QUIZ.sub(r'quiz("\1", answer="?")', source)


def blank_for(name: str, block: str) -> str:
    """What is left of a name that a block defines. A function keeps its first line."""
    if header := re.search(rf"(?ms)^def {name}\(.*?\)[^:\n]*:", block):
        return f"{header[0]}\n    return ...  # your code here"
    return f"{name} = ...  # your answer here"


def tagged(cell: NotebookNode, tag: str) -> bool:
    return tag in [own.casefold() for own in cell.metadata.get("tags", [])]


def with_questions(
    cells: Sequence[NotebookNode], text_of: Callable[[str], str | None]
) -> list[NotebookNode]:
    """Put each concept question's text above its answer cell. `text_of` takes an id."""
    result = []
    for cell in cells:
        ids = QUIZ.findall(cell.source) if cell.cell_type == "code" else []
        for text in filter(None, map(text_of, ids)):
            metadata = cell.metadata | {"tags": ["question"]}  # the same slide type
            result.append(nbformat.v4.new_markdown_cell(text, metadata=metadata))
        if not tagged(cell, "question"):
            result.append(cell)
    return result


def is_explanation(cell: NotebookNode) -> bool:
    """Whether a cell is only for those who may see the answers."""
    return tagged(cell, "solution") or bool(WHY.match(cell.source))


def without_answers(
    cells: Sequence[NotebookNode], variables: Collection[str] = ()
) -> list[NotebookNode]:
    """The cells without answers, explanations or outputs."""
    result = []
    for cell in deepcopy([cell for cell in cells if not is_explanation(cell)]):
        had_text = bool(cell.source.strip())
        if cell.cell_type == "code":
            cell.source = blanked(cell.source, variables)
            cell.update(outputs=[], execution_count=None)
        else:
            cell.source = SOLUTION_BLOCK.sub("", cell.source)
        if cell.source.strip() or not had_text:
            result.append(cell)
    return result
