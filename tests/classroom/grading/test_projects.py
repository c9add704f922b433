"""The example project, from the master to the import file, for a made-up class."""

import csv
import io
from base64 import b64encode
from copy import deepcopy
from types import SimpleNamespace

import nbformat
import numpy as np
import pandas as pd
import pytest
from handing_in import code, contents, edit, save, zipped
from PIL import Image
from shipped import ROOT, read
from sklearn.metrics import roc_auc_score

import clfcourse as cc
from clfcourse.classroom.files import notebook_bytes
from clfcourse.classroom.grading import command
from clfcourse.classroom.grading.written.answers import text_of
from clfcourse.classroom.grading.written.sheet import MarkSheet
from clfcourse.classroom.students_copy import INVITATION, Item
from clfcourse.cli import main

PROJECT = ROOT / "examples" / "project"
TRAIN = pd.read_csv(PROJECT / "train.csv", index_col="id")
IS_YES = pd.read_csv(PROJECT / "test_labels.csv")["subscribed"] == "yes"
MARKUP = "<script>document.title='x'</script> =1+1 $5 and $6 *not bold*"
MODEL = "scores = cc.NaiveBayes().fit(X, y).predict_proba(X_test)[:, 1]"


@pytest.fixture(scope="module")
def copy(tmp_path_factory):
    folder = tmp_path_factory.mktemp("handout")
    assert main(["assign", str(PROJECT / "project.ipynb"), "--out", str(folder)]) == 0
    assert sorted(contents(folder)) == ["project.ipynb", "test.csv", "train.csv"]
    return read(folder / "project.ipynb")


def rule_for(id):
    sample = TRAIN.iloc[cc.my_numbers(id).permutation(len(TRAIN))[:2000]]
    table = pd.crosstab(sample["earlier_outcome"] == "success", sample["subscribed"])
    found = table.loc[True, "yes"]
    return f"{found} / {table.loc[True].sum()}", f"{found} / {table['yes'].sum()}"


def work(copy, number, id=None, numbers_of=None):
    """A student's files, and the points that p.1 and p.2 should earn."""
    id = f"S{number:04}" if id is None else id
    notebook = deepcopy(copy)
    if id:
        edit(notebook, "student_id = ...", f'student_id = "{id}"')
    precision, recall = rule_for(numbers_of or id or "nobody")
    edit(notebook, '"precision": ...', f'"precision": {precision}')
    edit(notebook, '"recall": ...', f'"recall": {recall}')
    for cell in notebook.cells:
        cell.source = cell.source.replace(INVITATION, f"Answer {number}. {MARKUP}")
    Image.new("RGB", (480, 300), (number * 2, 114, 178)).save(
        png := io.BytesIO(), "PNG"
    )
    figure = {"image/png": b64encode(png.getvalue()).decode()}
    notebook.cells[-1:-1] = [code("")]
    notebook.cells[-2].outputs = [nbformat.v4.new_output("display_data", figure)]

    files = {}
    points = 20  # naive Bayes has an AUC of about 0.76
    if number % 2:
        edit(notebook, "scores = ...", MODEL)
    else:
        edit(notebook, "scores = ...", "raise RuntimeError('A slow model ran.')")
        rng = np.random.default_rng(number)
        scores = IS_YES * (number % 5) / 2.5 + rng.normal(size=len(IS_YES))
        files["scores.csv"] = scores.to_csv(index=number % 4 == 0).encode()
        auc = roc_auc_score(IS_YES, scores)
        points = 10 * sum(auc >= low for low in (0.65, 0.72, 0.78))
    return files | {"project.ipynb": notebook_bytes(notebook)}, points + 10


def hand_in(folder, works):
    files = {
        f"Student {n}_{n}_assignsubmission_file/{name}": content
        for n, own in works.items()
        for name, content in own.items()
    }
    lines = ["Identifier,Full name,ID number,Grade,Maximum Grade,Last modified (grade)"]
    lines += [f"Participant {n},Student {n},s{n:04},,100,-" for n in works]
    save(folder, {"moodle.zip": zipped(files), "sheet.csv": "\n".join(lines).encode()})


def grade(*more):
    key = str(PROJECT / "project.ipynb")
    return main(["grade", "moodle.zip", "--key", key, "--roster", "sheet.csv", *more])


def table(name):
    return pd.read_csv(name, dtype=str, keep_default_na=False)


def imported():
    sheet = table("marks-to-import.csv")
    return dict(zip(sheet["Full name"].str[8:].astype(int), sheet["Grade"]))


