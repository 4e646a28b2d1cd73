"""What a notebook asks of the word search course."""

from labtutor.checker.exercise import Exercise, Mistake
from labtutor.checker.work import count_work
from labtutor.course import lesson
from labtutor.course.feedback import Result
from labtutor.files.scratch import scratch_file

from ..files.shipped import NOTEBOOKS, puzzle_file

__all__ = ["Exercise", "Lesson", "Mistake", "Result", "count_work", "puzzle_file", "scratch_file"]


class Lesson(lesson.Lesson):
    """One word search lesson's exercises, and the learner's progress through them."""

    _folder = NOTEBOOKS
