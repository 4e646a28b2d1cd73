"""Whether the kernel still has something that the learner has replaced in the notebook."""

import ast
import re
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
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
# A `def`, though its first word may be misspelt or missing, or its name split; or a named lambda.
DEFINED = re.compile(
    r"^ {0,3}(?:(?:def\w*|de|df|dfe|edf|fun\w*) +(\w+(?:[ -]\w+(?=[\w -]*\())*)"
    r"|(\w+) *(?:\([\w, ]*\) *:|= *lambda\b))",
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


class Versions:
    """Which run of which cell made each name."""

    def __init__(self, names: dict[str, Any]) -> None:
        self.names = names  # the notebook's
        self.makers: dict[str, CellRun] = {}
        self.outdated: dict[str, Outdated] = {}

    def note(self, result: Any) -> None:
        """Take in what IPython says of a cell that has ended."""
        cell_id = getattr(result.info, "cell_id", None)
        run = CellRun(result.info.raw_cell or "", cell_id, time.time())
        for name, each in list(self.outdated.items()):
            if run.is_of_the_cell_of(each.run):
                del self.outdated[name]
        meant = meant_to_define(run.source)
        earlier = {name for name, own in self.makers.items() if run.is_of_the_cell_of(own)}
        if result.error_before_exec:  # IPython may yet have run the top of it.
            made: set[str] = set()
        else:
            made = made_above(run.source, result.error_in_exec) if result.error_in_exec else meant
        for name in made:
            self.makers[name] = run
            self.outdated.pop(name, None)
        for name in (meant | earlier) - made:
            is_meant = name in meant or bool(result.error_before_exec)
            if name in self.names and (is_meant or not may_make(run.source, name)):
                says = FAILED if is_meant else LEFT_OVER
                self.outdated[name] = Outdated(self.names[name], run, says)

    def reasons(self, names: Iterable[str], notebook: Path) -> Iterator[str]:
        """What to say of each of these that is not the learner's latest."""
        for name in names:
            if (old := self.outdated.get(name)) and old.value is self.names.get(name):
                yield old.says.format(name)
            elif (run := self.makers.get(name)) and (cells := saved_since(run, notebook)):
                versions = [version_of(name, each) for each in cells if may_make(each, name)]
                if version_of(name, run.source) not in versions:
                    yield (NOT_RUN if versions else LEFT_OVER).format(name)


def saved_since(run: CellRun, notebook: Path) -> list[str]:
    """The notebook's cells, if it has been saved since then."""
    with suppress(*UNREADABLE):
        return read_code(notebook) if notebook.stat().st_mtime > run.at else []
    return []


def meant_to_define(cell: str) -> set[str]:
    """The names that a cell defines, or is meant to, though it may not parse."""
    found = [*DEFINED.finditer(cell), *OTHERS.finditer(cell)]
    names = {re.sub("[ -]", "_", each[1] or each[2]) for each in found}
    if statements := tree_of(cell).body:
        names &= {name for each in statements for name in names_made(each)}
    return names | ({header_of(cell)} - {""})


def may_make(cell: str, name: str) -> bool:
    """Whether it does so in any way, such as by an import, or under an `if`."""
    outside = (each for each in tree_of(cell).body if not isinstance(each, ast.FunctionDef))
    nodes = (node for each in outside for node in ast.walk(each))
    return name in meant_to_define(cell) or any(name in names_made_by(each) for each in nodes)


def made_above(cell: str, error: BaseException) -> set[str]:
    """The names that a cell had made, for the last time, when it crashed."""
    stopped_at = next((line for _, line in learner_frames(error)), 0)
    shift = len(cell) - len(cell.lstrip("\n"))  # IPython drops the empty lines on top.
    later = (each for each in tree_of(cell).body if (each.end_lineno or 0) >= stopped_at + shift)
    unmade = {name for each in later for name in meant_to_define(ast.unparse(each))}
    return meant_to_define(cell) - unmade


def version_of(name: str, cell: str) -> list[str]:
    """The statements that make a name, without their comments and their layout."""
    is_whole = header_of(cell) == name
    return [ast.dump(each) for each in tree_of(cell).body if is_whole or name in names_made(each)]
