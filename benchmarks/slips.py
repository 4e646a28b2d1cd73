"""The line and the change for wrong answers: python benchmarks/slips.py FILE [OPTION ...]

Each entry has a wrong answer, a teacher's right one, and the lines that a teacher could point at.
With two mistakes, the case shown is about the blamed line if the teacher's change to that line
alone changes its result.
A reader must judge whether a change is good to learn from:
--read prints each one that differs from the teacher's.
--recorded checks as a handout of an instructor's course does, with no answers.
"""

import ast
import statistics
import sys
import tempfile
import time
import tomllib
from collections import Counter
from contextlib import suppress
from difflib import SequenceMatcher, ndiff
from pathlib import Path

from cells import run_cell

from labtutor.course.course_file import read_course
from labtutor.course.student_files import student_files
from labtutor.explaining.function import check
from labtutor.judging.trial import attempt
from wordsearch_lib import steps
from wordsearch_lib.cli import the_course
from wordsearch_lib.course import Lesson


def learner(lesson, source):
    """The names in a notebook that imports the earlier answers, and has this lesson's own right."""
    names = {name: getattr(steps, name) for name in steps.__all__}
    unit = the_course().lessons[lesson]
    for answer in (each for each in unit.answers if each.notebook == unit.notebook.stem):
        run_cell(answer.source, names)
    return run_cell(source, names)


def without_answers():
    """The kit's course as students would have it, if it were an instructor's own."""
    course = read_course(None, the_course().kit)
    with tempfile.TemporaryDirectory() as folder:
        for name, data in student_files(course, course.lessons, solutions=False).items():
            Path(folder, name).write_bytes(data)
        return read_course(None, Path(folder, "course.toml"), course.lessons)


def statements(source):
    return {ast.unparse(node) for node in ast.parse(source).body}


def changed(old, new):
    lines = ndiff(old.splitlines(), new.splitlines())
    return [f"{line[0]} {line[1:].strip()}" for line in lines if line[0] in "+-"]


def mended_at(entry, line):
    """The wrong answer with only the teacher's change at this line, if there are others too."""
    wrong, right = (entry[key].splitlines(True) for key in ("wrong", "right"))
    hunks = []
    for tag, start, end, first, last in SequenceMatcher(None, wrong, right).get_opcodes():
        if tag == "replace" and end - start == last - first:
            hunks += [(start + n, start + n + 1, [right[first + n]]) for n in range(end - start)]
        elif tag != "equal":
            hunks.append((start, end, right[first:last]))
    for start, end, new in hunks if len(hunks) > 1 else ():
        if start < line <= end:
            with suppress(SyntaxError):
                ast.parse(source := "".join([*wrong[:start], *new, *wrong[end:]]))
                return source
    return None


def is_about_the_line(entry, source, trial):
    """Whether the half-mended `source` does something else on the case that was shown."""
    function = learner(entry["lesson"], source)[trial.exercise.name]
    after = attempt(trial.exercise, function, trial.case)
    seen = [(t.got, t.fails, t.error and t.error.message) for t in (trial, after)]
    return seen[0] != seen[1]


def read(number, entry, result, verdict, seconds):
    print(f"{number}: {verdict} ({result.line}), {seconds:.2f} s, {entry['mistakes']}")
    if result.repair and not statements(result.repair) <= statements(entry["right"]):
        kept = {line.strip() for line in entry["wrong"].splitlines()}
        print(
            "    kit    ",
            [x for x in changed(entry["wrong"], result.repair) if x[0] == "+" or x[2:] in kept][:8],
        )
        print("    teacher", changed(entry["wrong"], entry["right"]))


if __name__ == "__main__":
    entries = tomllib.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))["slip"]
    chosen = [int(word) for word in sys.argv[2:] if word.isdecimal()] or range(len(entries))
    course = without_answers() if "--recorded" in sys.argv else the_course()
    tally = Counter()
    times = []
    for number in chosen:
        entry = entries[number]
        exercises = Lesson(entry["lesson"], course=course)._in_reach
        function = learner(entry["lesson"], entry["wrong"])[entry["exercise"]]
        began = time.thread_time()
        result, trial = check(exercises, entry["exercise"], function)
        times.append(time.thread_time() - began)
        verdict = "faulty" if result.line in entry["lines"] else "innocent" if result.line else "no"
        tally[f"With {len(entry['mistakes'])} wrong, {verdict} line"] += 1
        half = verdict == "faulty" and len(entry["mistakes"]) > 1 and mended_at(entry, result.line)
        if half and trial:
            about = "that line" if is_about_the_line(entry, half, trial) else "another line"
            tally[f"With 2 wrong, the case is about {about}"] += 1
            verdict += "" if about == "that line" else ", another line's case"
        tally["A mistake named"] += bool(result.mistake)
        tally["A change shown"] += bool(result.repair)
        matches_the_label = bool(result.repair) and statements(result.repair) <= statements(
            entry["right"]
        )
        tally["The same change as the teacher"] += matches_the_label
        if "--read" in sys.argv and not (matches_the_label and verdict == "faulty"):
            read(
                number, entry, result, verdict + ("" if result.repair else ", no change"), times[-1]
            )
    for name, number in sorted(tally.items()):
        print(f"{name}: {number}")
    print(f"A check: median {statistics.median(times):.2f} s, at most {max(times):.2f} s")
