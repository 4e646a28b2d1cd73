"""Whole programs: exported from a notebook, and checked in any language. All are model-written."""

import json
import os
import re
import shutil
import subprocess
import sys

import psutil
import pytest
from kit import ROOT, SAMPLES, require, wordsearch
from programs import MAIN, ROWS, edited, learner

from labtutor.errors import InputError
from wordsearch_lib.course import Lesson

JAVA, C = (
    (ROOT / "tests/whole" / n).read_text(encoding="utf-8") for n in ("Solver.java", "scanner.c")
)
WORDS, OUTPUT = (
    (SAMPLES / f"thanksgiving.{n}").read_text(encoding="utf-8") for n in ("words", "out")
)


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    (tmp_path / "my lab").mkdir()
    monkeypatch.chdir(tmp_path / "my lab")
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    return tmp_path / "my lab"


def report(lesson, *what):
    done = wordsearch("check", "--lesson", lesson, "--json", *what)
    record = json.loads(done.stdout)
    assert done.returncode == 1 - record["passed"] == 1 - all(c["passed"] for c in record["checks"])
    return record["checks"]


def failures(checks):
    return [check["name"] for check in checks if not check["passed"]]


def mistake(checks):
    return next((check["mistake"] for check in checks if not check["passed"]), "none")


def run_alone(script, *args, typed):
    """Run with no site-packages, and so with no kit."""
    command = [sys.executable, "-I", "-S", script, *args]
    return subprocess.check_output(command, input=typed, text=True, cwd=SAMPLES)


@pytest.mark.parametrize("number", [1, 2, 3, 4])
def test_an_exported_program_passes_its_checks(number, here):
    lesson = Lesson(number)
    assert "Not tried yet" in lesson.check_program() and "Not tried yet" in lesson.run()
    assert lesson.export(learner(number)["main"]).startswith("Wrote ")
    (script,) = here.iterdir()
    assert "SOLUTION" not in script.read_text(encoding="utf-8")
    assert failures(report(number, script.name)) == []


@pytest.mark.parametrize(
    "loop", ["w in words:", "i in range(len(words)):\n            w = words[i]"]
)
def test_the_script_needs_no_kit_and_suits_its_main(here, loop):
    helpers = "import re as regex\nfrom os.path import exists\nNO = {'a': 'No good:'}\nspare = 1\n"
    source = edited(MAIN, "w in words:", loop, '"No good:"', "NO['a'], regex.I, exists(filename)")
    said = Lesson(3).export(learner(3, helpers + source)["main"])
    text = (here / "solver.py").read_text(encoding="utf-8")
    assert ("prints nothing until" in said) == ("len(words)" in loop) and "spare" not in text
    assert "# Copied from the kit's answers to 02_first_letters.\ndef first_letters" in text
    assert run_alone(here / "solver.py", "thanksgiving.txt", typed=WORDS) == OUTPUT
    assert run_alone(here / "solver.py", typed="thanksgiving.txt " + WORDS) == OUTPUT


def test_an_edited_script_is_replaced_only_when_asked_and_a_copy_is_kept(here):
    names = learner(3)
    lesson, script = eval("Lesson(3)", names, {"Lesson": Lesson}), here / "solver.py"
    lesson.export(learner(3, MAIN)["main"])
    assert lesson.export(names["main"]).startswith("Wrote")
    script.write_bytes(mine := b"# By me\n" + script.read_bytes())
    assert "all your latest code" in lesson.export(names["main"])
    names["main"] = learner(3, MAIN)["main"]
    assert lesson.run("absent.txt").startswith("solver.py does not hold your latest main")
    assert "keep_copy=True" in lesson.export(names["main"]) and script.read_bytes() == mine
    assert "kept as solver (kept 1).py" in lesson.export(names["main"], keep_copy=True)
    assert (here / "solver (kept 1).py").read_bytes() == mine
    assert b"No good" in script.read_bytes() and "latest" not in lesson.run("absent.txt")
    assert lesson.run().startswith("Give the name of a puzzle file")


@pytest.mark.parametrize(
    ("old", "new", "is_offered"),
    [
        ("import sys", "# Ann Lee", True),
        ("__main__", "main", True),
        ("import sys", "Name: Ann Lee\nimport sys", True),
        ("import sys", "import sys\nprint('By Ann Lee')", False),
    ],
)
def test_a_damaged_script_can_be_exported_again(here, old, new, is_offered):
    names = learner(3)
    lesson = eval("Lesson(3)", names, {"Lesson": Lesson})
    lesson.export(names["main"])
    script = here / "solver.py"
    script.write_text(edited(script.read_text(encoding="utf-8"), old, new), encoding="utf-8")
    assert "latest" not in lesson.run("absent.txt")
    said = lesson.export(names["main"])
    assert "keep_copy=True" in said and said.startswith("Not exported") == is_offered
    assert "kept as" in lesson.export(names["main"], keep_copy=True)
    assert run_alone(script, "thanksgiving.txt", typed=WORDS) == OUTPUT


