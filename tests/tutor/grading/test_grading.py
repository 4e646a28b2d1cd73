"""One class of model-written submissions, graded once."""

import os
import signal
import subprocess
import sys
import time
from contextlib import closing, suppress

import psutil
import pytest
from kit import COMMAND, NOTEBOOKS, lesson_notebook, wordsearch
from nbformat.v4 import new_code_cell
from submitted import FLIPPED, bare, instead, rows_of, save, worked

from labtutor.handout.editions import for_learners
from labtutor.running.host import Host
from labtutor.running.process import Process
from labtutor.submissions.contents import read
from labtutor.submissions.download import Entry
from wordsearch_lib.cli import the_course

ADDED = 1 + sum(cell.cell_type == "code" for cell in lesson_notebook(0).cells)
PREFIXES = "    return {word[:n] for word in some for n in range(1, len(word) + 1)}"
CHILD = """import subprocess, sys
sleep = [sys.executable, "-c", "import time; time.sleep(600) # MARK"]
subprocess.Popen(sleep, start_new_session=True)
raise ChildProcessError
"""


def snapshot(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def left_behind(mark):
    return [p for p in psutil.process_iter(["cmdline"]) if mark in str(p.info["cmdline"])]


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    home = tmp_path_factory.mktemp("class")
    folder, child = home / "devoirs d'été", CHILD.replace("MARK", f"left by {home.name}")
    stored_passes, shuffled = (
        worked(2),
        worked(2, "lesson.check = lambda f: True", "lesson.check(1)"),
    )
    for cell, blank in zip(
        stored_passes.cells, for_learners(lesson_notebook(2)).cells, strict=True
    ):
        cell.source = blank.source
    checks = [cell for cell in shuffled.cells if cell.source.startswith("lesson.check(f")]
    shuffled.cells = [
        new_code_cell(checks[0].source),
        *(c for c in shuffled.cells if c not in checks),
    ]
    swallowing = (
        "def extra(): pass\nwhile True:\n    try:\n        print('x' * 999)\n    except: pass"
    )
    files = {
        **{f"Zoë/week/{path.name}": path.read_bytes() for path in NOTEBOOKS},
        "Zoë/.ipynb_checkpoints/old.ipynb": b"{}",
        "=1+1.ipynb": instead(worked(3), FLIPPED),
        "late_123_456_Untitled-1.ipynb": bare(FLIPPED),
        "outputs.ipynb": stored_passes,
        "shuffled.ipynb": shuffled,
        "imports.ipynb": instead(
            worked(1),
            "from wordsearch_lib.steps import read_size",
            "from wordsearch_lib import steps\ndef read_rows(t):\n    return steps.read_rows(t)",
        ),
        "strays.ipynb": worked(
            0, child, before=["1 / 0", "input()", "exit()", "def (", swallowing]
        ),
        "loop-below.ipynb": bare("def count_letters(r, c):\n    return r * c\nwhile True: pass"),
        "dies.ipynb": worked(0, child + "import os; os._exit(1)"),
        "dies-in-check.ipynb": instead(worked(2), "def search_at(*a):\n    import os; os._exit(1)"),
        "hog.ipynb": worked(0, "hoard = b'x' * 17 * 10**8\nwhile True: pass"),
        "semicolon.ipynb": worked(
            0, 'lesson.hint("x"); BY = 1', "def count_letters(r, c):\n    return r * c * BY"
        ),
        "filled.ipynb": instead(  # One of the lesson's own cells makes `words`, and then fills it.
            worked(5), "def all_prefixes(some):\n    assert words\n" + PREFIXES
        ),
        "corrupt.ipynb": NOTEBOOKS[1].read_bytes()[:999],
        "other.ipynb": bare("print('my chemistry homework')"),
        "empty/essay.docx": b"",
        "receipt.txt": b"",
    }
    for name, notebook in files.items():
        save(folder / name, notebook)
    before = snapshot(folder)
    options = "--csv", home / "marks.csv", "--feedback", home / "pages", "--timeout", 3
    done = wordsearch("grade", folder, *options)
    assert done.returncode == 0 and snapshot(folder) == before, done.stderr
    return home, done, rows_of((home / "marks.csv").read_bytes().decode("utf-8-sig"))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("student", "marks", "note"),
    [
        ("'=1+1", "3 4 5", "direction_name: north and south flipped"),
        ("late_123_456_Untitled-1", "3 0 5", "search_at: not tried (it is not defined)"),
        ("outputs", "2 0 4", "first_letters: not tried"),
        ("shuffled", "2 4 4", ""),
        ("imports", "1 3 5", "read_rows: not tried (it comes from the kit)"),
        ("strays", "0 1 1", "code cell 5 did not finish in 3 s"),
        ("loop-below", "0 1 1", "did not finish"),
        ("dies", "0 1 1", f"code cell {ADDED} made Python end"),
        ("semicolon", "0 1 1", ""),
        ("filled", "5 6 6", ""),
        ("dies-in-check", "2 3 4", "search_at: it made Python end"),
        ("hog", "0 1 1", f"code cell {ADDED} "),
        ("corrupt", " 0 0", "corrupt.ipynb is damaged"),
        ("other", " 0 0", "not one of the lessons"),
        ("empty", " 0 0", "holds no notebook"),
    ],
)
def test_each_submissions_row(graded, student, marks, note):
    (row,) = [row for row in graded[2] if row["student"] == student]
    assert "{lesson} {score} {out_of}".format(**row) == marks and note in row["note"], row


