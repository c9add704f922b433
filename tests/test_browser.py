"""A student and a lecturer, in real JupyterLab and on the site."""

import re

import pytest
from browser import jupyterlab
from build_site import write_static_files
from in_browser import cell_with, needs_chromium, run_code
from playwright.sync_api import expect
from shipped import LESSONS, ROOT, caption, read
from site_frames import write_explorer

from clfcourse import explore

pytestmark = [needs_chromium, pytest.mark.slow]

COUNT_CELLS = "jupyterapp.shell.currentWidget.content.widgets.length"


@pytest.fixture(scope="module")
def lab():
    with jupyterlab() as running:
        yield running


def show(lab, call):
    """An explorer's element. In the kernel, the explorer is `e`."""
    cell = run_code(lab, f"from clfcourse import explore; e = explore.{call}; e")
    explorer = cell.locator(".explorer")
    explorer.locator("img").wait_for()
    return explorer


def drag(page, element, start, end, steps=10):
    """Drag across an element. The places are fractions of its width and height."""
    element.scroll_into_view_if_needed()
    box = element.bounding_box()

    def pixels(across, down):
        return box["x"] + across * box["width"], box["y"] + down * box["height"]

    page.mouse.move(*pixels(*start))
    page.mouse.down()
    page.mouse.move(*pixels(*end), steps=steps)
    page.mouse.up()


def caption_of(explorer):
    return explorer.locator(".explorer-caption")


def readout_of(explorer):
    return explorer.locator(".explorer-readout").first


def test_an_explorer_moves_in_a_lesson_and_on_a_slide(lab):
    lab.open(path := f"notebooks/{LESSONS[2].name}")
    lab.command("notebook:run-all-cells")
    cell = cell_with(lab, path, "explore.threshold()")
    before = cell.locator(".explorer img").screenshot()
    drag(lab.page, cell.locator(".explorer-drags"), (0.5, 0.5), (0.2, 0.5))
    expect(readout_of(cell)).to_have_text("0.19")  # the axis starts below 0
    assert cell.locator(".explorer img").screenshot() != before

    lab.command("deck:start")
    cell = cell_with(lab, path, "explore.f_beta()")
    lab.page.locator(".jp-Cell.jp-mod-active.jp-deck-mod-onscreen").wait_for()
    drag(lab.page, cell.get_by_role("slider"), (0.5, 0.5), (0.99, 0.5))
    expect(caption_of(cell)).to_contain_text("β = 10 the strict")
    lab.command("deck:stop")


def test_slides_start_at_the_first_and_each_click_of_a_remote_shows_more(lab):
    lab.open(path := f"notebooks/{LESSONS[4].name}")
    lab.go_to(20)
    lab.page.get_by_text("Slides", exact=True).click()
    shown = lab.page.locator(".jp-Deck .jp-deck-mod-visible")
    expect(shown).to_contain_text(["04 · "], timeout=120_000)
    assert shown.locator("p").first.evaluate(FONT_SIZE) == "24px"

    cells = read(ROOT / path).cells
    steps = [
        i
        for i, cell in enumerate(cells)
        if cell.metadata.slideshow.slide_type != "skip"
    ]
    for step in steps[1:]:
        assert step not in lab.page.evaluate(SHOWN_CELLS)
        lab.page.keyboard.press("PageDown")
        lab.page.wait_for_function(f"({SHOWN_CELLS}).at(-1) == {step}")
        if cells[step].source == "explore.roc_walk()":
            shown.get_by_role("slider").focus()  # the remote must work from here too
    lab.page.keyboard.press("PageUp")
    lab.page.wait_for_function(f"({SHOWN_CELLS}).at(-1) == {steps[-2]}")
    lab.command("deck:stop")


FONT_SIZE = "node => getComputedStyle(node).fontSize"
SHOWN_CELLS = """jupyterapp.shell.currentWidget.content.widgets.flatMap(
    (cell, i) => cell.hasClass("jp-deck-mod-visible") ? [i] : [])"""

SLOW_EXPLORER = """
import time
from clfcourse.explore import Drag, Explorer, panels, slider
figure, (ax,) = panels(1); ax.set(xlim=(0, 100)); drawn = []
def draw(x): time.sleep(0.3); drawn.append(x); return f"{x} after {len(drawn)} <b>$a$"
Explorer(figure, draw, "A line.", Drag(ax, "drag", x="x"), x=slider("x", 0, 100, 1, 0))
"""


def test_a_drag_skips_the_places_that_it_has_left_behind(lab):
    cell = run_code(lab, SLOW_EXPLORER)
    cell.locator(".explorer-drags").wait_for()
    drag(lab.page, cell.locator(".explorer-drags"), (0.1, 0.5), (0.9, 0.5), steps=1)
    expect(readout_of(cell)).to_have_text("90")
    # Eighty moves within one turn of the page's event loop, so during one drawing
    cell.get_by_role("slider").evaluate(
        """range => { for (let x = 80; x > 0; x--) {
            range.value = x; range.dispatchEvent(new Event("input"));
        } }"""
    )
    # The first picture, the press, the drag, and then only the first and last moves
    expect(caption_of(cell)).to_have_text("1 after 5 <b>$a$")


def test_a_click_sets_evidence_and_reset_takes_it_back(lab):
    explorer = show(lab, "explaining_away()")
    area = explorer.locator(".explorer-clicks")
    size = area.bounding_box()
    area.click(position={"x": size["width"] / 2, "y": size["height"] * 0.8})
    expect(caption_of(explorer)).to_contain_text("P(flat battery) = 0.602")
    expect(explorer.get_by_label("will not start")).to_have_value("yes")
    explorer.get_by_role("button", name="Reset").click()
    expect(caption_of(explorer)).to_contain_text("P(flat battery) = 0.100")


