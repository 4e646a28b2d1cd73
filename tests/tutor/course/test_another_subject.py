"""The tutor alone, on a course of its own, in a Python that cannot import the word search kit."""

import os
import subprocess
import sys

import nbformat
from nbformat.v4 import new_code_cell, new_notebook

ANSWER = """def total(prices):
    # BEGIN SOLUTION
    cost = 0
    for price in prices:
        cost = cost + price
    return cost
    # END SOLUTION"""
EXERCISES = """
def exercises(lesson):
    return [lesson.exercise("total", lambda rng: [(rng.sample(range(9), n),) for n in range(5)])]
"""
TEACH = """
from pathlib import Path
from labtutor.commands.grade import GradingRun, Outputs
from labtutor.grading.grader import Grader
from labtutor.handout.editions import edition, write_handout
from labtutor.course.folder import load_course

course = load_course(Path("shop"))
write_handout(Path("out"), course, edition(course, []))
blank = Path("out/1_totals.ipynb").read_text(encoding="utf-8")
Path("in").mkdir()
for name, line in [("right", "return sum(prices)"), ("wrong", "return sum(prices[1:])")]:
    text = blank.replace("raise NotImplementedError", line)
    Path("in", f"{name}.ipynb").write_text(text, encoding="utf-8")
GradingRun(Grader(course, 1, 10), [], None).grade(Path("in"), 2, Outputs(pages=Path("pages")))
"""


def test_it_hands_out_checks_and_grades(tmp_path):
    files = {
        "wordsearch_lib.py": "raise ImportError('The tutor must not need this.')",
        "shop/__init__.py": "",
        "shop/lesson_1.py": EXERCISES,
        "shop/lesson_1.toml": "hints.total = ['Add them up.']",
        "shop/1_totals.ipynb": nbformat.writes(new_notebook(cells=[new_code_cell(ANSWER)])),
    }
    (tmp_path / "shop").mkdir()
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    paths = os.pathsep.join(filter(None, [str(tmp_path), os.environ.get("PYTHONPATH")]))
    said = subprocess.check_output(
        [sys.executable, "-c", TEACH], cwd=tmp_path, env=os.environ | {"PYTHONPATH": paths}
    )
    assert said.split()[1:4] == [b"right,1,1,1,,1", b"wrong,1,0,1,total:", b"wrong,0"]
    assert [path.name for path in (tmp_path / "out").iterdir()] == ["1_totals.ipynb"]
    assert "<mark" in (tmp_path / "pages" / "wrong.html").read_text(encoding="utf-8")
