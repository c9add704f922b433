"""Whose a file is: the name that Canvas or Moodle gave it, matched against the roster.

What is in doubt goes to nobody.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple
from unicodedata import combining, normalize

from .rosters import CANVAS, Entry, Roster
from .submissions import Owner, Student, Submission

# "Full name_participant_assignsubmission_file", as a folder or in front of a name. For
# group work, the name and the id are the group's.
MOODLE_NAME = re.compile(r"(?P<name>.*?)_(?P<id>\d+)_assignsubmission_[a-z]+_?")
# "name_LATE_user_file_original". What was typed in, and not uploaded, ends with
# "text.html" or "link.html". A group's name may hold digits and _, like the original.
CANVAS_IDS = re.compile(
    r"(?=(?P<all>_(?P<id>\d+)_(?:\d+_(?=.)|(?=(text|link)\.html))))"
)
# Canvas takes these out of a name, so a later number, such as a date, is nobody's id.
NO_CANVAS_NAME = re.compile(r"[ .]|_\d+_|^(LATE_)?anon(_|$)")
NO_GROUP = ("", "Default group")


class Reading(NamedTuple):
    """One way to read a file's name."""

    place: int  # which of the file's places is read
    name: str
    id: str
    rest: str  # what the student called the file; "" for a folder
    is_late: bool = False


def with_owners(files: Sequence[Submission], roster: Roster | None) -> list[Submission]:
    if roster and roster.platform == CANVAS:
        return [replace(one, owner=canvas_owner(one, roster)) for one in files]
    readings = [moodle_reading(one.places) for one in files]
    ids_by_name = defaultdict(set)
    for reading in filter(None, readings):
        ids_by_name[signs_of(reading.name)].add(reading.id)
    return [
        replace(one, owner=moodle_owner(reading, roster, ids_by_name))
        if reading
        else one
        for one, reading in zip(files, readings)
    ]


def owner_of(reading: Reading, entries: Sequence[Entry], **more: bool) -> Owner:
    students = [Student(e.id, e.name, e.is_late or reading.is_late) for e in entries]
    return Owner(tuple(students), reading.place, reading.rest, **more)


def words_of(name: str) -> list[str]:
    """A name without its accents, case and signs, which a platform may have dropped."""
    letters = [c for c in normalize("NFKD", name.casefold()) if not combining(c)]
    return [re.sub(r"\W", "", word) for word in re.split(r"[\s_]+", "".join(letters))]


def signs_of(name: str) -> str:
    """A name with only what Moodle keeps of it in the name of a folder."""
    kept = re.sub(r"""[&<>"`|':\\/]""", "", normalize("NFC", name).replace("_", " "))
    return " ".join(kept.split())


# Moodle


def moodle_reading(places: Sequence[str]) -> Reading | None:
    """The outermost is Moodle's own. Any name inside it is the student's choice."""
    for number, place in enumerate(places):
        if found := MOODLE_NAME.match(place):
            return Reading(number, found["name"], found["id"], place[found.end() :])
    return None


def moodle_owner(
    reading: Reading, roster: Roster | None, ids_by_name: dict[str, set[str]]
) -> Owner | None:
    if roster is None:  # this only names the row of the gradebook
        return Owner((Student(reading.id, reading.name),), reading.place, reading.rest)
    if any(entry.group for entry in roster.entries):
        name = signs_of(reading.name)
        entries = [entry for entry in roster.entries if signs_of(entry.group) == name]
        n_groups = max(len({entry.group for entry in entries}), len(ids_by_name[name]))
        is_certain = entries and n_groups == 1 and name not in NO_GROUP
        return owner_of(reading, entries) if is_certain else None
    for entry in roster.entries:
        if entry.id == reading.id and may_be_one_person(entry.name, reading.name):
            return owner_of(reading, [entry])
    return None


def may_be_one_person(one: str, other: str) -> bool:
    """One may have a middle name that the other lacks, or be hidden from the marker."""
    first, second = (set(words_of(name)) - {""} for name in (one, other))
    return first <= second or second <= first or "participant" in first | second


# Canvas


def canvas_readings(places: Sequence[str]) -> Iterator[Reading]:
    for number, place in enumerate(places):
        for found in CANVAS_IDS.finditer(place) if "." in place else []:
            start = place[: found.start()]
            name = start.removesuffix("_LATE")
            rest = place[found.end("all") :]
            if not NO_CANVAS_NAME.search(name):
                yield Reading(number, name, found["id"], rest, is_late=name != start)


def canvas_owner(file: Submission, roster: Roster) -> Owner | None:
    """The student whose id and name the file has, or else the id alone.

    That is how Canvas names a group's file, which lies at the top of the download.
    """
    entries = {entry.id: entry for entry in roster.entries}
    readings = [own for own in canvas_readings(file.places) if own.id in entries]
    named = [
        r for r in readings if letters_of(r.name) == letters_of(entries[r.id].name)
    ]
    fitting = named or [own for own in readings if own.place == file.top]
    if len({own.id for own in fitting}) != 1:
        return None
    return owner_of(fitting[0], [entries[fitting[0].id]], by_id_alone=not named)


def letters_of(name: str) -> list[str]:
    """They are the same whether the family name comes first or last."""
    return sorted("".join(words_of(name)))
