"""The marks that go back to a course system. Those that a person has given, stay."""

import re
from dataclasses import dataclass
from pathlib import Path

from ..files.save import add_numbered, replace_file
from ..files.tables import Table, read_table, same
from ..results.history import History, Written
from ..submissions.roster import ASSIGNMENT, Roster, identity_of, is_export

MARKS = "marks.csv"
EXPORT = ".last-export.csv"  # to tell what has changed in the course system since
HISTORY = ".history.json"
ENTERED = "entered"  # the key, in the history, of the marks that each run put in
EXPORTS = "exports"  # the key, in the history, of those that have been used
TAG = "[wordsearch]"  # starts the kit's part of a comment
MARKUP = re.compile(r"</?(p|br ?/?)>")  # that Moodle puts round a comment
EXCUSED = "EX"
OLD = "This export is older than the last that was given, so the later marks in {} are kept."
MOVED = "was marked with the group {}, and is now in {}, which has no mark from this run"
OTHER_MARKS = "{} had marks for another assignment, which are not in its export. They are in {}."


@dataclass(frozen=True)
class Mark:
    """What this run makes of one student."""

    share: float
    comment: str
    work: str  # a digest of what they handed in
    is_earned: bool  # Something could be marked.


class Sheet:
    """The roster's table, with what earlier runs and people have put in the folder's copy."""

    def __init__(self, folder: Path, roster: Roster, regrade: bool) -> None:
        self.folder = folder
        self.roster = roster
        self.regrade = regrade
        self.export = roster.table.data()
        self.assignment = roster.table.header[roster.column].strip()
        self.comments = roster.table.at("Feedback comments")
        self.history = History(folder / HISTORY)
        stamps = [each.work for each in self.history.of(EXPORTS)]
        self.is_old = roster.stamp in stamps[:-1]  # A later export has been used since.
        self.carried: set[str] = set()  # the students who were in the folder's copy
        self.conflicts: dict[str, list[str]] = {}  # by student
        self.moved: dict[str, str] = {}  # the earlier group of each student who has changed it
        self.entered: dict[str, str] = {}  # the marks that this run has changed
        self.other_marks = b""  # the folder's copy, if more would be lost than its export has

    def key(self, id: str) -> str:
        return f"{identity_of(self.assignment)} {id}"

    def remember(self, id: str, work: str, mark: str, comment: str) -> None:
        self.history.add(self.key(id), Written(work, {"mark": mark, "comment": f"{TAG} {comment}"}))

    def say(self, id: str, conflict: str) -> None:
        self.conflicts.setdefault(id, []).append(conflict)

    def carry_over(self) -> None:
        """Keep all that the folder's copy holds, unless the export has a newer value."""
        path = self.folder / MARKS
        if not path.exists():
            return
        path.open("ab").close()  # If Excel has it open, better to hear of that now.
        earlier = self.read(path, "an earlier run's marks.csv")
        last = Table([], [])
        if (self.folder / EXPORT).exists():
            last = self.read(self.folder / EXPORT, "an export")
        table = self.roster.table
        left_out = {*self.roster.left_out, *last.header} - {*table.header}
        left_out |= set(filter(ASSIGNMENT.fullmatch, earlier.header)) - {*table.header}
        kept = [i for i, heading in enumerate(earlier.header) if heading not in left_out]
        # Who a student is, is for the export to say. A spreadsheet may have spoilt a name.
        the_export_s = {*range(len(table.header))} - {self.roster.column, self.comments}
        places = dict(zip(kept, table.widened([earlier.header[i] for i in kept]), strict=True))
        rows = self.roster.students
        exported = Roster(last, 0).students
        uploaded = self.uploaded()
        for id, old in Roster(earlier, 0).students.items():
            is_listed = id in rows
            if not is_listed:
                table.rows.append(rows.setdefault(id, [""] * len(table.header)))
                exported.pop(id, None)
            then = dict(zip(last.header, exported.get(id, []), strict=False))
            is_outdated = is_listed and (self.has_moved(id, then) or id in uploaded)
            for i, heading in enumerate(earlier.header):
                before = then.get(heading, "")
                if i not in places:
                    if not self.other_marks and not same(old[i], before):
                        self.other_marks = path.read_bytes()
                elif self.is_old or not (is_listed and places[i] in the_export_s):
                    self.carry(id, places[i], old[i], before, is_outdated)
            if self.assignment in map(str.strip, earlier.header) and id not in self.moved:
                self.carried.add(id)

    def read(self, path: Path, wanted: str) -> Table:
        """An earlier file, with the assignment under the name that it has now."""
        table = read_table(path, is_export, wanted)
        own = self.roster.table.header[self.roster.column]
        table.header = [own if self.is_this_one(each) else each for each in table.header]
        return table

    def is_this_one(self, heading: str) -> bool:
        return identity_of(heading) == identity_of(self.assignment)

    def has_moved(self, id: str, exported_then: dict[str, str]) -> bool:
        """Whether a student has left the group whose mark the kit gave them."""
        then = exported_then.get("Group", "").strip()
        now = self.roster.table.cell(self.roster.students[id], "Group")
        if then and then != now and not self.is_old and self.history.of(self.key(id)):
            self.moved[id] = then
        return id in self.moved

    def uploaded(self) -> set[str]:
        """The students whose latest mark has been in the course system, to judge by the export.

        A run's marks have been, once half of them are there, or half of a later run's.
        """
        runs = [each.cells for each in self.history.of(self.key(ENTERED))]
        seen = [number for number, marks in enumerate(runs, 1) if self.are_exported(marks)]
        through = max(seen, default=0)
        return set[str]().union(*runs[:through]).difference(*runs[through:])

    def are_exported(self, marks: dict[str, str]) -> bool:
        """Whether the export has half of these marks, or the comments that went with them."""
        there = 0
        for id in marks.keys() & self.roster.students.keys():
            row = self.roster.students[id]
            comment = self.history.of(self.key(id))[-1].cells["comment"]
            has_the_comment = self.comments is not None and comment in row[self.comments]
            there += has_the_comment or same(row[self.roster.column], marks[id])
        return 2 * there >= len(marks)

    def carry(
        self, id: str, place: int, in_copy: str, exported_then: str, is_outdated: bool
    ) -> None:
        """Settle one cell between the folder's copy and the export.

        If the copy `is_outdated`, what the kit wrote there no longer counts.
        """
        row = self.roster.students[id]
        column = {self.roster.column: "mark", self.comments: "comment"}.get(place, "")
        is_the_kit_s = bool(column) and self.is_the_kit_s(id, column, in_copy, exported_then)
        if is_outdated and is_the_kit_s and not self.is_old:
            return
        if self.is_old or same(row[place], exported_then):
            row[place] = in_copy
        elif column and not same(in_copy, exported_then) and not same(in_copy, row[place]):
            if row[place].strip() and self.is_the_kit_s(id, column, row[place], exported_then):
                row[place] = in_copy  # The export only has an earlier upload.
            elif not is_the_kit_s and not same(in_copy, MARKUP.sub("", row[place])):
                self.say(id, f"the export's {column} replaces {in_copy!r}, which was in {MARKS}")

    def is_the_kit_s(self, id: str, column: str, cell: str, exported_then: str) -> bool:
        """Whether a run wrote this cell, or added its comment to the export's."""
        added = cell.removeprefix(exported_then.partition(TAG)[0]) if column == "comment" else cell
        return self.history.wrote(self.key(id), column, added)

    def enter(self, id: str, mark: Mark) -> bool:
        """Write a mark in, unless a person's must stay. Returns whether the row has the kit's."""
        row = self.roster.students[id]
        new = self.roster.mark_for(row, mark.share)
        held = row[self.roster.column].strip()
        past = self.history.of(self.key(id))
        is_changed = bool(past) and past[-1].work not in ("", mark.work) and mark.is_earned
        is_cleared = not held and bool(past) and id in self.carried
        is_person_s = is_cleared or (held and not self.history.wrote(self.key(id), "mark", held))
        takes_it = held.upper() != EXCUSED
        if takes_it and is_person_s and not same(held, new):
            takes_it = self.regrade or is_changed
            why = "as asked" if self.regrade else "since the work has changed"
            kept = f"kept a person's {held or 'blank'}; the kit gives {new}"
            kept += f" of {self.roster.maximum(row)}"
            self.say(id, f"a person's {held or 'blank'} is now {new}, {why}" if takes_it else kept)
        self.moved.pop(id, None)
        if takes_it:
            if not same(held, new):
                self.entered[id] = new
            row[self.roster.column] = new
            if self.comments is not None:
                row[self.comments] = self.commented(id, row[self.comments], mark, is_changed)
        self.remember(id, mark.work, new, mark.comment)
        return takes_it

    def commented(self, id: str, held: str, mark: Mark, is_changed: bool) -> str:
        """A comment with the kit's part renewed. A person's words stay, wherever they stand."""
        new = f"{TAG} {mark.comment}"
        earlier = [each.cells["comment"] for each in self.history.of(self.key(id))]
        for text in sorted([*earlier, new], key=len, reverse=True):
            if text in held and not (self.regrade and held.count(TAG) > 1):
                return held.replace(text, new, 1)
        is_edited = TAG in held or (earlier and id in self.carried)
        if self.regrade and TAG in held:
            self.say(id, f"replaced a person's comment: {held}")
            held = re.sub(rf"(?s){re.escape(TAG)}.*", "", held)
        elif is_edited and not self.regrade:
            self.say(id, "kept a person's comment" + (", before the kit's" if is_changed else ""))
            if not is_changed:
                return held
        return f"{held.strip()} {new}".strip()

    def save(self) -> list[str]:
        """Write the folder's files, and give what a person should be told."""
        said = []
        for id, group in self.moved.items():
            now = self.roster.table.cell(self.roster.students[id], "Group")
            self.say(id, MOVED.format(group, now or "no group"))
        if self.entered:
            self.history.add(self.key(ENTERED), Written("", self.entered))
        if self.other_marks:
            copy = add_numbered(self.folder / "marks-earlier.csv", self.other_marks)
            said.append(OTHER_MARKS.format(self.folder / MARKS, copy.name))
        if self.is_old:
            said.append(OLD.format(self.folder / MARKS))
        else:
            self.history.add(EXPORTS, Written(self.roster.stamp, {}))
        self.history.save()  # First, or a mark of the kit's could be left looking like a person's.
        replace_file(self.folder / MARKS, self.roster.table.data())
        if not self.is_old:
            replace_file(self.folder / EXPORT, self.export)
        return said
