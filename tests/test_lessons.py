"""The shape that every lesson shares, and the links between the notebooks."""

import re

import pytest
from answers import PICTURE, alt_text, still_of
from key_terms import key_terms
from lecture_times import lecture_minutes
from shipped import EXERCISES, LESSONS, ROOT, SOLUTIONS, named, read, sources

from clfcourse import explore
from clfcourse.practice.bank import sheet_of
from clfcourse.practice.drills import KINDS


@pytest.mark.parametrize("path", LESSONS + SOLUTIONS, ids=named)
def test_a_notebook_is_saved_clean(path):
    notebook = read(path)
    assert notebook.metadata.clfcourse.lesson == sheet_of(path.name)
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


@pytest.mark.parametrize(
    "path", [path for path in LESSONS if path.name[:2] != "00"], ids=named
)
def test_a_lesson_has_its_full_shape(path):
    prose, code = "\n".join(sources(path, "markdown")), "\n".join(sources(path, "code"))
    slides = [
        cell
        for cell in read(path).cells
        if cell.metadata.get("slideshow", {}).get("slide_type") == "slide"
    ]
    assert len(slides) >= 12
    assert prose.count("**Predict:**") >= 2
    # Lesson 19 compares models, and lesson 26 shows another library's code.
    n_explorers = {"19": 1, "26": 0}.get(path.name[:2], 2)
    assert len(re.findall(r"explore\.\w+\(\)", code)) >= n_explorers
    assert "cc.source(" in code or path.name[:2] == "26"
    for part in (
        "## ✗",
        "## Summary",
        "## Key terms",
        "## In the textbooks",
        "## Further reading",
        "**Drills:**",
        f"(../exercises/{path.name})",
    ):
        assert part in prose


@pytest.mark.parametrize("path", LESSONS, ids=named)
def test_each_click_shows_a_cell_and_each_explorer_has_a_picture_of_its_result(path):
    types = [cell.metadata.slideshow.slide_type for cell in read(path).cells]
    assert types[0] == "slide" and set(types) <= {"slide", "fragment", "skip"}
    texts = [cell.source for cell in read(path).cells]
    for i, source in enumerate(texts):
        if re.fullmatch(r"explore\.\w+\(\)", source):
            assert any(f"{source}.still(" in later for later in texts[i + 1 :]), source


@pytest.mark.parametrize("path", LESSONS, ids=named)
def test_the_picture_of_each_answer_is_up_to_date(path):
    for picture in PICTURE.finditer("\n".join(sources(path, "markdown"))):
        assert picture["alt"] == alt_text(still_of(picture["code"]))


@pytest.mark.parametrize("path", LESSONS[1:], ids=named)
def test_the_key_terms_are_the_glossarys_and_the_drills_exist(path):
    prose = sources(path, "markdown")
    assert key_terms(path.name[:2]) in prose
    assert set(re.findall(r'cc\.drill_form\("(\w+)"', "".join(prose))) <= set(KINDS)


def lectures_of(path):
    n = len(lecture_minutes(read(path)))
    return [path.name[:2] + letter for letter in "abcdef"[:n]]


@pytest.mark.parametrize("path", LESSONS[1:], ids=named)
def test_a_lesson_says_how_many_lectures_it_has_and_where_each_ends(path):
    n = len(lectures_of(path))
    prose = sources(path, "markdown")
    word = ["one", "two", "three", "four", "five"][n - 1]
    assert f"takes {word} lecture" in prose[0]
    ends = re.findall(r"End of lecture (\d) of (\d)", "".join(prose))
    assert ends == [(str(i), str(n)) for i in range(1, n)]


def test_the_teaching_plans_add_up():
    guide = (ROOT / "docs/teaching.md").read_text(encoding="utf-8")
    lectures = [lecture for path in LESSONS[1:] for lecture in lectures_of(path)]
    plans = re.findall(r"## .*: (\d+) weeks of (\w+) lectures\n([^#]*)", guide)
    given = []
    for n_weeks, each_week, text in plans:
        weeks = [row.split(", ") for row in re.findall(r"\| \d+ \| (.*?) \|", text)]
        size = {"two": 2, "three": 3}[each_week]
        assert [len(week) for week in weeks] == [size] * int(n_weeks)
        given.append([slot for week in weeks for slot in week if slot[:2].isdigit()])
    core, first_term, second_term = given
    assert first_term + second_term == lectures
    assert core == [lecture for lecture in lectures if lecture in core]


def test_every_explorer_is_in_a_lesson():
    code = "\n".join(source for path in LESSONS for source in sources(path, "code"))
    assert set(explore.__all__) <= set(re.findall(r"explore\.(\w+)\(\)", code))


@pytest.mark.parametrize(
    "path",
    [*LESSONS, *SOLUTIONS, *EXERCISES, ROOT / "README.md", *ROOT.glob("docs/*.md")],
    ids=named,
)
def test_every_link_resolves(path):
    text = (
        path.read_text(encoding="utf-8")
        if path.suffix == ".md"
        else "\n".join(sources(path, "markdown"))
    )
    for label, target in re.findall(
        r"\[([^\]]*)\]\((?!https?:)([\w./-]+\.\w+|[\w./-]+/)(?:#[^)]*)?\)", text
    ):
        assert (path.parent / target).exists(), target
        if number := re.match(r"(?:[Ll]esson )?(\d\d)\b", label):
            assert target.rpartition("/")[2].startswith(number[1]), (
                f"{label} leads to {target}"
            )
    assert set(re.findall(r"[Ll]esson (\d\d)\b", text)) <= {
        lesson.name[:2] for lesson in LESSONS
    }
