"""A student and a lecturer, in real JupyterLab."""

import pytest
from shipped import LESSONS, read

from tools.browser import CHROMIUM, jupyterlab

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not on the PATH")


@pytest.fixture(scope="module")
def lab():
    with jupyterlab() as running:
        yield running


def cell_with(lab, path, text):
    """Go to the cell that starts with the text, and return its element."""
    place = next(
        i
        for i, cell in enumerate(read(lab.folder / path).cells)
        if cell.source.startswith(text)
    )
    lab.go_to(place)
    lab.page.evaluate(
        "i => jupyterapp.shell.currentWidget.content.scrollToItem(i, 'center')", place
    )
    return lab.page.locator(".jp-Cell.jp-mod-active")


def drag_and_see_a_change(lab, cell):
    picture = cell.locator("img.widget-image").element_handle()
    handle = cell.locator(".noUi-handle").first
    before, address = picture.screenshot(), picture.get_attribute("src")
    handle.hover()
    box = handle.bounding_box()
    lab.page.mouse.down()
    lab.page.mouse.move(box["x"] + 60, box["y"], steps=5)
    lab.page.mouse.up()
    lab.page.wait_for_function(
        "([img, old]) => img.src != old && img.complete", arg=[picture, address]
    )
    assert picture.screenshot() != before


def test_a_slider_moves_the_picture_in_a_lesson_and_on_a_slide(lab):
    lab.open(path := f"notebooks/{LESSONS[2].name}")
    lab.command("notebook:run-all-cells")
    drag_and_see_a_change(lab, cell_with(lab, path, "explore.threshold()"))
    lab.command("deck:start")
    cell = cell_with(lab, path, "explore.f_beta()")
    lab.page.locator(".jp-Cell.jp-mod-active.jp-deck-mod-onscreen").wait_for()
    drag_and_see_a_change(lab, cell)
    lab.command("deck:stop")


def test_a_question_is_answered(lab):
    lab.open(path := f"exercises/{LESSONS[0].name}")
    lab.command("notebook:run-all-cells")
    for letter, verdict in ("a", "Not yet."), ("c", "Correct."):
        cell = cell_with(lab, path, "cc.quiz(")
        cell.locator(".cm-content").fill(f'cc.quiz("00.3", answer="{letter}")')
        lab.command("notebook:run-cell")
        cell.get_by_text(verdict).wait_for()


def test_a_table_is_uploaded_to_the_data_lab(lab, tmp_path):
    (tmp_path / "mine.csv").write_text(
        "size;价格\n1,5;<b>\n2,5;$5-$10\n3,5;<b>\n", encoding="utf-8"
    )
    lab.open(path := f"exercises/{LESSONS[0].name}")
    cell = cell_with(lab, path, "import")
    cell.locator(".cm-content").fill("import clfcourse as cc; cc.data_lab()")
    lab.command("notebook:run-cell")
    with lab.page.expect_file_chooser() as chooser:
        cell.locator(".widget-upload").click()
    chooser.value.set_files(tmp_path / "mine.csv")
    cell.get_by_text("Read 3 records").wait_for()
    assert cell.locator("td:last-child").all_inner_texts() == ["<b>", "$5-$10", "<b>"]