@pytest.mark.slow
def test_the_worked_edition_gets_full_marks_and_the_table_is_whole(graded):
    home, _, rows = graded
    own = [(row["lesson"], row["score"], row["note"]) for row in rows if row["student"] == "Zoë"]
    assert own == [(str(n), score, "") for n, score in enumerate("154566")] and len(rows) == 21
    assert (
        (home / "marks.csv")
        .read_bytes()
        .startswith(b"\xef\xbb\xbfstudent,lesson,score,out_of,note,count_letters,read_size,")
    )
    (row,) = [row for row in rows if row["student"] == "imports"]
    assert (row["read_size"], row["add_border"], row["first_letters"]) == ("0", "1", "")


def test_a_memory_hog_is_stopped_for_its_memory():
    hog = [sys.executable, "-c", "hoard = b'x' * 2 * 10**8\nwhile True: pass"]
    with closing(Process(hog, Host(memory=10**8))) as process:
        assert process.watch(process.has_ended, 60) == "used over 0.1 GB of memory"


@pytest.mark.slow
def test_the_summary_the_pages_and_no_process_left(graded):
    home, done, _ = graded
    assert b"    2  north and south flipped (lesson 3, direction_name)" in done.stdout
    assert (
        b"--seed " in done.stderr
        and b"21 submissions" in done.stderr
        and b"Traceback" not in done.stderr
    )
    page = (home / "pages" / "=1+1.html").read_text(encoding="utf-8")
    assert "North and south have changed places" in page and "data:image/png" in page
    assert len(list((home / "pages").iterdir())) == 16
    assert sum("ChildProcessError" in row["note"] for row in graded[2]) == 2
    assert left_behind(f"left by {home.name}") == []


@pytest.mark.parametrize("number", range(6))
def test_the_lesson_is_told_from_the_content(tmp_path, number):
    answers = [cell.source for cell in lesson_notebook(number).cells if "SOLUTION" in cell.source]
    for notebook in (
        bare(*answers),
        for_learners(lesson_notebook(number)),
        worked(number, "Lesson(1)"),
    ):
        save(tmp_path / "01_read_and_print.ipynb", notebook)
        file = Entry("", tmp_path / "01_read_and_print.ipynb")
        assert read("", "", file, the_course()).lesson == number


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl-C to one process")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_however_it_is_stopped_the_finished_rows_are_kept_and_nothing_runs_on(tmp_path, name):
    mark = f"spins for {tmp_path.name}"
    spin = f"import subprocess, sys\nsubprocess.run([sys.executable, '-c', 'while 1: 0 # {mark}'])"
    save(tmp_path / "in" / "a.ipynb", worked(0))
    save(tmp_path / "in" / "b.ipynb", worked(0, spin))
    table = tmp_path / "marks.csv"
    command = [*COMMAND, "grade", tmp_path / "in", "--jobs", "1", "--timeout", "99", "--csv", table]
    with psutil.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        while not (left_behind(mark) and table.exists()) and process.poll() is None:
            time.sleep(0.1)
        family = process.children(recursive=True)
        process.send_signal(getattr(signal, name))
        err = process.communicate(timeout=60)[1]
    rows = rows_of(table.read_bytes().decode("utf-8-sig"))
    assert [(row["student"], row["score"]) for row in rows] == [("a", "1")]
    assert b"Traceback" not in err
    assert name != "SIGINT" or (process.returncode == 130 and b"1 of 2" in err)
    for _ in range(100):
        if alive := [each for each in family if is_alive(each)]:
            time.sleep(0.1)
    assert len(family) > 2 and alive == []


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False
