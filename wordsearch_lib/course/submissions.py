"""Find the submissions in a folder, tell each one's lesson, and choose the code to run."""

import ast
import json
import re
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from ..grid import PuzzleError
from .editions import notebook_of
from .exercises import LESSONS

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
    marks: dict[str, dict[str, object]] = field(default_factory=dict)  # by exercise


def submissions_in(folder: Path, ours: Collection[Path]) -> list[Submission]:
    """Every submission: a folder or a file for each student. `ours` are the grader's own output."""
    if not folder.is_dir():
        raise PuzzleError(f"{folder}: there is no such folder")
    found = []
    for top in sorted(folder.iterdir()):
        if NOT_WORK.fullmatch(top.name) or top.resolve() in ours:
            continue
        if not top.is_dir():
            found.append(read(top.stem, top))
            continue
        paths = [p for p in sorted(top.rglob("*")) if ".ipynb" in p.name.lower() and not p.is_dir()]
        paths = [p for p in paths if not any(map(NOT_WORK.fullmatch, p.relative_to(top).parts))]
        paths = [p for p in paths if p.stem != "playground"] or paths
        own = [read(top.name, path) for path in paths]
        for each in own:
            if not each.cells or sum(other.lesson == each.lesson for other in own) > 1:
                each.notes.insert(0, f"file {each.path.relative_to(top).as_posix()}")
        found += own or [Submission(top.name, top, notes=["the folder holds no notebook"])]
    if not found:
        raise PuzzleError(f"{folder}: there are no notebooks in this folder")
    return found


def code_cells(path: Path) -> list[str]:
    """The source of each code cell. Nothing else in the file is read, so nothing else spoils it."""
    if not path.is_file() or path.stat().st_size > MAX_BYTES:
        raise ValueError(f"it is not a file of at most {MAX_BYTES:,} bytes")
    cells = json.loads(path.read_bytes())["cells"]
    return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]


@cache
def shipped_cells(lesson: int) -> frozenset[str]:
    """The cells that the kit wrote, and not the student."""
    return frozenset(c for c in code_cells(notebook_of(lesson)) if "# BEGIN SOLUTION" not in c)


def read(student: str, path: Path) -> Submission:
    """One file, with the lesson that its content is most like."""
    try:
        cells = code_cells(path)
    except (OSError, ValueError, LookupError, TypeError, RecursionError) as error:
        why = f"{type(error).__name__}: {str(error)[:80]}"
        return Submission(
            student, path, notes=[f"{path.name} is damaged, or not a notebook ({why})"]
        )
    code = "\n".join(cells)
    defined = set(re.findall(r"^def (\w+)", code, re.M)) - {"main"}

    def likeness(lesson: int) -> float:
        names = LESSONS[lesson].keys()
        named = len(re.findall(rf"\bLesson\({lesson}\b", code)[:1])
        own = 10 * (len(defined & names) + named) + len(shipped_cells(lesson).intersection(cells))
        return own - len(names - defined) / 10

    lesson = max(LESSONS, key=likeness)
    if likeness(lesson) < 3:
        return Submission(student, path, notes=["it is not one of the lessons"])
    return Submission(student, path, lesson, cells)


def trimmed(source: str, shipped: bool, definitions_only: bool = False) -> str:
    """A cell without the statements that only show something. Every line keeps its number."""
    if source.startswith("result = lesson.check(") and "def " not in source:
        return ""  # a test cell of the nbgrader edition
    try:
        body = ast.parse(source).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return "" if definitions_only else source
    lines = re.split(r"\r\n?|\n", source)
    for node in body:
        shows = isinstance(node, ast.Expr) and shipped and node is body[-1]
        on_lesson = re.match(r"(with )?lesson\.", lines[node.lineno - 1])
        defines = isinstance(node, ast.FunctionDef | ast.ClassDef | ast.Import | ast.ImportFrom)
        own_with = isinstance(node, ast.With) and not shipped
        if shows or (on_lesson and not own_with) or (definitions_only and not defines):
            for i in range(node.lineno - 1, node.end_lineno or 0):
                lines[i] = ""
    return "\n".join(lines)
