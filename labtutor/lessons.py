"""What the notebooks and the modules of a course import."""

from .course.answers import from_notebook
from .errors import InputError
from .files.scratch import scratch_file
from .judging.exercise import Exercise
from .judging.groups import Group
from .judging.mistakes import Mistake, Rule
from .judging.program import Check, Program, says_missing
from .judging.scenarios import Given
from .judging.trial import Trial, items
from .notebook.lesson import Lesson
from .notebook.result import Result
from .observing.cases import File
from .observing.work import count_lines, count_searches, count_work

__all__ = [
    "Check",
    "Exercise",
    "File",
    "Given",
    "Group",
    "InputError",
    "Lesson",
    "Mistake",
    "Program",
    "Result",
    "Rule",
    "Trial",
    "count_lines",
    "count_searches",
    "count_work",
    "from_notebook",
    "items",
    "says_missing",
    "scratch_file",
]
