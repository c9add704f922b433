"""`compare`, the survey of a file, and the command around them."""

import sys

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn import metrics
from sklearn.naive_bayes import GaussianNB

import clfcourse as cc
from clfcourse.cli import main
from clfcourse.lab import survey_file
from clfcourse.lab.leaks import leak_warnings
from clfcourse.lab.table_arguments import as_flag


@pytest.fixture
def table(tmp_path):
    X, y = cc.simulate("boxes", 80)
    frame = X.assign(
        ID=range(80), price=y.map({"positive": "<b>", "negative": "$5-$10"})
    )
    frame.to_csv(tmp_path / "mine.csv", index=False)
    return tmp_path / "mine.csv"


def test_every_figure_comes_from_the_same_folds():
    X, y = cc.simulate("wave", 200, noise=0.1)
    models = {
        "tree": cc.DecisionTree(),
        "broken": cc.KNN(k=999),
        "theirs": GaussianNB(),
        "SVM": cc.SVM(),
    }
    costs = {("positive", "negative"): 4, ("negative", "positive"): 1}
    table = cc.compare(models, X, y, folds=5, positive="positive", costs=costs)
    assert (
        list(table.index) == ["majority", *models]
        and "k=999" in table.loc["broken", "note"]
    )
    results = {
        name: cc.cross_validate(models[name], X, y, folds=5)
        for name in ("tree", "theirs", "SVM")
    }
    for name in "tree", "theirs":  # with probabilities, the threshold is 1 / (4 + 1)
        p = results[name].scores_for("positive")
        results[name].predictions[:] = np.where(4 * p > 1 - p, "positive", "negative")
    best = results[table["accuracy"].idxmax()].predictions
    for name, result in results.items():
        said = result.predictions
        scores = result.scores_for("positive")
        truth = y == "positive"
        expected = {
            "accuracy": metrics.accuracy_score(y, said),
            "low": cc.wilson_interval(sum(y == said), 200)[0],
            "p vs best": cc.mcnemar(y, said, best),
            "macro F1": metrics.f1_score(y, said, average="macro"),
            "MCC": metrics.matthews_corrcoef(y, said),
            "precision": metrics.precision_score(truth, said == "positive"),
            "recall": metrics.recall_score(truth, said == "positive"),
            "AUC": np.mean(
                [
                    metrics.roc_auc_score(truth[rows], scores[rows])
                    for rows in result.fold == np.arange(5)[:, None]
                ]
            ),
            "average precision": metrics.average_precision_score(truth, scores),
            "cost": np.mean(np.where(truth, 4, 1) * (said != y)),
        }
        assert table.loc[name, list(expected)].to_dict() == approx(expected)
    assert table.loc["tree", ["size", "unit"]].tolist() == [
        cc.DecisionTree().fit(X, y).n_leaves_,
        "leaves",
    ]
    assert table.loc["SVM", "size"] == len(cc.SVM().fit(X, y).support_)
    assert table.loc["tree", "stability"] < table.loc["theirs", "stability"] <= 1


def test_under_costs_the_model_with_the_better_probabilities_wins():
    models = {"tree": cc.DecisionTree(), "logistic": cc.LogisticRegression()}
    costs = {("poor", "ok"): 15, ("ok", "poor"): 1}
    cost = cc.compare(models, *cc.load("poor_wine"), costs=costs)["cost"]
    assert cost.idxmin() == "logistic" and cost.min() == approx(0.41, abs=0.005)


@pytest.mark.parametrize("n_positives", [2, 5, 15])
def test_the_baseline_ranks_no_worse_than_guessing(n_positives):
    y = np.arange(95) < n_positives
    table = cc.compare({"stump": cc.Stump()}, y[:, None], y, positive=True)
    assert table["AUC"].to_dict() == {"majority": 0.5, "stump": 1}


