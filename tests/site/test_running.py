"""What differs when the lab runs in a browser: limits, scripts and downloads."""

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader
from site_lab import PATIENCE, browser, open_lesson

from wordsearch_lib.course import Lesson

pytestmark = pytest.mark.slow

LESSON = "02_first_letters.ipynb"
PLANETS = "mercury, venus, earth, mars, jupiter, saturn, neptune, uranus"
SOON = "# seconds: 1\n"
SPIN = "def spin():\n    n = 0\n    while n < 3:\n        for i in range(5):\n            pass\n"
WRONG = """def first_letters(puzzle, word):
    found = []
    for row in range(1, len(puzzle) - 1):
        for col in range(1, len(puzzle) - 1):
            if puzzle[row][col] == word[0]:
                found.append((row, col))
    return found
"""
ENDLESS = "def first_letters(puzzle, word):\n    row = 1\n    while row < 9:\n        col = 1\n"
LOOPS = {
    "while True: pass": "In this cell, line 2:\n    while True: pass",
    f"{SPIN}for _ in range(3):\n    spin()": "In spin, line 4:\n    while n < 3:",
    "while 1:\n  try:\n    while 2: pass\n  except: pass": "line 4:\n    while 2: pass",
    "import time\nwhile True:\n    time.sleep(0.5)": "line 3:\n    while True:",
    "def fib(n): return n < 2 or fib(n - 1) + fib(n - 2)\nfib(99)": "In fib, line 2",
    "while True:\n    print('again')": "line 2:\n    while True:",
}
BUTTON = f"""import ipywidgets
{SPIN}
button = ipywidgets.Button(description="Spin")
button.on_click(lambda _: spin())
button"""


def shows(place, text):
    expect(place).to_contain_text(text, timeout=PATIENCE)


def test_endless_loops_and_floods_are_stopped_before_any_lesson_is_made(page, address):
    lab = open_lesson(page, address, LESSON)
    lab.python("kept = 'my work'")
    for loop, named in LOOPS.items():
        assert named in lab.python(SOON + loop)
    assert lab.python("print(kept)") == "my work\n"

    # An answer that is slow in coming is no loop.
    asking = (
        f"{SOON}name = input('Name?')\nfor _ in range(4):\n    time.sleep(0.01)\nprint(name * 2)"
    )
    cell = lab.select("Lesson(2)", asking)
    lab.command("notebook:run-cell")
    cell.locator(".jp-Stdin-input").press_sequentially("Ada", delay=700)
    page.keyboard.press("Enter")
    shows(cell, "AdaAda")

    forever = "while True:\n    try:\n        name = input('Word? ')\n    except:\n        pass"
    cell = lab.select("name = input", forever)
    lab.command("notebook:run-cell")
    for answer in "cat", "dog":
        cell.locator(".jp-Stdin-input").press_sequentially(f"{answer}\n", delay=300)
        shows(cell.locator(".jp-OutputArea"), f"Word? {answer}")
        expect(cell.locator(".jp-Stdin-input")).to_have_count(1)
    shows(cell, "To stop this cell, answer !stop")
    cell.locator(".jp-Stdin-input").press_sequentially("!stop\n", delay=300)
    shows(cell, "Stopped: this was told to stop. In this cell, line 1:")
    assert lab.python("print(kept, name)") == "my work dog\n"

    lab.python("from labtutor.running.browser.kernel import the_kernel; the_kernel().seconds = 1")
    cell = lab.run("name = input", f"# seconds: 600\n{BUTTON}")
    cell.get_by_role("button", name="Spin").click()
    shows(cell.locator(".jp-OutputArea"), "In spin, line 5:")

    for line in 'print("row", i)', "display(i)":
        cell = lab.run("# seconds:", f"# seconds: 3\ni = 0\nwhile i < 10: {line}")
        expect(cell.get_by_text("Stopped: this ran")).to_be_in_viewport()
        shows(cell, "only the start and the end are kept")
        assert cell.bounding_box()["height"] < page.viewport_size["height"]


