"""What a student is told."""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..support.arguments import plain

CORRECT = "correct"
WRONG = "wrong"
NOT_ATTEMPTED = "not attempted"
LOOKS = {
    CORRECT: ("success", "✓", "Correct."),
    WRONG: ("danger", "✗", "Not yet."),
    NOT_ATTEMPTED: ("info", "○", "Not attempted."),
}


@dataclass(frozen=True, repr=False)
class Feedback:
    """The verdict on one answer.

    `mistake` describes the known mistake that the answer matched, if any.
    """

    id: str
    status: str
    message: str
    mistake: str | None = None

    def __repr__(self) -> str:
        return f"{self.id} {self.status}: {self.message}"

    def _repr_markdown_(self) -> str:
        kind, sign, verdict = LOOKS[self.status]
        return (
            f'<div class="alert alert-{kind}">\n\n**{sign} {self.id} {verdict}** '
            f"{self.message}\n\n</div>"
        )


@dataclass(frozen=True, repr=False)
class Note:
    """A hint or a question, in Markdown."""

    text: str

    def __repr__(self) -> str:
        return self.text

    def _repr_markdown_(self) -> str:
        return self.text


def code(text: str) -> str:
    """Text as a Markdown code span.

    Inside it, nothing that a student wrote is read as HTML or mathematics.
    """
    text = re.sub(r"\s+", " ", text).replace("`", "'")
    return f"`{text if len(text) <= 400 else text[:400] + ' ...'}`"


def shown(value: Any) -> str:
    """A value as a student would type it.

    >>> shown({"a": np.array([1 / 3, 2.0]), "b": (np.int64(1), "x")})
    "{'a': [0.33333, 2], 'b': (1, 'x')}"
    """
    value = plain(value)
    if isinstance(value, float):
        return f"{value:.5g}"
    if isinstance(value, dict):
        return (
            "{"
            + ", ".join(f"{shown(key)}: {shown(item)}" for key, item in value.items())
            + "}"
        )
    if isinstance(value, tuple | set | frozenset) and len(value) > 1:
        items = [shown(item) for item in value]
        return (
            f"({', '.join(items)})"
            if isinstance(value, tuple)
            else "{" + ", ".join(sorted(items)) + "}"
        )
    if isinstance(value, list | np.ndarray):
        return f"[{', '.join(map(shown, value))}]"
    if hasattr(value, "columns"):
        return f"DataFrame({shown(value.to_dict('list'))})"
    if hasattr(value, "tolist"):
        return shown(value.tolist())
    return getattr(value, "__name__", None) or repr(value)
