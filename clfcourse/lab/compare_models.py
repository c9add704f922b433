"""Several classifiers on the same folds, by accuracy and by other criteria."""

import warnings
from collections.abc import Mapping
from dataclasses import replace
from itertools import combinations
from time import process_time
from typing import Any

import numpy as np
import pandas as pd

from ..display.progress_bar import progress_bar
from ..evaluation.confusion import Costs, cost_matrix
from ..evaluation.curves import pr_curve
from ..evaluation.measures import f_score, precision, recall
from ..evaluation.significance import mcnemar
from ..evaluation.validation import (
    CrossValidation,
    check_can_cross_validate,
    cross_validate,
    fixed_seed,
    wilson_interval,
)
from ..fitting import Dataset, fit_copy
from ..models.baseline import Majority
from ..support.arguments import require
from ..support.arrays import Data, Floats
from ..support.labels import class_position
from ..support.markup import Report

RESAMPLES = 4
ALWAYS = ["accuracy", "low", "high", "p vs best", "macro F1", "MCC", "G-mean"]
FOR_POSITIVE = ["precision", "recall", "AUC", "average precision"]
OTHER_CRITERIA = ["fit seconds", "predict seconds", "size", "unit", "stability", "note"]


def compare(
    models: Mapping[str, Any],
    X: Data,
    y: Data,
    folds: int = 10,
    positive: Any = None,
    costs: Costs | None = None,
    random_state: int | None = 0,
    progress: bool = True,
) -> pd.DataFrame:
    """Cross-validate each of {name: model} on the same folds.

    The result has a row for each model, and one for the majority baseline.

    `low` and `high` are the accuracy's 95% Wilson interval, and `p vs best` is
    McNemar's test against the most accurate row. That row was chosen on the same folds,
    so confirm a difference on a test set. `AUC` is the mean over the folds.

    With `costs`, a model that has probabilities takes the decision of least expected
    cost, and its row describes those decisions. `cost` is for each record.

    The times are CPU seconds to fit to all the records and to predict them all, and
    `size` counts that model's parts, in the given `unit`. `stability` is how often
    models fitted to different bootstrap samples agree on held-out records. A model that
    fails has its reason under `note`. With `progress`, a long wait shows a bar.

    >>> from clfcourse import NaiveBayes, load
    >>> compare({"Bayes": NaiveBayes()}, *load("wine"))["accuracy"].round(2).to_dict()
    {'majority': 0.4, 'Bayes': 0.98}
    """
    table, _ = judge(models, X, y, folds, positive, costs, random_state, progress)
    return table


def judge(
    models: Mapping[str, Any],
    X: Data,
    y: Data,
    folds: int,
    positive: Any = None,
    costs: Costs | None = None,
    random_state: int | None = 0,
    progress: bool = True,
) -> tuple[pd.DataFrame, dict[str, CrossValidation]]:
    """The table of `compare`, and the answers of each model that did not fail."""
    require(
        isinstance(models, Mapping),
        'models must be a dict, such as {"tree": cc.DecisionTree()}.',
    )
    data = Dataset.of(X, y)
    check_can_cross_validate(data, folds)
    classes, labels = data.classes, data.y
    require(len(classes) > 1, "y has only one class, so there is nothing to compare.")
    if positive is not None:
        class_position(positive, classes)
    prices = None if costs is None else cost_matrix(costs, classes)
    if not any(isinstance(model, Majority) for model in models.values()):
        name = "majority baseline" if "majority" in models else "majority"
        models = {name: Majority(), **models}
    seed = fixed_seed(random_state)  # all the models must get the same folds
    rows: dict[str, dict[str, Any]] = {}
    results = {}
    for name in progress_bar(list(models), "Comparing", "model", visible=progress):
        model = models[name]
        with warnings.catch_warnings(record=True, action="always") as caught:
            try:
                result = cross_validate(model, X, labels, folds, seed)
                if prices is not None and hasattr(model, "predict_proba"):
                    result = with_cheapest_decisions(result, prices)
                row = measures(result, positive, costs)
                row |= other_criteria(model, data, seed)
                messages = [str(warning.message) for warning in caught]
                row["note"] = " ".join(dict.fromkeys(messages))  # each of them once
                rows[name] = row
                results[name] = result
            except Exception as error:  # a model may be anyone's, and the others go on
                rows[name] = {
                    "unit": "",
                    "note": f"Failed: {type(error).__name__}: {error}",
                }
    require(results, f"No model could be fitted. {next(iter(rows.values()))['note']}")
    best = results[max(results, key=lambda name: rows[name]["accuracy"])]
    for name, own in results.items():
        rows[name]["p vs best"] = mcnemar(labels, own.predictions, best.predictions)
    columns = list(ALWAYS)
    if positive is not None:
        columns += FOR_POSITIVE
    if costs is not None:
        columns.append("cost")
    columns += OTHER_CRITERIA
    table = pd.DataFrame(list(rows.values()), list(rows), columns)
    return Report(table.astype({"size": "Int64"})), results


