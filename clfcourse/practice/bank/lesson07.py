"""Exercises on growing and pruning decision trees."""

from collections import Counter
from itertools import combinations
from typing import Any

import numpy as np
from numpy.random import Generator

import clfcourse as cc

from ...models.impurity import Impurity, entropy, gini
from ...support.arrays import Ints
from ..exercise import ByHand, Edit, InCode, Mistake, Option, Question
from .cases import labels, pick

# The solutions. Each is copied into solutions/ as it stands, without its annotations.


def gain_with_missing(values: list, labels: list) -> float:
    known_labels = []
    branches: dict[Any, list] = {}  # for each value, the labels of its records
    for value, label in zip(values, labels):
        if value is not None:
            known_labels.append(label)
            branches.setdefault(value, []).append(label)
    if not known_labels:
        return 0

    class_counts = list(Counter(known_labels).values())
    before = cc.entropy(class_counts)
    after = 0
    for branch in branches.values():
        branch_counts = list(Counter(branch).values())
        weight = len(branch) / len(known_labels)
        after += weight * cc.entropy(branch_counts)
    share_known = len(known_labels) / len(values)
    return share_known * (before - after)


def best_two_way(table: Ints) -> float:
    n_rows = len(table)
    total = table.sum(axis=0)
    before = cc.gini(total)
    gains = []
    for size in range(1, n_rows):
        for rows in combinations(range(n_rows), size):
            left = table[list(rows)].sum(axis=0)
            right = total - left
            share_left = left.sum() / total.sum()
            after = share_left * cc.gini(left) + (1 - share_left) * cc.gini(right)
            gains.append(before - after)
    return max(gains)


def pruned(tree: tuple | list, price: float) -> tuple | list:
    def leaves_of(node: tuple | list) -> list:
        if isinstance(node, tuple):
            return [node]
        leaves = []
        for child in node:
            leaves.extend(leaves_of(child))
        return leaves

    def cost_of(node: tuple | list) -> float:
        leaves = leaves_of(node)
        errors = [sum(leaf) - max(leaf) for leaf in leaves]
        return sum(errors) + price * len(leaves)

    if isinstance(tree, tuple):
        return tree
    subtree = [pruned(child, price) for child in tree]
    class_counts = np.sum(leaves_of(tree), axis=0)
    one_leaf = tuple(class_counts.tolist())
    if cost_of(one_leaf) <= cost_of(subtree):
        return one_leaf
    return subtree


def judge_tree(name: str, confidence: float | None) -> dict[str, float]:
    X, y = cc.load(name)
    X_train, X_test, y_train, y_test = cc.holdout(X, y)
    model = cc.DecisionTree(confidence=confidence)
    model.fit(X_train, y_train)
    return {
        "leaves": model.n_leaves_,
        "training accuracy": model.score(X_train, y_train),
        "test accuracy": model.score(X_test, y_test),
    }


# Their cases

PARCELS = [[4, 4], [2, 2], [0, 4]]


def gain(table: Any, impurity: Impurity = entropy, weighted: bool = True) -> float:
    """The gain of a split, from its class counts: a row for each branch."""
    table = np.asarray(table)
    weights = table.sum(axis=1) if weighted else None
    before = impurity(table.sum(axis=0))
    after = np.average(impurity(table), weights=weights)
    return float(before - after)


def random_column(rng: Generator, size: int) -> tuple:
    known = pick(rng, ["y", "n"], ["p", "q", "r"], [0, 1, 2])
    values = [pick(rng, None, *known) for _ in range(size + 1)]
    return values, labels(rng, size + 1, pick(rng, "ab", "abc"))


def random_counts(rng: Generator, n_classes: int) -> tuple[int, ...]:
    """The class counts of at least one record. Often one class has most of them."""
    shares = rng.dirichlet(np.full(n_classes, 0.5))
    return tuple(rng.multinomial(rng.integers(1, 8), shares).tolist())