def test_a_lesson_from_a_wrong_answer_to_its_delivery(page, address):
    lab = open_lesson(page, address, LESSON)
    lab.finish("notebook:run-all-cells")
    check = "lesson.check(first_letters)"
    lab.run("def first_letters", WRONG)
    cell = lab.run(check)
    shows(cell, "assumes a square")
    cell.get_by_role("button", name="Hint").click()
    shows(cell, "Hint 1 of")
    cell.get_by_role("button", name="Watch").click()
    shows(cell.get_by_role("status"), "The check points to line 4")

    lab.run("def first_letters", ENDLESS)
    cell = lab.run(check)
    shows(cell, "It never finishes")
    shows(cell.locator("mark").first, "while row < 9:")
    said = lab.python(f"{SOON}with lesson.trying():\n    first_letters([], 'a')\nprint('Next.')")
    assert "In first_letters, line 3:" in said and said.endswith("Next.\n")

    lesson = Lesson(2)
    for name in lesson._exercises:
        lab.run(f"def {name}(", str(lesson.solution(name)))
    shows(lab.run(check), "Passed: first_letters")
    assert "passed         first_letters" in lab.python("print(lesson.progress())")
    shows(lab.run("lesson.export(main)"), "Wrote finder.py")
    shows(lab.run("lesson.run("), "cow might start at")
    assert ":(" not in (report := lab.python("print(lesson.check_program())"))
    assert "checks passed" in report

    script = "print(input('? ') * 2)\nwhile True: print('x' * 1000)"
    lab.python(f"with open('finder.py', 'w') as file: file.write({script!r})")
    said = lab.python("print(lesson.run(typed='ab'))")
    assert said.startswith("? abab\n") and "so it was stopped" in said

    offer = lab.run("lesson.export(main)")
    shows(offer, "Not exported")
    offer.get_by_role("button", name="Export again").click()
    shows(offer, "kept as finder (kept 1).py")
    expect(offer).not_to_contain_text("Not exported")


def assert_errors_have_cards_and_a_function_that_did_not_run_is_not_checked(lab):
    cell = lab.run("word = words[0]", 'words = ["pie"]\nword = words[2]')
    shows(cell, "The index is 2, and words has 1 item, numbered 0.")
    shows(cell, "IndexError: list index out of range")
    right = "def count_letters(rows, cols):\n    return rows * cols"
    lab.run("def count_letters", right)
    shows(lab.run("lesson.check(count_letters)"), "Passed")
    shows(lab.run("def count_letters", right.replace(":", "")), "must end with a colon")
    shows(lab.run("lesson.check(count_letters)"), "Not checked: the latest version")
    lab.run("def count_letters", right)
    lab.run("def count_letters", right.replace("count_letters", "count_them"))
    shows(lab.run("lesson.check(count_letters)"), "count_letters is left over")
    lab.run("def count_them", f"{right}\nget_ipython().run_cell('inner = 1');")
    shows(lab.run("lesson.check(count_letters)"), "Passed")


def test_errors_the_editor_and_the_next_lesson_need_nothing_more_of_the_host(page, address):
    lab = open_lesson(page, address, "00_start_here.ipynb")
    lab.run("Lesson(0)")
    loaded = "print({'matplotlib', 'numpy', 'micropip'} & {*__import__('sys').modules})"
    assert lab.python(loaded) == "set()\n"
    assert "progress" in lab.python("print(get_ipython().kernel.complete('lesson.pro', 10))")
    deferred = "import pydoc; print(type(pydoc).__name__); help(len)\n%prun -q -T timed len('')"
    assert lab.python(deferred).startswith("module\nHelp on built-in function len")
    assert "function calls" in lab.python("print(open('timed').read())")
    assert "Error" not in lab.python("%pip install tqdm\nimport tqdm")
    assert_errors_have_cards_and_a_function_that_did_not_run_is_not_checked(lab)
    lab.open(LESSON)
    expect(lab.run("Lesson(2)").locator("img.widget-image")).to_be_visible(timeout=PATIENCE)


def test_a_teacher_makes_a_worksheet_by_touch_alone(address, tmp_path):
    tablet = {"viewport": {"width": 820, "height": 1100}, "has_touch": True, "is_mobile": True}
    with browser(tmp_path / "profile", **tablet) as page:
        page.goto(address)
        page.get_by_role("link", name="Playground").tap()
        with page.expect_download() as download:
            page.get_by_role("button", name="Save picture").tap()
        assert download.value.path().read_bytes().startswith(b"\x89PNG")
        page.get_by_role("link", name="Make a puzzle").first.tap()
        box = page.get_by_label("Words to hide")
        box.tap()
        box.dispatch_event("contextmenu", {"button": 2, "bubbles": True})  # as a long press does
        page.keyboard.press("ControlOrMeta+A")
        page.keyboard.type(PLANETS)
        with page.expect_download() as download:
            page.get_by_role("button", name="Save puzzle").tap()
        text = PdfReader(download.value.path()).pages[0].extract_text().lower()
        assert "uranus" in text and "otter" not in text

        page.reload()
        page.get_by_role("button", name="Save picture").wait_for()
        page.get_by_role("link", name="Make a puzzle").first.tap()
        expect(box).to_have_value(PLANETS, timeout=PATIENCE)

        lab = open_lesson(page, address, "00_start_here.ipynb")
        page.get_by_role("menuitem", name="Run", exact=True).tap()
        page.locator(".lm-Menu").get_by_text("Run All Cells", exact=True).tap()
        shows(lab.cell("rows * cols").locator(".jp-OutputArea"), "80")
