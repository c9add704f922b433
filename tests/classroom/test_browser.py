"""A student and a lecturer, in real JupyterLab and on the site."""

import re

import nbformat
import numpy as np
import pytest
from answers import draw_pictures
from browser import jupyterlab
from build_notebooks import normalise
from build_site import write_static_files
from in_browser import cell_with, needs_chromium, run_code
from nbformat.v4 import new_markdown_cell, new_notebook
from playwright.sync_api import expect
from shipped import ROOT, caption, file_of, read
from site_frames import write_explorer

from clfcourse import explore

pytestmark = [needs_chromium, pytest.mark.slow]

COUNT_CELLS = "jupyterapp.shell.currentWidget.content.widgets.length"


@pytest.fixture
def lab():
    with jupyterlab() as running:
        yield running


def show(lab, call):
    """An explorer's element. In the kernel, the explorer is `e`."""
    cell = run_code(lab, f"from clfcourse import explore; e = explore.{call}; e")
    explorer = cell.locator(".explorer")
    explorer.locator("img").first.wait_for()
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
    lab.open(path := "notebooks/02_confusion_matrix.ipynb")
    lab.command("notebook:run-all-cells")
    cell = cell_with(lab, path, "explore.threshold()")
    before = cell.locator(".explorer img:visible").screenshot()
    drag(lab.page, cell.locator(".explorer-drags:visible"), (0.5, 0.5), (0.2, 0.5))
    expect(readout_of(cell)).to_have_text("0.81")  # the axis falls from above 1
    assert cell.locator(".explorer img:visible").screenshot() != before

    lab.open(path := "notebooks/deeper/02b_more_classes.ipynb")
    lab.command("notebook:run-all-cells")
    lab.command("deck:start")
    cell = cell_with(lab, path, "explore.f_beta()")
    lab.page.locator(".jp-Cell.jp-mod-active.jp-deck-mod-onscreen").wait_for()
    drag(lab.page, cell.get_by_role("slider"), (0.5, 0.5), (0.99, 0.5))
    expect(caption_of(cell)).to_contain_text("β = 10 the strict")
    lab.command("deck:stop")


def test_turning_a_slide_stops_play_and_escape_returns_to_that_slide(lab):
    lab.open(path := f"notebooks/{file_of('04').name}")
    lab.command("notebook:run-all-cells")
    lab.command("deck:start")
    cell_with(lab, path, "explore.roc_walk()")
    explorer = lab.page.locator(".explorer").first
    explorer.get_by_role("slider").press("Home")
    explorer.get_by_role("button", name="Play").click()
    lab.page.keyboard.press("PageDown")
    expect(explorer.locator(".explorer-steps > :last-child")).to_have_text("Play")
    assert int(readout_of(explorer).text_content()) < 10
    lab.page.keyboard.press("Escape")
    expect(lab.page.locator(".jp-Deck")).to_have_count(0)
    lab.page.wait_for_timeout(1500)  # until the page has settled
    expect(lab.page.locator(".jp-Cell.jp-mod-active")).to_be_in_viewport()


def test_an_answer_is_folded_until_it_is_asked_for(lab):
    notebook = new_notebook(cells=[new_markdown_cell("# Predict"), answer_cell()])
    for cell in notebook.cells:
        cell.metadata.slideshow = {"slide_type": "slide"}
        draw_pictures(cell)
    normalise(notebook, "04")
    nbformat.write(notebook, lab.folder / "answer.ipynb")
    lab.open("answer.ipynb")
    picture = lab.page.get_by_alt_text("20 of the 24 pairs")
    lab.page.locator(".jp-Cell summary").wait_for()
    expect(picture).to_be_hidden()
    lab.page.locator(".jp-Cell summary").click()
    expect(picture).to_have_js_property("naturalWidth", 1000)
    expect(picture).to_be_visible()
    lab.page.locator(".jp-Cell summary").click()
    lab.go_to(0)
    lab.command("deck:start")
    lab.page.locator(".jp-deck-mod-visible h1").click()
    lab.page.keyboard.press("PageDown")
    expect(picture).to_be_in_viewport()


def answer_cell():
    return new_markdown_cell(
        "<details><summary>Answer</summary>\n\n"
        "<!-- explore.roc_walk().still(flagged=10) -->\n\nTwenty.\n\n</details>"
    )


def test_slides_start_at_the_first_and_each_click_of_a_remote_shows_more(lab):
    lab.open(path := f"notebooks/{file_of('04').name}")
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
    cell.locator(".explorer-drags:visible").wait_for()
    drag(
        lab.page,
        cell.locator(".explorer-drags:visible"),
        (0.1, 0.5),
        (0.9, 0.5),
        steps=1,
    )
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
    area = explorer.locator(".explorer-clicks:visible")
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
    explorer.get_by_role("button", name="Reset").click()
    expect(explorer.get_by_label("pointer")).to_have_value("add: 1")


