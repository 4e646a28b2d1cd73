"""Run a student's notebook a statement at a time, and keep its variables after each cell."""

import sys
from dataclasses import dataclass
from typing import Any
from unittest.mock import MagicMock

from ..errors import MACHINE
from .cell_parts import Statement, cut

Names = dict[str, Any]


@dataclass(frozen=True)
class Cell:
    """One code cell."""

    statements: list[Statement]
    is_shipped: bool  # It came with the lesson, and the student did not write it.


class NotebookRun:
    """A notebook's variables, now and after each of its cells."""

    def __init__(self) -> None:
        self.cells: dict[int, Cell] = {}
        self.moments: dict[int, Names] = {}  # by cell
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

    def read(self, number: int, source: str, is_shipped: bool) -> list[dict[str, Any]]:
        """Keep what compiles in a cell, and give the errors in the rest."""
        found = cut(source, f"<cell {number}>", self.ipython)
        self.cells[number] = Cell(found.statements, is_shipped)
        return list(map(vars, found.errors))

    def plan(self) -> list[tuple[int, int]]:
        """The cell of each statement that is to be run, and its place there."""
        wanted = statements_wanted(list(self.cells.values()))
        return [
            (number, place)
            for number, cell in self.cells.items()
            for place, statement in enumerate(cell.statements)
            if statement in wanted
        ]

    def run(self, number: int, place: int) -> str:
        """Run one statement by itself, and name any error that is worth a note."""
        cell = self.cells[number]
        try:
            exec(cell.statements[place].code, self.names)
        except BaseException as error:
            if isinstance(error, OSError) and error.errno in MACHINE:
                raise
            if not cell.is_shipped and not isinstance(error, NotImplementedError):
                return type(error).__name__
        finally:
            self.moments[number] = dict(self.names)
        return ""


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
