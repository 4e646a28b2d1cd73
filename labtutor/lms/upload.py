"""The folder that a course system takes back: the marks, a zip of feedback, and notes on both."""

import io
import re
import warnings
import zipfile
from collections import Counter, defaultdict
from dataclasses import dataclass
from html import escape
from pathlib import Path

from ..course.course import Course
from ..files.save import replace_file
from ..files.tables import Table, as_text, read_table
from ..results.gradebook import note_on, page
from ..results.totals import combined, tried
from ..submissions.digest import joined
from ..submissions.file_names import origin, readings
from ..submissions.record import Submission
from ..submissions.roster import Roster
from .sheet import Mark, Sheet

NOTES = ["id", "student", "mark", "late", "note", "seed", "assignment", "lessons tried", "conflict"]
OTHER = "Warning: {} also holds notes and feedback for {}. Give each assignment its own folder."
SET_BY_HAND = "Your instructor has set your mark. This is what the checks found. "


def flag_unusual(submissions: list[Submission], roster: Roster | None, course: Course) -> None:
    """Note which are late, and whose owner is in doubt."""
    for each in submissions:
        due = course.lessons[each.lesson].due if each.lesson is not None else None
        is_named_late = each.owners.origin and each.owners.origin.is_late
        rows = [roster.students[id] for id in each.owners.ids if roster]
        if is_named_late or any(roster and roster.is_late(row, due) for row in rows):
            each.flag("late")
        if each.owners.doubt:
            each.flag(each.owners.doubt)


@dataclass(frozen=True)
class Uploaded:
    """What there is to say of a folder that has been written."""

    lessons: list[int]  # that counted
    conflicts: list[str]


