import os
import shutil
import time
from textwrap import dedent, indent

import nbformat
import pytest
from kit import ROOT, text_of, this_python
from nbclient import NotebookClient

from labtutor.notebook.replaced import Versions

RIGHT = "def count_letters(rows, cols):\n    return rows * cols"
CHECK = "lesson.check(count_letters)"
SAVED = "00_start_here.ipynb"
SAVE = f"""import nbformat
cell = nbformat.v4.new_code_cell({{!r}})
nbformat.write(nbformat.v4.new_notebook(cells=[cell]), {SAVED!r})"""
CELLS = {
    "first": "from wordsearch_lib.course import Lesson\nlesson = Lesson(0)",
    "crash": "import json\njson.loads('')",
    "again": "%tb",
    "right": RIGHT,
    "passes": CHECK,
    "only calls it": "if count_letters(1, 1):\n    1 / 0",
    "after a call": CHECK,
    "broken": RIGHT.replace(":", ""),
    "after broken": CHECK,
    "progress": "lesson.progress()",
    "indented": "  if True\n      pass",
    "cut short": f"1 / 0\n{RIGHT}",
    "after cut short": CHECK,
    "crash below": f"{RIGHT}\n1 / 0",
    "after crash below": CHECK,
    "saved as it is": SAVE.format(RIGHT + "  # A comment is no change."),
    "after saving": CHECK,
    "edited": SAVE.format(RIGHT.replace("*", "+")),
    "after editing": CHECK,
    "saved without it": SAVE.format("# " + RIGHT.replace("\n", "\n# ")),
    "after deleting": CHECK,
    "right again": RIGHT,
    "split name": RIGHT.replace("_", " "),
    "after split name": CHECK,
    "return outside": RIGHT + "\nreturn 1",
    "after return outside": CHECK,
    "constant": "ONE = 1\n" + RIGHT + " * ONE",
    "crash below constant": "ONE = 1\n1 / 0",
    "after the same constant": CHECK,
    "broken constant": "ONE = 2 *",
    "after broken constant": CHECK,
    "variable": "size = 12 * 15",
    "variable passes": "lesson.check('size')",
    "broken variable": "size = 12 * * 15",
    "progress of variable": "lesson.progress()",
    "first way": "size = 0",
    "other way": "if True:\n    size = 12 * 15",
    "other way saved": SAVE.format("if True:\n    size = 12 * 15"),
    "after another way": "lesson.check('size')",
    "broken with its check": f"{RIGHT}\n{CHECK}".replace(":", ""),
    "saved with its check": SAVE.format(f"{RIGHT}\n{CHECK}"),
    "with its check": f"{RIGHT}\n{CHECK}",
    "spaces on top": f"  \n  \n{RIGHT}\ncount_letters(3)",
    "after spaces on top": CHECK,
    "captured": "%%capture\nglobals()['ONE'] = 1.0",
    "helper": "def times(a, b):\n    return a * b\ncount_letters = lambda a, b: times(a, b)",
    "broken helper": "def times(a, b):\nreturn a + b",
    "after broken helper": CHECK,
}


@pytest.fixture(scope="module")
def cells(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    shutil.copy(ROOT / "notebooks" / SAVED, folder)
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, CELLS.values())))
    client = NotebookClient(notebook, this_python(), timeout=60, allow_errors=True)
    return dict(zip(CELLS, client.execute(cwd=str(folder), cleanup_kc=True).cells, strict=True))


def test_a_cell_still_fails_with_pythons_own_last_line_and_no_librarys_frames(cells):
    card, error = cells["crash"].outputs
    assert "stopped at line 2" in card.data["text/plain"] and error.ename == "JSONDecodeError"
    assert len(error.traceback) == 1 and "Expecting value" in error.traceback[0]
    assert "raw_decode" in "".join(cells["again"].outputs[0].traceback)


def test_a_syntax_error_has_its_card_and_pythons_message(cells):
    card, error = cells["broken"].outputs
    assert "Write:\n    def count_letters(rows, cols):" in card.data["text/plain"]
    assert error.ename == "SyntaxError"


