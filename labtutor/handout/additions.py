"""What a course file adds to a lesson's worked notebook: its terms, and the cells that it lacks."""

import json
import re

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

from ..course.cells import OPENING, functions_in, read_for_editing
from ..course.course import Course, Unit
from ..errors import InputError
from ..files.tables import number as number_text
from ..running.pieces import pieces_in
from .answer_cell import answer_cell, description

OPEN = "from {} import Lesson\n\nlesson = Lesson({})"
ADDED = "**Your turn.** Your instructor has added `{}`. {}"
WRITE = "**Your turn.** Write `{}`. {}"
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
WITH_IDS = 5  # the first minor version of notebooks in which cells have them


def with_additions(course: Course, number: int, has_answers: bool) -> NotebookNode:
    """A lesson's notebook, with the terms under its opening text, and every exercise's cells."""
    unit = course.lessons[number]
    notebook = portable(unit)
    cells = notebook.cells
    kept_back = set() if has_answers else {*unit.files} - {*unit.public_files}
    private = {part.removesuffix(".py") for name in kept_back for part in name.split("/")}
    add_checks(cells, unit)
    for name in unit.custom_exercises:
        if name not in unit.declared:
            add_exercise(cells, unit, name, private)
    title = int(bool(cells) and cells[0].cell_type == "markdown")
    if unit.exercises and not opens(cells, unit, number):
        cells.insert(title, new_code_cell(OPEN.format(course.subject.module, number), id="opening"))
    if text := terms(course, number):
        cells.insert(title, new_markdown_cell(text, id="course-0"))
    return notebook


def portable(unit: Unit) -> NotebookNode:
    """A lesson's notebook, without what ties it to the instructor's computer."""
    notebook: NotebookNode = read_for_editing(unit.notebook)
    if unit.is_custom:
        notebook.metadata.pop("widgets", None)
        notebook.metadata.kernelspec = KERNEL
        notebook.nbformat_minor = max(notebook.nbformat_minor, WITH_IDS)
        for place, cell in enumerate(notebook.cells):
            cell.id = f"cell-{place}"
    return notebook


def opens(cells: list[NotebookNode], unit: Unit, number: int) -> bool:
    """Whether a cell makes the Lesson, which must then have the right number."""
    code = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
    found = OPENING.search(code)
    if "Lesson(" in code and not (found and int(found["number"]) == number):
        wanted = f"lesson = Lesson({number})"
        raise InputError(f"{unit.notebook}: it is lesson {number}, so it must say {wanted}")
    return bool(found)


def terms(course: Course, number: int) -> str:
    """The course's title, and a lesson's date and points."""
    unit = course.lessons[number]
    points = course.points(number)
    dropped = ", ".join(f"`{name}`" for name in unit.own_points if name not in points)
    each = ", ".join(f"`{name}` {number_text(value)}" for name, value in points.items())
    lines = [
        f"**{plain(course.title)}**" if course.title else "",
        f"**Due:** {str(unit.due).removesuffix(':00')}" if unit.due else "",
        f"**Points:** {number_text(sum(points.values()))} in all: {each}" if points else "",
        f"**Not marked:** {dropped}. Later functions may still call these." if dropped else "",
    ]
    return "\n\n".join(filter(None, lines))


def defined_in(cell: NotebookNode) -> list[str]:
    """The functions that a cell defines."""
    return functions_in(cell.source) if cell.cell_type == "code" else []


def has_check(cell: NotebookNode, name: str) -> bool:
    call = rf"""^[^#\n]*\.check\(["']?{re.escape(name)}["']?\)"""
    return cell.cell_type == "code" and bool(re.search(call, cell.source, re.M))


def add_checks(cells: list[NotebookNode], unit: Unit) -> None:
    """Put a check in the place of each cell that declares an exercise, unless it has one."""
    for place in sorted(set(unit.declared.values()), reverse=True):
        names = [name for name, at in unit.declared.items() if at == place]
        del cells[place]
        cells[place:place] = [
            new_code_cell(f'lesson.check("{name}")', id=f"check-{place}-{number}")
            for number, name in enumerate(names)
            if not any(has_check(cell, name) for cell in cells)
        ]


def add_exercise(cells: list[NotebookNode], unit: Unit, name: str, private: set[str]) -> None:
    """Add the cell in which to write a function, and its check, unless they are there."""
    checks = [i for i, cell in enumerate(cells) if has_check(cell, name)]
    is_function = unit.exercises[name].kind.is_helper
    made = defined_in if is_function else lambda cell: pieces_in(cell.source)
    answers = [i for i, cell in enumerate(cells) if name in made(cell)]
    if not (answers and unit.is_custom):
        if not is_function:
            raise InputError(
                f"{unit.notebook}: it needs a cell with {name}, and its solution marked"
            )
        answer = unit.exercises[name].answer
        earlier = unit.custom_exercises[: unit.custom_exercises.index(name)]
        said = (WRITE if unit.is_custom else ADDED).format(name, plain(description(answer)))
        at = checks[0] if checks else end_of(cells)
        cells[at:at] = [
            new_markdown_cell(said, id=f"about-{len(cells)}"),
            new_code_cell(answer_cell(answer, earlier, private), id=f"answer-{len(cells)}"),
        ]
        answers = [at + 1]
    if not checks:
        check = new_code_cell(
            f"lesson.check({name if is_function else json.dumps(name)})", id=f"check-{len(cells)}"
        )
        cells.insert(answers[-1] + 1, check)


def end_of(cells: list[NotebookNode]) -> int:
    """Where exercises go: above the text that leads up to the script, or else to the progress."""
    for place, cell in enumerate(cells):
        if re.match(r"lesson\.(export|progress)", cell.source):
            return place - (place > 1 and cells[place - 1].cell_type == "markdown")
    return len(cells)


def plain(text: str) -> str:
    """`text`, so that Markdown shows it as it is."""
    return re.sub(r"[\\`*_\[\]<>$&#|~]", lambda sign: f"&#{ord(sign[0])};", " ".join(text.split()))
