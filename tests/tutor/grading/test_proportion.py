"""Marks in proportion to what is wrong. The programs and notebooks are model-written."""

import re
import shutil
import sys
from pathlib import Path

import pytest
from kit import ROOT, require
from nbformat.v4 import new_code_cell, new_markdown_cell
from programs import edited, learner
from submitted import rows_of, save, worked

from labtutor.explaining.program import check_program
from labtutor.handout.editions import for_learners
from labtutor.running.java import proper_path
from labtutor.submissions.download import Unpacker
from labtutor.submissions.find import submissions_in
from wordsearch_lib import cli
from wordsearch_lib.course import Lesson

JAVA = (ROOT / "tests/whole/Solver.java").read_text(encoding="utf-8")
slow = pytest.mark.slow


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def script(number, *changes):
    Lesson(number).export(learner(number)["main"])
    (path,) = Path().glob("*.py")
    path.write_text(edited(path.read_text(encoding="utf-8"), *changes), encoding="utf-8")
    return path


def lost(number, path):
    return [each for each in check_program(cli.the_course().program(number), path) if not each]


def before_the_words(line):
    return "    for line in sys.stdin:", f"    {line}\n    for line in sys.stdin:"


SPACE = ("print(line)", "print(line + ' ')")
NO_BLANK = ("print(format_puzzle(puzzle))", "print(format_puzzle(puzzle), end='')")
PROMPT = (
    "            yield value",
    "            yield value\n        print('Enter a word: ', end='')",
)
NO_DIAGONALS = ("dr != 0 or dc != 0", "(dr == 0) != (dc == 0)")
CHATTER = (
    "    for word in words:",
    "    for word in words:\n        print(f'Looking for {word}...')",
)


def debugged(values):
    return CHATTER[0], f"{CHATTER[0]}\n        print({values})"


@pytest.mark.parametrize(
    ("number", "changes", "said"),
    [
        (3, SPACE, "look for a space"),
        pytest.param(3, NO_BLANK, "blank line", marks=slow),
        pytest.param(3, PROMPT, "a prompt", marks=slow),
        pytest.param(3, CHATTER, "a prompt", marks=slow),
        pytest.param(2, debugged("'looking for', word"), "a prompt", marks=slow),
        pytest.param(2, debugged("word"), "a prompt", marks=slow),
        pytest.param(3, debugged("len(word), puzzle"), "a prompt", marks=slow),
        pytest.param(3, (*SPACE, *NO_BLANK, *PROMPT), "a prompt", marks=slow),
        pytest.param(3, ("filename = next", "print('File? ', end=''); filename = next"), "a prompt", marks=slow),
        pytest.param(3, (" not found", " was not found."), "wording", marks=slow),
        pytest.param(3, ("{word} not found", "Could not find {word}"), "wording", marks=slow),
        pytest.param(3, (" not found", " is not in the puzzle", *CHATTER), "wording", marks=slow),
        pytest.param(2, ("might start at", "could begin in cell"), "wording", marks=slow),
        pytest.param(3, ("print(format_puzzle(puzzle))", "print(format_puzzle(puzzle) + '-' * len(puzzle))"), "a prompt", marks=slow),
        pytest.param(4, ("print(word)", "print(word, end=' ')"), "other places", marks=slow),
        pytest.param(2, ("{row},{col}", "({row}, {col})"), "signs", marks=slow),
        pytest.param(4, ("print(word)", "print('Found', word.upper())"), "a prompt", marks=slow),
    ],
    ids=str,
)  # fmt: skip
def test_a_mistake_of_form_costs_one_check_and_is_named(number, changes, said):
    (only,) = lost(number, script(number, *changes))
    assert only.mistake == "wrong format" and said in only.advice and "differs" in only.difference


AS_A_LIST = ("for word in scan_grid(rows, dictionary):\n        print(word)", "print(scan_grid(rows, dictionary))")  # fmt: skip


def test_right_answers_that_are_printed_as_a_list_cost_one_check():
    (only,) = lost(4, script(4, *AS_A_LIST))
    assert only.mistake == "wrong format" and only.advice.endswith("This costs one check.")
    assert re.search(r"expected  (\w+)↵\n +yours     \['\1'", only.difference)


@slow
def test_what_is_said_of_the_cost_is_what_was_lost():
    charged, *others = lost(4, script(4, *AS_A_LIST, "letters.lower()", "letters"))
    assert [each.name for each in others] == ["capitals in the grid"]
    assert "costs one check" not in charged.advice and "differs too in 1 more" in charged.advice


@slow
def test_a_line_that_is_shown_as_it_was_printed_is_not_said_to_be_put_right():
    first, *_ = (each for each in lost(4, script(4, *AS_A_LIST, "start + 3", "start + 2")) if each.call and each.mistake != "wrong format")  # fmt: skip
    assert first.difference.startswith("Line 1") and "yours     [" in first.difference


