"""Build it yourself: a decision list, learned by sequential covering."""

import numpy as np
import pandas as pd

from ..exercise import Edit, InCode, Mistake, in_stages
from .build_rules_cases import (
    in_both_orders,
    mask,
    random_attributes,
    random_conditions,
    random_fit,
    random_problem,
    random_rule,
    random_search,
    random_step,
    random_test,
)
from .build_rules_solutions import (
    DecisionList,
    best_condition,
    candidates,
    cover,
    covers,
    foil_gain,
    learn_list,
    learn_one_rule,
    rule_text,
    satisfies,
)
from .build_tree_cases import nominal

TABLE = {"sky": nominal("pppqqq"), "age": np.array([1, 2, 4, 1, 2, 4])}
CLASSES = np.array(list("aabbbb"))
TWO_RULES = (TABLE, mask("++---+"), 1)
# In each, sky = p and road = u have equal gains, but for rounding. How a logarithm is
# rounded depends on the platform, so there are several ties, with different logarithms.
EQUAL_GAINS = [
    *in_both_orders("ppppppqqq", "uuvvvvvvv", "++++-----"),
    *in_both_orders("ppppqqppppqqqqqq", "uuvvvvuvvvvvvvvv", "++++++----------"),
    *in_both_orders("ppppqppppppppqqqqq", "uuvvvuuuvvvvvvvvvv", "+++++-------------"),
    *in_both_orders("ppppppppqqppppqqqq", "uuuuvvvvvvuvvvvvvv", "++++++++++--------"),
]


