"""A handout lets out nothing that is marked as a solution. The notebooks are model-written."""

import re
import shutil
from pathlib import Path

import nbformat
import pytest
from hypothesis import given
from hypothesis import strategies as st
from kit import ROOT
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell as code
from nbformat.v4 import new_markdown_cell as text
from nbformat.v4 import new_notebook, new_output
from nbformat.v4 import new_raw_cell as raw
from nbgrader.preprocessors import ClearSolutions

from labtutor.course.cells import has_solution, without_marks, without_solutions
from labtutor.course.course import Course
from labtutor.errors import InputError
from labtutor.handout.editions import edition
from wordsearch_lib import cli

HERE = "# Write your code here, in place of the next line."
ANSWER = "*Write your answer here.*"
WHOLE = {"nbgrader": {"solution": True, "checksum": "secret"}}


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def handed_out(*cells, **metadata):
    nbformat.write(new_notebook(cells=list(cells), metadata=metadata), "extra.ipynb")
    data = edition(Course(extras=[Path("extra.ipynb")]), [])["extra.ipynb"]
    assert b"secret" not in data
    notebook = nbformat.reads(data.decode(), 4)
    nbformat.validate(notebook)
    return notebook


def stub(indent, last="raise NotImplementedError"):
    return f"{indent}{HERE}\n{indent}{last}"


@pytest.mark.parametrize(
    ("cell", "left"),
    [
        (text("Why?\n=== BEGIN SOLUTION ===\nsecret\n=== END SOLUTION ==="), f"Why?\n{ANSWER}"),
        (text("<!-- BEGIN SOLUTION -->\r\nsecret\r\n<!-- END SOLUTION -->"), ANSWER),
        (raw("# BEGIN SOLUTION\nsecret\n# END SOLUTION"), ANSWER),
        (text("Why?\nBEGIN MARK SCHEME\nsecret\nEND MARK SCHEME"), "Why?"),
        (text("**SOLUTION:** secret"), ANSWER),
        (text("secret", metadata=WHOLE), ANSWER),
        (text("Why?\nBEGIN SOLUTION\nsecret\nEND SOLUTION", metadata=WHOLE), f"Why?\n{ANSWER}"),
        (code("secret = 1", metadata=WHOLE), stub("", "pass")),
        (code("a\n# BEGIN SOLUTION NO PROMPT\nsecret\n# END SOLUTION"), "a"),
        (code("a\n### BEGIN HIDDEN TESTS\nsecret\n### END HIDDEN TESTS"), "a"),
        (code("a\n# BEGIN IGNORE\nsecret\n# END IGNORE\nsecret # IGNORE\nsecret # SEED"), "a"),
        (
            code("if a:\n  # begin solution\n  secret\n  # end solution"),
            f"if a:\n{stub('  ', 'pass')}",
        ),
        (code("a, b = secret # SOLUTION\nsecret # SOLUTION NO PROMPT"), "a, b = ..."),
        (code("def f():\n\treturn secret #SOLUTION"), "def f():\n" + stub("\t")),
        (
            code(
                "def f(\n a,\n):\n### BEGIN SOLUTION (a)\n secret\n### END SOLUTION", metadata=WHOLE
            ),
            f"def f(\n a,\n):\n{stub(' ')}",
        ),
        (
            code("def f():\n # BEGIN SOLUTION NO PROMPT\n secret\n # END SOLUTION"),
            f"def f():\n{stub(' ')}",
        ),
        (
            code('secret # SOLUTION NO PROMPT\n""" # BEGIN PROMPT\na = 1 +\n"""; # END PROMPT'),
            "a = 1 +",
        ),
    ],
)
def test_what_is_marked_is_taken_out(cell, left):
    assert [each.source for each in handed_out(cell).cells] == [left]


@pytest.mark.parametrize("mark", [raw, lambda words: text(f"```otter\n{words}\n```")])
def test_otter_s_blocks_of_cells(mark):
    notebook = handed_out(
        mark("# ASSIGNMENT CONFIG\nseed: secret"),
        mark("# BEGIN QUESTION\nname: q1"),
        text("Why?"),
        mark("# BEGIN SOLUTION"),
        text("secret"),
        code("a = secret # SOLUTION"),
        mark("# END SOLUTION"),
        mark("# BEGIN TESTS"),
        code("secret"),
        mark("# END TESTS"),
        mark("# END QUESTION"),
        code("## Hidden Test ##\nsecret"),
        code("## Ignore ##\nsecret"),
    )
    assert [cell.source for cell in notebook.cells] == ["Why?", ANSWER, "a = ..."]


def test_nothing_that_came_of_a_solution_goes_out():
    keep = {"tags": ["keep-output"]}
    solved = code("a = 1 # SOLUTION", metadata=keep | {"colab": "secret"})
    solved.outputs = [new_output("display_data", {"text/plain": "secret"})]
    printed = code("print(1)", metadata=keep, outputs=[new_output("stream", text="1")])
    printed.outputs.append(new_output("error", ename="E", evalue="", traceback=["secret"]))
    drawn = text("![](attachment:a%20b.png)\nBEGIN SOLUTION\n![](attachment:c.png)\nEND SOLUTION")
    drawn.attachments = {"a b.png": {"image/png": "AAAA"}, "c.png": {"image/png": "secret"}}
    cells = handed_out(solved, printed, drawn, widgets={"a": "secret"}, otter="secret").cells
    assert [output.text for output in cells[1].outputs] == ["1"]
    assert list(cells[2].attachments) == ["a b.png"]


