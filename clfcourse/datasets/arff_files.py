"""The grid of an ARFF file, Weka's format, which declares each column's type."""

import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ..support.arguments import require
from .cells import Grid, StoredNumber, check_cells
from .text_files import lines_of

# As in Weka, commas and white space part the words, and % starts a comment.
WORD = re.compile(r"""[^\s,{}%'"]+|'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|%.*|[{}'"]""")
ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}
NUMERIC = {"numeric", "real", "integer"}


@dataclass(frozen=True)
class Attribute:
    """A declared column."""

    name: str
    usual: str  # its value where a sparse row gives none
    is_numeric: bool = False
    categories: frozenset[str] | None = None

    def cell(self, word: str) -> str:
        if word == "?":
            return ""
        value = unquoted(word)
        if self.is_numeric:
            try:
                float(value)
            except ValueError:
                raise ValueError(f"{self.name!r} is numeric, but has {word}") from None
            return StoredNumber(value)
        if self.categories is not None and value not in self.categories:
            raise ValueError(f"{self.name!r} does not declare the value {word}")
        return value


def read_arff(path: Path, encoding: str) -> Grid:
    """The names are row 0, and the records are numbered from 1."""
    lines = lines_of(path, encoding)
    attributes: list[Attribute] = []
    records = []
    is_in_data = False
    for number, line in enumerate(lines, 1):
        words = WORD.findall(line)
        if words and words[-1].startswith("%"):
            words.pop()
        if not words:
            continue
        keyword = words[0].lower()
        try:
            require("'" not in words and '"' not in words, "a quote is never closed")
            if is_in_data:
                records.append(record_of(words, attributes))
            elif keyword == "@attribute":
                attributes.append(attribute_of(words))
            elif keyword == "@data":
                is_in_data = True
                check_cells(len(attributes) * (len(lines) - number))
            else:
                require(keyword == "@relation", "@attribute or @data is expected")
        except ValueError as error:
            place = f"Line {number} of {path.name}"
            raise ValueError(f"{place}: {error}\n{line.strip()}") from None
    require(records, f"{path.name} has no records under @data.")

    names = [attribute.name for attribute in attributes]
    cells = np.array([names, *records], dtype=object)
    return Grid(
        cells,
        rows=np.arange(len(cells)),
        places=np.arange(len(names)) + 1,
        fields=np.full(len(cells), len(names)),
        how="ARFF",
        declared=[attribute.is_numeric for attribute in attributes],
    )


def unquoted(word: str) -> str:
    if word[0] in "'\"":
        word = re.sub(r"\\(.)", lambda m: ESCAPES.get(m[1], m[1]), word[1:-1])
    return word.strip()


def attribute_of(words: list[str]) -> Attribute:
    require(len(words) > 2, "an attribute needs a name and a type")
    name = unquoted(words[1])
    kind = words[2].lower()
    if kind == "{":
        require(words[-1] == "}", "the list of values must end with }")
        values = [unquoted(word) for word in words[3:-1]]
        return Attribute(name, values[0] if values else "", False, frozenset(values))
    if kind in NUMERIC:
        return Attribute(name, StoredNumber("0"), is_numeric=True)
    require(kind in ("string", "date"), f"the type {words[2]} cannot be read")
    return Attribute(name, "")


def record_of(words: list[str], attributes: list[Attribute]) -> list[str]:
    require("{" not in words[1:], "a record's weight cannot be read")
    if words[0] == "{":
        return sparse_record_of(words, attributes)
    if len(words) != len(attributes):
        raise ValueError(
            f"{len(attributes)} values are needed, not {len(words)}. Write ? for a "
            "missing value, and put quotes around one with a space or a %."
        )
    return [attribute.cell(word) for attribute, word in zip(attributes, words)]


def sparse_record_of(words: list[str], attributes: list[Attribute]) -> list[str]:
    """Such a row is {position value, position value, ...}, with positions from 0."""
    is_whole = words[-1] == "}" and len(words) % 2 == 0
    require(is_whole, "a sparse row is pairs of a position and a value, and then }")
    record = [attribute.usual for attribute in attributes]
    for position, word in zip(words[1:-1:2], words[2:-1:2]):
        if not position.isdecimal() or int(position) >= len(attributes):
            raise ValueError(f"no attribute has the position {position}")
        record[int(position)] = attributes[int(position)].cell(word)
    return record
