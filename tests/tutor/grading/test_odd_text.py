"""No text costs more than its own cell's answers. The submissions are model-written."""

import json
import shutil
from pathlib import Path

import pytest
from kit import ROOT, require, wordsearch
from programs import learner
from submitted import rows_of, save, worked

from labtutor.grading.cell_parts import cut
from wordsearch_lib.course import Lesson

ANSWER = "def count_letters(r, c):\n    return r * c\n"
ODD = {
    "uneven dedent": "if True:\n    x = 1\n  y = 2",
    "NUL": "x = 1\0",
    "lone surrogate": "x = '\ud800'",
    "tabs and spaces": "if True:\n\tx = 1\n        y = 2",
    "form feeds": "x = '\f\f\f\u2028'\n\f\ny = = 1",
    "open triple quote": 'x = """never closed',
    "open bracket": "x = [1, (2,",
    "no body": "if True:",
    "deep brackets": "x = " + "(" * 500 + ")" * 500,
    "deep signs": "x = " + "-" * 20_000 + "1",
    "deep lambdas": "x = " + "lambda: " * 400 + "1",
    "long sum": "x = 1" + " + x" * 10_000,
    "huge number": "x = " + "9" * 10_000,
    "huge string": f"x = '{'a' * 1_000_000}'",
    "blank lines": "x = 1" + "\n" * 100_000 + "y = 2",
    "return": "return 1",
    "await": "await x",
    "late future": "x = 1\nfrom __future__ import annotations",
    "unknown future": "from __future__ import braces",
    "percent": "%",
    "question": "?",
    "bang": "x = !",
    "backslash": "x = 1 + \\",
    "bad escape": "x = '\\N{nothing}'",
}
WHOLE_CELLS = [
    "%%",
    "%%\nx = 1",
    "%%nothing",
    "\\",
    ")",
    "  x = 1\n y = 2",
    ",",
    "/",
    None,
    7,
    [None],
]


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def save_cells(name, cells):
    cells = [{"cell_type": "code", **cell} for cell in cells]
    save(Path("in", f"{name}.ipynb"), json.dumps({"cells": cells}).encode())


def grade(*options):
    done = wordsearch("grade", *options)
    assert done.returncode == 0, done.stdout + done.stderr
    return rows_of(done.stdout.decode())


def test_odd_cells_cost_no_other_cells_answers():
    odd = [{"source": source} for source in [*ODD.values(), *WHOLE_CELLS]]
    save_cells("apart", [*odd, {}, *worked(3).cells])
    save_cells("together", [{"source": f"{ANSWER}{ODD['uneven dedent']}"}])
    save_cells(
        "unprintable", [{"source": ANSWER.replace("return r * c", r"raise OSError('\ud800')")}]
    )
    rows = grade("in")
    assert [(row["score"], row["out_of"]) for row in rows] == [("5", "5"), ("1", "1"), ("0", "1")]
    assert rows[1]["note"].startswith("code cell 1 raised IndentationError on line 5 (unindent")


@pytest.mark.slow
def test_a_cell_too_big_to_read_costs_only_itself():
    save_cells("a", [{"source": f"x = [{'1,' * 4_000_000}]"}, {"source": ANSWER}])
    (row,) = grade("in")
    assert row["score"] == "1" and row["note"].startswith("reading code cell 1 ")


@pytest.mark.parametrize("name", ODD)
def test_an_answer_counts_above_or_below_an_odd_statement(name):
    from IPython.core.inputtransformer2 import TransformerManager

    for cell in f"{ANSWER}{ODD[name]}", f"{ODD[name]}\n{ANSWER}":
        found = cut(cell, "<odd cell>", TransformerManager)
        assert any("count_letters" in each.makes for each in found.statements), cell[:50]


def assert_full_marks(*options):
    (row,) = grade(*options)
    assert row["score"] == row["out_of"] != "0", row


def test_a_python_program_may_have_html_in_a_comment():
    Lesson(3).export(learner(3)["main"])
    save(Path("in/a.py"), b"# <pre>\n" + Path("solver.py").read_bytes())
    assert_full_marks("in", "--lesson", 3)


@pytest.mark.slow
def test_a_java_program_may_have_html_in_its_javadoc():
    require(shutil.which("javac"), "javac")
    source = (ROOT / "tests/whole/Solver.java").read_bytes()
    javadoc = b"/** Run it so:\n * <pre>\n * java Solver\n * </pre>\n */\n"
    save(Path("in/a/Solver.java"), source.replace(b"public class", javadoc + b"public class"))
    assert_full_marks("in", "--lesson", 3)


def test_a_course_file_may_have_html_in_a_comment():
    save(Path("c.toml"), b"# <pre>\nlessons.0.points.count_letters = 3\n")
    save(Path("in/a.ipynb"), worked(0))
    (row,) = grade("in", "--course", "c.toml")
    assert (row["score"], row["out_of"]) == ("3", "3")
