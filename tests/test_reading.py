"""Tables as people really save them."""

import re

import pandas as pd
import pytest
from sklearn.datasets import load_digits

import clfcourse as cc
from clfcourse.datasets import bundled, cells
from clfcourse.datasets.bundled import ENTRIES

ROWS = [
    "1.5,red,12,yes",
    "2.25,NA,7,no",
    "3,None,,yes",
    "0.5,red,40,no",
    "7.75,blue,3,yes",
    "4.5,blue,9,no",
]
HEADER = "size,colour,age,Buys"
CLEAN = "\n".join([HEADER, *ROWS]) + "\n"
EXPECTED = {
    "size": [1.5, 2.25, 3, 0.5, 7.75, 4.5],
    "colour": ["red", "NA", "None", "red", "blue", "blue"],
    "age": [12, 7, None, 40, 3, 9],
}
SAME = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "tabs": CLEAN.replace(",", "\t"),
    "byte order mark": "\ufeff" + CLEAN,
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "quoted": "\n".join('"' + line.replace(",", '","') + '"' for line in CLEAN.split()),
    "quoted decimal commas": "\n".join(
        '"' + line.replace(",", '","') + '"' for line in CLEAN.split()
    ).replace(".", ","),
    "spaces": CLEAN.replace(",", " , "),
    "empty rows": "\n" + CLEAN.replace("\n", "\n\n,,,\n"),
    "trailing separators": CLEAN.replace("\n", ",,\n"),
    "trailing separators on records": CLEAN.replace("yes", "yes,").replace(
        "no\n", "no,\n"
    ),
    "title": "Customers, spring\n\n" + CLEAN,
    "padded title": "Customers,,,\n" + CLEAN,
    "question mark": CLEAN.replace(",,", ",?,"),
    "n/a": CLEAN.replace(",,", ",n/a,"),
    "totals": CLEAN + "Total,,71,\n",
    "no target": CLEAN + "9.5,red,1,\n",
    "no target, and no separator before it": CLEAN + "9.5,red,1\n",
    "runs of spaces": CLEAN.replace(",,", ",?,").replace(",", "   "),
    "header repeated": CLEAN.replace("0.5,", f"{HEADER}\n0.5,"),
}
REFUSED = [
    (
        CLEAN.replace("40", "40 kg"),
        "Row 5, column 'age': '40 kg' is a number with a unit",
    ),
    (CLEAN.replace("40", '"4,000.5"'), "Row 5, column 'age'.*thousands mark"),
    (CLEAN.replace("40", "forty"), "Row 5, column 'age': 'forty' is not a number"),
    (
        CLEAN.replace("Buys\n", "Buys\ncm,name,years,class\n"),
        "Row 2, column 'size'.*units row or a second header",
    ),
    (CLEAN.replace("age", "size"), "Row 1, columns 1, 3.*duplicate"),
    (CLEAN.replace("0.5,red", "0.5,Red"), "column 'colour'.*only in letter case"),
    ("a;b\n1.234;x\n2.345;y\n", "Row 2, column 'a'.*decimal"),
    ("", "is empty"),
    (HEADER, "no records"),
    ("a,b\nx,1.5\ny,2.5\n", "regression"),
    ('a,b\n1,"x\n2,y\n', "Row 2 .* quotation mark"),
    ("a,b\n1,x\n2,\0y\n", "Line 3 .* NUL byte"),
    ("5.1,3.5,a\n4.9,3.0,b\n", "Row 1 looks like a record.*header=False"),
    (
        "ham\thello there\nspam\twin now\nham\tsee you\nspam\tfree cash",
        "Row 1 looks like a record .'ham'.*header=False",
    ),
    ("cat,1,0,1,a\ndog,1,1,0,b\nhen,0,0,1,a\n", "duplicate.*header=False"),
    (
        CLEAN.replace("0.5,red", "0.5,dark,red"),
        "Row 5 has 5 fields, and the header has 4",
    ),
    (
        "y,plan,age,income\nyes,basic,26,76.9\nno,plus,69.5\nno,plus,3,4\n",
        "Row 3 has 3 fields, and the header has 4",
    ),
    ("Report,2024-03-01\nsize,y\n1,a\n2,b\n3,a\n", "use header=2"),
    ("Report,,2024-03-01\nsize,age,y\n1,2,a\n2,3,b\n", "no name.*use header="),
    ("Body,Body,Shop,Shop\n" + CLEAN, "duplicate.*use header="),
    ("A,B,C,D\n" + CLEAN, "second header.*use header=2"),
    ("x,y\n$5,a\n$7,b\n$9,a\n", "a unit.*numbers=..x"),
]


