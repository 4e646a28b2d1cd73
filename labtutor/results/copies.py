"""Copies of the --csv file that were saved beside it under other names."""

import warnings
from pathlib import Path

from ..errors import InputError
from ..files.read import files_in
from .ledger import Conflict
from .marks_file import MarksFile
from .store import Store, has_rows_of

WORKBOOKS = (".xlsx", ".xls", ".ods", ".numbers")
NOT_READ = "Warning: {} is newer than {}, but only CSV files are read. Save it as CSV."


def take_edits_in_copies(store: Store, csv: Path | None) -> list[Conflict]:
    """Read the edits in each other CSV file beside the ledger that has its rows."""
    conflicts: list[Conflict] = []
    if not store.path or not store.ledger.entries:
        return conflicts
    tables = [path for path in files_in(store.path.parent) if path.suffix.lower() == ".csv"]
    for path in sorted(tables, key=lambda path: path.stat().st_mtime):
        if csv and csv.exists() and path.samefile(csv):
            continue
        try:
            if has_rows_of(path, store.ledger):
                conflicts += MarksFile(path, store).take_edits()
        except (InputError, OSError) as error:
            warnings.warn(f"Warning: no edits were read from {path.name}. {error}", stacklevel=1)
    return conflicts


def warn_of_workbooks(csv: Path) -> None:
    """A spreadsheet offers to save in its own format, and edits there would go unseen."""
    if not csv.exists():
        return
    for path in filter(Path.exists, map(csv.with_suffix, WORKBOOKS)):
        if path.stat().st_mtime > csv.stat().st_mtime:
            warnings.warn(NOT_READ.format(path.name, csv.name), stacklevel=1)
