"""One exercise's mistake, or the grader's, is not charged to another. The work is model-written."""

import site
from pathlib import Path

import pytest
from submitted import bare, graded, save

OPENING = "from labtutor.lessons import Lesson\nlesson = Lesson(1)"
WORKED = [
    "def double(x):\n    return 2 * x  # SOLUTION",
    "lesson.exercise('double', [(1,), (5,)])",
    "def apply(f, x):\n    return f(x)  # SOLUTION",
    "lesson.exercise('apply', '>>> apply(double, 3)\\n6')",
    "a = 4  # SOLUTION",
    "lesson.exercise('a')",
    "b = a * 2  # SOLUTION",
    "lesson.exercise('b')",
]
RIGHT = ["def double(x):\n    return x + x", "def apply(f, x):\n    return f(x)"]


@pytest.fixture(autouse=True)
def course(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save(Path("mine/lesson.ipynb"), bare(OPENING, *WORKED))


def row_of(*cells):
    save(Path("in/ann.ipynb"), bare(OPENING, *cells))
    return graded("in", "--course", "mine", "--feedback", "pages")["ann"]


def test_a_wrong_function_in_a_case_costs_once_and_a_wrong_variable_is_flagged():
    row = row_of(RIGHT[0].replace("+", "*"), RIGHT[1], "a = 5", "half = a", "b = half * 2")
    assert [row[name] for name in ("double", "apply", "a", "b")] == ["0", "1", "0", "0"]
    assert "b may be wrong only because it uses a" in row["note"]


def test_a_variable_whose_line_raised_is_told_the_error():
    assert row_of(*RIGHT, "a = [1, 4][2]", "b = 8")["score"] == "3"
    assert "sets it stopped with IndexError" in Path("pages/ann.html").read_text(encoding="utf-8")


def test_work_is_held_if_an_installed_package_cannot_be_imported(tmp_path):
    broken = Path(site.getsitepackages()[0], f"broken_{tmp_path.name}.py")
    broken.write_text("open('/no/such/data')", encoding="utf-8")
    try:
        row = row_of(*RIGHT, f"from {broken.stem} import *", "a = four()", "b = a * 2")
    finally:
        broken.unlink()
    assert (row["a"], row["b"], row["double"]) == ("", "", "1") and "cannot import" in row["note"]
