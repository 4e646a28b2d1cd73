"""The --csv file as a view of the ledger: read the edits in it, and write it.

Each row's `row_id` names its entry, and the revision in which the kit wrote it. So an edit is a
difference from exactly that row, in any order of rows, and in any copy of the file however old.
"""

from collections.abc import Hashable
from pathlib import Path

from ..files.tables import Table, as_text, read_table, same
from .ledger import COMMENT, EXERCISE, Cells, Conflict, Entry, Grade, Ledger, Shown
from .pairs import pair_up
from .store import Store

FIRST = ["student", "lesson", "score", "out_of", "note"]
LAST = ["override", "row_id"]
NOT_EDITED = ["student", *LAST]  # A spreadsheet rewrites names, so the ledger's always count.
WANTED = f"a table of marks, with the columns {', '.join(FIRST)}. It is left as it was."


def heading(column: str) -> str:
    if column.startswith(COMMENT):
        return f"{column.removeprefix(COMMENT)} comment"
    return column.removeprefix(EXERCISE)


def has_the_columns(table: Table) -> bool:
    return None not in table.places(FIRST)


def columns_of(ledger: Ledger) -> list[str]:
    """The first columns, and then the exercises, lesson by lesson."""
    entries = sorted(ledger.entries.values(), key=lambda each: (each.is_program, each.lesson or 0))
    used = (column for each in entries for column in [*each.given, *each.overrides])
    return list(dict.fromkeys([*FIRST, *used]))


def cells_of(entry: Entry) -> Cells:
    """An entry's cells, but for those that are blank."""
    cells = {column: entry.cell(column) for column in [*entry.given, *entry.overrides]}
    cells["student"] = as_text(entry.student)
    return {column: cell for column, cell in cells.items() if cell}


def plain_table(ledger: Ledger) -> Table:
    """The marks alone, for standard output."""
    columns = columns_of(ledger)
    entries = sorted(ledger.entries.values(), key=lambda each: (each.student, each.file))
    rows = [[cells.get(column, "") for column in columns] for cells in map(cells_of, entries)]
    return Table(list(map(heading, columns)), rows)


def overrides_in_words(entry: Entry, grades: list[Grade]) -> str:
    """Each override that bears on an entry, with the mark that the kit gives."""
    parts = []
    for column in entry.overridden:
        given = entry.given.get(column) or "blank"
        parts.append(f"{heading(column)} {entry.cell(column) or 'blank'} (the kit gives {given})")
    for grade in grades:
        if grade.override is not None:
            mark = f"{grade.override or 'blank'} of {grade.maximum}"
            given = grade.given or "blank"
            parts.append(f"upload for {grade.name}: {mark} (the kit gives {given})")
    return "; ".join(parts)


