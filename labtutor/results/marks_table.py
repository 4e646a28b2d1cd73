"""The table of marks, with a row for each submission. A rerun keeps what a person has written."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from copy import copy
from dataclasses import dataclass
from pathlib import Path

from ..files.save import replace_file
from ..files.tables import Table, as_text, number, read_table, same
from ..submissions.file_names import readings
from ..submissions.record import Submission
from .gradebook import note_on
from .history import History, Written

COLUMNS = ["student", "lesson", "score", "out_of", "note"]
OTHER_NOTES = "file |code cell |late$|$"  # how the kit's other notes on a marked file start
NAMING = ("student", "lesson")

Cells = dict[str, str]  # by heading


@dataclass(frozen=True)
class Kept:
    """The cells of a row that stay as a person left them, and what to say of that."""

    headings: Collection[str] = ()
    conflict: str = ""


@dataclass(frozen=True)
class Merged:
    """The earlier table with this run's marks in it."""

    table: Table
    history: History
    conflicts: list[str]
    with_a_person_s_cells: set[str]  # the students in whose rows any were kept

    def save(self, path: Path) -> None:
        self.history.save()  # First, or a mark of the kit's could be left looking like a person's.
        replace_file(path, self.table.data())


class MarksTable:
    """What an earlier run wrote, with whatever has been added by hand."""

    def __init__(self, path: Path | None, regrade: bool) -> None:
        self.regrade = regrade
        self.earlier = Table(list(COLUMNS), [])
        self.history = History(path and path.with_name(f".{path.stem}.history.json"))
        if path and path.exists() and path.stat().st_size:
            path.open("ab").close()  # If Excel has it open, better to hear of that now.
            wanted = f"a table of marks, with the columns {', '.join(COLUMNS)}"
            self.earlier = read_table(path, has_the_columns, f"{wanted}. It is left as it was.")

    def merged(self, finished: list[Submission], students: Collection[str]) -> Merged:
        """A row replaced or added for each submission. `students` are all those in the download."""
        earlier = self.earlier
        table = Table(list(earlier.header), [list(row) for row in earlier.rows], earlier.separator)
        by_lesson = sorted(finished, key=lambda each: (each.is_program, each.lesson or 0))
        exercises = list(dict.fromkeys(name for each in by_lesson for name in each.points))
        places = table.widened(COLUMNS + exercises)
        # An exercise may have the name of one of the first columns.
        headings = COLUMNS + [f"{name}?" for name in exercises]
        at = dict(zip(headings, places, strict=True))
        rows = Rows(table.rows, at, students, self.history)
        merged = Merged(table, copy(self.history), [], set())
        merged.history.rows = dict(self.history.rows)
        for each in sorted(finished, key=lambda each: (each.student, each.file)):
            new = dict(zip(headings, cells_for(each, exercises), strict=True))
            cells = new
            if (row := rows.claim(each)) is None:
                table.rows.append(row := [""] * len(table.header))
            elif each.failed:
                continue  # The grader's own failure takes no earlier mark away.
            else:
                held = {heading: row[place] for heading, place in at.items()}
                cells = self.settled(each, held, new, merged)
            for heading, cell in cells.items():
                row[at[heading]] = cell
            merged.history.add(key_of(new), Written(each.work, {k: v for k, v in new.items() if v}))
        return merged

    def settled(self, each: Submission, held: Cells, new: Cells, merged: Merged) -> Cells:
        """What a row that `held` some cells is to hold now."""
        past = self.history.of(key_of(held)) or self.history.of(key_of(new))
        kept = [self.on_marks(each, held, new, past), self.on_note(held, new, past)]
        merged.conflicts.extend(f"{each.student}: {one.conflict}" for one in kept if one.conflict)
        if any(one.headings and one.conflict for one in kept):
            merged.with_a_person_s_cells.add(each.student)
        return new | {heading: held[heading] for one in kept for heading in one.headings}

    def on_marks(self, each: Submission, held: Cells, new: Cells, past: list[Written]) -> Kept:
        marks = [heading for heading in new if heading not in (*NAMING, "note")]
        if is_the_kit_s(held, marks, past, each) or agrees(held, new, marks):
            return Kept()
        score = held["score"] or "blank"
        if same(held["score"], new["score"]):
            score = "change to a column beside the score"
        is_changed = bool(past) and each.work not in [written.work for written in past]
        if self.regrade or (is_changed and each.points):
            why = "as asked" if self.regrade else "since the work has changed"
            return Kept(conflict=f"a person's {score} is now {new['score']}, {why}")
        own = marks if new["lesson"] else [*marks, "lesson"]
        return Kept(own, f"kept a person's {score}; the kit gives {new['score']}")

    def on_note(self, held: Cells, new: Cells, past: list[Written]) -> Kept:
        if not is_a_person_s_note(held, past) or same(held["note"], new["note"]):
            return Kept()
        if self.regrade:
            return Kept(conflict=f"replaced a person's note: {held['note']}")
        if past and not same(past[-1].cells.get("note", ""), new["note"]):
            return Kept(["note"], f"kept a person's note; the kit's is: {new['note'] or '(none)'}")
        return Kept(["note"])


