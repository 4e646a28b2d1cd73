"""`wordsearch check` on a right program, beside one run of it. Java needs a JDK."""

import subprocess
import sys
import tempfile
from contextlib import chdir
from functools import partial
from pathlib import Path

from cells import run_cell
from timing import medians

from wordsearch_lib import steps
from wordsearch_lib.course import Lesson, puzzle_file

JAVA = Path(__file__).resolve().parent.parent / "tests/whole/Solver.java"
run = partial(subprocess.run, input=b"turkey", capture_output=True, check=True)

with tempfile.TemporaryDirectory() as folder, chdir(folder):
    lesson, names = Lesson(3), dict(vars(steps))
    for name in "direction_name", "search_this_way", "search_at", "find_word", "main":
        run_cell(lesson.solution(name), names)
    lesson.export(names["main"])
    for starter, program in (sys.executable, Path("solver.py")), ("java", JAVA):
        check = [sys.executable, "-m", "wordsearch_lib", "check", "--lesson", "3", program]
        once = [starter, program, puzzle_file("thanksgiving.txt")]
        ours, peer = medians(3, partial(run, check), partial(run, once))
        print(f"{program.name}: {ours / 1000:.1f} s, {ours / peer:.0f} times one run from source")
