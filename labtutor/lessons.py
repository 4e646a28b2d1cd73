"""What the notebooks and the modules of an instructor's own course import."""

from .errors import InputError
from .judging.exercise import Exercise, Mistake
from .notebook.lesson import Lesson
from .notebook.result import Result

__all__ = ["Exercise", "InputError", "Lesson", "Mistake", "Result"]
