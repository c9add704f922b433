"""The own-data lab of lesson 19."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import ipywidgets as widgets

from ..datasets.reading import column_names, read_table
from ..support.markup import Page
from .survey_file import Survey, survey

ADVICE = (
    "Upload a CSV, TSV or xlsx file. Above about 10 MB an upload fails silently: type "
    "the file's path instead."
)


def look(width: str = "auto") -> dict[str, Any]:
    """The settings that show a control's whole label, and leave room beside it."""
    return {
        "style": {"description_width": "initial"},
        "layout": {"width": width, "margin": "2px 24px 2px 0"},
    }


def uploaded_files(upload: widgets.FileUpload) -> dict[str, bytes]:
    """The content of each file in an upload button, by the file's name."""
    if isinstance(upload.value, dict):  # ipywidgets 7, which Colab has
        return {name: file["content"] for name, file in upload.value.items()}
    return {file["name"]: file["content"] for file in upload.value}


class DataLab(widgets.VBox):
    """The data lab's widget.

    `controls` are what the student sets, and `panes` hold the preview, the comparison
    and the explanation.
    """

    def __init__(self, path: str) -> None:
        self._uploads = TemporaryDirectory()
        self._file: Path | None = None
        self._survey: Survey | None = None
        self._busy = False
        typed = {"continuous_update": False}
        self.controls = c = {
            "upload": widgets.FileUpload(accept=".csv,.tsv,.txt,.xlsx", multiple=False),
            "path": widgets.Text(description="or path", **typed, **look("420px")),
            "encoding": widgets.Combobox(
                "utf-8-sig",
                options=["gbk", "cp1252", "utf-16"],
                description="encoding",
                **typed,
                **look("200px"),
            ),
            "target": widgets.Dropdown(description="target", **look()),
            "positive": widgets.Dropdown(description="positive class", **look()),
            "compare": widgets.Button(
                description="Compare", button_style="primary", disabled=True
            ),
            "model": widgets.Dropdown(description="Why does", **look()),
            "record": widgets.BoundedIntText(
                min=0, description="say what it does about record", **look("290px")
            ),
        }
        self.panes = {
            name: widgets.HTML() for name in ("preview", "comparison", "explanation")
        }
        self.panes["preview"].value = Page(ADVICE)._repr_html_()
        for pane in self.panes.values():
            # This makes its tables look like those under any other cell.
            pane.add_class("jp-RenderedHTMLCommon")

        def row(*names: str) -> widgets.HBox:
            return widgets.HBox(
                [c[name] for name in names], layout={"flex_flow": "row wrap"}
            )

        preview, comparison, explanation = self.panes.values()
        top = [row("upload", "path", "encoding"), row("target", "positive", "compare")]
        super().__init__(
            [*top, preview, comparison, row("model", "record"), explanation]
        )
        reactions = {
            "upload": self._uploaded,
            "path": self._named,
            "encoding": self._open,
            "target": self._read,
        }
        for name, react in reactions.items():
            c[name].observe(self._showing("preview", react), "value")
        for name in "model", "record":
            c[name].observe(self._showing("explanation", self._explain), "value")
        c["compare"].on_click(self._showing("comparison", self._compare))
        c["path"].value = str(path)

    def _showing(self, pane: str, work: Callable[[], str]) -> Callable[[Any], None]:
        """A callback that puts the work's result, or why there is none, in a pane."""

        def react(_: Any) -> None:
            if not self._busy:
                with self._attempt(pane):
                    self.panes[pane].value = work()

        return react

    @contextmanager
    def _attempt(self, pane: str) -> Iterator[None]:
        self._busy = True  # the work sets controls, which must not set off more work
        try:
            yield
        except (ValueError, OSError) as error:
            self.panes[pane].value = (
                '<div class="alert '
                f'alert-danger">{Page(str(error))._repr_html_()}</div>'
            )
        finally:
            self._busy = False

    def _uploaded(self) -> str:
        for name, content in uploaded_files(self.controls["upload"]).items():
            self._file = Path(self._uploads.name, Path(name).name)
            self._file.write_bytes(content)
            self.controls["path"].value = ""
        return self._open()

    def _named(self) -> str:
        path = self.controls["path"].value.strip().strip('"')
        self._file = Path(path) if path else None
        return self._open()

    def _forget(self) -> None:
        self._survey = None
        self.controls["compare"].disabled = True
        self.controls["model"].options = self.controls["positive"].options = []
        self.panes["comparison"].value = self.panes["explanation"].value = ""

    def _open(self) -> str:
        self._forget()
        self.controls["target"].options = []
        if self._file is None:
            return Page(ADVICE)._repr_html_()
        names = column_names(self._file, self.controls["encoding"].value)
        self.controls["target"].options, self.controls["target"].value = (
            names,
            names[-1],
        )
        return self._read()

    def _read(self) -> str:
        self._forget()
        c = self.controls
        self._X, self._y = X, y = read_table(
            self._file or "", c["target"].value, c["encoding"].value
        )
        c["positive"].options = [
            ("(none)", None),
            *((str(label), label) for label in sorted(y.unique().tolist())),
        ]
        c["positive"].index = 0
        c["compare"].disabled = False
        c["record"].max = len(y) - 1
        return Page(*X.attrs["notes"], X.head().join(y))._repr_html_()

    def _compare(self) -> str:
        self.panes["comparison"].value = Page(
            "Comparing. This can take a minute or two."
        )._repr_html_()
        self._survey = survey(
            self._X, self._y, self.controls["positive"].value, progress=False
        )
        self.controls["model"].options, self.controls["model"].value = (
            list(self._survey.models),
            "tree",
        )
        self.panes["explanation"].value = self._explain()
        rules = Page("RIPPER's rules:", *str(self._survey.rules()).splitlines())
        return self._survey._repr_html_() + rules._repr_html_()

    def _explain(self) -> str:
        if self._survey is None:
            return ""
        name = self.controls["model"].value
        record = self.controls["record"].value
        actual = (
            f"Record {record} is really {self._y.iloc[record]}. The model may have "
            "been trained on it."
        )
        why = self._survey.fitted(name).explain(self._X.iloc[[record]])
        return Page(self._X.iloc[[record]], actual, *why._parts())._repr_html_()

    def __repr__(self) -> str:
        return "The data lab. Run this cell in JupyterLab to use it."
