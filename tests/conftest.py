import os

import matplotlib
import pytest

matplotlib.use("agg")
# The tests and their kernels already run side by side.
os.environ.setdefault("OMP_NUM_THREADS", "1")


@pytest.fixture(autouse=True)
def close_figures():
    yield
    import matplotlib.pyplot as plt

    plt.close("all")
