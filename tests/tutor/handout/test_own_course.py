"""An instructor's own lessons: handed out, tried first, worked and graded."""

import json
import re
import shutil
from pathlib import Path

import nbformat
import pytest
from kit import ROOT, execute, text_of
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from labtutor.lessons import Lesson
from wordsearch_lib import cli

ONE = "01_reading_a_list.ipynb"
TWO = "02_changing_a_list.ipynb"
SHAPES = """
import math
from labtutor.lessons import Exercise
from units.lengths import INCH

SIDES = 4
ROUND = {}
ROUND["circle"] = math.pi


def squared(x):
    return x * x


def area(size: float, shape="circle", *, sides=SIDES):
    '''The area of a <shape>.'''
    return ROUND.get(shape, sides / 4) * squared(size * INCH)


EXERCISES = [Exercise(area, [(1,), (2.5, "square"), {"size": 3, "sides": 8, "shape": "x"}])]
"""


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(ROOT / "examples" / "lists", "lists", ignore=shutil.ignore_patterns(".*"))


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")


def edit(name, old, new):
    text = Path(name).read_text(encoding="utf-8")
    assert old in text
    write(name, text.replace(old, new))


def handout(*options, course="lists/course.toml"):
    return cli.main(["handout", "out", "--course", course, *options])


def marks(capsys, *options):
    capsys.readouterr()
    cli.main(["grade", "in", *options])
    return capsys.readouterr().out.splitlines()[1:]


def test_the_example_is_handed_out_with_nothing_of_the_kits_and_is_graded(capsys):
    assert handout() == 0
    names = {ONE, TWO, "README.html", "course.toml", "week.txt"}
    assert {p.name for p in Path("out").iterdir()} == names | {
        "lesson-1.checks.json",
        "lesson-2.checks.json",
    }
    for path in Path("out").iterdir():
        assert not re.search(r"(?i:word ?search|puzzle)|SOLUTION", path.read_text("utf-8")), path
    assert cli.main(["lab", "out", "--no-open"]) == 0 and not Path("out/puzzles").exists()

    shutil.copytree("out", "in/blank")
    shutil.copytree("lists", "in/right")
    write(
        "in/slip.ipynb",
        Path("lists", ONE).read_text("utf-8").replace("value > limit", "value >= limit"),
    )
    rows = [row.split(",")[:4] for row in marks(capsys, "--course", "lists/course.toml")]
    assert [" ".join(row) for row in rows] == [
        "blank 1 0 10",
        "blank 2 0 4",
        "right 1 10 10",
        "right 2 4 4",
        "slip 1 6.67 10",
    ]
    assert all(",,0,0," in row and "give --course" in row for row in marks(capsys))


@pytest.mark.slow
def test_one_lesson_alone_has_hints_repairs_and_progress():
    assert handout("--lessons", "2") == 0
    assert not Path("out/lesson-1.checks.json").exists()
    notebook = nbformat.read(Path("out", TWO), 4)
    cell = next(cell for cell in notebook.cells if cell.source.startswith("def replace_all"))
    cell.source = """def replace_all(items, old, new):
    for i in range(1, len(items)):
        if items[i] == old:
            items[i] = new"""
    notebook.cells += [new_code_cell('lesson.hint("replace_all")') for _ in range(3)]
    said = "\n".join(text_of(cell) for cell in execute(notebook, "out").cells if "outputs" in cell)
    assert "Look at line 2" in said and "items afterwards: ['cocoa'" in said
    assert "+     for i in range(0, len(items)):" in said
    assert "not yet        replace_all" in said
    progress = json.loads(Path("out/.wordsearch-progress.json").read_bytes())
    assert not progress["checks"]["2 replace_all"]["passed"]


