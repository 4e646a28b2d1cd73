"""What the notebooks and the modules of an instructor's own course import."""

from .checker.exercise import Exercise, Mistake
from .course.feedback import Result
from .course.lesson import Lesson

__all__ = ["Exercise", "Lesson", "Mistake", "Result"]