class Upload:
    """The folder of files to upload. An earlier run's marks stay, unless marked again."""

    def __init__(self, folder: Path, roster: Roster, regrade: bool = False) -> None:
        self.folder = folder
        self.roster = roster
        folder.mkdir(parents=True, exist_ok=True)
        self.sheet = Sheet(folder, roster, regrade)
        self.assignment = as_text(self.sheet.assignment)
        self.notes = Table(list(NOTES), [])
        if (path := folder / "notes.csv").exists():
            self.notes = read_table(path, has_the_notes, "the kit's notes.csv")
        self.at = dict(zip(NOTES, self.notes.widened(NOTES), strict=True))
        self.noted = {row[self.at["id"]]: row for row in self.notes.rows}
        for row in self.notes.rows:
            if self.sheet.is_this_one(row[self.at["assignment"]]):
                row[self.at["assignment"]] = self.assignment
        for other in {row[self.at["assignment"]] for row in self.notes.rows} - {self.assignment}:
            warnings.warn(OTHER.format(folder, other), stacklevel=1)
        for id, row in self.own_notes().items():
            # A folder with no history has the marks that the kit gave in its notes.
            if not self.sheet.history.of(self.sheet.key(id)) and not row[self.at["conflict"]]:
                if mark := row[self.at["mark"]]:
                    self.sheet.remember(id, "", mark, escape(row[self.at["note"]], quote=False))
        self.sheet.carry_over()

    def own_notes(self) -> dict[str, list[str]]:
        """The earlier notes on this assignment, by id."""
        rows = self.noted.items()
        return {id: row for id, row in rows if row[self.at["assignment"]] == self.assignment}

    def set_lessons(self, by_owner: dict[str, list[Submission]]) -> list[int]:
        """The lessons that most of the class has tried, in this run or in an earlier one."""
        each = {
            id: set(map(int, re.findall(r"\d+", row[self.at["lessons tried"]])))
            for id, row in self.own_notes().items()
        }
        each |= {as_text(key): tried(own) for key, own in by_owner.items()}
        times = Counter(lesson for lessons in each.values() for lesson in lessons)
        students = sum(map(bool, each.values()))
        return sorted(lesson for lesson in times if 2 * times[lesson] > students)

    def write(
        self, finished: list[Submission], lessons: list[int], course: Course, seed: int
    ) -> Uploaded:
        by_owner: dict[str, list[Submission]] = defaultdict(list)
        for each in finished:
            for key in each.keys:
                by_owner[key].append(each)
        lessons = lessons or [n for n in self.set_lessons(by_owner) if n in course.lessons]
        pages: dict[str, bytes] = {}
        for key, own in by_owner.items():
            share, note = combined(own, lessons, course)
            if not own[0].owners.ids:
                note = " ".join(dict.fromkeys([f"{own[0].owners.doubt}.", note]))
            elif any(each.failed for each in own):
                note = "Not marked, because the grader failed. " + " ".join(map(note_on, own))
            else:
                work = joined(each.work for each in own)
                is_earned = any(each.points for each in own)
                mark = Mark(share, escape(note, quote=False), work, is_earned)
                more = note if self.sheet.enter(key, mark) else SET_BY_HAND + note
                if name := feedback_name(own[0]):
                    pages[name] = page(self.title(key, own[0]), own, seed, more)
            self.note(key, own, note, seed)
        feedback = self.feedback_zip(pages)
        said = self.sheet.save()
        replace_file(self.folder / "feedback.zip", feedback)
        replace_file(self.folder / "notes.csv", self.notes.data())
        for id, conflicts in self.sheet.conflicts.items():
            said += [f"{self.roster.name(self.roster.students[id])}: {each}" for each in conflicts]
        return Uploaded(lessons, said)

    def title(self, id: str, each: Submission) -> str:
        """The name on a page of feedback, which a group shares."""
        if each.owners.origin and len(each.owners.ids) > 1:
            return each.owners.origin.name
        return self.roster.name(self.roster.students[id])

    def note(self, key: str, own: list[Submission], note: str, seed: int) -> None:
        """Write one student's row of the notes."""
        row = self.roster.students[key] if own[0].owners.ids else None
        cells = {
            "id": key,
            "student": self.roster.name(row) if row else own[0].student,
            "mark": row[self.roster.column] if row else "",
            "late": "late" if any("late" in each.notes for each in own) else "",
            "note": note,
            "seed": str(seed),
            "assignment": self.assignment,
            "lessons tried": " ".join(map(str, sorted(tried(own)))),
            "conflict": "; ".join(self.sheet.conflicts.get(key, [])),
        }
        if as_text(key) not in self.noted:
            self.notes.rows.append(
                self.noted.setdefault(as_text(key), [""] * len(self.notes.header))
            )
        for heading, cell in cells.items():
            self.noted[as_text(key)][self.at[heading]] = as_text(cell)

    def feedback_zip(self, pages: dict[str, bytes]) -> bytes:
        """A zip of these pages, and of an earlier run's for the students who have no new one."""
        renewed = set(map(addressee, pages))
        data = io.BytesIO()
        with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, text in pages.items():
                archive.writestr(name, text)
            if (path := self.folder / "feedback.zip").exists():
                with zipfile.ZipFile(path) as earlier:
                    for name in earlier.namelist():
                        if addressee(name) not in renewed:
                            archive.writestr(name, earlier.read(name))
        return data.getvalue()


def has_the_notes(table: Table) -> bool:
    return {*NOTES} - {"conflict"} <= {*table.header}


def addressee(name: str) -> str:
    """The id for which a course system would take a page of this name."""
    found = origin(name.split("/")[0])
    return found.id if found else name


def feedback_name(each: Submission) -> str:
    """The name by which the system knows whose feedback a file is, if it can take one."""
    start = each.owners.origin
    if not start:
        return ""
    if start.is_moodle:
        return f"{start.start.rstrip('_') if start.rest else start.start}/feedback.html"
    # Canvas takes no file for a typed entry, which has no attachment's id. One may come first.
    own = [one for one in readings(each.student) if one.id == start.id] or [start]
    return "" if own[0].start.endswith(f"_{start.id}_") else f"{own[0].plain_start}feedback.html"