@pytest.mark.slow
def test_a_class_of_120(copy, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    made = {n: work(copy, n) for n in range(1, 121)}
    hand_in(tmp_path, {n: files for n, (files, _) in made.items()})
    assert grade() == 1
    sheet = table("marks-written.csv")
    numbers = sheet["student"].str.extract(r"\((\d+)\)")[0].astype(int)
    sheet.assign(mark=numbers % 20).to_excel("typed.xlsx", index=False)
    assert grade("--written", "typed.xlsx") == 1
    assert imported() == {n: str(own + n % 20 * 2) for n, (_, own) in made.items()}


def test_typed_marks_are_merged_and_never_lost(copy, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    made = {n: work(copy, n) for n in (1, 2, 4)}
    works = {n: files for n, (files, _) in made.items()}
    hand_in(tmp_path, works)
    assert grade() == 1
    report = capsys.readouterr().out
    assert "no mark yet" in report and "A slow model ran" not in report
    assert set(imported().values()) == set(table("marks.csv")["points"]) == {""}
    page = (tmp_path / "marks-written" / "p.3.html").read_text()
    assert "<script" not in page and page.count("&lt;script") == page.count("<img") == 3
    assert "same folds" in page and "Double-click" not in page

    # As a German spreadsheet saves it, in another order, with a column of its own
    sheet = table("marks-written.csv")
    sheet["mark"] = ["30,5", "0", "", "20/25", "25", "5"]
    sheet["comment"] = [f"{MARKUP}\n- one; two", "=SUM(A1)", "", "", "", ""]
    sheet["Marker"] = "second"
    text = sheet[::-1].rename(columns=str.title).to_csv(sep=";", index=False)
    save(tmp_path, {"typed.csv": f"Marks\n\n{text}".encode()})
    with monkeypatch.context() as patch:
        patch.setattr(command, "grade_all", lambda files, *_: files and 1 / 0 or [])
        grade("--written", "typed.csv")
    merged = {1: str(made[1][1] + 50.5), 2: str(made[2][1] + 25), 4: ""}
    assert imported() == merged and "p.3: Student 4" in capsys.readouterr().out
    feedback = "".join(
        own.decode()
        for name, own in contents(tmp_path / "marks-feedback").items()
        if name.endswith("html")
    )
    assert "$5 and $6 *not bold*" in feedback and "<script" not in feedback
    assert "<p>=SUM(A1)</p>" in feedback and "same folds" not in feedback
    with open("marks-written.csv", encoding="utf-8-sig", newline="") as file:
        assert not [c for row in csv.reader(file) for c in row if c.startswith("=")]

    # Student 2 hands in other words. Grading again keeps every mark for its answer.
    changed = works[2]["project.ipynb"].replace(b"Answer 2", b"Better", 1)
    hand_in(tmp_path, works | {2: works[2] | {"project.ipynb": changed}})
    grade()
    assert imported() == merged | {2: ""}
    assert "Student 2 (2) on p.3: 0" in capsys.readouterr().out
    hand_in(tmp_path, works)
    grade()
    assert imported() == merged
    assert set(table("marks-written.csv")["Marker"]) == {"second"}

    before = contents(tmp_path)
    sheet.assign(mark="36").to_csv("bad.csv", index=False)
    assert grade("--written", "bad.csv") == 2
    assert "Row 2 of bad.csv" in capsys.readouterr().err
    assert contents(tmp_path).items() >= before.items()


@pytest.mark.parametrize("mark", ["36", "-1", "good", "3/10", "07.Mai"])
def test_a_mark_that_is_no_number_of_the_points_is_refused(mark, tmp_path):
    key = "w0123456789ab"
    save(tmp_path, {"bad.csv": f"answer,mark,comment\n{key},{mark},".encode()})
    sheet = MarkSheet()
    sheet.take(tmp_path / "bad.csv")
    with pytest.raises(ValueError, match=f"Row 2 of .*bad.csv has the mark '{mark}'"):
        sheet.typed_for(SimpleNamespace(item=Item("p.3", 35), keys=[key]))


def test_each_is_marked_on_the_id_that_was_typed(copy, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    indirect = edit(read_from(work(copy, 8)), '"S0008"', '"s" + "0008"')
    works = {
        2: work(copy, 2, id=" s 0002")[0],
        4: work(copy, 4, numbers_of="S0002")[0],
        6: work(copy, 6, id="")[0],
        8: {"a.ipynb": notebook_bytes(indirect)},
        10: work(copy, 2)[0],
    }
    hand_in(tmp_path, works)
    grade()
    marks = table("marks.csv").set_index("student id")["points p.1"].astype(float)
    assert dict(marks) == {"2": 10, "4": 0, "6": 0, "8": 10, "10": 10}
    report = capsys.readouterr().out
    doubts = report.partition("Ids to look at")[2].partition("\n\n")[0].splitlines()[1:]
    assert sorted(map(str.strip, doubts)) == [
        "Student 10 (10) typed s0002.",
        "Student 6 (6) typed no id.",
        "s0002 is used by Student 10 (10); Student 2 (2).",
    ]
    assert "All the code: Student 10 (10); Student 2 (2); Student 4 (4)" in report
    assert "p.2: Student 10 (10); Student 2 (2)\n" in report
    assert "p.4: Student 10 (10); Student 2 (2)\n" in report


def read_from(made):
    return nbformat.reads(made[0]["project.ipynb"].decode(), 4)


def test_an_id_keeps_its_numbers():
    assert list(cc.my_numbers("s1234567").integers(100, size=3)) == [38, 53, 14]
    assert cc.my_numbers(1234).random() == cc.my_numbers("１２３４").random()
    assert cc.my_numbers("0123").random() != cc.my_numbers("123").random()
    for blank in ..., "", " ", None, "...":
        with pytest.raises(ValueError, match="student id"):
            cc.my_numbers(blank)


def prose(text):
    return nbformat.v4.new_markdown_cell(text)


@pytest.mark.parametrize(
    "change",
    [
        lambda question, place: [question, prose(f"{place.source}\n\nOne.\n\nTwo.")],
        lambda question, place: [question, prose("One.\n\nTwo.")],
        lambda question, place: [
            question,
            place,
            prose("One."),
            code("1"),
            prose("Two."),
        ],
        lambda question, place: [
            prose(f"{question.source}\nOne."),
            prose("Two."),
            place,
        ],
        lambda question, place: [prose("**Your answer to p.3**\nOne.\n\nTwo.")],
    ],
)
def test_an_answer_is_found_wherever_it_is_beneath_its_question(copy, change):
    cells = [
        *copy.cells[:-4],
        *change(*copy.cells[-4:-2]),
        *copy.cells[-2:],
        prose("No."),
    ]
    assert text_of(Item("p.3", 1), cells, copy) == "One.\n\nTwo."
    assert text_of(Item("p.4", 1), cells, copy) == "No."
