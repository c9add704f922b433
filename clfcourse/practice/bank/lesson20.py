"""Exercises on the log loss, its gradient, and the weights of logistic regression."""

import numpy as np
from numpy.random import Generator

import clfcourse as cc

from ...support.arrays import Floats, Ints
from ..exercise import ByHand, Edit, InCode, Mistake, Option, Question
from .cases import floats, halves, pick

# The solutions. Each is copied into solutions/ as it stands, without its annotations.


def penalised_loss(w: Floats, b: float, X: Floats, y: Ints, l2: float) -> float:
    p = 1 / (1 + np.exp(-(X @ w + b)))
    losses = -y * np.log(p) - (1 - y) * np.log(1 - p)
    penalty = l2 / 2 * (w @ w)
    return losses.sum() + penalty


def descent_step(
    w: Floats, b: float, X: Floats, y: Ints, l2: float, learning_rate: float
) -> tuple[Floats, float]:
    p = 1 / (1 + np.exp(-(X @ w + b)))
    errors = p - y
    slope_w = X.T @ errors + l2 * w
    slope_b = errors.sum()
    return w - learning_rate * slope_w, b - learning_rate * slope_b


def softmax_gradient(W: Floats, X: Floats, y: Ints) -> Floats:
    exponentials = np.exp(X @ W)
    p = exponentials / exponentials.sum(axis=1, keepdims=True)
    is_true_class = y[:, None] == np.arange(W.shape[1])
    errors = p - is_true_class
    return X.T @ errors


def newton_weight(x: Floats, y: Ints, l2: float, n_steps: int) -> float:
    w = 0.0
    for _ in range(n_steps):
        p = 1 / (1 + np.exp(-w * x))
        slope = np.sum((p - y) * x) + l2 * w
        curvature = np.sum(p * (1 - p) * x**2) + l2
        w = w - slope / curvature
    return w


def judge_penalty(name: str, l2: float) -> dict[str, float]:
    X, y = cc.load(name)
    X_train, X_test, y_train, y_test = cc.holdout(X, y)
    model = cc.LogisticRegression(l2=l2)
    model.fit(X_train, y_train)
    return {
        "training loss": cc.log_loss(y_train, model.predict_proba(X_train)),
        "test loss": cc.log_loss(y_test, model.predict_proba(X_test)),
        "largest weight": np.abs(model.weights_.to_numpy()).max(),
    }


# Their cases


def random_model(rng: Generator, size: int) -> tuple:
    n_attributes = int(rng.integers(1, 4))
    w = halves(rng, n_attributes, low=-1, high=1)
    X = halves(rng, size, n_attributes, low=-2, high=2)
    b = float(halves(rng, low=-1, high=1))
    return w, b, X, rng.integers(2, size=size), pick(rng, 0, 0.5, 1, 3)


def random_step(rng: Generator, size: int) -> tuple:
    return *random_model(rng, size), pick(rng, 0.1, 0.5)


def random_softmax(rng: Generator, size: int) -> tuple:
    n_attributes = int(rng.integers(1, 4))
    n_classes = int(rng.integers(2, 5))
    W = halves(rng, n_attributes, n_classes, low=-1, high=1)
    X = halves(rng, size, n_attributes, low=-2, high=2)
    return W, X, rng.integers(n_classes, size=size)


def random_attribute(rng: Generator, size: int) -> tuple:
    y = rng.integers(2, size=size)
    return halves(rng, size), y, pick(rng, 0.5, 1, 2), pick(rng, 1, 2, 3)


# In 20.1, record A has p = 0.5, and record B has this.
P_OF_B = 1 / (1 + np.exp(-1))
LOSS = -np.log(0.5) - np.log(1 - P_OF_B)
SLOPE_W = -0.5 + 2 * P_OF_B
SLOPE_B = -0.5 + P_OF_B

# In 20.7, three more units multiply the odds by this.
FACTOR = np.exp(1.2)

