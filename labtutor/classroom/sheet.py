"""The marks that go back to a course system. Those that a person has given, stay."""

import re
from dataclasses import dataclass
from pathlib import Path

from ..files.save import add_numbered, replace_file
from .history import History, Written
from .roster import ASSIGNMENT, Roster, is_export
from .tables import Table, read_table, same

MARKS = "marks.csv"
EXPORT = ".last-export.csv"  # to tell what has changed in the course system since
HISTORY = ".history.json"
EXPORTS = "exports"  # the key, in the history, of those that have been used
TAG = "[wordsearch]"  # starts the kit's part of a comment
MARKUP = re.compile(r"</?(p|br ?/?)>")  # that Moodle puts round a comment
EXCUSED = "EX"
OLD = "This export is older than the last that was given, so the later marks in {} are kept."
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
        self.other_marks = b""  # the folder's copy, if more would be lost than its export has

    def key(self, id: str) -> str:
        return f"{self.assignment} {id}"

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
        earlier = read_table(path, is_export, "an earlier run's marks.csv")
        last = Table([], [])
        if (self.folder / EXPORT).exists():
            last = read_table(self.folder / EXPORT, is_export, "an export")
        table = self.roster.table
        left_out = {*self.roster.left_out, *last.header} - {*table.header}
        left_out |= set(filter(ASSIGNMENT.fullmatch, earlier.header)) - {*table.header}
        kept = [i for i, heading in enumerate(earlier.header) if heading not in left_out]
        places = dict(zip(kept, table.widened([earlier.header[i] for i in kept]), strict=True))
        rows = self.roster.students
        exported = Roster(last, 0).students
        for id, old in Roster(earlier, 0).students.items():
            if id not in rows:
                table.rows.append(rows.setdefault(id, [""] * len(table.header)))
                exported.pop(id, None)
            then = dict(zip(last.header, exported.get(id, []), strict=False))
            for i, heading in enumerate(earlier.header):
                if i in places:
                    self.carry(id, places[i], old[i], then.get(heading, ""))
                elif not self.other_marks and not same(old[i], then.get(heading, "")):
                    self.other_marks = path.read_bytes()
            if self.assignment in map(str.strip, earlier.header):
                self.carried.add(id)

    def carry(self, id: str, place: int, in_copy: str, exported_then: str) -> None:
        """Settle one cell between the folder's copy and the export."""
        row = self.roster.students[id]
        column = {self.roster.column: "mark", self.comments: "comment"}.get(place, "")
        if self.is_old or same(row[place], exported_then):
            row[place] = in_copy
        elif column and not same(in_copy, exported_then) and not same(in_copy, row[place]):
            if row[place].strip() and self.is_the_kit_s(id, column, row[place], exported_then):
                row[place] = in_copy  # The export only has an earlier upload.
            elif not self.is_the_kit_s(id, column, in_copy, exported_then) and (
                not same(in_copy, MARKUP.sub("", row[place]))
            ):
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
        if takes_it:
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
