"""What a notebook asks of the word search course."""

from labtutor.errors import InputError
from labtutor.files.scratch import scratch_file
from labtutor.judging.exercise import Exercise, Mistake
from labtutor.notebook import lesson
from labtutor.notebook.result import Result
from labtutor.observing.work import count_work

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


class Lesson(lesson.Lesson):
    """One word search lesson's exercises, and the learner's progress through them."""

    _folder = NOTEBOOKS
