"""A student who worked in a copy of 1.1, in which lesson 07 had one sheet.

student.zip holds the notebooks as that version ran and saved them. In sheet 07, the
answers to 07.2 and 07.4 share a helper, which uses an import that the student added.
"""

from random import Random
from zipfile import ZipFile

import nbformat
import pytest
from handing_in import assert_survives_interruption, code, contents, edit, rows_of, save
from shipped import ROOT, read, save_checks

import clfcourse as cc
from clfcourse.classroom.updating import update
from clfcourse.cli import main
from clfcourse.practice import bank
from clfcourse.syllabus.lectures import lectures

FILES = {name: lectures()[name].file("exercises") for name in ("07", "07b", "07c")}
OLD = FILES["07"]
VERDICTS = {f"07.{n}": "correct" for n in (1, 2, 4, 5, 6, 8)}
VERDICTS |= {"07.3": "wrong", "07.7": "wrong"}


@pytest.fixture
def course(tmp_path, monkeypatch):
    with ZipFile(ROOT / "tests" / "saved_by_1_1" / "student.zip") as archive:
        archive.extractall(tmp_path / "course")
    # The rest of the course would only take time.
    shipped = update.installed_course()
    few = {name: shipped[name] for name in shipped if "/07" in name or "/08" in name}
    monkeypatch.setattr(update, "installed_course", lambda: few)
    return tmp_path / "course"


def saved_verdicts(course):
    sheets = [cc.progress(course).sheets[name] for name in FILES]
    right = {id: "correct" for sheet in sheets for id in sheet.right}
    return right | {id: "wrong" for sheet in sheets for id in sheet.wrong}


def verdicts_when_run(course):
    """Each sheet is run by itself, from the top."""
    found = {}
    for file in FILES.values():
        names = {}
        for cell in read(course / file).cells:
            if cell.source.startswith(("cc.check(", "cc.quiz(")):
                feedback = eval(cell.source, names)
                found[feedback.id] = feedback.status
            elif cell.cell_type == "code" and "results_table" not in cell.source:
                exec(cell.source, names)
    return {id: found[id] for id in found if found[id] != "not attempted"}


def sheets_with(course, text):
    return [
        name
        for name, file in FILES.items()
        for cell in read(course / file).cells
        if text in cell.source
    ]


def test_every_answer_note_and_verdict_follows_its_exercise(course):
    before = contents(course)
    assert saved_verdicts(course) == VERDICTS
    assert main(["update", str(course)]) == 0
    assert saved_verdicts(course) == verdicts_when_run(course) == VERDICTS
    for text, id in {
        "NOTE on missing": "07.2",
        "def gain_with_missing": "07.2",
        "NOTE on pruning": "07.4",
        "def pruned": "07.4",
        "NOTE on scales": "07.6",
        'quiz("07.7"': "07.7",
    }.items():
        assert sheets_with(course, text) == [bank.sheet_with(id)]
    assert sheets_with(course, "My answers") == sheets_with(course, "NOTE on drills")
    assert sheets_with(course, "My answers") == ["07"]
    for file in FILES.values():
        nbformat.validate(read(course / file))
    after = contents(course)
    lecture = "notebooks/07_decision_trees.ipynb"
    assert after[lecture.replace(".ipynb", "_yours.ipynb")] == before[lecture]
    assert main(["update", str(course)]) == 0 and contents(course) == after


def test_another_update_moves_nothing_again(course):
    main(["update", str(course)])
    helpers = sheets_with(course, "def total_of")
    (course / "plan.toml").write_text('lectures = ["01", "07", "07c", "07b"]')
    main(["update", str(course)])
    assert sheets_with(course, "def total_of") == helpers == ["07b", "07c"]
    assert saved_verdicts(course) == verdicts_when_run(course) == VERDICTS


def test_work_moves_even_to_a_sheet_that_the_plan_leaves_out(course):
    (course / "plan.toml").write_text('lectures = ["01", "07"]')
    main(["update", str(course)])
    assert verdicts_when_run(course) == VERDICTS
    assert not (course / "notebooks" / "deeper").exists()


