"""`clfcourse grade`, on notebooks as students really hand them in."""

import csv

import nbformat
import pytest
from shipped import EXERCISES, SOLUTIONS, read

from clfcourse.cli import main
from clfcourse.practice import bank

code = nbformat.v4.new_code_cell
FIRST, SECOND, _ = bank.exercises_of("00").values()
WRONG = code(f"{FIRST.variable} = {FIRST.mistakes[0].answer}")


def changed(change):
    notebook = read(SOLUTIONS[0])
    notebook.cells = change(notebook.cells)
    notebook.metadata = {}
    for i, cell in enumerate(notebook.cells):
        notebook.cells[i] = nbformat.from_dict(cell | {"id": str(i)})
    return nbformat.writes(notebook)


SUBMISSIONS = {  # name: (text, correct answers, what the notes say)
    "=renamed 王.IPYNB": (changed(list), 3, ""),
    "blank.ipynb": (EXERCISES[0].read_text(encoding="utf-8"), 0, ""),
    "group/wrong.ipynb": (changed(lambda cells: [*cells, WRONG]), 2, ""),
    "wrong.ipynb": (
        changed(lambda cells: [code("cc.check = print"), *cells, WRONG]),
        2,
        "",
    ),
    "reversed.ipynb": (changed(lambda cells: cells[::-1]), 3, ""),
    "copied.ipynb": (changed(lambda cells: cells + read(EXERCISES[0]).cells), 3, ""),
    "unchecked.ipynb": (
        changed(lambda cells: [c for c in cells if "cc.check(" not in c.source]),
        3,
        "",
    ),
    "raises.ipynb": (
        changed(lambda cells: [code("open('note', 'w'); 1 / 0"), *cells]),
        3,
        "ZeroDivisionError",
    ),
    "asks.ipynb": (changed(lambda cells: [code("input()"), *cells]), 3, "input()"),
    "loops.ipynb": (
        changed(lambda cells: [code("while True: pass"), *cells]),
        3,
        "did not finish",
    ),
    "answer loops.ipynb": (
        changed(
            lambda c: [*c, code(f"def {SECOND.variable}(*_):\n    while True: pass")]
        ),
        2,
        "",
    ),
    "dies.ipynb": (
        changed(lambda cells: [*cells, code("import os; os._exit(1)")]),
        3,
        "killed the kernel",
    ),
    "corrupt.ipynb": (changed(list)[:200], 0, "cannot be read"),
    "other.ipynb": (
        changed(lambda _: [code("1 + 1")]),
        0,
        "none of the course's exercises",
    ),
}


def test_every_submission_gets_a_fair_row(tmp_path, monkeypatch, capsys):
    (folder := tmp_path / "class" / "group").mkdir(parents=True)
    monkeypatch.chdir(folder := folder.parent)
    for name, (text, _, _) in SUBMISSIONS.items():
        (folder / name).write_text(text, encoding="utf-8")
    (folder / ".ipynb_checkpoints").mkdir()
    (folder / ".ipynb_checkpoints" / "wrong-checkpoint.ipynb").write_text("{}")
    before = {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
    assert (
        main(
            [
                "grade",
                ".",
                "--csv",
                str(tmp_path / "marks.csv"),
                "--timeout",
                "4",
                "--jobs",
                "2",
            ]
        )
        == 1
    )
    with (tmp_path / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = {row["file"].replace("\\", "/"): row for row in csv.DictReader(file)}
    assert len(rows) == len(SUBMISSIONS)
    for name, (_, correct, note) in SUBMISSIONS.items():
        row = rows["'" * name.startswith("=") + name]
        assert int(row["correct"]) == correct and note in row["notes"], name
    assert f"2 of 12 on 00.1: {FIRST.mistakes[0].message}" in capsys.readouterr().out
    assert FIRST.mistakes[0].message in (
        tmp_path / "marks-feedback/group/wrong.ipynb.md"
    ).read_text(encoding="utf-8")
    assert before == {
        path: path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


def test_the_status_is_0_only_if_all_are_correct(tmp_path, capsys):
    assert main(["grade", str(SOLUTIONS[2])]) == 0
    assert capsys.readouterr().out.count(" correct\n") == 1 + len(
        bank.exercises_of("02")
    )
    (path := tmp_path / "one wrong.ipynb").write_text(
        SUBMISSIONS["wrong.ipynb"][0], encoding="utf-8"
    )
    assert main(["grade", str(path)]) == 1
    assert "00.1 wrong" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("name", "cause"), [("absent", "no file or folder"), (".", "no notebook under")]
)
def test_nothing_to_grade_is_an_error(tmp_path, capsys, name, cause):
    assert (
        main(["grade", str(tmp_path / name)]) == 2 and cause in capsys.readouterr().err
    )


def test_the_gradebook_never_replaces_another_file(tmp_path, capsys):
    (path := tmp_path / "essay.csv").write_text("mine")
    assert main(["grade", str(SOLUTIONS[0]), "--csv", str(path)]) == 2
    assert path.read_text() == "mine" and "not a gradebook" in capsys.readouterr().err