EXERCISES = [
    ByHand(
        id="20.1",
        section="20 One step by hand",
        drill="gradient_descent",
        outline=[
            "For each record: t = 1 · ___ − 1, p = σ(t), and the error is p − ___.",
            "The loss is −ln ___ − ln(1 − ___).",
            "new w = 1 − 0.5 · (___ · 1 + ___ · 2)",
            "new b = −1 − 0.5 · (___ + ___)",
        ],
        variable="one_step",
        solution={"loss": LOSS, "new w": 1 - SLOPE_W / 2, "new b": -1 - SLOPE_B / 2},
        takeaway=(
            "The records pull the weight in opposite directions. B wins, because both "
            "its error and its attribute are larger."
        ),
        hints=[
            "Find each p. B is negative, so its true class gets 1 − p.",
            "For w, add up (p − y)·x over the records. For b, add up p − y.",
        ],
        mistakes=[
            Mistake({"loss": LOSS / 2}, "That is the mean loss. Give the total."),
            Mistake({"loss": LOSS / np.log(2)}, "That is in bits. Use ln, not log₂."),
            Mistake({"loss": LOSS / np.log(10)}, "You used log₁₀. Use ln."),
            Mistake(
                {"loss": -np.log(0.5 * P_OF_B)},
                "B is negative, so the probability of its true class is 1 − p.",
            ),
            Mistake(
                {"new w": 1 + SLOPE_W / 2, "new b": -1 + SLOPE_B / 2},
                "Your step goes uphill. The error is p − y. Subtract the step.",
            ),
            Mistake(
                {"new w": 1 - SLOPE_W / 4, "new b": -1 - SLOPE_B / 4},
                "You average over the records. The total loss needs their sum.",
            ),
            Mistake(
                {"new w": 1 - SLOPE_W, "new b": -1 - SLOPE_B},
                "Multiply each derivative by the learning rate.",
            ),
            Mistake(
                {"new w": 1 - SLOPE_B / 2},
                "For the weight, multiply each record's error by its x.",
            ),
        ],
    ),
    InCode(
        id="20.2",
        section="20 The L2 penalty",
        random_case=random_model,
        variable="penalised_loss",
        solution=penalised_loss,
        cases=[
            (floats(1), 0, floats([-1], [2]), np.array([0, 1]), 0),
            (
                floats(1, -2),
                0.5,
                floats([0, 1], [2, 0], [1, 1]),
                np.array([0, 1, 1]),
                3,
            ),
        ],
        takeaway=(
            "The first term grows with the number of records, and the penalty does "
            "not. So the same λ matters less when there is more data."
        ),
        hints=[
            "The probabilities are the sigmoid of `X @ w + b`.",
            "A record's loss is −y ln p − (1 − y) ln(1 − p). Add these up, and then "
            "add the penalty once.",
        ],
        mistakes=[
            Mistake(
                Edit("losses.sum()", "losses.mean()"),
                "You average the losses. Add them up.",
            ),
            Mistake(
                Edit(" - (1 - y) * np.log(1 - p)", ""),
                "Your negative records have no loss. Theirs is −ln(1 − p).",
            ),
            Mistake(
                Edit("losses.sum()", "-losses.sum()"),
                "You use the log-likelihood. The loss has the opposite sign.",
            ),
            Mistake(
                Edit("losses.sum()", "losses.sum() / np.log(2)"),
                "Your loss is in bits. Use the natural logarithm, `np.log`.",
            ),
            Mistake(Edit("l2 / 2", "l2"), "The penalty has the factor λ / 2."),
            Mistake(Edit("(w @ w)", "(w @ w + b**2)"), "The bias has no penalty."),
            Mistake(Edit("X @ w + b", "X @ w"), "You left the bias out of the sums."),
        ],
    ),
    InCode(
        id="20.3",
        section="20 The L2 penalty",
        drill="gradient_descent",
        random_case=random_step,
        variable="descent_step",
        solution=descent_step,
        cases=[
            (floats(0), 0, floats([-1], [2], [1]), np.array([0, 1, 1]), 0, 0.1),
            (floats(1, -2), 0.5, floats([0, 1], [2, 0]), np.array([0, 1]), 3, 0.1),
        ],
        takeaway=(
            "At the minimum, the derivative for b is 0. So the probabilities of the "
            "training records add up to the number of positives."
        ),
        hints=[
            "Find every record's error p − y, with the old `w` and the old `b`.",
            "The weights' derivatives are `X.T @ errors`, plus the penalty's term.",
        ],
        mistakes=[
            Mistake(
                Edit("p - y", "y - p"),
                "Your errors have the wrong sign, so the log loss rises. Use p − y.",
            ),
            Mistake(Edit(" + l2 * w", ""), "You left out the penalty's term, λw."),
            Mistake(
                Edit("l2 * w", "2 * l2 * w"),
                "The derivative of (λ/2)·w² is λw: the two 2s cancel.",
            ),
            Mistake(
                Edit("errors.sum()", "errors.sum() + l2 * b"),
                "The bias has no penalty.",
            ),
            Mistake(
                Edit("p - y", "(p - y) / len(y)"),
                "You average over the records. The total loss needs their sum.",
            ),
            Mistake(
                Edit("p - y", "(p - y) * p * (1 - p)"),
                "The sigmoid's slope p(1 − p) cancels. The error is just p − y.",
            ),
            Mistake(
                Edit("p - y", "(p > 0.5) - y"),
                "The error uses the probability, and not the predicted class.",
            ),
        ],
    ),
    InCode(
        id="20.4",
        section="20 Several classes: softmax regression",
        random_case=random_softmax,
        variable="softmax_gradient",
        solution=softmax_gradient,
        cases=[
            (floats([2, 1, 0]), floats([1]), np.array([1])),
            (
                floats([1, 0, -1], [0, 0.5, 1]),
                floats([1, 2], [0, 1], [-1, 1]),
                np.array([2, 0, 1]),
            ),
        ],
        takeaway=(
            "Each row of the gradient adds up to 0, because each record's errors do. "
            "What one class gains, the others lose."
        ),
        hints=[
            "`X @ W` is records × classes. Softmax works along each row: "
            "`.sum(axis=1, keepdims=True)`.",
            "Subtract 1 from the probability of each record's true class. Then "
            "multiply by `X.T`.",
        ],
        mistakes=[
            Mistake(
                Edit("axis=1", "axis=0"),
                "You add up over the records. Each *record's* probabilities sum to 1.",
            ),
            Mistake(
                Edit("axis=1, keepdims=True", ""),
                "You divide by the sum of the whole table. Use each row's own sum.",
            ),
            Mistake(
                Edit("exponentials.sum(axis=1, keepdims=True)", "(1 + exponentials)"),
                "You apply the sigmoid to each score alone. Use softmax.",
            ),
            Mistake(
                Edit("p - is_true_class", "is_true_class - p"),
                "Your gradient has the wrong sign. The error is p − y.",
            ),
            Mistake(
                Edit("p - is_true_class", "p - y[:, None]"),
                "You subtract the class's number. Subtract 1 for the true class, and 0 "
                "for the others.",
            ),
            Mistake(
                Edit("X.T @ errors", "X.T @ errors / len(y)"),
                "You average over the records. The total loss needs their sum.",
            ),
        ],
    ),
    InCode(
        id="20.5",
        section="20 Newton's step by hand",
        random_case=random_attribute,
        variable="newton_weight",
        solution=newton_weight,
        cases=[
            (floats(-2, -1, 0, 1, 2), np.array([0, 1, 0, 1, 1]), 0, 1),
            (floats(-2, -1, 1, 3), np.array([0, 0, 1, 1]), 0.5, 3),
        ],
        takeaway=(
            "The penalty adds λ to the curvature. So with λ > 0 we never divide by "
            "a number that is almost 0."
        ),
        hints=[
            "Differentiate the penalty (λ/2)·w² once for the slope, and twice for the "
            "curvature.",
            "In each step, compute p again. Then subtract slope / curvature from w.",
        ],
        mistakes=[
            Mistake(
                Edit("x**2) + l2", "x**2)"),
                "The penalty has a second derivative too: add λ to the curvature.",
            ),
            Mistake(Edit(" + l2 * w", ""), "Add the penalty's slope, λw."),
            Mistake(
                Edit("x**2) + l2", "x**2) + l2 * w"),
                "λw is the penalty's first derivative. Its second derivative is λ.",
            ),
            Mistake(
                Edit("p * (1 - p) * x**2", "p * (1 - p)"),
                "Each term of the curvature has the factor x².",
            ),
            Mistake(
                Edit("w - slope", "w + slope"),
                "Your step goes uphill. Subtract slope / curvature.",
            ),
        ],
    ),
    InCode(
        id="20.6",
        section="20 Choosing the strength",
        variable="judge_penalty",
        solution=judge_penalty,
        cases=[("wine", 0.1), ("wine", 10), ("house_votes", 1), ("penguins", 3)],
        takeaway=(
            "The training loss always prefers the weakest penalty. Only records that "
            "the model has not seen can choose λ."
        ),
        hints=[
            "`cc.holdout(X, y)` returns `X_train, X_test, y_train, y_test`. The model "
            "is `cc.LogisticRegression(l2=l2)`.",
            "`model.weights_` is a DataFrame. `.to_numpy()` makes it an array, and "
            "`np.abs` removes the signs.",
        ],
        mistakes=[
            Mistake(
                Edit("fit(X_train, y_train)", "fit(X, y)"),
                "You fit to all the records, so the test set is no longer new.",
            ),
            Mistake(Edit("l2=l2", ""), "Pass `l2` to the model."),
            Mistake(
                Edit("np.abs(model.weights_.to_numpy())", "model.weights_.to_numpy()"),
                "A negative weight can be the largest in size. Take absolute values.",
            ),
            Mistake(
                Edit("cc.load(name)", 'cc.load("wine")'),
                "Load the data set whose name is passed in, and not always `wine`.",
            ),
        ],
    ),
    ByHand(
        id="20.7",
        section="20 What a weight means",
        outline=[
            "Three more units add 3 · ___ to the log-odds, so the factor is exp(___).",
            "The old odds are 0.2 / ___. Multiply them by the factor.",
            "The new probability is odds / (1 + ___).",
        ],
        variable="three_more",
        solution={"factor": FACTOR, "new p": FACTOR / (4 + FACTOR)},
        takeaway="A weight adds to the log-odds, and so it multiplies the odds.",
        hints=[
            "Each unit multiplies the odds by exp(0.4).",
            "Turn the probability into odds, multiply, and turn the odds back.",
        ],
        mistakes=[
            Mistake(
                {"factor": 1.2},
                "That is what is added to the log-odds. The factor is exp of that.",
            ),
            Mistake(
                {"factor": 3 * np.exp(0.4)},
                "Three units multiply by exp(0.4) three times. That is its cube.",
            ),
            Mistake(
                {"new p": 0.2 * FACTOR},
                "The factor multiplies the odds, and not the probability.",
            ),
            Mistake(
                {"new p": FACTOR / 4},
                "Those are the new odds. Turn them into a probability.",
            ),
            Mistake(
                {"new p": FACTOR / (5 + FACTOR)},
                "The old odds are not 0.2. They are 0.2 / 0.8.",
            ),
        ],
    ),
    Question(
        id="20.8",
        section="20 The L2 penalty",
        prompt=(
            "You train by gradient descent, with no penalty. Every training record is "
            "classified correctly. The loss still falls at every step, and the weights "
            "keep growing. What will make them settle?"
        ),
        options=[
            Option(
                "A smaller learning rate.",
                "They would grow more slowly, but the loss still has no minimum.",
            ),
            Option(
                "Many more steps of descent.",
                "The classes are separated, so larger weights always lower the loss.",
            ),
            Option(
                "Standardising the attributes.",
                "Scaling changes the units. The classes would still be separable.",
            ),
            Option(
                "A small positive λ.",
                "The penalty grows with the weights, so the total has a minimum.",
            ),
        ],
        solution="d",
        hints=[
            "What does doubling all the weights and the bias do to the loss?",
            "Only one option changes whether a minimum exists.",
        ],
    ),
    Question(
        id="20.9",
        section="20 Reading the weights",
        prompt=(
            "With no penalty and no scaling, a length in centimetres has the weight 2. "
            "You give the same length in millimetres, and fit again. What happens?"
        ),
        options=[
            Option(
                "Its weight is 20, and the probabilities are the same.",
                "The values are ten times larger, so the weight must be smaller.",
            ),
            Option(
                "Its weight is 0.2, and the probabilities are the same.",
                "A tenth of the weight, times ten times the value, gives the same sum.",
            ),
            Option(
                "Its weight is 0.2, and it has less effect on the probabilities.",
                "The weight is smaller, but the values are larger. Each product is "
                "as before.",
            ),
            Option(
                "Its weight is 2, and it has more effect on the probabilities.",
                "That would happen if you kept the old model. Fitting again finds the "
                "best weight for the new unit.",
            ),
        ],
        solution="b",
        hints=[
            "The best weighted sums for these records have not changed.",
            "Which weight gives the same product w·x as before?",
        ],
    ),
    Question(
        id="20.10",
        section="20 The gradient of the log loss",
        drill="gradient_descent",
        prompt=(
            "Which of these records adds the most, in absolute value, to the "
            "derivative of the log loss with respect to w?"
        ),
        options=[
            Option("x = 2, y = 0 and p = 0.9", "Its term is (0.9 − 0) × 2 = 1.8."),
            Option(
                "x = 10, y = 1 and p = 0.9",
                "Its x is large, but its error is small: (0.9 − 1) × 10 = −1.",
            ),
            Option(
                "x = 3, y = 1 and p = 0.5",
                "The sigmoid is steepest there, but that slope cancels. Its term is "
                "(0.5 − 1) × 3 = −1.5.",
            ),
            Option(
                "x = 1, y = 1 and p = 0.01",
                "It has the largest loss, but its term is only (0.01 − 1) × 1 = −0.99.",
            ),
        ],
        solution="a",
        hints=["A record adds its error times its attribute.", "The error is p − y."],
    ),
    Question(
        id="20.11",
        section="20 Newton's method",
        prompt=(
            "The library's `newton` halves a step that would raise the loss. Where is "
            "a full step most likely to be too long?"
        ),
        options=[
            Option(
                "Where the loss bends sharply.",
                "There the curvature is large, and dividing by it gives a short step.",
            ),
            Option(
                "Where the loss is near its minimum.",
                "There the parabola matches the loss well, and the step is very good.",
            ),
            Option(
                "Where the loss is almost straight.",
                "The slope is divided by a curvature that is almost 0.",
            ),
            Option(
                "Where the loss is exactly a parabola.",
                "There one full step goes exactly to the minimum.",
            ),
        ],
        solution="c",
        hints=["The step is −slope / curvature.", "When is that fraction very large?"],
    ),
]
