"""Find the answers that a person marks: the student's cells between two of the lesson's own."""

from pathlib import Path

from ..course.cells import Cell, read_cells
from ..course.course import Unit


def written_answers(notebook: Path, unit: Unit) -> dict[str, list[Cell]]:
    """For each such exercise, the cells that the student has changed or added for it."""
    if not unit.written:
        return {}
    cells = read_cells(notebook)
    open_places = {place for own in unit.written.values() for place in own}
    given = {place: text for place, text in unit.blank.items() if place not in open_places}
    found = matched(given, [cell.source.strip() for cell in cells])
    answers = {}
    for name, own in unit.written.items():
        start = max((at + 1 for place, at in found.items() if place < own[0]), default=0)
        end = min((at for place, at in found.items() if place > own[-1]), default=len(cells))
        unwritten = {"", *unit.blank.values()}
        new = (cell for cell in cells[start:end] if cell.source.strip() not in unwritten)
        answers[name] = [cell for cell in new if not cell.source.startswith("lesson.")]
    return answers


def matched(given: dict[int, str], theirs: list[str]) -> dict[int, int]:
    """Where the lesson's cells are among the student's: as many as are still in their order.

    difflib may keep one cell that was moved, and drop the many that it has passed.
    """
    best: list[dict[int, int]] = [{}] * (len(theirs) + 1)  # for each number of their first cells
    for place, text in given.items():
        longer = best[:1]
        for at, own in enumerate(theirs):
            with_this = best[at] | {place: at} if own == text else {}
            longer.append(max(longer[at], best[at + 1], with_this, key=len))
        best = longer
    return best[-1]
