"""The files that a course system takes back: one mark for each student, and a zip of feedback."""

import io
import re
import warnings
import zipfile
from collections import Counter
from html import escape
from operator import itemgetter
from pathlib import Path

from ..course.material import Course
from ..files.save import replace_file
from .gradebook import note_on, page
from .roster import Roster, is_export
from .submissions import Submission, origin
from .tables import Table, as_text, number, read_table

NOTES = ["id", "student", "mark", "late", "note", "seed", "assignment", "lessons tried"]
EXPORT = ".last-export.csv"  # to tell what has changed in the course system since
OTHER = "Warning: {} also holds notes and feedback for {}. Give each assignment its own folder."


def owner(each: Submission) -> str:
    """The id in the name that the course system gave, or else the whole name."""
    found = origin(each.student) or origin(each.path.name)
    return found["id"] if found else each.student


def flag_unusual(submissions: list[Submission], roster: Roster | None, course: Course) -> None:
    """Note which are late, and which are not on the roster."""
    rows = roster.students if roster else {}
    for each in submissions:
        found, row = origin(each.student), rows.get(owner(each))
        due = course.lessons[each.lesson].due if each.lesson is not None else None
        is_named_late = found and found.groupdict().get("late")
        if is_named_late or (roster and row and roster.is_late(row, due)):
            each.flag("late")
        if roster and not row:
            each.flag("not on the roster")


def tried(own: list[Submission]) -> set[int]:
    """The lessons that one student has tried."""
    begun = (each for each in own if any(mark.tried for mark in each.marks.values()))
    return {each.lesson for each in begun if each.lesson is not None}


def worth(each: Submission, files: list[Submission], course: Course, lesson: int) -> float:
    """A file's points. A program stands in for the kit's exercises, but not for added ones."""
    if not each.is_program:
        return each.score
    points, added = course.points(lesson), course.lessons[lesson].added
    rest = max(sum(points.get(n, 0) for n in added if file.marks.get(n)) for file in files)
    return rest + each.score / each.out_of * sum(points[n] for n in points if n not in added)


def combined(own: list[Submission], lessons: list[int], course: Course) -> tuple[float, str]:
    """One student's share of the full mark, from their best file for each lesson; and a note."""
    lessons = lessons or sorted({each.lesson for each in own if each.lesson is not None})
    earned, notes = 0.0, []
    for lesson in lessons:
        files = [each for each in own if each.lesson == lesson]
        if not files:
            notes.append(f"Lesson {lesson}: nothing that can be marked.")
            own[0].doubtful = True
            continue
        points, best = max(((worth(f, files, course, lesson), f) for f in files), key=itemgetter(0))
        earned += points
        choice = f" The best of {len(files)} files counts: {best.file}." if len(files) > 1 else ""
        notes.append(f"Lesson {lesson}: {number(best.score)} of {number(best.out_of)}.{choice}")
        if best.is_program and course.lessons[lesson].added:
            notes.append(f"With the added exercises, that is {number(points)} in points.")
        notes.append(note_on(best))
    for each in (each for each in own if each.lesson not in lessons):
        notes.append(note_on(each) if each.lesson is None else f"{each.file} is another lesson.")
    full = sum(sum(course.points(lesson).values()) for lesson in lessons)
    return earned / (full or 1), " ".join(filter(None, notes))


