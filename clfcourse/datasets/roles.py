"""What each column is for: the target, numbers, categories, or nothing."""

from collections import Counter

from ..support.arguments import listed, require
from .header import Table
from .options import COLUMN_OPTIONS, Options, named, option


def roles_of(table: Table, options: Options) -> dict[str, str]:
    """For each column that the user has named: text, numbers or drop."""
    headings = table.headings
    choices = [*headings, *filter(None, headings.values())]
    roles: dict[str, str] = {}
    for role in COLUMN_OPTIONS:
        for wanted in getattr(options, role):
            choice = named(wanted, choices, "column")
            # A heading that is used twice stands for all of its columns.
            for name in (name for name in headings if choice in (name, headings[name])):
                require(
                    (roles.get(name), role) != ("text", "numbers"),
                    f"Column {name!r} cannot be both text and numbers.",
                )
                roles[name] = role
    if dropped := [name for name, role in roles.items() if role == "drop"]:
        table.notes.asked.append(f"Left out as you asked: {listed(dropped, 30)}.")

    first = table.column(next(iter(headings)))
    if not headings[first.name] and first.name not in roles:
        labels = [cell for cell in first.cells if cell]
        are_labels = len(set(labels)) == len(labels) > len(first.cells) / 2
        if are_labels and not any("." in label for label in labels):
            roles[first.name] = "drop"  # as pandas and R write them
            note = f"Left out {first.name!r}, which only labels the rows."
            table.notes.unasked.append(note)
    return roles


def target_of(table: Table, wanted: str | None) -> str:
    """By default, the last column that has a heading and is not left out."""
    kept = [name for name in table.positions if table.roles.get(name) != "drop"]
    if wanted is not None:
        target: str = named(wanted, table.positions, "column")
        require(target in kept, f"The target {target!r} cannot be left out.")
        return target
    headed = [name for name in kept if table.headings[name]]
    require(headed, "Every column is left out.")
    return headed[-1]


def check_names(table: Table, target: str) -> None:
    """The user must say what to do with a heading that is empty or used twice."""
    unsettled = [name for name in table.positions if name not in table.roles]
    counts = Counter(table.headings[name] for name in unsettled)
    for name in reversed(unsettled):
        heading = table.headings[name]
        if name == target or (heading and counts[heading] == 1):
            continue
        fault = (
            f"the name {heading!r} is repeated" if heading else f"{name!r} has no name"
        )
        keep = "numbers" if table.column(name).holds_numbers else "text"
        advice = f"Use {option('drop', name)}, or {option(keep, name)} to keep it."
        if table.body.declared is None:
            advice += (
                f" If the header is another row, use {option('header')}. If there is "
                f"none, use {option('header', False)}."
            )
        raise ValueError(f"In the header, {fault}. {advice}")
