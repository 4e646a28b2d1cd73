"""What a file's contents tell: which lesson a notebook is, and which files it needs."""

import re
from contextlib import suppress
from functools import cache
from pathlib import Path

from ..course.cells import UNREADABLE, functions_in, has_solution, read_code
from ..course.course import Course, Unit
from ..course.modules import imported_names
from .download import Entry
from .file_names import own_name
from .record import Submission
from .written import written_answers

MAX_BYTES = 200_000_000
MAX_REASON = 80  # characters of an error that go in a note
TEST_NAME = re.compile(r"(?i:(test\w*|\w+_tests?|conftest)\.py)|(Test\w*|\w+Test\w*)\.java")
TEST_LIBRARY = re.compile(r"^\s*(import|from) (static )?(unittest|pytest|org\.junit)\b", re.M)
READS_INPUT = re.compile(r"\b(argv|argparse|stdin|fileinput)\b|\binput\(")
CHECKED = re.compile(r"""lesson\.check\(["']([\w.-]+)""")
# A notebook's likeness to a lesson is counted in cells that the two share.
NAME_WORTH = 10  # for defining one of its exercises, or for giving its number
MISSING_COST = 0.1  # for an exercise that is not defined, which only settles ties
LEAST_LIKENESS = 3
# In a notebook with either, a lesson's number may not be that of one of the kit's.
OWN_COURSE = re.compile(r"^from labtutor\b", re.M)
CUSTOM_LESSON = re.compile(rf"\bLesson\(.*\b(extra|course) *=|{OWN_COURSE.pattern}", re.M)


def shipped_cells(unit: Unit) -> set[str]:
    """The cells that came with the lesson, and in which the student has nothing to write."""
    cells = {cell for cell in shipped_sources(unit.notebook) if not has_solution(cell)}
    return {
        cell for cell in cells if not any(f"def {name}(" in cell for name in unit.custom_exercises)
    }


shipped_sources = cache(read_code)


def likeness(cells: list[str], course: Course, lesson: int) -> float:
    """How much these cells are like a lesson's."""
    unit = course.lessons[lesson]
    code = "\n".join(cells)
    defined = {*functions_in(code), *CHECKED.findall(code)} - {"main"}
    exercises = set(unit.exercises)
    is_for_it = unit.is_custom or not CUSTOM_LESSON.search(code)
    gives_its_number = bool(re.search(rf"\bLesson\({lesson}\b", code)) and is_for_it
    names = len(exercises & defined) + gives_its_number
    shared = len(shipped_cells(unit) & set(cells))
    return NAME_WORTH * names + shared - MISSING_COST * len(exercises - defined)


def read(student: str, name: str, file: Entry, course: Course) -> Submission:
    """One notebook, with the lesson that its content is most like."""
    found = Submission(student, name, file.path)
    try:
        if not is_readable(file.path):
            raise ValueError(f"it is not a file of at most {MAX_BYTES:,} bytes")
        cells = read_code(file.path)
    except UNREADABLE as error:
        why = f"{type(error).__name__}: {str(error)[:MAX_REASON]}"
        found.flag(f"{file.name} is damaged, or not a notebook ({why})", tell=True)
        found.failed = isinstance(error, OSError)
        return found
    code = "\n".join(cells)
    lesson = max(course.lessons, key=lambda number: likeness(cells, course, number))
    is_from_another_course = OWN_COURSE.search(code) and not course.file
    if likeness(cells, course, lesson) < LEAST_LIKENESS or is_from_another_course:
        found.flag(f"{file.name}: it is not one of the lessons", tell=True)
    else:
        found.lesson = lesson
        found.points = course.points(lesson)
        written = written_answers(file.path, course.lessons[lesson]).items()
        found.written = {name: own for name, own in written if name in found.points}
    if is_from_another_course or (not course.file and re.search(r"= Lesson\(.*course=", code)):
        found.flag("it was handed out with a course file: give --course")
    elif found.lesson is None and CUSTOM_LESSON.search(code):
        found.flag("to mark a notebook of your own, list it in a course file, and give --course")
    return found


def is_readable(file: Path) -> bool:
    """Whether it is a file, and small enough to hold in memory."""
    return file.is_file() and file.stat().st_size <= MAX_BYTES


def imports(file: Path) -> set[str]:
    """The names of the other files that a notebook or a script would import, or run."""
    with suppress(*UNREADABLE):
        if not is_readable(file):
            return set()
        is_script = file.suffix.lower() == ".py"
        code = file.read_text("utf-8", "replace") if is_script else "\n".join(read_code(file))
        names = {f"{module}.py" for module in imported_names(code)}
        return names - {own_name(file.name)}
    return set()


def is_test(program: Path) -> bool:
    """Whether it is a student's test of their other code."""
    named = TEST_NAME.fullmatch(own_name(program.name))
    return bool(named or TEST_LIBRARY.search(text_of(program)))


def is_whole(script: Path) -> bool:
    """Whether a Python file reads a command line or an input when it is run, though imported."""
    text = text_of(script)
    return "__main__" in text and bool(READS_INPUT.search(text))


def text_of(program: Path) -> str:
    with suppress(OSError):
        return program.read_text("utf-8", "replace") if is_readable(program) else ""
    return ""


def can_start(program: Path) -> bool:
    """Whether it may be a whole program, and is not just a Java class that one uses."""
    with suppress(OSError):
        return program.suffix.lower() != ".java" or b"main" in program.read_bytes()
    return True