@pytest.mark.parametrize(
    ("above", "said"),
    [
        ("import re\nSPACES = re.compile(r'\\s+')", "SPACES.sub(' ', 'No good:')"),
        ("import re\nGAP = ' +'\nsplit = re.compile(GAP).split", "split('No good:')[0]"),
        ("NO = 'No'\nclass Base:\n    word = NO\nclass Said(Base):\n    def text(self):\n        return self.word + mark()\ndef mark():\n    return '!'", "Said().text()"),
        ("from dataclasses import dataclass, field\n@dataclass\nclass Said:\n    text: str\nSORRY = Said('No')", "SORRY.text"),
        ("from collections import namedtuple, Counter\nSaid = namedtuple('Said', 'text')", "Said('No').text"),
        ("import collections.abc\nfrom collections import *\nSEEN = Counter()\nSEEN['No'] = 1\nSEEN.update('o')", "min(SEEN), collections.abc.Set"),
        ("def sorry():\n    return 'No'\nWAYS = {'bad': sorry}", "WAYS['bad']()"),
        ("from enum import Enum\nclass Said(Enum):\n    NO = 'No'", "Said.NO.value"),
    ],
    ids=lambda text: text[:20],
)  # fmt: skip
def test_the_learners_own_statements_are_exported(here, above, said):
    main = learner(3, above + "\nspare = 1", edited(MAIN, '"No good:"', said))["main"]
    assert Lesson(3).export(main).startswith("Wrote")
    assert "spare" not in (here / "solver.py").read_text(encoding="utf-8")
    assert run_alone(here / "solver.py", "thanksgiving.txt", typed=WORDS) == OUTPUT
    (here / "bad.txt").write_text("0 5", encoding="utf-8")
    assert run_alone(here / "solver.py", here / "bad.txt", typed="").startswith("No")


@pytest.mark.parametrize(
    ("old", "new", "advice"),
    [
        ("open(filename", "open(puzzle_file(filename)", "open that name as it is"),
        ("add_border(read_rows(text))", "read_puzzle(filename).grid.bordered()", "add_border(read_rows(text))"),
        ("open(filename", "open(scratch_file('') and filename", "with your own code"),
    ],
)  # fmt: skip
def test_the_kits_own_function_is_lit_with_what_to_write_instead(here, old, new, advice):
    imports = (
        "from wordsearch_lib import read_puzzle\nfrom wordsearch_lib.course import puzzle_file"
    )
    lesson = Lesson(3)
    said = lesson.export(
        learner(3, imports, edited(str(lesson.solution("main")), old, new))["main"]
    )
    assert new in re.search("^ +>.*", said, re.M)[0] and advice in said
    assert "<mark" in said._repr_html_() and not list(here.iterdir())
    assert said in lesson.run() and said in lesson.check_program()


def test_progress_counts_the_script_that_is_to_be_handed_in(here):
    names = learner(1)
    lesson = eval("Lesson(1)", names, {"Lesson": Lesson})

    def state():
        head, *rest = lesson.progress().splitlines()
        (last,) = [line for line in rest if "printer.py" in line]
        return head.split()[2:5], last.partition("printer.py")[0].strip()

    for name in "read_size", "read_rows", "add_border", "format_puzzle", "main":
        lesson.check(names[name])
    assert state() == (["5", "of", "6"], "not made")
    lesson.export(names["main"])
    assert state()[1] == "not checked"
    lesson.check_program()
    script = here / "printer.py"
    script.write_bytes(b"# By me\n" + script.read_bytes())
    assert state() == (["6", "of", "6"], "passed")
    script.write_bytes(script.read_bytes() + b"print('Bye')\n")
    assert state()[1] == "check again"
    names["read_rows"] = learner(1, ROWS)["read_rows"]
    assert state()[1] == "export again"