@pytest.fixture
def saved(tmp_path):
    def save(text, name="table.csv", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return save


def assert_clean(X, y):
    pd.testing.assert_frame_equal(X, pd.DataFrame(EXPECTED), check_dtype=False)
    assert list(X.select_dtypes("number")) == ["size", "age"] and (y.name, list(y)) == (
        "Buys",
        ["yes", "no"] * 3,
    )


@pytest.mark.parametrize("text", SAME.values(), ids=list(SAME))
def test_the_same_result_as_a_clean_file(saved, text):
    assert_clean(*cc.read_table(saved(text, "表 1.CSV"), target=" buys "))


def notes_of(X):
    return "\n".join(X.attrs["notes"])


def lines(header, rows):
    return "\n".join([header, *rows])


def test_a_workbook_with_a_title(tmp_path):
    with pd.ExcelWriter(tmp_path / "book.xlsx") as book:
        pd.DataFrame([["Customers"]]).to_excel(book, header=False, index=False)
        pd.DataFrame(EXPECTED).assign(Buys=["yes", "no"] * 3).to_excel(
            book, startrow=2, startcol=1, index=False
        )
    assert_clean(
        *cc.read_table((tmp_path / "book.xlsx").rename(tmp_path / "BOOK.XLSX"))
    )


@pytest.mark.parametrize(
    ("text", "message"), REFUSED, ids=[message for _, message in REFUSED]
)
def test_a_doubtful_file_is_refused_with_the_place_and_the_cause(saved, text, message):
    target = "y" if text.startswith("y,") else None
    with pytest.raises(ValueError, match=message):
        cc.read_table(saved(text), target)


def test_the_options_settle_a_doubt(saved):
    path = saved("a;b\n1.234;x\n2.345;y\n")
    assert [cc.read_table(path, decimal=mark)[0]["a"][0] for mark in ".,"] == [
        1.234,
        1234,
    ]
    assert cc.read_table(path, text=["A"])[0]["a"][0] == "1.234"


@pytest.mark.parametrize(
    ("encoding", "word"), [("gbk", "红色"), ("cp1252", "grün"), ("utf-16", "красный")]
)
def test_another_encoding_must_be_named(saved, encoding, word):
    path = saved(CLEAN.replace("red", word), encoding=encoding)
    with pytest.raises(ValueError, match="Use encoding=.*'gbk', 'cp1252' or 'utf-16'"):
        cc.read_table(path)
    assert cc.read_table(path, encoding=encoding)[0]["colour"][0] == word


def test_identifiers_dates_and_rows_with_no_target_are_reported(saved):
    rows = [
        f"P{i},2024-03-{i + 1:02},{i % 5},{'ab'[i % 2] if i else ''}" for i in range(20)
    ]
    X, _ = cc.read_table(saved("\n".join(["patient,seen,dose,class", *rows])))
    assert list(X) == ["patient", "seen", "dose"] and X.attrs["unsuitable"] == [
        "patient",
        "seen",
    ]
    assert "Left out row 2 with no value for the target 'class'." in X.attrs["notes"]


def test_an_unknown_target_lists_the_columns(saved):
    with pytest.raises(ValueError, match="Did you mean 'colour'"):
        cc.read_table(saved(CLEAN), target="color")


def test_a_file_over_the_limit_is_refused(tmp_path):
    with (tmp_path / "large.csv").open("wb") as file:
        file.truncate(cells.MOST_BYTES + 1)
    with pytest.raises(ValueError, match="limit is 50 MB"):
        cc.read_table(tmp_path / "large.csv")


@pytest.mark.parametrize("name", [name for name in ENTRIES if name != "concrete"])
def test_the_bundled_files_read_as_they_load(name):
    X, y = cc.read_table(bundled.Path(bundled.__file__).with_name(f"{name}.csv"))
    assert "header" not in notes_of(X)
    pd.testing.assert_frame_equal(
        X.join(y), pd.concat(cc.load(name), axis=1), check_dtype=False
    )


def test_the_digits_are_those_of_scikit_learn():
    for ours, theirs in zip(cc.load("digits"), load_digits(return_X_y=True)):
        assert ours.to_numpy().tolist() == theirs.tolist()


def test_the_messages_are_a_table_with_one_column_of_text():
    X, y = cc.load("sms")
    assert X.shape == (5574, 1) and (y == "spam").sum() == 747
    assert all(isinstance(text, str) for text in X["text"])


def test_header_names_a_row_or_says_that_there_is_none(saved):
    assert_clean(*cc.read_table(saved("A,B,C,D\n\n" + CLEAN), header=3))
    X, y = cc.read_table(saved("My table\n" + "\n".join(ROWS)), header=False)
    assert [*X, y.name] == ["x1", "x2", "x3", "x4"]
    assert X["x1"].tolist() == EXPECTED["size"]
    assert "Skipped row 1" in notes_of(X)
    X, _ = cc.read_table(saved("0.5,1.5,a\n1,2,a\n3,4,b\n"), header=1)
    assert list(X) == ["0.5", "1.5"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"header": 0}, "header=False"),
        ({"header": True}, "whole number"),
        ({"header": 99}, "Row 99 is empty"),
        ({"sheet": "Data"}, "no sheet to choose"),
        ({"separator": ":"}, "separator must be"),
        ({"target": "age", "drop": "age"}, "cannot be left out"),
        ({"text": "age", "numbers": "age"}, "both text and numbers"),
    ],
)
def test_an_option_that_cannot_apply_is_refused(saved, options, message):
    with pytest.raises(ValueError, match=message):
        cc.read_table(saved(CLEAN), **options)


