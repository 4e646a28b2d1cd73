"""One exercise's mistake, or the grader's, is not charged to another. The work is model-written."""

import re
import site
from pathlib import Path

import pytest
from submitted import bare, graded, save

from labtutor.submissions.written import matched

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


def lesson_with(*cells):
    save(Path("mine/lesson.ipynb"), bare(OPENING, *cells))


def test_work_that_a_variable_named_sum_spoils_is_flagged():
    row = row_of("sum = 0", "def double(x):\n    return sum([x, x])")
    assert "double may be wrong only because the notebook has made a variable of sum" in row["note"]


def test_a_function_whose_name_a_variable_takes_is_flagged():
    assert "a variable takes its name" in row_of(f"{RIGHT[0]}\ndouble = double(2)")["note"]


def test_a_program_below_its_own_cell_is_flagged():
    lesson_with("# Exercise: hi\nprint('Hi')  # SOLUTION", "lesson.exercise('hi', [[]])")
    assert "code cell 3 has a program" in row_of("# Exercise: hi\npass", "print('Hi')")["note"]


def test_a_class_with_no_body_is_not_tried():
    worked = "class Box:\n    def size(self):\n        return 1  # SOLUTION"
    lesson_with(worked, "lesson.exercise('Box', 'Box().size()')")
    assert row_of("class Box:\n    pass")["note"] == "Box: not tried"


def test_the_report_does_not_call_different_values_the_same():
    for name, value in ("ann", "5"), ("bo", "'4'"), ("cy", "5"):
        save(Path(f"in/{name}.ipynb"), bare(OPENING, f"a = {value}"))
    graded("in", "--course", "mine", "--report", "report.html")
    report = Path("report.html").read_text(encoding="utf-8")
    assert re.findall(r"<b>(\d) ×", report) == ["2", "1"]


def test_a_cell_that_is_moved_to_the_end_does_not_hide_those_that_it_passes():
    given = {0: "data", 2: "## Why?", 4: "end"}
    assert matched(given, ["x", "## Why?", "Because.", "y", "end", "data"]) == {2: 1, 4: 4}


def test_a_class_is_in_the_main_module_as_it_is_in_a_kernel():
    made = "from dataclasses import dataclass\nfrom typing import ClassVar\n@dataclass\nclass A:"
    fields = "\n    shared: ClassVar[int] = 4\n    quoted: 'ClassVar[int]' = 0\n    own: int"
    assert row_of(made + fields, "a = A(1).shared")["a"] == "1"


def test_a_definition_that_raises_is_flagged():
    assert "stopped with NameError" in row_of("def double(x=nothing):\n    return 2 * x")["note"]


PATHS = """def paths(m, n):
    # BEGIN SOLUTION
    return 1 if m == 1 or n == 1 else paths(m - 1, n) + paths(m, n - 1)
    # END SOLUTION"""
BY_A_HELPER = """def paths(m, n):
    def go(a, b):
        return 1 if a == 1 or b == 1 else go(a - 1, b) + go(a, b - 1)
    return go(m, n)"""


def test_an_answer_that_calls_itself_is_held_to_a_limit_and_a_helper_may_recurse():
    lesson_with(PATHS, "lesson.exercise('paths', [(2, 2), (117, 1), (1, 157)], uses='paths')")
    assert row_of(BY_A_HELPER)["paths"] == "1"


def test_a_case_that_seeds_its_random_numbers_keeps_the_seed():
    dice = "import random\ndef roll():\n    return random.randint(1, 2)"
    case = "import random\\n" + "".join(f"random.seed({n})\\nroll()\\n" for n in range(8))
    lesson_with(f"{dice}  # SOLUTION", f"lesson.exercise('roll', '{case}')")
    assert row_of(dice)["roll"] == "1"
