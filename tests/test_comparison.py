"""`compare`, the command around it, and the data lab."""

import numpy as np
import pytest
from pytest import approx
from sklearn import metrics
from sklearn.naive_bayes import GaussianNB

import clfcourse as cc
from clfcourse.cli import main
from clfcourse.lab import survey_file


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
    table = cc.compare(
        models, X, y, folds=5, positive="positive", costs={("positive", "negative"): 4}
    )
    assert (
        list(table.index) == ["majority", *models]
        and "k=999" in table.loc["broken", "note"]
    )
    results = {
        name: cc.cross_validate(models[name], X, y, folds=5)
        for name in ("tree", "theirs", "SVM")
    }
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
            "AUC": metrics.roc_auc_score(truth, scores),
            "average precision": metrics.average_precision_score(truth, scores),
            "cost": 4 * np.mean(truth & (said == "negative")),
        }
        assert table.loc[name, list(expected)].to_dict() == approx(expected)
    assert table.loc["tree", ["size", "unit"]].tolist() == [
        cc.DecisionTree().fit(X, y).n_leaves_,
        "leaves",
    ]
    assert table.loc["SVM", "size"] == len(cc.SVM().fit(X, y).support_)
    assert table.loc["tree", "stability"] < table.loc["theirs", "stability"] <= 1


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
    [["--target", "x1"], ["--target", "nothing"], ["--positive", "x"], ["--what"]],
)
def test_an_error_is_one_line(table, capsys, options):
    assert main(["compare", str(table), *options]) == 2
    assert capsys.readouterr().err.count("\n") == 1


def test_a_large_table_is_sampled_and_it_says_so(monkeypatch):
    monkeypatch.setattr(survey_file, "MOST_ROWS", 200)
    found = survey_file.survey(*cc.simulate("diagonal", 5000))
    assert len(found.y) == 200 and "sample of 200 of the 5,000" in repr(found)


def test_the_lab_goes_from_a_path_to_an_explanation(table):
    lab = cc.data_lab(str(table))
    assert (
        "&lt;b&gt;" in lab.panes["preview"].value
        and "<b>" not in lab.panes["preview"].value
    )
    lab.controls["compare"].click()
    assert (
        "AdaBoost" in lab.panes["comparison"].value
        and "OTHERWISE" in lab.panes["comparison"].value
    )
    lab.controls["model"].value, lab.controls["record"].value = "kNN", 7
    assert (
        "Record 7" in lab.panes["explanation"].value
        and "distance" in lab.panes["explanation"].value
    )
    lab.controls["target"].value = "x1"
    assert (
        "regression" in lab.panes["preview"].value and lab.controls["compare"].disabled
    )
    assert lab.panes["comparison"].value == ""
