"""Update the ledger and its views: read every edit, enter new marks, and write the views.

The views are read just before they are written, under a lock, so neither an edit that was saved
while work was being marked nor another run's marks are lost.
"""

from collections.abc import Iterable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from pathlib import Path

from ..course.course import Course
from ..files.save import replace_file
from ..results.copies import take_edits_in_copies
from ..results.ledger import Conflict, Ledger, new_ledger
from ..results.marks_file import MarksFile
from ..results.migration import adopted, entry_from, loose_rows, migrate_table
from ..results.recording import earlier_entries, entry_for, kept_override, renewed
from ..results.store import Store, opened
from ..submissions.owners import Register
from ..submissions.record import Submission
from ..submissions.roster import Roster
from .sheet import Sheet
from .upload import Upload, Work


@dataclass(frozen=True)
class Views:
    """The ledger, with this run's views of it, after their edits have been read."""

    store: Store
    marks: MarksFile | None
    upload: Upload | None
    conflicts: list[Conflict]


@dataclass(frozen=True)
class Finished:
    ledger: Ledger
    lessons: list[int]  # that count in the upload


@dataclass
class Updater:
    """One run's dealings with the ledger."""

    csv: Path | None
    upload: Path | None
    roster: Roster | None
    course: Course
    regrade: bool
    marked: Work = field(default_factory=dict)  # all that this run has entered
    conflicts: list[Conflict] = field(default_factory=list)  # all that it has saved
    added: set[str] = field(default_factory=set)  # the entries whose rows it has added
    in_memory: Ledger = field(default_factory=new_ledger)  # for a run that keeps no marks

    def opened(self) -> AbstractContextManager[Store]:
        if self.csv or self.upload:
            return opened(self.csv, self.upload)
        return nullcontext(Store(self.in_memory))

    def check(self) -> None:
        """Refuse a file that cannot be read or written, before any time is spent on marking."""
        with self.opened() as store:
            self.read(store)
        for path in self.csv, self.upload and self.upload / "marks.csv":
            if path and path.exists():
                path.open("ab").close()  # Excel may have it open.

    def read(self, store: Store) -> Views:
        """Read every view. Where two change one mark, the later in this order counts."""
        conflicts = take_edits_in_copies(store, self.csv)
        marks = None
        if self.csv:
            marks = MarksFile(self.csv, store)
            migrate_table(marks)
            conflicts += marks.take_edits()
        for path, folder in store.other_uploads():
            conflicts += Sheet(path).take_edits(store.ledger, folder)
        upload = None
        if self.upload and self.roster:
            upload = Upload(self.upload, store, self.roster, self.course)
            conflicts += upload.take_edits()
        return Views(store, marks, upload, conflicts)

    def enter(self, views: Views, everyone: list[Submission], finished: list[Submission]) -> Work:
        """Put new marks in the ledger. Each takes its earlier entry, or a row that has none."""
        ledger = views.store.ledger
        if not ledger.entries:  # It may have been moved away since the last update.
            self.marked.clear()
        loose = loose_rows(views.marks, everyone) if views.marks else {}
        known = ledger.entries | {str(at): entry_from(cells, "") for at, cells in loose.items()}
        free = {id: entry for id, entry in known.items() if id not in self.marked}
        waiting = set(range(len(everyone))) - places_of(self.marked.values(), everyone)
        earlier = earlier_entries(everyone, waiting, free, Register(self.roster))
        entered = {}
        for place in sorted(waiting & places_of(finished, everyone)):
            each = everyone[place]
            found = earlier.get(place, "")
            if found in ledger.entries:
                entry = ledger.entries[found]
            elif found and views.marks:
                entry = adopted(loose[int(found)], each, ledger.next_id())
                views.marks.ids[int(found)] = entry.id
            else:
                entry = entry_for(each, ledger.next_id())
            ledger.entries[entry.id], conflicts = renewed(entry, each, self.regrade)
            views.conflicts.extend(conflicts)
            entered[entry.id] = each
        return entered

    def save(self, views: Views, entered: Work) -> None:
        """Save the ledger first, so that no edit is lost if the table then cannot be written."""
        if views.marks:
            views.marks.fill({*self.marked, *entered}, self.added)
        views.store.save()
        self.marked |= entered
        self.conflicts += views.conflicts
        if views.marks:
            replace_file(views.marks.path, views.marks.table.data())

    def update(self, everyone: list[Submission], finished: list[Submission]) -> Ledger:
        """Save the marks so far, in the ledger and in the --csv file."""
        with self.opened() as store:
            views = self.read(store)
            self.save(views, self.enter(views, everyone, finished))
        return store.ledger

    def finish(
        self, everyone: list[Submission], finished: list[Submission], lessons: list[int], seed: int
    ) -> Finished:
        """Save the last marks, and write the upload for those whose files are all finished."""
        with self.opened() as store:
            views = self.read(store)
            entered = self.enter(views, everyone, finished)
            marked = self.marked | entered
            if views.upload:
                lessons = views.upload.enter(whole(marked, everyone), lessons, self.regrade)
                views.conflicts.extend(views.upload.conflicts)
            entries = (store.ledger.entries[id] for id, each in marked.items() if not each.failed)
            views.conflicts.extend(kept_override(entry) for entry in entries if entry.overridden)
            self.save(views, entered)
            if views.upload:
                views.upload.save_marks()
                store.save()
                views.upload.save_notes(self.conflicts, seed)
                views.upload.save_pages(seed)
        return Finished(store.ledger, lessons)


def places_of(some: Iterable[Submission], everyone: list[Submission]) -> set[int]:
    identities = set(map(id, some))  # Two submissions may be equal.
    return {place for place, each in enumerate(everyone) if id(each) in identities}


def whole(marked: Work, everyone: list[Submission]) -> Work:
    """The work of the students whose files are all marked."""
    done = places_of(marked.values(), everyone)
    unfinished = {key for at, each in enumerate(everyone) if at not in done for key in each.keys}
    return {id: each for id, each in marked.items() if unfinished.isdisjoint(each.keys)}
