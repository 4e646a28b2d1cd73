"""What a notebook asks of the word search course."""

from labtutor import lessons
from labtutor.lessons import Exercise, InputError, Mistake, Result, count_work, scratch_file

from ..files.shipped import NOTEBOOKS, puzzle_file

__all__ = [
    "Exercise",
    "InputError",
    "Lesson",
    "Mistake",
    "Result",
    "count_work",
    "puzzle_file",
    "scratch_file",
]


class Lesson(lessons.Lesson):
    """One word search lesson's exercises, and the learner's progress through them."""

    _kit = NOTEBOOKS / "course.toml"