def test_a_student_who_began_the_new_sheet_first_keeps_both_answers(course):
    newer = read(ROOT / FILES["07b"])
    edit(newer, '"07.7", answer="?"', '"07.7", answer="d"')
    save(course, {FILES["07b"]: nbformat.writes(newer).encode()})
    save_checks(course / FILES["07b"], {"07.7": "d"})
    main(["update", str(course)])
    assert sheets_with(course, 'quiz("07.7"') == ["07b", "07b"]
    assert verdicts_when_run(course) == VERDICTS | {"07.7": "correct"}
    assert saved_verdicts(course) == VERDICTS | {"07.7": "correct"}


def test_answers_that_1_1_itself_left_in_the_new_sheet_are_moved(course):
    """As in a git clone, where the first update is made by the old code."""
    answers = [c for c in read(course / OLD).cells if "def best_two_way" in c.source]
    new = read(ROOT / OLD)
    new.cells[2:2] = answers
    for number, cell in enumerate(new.cells):
        cell.id = f"cell-{number:03}"
    save(course, {f"backups/2027-01-01-1/{OLD}": (course / OLD).read_bytes()})
    nbformat.write(new, course / OLD)
    main(["update", str(course)])
    assert saved_verdicts(course) == VERDICTS
    assert verdicts_when_run(course) == {"07.3": "wrong"}


@pytest.mark.parametrize("seed", range(15))
def test_no_cell_is_lost_or_doubled_wherever_it_stood(course, seed):
    rng = Random(seed)
    notebook = read(course / OLD)
    for i in range(8):
        cells = notebook.cells
        cells.insert(rng.randrange(len(cells)), code(f"'MINE {i}'"))
        prose = [cell for cell in cells if cell.cell_type == "markdown"]
        rng.choice(prose).source += f"\n\nMINE too {i}"
        cells.insert(rng.randrange(len(cells)), cells.pop(rng.randrange(len(cells))))
    nbformat.write(notebook, course / OLD)
    main(["update", str(course)])
    after = [
        cell.source for file in FILES.values() for cell in read(course / file).cells
    ]
    own = [cell.source for cell in notebook.cells if "MINE" in cell.source]
    assert sorted(source for source in after if "MINE" in source) == sorted(own)
    assert saved_verdicts(course) == VERDICTS


@pytest.mark.parametrize("n_writes", range(16))
def test_an_interrupted_move_loses_and_doubles_nothing(course, monkeypatch, n_writes):
    assert_survives_interruption(course, n_writes, monkeypatch)


@pytest.mark.parametrize("has_metadata", [True, False])
def test_the_old_sheet_is_graded_on_all_that_it_holds(course, tmp_path, has_metadata):
    if not has_metadata:
        notebook = read(course / OLD)
        del notebook.metadata["clfcourse"]
        nbformat.write(notebook, course / OLD)
    main(["grade", str(course / OLD), "--csv", str(tmp_path / "marks.csv")])
    (row,) = rows_of(tmp_path / "marks.csv").values()
    assert row["correct"] == "6"
    assert row["exercises"] == "9" or not has_metadata
    assert {id: row[f"exercise {id}"] for id in VERDICTS} == VERDICTS


def test_a_deeper_sheet_is_graded_alike_before_and_after_the_update(course, tmp_path):
    def marks(file):
        path = tmp_path / "marks.csv"
        main(["grade", str(course / file), "--lesson", "7C", "--csv", str(path)])
        (row,) = rows_of(path).values()
        return row["correct"], int(row["exercises"])

    assert marks(OLD) == ("1", len(bank.exercises_of("07c")))
    main(["update", str(course)])
    assert marks(FILES["07c"]) == ("1", len(bank.exercises_of("07c")))


def test_a_cell_is_not_copied_for_a_parameter_or_a_comment_of_its_name(course):
    notebook = read(course / OLD)
    notebook.cells.insert(2, code("'MINE'\nwidth = [k for k in (1, 2)]"))
    answer = next(c for c in notebook.cells if "def best_two_way" in c.source)
    answer.source += "\ndef twice(width, k):  # the width\n    return k * width"
    nbformat.write(notebook, course / OLD)
    main(["update", str(course)])
    assert sheets_with(course, "MINE") == ["07"]
    assert sheets_with(course, "def twice") == ["07c"]
