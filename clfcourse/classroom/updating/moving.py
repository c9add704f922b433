"""Dividing an old sheet's cells among the sheets that now have its exercises."""

import re
from collections import defaultdict
from collections.abc import Mapping
from copy import deepcopy

from nbformat import NotebookNode

from ...practice.saved import remembered, saved_statuses
from ..names import names_defined
from .merging import Layout, Work, is_students, used_by


def divided(
    old: Work, name: str, sheets: Mapping[str, NotebookNode]
) -> dict[str, Work]:
    """What each sheet is to get of the old one that is called `name`.

    `sheets` are the new sheets of its lesson. A cell goes with the exercise under
    whose heading it stands, unless it answers or checks another.
    """
    homes = {id: own for own in sheets for id in Layout(sheets[own].cells).ids}
    layout = Layout([cell for sheet in sheets.values() for cell in sheet.cells])
    positions = defaultdict(list)
    current = name
    for position, cell in enumerate(old.cells):
        named = {homes[id] for _, id in layout.roles(cell) if id in homes}
        is_section = cell.cell_type == "markdown" and re.match("##? ", cell.source)
        if named and current not in named:
            current = min(named)
        elif not named and is_section and not is_students(cell, old.shipped):
            current = name
        destinations = named or {current}
        for destination in destinations:
            positions[destination].append(position)

    pieces = {}
    for own in sheets:
        verdicts = {
            id: old.verdicts[id] for id in old.verdicts if homes.get(id, name) == own
        }
        cells = with_what_they_use(positions[own], old, sheets[own])
        pieces[own] = Work(cells, old.shipped, verdicts)
    return pieces


def with_what_they_use(
    positions: list[int], old: Work, new: NotebookNode
) -> list[NotebookNode]:
    """These cells, and copies of the others that define what the student uses."""
    own = [old.cells[i] for i in positions if is_students(old.cells[i], old.shipped)]
    students_names = set().union(*map(defined_by, own))
    new_names = set().union(*map(defined_by, new.cells))
    wanted = used_by(own) - students_names
    borrowed: dict[int, NotebookNode] = {}
    for position in reversed(range(max(positions, default=0))):
        cell = old.cells[position]
        names = defined_by(cell)
        if not is_students(cell, old.shipped):
            names -= new_names
        if names & wanted and position not in positions:
            borrowed[position] = copy_of(cell)
            wanted |= used_by([cell]) - students_names
    cells = {position: old.cells[position] for position in positions} | borrowed
    return [cells[position] for position in sorted(cells)]


def defined_by(cell: NotebookNode) -> set[str]:
    return names_defined(cell.source) if cell.cell_type == "code" else set()


def copy_of(cell: NotebookNode) -> NotebookNode:
    """It is tagged, so that no update takes it for an answer that must move."""
    copy = deepcopy(cell)
    copy.update(outputs=[], execution_count=None)
    copy.metadata["tags"] = ["copied"]
    return copy


def work_in(notebook: NotebookNode, shipped: set[str]) -> Work:
    verdicts = remembered(notebook) | saved_statuses(notebook.cells)
    return Work(notebook.cells, shipped, verdicts)
