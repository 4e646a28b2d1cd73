"""One thing that a student handed in, and its marks."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from ..course.cells import Cell
from ..files.scratch import scratch_file
from ..notebook.result import Note, Result, program_report
from .owners import Owners

PROGRAM_SUFFIXES = (".py", ".java")
NO_CELLS = '{"cells": []}'


@dataclass
class Submission:
    """One notebook or program, or what one student handed in that is neither; and its marks."""

    student: str  # the name at the top of the download
    file: str
    path: Path
    lesson: int | None = None
    points: Mapping[str, float] = field(default_factory=dict)  # for each exercise or named check
    notes: list[str] = field(default_factory=list)  # for the instructor
    told: list[str] = field(default_factory=list)  # those that are for the student too
    beside: dict[str, Path] = field(default_factory=dict)  # the files that it may use
    marks: dict[str, Result] = field(default_factory=dict)
    held: dict[str, str] = field(default_factory=dict)  # why each of these gets no mark yet
    written: dict[str, list[Cell]] = field(default_factory=dict)  # the answers that a person marks
    has_no_notebook: bool = False  # It is only the files that some of a lesson's exercises ask for.
    owners: Owners = Owners()
    work: str = ""  # a digest of what was handed in
    doubtful: bool = False  # It is flagged for review.
    failed: bool = False  # There was a grader error, so it has no mark.

    @property
    def keys(self) -> tuple[str, ...]:
        """The ids of its students on the roster; or else its name, which is nobody's id."""
        return self.owners.ids or (self.student,)

    @property
    def score(self) -> float:
        return sum(map(self.earned, self.points))

    def earned(self, name: str) -> float:
        return self.points[name] * self.marks[name].earned if name in self.marks else 0

    @property
    def waiting(self) -> list[str]:
        """The exercises that get no mark until a person gives one."""
        return [*self.held, *(name for name, cells in self.written.items() if cells)]

    @property
    def notebook(self) -> Path:
        return Path(scratch_file(NO_CELLS)) if self.has_no_notebook else self.path

    @property
    def out_of(self) -> float:
        return sum(self.points.values())

    @property
    def is_program(self) -> bool:
        return self.path.suffix.lower() in PROGRAM_SUFFIXES and not self.has_no_notebook

    @property
    def program_report(self) -> Note:
        return Note(program_report(list(self.marks.values())))

    def note(self, note: str, *, tell: bool = False) -> None:
        """Add a note. Only the instructor sees it, unless it is one to `tell` the student."""
        if note not in self.notes:
            self.notes.append(note)
            self.told += [note] * tell

    def flag(self, note: str, *, tell: bool = False) -> None:
        """Add a note, and flag the work for review."""
        self.note(note, tell=tell)
        self.doubtful = True
