"""For each exercise that a person marks, one page with all its answers.

The page saves a copy of some rows of the --csv file, which the next run reads as it does any copy.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ..course.cells import UNREADABLE, Cell, joined, read_cells, without_marks
from ..course.course import Course, Unit
from ..files.save import replace_file
from ..files.tables import number
from ..show.markup import html
from ..submissions.record import Submission
from .ledger import COMMENT, EXERCISE, Entry, Ledger
from .marks_file import FIRST, cells_of, heading

TEMPLATE = "labtutor/results/by_hand.html"
FOLDER = "{}-by-hand"
PICTURES = ("image/png", "image/jpeg")
BASE_64 = re.compile(r"[A-Za-z0-9+/=\s]+")
MAX_TEXT = 20_000  # characters of one cell, or of one output


@dataclass(frozen=True)
class Piece:
    """Some text, some code or output, or a picture as an address."""

    text: str = ""
    is_code: bool = False
    picture: str = ""


@dataclass(frozen=True)
class Row:
    """One student's answer."""

    student: str
    pieces: list[Piece]
    cells: list[str]  # as the --csv file has them, without the mark and the comment
    mark: str
    comment: str
    key: str  # under which the browser keeps what is typed


def write_pages(
    csv: Path, course: Course, marked: dict[str, Submission], ledger: Ledger
) -> list[Path]:
    """`marked` has this run's work, by its entries' ids."""
    rows: dict[tuple[int, str], list[Row]] = defaultdict(list)
    for id, each in sorted(marked.items(), key=lambda item: item[1].student):
        for name in each.written.keys() & ledger.entries[id].by_hand.keys():
            rows[each.lesson or 0, name].append(row_for(name, each, ledger.entries[id], ledger))
    paths = []
    for (lesson, name), own in sorted(rows.items()):
        stem = f"lesson-{lesson}-{re.sub(r'[^A-Za-z0-9_-]', '_', name)}"
        paths.append(csv.with_name(FOLDER.format(csv.stem)) / f"{stem}.html")
        header = [*FIRST, "row_id", heading(EXERCISE + name), heading(COMMENT + name)]
        points = number(course.points(lesson)[name])
        about = name, lesson, points, *question(course.lessons[lesson], name)
        page = html(TEMPLATE, "page", *about, own, header, csv.name, f"{csv.stem}-{stem}.csv")
        paths[-1].parent.mkdir(exist_ok=True)
        replace_file(paths[-1], page.encode(errors="replace"))
    return paths


def question(unit: Unit, name: str) -> list[list[Piece]]:
    """The cell above the answer, and the instructor's own answer."""
    cells = read_cells(unit.notebook)
    places = unit.written[name]
    above = [text for place, text in unit.blank.items() if place < places[0]][-1:]
    own = [replace(cells[at], source=without_marks(cells[at].source).strip()) for at in places]
    return [list(map(Piece, above)), [piece for cell in own for piece in pieces_of(cell)]]


def row_for(name: str, each: Submission, entry: Entry, ledger: Ledger) -> Row:
    cells = cells_of(entry)
    mark = entry.cell(EXERCISE + name)
    comment = entry.comment(name)
    return Row(
        each.student,
        [piece for cell in each.written[name] for piece in pieces_of(cell)],
        [*(cells.get(column, "") for column in FIRST), ledger.row_id(entry)],
        mark,
        comment,
        repr([ledger.id, entry.id, name, entry.by_hand[name], mark, comment]),
    )


def pieces_of(cell: Cell) -> list[Piece]:
    pieces = [Piece(cell.source[:MAX_TEXT], cell.is_code)]
    with suppress(*UNREADABLE):  # A student's file may hold anything there.
        for bundle in (cell.attachments or {}).values():
            pieces += shown_by(bundle)
        for output in cell.outputs:
            words = output.get("text") or output.get("ename")
            pieces += shown_by(output.get("data") or {"text/plain": words})
    return pieces


def shown_by(bundle: Any) -> Iterator[Piece]:
    """An output's picture, or else its text. A student's HTML is never passed on."""
    for kind in PICTURES:
        if BASE_64.fullmatch(data := joined(bundle.get(kind))):
            yield Piece(picture=f"data:{kind};base64,{''.join(data.split())}")
            return
    if text := joined(bundle.get("text/plain")):
        yield Piece(text[:MAX_TEXT], is_code=True)
