"""The guide's course, followed to the letter, and the kit's own course in the same format."""

import ast
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from kit import ROOT, execute, text_of, wordsearch
from nbformat.v4 import new_code_cell, new_notebook
from submitted import rows_of, save

from labtutor import lessons
from labtutor.commands.teaching import FIRST_LESSON
from labtutor.course.course_file import read_course
from labtutor.errors import InputError

PAGES = [(ROOT / "docs" / name).read_text("utf-8") for name in ("course-files.md", "own-course.md")]
GUIDE = "".join(PAGES)
BLOCKS = re.findall(r"^```(?:py|python|toml)\n(?:# (\S+)\n)?(.*?)^```", PAGES[0], re.M | re.S)
NOTEBOOK = "01_totals.ipynb"
TOTAL = "def total(prices):\n    return sum(prices)"
MAIN = "def main(name):\n    print('Total:', total([*map(int, open(name).read().split())]))"
ALONE = """
from pathlib import Path
from labtutor.commands.grade import GradingRun, Outputs
from labtutor.course.course_file import read_course
from labtutor.grading.grader import Grader

course = read_course(None, "shop/course.toml")
GradingRun(Grader(course, 1, 10), [1], None).grade(Path("in"), 2, Outputs(pages=Path("pages")))
"""


@pytest.fixture(autouse=True)
def shop(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cells = [new_code_cell(text.strip()) for name, text in BLOCKS if not name]
    save(Path("shop", NOTEBOOK), new_notebook(cells=cells))
    for name, text in BLOCKS:
        if name:
            save(Path("shop", name), text.encode())


def answered(*sources):
    """The handout's notebook, with these functions written."""
    notebook = nbformat.read(Path("out", NOTEBOOK), 4)
    for source in sources:
        start = source.partition("(")[0]
        next(cell for cell in notebook.cells if cell.source.startswith(start)).source = source
    return notebook


def test_the_notebook_guide_shows_the_cells_of_the_first_lesson():
    cells = [cell.source for cell in nbformat.read(FIRST_LESSON, 4).cells]
    blocks = re.findall(r"^```py\n(.*?)\n```", PAGES[1], re.M | re.S)
    assert len(blocks) > 8 and all(any(block in cell for cell in cells) for block in blocks)


def test_it_is_handed_out_worked_and_graded_with_no_word_search():
    assert wordsearch("handout", "out", "--course", "shop/course.toml").returncode == 0
    wrong = TOTAL.replace("sum(prices)", "sum(prices[1:])")
    save(Path("in/right.ipynb"), answered(TOTAL, MAIN))
    save(Path("in/wrong.ipynb"), answered(wrong, MAIN))

    notebook = answered(wrong, MAIN)
    more = ['lesson.hint("total")', TOTAL, "lesson.export(main)", "lesson.check_program()"]
    notebook.cells += map(new_code_cell, more)
    said = "\n".join(text_of(cell) for cell in execute(notebook, "out").cells if "outputs" in cell)
    assert "Predict: What should total([]) give?" in said and "Hint 1 of" in said
    assert "Mistake: first price missed" in said and "2 of 2 checks passed" in said

    script = Path("out/till.py").read_bytes()
    save(Path("in/script.py"), script)
    save(Path("in/spaced.py"), script.replace(b"Total:", b"Total: "))
    save(Path("blocked/wordsearch_lib.py"), b"raise ImportError('The tutor must not need this.')")
    paths = os.pathsep.join(filter(None, [str(Path("blocked").resolve()), os.getenv("PYTHONPATH")]))
    env = os.environ | {"PYTHONPATH": paths}
    rows = rows_of(subprocess.check_output([sys.executable, "-c", ALONE], env=env, text=True))
    scores = {row["student"]: row["score"] for row in rows}
    assert scores == {"right": "10", "wrong": "5", "script": "10", "spaced": "5"}
    assert "<mark" in Path("pages/wrong.html").read_text(encoding="utf-8")
    done = wordsearch("check", "in/script.py", "--lesson", 1, "--course", "shop/course.toml")
    assert done.returncode == 0 and b":) several prices" in done.stdout


@pytest.mark.parametrize(
    ("name", "old", "new", "cause"),
    [
        ("course.toml", "total = [", "totl = [", "lessons.1.hints: there is no exercise 'totl'"),
        ("course.toml", '"Yes. ', '"', "lessons.1.questions.empty: the reply to the right choice"),
        ("course.toml", "question = ", "ask = ", "questions.empty: it needs the key question"),
        ("course.toml", ', "in prices[1:]:"', "", "missed.like: it must be an edit"),
        ("course.toml", "says =", "line = '('\nsays =", "missed.line: it is no pattern"),
        ("course.toml", "points = 10", "builds_on = 4", "builds_on: there is no earlier lesson 4"),
        ("course.toml", "points = 10", "include = 'no.toml'", "include: there is no no.toml"),
        ("course.toml", "kit = false", "subject = 'nothing'", "subject: No module named"),
        ("totals.py", "def program_checks", "def other", "needs both a script table"),
        ("totals.py", '("total")', '("sum")', "01_totals.ipynb marks no solution named sum"),
    ],
)
def test_an_error_names_its_key(name, old, new, cause):
    text = Path("shop", name).read_text(encoding="utf-8")
    Path("shop", name).write_text(text.replace(old, new), encoding="utf-8")
    with pytest.raises(InputError, match=cause):
        read_course(None, "shop/course.toml")


@pytest.mark.parametrize("module", sorted(ROOT.glob("notebooks/lesson_*.py")), ids=lambda p: p.stem)
def test_the_shipped_lessons_use_only_what_the_guide_documents(module):
    for node in ast.walk(ast.parse(module.read_bytes())):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("labtutor"):
            assert node.module == "labtutor.lessons"
            for name in (alias.name for alias in node.names):
                assert name in lessons.__all__ and re.search(rf"\b{name}\b", GUIDE), name
        if isinstance(node, ast.Attribute) and ast.unparse(node.value) in ("t", "trial"):
            assert f"`.{node.attr}" in GUIDE, node.attr


@pytest.mark.slow
def test_a_copy_of_the_shipped_course_serves_as_a_custom_one():
    shutil.copytree(ROOT / "notebooks", "mine", ignore=shutil.ignore_patterns(".*", "*er.py"))
    done = wordsearch("handout", "out", "--lessons", 2, "--course", "mine/course.toml")
    assert done.returncode == 0, done.stderr
    notebook = execute(nbformat.read("out/02_first_letters.ipynb", 4), "out")
    said = {cell.source: text_of(cell) for cell in notebook.cells if "outputs" in cell}
    assert said["lesson.check(search_at)"].startswith("Not tried yet")
    done = wordsearch("grade", "mine/03_all_directions.ipynb", "--course", "mine/course.toml")
    assert rows_of(done.stdout.decode())[0]["score"] == "5"


@pytest.mark.parametrize(
    ("name", "old", "new", "said"),
    [
        ("course.toml", '"till.py"', '"till.py", ending = "main()"', "fails as a script"),
        (
            "totals.py",
            "baskets),",
            "baskets, rules=[Rule('r', 'a', measure=count_work, times=2)]),",
            "counts nothing",
        ),
    ],
)
def test_what_could_never_work_is_not_handed_out(name, old, new, said):
    text = Path("shop", name).read_text(encoding="utf-8").replace(old, new)
    text = text.replace("import Check", "import Rule, count_work, Check")
    Path("shop", name).write_text(text, encoding="utf-8")
    done = wordsearch("handout", "out", "--course", "shop/course.toml")
    assert done.returncode == 1 and said in done.stderr.decode()
