"""An upload folder's marks.csv as a view of the ledger: read the edits in it, and write it."""

from collections.abc import Hashable
from pathlib import Path

from ..errors import InputError
from ..files.tables import Table, read_table, same
from ..results.ledger import Assignment, Cells, Conflict, Folder, Grade, Ledger, Posted
from ..results.pairs import pair_up
from ..submissions.roster import ASSIGNMENT, COMMENTS, Roster, id_in, identity_of, is_export
from .grades import edit_mark

MARKS = "marks.csv"
NAMES = ["Student", "LastName", "FirstName", "Full name"]
LOGINS = ["SIS Login ID", "Email address"]
UNKNOWN = "{}: it is not clear whose row has the id {}. Put the id back as the export has it."


def identity_in(table: Table, row: list[str]) -> Cells:
    """The cells that say whose a row is."""
    cell = table.cell(row, "Identifier", "ID")
    name = " ".join(filter(None, (table.cell(row, heading) for heading in NAMES)))
    return {"id": id_in(cell) or cell, "name": name, "login": table.cell(row, *LOGINS)}


def by_id(row: Cells) -> Hashable:
    return row["id"]


# A spreadsheet rounds a long id, and may so make it another student's.
ROW_KEYS = [
    lambda row: (row["id"], row["name"], row["login"]),
    lambda row: (row["name"], row["login"]) if row["name"] or row["login"] else None,
    lambda row: row["login"] or None,
    lambda row: row["name"] or None,
    by_id,
]


class Sheet:
    """The file as it is now, with the edits that were made since the kit wrote it."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / MARKS
        self.table = Table([], [])
        if self.path.exists():
            self.table = read_table(self.path, is_export, "an earlier run's marks.csv")
        self.identities = {
            place: identity
            for place, row in enumerate(self.table.rows)
            if (identity := identity_in(self.table, row))["id"]
        }

    def rows_of(self, assignment: Assignment) -> dict[str, list[str]]:
        """Each student's row, by their id. One who is new to the ledger is given a grade."""
        known = {id: grade.identity for id, grade in assignment.grades.items() if grade.identity}
        ids = pair_up(self.identities, known, ROW_KEYS)
        for place in sorted(self.identities.keys() - ids.keys()):
            identity = self.identities[place]
            if not identity["id"].isdecimal() or identity["id"] in ids.values():
                raise InputError(UNKNOWN.format(self.path, identity["id"]))
            grade = assignment.grades.setdefault(identity["id"], Grade(identity["id"]))
            grade.identity = identity
            grade.name = identity["name"]
            ids[place] = grade.id
        return {id: self.table.rows[place] for place, id in sorted(ids.items())}

    def take_edits(self, ledger: Ledger, folder: Folder) -> list[Conflict]:
        """Record as an override each mark that is not as the kit wrote it, or last read it."""
        conflicts = []
        for column, heading in enumerate(self.table.header):
            if not (assignment := folder.assignments.get(identity_of(heading))):
                continue
            for id, row in self.rows_of(assignment).items():
                grade = assignment.grades[id]
                now = Posted(row[column].strip(), self.table.cell(row, COMMENTS))
                if not same(now.mark, grade.written.mark):
                    said = edit_mark(ledger, grade, now.mark, grade.written.mark, "the upload")
                    conflicts += [Conflict(id, grade.name, text) for text in said]
                    grade.note_sent(now.mark, ledger.revision)
                if not same(now.comment, grade.written.comment):
                    grade.comment = now.comment
                grade.written = now
        return conflicts

    def has_other_marks(self, roster: Roster) -> bool:
        """Whether it has a column for another assignment."""
        assignments = map(identity_of, filter(ASSIGNMENT.fullmatch, self.table.header))
        return bool({*assignments} - {identity_of(roster.heading)})

    def renewed(self, roster: Roster, assignment: Assignment, is_old: bool) -> Roster:
        """The export, with this file's own columns and with the students whom it no longer lists.

        If the export `is_old`, this file's cells are the later ones.
        """
        export = roster.table
        table = Table(list(export.header), list(map(list, export.rows)), export.separator)
        table.above = self.table.above
        exported = {*assignment.columns, *filter(ASSIGNMENT.fullmatch, self.table.header)}
        own = [heading not in exported for heading in self.table.header]
        kept = [i for i, name in enumerate(self.table.header) if own[i] or name in export.header]
        places = table.widened([self.table.header[i] for i in kept])
        renewed = Roster(table, roster.column)
        for id, old in self.rows_of(assignment).items():
            is_listed = id in renewed.students
            row = renewed.students[id] if is_listed else table.add_row()
            renewed.students[id] = row
            for i, place in zip(kept, places, strict=True):
                is_the_id = place == table.at("Identifier", "ID")
                if own[i] or not is_listed or (is_old and not is_the_id):
                    row[place] = id if is_the_id and not roster.is_moodle else old[i]
        return renewed
