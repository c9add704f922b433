"""Carrying a student's cells from an old exercise notebook into the new one."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from copy import deepcopy
from typing import NamedTuple

from nbformat import NotebookNode, from_dict

from ...practice.saved import remember, saved_statuses
from ..blanks import CHECK, ID_IN_A_CALL, tagged
from ..editions import fingerprint, number_cells
from ..names import names_defined, names_used

HEADING = re.compile(r"#+ *(\w+\.\d+)\b")
BEFORE_ALL = -1

Role = tuple[str, str]  # what a cell is for, such as ("answer", "16.2")


def is_students(cell: NotebookNode, shipped: Collection[str]) -> bool:
    """`shipped` holds the fingerprints of the course's own cells."""
    is_changed = bool(cell.source.strip()) and fingerprint(cell.source) not in shipped
    return is_changed or tagged(cell, "copied")


class Work(NamedTuple):
    """Some of an old sheet's cells, in order, and their exercises' statuses."""

    cells: list[NotebookNode]
    shipped: Collection[str]
    verdicts: dict[str, str]

    @property
    def own_cells(self) -> list[NotebookNode]:
        return [cell for cell in self.cells if is_students(cell, self.shipped)]

    @property
    def is_blank(self) -> bool:
        return not self.own_cells and not self.verdicts


class Layout:
    """The new notebook, and the place in it of each exercise's cells."""

    def __init__(self, cells: list[NotebookNode]) -> None:
        code = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
        self.id_of_variable = {name: id for id, name in CHECK.findall(code)}
        self.ids = ID_IN_A_CALL.findall(code)
        self.fingerprints = [fingerprint(cell.source) for cell in cells]
        self.place_of: dict[Role, int] = {}
        for place, cell in enumerate(cells):
            for role in self.roles(cell):
                self.place_of.setdefault(role, place)

    def roles(self, cell: NotebookNode) -> list[Role]:
        """A student's cell may have several: an answer and its check, for example."""
        if tagged(cell, "copied"):
            return []
        if cell.cell_type != "code":
            if heading := HEADING.match(cell.source):
                return [("heading", heading[1])]
            if tagged(cell, "links"):
                return [("links", "")]
            return [("title", "")] if cell.source.startswith("# ") else []
        names = names_defined(cell.source)
        roles = [("imports", "")] if "cc" in names else []
        roles += [("answer", id) for v, id in self.id_of_variable.items() if v in names]
        return roles + [("check", id) for id in ID_IN_A_CALL.findall(cell.source)]

    def place(self, cell: NotebookNode) -> int | None:
        """Where the new form of one of the course's own cells is, if it has one."""
        for role in self.roles(cell):
            if role in self.place_of:
                return self.place_of[role]
        if fingerprint(cell.source) in self.fingerprints:
            return self.fingerprints.index(fingerprint(cell.source))
        return None


def merged(works: Sequence[Work], new: NotebookNode) -> NotebookNode:
    """The new notebook, with every cell that the student wrote or changed.

    Such a cell follows the cell that it followed before. If it took the place of a
    blank answer or of a check, it does so again. Saved verdicts are kept too.
    The `works` go from the oldest to the newest.
    """
    result = deepcopy(new)
    layout = Layout(result.cells)
    following: dict[int, list[NotebookNode]] = defaultdict(list)
    replaced: set[int] = set()
    verdicts: dict[str, str] = {}
    for number, work in enumerate(works):
        # After an update that was interrupted, a newer work has these cells already.
        newer = {c.source for other in works[number + 1 :] for c in other.own_cells}
        outdated = {id for other in works[number + 1 :] for id in other.verdicts}
        course_cells = [c for c in work.cells if not is_students(c, work.shipped)]
        own_places = replaced_places(work.own_cells, course_cells, layout)
        for place, cell in placed(work, own_places, layout, result):
            if saved_statuses([cell]).keys() & outdated:
                cell = from_dict(cell | {"outputs": [], "execution_count": None})
            if cell.source not in newer:
                following[place].append(cell)
        replaced |= own_places
        verdicts |= work.verdicts

    cells = list(following[BEFORE_ALL])
    for place, cell in enumerate(result.cells):
        is_gone = place in replaced and cell.cell_type == "code"
        if not is_gone:
            cells.append(cell)
        cells += following[place]
    result.cells = deepcopy(cells)
    number_cells(result.cells)
    remember(result, verdicts)
    return result


def placed(
    work: Work, replaced: set[int], layout: Layout, new: NotebookNode
) -> Iterator[tuple[int, NotebookNode]]:
    """Each cell to keep, and the place that it is to follow.

    The outputs of the course's own cells are put into the new notebook on the way.
    """
    needed = names_that_would_be_lost(work.own_cells, new)
    filled: set[int] = set()
    # What comes from another sheet has no title, and starts after the imports.
    has_title = any(("title", "") in layout.roles(cell) for cell in work.cells)
    place = BEFORE_ALL if has_title else layout.place_of[("imports", "")]
    for cell in work.cells:
        if is_students(cell, work.shipped):
            still_empty = replaced - filled
            first_filled = places_of(cell, layout) & still_empty
            filled |= first_filled
            place = max(first_filled, default=place)
            yield place, cell
            continue
        new_place = layout.place(cell)
        if new_place is not None:
            place = new_place
            keep_outputs(cell, new.cells[place])
        elif tagged(cell, "question"):  # its text has changed, but not its place
            after = new.cells[place + 1 : place + 2]
            if after and tagged(after[0], "question"):
                place += 1
        is_needed = cell.cell_type == "code" and names_defined(cell.source) & needed
        if is_needed:
            yield place, cell


def places_of(cell: NotebookNode, layout: Layout) -> set[int]:
    """The places in the new notebook of the cells that have this cell's roles."""
    roles = [role for role in layout.roles(cell) if role in layout.place_of]
    return {layout.place_of[role] for role in roles if role[0] != "imports"}


def replaced_places(
    own_cells: list[NotebookNode], course_cells: list[NotebookNode], layout: Layout
) -> set[int]:
    """The places whose cell the student has changed, and not only added to."""
    own = {place for cell in own_cells for place in places_of(cell, layout)}
    untouched = {place for cell in course_cells for place in places_of(cell, layout)}
    return own - untouched


def names_that_would_be_lost(
    own_cells: list[NotebookNode], new: NotebookNode
) -> set[str]:
    """The names in the student's code that the new notebook does not define."""
    names = used_by(own_cells)
    for cell in new.cells:
        if cell.cell_type == "code":
            names -= names_defined(cell.source)
    return names


def used_by(cells: list[NotebookNode]) -> set[str]:
    code = [cell.source for cell in cells if cell.cell_type == "code"]
    return set().union(*map(names_used, code))


def keep_outputs(old: NotebookNode, new: NotebookNode) -> None:
    """A student's progress is read from the verdicts that are saved as outputs."""
    would_lose_one = saved_statuses([new]) and not saved_statuses([old])
    if new.cell_type == "code" and old.get("outputs") and not would_lose_one:
        new.outputs = old.outputs
        new.execution_count = old.get("execution_count")