def test_a_margin_that_the_notebook_allows_is_no_fault_and_is_kept(cells):
    said = cells["indented"].outputs[0].data["text/plain"]
    assert said.endswith("must end with a colon.\nWrite:\n      if True:")


@pytest.mark.parametrize(
    ("cell", "start"),
    [
        ("passes", "Passed"),
        ("after a call", "Passed"),
        ("after broken", "Not checked: the latest version of `count_letters` did not run"),
        ("after cut short", "Not checked: the latest version"),
        ("after crash below", "Passed"),
        ("after saving", "Passed"),
        ("after editing", "Not checked: you have edited `count_letters`"),
        ("after broken helper", "Not checked: the latest version of `times`"),
        ("after deleting", "Not checked: `count_letters` is left over"),
        ("after split name", "Not checked: the latest version of `count_letters`"),
        ("return outside", "Python cannot run all of this cell."),
        ("after return outside", "Not checked: the latest version of `count_letters`"),
        ("after the same constant", "Passed"),
        ("after broken constant", "Not checked: the latest version of `ONE`"),
        ("variable passes", "Passed"),
        ("after another way", "Passed"),
        ("with its check", "Passed"),
        ("after spaces on top", "Passed"),
        ("progress", "Lesson 0: 0 of 1 passed"),
    ],
)
def test_a_check_judges_only_the_latest_code(cells, cell, start):
    assert text_of(cells[cell]).startswith(start)


def test_a_cell_that_runs_another_inside_it_shows_nothing_of_ours(cells):
    assert cells["captured"].outputs == []


def test_progress_does_not_count_a_variable_whose_cell_is_broken(cells):
    assert "run it again   size" in text_of(cells["progress of variable"])


@pytest.mark.parametrize(
    ("runs", "start"),
    [
        ([("a", RIGHT.replace("letters", "all"))], "`count_letters` is left over"),
        ([("a", "# " + RIGHT.replace("\n", "\n# "))], "`count_letters` is left over"),
        ([("a", "anything at all")], "the latest version"),
        ([("a", "x = 1"), ("b", RIGHT)], ""),
        ([("b", "count_letters(a, b):")], ""),
        ([("b", RIGHT.removeprefix("def "))], "the latest version"),
        ([("a", indent(RIGHT, "    "))], ""),
        ([("a", "from operator import mul as count_letters")], ""),
        ([("a", "exec('count_letters = max')")], ""),
        ([("b", RIGHT), ("a", "x = 1")], ""),
        ([("b", RIGHT.replace("letters", "all"))], ""),
        ([("b", RIGHT.replace(":", "")), ("b", "x = 1")], ""),
    ],
)
def test_a_cell_that_has_an_id_answers_for_what_it_made_before(runs, start, tmp_path):
    names = {}
    versions = Versions(names)
    for cell_id, source in [("a", RIGHT), *runs]:
        versions.begin(source, cell_id)
        try:
            exec(dedent(source), names)
            versions.end(None, None)
        except SyntaxError as error:
            versions.end(error, None)
    said = "".join(versions.reasons(["count_letters"], tmp_path / SAVED))
    assert said.startswith(start) and bool(said) == bool(start)


def test_a_helper_that_has_been_split_off_into_another_cell_is_not_left_over(tmp_path):
    helper = "def times(a, b):\n    return a * b"
    names = {}
    versions = Versions(names)
    for source in f"{helper}\n{RIGHT}", RIGHT:
        versions.begin(source, "a")
        exec(source, names)
        versions.end(None, None)
    saved = tmp_path / SAVED
    assert "left over" in "".join(versions.reasons(["times"], saved))
    cells = list(map(nbformat.v4.new_code_cell, [helper, RIGHT]))
    nbformat.write(nbformat.v4.new_notebook(cells=cells), saved)
    os.utime(saved, (time.time() + 1,) * 2)
    assert not list(versions.reasons(["times"], saved))
