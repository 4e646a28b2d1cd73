"""The source folder of an nbgrader assignment."""

import re
from collections.abc import Collection, Mapping

import nbformat

from ..course.cells import functions_in, has_solution
from ..course.course import Course
from ..course.solution_cells import reading_of
from ..course.solutions import Kind, indent_of, is_solution, parts_of, prompt_for
from ..errors import InputError
from ..handout.editions import as_bytes, edition, for_learners
from ..running.pieces import pieces_in

# In nbgrader a test cell earns its points unless it raises.
TEST = "result = lesson.check({0})\ndisplay(result)\nassert result.passed, '{1} has not passed yet'"
NOT_FOR_NBGRADER = (
    "{} has hidden cases, groups with points, or a mark by hand. nbgrader runs only the checks "
    "that students have, so mark this lesson with grade, or on Gradescope"
)


def nbgrader_source(
    course: Course, lessons: Collection[int], solutions: bool | None
) -> dict[str, bytes]:
    """The worked edition of these lessons, or of all, with nbgrader's marks on its cells."""
    numbers = lessons or list(course.lessons)
    files = edition(course, numbers, solutions, keeps_marked_answers=True)
    for number in set(numbers):
        unit = course.lessons[number]
        for name, each in unit.exercises.items():
            if each.has_hidden_cases or each.by_hand or each.parts[1:]:
                raise InputError(NOT_FOR_NBGRADER.format(name))
        notebook = nbformat.reads(files[unit.notebook.name].decode(), as_version=4)
        points = dict.fromkeys(unit.exercises, 0.0) | dict(course.points(number))
        files[unit.notebook.name] = as_bytes(for_nbgrader(notebook, points))
    return files


def for_nbgrader(
    notebook: nbformat.NotebookNode, points: Mapping[str, float]
) -> nbformat.NotebookNode:
    """A worked notebook, with each answer a solution cell and each first check a test."""
    worked = [notebook.cells[place].source for place in reading_of(notebook.cells).cells]
    taken = set()
    # nbgrader knows only its own marks, so it is given no solution that it would not take out.
    for cell, source in zip(for_learners(notebook).cells, worked, strict=True):
        if cell.cell_type != "code":
            continue
        cell.outputs = []
        test = re.fullmatch(r'lesson\.check\(("?([\w.-]+)"?)\)', cell.source.strip())
        made = [*functions_in(source), *(pieces_in(source) if has_solution(source) else ())]
        answers = [name for name in made if name in points]
        grade_id = (f"{test[2]}_check" if test else "_".join(answers)).replace(".", "_")
        if grade_id and grade_id not in taken:
            taken.add(grade_id)
            cell.metadata.nbgrader = {
                "schema_version": 3,
                "grade_id": grade_id,
                **{"solution": not test, "grade": bool(test), "locked": bool(test), "task": False},
                **({"points": points.get(test[2], 0)} if test else {}),
            }
            cell.source = TEST.format(*test.groups()) if test else in_its_marks(source)
    return notebook


def in_its_marks(source: str) -> str:
    """A cell's code with each solution between nbgrader's marks, and no hidden lines."""
    lines = []
    for part in parts_of(source, True, []):
        if part.kind is Kind.PLAIN:
            lines += part.lines
        elif part.kind is Kind.PROMPT:
            lines += [f"# {line}" for line in part.lines]  # It may have gaps, and must not run.
        elif is_solution(part):
            indent = indent_of(part)
            lines += [f"{indent}# {each.strip()}" for each in prompt_for(part)]
            lines += [f"{indent}### BEGIN SOLUTION", *part.lines, f"{indent}### END SOLUTION"]
    return "\n".join(lines)
