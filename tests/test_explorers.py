"""nbval never moves a control, so these tests move them all."""

import matplotlib.pyplot as plt
import pytest
from exploring import picture, some_values, sweep

from clfcourse import explore


@pytest.mark.parametrize("name", explore.__all__)
def test_every_control_changes_the_picture_and_leaves_no_trace(name):
    explorer = getattr(explore, name)()
    assert explorer.controls and len(explorer.alt) > 30
    first = picture(explorer).tobytes()
    for key, control in explorer.controls.items():
        assert control.description
        start = control.value
        seen = set()
        for value in some_values(control):
            control.value = value
            assert 0 < len(explorer.caption) <= 240, "a caption fits on two lines"
            seen.add(explorer.image.value)
        assert len(seen) > 1, f"{key} changes nothing"
        control.value = start
        assert picture(explorer).tobytes() == first, f"{key} leaves a trace"
    sweep(explorer, most=2)
    assert plt.get_fignums() == []
