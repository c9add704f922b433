"""A drill with a box to type each answer in."""

from collections.abc import Sequence
from functools import partial
from html import escape
from typing import Any

import ipywidgets as widgets

from ...display.live import HOW_TO_WAKE, Form
from ..feedback import CORRECT, Part
from . import drill
from .typed import read_typed

AS_TEXT = '<div class="tex2jax_ignore mathjax_ignore">{}</div>'
ALL_CORRECT = "<b>All correct.</b> Try a new problem."


class DrillForm(Form):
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
            box.observe(partial(self._withdraw, verdict), "value")
            box.on_msg(lambda *_: self.check())  # a box's only message is for Enter
            rows.append(widgets.HTML(AS_TEXT.format(escape(part.ask))))
            rows.append(widgets.HBox([box, verdict], layout=wrapping))
            self.boxes.append(box)
            self._verdicts.append(verdict)
        given = widgets.HTML(self.problem._given_html())
        for tables in given, self._working:
            tables.add_class("jp-RenderedHTMLCommon")  # JupyterLab's look for tables
        advice = widgets.HTML("Keep three decimals, or type a calculation: 3/(3+4).")
        buttons = widgets.HBox(self._buttons, layout=wrapping)
        self._arrange(given, *rows, advice, buttons, self._summary, self._working)

    def _withdraw(self, verdict: widgets.HTML, _: Any) -> None:
        """A verdict was about the answer that has just been changed."""
        verdict.value = ""
        self._summary.value = ""

    def check(self) -> None:
        """Write a verdict beside each box."""
        feedback = self.problem.check(*(read_typed(box.value) for box in self.boxes))
        parts = feedback.parts or [Part("", feedback.status)] * len(self.boxes)
        for label, part in zip(self._verdicts, parts):
            label.value = AS_TEXT.format(escape(part.verdict.replace("`", "")))
        self._summary.value = ALL_CORRECT if feedback.status == CORRECT else ""

    def show_working(self) -> None:
        self._working.value = self.problem.solution._repr_html_()

    def _still_html(self) -> str:
        return AS_TEXT.format(self.problem.question._repr_html_())

    def __repr__(self) -> str:
        return f"This drill is not running. {HOW_TO_WAKE}"