def test_a_digit_is_drawn_with_quick_strokes(lab):
    explorer = show(lab, "draw_a_digit()")
    pad = explorer.locator(".explorer-drags:visible")
    pad.scroll_into_view_if_needed()
    box = pad.bounding_box()
    # A ring ends where it began, so it is a 0 only if no place on the way is lost.
    angles = np.linspace(0, 2 * np.pi, 25)
    across = box["x"] + box["width"] * (0.5 - 0.22 * np.sin(angles))
    down = box["y"] + box["height"] * (0.5 - 0.35 * np.cos(angles))
    lab.page.mouse.move(across[0], down[0])
    lab.page.mouse.down()
    for place in zip(across, down):
        lab.page.mouse.move(*place)
    lab.page.mouse.up()
    expect(caption_of(explorer)).to_contain_text(
        "Prediction: 0. The votes are 5 for “0”"
    )
    explorer.get_by_role("button", name="Reset").click()
    expect(caption_of(explorer)).to_contain_text("Prediction: 3")
    drag(lab.page, pad, (0.25, 0.15), (0.75, 0.15))
    drag(lab.page, pad, (0.75, 0.15), (0.4, 0.9))
    expect(caption_of(explorer)).to_contain_text("Prediction: 7")


def test_a_typed_message_stays_text_and_loses_no_key(lab):
    explorer = show(lab, "type_a_message()")
    n_cells = lab.page.evaluate(COUNT_CELLS)
    box = explorer.get_by_role("textbox")
    first = box.input_value()
    box.clear()
    box.press_sequentially("add $5 or $6 <b>free</b>", delay=20)
    box.press("Home")
    box.press_sequentially("ok ", delay=150)  # the answers must not move the caret
    text = "ok add $5 or $6 <b>free</b>"
    live = explore.type_a_message()
    expect(caption_of(explorer)).to_have_text(caption(live, message=text))
    expect(box).to_have_value(text)
    expect(explorer.locator("b, mjx-container")).to_have_count(0)
    assert lab.page.evaluate(COUNT_CELLS) == n_cells
    explorer.get_by_role("button", name="Reset").click()
    expect(box).to_have_value(first)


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
    assert len(explorer.locator("img:visible").first.get_attribute("alt")) > 30
    for image in explorer.locator("img:visible").all():
        assert image.bounding_box()["width"] >= 549  # so its letters have 8 px or more
    font = caption_of(explorer).evaluate(FONT_SIZE)
    assert font == "16px"


def test_panels_can_be_read_and_dragged_on_a_narrow_screen(lab):
    explorer = show(lab, "roc_walk()")
    lab.command("application:toggle-left-area")
    lab.page.set_viewport_size({"width": 390, "height": 800})
    lab.page.wait_for_function("document.querySelector('.explorer').clientWidth < 390")
    assert_fits_a_phone(explorer)
    drag(
        lab.page,
        explorer.locator(".explorer-drags:visible").first,
        (0.5, 0.1),
        (0.5, 0.4),
    )
    expect(readout_of(explorer)).to_have_text("4")


def test_the_result_of_a_worked_formula_is_on_a_narrow_screen(lab):
    code = "import clfcourse as cc; cc.worked(cc.f_score, cc.Counts(6, 9, 4, 81), 2)"
    result = run_code(lab, code).locator("mjx-container").last
    result.wait_for()
    lab.command("application:toggle-left-area")
    lab.page.set_viewport_size({"width": 390, "height": 800})
    expect(result).to_be_in_viewport(ratio=1)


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
        + html
        + "<article><details><summary>Answer</summary><p>Twenty.</details></article>",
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
        on_site.locator(
            ".explorer-drags:visible"
        ).first.tap()  # the middle of -4 to 145
        expect(readout_of(on_site)).to_have_text(re.compile(r"^(69|70|71|72)$"))

        answer = page.get_by_text("Twenty.")
        page.evaluate("dispatchEvent(new Event('beforeprint'))")
        expect(answer).to_be_visible()
        page.evaluate("dispatchEvent(new Event('afterprint'))")
        expect(answer).to_be_hidden()
    assert all(url.startswith(tmp_path.as_uri()) for url in asked)
    assert len({url for url in asked if url.endswith(".webp")}) == 7  # as needed


def test_a_question_is_answered(lab):
    lab.open(path := f"exercises/{file_of('00').name}")
    lab.command("notebook:run-all-cells")
    for letter, verdict in ("a", "Not yet."), ("c", "Correct."):
        cell = cell_with(lab, path, "cc.quiz(")
        cell.locator(".cm-content").fill(f'cc.quiz("00.3", answer="{letter}")')
        lab.command("notebook:run-cell")
        cell.get_by_text(verdict).wait_for()
