"""Files that users saved with earlier releases still open. Each release wrote its own fixtures.

tests/site/test_work.py opens the download and the browser's storage.
"""

import csv
import shutil
import zipfile
from pathlib import Path

import nbformat
import pytest
from kit import ROOT, execute, text_of, wordsearch

from wordsearch_lib.course import Lesson

RELEASED = ROOT / "tests" / "released"
WITH_A_COURSE_FILE = [RELEASED / version / "stored" for version in ("1.1", "1.2")]


def table(path):
    return list(csv.reader(Path(path).read_text(encoding="utf-8-sig").splitlines()))


def outputs_by_source(path, folder):
    """Run a notebook, in which no cell may raise, and give the output of each code cell."""
    notebook = execute(nbformat.read(path, 4), folder)
    return {cell.source: text_of(cell) for cell in notebook.cells if cell.cell_type == "code"}


@pytest.mark.slow
def test_a_notebook_of_release_1_0_runs(tmp_path):
    said = outputs_by_source(RELEASED / "1.0" / "stored" / "ada.ipynb", tmp_path)
    assert said["lesson.check(find_word)"].startswith("Passed")
    assert said["lesson.check(main)"].startswith("Not tried yet")


def test_marks_of_release_1_0_outlive_a_rerun_with_another_student(tmp_path, monkeypatch):
    old = RELEASED / "1.0" / "stored"
    monkeypatch.chdir(shutil.copytree(old, tmp_path / "stored"))
    Path("ada.ipynb").rename("bob.ipynb")
    assert wordsearch("grade", "bob.ipynb", "--csv", "marks.csv").returncode == 0
    header, ada = table(old / "marks.csv")
    rows = [row[: len(header)] for row in table("marks.csv")]
    assert rows == [header, ada, ["bob", *ada[1:]]]


def test_a_download_of_release_1_2_is_graded():
    done = wordsearch("grade", RELEASED / "1.2" / "stored" / "my-work.zip")
    (row,) = done.stdout.splitlines()[1:]
    assert row.startswith(b"my-work,1,5,5,")


@pytest.fixture(params=WITH_A_COURSE_FILE, ids=lambda folder: folder.parent.name)
def stored(request, tmp_path, monkeypatch):
    """A copy of what users saved with one release, as the working folder."""
    monkeypatch.chdir(shutil.copytree(request.param, tmp_path / "stored"))
    return request.param


def test_old_progress_and_an_old_course_file_open(stored, monkeypatch):
    monkeypatch.chdir("lab")
    counts_the_script = stored.parent.name != "1.1"
    script = "passed         finder.py"
    if not counts_the_script:
        script = "not checked    finder.py (run lesson.check_program())"
    assert Lesson(2, course="course.toml").progress().splitlines()[:7] == [
        f"Lesson 2: {4 + counts_the_script} of 6 passed their latest check",
        "passed         first_letters",
        "passed         search_at (not marked)",
        "passed         find_word",
        "passed         main",
        "not yet        count_letter",
        script,
    ]


@pytest.mark.slow
def test_an_old_notebook_runs_and_replaces_the_script_that_it_exported(stored):
    said = outputs_by_source("lab/02_first_letters.ipynb", "lab")
    assert said["lesson.check(main)"].startswith("Passed")
    assert "once a row" in said["lesson.check(count_letter)"]
    assert said["lesson.export(main)"].startswith("Wrote finder.py")


def test_old_marks_and_their_upload_folder_outlive_a_rerun(stored):
    shutil.copy("lab/02_first_letters.ipynb", "secondb_2_102_lab.ipynb")
    options = "--roster export.csv --upload upload --csv marks.csv --course course.toml"
    assert wordsearch("grade", "secondb_2_102_lab.ipynb", *options.split()).returncode == 0
    for name in "marks.csv", "upload/notes.csv":
        old = table(stored / name)
        assert [row[: len(old[0])] for row in table(name)[:2]] == old[:2]
    was_overridden = stored.parent.name == "1.2"
    assert table("marks.csv")[2][2] == ("4.5" if was_overridden else "3")
    marks = [row[-1] for row in table("upload/marks.csv")[2:]]
    assert marks == ["10.00", "15" if was_overridden else "10.00"]
    pages = sorted(zipfile.ZipFile("upload/feedback.zip").namelist())
    assert pages == ["firsta_1_101_feedback.html", "secondb_2_102_feedback.ipynb"]


@pytest.mark.slow
def test_a_recording_in_format_1_checks_every_kind(tmp_path):
    folder = shutil.copytree(RELEASED / "1.3" / "stored", tmp_path / "stored")
    notebook = nbformat.read(folder / "lesson-1.ipynb", 4)
    for cell in notebook.cells:
        cell.metadata.tags = ["raises-exception"]  # The program has no keyboard here.
    said = {cell.source: cell for cell in execute(notebook, folder).cells}
    for name in "takings", "till", "total", "Card", "daily":
        assert text_of(said[f'lesson.check("{name}")']).startswith("Passed")
    assert "It calls f only once." in text_of(said['lesson.check("apply_twice")'])
