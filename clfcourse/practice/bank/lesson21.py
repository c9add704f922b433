"""Exercises on the forward pass, backpropagation, Adam and early stopping."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

import clfcourse as cc

from ...support.arrays import Floats
from ..exercise import ByHand, Edit, InCode, Mistake, Option, Question
from .cases import floats, halves, pick

# The solutions. Each is copied into solutions/ as it stands, without its annotations.


def relu_network(X: Floats, W: Floats, b: Floats, v: Floats, c: float) -> Floats:
    z = X @ W + b
    h = np.maximum(0, z)
    t = h @ v + c
    return 1 / (1 + np.exp(-t))


def pass_back(later_errors: Floats, V: Floats, h: Floats) -> Floats:
    passed_back = later_errors @ V.T
    slopes = 1 - h**2
    return passed_back * slopes


def finite_differences(
    f: Callable[[Floats], float], w: Floats, epsilon: float
) -> Floats:
    estimates = []
    for i in range(len(w)):
        nudge = np.zeros(len(w))
        nudge[i] = epsilon
        rise = f(w + nudge) - f(w - nudge)
        estimates.append(rise / (2 * epsilon))
    return np.array(estimates)


def epoch_to_keep(losses: list[float], patience: int) -> int:
    least_loss = np.inf
    for epoch, loss in enumerate(losses, start=1):
        if loss < least_loss:
            least_loss = loss
            best_epoch = epoch
        if epoch - best_epoch >= patience:
            break
    return best_epoch


def judge_network(name: str, patience: int | None) -> dict[str, float]:
    X, y = cc.load(name)
    X_train, X_test, y_train, y_test = cc.holdout(X, y)
    network = cc.NeuralNetwork(epochs=200, patience=patience)
    network.fit(X_train, y_train)
    logistic = cc.LogisticRegression().fit(X_train, y_train)
    return {
        "epoch kept": network.n_epochs_,
        "network": cc.log_loss(y_test, network.predict_proba(X_test)),
        "logistic": cc.log_loss(y_test, logistic.predict_proba(X_test)),
    }


def adam_weight(derivatives: list[float], learning_rate: float) -> float:
    w = 0.0
    m = 0.0
    u = 0.0
    for n, g in enumerate(derivatives, start=1):
        m = 0.9 * m + 0.1 * g
        u = 0.999 * u + 0.001 * g**2
        m_hat = m / (1 - 0.9**n)
        u_hat = u / (1 - 0.999**n)
        w = w - learning_rate * m_hat / np.sqrt(u_hat)
    return w


# Their cases


def random_network(rng: Generator, size: int) -> tuple:
    n_inputs, n_units = rng.integers(1, 4, size=2)
    X = halves(rng, size, n_inputs, low=-2, high=2)
    W = halves(rng, n_inputs, n_units, low=-1, high=1)
    b, v = halves(rng, 2, n_units, low=-1, high=1)
    return X, W, b, v, float(halves(rng, low=-1, high=1))


def random_layer(rng: Generator, size: int) -> tuple:
    n_units, n_later = rng.integers(1, 4, size=2)
    h = rng.integers(-9, 10, size=(size, n_units)) / 10
    return halves(rng, size, n_later), halves(rng, n_units, n_later), h


def sum_of_cubes(w: Floats) -> float:
    return float(np.sum(w**3))


def squared_sum(w: Floats) -> float:
    return float(np.sum(w) ** 2)


def random_function(rng: Generator, size: int) -> tuple:
    f = pick(rng, sum_of_cubes, squared_sum)
    return f, halves(rng, 1 + size // 3), pick(rng, 0.5, 0.1, 0.01)


def random_losses(rng: Generator, size: int) -> tuple:
    losses = rng.integers(1, 10, size=size + 2) / 10
    return losses.tolist(), pick(rng, 1, 2, 3)


def random_derivatives(rng: Generator, size: int) -> tuple:
    derivatives = rng.choice([-4.0, -2, -0.5, 0.5, 1, 3], size=size)
    return derivatives.tolist(), pick(rng, 0.1, 0.5, 1)


EXERCISES = [
    ByHand(
        id="21.1",
        section="21 The backward pass by hand",
        outline=[
            "The output's error is δ = ___ − ___, and the derivative for v is δ · ___.",
            "The unit's error term is δ · ___ · (1 − ___²).",
            "The derivative for w is that error term times ___.",
        ],
        variable="backward",
        solution={"for v": 0.48, "error term": -1.024, "for w": -3.072},
        takeaway=(
            "The derivative for w is negative, so w will rise. That raises h, and "
            "through the negative v it lowers p, as a negative record needs."
        ),
        hints=[
            "Start at the output, with the error p − y.",
            "A weight's derivative is the input at its start times the error term at "
            "its end.",
        ],
        mistakes=[
            Mistake(
                {"for v": -0.48, "error term": 1.024, "for w": 3.072},
                "All your signs are reversed. The error is p − y.",
            ),
            Mistake(
                {"error term": -1.6, "for w": -4.8},
                "You left out the slope of tanh, 1 − h².",
            ),
            Mistake(
                {"error term": 0.512, "for w": 1.536},
                "The error passes back through the weight v. Multiply by it.",
            ),
            Mistake(
                {"error term": -0.384, "for w": -1.152},
                "h(1 − h) is the slope of the sigmoid. That of tanh is 1 − h².",
            ),
            Mistake(
                {"error term": -0.64, "for w": -1.92},
                "The slope of tanh is 1 − h². You did not square h.",
            ),
            Mistake({"for v": 2.4}, "The input at the start of v is h, and not x."),
            Mistake({"for w": -0.6144}, "The input at the start of w is x, and not h."),
        ],
    ),
    InCode(
        id="21.2",
        section="21 Layers",
        random_case=random_network,
        variable="relu_network",
        solution=relu_network,
        cases=[
            (
                floats([0, 0], [0, 1], [1, 0], [1, 1]),
                floats([1, 1], [1, 1]),
                floats(0, -1),
                floats(4, -8),
                -2,
            ),
            (floats([2], [-1]), floats([1, -1]), floats(0.5, 0), floats(1, 2), -1),
        ],
        takeaway=(
            "A ReLU unit is linear on each side of z = 0. That one bend is enough to "
            "make the network non-linear."
        ),
        hints=[
            "`X @ W + b` gives every record's weighted sum for every unit.",
            "`np.maximum(0, z)` works on each entry. Then comes a logistic regression.",
        ],
        mistakes=[
            Mistake(
                Edit("np.maximum(0, z)", "z"),
                "You left out the activation function, so your network is linear.",
            ),
            Mistake(
                Edit("np.maximum(0, z)", "np.tanh(z)"),
                "This network uses ReLU, max(0, z), and not tanh.",
            ),
            Mistake(
                Edit("np.maximum(0, z)", "z > 0"),
                "That is the slope of ReLU. Its value for a positive z is z itself.",
            ),
            Mistake(Edit(" + b", ""), "You left out the hidden units' biases."),
            Mistake(Edit(" + c", ""), "You left out the output's bias."),
            Mistake(
                Edit("1 / (1 + np.exp(-t))", "t"),
                "Those are the log-odds. Apply the sigmoid.",
            ),
        ],
    ),
    InCode(
        id="21.3",
        section="21 The library's backpropagation",
        random_case=random_layer,
        variable="pass_back",
        solution=pass_back,
        cases=[
            (floats([0.8]), floats([-2]), floats([0.6])),
            (floats([1, -0.5]), floats([1, 2], [3, -1]), floats([0.5, -0.8])),
            (floats([1], [-2]), floats([1], [3]), floats([0, 0.9], [0.5, -0.1])),
        ],
        takeaway=(
            "The result has the same form as the first argument. So one call for each "
            "layer carries the error terms back through a network of any depth."
        ),
        hints=[
            "A unit receives the sum of the later error terms, each times the weight "
            "that leads there. That is one matrix product.",
            "The result must be records × units. Multiply it, entry by entry, by the "
            "slope of tanh.",
        ],
        mistakes=[
            Mistake(Edit(" * slopes", ""), "Multiply by the slope of tanh, 1 − h²."),
            Mistake(
                Edit("1 - h**2", "1 - np.tanh(h) ** 2"),
                "`h` is already tanh(z). Do not apply tanh again.",
            ),
            Mistake(
                Edit("1 - h**2", "h * (1 - h)"),
                "h(1 − h) is the slope of the sigmoid. That of tanh is 1 − h².",
            ),
            Mistake(
                Edit("1 - h**2", "h"),
                "Multiply by the activation's slope, and not by the activation.",
            ),
        ],
    ),
    InCode(
        id="21.4",
        section="21 Checking a gradient",
        random_case=random_function,
        variable="finite_differences",
        solution=finite_differences,
        cases=[(sum_of_cubes, floats(2), 0.5), (squared_sum, floats(1, 2, -1), 0.1)],
        takeaway=(
            "This needs nothing but the loss itself, so it can test any gradient. It "
            "is too slow to train with: it calls f twice for each weight."
        ),
        hints=[
            "Change one weight at a time, and keep the others as they were.",
            "The two points are 2ε apart.",
        ],
        mistakes=[
            Mistake(
                Edit("(2 * epsilon)", "epsilon"),
                "The two points are 2ε apart, so divide by 2ε.",
            ),
            Mistake(
                Edit("(2 * epsilon)", "2 * epsilon"),
                "`/ 2 * epsilon` multiplies by ε. Put brackets round `2 * epsilon`.",
            ),
            Mistake(
                Edit("f(w + nudge) - f(w - nudge)", "2 * (f(w + nudge) - f(w))"),
                "You step to one side only. Use both w + ε and w − ε, which is more "
                "accurate.",
            ),
            Mistake(
                Edit("nudge[i] =", "nudge[:] ="),
                "You change all the weights at once. Change one at a time.",
            ),
        ],
    ),
    InCode(
        id="21.5",
        section="21 Early stopping",
        random_case=random_losses,
        variable="epoch_to_keep",
        solution=epoch_to_keep,
        cases=[
            ([0.7, 0.5, 0.6, 0.6, 0.3], 2),
            ([0.7, 0.5, 0.6, 0.6, 0.3], 3),
            ([0.5, 0.5, 0.6], 2),
        ],
        takeaway=(
            "Too little patience stops at a temporary rise. More patience costs only "
            "time, because the best weights are kept."
        ),
        hints=[
            "Remember the lowest loss so far, and its epoch.",
            "After each epoch, count how many have passed since the best one.",
        ],
        mistakes=[
            Mistake(
                Edit("return best_epoch", "return epoch"),
                "That is the epoch at which training stops. Keep the best one.",
            ),
            Mistake(
                Edit("start=1", "start=0"), "Count the epochs from 1, and not from 0."
            ),
            Mistake(Edit(">= patience", "> patience"), "You wait one epoch too long."),
            Mistake(
                Edit("break", "pass"),
                "You look at all the losses. Those after the stop are never seen.",
            ),
            Mistake(
                Edit("loss < least_loss", "loss <= least_loss"),
                "An equal loss is not an improvement.",
            ),
        ],
    ),
    InCode(
        id="21.6",
        section="21 A network on the wines",
        variable="judge_network",
        solution=judge_network,
        cases=[("wine", None), ("house_votes", 10), ("german_credit", 5)],
        takeaway=(
            "A network can express more than a line. That helps only if the data have "
            "such a pattern, and enough records to show it."
        ),
        hints=[
            "`cc.holdout(X, y)` returns `X_train, X_test, y_train, y_test`. The "
            "network is `cc.NeuralNetwork(epochs=200, patience=patience)`.",
            "The test loss is `cc.log_loss(y_test, model.predict_proba(X_test))`.",
        ],
        mistakes=[
            Mistake(
                Edit("network.fit(X_train, y_train)", "network.fit(X, y)"),
                "You fit the network to all the records, so the test set is not new.",
            ),
            Mistake(Edit(", patience=patience", ""), "Pass `patience` to the network."),
            Mistake(Edit("epochs=200, ", ""), "Allow 200 epochs. The default is 500."),
            Mistake(
                Edit("network.n_epochs_", "network.epochs"),
                "`epochs` is the most that are allowed. The epoch kept is `n_epochs_`.",
            ),
        ],
    ),
    InCode(
        id="21.7",
        section="21 Adam",
        random_case=random_derivatives,
        variable="adam_weight",
        solution=adam_weight,
        cases=[([4.0], 0.5), ([4.0, -2.0], 1), ([3.0, 3.0, 0.5, -1.0], 0.5)],
        takeaway=(
            "While the derivative stays the same, every step has the size η, however "
            "large or small that derivative is."
        ),
        hints=[
            "Keep m and u from one step to the next, and count the steps from 1.",
            "The corrected means are used only for the step. Do not store them in m "
            "and u.",
        ],
        mistakes=[
            Mistake(
                Edit("m_hat / np.sqrt(u_hat)", "m / np.sqrt(u)"),
                "Both means start too small. Divide them by 1 − 0.9ⁿ and 1 − 0.999ⁿ.",
            ),
            Mistake(
                Edit("np.sqrt(u_hat)", "u_hat"),
                "u is a mean of squares. Divide by its square root.",
            ),
            Mistake(
                Edit("* m_hat", "* g"),
                "The step follows the running mean, and not the newest derivative.",
            ),
            Mistake(Edit("w - learning", "w + learning"), "Subtract the step from w."),
        ],
    ),
    Question(
        id="21.8",
        section="21 Training a network",
        prompt=(
            "A network has three hidden layers of 100 units, with the activation "
            "function h = 2z + 1, and a sigmoid output. Which boundaries can it draw "
            "between two classes in a plane?"
        ),
        options=[
            Option(
                "Any curve, because it has enough units.",
                "Universal approximation needs a non-linearity, and 2z + 1 is not one.",
            ),
            Option(
                "Up to three lines, one for each layer.",
                "The layers merge into one weighted sum, which has one boundary.",
            ),
            Option(
                "One straight line, and nothing else.",
                "A weighted sum of weighted sums is one weighted sum.",
            ),
            Option(
                "One S-shaped curve, like its sigmoid.",
                "The sigmoid shapes the probabilities. The boundary is where t = 0.",
            ),
        ],
        solution="c",
        hints=["Draw the graph of 2z + 1.", "Put one layer's formula into the next."],
    ),
    Question(
        id="21.9",
        section="21 Training a network",
        prompt=(
            "Every weight and bias of a network with 50 tanh units starts at 0.1. You "
            "train it by gradient descent. What can it learn?"
        ),
        options=[
            Option(
                "As much as a network with one unit.",
                "The units get equal error terms, so they stay copies of each other.",
            ),
            Option(
                "Nothing, because every derivative is 0.",
                "The activations and output weights are not 0, so the weights move.",
            ),
            Option(
                "As much as usual, but more slowly.",
                "Equal units take equal steps. More epochs do not make them differ.",
            ),
            Option(
                "Only the share of each class.",
                "That happens if all the weights start at 0. These weights do move.",
            ),
        ],
        solution="a",
        hints=[
            "Compare the error terms of two hidden units.",
            "If two units are equal before a step, what are they after it?",
        ],
    ),
    Question(
        id="21.10",
        section="21 Backpropagation",
        prompt=(
            "For one record, the output's error is 0.5. Which of these tanh units has "
            "the largest error term, in absolute value?"
        ),
        options=[
            Option(
                "h = 0.99 and v = 10",
                "It is saturated: 0.5 × 10 × (1 − 0.99²) is only about 0.1.",
            ),
            Option(
                "h = 0.8 and v = 2", "Its error term is 0.5 × 2 × (1 − 0.8²) = 0.36."
            ),
            Option(
                "h = −0.5 and v = 1",
                "The square removes the sign: 0.5 × 1 × (1 − 0.25) = 0.375.",
            ),
            Option(
                "h = 0 and v = −1",
                "Tanh is steepest at 0, and 0.5 × (−1) × 1 = −0.5.",
            ),
        ],
        solution="d",
        hints=[
            "The error passes back through v, and then through tanh.",
            "The slope of tanh is 1 − h².",
        ],
    ),
    Question(
        id="21.11",
        section="21 Early stopping",
        prompt=(
            "Since epoch 60, a network's training loss has kept falling, and its "
            "validation loss has kept rising. Which change addresses this?"
        ),
        options=[
            Option(
                "More hidden units.",
                "The network already fits its training set too closely.",
            ),
            Option(
                "A larger L2 penalty.",
                "It overfits, and smaller weights give a smoother model.",
            ),
            Option(
                "A larger number of epochs.",
                "Further epochs fit more of the training set's accidents.",
            ),
            Option(
                "A new random start.",
                "That helps when the *training* loss stays high. Here it is falling.",
            ),
        ],
        solution="b",
        hints=[
            "Is it overfitting or underfitting?",
            "Which change makes the network less flexible?",
        ],
    ),
]
