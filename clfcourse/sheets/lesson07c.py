"""Exercises on CART and its pruning."""

from itertools import combinations

import numpy as np
from numpy.random import Generator

import clfcourse as cc
from clfcourse import ByHand, Edit, InCode, Mistake, Option, Question
from clfcourse.models.impurity import entropy, gini
from clfcourse.practice.cases import gain, pick
from clfcourse.support.arrays import Ints

# %% tags=["imports"]
from itertools import combinations

import numpy as np
import pandas as pd

import clfcourse as cc

# %% [markdown]
"""
## 07.15 · One subtree, by hand

A node holds 20 training records: 12 *yes* and 8 *no*. Its subtree has three leaves. The table counts the training and the validation records that reach each leaf.

| Leaf | Training (yes, no) | Validation (yes, no) |
|---|---|---|
| A | (10, 1) | (4, 1) |
| B | (1, 5) | (3, 1) |
| C | (1, 2) | (0, 3) |

Work out the node's Gini index on the training records. Count the validation errors of the subtree, and those of a single leaf in its place.
Then find the price $α$ from which cost-complexity pruning prefers that single leaf to the three. The cost is the number of training errors, plus $α$ for each leaf.
"""

# %% tags=["answer"]
subtree = {
    "Gini index": 1 - 0.6**2 - 0.4**2,  # SOLUTION
    "errors of the subtree": 1 + 3 + 0,  # SOLUTION
    "errors of the leaf": 1 + 1 + 3,  # SOLUTION
    "price": (8 - 3) / (3 - 1),  # SOLUTION
}

# %% tags=["exercise"]
ByHand(
    id="07.15",
    section="07c Pruning on a validation set",
    variable="subtree",
    solution=subtree,
    takeaway=(
        "The training records choose each leaf's class. The validation records only "
        "count its errors."
    ),
    hints=[
        "Leaf A predicts yes, and B and C predict no. The single leaf would predict "
        "yes.",
        "For the price, set the two costs equal: training errors + α · leaves.",
    ],
    mistakes=[
        Mistake(
            {"Gini index": 0.52},
            "That is the probability that two records have the *same* class. Subtract "
            "it from 1.",
        ),
        Mistake(
            {"errors of the subtree": 2},
            "You let the validation records choose each leaf's class. Leaf B predicts "
            "no, as its training records say.",
        ),
        Mistake(
            {"errors of the subtree": 3},
            "Those are the subtree's training errors. Count the validation records.",
        ),
        Mistake(
            {"errors of the leaf": 8},
            "Those are the leaf's training errors. Count the validation records.",
        ),
        Mistake(
            {"price": 5 / 3},
            "The single leaf pays the price too, so pruning saves 2 leaves, and not 3.",
        ),
        Mistake(
            {"price": 5},
            "That is the number of errors that the subtree saves. Divide it by the "
            "extra leaves.",
        ),
        Mistake(
            {"price": 0.5},
            "The cost counts *training* errors, and not validation errors.",
        ),
    ],
    outline=[
        "Gini index = 1 − ___² − ___²",
        "errors of the subtree = ___ + ___ + ___",
        "errors of the leaf = ___ + ___ + ___",
        "___ + 3α = ___ + α, so α = ___",
    ],
)

# %% [markdown] tags=["solution"]
"""
**Why.** The Gini index is 1 − 0.6² − 0.4² = 0.48. The leaves predict yes, no and no, so they make 1 + 3 + 0 = 4 validation errors. A single leaf predicts yes, and is wrong on all 5 that are no. So reduced-error pruning prefers the three leaves.
On the training records the subtree makes 3 errors, and the leaf 8. The costs $3 + 3α$ and $8 + α$ are equal at $α = 2.5$.
"""

# %% [markdown]
"""
## 07.3 · Two branches only

CART never makes more than two branches: it asks whether a nominal value belongs to a *group* of values.
Write `best_two_way(table)`, where `table` is a NumPy array of counts with a row for each value and a column for each class. It has at least two rows, and
none is all zeros. Return the highest Gini gain of any division of the rows into two non-empty groups. You may use `cc.gini`.
"""

# %% tags=["answer"]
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

# %% tags=["exercise"]
def random_counts(rng: Generator, n_classes: int) -> tuple[int, ...]:
    """The class counts of at least one record. Often one class has most of them."""
    shares = rng.dirichlet(np.full(n_classes, 0.5))
    return tuple(rng.multinomial(rng.integers(1, 8), shares).tolist())


