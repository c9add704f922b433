"""`clfcourse update`, on copies from 1.0 and from later versions, and on clones."""

import shutil
import subprocess
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import nbformat
import pytest
from handing_in import (
    COURSE_1_0,
    assert_survives_interruption,
    code,
    contents,
    edit,
    old,
    save,
    sheet,
    statuses,
    worked,
)
from shipped import (
    EXERCISES,
    LECTURES,
    ROOT,
    SOLUTIONS,
    file_of,
    named,
    read,
    save_checks,
)

import clfcourse as cc
from clfcourse.classroom import editions
from clfcourse.classroom.files import notebook_bytes, parse_notebook
from clfcourse.classroom.updating.changes import changes_for
from clfcourse.cli import main
from clfcourse.syllabus.lectures import lectures_of, name_of

SHEET = "exercises/16_support_vector_machines.ipynb"
LESSON = "notebooks/07_decision_trees.ipynb"
SHEETS_1_0 = [name for name in COURSE_1_0 if name.startswith("exercises/")]


def sources(content):
    return [cell.source for cell in parse_notebook(content).cells]


def all_updated(name, notebook, course):
    """What an update makes of these files, in a copy that has only one of them."""
    with TemporaryDirectory() as folder:
        save(Path(folder), {name: notebook_bytes(notebook)})
        changes = changes_for(Path(folder), course)
    for change in changes:
        nbformat.validate(parse_notebook(change.content))
    return {change.name: change.content for change in changes}


def updated(name, notebook):
    return all_updated(name, notebook, {name: (ROOT / name).read_bytes()})[name]


def sheets_beside(name):
    files = [lecture.file("exercises") for lecture in lectures_of(name_of(name))]
    return {file: (ROOT / file).read_bytes() for file in files}


@pytest.fixture
def course(tmp_path):
    """A copy made by 1.0. One sheet has answers, and one lesson has a remark."""
    lesson = old(LESSON)
    lesson.cells[3].source += "\nAsk about this."
    only_run = old("notebooks/00_start_here.ipynb")
    only_run.metadata = {"kernelspec": {"name": "mine", "display_name": "Mine"}}
    only_run.cells.append(code(""))
    mine = {
        SHEET: worked(SHEET),
        LESSON: lesson,
        "notebooks/00_start_here.ipynb": only_run,
    }
    few = {name: COURSE_1_0[name] for name in COURSE_1_0 if "/01_" in name}
    save(tmp_path, few | {name: notebook_bytes(mine[name]) for name in mine})
    save(tmp_path, {"exercises/02_confusion_matrix.ipynb": b"{damaged", "my.csv": b"1"})
    return tmp_path


@pytest.mark.parametrize("path", LECTURES + SOLUTIONS + EXERCISES, ids=named)
def test_each_shipped_notebook_knows_its_own_cells(path):
    notebook = read(path)
    saved = dict(notebook.metadata.clfcourse)
    editions.stamp(notebook)
    assert saved == notebook.metadata.clfcourse


def test_every_notebook_of_1_0_is_known_to_be_untouched():
    for name in COURSE_1_0:
        assert updated(name, old(name)) == (ROOT / name).read_bytes()


@pytest.mark.parametrize("name", SHEETS_1_0)
def test_the_answers_of_1_0_are_still_right_and_are_carried_over(name):
    before = statuses(notebook_bytes(worked(name)))
    assert set(before.values()) == {"correct"}
    course = sheets_beside(name)
    after = {}
    for file, content in all_updated(name, worked(name), course).items():
        after |= statuses(content)
        assert len(sources(content)) == len(sources(course[file]))
    assert after == dict.fromkeys(after, "not attempted") | before


@pytest.mark.parametrize("seed", range(40))
def test_whatever_a_student_did_no_cell_of_theirs_is_lost_or_doubled(seed):
    rng = Random(seed)
    name = rng.choice(SHEETS_1_0)
    notebook = worked(name)
    for i in range(8):
        cells = notebook.cells
        cells.insert(rng.randrange(len(cells)), code(f"MINE_{i} = 1"))
        rng.choice(cells).source += f"\n# MINE {i}"
        moved = cells.pop(rng.randrange(len(cells)))
        if rng.random() < 0.5:
            cells.insert(rng.randrange(len(cells)), moved)
    own = [cell.source for cell in notebook.cells if "MINE" in cell.source]
    after = [source for source in sources(updated(name, notebook)) if "MINE" in source]
    assert sorted(after) == sorted(own)


def test_added_cells_keep_their_places_and_a_changed_check_stays_the_last():
    notebook = edit(worked(SHEET), '"16.2", objective', '"16.2", second_try')
    ids = [cell.id for cell in notebook.cells]
    notebook.cells.insert(ids.index("cell-008"), code("second_try = objective"))
    notebook.cells.insert(ids.index("cell-007"), code("helper = 1"))
    notebook.cells.insert(0, nbformat.v4.new_markdown_cell("My name"))
    after = sources(updated(SHEET, notebook))
    start = next(i for i, source in enumerate(after) if source.startswith("## 16.2"))
    starts = [source[:22] for source in after[start + 1 : start + 6]]
    assert starts[:4] == [
        "helper = 1",
        "def objective(w, b, X,",
        "second_try = objective",
        'cc.check("16.2", secon',
    ]
    assert starts[4].startswith("## 16.") and after[0] == "My name"


def test_a_copy_of_this_version_can_be_updated_by_the_next():
    mine = edit(sheet("exercises", "16"), '"margin": ...', '"margin": 0.4')
    newer = edit(sheet("exercises", "16"), "A linear SVM has", "A mended prompt has")
    editions.stamp(newer)
    after = all_updated(SHEET, mine, {SHEET: notebook_bytes(newer)})
    edit(newer, '"margin": ...', '"margin": 0.4')
    assert sources(after[SHEET]) == sources(notebook_bytes(newer))


