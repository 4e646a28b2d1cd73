"""An exercise that a person marks, such as a written answer or a plot."""

from dataclasses import dataclass
from typing import Any, ClassVar

from ..running.pieces import holding
from .function import FunctionKind
from .kind import Kind, Workspace


@dataclass(frozen=True)
class WrittenKind(FunctionKind):
    """It has no cases, and a kernel has nothing of it to find."""

    is_called: ClassVar[bool] = False
    is_helper: ClassVar[bool] = False

    def find(self, name: str, workspace: Workspace) -> Any:
        return holding(name, None, {})

    def to_write(self, name: str) -> str:
        return f"Not tried: nothing is written for {name}."

    def unchecked(self, name: str, work: Any) -> str:
        return f"Your instructor marks {name}. Run its cell, and save the notebook."


WRITTEN: Kind = WrittenKind()
