"""Find the submissions in a folder, and tell each one's lesson."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from ..course.feedback import Result
from ..course.material import Course, code_cells
from ..grid import PuzzleError

MAX_BYTES = 200_000_000
NOT_WORK = re.compile(
    r"\..*|__MACOSX|puzzles|Thumbs.db|desktop.ini|(?!.*ipynb).*\.(txt|csv|md|xlsx)", re.I
)


@dataclass
class Submission:
    """One notebook, or one student's lack of any, and later its marks."""

    student: str
    path: Path
    lesson: int | None = None
    cells: list[str] = field(default_factory=list)  # the code
    notes: list[str] = field(default_factory=list)
    exercises: Collection[str] = ()
    marks: dict[str, Result] = field(default_factory=dict)  # by exercise

    @property
    def scores(self) -> dict[str, int]:
        """1 or 0 for each exercise of its lesson."""
        return {name: int(bool(self.marks.get(name))) for name in self.exercises}


def submissions_in(folder: Path, course: Course, ours: Collection[Path]) -> list[Submission]:
    """Every submission: a folder or a file for each student. `ours` are the grader's own output."""
    if not folder.is_dir():
        raise PuzzleError(f"{folder}: there is no such folder")
    found = []
    for top in sorted(folder.iterdir()):
        if NOT_WORK.fullmatch(top.name) or top.resolve() in ours:
            continue
        if not top.is_dir():
            found.append(read(top.stem, top, course))
            continue
        paths = [p for p in sorted(top.rglob("*")) if ".ipynb" in p.name.lower() and not p.is_dir()]
        paths = [p for p in paths if not any(map(NOT_WORK.fullmatch, p.relative_to(top).parts))]
        paths = [p for p in paths if p.stem != "playground"] or paths
        own = [read(top.name, path, course) for path in paths]
        for each in own:
            if not each.cells or sum(other.lesson == each.lesson for other in own) > 1:
                each.notes.insert(0, f"file {each.path.relative_to(top).as_posix()}")
        found += own or [Submission(top.name, top, notes=["the folder holds no notebook"])]
    if not found:
        raise PuzzleError(f"{folder}: there are no notebooks in this folder")
    return found


@cache
def shipped_cells(notebook: Path) -> frozenset[str]:
    """The cells that the kit wrote, and not the student."""
    return frozenset(cell for cell in code_cells(notebook) if "# BEGIN SOLUTION" not in cell)


def read(student: str, path: Path, course: Course) -> Submission:
    """One file, with the lesson that its content is most like."""
    try:
        if not path.is_file() or path.stat().st_size > MAX_BYTES:
            raise ValueError(f"it is not a file of at most {MAX_BYTES:,} bytes")
        cells = code_cells(path)
    except (OSError, ValueError, LookupError, TypeError, RecursionError) as error:
        why = f"{type(error).__name__}: {str(error)[:80]}"
        return Submission(
            student, path, notes=[f"{path.name} is damaged, or not a notebook ({why})"]
        )
    code = "\n".join(cells)
    defined = set(re.findall(r"^def (\w+)", code, re.M)) - {"main"}

    def likeness(lesson: int) -> float:
        unit = course.lessons[lesson]
        names = unit.exercises.keys()
        named = len(re.findall(rf"\bLesson\({lesson}\b", code)[:1])
        own = 10 * (len(defined & names) + named) + len(shipped_cells(unit.notebook) & {*cells})
        return own - len(names - defined) / 10

    lesson = max(course.lessons, key=likeness)
    if likeness(lesson) < 3:
        return Submission(student, path, notes=["it is not one of the lessons"])
    return Submission(student, path, lesson, cells, exercises=course.lessons[lesson].exercises)
