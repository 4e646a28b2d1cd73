import json

import pytest
from kit import require
from lab import CHROMIUM, expect, open_lab
from programs import FIRST, edited, learner

from labtutor.notebook.progress import FILE, Progress
from wordsearch_lib import cli
from wordsearch_lib.cli import the_course
from wordsearch_lib.course import Lesson

VERSION_1 = {"version": 1, "checks": {"0 count_letters": {"passed": True, "at": 1e10, "code": {}}}}


@pytest.fixture
def lab(tmp_path, monkeypatch):
    cli.main(["handout", str(tmp_path), "--lessons", "0-2"])
    monkeypatch.chdir(tmp_path)
    return tmp_path


def in_a_new_kernel(*sources):
    return eval(
        "Lesson(2).progress()", {"Lesson": Lesson} | (learner(2, *sources) if sources else {})
    )


def test_a_pass_lasts_and_belongs_to_the_code_that_earned_it(lab):
    Lesson(2).check(learner(2, FIRST)["first_letters"])
    assert "passed         first_letters" in in_a_new_kernel()
    assert "passed         first_letters" in in_a_new_kernel(edited(FIRST, "[]", "[ ]  # mine"))
    assert "check again    first_letters" in in_a_new_kernel(edited(FIRST, "w[0]", "w[1]"))
    assert "Lesson 2: 1 of 5\nLesson 3: 0 of 6" in Lesson(0).progress()
    assert Progress(the_course(), lab).reached().name == "02_first_letters.ipynb"
    (notebook,) = lab.glob("02*")
    notebook.write_bytes(notebook.read_bytes())  # saved since, with the function unwritten
    assert "Lesson 2: 0 of 5" in Lesson(0).progress()


def test_a_pass_belongs_to_the_table_above_the_function_too(lab):
    cell = "FIRST = [0]\nspare = 1\n" + edited(FIRST, "w[0]", "w[FIRST[0]]")
    Lesson(2).check(learner(2, cell)["first_letters"])
    assert "passed         first_letters" in in_a_new_kernel(edited(cell, "spare = 1", "spare = 2"))
    assert "check again    first_letters" in in_a_new_kernel(edited(cell, "= [0]", "= [1]"))


def test_a_file_of_version_1_opens_on_the_lesson_after_a_finished_one(lab):
    (lab / FILE).write_text(json.dumps(VERSION_1), encoding="utf-8")
    assert Progress(the_course(), lab).reached().name == "01_read_and_print.ipynb"


@pytest.mark.parametrize(
    "text", ["", "[]", '{"version": 1, "checks": {"x": 3}}', '{"version": 9}', None]
)
def test_a_file_that_cannot_be_used_costs_only_the_memory(lab, text):
    (lab / FILE).mkdir() if text is None else (lab / FILE).write_text(text, encoding="utf-8")
    lesson = Lesson(2)
    assert lesson.check(learner(2)["first_letters"]) and "1 of 5" in lesson.progress()
    assert text != '{"version": 9}' or (lab / FILE).read_text(encoding="utf-8") == text


def test_nothing_is_written_outside_a_lab(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert Lesson(2).check(learner(2)["first_letters"]) and not list(tmp_path.iterdir())


@pytest.mark.slow
def test_the_next_evening_in_a_browser(tmp_path):
    require(CHROMIUM, "chromium or google-chrome")
    with open_lab(tmp_path, tmp_path / "lab") as browser:
        browser.run_all("02_first_letters.ipynb")
        browser.run("def first_letters", FIRST)
        expect(browser.run("lesson.check(first_letters)")).to_contain_text("Passed")
        expect(browser.cell("explore_first_letters(").locator("img:visible")).to_have_count(1)
        browser.page.evaluate("jupyterapp.commands.execute('docmanager:save')")
    with open_lab(tmp_path, tmp_path / "lab") as browser:
        assert browser.page.url.endswith("02_first_letters.ipynb")
        first = browser.cell("explore_first_letters(")
        expect(first.get_by_text("The controls are asleep")).to_be_visible()
        expect(first.locator("img:visible")).to_have_count(1)
        expect(first.get_by_text("Error displaying widget")).to_be_hidden()
        browser.run("explore_first_letters(")
        expect(browser.run("lesson.progress()")).to_contain_text("1 of 5 passed")