ASKS = "while True:\n    try:\n        open(input('File? '))\n        break\n    except Exception:\n        print('Try again.')"
READS = "import sys\nwhile sys.stdin.readline().strip() != 'quit':\n    pass"


@pytest.mark.parametrize(
    ("source", "mistake", "said"),
    [
        (ASKS, "reads past its input", "line 3 asks for more"),
        pytest.param(READS, "reads past its input", "line 2 asks for more", marks=slow),
        pytest.param("import sys\nsys.stdin.read()\nwhile True: print('row', 1)", "endless output", "'row 1\\n'", marks=slow),
    ],
    ids=["asks", "reads", "prints"],
)  # fmt: skip
def test_a_program_that_never_ends_is_told_why(source, mistake, said):
    Path("mine.py").write_text(source, encoding="utf-8")
    first, *_ = lost(1, Path("mine.py"))
    assert first.mistake == mistake and said in first.advice


@slow
def test_any_command_is_shown_what_it_asks_again_and_again():
    first, *_ = lost(1, [sys.executable, "-c", ASKS])
    assert "'File? Try again.\\n'" in first.advice and "when its input ends" in first.advice


@slow
def test_a_crash_after_the_last_answer_costs_one_check():
    (only,) = lost(3, script(3, "            yield value", "            yield value\n    input()"))
    assert only.mistake == "crashes at the end" and "EOFError" in only.error


@slow
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_mistake_costs_the_same_on_any_seed(seed):
    program = cli.the_course().program(3, seed)
    assert (
        sum(not each for each in check_program(program, script(3, " not found", " was not found")))
        == 1
    )


FROM_0 = ("{row},{col}", "{row - 1},{col - 1}")


@slow
@pytest.mark.parametrize(
    ("number", "changes", "mistake"),
    [(3, FROM_0, "counts from 0"), (2, ("{row},{col}", "{col},{row}"), "rows and columns swapped")],
)
def test_another_way_to_name_a_cell_costs_one_check(number, changes, mistake):
    (only,) = lost(number, script(number, *changes))
    assert only.mistake == mistake and "costs one check" in only.advice
    assert "differs" in only.difference


@slow
@pytest.mark.parametrize("slip", [FROM_0, ("{word} not found", "Could not find {word}")])
def test_a_fault_is_judged_apart_from_a_convention(slip):
    plain = lost(3, script(3, *NO_DIAGONALS))
    Path("solver.py").unlink()
    assert len(lost(3, script(3, *NO_DIAGONALS, *slip))) == len(plain) + 1


@slow
def test_a_fault_is_judged_apart_from_a_mistake():
    plain = lost(3, script(3, *NO_DIAGONALS))
    Path("solver.py").unlink()
    both = lost(3, script(3, *NO_DIAGONALS, *SPACE, *PROMPT))
    assert len(both) == len(plain) + 1
    assert {each.mistake for each in both} == {plain[0].mistake, "wrong format", None}


@slow
@pytest.mark.parametrize(
    ("number", "changes"),
    [
        (3, ("print(line)", "print(word, 'was not found')")),
        (3, ("    for word in words:", "    for word in words:\n        print(word, 'was not found')")),
        (3, (*CHATTER, "print(line)", "'not found' in line or print(line)")),
        (3, ("{direction_name(dr, dc)}", "somewhere")),
        (4, (" in dictionary:", " in dictionary or line[start] == 'x':")),
    ],
    ids=str,
)  # fmt: skip
def test_a_wrong_line_is_no_mistake_of_form(number, changes):
    assert len(lost(number, script(number, *changes))) > 5


FIND = "import sys\nfrom wordsearch_lib.cli import main\nmain(['find', *sys.argv[1:]])"
STARTS_IT = "import subprocess, sys\nsubprocess.run([sys.executable, '-m', 'wordsearch_lib', 'find', *sys.argv[1:]])"
STEPS = """import sys
from wordsearch_lib.steps import *
print(format_puzzle(add_border(read_rows(open(sys.argv[1]).read()))))"""


@pytest.mark.slow
@pytest.mark.parametrize(("number", "source"), [(3, FIND), (3, STARTS_IT), (1, FIND), (1, STEPS)])
def test_a_script_that_only_calls_the_kit_gets_nothing(capsys, number, source):
    save(Path("in/ann/solver.py"), source.encode())
    cli.main(["grade", "in", "--lesson", str(number)])
    said = capsys.readouterr()
    assert rows_of(said.out)[0]["score"] == "0"
    assert "Look at ann: no marks: it comes from the kit" in said.err


