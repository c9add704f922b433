"""Exercises on rates by group, and on criteria of fairness."""

import numpy as np
from numpy.random import Generator

import clfcourse as cc
from clfcourse import ByHand, Edit, InCode, Mistake, Option, Question
from clfcourse.practice.cases import floats, letters, marks, pick
from clfcourse.support.arrays import Floats, Labels, Mask

# %% tags=["imports"]
import numpy as np
import pandas as pd

import clfcourse as cc

# %% [markdown]
"""
## 25.1 · The rates of two groups

Group A has 100 people, with TP = 30, FN = 10, FP = 20 and TN = 40. Find its selection rate, its FPR and its precision.

Group B also has 100 people, and its base rate is 0.2. Its TPR and its precision are the same as A's. What must its FPR be? Give three decimals, or type the arithmetic.
"""

# %% tags=["answer"]
audit = {
    "selection rate of A": (30 + 20) / 100,  # SOLUTION
    "FPR of A": 20 / (20 + 40),  # SOLUTION
    "precision of A": 30 / (30 + 20),  # SOLUTION
    "FPR of B": 10 / 80,  # SOLUTION
}

# %% tags=["exercise"]
ByHand(
    id="25.1",
    section="25 A confusion matrix for each group",
    drill="group_rates",
    outline=[
        "The selection rate is (TP + ___) / ___.",
        "The FPR is ___ / (FP + ___), and the precision is ___ / (TP + ___).",
        "B has ___ positives, so its TP = 0.75 · ___.",
        "To have the same precision as A, B needs FP = ___.",
    ],
    variable="audit",
    solution=audit,
    takeaway=(
        "With the same TPR and the same precision, the group with the lower base "
        "rate must have the lower FPR."
    ),
    hints=[
        "For each rate, first ask which people are in its denominator.",
        "For B, find TP from the TPR. Then find the FP that gives A's precision.",
    ],
    mistakes=[
        Mistake(
            {"selection rate of A": 0.4},
            "That is the base rate. The selected people are TP + FP.",
        ),
        Mistake(
            {"selection rate of A": 0.3},
            "The false positives are selected too.",
        ),
        Mistake(
            {"FPR of A": 0.2},
            "Divide A's false positives by its negatives, not by all its people.",
        ),
        Mistake(
            {"FPR of A": 0.4},
            "That is 1 − precision. The FPR divides by FP + TN.",
        ),
        Mistake(
            {"precision of A": 0.75},
            "That is the TPR. Precision divides by the people who are selected.",
        ),
        Mistake(
            {"FPR of B": 1 / 3},
            "That is A's FPR. With it, B would have a lower precision than A.",
        ),
        Mistake(
            {"FPR of B": 0.1},
            "B does have 10 false positives. Divide them by its 80 negatives.",
        ),
    ],
)

# %% [markdown] tags=["solution"]
"""
**Why.** A's TPR is 30/40 = 0.75. B has 20 positives, so its TP is 15. A precision of 0.6 means that 25 people are selected, so FP is 10. These are 10 of B's 80 negatives.
"""

# %% [markdown]
"""
## 25.2 · The gap in selection rates

`selected` is a Boolean array, and `groups` is an array of each person's group. There may be any number of groups. Write `parity_gap`, which returns the highest selection rate of a group minus the lowest.
"""

# %% tags=["answer"]
def parity_gap(selected: Mask, groups: Labels) -> float:
    rates = []
    for group in np.unique(groups):
        rates.append(selected[groups == group].mean())
    return max(rates) - min(rates)

# %% tags=["exercise"]
def random_groups(rng: Generator, size: int) -> tuple:
    n = 2 + size
    return rng.random(n) < 0.5, rng.choice(list(pick(rng, "ab", "abc")), size=n)


InCode(
    id="25.2",
    section="25 Three criteria of fairness",
    drill="group_rates",
    random_case=random_groups,
    variable="parity_gap",
    solution=parity_gap,
    cases=[(marks("101110"), letters("aabbcc"))],
    takeaway="Demographic parity can be checked without knowing any true class.",
    hints=[
        "`np.unique(groups)` lists the groups, and `groups == group` is a mask.",
        "Collect each group's mean of `selected`. Then use `max` and `min`.",
    ],
    mistakes=[
        Mistake(
            Edit(".mean()", ".sum()"),
            "You compare numbers of people. Groups differ in size, so use shares.",
        ),
        Mistake(
            Edit(
                "selected[groups == group].mean()",
                "(selected & (groups == group)).mean()",
            ),
            "You divide by all the people. Divide by the size of the group.",
        ),
        Mistake(
            Edit("max(rates) - min(rates)", "abs(rates[0] - rates[:2][-1])"),
            "You compare only the first two groups. There may be more.",
        ),
        Mistake(
            Edit("max(rates) - min(rates)", "min(rates) - max(rates)"),
            "Subtract the lowest rate from the highest.",
        ),
    ],
)

