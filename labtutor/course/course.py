"""A course is a value: its subject, and its lessons."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from pathlib import Path
from random import Random
from typing import Any

from ..errors import InputError
from ..judging.exercise import Exercise
from ..judging.program import Program
from ..judging.subject import Subject
from .answers import Answer

SECONDS = 5  # for a `lesson.trying()` block, unless the lesson's texts say more
COURSE_FILE = "course.toml"  # its name in a handout, whatever the instructor calls it


@dataclass(frozen=True)
class Unit:
    """One lesson."""

    notebook: Path  # the worked edition
    exercises: Mapping[str, Exercise]
    questions: Mapping[str, Any] = field(default_factory=dict)
    answers: Sequence[Answer] = ()  # its own, after the earlier lessons'
    script: Mapping[str, Any] = field(default_factory=dict)  # its program's file name and ending
    program: Callable[[Exercise, Random], Program] | None = None  # what is asked, given `main`
    seconds: int = SECONDS  # of processor time, for a `lesson.trying()` block
    # What a course file adds.
    points: Mapping[str, float] = field(default_factory=dict)  # for each exercise that counts
    due: date | None = None
    is_custom: bool = False  # Its notebook is.
    files: Sequence[str] = ()  # modules and data that it needs, by their paths from the course file
    added: Sequence[str] = ()  # the names of their exercises


@dataclass(frozen=True)
class Course:
    """The lessons by number, and their subject."""

    folder: Path | None = None  # of the kit's lessons, if it has any; another process loads them
    subject: Subject = Subject()
    lessons: Mapping[int, Unit] = field(default_factory=dict)
    extras: Sequence[Path] = ()  # notebooks that are no lesson
    title: str = ""
    summary: str = ""
    file: Path | None = None  # the course file, if there is one

    def points(self, number: int) -> Mapping[str, float]:
        """The points for each exercise that counts."""
        return self.lessons[number].points or dict.fromkeys(self.lessons[number].exercises, 1)

    @property
    def notebooks(self) -> list[Path]:
        """The lessons' notebooks, and the others beside them."""
        return [*(unit.notebook for unit in self.lessons.values()), *self.extras]

    def own_files(self, lessons: Iterable[int]) -> dict[str, Path]:
        """The course file and what these lessons need beside it, by their names in a handout."""
        if not self.file:
            return {}
        names = [name for number in lessons for name in self.lessons[number].files]
        return {COURSE_FILE: self.file} | {name: self.file.parent / name for name in names}

    @property
    def with_programs(self) -> list[int]:
        """The lessons that end in a whole program."""
        return [number for number, unit in self.lessons.items() if unit.program]

    def program(self, number: int, seed: int = 0) -> Program:
        """What is asked of a lesson's whole program."""
        unit = self.lessons.get(number)
        if not unit or not unit.program:
            known = ", ".join(map(str, self.with_programs))
            advice = f" Try one of: {known}" if known else ""
            raise InputError(f"lesson {number} has no program.{advice}")
        program = unit.program(unit.exercises["main"], Random(seed))
        return replace(program, parts=list(unit.exercises))

    def in_reach(self, number: int) -> dict[str, Exercise]:
        """The exercises that a function of this lesson may call: earlier ones, then its own."""
        if self.lessons[number].is_custom:  # A name in it may mean something else in another.
            return dict(self.lessons[number].exercises)
        found: dict[str, Exercise] = {}
        ours = {n: unit for n, unit in self.lessons.items() if not unit.is_custom}
        for own in (unit.exercises for n, unit in ours.items() if n <= number):
            found = {name: each for name, each in found.items() if name not in own} | dict(own)
        return found
