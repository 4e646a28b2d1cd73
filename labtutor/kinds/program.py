"""An exercise that is a whole program: it is started on a case's files, and its output counts."""

import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ..observing.cases import Case, File
from ..observing.observation import Observation, Raised
from ..running.guard import Run
from ..running.host import Host
from ..running.programs import built, ran
from ..running.ran import Ran
from . import texts
from .contract import Contract
from .function import FunctionKind
from .kind import Kind, Limits, Observed, Workspace

Start = Callable[..., tuple[list[str], str]]  # a case's values, to arguments and standard input


def as_arguments(*values: Any) -> tuple[list[str], str]:
    """The usual start: each value is an argument, and nothing is typed."""
    return list(map(str, values)), ""


@dataclass(frozen=True)
class Command:
    """A program that is ready to run, and one way to start it. Each run is made only once."""

    words: Sequence[str]
    scratch: Path
    host: Host
    files: Sequence[str] = ()  # a name for each file in a case
    start: Start = as_arguments
    done: dict[object, Ran] = field(default_factory=dict)

    def new_folder(self) -> Path:
        """A folder in which no earlier run can have left a link to some other file."""
        return Path(tempfile.mkdtemp(dir=self.scratch))

    def inputs(self, case: Case, folder: Path) -> tuple[list[str], str]:
        """The arguments and the input for a case, whose files are written in `folder`."""
        names = iter(self.files)
        given = []
        for value in case.values:
            if isinstance(value, File):
                path = folder / next(names)
                path.write_bytes(value.encode())
                value = self.host.name_for(path)
            given.append(value)
        return self.start(*given)

    def run(self, case: Case) -> Ran:
        if (key := (self.start, repr(case.values))) not in self.done:
            arguments, typed = self.inputs(case, self.new_folder())
            self.done[key] = ran([*self.words, *arguments], typed, self.host)
        return self.done[key]

    @property
    def stops(self) -> int:
        """How many of its runs had to be stopped."""
        return sum(bool(each.stopped) for each in list(self.done.values()))


class ProgramKind(FunctionKind):
    """Each run is a process of its own, under the limits that `running.programs` keeps."""

    def find(self, name: str, workspace: Workspace) -> Any:
        """A source file is compiled first. If that fails, `Unbuilt` is raised."""
        given = workspace.program
        words = (
            built(given, workspace.scratch, workspace.host) if isinstance(given, Path) else given
        )
        return Command(words, workspace.scratch, workspace.host)

    def observe(self, work: Any, case: Case, contract: Contract, limits: Limits) -> Observed:
        did = work.run(case)
        raised = None
        if did.stopped:  # What it said before that may name its loop.
            said = f"{did.errors.rstrip()}\nIt {did.stopped}.".lstrip()
            raised = Raised("Crash", said, stop=did.stopped)
        elif did.crashed:
            raised = Raised("Crash", did.errors or did.output)
        return Observed(Observation(printed=did.output, stderr=did.errors, raised=raised), Run())

    def compared(
        self, observation: Observation, expected: Any, case: Case, contract: Contract
    ) -> Any:
        return observation.raised or observation.printed

    def difference(self, expected: Any, got: Any) -> str:
        return texts.output_difference(expected, got)


PROGRAM: Kind = ProgramKind()