class Rows:
    """The earlier rows that no submission has claimed yet."""

    def __init__(
        self, rows: list[list[str]], at: dict[str, int], students: Collection[str], past: History
    ) -> None:
        self.past = past
        self.student_at = at["student"]
        self.lesson_at = at["lesson"]
        self.claimed: set[int] = set()
        self.rows: dict[object, list[list[str]]] = defaultdict(list)
        present = set(map(as_text, students))
        spoilt = as_spreadsheets_save(present)
        for row in rows:
            student = row[at["student"]]
            if student not in present and len(names := spoilt.get(student, [])) == 1:
                student = row[at["student"]] = names[0]
            self.rows[student].append(row)
            # A course system gives work that is handed in again another name.
            for each in readings(student) if student not in present else ():
                self.rows[each.name, each.id].append(row)
                self.rows[each.name, each.id, without_copy_number(each.rest)].append(row)

    def claim(self, each: Submission) -> list[str] | None:
        """A submission's earlier row. A file that could not be read before had no lesson."""
        found = [row for key in keys_for(each) for row in self.rows.get(key, [])]
        for lesson in (lesson_cell(each), ""):
            for row in found:
                if self.lesson_of(row) == lesson and id(row) not in self.claimed:
                    self.claimed.add(id(row))
                    return row
        return None

    def lesson_of(self, row: list[str]) -> str:
        """The lesson that the kit wrote in a row. A person who marked it may have filled one in."""
        student = row[self.student_at]
        lesson = row[self.lesson_at]
        keys = [key_of({"lesson": each, "student": student}) for each in (lesson, "")]
        return "" if not self.past.of(keys[0]) and self.past.of(keys[1]) else lesson


def as_spreadsheets_save(students: Collection[str]) -> dict[str, list[str]]:
    """The names that a spreadsheet would turn into each text, by dropping zeros or letters."""
    found = defaultdict(list)
    for name in students:
        western = name.encode("cp1252", "replace").decode("cp1252")
        found[name.lstrip("0") if name.isdecimal() else western].append(name)
    return found


def keys_for(each: Submission) -> Iterator[object]:
    """What its earlier row may be known by, the surest first."""
    yield as_text(each.student)
    for one in readings(each.student):
        yield one.name, one.id, without_copy_number(one.rest)
    if (start := each.owners.origin) and each.owners.is_sure:
        yield start.name, start.id


def without_copy_number(name: str) -> str:
    return re.sub(r"-\d+$", "", name)


def has_the_columns(table: Table) -> bool:
    return {*COLUMNS} <= {*table.header}


def key_of(cells: Cells) -> str:
    return f"{cells['lesson']} {cells['student']}"


def agrees(held: Cells, other: Cells, headings: list[str]) -> bool:
    return all(same(held[heading], other.get(heading, "")) for heading in headings)


def is_the_kit_s(held: Cells, marks: list[str], past: list[Written], each: Submission) -> bool:
    """Whether a run wrote these marks. With no history, they are a run's if they add up."""
    if past:
        return any(agrees(held, written.cells, marks) for written in past)
    passed = (points for name, points in each.points.items() if same(held[f"{name}?"], "1"))
    return same(held["score"], number(sum(passed))) or not (held["score"] or held["out_of"])


def is_a_person_s_note(held: Cells, past: list[Written]) -> bool:
    """With no history, a run's note is known by its form: it ends with why each mark was lost."""
    if past:
        return not any(same(held["note"], written.cells.get("note", "")) for written in past)
    if not held["lesson"] or not held["score"]:
        return False  # It says why there was nothing to mark.
    lost = [heading[:-1] for heading, cell in held.items() if heading.endswith("?") and cell == "0"]
    own = "|".join([*(f"{re.escape(name)}: " for name in lost), OTHER_NOTES])
    return not all(re.match(own, part) for part in held["note"].split("; "))


def lesson_cell(each: Submission) -> str:
    """A submission's lesson, as the table has it."""
    return "" if each.lesson is None else str(each.lesson)


def cells_for(each: Submission, exercises: list[str]) -> list[str]:
    """A submission's cells, under `COLUMNS` and then under these exercises."""
    if each.failed:
        score = out_of = ""
        passes = {}
    else:
        score = number(each.score)
        out_of = number(each.out_of)
        passes = {name: "1" if each.marks.get(name) else "0" for name in each.points}
    cells = [as_text(each.student), lesson_cell(each), score, out_of, as_text(note_on(each))]
    return cells + [passes.get(name, "") for name in exercises]
