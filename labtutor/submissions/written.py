"""Find the answers that a person marks: the student's cells between two of the lesson's own."""

from difflib import SequenceMatcher
from pathlib import Path

from ..course.cells import Cell, read_cells
from ..course.course import Unit


def written_answers(notebook: Path, unit: Unit) -> dict[str, list[Cell]]:
    """For each such exercise, the cells that the student has changed or added for it."""
    if not unit.written:
        return {}
    cells = read_cells(notebook)
    open_places = {place for own in unit.written.values() for place in own}
    given = [(place, text) for place, text in unit.blank.items() if place not in open_places]
    theirs = [cell.source.strip() for cell in cells]
    matcher = SequenceMatcher(None, [text for _, text in given], theirs, autojunk=False)
    blocks = matcher.get_matching_blocks()
    found = {given[ours + i][0]: at + i for ours, at, size in blocks for i in range(size)}
    answers = {}
    for name, own in unit.written.items():
        start = max((at + 1 for place, at in found.items() if place < own[0]), default=0)
        end = min((at for place, at in found.items() if place > own[-1]), default=len(cells))
        unwritten = {"", *unit.blank.values()}
        new = (cell for cell in cells[start:end] if cell.source.strip() not in unwritten)
        answers[name] = [cell for cell in new if not cell.source.startswith("lesson.")]
    return answers
