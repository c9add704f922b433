"""Drills for a class. The quizzes are read back by the rules of their importers."""

import html
import re
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
from handing_in import contents

import clfcourse as cc
from clfcourse.classroom.drill_files.command import kinds_taught
from clfcourse.classroom.drill_files.variants import draw_variants
from clfcourse.classroom.printing import from_markdown
from clfcourse.cli import main
from clfcourse.practice.checking import find
from clfcourse.practice.drills import KINDS
from clfcourse.practice.drills.problem import spelled
from clfcourse.syllabus.plans import chosen_plan, whole_course

VARIANTS = draw_variants(5, 2, kinds_taught(whole_course(), []), whole_course())


def made(folder, *options, seed="5"):
    status = main(["drills", "--out", str(folder), "--seed", seed, *options])
    return status, contents(folder)


def test_sheets_repeat_for_a_seed_need_nothing_else_and_overwrite_nothing(tmp_path):
    def two(folder, seed):
        return made(tmp_path / folder, "--sheets", "2", seed=seed)

    status, files = two("a", "987654")
    names = ["all-sheets.html", "key.html", "sheet-01.html", "sheet-02.html"]
    assert (status, sorted(files)) == (0, [*names, "short-key.html"])
    assert two("b", "987654") == (0, files) != two("c", "2")
    assert two("a", "2") == (2, files)
    everything, key, first, second = (files[name].decode() for name in names)
    assert first.count("<small>Sheet 1</small>") == first.count("<h3>") == len(KINDS)
    assert all(
        re.search("(?s)<article>.*</article>", one)[0] in everything
        for one in (first, second)
    )
    assert not re.search("Answer|987654", everything) and "<mfrac>" in key
    assert not re.search('<script|<link|src=|href="[^#]', everything + key)


def test_the_names_of_many_sheets_sort_in_order(tmp_path):
    _, files = made(tmp_path, "--sheets", "100", "--kinds", "costs")
    assert sorted(files)[2:-1] == [
        f"sheet-{number:03}.html" for number in range(1, 101)
    ]


def test_an_exam_keeps_to_its_plan_and_agrees_with_its_keys(tmp_path, capsys):
    (tmp_path / "p.toml").write_text('lectures = ["01", "07"]')
    options = "--sheets", "6", "--plan", str(tmp_path / "p.toml"), "--questions"
    status, files = made(tmp_path / "exam", *options, "3")
    lines = re.findall(r"<tr><th>\d+</th>(.*)</tr>", files["short-key.html"].decode())
    keys = files["key.html"].decode().split("<h2")[1:]
    assert status == 0 and len(lines) == len(keys) == 6
    for number, (line, key) in enumerate(zip(lines, keys), start=1):
        sheet = files[f"sheet-{number:02}.html"].decode()
        *problems, a, b, c = re.findall("<td>(.*?)</td>", line)
        assert "; ".join(problems) == "; ".join(re.findall(r"Answer: (.*?)\.</p>", key))
        parts = sum(map(int, re.findall(r"\[(\d+) marks?\]", sheet)))
        assert f"of {parts + 3}<" in sheet and "Growing a tree" in sheet
        ids = re.findall(r"\(exercise (.*?)\)", key)
        for id, letter, text in zip(ids, (a, b, c), sheet.split('"question"')[1:]):
            right = find(id).lettered[find(id).solution].text
            assert id[:2] in ("01", "07")
            assert from_markdown(f"**{letter}.** {right}")[3:-5] in text
    assert len({line[-30:] for line in lines}) > 1
    assert made(tmp_path / "x", *options, "99")[0] == 2
    assert made(tmp_path / "x", *options, "0", "--kinds", "roc")[0] == 2
    assert "No lecture of the plan teaches roc" in capsys.readouterr().err


@pytest.mark.parametrize("format", ["html", "moodle"])
def test_ones_own_table_stays_text(format, tmp_path, capsys):
    X, y = cc.load("weather")
    table = X.rename(columns=lambda name: f"<b>{name}}}~#*").assign(play=y + "<i>~}")
    table.to_csv(tmp_path / "t.csv", sep=";", index=False)
    options = "--table", str(tmp_path / "t.csv"), "--format", format, "--sheets", "2"
    status, files = made(tmp_path / "exam", *options, "--kinds", "tree", "knn")
    assert status == 0 and "On your table: tree. The others" in capsys.readouterr().out
    if format == "html":
        assert not any(re.search(b"<[bi]>", own) for own in files.values())
        assert b"&lt;b&gt;" in files["short-key.html"]
    else:
        text = ElementTree.fromstring(files["drills-moodle.xml"])[1].findtext(
            "questiontext/text"
        )
        _, root, _, _ = re.findall(r"\{(.*?)\}", text)
        typed = html.unescape(root.split("~")[0].partition("=")[2]).replace("\\*", "*")
        assert typed in table.columns
    assert made(tmp_path / "x", *options, "--kinds", "roc")[0] == 2


