"""Each lecture's list of key terms, which is made from its section of the glossary."""

import re
from pathlib import Path

from clfcourse.syllabus.lectures import Lecture

GLOSSARY = Path(__file__).resolve().parent.parent / "docs" / "glossary.md"


def terms_of(name: str) -> list[tuple[str, str]]:
    """Each term that the lecture introduces, with its Chinese name."""
    sections = re.split(r"^## ", GLOSSARY.read_text(encoding="utf-8"), flags=re.M)
    section = next(text for text in sections if text.startswith(f"Lecture {name}\n"))
    rows = [line for line in section.splitlines() if line.startswith("|")]
    terms = []
    for row in rows[2:]:  # after the table's head
        term, _meaning, _other_names, chinese = row.strip("|").split("|")
        terms.append((term.strip(), chinese.strip()))
    return terms


def key_terms(lecture: Lecture) -> str:
    """The text of the lecture's cell: a table with two terms to a row."""
    up = "../.." if lecture.is_deeper else ".."
    link = f"{up}/docs/glossary.md#Lecture-{lecture.name}"  # JupyterLab minds the case
    terms = terms_of(lecture.name)
    entries = [f"[{term}]({link}) | {chinese}" for term, chinese in terms]
    half = (len(entries) + 1) // 2
    lines = [
        "## Key terms",
        "",
        "Try to explain each term in one sentence. Then check in the glossary.",
        "",
        "| Term | 中文 | Term | 中文 |",
        "|:--|:--|:--|:--|",
    ]
    for left, right in zip(entries[:half], [*entries[half:], " | "]):
        lines.append(f"| {left} | {right} |")
    return "\n".join(lines)
