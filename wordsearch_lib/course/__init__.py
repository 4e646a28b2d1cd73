"""The course: exercises and their checks, the editions of the lessons, and grading."""

from ..files.shipped import puzzle_file, scratch_file
from .counting import count_work
from .exercise import Exercise, Mistake
from .feedback import Result
from .lesson import Lesson

__all__ = ["Exercise", "Lesson", "Mistake", "Result", "count_work", "puzzle_file", "scratch_file"]
