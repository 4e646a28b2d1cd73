"""Whatever passes a check works in the rest of its lesson. The programs are model-written."""

import ast
import io
import re
from contextlib import redirect_stdout
from functools import cache
from unittest.mock import patch

import pytest
from kit import lesson_notebook
from programs import RIGHT, run_cell

from wordsearch_lib.cli import the_course

pytestmark = pytest.mark.slow

# Lesson 5 is run with a tenth of its words, and on its smaller grids.
SMALLER = {
    "in all_words:": "in all_words[::10]:",
    "[4, 6, 8]": "[4]",
    ", 25, 50, 100]": "]",
    "([8], scan_with_list, words)[8]": "([4], scan_with_list, words)[4]",
    "random_rows(100)": "random_rows(12)",
    "random_rows(1000)": "random_rows(12)",
}
TESTED_ELSEWHERE = re.compile(r"^lesson\.(check|ask|progress|run)", re.M)
TROUBLE = re.compile("Error|Not tried|Not exported|stopped|False False|True False|False True")


def shown_by(source, names):
    """What a cell prints, and the text of its last value."""
    for large, small in SMALLER.items():
        source = source.replace(large, small)
    last = ast.parse(source).body[-1]
    if isinstance(last, ast.Expr):
        lines = source.splitlines()
        lines[last.lineno - 1] = f"_ = {lines[last.lineno - 1]}"
        source = "\n".join([*lines, "print(repr(_))"])
    with redirect_stdout(io.StringIO()) as printed:
        run_cell(source, names)
    return printed.getvalue()


@cache
def worked(number):
    """A worked lesson's variables, and the cells that use its exercises."""
    names = {"__name__": "__main__"}
    uses = re.compile(rf"trying\(|\b({'|'.join(the_course().lessons[number].exercises)})\b")
    using = []
    for cell in lesson_notebook(number).cells:
        if cell.cell_type == "code" and not TESTED_ELSEWHERE.search(cell.source):
            shown_by(cell.source, names)
            if uses.search(cell.source) and "BEGIN SOLUTION" not in cell.source:
                using.append(cell.source)
    return names, using


@pytest.mark.parametrize(("number", "source"), RIGHT, ids=[f"lesson {n}" for n, _ in RIGHT])
def test_a_right_program_works_in_the_rest_of_its_lesson(number, source, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names, using = worked(number)
    with patch.dict(names):
        run_cell(source, names)
        for cell in using:
            assert not TROUBLE.search(shown := shown_by(cell, names)), f"{cell}\n{shown}"
