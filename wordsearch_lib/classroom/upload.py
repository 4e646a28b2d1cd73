"""The files that a course system takes back: one mark for each student, and a zip of feedback."""

import io
import zipfile
from collections import Counter
from html import escape
from pathlib import Path

from ..course.material import Course
from ..files.save import replace_file
from .gradebook import note_on, page
from .roster import Roster, is_export
from .submissions import Submission, origin
from .tables import Table, as_text, number, read_table

NOTES = ["id", "student", "mark", "late", "note", "seed"]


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


def set_lessons(submissions: list[Submission]) -> list[int]:
    """The lessons that most of the class has tried, which are taken to be the assignment."""
    tried = {(owner(s), s.lesson) for s in submissions if any(m.tried for m in s.marks.values())}
    times = Counter(lesson for _, lesson in tried if lesson is not None)
    return sorted(n for n in times if 2 * times[n] > len({student for student, _ in tried}))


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
        best = max(files, key=lambda each: each.score / each.out_of)
        earned += best.score / best.out_of * sum(course.points(lesson).values())
        choice = f" The best of {len(files)} files counts: {best.file}." if len(files) > 1 else ""
        notes.append(f"Lesson {lesson}: {number(best.score)} of {number(best.out_of)}.{choice}")
        notes.append(note_on(best))
    for each in (each for each in own if each.lesson not in lessons):
        notes.append(note_on(each) if each.lesson is None else f"{each.file} is another lesson.")
    full = sum(sum(course.points(lesson).values()) for lesson in lessons)
    return earned / (full or 1), " ".join(filter(None, notes))


class Upload:
    """The folder of files to upload. An earlier run's marks stay, unless marked again."""

    def __init__(self, folder: Path, roster: Roster) -> None:
        self.folder, self.roster, self.notes = folder, roster, Table(list(NOTES), [])
        folder.mkdir(parents=True, exist_ok=True)
        if (path := folder / "notes.csv").exists():
            self.notes = read_table(path, lambda t: {*NOTES} <= {*t.header}, "the kit's notes.csv")
        if (path := folder / "marks.csv").exists():
            path.open("ab").close()  # If Excel has it open, better to hear of that now.
            self.carry_over(read_table(path, is_export, "an earlier run's marks.csv"))

    def carry_over(self, earlier: Table) -> None:
        """Fill the export's empty cells from an earlier run, and keep what else that holds."""
        table, places = self.roster.table, self.roster.table.widened(earlier.header)
        rows = self.roster.students
        for key, old in Roster(earlier, 0).students.items():
            if key not in rows:
                table.rows.append([""] * len(table.header))
            row = rows.get(key, table.rows[-1])
            for place, cell in zip(places, old, strict=True):
                row[place] = row[place] if row[place].strip() else cell

    def write(
        self, finished: list[Submission], lessons: list[int], course: Course, seed: int
    ) -> None:
        by_owner: dict[str, list[Submission]] = {}
        for each in finished:
            by_owner.setdefault(owner(each), []).append(each)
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
                self.note([as_text(key), as_text(name), mark, late, as_text(note), str(seed)])
            if (path := self.folder / "feedback.zip").exists():
                with zipfile.ZipFile(path) as earlier:
                    for name in earlier.namelist():
                        if not (found := origin(name.split("/")[0])) or found["id"] not in names:
                            archive.writestr(name, earlier.read(name))
        replace_file(self.folder / "marks.csv", self.roster.table.data())
        replace_file(self.folder / "feedback.zip", data.getvalue())
        replace_file(self.folder / "notes.csv", self.notes.data())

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