class Upload:
    """The folder of files to upload. An earlier run's marks stay, unless marked again."""

    def __init__(self, folder: Path, roster: Roster) -> None:
        self.folder, self.roster, self.notes = folder, roster, Table(list(NOTES), [])
        self.export = roster.table.data()
        self.assignment = as_text(roster.table.header[roster.column].strip())
        folder.mkdir(parents=True, exist_ok=True)
        if (path := folder / "notes.csv").exists():
            self.notes = read_table(path, lambda t: {*NOTES} <= {*t.header}, "the kit's notes.csv")
        if (path := folder / "marks.csv").exists():
            path.open("ab").close()  # If Excel has it open, better to hear of that now.
            self.carry_over(read_table(path, is_export, "an earlier run's marks.csv"))
        for other in {self.notes.cell(row, "assignment") for row in self.notes.rows}:
            if other != self.assignment:
                warnings.warn(OTHER.format(folder, other), stacklevel=1)

    def carry_over(self, earlier: Table) -> None:
        """Keep all that an earlier run's file holds, unless the export has a newer value."""
        table, path = self.roster.table, self.folder / EXPORT
        places, rows = table.widened(earlier.header), self.roster.students
        last = read_table(path, is_export, "an export") if path.exists() else Table([], [])
        exported = Roster(last, 0).students
        for key, old in Roster(earlier, 0).students.items():
            if key not in rows:
                table.rows.append([""] * len(table.header))
            row = rows.get(key, table.rows[-1])
            then = dict(zip(last.header, exported.get(key, []), strict=False))
            for place, cell in zip(places, old, strict=True):
                if not row[place].strip() or row[place] == then.get(table.header[place]):
                    row[place] = cell

    def set_lessons(self, by_owner: dict[str, list[Submission]]) -> list[int]:
        """The lessons that most of the class has tried, in this run or in an earlier one."""
        notes, each = self.notes, {}
        for row in notes.rows:
            if notes.cell(row, "assignment") == self.assignment:
                numbers = re.findall(r"\d+", notes.cell(row, "lessons tried"))
                each[notes.cell(row, "id")] = set(map(int, numbers))
        each |= {as_text(key): tried(own) for key, own in by_owner.items()}
        times = Counter(lesson for lessons in each.values() for lesson in lessons)
        return sorted(n for n in times if 2 * times[n] > sum(map(bool, each.values())))

    def write(
        self, finished: list[Submission], lessons: list[int], course: Course, seed: int
    ) -> list[int]:
        """Returns the lessons that counted."""
        by_owner: dict[str, list[Submission]] = {}
        for each in finished:
            by_owner.setdefault(owner(each), []).append(each)
        lessons = lessons or [n for n in self.set_lessons(by_owner) if n in course.lessons]
        roster, rows, data, names = self.roster, self.roster.students, io.BytesIO(), set()
        with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
            for key, own in by_owner.items():
                (share, note), row = combined(own, lessons, course), rows.get(key)
                if row and any(each.failed for each in own):
                    note = "Not marked, because the grader failed. " + " ".join(map(note_on, own))
                elif row:
                    roster.enter(row, share, escape(note, quote=False))
                    if name := self.feedback_name(own[0]):
                        archive.writestr(name, page(roster.name(row), own, seed, note))
                        names.add(key)
                late = "late" if any("late" in each.notes for each in own) else ""
                name, mark = (roster.name(row), row[roster.column]) if row else (own[0].student, "")
                run = str(seed), self.assignment, " ".join(map(str, sorted(tried(own))))
                self.note([as_text(cell) for cell in (key, name, mark, late, note, *run)])
            if (path := self.folder / "feedback.zip").exists():
                with zipfile.ZipFile(path) as earlier:
                    for name in earlier.namelist():
                        if not (found := origin(name.split("/")[0])) or found["id"] not in names:
                            archive.writestr(name, earlier.read(name))
        replace_file(self.folder / "marks.csv", self.roster.table.data())
        replace_file(self.folder / "feedback.zip", data.getvalue())
        replace_file(self.folder / "notes.csv", self.notes.data())
        replace_file(self.folder / EXPORT, self.export)
        return lessons

    def feedback_name(self, each: Submission) -> str:
        """The name by which the system knows whose feedback a file is, if it can take one."""
        found = origin(each.student) or origin(each.path.name)
        start = found["start"] if found else ""
        if self.roster.is_moodle:
            is_folder = found and found.end() == len(found.string)
            return f"{start if is_folder else start.rstrip('_')}/feedback.html"
        # Canvas takes no file for a typed entry, which has no attachment's id.
        return "" if start.rstrip("_").split("_")[-1] == owner(each) else f"{start}feedback.html"

    def note(self, cells: list[str]) -> None:
        places = self.notes.widened(NOTES)
        if not (row := next((r for r in self.notes.rows if r[places[0]] == cells[0]), None)):
            self.notes.rows.append(row := [""] * len(self.notes.header))
        for place, cell in zip(places, cells, strict=True):
            row[place] = cell
