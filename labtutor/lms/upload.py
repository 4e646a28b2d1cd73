"""The folder that a course system takes back: the marks, a zip of feedback, and notes on both."""

import warnings
from collections import Counter, defaultdict
from pathlib import Path

from ..course.course import Course
from ..files.save import add_numbered, replace_file
from ..files.tables import as_text, same, to_number
from ..phrases import count
from ..results.ledger import Cells, Conflict, Entry, Grade, Posted
from ..results.migration import migrate_upload
from ..results.notes import note_on
from ..results.pages import Marks, page
from ..results.recording import entry_for
from ..results.store import Store
from ..results.totals import combined, files_for, tried
from ..submissions.record import Submission
from ..submissions.roster import COMMENTS, Roster, identity_of
from .export import take_export
from .feedback import FEEDBACK, feedback_name, save_feedback, why_unsent
from .grades import SET_BY_HAND, mark_of, own_words, renew_comment, settle, take_work
from .notes import Notes
from .sheet import MARKS, Sheet, identity_in

OLD = "This export is older than the last that was given, so the later marks in {} are kept."
MOVED = "was marked with the group {}, and is now in {}, which has no mark from this run"
OTHER_MARKS = "{} had marks for another assignment. They are in {}."
BEHIND = (
    "The export has an earlier mark than {} for {}, such as {}. If you put one back on purpose, "
    "type it in that file too."
)
UNSENT = "Warning: feedback.zip has no page for {}: {}. Give --feedback, and send that page."
TO_CANVAS = "In Canvas, import {} in the gradebook, and give {} to Re-Upload Submissions."
TO_MOODLE = (
    "In Moodle, upload {} first, and then {}. If you have uploaded either since you downloaded "
    'this worksheet, tick "Allow updating records that have been modified more recently in Moodle '
    'than in the spreadsheet", or the marks are skipped.'
)
MIN_GROUPS = 2  # One name that is not the roster's may be that of a student who has changed it.
MAX_NAMED = 10  # students, in one warning

Work = dict[str, Submission]  # by the id of its entry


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


def how_to_upload(folder: Path, roster: Roster) -> str:
    return (TO_MOODLE if roster.is_moodle else TO_CANVAS).format(folder / MARKS, folder / FEEDBACK)


