"""Exercises on scikit-learn.

Each solution imports it for itself, so that loading the bank does not.
"""

import numpy as np
from numpy.random import Generator

import clfcourse as cc
from clfcourse import ByHand, Edit, InCode, Mistake, Option, Question
from clfcourse.practice.cases import floats, halves, labels, pick
from clfcourse.practice.exercise.solution_text import edited
from clfcourse.support.arrays import Floats

# %% tags=["imports"]
import numpy as np
import pandas as pd
from sklearn.compose import ColumnTransformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

import clfcourse as cc

# %% [markdown]
"""
## 26.1 · A column transformer by hand

A column transformer sends `weight` through `SimpleImputer()` and then `StandardScaler()`. It sends the other two columns through `OneHotEncoder(handle_unknown="ignore")`. It is fitted to the four training records, and then transforms the two test records.

| | weight | colour | size |
|---|---|---|---|
| training | 1 | red | small |
| training | 1 | green | large |
| training | 7 | blue | small |
| training | 7 | red | large |
| test | 10 | white | small |
| test | (missing) | red | large |

What do the two test weights become? How many columns does the output have?
"""

# %% tags=["answer"]
prepared = {
    "10 becomes": (10 - 4) / 3,  # SOLUTION
    "the gap becomes": (4 - 4) / 3,  # SOLUTION
    "columns": 1 + 3 + 2,  # SOLUTION
}

# %% tags=["exercise"]
ByHand(
    id="26.1",
    section="26 Different steps for different columns",
    outline=[
        "The training mean is ___, and the standard deviation is ___.",
        "The 10 becomes (10 − ___) / ___. The gap is first filled with ___.",
        "The output has 1 + ___ + ___ columns.",
    ],
    variable="prepared",
    solution=prepared,
    takeaway="A transformer learns all of its numbers from the training records.",
    hints=[
        "`StandardScaler` subtracts the training mean. It divides by the square "
        "root of the mean squared difference from that mean.",
        "The imputer comes before the scaler. The encoder makes a column for each "
        "value that it saw in training.",
    ],
    mistakes=[
        Mistake(
            {"10 becomes": 2 / 3},
            "You divided by the variance. Take its square root first.",
        ),
        Mistake(
            {"10 becomes": 6 / 12**0.5},
            "`StandardScaler` divides the sum of squares by N, not by N − 1.",
        ),
        Mistake({"10 becomes": 1.5}, "That is range scaling, which is `MinMaxScaler`."),
        Mistake(
            {"the gap becomes": 4},
            "The imputer fills in 4. Then the scaler transforms that value too.",
        ),
        Mistake(
            {"columns": 7},
            "A value that appears only in the test records gets no column.",
        ),
        Mistake({"columns": 5}, "The numeric attribute is in the output too."),
        Mistake(
            {"columns": 3},
            "One-hot encoding makes a column for each value, not each attribute.",
        ),
    ],
)

# %% [markdown] tags=["solution"]
"""
**Why.** The training weights have the mean 4 and the standard deviation 3. The gap is filled with 4, which is then scaled to 0. There is one column for the weight, three for the colours and two for the sizes. White gets 0 in all three colour columns.
"""

# %% [markdown]
"""
## 26.2 · Scale a test set

`train` and `test` are arrays of records × attributes. Write `scale_test`, which returns `test` after standard scaling, ready for a model that was fitted to the scaled `train`. Use `StandardScaler`.
"""

# %% tags=["answer"]
def scale_test(train: Floats, test: Floats) -> Floats:
    from sklearn.preprocessing import StandardScaler

    scaler = StandardScaler().fit(train)
    return scaler.transform(test)