def random_table(rng: Generator, size: int) -> tuple:
    n_classes = pick(rng, 2, 3)
    rows = [random_counts(rng, n_classes) for _ in range(2 + size // 3)]
    return (np.array(rows),)


def random_tree(rng: Generator, depth: int, n_classes: int) -> tuple | list:
    if depth == 0:
        return random_counts(rng, n_classes)
    depths = [depth - 1, *rng.integers(depth, size=pick(rng, 1, 1, 2))]
    return [random_tree(rng, own, n_classes) for own in rng.permutation(depths)]


def random_pruning(rng: Generator, size: int) -> tuple:
    tree = random_tree(rng, 1 + size // 4, n_classes=pick(rng, 2, 2, 3))
    return tree, pick(rng, 0, 0.5, 1, 1, 1.5, 2, 3)


EXERCISES = [
    ByHand(
        id="07.1",
        section="07 Gain ratio",
        drill="information_gain",
        variable="parcels",
        solution={
            "entropy": entropy([6, 10]),
            "gain": gain(PARCELS),
            "gain ratio": gain(PARCELS) / entropy([8, 4, 4]),
            "Gini gain": gain(PARCELS, gini),
        },
        takeaway=(
            "The gain looks at the classes within the branches; the split information "
            "only at the branches' sizes."
        ),
        hints=[
            "Add up the columns for the entropy before the split. Each branch's "
            "entropy needs no calculator.",
            "Weight the branches by 8/16, 4/16 and 4/16. The split information is the "
            "entropy of those three shares.",
        ],
        mistakes=[
            Mistake(
                {"entropy": entropy([6, 10]) * np.log(2)},
                "You used natural logarithms. Bits need base 2.",
            ),
            Mistake(
                {"entropy": -entropy([6, 10])},
                "Entropy is never negative: the formula starts with a minus.",
            ),
            Mistake(
                {"gain": 0.75},
                "That is the entropy left *after* the split. The gain is how far it "
                "fell.",
            ),
            Mistake(
                {"gain": gain(PARCELS, weighted=False)},
                "You gave the three branches equal weight, but the van carries half "
                "of the parcels.",
            ),
            Mistake(
                {"gain ratio": gain(PARCELS) / entropy([6, 10])},
                "You divided by the entropy of the classes. Divide by the entropy of "
                "the branches' *sizes*.",
            ),
            Mistake(
                {"gain ratio": gain(PARCELS) / np.log2(3)},
                "The split information is log₂ 3 only if the three branches are the "
                "same size.",
            ),
            Mistake(
                {"Gini gain": 0.375},
                "That is the Gini index after the split. Subtract it from the one "
                "before.",
            ),
            Mistake(
                {"Gini gain": gain(PARCELS, gini, weighted=False)},
                "For the Gini gain, too, each branch is weighted by its share of the "
                "parcels.",
            ),
            Mistake(
                {
                    "entropy": entropy([6, 10]) * np.log(2),
                    "gain": gain(PARCELS) * np.log(2),
                },
                "Your entropy and your gain use natural logarithms. Bits need base 2.",
            ),
            Mistake(
                {
                    "entropy": entropy([6, 10]) * np.log10(2),
                    "gain": gain(PARCELS) * np.log10(2),
                },
                "Your entropy and your gain use logarithms to base 10. Bits need "
                "base 2.",
            ),
            Mistake(
                {"gain": 0.75, "gain ratio": 0.5},
                "Your gain is the entropy left *after* the split, and your gain "
                "ratio uses it too. The gain is how far the entropy fell.",
            ),
            Mistake(
                {
                    "gain": gain(PARCELS, weighted=False),
                    "gain ratio": gain(PARCELS, weighted=False) / 1.5,
                },
                "Your gain gives the three branches equal weight, and your gain "
                "ratio uses it too. Weight each branch by its share of the parcels.",
            ),
            Mistake(
                {"gain ratio": 1.5},
                "That is the split information. Divide the gain by it.",
            ),
            Mistake(
                {"Gini gain": gini([6, 10])},
                "That is the Gini index before the split. Subtract the one after it.",
            ),
            Mistake(
                {"entropy": -entropy([6, 10]), "gain": -gain(PARCELS)},
                "Your entropy and your gain have the wrong sign. The formula for "
                "entropy starts with a minus.",
            ),
            Mistake(
                {"gain": 0.75, "gain ratio": 0.5, "Gini gain": 0.375},
                "Both your gains are the impurity left *after* the split, and your "
                "gain ratio follows. A gain is how far the impurity fell.",
            ),
            Mistake(
                {
                    "gain": gain(PARCELS, weighted=False),
                    "gain ratio": gain(PARCELS, weighted=False) / 1.5,
                    "Gini gain": gain(PARCELS, gini, weighted=False),
                },
                "Both your gains give the three branches equal weight, and your gain "
                "ratio follows. Weight each branch by its share of the parcels.",
            ),
        ],
        outline=[
            "entropy = −(___ · log₂ ___ + ___ · log₂ ___)",
            "gain = entropy − (8/16 · ___ + 4/16 · ___ + 4/16 · ___)",
            "split information = the entropy of the shares ___, ___ and ___",
            "gain ratio = ___ / ___",
            "Gini index before = 1 − ___² − ___²",
            "Gini gain = that index − (8/16 · ___ + 4/16 · ___ + 4/16 · ___)",
        ],
    ),
    InCode(
        id="07.2",
        section="07 Missing values",
        drill="information_gain",
        variable="gain_with_missing",
        solution=gain_with_missing,
        cases=[
            (["y", "n"], ["a", "b"]),
            (["y", "n", None], ["a", "b", "a"]),
            (["y", "y", "y", "n"], ["a", "a", "b", "b"]),
            ([None, None], ["a", "b"]),
            (["p", "q", None, "r", "p", "p", None, "q"], list("abcbacca")),
        ],
        takeaway=(
            "An attribute that is often missing has a lower gain, however useful its "
            "known values are."
        ),
        hints=[
            "First keep only the pairs whose value is not None. Work out an ordinary "
            "gain on those alone.",
            "`Counter(some_labels).values()`, made into a list, is what `cc.entropy` "
            "needs. Multiply by the known share at the end.",
        ],
        mistakes=[
            Mistake(
                Edit("share_known * ", ""),
                "That is the gain among the known values. Multiply it by their share "
                "of all the records.",
            ),
            Mistake(
                Edit("value is not None", "True"),
                "You give None a branch of its own. Leave those records out, and "
                "multiply the gain by the share that is known.",
            ),
            Mistake(
                Edit("Counter(known_labels)", "Counter(labels)"),
                "Your entropy before the split counts every record, but after it "
                "only the known ones. Use the known records for both.",
            ),
            Mistake(
                Edit("len(branch) / len(known_labels)", "1 / len(branches)"),
                "You take a plain mean of the branches' entropies. Weight each by "
                "its number of records.",
            ),
            Mistake(
                Edit("(before - after)", "(before - after) * np.log(2)"),
                "You used natural logarithms. Bits need `np.log2`.",
            ),
            Mistake(
                Edit("len(branch) / len(known_labels)", "len(branch) / len(values)"),
                "You weight each branch by its share of all the records. Use its "
                "share of those whose value is known.",
            ),
            Mistake(
                Edit("value is not None", "value"),
                "You treat the value 0 as missing. Only None is missing, so test "
                "with `is None`.",
            ),
            Mistake(
                Edit("(before - after)", "after"),
                "You use the entropy left *after* the split. The gain is how far it "
                "fell.",
            ),
            Mistake(
                Edit(
                    "len(known_labels) / len(values)",
                    "1 - len(known_labels) / len(values)",
                ),
                "You multiply by the share of the values that are missing. Use the "
                "share that is known.",
            ),
        ],
        random_case=random_column,
    ),
    InCode(
        id="07.3",
        section="07 ID3, C4.5 and CART",
        drill="information_gain",
        variable="best_two_way",
        solution=best_two_way,
        cases=[
            (np.array([[2, 0], [0, 2]]),),
            (np.array([[3, 1], [0, 1]]),),
            (np.array([[2, 0], [0, 3], [2, 1]]),),
            (np.array([[4, 0], [0, 4], [3, 1], [1, 5]]),),
            (np.array([[5, 0, 1], [0, 4, 1], [1, 1, 6], [4, 1, 0], [0, 3, 2]]),),
            (np.array([[3, 0], [0, 3], [0, 2], [2, 0], [0, 1], [1, 0]]),),
            (np.array([[0, 4, 0], [1, 0, 4], [2, 4, 0], [3, 0, 4]]),),
        ],
        takeaway=(
            "Even with only two branches, an attribute with many values has many "
            "chances to get a high gain by luck."
        ),
        hints=[
            "Choose which rows go left; the others go right. Adding up each side's "
            "rows gives a table of two rows.",
            "`itertools.combinations(range(len(table)), size)` lists the groups of "
            "one size. Neither side may be empty.",
        ],
        mistakes=[
            Mistake(
                Edit("max(gains)", "gain(table, gini)"),
                "You give every value its own branch. Merge the rows into two groups.",
            ),
            Mistake(
                Edit("range(1, n_rows)", "[1]"),
                "You try only one value against the rest. With four values, two "
                "against two may be better.",
            ),
            Mistake(
                Edit("combinations(range(n_rows), size)", "[range(size)]"),
                "You only cut the rows in their given order, as if they were "
                "numbers. Any of them may go together.",
            ),
            Mistake(
                Edit("left.sum() / total.sum()", "0.5"),
                "Weight each of the two branches by its size.",
            ),
            Mistake(
                [
                    Edit("cc.gini(total)", "cc.entropy(total)"),
                    Edit("cc.gini(left)", "cc.entropy(left)"),
                    Edit("cc.gini(right)", "cc.entropy(right)"),
                ],
                "That is the gain in entropy. Use `cc.gini`.",
            ),
            Mistake(
                Edit("max(gains)", "before - max(gains)"),
                "That is the impurity left after the best split. Subtract it from "
                "the impurity before.",
            ),
            Mistake(
                Edit("left.sum() / total.sum()", "size / n_rows"),
                "You weight each branch by its number of rows. Weight it by its "
                "number of *records*.",
            ),
            Mistake(
                Edit("max(gains)", "min(gains)"),
                "That is the lowest gain. Return the highest.",
            ),
        ],
        random_case=random_table,
        n_random=60,
    ),
    InCode(
        id="07.4",
        section="07 Pre-pruning and post-pruning",
        variable="pruned",
        solution=pruned,
        cases=[
            ((3, 1), 1),
            ([(5, 0), (0, 1)], 2),
            ([(5, 0), (0, 3)], 2),
            ([(5, 0), (0, 1)], 1),
            ([[(5, 0), (0, 1)], (4, 0)], 2),
            ([[(3, 0), (3, 0), (3, 0)], (0, 4)], 2),
            ([[(2, 0), (0, 2)], [(0, 2), (2, 0)]], 0.5),
            ([(6, 0, 1), [(0, 5, 0), (0, 0, 4), [(0, 2, 0), (1, 0, 0)]]], 1.5),
        ],
        takeaway=(
            "Prune the children first, so that each split is judged by the best "
            "version of its subtree."
        ),
        hints=[
            "Write two helpers: one lists a tree's leaves, and the other adds up the "
            "cost of those leaves.",
            "A leaf is returned as it is. Otherwise prune each child, and then "
            "compare the list of pruned children with the one leaf that adds up all "
            "their counts.",
        ],
        mistakes=[
            Mistake(
                Edit("<=", "<"),
                "When the leaf and the subtree cost the same, you keep the subtree. "
                "A tie goes to the leaf.",
            ),
            Mistake(
                Edit("cost_of(subtree)", "cost_of(tree)"),
                "You compare the leaf with the subtree as it grew. Useless lower "
                "splits then make a good split look bad. Prune the children first, "
                "and compare with what is left.",
            ),
            Mistake(
                Edit(
                    "return one_leaf",
                    "return subtree if list in map(type, tree) else one_leaf",
                ),
                "You prune only the lowest splits. Once their children have been "
                "pruned, the parents must be checked too.",
            ),
            Mistake(
                Edit("cost_of(one_leaf)", "cost_of(one_leaf) - price"),
                "The single leaf that replaces a subtree must pay the price as well.",
            ),
            Mistake(
                Edit(" + price * len(leaves)", ""),
                "The price has no effect on your answer. A subtree pays it once for "
                "*each* of its leaves.",
            ),
            Mistake(
                Edit("sum(leaf) - max(leaf)", "min(leaf)"),
                "With three classes, a leaf's errors are not its smallest count. "
                "They are all but its largest.",
            ),
            Mistake(
                Edit("[pruned(child, price) for child in tree]", "tree"),
                "You keep the whole tree, or replace it all by one leaf. A subtree "
                "lower down may be replaced too.",
            ),
            Mistake(
                Edit("return subtree", "return tree"),
                "When you keep a split, you return it as it grew. Return its "
                "*pruned* children.",
            ),
            Mistake(
                Edit("len(leaves)", "(len(node) if isinstance(node, list) else 1)"),
                "You charge the price once for each child. Charge it for every leaf, "
                "however deep it is.",
            ),
        ],
        random_case=random_pruning,
    ),
    Question(
        id="07.5",
        section="07 Gain ratio",
        drill="information_gain",
        prompt=(
            "A table has 1,024 records, half in each of two classes, and a nominal "
            "column of unique IDs. The best real attribute has two equal branches and "
            "gains 0.08 bits. Which of the two has the higher gain ratio?"
        ),
        options=[
            Option(
                "The real attribute: the ID's ratio is 1/1,024.",
                "The divisor is the entropy of the branches' sizes, not their number: "
                "log₂ 1,024 = 10.",
            ),
            Option(
                "The real attribute: the ID's ratio is 0.",
                "The ID is useless on new records, but the ratio uses only the "
                "training records, where it gains a whole bit.",
            ),
            Option(
                "The ID: its ratio is 1/10.",
                "One bit divided by log₂ 1,024 is 0.1, which beats 0.08 / 1.",
            ),
            Option(
                "The ID: its ratio is 1.",
                "That is its gain. The ratio divides it by the split information.",
            ),
        ],
        solution="c",
        hints=[
            "How much entropy is left after splitting on the ID?",
            "What is the entropy of 1,024 equal shares?",
        ],
    ),
    Question(
        id="07.6",
        section="07 Numeric attributes",
        prompt=(
            "You replace a positive numeric attribute by its logarithm, and grow the "
            "tree again. What happens to the training records, and to the gains?"
        ),
        options=[
            Option(
                "The records are divided as before, and the gains are the same.",
                "The logarithm keeps the values in order, and the order alone "
                "decides which divisions of the training records are possible.",
            ),
            Option(
                "The records are divided as before, and the gains are smaller.",
                "The range of the values changes, but gain is worked out from class "
                "counts. The size of the numbers never enters it.",
            ),
            Option(
                "The records are divided differently, since outliers move closer.",
                "An outlier is just the last record in the sorted order, however far "
                "away it lies.",
            ),
            Option(
                "The records are divided differently, since the midpoints move.",
                "Each midpoint still lies between the same two training records, so "
                "it divides them in the same way.",
            ),
        ],
        solution="a",
        hints=[
            "What do you need to know to work out a gain?",
            "Which records are at or below the third smallest value?",
        ],
    ),
    Question(
        id="07.7",
        section="07 Pessimistic error",
        prompt=(
            "Two leaves make no training errors. One holds 2 records and the other "
            "200. How do C4.5's pessimistic error rates for them compare, at a "
            "confidence factor of 0.25?"
        ),
        options=[
            Option(
                "0.25 for the small leaf, and 0.25 for the large one.",
                "The confidence factor is the probability of so good a result. The "
                "error rate that gives that probability depends on n.",
            ),
            Option(
                "0.25 for the small leaf, and 0.0025 for the large one.",
                "That adds a penalty of 0.5 errors to each leaf, as some books do. "
                "It does not use the confidence factor.",
            ),
            Option(
                "0.125 for the small leaf, and 0.001 for the large one.",
                "That divides the confidence factor by n. It is a probability, and "
                "not a number of errors.",
            ),
            Option(
                "0.5 for the small leaf, and 0.007 for the large one.",
                "A leaf that is wrong half the time gets 2 of 2 right with "
                "probability 0.25. For 200 of 200, the rate must be far lower.",
            ),
        ],
        solution="d",
        hints=[
            "A leaf has the true error rate e. How likely is it to get all of n "
            "records right?",
            "Solve $(1 - e)^n = 0.25$ for each leaf.",
        ],
    ),
    InCode(
        id="07.8",
        section="07 A tree for the House",
        variable="judge_tree",
        solution=judge_tree,
        cases=[
            ("penguins", None),
            ("penguins", 0.05),
            ("house_votes", 0.25),
            ("house_votes", 0.01),
        ],
        takeaway=(
            "Pruning loses some training accuracy. To see whether it helps, you need "
            "records that the tree has not seen."
        ),
        hints=[
            "`cc.holdout(X, y)` returns `X_train, X_test, y_train, y_test`. The "
            "model is `cc.DecisionTree(confidence=confidence)`.",
            "After `fit`, read `model.n_leaves_`, and use `model.score` twice.",
        ],
        mistakes=[
            Mistake(
                Edit("fit(X_train, y_train)", "fit(X, y)"),
                "You fit to all the records, so the test set is no longer new.",
            ),
            Mistake(
                Edit("confidence=confidence", ""),
                "Your tree is always pruned with the default, 0.25. Pass "
                "`confidence` to it.",
            ),
            Mistake(
                Edit("confidence=confidence", "confidence=None"),
                "Your tree is never pruned. Pass `confidence` to it.",
            ),
            Mistake(
                Edit("score(X_train, y_train)", "score(X, y)"),
                "Your training accuracy counts the test records too. Use only the "
                "training set.",
            ),
            Mistake(
                Edit("score(X_test, y_test)", "score(X, y)"),
                "Your test accuracy counts the training records too. Use only the "
                "test set.",
            ),
            Mistake(
                Edit("cc.load(name)", 'cc.load("german_credit")'),
                "Load the data set whose name is passed in, and not always "
                "`german_credit`.",
            ),
        ],
    ),
    Question(
        id="07.9",
        section="07 Missing values",
        prompt=(
            "C4.5 splits 100 training records on a vote. The vote is yes for 60 of "
            "them, no for 20, and missing for 20. How many records does the yes "
            "branch hold?"
        ),
        options=[
            Option(
                "75",
                "Of the known votes, 60/80 are yes. Each record with a missing vote "
                "goes down this branch with that weight: 60 + 20 · 0.75.",
            ),
            Option(
                "60",
                "The records with a missing vote are left out only while the gain is "
                "computed. They still go down the branches.",
            ),
            Option(
                "70",
                "That gives each branch half of each record with a missing vote. The "
                "weights follow the sizes of the branches.",
            ),
            Option(
                "80",
                "That sends the records with a missing vote down this branch with "
                "their whole weight. C4.5 shares each of them between the branches.",
            ),
        ],
        solution="a",
        hints=[
            "A record whose value is missing goes down every branch, with a weight.",
            "The weights come from the records whose value is known.",
        ],
    ),
]
