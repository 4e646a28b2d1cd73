"""The ledger: the marks that the kit gave, the overrides of them, and what each view was shown.

An *entry* is one notebook or program, and is a row of the --csv file. A *grade* is one student's
mark for an assignment, which comes from their entries, and is a row of the upload.
"""

import secrets
from collections import defaultdict
from dataclasses import dataclass, field, replace

from ..files.tables import number, same, to_number
from ..submissions.digest import joined

VERSION = 1
ID_BYTES = 4
EXERCISE = "exercise:"  # starts the key of an exercise's cell, since one may be named "score"
COMMENT = "comment:"  # starts the key of the comment on an exercise that a person marks
EXCUSED = "EX"
TAG = "[wordsearch]"  # starts the kit's part of a comment

Cells = dict[str, str]  # by column: "lesson", "score", "out_of", "note", or an exercise's key


def new_id() -> str:
    """An id that no spreadsheet takes for a number or a date."""
    return f"k{secrets.token_hex(ID_BYTES)}"


def is_excused(mark: str) -> bool:
    return mark.strip().upper() == EXCUSED


@dataclass(frozen=True)
class Conflict:
    """An override that was kept against the kit's mark, or was replaced."""

    about: str  # the id of an entry or of a grade
    name: str
    text: str


@dataclass(frozen=True)
class Shown:
    """A row exactly as it was written to the --csv file."""

    work: str
    cells: Cells


@dataclass
class Entry:
    """One piece of work, with its marks."""

    id: str
    student: str  # the name at the top of the download
    file: str = ""
    is_program: bool = False
    work: str = ""  # a digest of what was marked, or "" if that is not known
    points: dict[str, float] = field(default_factory=dict)  # for each exercise
    given: Cells = field(default_factory=dict)  # by the kit
    overrides: Cells = field(default_factory=dict)
    shown: dict[int, Shown] = field(default_factory=dict)  # by the revision that first had it
    told: str | None = None  # the kit's note as the student sees it, if the ledger has kept that
    by_hand: dict[str, str] = field(
        default_factory=dict
    )  # a digest of each answer that a person marks

    def as_told(self) -> "Entry":
        """The entry without what its note says to the instructor alone."""
        return self if self.told is None else replace(self, given=self.given | {"note": self.told})

    def as_marked(self) -> "Entry":
        """The entry with no overrides, but with the marks that only a person can give."""
        dropped = {"note", *self.overridden}
        return replace(
            self, overrides={k: v for k, v in self.overrides.items() if k not in dropped}
        )

    def cell(self, column: str) -> str:
        """What a column says, with every override applied."""
        if column in self.overrides:
            return self.overrides[column]
        if column == "score" and self.points:
            return "" if self.held else number(self.total)
        return self.given.get(column, "")

    def share(self, exercise: str) -> float:
        """How much of an exercise's points it has earned: 1 for all of them."""
        cell = self.cell(EXERCISE + exercise)
        points = self.points.get(exercise, 1)  # A row of an earlier release has 1 for a pass.
        return 1 if same(cell, number(points)) else (to_number(cell) or 0) / points

    def comment(self, exercise: str) -> str:
        return self.cell(COMMENT + exercise)

    @property
    def held(self) -> list[str]:
        """The exercises that the kit left blank, and that the score still waits for."""
        if "score" in self.overrides:
            return []
        blank = (name for name in self.points if not self.given.get(EXERCISE + name))
        return [name for name in blank if to_number(self.cell(EXERCISE + name)) is None]

    @property
    def total(self) -> float:
        return sum(points * self.share(name) for name, points in self.points.items())

    @property
    def score(self) -> float | None:
        """Its score, unless that is blank or is text."""
        if self.points and "score" not in self.overrides:
            return None if self.held else self.total
        return to_number(self.cell("score"))

    @property
    def out_of(self) -> float:
        if self.points and "out_of" not in self.overrides:
            return sum(self.points.values())
        return to_number(self.cell("out_of")) or 0

    @property
    def lesson(self) -> int | None:
        cell = to_number(self.cell("lesson"))
        return None if cell is None else int(cell)

    @property
    def overridden(self) -> list[str]:
        """The columns of marks that have an override. A mark that is given by hand is none."""
        own = {"note", *(start + name for name in self.by_hand for start in (EXERCISE, COMMENT))}
        return [column for column in self.overrides if column not in own]

    def edit(self, column: str, value: str) -> None:
        """Record an override. To put back what the kit gives is to take the override away."""
        self.overrides.pop(column, None)
        if not same(self.cell(column), value):
            self.overrides[column] = value


