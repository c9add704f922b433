"""Which of a master's files are handed out, and assigning a homework again."""

from pathlib import Path

import nbformat
import pytest
from handing_in import MASTER, code, contents, edit, rows_of, save
from shipped import read

from clfcourse.classroom.blanks import is_explanation
from clfcourse.classroom.files import notebook_bytes
from clfcourse.classroom.named_files import files_named
from clfcourse.cli import main

prose = nbformat.v4.new_markdown_cell
FILES = ["labels.csv", "my labels.csv", "a/labels.csv", "b/labels.csv", "b/x.csv"]
FILES += ["tools.py", "kit/__init__.py", "kit/a.py", "kit/key.py", "hw2.ipynb", "data"]


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    "cell, names",
    [
        (prose("Read **labels.csv**."), ["labels.csv"]),
        (prose("读取labels.csv文件"), ["labels.csv"]),
        (prose("Read `my labels.csv`."), ["my labels.csv"]),
        (prose("[Here](./my%20labels.csv)"), ["my labels.csv"]),
        (prose("Read a/labels.csv, and b."), ["a/labels.csv"]),
        (prose("The data: old_labels.csv, labels.csv.gz, c/labels.csv"), []),
        (prose("Next week: hw2.ipynb"), []),
        (code("x = ...  # from labels.csv"), ["labels.csv"]),
        (code("!head labels.csv"), ["labels.csv"]),
        (code('open(Path.cwd() / "labels.csv")'), ["labels.csv"]),
        (code(r'open("a\\labels.csv")'), ["a/labels.csv"]),
        (code('open(os.path.join("a", "labels.csv"))'), ["a/labels.csv"]),
        (code('A = "a"\nopen(f"{A}/labels.csv")'), ["a/labels.csv"]),
        (
            code('Path("a") / "labels.csv", Path("b") / "x.csv"'),
            ["a/labels.csv", "b/x.csv"],
        ),
        (code('open(f"{name}.csv"), os.listdir("b"), glob("*")'), []),
        (code("import tools as t"), ["tools.py"]),
        (code("from kit import a"), ["kit/__init__.py", "kit/a.py"]),
    ],
    ids=lambda own: getattr(own, "source", ""),
)
def test_only_what_a_cell_names_is_handed_out(tmp_path, cell, names):
    save(tmp_path, dict.fromkeys(FILES, b""))
    assert sorted(files_named([cell], tmp_path)) == names


@pytest.mark.parametrize("start", ["**Why.**", "**Why:**", "**why**:", " __Why.__"])
def test_an_explanation_is_hidden_however_it_is_typed(start):
    assert is_explanation(prose(f"{start} Because."))
    assert not is_explanation(prose("**Why?** Explain your answer."))


def assign(*cells, **files):
    """Assign the example, with these cells added, and these .txt files beside it."""
    master = read(MASTER)
    master.cells += cells
    beside = {f"{name}.txt": content for name, content in files.items()}
    save(Path(), beside | {"hw.ipynb": notebook_bytes(master)})
    return main(["assign", "hw.ipynb", "--out", "out"])


def test_a_private_file_or_module_is_out_of_a_submissions_reach(capsys):
    save(Path(), {"answers.py": b"N = 7"})
    cells = [
        "### BEGIN SOLUTION\nimport answers\nn = int(open('key.txt').read())\n"
        "### END SOLUTION",
        'cc.ByHand(id="hw1.4", variable="n", solution=n)',
    ]
    assert assign(*map(code, cells), key=b"7") == 0
    assert list(contents(Path("out"))) == ["hw.ipynb"]
    assert "key.txt stays private" in capsys.readouterr().out
    tries = {
        "file.ipynb": "n = int(open('key.txt').read())",
        "module.ipynb": "from answers import N as n",
    }
    for name, source in tries.items():
        notebook = read("out/hw.ipynb")
        notebook.cells.append(code(source))
        save(Path(), {name: notebook_bytes(notebook)})
    main(["grade", ".", "--key", "hw.ipynb", "--csv", "marks.csv"])
    for row in map(rows_of("marks.csv").get, tries):
        assert row["points"] == "0.0" and "copy does not name" in row["notes"]


