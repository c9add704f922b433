"""From log-odds to a probability, and back."""

import numpy as np

from ...support.arrays import Floats

LEAST = 1e-12  # a probability is kept this far from 0 and 1, so its logarithm is finite


def sigmoid(t: Floats) -> Floats:
    return 1 / (1 + np.exp(-t))


def log_odds(p: Floats) -> Floats:
    inside = np.clip(p, LEAST, 1 - LEAST)
    return np.log(inside / (1 - inside))
