import io
import re
from base64 import b64decode

import pytest
from kit import ROOT, lesson_notebook, require
from lab import CHROMIUM, KERNEL, expect, open_lab
from programs import FIRST, WAY, edited
from pypdf import PdfReader

from wordsearch_lib.course import Lesson

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    require(CHROMIUM, "chromium or google-chrome")
    home = tmp_path_factory.mktemp("jupyter")
    with open_lab(home, home / "mes leçons") as lab:
        assert lab.page.url.endswith("00_start_here.ipynb")
        yield lab


def test_typing_a_word_changes_the_picture_and_the_text(lab):
    lab.open_and_run_once("03_all_directions.ipynb")
    cell = lab.cell("explore(thanksgiving")
    image, text = cell.locator("img.widget-image"), cell.get_by_role("status")
    expect(text).to_contain_text("turkey at 4,2 SE")
    before = image.screenshot()
    cell.get_by_label("Words").fill("")
    cell.get_by_label("Words").press_sequentially("pie")
    expect(text).to_have_text("pie at 4,5 NW pie at 4,5 SW pie at 4,5 SE")
    expect(image).to_have_count(1)
    assert image.screenshot() != before


def test_write_a_wrong_function_step_through_it_and_mend_it(lab):
    lab.run_all("02_first_letters.ipynb")
    check = "lesson.check(first_letters)"
    expect(lab.cell(check)).to_contain_text("Not tried yet")
    lab.run("def first_letters", edited(FIRST, "len(p[0])", "len(p)"))
    cell = lab.run(check)
    expect(cell).to_contain_text("Mistake: assumes a square")
    expect(cell.locator("mark").first).to_contain_text(" 4         for c in range(1, len(p) - 1):")
    expect(lab.cell("def first_letters").locator(".cm-lineNumbers")).to_contain_text("1234567")
    expect(cell.get_by_alt_text("Expected")).to_be_visible()
    cell.get_by_role("button", name="Watch").click()
    expect(cell.get_by_role("status")).to_contain_text("The check points to line 4")
    stepper = lab.run("lesson.watch(first_letters")
    stepper.get_by_role("button", name="Next").click()
    expect(stepper.get_by_role("status")).to_contain_text("Step 2 of 4: puzzle[1][2] is 'o'")
    stepper.locator(".widget-play button").first.click()
    expect(stepper.get_by_role("status")).to_contain_text("Step 4 of 4")
    lab.run("def first_letters", FIRST)
    expect(lab.run(check)).to_contain_text("Passed: first_letters")
    question = lab.cell('lesson.ask("letter")')
    question.get_by_label("'p'", exact=True).check()
    expect(question.get_by_role("status")).to_contain_text("Indexes start at 0")


def test_keys_stay_in_a_widget_and_its_buttons_have_names(lab):
    lab.open_and_run_once("03_all_directions.ipynb")
    cell, cells = lab.cell("explore(thanksgiving"), lab.notebook().locator(".jp-CodeCell").count()
    cell.get_by_label("Words").fill("")
    cell.locator(".jp-InputPrompt").click()  # In command mode, single letters are shortcuts.
    cell.get_by_label("Puzzle").focus()
    expect(cell.get_by_label("Puzzle")).to_be_focused()
    lab.page.keyboard.type("overlaps")
    expect(cell.get_by_role("status")).to_contain_text("level at 1,1 E")
    question = lab.cell('lesson.ask("north")')
    question.get_by_role("radio").first.check()
    lab.page.keyboard.press("ArrowDown")
    expect(question.get_by_role("status")).to_contain_text("Yes. Row 1")
    assert lab.notebook().locator(".jp-CodeCell").count() == cells
    stepper = lab.cell("lesson.watch(search_this_way")
    for name in "Play", "Stop":
        expect(stepper.get_by_role("button", name=name)).to_be_visible()


def test_the_commands_in_a_lesson_work_in_a_terminal(lab):
    lab.open_and_run_once("03_all_directions.ipynb")
    for name in "direction_name", "search_this_way", "search_at", "find_word", "main":
        lab.run(f"def {name}(", str(Lesson(3).solution(name)))
    expect(lab.run("lesson.export(main)")).to_contain_text("Wrote solver.py")
    text = "".join(cell.source for cell in lesson_notebook(3).cells)
    lab.page.get_by_role("menuitem", name="File", exact=True).click()
    for item in "New", "Terminal":
        lab.page.locator(".lm-Menu-itemLabel").get_by_text(item, exact=True).click()
    lab.page.locator(".xterm").click()
    lab.wait_for_terminal("$")
    lab.page.keyboard.type(re.search(r"^python .*\n", text, re.M)[0] + "turkey\n")
    lab.wait_for_terminal("turkey at 4,2 SE")  # before the input has ended
    lab.page.keyboard.press("Control+d")
    lab.page.keyboard.type(re.search(r"`(wordsearch check .*?)`", text)[1] + "\n")
    lab.wait_for_terminal("14 of 14 checks passed")


