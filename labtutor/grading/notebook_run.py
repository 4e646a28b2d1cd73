"""Run a student's notebook a statement at a time, and keep its variables after each cell."""

import sys
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any
from unittest.mock import MagicMock

from ..submissions.download import MACHINE
from .cell_parts import CellError, Statement, cut
from .job import CELL, Events

Names = dict[str, Any]


@dataclass(frozen=True)
class Cell:
    """One code cell."""

    number: int
    statements: list[Statement]
    is_shipped: bool  # The kit wrote it, and not the student.


class NotebookRun:
    """A notebook's variables, now and after each of its cells."""

    def __init__(self, events: Events) -> None:
        self.events = events
        self.moments: list[Names] = []
        self.errors: dict[int, list[CellError]] = {}  # in how each cell is written
        self.names: Names = {
            "__name__": "__main__",
            "get_ipython": self.ipython,
            "exit": sys.exit,
            "quit": sys.exit,
            "display": MagicMock(),
        }

    def ipython(self) -> Any:
        """IPython is slow to load, so it waits until a cell has more than Python in it."""
        from IPython.core.interactiveshell import InteractiveShell

        return InteractiveShell.instance(user_ns=self.names)

    def run_cells(self, sources: list[str], shipped: Collection[str]) -> None:
        """Run the student's statements, and those of the lesson's own that they depend on."""
        # By the line, since an earlier edition may have had the same code in other cells.
        given = {line for source in shipped for line in source.splitlines()} | {""}
        cells = [
            Cell(number, self.statements(number, source), {*source.splitlines()} <= given)
            for number, source in enumerate(sources, 1)
        ]
        wanted = statements_wanted(cells)
        for cell in cells:
            for index, statement in enumerate(cell.statements):
                if statement in wanted and self.events.may_begin(f"{CELL} {cell.number}/{index}"):
                    self.run(statement, cell)
            self.moments.append(dict(self.names))

    def statements(self, number: int, source: str) -> list[Statement]:
        """What compiles in a cell. To read it is a step, since even that can end Python."""
        if not self.events.may_begin(f"reading {CELL} {number}"):
            return []
        found = cut(source, f"<cell {number}>", self.ipython)
        self.errors[number] = found.errors
        firsts = {error.kind: error for error in reversed(found.errors)}
        for error in reversed(firsts.values()):
            self.events.raised(number, error)
        return found.statements

    def run(self, statement: Statement, cell: Cell) -> None:
        """Run one statement by itself, so that its failure costs only what depends on it."""
        try:
            exec(statement.code, self.names)
        except BaseException as error:
            if isinstance(error, OSError) and error.errno in MACHINE:
                raise
            if not cell.is_shipped and not isinstance(error, NotImplementedError):
                self.events.raised(cell.number, CellError(type(error).__name__))


def statements_wanted(cells: list[Cell]) -> set[Statement]:
    """The student's statements, and those that make or change a variable that they use."""
    wanted = {each for cell in cells if not cell.is_shipped for each in cell.statements}
    used = {name for each in wanted for name in each.reads}
    for cell in reversed(cells):
        # A cell may make a list in one statement, and then fill it in another.
        made = {name for each in cell.statements for name in each.makes}
        for each in reversed(cell.statements):
            if made & used & set(each.code.co_names):
                wanted.add(each)
                used |= each.reads
    return wanted
