"""The lesson of `labtutor new`: handed out, worked, graded and marked by hand."""

import json
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from cafe import RIGHT, WRONG, answered, with_typing
from kit import execute, require, text_of
from lab import CHROMIUM
from playwright.sync_api import sync_playwright
from submitted import save, table

from labtutor.lms.gradescope import results

pytestmark = pytest.mark.slow
CHECKED = ["takings", "half_type", "till", "total", "Card", "daily"]
GRADE = "grade", "in", "--course", "cafe", "--csv", "marks.csv", "--feedback", "pages"


def labtutor(*args, cwd=None):
    command = [sys.executable, "-m", "labtutor", *args]
    done = subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8", timeout=200)
    assert done.returncode == 0, done.stderr
    assert not re.search("(?i)puzzle|word search|Warning", done.stdout + done.stderr)
    return done.stderr


@pytest.fixture(scope="module")
def handed_out(tmp_path_factory):
    folder = tmp_path_factory.mktemp("term")
    labtutor("new", "cafe", cwd=folder)
    labtutor("handout", "out", "--course", "cafe", "--gradescope", cwd=folder)
    return folder


@pytest.fixture(autouse=True)
def here(handed_out, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(handed_out, tmp_path / "term"))


def work(answers):
    return answered(Path("out/lesson-1.ipynb"), answers)


def marks():
    return {row["student"]: row for row in table("marks.csv")}


@pytest.mark.parametrize(
    ("answers", "start"), [({}, "Not tried"), (RIGHT, "Passed"), (WRONG, "Not yet")]
)
def test_each_kind_has_a_card_in_a_kernel(answers, start):
    cells = execute(with_typing(work(answers)), "out").cells
    said = {cell.source: text_of(cell) for cell in cells if "outputs" in cell}
    for name in "takings", "till", "Card", "daily":
        assert said[f'lesson.check("{name}")'].startswith(start)
    assert ("5 of 5 passed" in said["lesson.progress()"]) == (answers is RIGHT)


def test_points_are_given_and_marks_by_hand_come_back_from_their_page():
    require(CHROMIUM, "chromium")
    save(Path("in/ann.ipynb"), work(RIGHT))
    save(Path("in/bo.ipynb"), work(WRONG))
    labtutor(*GRADE)
    assert [marks()["ann"][name] for name in CHECKED] == ["1", "1", "1", "3", "2", "1"]
    assert [marks()["bo"][name] for name in CHECKED] == ["0", "0", "0", "2", "0", "0"]
    assert marks()["ann"]["score"] == marks()["ann"]["why_int"] == ""

    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=CHROMIUM).new_page()
        for name, shown in ("why_int", "It is <b>text</b>"), ("chart", "plt.bar"):
            page.goto(Path(f"marks-by-hand/lesson-1-{name}.html").resolve().as_uri())
            answer = page.locator(".answer", has_text="ann")
            assert shown in answer.inner_text()
            answer.get_by_label("Mark").fill("0.5")
            answer.get_by_label("Comment").fill(f'=Half, for "{name}"')
            page.reload()
            with page.expect_download() as saved:
                page.get_by_role("button", name="Save the marks").click()
            saved.value.save_as(saved.value.suggested_filename)
    labtutor(*GRADE)
    assert (marks()["ann"]["score"], marks()["bo"]["score"]) == ("10", "")
    assert "=Half, for" in Path("pages/ann.html").read_text(encoding="utf-8")

    save(Path("in/ann.ipynb"), work(RIGHT | {"why_int": "I have thought again."}))
    labtutor(*GRADE)
    assert (marks()["ann"]["chart"], marks()["ann"]["why_int"]) == ("0.5", "")


def test_gradescope_gives_each_kind_its_points():
    with zipfile.ZipFile("out-autograder.zip") as archive:
        archive.extractall("root/source")
    save(Path("root/submission/lesson-1.ipynb"), work(RIGHT | {"total": WRONG["total"]}))
    results.main(Path("root").resolve())
    record = json.loads(Path("root/results/results.json").read_bytes())
    tests = {test["name"]: test for test in record["tests"]}
    assert [tests[name]["score"] for name in CHECKED] == [1, 1, 1, 2, 2, 1]
    assert tests["half_type"]["visibility"] == "after_published"
