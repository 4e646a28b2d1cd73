"""The one reader of a notebook's cells."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..errors import InputError
from .solutions import Kind, as_answer, blanked, is_solution, parts_of

KEEP_OUTPUT = "keep-output"  # the tag of a cell whose output shows no answer
OPENING = re.compile(r"(?P<start>= *Lesson\( *(?P<number>\d+))(, *(course|solutions) *=[^,()]+)*\)")
DECLARES = re.compile(r"^[ \t]*lesson\.exercise\(", re.M)  # in a cell that students do not get
UNREADABLE = (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError)


@dataclass(frozen=True)
class Cell:
    """A cell of any type."""

    type: str
    number: int  # among the cells of its type
    source: str
    tags: Sequence[str] = ()
    outputs: Sequence[Any] = ()
    attachments: Any = None  # pictures that were pasted into its text

    @property
    def is_code(self) -> bool:
        return self.type == "code"

    def __str__(self) -> str:
        return f"{'Markdown' if self.type == 'markdown' else self.type} cell {self.number}"


def cells_in(data: bytes) -> list[Cell]:
    """The cells in a notebook's bytes. If it is no notebook, one of UNREADABLE is raised."""
    counts: Counter[str] = Counter()
    cells = []
    for cell in json.loads(data)["cells"]:
        cell_type = str(cell["cell_type"])
        counts[cell_type] += 1
        metadata = cell.get("metadata")
        tags = metadata.get("tags", []) if isinstance(metadata, dict) else []
        source = joined(cell.get("source"))
        shown = cell.get("outputs", []), cell.get("attachments")
        cells.append(Cell(cell_type, counts[cell_type], source, tags, *shown))
    return cells


def joined(stored: object) -> str:
    """Text that is stored whole or as lines. Anything else is left out, and spoils no cell."""
    lines = stored if isinstance(stored, list) else [stored]
    return "".join(line for line in lines if isinstance(line, str))


def read_cells(notebook: Path) -> list[Cell]:
    return cells_in(notebook.read_bytes())


def read_code(notebook: Path) -> list[str]:
    """The source of each code cell."""
    return [cell.source for cell in read_cells(notebook) if cell.is_code]


def read_for_editing(notebook: Path) -> Any:
    """A whole notebook, as nbformat holds one that is to be changed and written."""
    import nbformat  # A browser lacks it, and edits no notebook.

    try:
        return nbformat.reads(notebook.read_text("utf-8-sig"), as_version=4)
    except (ValueError, AttributeError, nbformat.ValidationError) as error:
        raise InputError(f"{notebook}: it is damaged, or not a notebook: {error}") from None


def functions_in(source: str) -> list[str]:
    """The functions that are defined at a cell's margin. The cell need not compile."""
    return re.findall(r"(?m)^def[ \t]+(\w+)", source)


def has_solution(source: str) -> bool:
    return any(map(is_solution, parts_of(source, is_code=True, doubts=[])))


def without_marks(source: str) -> str:
    """A cell with its solutions, but not the marks round them."""
    return as_answer(parts_of(source, is_code=True, doubts=[]))


def given_lines(source: str) -> frozenset[str]:
    """The lines of a marked cell that are no part of its solution, and so are right as they are."""
    parts = parts_of(source, is_code=True, doubts=[])
    plain = {line.rstrip() for part in parts if part.kind is Kind.PLAIN for line in part.lines}
    others = {line.rstrip() for part in parts if part.kind is not Kind.PLAIN for line in part.lines}
    return frozenset(plain - others - {""} if others else ())


def without_solutions(source: str) -> str:
    """A cell as a learner gets it."""
    return blanked(source, is_code=True).source