class MarksFile:
    """One --csv file, with each of its rows matched to an entry if it has one."""

    def __init__(self, path: Path, store: Store) -> None:
        self.path = path
        self.ledger = store.ledger
        self.seen = self.ledger.seen.setdefault(store.name_for(path), {})
        self.table = Table(list(FIRST), [])
        self.was_empty = not path.exists() or not path.stat().st_size
        if not self.was_empty:
            self.table = read_table(path, has_the_columns, WANTED)
        # A sort that takes in the header leaves rows above it.
        strays = [row for row in self.table.above if self.ledger.id in "".join(row)]
        self.table.above = [row for row in self.table.above if row not in strays]
        for row in strays:
            self.table.add_row()[: len(row)] = row
        self.ids: dict[int, str] = {}  # of entries, by the row's place

    def read(self, columns: list[str]) -> dict[int, Cells]:
        """Each row's cells, in those of these columns that the file has."""
        places = self.table.places(list(map(heading, columns)))
        at = {column: i for column, i in zip(columns, places, strict=True) if i is not None}
        rows = enumerate(self.table.rows)
        return {place: {column: row[i] for column, i in at.items()} for place, row in rows}

    def match(self) -> dict[int, Cells]:
        """Find the entry of each row, and give the cells of the rows that have one."""
        rows = self.read(columns_of(self.ledger) + LAST)
        known = {
            id: entry.shown[max(entry.shown)].cells | {"row_id": self.ledger.row_id(entry)}
            for id, entry in self.ledger.entries.items()
            if entry.shown
        }
        self.ids = pair_up(rows, known, ROW_KEYS)
        return {place: rows[place] for place in self.ids}

    def take_edits(self) -> list[Conflict]:
        """Record as an override each cell that is not as the kit wrote it, or last read it."""
        conflicts = []
        grades = self.ledger.grades_by_entry()
        for place, cells in self.match().items():
            entry = self.ledger.entries[self.ids[place]]
            row_id = cells.get("row_id", "").strip()
            if not row_id.startswith(f"{self.ledger.id}-{entry.id}-"):
                row_id = self.ledger.row_id(entry)
            shown = entry.shown.get(revision_in(row_id), entry.shown[max(entry.shown)])
            before = Shown(shown.work, self.seen.get(row_id, shown.cells))
            for column in edited_columns(cells, before.cells):
                self.seen[row_id] = before.cells | cells
                said = self.take_edit(entry, column, cells[column], before, grades[entry.id])
                conflicts += [Conflict(entry.id, entry.student, text) for text in said]
        return conflicts

    def take_edit(
        self, entry: Entry, column: str, value: str, before: Shown, grades: list[Grade]
    ) -> list[str]:
        """Record one edit, and say what it is in conflict with."""
        edit = f"{heading(column)} {value or 'blank'} in {self.path.name}"
        if column != "note" and before.work not in ("", entry.work):
            return [f"the {edit} is not used, since the work has changed"]
        said = []
        held = entry.overrides.get(column)
        if held is not None and not same(held, before.cells.get(column, "")):
            if not same(held, value):
                said.append(f"the {edit} replaces the override {held or 'blank'}")
        entry.edit(column, value)
        for grade in grades:
            if column == "score" and self.ledger.only_entry(grade):
                grade.override = None  # It follows the score from now on.
        return said

    def rows_to_add(self, marked: set[str]) -> list[Entry]:
        """The entries that the file lacks. A row that it once had was deleted on purpose."""
        row_ids = (cells.get("row_id", "") for cells in self.read(["row_id"]).values())
        revisions = [revision_in(each) for each in row_ids if each.startswith(self.ledger.id)]
        newest = max(revisions, default=self.ledger.revision)
        absent = self.ledger.entries.keys() - self.ids.values()
        entries = (self.ledger.entries[id] for id in absent)
        return [e for e in entries if e.id in marked or not e.shown or max(e.shown) > newest]

    def put_in_order(self, ids: set[str]) -> None:
        """Sort these entries' rows among themselves, whichever was marked first."""
        places = [place for place in sorted(self.ids) if self.ids[place] in ids]
        rows = {self.ids[place]: self.table.rows[place] for place in places}
        entries = map(self.ledger.entries.__getitem__, rows)
        in_order = sorted(entries, key=lambda each: (each.student, each.file, each.lesson or 0))
        for place, entry in zip(places, in_order, strict=True):
            self.ids[place] = entry.id
            self.table.rows[place] = rows[entry.id]

    def fill(self, marked: set[str], added: set[str]) -> None:
        """Bring the table up to date with the ledger, and note there what each row now shows.

        `added` gathers the entries whose rows this run has added.
        """
        for entry in self.rows_to_add(marked):
            self.ids[len(self.table.rows)] = entry.id
            self.table.add_row()
            added.add(entry.id)
        self.put_in_order(added)
        at = self.widened()
        grades = self.ledger.grades_by_entry()
        for place, id in self.ids.items():
            entry = self.ledger.entries[id]
            shown = Shown(entry.work, cells_of(entry))
            is_new = not entry.shown or entry.shown[max(entry.shown)] != shown
            if is_new or self.ledger.row_id(entry) in self.seen:
                entry.shown[self.ledger.revision] = shown
            overrides = as_text(overrides_in_words(entry, grades[id]))
            cells = shown.cells | {"override": overrides, "row_id": self.ledger.row_id(entry)}
            for column, i in at.items():
                self.table.rows[place][i] = cells.get(column, "")
        for place, row in enumerate(self.table.rows):
            if place not in self.ids and row[at["row_id"]].startswith(self.ledger.id):
                row[at["row_id"]] = ""  # It is a copy of a row, and is the user's own from now on.

    def widened(self) -> dict[str, int]:
        """The place of each column. The ledger's own columns stay after any new exercise."""
        columns = columns_of(self.ledger) + LAST
        headings = list(map(heading, columns))
        places = self.table.places(headings)
        if None in places:
            for place in sorted(filter(None, places[-len(LAST) :]), reverse=True):
                for row in self.table.header, *self.table.rows:
                    del row[place]
        return dict(zip(columns, self.table.widened(headings), strict=True))


def edited_columns(cells: Cells, before: Cells) -> list[str]:
    """The columns that differ. The score is last, since an edit of an exercise changes it."""
    differing = [name for name, cell in cells.items() if not same(cell, before.get(name, ""))]
    edited = [column for column in differing if column not in NOT_EDITED]
    return sorted(edited, key=lambda column: column == "score")


def revision_in(row_id: str) -> int:
    digits = row_id.strip().rpartition("-")[2]
    return int(digits) if digits.isdecimal() else 0


def by_id(row: Cells) -> Hashable:
    return row.get("row_id", "").strip().rpartition("-")[0] or None


def by_name(row: Cells) -> Hashable:
    return row.get("student", "").removeprefix("'"), row.get("lesson", "")


def exercises_in(row: Cells) -> Hashable:
    return frozenset(column for column, cell in row.items() if cell and EXERCISE in column)


# A true name counts for more than an id alone, since a sort may leave the last columns behind.
ROW_KEYS = [
    lambda row: (by_name(row), row.get("note", ""), exercises_in(row), by_id(row)),
    lambda row: (by_name(row), row.get("note", ""), exercises_in(row)),
    lambda row: by_id(row) and (by_name(row), by_id(row)),
    lambda row: (by_name(row), exercises_in(row)),
    by_name,
    by_id,
]
