"""The lab's controls for the options of `read_table`."""

from pathlib import Path
from typing import Any

import ipywidgets as widgets

from ..datasets.options import (
    COLUMN_OPTIONS,
    DEFAULT_ENCODING,
    SEPARATORS,
    Options,
    rows_in,
)
from ..datasets.reading import options_for

LAYOUT_OPTIONS = (
    "sheet",
    "header",
    "skip",
    "separator",
    "quotes",
    "decimal",
    "encoding",
)
LABELS = {
    "sheet": "sheet",
    "header": "header row",
    "skip": "skip rows",
    "separator": "separator",
    "quotes": "quotation marks",
    "decimal": "decimal mark",
    "encoding": "encoding",
    "target": "target",
    "column": "column",
    "role": "read as",
}
UNSET = ""  # a list whose value is None would show nothing
AUTOMATIC = ("automatic", UNSET)
CHOICES: dict[str, list[tuple[str, Any]]] = {
    "sheet": [AUTOMATIC],
    "header": [AUTOMATIC, ("none", False), *((str(n), n) for n in range(1, 101))],
    "separator": [AUTOMATIC, *((name, mark) for mark, name in SEPARATORS.items())],
    "quotes": [AUTOMATIC, ("enclose cells", True), ("are letters", False)],
    "decimal": [AUTOMATIC, ("point", "."), ("comma", ",")],
    "target": [],
    "column": [],
    "role": [
        AUTOMATIC,
        ("numbers", "numbers"),
        ("categories", "text"),
        ("left out", "drop"),
    ],
}
ENCODINGS = ["utf-8", "gbk", "big5", "shift_jis", "cp1251", "cp1252", "utf-16"]


def look(width: str = "auto") -> dict[str, Any]:
    """The arguments that make a control show its whole label."""
    return {"style": {"description_width": "initial"}, "layout": {"width": width}}


def as_control(name: str, value: Any) -> str:
    """An option of `read_table`, as it is set in the lab."""
    if name in COLUMN_OPTIONS:
        setting = f"column: {value}, read as: {shown_as('role', name)}"
    elif value is None:
        return f"the control “{LABELS[name]}”"
    else:
        setting = f"{LABELS[name]}: {shown_as(name, value)}"
    return f"the setting “{setting}”"


def shown_as(control: str, value: Any) -> str:
    texts = {choice: text for text, choice in CHOICES.get(control, [])}
    return texts.get(value, str(value))


def value_of(control: widgets.Dropdown) -> Any:
    return None if control.value == UNSET else control.value


def offer(
    control: widgets.Dropdown, choices: list[tuple[str, Any]], usual: Any
) -> None:
    """Give a list new choices. It keeps its value if it can, or else takes `usual`."""
    if list(control.options) == choices:
        return
    values = [value for _, value in choices]
    value = control.value if control.options and control.value in values else usual
    control.options = choices
    control.index = values.index(value) if choices else None


class Settings:
    """The controls, and the role that the user has given to each column."""

    def __init__(self) -> None:
        self.roles: dict[str, str] = {}
        self.controls: dict[str, widgets.Widget] = {
            name: widgets.Dropdown(options=choices, description=LABELS[name], **look())
            for name, choices in CHOICES.items()
        }
        self.controls["encoding"] = widgets.Combobox(
            options=ENCODINGS,
            placeholder="utf-8",
            description=LABELS["encoding"],
            continuous_update=False,
            **look("170px"),
        )
        self.controls["skip"] = widgets.Text(
            description=LABELS["skip"], continuous_update=False, **look("170px")
        )

    def reset(self, file: Path) -> None:
        """Forget every choice, and show only the controls that this file can use."""
        self.offer_sheets([])
        for name in "sheet", "separator", "quotes":
            self.controls[name].index = 0
        self.controls["encoding"].value = ""
        self.reset_table()
        for name in LAYOUT_OPTIONS:
            is_useful = name in options_for(file)
            self.controls[name].layout.display = None if is_useful else "none"

    def reset_table(self) -> None:
        """Forget what was chosen about the rows and columns of one sheet."""
        self.offer_columns([], None)
        for name in "header", "decimal":
            self.controls[name].index = 0
        self.controls["skip"].value = ""

    def offer_sheets(self, names: list[str]) -> None:
        offer(self.controls["sheet"], [AUTOMATIC, *zip(names, names)], UNSET)

    def offer_columns(self, names: list[str], target: str | None) -> None:
        """The choices made for columns that are still there stay."""
        self.roles = {name: role for name, role in self.roles.items() if name in names}
        choices = list(zip(names, names))
        offer(self.controls["target"], choices, target)
        offer(self.controls["column"], choices, names[0] if names else None)
        self.show_role()

    def show_role(self) -> None:
        column = self.controls["column"].value
        self.controls["role"].value = self.roles.get(column, UNSET)

    def take_role(self) -> None:
        column = self.controls["column"].value
        self.roles.pop(column, None)
        if column is not None and (role := self.controls["role"].value):
            self.roles[column] = role

    def with_role(self, wanted: str) -> tuple[str, ...]:
        return tuple(name for name, role in self.roles.items() if role == wanted)

    def options(self) -> Options:
        return Options(
            target=self.controls["target"].value,
            encoding=self.controls["encoding"].value.strip() or DEFAULT_ENCODING,
            text=self.with_role("text"),
            decimal=value_of(self.controls["decimal"]),
            header=value_of(self.controls["header"]),
            sheet=value_of(self.controls["sheet"]),
            separator=value_of(self.controls["separator"]),
            numbers=self.with_role("numbers"),
            drop=self.with_role("drop"),
            skip=rows_in(self.controls["skip"].value),
            quotes=value_of(self.controls["quotes"]),
        )
