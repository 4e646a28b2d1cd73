"""Find, lock, read and save the ledger's file.

The ledger lies beside the --csv file or, with none, in the upload folder. An upload folder has a
link to its ledger, so that a later run finds it with either option alone.
"""

import json
import os
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import msgspec
from filelock import FileLock

from ..errors import InputError
from ..files.save import replace_file
from .ledger import VERSION, Folder, Ledger, new_id, new_ledger

LEDGER = ".ledger.json"
LINK = ".link.json"
LOCK = ".ledger.lock"
MAX_SEARCHED = 1_000_000  # bytes, at the start of a file that may hold a ledger's rows
DAMAGED = (
    "{}: it is damaged, or from a later release. Nothing was changed. Put back a copy of it, or "
    "move it away, and the marks will be read from the CSV files."
)

Record = TypeVar("Record")


@dataclass(frozen=True)
class Link:
    """Where an upload folder's ledger is."""

    id: str  # of the folder, which may be renamed
    ledger: str  # its path from the folder


@dataclass(frozen=True)
class Store:
    """A ledger, and where it is kept."""

    ledger: Ledger
    path: Path | None = None
    upload: Path | None = None
    upload_id: str = ""

    def save(self) -> None:
        if self.path:
            save(self.path, self.ledger)
        if self.path and self.upload:
            save(self.upload / LINK, Link(self.upload_id, relative(self.path, self.upload)))

    def name_for(self, view: Path) -> str:
        """What the ledger knows a file by."""
        return relative(view, self.path.parent) if self.path else view.name

    def other_uploads(self) -> Iterator[tuple[Path, Folder]]:
        """The upload folders of earlier runs that are still views of this ledger."""
        for id, folder in self.ledger.folders.items():
            if self.path and id != self.upload_id:
                path = (self.path.parent / folder.path).resolve()
                if link_in(path) == Link(id, str(self.path)):
                    yield path, folder


@contextmanager
def opened(csv: Path | None, upload: Path | None) -> Iterator[Store]:
    """The ledger of these views. Any other run that wants it waits until the block ends."""
    link = link_in(upload)
    linked = Path(link.ledger).parent if link else None
    folders = {each.resolve() for each in (csv and csv.parent, upload, linked) if each}
    with ExitStack() as locks:
        for folder in sorted(filter(Path.is_dir, folders)):  # In order, or two runs could jam.
            locks.enter_context(FileLock(folder / LOCK))
        yield store_for(csv, upload)


def store_for(csv: Path | None, upload: Path | None) -> Store:
    link = link_in(upload)
    linked = Path(link.ledger) if link and Path(link.ledger).exists() else None
    if csv:
        path = ledger_for(csv, linked).resolve()
    else:
        assert upload
        path = (linked or upload / LEDGER).resolve()
    ledger = load_ledger(path)
    ledger.revision += 1
    if not upload:
        return Store(ledger, path)
    id = link.id if link else new_id()
    if linked and linked != path:
        ledger.folders[id] = detached(load_ledger(linked), id)
    place = relative(upload, path.parent)
    for other, folder in ledger.folders.items():
        if other != id and folder.path == place:  # It was deleted or renamed, and this one is new.
            detached(ledger, other)
    ledger.folders.setdefault(id, Folder(place)).path = place
    return Store(ledger, path, upload, id)


def ledger_for(csv: Path, linked: Path | None) -> Path:
    """A file's own ledger or, if it was saved under a new name, the ledger that made its rows."""
    own = csv.with_name(f".{csv.stem}{LEDGER}")
    if own.exists() or not csv.exists():
        return own
    for path in filter(None, [*sorted(csv.parent.glob(f".*{LEDGER}")), linked]):
        with suppress(InputError):  # Another file's ledger may be damaged.
            if has_rows_of(csv, load_ledger(path)):
                return path
    return own


def has_rows_of(csv: Path, ledger: Ledger) -> bool:
    with csv.open("rb") as file:
        start = file.read(MAX_SEARCHED)
    return ledger.id.encode() in start.replace(b"\0", b"")  # UTF-16 puts a zero beside each letter.


def detached(ledger: Ledger, id: str) -> Folder:
    """A folder's record, for another ledger. Its grades keep what overridden entries gave them."""
    folder = ledger.folders.get(id, Folder(""))
    for assignment in folder.assignments.values():
        for grade in assignment.grades.values():
            if grade.override is None and any(each.overridden for each in ledger.entries_of(grade)):
                grade.override = grade.written.mark
            grade.entries = []
            grade.is_one_entry = False
    return folder


def link_in(upload: Path | None) -> Link | None:
    """An upload folder's link, with the full path of its ledger."""
    if not upload or not (upload / LINK).exists():
        return None
    link = load(upload / LINK, Link)
    return Link(link.id, str((upload / link.ledger).resolve()))


def relative(path: Path, folder: Path) -> str:
    """A path that stays true if the course's whole folder is moved."""
    try:
        return Path(os.path.relpath(path.resolve(), folder.resolve())).as_posix()
    except ValueError:  # They are on two drives.
        return path.resolve().as_posix()


def load_ledger(path: Path) -> Ledger:
    if not path.exists():
        return new_ledger()
    ledger = load(path, Ledger)
    if ledger.version != VERSION or ledger.grades_by_entry().keys() - ledger.entries.keys():
        raise InputError(DAMAGED.format(path))
    return ledger


def load(path: Path, kind: type[Record]) -> Record:
    """The record in a JSON file, with the type of every field checked."""
    try:
        return msgspec.convert(json.loads(path.read_bytes()), kind, str_keys=True)
    except (ValueError, msgspec.ValidationError):
        raise InputError(DAMAGED.format(path)) from None


def save(path: Path, record: object) -> None:
    # msgspec's own JSON refuses the lone surrogates that a file's name may hold.
    replace_file(path, json.dumps(msgspec.to_builtins(record)).encode())


def csv_with(work: Collection[tuple[str, str]], upload: Path) -> Path | None:
    """For a new upload folder, the CSV file beside it that has marks for any of this work.

    Each piece of work is a student's name and a digest.
    """
    if link_in(upload):
        return None
    for path in sorted(upload.parent.glob(f".*{LEDGER}")):
        with suppress(InputError):
            if any(
                (each.student, each.work) in work for each in load_ledger(path).entries.values()
            ):
                return path.with_name(f"{path.name[1:].removesuffix(LEDGER)}.csv")
    return None
