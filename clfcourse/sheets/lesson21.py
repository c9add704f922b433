"""Exercises on the forward pass, backpropagation, Adam and early stopping."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

import clfcourse as cc
from clfcourse import ByHand, Edit, InCode, Mistake, Option, Question
from clfcourse.practice.cases import floats, halves, pick
from clfcourse.support.arrays import Floats

# %% tags=["imports"]
import numpy as np
import pandas as pd

import clfcourse as cc

# %% [markdown]
"""
## 21.1 · A backward pass

A record has the class $y = 0$, and the network gives it $p = 0.8$. One of its inputs is $x = 3$. A weight $w$ leads from that input to a tanh unit, whose activation is $h = 0.6$. The weight from that unit to the output is $v = -2$.

Find the derivative of the record's log loss with respect to $v$, the unit's error term, and the derivative with respect to $w$. Give three decimals, or type the arithmetic.
"""

# %% tags=["answer"]
backward = {
    "for v": 0.8 * 0.6,  # SOLUTION
    "error term": 0.8 * -2 * (1 - 0.6**2),  # SOLUTION
    "for w": 0.8 * -2 * (1 - 0.6**2) * 3,  # SOLUTION
}

# %% tags=["exercise"]
ByHand(
    id="21.1",
    section="21 The backward pass by hand",
    outline=[
        "The output's error is δ = ___ − ___, and the derivative for v is δ · ___.",
        "The unit's error term is δ · ___ · (1 − ___²).",
        "The derivative for w is that error term times ___.",
    ],
    variable="backward",
    solution=backward,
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
)

# %% [markdown] tags=["solution"]
"""
**Why.** The output's error is 0.8. The weight $v$ starts at $h$, so its derivative is 0.8 × 0.6. The error passes back through $v$ and through the slope 0.64, which gives −1.024. The weight $w$ starts at $x$, so we multiply by 3.
"""

# %% [markdown]
"""
## 21.2 · A forward pass with ReLU

A network has one layer of ReLU units, and a sigmoid output. `X` is an array of records × inputs, with no column of ones. `W` is inputs × units. The arrays `b` and `v` hold each unit's bias, and its weight to the output. `c` is the output's bias. Write `relu_network`, which returns an array with each record's probability $p$.
"""

# %% tags=["answer"]
def relu_network(X: Floats, W: Floats, b: Floats, v: Floats, c: float) -> Floats:
    z = X @ W + b
    h = np.maximum(0, z)
    t = h @ v + c
    return 1 / (1 + np.exp(-t))

# %% tags=["exercise"]
def random_network(rng: Generator, size: int) -> tuple:
    n_inputs, n_units = rng.integers(1, 4, size=2)
    X = halves(rng, size, n_inputs, low=-2, high=2)
    W = halves(rng, n_inputs, n_units, low=-1, high=1)
    b, v = halves(rng, 2, n_units, low=-1, high=1)
    return X, W, b, v, float(halves(rng, low=-1, high=1))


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
)

# %% [markdown] tags=["solution"]
r"""
**Why.** Two ReLU units can solve xor. Take $h_1 = \max(0, x_1 + x_2)$ and $h_2 = \max(0, x_1 + x_2 - 1)$. Then $h_1 - 2 h_2$ is 0, 1, 1 and 0 at the four corners.
"""

# %% [markdown]
"""
## 21.3 · Pass the errors back through a layer

A layer of tanh units has the activations `h`, an array of records × units. The weights `V`, units × later units, lead from it to the next layer. They include no biases. That layer's error terms are `later_errors`, records × later units. Write `pass_back`, which returns the error terms of the tanh units, as records × units.
"""

# %% tags=["answer"]
def pass_back(later_errors: Floats, V: Floats, h: Floats) -> Floats:
    passed_back = later_errors @ V.T
    slopes = 1 - h**2
    return passed_back * slopes

# %% tags=["exercise"]
def random_layer(rng: Generator, size: int) -> tuple:
    n_units, n_later = rng.integers(1, 4, size=2)
    h = rng.integers(-9, 10, size=(size, n_units)) / 10
    return halves(rng, size, n_later), halves(rng, n_units, n_later), h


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
)

# %% [markdown] tags=["solution"]
"""
**Why.** The forward pass multiplies by `V`, and the backward pass by `V.T`: the same weights, in the opposite direction. The matrix product adds up over all the later units that a unit affects.
"""

# %% [markdown]
"""
## 21.4 · Finite differences

`f` takes an array of weights, and returns a loss. Write `finite_differences`, which returns an array with an estimate of each derivative of `f` at the array `w`. Use the lesson's formula, with this `epsilon`.
"""

# %% tags=["answer"]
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

# %% tags=["exercise"]
def sum_of_cubes(w: Floats) -> float:
    return float(np.sum(w**3))


def squared_sum(w: Floats) -> float:
    return float(np.sum(w) ** 2)


def random_function(rng: Generator, size: int) -> tuple:
    f = pick(rng, sum_of_cubes, squared_sum)
    return f, halves(rng, 1 + size // 3), pick(rng, 0.5, 0.1, 0.01)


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
)

# %% [markdown] tags=["solution"]
r"""
**Why.** For $w^3$ at $w = 2$, the estimate is $12 + \varepsilon^2$. So a ten times smaller $\varepsilon$ gives a hundred times smaller error. But do not go far below $10^{-6}$: the two losses become so close that rounding spoils their difference.
"""

# %% [markdown]
"""
## 21.5 · Which epoch is kept?