def test_a_card_fits_a_small_window_and_its_buttons_work(lab):
    lab.open_and_run_once("03_all_directions.ipynb")
    lab.page.set_viewport_size({"width": 1280, "height": 720})
    expect(lab.page.locator("#filebrowser")).to_be_visible()
    lab.run("def direction_name(", str(Lesson(3).solution("direction_name")))
    lab.run("def search_this_way(", edited(WAY, "r += dr", "r -= dr"))
    cell = lab.run("lesson.check(search_this_way)")
    hint = cell.get_by_role("button", name="Hint")
    expect(hint).to_be_visible()
    area = lab.notebook().locator(".jp-WindowedPanel-outer")
    assert cell.bounding_box()["height"] < area.bounding_box()["height"]
    expect(cell.locator("mark").last).to_be_hidden()
    cell.get_by_text("Show all the code").click()
    expect(cell.locator("mark").last).to_be_visible()
    for number in 1, 2:
        hint.click()
        expect(cell).to_contain_text(f"Hint {number} of 3")
    asked = lab.run("lesson.progress()", 'lesson.progress()\nlesson.hint("search_this_way")')
    expect(asked).to_contain_text("Hint 3 of")
    lab.cell("lesson.check(search_this_way)")
    cell.get_by_role("button", name="Watch").click()
    expect(cell.get_by_role("status")).to_contain_text("The check points to line 6")
    expect(cell.get_by_role("status")).to_be_in_viewport(ratio=0.9)
    cell.get_by_role("button", name="Next").click()
    expect(cell.get_by_role("status")).to_contain_text(re.compile(r"r = \d+ changed"))
    lab.command("docmanager:save")
    lab.page.wait_for_function("!jupyterapp.shell.currentWidget.context.model.dirty")
    lab.command("notebook:shutdown-kernel")
    lab.page.wait_for_function(f"!{KERNEL}")
    lab.command("application:close")
    expect(lab.page.get_by_role("tab", name="03_all_directions.ipynb")).to_have_count(0)
    lab.command("docmanager:open", path="03_all_directions.ipynb")
    expect(lab.page.get_by_role("tab", name="03_all_directions.ipynb")).to_be_visible()
    lab.wait()
    expect(lab.cell("lesson.check(search_this_way)").locator("mark").first).to_be_visible()
    lab.page.set_viewport_size({"width": 1366, "height": 768})


def test_at_200_percent_a_control_and_its_result_are_in_view_together(lab):
    lab.run_all("01_read_and_print.ipynb")
    lab.page.set_viewport_size({"width": 683, "height": 384})
    lab.command("application:toggle-left-area")
    cell = lab.cell("def buggy_format")
    cell.get_by_role("button", name="Watch").click()
    expect(cell.get_by_role("status")).to_contain_text("Step")
    lab.page.wait_for_timeout(500)  # It scrolls itself into view first.
    cell.get_by_role("button", name="Next").evaluate("e => e.scrollIntoView()")
    for part in cell.get_by_role("status"), cell.locator("img.widget-image"):
        expect(part).to_be_in_viewport(ratio=0.9, timeout=10_000)
    lab.page.set_viewport_size({"width": 1366, "height": 768})
    lab.command("application:toggle-left-area")


def test_a_flood_is_capped_and_an_endless_trial_is_stopped(lab):
    lab.run_all("00_start_here.ipynb")
    cell = lab.run("rows * cols", "for i in range(10**6):\n    print(i)\n# rows * cols")
    expect(cell).to_contain_text("only the start and the end are kept")
    expect(cell).to_contain_text("999999")
    assert len(cell.inner_text()) < 1000
    lab.run("def count_letters", "def count_letters(r, c):\n    while True:\n        pass")
    expect(lab.run("print(count_letters(")).to_contain_text("Stopped, in count_letters")