def points_for(*sources):
    notebook = read("out/hw.ipynb")
    notebook.cells += map(code, sources)
    save(Path(), {"a.ipynb": notebook_bytes(notebook)})
    main(["grade", "a.ipynb", "--key", "hw.ipynb", "--csv", "marks.csv"])
    return float(rows_of("marks.csv")["a.ipynb"]["points"])


@pytest.mark.parametrize("init", [{}, {"kit/__init__.py": b""}])
def test_a_package_holds_only_the_modules_that_are_handed_out(init):
    modules = {"key": b"N = 7", "shared": b"class Leaf: pass", "later": b"N = 7"}
    save(Path(), init | {f"kit/{name}.py": own for name, own in modules.items()})
    cells = [
        "from kit.shared import Leaf  # and see kit/later.py",
        "### BEGIN SOLUTION\nfrom kit import key\nn = key.N\n### END SOLUTION",
        'cc.ByHand(id="hw1.4", variable="n", solution=n)',
        "def is_leaf(node):\n    return isinstance(node, Leaf)  # SOLUTION",
        'cc.InCode(id="hw1.5", variable="is_leaf", solution=is_leaf, points=2, '
        "cases=[(Leaf(),), (1,)])",
    ]
    assert assign(*map(code, cells)) == 0
    assert points_for("from kit import key\nn = key.N") == 0
    right = "is_leaf = lambda node: isinstance(node, Leaf)"
    assert points_for("from kit import later\nn = later.N", right) == 3


@pytest.mark.parametrize(
    "case, names",
    [("['a.txt']", "x"), ("{1: 'a.txt'}", "x.values()"), ("'d'", "glob(x + '/*')")],
)
def test_a_function_gets_the_files_that_a_case_names_in_any_form(case, names):
    save(Path(), {"d/b.txt": b"7"})
    answer = f"def f(x):\n    return [open(name).read() for name in {names}]"
    cells = [
        "from glob import glob",
        f"{answer}  # SOLUTION",
        f'cc.InCode(id="hw1.4", variable="f", solution=f, cases=[({case},)])',
    ]
    assert assign(*map(code, cells), a=b"7") == 0
    assert list(contents(Path("out"))) == ["hw.ipynb"] and points_for(answer) == 1


def test_a_module_that_is_handed_out_must_work_without_private_files(capsys):
    save(Path(), {"tools.py": b"TEXT = open('a.txt').read()"})
    assert assign(code("import tools"), a=b"") == 2
    assert "does not name" in capsys.readouterr().err
    assert assign(code("import tools  # it reads a.txt"), a=b"") == 0


def test_a_copy_that_needs_a_file_that_it_does_not_name_is_refused(capsys):
    cell = code('for name in ["a"]:\n    open(f"{name}.txt")')
    assert assign(cell, a=b"") == 2 and "does not name" in capsys.readouterr().err
    assert assign(cell, prose("You need a.txt."), a=b"") == 0


def test_assigning_again_replaces_only_what_is_unchanged(capsys):
    assert assign(prose("Raed a.txt and b.txt."), a=b"1", b=b"1") == 0
    assert assign(prose("Read a.txt."), a=b"2") == 0
    handout = contents(Path("out"))
    assert sorted(handout) == ["a.txt", "hw.ipynb"] and handout["a.txt"] == b"2"
    assert b"Read a.txt" in handout["hw.ipynb"]

    changed = notebook_bytes(edit(read("out/hw.ipynb"), "Read a.txt", "My change"))
    for mine in {"a.txt": b"mine"}, {"hw.ipynb": changed}:
        save(Path("out"), handout | mine)
        assert assign(prose("See a.txt."), a=b"3") == 2
        assert "changes of yours" in capsys.readouterr().err
        assert contents(Path("out")) == handout | mine