@pytest.mark.slow
def test_a_lesson_of_prose_beside_the_kits_gets_all_its_cells(capsys):
    write("c/course.toml", "[lessons.6]\nnotebook = 'text/areas.ipynb'\nmodules = ['shapes.py']")
    write("c/shapes.py", SHAPES)
    write("c/units/lengths.py", "INCH = 2.54")
    old = new_notebook(cells=[new_markdown_cell("# Areas")], nbformat_minor=5)
    write("c/text/areas.ipynb", nbformat.writes(old))
    assert handout("--lessons", "3", "6", course="c/course.toml") == 0
    assert not Path("out/units").exists() and Path("out/03_all_directions.ipynb").exists()
    blank = nbformat.read("out/areas.ipynb", 4)
    nbformat.validate(blank)
    assert "def area(size: float, shape='circle', *, sides=SIDES):" in blank.cells[4].source
    assert "squared" not in str(blank) and "import math" in blank.cells[4].source

    assert (
        cli.main(
            [
                "handout",
                "in",
                "--course",
                "c/course.toml",
                "--lessons",
                "6",
                "--nbgrader",
                "--solutions",
            ]
        )
        == 0
    )
    source = execute(nbformat.read("in/areas.ipynb", 4), "in")
    assert text_of(source.cells[-1]).startswith("Passed: area")
    ids = [cell.metadata.nbgrader.grade_id for cell in source.cells if "nbgrader" in cell.metadata]
    assert ids == ["area", "area_check"]


def test_a_students_file_is_not_taken_for_the_instructors(capsys):
    shutil.copytree("lists", "in/ann")
    write("in/ann/samples.py", "MINE = 1")
    edit(f"in/ann/{ONE}", '"week = []', '"from samples import MINE; week = []')
    row = marks(capsys, "--course", "lists/course.toml")[0]
    assert row.startswith("ann,1,10,10,,")


def test_a_notebook_that_only_borrows_a_lessons_number_is_not_that_lesson(capsys):
    cells = ["lesson = Lesson(0, extra=EXERCISES)", "def mean(xs): pass", "lesson.progress()"]
    write("in/a.ipynb", nbformat.writes(new_notebook(cells=list(map(new_code_cell, cells)))))
    (row,) = marks(capsys)
    assert row.startswith("a,,0,0,") and "list it in a course file" in row


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "old", "new", "said"),
    [
        ("reading.py", "weeks, [", "weeks, kinds='lsit', hints=[", "there is no 'lsit'"),
        ("reading.py", "weeks, [", "weeks, may_chnage=True, hints=[", "'may_chnage'"),
        ("reading.py", "total / len(values)", "object()", "mean: its result must be plain data"),
        ("reading.py", "total / len(values)", "values.pop()", "mean: it changes an argument"),
        ("reading.py", "total / len(values)", "__import__('random').random()", "another result"),
        ("reading.py", "return total / len(values)", "total", "mean: a function that does nothing"),
        (
            "reading.py",
            "import readings",
            "import readings\nopen('notes.txt').close()",
            "under files",
        ),
        ("course.toml", 'notebook = "01', 'notebok = "01', "lessons.1.notebok: there is no such"),
        ("reading.py", "total / len(values)", "list({str(x) for x in values})", "order of a set"),
        ("course.toml", "01_reading", "01_reeding", "there is no 01_reeding_a_list.ipynb"),
        ("course.toml", "week.txt", "../lists.txt", "lessons.1.files: there is no ../lists.txt"),
        (ONE, " SOLUTION", "", "mean: it would be handed out already answered"),
        (
            ONE,
            "total / len(values)",
            "total // len(values)",
            "mean: its answer there does not pass",
        ),
        (ONE, "Lesson(1)", "Lesson(2)", "it must say lesson = Lesson(1)"),
        (ONE, '"cells"', "cells", "it is damaged, or not a notebook"),
    ],
)
def test_a_course_that_would_be_unfair_is_not_handed_out(capsys, name, old, new, said):
    write("lists/notes.txt", "")
    write("lists.txt", "")
    edit(f"lists/{name}", old, new)
    assert handout("--lessons", "1") == 1
    assert said in capsys.readouterr().err and not Path("out").exists()


def test_the_first_lessons_progress_has_the_whole_course(monkeypatch):
    monkeypatch.chdir("lists")
    assert Lesson(1).progress().endswith("Lesson 2: 0 of 3")
