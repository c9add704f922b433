"""Build it yourself: a decision tree, with a depth chosen by validation."""

import numpy as np
import pandas as pd

from ..exercise import Edit, InCode, Mistake, in_stages
from .build_tree_cases import (
    nominal,
    random_branches,
    random_classes,
    random_fit,
    random_growth,
    random_numbers,
    random_path,
    random_problem,
    random_test,
    random_validation,
)
from .build_tree_solutions import (
    Tree,
    best_split,
    choose_depth,
    classify,
    commonest,
    entropy,
    gain,
    grow,
    midpoints,
    split,
)

TABLE = {"sky": nominal("ppqqq"), "age": np.array([1, 4, 1, 2, 4])}
CLASSES = np.array(list("aabba"))
TREE = grow(TABLE, CLASSES, 2)
# Every branch is an equal mix, so the gain is 0. Rounding makes it about 1e-16.
NO_GAIN = ({"sky": nominal("ppqqqqqqqqrr")}, np.array(list("ab" * 6)))


EXERCISES = in_stages(
    InCode(
        id="build_tree.1",
        section="07 The parts of a tree",
        variable="commonest",
        solution=commonest,
        cases=[(np.array(list("cbbca")),)],
        random_case=random_classes,
        takeaway="This is all that a leaf knows. A tree of depth 0 is the baseline.",
        hints=[
            "`Counter(y)` is a dict from each class to its count.",
            "Sort the classes, and make a list of their counts in that order. "
            "`np.argmax` gives the position of the first of the highest.",
        ],
        mistakes=[
            Mistake(
                Edit("sorted(counts)", "list(counts)"),
                "In a tie you take the class that comes first in `y`. Take the first "
                "in sorted order.",
            ),
            Mistake(
                Edit("sorted(counts)", "sorted(counts, reverse=True)"),
                "In a tie you take the last class in sorted order. Take the first.",
            ),
            Mistake(
                Edit("np.argmax", "np.argmin"),
                "That is the rarest class. Return the commonest.",
            ),
            Mistake(
                Edit("classes[best]", "sizes[best]"),
                "That is the count of the class. Return the class itself.",
            ),
            Mistake(
                Edit("classes[best]", "best"),
                "That is the position of the class. Return the class itself.",
            ),
            Mistake(
                Edit("classes[best]", "max(classes)"),
                "You always return the last class in sorted order. Compare the "
                "counts, and not the classes.",
            ),
        ],
    ),
    InCode(
        id="build_tree.2",
        section="07 Entropy",
        drill="information_gain",
        variable="entropy",
        solution=entropy,
        cases=[(np.array(list("aabc")),)],
        random_case=random_classes,
        takeaway="Entropy depends only on the shares of the classes.",
        hints=[
            "Count each class, and divide by the number of records to get its share.",
            "Each share p adds `-p * math.log2(p)`. A class that does not occur is "
            "not in `Counter(y)`, so no share is 0.",
        ],
        mistakes=[
            Mistake(
                Edit("math.log2", "math.log"),
                "You use the natural logarithm. For bits, use `log2`.",
            ),
            Mistake(
                Edit("bits -=", "bits +="),
                "Your entropy has the wrong sign. The formula begins with a minus.",
            ),
            Mistake(
                Edit("share * ", ""),
                "You add up the logarithms alone. Multiply each by its share.",
            ),
            Mistake(
                Edit("count / len(y)", "count"),
                "You use the counts. Divide each by the number of records.",
            ),
            Mistake(
                Edit("Counter(y).values()", "map(Counter(y).get, y)"),
                "You add a term for each record. Add one for each class.",
            ),
            Mistake(
                Edit("return bits", "return bits / len(set(y))"),
                "You take the mean of the classes' terms. Take their sum.",
            ),
        ],
    ),
    InCode(
        id="build_tree.3",
        section="07 Numeric attributes",
        variable="split",
        solution=split,
        cases=[(nominal("pqp"), None), (np.array([1, 4, 2]), 2)],
        random_case=random_test,
        takeaway="Both kinds of attribute now give the same kind of result.",
        hints=[
            "There are two cases. Tell them apart with `threshold is None`.",
            "`column == value` and `column <= threshold` are masks. `set(column)` has "
            "each value once.",
        ],
        mistakes=[
            Mistake(
                [
                    Edit("column <= threshold", "column < threshold"),
                    Edit("column > threshold", "column >= threshold"),
                ],
                'A value that equals the threshold goes to your branch `">"`. It '
                'belongs to `"<="`.',
            ),
            Mistake(
                Edit("column <= threshold", "column < threshold"),
                "A value that equals the threshold is in neither of your branches. It "
                'belongs to `"<="`.',
            ),
            Mistake(
                Edit("column > threshold", "column >= threshold"),
                "A value that equals the threshold is in both of your branches. It "
                'belongs only to `"<="`.',
            ),
            Mistake(
                Edit("threshold is None", "not threshold"),
                "You treat the threshold 0 as if it were `None`. Test with `is None`.",
            ),
            Mistake(
                Edit(
                    "return branches",
                    "return {b: column[branches[b]] for b in branches}",
                ),
                "Your branches hold the values themselves. Each must be a mask.",
            ),
            Mistake(
                Edit(
                    "return branches",
                    "return {b: np.flatnonzero(branches[b]) for b in branches}",
                ),
                "Your branches hold row numbers. Each must be a mask.",
            ),
        ],
    ),
    InCode(
        id="build_tree.4",
        section="07 Information gain",
        drill="information_gain",
        variable="gain",
        solution=gain,
        cases=[(CLASSES, split(TABLE["sky"], None))],
        random_case=random_branches,
        takeaway="One function judges every split, with any number of branches.",
        hints=[
            "`y[mask]` has the classes of one branch. Your `entropy` takes that array.",
            "Weight each branch's entropy by its share of the records. Subtract the "
            "sum from the entropy of `y`.",
        ],
        mistakes=[
            Mistake(
                Edit("len(classes) / len(y)", "1 / len(branches)"),
                "You give every branch the same weight. Weight each by its share of "
                "the records.",
            ),
            Mistake(
                Edit("len(classes) / len(y)", "1"),
                "Every branch has the weight 1. Its weight is the number of True "
                "entries in its mask, divided by the number of records.",
            ),
            Mistake(
                Edit("len(classes) / len(y)", "len(classes)"),
                "You weight each branch by its size. Divide that by the number of "
                "records.",
            ),
            Mistake(
                Edit("before - after", "after"),
                "That is the entropy after the split. Subtract it from the entropy "
                "before.",
            ),
            Mistake(
                Edit("before - after", "after - before"),
                "Your gain has the wrong sign. It is the entropy before, minus the "
                "entropy after.",
            ),
            Mistake(
                Edit("after +=", "after ="),
                "You use only the last branch. Add up the terms of all the branches.",
            ),
        ],
    ),
    InCode(
        id="build_tree.5",
        section="07 Numeric attributes",
        variable="midpoints",
        solution=midpoints,
        cases=[(TABLE["age"],)],
        random_case=random_numbers,
        takeaway="These few thresholds give every split that any threshold can give.",
        hints=[
            "`np.unique` sorts the values and removes the repeats.",
            "`values[:-1]` is all but the last, and `values[1:]` is all but the first.",
        ],
        mistakes=[
            Mistake(
                Edit("np.unique(column)", "np.sort(column)"),
                "You keep repeated values, so some thresholds equal a value. Use each "
                "distinct value once.",
            ),
            Mistake(
                Edit("np.unique(column)", "column"),
                "You take the neighbours in the order of the rows. Sort the values, "
                "and remove the repeats.",
            ),
            Mistake(
                Edit("(lower + upper) / 2", "(lower + upper) // 2"),
                "Your midpoints are rounded down. Divide with `/`.",
            ),
            Mistake(
                Edit("(lower + upper) / 2", "(upper - lower) / 2"),
                "That is half of each gap. A midpoint is half of the *sum*.",
            ),
            Mistake(
                Edit("(lower + upper) / 2", "lower + upper / 2"),
                "You halve only the upper value. Put the sum in brackets.",
            ),
            Mistake(
                [Edit("[:-1]", "[:-2]"), Edit("[1:]", "[1:-1]")],
                "The last midpoint is missing. Three distinct values have two.",
            ),
        ],
    ),
    InCode(
        id="build_tree.6",
        section="07 Growing a tree: ID3",
        drill="information_gain",
        variable="best_split",
        solution=best_split,
        cases=[(TABLE, CLASSES), NO_GAIN],
        random_case=random_problem,
        takeaway="Nominal and numeric attributes compete by the same measure.",
        hints=[
            "Use a loop over `table.items()`, and inside it a loop over the "
            "thresholds. For a nominal attribute, the list of thresholds is `[None]`.",
            "Start with `best = None` and `best_gain = 0`. Change both when a gain is "
            "above `best_gain + 1e-9`.",
        ],
        mistakes=[
            Mistake(
                Edit("> best_gain + 1e-9", "> max(best_gain - 1e-9, 1e-9)"),
                "Of equally good splits you keep the last. Keep the first.",
            ),
            Mistake(
                Edit("> best_gain + 1e-9", ">= best_gain"),
                "A split replaces your best one when its gain is only equal. It must "
                "be larger by more than 1e-9.",
            ),
            Mistake(
                Edit(" + 1e-9", ""),
                "A gain that is larger only by a rounding error wins. It must be "
                "larger by more than 1e-9.",
            ),
            Mistake(
                Edit("best_gain = 0.0", "best_gain = -1.0"),
                "You return a split that gains nothing. Return `None` in that case.",
            ),
            Mistake(
                Edit("best_gain = new_gain", "pass"),
                "You return the last split that gains anything. Remember the highest "
                "gain so far.",
            ),
            Mistake(
                Edit("table.items()", "sorted(table.items())"),
                "You try the attributes in sorted order. Keep the order of `table`.",
            ),
            Mistake(
                Edit("table.items()", "list(table.items())[:1]"),
                "You try only the first attribute. Return after the loop has ended.",
            ),
            Mistake(
                Edit("midpoints(column)", "np.unique(column)[:-1]"),
                "Your thresholds are values of the column. Use `midpoints`.",
            ),
            Mistake(
                Edit("isinstance(column[0], str)", "True"),
                "You treat a numeric attribute as nominal. It needs a threshold.",
            ),
        ],
    ),
    InCode(
        id="build_tree.7",
        section="07 Growing a tree: ID3",
        variable="grow",
        solution=grow,
        cases=[(TABLE, CLASSES, 2)],
        random_case=random_growth,
        n_random=70,
        takeaway="Each child is a whole tree, grown from the records of its branch.",
        hints=[
            "Make the leaf first. Return it at once if `max_depth` is 0, or if "
            "`best_split` returns `None`.",
            "Otherwise call `split`. For each branch, use its mask on every column "
            "and on `y`, and call `grow` on those with `max_depth - 1`.",
        ],
        mistakes=[
            Mistake(
                Edit("max_depth - 1", "max_depth"),
                "Your tree grows past `max_depth`. A child may make one test fewer "
                "than its parent.",
            ),
            Mistake(
                Edit("max_depth == 0", "False"),
                "You ignore `max_depth`. When it is 0, the tree is a leaf.",
            ),
            Mistake(
                Edit("max_depth == 0", "max_depth < 0"),
                "Your tree can be one level too deep. With `max_depth` 0 it is a leaf.",
            ),
            Mistake(
                Edit("max_depth == 0", "max_depth <= 1"),
                "Your tree stops one level early. With `max_depth` 1 it may make one "
                "test.",
            ),
            Mistake(
                Edit("table.items()}", "table.items() if name != attribute}"),
                "You never test an attribute again below its node. A numeric one may "
                "be needed again, with another threshold.",
            ),
            Mistake(
                Edit("= children\n", '= children\n    del node["class"]\n'),
                'Your internal nodes lack the key `"class"`. Every node needs it.',
            ),
            Mistake(
                Edit(
                    'node["threshold"] = threshold',
                    'if threshold is not None: node["threshold"] = threshold',
                ),
                'Your nominal tests lack the key `"threshold"`. Give it the value '
                "`None`.",
            ),
            Mistake(
                Edit("max_depth - 1", "0"),
                "All your children are leaves. Call `grow` for each branch, with "
                "`max_depth - 1`.",
            ),
        ],
    ),
    InCode(
        id="build_tree.8",
        section="07 The parts of a tree",
        variable="classify",
        solution=classify,
        cases=[(TREE, {"sky": "q", "age": 4}, depth) for depth in range(3)],
        random_case=random_path,
        n_random=200,
        takeaway="One deep tree contains the tree of every smaller depth.",
        hints=[
            "Keep the current node in a variable, and move it down at most `depth` "
            'times. A leaf has no key `"children"`.',
            "At each node, find the name of the record's branch: its value, or "
            '`"<="`, or `">"`. Stop if the node has no child of that name.',
        ],
        mistakes=[
            Mistake(
                Edit("range(depth)", "range(100)"),
                "You ignore `depth`. Stop after that many tests.",
            ),
            Mistake(
                Edit("range(depth)", "range(100 if depth > 0 else 0)"),
                "You obey `depth` only when it is 0. After each test, one test fewer "
                "remains.",
            ),
            Mistake(
                Edit("range(depth)", "range(depth + 1)"),
                "You make one test too many. With `depth` 0, make none.",
            ),
            Mistake(
                Edit("range(depth)", "range(depth - 1)"),
                "You make one test too few. With `depth` 1, make the root's test.",
            ),
            Mistake(
                Edit("value <= node", "value < node"),
                'A value that equals the threshold must take the branch `"<="`.',
            ),
            Mistake(
                Edit('node["threshold"] is None', 'not node["threshold"]'),
                "You treat the threshold 0 as if it were `None`. Test with `is None`.",
            ),
            Mistake(
                Edit('branch not in node["children"]', "False"),
                "Your function fails for a value that has no branch. Return the class "
                "of the node that tests it.",
            ),
            Mistake(
                Edit(
                    '["children"]:\n            break',
                    '["children"]:\n            return tree["class"]',
                ),
                "For a value that has no branch you return the root's class. Return "
                "the class of the node that tests it.",
            ),
            Mistake(
                Edit('return node["class"]', "return node"),
                "You return the node. Return its class.",
            ),
        ],
    ),
    InCode(
        id="build_tree.9",
        section="01 Hyperparameters and the validation set",
        variable="choose_depth",
        solution=choose_depth,
        cases=[
            (
                TREE,
                [{"sky": "q", "age": 1}, {"sky": "q", "age": 5}],
                np.array(list("bb")),
                2,
            )
        ],
        random_case=random_validation,
        takeaway="Records that the tree has not seen decide how much of it to keep.",
        hints=[
            "For each depth, call `classify` on every record, and count the correct "
            "predictions.",
            "`range(max_depth + 1)` includes `max_depth`. In a list of the counts, "
            "the position is the depth. `np.argmax` takes the first of equal values.",
        ],
        mistakes=[
            Mistake(
                Edit("np.argmax(n_correct)", "max_depth - np.argmax(n_correct[::-1])"),
                "Of equally good depths you return the largest. Return the smallest.",
            ),
            Mistake(
                Edit("range(max_depth + 1)", "range(max(max_depth, 1))"),
                "You never try `max_depth` itself. `range` stops before its end.",
            ),
            Mistake(
                Edit("np.argmax(n_correct)", "np.argmax([-1, *n_correct[1:]])"),
                "You do not try the depth 0. Sometimes no test helps.",
            ),
            Mistake(
                Edit("== y", "!= y"),
                "You return the depth with the most errors. Return the one with the "
                "fewest.",
            ),
            Mistake(
                Edit("int(best_depth)", "max(n_correct)"),
                "That is the number of correct predictions. Return the depth.",
            ),
            Mistake(
                Edit("int(best_depth)", "best_depth + 1"),
                "Your depth is 1 too large. The first depth is 0.",
            ),
        ],
    ),
    InCode(
        id="build_tree.10",
        section="07 Pre-pruning and post-pruning",
        variable="Tree",
        solution=Tree,
        call="Tree({0}).fit({1}, {2}).predict({3})",
        cases=[
            (
                2,
                pd.DataFrame({"age": [1, 2, 3, 6, 7, 8]}),
                np.array(list("aaabbb")),
                pd.DataFrame({"age": [4.25, 5]}),
            )
        ],
        random_case=random_fit,
        n_random=28,
        takeaway=(
            "The depth is chosen inside `fit`, so a test set has no part in the choice."
        ),
        hints=[
            "`np.arange(len(y)) % 3 == 2` is the mask of the validation records, and "
            "`~` gives its opposite.",
            "`fit` calls `grow`, then `choose_depth`, and then `grow` again. Store "
            "the last tree and its depth in `self`, and end with `return self`.",
            '`predict` calls `classify` for each record of `X.to_dict("records")`.',
        ],
        mistakes=[
            Mistake(
                Edit("grow(table, y, self.depth_)", "deep_tree"),
                "You predict with the first tree, which did not learn from the "
                "validation records. Grow a new one from all the records.",
            ),
            Mistake(
                Edit("grow(part, y[is_train],", "grow(table, y,"),
                "Your first tree has seen the validation records. Grow it only from "
                "the others.",
            ),
            Mistake(
                [
                    Edit("X[is_validation]", "X[is_train]"),
                    Edit("y[is_validation]", "y[is_train]"),
                ],
                "You choose the depth on the records that grew the tree. Choose it on "
                "the validation records.",
            ),
            Mistake(
                Edit(
                    "        self.tree_ =",
                    "        self.depth_ = self.max_depth\n        self.tree_ =",
                ),
                "Your predictions use `max_depth`. Use the depth that was chosen.",
            ),
            Mistake(
                Edit("% 3 == 2", "% 3 == 0"),
                "Your validation records are at the positions 0, 3, 6, ... They must "
                "be at 2, 5, 8, ...",
            ),
            Mistake(
                Edit("% 3 == 2", "% 3 != 2"),
                "The two parts have changed places. The validation set is the smaller "
                "one.",
            ),
        ],
    ),
)