def test_the_command_says_how_it_read_then_compares_then_gives_rules(table, capsys):
    assert main(["compare", str(table), "--target", "PRICE", "--positive", "<B>"]) == 0
    out = capsys.readouterr().out
    places = [
        out.index(part)
        for part in ("Read 80 records", "identifiers or dates: 'ID'", "AUC", "THEN <b>")
    ]
    assert places == sorted(places) and "Failed" not in out


@pytest.mark.parametrize(
    "options",
    [
        ["--target", "x1"],
        ["--target", "nothing"],
        ["--positive", "x"],
        ["--what"],
        ["--header", "1", "--no-header"],
    ],
)
def test_an_error_is_one_line(table, capsys, options):
    assert main(["compare", str(table), *options]) == 2
    assert capsys.readouterr().err.count("\n") == 1


def test_a_large_table_is_sampled_and_it_says_so(monkeypatch):
    monkeypatch.setattr(survey_file, "MOST_ROWS", 200)
    found = survey_file.survey(*cc.simulate("diagonal", 5000))
    assert len(found.y) == 200 and "sample of 200 of the 5,000" in repr(found)


def test_the_commands_messages_name_its_flags_and_the_flags_work(tmp_path, capsys):
    path = tmp_path / "plain.txt"
    rows = [f"{i}.5 {i % 3} {i} {'ab'[i % 2]}" for i in range(1, 21)]
    path.write_text("\n".join(rows).replace("9.5 0 9", "9.5 lost 9"), encoding="utf-16")
    command = ["compare", str(path)]
    for advice, flags in [
        ("Use --encoding", ["--encoding", "utf-16"]),
        ("use --no-header", ["--no-header", "--separator", "spaces"]),
        ("use --text x2", ["--drop", "X2", "--numbers", "x3"]),
    ]:
        assert main(command) == 2
        assert advice in capsys.readouterr().err
        command += flags
    assert main(command) == 0
    out = capsys.readouterr().out
    assert "Numeric: 'x1', 'x3'." in out and "Left out of the comparison" not in out


@pytest.mark.parametrize("system, quoted", [("linux", "'a b'"), ("win32", '"a b"')])
def test_a_flag_is_quoted_for_the_systems_shell(monkeypatch, system, quoted):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", system)
        flags = as_flag("text", "a b"), as_flag("text", "ab")
    assert flags == (f"--text {quoted}", "--text ab")


def test_the_command_takes_a_sheet_and_a_header_row(tmp_path, capsys):
    with pd.ExcelWriter(tmp_path / "book.xlsx") as book:
        pd.DataFrame({"Cover": []}).to_excel(book, index=False)
        rows = [["size", "y"], [1, "a"], [2, "b"], [3, "a"], [4, "b"]]
        pd.DataFrame(rows, columns=["A", "B"]).to_excel(
            book, sheet_name="Data", index=False
        )
    flags = ["--sheet", "Data", "--header", "2"]
    assert main(["compare", str(tmp_path / "book.xlsx"), *flags]) == 0
    assert "Numeric: 'size'." in capsys.readouterr().out


def test_an_attribute_that_gives_the_class_away_is_named():
    X, y = cc.simulate("boxes", 200)
    refund = y.map({"positive": "paid", "negative": None})
    refund[:2] = "asked"
    X = X.assign(refund=refund, name=[f"n{i}" for i in range(200)])
    (warning,) = leak_warnings(X, y, folds=5)
    assert "'refund' alone predicts" in warning


def test_a_rare_class_alone_is_no_leak():
    X, _ = cc.simulate("boxes", 200)
    y = pd.Series(["rare" if i % 50 == 0 else "usual" for i in range(200)])
    assert leak_warnings(X, y, folds=5) == []


def test_the_size_of_gradient_boosting_is_the_leaves_of_all_its_trees():
    X, y = cc.load("wine")
    stumps = cc.GradientBoosting(n_estimators=4, max_depth=1)
    row = cc.compare({"boosting": stumps}, X, y).loc["boosting"]
    assert (row["size"], row["unit"]) == (4 * 3 * 2, "leaves")  # rounds, classes, sides
