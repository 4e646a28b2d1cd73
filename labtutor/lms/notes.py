"""An upload folder's notes.csv, which tells the instructor how each mark came about."""

import re
import warnings
from pathlib import Path

from ..files.save import replace_file
from ..files.tables import Table, as_text, read_table
from ..results.ledger import Cells
from ..results.pairs import pair_up
from ..submissions.roster import identity_of

COLUMNS = ["id", "student", "mark", "late", "note", "seed", "assignment", "lessons tried"]
ADDED_LATER = ["conflict"]
OTHER = "Warning: {} also holds notes and feedback for {}. Give each assignment its own folder."
ROW_KEYS = [
    lambda row: (row["id"], row["student"]),
    lambda row: row["id"],
    lambda row: None if row["id"].isdecimal() and len(row["id"]) < LONG_ID else row["student"],
]
LONG_ID = 12  # digits, from which a spreadsheet rounds a number


class Notes:
    """A row for each student who has been marked, in this run or in an earlier one."""

    def __init__(self, folder: Path, assignment: str) -> None:
        self.path = folder / "notes.csv"
        self.assignment = as_text(assignment)
        self.table = Table(list(COLUMNS), [])
        if self.path.exists():
            self.table = read_table(self.path, has_the_columns, "the kit's notes. Move it away.")
        columns = COLUMNS + ADDED_LATER
        self.at = dict(zip(columns, self.table.widened(columns), strict=True))
        for row in self.table.rows:
            if identity_of(row[self.at["assignment"]]) == identity_of(self.assignment):
                row[self.at["assignment"]] = self.assignment

    def warn_of_others(self) -> None:
        for other in {row[self.at["assignment"]] for row in self.table.rows} - {self.assignment}:
            warnings.warn(OTHER.format(self.path.parent, other), stacklevel=1)

    def lessons_tried(self) -> dict[str, set[int]]:
        """For each id, the lessons of this assignment that the student has tried."""
        own = (row for row in self.table.rows if row[self.at["assignment"]] == self.assignment)
        cells = {row[self.at["id"]]: row[self.at["lessons tried"]] for row in own}
        return {id: set(map(int, re.findall(r"\d+", cell))) for id, cell in cells.items()}

    def save(self, changes: list[Cells]) -> None:
        """Write the file, with these cells in their students' rows."""
        new = [{column: as_text(cell) for column, cell in cells.items()} for cells in changes]
        known = {
            str(place): {column: row[i] for column, i in self.at.items()}
            for place, row in enumerate(self.table.rows)
        }
        places = pair_up(dict(enumerate(new)), known, ROW_KEYS)
        for at, cells in enumerate(new):
            row = self.table.rows[int(places[at])] if at in places else self.table.add_row()
            for column, cell in (cells | {"assignment": self.assignment}).items():
                row[self.at[column]] = cell
        replace_file(self.path, self.table.data())


def has_the_columns(table: Table) -> bool:
    return None not in table.places(COLUMNS)