def test_a_script_that_is_behind_the_notebook_says_so(here):
    names = learner(3, MAIN)
    lesson = eval("Lesson(3)", names, {"Lesson": Lesson})
    lesson.export(names["main"])
    assert "latest" not in lesson.run("absent.txt")
    names["main"] = learner(3, edited(MAIN, "No good", "Bad"))["main"]
    for said in lesson.run("absent.txt"), lesson.check_program():
        assert said.startswith("solver.py does not hold your latest main. ")
    lesson.export(names["main"])
    assert "latest" not in lesson.run("absent.txt")
    lesson.export(learner(3, edited(MAIN, "def main(", "def other("))["other"])
    assert "latest" not in lesson.run("absent.txt")
    del names["main"]  # as after a restart
    assert "latest" not in lesson.run("absent.txt")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("program", "passes"),
    [
        ("print('Hello')", False),
        ("print('That size is no good.')", False),
        ("print('File: ', end='')\nif GOOD: print('a grid')", False),
        ("print('File: ', end='')\nif not GOOD: print('no')", True),
    ],
)
def test_what_a_program_always_prints_is_no_message_about_a_size(here, program, passes):
    size = "import sys\nsize = open(sys.argv[1]).read().split()[:2]\n"
    good = "GOOD = all(1 <= int(side) <= 20 for side in size)\n"
    (here / "lazy.py").write_text(size + good + program, encoding="utf-8")
    assert ("a bad size" not in failures(report(1, "lazy.py"))) == passes


def test_what_cannot_be_exported_is_named():
    with pytest.raises(InputError, match="find_word is only a part"):
        Lesson(3).export(learner(3)["find_word"])
    names = learner(3, MAIN)
    del names["read_rows"]  # as after a restart
    assert "'read_rows' is not defined" in Lesson(3).export(names["main"]) and not os.listdir()  # noqa: PTH208
    with pytest.raises(InputError, match="lesson 5 has no program"):
        Lesson(5).export(len)


