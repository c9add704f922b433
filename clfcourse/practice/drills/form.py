"""A drill with a box to type each answer in."""

import re
from collections.abc import Sequence
from html import escape
from typing import Any

import ipywidgets as widgets

from ..feedback import CORRECT, Part
from . import drill

NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?"
TYPED_NUMBER = re.compile(rf"({NUMBER})(?:/({NUMBER}))?(%?)")
AS_TEXT = '<div class="tex2jax_ignore mathjax_ignore">{}</div>'
ALL_CORRECT = "<b>All correct.</b> Try a new problem."


def read_typed(text: str) -> Any:
    """What a box holds: a number, `...` if it is empty, or else its text.

    >>> [read_typed(text) for text in ("3 / 4", "0,75", "75%", "−2", " ", "rose")]
    [0.75, 0.75, 0.75, -2.0, Ellipsis, 'rose']
    """
    compact = "".join(text.split()).replace("−", "-").replace(",", ".").lower()
    if not compact:
        return ...
    number = TYPED_NUMBER.fullmatch(compact)
    if number is None:
        return text.strip()
    numerator, denominator, percent = number.groups(default="1")
    if float(denominator) == 0:
        return text.strip()
    value = float(numerator) / float(denominator)
    return value / 100 if percent else value


class DrillForm(widgets.VBox):
    """A problem, its boxes and their verdicts, and three buttons.

    `problem` is the Drill on show, and `boxes` has a text box for each of its parts.
    """

    def __init__(self, kinds: Sequence[str | None], seed: int | None) -> None:
        super().__init__()
        self._kinds = kinds
        self._n_shown = 0
        self._working = widgets.HTML()
        self._summary = widgets.HTML()
        actions = {
            "Check": self.check,
            "Show the working": self.show_working,
            "New problem": self.new_problem,
        }
        self._buttons = [widgets.Button(description=label) for label in actions]
        for button, action in zip(self._buttons, actions.values()):
            button.on_click(lambda _, action=action: action())
        self.new_problem(seed)

    def new_problem(self, seed: int | None = None) -> None:
        """Show another problem. Several kinds take turns."""
        self.problem = drill(self._kinds[self._n_shown % len(self._kinds)], seed)
        self._n_shown += 1
        self._working.value = ""
        self._summary.value = ""
        self.boxes = []
        self._verdicts = []
        rows = []
        wrapping = widgets.Layout(flex_flow="row wrap")
        for letter, part in self.problem._lettered.items():
            box = widgets.Text(description=letter, layout=widgets.Layout(width="15em"))
            box.style.description_width = "2em"
            verdict = widgets.HTML()
            rows.append(widgets.HTML(AS_TEXT.format(escape(part.ask))))
            rows.append(widgets.HBox([box, verdict], layout=wrapping))
            self.boxes.append(box)
            self._verdicts.append(verdict)
        given = widgets.HTML(self.problem._given_html())
        for tables in given, self._working:
            tables.add_class("jp-RenderedHTMLCommon")  # JupyterLab's look for tables
        advice = widgets.HTML("Keep three decimals, or type a fraction such as 3/7.")
        buttons = widgets.HBox(self._buttons, layout=wrapping)
        self.children = [given, *rows, advice, buttons, self._summary, self._working]

    def check(self) -> None:
        """Write a verdict beside each box."""
        feedback = self.problem.check(*(read_typed(box.value) for box in self.boxes))
        parts = feedback.parts or [Part("", feedback.status)] * len(self.boxes)
        for label, part in zip(self._verdicts, parts):
            label.value = AS_TEXT.format(escape(part.verdict.replace("`", "")))
        self._summary.value = ALL_CORRECT if feedback.status == CORRECT else ""

    def show_working(self) -> None:
        self._working.value = self.problem.solution._repr_html_()

    def __repr__(self) -> str:
        return "A drill with boxes for your answers. Run this cell to see it."