@pytest.mark.parametrize(
    ("text", "note"),
    [
        (
            "text,spam\nsee you,ham\nwin now,spam\n",
            "If it is a record, use header=False",
        ),
        ("Plants,May\nlight,y\nsun,a\nsun,b\nshade,a\nsun,b\n", "use header=2"),
        (
            lines("item,n,y", ["pen,1,a", '"big,1,a', *["pen,2,b"] * 40, 'tv 32",3,a']),
            "Row 3 has a quoted cell that spans 42 lines",
        ),
        ("n,y\n01,a\n1,b\n2,a\n", "'01' and '1' are read as the same number"),
        ("n,y\n12345678901234567,a\n5,b\n", "the last may be rounded.*text="),
        (
            "c,n,y\nred,1,a\nred,2,b\nred,3,a\nblue,4,b\nSource: us,,checked\n",
            "Only one record has the class 'checked': row 6",
        ),
        (
            "a,b,y\n1,2,u\n3,u\n4,5,v\n",
            "Left out row 3.*2 fields, and the header has 3",
        ),
        ("a,y,b,\n1,u,2,\n3,v,\n4,v,5,\n", "Most rows have 4 fields, but not row 3"),
        (lines("x,y", [f"1,{i % 26}" for i in range(260)]), "If they are quantities"),
    ],
    ids=range(9),
)
def test_a_doubt_that_does_not_stop_the_reading_gets_a_note(saved, text, note):
    X, _ = cc.read_table(saved(text), "y" if ",y," in text else None)
    assert re.search(note, notes_of(X))