@pytest.mark.parametrize(
    ("cells", "said"),
    [
        ([code("a"), code("a\n# BEGIN SOLUTION\nb")], "code cell 2, line 2: .*no END SOLUTION"),
        ([code("a"), text("b\nEND SOLUTION")], "Markdown cell 1, line 2: .*no BEGIN SOLUTION"),
        ([code("# BEGIN SOLUTION\n# BEGIN SOLUTION\n# END SOLUTION")], "line 2: .*inside"),
        ([code("# BEGIN HIDDEN TESTS\na\n# END SOLUTION")], "line 3: .*inside the HIDDEN TESTS"),
        ([code("# BEGIN SOLUTION\na\n# END SOLUTON")], 'line 3: "# END SOLUTON": this looks'),
        ([code("a = [1, # SOLUTION\n 2]")], "line 1: .*whole statements"),
        ([raw("# BEGIN SOLUTION"), text("a")], "raw cell 1, line 1: .*no END SOLUTION"),
        ([raw("# BEGIN TESTS"), raw("# BEGIN SOLUTION")], "raw cell 2, line 1: .*inside"),
        ([raw("# END TESTS")], "raw cell 1, line 1: .*no BEGIN TESTS"),
        ([raw("# BEGIN SOLUTION"), code("a"), raw("# END SOLUTION")], "code cell 1, .*none of"),
        ([text("Why?\n```otter\n# BEGIN TESTS\n```")], "line 2: .*looks like a mark"),
    ],
)
def test_a_doubtful_mark_is_refused_with_its_place(cells, said):
    with pytest.raises(InputError, match=f"extra.ipynb, .*{said}"):
        handed_out(*cells)


@pytest.mark.parametrize(
    "line",
    [
        "# BEGIN SOLUTON",
        "# BEGN SOLUTION",
        "# BEGIN  SOLUTION",
        "# BEGIN_SOLUTION",
        "#BEGINSOLUTION",
        "# START SOLUTION",
        "# Solution starts",
        "# End of solution",
        "a # BEGIN SOLUTION",
        "# SOLUTION",
        "a # solution",
        "a # SOLUTOIN",
        "### BEGIN HIDDEN TEST",
        "# BEGIN MARKING SCHEME",
        "# BEGIN ANSWER",
        "# SOLUTION: a loop",
    ],
)
def test_a_near_miss_is_refused(line):
    with pytest.raises(InputError, match=re.escape(f'code cell 1, line 2: "{line}"')):
        handed_out(code(f"a\n{line}\nb"))


def test_prose_about_solutions_is_left_alone():
    cells = [
        text("## Solution\nOne solution\nFind solutions\nBegin your solution here.\nThe end."),
        text("We begin solution two. Mark it with `# BEGIN SOLUTION`. A **solution** is wet."),
        code("# Find the solution\nsolution = end_solution  # type: ignore\n# Send solution"),
        code("# ignore warnings\n# start evolution\n# begin tests\nlesson.solution('a')"),
    ]
    assert handed_out(*cells).cells == cells


def test_a_refusal_counts_the_author_s_cells_and_writes_nothing(capsys):
    shutil.copytree(ROOT / "examples" / "lists", "lists", ignore=shutil.ignore_patterns(".*"))
    path = Path("lists/02_changing_a_list.ipynb")
    notebook = nbformat.read(path, 4)
    notebook.cells.insert(1, text("BEGIN SOLUTION"))
    nbformat.write(notebook, path)
    assert cli.main(["handout", "out", "--course", "lists/course.toml"]) == 1
    assert f"{path.name}, Markdown cell 2, line 1" in capsys.readouterr().err
    assert not Path("out").exists()


@pytest.mark.slow
def test_a_blank_outside_a_function_does_not_stop_run_all():
    cells = [
        code("0"),
        code("# BEGIN SOLUTION\na = 1\n# END SOLUTION"),
        code("a"),
        code("print(2)"),
    ]
    notebook = NotebookClient(handed_out(*cells)).execute()
    assert not notebook.cells[0].metadata.get("tags") and not notebook.cells[1].outputs
    assert notebook.cells[-1].outputs[0].text == "2\n"


def test_an_answer_has_its_solutions_and_no_hidden_tests():
    source = "def f():\n return 1 # SOLUTION\n# BEGIN HIDDEN TESTS\nf()\n# END HIDDEN TESTS"
    assert has_solution(source) and without_marks(source) == "def f():\n return 1"


PIECES = ["# BEGIN SOLUTION", "# END SOLUTION", "# SOLUTION", " NO PROMPT", "\n", " ", "\0", "a="]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3)).map("".join))
def test_any_text_can_be_read(source):
    assert has_solution(source) <= (without_marks(source) != source)
    assert not has_solution(without_solutions(source))


def test_nbgrader_releases_no_solution_that_has_another_tools_mark():
    cells = [
        code("from labtutor.lessons import Lesson\nlesson = Lesson(1)"),
        code("total = len('secret')  # SOLUTION"),
        code("lesson.exercise('total')"),
        code("def twice(n):\n secret = 2  # SOLUTION NO PROMPT\n return n * secret  # SOLUTION"),
        code("lesson.exercise('twice', [(1,), (2,)])"),
        code("aside = 'secret'  # SOLUTION\nsecret = 1  # IGNORE"),
        code("# HIDDEN\nassert twice(4) == 8, 'secret'"),
        text("**Solution:** secret"),
    ]
    nbformat.write(new_notebook(cells=cells), "own.ipynb")
    assert cli.main(["handout", "source", "--course", "own.ipynb", "--nbgrader"]) == 0
    source = nbformat.read("source/own.ipynb", 4)
    assert "total = len('secret')" in str(source)
    released, _ = ClearSolutions().preprocess(source, {})
    assert "secret" not in str(released)
    assert any(cell.source.startswith("# total = ...\n") for cell in released.cells)
