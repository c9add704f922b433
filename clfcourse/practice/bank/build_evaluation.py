"""Build it yourself: counts, measures, curves and cross-validation."""

import numpy as np

import clfcourse as cc

from ..exercise import Edit, InCode, Mistake, in_stages
from .build_evaluation_cases import (
    random_counts,
    random_folds,
    random_matrix,
    random_predictions,
    random_problem,
    random_ranking,
    random_ranking_of_both,
    random_shuffle,
    ranking,
)
from .build_evaluation_solutions import (
    OneThreshold,
    best_threshold,
    confusion_matrix,
    cross_validate,
    measures,
    one_versus_rest,
    pr_curve,
    roc_curve,
    stratified_folds,
    sweep,
)
from .cases import floats

EXAMPLE = ranking("+-+-", 0.9, 0.7, 0.7, 0.2)


EXERCISES = in_stages(
    InCode(
        id="build_evaluation.1",
        section="02 The confusion matrix",
        drill="measures",
        variable="confusion_matrix",
        solution=confusion_matrix,
        cases=[(np.array(list("aaab")), np.array(list("abbb")), ["a", "b"])],
        random_case=random_predictions,
        takeaway=(
            "Every measure and every curve in this notebook comes from this table."
        ),
        hints=[
            "Start with a table of zeros: `np.zeros((K, K), dtype=int)` for K classes.",
            "For each pair of classes, count the records that have the first as their "
            "actual class and the second as their prediction. `&` combines two arrays "
            "of True and False.",
        ],
        mistakes=[
            Mistake(
                Edit("[row, column]", "[column, row]"),
                "Rows and columns have changed places. Rows are the actual classes.",
            ),
            Mistake(
                [
                    Edit(
                        "actual in enumerate(classes)",
                        "actual in enumerate(sorted(classes))",
                    ),
                    Edit(
                        "predicted in enumerate(classes)",
                        "predicted in enumerate(sorted(classes))",
                    ),
                ],
                "You sort the classes. Keep the order of `classes`.",
            ),
            Mistake(
                Edit(
                    "    matrix = np",
                    "    classes = [c for c in classes if c in y_true or c in "
                    "y_pred]\n    matrix = np",
                ),
                "You leave out a class that does not occur. It needs a row and a "
                "column of zeros.",
            ),
            Mistake(
                Edit("np.sum(", "np.any("),
                "Your cells never go above 1. Count all the records of each cell.",
            ),
            Mistake(
                Edit("return matrix", "return matrix / len(y_true)"),
                "Your cells are shares of the records. Return the counts.",
            ),
            Mistake(
                Edit(" & ", " | "),
                "You count the records that fit the row *or* the column. A record "
                "must fit both.",
            ),
        ],
    ),
    InCode(
        id="build_evaluation.2",
        section="02 More than two classes",
        drill="averages",
        variable="one_versus_rest",
        solution=one_versus_rest,
        cases=[(np.array([[5, 1, 0], [2, 3, 1], [0, 4, 6]]), 1)],
        random_case=random_matrix,
        takeaway=(
            "With one class as positive, a matrix of any size becomes four counts."
        ),
        hints=[
            "TP is one cell on the diagonal. Where are the class's other records? "
            "Where are its other predictions?",
            "`matrix[position, :]` is a row, and `matrix[:, position]` is a column. "
            "TN is everything outside both.",
        ],
        mistakes=[
            Mistake(
                [
                    Edit("fp = matrix[:, position]", "fp = matrix[position, :]"),
                    Edit("fn = matrix[position, :]", "fn = matrix[:, position]"),
                ],
                "FP and FN have changed places. FN is the rest of the *row*, and FP "
                "is the rest of the column.",
            ),
            Mistake(
                Edit("matrix.sum() - tp - fp - fn", "np.trace(matrix) - tp"),
                "Your TN is the rest of the diagonal. A confusion between two other "
                "classes is a true negative too.",
            ),
            Mistake(
                [
                    Edit("[:, position].sum() - tp", "[:, position].sum()"),
                    Edit("[position, :].sum() - tp", "[position, :].sum()"),
                ],
                "Your FP and FN are a whole column and a whole row. Both include TP: "
                "subtract it.",
            ),
            Mistake(
                Edit("matrix.sum() - tp - fp - fn", "matrix.sum() - fp - fn"),
                "Your TN includes the true positives. Subtract them too.",
            ),
            Mistake(
                Edit("matrix.sum() - tp - fp - fn", "matrix.sum() - 2 * tp - fp - fn"),
                "Your TN is too low by TP. That cell is in both the row and the "
                "column, so do not subtract it twice.",
            ),
            Mistake(
                Edit("    tp = matrix", "    position = 0\n    tp = matrix"),
                "Your positive class is always the first. Use `position`.",
            ),
        ],
    ),
    InCode(
        id="build_evaluation.3",
        section="02 Measures from the four counts",
        drill="measures",
        variable="measures",
        solution=measures,
        cases=[
            ({"tp": 2, "fp": 1, "fn": 3, "tn": 4},),
            ({"tp": 0, "fp": 0, "fn": 0, "tn": 0},),
            ({"tp": 0, "fp": 0, "fn": 0, "tn": 4},),
        ],
        random_case=random_counts,
        takeaway=(
            "Undefined is not the same as 0. If a model flags nothing, its precision "
            "is undefined."
        ),
        hints=[
            "Write each measure as a numerator and a denominator, both made of counts.",
            "Test each denominator before you divide. If it is 0, the value is "
            "`np.nan`.",
        ],
        mistakes=[
            Mistake(
                Edit("= np.nan", "= 0"),
                "You give 0 for an undefined measure. Give `np.nan`.",
            ),
            Mistake(
                Edit("if denominator == 0", "if False"),
                "You divide by 0 when a measure is undefined. Test the denominator "
                "first.",
            ),
            Mistake(
                [
                    Edit("(tp, tp + fp)", "(tp, tp + fn)"),
                    Edit('"recall": (tp, tp + fn)', '"recall": (tp, tp + fp)'),
                ],
                "Precision and recall have changed places. Precision divides by the "
                "*predicted* positives.",
            ),
            Mistake(
                Edit("(fp, fp + tn)", "(tn, fp + tn)"),
                "Your FPR is the specificity. FPR is the share of the negatives that "
                "*are* flagged.",
            ),
            Mistake(
                Edit("(fp, fp + tn)", "(fp, fp + tp)"),
                "Your FPR divides by the flagged records. Divide by the actual "
                "negatives.",
            ),
            Mistake(
                Edit("(2 * tp, ", "(tp, "),
                "Your F1 is half of what it should be. Its numerator is 2 · TP.",
            ),
            Mistake(
                Edit("2 * tp + fn + fp", "(2 * tp + fn + fp) * (tp > 0)"),
                "Your F1 is undefined whenever TP is 0. Use its form in counts, which "
                "gives 0 if there is any FN or FP.",
            ),
            Mistake(
                Edit("(tp + tn, ", "(tp, "),
                "Your accuracy counts only TP. True negatives are correct too.",
            ),
        ],
    ),
    InCode(
        id="build_evaluation.4",
        section="04 Tied scores",
        drill="roc",
        variable="sweep",
        solution=sweep,
        cases=[EXAMPLE],
        random_case=random_ranking,
        takeaway=(
            "Each threshold flags a whole tie or none of it, so the order of the rows "
            "cannot matter."
        ),
        hints=[
            "Make the list of thresholds first. `set` removes repeated scores, and "
            "`sorted` has the argument `reverse`.",
            "For each threshold, `scores >= threshold` is the prediction. Pass it to "
            "`confusion_matrix` with the classes `[True, False]`, and then call "
            "`one_versus_rest`.",
        ],
        mistakes=[
            Mistake(
                Edit("set(scores)", "scores"),
                "You repeat a threshold for each record of a tie. Use each distinct "
                "score once.",
            ),
            Mistake(
                Edit("[np.inf, *highest_first]", "highest_first"),
                "The first step is missing. Start with the threshold `np.inf`, which "
                "flags nothing.",
            ),
            Mistake(
                Edit(", reverse=True", ""),
                "After `np.inf`, your thresholds rise. They must go from the highest "
                "score to the lowest.",
            ),
            Mistake(
                Edit("return steps", "return steps[::-1]"),
                "Your steps are in reverse order. Start with `np.inf`, and end with "
                "the lowest score.",
            ),
            Mistake(
                Edit(">= threshold", "> threshold"),
                "You do not flag a score that equals the threshold. Use `>=`.",
            ),
            Mistake(
                Edit("(is_positive, is_flagged,", "(is_flagged, is_positive,"),
                "FP and FN have changed places. `confusion_matrix` takes the actual "
                "classes first.",
            ),
            Mistake(
                Edit("(matrix, 0)", "(matrix, 1)"),
                "Your counts have False as the positive class. The position must be "
                "that of True in your list of classes.",
            ),
        ],
    ),
    InCode(
        id="build_evaluation.5",
        section="04 The ROC curve",
        drill="roc",
        variable="roc_curve",
        solution=roc_curve,
        cases=[EXAMPLE],
        random_case=random_ranking_of_both,
        takeaway=(
            "A tie is a sloping line, and the mean height of its strip counts each "
            "tied pair as half."
        ),
        hints=[
            "Each step of `sweep` gives one point. `measures` has both rates: TPR is "
            "the recall.",
            "Two neighbouring points bound a strip. Its area is the difference of "
            "their FPRs, times the mean of their TPRs.",
        ],
        mistakes=[
            Mistake(
                Edit("(tpr[i] + tpr[i + 1]) / 2", "tpr[i]"),
                "You give each strip its left height, so a tied pair counts 0. Use "
                "the mean of its two heights.",
            ),
            Mistake(
                Edit("(tpr[i] + tpr[i + 1]) / 2", "tpr[i + 1]"),
                "You give each strip its right height, so a tied pair counts in full. "
                "Use the mean of its two heights.",
            ),
            Mistake(
                Edit("(tpr[i] + tpr[i + 1]) / 2", "tpr[i] + tpr[i + 1]"),
                "Your area is twice too large. A strip's height is the *mean* of its "
                "two sides.",
            ),
            Mistake(
                Edit("sweep(is_positive, scores)", "sweep(is_positive, scores)[1:]"),
                "Your curve lacks the point (0, 0). Use every step of `sweep`.",
            ),
            Mistake(
                Edit('values["recall"]', 'values["precision"]'),
                "Your TPR is the precision. TPR is another name for recall.",
            ),
            Mistake(
                Edit("fpr[i + 1] - fpr[i]", "fpr[i] - fpr[i + 1]"),
                "Your area is negative. A width is the later FPR minus the earlier "
                "one.",
            ),
            Mistake(
                Edit('"AUC": area', '"AUC": 1 - area'),
                "That is the area *above* the curve. The widths come from FPR, and "
                "the heights from TPR.",
            ),
            Mistake(
                Edit("len(fpr) - 1", "len(fpr) - 2"),
                "Your area lacks the last strip, which ends at (1, 1).",
            ),
        ],
    ),
    InCode(
        id="build_evaluation.6",
        section="05 Average precision",
        drill="break_even",
        variable="pr_curve",
        solution=pr_curve,
        cases=[EXAMPLE],
        random_case=random_ranking_of_both,
        takeaway=(
            "The same counts give both curves. Only the PR curve ignores the true "
            "negatives."
        ),
        hints=[
            "Leave out the first step of `sweep`. Each other step gives a recall and "
            "a precision.",
            "Multiply each precision by the gain in recall since the point before, "
            "and add up. Before the first point, the recall is 0.",
        ],
        mistakes=[
            Mistake(
                Edit("steps[1:]", "steps"),
                "Your curve has a point for the threshold `np.inf`, where precision "
                "is undefined. Leave that step out.",
            ),
            Mistake(
                Edit("[0, *recall]", "[recall[0], *recall]"),
                "Your AP lacks its first term. The first gain in recall is measured "
                "from 0.",
            ),
            Mistake(
                Edit("np.sum(gain_in_recall * precision)", "np.mean(precision)"),
                "Your AP gives every point the same weight. Weight each precision by "
                "the gain in recall.",
            ),
            Mistake(
                Edit("np.diff([0, *recall])", "np.array(recall)"),
                "You weight each precision by the recall itself. Weight it by the "
                "*gain* in recall.",
            ),
            Mistake(
                Edit(
                    "gain_in_recall * precision",
                    "gain_in_recall * np.add(precision, [precision[0], "
                    "*precision[:-1]]) / 2",
                ),
                "You join the points by straight lines. AP is the area under steps.",
            ),
            Mistake(
                Edit(
                    "gain_in_recall * precision",
                    "gain_in_recall * [precision[0], *precision[:-1]]",
                ),
                "You give each step the precision of the point before. Its height is "
                "the precision at the *new* recall.",
            ),
            Mistake(
                Edit(
                    "gain_in_recall * precision",
                    "gain_in_recall * np.add(precision, [1, *precision[:-1]]) / 2",
                ),
                "You join the points by straight lines, starting from recall 0 and "
                "precision 1. AP is the area under steps.",
            ),
            Mistake(
                Edit("np.sum(", "np.mean("),
                "You divide the AP by the number of points. The gains in recall "
                "already add up to 1.",
            ),
        ],
    ),
    InCode(
        id="build_evaluation.7",
        section="01 Cross-validation",
        variable="stratified_folds",
        solution=stratified_folds,
        cases=[(np.array(list("aabab")), 2, np.array([4, 0, 3, 2, 1]))],
        random_case=random_shuffle,
        takeaway=(
            "The sizes of any two folds differ by at most one record, and so do their "
            "counts of each class."
        ),
        hints=[
            "First group the row numbers. Go through `order`, and add each row to the "
            "list of its class, in a dict. A dict keeps its keys in the order in "
            "which they were added.",
            "Then go through the lists with one counter, which you never set back to "
            "0. `fold[row]` is the counter modulo `n_folds`.",
        ],
        mistakes=[
            Mistake(
                Edit(
                    "        for row in rows:",
                    "        n_assigned = 0\n        for row in rows:",
                ),
                "You start again at fold 0 for each class, so the first folds get too "
                "many records. Continue from where the last class stopped.",
            ),
            Mistake(
                Edit("label = y[row]", "label = 0"),
                "Your folds ignore the classes, so they are not stratified. Group the "
                "rows by class first.",
            ),
            Mistake(
                Edit("row in order", "row in range(len(y))"),
                "You take the rows in their original order. Take them in the order of "
                "`order`.",
            ),
            Mistake(
                Edit(
                    "rows_of_class.values()",
                    "map(rows_of_class.get, sorted(rows_of_class))",
                ),
                "You take the classes in sorted order. Take them in the order in "
                "which you first meet them in `order`.",
            ),
            Mistake(
                Edit("return fold", "return fold[order]"),
                "Your result is in the shuffled order. Entry i must be the fold of "
                "row i.",
            ),
            Mistake(
                Edit("n_assigned % n_folds", "n_assigned % n_folds + 1"),
                "Your folds are numbered from 1. Number them from 0.",
            ),
            Mistake(
                Edit(" % n_folds", ""),
                "Your fold numbers go past the last fold. After it, start again at 0.",
            ),
        ],
    ),
    InCode(
        id="build_evaluation.8",
        section="01 Cross-validation",
        variable="cross_validate",
        solution=cross_validate,
        cases=[
            (
                cc.Majority(),
                floats([1], [2], [3], [4], [5], [6]),
                np.array(list("aababb")),
                np.array([0, 0, 0, 1, 1, 1]),
            )
        ],
        random_case=random_folds,
        n_random=20,
        takeaway=(
            "Every record is predicted once, by a model that was not fitted to it."
        ),
        hints=[
            "For fold k, `fold == k` marks the test records, and all the others are "
            "for training.",
            "Start with `np.empty(len(y), dtype=object)`. In each round, fit, "
            "predict, and store the predictions at the places of the test records.",
        ],
        mistakes=[
            Mistake(
                Edit("X[is_train], y[is_train]", "X, y"),
                "You fit to all the records, so the model has seen those that it "
                "predicts. Fit only to the other folds.",
            ),
            Mistake(
                Edit("~is_test", "is_test"),
                "You fit to the same fold that you predict. Fit to all the other "
                "folds.",
            ),
            Mistake(
                Edit(
                    "return predictions",
                    'return predictions[np.argsort(fold, kind="stable")]',
                ),
                "Your predictions are in the order of the folds. Put each at the row "
                "of its record.",
            ),
            Mistake(
                Edit("np.unique(fold)", "range(fold.max())"),
                "You never predict the last fold. With folds 0, 1 and 2 there are "
                "three rounds.",
            ),
            Mistake(
                Edit("return predictions", "return np.mean(predictions == y)"),
                "That is the accuracy. Return the predictions, from which any measure "
                "can be computed.",
            ),
            Mistake(
                Edit("dtype=object", "dtype=str"),
                "Your predictions are cut to one letter, as in an array with "
                "`dtype=str`. Use `dtype=object`.",
            ),
        ],
    ),
    InCode(
        id="build_evaluation.9",
        section="02 Scores and thresholds",
        variable="best_threshold",
        solution=best_threshold,
        cases=[EXAMPLE],
        random_case=random_ranking,
        takeaway=(
            "This is learning: a number has been chosen to suit the records. So its "
            "accuracy on those records is a training accuracy."
        ),
        hints=[
            "`sweep` already has the counts at every threshold. Which two of them are "
            "the correct predictions?",
            "`sweep` goes from the highest threshold down, and `np.argmax` takes the "
            "first of equal values.",
        ],
        mistakes=[
            Mistake(
                Edit("np.argmax(n_correct)", "-1 - np.argmax(n_correct[::-1])"),
                "Of equally good thresholds you return the lowest. Return the highest.",
            ),
            Mistake(
                Edit("sweep(is_positive, scores)", "sweep(is_positive, scores)[1:]"),
                "You never choose `np.inf`. Sometimes it is best to flag nothing.",
            ),
            Mistake(
                Edit('counts["tp"] + counts["tn"]', 'counts["tp"]'),
                "You count only the true positives. True negatives are correct too.",
            ),
            Mistake(
                Edit(
                    "thresholds[best], n_correct[best]",
                    "thresholds[best], n_correct[best] / len(scores)",
                ),
                "Your second value is the accuracy. Return the *number* of correct "
                "predictions.",
            ),
            Mistake(
                Edit(
                    "thresholds[best], n_correct[best]",
                    "n_correct[best], thresholds[best]",
                ),
                "The two values have changed places. The threshold comes first.",
            ),
            Mistake(
                Edit("thresholds[best], n_correct[best]", "best, n_correct[best]"),
                "Your first value is the position of the threshold. Return the "
                "threshold itself.",
            ),
        ],
    ),
    InCode(
        id="build_evaluation.10",
        section="01 Classifiers and learners",
        variable="OneThreshold",
        solution=OneThreshold,
        call="OneThreshold({0}, {1}).fit({2}, {3}).predict({4})",
        cases=[
            (
                "a",
                "b",
                floats([1, 9], [2, 4], [3, 6]),
                np.array(list("bab")),
                floats([0, 3], [0, 5]),
            )
        ],
        random_case=random_problem,
        n_random=60,
        takeaway=(
            "Anything with `fit` and `predict` can be judged by your "
            "cross-validation, and by the library."
        ),
        hints=[
            "In `fit`, use a loop over the columns, and inside it a loop over the "
            "signs 1 and -1. The scores are the sign times the column.",
            "Whenever `best_threshold` finds strictly more correct records than "
            "before, store the column, the sign and the threshold in `self`. End with "
            "`return self`.",
            "`predict` computes the scores in the same way, with the stored column "
            "and sign. `np.where` turns True and False into the two classes.",
        ],
        mistakes=[
            Mistake(
                Edit("[1, -1]", "[1]"),
                "You try only the sign 1. Sometimes the positives have the *low* "
                "values.",
            ),
            Mistake(
                Edit("[1, -1]", "[-1, 1]"),
                "When the two signs are equally good you take -1. Take 1.",
            ),
            Mistake(
                Edit("> most_correct", ">= most_correct"),
                "Of equally good candidates you keep the last. Keep the first.",
            ),
            Mistake(
                Edit("most_correct = n_correct", "pass"),
                "You always end with the last column and the sign -1. Remember the "
                "best number of correct records so far.",
            ),
            Mistake(
                Edit("range(X.shape[1])", "[0]"),
                "You use only the first column. Try them all.",
            ),
            Mistake(
                Edit(
                    "        for column in range(X.shape[1]):\n            for sign "
                    "in [1, -1]:",
                    "        for sign in [1, -1]:\n            for column in "
                    "range(X.shape[1]):",
                ),
                "Of equally good candidates you prefer the sign 1 to an earlier "
                "column. The earlier column comes first.",
            ),
            Mistake(
                Edit("self.sign_ * ", ""),
                "Your predictions ignore the sign. The threshold belongs to the sign "
                "times the column.",
            ),
            Mistake(
                Edit(">= self.threshold_", "> self.threshold_"),
                "You do not flag a score that equals the threshold. Use `>=`.",
            ),
            Mistake(
                Edit("self.positive, self.negative)", "self.negative, self.positive)"),
                "You predict the negative class for the flagged records. They are the "
                "positive ones.",
            ),
        ],
    ),
)