def test_a_clean_file_gets_only_the_overview(saved):
    assert len(cc.read_table(saved(CLEAN))[0].attrs["notes"]) == 4


def test_separator_settles_which_mark_parts_the_columns(saved):
    path = saved("a b y\n1,5  2\t\tu\n2,5 3\tv\n3,5 4\tv\n")
    X, y = cc.read_table(path, separator=" ")
    assert X.to_dict("list") == {"a": [1.5, 2.5, 3.5], "b": [2, 3, 4]}
    assert list(y) == ["u", "v", "v"]


@pytest.mark.parametrize(
    "values", [["A/5 21171", "113803", "PC 17599", "373450"], ["2", "3", "4", "5more"]]
)
@pytest.mark.parametrize("repeats", [1, 10])
def test_many_words_among_numbers_make_categories(saved, values, repeats):
    rows = [f"{value},{label}" for value, label in zip(values, "abab")] * repeats
    X, _ = cc.read_table(saved(lines("code,y", rows)))
    assert X["code"].tolist() == values * repeats
    assert "Column 'code' is read as categories" in notes_of(X)


def test_one_message_lists_every_faulty_column_and_each_option_mends_one(saved):
    rows = [f"{i},{i},{i},${i},{'ab'[i % 2]}" for i in range(1, 30)]
    path = saved(lines("a,b,c,d,y", [*rows, "x,lost,z,-$4,a"]))
    with pytest.raises(ValueError, match="(?s)'a': 'x'.*'b': 'lost'.*'c': 'z'.*'d'"):
        cc.read_table(path)
    X, _ = cc.read_table(path, text="a", numbers=["b", "d"], drop="c")
    assert X.iloc[-2].to_dict() == {"a": "29", "b": 29, "d": 29}
    assert pd.isna(X["b"].iloc[-1]) and X["d"].iloc[-1] == -4
    assert "read as missing (1 in all): 'lost'" in notes_of(X)


def test_what_a_classifier_would_only_memorise_is_named(saved):
    rows = [
        f"{7 * max(i, 1)},{5000 + i},call me at {i},{i * i},{'ab'[i % 2]}"
        for i in range(12)
    ]
    rows[1] = rows[1].replace("call me at 1", "Call me at 0")
    X, _ = cc.read_table(saved(lines("id,Customer,message,area,y", rows)))
    assert X.attrs["unsuitable"] == ["id", "Customer", "message"]
    assert "'Customer' looks like identifiers" in notes_of(X)
    assert "'message' looks like free text" in notes_of(X)


@pytest.mark.parametrize(
    ("last", "n_records"),
    [
        ("average,3,yes", 5),
        ("average,,yes", 5),
        ("average,9,7", 5),
        ("Total,12,", 4),
        ("Total,12,4", 4),
        ("Total,12,4\nMean,3,4", 4),
        (",50,\nMean,3,4", 4),
    ],
)
@pytest.mark.parametrize("target", ["y", "grade"])
def test_a_row_is_not_dropped_for_one_word(saved, last, n_records, target):
    text = "grade,n,y\ngood,1,yes\nbad,2,no\ngood,4,no\nbad,5,yes\n" + last
    assert len(cc.read_table(saved(text), target)[1]) == n_records


def test_ages_are_no_classes_unless_the_user_says_so(saved):
    path = saved(lines("x,age", [f"{i % 7},{18 + i % 53}" for i in range(400)]))
    with pytest.raises(ValueError, match="regression.*text="):
        cc.read_table(path)
    assert cc.read_table(path, text="age")[1].nunique() == 53


def test_a_very_long_cell_is_read(saved):
    long = "1" * 140_000 + "x" * 20
    X, _ = cc.read_table(saved(f"note,y\n{long},a\nshort,b\n"))
    assert X["note"].tolist() == [long, "short"]


def test_a_missing_file_names_the_folder_that_was_searched(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(ValueError, match=re.escape(f"in the folder {tmp_path}")):
        cc.read_table("mine.csv")