def random_table(rng: Generator, size: int) -> tuple:
    n_classes = pick(rng, 2, 3)
    rows = [random_counts(rng, n_classes) for _ in range(2 + size // 3)]
    return (np.array(rows),)


# Equivalent mutant: for size in range(0, n_rows):  # an empty group gains 0, and no division gains less
InCode(
    id="07.3",
    section="07c Two branches",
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
)

# %% [markdown] tags=["solution"]
"""
**Why.** To put values into one branch, we add their rows. The other branch gets the rest. Nominal values have no order, so any of them may belong together.
$v$ values can be divided in $2^{v-1} - 1$ ways, and this loop tries each way twice. Two branches do not protect us from an ID column.
With two classes, one branch can take all the IDs of one class, and then both branches are pure.
"""

# %% [markdown]
"""
## 07.4 · Cost-complexity pruning

This is CART's way to prune. A tree's **cost** is its training errors plus `price` for each leaf. A leaf is written as a *tuple* of class counts, and
predicts its commonest class. Any other node is a *list* of subtrees. So `[(5, 0), (0, 1)]` costs `2 * price`, and the leaf `(5, 1)` that could replace it costs `1 + price`.

Write `pruned(tree, price)`, which returns the cheapest tree that can be made by replacing subtrees with leaves, in the same notation. If a leaf and a subtree cost the
same, take the leaf. There may be more than two classes, and `tree` may be a single leaf.
"""

# %% tags=["answer"]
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

# %% tags=["exercise"]
def random_tree(rng: Generator, depth: int, n_classes: int) -> tuple | list:
    if depth == 0:
        return random_counts(rng, n_classes)
    depths = [depth - 1, *rng.integers(depth, size=pick(rng, 1, 1, 2))]
    return [random_tree(rng, own, n_classes) for own in rng.permutation(depths)]


def random_pruning(rng: Generator, size: int) -> tuple:
    tree = random_tree(rng, 1 + size // 4, n_classes=pick(rng, 2, 2, 3))
    return tree, pick(rng, 0, 0.5, 1, 1, 1.5, 2, 3)


InCode(
    id="07.4",
    section="07c Cost-complexity pruning",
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
)

# %% [markdown] tags=["solution"]
"""
**Why.** Costs add up over branches, so the cheapest tree that keeps a split is made of the cheapest version of each child. That leaves two candidates
at each node. The order matters: at price 2, `[[(3, 0), (3, 0), (3, 0)], (0, 4)]` costs 8 and a single leaf 6, so pruning from the top would cut everything.
Prune the useless lower split first, and `[(9, 0), (0, 4)]` costs only 4.
"""

# %% [markdown]
"""
## 07.16 · Prune a tree for real data

Write `judge_pruning(name)`. It loads the data set called `name` with `cc.load`. It sets a test set aside with `cc.holdout`, and splits the rest with `cc.holdout` again, into a training set and a validation set.
It fits `cc.CART()` to the training set, and prunes it on the validation set.

It returns a dict with the keys `"leaves before"`, `"leaves after"`, `"accuracy before"` and `"accuracy after"`. Both accuracies are on the test set.
"""

# %% tags=["answer"]
def judge_pruning(name: str) -> dict[str, float]:
    X, y = cc.load(name)
    X_rest, X_test, y_rest, y_test = cc.holdout(X, y)
    X_train, X_valid, y_train, y_valid = cc.holdout(X_rest, y_rest)
    full = cc.CART().fit(X_train, y_train)
    small = full.pruned(X_valid, y_valid)
    return {
        "leaves before": full.n_leaves_,
        "leaves after": small.n_leaves_,
        "accuracy before": full.score(X_test, y_test),
        "accuracy after": small.score(X_test, y_test),
    }

# %% tags=["exercise"]
InCode(
    id="07.16",
    section="07c A tree for the census",
    variable="judge_pruning",
    solution=judge_pruning,
    cases=[("house_votes",), ("german_credit",)],
    takeaway="Growing, pruning and testing each need records of their own.",
    hints=[
        "`cc.holdout` returns the larger part's X, the smaller part's X, and then "
        "their two y. Call it again on the larger part.",
        "`tree.pruned(X_valid, y_valid)` returns a new tree, and leaves `tree` as it "
        "was.",
    ],
    mistakes=[
        Mistake(
            Edit("pruned(X_valid, y_valid)", "pruned(X_test, y_test)"),
            "You prune on the test set, so its accuracy is too high. Prune on the "
            "validation set.",
        ),
        Mistake(
            Edit("full.pruned(X_valid, y_valid)", "full"),
            "Your tree is not pruned. Prune on the validation set, and keep the new "
            "tree that `pruned` returns.",
        ),
        Mistake(
            Edit("fit(X_train, y_train)", "fit(X_rest, y_rest)"),
            "You grow the tree on the validation records too, so they approve of every "
            "split.",
        ),
        Mistake(
            Edit("small.score(X_test, y_test)", "small.score(X_valid, y_valid)"),
            "The validation set chose the pruning, so it flatters the result. Use the "
            "test set.",
        ),
    ],
)

# %% [markdown]
"""
Now use it on three data sets. Where does pruning raise the accuracy, and where does it only make the tree smaller?
"""

# %%
names = ["census", "german_credit", "digits"]
cc.results_table([judge_pruning(name) for name in names], index=names)

# %% [markdown] tags=["solution"]
"""
**Why.** Incomes and loans are noisy: records with similar attributes often differ in class. There, many splits fit accidents, and pruning helps. A digit's pixels nearly settle its class, so most splits are real, and pruning mainly makes the tree smaller.
"""

# %% [markdown]
"""
## 07.17 · Pruning on the training set
"""

# %% tags=["exercise"]
Question(
    id="07.17",
    section="07c Pruning on a validation set",
    prompt=(
        "Every leaf of a full tree is pure. By mistake, you give reduced-error pruning "
        "the training records in place of a validation set. What happens?"
    ),
    options=[
        Option(
            "The tree becomes one leaf.",
            "A test goes only if a leaf does as well. On these records, no leaf does.",
        ),
        Option(
            "No test is removed.",
            "Every subtree makes no errors, and every leaf in its place makes some.",
        ),
        Option(
            "The tests that rest on one record go.",
            "Such a test still saves one error on the training records.",
        ),
        Option(
            "The same tests go as with a validation set.",
            "Only new records can show that a test fitted an accident.",
        ),
    ],
    solution="b",
    hints=[
        "How many training errors does each subtree make?",
        "A node was split because it was not pure. How many errors would it make as a "
        "leaf?",
    ],
)

# %% [markdown] tags=["solution"]
"""
**Why.** The tree was grown to fit these records, so they approve of every split. Pruning needs either new records, or a penalty such as a price for each leaf.
"""