@slow
def test_a_script_may_take_earlier_answers_and_the_reader_from_the_kit():
    imports = (
        "from wordsearch_lib import read_puzzle\nfrom wordsearch_lib.steps import first_letters"
    )
    reads = ("add_border(read_rows(text))", "read_puzzle(filename).grid.bordered()")
    assert lost(3, script(3, *reads, "def main(", f"{imports}\ndef main(")) == []


@pytest.mark.parametrize(
    ("other", "text", "marked"),
    [
        ("test_solver.py", "import solver", ["solver.py"]),
        ("checks.py", "import unittest, solver", ["solver.py"]),
        ("tools/__init__.py", "", ["solver.py"]),
        ("try_it.py", "from solver import main", ["solver.py", "try_it.py"]),
    ],
)
def test_a_program_is_marked_though_another_file_imports_it(tmp_path, other, text, marked):
    save(Path("in/ann/solver.py"), script(3).read_bytes())
    save(Path("in/ann", other), text.encode())
    found = submissions_in(Path("in"), Unpacker(tmp_path, []), cli.the_course(), 3)
    assert [each.file for each in found] == marked


@pytest.mark.parametrize(
    ("source", "path"),
    [
        ("final public class A {}", "A"),
        ("import java.util.*; public class A {}", "A"),
        ("/* public class B */ // public class C\n@Deprecated public\nabstract class A {}", "A"),
        ('class B { public static class C { String s = "}"; } } public class A {}', "A"),
        ("class A { char c = '{'; public class B {} }", "A"),
        ("package cs . hw3; public record A(int x) {}", "cs/hw3/A"),
        ("void main() {} class B {}", "Main"),
    ],
)
def test_a_java_files_proper_name(source, path):
    assert proper_path(source).as_posix() == f"{path}.java"


@slow
@pytest.mark.parametrize("start", ["ann/", "ann/src/hw3/", "ann_101_900{}_"])
def test_java_in_a_package_of_two_files(capsys, start):
    require(shutil.which("javac"), "a JDK")
    main = edited(
        JAVA,
        "public class",
        "import java.io.*; final public class",
        "int rows =",
        "int rows = Zero.get() +",
    )
    files = {"Solver": main, "Zero": "public class Zero { static int get() { return 0; } }"}
    for number, (name, source) in enumerate(files.items()):
        save(Path("in", f"{start.format(number)}{name}.java"), f"package hw3;\n{source}".encode())
    cli.main(["grade", "in", "--lesson", "3"])
    assert [row["score"] for row in rows_of(capsys.readouterr().out)] == ["14"]


def test_an_answer_that_does_not_run_is_pointed_out(capsys):
    answer = "def count_letters(rows, cols):\n    return rows * cols"
    written = {
        "it is in Markdown cell": new_markdown_cell(answer),
        "it is commented out, in code cell": new_code_cell("# " + answer.replace("\n", "\n# ")),
        "has a function named countLetters": new_code_cell(answer.replace("t_l", "tL")),
        "has a function named count_leters": new_code_cell(answer.replace("tt", "t")),
        "with a SyntaxError on line 2 (expected ':')": new_code_cell(
            "\n" + answer.replace(":", "")
        ),
        "it is inside a string": new_code_cell(f'"""\n{answer}\n"""'),
        "is still above its lines": new_code_cell(
            answer.replace(":", ":\n    raise NotImplementedError")
        ),
        "has a function named count_letters_in_grid": new_code_cell(
            answer.replace("(", "_in_grid(")
        ),
        "is still among its lines": new_code_cell(
            answer.replace("return", "n =") + "\n    raise NotImplementedError"
        ),
        "": new_code_cell("def count_rows(rows):\n    return 1"),
    }
    for number, cell in enumerate(written.values()):
        notebook = for_learners(worked(0))
        notebook.cells.append(cell)
        save(Path("in", f"{number}.ipynb"), notebook)
    cli.main(["grade", "in"])
    said = capsys.readouterr()
    for row, expected in zip(rows_of(said.out), written, strict=True):
        assert expected in row["note"] and row["score"] == "0"
        assert (f"Look at {row['student']}:" in said.err) == bool(expected)


def test_an_unwritten_answer_with_a_docstring_needs_no_person(capsys):
    notebook = for_learners(worked(0))
    stub = 'def count_letters(rows, cols):\n    """Mine.\n\n    Soon."""\n    raise NotImplementedError'
    notebook.cells.append(new_code_cell(stub))
    save(Path("in", "ann.ipynb"), notebook)
    cli.main(["grade", "in"])
    assert "Look at" not in capsys.readouterr().err


@slow
def test_an_answer_too_many_is_no_mistake_of_form():
    failed = lost(4, script(4, "print(word)", "print(word)\n        print(word[1:])"))
    assert len(failed) > 5
