"""Bring in marks that have no ledger: those of releases 1.0 to 1.2, and rows typed by hand.

Release 1.2 kept a history of the cells that each run made. With none, a row's form must tell.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import Literal

from ..files.tables import Table, as_text, number, read_table, same, to_number
from ..submissions.record import PROGRAM_SUFFIXES, Submission
from ..submissions.roster import COMMENTS, Roster, identity_of, is_export
from .ledger import EXERCISE, TAG, Assignment, Cells, Entry, Grade, Posted, Shown
from .marks_file import FIRST, LAST, MarksFile, edited_columns
from .recording import entry_for, in_points
from .store import LINK, load

FILE_NOTE = re.compile(r"file (.*?)(; |$)")  # starts the note on one of several files
OTHER_NOTES = "file |code cell |late$|$"  # how the kit's other notes on a marked file start
KIT_MARK = re.compile(r"the kit gives (\S+) of ")  # in a conflict in notes.csv


@dataclass(frozen=True)
class Written:
    """The cells that one run of release 1.2 made for one row."""

    work: str
    cells: Cells


@dataclass(frozen=True)
class History:
    version: Literal[1]
    rows: dict[str, list[Written]]  # the latest last


def history_at(path: Path) -> dict[str, list[Written]]:
    return load(path, History).rows if path.exists() else {}


def file_in(note: str) -> str:
    found = FILE_NOTE.match(note)
    return found[1] if found else ""


def name_in(cell: str) -> str:
    """A student's name, without the sign that kept it from being a formula."""
    return cell[1:] if cell == as_text(cell[1:]) else cell


def entry_from(cells: Cells, id: str, work: str = "") -> Entry:
    file = file_in(cells.get("note", ""))
    is_program = file.lower().endswith(PROGRAM_SUFFIXES)
    given = {column: cell for column, cell in cells.items() if column not in ("student", *LAST)}
    return Entry(id, name_in(cells.get("student", "")), file, is_program, work, given=given)


def migrate_table(marks: MarksFile) -> None:
    """Make an entry for each row that a history knows. Its edits are then read as any others."""
    ledger = marks.ledger
    if ledger.entries or marks.was_empty or marks.table.at("row_id") is not None:
        return
    history = history_at(marks.path.with_name(f".{marks.path.stem}.history.json"))
    for written in (each for runs in history.values() for each in latest_of_each_file(runs)):
        cells = {column_for(heading): cell for heading, cell in written.cells.items()}
        entry = entry_from(cells, ledger.next_id(), written.work)
        entry.shown[0] = Shown(written.work, cells)
        ledger.entries[entry.id] = entry
    restore_names(marks, [entry.student for entry in ledger.entries.values()])
    marks.match()
    in_use = [ledger.entries[id] for id in marks.ids.values()]
    ledger.entries.clear()
    for entry in in_use:
        entry.id = ledger.next_id()
        ledger.entries[entry.id] = entry


def column_for(heading: str) -> str:
    return EXERCISE + heading.removesuffix("?") if heading.endswith("?") else heading


def latest_of_each_file(runs: list[Written]) -> list[Written]:
    """A history has one list for all of a student's files for a lesson."""
    latest = {file_in(each.cells.get("note", "")): each for each in runs}
    if runs and latest.get("") is not runs[-1]:
        latest.pop("", None)  # It is from when the student had only one file.
    return list(latest.values())


def restore_names(marks: MarksFile, students: Iterable[str]) -> None:
    """In rows with no entry, put back a name whose zeros or letters a spreadsheet has dropped."""
    names = set(map(as_text, students))
    spoilt = defaultdict(list)
    for name in names:
        western = name.encode("cp1252", "replace").decode("cp1252")
        spoilt[name.lstrip("0") if name.isdecimal() else western].append(name)
    (at,) = marks.table.widened(["student"])
    for place, row in enumerate(marks.table.rows):
        if place not in marks.ids and row[at] not in names and len(spoilt[row[at]]) == 1:
            row[at] = spoilt[row[at]][0]


def loose_rows(marks: MarksFile, everyone: list[Submission]) -> dict[int, Cells]:
    """The rows that have no entry, which a submission may still take over."""
    if len(marks.ids) == len(marks.table.rows):
        return {}
    restore_names(marks, [each.student for each in everyone])
    exercises = dict.fromkeys(EXERCISE + name for each in everyone for name in each.points)
    rows = marks.read([*FIRST, *exercises, *LAST])
    return {place: cells for place, cells in rows.items() if place not in marks.ids}


