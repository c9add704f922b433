"""Input that would give a wrong answer in silence gets an error or a warning."""

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

import clfcourse as cc

LABELS = ["a", "b"] * 4


@pytest.mark.parametrize(
    ("known", "asked"),
    [
        (["1", "2"], [1, 2]),
        (["01", "02"], [1.0, np.nan]),
        (["1", "2"], [1, "2"]),
        (["p", "q"], [7, 8]),
        (["True", "False"], [True, False]),
        (pd.Categorical([1, 2]), ["1", "2"]),
    ],
)
def test_categories_that_come_back_as_another_type_are_refused(known, asked):
    X = pd.DataFrame({"zone": known}).iloc[[0, 1] * 4].reset_index(drop=True)
    network = cc.BeliefNetwork.from_data(X.assign(y=LABELS), [("y", "zone")])
    rules = cc.OneR().fit(X, LABELS)
    for ask in [
        cc.NaiveBayes().fit(X, LABELS).predict,
        cc.KNN().fit(X, LABELS).predict,
        rules.predict,
        lambda X: network.predict_proba(X, "y"),
    ]:
        with pytest.raises(ValueError, match="'zone'.*(text.*numbers|numbers.*text)"):
            ask(pd.DataFrame({"zone": asked}))


def test_a_rule_about_a_number_is_not_put_to_text():
    with pytest.raises(ValueError, match="'zone' holds text.*numbers"):
        cc.Condition("zone", "==", 1).covers(pd.DataFrame({"zone": ["1", "2"]}))


def test_a_category_that_is_merely_new_is_still_skipped():
    model = cc.NaiveBayes().fit([["p"], ["q"]] * 4, LABELS)
    scores = model.predict_proba([["new"], [0], ["p"]])
    assert scores[:2].tolist() == [[0.5, 0.5]] * 2 and scores[2, 0] > 0.5


def uses_of_two_columns():
    X, y = cc.simulate("diagonal", 20)
    model = cc.AdaBoost(n_estimators=2).fit(X, y)
    rule = cc.Rule([cc.Condition("x1", ">", 0.5)], "positive")
    scores = pd.DataFrame(model.predict_proba(X))
    number = (y == "positive") * 1.0
    return [
        (lambda X: cc.Stump().fit(X, y), X),
        (lambda w: cc.Stump().fit(X, y, sample_weight=w), X["x1"]),
        (lambda X: cc.LinearRegression().fit(X, number), X),
        (lambda X: model.score(X, y), X),
        (lambda X: model.margins(X, y), X),
        (lambda X: rule.counts(X, y), X),
        (lambda X: cc.RuleSet([rule]).counted(X, y), X),
        (lambda X: cc.holdout(X, y), X),
        (lambda X: cc.oversample(X, y), X),
        (lambda X: cc.cross_validate(cc.Stump(), X, y, 2), X),
        (lambda predicted: cc.confusion_matrix(y, predicted), y),
        (lambda predicted: cc.mcnemar(y, y, predicted), y),
        (lambda s: cc.roc_curve(y, s, "positive"), X["x1"]),
        (lambda s: cc.pr_curve(y, s, "positive"), X["x1"]),
        (lambda s: cc.multiclass_auc(y, s, model.classes_), scores),
        (lambda predicted: cc.mean_absolute_error(number, predicted), X["x1"]),
    ]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("use", "data"), uses_of_two_columns())
def test_the_same_index_in_another_order_is_warned_of(use, data):
    use(data)
    use(data[::-1].to_numpy() if data.ndim == 1 else data.set_axis(range(50, 70)))
    with pytest.warns(UserWarning, match="same labels in another order") as caught:
        use(data[::-1])
    assert caught[0].filename == __file__


def test_reordered_rows_are_still_matched_by_position():
    y = pd.Series(list("aabb"))
    with pytest.warns(UserWarning, match="by position"):
        assert cc.confusion_matrix(y, y[::-1]).accuracy == 0


@pytest.mark.filterwarnings("error")
def test_numbers_that_numpy_turned_into_text_are_warned_of():
    with pytest.warns(UserWarning, match="'x0' are taken as categories.*DataFrame"):
        cc.NaiveBayes().fit(np.array([[1, "u"], [9, "u"]]), ["a", "b"])
    cc.NaiveBayes().fit(np.array([["p", "u"], ["9", "u"]]), ["a", "b"])
    cc.NaiveBayes().fit(np.array([[1, "u"], [9, "u"]], dtype=object), ["a", "b"])


def test_an_array_with_too_many_columns_is_warned_of():
    model = cc.Stump().fit([[1], [2]], ["a", "b"])
    with pytest.warns(UserWarning, match="2 columns, but the training data had 1"):
        assert model.predict(np.array([[2.0, 0.0]])).tolist() == ["b"]


def test_a_sparse_matrix_that_is_too_large_to_make_dense_is_refused():
    with pytest.raises(ValueError, match="sparse.*limit is 25,000,000"):
        cc.Stump().fit(sparse.eye(6000), np.arange(6000) % 2)


@pytest.mark.parametrize(
    "model",
    [cc.DecisionTree(), cc.Bagging(), cc.SVM(), cc.CN2(), cc.LogisticRegression()],
    ids=repr,
)
def test_thousands_of_classes_in_many_rows_are_refused(model):
    X = np.arange(20_000.0)[:, None]
    with pytest.raises(ValueError, match="3,000 classes in 20,000 rows.*25,000,000"):
        model.fit(X, np.arange(20_000) % 3000)


def test_models_that_need_no_table_of_rows_by_classes_still_take_them():
    X = np.arange(20_000.0)[:, None]
    y = np.arange(20_000) // 7
    for model in cc.KNN(k=1), cc.NaiveBayes():
        assert model.fit(X, y).predict([[73]]).tolist() == [10]
