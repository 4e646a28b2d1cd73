"""What every kind of exercise must say. Nothing outside a kind asks which one it has."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Protocol

from ..observing.cases import Case
from ..observing.observation import Observation
from ..observing.plain import Tolerance
from ..observing.scenario import Use
from ..running.guard import MAX_LINES, MAX_SECONDS, Run
from ..running.host import Host
from .contract import Contract


@dataclass(frozen=True)
class Workspace:
    """Where a learner's work may be."""

    variables: Mapping[str, Any] = field(default_factory=dict)  # of a notebook
    program: Path | Sequence[str] = ()  # a source file, or a command
    scratch: Path = Path()  # a folder in which to build it
    host: Host = field(default_factory=Host)
    cells: Sequence[str] = ()  # that the notebook has run, oldest first
    is_answer: bool = False  # It is the course's own.


@dataclass(frozen=True)
class Limits:
    """How one case is run."""

    quiet: Collection[str] = ()  # the functions whose output is not the exercise's own
    lines: int = MAX_LINES
    seconds: float = MAX_SECONDS
    since: int = 0  # the bytes in use, from which its memory counts


@dataclass(frozen=True)
class Observed:
    """An observation, and the run behind it, which only the same process can look into."""

    observation: Observation
    run: Run


class Kind(Protocol):
    """A kind of exercise."""

    def find(self, name: str, workspace: Workspace) -> Any:
        """The learner's work on the exercise of this name, or None."""

    def observe(self, work: Any, case: Case, contract: Contract, limits: Limits) -> Observed:
        """What the work does on a case."""

    def compared(
        self, observation: Observation, expected: Any, case: Case, contract: Contract
    ) -> Any:
        """The part of an observation that must equal what is `expected`."""

    def difference(self, expected: Any, got: Any) -> str:
        """Where the two first differ, in words."""

    @property
    def use(self) -> Use:
        """What a scenario does with the work."""

    @property
    def is_called(self) -> bool:
        """Whether other code calls it, so that it has results to return, and versions to try."""

    @property
    def is_helper(self) -> bool:
        """Whether the right answer can stand in for it, when another exercise is marked."""

    def as_expected(
        self, name: str, answer: Observation, case: Case, within: Tolerance
    ) -> Observation:
        """What may be known of the answer's observation."""

    def to_write(self, name: str) -> str:
        """What to say if the work is as it was handed out, or is not there."""

    def unchecked(self, name: str, work: Any) -> str:
        """What to say of work that has no cases but hidden ones."""
