"""Exercises on growing decision trees."""

from clfcourse import Option, Question

# %% tags=["imports"]
from collections import Counter
from itertools import combinations

import numpy as np
import pandas as pd

import clfcourse as cc

# %% [markdown]
"""
## 07.6 · A change of scale
"""

# %% tags=["exercise"]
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
)

# %% [markdown] tags=["solution"]
"""
**Why.** A threshold divides the sorted records into a lower and an upper part, and the gain depends only on the classes in each. Any change that keeps the order
keeps every gain. Only the halfway points shift a little, which can affect a new record that falls between two training values.
"""

# %% [markdown]
"""
## Drills

Work each problem on paper, and type your answers in the boxes. *New problem* gives you other numbers.
"""

# %%
cc.drill_form("information_gain")
