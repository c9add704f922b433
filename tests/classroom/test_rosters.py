"""Canvas's and Moodle's names of files, and their sheets as people save them."""

import contextlib
import csv
import io

import pytest
from handing_in import save, written, zipped


from clfcourse.classroom.grading.rosters import read_roster
from clfcourse.cli import main

CANVAS = [
    [
        "Student",
        "ID",
        "SIS User ID",
        "SIS Login ID",
        "Section",
        "Essay (7)",
        "Lab 0 (8)",
        "Final Score",
    ],
    ["", "", "", "", "", "Manual Posting", "", ""],
    ["    Points Possible", "", "", "", "", "100.00", "15.00", "(read only)"],
    ["Adé, Bo", "101", "007", "bo", "A; B", "88.50", "", "1e3"],
    ['O"Neil, Cy', "102", "008", "cy", "A", "", "4.00", ""],
    ["Wu, Di", "103", "009", "di", "A", "", "EX", ""],
    ["Absent, Ed", "104", "010", "ed", "A", "", "", ""],
]


def as_csv(rows, encoding="utf-8", **dialect):
    csv.writer(text := io.StringIO(), **dialect).writerows(rows)
    return text.getvalue().encode(encoding)


@pytest.mark.parametrize(
    "path, student",
    [
        ("submissions.zip/adebo_101_5551_hw.ipynb", ("Canvas", "101", "adebo", False)),
        ("s.zip/王明_LATE_7_8_01_2_3_a.ipynb", ("Canvas", "7", "王明", True)),
        (
            "cs_1_2_all.zip/bo_101_9_work.zip/x_3_4_y.ipynb",
            ("Canvas", "101", "bo", False),
        ),
        ("term_2026_1_a/bo_101_text.html", ("Canvas", "101", "bo", False)),
        ("LATE_anon_a1B2c_55_hw.ipynb", ("Canvas", "anon_a1B2c", "anon_a1B2c", True)),
        (
            "Bo A_31_assignsubmission_file/a_1_2_b.ipynb",
            ("Moodle", "31", "Bo A", False),
        ),
        (
            "Participant_31_assignsubmission_onlinetext_/a.html",
            ("Moodle", "31", "Participant", False),
        ),
        ("शर्मा_7_8_a.ipynb", ("Canvas", "7", "शर्मा", False)),
        ("class/07_decision_trees.ipynb", None),
    ],
)
def test_a_file_name_says_whose_it_is(path, student):
    assert student_of(path.split("/")) == student


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252"])
@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
@pytest.mark.parametrize("above", [[], [["My class"], []]])
def test_only_the_marks_change(tmp_path, encoding, delimiter, quoting, above):
    dialect = {"delimiter": delimiter, "quoting": quoting}
    content = as_csv([*above, *CANVAS, []], encoding, **dialect)
    save(tmp_path, {"roster.csv": content})
    roster = read_roster(tmp_path / "roster.csv", "lab 0", None)
    assert roster.filled({}) == content
    filled = roster.filled({"101": 1 / 7, "102": 0, "103": 1, "999": 1})
    rows = list(csv.reader(io.StringIO(filled.decode(encoding)), **dialect))
    expected = [list(row) for row in CANVAS]
    expected[3][6], expected[4][6] = "2.14", "0"
    assert rows == [*above, *expected, []]


def test_a_decimal_comma_is_followed(tmp_path):
    header = "identifier,GRADE,Maximum grade,Grade can be changed,Last modified (grade)"
    text = header + '\nParticipant 1,{},"7,50",Yes,-\nParticipant 2,,"7,50",No,-'
    save(tmp_path, {"w.csv": text.format("").encode()})
    filled = read_roster(tmp_path / "w.csv", None, None).filled({"1": 0.5, "2": 1})
    assert filled.decode() == text.format('"3,75"')


@pytest.mark.parametrize(
    "rows, column, cause",
    [
        (CANVAS, None, r"--column .* 'Essay \(7\)', 'Lab 0 \(8\)'"),
        (CANVAS, "Lab 9", "--column"),
        (CANVAS, "ID", "--column"),
        (CANVAS[:1] + CANVAS[3:], "Lab 0 (8)", "--out-of"),
        (CANVAS[:3], "Lab 0", "no students"),
        ([["Name", "Mark"], ["Bo", ""]], None, "neither a Canvas"),
    ],
)
def test_an_unclear_roster_names_what_would_settle_it(tmp_path, rows, column, cause):
    save(tmp_path, {"roster.csv": as_csv(rows)})
    with pytest.raises(ValueError, match=cause):
        read_roster(tmp_path / "roster.csv", column, None)


def test_a_class_goes_from_canvas_and_back(tmp_path, capsys):
    one_right = written("00", "accuracy = 0.85")
    files = {
        "adebo_LATE_101_1_00_start_here.ipynb": one_right,
        "oneilcy_102_2_start-1.ipynb": written("00"),
        "wudi_103_3_a.ipynb": one_right,
        "anon_x1_4_a.pdf": b"x",
    }
    save(tmp_path, {"submissions.zip": zipped(files), "grades.csv": as_csv(CANVAS)})
    words = ["grade", "submissions.zip", "--roster", "grades.csv", "--column", "Lab 0"]
    with contextlib.chdir(tmp_path):
        assert main(words) == 1
        assert main([*words, "--csv", "grades.csv"]) == 2
    expected = [list(row) for row in CANVAS]
    expected[3][6], expected[4][6] = "5", "0"
    assert (tmp_path / "marks-to-import.csv").read_bytes() == as_csv(expected)
    assert (tmp_path / "grades.csv").read_bytes() == as_csv(CANVAS)
    report = " ".join(capsys.readouterr().out.split())
    for line in [
        "off: Adé, Bo (101)",
        "(103) is excused",
        "had 4.00",
        "Absent, Ed (104)",
    ]:
        assert line in report
    assert "nobody in the roster: submissions.zip/anon_x1" in report