def adopted(cells: Cells, each: Submission, id: str) -> Entry:
    """The entry of a loose row. Unless a run wrote the row, its marks are overrides."""
    if has_generated_marks(cells, each):
        entry = entry_from(cells, id)
    elif each.failed:  # There is no mark to compare them with.
        entry = entry_from(cells, id)
        entry.overrides["score"] = cells["score"]
    else:
        entry = entry_for(each, id)
        are_shares = all(cell in ("", "0", "1") for key, cell in cells.items() if EXERCISE in key)
        cells = in_points(cells, each) if are_shares and not cells.get("row_id") else cells
        for column in edited_columns(cells, {}):
            if column != "note":
                entry.edit(column, cells[column])
        entry.edit("score", cells["score"])
    if not has_generated_note(cells):
        entry.overrides["note"] = cells["note"]
    return entry


def has_generated_marks(cells: Cells, each: Submission) -> bool:
    """Whether a row has no mark yet, or is an earlier release's and adds up."""
    if cells["score"] in ("", "0") and not to_number(cells["out_of"]):
        return True
    if cells.get("row_id"):  # Its ledger is gone, and a score that adds up may be an override.
        return False
    passed = (name for name in each.points if same(cells.get(EXERCISE + name, ""), "1"))
    return same(cells["score"], number(sum(each.points[name] for name in passed)))


def has_generated_note(cells: Cells) -> bool:
    """A run's note is known by its form: it ends with why each mark was lost."""
    if not cells["lesson"] or not cells["score"]:
        return True  # It says why there was nothing to mark.
    exercises = [column.removeprefix(EXERCISE) for column in cells if column.startswith(EXERCISE)]
    starts = "|".join([*(f"{re.escape(name)}: " for name in exercises), OTHER_NOTES])
    return all(re.match(starts, part) for part in cells["note"].split("; "))


def migrate_upload(folder: Path, heading: str, notes: Table) -> Assignment:
    """An assignment as the kit left it in a folder. Its edits are then read as any others."""
    assignment = Assignment(heading)
    identity = identity_of(heading)
    for row in notes.rows:
        if identity_of(notes.cell(row, "assignment")) == identity:
            grade = grade_from_note(notes, row)
            assignment.grades[grade.id] = grade
    if not (folder / LINK).exists():  # Otherwise a ledger has been here since.
        read_history(assignment, history_at(folder / ".history.json"))
        read_last_export(assignment, folder / ".last-export.csv")
    return assignment


def grade_from_note(notes: Table, row: list[str]) -> Grade:
    found = KIT_MARK.search(notes.cell(row, "conflict"))
    given = found[1] if found else notes.cell(row, "mark")
    comment = f"{TAG} {escape(notes.cell(row, 'note'), quote=False)}"
    grade = Grade(notes.cell(row, "id"), given=given, generated=[comment], written=Posted(given))
    grade.sent = {0: given} if given else {}
    return grade


def read_history(assignment: Assignment, history: dict[str, list[Written]]) -> None:
    start = f"{identity_of(assignment.heading)} "
    rows = {key.removeprefix(start): runs for key, runs in history.items() if key.startswith(start)}
    entered = rows.pop("entered", [])  # the marks that each run put in the upload
    for id, runs in filter(lambda item: item[1], rows.items()):
        given = runs[-1].cells.get("mark", "")
        grade = Grade(id, work=runs[-1].work, given=given, written=Posted(given))
        grade.generated = [each.cells["comment"] for each in runs if each.cells.get("comment")]
        revisions = enumerate(entered, start=-len(entered))  # They are all before the ledger's.
        grade.sent = {revision: run.cells[id] for revision, run in revisions if id in run.cells}
        assignment.grades[id] = grade
    assignment.exports = [each.work for each in history.get("exports", [])]


def read_last_export(assignment: Assignment, path: Path) -> None:
    if not path.exists():
        return
    table = read_table(path, is_export, "an export. Move it away.")
    assignment.columns = list(table.header)
    identities = list(map(identity_of, table.header))
    if identity_of(assignment.heading) not in identities:
        return
    export = Roster(table, identities.index(identity_of(assignment.heading)))
    for id, row in export.students.items():
        grade = assignment.grades.setdefault(id, Grade(id))
        grade.exported = Posted(row[export.column].strip(), table.cell(row, COMMENTS))
        grade.group = table.cell(row, "Group") if grade.given else ""
        grade.forget_sent(grade.exported.mark)