@dataclass
class Posted:
    """A student's cells in a course system's table."""

    mark: str = ""
    comment: str = ""


@dataclass
class Grade:
    """One student's mark for an assignment."""

    id: str  # on the roster
    name: str = ""
    identity: Cells = field(default_factory=dict)  # the roster's cells that say who this is
    group: str = ""  # that the student was marked with
    may_be_shared: bool = False  # The work seems to be that of a Canvas group.
    maximum: str = ""
    entries: list[str] = field(default_factory=list)  # the ids of those that the mark comes from
    lessons: list[int] = field(default_factory=list)  # that count
    is_one_entry: bool = False  # The mark is one entry's score, on another scale.
    work: str = ""  # a digest of the work in its entries, or "" if that is not known
    given: str = ""  # by the kit, with no override of any entry
    override: str | None = None
    comment: str = ""  # the whole cell, with the instructor's words
    generated: list[str] = field(default_factory=list)  # each text that the kit has put in it
    standing: str = ""  # the mark and the note that the student was last given
    page: str = ""  # its name in feedback.zip
    written: Posted = field(default_factory=Posted)  # what the upload file last held
    exported: Posted = field(default_factory=Posted)  # what the last export held
    sent: dict[int, str] = field(default_factory=dict)  # by revision: marks not yet in an export

    @property
    def is_held(self) -> bool:
        """Whether the kit has seen the work, and gives it no mark."""
        return bool(self.entries) and not self.given

    def note_sent(self, mark: str, revision: int) -> None:
        """Note a mark in the upload file, unless the course system is to have it already."""
        last = self.sent[max(self.sent)] if self.sent else self.exported.mark
        if not same(mark, last):
            self.sent[revision] = mark

    def forget_sent(self, mark: str) -> bool:
        """If the kit sent this mark, note that it has arrived. Returns whether it did."""
        revisions = [revision for revision, sent in self.sent.items() if same(sent, mark)]
        if revisions:
            self.sent = {at: sent for at, sent in self.sent.items() if at > max(revisions)}
        return bool(revisions)


@dataclass
class Assignment:
    """One column of a course system's marks."""

    heading: str
    grades: dict[str, Grade] = field(default_factory=dict)  # by the student's id
    exports: list[str] = field(default_factory=list)  # the stamps of those used, the latest last
    columns: list[str] = field(default_factory=list)  # the headings that exports have had


@dataclass
class Folder:
    """An upload folder."""

    path: str  # from the ledger's own folder
    assignments: dict[str, Assignment] = field(default_factory=dict)  # by the column's identity


@dataclass
class Ledger:
    """All that is known of a class's marks."""

    version: int
    id: str
    revision: int = 0  # counts the updates
    entries: dict[str, Entry] = field(default_factory=dict)  # by id
    folders: dict[str, Folder] = field(default_factory=dict)  # by the id in each one's link
    # By a --csv file's path and then by row_id: an edited row, as it was last read.
    seen: dict[str, dict[str, Cells]] = field(default_factory=dict)

    def next_id(self) -> str:
        return f"w{len(self.entries) + 1}"

    def row_id(self, entry: Entry) -> str:
        """It names the entry, and the revision in which its row was last written."""
        return f"{self.id}-{entry.id}-{max(entry.shown)}"

    def entries_of(self, grade: Grade) -> list[Entry]:
        return [self.entries[id] for id in grade.entries]

    def only_entry(self, grade: Grade) -> Entry | None:
        """The entry whose score is this grade on another scale, if there is one."""
        if not grade.is_one_entry:
            return None
        (entry,) = self.entries_of(grade)
        return entry if joined([entry.work]) == grade.work else None

    def grades_by_entry(self) -> dict[str, list[Grade]]:
        """For each entry's id, the grades that it counts towards."""
        found = defaultdict(list)
        for folder in self.folders.values():
            for assignment in folder.assignments.values():
                for grade in assignment.grades.values():
                    for id in grade.entries:
                        found[id].append(grade)
        return found


def new_ledger() -> Ledger:
    return Ledger(VERSION, new_id())
