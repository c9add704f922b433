"""The course outside its checkout, and the script that sets it up."""

import os
import shutil
import subprocess
import sys
import warnings
from zipfile import ZipFile

import pytest
from shipped import EXERCISES, LECTURES, ROOT, SOLUTIONS, file_of

import start
from clfcourse.cli import main

N_FILES = len(LECTURES + EXERCISES + SOLUTIONS) + 1  # and the glossary


def test_copy_never_overwrites(tmp_path, capsys):
    assert main(["copy", str(tmp_path)]) == 0
    (mine := tmp_path / "exercises" / file_of("02").name).write_text("my work")
    (lost := tmp_path / "notebooks" / file_of("03").name).unlink()
    assert main(["copy", str(tmp_path)]) == 0
    assert (
        mine.read_text() == "my work"
        and lost.read_bytes() == file_of("03").read_bytes()
    )
    assert f"1 of the course's files. {N_FILES - 1} were" in capsys.readouterr().out
    assert main(["copy", str(mine)]) == 2


def files_beside_the_code():
    """The data sets, the browser's files and the like, which a wheel must carry."""
    names = {
        path.relative_to(ROOT).as_posix()
        for ending in ("css", "csv", "js", "json", "toml")
        for path in ROOT.glob(f"clfcourse/**/[!.]*.{ending}")
    }
    assert names >= {
        "clfcourse/classroom/earlier_editions.json",
        "clfcourse/datasets/census.csv",
        "clfcourse/display/browser/view.js",
        "clfcourse/lab/browser/upload.js",
    }
    return names


@pytest.mark.slow
def test_the_wheel_alone_lays_out_the_course_and_runs_a_lesson(tmp_path):
    def run(*words):
        environment = os.environ | {
            "PYTHONPATH": str(tmp_path / "site"),
            "PYTHONIOENCODING": "utf-8",
        }
        done = subprocess.run(
            [sys.executable, *words],
            cwd=tmp_path,
            env=environment,
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    run("-m", "build", "--wheel", "--no-isolation", "--outdir", "dist", ROOT)
    with ZipFile(next(tmp_path.glob("dist/*.whl"))) as wheel:
        assert not [
            name
            for name in wheel.namelist()
            if "checkpoint" in name or name.startswith("tests")
        ]
        assert not files_beside_the_code() - set(wheel.namelist())
        wheel.extractall(tmp_path / "site")
    assert str(tmp_path) in run(
        "-c", "from clfcourse.syllabus.lectures import home; print(home())"
    )
    assert f"copied {N_FILES} of" in run("-m", "clfcourse", "copy", "course")
    run("-m", "clfcourse", "copy", "few", "--plan", "day")
    assert (tmp_path / "course/exercises/deeper/07b_c45.ipynb").is_file()
    assert (tmp_path / "course/docs/glossary.md").is_file()
    assert list(tmp_path.glob("site/*.data/data/share/jupyter/lab/settings/*/*.json"))
    run(
        "-m",
        "pytest",
        "--nbval",
        "--nbval-current-env",
        f"course/notebooks/{file_of('00').name}",
    )
    run("-m", "clfcourse", "grade", f"course/solutions/{file_of('00').name}")


@pytest.mark.parametrize(
    "category", [DeprecationWarning, PendingDeprecationWarning, FutureWarning]
)
def test_a_deprecated_call_in_the_package_fails_the_tests(category):
    with pytest.raises(category):
        warnings.warn_explicit("Old.", category, "tree.py", 1, "clfcourse.models.tree")


def test_start_explains_an_old_python(monkeypatch):
    monkeypatch.setattr(sys, "version_info", (3, 9))
    with pytest.raises(SystemExit, match="needs Python 3.11"):
        start.main()


@pytest.mark.slow
def test_start_tries_again_after_a_failed_install_and_then_no_more(
    tmp_path, monkeypatch
):
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    (tmp_path / "requirements.txt").write_text("--no-index\n./absent.whl\n")
    monkeypatch.setattr(start, "PYTHON", tmp_path / start.PYTHON.relative_to(ROOT))
    monkeypatch.setattr(start, "VENV", tmp_path / ".venv")
    monkeypatch.setattr(start, "ROOT", tmp_path)
    with pytest.raises(SystemExit, match="installation failed"):
        start.install("course")
    (tmp_path / "requirements.txt").write_text("--no-index\npip\n")
    start.install("course")
    monkeypatch.setattr(start, "run", lambda *_: pytest.fail("It installed twice."))
    start.install("course")