class Upload:
    """One update of an upload folder from the ledger."""

    def __init__(self, path: Path, store: Store, roster: Roster, course: Course) -> None:
        self.path = path
        self.ledger = store.ledger
        self.roster = roster
        self.course = course
        self.sheet = Sheet(path)
        self.notes = Notes(path, roster.heading)
        self.folder = store.ledger.folders[store.upload_id]
        identity = identity_of(roster.heading)
        if identity not in self.folder.assignments:
            earlier = migrate_upload(path, roster.heading, self.notes.table)
            self.folder.assignments[identity] = earlier
        self.assignment = self.folder.assignments[identity]
        self.is_old = roster.stamp in self.assignment.exports[:-1]
        self.earlier_grades = self.ledger.grades_by_entry()
        self.conflicts: list[Conflict] = []
        self.work: dict[str, Work] = defaultdict(dict)  # by student, or by an unknown name
        self.changed: list[Grade] = []  # in this update

    def take_edits(self) -> list[Conflict]:
        """Read the edits in the folder's marks.csv, and then those in the course system."""
        for id, row in self.roster.students.items():
            grade = self.assignment.grades.setdefault(id, Grade(id))
            grade.name = self.roster.name(row)
            grade.identity = grade.identity or identity_in(self.roster.table, row)
            grade.maximum = self.roster.maximum(row)
        conflicts = self.sheet.take_edits(self.ledger, self.folder)
        if self.is_old:
            return conflicts
        if self.roster.stamp not in self.assignment.exports:
            self.assignment.exports.append(self.roster.stamp)
        headings = {*self.assignment.columns, *self.roster.table.header, *self.roster.left_out}
        self.assignment.columns = sorted(headings)
        return conflicts + take_export(self.ledger, self.assignment, self.roster)

    def say(self, grade: Grade, said: list[str]) -> None:
        self.conflicts += [Conflict(grade.id, grade.name, text) for text in said]

    def enter(self, marked: Work, lessons: list[int], regrade: bool) -> list[int]:
        """Bring every grade up to date, with this work in it. Returns the lessons that count."""
        for id, each in marked.items():
            for key in each.keys:
                self.work[key][id] = each
        lessons = lessons or self.set_lessons()
        for id, grade in self.assignment.grades.items():
            own = self.work.get(id, {})
            if own and all(each.owners.ids and not each.failed for each in own.values()):
                self.enter_work(grade, own, lessons, regrade)
            elif self.has_moved(grade):
                self.leave_group(grade)
            elif grade.entries and self.course.lessons.keys() >= set(grade.lessons):
                self.follow_edits(grade)
        return lessons

    def set_lessons(self) -> list[int]:
        """The lessons that most of the class has tried, in this run or in an earlier one."""
        each = self.notes.lessons_tried()
        each |= {as_text(key): tried(list(own.values())) for key, own in self.work.items()}
        times = Counter(lesson for lessons in each.values() for lesson in lessons)
        students = sum(map(bool, each.values()))
        return sorted(n for n in times if 2 * times[n] > students and n in self.course.lessons)

    def enter_work(self, grade: Grade, work: Work, lessons: list[int], regrade: bool) -> None:
        own = [self.ledger.entries[id] for id in work]
        first = next(iter(work.values()))
        handed_in = {each.lesson for each in own}
        grade.lessons = lessons or [n for n in self.course.lessons if n in handed_in]
        grade.group = self.group_of(grade)
        grade.page = feedback_name(min(work.values(), key=lambda each: each.is_program))
        grade.may_be_shared = first.owners.may_be_group
        grade.is_one_entry = len(own) == len(first.owners.ids) == 1 and self.is_all(own[0], grade)
        if not all(files_for(lesson, own, grade.lessons) for lesson in grade.lessons):
            first.doubtful = True
        gives_way = take_work(grade, own, regrade)
        self.say(grade, settle(self.ledger, grade, self.course, gives_way))
        self.comment_on(grade, regrade)

    def is_all(self, entry: Entry, grade: Grade) -> bool:
        """Whether an entry's full score is this grade's full mark, and no other grade's."""
        if entry.lesson is None or grade.lessons != [entry.lesson] or not entry.points:
            return False
        if entry.is_program and self.course.lessons[entry.lesson].added:
            return False
        return all(each is grade for each in self.earlier_grades[entry.id])

    def follow_edits(self, grade: Grade) -> None:
        """Renew a grade whose work is not in this run. Another run may have marked it."""
        gives_way = take_work(grade, self.ledger.entries_of(grade), regrade=False)
        said = settle(self.ledger, grade, self.course, gives_way)
        if gives_way or self.standing(grade) != grade.standing:
            self.say(grade, said)
            self.comment_on(grade, regrade=False)

    def note_for(self, grade: Grade) -> str:
        """What a student is told of their work."""
        entries = [each.as_told() for each in self.ledger.entries_of(grade)]
        return combined(entries, grade.lessons, self.course).note

    def standing(self, grade: Grade) -> str:
        """All that a student is told of their grade."""
        return f"{mark_of(self.ledger, grade, self.course)} {self.note_for(grade)}"

    def comment_on(self, grade: Grade, regrade: bool) -> None:
        """Renew a grade's comment, unless its mark is withheld or excused."""
        self.changed.append(grade)
        grade.standing = self.standing(grade)
        mark = mark_of(self.ledger, grade, self.course)
        is_told = to_number(mark) is not None or (grade.is_held and not mark)
        if is_told and self.roster.table.at(COMMENTS) is not None:
            start = "" if same(mark, grade.given) else SET_BY_HAND
            self.say(grade, renew_comment(grade, start + self.note_for(grade), regrade))

    def group_of(self, grade: Grade) -> str:
        return self.roster.table.cell(self.roster.students[grade.id], "Group")

    def has_moved(self, grade: Grade) -> bool:
        """Whether a student has left the group whose mark the kit gave them."""
        is_known = grade.id in self.roster.students and not self.is_old
        return is_known and grade.group not in ("", self.group_of(grade))

    def leave_group(self, grade: Grade) -> None:
        self.say(grade, [MOVED.format(grade.group, self.group_of(grade) or "no group")])
        self.assignment.grades[grade.id] = Grade(
            grade.id,
            grade.name,
            grade.identity,
            maximum=grade.maximum,
            override=grade.override,
            comment=own_words(grade.comment, grade),
            written=grade.written,
            exported=grade.exported,
            sent=grade.sent,
        )

    def save_marks(self) -> None:
        """Write marks.csv, and note in the ledger what it now holds."""
        self.warn()
        self.ledger.revision += 1  # These marks may be uploaded apart from the edits just read.
        sheet = self.sheet.renewed(self.roster, self.assignment, self.is_old)
        comments = sheet.table.at(COMMENTS)
        for id, row in sheet.students.items():
            grade = self.assignment.grades[id]
            mark = mark_of(self.ledger, grade, self.course)
            if not same(row[sheet.column], mark):
                row[sheet.column] = mark
            if comments is not None:
                row[comments] = grade.comment
            grade.identity = identity_in(sheet.table, row)
            grade.written = Posted(mark, grade.comment)
            grade.note_sent(mark, self.ledger.revision)
        replace_file(self.sheet.path, sheet.for_import(self.left_to_their_groups()))

    def left_to_their_groups(self) -> list[str]:
        """In Canvas's group work, the ids of those who get their mark by another member's row.

        Canvas gives each row's mark to the whole group, so a blank or an old one would undo that.
        """
        grades = self.assignment.grades.values()
        shared = [grade.may_be_shared for grade in grades if grade.entries]
        if sum(shared) < MIN_GROUPS or 2 * sum(shared) <= len(shared):
            return []
        return [grade.id for grade in grades if not grade.entries and not grade.sent]

    def warn(self) -> None:
        """Say what is odd about the folder or the export, before marks.csv is replaced."""
        self.notes.warn_of_others()
        path = self.sheet.path
        if self.sheet.has_other_marks(self.roster):
            copy = add_numbered(path.with_stem("marks-earlier"), path.read_bytes())
            warnings.warn(OTHER_MARKS.format(path, copy.name), stacklevel=1)
        grades = self.assignment.grades.values()
        behind = [grade.name for grade in grades if grade.exported.mark and grade.sent]
        if self.is_old:
            warnings.warn(OLD.format(path), stacklevel=1)
        elif behind:
            names = "; ".join(behind[:MAX_NAMED])
            warnings.warn(BEHIND.format(path, count(len(behind), "student"), names), stacklevel=1)

    def save_notes(self, conflicts: list[Conflict], seed: int) -> None:
        said = defaultdict(list)
        for conflict in conflicts:
            said[conflict.about].append(conflict.text)
        rows: dict[str, Cells] = {}
        for key, work in self.work.items():
            own = list(work.values())
            rows[key] = {"id": key, "student": own[0].student, "note": self.why_unmarked(own)}
            rows[key]["late"] = "late" if any("late" in each.notes for each in own) else ""
            rows[key]["lessons tried"] = " ".join(map(str, sorted(tried(own))))
            rows[key]["seed"] = str(seed)
            if own[0].owners.ids:
                rows[key]["student"] = self.assignment.grades[key].name
        for grade in self.changed:
            texts = [text for about in [grade.id, *grade.entries] for text in said[about]]
            cells = rows.setdefault(grade.id, {"id": grade.id, "student": grade.name})
            cells["mark"] = grade.written.mark
            cells["note"] = combined(self.ledger.entries_of(grade), grade.lessons, self.course).note
            cells["conflict"] = "; ".join(texts)
        self.notes.save(list(rows.values()))

    def why_unmarked(self, own: list[Submission]) -> str:
        """The note on work that gives no grade, or "" if it gives one."""
        if not own[0].owners.ids:
            lessons = sorted({each.lesson for each in own if each.lesson is not None})
            note = combined(list(map(entry_for, own)), lessons, self.course).note
            return " ".join(dict.fromkeys([f"{own[0].owners.doubt}.", note]))
        if any(each.failed for each in own):
            return "Not marked, because the grader failed. " + " ".join(map(note_on, own))
        return ""

    def save_pages(self, seed: int) -> None:
        sharing = defaultdict(list)  # A group has one page.
        for grade in self.assignment.grades.values():
            sharing[grade.page].append(grade)
        pages: dict[str, bytes | None] = {}
        changed = {}
        for name, grade in {grade.page: grade for grade in self.changed if grade.page}.items():
            changed[name] = Marks(
                self.ledger.entries_of(grade), sharing[name], self.note_for(grade)
            )
            if own := list(self.work.get(grade.id, {}).values()):
                start = own[0].owners.origin
                title = start.name if start and len(own[0].owners.ids) > 1 else grade.name
                why = why_unsent(name, own[0].owners, self.roster)
                pages[name] = None if why else page(title, changed[name], own, seed)
                if why:
                    warnings.warn(UNSENT.format(title, why), stacklevel=1)
        save_feedback(self.path, pages, changed)
