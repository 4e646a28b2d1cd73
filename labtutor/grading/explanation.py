"""What a second worker does: check a function as the student's own notebook would."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from ..course.course_file import read_course
from ..explaining.function import check
from ..kinds.recorded import Recorded
from ..observing.cases import GENERAL, Case, Function
from ..observing.observation import Observation


def explanation(
    name: str,
    function: Function,
    kit: Path | None,
    file: Path | None,
    lesson: int,
    fresh: Case | None,
    expected: Observation | None,
) -> Any:
    """`file` is the course as students have it. `fresh` is a case that they have not seen."""
    exercises = read_course(kit, file, [lesson], runs_notebooks=False).lessons[lesson].in_reach
    exercise = exercises[name]
    more = [replace(fresh, known=(*GENERAL, *exercise.subject.kinds))] if fresh else []
    if more and expected and isinstance(exercise.answer, Recorded):
        exercise.answer.add(more[0], expected)
    return vars(check(exercises, name, function, more)[0])