# %% tags=["exercise"]
def random_numbers(rng: Generator, size: int) -> tuple:
    n_columns = int(rng.integers(1, 4))
    train = halves(rng, 2 + size // 2, n_columns)
    test = halves(rng, 1 + size // 3, n_columns)
    return train, test


InCode(
    id="26.2",
    section="26 Transformers",
    random_case=random_numbers,
    n_random=20,
    variable="scale_test",
    solution=scale_test,
    cases=[(floats([3], [7]), floats([9], [5]))],
    takeaway="Call `fit` on the training records, and only `transform` on others.",
    hints=[
        "Make a `StandardScaler()`, and fit it.",
        "Fit it to `train`. Then call its `transform` on `test`.",
    ],
    mistakes=[
        Mistake(
            Edit(
                "scaler.transform(test)",
                "StandardScaler(with_std=False).fit(train).transform(test)",
            ),
            "You only subtract the mean. Divide by the standard deviation too.",
        ),
        Mistake(
            Edit("import StandardScaler", "import MinMaxScaler as StandardScaler"),
            "That is range scaling. Use `StandardScaler`.",
        ),
        Mistake(
            Edit("scaler.transform", "scaler.fit_transform"),
            "Your scaler is fitted to the test records. Fit it to `train`, and "
            "only transform `test`.",
        ),
        Mistake(
            Edit("fit(train)", "fit([*train, *test])"),
            "Your scaler has seen the test records too. Fit it to `train` alone.",
        ),
        Mistake(
            Edit("transform(test)", "transform(train)"),
            "That is the scaled training set. Return the scaled test set.",
        ),
        Mistake(
            Edit("scaler.transform(test)", "test"),
            "You return `test` as it was. `transform` returns a new array: return "
            "that.",
        ),
        Mistake(
            Edit("scaler.transform(test)", "test / scaler.scale_"),
            "You only divide by the standard deviation. Subtract the mean first.",
        ),
        Mistake(
            Edit("scaler.transform(test)", "(test - scaler.mean_) / scaler.var_"),
            "You divide by the variance. Divide by the standard deviation.",
        ),
        Mistake(
            Edit(
                "scaler.transform(test)",
                "(test - scaler.mean_) / train.std(axis=0, ddof=1)",
            ),
            "Your standard deviation divides by N − 1. `StandardScaler` divides by N.",
        ),
        Mistake(
            Edit("scaler.transform(test)", "test - scaler.mean_ / scaler.scale_"),
            "Only the mean is divided. Subtract first, and then divide.",
        ),
        Mistake(
            Edit("scaler.transform(test)", "(test - train.mean()) / train.std()"),
            "You use one mean and one standard deviation for all the columns. Each "
            "column needs its own.",
        ),
        Mistake(
            Edit(
                "scaler.transform(test)",
                "(test - test.mean(axis=0)) / scaler.scale_",
            ),
            "The mean or the standard deviation comes from `test`. Both must come "
            "from `train`.",
        ),
        Mistake(
            Edit("scaler.transform(test)", "(test - scaler.mean_) / test.std(axis=0)"),
            "The mean or the standard deviation comes from `test`. Both must come "
            "from `train`.",
        ),
        Mistake(
            Edit("scaler.transform(test)", "scaler.inverse_transform(test)"),
            "`inverse_transform` undoes the scaling. Use `transform`.",
        ),
        Mistake(
            Edit("scaler.transform(test)", "scaler.transform(scaler.transform(test))"),
            "You scale `test` twice. Call `transform` once.",
        ),
        Mistake(
            Edit(
                "scaler.transform(test)",
                "scaler.transform(train), scaler.transform(test)",
            ),
            "You return the training records too. Return only the scaled `test`.",
        ),
        Mistake(
            Edit("scaler.transform(test)", "scaler.transform([*train, *test])"),
            "You return the training records too. Return only the scaled `test`.",
        ),
        Mistake(
            Edit("scaler.transform(test)", "scaler.fit(test).transform(train)"),
            "You have swapped the two sets. Fit to `train`, and transform `test`.",
        ),
        Mistake(
            Edit("import StandardScaler", "import Normalizer as StandardScaler"),
            "That is another kind of scaling. Use `StandardScaler`.",
        ),
        Mistake(
            Edit("import StandardScaler", "import RobustScaler as StandardScaler"),
            "That is another kind of scaling. Use `StandardScaler`.",
        ),
    ],
)

# %% [markdown] tags=["solution"]
"""
**Why.** The model learned what each scaled value means from the training set. A scaler that is fitted again would give the same measurement a different value. (Each solution here imports what it uses. Yours can rely on the notebook's first cell.)
"""

# %% [markdown]
"""
## 26.3 · Encode a test set

`train` and `test` are lists of records, and each record is a list of nominal values. Write `encode_test`, which returns the one-hot encoding of `test` as an ordinary (not sparse) array, with a row for each record. There is one column for each value that an attribute has in `train`, in the encoder's own order. A value that is not in `train` gets 0 in all of its attribute's columns. Use `OneHotEncoder`.
"""

# %% tags=["answer"]
def encode_test(train: list[list[str]], test: list[list[str]]) -> Floats:
    from sklearn.preprocessing import OneHotEncoder

    encoder = OneHotEncoder(handle_unknown="ignore", sparse_output=False)
    encoder.fit(train)
    return encoder.transform(test)

# %% tags=["exercise"]
def random_text(rng: Generator, size: int) -> tuple:
    n_columns = int(rng.integers(1, 3))
    train = [labels(rng, n_columns, "abc") for _ in range(2 + size // 3)]
    test = [labels(rng, n_columns, "abcd") for _ in range(1 + size // 3)]
    return train, test


InCode(
    id="26.3",
    section="26 One-hot encoding",
    random_case=random_text,
    n_random=20,
    variable="encode_test",
    solution=encode_test,
    cases=[([["b"], ["a"]], [["b"], ["c"]])],
    takeaway=(
        "The training records decide the columns, so a column means the same in "
        "fitting and in predicting."
    ),
    hints=[
        "Fit a `OneHotEncoder` to `train`, and transform `test`.",
        'It needs `handle_unknown="ignore"` and `sparse_output=False`.',
    ],
    mistakes=[
        Mistake(
            Edit("transform(test)", "transform(train)"),
            "That is the encoded training set. Return the test set.",
        ),
        Mistake(
            Edit("fit(train)", "fit(test)"),
            "Your columns come from the test records, so they would not match the "
            "model's weights. Fit the encoder to `train`.",
        ),
        Mistake(
            Edit("fit(train)", "fit(train + test)"),
            "A value that is only in the test records must not get a column.",
        ),
        Mistake(
            Edit('handle_unknown="ignore", ', ""),
            'A new value raises an error. Pass `handle_unknown="ignore"`.',
        ),
        Mistake(
            Edit(", sparse_output=False", ""),
            "That is a sparse matrix. Pass `sparse_output=False` for an ordinary "
            "array.",
        ),
        Mistake(
            Edit("sparse_output=False", "sparse_output=False, drop='first'"),
            "You drop a column. Keep one for every value in `train`, and do not pass "
            "`drop`.",
        ),
        Mistake(
            Edit("sparse_output=False", "sparse_output=False, drop='if_binary'"),
            "You drop a column. Keep one for every value in `train`, and do not pass "
            "`drop`.",
        ),
        Mistake(
            Edit("encoder.transform(test)", "encoder.fit(test).transform(train)"),
            "You have swapped the two sets. Fit to `train`, and transform `test`.",
        ),
        Mistake(
            Edit(
                "encoder.transform(test)",
                "encoder.transform(train), encoder.transform(test)",
            ),
            "You return the training records too. Return only the encoded `test`.",
        ),
        Mistake(
            Edit("encoder.transform(test)", "encoder.transform(train + test)"),
            "You return the training records too. Return only the encoded `test`.",
        ),
        Mistake(
            Edit(
                "encoder.transform(test)",
                "[row for row in encoder.transform(test) if row.sum() == len(test[0])]",
            ),
            "You drop the records that have a new value. Keep them, with 0 in that "
            "attribute's columns.",
        ),
        Mistake(
            Edit(
                "encoder.transform(test)",
                "[row * (row.sum() == len(test[0])) for row in encoder.transform(test)]",
            ),
            "A new value clears your whole record. Only that attribute's columns get "
            "0.",
        ),
        Mistake(
            Edit("encoder.transform(test)", "encoder.transform(test[:1])"),
            "You encode only the first record. Transform all of `test`.",
        ),
        Mistake(
            Edit("encoder.transform(test)", "encoder.transform(test)[0]"),
            "You encode only the first record. Transform all of `test`.",
        ),
        Mistake(
            Edit("encoder.transform(test)", "encoder.transform(test).ravel()"),
            "Your result is flat. It needs one row for each record.",
        ),
        Mistake(
            Edit("encoder.transform(test)", "encoder.transform(test).T"),
            "Your rows and columns are swapped. Each record needs a row.",
        ),
        Mistake(
            Edit("encoder.transform(test)", "test"),
            "You return `test` as it was. `transform` returns a new array: return "
            "that.",
        ),
        Mistake(
            Edit(
                "encoder.transform(test)",
                "encoder.fit(np.reshape(train, (-1, 1))).transform(np.reshape(test, (-1, 1)))",
            ),
            "You treat all the values as one attribute. Pass the records as they are.",
        ),
        Mistake(
            Edit(
                "encoder.transform(test)",
                "encoder.fit([row[:1] for row in train]).transform([row[:1] for row in test])",
            ),
            "You encode only the first attribute. Pass the whole records.",
        ),
        Mistake(
            Edit(
                "sparse_output=False",
                "sparse_output=False, categories=[list(dict.fromkeys(own)) for own in zip(*train)]",
            ),
            "Your columns are in the order of appearance. `OneHotEncoder` sorts each "
            "attribute's values.",
        ),
        Mistake(
            [
                Edit("import OneHotEncoder", "import OrdinalEncoder"),
                Edit(
                    'OneHotEncoder(handle_unknown="ignore", sparse_output=False)',
                    "OrdinalEncoder(handle_unknown='use_encoded_value', unknown_value=-1)",
                ),
            ],
            "That gives each value a number. One-hot encoding gives it a column: use "
            "`OneHotEncoder`.",
        ),
    ],
)

# %% [markdown] tags=["solution"]
"""
**Why.** A rare value can easily be absent from a training fold. Without `handle_unknown="ignore"`, the model would then fail on that fold, or later on a real record.
"""

# %% [markdown]
"""
## 26.4 · The probability of a named class

Write `probability_of`. `X` is an array of records × attributes, and the list `y` has each record's class. There may be more than two classes, and `label` is one of them. The positive number `l2` is the strength of the penalty.

The function fits one scikit-learn `LogisticRegression` to `X` and `y` as they are, without scaling. Its `C` is 1 / `l2`, and every other setting stays at its default. It returns a flat array with one number for each record of `X`: the model's probability of the class `label`.
"""

# %% tags=["answer"]
def probability_of(label: str, X: Floats, y: list[str], l2: float) -> Floats:
    from sklearn.linear_model import LogisticRegression

    model = LogisticRegression(C=1 / l2).fit(X, y)
    column = list(model.classes_).index(label)
    return model.predict_proba(X)[:, column]

# %% tags=["exercise"]
def random_classes(rng: Generator, size: int) -> tuple:
    classes = pick(rng, "ab", "abc")
    y = rng.permutation([*classes, *labels(rng, size // 2, classes)]).tolist()
    return pick(rng, *classes), halves(rng, len(y), 1), y, pick(rng, 0.5, 2, 10)


InCode(
    id="26.4",
    section="26 Reports and plots",
    random_case=random_classes,
    n_random=12,
    tolerance=1e-3,
    variable="probability_of",
    solution=probability_of,
    cases=[("bad", floats([0], [1], [3]), ["good", "good", "bad"], 2)],
    takeaway="`classes_` says which column belongs to which class.",
    hints=[
        "Fit `LogisticRegression(C=...)`, and call its `predict_proba`.",
        "The columns of `predict_proba` are in the order of `model.classes_`. A "
        "list's `index` method finds a position.",
    ],
    mistakes=[
        Mistake(
            Edit("[:, column]", ""),
            "That has a column for every class. Return only the column of `label`.",
        ),
        Mistake(
            Edit("[:, column]", "[column]"),
            "That is one record's row. Take a column, with `[:, column]`.",
        ),
        Mistake(
            Edit("list(model.classes_).index(label)", "0"),
            "Column 0 is not always the class that you want. Look in `classes_`.",
        ),
        Mistake(
            Edit("list(model.classes_)", "list(y)"),
            "You look for the label in `y`. Look in `model.classes_`.",
        ),
        Mistake(
            Edit("model.predict_proba(X)[:, column]", "model.predict(X) == label"),
            "Those are decisions. Use `predict_proba`.",
        ),
        Mistake(
            Edit("C=1 / l2", "C=l2"),
            "A larger `C` means a weaker penalty. Pass `C=1 / l2`.",
        ),
        Mistake(Edit("C=1 / l2", ""), "You use the default penalty. Set `C`."),
        Mistake(
            Edit("list(model.classes_).index(label)", "1"),
            "Column 1 is not always the class that you want. Look in `classes_`.",
        ),
        Mistake(
            Edit("list(model.classes_)", "list(dict.fromkeys(y))"),
            "The columns are in sorted order, not in the order of appearance.",
        ),
        Mistake(
            Edit("list(model.classes_).index(label)", "-1"),
            "The last column is not always the class that you want. Look in "
            "`classes_`.",
        ),
        Mistake(
            Edit(
                "list(model.classes_).index(label)",
                "int(label != model.classes_[0])",
            ),
            "You assume that there are two classes. Look for the label's position in "
            "`classes_`.",
        ),
        Mistake(
            Edit(
                "list(model.classes_).index(label)",
                "int(label == model.classes_[1])",
            ),
            "You assume that there are two classes. Look for the label's position in "
            "`classes_`.",
        ),
        Mistake(
            Edit(
                "list(model.classes_).index(label)",
                "list(model.classes_).index(label) - 1",
            ),
            "Your column is off by one. `index` already counts from 0.",
        ),
        Mistake(
            Edit(
                "list(model.classes_).index(label)",
                "list(model.classes_).index(label) + 1",
            ),
            "Your column is off by one. `index` already counts from 0.",
        ),
        Mistake(
            Edit("C=1 / l2", "C=1 / (2 * l2)"),
            "Your `C` is off by a factor. It is exactly 1 / `l2`.",
        ),
        Mistake(
            Edit("C=1 / l2", "C=2 / l2"),
            "Your `C` is off by a factor. It is exactly 1 / `l2`.",
        ),
        Mistake(
            Edit("C=1 / l2", "C=1 / (l2 * len(y))"),
            "Your `C` is off by a factor. It is exactly 1 / `l2`.",
        ),
        Mistake(
            Edit("C=1 / l2", "C=len(y) / l2"),
            "Your `C` is off by a factor. It is exactly 1 / `l2`.",
        ),
        Mistake(
            Edit("C=1 / l2", "C=1 / l2**2"),
            "Your `C` is off by a factor. It is exactly 1 / `l2`.",
        ),
        Mistake(
            Edit("C=1 / l2", "C=np.inf"),
            "You fit without a penalty. Pass `C=1 / l2`.",
        ),
        Mistake(
            Edit("C=1 / l2", "C=1 / l2, class_weight='balanced'"),
            "You weight the classes. Set only `C`.",
        ),
        Mistake(
            Edit("C=1 / l2", "C=1 / l2, fit_intercept=False"),
            "You fit without an intercept. Set only `C`.",
        ),
        Mistake(
            Edit("C=1 / l2", "C=1 / l2, solver='liblinear', random_state=0"),
            "The solver `liblinear` penalises the intercept too. Set only `C`.",
        ),
        Mistake(
            [
                Edit("fit(X, y)", "fit(X, np.array(y) == label)"),
                Edit("list(model.classes_).index(label)", "1"),
            ],
            "You fit `label` against all the rest. With more than two classes that is "
            "another model. Fit to `y` itself.",
        ),
        Mistake(
            Edit(
                "model = Logistic",
                "X = (X - X.mean(axis=0)) / (X.std(axis=0) + 1e-12); model = Logistic",
            ),
            "You scale the attributes. Fit to `X` as it is.",
        ),
        Mistake(
            Edit(
                "model.predict_proba(X)[:, column]",
                "model.predict_proba(X).max(axis=1)",
            ),
            "That is the probability of each record's likeliest class. Take the "
            "column of `label`.",
        ),
        Mistake(
            Edit(
                "model.predict_proba(X)[:, column]",
                "model.predict_proba(X)[range(len(y)), np.searchsorted(model.classes_, y)]",
            ),
            "That is the probability of each record's own class. Take the column of "
            "`label`.",
        ),
        Mistake(
            Edit(
                "model.predict_proba(X)[:, column]",
                "1 - model.predict_proba(X)[:, column]",
            ),
            "That is the probability of all the other classes. Take the column of "
            "`label`.",
        ),
        Mistake(
            Edit("model.predict_proba(X)[:, column]", "model.predict(X)"),
            "Those are decisions. Use `predict_proba`.",
        ),
        Mistake(
            Edit(
                "model.predict_proba(X)[:, column]",
                "model.predict_proba(X)[:, column] > 0.5",
            ),
            "Those are decisions. Use `predict_proba`.",
        ),
        Mistake(
            Edit("model.predict_proba(X)[:, column]", "model.decision_function(X)"),
            "Those are scores, and not probabilities. Use `predict_proba`.",
        ),
        Mistake(
            Edit(
                "model.predict_proba(X)[:, column]",
                "model.decision_function(X)[:, column]",
            ),
            "Those are scores, and not probabilities. Use `predict_proba`.",
        ),
        Mistake(
            Edit("predict_proba", "predict_log_proba"),
            "Those are logarithms. Use `predict_proba`.",
        ),
        Mistake(
            Edit("[:, column]", "[:, column].mean()"),
            "You return one number. Return a probability for each record.",
        ),
        Mistake(
            Edit("[:, column]", "[0, column]"),
            "You return one number. Return a probability for each record.",
        ),
        Mistake(
            Edit("[:, column]", "[np.array(y) == label, column]"),
            "You keep only the records of that class. Return a probability for every "
            "record.",
        ),
        Mistake(
            Edit("[:, column]", "[:, [column]]"),
            "That is a table with one column. Index with a single number, to get a "
            "flat array.",
        ),
    ],
)

# %% [markdown] tags=["solution"]
"""
**Why.** The classes are sorted, so "bad" comes before "good", and "high" before "low". In both cases, the common habit of taking column 1 gives the class that you did not want.
"""

# %% [markdown]
"""
## 26.5 · A model that needs no scaling
"""

# %% tags=["exercise"]
Question(
    id="26.5",
    section="26 Pipelines",
    prompt=(
        "You forget to scale a table whose columns have very different ranges. "
        "Which of scikit-learn's classifiers gives the same predictions anyway?"
    ),
    options=[
        Option(
            "`LogisticRegression`",
            "Its penalty depends on the size of each weight, and so on the units.",
        ),
        Option(
            "`DecisionTreeClassifier`",
            "A split uses only the order of one column's values, which scaling "
            "does not change.",
        ),
        Option(
            "`KNeighborsClassifier`",
            "The column with the largest range decides its distances.",
        ),
        Option("`SVC`", "Its RBF kernel is a function of the distance."),
    ],
    solution="b",
    hints=[
        "Which of them never adds up numbers from different columns?",
        "What happens to the test x ≤ 5 if x is multiplied by 1,000?",
    ],
)

# %% [markdown] tags=["solution"]
"""
**Why.** Scaling a column moves each threshold with it, so the same records go to each branch. This also holds for forests and for boosted trees.
"""

# %% [markdown]
"""
## 26.6 · The name of a parameter
"""

# %% tags=["exercise"]
Question(
    id="26.6",
    section="26 Tuning with GridSearchCV",
    prompt=(
        'A pipeline is `Pipeline([("scale", StandardScaler()), ("svm", SVC())])`. '
        "Which grid lets `GridSearchCV` tune its `C`?"
    ),
    options=[
        Option(
            '`{"C": [0.1, 1, 10]}`',
            "The pipeline itself has no `C`. Say which step has it.",
        ),
        Option(
            '`{"SVC__C": [0.1, 1, 10]}`',
            "Use the name that the step was given, not the name of its class.",
        ),
        Option(
            '`{"svm.C": [0.1, 1, 10]}`',
            "The step and its parameter are joined by two underscores.",
        ),
        Option(
            '`{"svm__C": [0.1, 1, 10]}`',
            "That is the step's name, two underscores, and the parameter.",
        ),
    ],
    solution="d",
    hints=[
        "The grid must say which step the parameter belongs to.",
        "Look at the grid that the lecture used for `n_neighbors`.",
    ],
)

# %% [markdown] tags=["solution"]
"""
**Why.** `pipeline.get_params()` lists every name that a grid may use.
"""

# %% [markdown]
"""
## 26.7 · Searching by a cost
"""

# %% tags=["exercise"]
Question(
    id="26.7",
    section="26 Tuning with GridSearchCV",
    prompt=(
        "As its `scoring`, you give `GridSearchCV` a function that returns the mean cost of a model's "
        "errors, as a positive number. What happens?"
    ),
    options=[
        Option(
            "It chooses the setting with the highest cost.",
            "It always takes the highest value, so a cost needs a minus sign.",
        ),
        Option(
            "It chooses the setting with the lowest cost.",
            "It cannot know that your number is a cost. It takes the highest.",
        ),
        Option(
            "It stops, with an error about the sign.",
            "A positive number is a valid result, so there is no error.",
        ),
        Option(
            "It chooses the setting with the best accuracy.",
            "Accuracy is used only if you give no `scoring`.",
        ),
    ],
    solution="a",
    hints=[
        "Does the search look for a high value, or for a low one?",
        "Can it know that your number is a cost?",
    ],
)

# %% [markdown] tags=["solution"]
"""
**Why.** There is no warning, so this mistake is easy to miss. For the same reason, scikit-learn's own names for losses start with `neg_`, as in `"neg_log_loss"`.
"""

# %% [markdown]
"""
## 26.8 · Tune and judge a pipeline

Write `judge_pipeline`. It gets a table `X` and its classes `y` from `cc.load(name)`. It splits them with `cc.holdout(X, y)`, which returns `X_train, X_test, y_train, y_test`. It builds a pipeline with these steps:

- for the numeric columns, `SimpleImputer()` and then `StandardScaler()`;
- for the other columns, `OneHotEncoder(handle_unknown="ignore")`;
- `KNeighborsClassifier()`.

It tunes `n_neighbors` over the list `ks` on the training set, with `GridSearchCV` and `cv=3`. Leave every other setting at its default.

It returns a dict with three entries: `"k"`, the chosen number of neighbours; `"best score"`, the search's cross-validated accuracy for that number; and `"test accuracy"`, the accuracy of the tuned pipeline on the test set.
"""

# %% tags=["answer"]
def judge_pipeline(name: str, ks: list[int]) -> dict[str, float]:
    from sklearn.compose import ColumnTransformer
    from sklearn.impute import SimpleImputer
    from sklearn.model_selection import GridSearchCV
    from sklearn.neighbors import KNeighborsClassifier
    from sklearn.pipeline import Pipeline, make_pipeline
    from sklearn.preprocessing import OneHotEncoder, StandardScaler

    X, y = cc.load(name)
    X_train, X_test, y_train, y_test = cc.holdout(X, y)
    numeric = list(X.select_dtypes("number").columns)
    nominal = list(X.columns.drop(numeric))
    for_numbers = make_pipeline(SimpleImputer(), StandardScaler())
    for_text = OneHotEncoder(handle_unknown="ignore")
    parts = [("numeric", for_numbers, numeric), ("nominal", for_text, nominal)]
    prepare = ColumnTransformer(parts)
    pipeline = Pipeline([("prepare", prepare), ("model", KNeighborsClassifier())])
    grid = {"model__n_neighbors": ks}
    search = GridSearchCV(pipeline, grid, cv=3)
    search.fit(X_train, y_train)
    return {
        "k": search.best_params_["model__n_neighbors"],
        "best score": search.best_score_,
        "test accuracy": search.score(X_test, y_test),
    }

# %% tags=["exercise"]
InCode(
    id="26.8",
    section="26 Tuning with GridSearchCV",
    variable="judge_pipeline",
    solution=judge_pipeline,
    cases=[("wine", [3]), ("wine", [1, 15]), ("penguins", [25, 45])],
    takeaway=(
        "One object holds the preprocessing, the search and the final model. It "
        "takes the raw table."
    ),
    hints=[
        "Build the pipeline as the lecture's `prepared` does, with "
        "`KNeighborsClassifier()` as its last step.",
        'If that step is called "model", the grid is `{"model__n_neighbors": ks}`. '
        "Fit the search to the training set, and then call its `score`.",
    ],
    mistakes=[
        Mistake(
            edited(
                judge_pipeline,
                [Edit("search.best_score_", "search.score(X_train, y_train)")],
            ),
            "That is the training accuracy. The search's own result is `best_score_`.",
        ),
        Mistake(
            edited(
                judge_pipeline,
                [Edit("score(X_test, y_test)", "score(X_train, y_train)")],
            ),
            "Your test accuracy comes from the training set.",
        ),
        Mistake(
            edited(
                judge_pipeline,
                [Edit("score(X_test, y_test)", "score(X, y)")],
            ),
            "Your test accuracy includes the training records.",
        ),
        Mistake(
            Edit("SimpleImputer(), StandardScaler()", "SimpleImputer()"),
            "Your numbers are not scaled. Add a `StandardScaler`.",
        ),
        Mistake(
            Edit("fit(X_train, y_train)", "fit(X, y)"),
            "Your search has seen the test set. Fit it to the training set.",
        ),
        Mistake(
            edited(
                judge_pipeline,
                [Edit(', ("nominal", for_text, nominal)', "")],
            ),
            "The column transformer drops the columns that you do not list. "
            "Add the nominal ones.",
        ),
        Mistake(Edit(", cv=3", ""), "The default is 5 folds. Pass `cv=3`."),
        Mistake(
            edited(
                judge_pipeline,
                [
                    Edit(
                        'search.best_params_["model__n_neighbors"]',
                        "search.best_params_",
                    ),
                ],
            ),
            "`best_params_` is a dict. Take the number of neighbours out of it.",
        ),
        Mistake(
            edited(
                judge_pipeline,
                [
                    Edit(
                        'search.best_params_["model__n_neighbors"]',
                        "search.best_index_",
                    ),
                ],
            ),
            "That is the winner's position in `ks`. Return its value.",
        ),
        Mistake(
            edited(
                judge_pipeline,
                [
                    Edit("search.score(X_test, y_test)", "search.best_score_"),
                ],
            ),
            "Your test accuracy is the search's own score. Call `score` on the test "
            "set.",
        ),
        Mistake(
            edited(
                judge_pipeline,
                [
                    Edit("search.best_score_", "search.score(X_test, y_test)"),
                ],
            ),
            "Your best score comes from the test set. The search's own result is "
            "`best_score_`.",
        ),
        Mistake(
            edited(
                judge_pipeline,
                [
                    Edit(
                        "search.best_score_",
                        "search.cv_results_['mean_test_score'].mean()",
                    ),
                ],
            ),
            "You average the scores of all the settings. The highest is "
            "`best_score_`.",
        ),
        Mistake(
            edited(
                judge_pipeline,
                [
                    Edit(
                        "search.score(X_test, y_test)",
                        "pipeline.fit(X_train, y_train).score(X_test, y_test)",
                    ),
                ],
            ),
            "You test the pipeline with its default `n_neighbors`. Test the search, "
            "which holds the winner.",
        ),
        Mistake(
            edited(
                judge_pipeline,
                [
                    Edit(
                        "search.score(X_test, y_test)",
                        "search.best_estimator_.fit(X, y).score(X_test, y_test)",
                    ),
                ],
            ),
            "You fit again, to records that include the test set. Test the search as "
            "it is.",
        ),
        Mistake(
            edited(
                judge_pipeline,
                [
                    Edit(
                        "search.score(X_test, y_test)",
                        "search.best_estimator_.fit(X_test, y_test).score(X_test, y_test)",
                    ),
                ],
            ),
            "You fit again, to records that include the test set. Test the search as "
            "it is.",
        ),
        Mistake(
            edited(
                judge_pipeline,
                [
                    Edit("fit(X_train, y_train)", "fit(X_test, y_test)"),
                ],
            ),
            "Your search has seen the test set. Fit it to the training set.",
        ),
        Mistake(
            edited(
                judge_pipeline,
                [
                    Edit("cc.holdout(X, y)", "cc.holdout(X, y, test_size=0.2)"),
                ],
            ),
            "Your split is different. Use `cc.holdout(X, y)`, with its defaults.",
        ),
        Mistake(
            edited(
                judge_pipeline,
                [
                    Edit("cc.holdout(X, y)", "cc.holdout(X, y, test_size=0.25)"),
                ],
            ),
            "Your split is different. Use `cc.holdout(X, y)`, with its defaults.",
        ),
        Mistake(
            edited(
                judge_pipeline,
                [
                    Edit("cc.holdout(X, y)", "cc.holdout(X, y, test_size=0.3)"),
                ],
            ),
            "Your split is different. Use `cc.holdout(X, y)`, with its defaults.",
        ),
        Mistake(
            edited(
                judge_pipeline,
                [
                    Edit(
                        "search.fit(X_train, y_train)",
                        "X_train, X_test = prepare.fit_transform(X_train), prepare.transform(X_test); pipeline.set_params(prepare='passthrough'); search.fit(X_train, y_train)",
                    ),
                ],
            ),
            "You prepare the records before the search, so its folds leak. Put those "
            "steps in the pipeline that it tunes.",
        ),
        Mistake(
            edited(
                judge_pipeline,
                [
                    Edit(
                        "SimpleImputer(), StandardScaler()",
                        "StandardScaler(), SimpleImputer()",
                    ),
                ],
            ),
            "You scale before you fill the gaps. The imputer comes first.",
        ),
    ],
)

# %% [markdown]
"""
Now use it. Which column would you report? Compare each row with its majority baseline: 0.40 for the wines, 0.44 for the penguins and 0.70 for the loans.
"""

# %%
names = ["wine", "penguins", "german_credit"]
results = [judge_pipeline(name, [1, 5, 15]) for name in names]
cc.results_table(results, index=names)

# %% [markdown] tags=["solution"]
"""
**Why.** Report the test accuracy, because the best score made the choice. The wines and the penguins are far above their baselines. For the loans, 0.73 on 333 test records has a standard error of about 0.025, so it is not clearly above 0.70.
"""

# %% [markdown]
"""
## Your project

[Lecture 19](../notebooks/19_choosing_a_classifier.ipynb#A-project) has the project's brief. If your lecturer handed out its notebook, work there. If you study alone, use these headings, with the bank's calls or with a table of your own. There is no automatic check, so write your reasons beside the code.
"""

# %% [markdown]
"""
### The question

Who decides what? Which class is positive? What does each kind of error cost?
"""

# %%
# Your code

# %% [markdown]
"""
### The data

Give the source. `cc.read_table` reads your file. Set the test set aside now. Then deal with missing values, identifiers, and attributes that are known too late.
"""

# %%
# Your code

# %% [markdown]
"""
### The method

Does your split imitate the model's use? Tune at least four models on the training set, and compare them with the baseline.
"""

# %%
# Your code

# %% [markdown]
"""
### The choice

Weigh at least two other criteria. Name your first and second choices, and write down what you will compute on the test set.
"""

# %%
# Your code

# %% [markdown]
"""
### The evidence

Report your measure on the test set once, with its interval. Give an interval for the lead over your second choice, and draw a figure.
"""

# %%
# Your code

# %% [markdown]
"""
### Three predictions explained

This part is optional. Explain three predictions of the chosen model, one of them wrong.
"""

# %%
# Your code

# %% [markdown]
"""
### The limits

For whom, or when, should the model not be trusted? End with your recommendation.
"""

# %%
# Your code
