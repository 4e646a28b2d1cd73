"""The `wordsearch` command."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from labtutor.commands.main import exit_status
from labtutor.commands.teaching import course_of

from ..errors import PuzzleError
from .options import KIT, command_line

if TYPE_CHECKING:
    from labtutor.course.course import Course

__all__ = ["command_line", "main", "the_course"]


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    return exit_status(command_line(), argv, PuzzleError)


def the_course(file: Path | None = None) -> "Course":
    """The word search course, as an instructor's file changes it."""
    return course_of(KIT, file)