EDGES = "if (r < 0 || c < 0 || r >= rows || c >= cols) break;"
CATCH_ALL = (
    *("throws Exception {", "{ try {", 'System.err.println("That is no good.");', "grid(-1);"),
    *("        }\n    }\n}", '}} catch (Exception e) { System.out.println("File not found"); }}\n'),
    *("}}\n", "}}\nstatic int[] grid(int n) { return new int[n]; }}"),
)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("changes", "named"),
    [
        ((), "none"),
        (("r >= rows || c >= cols", "r >= cols || c >= rows"), "assumes a square"),
        (
            (EDGES, "r = Math.floorMod(r, rows); c = Math.floorMod(c, cols);"),
            "wraps round the edge",
        ),
        (
            ('(row + 1) + "," + (col + 1)', '(col + 1) + "," + (row + 1)'),
            "rows and columns swapped",
        ),
        (CATCH_ALL, "error reported as a missing file"),
        (("int rows =", "int rows"), "does not compile"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_java(here, changes, named):
    require(shutil.which("javac"), "a JDK")
    (here / "lee_12_34_Solver-1.java").write_text(edited(JAVA, *changes), encoding="utf-8")
    checks = report(3, "lee_12_34_Solver-1.java")
    assert mistake(checks) == named and len(checks) == 14 and len(list(here.iterdir())) == 1
    assert checks[0]["passed"] == (named in ("none", "assumes a square") or changes is CATCH_ALL)


BY_CELL = "for (int r = 0; r < rows; r++) for (int c = 0; c < cols; c++) "
BY_CELL += "scan(r, c, 0, 1), scan(r, c, 0, -1), scan(r, c, 1, 0), scan(r, c, -1, 0);\nreturn 0;"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("changes", "named", "failed"),
    [
        ((), "none", None),
        (("tolower(letter)", "letter"), "letter case", "capitals in the grid"),
        (("scan(r, c, -1, 0);", ";"), "a pass missed", "columns, upwards"),
        (("argv[1]", "argv[0+2]", "argv[2]", "argv[1]"), "arguments in the wrong order", "rows, left to right"),
        (("    }\n    for (int r", f"}}\n{BY_CELL} for (int r"), "wrong order", "the order of the passes"),
        (("n >= 2 &&", "n >= 2 && n < 12 &&"), None, "small and large grids"),
        (("r < rows && c < cols", "r < cols && c < rows"), "assumes a square", "oblong grids"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)  # fmt: skip
def test_a_command_in_c(here, changes, named, failed):
    require(shutil.which("cc"), "a C compiler, cc,")
    (here / "scanner.c").write_text(edited(C, *changes), encoding="utf-8")
    subprocess.run(["cc", "scanner.c", "-o", "scanner"], check=True)
    checks = report(4, "--", os.path.join(".", "scanner"))  # noqa: PTH118
    assert mistake(checks) == named and (failed in failures(checks) if failed else True)


def solver(here, *changes):
    Lesson(3).export(learner(3)["main"])
    script = here / "solver.py"
    script.write_text(edited(script.read_text(encoding="utf-8"), *changes), encoding="utf-8")
    return script.name


KEEPS_CASE = ("letters.lower()", "letters")
SORTED = ("in scan_grid(rows, dictionary):", "in sorted(scan_grid(rows, dictionary)):")
SWAPPED = ("def main(dictionary_file, grid_file)", "def main(grid_file, dictionary_file)")
NO_SPACES = (' + " "', "")
FROM_0 = ("{row},{col}", "{row - 1},{col - 1}")


@pytest.mark.parametrize(
    ("number", "changes", "named"),
    [
        (4, (*KEEPS_CASE, *SWAPPED), "arguments in the wrong order"),
        (4, (*KEEPS_CASE, *SORTED), "letter case"),
        (1, ("    puzzle = add_b", "    breakpoint()\n    puzzle = add_b"), "debugger left in"),
        pytest.param(4, (*SORTED, "start + 3", "start + 2"), "two-letter words", marks=pytest.mark.slow),
        pytest.param(2, (*NO_SPACES, *FROM_0), "counts from 0", marks=pytest.mark.slow),
        pytest.param(3, (*NO_SPACES, "dr != 0 or dc != 0", "dr and dc"), "diagonals only", marks=pytest.mark.slow),
        pytest.param(1, (*NO_SPACES, "len(puzzle) - 1", "len(puzzle) - 2"), "last row or column missed", marks=pytest.mark.slow),
        pytest.param(4, (*SORTED, "print(word)", "pass"), None, marks=pytest.mark.slow),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)  # fmt: skip
def test_one_of_several_faults_is_named(here, number, changes, named):
    Lesson(number).export(learner(number)["main"])
    (script,) = here.iterdir()
    script.write_text(edited(script.read_text(encoding="utf-8"), *changes), encoding="utf-8")
    assert mistake(report(number, script.name)) == named


def test_a_failure_shows_the_smallest_input_the_line_and_a_command_that_repeats_it(here):
    done = wordsearch("check", "--lesson", 3, solver(here, "{row},{col} {", "{row},{col}  {"))
    text = done.stdout.decode()
    assert done.returncode == 1 and text.startswith(":( square grids\n") and ":) a bad size" in text
    word, place = re.search(
        r"expected  (\w+)·at·(\d,\d)·\w+↵\n +yours     \1·at·\2··", text
    ).groups()
    assert re.search(r"puzzle.txt:\n +(1 2|2 1|2 2)\n", text) and len(word) == 2
    command = re.search(r"To repeat it:\n +(.*)", text)[1].replace("python", f'"{sys.executable}"')
    assert f"{word} at {place}  " in subprocess.check_output(command, shell=True, text=True)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("changes", "failed"),
    [
        (("except ValueError", "except KeyError"), ["a bad size"]),
        (('print("Sorry', 'sys.exit("Sorry'), []),
        (('print("Sorry', 'str("Sorry'), ["a bad size"]),
        (('if marked[i] ==', 'if i < 13 and marked[i] =='), ["sizes 1 and 20"]),
        (("next(values, None)", "'puzzle.txt'"), ["the file's name on standard input"]),
        (("in line.split()", "in [line.strip()]"), ["words on one line", "empty lines between words", "the file's name on standard input"]),
        (("import sys", "import sys\nsys.stdout.reconfigure(newline='\\r\\n')"), []),
    ],
    ids=str,
)  # fmt: skip
def test_each_demand_has_its_own_check(here, changes, failed):
    assert failures(report(3, solver(here, *changes))) == failed


@pytest.mark.slow
@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("while True: pass", "did not finish in 3 s"),
        ("while True: print('x' * 99)", "printed over"),
        ("hoard = []\nwhile True: hoard.append(b'x' * 10**8)", "GB of memory|did not finish"),
    ],
)
def test_a_runaway_is_stopped_with_its_children(here, body, said):
    child = f"[sys.executable, '-c', 'import time; time.sleep(600) # left by {os.getpid()}']"
    start = f"import subprocess, sys\nsubprocess.Popen({child}, start_new_session=True)\n"
    (here / "wild.py").write_text(start + "open('started', 'w')\n" + body, encoding="utf-8")
    checks = report(1, "wild.py")
    assert (
        re.search(said, checks[0]["error"])
        and not checks[-1]["tried"]
        and (here / "started").exists()
    )
    lines = (str(each.info["cmdline"]) for each in psutil.process_iter(["cmdline"]))
    assert not any(f"(600) # left by {os.getpid()}" in line for line in lines)


def test_what_cannot_be_checked_gets_a_clear_message(here):
    (here / "Solver.java").write_text(JAVA, encoding="utf-8")
    (here / "bad.py").write_text("print(", encoding="utf-8")
    no_jdk = wordsearch("check", "--lesson", 3, "Solver.java", env=os.environ | {"PATH": ""})
    assert no_jdk.returncode == 1 and b"needs a JDK" in no_jdk.stderr
    assert "bad.py, line 1" in report(2, "bad.py")[0]["error"]
    for args, status in (("absent.py",), 1), (("--", "no-such-command"), 1), ((), 2):
        done = wordsearch("check", "--lesson", 1, *args)
        assert done.returncode == status and done.stderr and b"Traceback" not in done.stderr
