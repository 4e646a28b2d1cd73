"""`wordsearch grade` beside `nbgrader autograde`: python benchmarks/grading.py [STUDENTS]

Both mark the same model-written submissions of lesson 3, and must agree on who has full marks.
The kit may give the others more, since it marks each function with right versions of its helpers.
"""

import csv
import random
import shutil
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import nbformat
from timing import medians

# None is an endless loop, for which nbgrader would wait 30 s in each cell that meets it.
MISTAKES = [
    ("dr == -1", "dr == -2"),
    ("range(-1, 2)", "range(-1, 1)"),
    ("dr != 0 or", "dr != 0 and"),
    ("{row},{col}", "{col},{row}"),
    ('word + "\\0"', "word"),
    ("i = i + 1", "i = i + 2"),
    ("    return lines", "    print(lines)"),
    ("print(line)", "raise NotImplementedError"),
]
MEASURED = """import psutil, wordsearch_lib.cli
wordsearch_lib.cli.main()
print(psutil.Process().memory_info().rss // 10**6)"""


def run(folder, *command):
    subprocess.run([sys.executable, "-m", *command], cwd=folder, check=True, capture_output=True)


def marks(path, student):
    with path.open(encoding="utf-8-sig") as file:
        return {row[student]: float(row["score"]) for row in csv.DictReader(file)}


students, rng = int(sys.argv[1]) if sys.argv[1:] else 100, random.Random(1)
with tempfile.TemporaryDirectory() as name:
    course = Path(name)
    run(course, "wordsearch_lib", "handout", "source/lab", "--nbgrader", "--lessons", "3")
    run(course, "nbgrader", "generate_assignment", "lab")
    (source,) = course.glob("source/lab/*.ipynb")
    for number in range(students):
        folder = shutil.copytree(course / "release/lab", course / f"submitted/s{number}/lab")
        notebook, mistakes = (
            nbformat.read(folder / source.name, 4),
            rng.sample(MISTAKES, number % 3),
        )
        for cell, worked in zip(notebook.cells, nbformat.read(source, 4).cells, strict=True):
            if "# BEGIN SOLUTION" in worked.source:
                cell.source = worked.source
                for right, wrong in mistakes:
                    cell.source = cell.source.replace(right, wrong)
        nbformat.write(notebook, folder / source.name)
    ours, peer = medians(
        1,
        partial(run, course, "wordsearch_lib", "grade", "submitted", "--csv", "marks.csv"),
        partial(run, course, "nbgrader", "autograde", "lab"),
    )
    shutil.copytree(course / "submitted", course / "few", ignore=shutil.ignore_patterns("s[2-9]?"))
    for folder in "few", "submitted":
        command = "grade", folder, "--csv", f"{folder}.csv", "--feedback", "p", "--report", "r.html"
        said = subprocess.check_output([sys.executable, "-c", MEASURED, *command], cwd=course)
        size = len(marks(course / f"{folder}.csv", "student"))
        print(f"With pages and a report for {size}, the grader ends at {int(said.split()[-1])} MB")
    run(course, "nbgrader", "export")
    scores = marks(course / "marks.csv", "student")
    theirs = marks(course / "grades.csv", "student_id")
    assert len(scores) == students and all(scores[name] >= theirs[name] for name in theirs)
    assert all((scores[name] == 5) == (theirs[name] == 5) for name in theirs)
print(f"Points: {sum(scores.values()):.0f}, and from nbgrader {sum(theirs.values()):.0f}")
print(f"grade {ours / 1000:.0f} s, nbgrader {peer / 1000:.0f} s: {peer / ours:.1f} times as fast")