def test_a_point_is_added_and_removed_with_the_keyboard_alone(lab):
    explorer = show(lab, "boundary(X=[[0, 0], [0, 1], [3, 0], [3, 1]], y=[0, 0, 1, 1])")
    picture = explorer.locator(".explorer-picture")
    first = caption_of(explorer).inner_text()
    picture.press("ArrowLeft")
    picture.press("Enter")
    expect(caption_of(explorer)).not_to_have_text(first)
    explorer.get_by_label("pointer").press("r")  # to "remove"
    picture.press("Enter")
    expect(caption_of(explorer)).to_have_text(first)
    picture.press("Enter")
    expect(explorer.get_by_role("alert")).to_contain_text("There is no point there")


def test_keys_stay_in_the_controls(lab):
    explorer = show(lab, "roc_walk()")
    n_cells = lab.page.evaluate(COUNT_CELLS)
    explorer.get_by_label("scores").focus()
    lab.page.keyboard.press("r")  # in the notebook, this would make the cell Raw
    expect(explorer.get_by_label("scores")).to_have_value("rounded to one decimal")
    explorer.get_by_role("slider").focus()
    for key in "ArrowLeft", "ArrowDown", "b", "x", "m":
        lab.page.keyboard.press(key)
    expect(readout_of(explorer)).to_have_text("3")
    assert lab.page.evaluate(COUNT_CELLS) == n_cells
    assert lab.page.locator(".jp-CodeCell.jp-mod-active").count() == 1
    lab.page.keyboard.press("Escape")
    lab.page.keyboard.press("b")  # now it is the notebook's again, and adds a cell
    lab.page.wait_for_function(f"{COUNT_CELLS} == {n_cells + 1}")


def test_back_forward_and_play(lab):
    explorer = show(lab, "roc_walk()")
    for name, position in ("Back", "4"), ("Forward", "5"), ("Forward", "6"):
        explorer.get_by_role("button", name=name).click()
        expect(readout_of(explorer)).to_have_text(position)
    explorer.get_by_role("button", name="Play").click()
    expect(readout_of(explorer)).to_have_text("10")
    explorer.get_by_role("button", name="Play").wait_for()  # it stops at the end


def assert_fits_a_phone(explorer):
    assert explorer.evaluate("root => root.scrollWidth <= root.clientWidth + 1")
    for slider in explorer.get_by_role("slider").all():
        box = slider.bounding_box()
        assert box["width"] >= 100 and box["x"] + box["width"] <= 390
    assert len(explorer.locator("img").get_attribute("alt")) > 30
    font = caption_of(explorer).evaluate(FONT_SIZE)
    assert font == "16px"


def test_controls_wrap_on_a_narrow_screen(lab):
    explorer = show(lab, "covering_steps()")
    lab.command("application:toggle-left-area")
    lab.page.set_viewport_size({"width": 390, "height": 800})
    try:
        lab.page.wait_for_function(
            "document.querySelector('.explorer').clientWidth < 390"
        )
        assert_fits_a_phone(explorer)
    finally:
        lab.page.set_viewport_size({"width": 1280, "height": 720})


def test_an_explorer_moves_on_the_site_with_a_finger_and_no_server(lab, tmp_path):
    html = "".join(
        write_explorer(name, tmp_path / "explorers")
        for name in ("mean_and_median", "roc_walk")
    )
    (tmp_path / "notebooks").mkdir()
    write_static_files(tmp_path)
    (lesson := tmp_path / "notebooks" / "lesson.html").write_text(
        '<meta charset="utf-8"><meta name="viewport" content="width=device-width">'
        '<link rel="stylesheet" href="../site.css"><script src="../site.js"></script>'
        + html,
        encoding="utf-8",
    )
    browser = lab.page.context.browser
    with browser.new_page(
        viewport={"width": 390, "height": 800}, has_touch=True
    ) as page:
        asked = []
        page.on("request", lambda request: asked.append(request.url))
        page.goto(lesson.as_uri())
        on_site = page.locator("[data-explorer=roc_walk]")
        live = explore.roc_walk()
        on_site.get_by_role("slider").press("ArrowRight")
        expect(caption_of(on_site)).to_have_text(caption(live, flagged=6))
        on_site.get_by_label("scores").select_option(index=3)
        expect(caption_of(on_site)).to_have_text(caption(live, scores="all the same"))
        assert_fits_a_phone(on_site)

        on_site = page.locator("[data-explorer=mean_and_median]")
        on_site.locator(".explorer-drags").first.tap()  # the middle of -4 to 145
        expect(readout_of(on_site)).to_have_text(re.compile(r"^(69|70|71|72)$"))
    assert all(url.startswith(tmp_path.as_uri()) for url in asked)
    assert len({url for url in asked if url.endswith(".webp")}) == 5  # as needed


def test_a_question_is_answered(lab):
    lab.open(path := f"exercises/{LESSONS[0].name}")
    lab.command("notebook:run-all-cells")
    for letter, verdict in ("a", "Not yet."), ("c", "Correct."):
        cell = cell_with(lab, path, "cc.quiz(")
        cell.locator(".cm-content").fill(f'cc.quiz("00.3", answer="{letter}")')
        lab.command("notebook:run-cell")
        cell.get_by_text(verdict).wait_for()
