"""An exam asks only what the class was taught, and needs no lecture beside it."""

import re

import pytest
from handing_in import contents
from shipped import ROOT, read

import clfcourse as cc
from clfcourse.cli import main
from clfcourse.practice import bank
from clfcourse.practice.exercise import Question


def exam(folder, *options):
    command = ["drills", "--out", str(folder), "--seed", "5", "--questions", "8"]
    assert main([*command, *options]) == 0
    return contents(folder)


def test_an_exam_follows_the_plan_of_the_copy_in_which_it_is_set(tmp_path, monkeypatch):
    of_the_plan = exam(tmp_path / "named", "--plan", "day")
    assert main(["copy", str(tmp_path / "class"), "--plan", "day"]) == 0
    monkeypatch.chdir(tmp_path / "class" / "notebooks")
    assert exam(tmp_path / "inside") == of_the_plan
    assert exam(tmp_path / "other", "--plan", "short") != of_the_plan


@pytest.mark.parametrize("on_a_table", [False, True])
@pytest.mark.parametrize(
    ("plan", "asked"),
    [("short", []), ("core", ["FOIL gain"]), ("full", ["gain ratio", "FOIL gain"])],
)
def test_a_part_is_set_only_if_a_lecture_of_the_plan_teaches_it(
    tmp_path, plan, asked, on_a_table
):
    command = ["drills", "--out", str(tmp_path), "--plan", plan, "--seed", "5"]
    if on_a_table:
        X, y = cc.load("penguins")
        X.join(y).to_csv(tmp_path / "penguins.csv", index=False)
        command += ["--table", str(tmp_path / "penguins.csv")]
    assert main([*command, "--kinds", "information_gain", "rule_quality"]) == 0
    for name in "sheet-01.html", "key.html":
        page = (tmp_path / name).read_text(encoding="utf-8")
        assert [term for term in ("gain ratio", "FOIL gain") if term in page] == asked
    sheet = (tmp_path / "sheet-01.html").read_text(encoding="utf-8")
    assert f"_____ of {2 * (5 + len(asked))}<" in sheet


def test_no_question_points_to_a_lecture_or_to_another_exercise():
    pointer = re.compile(
        r"\b(lecture|lesson|exercise|explorer|the library)", re.IGNORECASE
    )
    questions = [
        exercise
        for sheet in bank.sheets()
        if sheet != "00"  # read alone, and never in an exam
        for exercise in bank.exercises_of(sheet).values()
        if isinstance(exercise, Question)
    ]
    assert len(questions) > 100
    assert [own.id for own in questions if pointer.search(own.markdown)] == []


def test_no_question_rests_on_text_that_only_its_sheet_has():
    headings = []
    for path in (ROOT / "exercises").rglob("*.ipynb"):
        sources = [cell.source for cell in read(path).cells]
        for heading, check in zip(sources, sources[2:]):  # the question is in between
            if check.startswith("cc.quiz(") and not path.name.startswith("00"):
                headings.append(heading.strip())
    assert len(headings) > 100
    assert [text for text in headings if not re.fullmatch("## .*", text)] == []


def test_the_key_adds_up_weights_only_if_there_are_several():
    keys = " ".join(
        cc.drill("adaboost", seed).solution._repr_html_() for seed in range(10)
    )
    errors = re.findall(r"weighted error is ([^<]*)\.", keys)
    assert {"+" in error for error in errors} == {True, False}
    assert all(("+" in error) == ("=" in error) for error in errors)