def test_an_update_backs_up_keeps_all_work_and_can_be_run_twice(course, capsys):
    save_checks(course / SHEET, {"16.5": "c"})
    before = contents(course)
    main(["copy", str(course)])
    assert "An update is waiting" in capsys.readouterr().out
    deeper = file_of("16b", "exercises").relative_to(ROOT).as_posix()
    before[deeper] = (course / deeper).read_bytes()  # two of the answers move there
    assert main(["update", str(course)]) == 0
    said = capsys.readouterr().out
    after = contents(course)

    (backup,) = (course / "backups").iterdir()
    assert contents(backup) | {"my.csv": b"1"} == before
    assert after["notebooks/07_decision_trees_yours.ipynb"] == before[LESSON]
    assert after["exercises/02_confusion_matrix_yours.ipynb"] == b"{damaged"
    assert len([name for name in after if "_yours" in name]) == 2
    for name in LESSON, "notebooks/00_start_here.ipynb":
        assert after[name] == (ROOT / name).read_bytes()
    assert f"{SHEET}: updated, with your 5 cell(s)" in said and "_yours.ipynb" in said
    assert f"{deeper}: updated, with your 2 cell(s)" in said

    assert main(["update", str(course)]) == 0 and contents(course) == after
    main(["copy", str(course)])
    assert "waiting" not in capsys.readouterr().out


def test_saved_verdicts_still_count_as_progress(course):
    solved = old(SHEET.replace("exercises", "solutions"))
    solved.cells = [
        cell for cell in solved.cells if "solution" not in cell.metadata.get("tags", [])
    ]
    save(course, {SHEET: notebook_bytes(solved)})

    def right():
        sheets = cc.progress(course).sheets
        return sorted(id for own in lectures_of("16") for id in sheets[own.name].right)

    assert right() == [f"16.{number}" for number in range(1, 8)]
    main(["update", str(course)])
    assert right() == [f"16.{number}" for number in range(1, 8)]


@pytest.mark.parametrize("n_writes", [0, 3, 8, 9, 10, 11, 12, 13, 14, 15])
def test_an_interrupted_update_loses_nothing(course, monkeypatch, n_writes):
    names = {*contents(course)} - {"my.csv"}
    shipped = {name: (ROOT / name).read_bytes() for name in sorted(names)}
    monkeypatch.setattr(
        "clfcourse.classroom.updating.update.installed_course", lambda: shipped
    )
    assert_survives_interruption(course, n_writes, monkeypatch)


def test_a_copy_without_solutions_stays_without_them(tmp_path, capsys):
    assert main(["copy", str(tmp_path), "--no-solutions"]) == 0
    assert main(["copy", str(tmp_path)]) == main(["update", str(tmp_path)]) == 0
    assert (tmp_path / SHEET).exists() and not (tmp_path / "solutions").exists()
    assert main(["update", str(tmp_path / "docs")]) == 2
    assert "holds no copy" in capsys.readouterr().err


def git(folder, *words):
    author = ["-c", "user.name=A", "-c", "user.email=a@example.org"]
    command = ["git", "-C", folder, *author, *words]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def commit(folder, files):
    save(folder, files)
    git(folder, "add", "--all")
    git(folder, "commit", "--message", "Work")


@pytest.mark.skipif(not shutil.which("git"), reason="git is not on the PATH")
@pytest.mark.parametrize("commits_work", [False, True])
def test_a_git_clone_is_updated_with_one_command(
    tmp_path, monkeypatch, capsys, commits_work
):
    origin, clone = tmp_path / "origin", tmp_path / "clone"
    git(tmp_path, "init", "origin")
    library = {
        ".gitattributes": (ROOT / ".gitattributes").read_bytes(),
        "clfcourse/__init__.py": b"old",
        "clfcourse/gone.py": b"",
        "README.md": b"old",
    }
    commit(origin, library | {name: COURSE_1_0[name] for name in (SHEET, LESSON)})
    # As Git for Windows is set up, it would end the lines with CRLF.
    git(tmp_path, "clone", "--config", "core.autocrlf=true", "origin", "clone")
    work = {SHEET: notebook_bytes(worked(SHEET)), "README.md": b"mine", "my.csv": b"1"}
    (commit if commits_work else save)(clone, work)
    (origin / "clfcourse/gone.py").unlink()
    newer = {name: (ROOT / name).read_bytes() for name in (SHEET, LESSON)}
    commit(origin, newer | {"clfcourse/__init__.py": b"new", "README.md": b"new"})

    (clone / "clfcourse/__init__.py").chmod(0o755)
    mode = (clone / "clfcourse/__init__.py").stat().st_mode
    monkeypatch.chdir(clone)
    assert main(["update"]) == 0
    assert "README.md: you have changed it" in capsys.readouterr().out
    assert contents(clone / "clfcourse") == {"__init__.py": b"new"}
    assert Path("README.md").read_bytes() == b"mine" and Path("my.csv").exists()
    assert Path("clfcourse/__init__.py").stat().st_mode == mode
    assert Path(LESSON).read_bytes() == newer[LESSON]
    assert Path(SHEET).read_bytes() == updated(SHEET, worked(SHEET))
    assert git(clone, "rev-list", "--count", "HEAD") == "2\n"
    assert (
        git(clone, "rev-parse", "HEAD") != git(origin, "rev-parse", "HEAD")
    ) == commits_work

    commit(origin, {"clfcourse/__init__.py": b"newest"})
    assert main(["update"]) == 0
    assert contents(clone / "clfcourse") == {"__init__.py": b"newest"}
    assert Path(SHEET).read_bytes() == updated(SHEET, worked(SHEET))