# %% [markdown] tags=["solution"]
"""
**Why.** The mean of a Boolean array is the share that is true. With many small groups, this gap is large by luck alone, because it compares the two most extreme rates.
"""

# %% [markdown]
"""
## 25.3 · The gap in error rates

`is_positive`, `selected` and `in_a` are Boolean arrays. The people who are not in group A are in group B, and each group has both classes. Write `odds_gap`. It finds the absolute difference between the groups' TPRs, and that between their FPRs, and returns the larger.
"""

# %% tags=["answer"]
def odds_gap(is_positive: Mask, selected: Mask, in_a: Mask) -> float:
    tpr_a = selected[in_a & is_positive].mean()
    tpr_b = selected[~in_a & is_positive].mean()
    fpr_a = selected[in_a & ~is_positive].mean()
    fpr_b = selected[~in_a & ~is_positive].mean()
    tpr_gap = tpr_a - tpr_b
    fpr_gap = fpr_a - fpr_b
    return max(abs(tpr_gap), abs(fpr_gap))

# %% tags=["exercise"]
def random_audit(rng: Generator, size: int) -> tuple:
    """Each of the two groups has a positive and a negative."""
    is_positive = np.append(marks("1010"), rng.random(size) < 0.5)
    in_a = np.append(marks("1100"), rng.random(size) < 0.5)
    order = rng.permutation(4 + size)
    return is_positive[order], rng.random(4 + size) < 0.5, in_a[order]


InCode(
    id="25.3",
    section="25 Rates by group in code",
    drill="group_rates",
    random_case=random_audit,
    variable="odds_gap",
    solution=odds_gap,
    cases=[(marks("1010"), marks("1011"), marks("1100"))],
    takeaway="Equalised odds holds exactly when this number is 0.",
    hints=[
        "`in_a & is_positive` is the mask of A's positives. `~` means not.",
        "Take the mean of `selected` under each of four masks.",
    ],
    mistakes=[
        Mistake(
            Edit("max(abs(tpr_gap), abs(fpr_gap))", "abs(tpr_gap)"),
            "That checks only equal opportunity. Compare the FPRs too.",
        ),
        Mistake(
            Edit("abs(tpr_gap), abs(fpr_gap)", "tpr_gap, fpr_gap"),
            "A gap counts also when B has the higher rate. Take the absolute "
            "value of each gap.",
        ),
        Mistake(
            Edit("max(abs(tpr_gap), abs(fpr_gap))", "abs(max(tpr_gap, fpr_gap))"),
            "Take each gap's absolute value first, and then the larger of the two.",
        ),
        Mistake(
            Edit("max(abs(tpr_gap), abs(fpr_gap))", "abs(tpr_gap) + abs(fpr_gap)"),
            "You add the two gaps. Return the larger one.",
        ),
    ],
)

# %% [markdown] tags=["solution"]
"""
**Why.** Each rate is the mean of `selected` over one group and one true class. We take the larger gap, because equalised odds needs both to be 0.
"""

# %% [markdown]
"""
## 25.4 · A threshold for equal opportunity

`is_positive` and `scores` are arrays for one group, which has at least one positive. A person is selected if the score is *at least* the threshold. Write `threshold_for_tpr`, which returns the highest of the scores that, used as the threshold, gives a TPR of at least `target`. The target is above 0, and at most 1.
"""

# %% tags=["answer"]
def threshold_for_tpr(is_positive: Mask, scores: Floats, target: float) -> float:
    positive_scores = scores[is_positive]
    good_thresholds = []
    for threshold in scores:
        tpr = np.mean(positive_scores >= threshold)
        if tpr >= target:
            good_thresholds.append(threshold)
    return max(good_thresholds)

# %% tags=["exercise"]
def random_scores(rng: Generator, size: int) -> tuple:
    is_positive = rng.permutation(np.append(True, rng.random(1 + size) < 0.6))
    scores = rng.integers(1, 10, size=2 + size) / 10
    return is_positive, scores, pick(rng, 0.25, 0.5, 0.75, 1)


InCode(
    id="25.4",
    section="25 A threshold for each group",
    random_case=random_scores,
    variable="threshold_for_tpr",
    solution=threshold_for_tpr,
    cases=[(marks("1011"), floats(0.9, 0.7, 0.6, 0.2), 0.5)],
    takeaway=(
        "Call it for each group with one target, and the TPRs become nearly equal "
        "on these records. Check them on new records too."
    ),
    hints=[
        "The TPR depends only on the scores of the positives.",
        "Try each score as the threshold. Keep those whose TPR reaches the target, "
        "and return the highest.",
    ],
    mistakes=[
        Mistake(
            Edit("scores[is_positive]", "scores"),
            "You match the selection rate. The TPR counts only the positives.",
        ),
        Mistake(
            Edit("max(good_thresholds)", "min(good_thresholds)"),
            "The lowest threshold selects everyone. Return the highest that works.",
        ),
        Mistake(
            Edit("scores[is_positive]", "scores[~is_positive]"),
            "You use the negatives' scores, which give the FPR.",
        ),
    ],
)

