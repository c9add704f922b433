"""A weighted stump from nothing, and AdaBoost over it."""

import numpy as np
import pandas as pd

from ..exercise import Edit, InCode, Mistake, in_stages
from . import build_boosting_cases as cases
from .build_boosting_cases import LINE, LINE_CLASSES, XOR
from .build_boosting_solutions import (
    MyAdaBoost,
    best_stump,
    boost,
    learner_weight,
    next_weights,
    stump_predict,
    thresholds,
    vote_scores,
    weighted_error,
)
from .cases import floats

EXERCISES = in_stages(
    InCode(
        id="build_boosting.1",
        section="18 Three rounds by hand",
        variable="stump_predict",
        solution=stump_predict,
        cases=[
            ((1, 2.5, -1), floats([9, 1], [0, 4])),
            ((0, 2, 1), floats([1], [2], [3])),
        ],
        random_case=cases.random_stump,
        takeaway="Three numbers are a whole model. Next we measure how good it is.",
        hints=[
            "`attribute, threshold, sign = stump` unpacks the tuple, and `X[:, "
            "attribute]` is that attribute's column.",
            "`np.where(condition, a, b)` gives `a` where the condition is True, and "
            "`b` elsewhere.",
        ],
        mistakes=[
            Mistake(
                Edit(" > ", " >= "),
                "A value that equals the threshold is not above it, so it gets "
                "`-sign`.",
            ),
            Mistake(
                Edit("sign, -sign", "-sign, sign"),
                "Your two sides are exchanged. The values above the threshold get "
                "`sign`.",
            ),
            Mistake(
                Edit(" > ", " < "),
                "You give `sign` to the values below the threshold. Give it to those "
                "above.",
            ),
            Mistake(
                Edit("sign, -sign", "1, -1"),
                "You ignore `sign`. When it is −1, the values above the threshold get "
                "−1.",
            ),
            Mistake(Edit("-sign", "0"), "The other class is `-sign`, and not 0."),
            Mistake(
                Edit("-sign", "-1"),
                "Your values below the threshold always get −1. They should get "
                "`-sign`.",
            ),
            Mistake(
                Edit("X[:, attribute]", "X[:, 0]"),
                "You always use the first attribute. Use the stump's own.",
            ),
            Mistake(
                Edit("X[:, attribute]", "X[attribute]"),
                "You take a row of `X`. An attribute is a column: `X[:, attribute]`.",
            ),
            Mistake(
                Edit(
                    "np.where(is_above, sign, -sign)",
                    "sign * np.sign(X[:, attribute] - threshold)",
                ),
                "A value that equals the threshold gets 0. It should get `-sign`.",
            ),
        ],
    ),
    InCode(
        id="build_boosting.2",
        section="18 Notation",
        drill="adaboost",
        variable="weighted_error",
        solution=weighted_error,
        cases=[(floats(1, 1, -1), floats(1, -1, -1), floats(0.5, 0.2, 0.3))],
        random_case=cases.random_mistakes,
        takeaway="With equal weights, this is the ordinary error rate.",
        hints=[
            "`predicted != y` is True for each mistake.",
            "Use that Boolean array to select weights, and add them up.",
        ],
        mistakes=[
            Mistake(
                Edit("!=", "=="),
                "That is the weight of the records that are classified correctly.",
            ),
            Mistake(
                Edit("!=", ">"),
                "You count only the false positives. Count both kinds of mistake.",
            ),
            Mistake(
                Edit("!=", "<"),
                "You count only the false negatives. Count both kinds of mistake.",
            ),
            Mistake(
                Edit("weights[is_wrong].sum()", "is_wrong.mean()"),
                "That is the share of the records. Add up the weights of the mistakes.",
            ),
            Mistake(
                Edit("weights[is_wrong]", "is_wrong"),
                "That is the number of mistakes. Add up their weights.",
            ),
            Mistake(
                Edit(".sum()", ".sum() / len(y)"),
                "The weights already sum to one. Do not divide by the number of "
                "records.",
            ),
            Mistake(
                Edit(".sum()", ".mean()"),
                "That is the mean weight of a mistake. Add the weights up.",
            ),
            Mistake(
                Edit(".sum()", ".sum() * 2"),
                "Your error is twice too large. `predicted - y` is ±2 for a mistake, "
                "so test `predicted != y`.",
            ),
        ],
    ),
    InCode(
        id="build_boosting.3",
        section="18 The rounds on two attributes",
        variable="thresholds",
        solution=thresholds,
        cases=[(floats(4, 1, 2, 2),), (floats(3, 3),)],
        random_case=cases.random_column,
        takeaway=(
            "Any other threshold divides the training records as one of these does, "
            "or gives them all one class."
        ),
        hints=[
            "`np.unique(column)` gives the different values, sorted.",
            "`values[:-1]` and `values[1:]` are the left and the right value of each "
            "pair of neighbours.",
        ],
        mistakes=[
            Mistake(
                Edit("np.unique(column)", "np.sort(column)"),
                "You take midpoints between equal values too. Remove the repeats "
                "first.",
            ),
            Mistake(
                Edit("np.unique(column)", "column"),
                "You take neighbours in the order of the records. Sort the values, and "
                "remove the repeats.",
            ),
            Mistake(
                Edit("np.unique(column)", "pd.unique(column)"),
                "You remove the repeats, but you do not sort the values.",
            ),
            Mistake(
                Edit("-np.inf, ", ""),
                "Your list lacks `-np.inf`, which should come first.",
            ),
            Mistake(
                Edit("-np.inf, *midpoints.tolist()", "*midpoints, -np.inf"),
                "`-np.inf` should come first, and not last.",
            ),
            Mistake(
                Edit("(values[:-1] + values[1:]) / 2", "values"),
                "Those are the values themselves. Take the midpoints between "
                "neighbours.",
            ),
            Mistake(
                Edit("(values[:-1] + values[1:])", "np.diff(values)"),
                "That is half of each gap. A midpoint is half of the *sum* of two "
                "neighbours.",
            ),
            Mistake(
                Edit(" / 2", " // 2"),
                "Your midpoints are rounded down. Divide with `/`.",
            ),
            Mistake(
                Edit("midpoints.tolist()", "midpoints[:-1]"),
                "You leave out the last midpoint.",
            ),
        ],
    ),
    InCode(
        id="build_boosting.4",
        section="18 Step 2: the best member",
        variable="best_stump",
        solution=best_stump,
        cases=[
            (LINE, LINE_CLASSES, np.full(8, 1 / 8)),
            (floats([1], [2], [3]), floats(1, -1, 1), floats(0.2, 0.3, 0.5)),
            (XOR, floats(-1, 1, 1, -1), np.full(4, 1 / 4)),
            # A tie that rounding hides: 0.1 + 0.2 is a little more than 0.3.
            (
                floats([1], [1], [2], [3]),
                floats(-1, -1, 1, -1),
                floats(0.1, 0.2, 0.3, 0.4),
            ),
            (
                floats([1], [1], [2], [3]),
                floats(1, 1, -1, 1),
                floats(0.1, 0.2, 0.3, 0.4),
            ),
            (
                floats([1], [2], [2], [3]),
                floats(1, -1, -1, 1),
                floats(0.3, 0.1, 0.2, 0.4),
            ),
        ],
        random_case=cases.random_weighted,
        takeaway=(
            "This is the weak learner. The same records give another stump when their "
            "weights change."
        ),
        hints=[
            "Use three loops, one inside another: the attributes, then that "
            "attribute's thresholds, then the signs 1 and −1.",
            "Keep the best stump so far, and its error, which starts at `np.inf`. "
            "Replace both when `error < lowest_error - 1e-9`.",
        ],
        mistakes=[
            Mistake(
                Edit("- 1e-9", "+ 1e-9"),
                "In a tie you take the last stump. Keep the first.",
            ),
            Mistake(
                Edit(" - 1e-9", ""),
                "A rounding error can decide a tie. A later stump must be better by "
                "more than 1e-9.",
            ),
            Mistake(
                Edit("in 1, -1", "in [1]"), "You try only the sign +1. Try −1 too."
            ),
            Mistake(
                Edit("in 1, -1", "in -1, 1"),
                "When both signs are equally good, you take −1. Try +1 first.",
            ),
            Mistake(
                Edit("X), y, weights)", "X), y, np.full(len(y), 1 / len(y)))"),
                "You ignore the weights, so every round would choose the same stump.",
            ),
            Mistake(
                Edit("range(X.shape[1])", "[0]"), "You try only the first attribute."
            ),
            Mistake(
                Edit("thresholds(X[:, attribute])", "thresholds(X[:, 0])"),
                "You use the first attribute's thresholds for every attribute.",
            ),
            Mistake(
                Edit("thresholds(X[:, attribute])", "np.unique(X[:, attribute])"),
                "Your thresholds are the values themselves. Use `thresholds`.",
            ),
            Mistake(
                Edit("lowest_error = error", "pass"),
                "You always return the last stump that you try. When you find a better "
                "stump, store its error too.",
            ),
            Mistake(
                Edit("return best", "return best, lowest_error"),
                "Return only the stump, without its error.",
            ),
        ],
    ),
    InCode(
        id="build_boosting.5",
        section="18 The AdaBoost algorithm",
        drill="adaboost",
        variable="learner_weight",
        solution=learner_weight,
        cases=[(0.25,), (0.5,), (0.0,), (1e-12,)],
        random_case=cases.random_error,
        n_random=30,
        takeaway=(
            "A member that only guesses gets no vote, and a perfect one gets a very "
            "large vote."
        ),
        hints=[
            "Start with `error = max(error, 1e-10)`.",
            "α is half of the natural logarithm of (1 − ε) / ε.",
        ],
        mistakes=[
            Mistake(Edit(" / 2", ""), "You left out the ½ before the logarithm."),
            Mistake(
                Edit("np.log", "np.log2"),
                "You use the logarithm to base 2. AdaBoost uses the natural one, "
                "`np.log`.",
            ),
            Mistake(
                Edit("np.log", "np.log10"),
                "You use the logarithm to base 10. AdaBoost uses the natural one, "
                "`np.log`.",
            ),
            Mistake(
                Edit("(1 - error) / error", "error / (1 - error)"),
                "Your sign is reversed. A member with a small error gets a large "
                "positive α.",
            ),
            Mistake(
                Edit("(1 - error) / error", "1 / error"),
                "Your fraction is 1 / ε. It should be (1 − ε) / ε.",
            ),
            Mistake(
                Edit("np.log(odds) / 2", "np.log(odds / 2)"),
                "You halve the fraction. Halve its logarithm.",
            ),
            Mistake(
                Edit("max(error, 1e-10)", "error"),
                "You leave very small errors as they are. Raise any error below 1e-10 "
                "to 1e-10.",
            ),
            Mistake(
                Edit("max(error, 1e-10)", "error or 1e-10"),
                "You replace only an error of 0. Replace every error below 1e-10.",
            ),
        ],
    ),
    InCode(
        id="build_boosting.6",
        section="18 Step 4: the weight update",
        drill="adaboost",
        variable="next_weights",
        solution=next_weights,
        cases=[(floats(0.5, 0.5), 1, floats(1, 1), floats(1, -1))],
        random_case=cases.random_update,
        takeaway="The next stump will pay more attention to this one's mistakes.",
        hints=[
            "A mistake has the multiplier `np.exp(alpha)`, and any other record has "
            "`np.exp(-alpha)`.",
            "Multiply the old weights by these. Then divide by the sum of the results.",
        ],
        mistakes=[
            Mistake(
                Edit("==", "!="),
                "Your signs are reversed: the weights of the mistakes should grow.",
            ),
            Mistake(
                Edit("np.exp(-alpha)", "1"),
                "Your weights move only half as far as they should. Multiply those of "
                "the mistakes by exp(α), *and* the others by exp(-α).",
            ),
            Mistake(
                Edit("predicted == y", "predicted == 1"),
                "Your multiplier depends only on the prediction. It should depend on "
                "whether the prediction is right.",
            ),
            Mistake(
                Edit("predicted == y", "y == 1"),
                "Your multiplier depends only on the class. It should depend on "
                "whether the prediction is right.",
            ),
            Mistake(
                Edit("weights * multipliers", "multipliers"),
                "You left out the old weights, so the earlier rounds are forgotten.",
            ),
            Mistake(
                Edit("weights * ", "weights + "),
                "You add the multipliers to the weights. Multiply by them.",
            ),
            Mistake(
                Edit(" / multiplied.sum()", ""),
                "Your weights no longer sum to one. Divide them by their new sum.",
            ),
            Mistake(
                Edit("multiplied.sum()", "len(y)"),
                "You divide by the number of records. Divide by the sum of the new "
                "weights.",
            ),
        ],
    ),
    InCode(
        id="build_boosting.7",
        section="18 The AdaBoost algorithm",
        drill="adaboost",
        variable="boost",
        solution=boost,
        cases=[
            (LINE, LINE_CLASSES, 3),
            (floats([1], [2]), floats(-1, 1), 3),
            (XOR, floats(-1, 1, 1, -1), 2),
            (floats([1], [1], [1]), floats(1, 1, -1), 3),
            # In these, rounding can put an error of 1/2 just below 0.5.
            (np.ones((11, 1)), floats(1, 1, 1, 1, 1, 1, -1, -1, -1, -1, -1), 2),
            (np.ones((12, 1)), floats(1, 1, 1, 1, 1, 1, -1, -1, -1, -1, -1, -1), 2),
            (np.ones((6, 1)), floats(1, 1, -1, -1, -1, -1), 2),
        ],
        random_case=cases.random_training,
        n_random=60,
        takeaway="Only the weights pass from one round to the next.",
        hints=[
            "Before the loop, make the equal weights and an empty list. A round calls "
            "`best_stump`, `stump_predict`, `weighted_error`, `learner_weight` and "
            "`next_weights`, in that order.",
            "Test for guessing *before* you append the member, and for a perfect stump "
            "*after* it. Store the result of `next_weights` in `weights`.",
        ],
        mistakes=[
            Mistake(
                Edit("weights = next_weights", "next_weights"),
                "Your weights never change, so every round has the same stump. Store "
                "the result of `next_weights`.",
            ),
            Mistake(
                Edit(
                    "next_weights(weights", "next_weights(np.full(len(y), 1 / len(y))"
                ),
                "Each of your updates starts from equal weights. Start from the "
                "current weights.",
            ),
            Mistake(
                Edit(
                    "weighted_error(predicted, y, weights)", "np.mean(predicted != y)"
                ),
                "Your error ignores the weights. Use `weighted_error`.",
            ),
            Mistake(
                Edit("1 / len(y))", "1.0)"),
                "Your first weights do not sum to one. Each should be 1/N.",
            ),
            Mistake(
                Edit("error > 0.5 - 1e-9", "False"),
                "You keep stumps that are no better than guessing. Stop before you add "
                "one.",
            ),
            Mistake(
                Edit(
                    "break\n        alpha",
                    "return [*members, (0, stump)]\n        alpha",
                ),
                "You stop at a stump that is no better than guessing, but you add it "
                "first. Leave it out.",
            ),
            Mistake(
                Edit("error > 0.5 - 1e-9", "error >= 0.5"),
                "Rounding can put an error of one half just below 0.5. Stop if it is "
                "above `0.5 - 1e-9`.",
            ),
            Mistake(
                Edit("error == 0", "False"),
                "You continue after a perfect stump. Add it, and then stop.",
            ),
            Mistake(
                Edit("if error > ", "if error == 0 or error > "),
                "You leave out a perfect stump. Add it before you stop.",
            ),
            Mistake(
                Edit("(alpha, stump)", "(stump, alpha)"),
                "Each member should be `(alpha, stump)`, in that order.",
            ),
            Mistake(
                Edit("range(n_rounds)", "range(1, n_rounds)"),
                "You run one round too few.",
            ),
        ],
    ),
    InCode(
        id="build_boosting.8",
        section="18 The weighted vote",
        variable="vote_scores",
        solution=vote_scores,
        cases=[
            ([(0.5, (0, 1.5, 1)), (2, (0, 2.5, -1))], floats([1], [2], [3])),
            ([], floats([1], [2])),
        ],
        random_case=cases.random_members,
        takeaway=(
            "The sign of a score is the prediction, and its size says how clear the "
            "vote is."
        ),
        hints=[
            "Start with `np.zeros(len(X))`.",
            "For each `alpha, stump` in `members`, add α times the stump's "
            "predictions.",
        ],
        mistakes=[
            Mistake(
                Edit("alpha * ", ""), "Your votes are equal. Multiply each by its α."
            ),
            Mistake(
                Edit("+=", "="),
                "Only the last member counts. Add up the votes of all the members.",
            ),
            Mistake(
                Edit("stump_predict(stump, X)", "(stump_predict(stump, X) == 1)"),
                "You count only the votes for +1. A vote for −1 subtracts its α.",
            ),
            Mistake(
                Edit("return scores", "return np.sign(scores)"),
                "Return the scores themselves, and not only their signs.",
            ),
            Mistake(
                Edit("return scores", "return scores / len(members)"),
                "You divide by the number of members. The score is the sum itself.",
            ),
            Mistake(
                Edit(
                    "return scores",
                    "return scores / sum(alpha for alpha, _ in members)",
                ),
                "You divide by the sum of the α, as for a margin. The score is the sum "
                "itself.",
            ),
            Mistake(
                Edit("np.zeros(len(X))", "0"),
                "With no members you return a single 0. Return a 0 for each record.",
            ),
        ],
    ),
    InCode(
        id="build_boosting.9",
        section="18 The AdaBoost algorithm",
        variable="MyAdaBoost",
        solution=MyAdaBoost,
        call="MyAdaBoost({0}).fit({1}, {2}).predict({3})",
        cases=[
            (1, [[1], [2]], ["b", "a"], [[0], [3]]),
            (2, XOR.tolist(), ["b", "a", "a", "b"], [[0, 0]]),
            (2, XOR.tolist(), ["a", "b", "b", "a"], [[0, 0]]),
            (
                3,
                pd.DataFrame(LINE, columns=["x"]),
                pd.Series(list("bbbaabba")),
                pd.DataFrame({"x": [2, 4, 6, 8]}),
            ),
        ],
        random_case=cases.random_problem,
        n_random=50,
        takeaway="You have written a whole ensemble. Now try it on real data.",
        hints=[
            "In `fit`, store the two classes, turn `y` into +1 and −1 with `np.where`, "
            "and store the result of `boost`. End with `return self`.",
            "In `predict`, call `vote_scores`. Another `np.where` turns the scores "
            "back into the two classes.",
        ],
        mistakes=[
            Mistake(
                Edit("self.positive_, self.negative_)", "1, -1)"),
                "You predict +1 and −1. Turn them back into the classes of `y`.",
            ),
            Mistake(
                Edit(
                    "self.positive_, self.negative_)", "self.negative_, self.positive_)"
                ),
                "Your two classes are exchanged. A positive score means the class that "
                "`fit` turned into +1.",
            ),
            Mistake(
                Edit("np.unique(y)", "pd.unique(y)"),
                "You take the classes in the order of the records. Sort them, because "
                "the order matters in a tie.",
            ),
            Mistake(
                Edit("1, -1)", "1, 0)"),
                "You turn the classes into 1 and 0. The stumps need +1 and −1.",
            ),
            Mistake(
                Edit("y_signs, self.n_rounds", "y_signs, 20"),
                "You do not use `self.n_rounds`. Pass it to `boost`.",
            ),
            Mistake(
                Edit("> 1e-9", "> -1e-9"),
                "In a tie you predict the second class in sorted order. A score of 0 "
                "should give the first, which is the negative class.",
            ),
            Mistake(
                Edit("> 1e-9", "> 0.5"),
                "You compare the scores with 0.5. They are not probabilities: their "
                "sign decides.",
            ),
            Mistake(
                Edit(
                    "np.where(scores > 1e-9, self.positive_, self.negative_)", "scores"
                ),
                "You return the scores. Return the classes.",
            ),
        ],
    ),
)