def with_cheapest_decisions(result: CrossValidation, prices: Floats) -> CrossValidation:
    """`prices` is actual × predicted classes."""
    expected_costs = result.class_scores @ prices  # records × decisions
    return replace(result, predictions=result.classes[expected_costs.argmin(axis=1)])


def measures(
    result: CrossValidation, positive: Any, costs: Costs | None
) -> dict[str, Any]:
    cm = result.confusion
    n = len(result.actual)
    low, high = wilson_interval(cm.matrix.trace(), n)
    row = {
        "accuracy": cm.accuracy,
        "low": low,
        "high": high,
        "macro F1": cm.macro(f_score),
        "MCC": cm.mcc,
        "G-mean": cm.g_mean,
    }
    if positive is not None:
        counts = cm.counts(positive)
        ranking = (result.actual, result.scores_for(positive), positive)
        row["AUC"] = result.auc(positive)
        row["average precision"] = pr_curve(*ranking).average_precision
        row["precision"] = precision(counts)
        row["recall"] = recall(counts)
    if costs is not None:
        row["cost"] = cm.cost(costs) / n
    return row


def other_criteria(model: Any, data: Dataset, seed: int) -> dict[str, Any]:
    start = process_time()
    fitted = fit_copy(model, data)
    middle = process_time()
    fitted.predict(data.X)
    end = process_time()
    size, unit = size_of(fitted)
    return {
        "fit seconds": middle - start,
        "predict seconds": end - middle,
        "size": size,
        "unit": unit,
        "stability": stability(model, data, seed),
    }


def size_of(model: Any) -> tuple[int | None, str]:
    """How many parts a fitted model has, and what they are."""
    if hasattr(model, "estimators_"):
        return size_of_ensemble(model.estimators_)
    if hasattr(model, "rules_"):
        return len(model.rules_), "rules"
    if hasattr(model, "n_leaves_"):
        return int(model.n_leaves_), "leaves"
    if hasattr(model, "support_"):
        return len(model.support_), "support vectors"
    for name in "records_", "memory_":
        if hasattr(model, name):
            return len(getattr(model, name)), "stored records"
    if hasattr(model, "tables_"):
        return sum(table.size for table in model.tables_.values()), "table entries"
    if hasattr(model, "table_"):
        return model.table_.size, "table entries"
    if hasattr(model, "weights_"):
        weights = model.weights_
        layers = weights if isinstance(weights, list) else [weights]
        return sum(int(np.count_nonzero(layer)) for layer in layers), "weights"
    if hasattr(model, "counts_"):  # the majority baseline
        return 0, "rules"
    return None, ""


def size_of_ensemble(members: Any) -> tuple[int, str]:
    """The parts of all the members, if they are of one kind; or else the members."""
    sizes = [size_of(member) for member in members]
    units = {unit for _, unit in sizes}
    if len(units) != 1 or units == {""}:
        return len(sizes), "members"
    return sum(size or 0 for size, _ in sizes), units.pop()


def stability(model: Any, data: Dataset, seed: int) -> float:
    """The share of held-out records on which two models agree.

    The two are fitted to different bootstrap samples.
    """
    rng = np.random.default_rng(seed)
    asked, kept = np.split(rng.permutation(len(data)), [max(1, len(data) // 4)])
    answers = []
    for drawn in rng.choice(kept, (RESAMPLES, len(data))):
        fitted = fit_copy(model, data[drawn])
        answers.append(np.asarray(fitted.predict(data[asked].X)))
    return float(np.mean([a == b for a, b in combinations(answers, 2)]))