`losses` lists the validation loss after epochs 1, 2, 3 and so on. An epoch *improves* if its loss is strictly lower than every earlier one. Training stops as soon as `patience` epochs in a row have not improved, or when the list ends. Write `epoch_to_keep`, which returns the number of the epoch whose weights are kept.
"""

# %% tags=["answer"]
def epoch_to_keep(losses: list[float], patience: int) -> int:
    least_loss = np.inf
    for epoch, loss in enumerate(losses, start=1):
        if loss < least_loss:
            least_loss = loss
            best_epoch = epoch
        if epoch - best_epoch >= patience:
            break
    return best_epoch

# %% tags=["exercise"]
def random_losses(rng: Generator, size: int) -> tuple:
    losses = rng.integers(1, 10, size=size + 2) / 10
    return losses.tolist(), pick(rng, 1, 2, 3)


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
)

# %% [markdown] tags=["solution"]
"""
**Why.** For 0.7, 0.5, 0.6, 0.6, 0.3, a patience of 2 stops after epoch 4 and keeps epoch 2. A patience of 3 goes on, and finds epoch 5.
"""

# %% [markdown]
"""
## 21.6 · Fit and judge a network

Write `judge_network`. It loads the data set called `name` with `cc.load`, and splits it with `cc.holdout`. To the training set it fits `cc.NeuralNetwork`, with `epochs=200` and this `patience`, and also `cc.LogisticRegression`. Leave every other setting at its default.

It returns a dict with three keys. `"epoch kept"` is the network's `.n_epochs_`. `"network"` and `"logistic"` are the two models' mean log losses on the test set, from `cc.log_loss`.
"""

# %% tags=["answer"]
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

# %% tags=["exercise"]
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
)

# %% [markdown]
"""
Now use it on the loans. `patience=None` turns off early stopping. How much does early stopping help? Which model would you give to the bank?
"""

# %%
results = [judge_network("german_credit", patience) for patience in (None, 20)]
cc.results_table(results, index=["all 200 epochs", "stopped early"])

# %% [markdown] tags=["solution"]
"""
**Why.** After 200 epochs the network has overfitted so much that its test loss is over twice that of logistic regression. Early stopping keeps epoch 11, and removes the harm. But the two models are then about equal: with 333 test loans, a difference of 0.01 means nothing. Give the bank logistic regression, which it can read.
"""

# %% [markdown]
"""
## 21.7 · Adam for one weight

A weight starts at 0. `derivatives` lists its derivative at each step, and none of them is 0. Write `adam_weight`, which returns the weight after those steps of Adam. Use the lesson's formulas, with nothing added to the denominator.
"""

# %% tags=["answer"]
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

# %% tags=["exercise"]
def random_derivatives(rng: Generator, size: int) -> tuple:
    derivatives = rng.choice([-4.0, -2, -0.5, 0.5, 1, 3], size=size)
    return derivatives.tolist(), pick(rng, 0.1, 0.5, 1)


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
)

# %% [markdown] tags=["solution"]
r"""
**Why.** If every derivative is $g$, then $\hat m = g$ and $\sqrt{\hat u} = |g|$, so their ratio is 1 or −1. The library adds $10^{-8}$ to the denominator, only so that it never divides by 0.
"""

# %% [markdown]
"""
## 21.8 · Three hidden layers
"""

# %% tags=["exercise"]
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
)

# %% [markdown] tags=["solution"]
"""
**Why.** The graph of $2z + 1$ is a straight line. So this network, with more than 20,000 weights, can express exactly what logistic regression can with three parameters.
"""

# %% [markdown]
"""
## 21.9 · Equal starting weights
"""

# %% tags=["exercise"]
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
)

# %% [markdown] tags=["solution"]
"""
**Why.** The trouble is not the value 0. It is that the units are equal, and nothing in gradient descent breaks that symmetry.
"""

# %% [markdown]
"""
## 21.10 · The largest error term
"""

# %% tags=["exercise"]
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
)

# %% [markdown] tags=["solution"]
r"""
**Why.** The error term is $\delta\, v\, (1 - h^2)$. A saturated unit passes almost nothing back, even through a large weight.
"""

# %% [markdown]
"""
## 21.11 · Two losses that move apart
"""

# %% tags=["exercise"]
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
)

# %% [markdown] tags=["solution"]
"""
**Why.** The network overfits. Early stopping near epoch 60, fewer units or more training records would help too.
"""

# %% [markdown]
"""
## Drills

Work each problem on paper, and type your answers in the boxes. *New problem* gives you other numbers.
"""

# %% tags=["nbval-ignore-output"]
cc.drill_form("gradient_descent")
