"""nbval never moves a control, so these tests move them all."""

from io import BytesIO

import matplotlib.pyplot as plt
import numpy as np
import pytest
from PIL import Image

from clfcourse import explore


def settings(control):
    """Up to seven values of a control, both ends included."""
    if hasattr(control, "options"):
        values = [value for _, value in control.options]
    elif hasattr(control, "min"):
        steps = round((control.max - control.min) / control.step)
        values = [control.min + i * control.step for i in range(steps + 1)]
    else:
        values = [False, True]
    return [
        values[i]
        for i in sorted({round(i) for i in np.linspace(0, len(values) - 1, 7)})
    ]


def picture(explorer):
    """The panels, without the caption: a control must change the picture itself."""
    return np.asarray(Image.open(BytesIO(explorer.image.value)))[:-52]


@pytest.mark.parametrize("name", explore.__all__)
def test_every_control_changes_the_picture_and_leaves_no_trace(name):
    explorer = getattr(explore, name)()
    first = picture(explorer)
    assert explorer.controls and len(explorer.alt) > 30
    for key, control in explorer.controls.items():
        start, seen = control.value, set()
        for value in settings(control):
            control.value = value
            assert picture(explorer).shape == first.shape
            assert 0 < len(explorer.caption) <= 200, "a caption fits on two lines"
            seen.add(picture(explorer).tobytes())
        assert len(seen) > 1, f"{key} changes nothing"
        control.value = start
        assert np.array_equal(picture(explorer), first), (
            f"moving {key} and back leaves a trace"
        )
    rng = np.random.default_rng(0)
    for _ in range(4):  # corners, where the controls meet each other
        for control in explorer.controls.values():
            control.value = settings(control)[rng.choice([0, -1])]
    assert plt.get_fignums() == []
