"""The exercises that a worked notebook declares with `lesson.exercise`. It is run to find them."""

import ast
import io
import os
import warnings
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from typing import Any

from ..judging.exercise import Exercise
from ..judging.subject import Subject
from ..kinds.contract import trusted_run
from ..kinds.kind import Workspace
from ..running.bindings import names_read
from ..running.errors import describe
from ..running.inert import Inert
from ..running.magics import tree_of
from ..running.pieces import DEFINITIONS, header_of
from ..running.source import compiled
from .answers import from_notebook, new_names, placed
from .cells import DECLARES, Cell, has_solution, read_for_editing
from .course import Unit
from .exercises import completed, try_out
from .solution_cells import places_of_answer, reading_of

SKIPPED = "skip-execution"  # the tag by which Jupyter's own tools pass a cell over
OWN_CELL = "give lesson.exercise a cell of its own, since students do not get that cell"


class Listener(Inert):
    """Stands for `lesson`. All that it does is to hear of exercises."""

    def __init__(self, hear: Callable[[Exercise], None]) -> None:
        self.hear = hear

    def exercise(self, name: str, *parts: Any, **options: Any) -> None:
        self.hear(declared(name, *parts, **options))


def declared(name: Any, *parts: Any, **options: Any) -> Exercise:
    """What `lesson.exercise` is given. Its answer is still to be found."""
    if not isinstance(name := getattr(name, "__name__", name), str):
        raise ValueError("lesson.exercise takes a name first, in quotes")
    return Exercise(from_notebook(name), *parts, **options)


@dataclass
class Reader:
    """Runs one worked notebook, as far as its last exercise."""

    unit: Unit
    subject: Subject
    sources: list[str] = field(default_factory=list)  # of the code cells so far
    place: int = 0  # of the cell that is running

    def read(self, cells: Sequence[Cell]) -> Unit:
        """The lesson, with its notebook's exercises."""
        last = max(at for at, cell in enumerate(cells) if declares(cell))
        with new_names() as self.names, unattended():
            self.names |= {"lesson": Listener(self.hear), "display": Inert()}
            for self.place, cell in enumerate(cells[: last + 1]):
                if cell.is_code and SKIPPED not in cell.tags:
                    self.run_cell(cell)
        return with_written_answers(self.unit)

    def run_cell(self, cell: Cell) -> None:
        """An error matters only in an answer or an exercise. Another cell may mean to raise."""
        self.sources.append(cell.source)
        statements = tree_of(cell.source).body
        where = f"{self.unit.notebook.name}, {cell}"
        if declares(cell) and (has_solution(cell.source) or not statements):
            raise ValueError(f"{where}: {OWN_CELL if statements else 'it is not Python'}")
        for statement in statements:
            is_put_off = header_of(cell.source) and not isinstance(statement, DEFINITIONS)
            if is_put_off or "Lesson" in names_read(statement):
                continue
            code = compiled(ast.Module([statement], []), placed(cell.source))
            error = trusted_run(exec, [code, self.names]).error
            if error and (declares(cell) or has_solution(cell.source)):
                why = (
                    str(error)
                    if declares(cell) and isinstance(error, ValueError)
                    else describe(error)
                )
                raise ValueError(f"{where}, line {statement.lineno}: {why}")

    def hear(self, exercise: Exercise) -> None:
        unit = self.unit
        if exercise.name in unit.exercises:
            raise ValueError(f"{exercise.name} is already an exercise")
        workspace = Workspace(self.names, cells=self.sources, is_answer=True)
        exercise = completed(exercise, unit, self.subject, workspace)
        try_out(exercise)
        self.unit = replace(
            unit,
            exercises={**unit.exercises, exercise.name: exercise},
            custom_exercises=[*unit.custom_exercises, exercise.name],
            declared={**unit.declared, exercise.name: self.place},
        )


def with_written_answers(unit: Unit) -> Unit:
    """A lesson, with what it takes to find the answers that a person marks."""
    names = [name for name in unit.declared if unit.exercises[name].by_hand]
    if not names:
        return unit
    cells = read_for_editing(unit.notebook).cells
    written = {name: places_of_answer(cells, unit.declared[name]) for name in names}
    for name in (name for name, places in written.items() if not places):
        raise ValueError(f"{unit.notebook.name}: no cell above {name} has a marked solution")
    blank = {place: made.source.strip() for place, made in reading_of(cells).cells.items()}
    return replace(unit, written=written, blank=blank)


def declares(cell: Cell) -> bool:
    return cell.is_code and bool(DECLARES.search(cell.source))


def unattended() -> ExitStack:
    """Nobody is there to type, to close a plot's window, or to read a warning."""
    from unittest.mock import patch  # It is slow to load, and a student's kernel runs no notebook.

    stack = ExitStack()
    stack.enter_context(patch.dict(os.environ, MPLBACKEND="agg"))
    stack.enter_context(patch("sys.stdin", io.StringIO()))
    stack.enter_context(warnings.catch_warnings(action="ignore"))
    return stack