def test_paste_and_upload_in_the_playground(lab):
    lab.run_all("playground.ipynb")
    cell = lab.cell("solver()")
    box, text = cell.get_by_label("Puzzle", exact=True), cell.get_by_role("status")
    box.fill("cat\ndo\nhen")
    expect(text).to_contain_text("line 2: this row has 2 letters")
    expect(box).to_have_value("cat\ndo\nhen")
    box.fill("cat\ndog\n\ndog, <b>, $x$")
    expect(text).to_contain_text("Missing: <b>, $x$")
    with lab.page.expect_file_chooser() as chooser:
        cell.get_by_role("button", name="Upload puzzle").click()
    chooser.value.set_files(ROOT / "tests" / "forms" / "spreadsheet.csv")
    expect(text).to_contain_text("KIWI at 4,2 E")
    expect(cell.locator("img.widget-image")).to_be_visible()
    for data, said in (
        (b"a\n" * 6_000_000, "over 10 MB"),
        (b"hen\npig\n\nWords: hen", "hen at 1,1 E"),
    ):
        with lab.page.expect_file_chooser() as chooser:
            cell.get_by_role("button", name="Upload puzzle").click()
        chooser.value.set_files({"name": "p.txt", "mimeType": "text/plain", "buffer": data})
        expect(text).to_contain_text(said)
    for _ in range(2):
        cell.get_by_role("button", name="Put back what was there").click()
    expect(box).to_have_value("cat\ndog\n\ndog, <b>, $x$")
    cell = lab.cell("maker()")
    cell.get_by_label("Words to hide").fill("Word\nice cream")
    expect(cell).to_contain_text("2 words: Word · ice cream")
    cell.get_by_role("button", name="Split at spaces").click()
    expect(cell).to_contain_text("3 words: Word · ice · cream")


def test_an_error_has_a_card_and_an_edit_that_was_not_run_is_not_checked(lab):
    lab.open_and_run_once("00_start_here.ipynb")
    cell = lab.run("word = words[0]", 'words = ["pie"]\nword = words[2]')
    expect(cell).to_contain_text("The index is 2, and words has 1 item, numbered 0.")
    expect(cell).to_contain_text("IndexError: list index out of range")
    right = "def count_letters(rows, cols):\n    return rows * cols"
    check = "lesson.check(count_letters)"
    lab.run("def count_letters", right)
    expect(lab.run(check)).to_contain_text("Passed")
    lab.cell("def count_letters").locator(".cm-line").last.click()
    lab.page.keyboard.press("End")
    lab.page.keyboard.type(" + 1")
    expect(lab.run(check)).to_contain_text("Not checked: you have edited")
    lab.run("def count_letters", f"{right} + 1")
    expect(lab.run(check).get_by_role("button", name="Hint")).to_be_visible()
    lab.cell("def count_letters").locator(".cm-line").last.click()
    lab.page.keyboard.press("End")
    lab.page.keyboard.type("0")
    refused = lab.run(check)
    expect(refused).to_contain_text("Not checked: you have edited")
    expect(refused.locator("button", has_text="Hint")).to_be_attached()
    expect(refused.locator("button", has_text="Hint")).to_be_hidden()
    lab.run("def count_letters", right.replace("letters", "them"))
    expect(lab.run(check)).to_contain_text("count_letters is left over")
    lab.run("def count_them", right)
    expect(lab.run(check)).to_contain_text("Passed")


def test_the_playground_saves_the_last_keys_and_keeps_its_boxes_over_a_restart(lab):
    lab.run_all("playground.ipynb")
    box = lab.cell("maker()").get_by_label("Words to hide")
    box.fill("")
    box.press_sequentially("mercury, venus, neptune, uranus")
    lab.notebook().get_by_role("button", name="Save puzzle").click()
    expect(lab.cell("maker()")).to_contain_text("Saved as puzzle.pdf")
    saved = lab.page.evaluate("jupyterapp.serviceManager.contents.get('puzzle.pdf')")["content"]
    assert "uranus" in PdfReader(io.BytesIO(b64decode(saved))).pages[0].extract_text().lower()
    box.click(button="right")
    expect(lab.page.locator(".lm-Menu")).to_have_count(0)
    lab.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    lab.command("notebook:clear-all-cell-outputs")
    lab.run_all("playground.ipynb")
    expect(box).to_have_value("mercury, venus, neptune, uranus")


def test_watch_opens_in_view_and_a_tap_works_a_menu(lab):
    lab.page.set_viewport_size({"width": 1280, "height": 800})
    lab.run_all("01_read_and_print.ipynb")
    watch = lab.cell("def buggy_format").get_by_role("button", name="Watch")
    watch.evaluate("button => button.scrollIntoView({block: 'end'})")
    watch.click()
    stepper = lab.notebook().locator(".labtutor-added .labtutor")
    expect(stepper).to_be_in_viewport(ratio=0.95)

    lab.page.get_by_role("menuitem", name="Edit", exact=True).click()
    place = lab.page.locator(".lm-Menu").get_by_text("Clear Outputs of All Cells").bounding_box()
    touch = lab.page.context.new_cdp_session(lab.page)
    finger = {"x": place["x"] + 9, "y": place["y"] + 9}
    for kind, points in ("touchStart", [finger]), ("touchEnd", []):
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    expect(stepper).to_have_count(0)
    lab.page.set_viewport_size({"width": 1366, "height": 768})
