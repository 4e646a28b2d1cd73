"""Whether the kernel still has something that the learner has replaced in the notebook."""

import ast
import re
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from textwrap import dedent
from typing import Any

from ..course.cells import UNREADABLE, read_code
from ..running.bindings import names_made, names_made_by
from ..running.errors import learner_frames
from ..running.magics import tree_of
from ..running.pieces import header_of

FAILED = (
    "the latest version of `{}` did not run, because its cell has an error. Mend that cell, run "
    "it, and try again."
)
NOT_RUN = "you have edited `{}` since its cell last ran. Run that cell, and try again."
LEFT_OVER = (
    "`{}` is left over from code that you have since renamed or taken out, and a restart would "
    "lose it. If it is still needed, check how its name is spelt, and run the cell that makes it."
)
EMPTY_TOP = re.compile(r"(?:[ \t]*\n)*")  # IPython drops it.
# A `def`, though its first word may be misspelt or missing, or its name split; or a named lambda.
DEFINED = re.compile(
    r"^ {0,3}(?:(?:def\w*|de|df|dfe|edf|fun\w*) +(\w+(?:[ -]\w+(?=[\w -]*\())*)"
    r"|(\w+) *(?:\([\w, ]*\) *:(?=.*\n\s+\S)|= *lambda\b))",
    re.I | re.M,
)
OTHERS = re.compile(r"^(?:class +(\w+)|(\w+) *=(?!=))", re.I | re.M)  # a class, or a variable


@dataclass(frozen=True)
class CellRun:
    """One run of one cell."""

    source: str
    cell_id: str | None  # Not every front end gives one.
    at: float

    def is_of_the_cell_of(self, other: "CellRun") -> bool:
        return bool(self.cell_id) and self.cell_id == other.cell_id


@dataclass(frozen=True)
class Outdated:
    """A value that a run should have replaced."""

    value: Any
    run: CellRun
    says: str


@dataclass(frozen=True)
class Saved:
    """A notebook's file. It is read once, and only if that is needed."""

    file: Path

    @cached_property
    def cells(self) -> dict[str, set[str]]:
        """Each code cell, with the names that it makes."""
        return {cell: made_in(cell) for cell in map(dedent, read_code(self.file))}

    def since(self, run: CellRun) -> dict[str, set[str]]:
        """Its cells, if it has been saved since then."""
        with suppress(*UNREADABLE):
            return self.cells if self.file.stat().st_mtime > run.at else {}
        return {}


class Versions:
    """Which run of which cell made each name."""

    def __init__(self, names: dict[str, Any]) -> None:
        self.names = names  # the notebook's
        self.makers: dict[str, CellRun] = {}
        self.outdated: dict[str, Outdated] = {}
        self.run = CellRun("", None, 0)  # the latest
        self.makers_before: dict[str, CellRun] = {}  # that run
        self.values_before: dict[str, Any] = {}

    def begin(self, source: str, cell_id: str | None) -> None:
        """Take it that the cell will run to its end, since a check may be in it."""
        self.run = run = CellRun(dedent(source), cell_id, time.time())
        self.makers_before = dict(self.makers)
        self.values_before = {name: self.names.get(name) for name in self.makers}
        made = made_in(run.source)
        self.outdated = {
            name: each
            for name, each in self.outdated.items()
            if name not in made and not run.is_of_the_cell_of(each.run)
        }
        self.mark(self.made_before() - made, LEFT_OVER)
        self.makers |= dict.fromkeys(made, run)

    def end(self, syntax_error: BaseException | None, crash: BaseException | None) -> None:
        """Take back what the cell did not make after all."""
        source = self.run.source
        for name, value in self.values_before.items():
            if self.makers[name] is not self.run and self.names.get(name) is not value:
                del self.makers[name]  # It was made in a way that we cannot see, as by %run.
        self.values_before = {}  # A cell can end twice, as under %%capture.
        if syntax_error:  # IPython may yet have run the top of the cell.
            self.mark(made_in(source) | self.made_before(), FAILED)
        elif crash:
            self.mark(unmade(source, crash), FAILED)
        for name in [name for name in self.outdated if self.makers.get(name) is self.run]:
            del self.makers[name]
            self.makers |= {name: self.makers_before[name]} if name in self.makers_before else {}

    def made_before(self) -> set[str]:
        """The names that an earlier run of the latest cell made."""
        makers = self.makers_before.items()
        return {name for name, maker in makers if self.run.is_of_the_cell_of(maker)}

    def mark(self, names: set[str], says: str) -> None:
        for name in names & self.names.keys():
            self.outdated[name] = Outdated(self.names[name], self.run, says)

    def reasons(self, names: Iterable[str], notebook: Path) -> Iterator[str]:
        """What to say of each of these that is not the learner's latest."""
        saved = Saved(notebook)
        for name in names:
            maker = self.makers.get(name)
            cells = saved.since(maker) if maker else {}
            versions = [version_of(name, each) for each, made in cells.items() if name in made]
            is_saved = bool(maker and version_of(name, maker.source) in versions)
            old = self.outdated.get(name)
            if old and old.value is self.names.get(name):
                has_moved = old.says == LEFT_OVER and is_saved and old.run.source in cells
                yield from () if has_moved else [old.says.format(name)]
            elif cells and not is_saved:
                yield (NOT_RUN if versions else LEFT_OVER).format(name)


def made_in(cell: str) -> set[str]:
    """The names that a cell makes or, if it does not parse, that it is meant to."""
    if statements := tree_of(cell).body:
        names = {name for each in statements for name in bound_by(each)}
    else:
        found = [*DEFINED.finditer(cell), *OTHERS.finditer(cell)]
        names = {re.sub("[ -]", "_", each[1] or each[2]) for each in found}
    return names | ({header_of(cell)} - {""})


def bound_by(statement: ast.stmt) -> set[str]:
    """The names that it gives values, in any way, such as by an import or under an `if`."""
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return {statement.name}
    return {name for node in ast.walk(statement) for name in names_made_by(node)}


def unmade(cell: str, error: BaseException) -> set[str]:
    """The names that a cell had still to make when it crashed."""
    top = EMPTY_TOP.match(cell)
    stopped_at = next((line for _, line in learner_frames(error)), 0)
    stopped_at += top[0].count("\n") if top else 0
    later = (each for each in tree_of(cell).body if (each.end_lineno or 0) >= stopped_at)
    return {name for each in later for name in bound_by(each)}


def version_of(name: str, cell: str) -> list[str]:
    """The statements that make or fill a name, without their comments and their layout."""
    is_whole = header_of(cell) == name
    own = (e for e in tree_of(cell).body if is_whole or name in bound_by(e) | names_made(e))
    return [ast.dump(each) for each in own]
