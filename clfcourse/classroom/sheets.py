"""Printable sheets of drills and their answer key, as self-contained HTML files."""

from collections.abc import Sequence
from html import escape
from pathlib import Path

import pandas as pd

from ..practice.drills import KINDS, drawn
from ..practice.drills.problem import Drill, spelled
from ..support.arguments import check_whole, require
from ..support.markup import Page

MOST_SHEETS = 1000
STYLE = """
@page { margin: 16mm }
body { font: 10.5pt/1.35 sans-serif; max-width: 180mm; margin: auto; padding: 0 2mm;
       color: black }
h1 { font-size: 17pt }
h2 { font-size: 14pt; break-before: page }
h3 { font-size: 11pt; margin: 0 }
section { break-inside: avoid; border-top: 1px solid #888; padding: 3mm 0 4mm }
p { margin: 2mm 0 }
table { display: inline-table; vertical-align: top; border-collapse: collapse;
        margin: 1mm 8mm 1mm 0 }
th, td { border: 1px solid #bbb; padding: 0.5mm 2.5mm; text-align: center }
math { font-size: 11pt; margin-left: 6mm }
"""


def document(title: str, body: str) -> str:
    head = f'<meta charset="utf-8"><title>{title}</title><style>{STYLE}</style>'
    return (
        "<!DOCTYPE html>\n<html "
        f'lang="en"><head>{head}</head><body><h1>{title}</h1>\n{body}</body></html>\n'
    )


def sections(drills: Sequence[Drill], pages: Sequence[Page]) -> str:
    return "".join(
        f"<section><h3>{i}. "
        f"{escape(drill._problem.title)}</h3>{page._repr_html_()}</section>\n"
        for i, (drill, page) in enumerate(zip(drills, pages), 1)
    )


def sheet(number: int, drills: Sequence[Drill]) -> str:
    top = f"<p>Name: {'_' * 50}</p><p>Show your working, and keep three decimals.</p>"
    return document(
        f"Classification: sheet {number}",
        top + sections(drills, [drill.question for drill in drills]),
    )


def key(seed: int, sheets: dict[int, list[Drill]]) -> str:
    """For each sheet, the bare answers to mark by, and then the working."""
    body = f"<p>Made with the seed {seed}. Anyone who knows it can make this key.</p>"
    body += (
        "<p>Sheets: "
        + " ".join(f'<a href="#sheet-{number}">{number}</a>' for number in sheets)
        + "</p>"
    )
    for number, drills in sheets.items():
        answers = [
            dict(zip(drill._lettered, map(spelled, drill.answers))) for drill in drills
        ]
        table = pd.DataFrame(
            answers,
            [f"{i}. {drill._problem.title}" for i, drill in enumerate(drills, 1)],
        )
        body += (
            f'<h2 id="sheet-{number}">Sheet {number}</h2>{Page(table)._repr_html_()}'
        )
        body += sections(drills, [drill.solution for drill in drills])
    return document("Classification: answer key", body)


def write_sheets(
    folder: Path, seed: int, count: int, kinds: Sequence[str] = ()
) -> None:
    """Write `count` sheets, each with one problem of each kind, and the key.

    No other file is ever replaced.
    """
    check_whole("--seed", seed, least=0)
    check_whole("--sheets", count)
    require(count <= MOST_SHEETS, f"--sheets is at most {MOST_SHEETS}, not {count}.")
    kinds = list(dict.fromkeys(kinds or KINDS))
    sheets = {
        number: [drawn(kind, f"{seed}/{number}") for kind in kinds]
        for number in range(1, count + 1)
    }
    texts = {
        f"sheet-{number:02}.html": sheet(number, drills)
        for number, drills in sheets.items()
    }
    files = {
        folder / name: text.encode()
        for name, text in (texts | {"key.html": key(seed, sheets)}).items()
    }
    for path, content in files.items():
        require(
            not path.exists() or path.read_bytes() == content,
            f"{path} exists, and differs. Choose another folder.",
        )
    folder.mkdir(parents=True, exist_ok=True)
    for path, content in files.items():
        path.write_bytes(content)
