"""Run a student's notebook a statement at a time, and keep its variables after each cell."""

import sys
import traceback
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from types import CodeType, ModuleType
from typing import Any

from ..errors import MACHINE
from ..kinds.kind import Kind, Workspace
from ..running.errors import describe
from ..running.inert import Inert
from ..running.kit import is_learner_code
from ..running.pieces import header_of
from ..running.source import names_in
from .cell_parts import ANY_NAME, Statement, cut
from .lacks import lack_in

CHECKS = {"check", "exercise"}
Names = dict[str, Any]


@dataclass(frozen=True)
class Cell:
    """One code cell."""

    statements: list[Statement]
    is_shipped: bool  # It came with the lesson, and the student did not write it.
    source: str


class NotebookRun:
    """A notebook's variables, now and after each of its cells."""

    def __init__(self) -> None:
        self.cells: dict[int, Cell] = {}
        self.moments: dict[int, Names] = {}  # by cell
        self.kinds: Mapping[str, Kind] = {}  # of the exercises that are not called
        self.checked: dict[str, Any] = {}  # the work on each of those, as it was at its last check
        self.read_later: set[str] = set()  # by the bodies of functions
        self.lacking: dict[str, str] = {}  # for a name that was not made, what this computer lacks
        self.stopped: dict[str, str] = {}  # the error in a statement that was to make a name
        self.module = ModuleType("__main__")
        self.names: Names = vars(self.module)
        self.names |= {
            "get_ipython": self.ipython,
            "exit": sys.exit,
            "quit": sys.exit,
            "display": Inert(),
        }

    @cached_property
    def loop(self) -> Any:
        import asyncio  # It is slow to load, and few notebooks need it.

        return asyncio.Runner()

    def ipython(self) -> Any:
        """IPython is slow to load, so it waits until a cell has more than Python in it."""
        from IPython.core.interactiveshell import InteractiveShell

        return InteractiveShell.instance(user_ns=self.names)

    def read(self, number: int, source: str, is_shipped: bool) -> list[dict[str, Any]]:
        """Keep what compiles in a cell, and give the errors in the rest."""
        found = cut(source, f"<cell {number}>", self.ipython)
        # A program would wait for what is to be typed, so only its own check runs it.
        is_program = header_of(source) in self.kinds
        statements = [each for each in found.statements if each.defines or not is_program]
        self.cells[number] = Cell(statements, is_shipped, source)
        constants = (each for statement in found.statements for each in statement.code.co_consts)
        self.read_later.update(
            *(names_in(each) for each in constants if isinstance(each, CodeType))
        )
        return list(map(vars, found.errors))

    def workspace(self, last: int | None = None) -> Workspace:
        """The notebook as it is now, with its cells up to the `last`."""
        cells = [cell.source for at, cell in self.cells.items() if last is None or at <= last]
        return Workspace(self.names, cells=cells)

    def plan(self, is_whole: bool) -> list[tuple[int, int]]:
        """The cell of each statement that is to be run, and its place there."""
        wanted = statements_wanted(list(self.cells.values()))
        return [
            (number, place)
            for number, cell in self.cells.items()
            for place, statement in enumerate(cell.statements)
            if is_whole or statement in wanted
        ]

    def run(self, number: int, place: int) -> str:
        """Run one statement by itself, and name any error that is worth a note."""
        cell = self.cells[number]
        statement = cell.statements[place]
        try:
            if "lesson" in statement.reads and CHECKS & set(statement.code.co_names):
                for name in self.kinds.keys() & set(statement.code.co_consts):
                    self.checked[name] = self.kinds[name].find(name, self.workspace(number))
            self.execute(statement)
        except BaseException as error:
            if isinstance(error, OSError) and error.errno in MACHINE:
                raise
            self.note_what_it_lacks(statement, error)
            self.stopped |= dict.fromkeys(statement.makes, describe(error))
            if not cell.is_shipped and not isinstance(error, NotImplementedError | EOFError):
                return type(error).__name__
        finally:
            self.moments[number] = self.worth_keeping()
        return ""

    def execute(self, statement: Statement) -> None:
        waiting = eval(statement.code, self.names)
        if waiting is not None:  # It has an `await`, which a kernel allows.
            self.loop.run(waiting)
        for name in statement.makes - {ANY_NAME}:
            self.lacking.pop(name, None)
            self.stopped.pop(name, None)

    def note_what_it_lacks(self, statement: Statement, error: BaseException) -> None:
        """A name may be missing because this computer lacks what the student's had."""
        needed = statement.reads | ({ANY_NAME} if isinstance(error, NameError) else set())
        inherited = [self.lacking[name] for name in sorted(needed & self.lacking.keys())]
        own = lack_in(type(error).__name__, "".join(map(str, error.args[:1])))
        for why in filter(None, [own or broken_library(error), *inherited]):
            self.lacking |= dict.fromkeys(statement.makes, why)

    def sources_of(self, name: str) -> set[str]:
        """The names that go into a variable, however many statements lie between."""
        found = {name}
        for cell in reversed(self.cells.values()):
            for statement in reversed(cell.statements):
                found |= statement.reads if statement.makes & found else set()
        return found - {name}

    def error_in(self, name: str) -> str:
        return self.stopped.get(name, "")

    def worth_keeping(self) -> Names:
        """The functions, and what any function reads. Other old values would fill the memory."""
        names = self.names.items()
        return {name: value for name, value in names if callable(value) or name in self.read_later}


def broken_library(error: BaseException) -> str:
    """Whether it came from a package's own lines, as that was being imported."""
    for frame, _ in traceback.walk_tb(error.__traceback__):
        if frame.f_code.co_name == "<module>" and not is_learner_code(frame.f_code):
            name = frame.f_globals.get("__name__")
            return f"the grader cannot import {name}, which raises {type(error).__name__}"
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
