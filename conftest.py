import gc
import os

import matplotlib
import matplotlib.pyplot as plt
import pytest
from ipywidgets import Widget

matplotlib.use("agg")
# The tests and their kernels already run side by side.
os.environ.setdefault("OMP_NUM_THREADS", "1")
# Whether a progress bar appears depends on the machine's speed, and nbval would see it.
os.environ["TQDM_DISABLE"] = "1"

collect_ignore_glob = [
    "tests/saved_by_1_0/*",  # data for tests, and not tests
    "clfcourse/sheets/*",  # tests/sheets/ runs them
]


def pytest_collection_finish():
    # The garbage collector need not search the modules and the tests again and again.
    gc.freeze()
    gc.set_threshold(5_000)  # nor start after every 700 new objects


@pytest.fixture(autouse=True)
def close_figures_and_widgets():
    """pyplot and ipywidgets keep each of them in memory until it is closed."""
    yield
    plt.close("all")
    Widget.close_all()
