"""Mark one submission on Gradescope, with a test for each exercise. It is given /autograder."""

import hmac
import json
import sys
import tempfile
import threading
from concurrent.futures import CancelledError
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from importlib import import_module
from pathlib import Path

from ...course.cells import UNREADABLE
from ...course.course import COURSE_FILE, Course
from ...course.course_file import read_course
from ...errors import InputError
from ...files.save import replace_file
from ...grading.grader import Grader
from ...notebook.result import Note, Result, program_report
from ...results.totals import worth
from ...submissions.download import Unpacker
from ...submissions.find import files_under
from ...submissions.record import Submission
from ...submissions.student import File, handed_in

SETTINGS = "settings.json"
COURSE = "course"  # the folder of the instructor's files
STATEMENT = 10  # seconds
# Gradescope allows 768 MB and 10 minutes, and past either it gives the student no word of why.
MEMORY = 500_000_000  # bytes
SECONDS = 9 * 60
NO_FILE = "Not marked: there is no notebook for lesson {} in what you handed in."
NO_TIME = "Not marked: the time ran out. Look for a cell that takes very long, or never ends."
REBUILD = "Here, that option is for the command that writes this autograder."
HELD = "Some of this is not marked yet, and is for your instructor to look at."
FAILED = "Not marked, because the grader failed. Hand it in again, or tell your instructor."


@dataclass(frozen=True)
class Settings:
    """What the instructor chose."""

    lessons: list[int]
    module: str  # from which the notebooks import Lesson
    secret: str
    is_confined: bool


@dataclass(frozen=True)
class Row:
    """One test, as Gradescope takes it."""

    name: str
    score: float
    max_score: float
    status: str
    output: str
    output_format: str = "html"
    visibility: str = "visible"


def row_for(name: str, points: float, share: float, shown: Result | Note) -> Row:
    status = "passed" if share == 1 else "failed"
    return Row(name, points * share, points, status, shown._repr_html_())


def exercise_row(name: str, title: str, points: float, files: list[Submission], why: str) -> Row:
    """An exercise's test, from the first of these notebooks that passes it or else has it."""
    marks = [file.marks[name] for file in files if name in file.marks]
    if not marks:
        return row_for(title, points, False, Note(why))
    best = max(marks, key=lambda mark: mark.earned)
    if not best and any(name in file.waiting for file in files):
        title = f"{title} (for review)"
    return row_for(title, points, best.earned, best)


def lesson_rows(course: Course, lesson: int, files: list[Submission], start: str) -> list[Row]:
    """The tests of the best file. A program's checks share the points of the kit's exercises."""
    points = dict(course.points(lesson))
    best = max(files, key=lambda file: worth(file, files, course, lesson), default=None)
    why = NO_FILE.format(lesson) if not best else FAILED if best.failed else NO_TIME
    rows = []
    notebooks = [best] if best else []
    if best and best.is_program and best.marks:
        added = course.lessons[lesson].added
        share = sum(points.pop(name) for name in list(points) if name not in added)
        for name, mark in best.marks.items():
            report = program_report([mark]).removesuffix(f"{mark.passed:d} of 1 checks passed.")
            rows.append(row_for(start + name, share / len(best.marks), mark.passed, Note(report)))
        notebooks = [file for file in files if not file.is_program]
        why = NO_FILE.format(lesson)
    for name, own in points.items():
        row = exercise_row(name, start + name, own, notebooks, why)
        # To show it at once would let a student try each choice, or read a hidden case.
        is_secret = course.lessons[lesson].exercises[name].has_hidden_cases
        rows.append(replace(row, visibility="after_published") if is_secret else row)
    return rows


def results(course: Course, lessons: list[int], found: list[Submission]) -> bytes:
    rows = []
    for lesson in lessons:
        files = [each for each in found if each.lesson == lesson]
        rows += lesson_rows(course, lesson, files, f"Lesson {lesson}: " if lessons[1:] else "")
    notes = [f"{each.file}: {note}".removeprefix(": ") for each in found for note in each.told]
    notes += [HELD] if any(each.waiting for each in found) else []
    notes += [
        f"{each.file} is lesson {each.lesson}, which is no part of this assignment."
        for each in found
        if each.lesson is not None and each.lesson not in lessons
    ]
    record = {
        "score": round(sum(row.score for row in rows), 4),
        "output": "\n".join(notes),
        "output_format": "text",
        "tests": list(map(asdict, rows)),
    }
    return json.dumps(record).encode()


def seed_for(root: Path, secret: str) -> int:
    """The instructor's secret, made steady for one student or group, and different for another."""
    users = []
    with suppress(*UNREADABLE):
        users = json.loads((root / "submission_metadata.json").read_bytes())["users"]
    names = " ".join(sorted(str(user.get("id") or user.get("email")) for user in users))
    return int.from_bytes(hmac.digest(secret.encode(), names.encode(), "sha256"))


def marked(root: Path, course: Course, settings: Settings) -> bytes:
    lessons = settings.lessons
    seed = seed_for(root, settings.secret)
    grader = Grader(course, seed, STATEMENT, is_confined=settings.is_confined, memory=MEMORY)
    deadline = threading.Timer(SECONDS, grader.stopped.set)
    deadline.daemon = True
    with grader, tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        deadline.start()
        whole = Unpacker(Path(scratch), []).entry(root / "submission")
        files = [File("", name, entry) for name, entry in files_under(whole).items()]
        found = handed_in(files, {}, course, max(lessons))
        with suppress(CancelledError):
            for each in (each for each in found if each.lesson in lessons):
                grader.mark(each)
        return results(course, lessons, found)


def main(root: Path) -> None:
    """If it cannot confine the work, it ends with no results, which Gradescope reports as such."""
    settings = Settings(**json.loads((root / "source" / SETTINGS).read_bytes()))
    file = root / "source" / COURSE / COURSE_FILE
    kit = import_module(settings.module).Lesson._kit
    course = read_course(kit, file if file.exists() else None, settings.lessons)
    at_hand = {n: unit for n, unit in course.lessons.items() if unit.notebook.exists()}
    try:
        record = marked(root, replace(course, lessons=at_hand), settings)
    except InputError as error:
        sys.exit(f"{error}\n{REBUILD}")
    (root / "results").mkdir(exist_ok=True)
    replace_file(root / "results" / "results.json", record)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
