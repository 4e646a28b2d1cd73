"""What the grader asks of a worker, and the events that the worker tells it.

Both are files in one folder. A worker adds a line of JSON to the events before each step and after
each result. If a step ends or hangs the worker, the grader starts another that skips it.
"""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from ..explaining.feedback import Feedback
from .cell_parts import CellError

JOB_FILE = "job"
EVENTS_FILE = "events"

# The steps that the grader must know by name.
START = "start"
PROGRAM = "the program"
CELL = "code cell"
DONE = ""

# Why an exercise was not tried. Any reason but the first asks for a person's eye.
UNDEFINED = "it is not defined"
BORROWED = "it comes from the kit"


@dataclass(frozen=True)
class Job:
    """One start on a submission."""

    path: str
    is_program: bool
    lesson: int
    course_folder: str | None
    course_file: str | None
    seed: int
    unmarked: list[str]  # the exercises that are left
    skipped: dict[str, str]  # how each step ended an earlier worker

    def save(self, folder: Path) -> None:
        """Leave it where a worker will look, with no events yet."""
        (folder / JOB_FILE).write_text(json.dumps(asdict(self)), encoding="utf-8")
        (folder / EVENTS_FILE).touch()


def read_job(folder: Path) -> Job:
    """The job that the grader left in a folder."""
    return Job(**json.loads((folder / JOB_FILE).read_bytes()))


class Events:
    """The worker's end of the file of events."""

    def __init__(self, folder: Path, job: Job) -> None:
        self.file = (folder / EVENTS_FILE).open("a", encoding="utf-8", buffering=1)
        self.skipped = job.skipped

    def tell(self, **event: Any) -> None:
        """Add one event."""
        print(json.dumps(event), file=self.file)

    def may_begin(self, step: str) -> bool:
        """Announce a step, unless it is one to skip."""
        if step in self.skipped:
            return False
        self.tell(step=step)
        return True

    def mark(self, name: str, verdict: Feedback) -> None:
        """Tell the verdict on an exercise, or on a program's check."""
        self.tell(name=name, mark=vars(verdict))

    def raised(self, cell: int, error: CellError) -> None:
        """Tell of an error in a cell."""
        self.tell(note=f"{CELL} {cell} raised {error}")


def is_in_a_cell(told: bytes) -> bool:
    """Whether the latest step among these events runs a notebook's statement."""
    return told.rpartition(b'{"step": "')[2].startswith(CELL.encode())
