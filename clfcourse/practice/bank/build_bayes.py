"""Naive Bayes from nothing, with smoothing, logarithms and missing values."""

import math

from numpy.random import Generator

from ..exercise import Edit, InCode, Mistake, in_stages
from . import build_bayes_cases as cases
from .build_bayes_solutions import (
    MyNaiveBayes,
    fit_attribute,
    fit_gaussian,
    known_values,
    log_density,
    log_likelihood,
    log_priors,
    log_scores,
    posteriors,
    smoothed_table,
)


def random_problem(rng: Generator, size: int) -> tuple:
    """Training records and new ones, of which none is a tie, or nearly a tie."""
    while True:
        strength, X, y, X_new = cases.tables(rng, size)
        model = MyNaiveBayes(strength).fit(X, y)
        scores = [log_scores(new, model.priors_, model.attributes_) for new in X_new]
        if all(map(cases.has_clear_winner, scores)):
            return strength, X, y, X_new


EXERCISES = in_stages(
    InCode(
        id="build_bayes.1",
        section="13 The naive Bayes algorithm",
        drill="naive_bayes",
        variable="log_priors",
        solution=log_priors,
        cases=[(["a", "b", "a", "a"],), (["yes"],), ([2, 0, 2],)],
        random_case=cases.classes,
        takeaway="Each class's score will start from this number.",
        hints=[
            "`Counter(y)` is a dict from each class to its number of records.",
            "Divide the count by `len(y)`, and take `math.log` of the result.",
        ],
        mistakes=[
            Mistake(
                Edit("math.log(prior)", "prior"),
                "Those are the priors. Return their logarithms.",
            ),
            Mistake(
                Edit("math.log(", "math.log2("),
                "You use base 2. Use the natural logarithm, `math.log`.",
            ),
            Mistake(
                Edit("math.log(", "math.log10("),
                "You use base 10. Use the natural logarithm, `math.log`.",
            ),
            Mistake(
                Edit("= math", "= -math"),
                "Your signs are reversed. The logarithm of a share is never positive.",
            ),
            Mistake(
                Edit(" / len(y)", ""),
                "You use each class's count. Divide it by the number of records.",
            ),
            Mistake(
                Edit("len(y)", "len(set(y))"),
                "You divide by the number of classes. Divide by the number of records.",
            ),
            Mistake(
                Edit(
                    "count / len(y)",
                    "(count + 1) / (len(y) + len(set(y)))",
                ),
                "You smooth the priors. Every class in `y` has a record, so they need "
                "no smoothing.",
            ),
        ],
    ),
    InCode(
        id="build_bayes.2",
        section="13 Irrelevant, missing and wrong values",
        variable="known_values",
        solution=known_values,
        cases=[
            (["p", None, "q", "p"], ["a", "a", "b", "a"], "a"),
            ([2, 0, math.nan], ["a", "a", "a"], "a"),
        ],
        random_case=cases.column_and_class,
        takeaway="A record with a missing value is left out for this attribute only.",
        hints=[
            "`zip(column, y)` gives each value together with its record's class.",
            "Keep a value if its class is `label`, and `pd.isna(value)` is False.",
        ],
        mistakes=[
            Mistake(
                Edit(" and not pd.isna(value)", ""),
                "You keep the missing values. Leave them out.",
            ),
            Mistake(
                Edit("not pd.isna(value)", "value is not None"),
                "You leave out `None`, but keep NaN. `pd.isna` recognises both.",
            ),
            Mistake(
                Edit("not pd.isna(value)", "value == value"),
                "You leave out NaN, but keep `None`. `pd.isna` recognises both.",
            ),
            Mistake(
                Edit("not pd.isna(value)", "value and not pd.isna(value)"),
                "You leave out the number 0, which is a known value.",
            ),
            Mistake(
                Edit("not pd.isna(value)", "value"),
                "You leave out the number 0, and keep NaN. Test with `pd.isna(value)`.",
            ),
            Mistake(
                Edit("its_label == label and ", ""),
                "You keep the values of every class. Keep only those of `label`.",
            ),
            Mistake(Edit("==", "!="), "You keep the values of the *other* classes."),
            Mistake(
                Edit("return values", "return list(dict.fromkeys(values))"),
                "You keep each value only once. The next stage must count the repeats.",
            ),
            Mistake(
                Edit("return values", "return sorted(values)"),
                "You sort the values. Keep them in the order of the records.",
            ),
        ],
    ),
    InCode(
        id="build_bayes.3",
        section="14 Laplace smoothing",
        drill="smoothing",
        variable="smoothed_table",
        solution=smoothed_table,
        cases=[(["p", "p", "q"], ["p", "q", "r"], 1), ([], ["p", "q"], 1), ([], [], 1)],
        random_case=cases.counts,
        takeaway=(
            "No likelihood is 0, so each has a logarithm, and they still sum to 1."
        ),
        hints=[
            "Loop over `possible`, so that a value with the count 0 gets an entry too.",
            "Each count grows by `strength`. So the total grows by `strength` for each "
            "possible value.",
        ],
        mistakes=[
            Mistake(
                Edit(" + strength * len(possible)", ""),
                "Your total lacks the pseudo-counts. Add `strength` for each possible "
                "value.",
            ),
            Mistake(
                Edit(" * len(possible)", ""),
                "You add `strength` to the total only once. Add it for each possible "
                "value.",
            ),
            Mistake(
                Edit("strength * ", ""),
                "You add v to the total. Add `strength` times v.",
            ),
            Mistake(
                Edit("len(possible)", "len(set(values))"),
                "Your v counts only the values that this class has. Count all the "
                "possible values.",
            ),
            Mistake(
                Edit("len(possible)", "2"),
                "Your v is always 2. It is the number of possible values.",
            ),
            Mistake(
                Edit("in possible", "in set(values)"),
                "Your table lacks the values that this class does not have. They need "
                "smoothing most.",
            ),
            Mistake(
                Edit("count + strength", "count + 1"),
                "You add 1 to each count. Add `strength`.",
            ),
            Mistake(
                Edit("count + strength", "count"),
                "Your counts lack the pseudo-count. Add `strength` to each.",
            ),
            Mistake(
                Edit("count + strength", "count or strength"),
                "You add `strength` only to the counts that are 0. Add it to every "
                "count.",
            ),
        ],
    ),
    InCode(
        id="build_bayes.4",
        section="13 Numeric attributes",
        variable="fit_gaussian",
        solution=fit_gaussian,
        cases=[([1, 3, 5],), ([2, 2],), ([4],), ([1, 1.02],), ([1, 1.2],)],
        random_case=cases.numbers,
        takeaway="These two numbers are all that the model keeps of a class's values.",
        hints=[
            "Find the mean first. Then add up the squared differences from it, and "
            "divide by n − 1.",
            "Treat n = 1 separately, so that you do not divide by 0. End with "
            "`max(variance, 0.001)`.",
        ],
        mistakes=[
            Mistake(
                Edit("(n - 1)", "n"),
                "You divide by n, as `np.var` does by default. Divide by n − 1.",
            ),
            Mistake(
                Edit(" / (n - 1)", ""),
                "That is the sum of the squares. Divide it by n − 1.",
            ),
            Mistake(
                Edit("max(variance, 0.001)", "max(variance**0.5, 0.001)"),
                "That is the standard deviation. Return the variance, which is its "
                "square.",
            ),
            Mistake(
                Edit("(value - mean) ** 2", "abs(value - mean)"),
                "Square each difference from the mean.",
            ),
            Mistake(
                Edit("max(variance, 0.001)", "variance"),
                "Your variance can be below 0.001. Raise it to 0.001 when it is.",
            ),
            Mistake(
                Edit("max(variance, 0.001)", "variance + 0.001"),
                "You add 0.001 to every variance. Change only those that are below "
                "0.001.",
            ),
            Mistake(
                Edit("max(variance, 0.001)", "variance or 0.001"),
                "You replace only a variance of 0. Replace every variance below 0.001.",
            ),
            Mistake(
                Edit(" if n > 1 else 0", ""),
                "With one value, you divide by 0. Its variance should be 0.001.",
            ),
            Mistake(
                Edit("else 0", "else math.nan"),
                "With one value, your variance is NaN. It should be 0.001.",
            ),
        ],
    ),
    InCode(
        id="build_bayes.5",
        section="13 Numeric attributes",
        variable="log_density",
        solution=log_density,
        cases=[(5, 3, 4), (0, 0, 1), (100, 0, 1), (2, 2, 0.001)],
        random_case=cases.value_and_gaussian,
        takeaway=(
            "The logarithm stays an ordinary number where the density would underflow."
        ),
        hints=[
            "The logarithm of a product is the sum of the logarithms, and ln(exp(z)) "
            "is z.",
            "The first term is −½ ln(2π · variance). The second is the density's "
            "exponent.",
        ],
        mistakes=[
            Mistake(
                Edit("log_of_peak + exponent", "math.exp(log_of_peak + exponent)"),
                "That is the density. Return its logarithm.",
            ),
            Mistake(
                Edit(
                    "log_of_peak + exponent", "np.log(np.exp(log_of_peak + exponent))"
                ),
                "Far from the mean, the density underflows to 0, and you get -inf. "
                "Take the logarithm on paper first, so that you need no `exp`.",
            ),
            Mistake(
                Edit(
                    "log_of_peak + exponent",
                    "math.log(math.exp(log_of_peak + exponent))",
                ),
                "Your function fails far from the mean, where the density underflows "
                "to 0. Take the logarithm on paper first, so that you need no `exp`.",
            ),
            Mistake(
                Edit("pi * variance", "pi * variance**2"),
                "Your first term has the variance in place of σ. Use σ, which is its "
                "square root.",
            ),
            Mistake(
                Edit("log_of_peak + ", ""),
                "You left out the first term. It differs between classes that have "
                "different variances.",
            ),
            Mistake(
                Edit("variance) / 2", "variance)"),
                "Your first term is twice too large. The square root becomes a factor "
                "of ½.",
            ),
            Mistake(
                Edit("(2 * variance)", "variance"),
                "The exponent divides by *twice* the variance.",
            ),
            Mistake(
                Edit("(2 * variance)", "2 * variance"),
                "You multiply the exponent by the variance. Divide by `(2 * "
                "variance)`, in brackets.",
            ),
            Mistake(
                Edit("= -((x", "= ((x"),
                "Your density grows with the distance from the mean. The exponent "
                "needs a minus sign.",
            ),
            Mistake(
                Edit("(2 * variance)", "(2 * variance**2)"),
                "You square the variance in the exponent. It is already σ².",
            ),
        ],
    ),
    InCode(
        id="build_bayes.6",
        section="13 Naive Bayes in code",
        drill="smoothing",
        variable="fit_attribute",
        solution=fit_attribute,
        cases=[
            (["p", "p", "q"], ["a", "a", "b"], 1),
            ([1, 3, None], ["a", "a", "b"], 1),
            ([None, None], ["a", "b"], 1),
            ([None, "p", "q"], ["a", "a", "b"], 2),
            ([math.nan, "p", "q"], ["a", "a", "b"], 2),
        ],
        random_case=cases.column_and_strength,
        takeaway=(
            "Each attribute is fitted without looking at any other. That is the naive "
            "assumption."
        ),
        hints=[
            "First list the known values of the whole column. They tell you its kind, "
            "and its possible values.",
            "For each class, call `known_values`. Pass the result to `smoothed_table` "
            "or to `fit_gaussian`.",
        ],
        mistakes=[
            Mistake(
                Edit("own, possible", "own, sorted(set(own))"),
                "Each of your tables has only the values of its own class. The "
                "possible values come from the whole column.",
            ),
            Mistake(
                Edit("sorted(set(all_known))", "all_known"),
                "Your list of possible values has repeats, so v is too large.",
            ),
            Mistake(
                Edit("sorted(set(all_known))", "list(set(column))"),
                "You count a missing value as a possible value. Leave it out.",
            ),
            Mistake(
                Edit("possible, strength", "possible, 1"),
                "You always smooth with 1. Pass `strength` on.",
            ),
            Mistake(
                Edit("smoothed_table(own", "smoothed_table(all_known"),
                "Every class gets the same table. Count only the class's own values.",
            ),
            Mistake(
                Edit("fit_gaussian(own)", "fit_gaussian(all_known)"),
                "Every class gets the same mean and variance. Use the class's own "
                "values.",
            ),
            Mistake(
                Edit("elif own:", "elif True:"),
                "Your function fails for a class with no known number. Give that class "
                "the mean and variance of the whole column.",
            ),
            Mistake(
                Edit(
                    "all(isinstance(value, str) for value in all_known)",
                    "isinstance(column[0], str)",
                ),
                "Your function fails for a nominal column that begins with a missing "
                "value. Decide the kind of a column from its known values.",
            ),
            Mistake(
                Edit("= all(", "= any("),
                "Your function fails for a column with no known value. Treat it as "
                "nominal.",
            ),
        ],
    ),
    InCode(
        id="build_bayes.7",
        section="14 Underflow",
        variable="log_likelihood",
        solution=log_likelihood,
        cases=[
            ("p", {"p": 0.25, "q": 0.75}),
            ("r", {"p": 0.25, "q": 0.75}),
            (None, (3, 4)),
            (math.nan, (3, 4)),
            (0, (3, 4)),
            (2.5, {}),
        ],
        random_case=cases.value_and_distribution,
        takeaway=(
            "Adding 0 to every class's score is the same as leaving the attribute out."
        ),
        hints=[
            "Test for a missing value first. Then `isinstance(distribution, dict)` "
            "tells you the kind.",
            "A table holds probabilities, so take their logarithm. `log_density` has "
            "already taken it.",
        ],
        mistakes=[
            Mistake(
                Edit("math.log(distribution[value])", "distribution[value]"),
                "For a nominal value you return the probability. Return its logarithm.",
            ),
            Mistake(
                Edit("math.log(", "math.log2("),
                "You use base 2. Use the natural logarithm, as `log_density` does.",
            ),
            Mistake(
                Edit(
                    "pd.isna(value):\n        return 0",
                    "pd.isna(value):\n        return 1",
                ),
                "For a missing value you return 1. The *factor* is 1, so its logarithm "
                "is 0.",
            ),
            Mistake(
                Edit(
                    "in distribution:\n        return 0",
                    "in distribution:\n        return 1",
                ),
                "For an unseen value you return 1. The *factor* is 1, so its logarithm "
                "is 0.",
            ),
            Mistake(
                Edit(
                    "in distribution:\n        return 0",
                    "in distribution:\n        return -math.inf",
                ),
                "An unseen value gets -inf, so every class would be impossible. Return "
                "0.",
            ),
            Mistake(
                Edit("value not in distribution", "False"),
                "Your function fails for a value that is not in the table. Return 0 "
                "for it.",
            ),
            Mistake(
                Edit("pd.isna(value)", "value is None"),
                "You do not treat NaN as missing. `pd.isna` recognises both NaN and "
                "`None`.",
            ),
            Mistake(
                Edit("pd.isna(value)", "not value or pd.isna(value)"),
                "You treat the number 0 as missing.",
            ),
            Mistake(
                Edit("value, mean, variance", "value, mean, variance**0.5"),
                "You pass on the standard deviation. `log_density` takes the variance.",
            ),
            Mistake(
                Edit(
                    "log_density(value, mean, variance)",
                    "np.log(log_density(value, mean, variance))",
                ),
                "You take the logarithm of `log_density`, which is already a "
                "logarithm.",
            ),
        ],
    ),
    InCode(
        id="build_bayes.8",
        section="14 Underflow",
        drill="naive_bayes",
        variable="log_scores",
        solution=log_scores,
        cases=[
            (
                ["p"],
                {"a": -0.5, "b": -1},
                [{"a": {"p": 0.2, "q": 0.8}, "b": {"p": 0.5, "q": 0.5}}],
            )
        ],
        random_case=cases.record_and_model,
        takeaway="This sum is the logarithm of the prior times all the likelihoods.",
        hints=[
            "Use a loop over the classes, and inside it a loop over `zip(record, "
            "attributes)`.",
            "Start from the class's log prior. Add `log_likelihood(value, "
            "fitted[label])` for each attribute.",
        ],
        mistakes=[
            Mistake(
                Edit("= priors[label]", "= 0"),
                "You left out the prior. Start each score from it.",
            ),
            Mistake(
                Edit("= priors[label]", "= math.exp(priors[label])"),
                "You start from the prior itself. Start from its logarithm, as it is "
                "given.",
            ),
            Mistake(Edit("+=", "*="), "You multiply the logarithms. Add them."),
            Mistake(Edit("+=", "-="), "You subtract the log likelihoods. Add them."),
            Mistake(
                Edit("+=", "= priors[label] +"),
                "Only the last attribute counts in your score. Add up all of them.",
            ),
            Mistake(
                [Edit("= priors[label]", "= 0"), Edit("+=", "+= priors[label] +")],
                "You add the prior once for each attribute. Add it only once.",
            ),
            Mistake(
                Edit(
                    "= priors[label]", "= priors[label] + ([0, *scores.values()])[-1]"
                ),
                "Each class's score includes that of the class before it. Start again "
                "for each class.",
            ),
            Mistake(
                Edit("[label] = score", "[label] = math.exp(score)"),
                "That is the product, which can underflow. Return its logarithm.",
            ),
        ],
    ),
    InCode(
        id="build_bayes.9",
        section="14 Underflow",
        drill="naive_bayes",
        variable="posteriors",
        solution=posteriors,
        cases=[
            ({"a": -1, "b": -2},),
            ({"a": -916, "b": -917},),
            ({"a": -1, "b": -5000},),
        ],
        random_case=cases.scores,
        takeaway=(
            "Only the differences between the scores matter, so they may all be "
            "shifted."
        ),
        hints=[
            "Subtract the largest score from every score, before you use `math.exp`.",
            "Then divide each result by the sum of the results.",
        ],
        mistakes=[
            Mistake(
                Edit(" - largest", ""),
                "Your function fails when all the scores are very negative: every "
                "product underflows to 0. Subtract the largest score first.",
            ),
            Mistake(
                [
                    Edit(" - largest", ""),
                    Edit("sum(products.values())", "np.sum(list(products.values()))"),
                ],
                "You get NaN when all the scores are very negative, because that gives "
                "0/0. Subtract the largest score first.",
            ),
            Mistake(
                Edit("max(", "min("),
                "Your function overflows when the scores are far apart. Subtract the "
                "*largest* score.",
            ),
            Mistake(
                Edit(" / total", ""),
                "Your posteriors do not sum to 1. Divide them by their sum.",
            ),
            Mistake(
                Edit("math.exp(score - largest)", "score"),
                "You divide the logarithms by their sum. Turn them into products "
                "first, with `math.exp`.",
            ),
            Mistake(
                Edit("math.exp(", "2 ** ("),
                "You use powers of 2. The scores are natural logarithms, so use "
                "`math.exp`.",
            ),
            Mistake(
                [Edit("max(", "min("), Edit("math.exp", "np.exp")],
                "You get NaN when the scores are far apart, because a product "
                "overflows. Subtract the *largest* score.",
            ),
        ],
    ),
    InCode(
        id="build_bayes.10",
        section="13 The naive Bayes algorithm",
        variable="MyNaiveBayes",
        solution=MyNaiveBayes,
        call="MyNaiveBayes({0}).fit({1}, {2}).predict({3})",
        cases=cases.PROBLEMS,
        random_case=random_problem,
        n_random=60,
        takeaway="You have written a whole classifier. Now try it on real data.",
        hints=[
            "`fit` stores the result of `log_priors`, and a list with the result of "
            "`fit_attribute` for each column. It ends with `return self`.",
            "`predict` calls `log_scores` for each record. `max(sorted(scores), "
            "key=scores.get)` is the first class with the largest score.",
        ],
        mistakes=[
            Mistake(
                Edit("y, self.strength", "y, 1"),
                "You always smooth with 1. Pass on `self.strength`.",
            ),
            Mistake(
                Edit("best = max", "best = min"),
                "You predict the class with the lowest score. Take the highest, which "
                "is the least negative.",
            ),
            Mistake(
                Edit("sorted(scores)", "sorted(scores, reverse=True)"),
                "In a tie you take the last class. Take the first in sorted order.",
            ),
            Mistake(
                Edit(", key=lambda label: scores[label]", ""),
                "You always predict the last class in sorted order. `max` of a dict "
                "compares its keys: compare the scores.",
            ),
            Mistake(
                Edit("append(best)", "append(scores[best])"),
                "You return the highest score. Return its class.",
            ),
            Mistake(
                Edit("append(best)", "append(sorted(scores).index(best))"),
                "You return the position of the class. Return the class itself.",
            ),
            Mistake(
                Edit("log_priors(y)", "dict.fromkeys(y, 0)"),
                "Your predictions ignore the priors.",
            ),
            Mistake(
                Edit("sorted(scores)", "scores"),
                "In a tie you take the class that comes first in `y`. Take the first "
                "in sorted order.",
            ),
        ],
    ),
)
