"""A course system's export of its marks: Canvas's gradebook, or Moodle's grading worksheet."""

import codecs
import re
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, datetime, time
from functools import cached_property
from pathlib import Path

from ..errors import InputError
from ..files.tables import Table, read_table

WANTED = (
    "an export from Canvas, whose header has Student and ID, or Moodle's grading worksheet, whose "
    "header has Identifier and Grade, in English"
)
ASSIGNMENT = re.compile(r"(.*) \((\d+)\)")  # the heading of a Canvas assignment
IDENTITY = re.compile(  # the headings by which Canvas knows a student
    r"student|(last|first)name|(sis (user|login) |integration )?id|root account|section", re.I
)
COMMENTS = "Feedback comments"  # Moodle's heading
POSSIBLE = re.compile(r"points\spossible", re.I)


@dataclass
class Roster:
    """The export, and the column that takes the marks."""

    table: Table
    column: int
    stamp: str = ""  # the same for the same file, and for no fresh export
    left_out: Collection[str] = ()  # the headings of the export's other columns

    @property
    def is_moodle(self) -> bool:
        return self.table.at("Identifier") is not None

    @property
    def heading(self) -> str:
        return self.table.header[self.column].strip()

    @cached_property
    def students(self) -> dict[str, list[str]]:
        """Each student's row, by their id."""
        ids = ((id_in(self.table.cell(row, "Identifier", "ID")), row) for row in self.table.rows)
        return {id: row for id, row in ids if id}

    def name(self, row: list[str]) -> str:
        return self.full_name(row) or self.table.cell(row, "Identifier")

    def full_name(self, row: list[str]) -> str:
        parts = filter(None, (self.table.cell(row, part) for part in ("LastName", "FirstName")))
        return self.table.cell(row, "Full name", "Student") or ", ".join(parts)

    def maximum(self, row: list[str]) -> str:
        """The assignment's full mark, as the export writes it."""
        if self.is_moodle:
            return self.table.cell(row, "Maximum Grade")
        return self.points_possible

    @cached_property
    def points_possible(self) -> str:
        rows = (each for each in self.table.rows if POSSIBLE.search("".join(each)))
        return next((each[self.column].strip() for each in rows), "")

    def for_import(self, left_out: Collection[str]) -> bytes:
        """The table as a file, without the rows of these students."""
        unwanted = {id(self.students[each]) for each in left_out if each in self.students}
        rows = [row for row in self.table.rows if id(row) not in unwanted]
        data = replace(self.table, rows=rows).data()
        # Canvas knows split names only if the first heading is exactly LastName.
        return data.removeprefix(codecs.BOM_UTF8) if self.table.at("LastName") == 0 else data

    def is_late(self, row: list[str], due: date | None) -> bool:
        """Whether Moodle says so, or gives a time after the course file's."""
        with suppress(ValueError):
            said = self.table.cell(row, "Last modified (submission)")
            handed_in = datetime.strptime(said, "%A, %d %B %Y, %I:%M %p")
            last = due if isinstance(due, datetime) else datetime.combine(due or date.max, time.max)
            if handed_in > last.replace(tzinfo=None):
                return True
        return bool(re.search(r"\blate\b", self.table.cell(row, "Status")))


def id_in(cell: str) -> str:
    """The digits of an id such as "Participant 7", or "" if the cell has no id."""
    found = re.fullmatch(r"\D*(\d+)(\.0+)?", cell)
    return found[1] if found else ""


def identity_of(heading: str) -> str:
    """What a column is known by. A Canvas assignment keeps its id when it is renamed."""
    found = ASSIGNMENT.fullmatch(heading.strip())
    return found[2] if found else heading.strip()


def is_export(table: Table) -> bool:
    pairs = (("Student", "ID"), ("LastName", "ID"), ("Identifier", "Grade"))
    return any(None not in map(table.at, pair) for pair in pairs)


def read_roster(path: Path, column: str | None) -> Roster:
    """The export at `path`. `column` is an assignment's heading, title or id."""
    table = read_table(path, is_export, WANTED)
    table.above.clear()  # A course system takes back only a file that starts with its header.
    headings = (ASSIGNMENT.fullmatch(cell.strip()) for cell in table.header)
    found = {i: heading for i, heading in enumerate(headings) if heading}
    named = (column or "").strip().lower()
    chosen = [i for i, m in found.items() if not named or named in map(str.lower, m.group(0, 1, 2))]
    if (grade := table.at("Grade")) is not None and table.at("Identifier") is not None:
        chosen = [grade]
    if len(chosen) != 1:
        known = "; ".join(m[0] for m in found.values()) or "it has none"
        raise InputError(f"{path}: pick one assignment with --column: {known}")
    roster = Roster(table, chosen[0], f"{path.stat().st_size} {path.stat().st_mtime_ns}")
    if not roster.students:
        raise InputError(f"{path}: it lists no student with a number for an id")
    for row in roster.students.values():
        if not re.fullmatch(r"\d+([.,]\d+)?", roster.maximum(row)):
            where = "Maximum Grade" if roster.is_moodle else "Points Possible"
            raise InputError(f"{path}: {where} must be a number, not {roster.maximum(row)!r}")
    return roster if roster.is_moodle else narrowed(roster)


def narrowed(roster: Roster) -> Roster:
    """Only who each student is, and this assignment. Canvas takes any older cell for a change."""
    table = roster.table
    names = [i for i, heading in enumerate(table.header) if IDENTITY.fullmatch(heading.strip())]
    places = [*names, roster.column]
    header, *rows = ([row[i] for i in places] for row in [table.header, *table.rows])
    rows = [row for row in rows if "".join(row).strip()]
    left_out = {*table.header} - {*header}
    return Roster(Table(header, rows, table.separator), len(names), roster.stamp, left_out)