# %% [markdown] tags=["solution"]
"""
**Why.** Every lower threshold also reaches the target, but it selects more people and may add false positives. The TPR moves in steps, so two groups can rarely be given exactly the same TPR.
"""

# %% [markdown]
"""
## 25.5 · One test, two base rates
"""

# %% tags=["exercise"]
Question(
    id="25.5",
    section="25 Why the criteria conflict",
    prompt=(
        "A test for an illness has a TPR of 0.9 and an FPR of 0.1, both for young "
        "people and for old people. The illness is commoner among the old. What "
        "follows for the old, compared with the young?"
    ),
    options=[
        Option(
            "A higher selection rate, and a lower precision.",
            "More of the old are ill, so more of their positive results are true.",
        ),
        Option(
            "A higher selection rate, and a higher precision.",
            "In every 100 people, they have more true positives, and fewer false "
            "positives.",
        ),
        Option(
            "The same selection rate, and a higher precision.",
            "The gap in selection rates is the gap in base rates times TPR − FPR, "
            "which is not 0.",
        ),
        Option(
            "A higher selection rate, and the same precision.",
            "Precision depends on the base rate, unless the FPR is 0.",
        ),
    ],
    solution="b",
    hints=[
        "Try 100 young people of whom 10 are ill, and 100 old of whom 50 are.",
        "Find TP and FP in each group.",
    ],
)

# %% [markdown] tags=["solution"]
"""
**Why.** With 10 ill people in 100, TP = 9 and FP = 9, so 18 are selected and the precision is 0.5. With 50 in 100, TP = 45 and FP = 5, so 50 are selected and the precision is 0.9.
"""

# %% [markdown]
"""
## 25.6 · An audit with selective labels
"""

# %% tags=["exercise"]
Question(
    id="25.6",
    section="25 Labels that are missing",
    prompt=(
        "A bank knows whether each person to whom it lent has repaid. It knows "
        "the group of every applicant, but not whether those whom it refused would "
        "have repaid. Repaying is the positive class. Which two criteria can it "
        "check?"
    ),
    options=[
        Option(
            "Equal opportunity and predictive parity.",
            "The TPR needs FN: the refused people who would have repaid.",
        ),
        Option(
            "Equalised odds and demographic parity.",
            "The TPR and the FPR need the true classes of the refused people.",
        ),
        Option(
            "Equal opportunity and demographic parity.",
            "Equal opportunity compares TPRs, and the bank does not know FN.",
        ),
        Option(
            "Demographic parity and predictive parity.",
            "The selection rate needs no labels, and precision needs only the "
            "labels of the selected.",
        ),
    ],
    solution="d",
    hints=[
        "Which of TP, FP, FN and TN does the bank know?",
        "Write down the formula of each criterion's rate.",
    ],
)

# %% [markdown] tags=["solution"]
"""
**Why.** The bank knows TP, FP and the number of applicants. It cannot divide the refused people into FN and TN.
"""

# %% [markdown]
"""
## 25.7 · A perfect copy of the managers
"""

# %% tags=["exercise"]
Question(
    id="25.7",
    section="25 Labels that record past decisions",
    prompt=(
        "A model predicts perfectly whom a company's managers would hire. It "
        "selects 40% of group A and 10% of group B. What does an audit against "
        "the managers' decisions find?"
    ),
    options=[
        Option(
            "Equalised odds holds, whether or not the managers were fair.",
            "The TPR is 1 and the FPR is 0 in both groups. The audit cannot "
            "judge its own labels.",
        ),
        Option(
            "Equalised odds holds, which shows that the managers were fair.",
            "It would hold for a perfect copy of any managers, however unfair.",
        ),
        Option(
            "Equalised odds fails, because the two selection rates differ.",
            "Selection rates belong to demographic parity. A perfect model has "
            "the same TPR and FPR in every group.",
        ),
        Option(
            "Equalised odds fails, but only if the managers were unfair.",
            "The audit treats their decisions as the truth, so it finds no errors.",
        ),
    ],
    solution="a",
    hints=[
        "What are the TPR and the FPR of a perfect model?",
        "What does this audit use as the true class?",
    ],
)

# %% [markdown] tags=["solution"]
"""
**Why.** A criterion that compares predictions with labels can only show whether the model adds errors of its own. To judge the labels, we need other evidence.
"""

