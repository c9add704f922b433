"""Answers that a language model wrote from the prompts.

Those for the builds, and for lessons 00 to 19, were written without seeing the bank.

Under natural_answers/, an entry is "= id" and then a right answer. Each line
"! old -> new" after it is a mistake that must be named, and each line "? old -> new"
is one that must be refused without a name.
"""

import math
import re
from collections import Counter
from functools import cache, reduce
from itertools import combinations, product
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import clfcourse as cc
from clfcourse.classroom.grading.assignments import of_sheet
from clfcourse.models.tree import pessimistic_error
from clfcourse.practice.checking import find
from clfcourse.syllabus.lectures import lectures_of

IMPORTED = [cc, math, Counter, reduce, combinations, product, pessimistic_error]
SLIP = re.compile(r"^([!?]) (.*?) -> ?(.*?)(?:  # .*)?$\n?", re.MULTILINE)
ANSWERS = {
    (path.stem, id): (SLIP.sub("", entry), SLIP.findall(entry))
    for path in sorted(Path(__file__).with_name("natural_answers").glob("*.txt"))
    for id, entry in re.findall(
        r"^= (\S+)\n(.*?)(?=^= |\Z)", path.read_text(encoding="utf-8"), re.M | re.S
    )
}


@cache
def notebook_of(file, lesson):
    """The names that a student has, after answering the lesson's sheets."""
    names = {thing.__name__: thing for thing in IMPORTED} | {"np": np, "pd": pd}
    for lecture in lectures_of(lesson):
        exec(of_sheet(lecture.name).imports, names)
    for (own_file, id), (code, _) in ANSWERS.items():
        if own_file == file and id.startswith(f"{lesson}."):
            exec(code, names)
    return names


def verdict(file, id, code):
    names = dict(notebook_of(file, id.partition(".")[0]))
    exec(code, names)
    return cc.check(id, names["f" if code.startswith("def f(") else find(id).variable])


@pytest.mark.slow
@pytest.mark.parametrize("file, id", ANSWERS)
def test_the_right_answer_passes_and_each_slip_is_named(file, id):
    code, slips = ANSWERS[file, id]
    assert slips and verdict(file, id, code).status == "correct"
    for sign, old, new in slips:
        feedback = verdict(file, id, code.replace(old, new.replace("\\n", "\n")))
        assert feedback.status == "wrong", f"{old} -> {new}"
        assert bool(feedback.mistake) == (sign == "!"), f"{old} -> {new}"
