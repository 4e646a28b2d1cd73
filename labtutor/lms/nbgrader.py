"""The source folder of an nbgrader assignment."""

import re
from collections.abc import Collection, Mapping

import nbformat

from ..course.course import Course
from ..handout.additions import defined_in
from ..handout.editions import as_bytes, edition

# In nbgrader a test cell earns its points unless it raises.
TEST = "result = lesson.check({0})\ndisplay(result)\nassert result.passed, '{0} has not passed yet'"


def nbgrader_source(
    course: Course, lessons: Collection[int], solutions: bool | None
) -> dict[str, bytes]:
    """The worked edition of these lessons, or of all, with nbgrader's marks on its cells."""
    numbers = lessons or list(course.lessons)
    files = edition(course, numbers, solutions, keeps_marked_answers=True)
    for number in set(numbers):
        unit = course.lessons[number]
        notebook = nbformat.reads(files[unit.notebook.name].decode(), as_version=4)
        points = dict.fromkeys(unit.exercises, 0.0) | dict(course.points(number))
        files[unit.notebook.name] = as_bytes(for_nbgrader(notebook, points))
    return files


def for_nbgrader(
    notebook: nbformat.NotebookNode, points: Mapping[str, float]
) -> nbformat.NotebookNode:
    """A worked notebook, with each answer a solution cell and each first check a test."""
    taken = set()
    for cell in (cell for cell in notebook.cells if cell.cell_type == "code"):
        cell.outputs = []
        cell.execution_count = None
        test = re.fullmatch(r"lesson\.check\((\w+)\)", cell.source.strip())
        answers = [name for name in defined_in(cell) if name in points]
        grade_id = f"{test[1]}_check" if test else "_".join(answers)
        if grade_id and grade_id not in taken:
            taken.add(grade_id)
            cell.metadata.nbgrader = {
                "schema_version": 3,
                "grade_id": grade_id,
                **{"solution": not test, "grade": bool(test), "locked": bool(test), "task": False},
                **({"points": points.get(test[1], 0)} if test else {}),
            }
            cell.source = TEST.format(test[1]) if test else cell.source
    return notebook