# %% [markdown]
"""
## 25.8 · Audit a model that cannot see the group

`census` records sex and race as the 1994 survey did, and its limit between high and low incomes is arbitrary.

Write `audit_unaware`. It loads `census` with `cc.load`, and splits it with `cc.holdout`. It fits `cc.NaiveBayes()` to the training set *without* the column called `column`. Then it takes the test records whose value in that column is `group`. It returns a dict of their `"TPR"`, and the ends `"low"` and `"high"` of its 95% Wilson interval. The positive class is "high".
"""

# %% tags=["answer"]
def audit_unaware(column: str, group: str) -> dict[str, float]:
    X, y = cc.load("census")
    X_train, X_test, y_train, y_test = cc.holdout(X, y)
    model = cc.NaiveBayes().fit(X_train.drop(columns=column), y_train)
    predictions = model.predict(X_test.drop(columns=column))
    table = cc.by_group(y_test, predictions, X_test[column], positive="high")
    row = table.loc[group]
    low, high = cc.wilson_interval(row["TP"], row["TP"] + row["FN"])
    return {"TPR": row["TPR"], "low": low, "high": high}

# %% tags=["exercise"]
InCode(
    id="25.8",
    section="25 Intervals for the rates",
    variable="audit_unaware",
    solution=audit_unaware,
    cases=[("sex", "Female"), ("race", "Black")],
    takeaway=(
        "The model never saw the column, but the audit needed it. The width of "
        "the interval depends on the group's number of positives."
    ),
    hints=[
        "Drop the column with `.drop(columns=column)`, both to fit and to predict. "
        "The groups are `X_test[column]`.",
        "`cc.by_group(...).loc[group]` is the group's row. The TPR is TP out of "
        "TP + FN, so the interval is `cc.wilson_interval(TP, TP + FN)`.",
    ],
    mistakes=[
        Mistake(
            Edit(
                "X_train.drop(columns=column), y_train)\n"
                "    predictions = model.predict(X_test.drop(columns=column))",
                "X_train, y_train)\n    predictions = model.predict(X_test)",
            ),
            "Your model still sees the column. Drop it before you fit.",
        ),
        Mistake(
            Edit('positive="high"', 'positive="low"'),
            'The positive class is "high".',
        ),
        Mistake(
            Edit('row["TP"] + row["FN"]', 'row["records"]'),
            "The TPR is a share of the group's positives, not of all its people.",
        ),
        Mistake(
            Edit('row["FN"]', 'row["FP"]'),
            "That is the interval of the precision. The positives are TP + FN.",
        ),
    ],
)

# %% [markdown]
"""
Now use it. Which group's TPR is the least certain, and why? Does the table show that leaving a column out makes the TPRs equal?
"""

# %%
pairs = [("sex", "Female"), ("sex", "Male"), ("race", "Black"), ("race", "White")]
results = [audit_unaware(column, group) for column, group in pairs]
cc.results_table(results, index=[group for _, group in pairs])

# %% [markdown] tags=["solution"]
"""
**Why.** Each interval for a smaller group contains the TPR of the larger one. So this test set shows neither that the TPRs differ, nor that they are equal. The interval for Black people is nearly 0.4 wide, because few of their test records are positive. To learn more we need more records, or cross-validation, which tests every record.
"""

# %% [markdown]
"""
## 25.9 · Calibrated scores, and a gap
"""

# %% tags=["exercise"]
Question(
    id="25.9",
    section="25 Calibration within groups",
    prompt=(
        "Scores are calibrated within two groups, and both groups have the "
        "threshold 0.5. Group A's FPR is clearly higher than group B's. What can "
        "we conclude?"
    ),
    options=[
        Option(
            "At a given score, people of A are less often positive.",
            "Calibration within groups says that they are equally often positive.",
        ),
        Option(
            "The model has used the group as one of its attributes.",
            "The gap can appear without it, if the groups differ in other columns.",
        ),
        Option(
            "The two groups have different distributions of scores.",
            "With calibration, the distribution of the scores determines all four "
            "counts. So the distributions must differ.",
        ),
        Option(
            "At a given score, people of A are more often selected.",
            "The threshold is the same, so the same score gets the same decision.",
        ),
    ],
    solution="c",
    hints=[
        "What do we know about two people who have the same score?",
        "Look at the lesson's example with only the scores 0.2 and 0.8.",
    ],
)

# %% [markdown] tags=["solution"]
"""
**Why.** If many of a group's people have high scores, then many of its negatives have high scores too, and its FPR is high. Whether the difference in scores is itself fair is a question about the attributes and the labels.
"""

# %% [markdown]
"""
## Drills

Work each problem on paper, and type your answers in the boxes. *New problem* gives you other numbers.
"""

# %% tags=["nbval-ignore-output"]
cc.drill_form("group_rates")