EXERCISES = in_stages(
    InCode(
        id="build_rules.1",
        section="08 If-then rules",
        variable="satisfies",
        solution=satisfies,
        cases=[(("age", "<=", 2), TABLE)],
        random_case=random_test,
        takeaway="A condition is only data. This function gives it its meaning.",
        hints=[
            "`attribute, operator, value = condition` gives its three parts names.",
            "`table[attribute]` is an array. Comparing it with one value gives a mask. "
            "Write one comparison for each operator.",
        ],
        mistakes=[
            Mistake(
                Edit("column <= value", "column < value"),
                'A number that equals the threshold must satisfy `"<="`.',
            ),
            Mistake(
                Edit("column > value", "column >= value"),
                'A number that equals the threshold must not satisfy `">"`.',
            ),
            Mistake(
                [
                    Edit("column <= value", "column > value"),
                    Edit("column > value", "column <= value"),
                ],
                'The operators `"<="` and `">"` have changed places.',
            ),
            Mistake(
                Edit('operator == "=="', "True"),
                "You always test for equality. Look at the operator.",
            ),
            Mistake(
                Edit('operator == "=="', 'operator == "="'),
                'You treat `"=="` as if it were `">"`. It has two equals signs.',
            ),
        ],
    ),
    InCode(
        id="build_rules.2",
        section="08 Coverage and accuracy",
        drill="decision_list",
        variable="covers",
        solution=covers,
        cases=[([("sky", "==", "p"), ("age", "<=", 3)], TABLE)],
        random_case=random_conditions,
        takeaway="Each new condition can only remove records from those covered.",
        hints=[
            "Start with True for every record: `np.full(n, True)`. The number of "
            "records is the length of any column, such as `list(table.values())[0]`.",
            "Combine that mask with the mask of each condition, by `&`.",
        ],
        mistakes=[
            Mistake(
                Edit("is_covered & ", ""),
                "You use only the last condition. A record must satisfy them all.",
            ),
            Mistake(
                Edit("in conditions:", "in conditions[:1]:"),
                "You use only the first condition. A record must satisfy them all.",
            ),
            Mistake(
                [Edit("True", "not conditions"), Edit(" & ", " | ")],
                "You cover a record that satisfies *any* condition. It must satisfy "
                "them all.",
            ),
            Mistake(
                Edit(" & ", " | "),
                "You always cover every record. Combine the masks with `&`.",
            ),
            Mistake(
                Edit("True", "False"),
                "You never cover any record. Start with True for each.",
            ),
            Mistake(
                Edit("True", "len(conditions) > 0"),
                "Your empty rule covers nothing. It must cover every record.",
            ),
            Mistake(
                Edit("len(first_column)", "len(first_column) if conditions else ()"),
                "For the empty rule you return a single True. Return one for each "
                "record.",
            ),
            Mistake(
                Edit("len(first_column)", "len(table)"),
                "Your mask starts with an entry for each attribute. `len(table)` "
                "counts the columns: use the length of one column.",
            ),
        ],
    ),
    InCode(
        id="build_rules.3",
        section="08 If-then rules",
        variable="rule_text",
        solution=rule_text,
        cases=[([("sky", "==", "p"), ("age", "<=", 3.0)], "a")],
        random_case=random_rule,
        takeaway="A person can now read what your learner will learn.",
        hints=[
            "Make a list with the text of each condition. Use `:g` only for a "
            "threshold, because it does not work on text.",
            '`" AND ".join(parts)` puts AND between the entries of a list.',
        ],
        mistakes=[
            Mistake(
                Edit("{attribute} = {value}", "{attribute} == {value}"),
                "You write `==`. In the text, write one equals sign.",
            ),
            Mistake(
                Edit("{value:g}", "{value}"),
                "You write a threshold with all its digits. Use `{value:g}`.",
            ),
            Mistake(
                Edit('parts.append("true")', "pass"),
                "Your empty rule has nothing after IF. Write `true` there.",
            ),
            Mistake(
                Edit('" AND "', '"AND"'),
                "AND needs a space on each side.",
            ),
            Mistake(
                Edit("{attribute} {operator}", "{attribute} ="),
                "You write `=` for a threshold too. Write its own operator.",
            ),
            Mistake(
                Edit("= {value}", "= {value!r}"),
                "You put quotation marks around a nominal value. Leave them out.",
            ),
        ],
    ),
    InCode(
        id="build_rules.4",
        section="09 Covering with numeric attributes",
        variable="candidates",
        solution=candidates,
        cases=[(TABLE,)],
        random_case=random_attributes,
        takeaway="The search will choose among these, and needs to know nothing else.",
        hints=[
            "For each attribute, `sorted(set(column))` gives its distinct values in "
            "order.",
            "For a numeric attribute, go through the pairs `values[i]` and "
            "`values[i + 1]`. Each pair gives one threshold and two conditions.",
        ],
        mistakes=[
            Mistake(
                Edit("set(column)", "column"),
                "You use a value once for each record that has it. Use each distinct "
                "value once.",
            ),
            Mistake(
                Edit("sorted(set(column))", "list(dict.fromkeys(column))"),
                "You take the values in the order of the rows. Sort them.",
            ),
            Mistake(
                Edit('conditions.append((attribute, ">", threshold))', "pass"),
                'You have no conditions with `">"`. A rule may need either side of a '
                "threshold.",
            ),
            Mistake(
                [Edit('"<="', '">"'), Edit('">"', '"<="')],
                'For each threshold, `"<="` must come before `">"`.',
            ),
            Mistake(
                Edit("(values[i] + values[i + 1]) / 2", "values[i]"),
                "Your thresholds are values of the column. Use the midpoints.",
            ),
            Mistake(
                Edit(") / 2", ") // 2"),
                "Your midpoints are rounded down. Divide with `/`.",
            ),
            Mistake(
                Edit("isinstance(column[0], str)", "True"),
                "You treat a numeric attribute as nominal. It needs thresholds.",
            ),
            Mistake(
                Edit("table.items()", "sorted(table.items())"),
                "You take the attributes in sorted order. Keep the order of `table`.",
            ),
            Mistake(
                Edit(
                    "return conditions",
                    "return sorted(conditions, key=lambda c: "
                    "(list(table).index(c[0]), c[1]))",
                ),
                'You list all of an attribute\'s `"<="` before its `">"`. The two '
                "conditions of one threshold must be next to each other.",
            ),
        ],
    ),
    InCode(
        id="build_rules.5",
        section="09 FOIL gain",
        drill="rule_quality",
        variable="foil_gain",
        solution=foil_gain,
        cases=[(mask("++----"), mask("+++---"))],
        random_case=random_step,
        takeaway="A condition gains much if it raises accuracy and keeps positives.",
        hints=[
            "`is_positive & is_kept` marks the positives that are kept. Count them "
            "first, and return 0 if there are none.",
            "The accuracy before is the share of positives among all the records. The "
            "accuracy after is their share among the kept records.",
        ],
        mistakes=[
            Mistake(
                Edit(
                    "math.log2(after) - math.log2(before)", "math.log(after / before)"
                ),
                "You use the natural logarithm. For bits, use `log2`.",
            ),
            Mistake(
                Edit("tp * bits_saved", "bits_saved"),
                "That is the saving for one positive. Multiply it by the number of "
                "positives that are kept.",
            ),
            Mistake(
                Edit("tp * bits_saved", "is_kept.sum() * bits_saved"),
                "You multiply by all the kept records. Count only the positives among "
                "them.",
            ),
            Mistake(
                Edit("tp * bits_saved", "is_positive.sum() * bits_saved"),
                "You multiply by all the positives. Count only those that are kept.",
            ),
            Mistake(
                Edit("tp * bits_saved", "-tp * bits_saved"),
                "Your gain has the wrong sign. It is positive when the accuracy rises.",
            ),
            Mistake(
                Edit("tp * bits_saved", "max(0, tp * bits_saved)"),
                "You give 0 when the accuracy falls. The gain is then negative.",
            ),
            Mistake(
                Edit("tp / np.count_nonzero(is_kept)", "tp / len(is_kept)"),
                "Your accuracy after the step divides by all the records. Divide by "
                "the number of True entries in `is_kept`.",
            ),
            Mistake(
                Edit("return 0.0", "return np.nan"),
                "You get no number when no positive is kept. Return 0 in that case, "
                "before you divide or take a logarithm.",
            ),
        ],
    ),
    InCode(
        id="build_rules.6",
        section="09 When to stop growing a rule",
        drill="rule_quality",
        variable="best_condition",
        solution=best_condition,
        cases=[(TABLE, CLASSES == "a", 1), *EQUAL_GAINS],
        random_case=random_search,
        takeaway="This is one greedy step. `None` says that no step helps.",
        hints=[
            "For each of the `candidates`, get its mask from `satisfies`. Skip it if "
            "the mask has fewer than `min_covered` True entries.",
            "Start with `best = None` and `best_gain = 0`. Change both when a gain is "
            "above `best_gain + 1e-9`.",
        ],
        mistakes=[
            Mistake(
                Edit("> best_gain + 1e-9", "> max(best_gain - 1e-9, 1e-9)"),
                "Of equally good conditions you keep the last. Keep the first.",
            ),
            Mistake(
                Edit("> best_gain + 1e-9", ">= best_gain"),
                "A condition replaces your best one when its gain is only equal. It "
                "must be larger by more than 1e-9.",
            ),
            Mistake(
                Edit(" + 1e-9", ""),
                "A gain that is larger only by a rounding error wins. It must be "
                "larger by more than 1e-9.",
            ),
            Mistake(
                Edit("best_gain = 0.0", "best_gain = -np.inf"),
                "You return a condition that gains nothing. Return `None` in that "
                "case.",
            ),
            Mistake(
                Edit("best_gain = gain", "pass"),
                "You return the last condition that gains anything. Remember the "
                "highest gain so far.",
            ),
            Mistake(
                Edit("< min_covered", "<= min_covered"),
                "You skip a condition that keeps exactly `min_covered` records. That "
                "is enough.",
            ),
            Mistake(
                Edit("< min_covered", "< 0"),
                "You allow a condition that keeps fewer than `min_covered` records. "
                "Count the True entries of its mask.",
            ),
            Mistake(
                Edit("nonzero(is_kept)", "nonzero(is_kept & is_positive)"),
                "You compare only the kept positives with `min_covered`. Count all "
                "the kept records.",
            ),
        ],
    ),
    InCode(
        id="build_rules.7",
        section="09 Growing one rule",
        variable="learn_one_rule",
        solution=learn_one_rule,
        cases=[(TABLE, CLASSES == "a", 1), (TABLE, mask("-+--+-"), 1)],
        random_case=random_search,
        takeaway="Each condition is chosen on the records that the rule still covers.",
        hints=[
            "Use a `while` loop. Each pass calls `best_condition`, and ends the loop "
            "if that returns `None`.",
            "After you add a condition, keep only the records that satisfy it: in "
            "every column of `table`, and in `is_positive`.",
        ],
        mistakes=[
            Mistake(
                Edit("while not is_positive.all():", "for _ in range(1):"),
                "You stop after one condition. Go on while a condition helps.",
            ),
            Mistake(
                Edit("not is_positive.all()", "is_positive.mean() <= 0.5"),
                "You stop as soon as most of the covered records are positive. Go on "
                "while any of them is negative, and a condition helps.",
            ),
            Mistake(
                Edit("is_positive, min_covered)", "is_positive, 1)"),
                "You ignore `min_covered`. Pass it to `best_condition`.",
            ),
            Mistake(
                Edit("= satisfies", "= ~satisfies"),
                "You continue with the records that do *not* satisfy the condition. "
                "Keep those that do.",
            ),
            Mistake(
                Edit("table.items()}", "table.items() if name != condition[0]}"),
                "You never use an attribute twice. A numeric one may need a lower and "
                "an upper threshold.",
            ),
            Mistake(
                Edit("break", "return [*conditions, None]"),
                "Your list can end with `None`. Test for it before you add the "
                "condition.",
            ),
            Mistake(
                Edit("break", "return []"),
                "You discard a rule that still covers a negative. Return the "
                "conditions that you have.",
            ),
            Mistake(
                Edit("return conditions", "return conditions[::-1]"),
                "Your conditions are in reverse order. Add each at the end.",
            ),
        ],
    ),
    InCode(
        id="build_rules.8",
        section="09 The covering loop",
        variable="cover",
        solution=cover,
        cases=[TWO_RULES, (TABLE, mask("------"), 1)],
        random_case=random_search,
        n_random=70,
        takeaway="Each rule is learned from the records that no earlier rule covers.",
        hints=[
            "While `is_positive.any()`, call `learn_one_rule`, and then `covers`. The "
            "rule's accuracy is the share of positives among the covered records.",
            "If the rule is good enough, add it. Then keep only the records that it "
            "does not cover, in `table` and in `is_positive`. `~` gives the opposite "
            "of a mask.",
        ],
        mistakes=[
            Mistake(
                Edit(
                    "while is_positive.any():", "while is_positive.any() and not rules:"
                ),
                "You stop after one rule. Go on while positives remain.",
            ),
            Mistake(
                Edit("<= 0.5", "< 0.5"),
                "You keep a rule whose accuracy is exactly 0.5. It must be higher.",
            ),
            Mistake(
                Edit("accuracy <= 0.5", "False"),
                "You keep every rule. Stop at one whose accuracy is 0.5 or less.",
            ),
            Mistake(
                Edit("<= 0.5", "< 1"),
                "You keep only perfect rules. An accuracy above 0.5 is enough.",
            ),
            Mistake(
                Edit("break", "return [*rules, conditions]"),
                "You keep the rule at which you stop. Test its accuracy before you "
                "add it.",
            ),
            Mistake(
                Edit("~is_covered", "~(is_covered & is_positive)"),
                "You remove only the covered positives. For a decision list, remove "
                "every covered record.",
            ),
            Mistake(
                Edit("is_positive[is_covered]", "is_positive & is_covered"),
                "Your accuracy divides by all the remaining records. Divide by those "
                "that the rule covers.",
            ),
            Mistake(
                Edit("rules.append(conditions)", "rules.extend(conditions)"),
                "You put all the conditions into one list. Each rule is a list of its "
                "own.",
            ),
            Mistake(
                Edit("is_positive, min_covered)", "is_positive, 1)"),
                "You ignore `min_covered`. Pass it to `learn_one_rule`.",
            ),
        ],
    ),
    InCode(
        id="build_rules.9",
        section="09 More than two classes",
        drill="decision_list",
        variable="learn_list",
        solution=learn_list,
        cases=[(TABLE, np.array(list("bbaccc")), 1)],
        random_case=random_problem,
        n_random=50,
        takeaway="The commonest class needs no conditions: it gets all that remains.",
        hints=[
            "`Counter(y)` counts the classes. Sort them by name, and sort the result "
            "by count: `sorted` keeps equal entries in their order.",
            "For each class but the last, `y == target` marks the positives for "
            "`cover`. For each of its rules, add a pair to your list, and remove the "
            "covered records from `table` and `y`.",
        ],
        mistakes=[
            Mistake(
                Edit("label: counts[label]", "label: -counts[label]"),
                "You begin with the commonest class. Begin with the rarest.",
            ),
            Mistake(
                Edit("label: counts[label]", "label: 0"),
                "You order the classes by name alone. Order them by their counts.",
            ),
            Mistake(
                Edit("sorted(counts)", "list(counts)"),
                "You take equally common classes in the order of `y`. Take them in "
                "sorted order.",
            ),
            Mistake(
                Edit("sorted(counts)", "sorted(counts, reverse=True)"),
                "You take equally common classes in reverse order. Take them in "
                "sorted order.",
            ),
            Mistake(
                Edit("classes[:-1]", "classes"),
                "You learn rules for the commonest class too. It is only the default.",
            ),
            Mistake(
                Edit("~covers(conditions, table)", "covers([], table)"),
                "You start each class from all the records. Remove those that the "
                "earlier rules cover.",
            ),
            Mistake(
                Edit("~covers(conditions, table)", "y != target"),
                "You remove the records of the target class. Remove those that its "
                "rules *cover*, whatever their class.",
            ),
            Mistake(
                Edit("rules.append(([], default))", "pass"),
                "The default rule is missing. End with `([], default)`.",
            ),
        ],
    ),
    InCode(
        id="build_rules.10",
        section="08 Decision lists",
        drill="decision_list",
        variable="DecisionList",
        solution=DecisionList,
        call="DecisionList({0}).fit({1}, {2}).predict({3})",
        cases=[
            (
                1,
                pd.DataFrame(TABLE),
                np.array(list("bbaccc")),
                pd.DataFrame({"sky": list("ppr"), "age": [5, 0, 0]}),
            )
        ],
        random_case=random_fit,
        n_random=30,
        takeaway="The rules that you can print are the whole model.",
        hints=[
            "`fit` makes the table, stores the result of `learn_list` in `self`, and "
            "ends with `return self`.",
            "In `predict`, start with `np.empty(len(X), dtype=object)`, and a mask of "
            "the records that still wait for a class. Each rule gives its class to "
            "the waiting records that it covers.",
        ],
        mistakes=[
            Mistake(
                Edit("is_waiting & is_covered", "is_covered"),
                "You predict the default class for every record. A later rule must "
                "not replace the class that an earlier rule gave.",
            ),
            Mistake(
                Edit("in self.rules_:", "in self.rules_[-2::-1] + self.rules_[-1:]:"),
                "When several rules cover a record, you use the last one before the "
                "default. Use the first.",
            ),
            Mistake(
                Edit("in self.rules_:", "in self.rules_[:-1]:"),
                "Some records get no class. Use the default rule too.",
            ),
            Mistake(
                Edit("in self.rules_:", "in self.rules_[:1] + self.rules_[-1:]:"),
                "You use only the first rule and the default. Try each rule in turn.",
            ),
            Mistake(
                Edit("dtype=object", "dtype=str"),
                "Your predictions are cut to one letter, as in an array with "
                "`dtype=str`. Use `dtype=object`.",
            ),
            Mistake(
                Edit("np.array(y), self.min_covered", "np.array(y), 1"),
                "You ignore `self.min_covered`. Pass it to `learn_list`.",
            ),
        ],
    ),
)
