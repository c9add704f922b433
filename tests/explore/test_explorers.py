"""nbval never moves a control, so these tests move them all."""

import matplotlib.pyplot as plt
import pytest
from answers import PICTURE, alt_text, still_of
from exploring import numbers_in, sweep
from matplotlib.figure import Figure
from shipped import LECTURES, named, sources

from clfcourse import explore


@pytest.mark.parametrize("name", explore.__all__)
def test_every_control_changes_the_picture_and_leaves_no_trace(name):
    explorer = getattr(explore, name)()
    assert explorer.controls and len(explorer.alt) > 30
    for key, seen in sweep(explorer).items():
        pictures, captions = zip(*seen)
        assert explorer.controls[key].description
        assert len(set(pictures)) > 1, f"{key} changes nothing"
        assert max(map(len, captions)) <= 240, "a caption fits on two lines"
    assert plt.get_fignums() == []


# This is in the same file as the sweep, so it finds the explorers' models fitted.
@pytest.mark.parametrize("path", LECTURES, ids=named)
def test_the_picture_of_each_answer_is_up_to_date(path, monkeypatch):
    for method in "draw", "draw_artist":  # only the words are compared
        monkeypatch.setattr(Figure, method, lambda *_: None)
    for picture in PICTURE.finditer("\n".join(sources(path, "markdown"))):
        assert picture["alt"] == alt_text(still_of(picture["code"]))


@pytest.mark.parametrize(
    ("name", "setting", "numbers"),
    [
        ("roc_walk", {"flagged": 10}, {20, 24, 0.833}),
        ("roc_separation", {"gap": 0}, {0.5}),
        ("mean_and_median", {"seventh": 140}, {35, 49}),
        ("true_negatives", {"tn": 10}, {0}),
        ("base_rates", {"base_rate": 0.2, "equal": "precision"}, {0.2, 0.05}),
    ],
)
def test_a_caption_holds_the_numbers_that_predict_asks_for(name, setting, numbers):
    caption = getattr(explore, name)().still(**setting).caption
    assert numbers <= set(numbers_in(caption))
