"""An exercise that is a cell, or a Python file, which is run from its top."""

from dataclasses import dataclass
from typing import Any, ClassVar

from ..files.read import read_text
from ..observing.scenario import Use
from ..running.errors import NOT_TRIED
from ..running.kit import TUTOR
from ..running.pieces import as_program, header_of, raising
from .function import FunctionKind
from .kind import Workspace


@dataclass(frozen=True)
class ScriptKind(FunctionKind):
    """Its cell has the line `# Exercise: NAME`. If NAME ends in .py, that file comes first."""

    blank: frozenset[str] = frozenset()  # the lines of code in its cell, as that is handed out
    use: ClassVar[Use] = Use.RUN
    is_called: ClassVar[bool] = False
    is_helper: ClassVar[bool] = False

    def find(self, name: str, workspace: Workspace) -> Any:
        sources = [cell for cell in workspace.cells if header_of(cell) == name]
        file = workspace.host.folder / name
        if file.suffix == ".py" and file.is_file() and not workspace.is_answer:
            sources.append(read_text(file))
        if not sources:
            return None
        source = sources[-1]
        if code_lines(source) <= self.blank | {"pass"}:
            return raising(name, NotImplementedError(self.to_write(name)))
        place = f"<{name} {hash(source)}>"
        place = str(TUTOR / place) if workspace.is_answer else place
        return as_program(name, source, place, workspace.variables)

    def to_write(self, name: str) -> str:
        cell = f"the cell that has the line `# Exercise: {name}`"
        return f"{NOT_TRIED} write your program in {cell}, and run it."


def code_lines(source: str) -> frozenset[str]:
    lines = map(str.strip, source.splitlines())
    return frozenset(line for line in lines if line and not line.startswith("#"))
