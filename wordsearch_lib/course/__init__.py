"""The lessons as data, and what a notebook asks of them."""

from ..checker.exercise import Exercise, Mistake
from ..checker.work import count_work
from ..files.shipped import puzzle_file, scratch_file
from .feedback import Result
from .lesson import Lesson

__all__ = ["Exercise", "Lesson", "Mistake", "Result", "count_work", "puzzle_file", "scratch_file"]
