"""A copy for the class never holds the answers that were typed in the clone."""

import nbformat
import pytest
from shipped import read

from clfcourse.classroom import copying
from clfcourse.cli import main

SHEET = "exercises/01_learn_test_evaluate.ipynb"


def answered(path):
    sheet = read(path)
    blank = next(cell for cell in sheet.cells if cell.source.startswith("accuracies"))
    blank.source = blank.source.replace("...", "8 / 20", 1)
    nbformat.write(sheet, path)


def with_only_an_output(path):
    sheet = read(path)
    check = next(cell for cell in sheet.cells if cell.source.startswith("cc.check("))
    check.outputs = [nbformat.v4.new_output("stream", text="Correct: 0.4")]
    nbformat.write(sheet, path)


def damaged(path):
    path.write_bytes(path.read_bytes()[:-100])


@pytest.mark.parametrize("work", [answered, with_only_an_output, damaged])
def test_a_clones_worked_sheet_is_handed_out_blank(work, tmp_path, monkeypatch):
    clone = tmp_path / "clone"
    assert main(["copy", str(clone)]) == 0
    monkeypatch.setattr(copying, "home", lambda: clone)
    blank = (clone / SHEET).read_bytes()
    work(clone / SHEET)
    worked = (clone / SHEET).read_bytes()

    (tmp_path / "updated/exercises").mkdir(parents=True)
    assert main(["update", str(tmp_path / "updated")]) == 0
    assert main(["copy", str(tmp_path / "copied")]) == 0
    assert main(["copy", str(clone)]) == 0  # as `python start.py` does each time
    assert (tmp_path / "updated" / SHEET).read_bytes() == blank
    assert (tmp_path / "copied" / SHEET).read_bytes() == blank
    assert (clone / SHEET).read_bytes() == worked != blank
