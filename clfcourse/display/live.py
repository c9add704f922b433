"""What every widget of the course shares: it is alive, or it says how to wake it.

The browser's side is `browser/live.js`.
"""

from html import escape
from importlib.resources import files
from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets

HOW_TO_WAKE = "Run the cells above, and then run this cell again."
ASLEEP = f"This is a still picture. {HOW_TO_WAKE}"
# In an output's metadata. The server saves such an output without its widget.
HAS_A_STILL = {"clfcourse": {"still": True}}


def browser_file(name: str) -> str:
    return (files(__package__) / "browser" / name).read_text(encoding="utf-8")


class Replies(widgets.Widget):
    """Carries all that goes from the kernel to a live widget's script.

    If a slow page takes over 2 seconds to start an anywidget, that widget never hears
    from the kernel again. A plain widget has no such limit.
    """

    state = traitlets.Dict().tag(sync=True)
    png = traitlets.Bytes().tag(sync=True)


class Live(anywidget.AnyWidget):
    """Answers each of its script's messages, with whatever `_answer` returns."""

    _replies = traitlets.Instance(Replies).tag(
        sync=True, **widgets.widget_serialization
    )
    _how_to_wake = traitlets.Unicode(HOW_TO_WAKE).tag(sync=True)

    def __init__(self, **shown: Any) -> None:
        super().__init__(_replies=Replies(**shown))
        self.on_msg(self._received)

    def _received(self, _: Any, message: dict[str, Any], buffers: list[Any]) -> None:
        if "ticket" not in message:  # one of anywidget's own
            return
        answer = None
        try:
            answer = self._answer(message, buffers)
        finally:
            self._replies.send({"ticket": message["ticket"], "answer": answer})

    def _answer(self, message: dict[str, Any], buffers: list[Any]) -> Any:
        return None


class Watch(Live):
    """Whenever its form is used, it checks that the kernel is still there."""

    _esm = browser_file("live.js") + browser_file("watch.js")
    _css = browser_file("form.css")


class Form(widgets.VBox):
    """A column of ordinary widgets. Its `repr` says how to wake it."""

    _ipython_display_ = None  # ipywidgets 7 has one, which would omit the still

    def __init__(self) -> None:
        super().__init__()
        self._watch = Watch()
        self.add_class("course-form")

    def _arrange(self, *rows: widgets.Widget) -> None:
        self.children = [self._watch, *rows]

    def _still_html(self) -> str:
        return ""

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        view = {"model_id": self.model_id, "version_major": 2, "version_minor": 0}
        data = {
            "application/vnd.jupyter.widget-view+json": view,
            "text/html": f"{self._still_html()}<p><i>{escape(repr(self))}</i></p>",
            "text/plain": repr(self),
        }
        return data, dict(HAS_A_STILL)
