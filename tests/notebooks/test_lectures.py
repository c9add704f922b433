"""How the lectures are saved and declared, and the links between the notebooks."""

import re

import pytest
from lecture_text import write_cells, write_title, written_files
from lecture_times import lecture_minutes
from shipped import (
    EXERCISES,
    LECTURES,
    ROOT,
    SOLUTIONS,
    lecture_of,
    named,
    read,
    sources,
)

import clfcourse as cc
from clfcourse import explore
from clfcourse.classroom.blanks import tagged
from clfcourse.classroom.copying import GLOSSARY
from clfcourse.practice.drills import KINDS
from clfcourse.syllabus.lectures import lectures


def prose_of(path):
    if path.suffix == ".md":
        return path.read_text(encoding="utf-8")
    return "\n".join(sources(path, "markdown"))


@pytest.mark.parametrize("path", LECTURES + SOLUTIONS, ids=named)
def test_a_notebook_is_saved_clean(path):
    notebook = read(path)
    assert notebook.metadata.clfcourse.lesson == lecture_of(path).name
    assert "widgets" not in notebook.metadata and path.stat().st_size < 700_000
    for cell in notebook.cells:
        assert cell.cell_type != "code" or cell.execution_count
        for output in cell.get("outputs", []):
            assert output.output_type != "error" and output.get("name") != "stderr"
            assert not any("widget-view" in kind for kind in output.get("data", {}))
            assert not re.search(
                r"np\.(float64|int64|str_)\(|0x[0-9a-f]{6}|<Axes",
                output.get("data", {}).get("text/plain", ""),
            )
            if "image/png" in output.get("data", {}):
                assert len(output.metadata["image/png"]["alt"]) > 30


@pytest.mark.parametrize("path", LECTURES, ids=named)
def test_each_click_shows_a_cell_and_each_explorer_has_a_picture_of_its_result(path):
    types = [cell.metadata.slideshow.slide_type for cell in read(path).cells]
    assert types[0] == "slide" and set(types) <= {"slide", "fragment", "skip"}
    texts = [cell.source for cell in read(path).cells]
    for i, source in enumerate(texts):
        if re.fullmatch(r"explore\.\w+\(\)", source):
            assert any(f"{source}.still(" in later for later in texts[i + 1 :]), source


def test_the_declared_lectures_are_those_that_are_shipped():
    declared = [ROOT / file for own in lectures().values() for file in own.files]
    assert sorted(declared) == sorted(LECTURES + SOLUTIONS + EXERCISES)


@pytest.mark.parametrize("name", lectures())
def test_a_declaration_names_only_what_there_is(name):
    lecture = lectures()[name]
    earlier = list(lectures())[: list(lectures()).index(name)]
    assert {*lecture.needs, *lecture.recalls} <= set(earlier)
    if lecture.is_core:
        assert all(lectures()[need].is_core for need in lecture.needs)
    assert set(lecture.drills) <= set(KINDS)
    for thing in lecture.code:
        assert cc.source(eval(thing)).code


@pytest.mark.parametrize("path", LECTURES, ids=named)
def test_the_cells_that_the_build_writes_are_there_and_current(path):
    lecture, notebook = lecture_of(path), read(path)
    assert tagged(notebook.cells[-1], "links")
    if lecture.is_taught:
        for tag in "needs", "key-terms":
            assert sum(tagged(cell, tag) for cell in notebook.cells) == 1
        assert any(tagged(cell, "one-page") for cell in notebook.cells)
        assert lecture_minutes(notebook) <= 50  # or it does not fit its hour
    write_title(notebook, lecture.label)
    write_cells(notebook, lecture, lecture.file("notebooks"))
    assert notebook == read(path)


def test_the_tables_and_the_plans_that_the_build_writes_are_current():
    for path, text in written_files():
        assert path.read_text(encoding="utf-8") == text


def test_every_explorer_is_in_a_lecture():
    code = "\n".join(source for path in LECTURES for source in sources(path, "code"))
    assert set(explore.__all__) <= set(re.findall(r"explore\.(\w+)\(\)", code))


@pytest.mark.parametrize(
    "path",
    [*LECTURES, *SOLUTIONS, *EXERCISES, ROOT / "README.md", *ROOT.glob("docs/*.md")],
    ids=named,
)
def test_every_link_resolves(path):
    text = prose_of(path)
    for label, target in re.findall(
        r"\[([^\]]*)\]\((?!https?:)([\w./-]+\.\w+|[\w./-]+/)(?:#[^)]*)?\)", text
    ):
        assert (path.parent / target).exists(), target
        if number := re.match(r"(?:[Ll]e(?:sson|cture) )?(\d\d[a-z]?)\b", label):
            assert target.rpartition("/")[2].startswith(number[1]), (
                f"{label} leads to {target}"
            )
    named_lectures = re.findall(r"[Ll]e(?:sson|cture) (\d\d[a-z]?)\b", text)
    assert set(named_lectures) <= set(lectures())


@pytest.mark.parametrize("path", [*LECTURES, *EXERCISES, ROOT / GLOSSARY], ids=named)
def test_a_link_to_a_heading_has_its_capitals_as_jupyterlab_needs(path):
    for target, anchor in re.findall(r"\]\(([\w./]*)#([^)]+)\)", prose_of(path)):
        text = prose_of(path.parent / (target or path.name))
        headings = re.findall(r"^#+ (.*)", text, re.MULTILINE)
        assert anchor in [heading.replace(" ", "-") for heading in headings]
