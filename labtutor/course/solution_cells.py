"""What learners get of each cell in a notebook, by the marks that take whole cells."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from ..errors import InputError
from .cells import DECLARES, KEEP_OUTPUT, Cell, has_solution, read_for_editing
from .solutions import NO_BEGIN, NO_END, WRITE_HERE, WRITE_TEXT, Blanked, Doubt, blanked

# otter-grader's. A block of cells lies between two raw cells, or two fenced Markdown cells.
BOUNDARY = re.compile(
    r"#\s+((?P<edge>BEGIN|END)\s+(?P<name>QUESTION|PROMPT|SOLUTION|TESTS)|ASSIGNMENT\s+CONFIG)\b",
    re.I,
)
FENCED = re.compile(r"\s*```otter\s*\n(?P<text>[^`]*)```\s*")
LEFT_OUT = re.compile(r"#+ *(HIDDEN|(?i:ignore|hidden tests?))[ #\r]*(\n|$)")  # as a first line
WRITTEN_ANSWER = re.compile(r"^(\*\*|<strong>)solution:?(\*\*|</strong>)", re.I | re.M)
INCLUDED = "otter_include"  # the tag of a text that learners get, though it is in a solution block
MAY_FAIL = "raises-exception"  # Run All goes on past a cell with this tag.

NESTED = "this is inside another block, {}"
UNMARKED = "it is in a solution block, but none of its lines is marked. Mark them, or move it out"


@dataclass(frozen=True)
class Block:
    """A block of cells that has begun."""

    name: str
    place: int


@dataclass(frozen=True)
class Reading:
    """What learners get of a notebook."""

    cells: dict[int, Blanked]  # by place, without those that are left out
    doubts: dict[int, Doubt]  # the first in each cell


def reading_of(cells: Sequence[Any]) -> Reading:
    """Read the marks in nbformat's cells."""
    reading = Reading({}, {})
    blocks: list[Block] = []
    for place, cell in enumerate(cells):
        names = [block.name for block in blocks]
        if boundary := boundary_in(cell):
            doubts = list(cross(boundary, place, blocks))
        elif "TESTS" in names or (cell.cell_type == "code" and is_left_out(cell.source)):
            doubts = []
        else:
            reading.cells[place] = blanked_cell(cell, "SOLUTION" in names)
            doubts = reading.cells[place].doubts
        if doubts:
            reading.doubts[place] = doubts[0]
    for block in blocks:
        reading.doubts.setdefault(block.place, Doubt(1, NO_END.format(block.name)))
    return reading


def is_left_out(code: str) -> bool:
    return bool(LEFT_OUT.match(code) or DECLARES.search(code))


def boundary_in(cell: Any) -> re.Match[str] | None:
    """The mark of a cell that only begins a block, ends one, or holds otter-grader's settings."""
    fenced = cell.cell_type == "markdown" and FENCED.fullmatch(cell.source)
    text = fenced["text"] if fenced else cell.source if cell.cell_type == "raw" else ""
    has_its_own_end = "END SOLUTION" in text.upper().partition("\n")[2]
    return None if has_its_own_end else BOUNDARY.match(text)


def cross(boundary: re.Match[str], place: int, blocks: list[Block]) -> Iterator[Doubt]:
    """Begin or end one of `blocks`. Only a question holds other blocks."""
    if not boundary["name"]:
        return
    name = boundary["name"].upper()
    inside = blocks[-1].name if blocks else ""
    if boundary["edge"].upper() == "BEGIN":
        blocks.append(Block(name, place))
        if inside not in ("", "QUESTION") or inside == name:
            yield Doubt(1, NESTED.format(inside))
    elif inside == name:
        blocks.pop()
    else:
        yield Doubt(1, NO_BEGIN.format(name))


def blanked_cell(cell: Any, is_in_solution: bool) -> Blanked:
    """A cell without its marked lines or, if it is a solution as a whole, without any."""
    is_code = cell.cell_type == "code"
    made = blanked(cell.source, is_code)
    settings = cell.metadata.get("nbgrader")
    is_whole = isinstance(settings, dict) and settings.get("solution")
    if is_code:
        if is_whole and not has_solution(cell.source):
            return Blanked(f"{WRITE_HERE}\npass", made.doubts, is_outside=True)
        if is_in_solution and made.source == cell.source and cell.source.strip():
            made.doubts.append(Doubt(1, UNMARKED))
        return made
    is_in_solution &= INCLUDED not in cell.metadata.get("tags", [])
    is_whole = is_whole and WRITE_TEXT not in made.source
    if is_whole or is_in_solution or WRITTEN_ANSWER.search(made.source):
        return Blanked(WRITE_TEXT, made.doubts)
    return made


def learners_cells(cells: Sequence[Any]) -> list[Any]:
    """Change nbformat's cells to those that learners get."""
    kept = reading_of(cells).cells
    may_fail = False
    for place, made in kept.items():
        cell = cells[place]
        if made.source != cell.source:
            rewrite(cell, made.source)
        may_fail |= made.is_outside
        if cell.cell_type == "code":
            tags = cell.metadata.get("tags", [])
            cell.execution_count = None
            cell.outputs = shown(cell.outputs) if KEEP_OUTPUT in tags else []
            if may_fail and MAY_FAIL not in tags:
                cell.metadata.tags = [*tags, MAY_FAIL]
    return [cells[place] for place in kept]


def rewrite(cell: Any, source: str) -> None:
    """Give a cell another text, and take away all else that came of the old one."""
    cell.source = source
    tags = [tag for tag in cell.metadata.get("tags", []) if tag != KEEP_OUTPUT]
    cell.metadata = {"tags": tags} if tags else {}
    for name in list(cell.get("attachments", {})):
        if f"attachment:{name}" not in unquote(source):
            del cell.attachments[name]


def shown(outputs: list[Any]) -> list[Any]:
    """What a cell showed and printed, with no sign that it has been run."""
    return [
        {"output_type": "display_data", "data": each.data, "metadata": each.metadata}
        if "data" in each
        else each
        for each in outputs
        if each.output_type != "error"  # A traceback quotes the code that it went through.
    ]


def places_of_answer(cells: Sequence[Any], exercise: int) -> list[int]:
    """The run of marked cells that comes last before the cell at the place `exercise`."""
    kept = reading_of(cells).cells
    places: list[int] = []
    for place in reversed(range(exercise)):
        if place in kept and kept[place].source != cells[place].source:
            places.insert(0, place)
        elif (places and place in kept) or DECLARES.search(cells[place].source):
            break
    return places


def require_clear_marks(path: Path) -> None:
    """Refuse a notebook in which a doubtful mark could let a solution out."""
    cells = read_for_editing(path).cells
    faults = []
    for place, doubt in sorted(reading_of(cells).doubts.items()):
        types = [each.cell_type for each in cells[: place + 1]]
        cell = Cell(types[-1], types.count(types[-1]), cells[place].source)
        line = cell.source.split("\n")[doubt.line - 1].strip()
        faults.append(f'{path.name}, {cell}, line {doubt.line}: "{line}": {doubt.why}.')
    if faults:
        raise InputError("\n".join([*faults, "Nothing was handed out."]))