@pytest.mark.parametrize(
    "kind",
    [
        "adaboost",
        "decision_list",
        "roc",
        "break_even",
        "rule_quality",
        "information_gain",
    ],
)
def test_nearly_all_of_a_large_class_get_different_answers(kind):
    (drills,) = draw_variants(1, 120, [kind], chosen_plan("short")).values()
    assert len({tuple(map(spelled, drill.answers)) for drill in drills}) >= 115


def moodle_choices(field):
    """Each choice's credit, its test of an answer, and its feedback.

    After question/type/multianswer/questiontype.php: ~ parts the choices, = or %n%
    gives the credit, # starts the feedback, and : starts a number's margin.
    """
    kind, choices = re.fullmatch(
        r"1:(NUMERICAL|SHORTANSWER):([^{}\n]+)", field
    ).groups()
    for choice in choices.split("~"):
        credit, value, feedback = re.fullmatch(r"(=|%0%)([^#]+)#?(.*)", choice).groups()
        centre, margin = value, None
        if kind == "NUMERICAL":
            centre, margin = map(
                float, re.fullmatch(r"(-?[\d.]+):([\d.]+)", value).groups()
            )
        yield credit == "=", centre, margin, html.unescape(feedback)


def moodle_verdict(field, answer):
    """The first choice that fits decides."""
    for is_right, centre, margin, feedback in moodle_choices(field):
        if answer == centre if margin is None else abs(answer - centre) <= margin:
            return is_right, feedback
    return False, ""


def on_paper(value):
    return value if isinstance(value, str) else round(float(value), 3)


def test_moodle_marks_each_part_and_names_each_mistake(tmp_path):
    status, files = made(tmp_path, "--format", "moodle", "--sheets", "2")
    questions = iter(ElementTree.fromstring(files["drills-moodle.xml"]))
    for kind, drills in VARIANTS.items():
        assert next(questions).findtext("category/text").endswith(f"/{kind}")
        for drill, question in zip(drills, questions):
            assert question.get("type") == "cloze" and question.findtext("name/text")
            fields = re.findall(r"\{(.*?)\}", question.findtext("questiontext/text"))
            for field, part in zip(fields, drill._problem.parts, strict=True):
                assert moodle_verdict(field, on_paper(part.answer)) == (True, "")
                for message, value in part.mistakes.items():
                    assert moodle_verdict(field, on_paper(value)) == (False, message)
    assert status == 0 and next(questions, None) is None


def canvas_accepts(item, answer):
    """After qti/numeric_interaction.rb, in which every range counts as right."""
    if isinstance(answer, str):
        return answer in [own.text for own in item.iterfind(".//{*}varequal")]
    ranges = zip(item.iterfind(".//{*}vargte"), item.iterfind(".//{*}varlte"))
    return any(float(low.text) <= answer <= float(high.text) for low, high in ranges)


def test_canvas_draws_one_variant_of_each_part_and_marks_it(tmp_path):
    first = made(tmp_path, "--format", "qti", "--sheets", "2")
    assert first == made(tmp_path, "--format", "qti", "--sheets", "2") and first[0] == 0
    with ZipFile(tmp_path / "drills-qti.zip") as archive:
        manifest = ElementTree.fromstring(archive.read("imsmanifest.xml"))
        resource = manifest.find(".//{*}resource[@type='imsqti_xmlv1p2']/{*}file")
        quiz = ElementTree.fromstring(archive.read(resource.get("href")))
    idents = [item.get("ident") for item in quiz.iterfind(".//{*}item")]
    assert len(set(idents)) == len(idents)
    groups = quiz.iterfind("{*}assessment/{*}section/{*}section")
    for drills in VARIANTS.values():
        for parts in zip(*(drill._problem.parts for drill in drills), strict=True):
            group = next(groups)
            assert group.findtext(".//{*}selection_number") == "1"
            for item, part in zip(group.iterfind("{*}item"), parts, strict=True):
                question, feedback = (
                    html.unescape(own.text) for own in item.iterfind(".//{*}mattext")
                )
                assert part.ask in question and canvas_accepts(
                    item, on_paper(part.answer)
                )
                for message, value in part.mistakes.items():
                    assert (
                        not canvas_accepts(item, on_paper(value))
                        and message in feedback
                    )
