"""What earlier runs wrote, and for which work. Whatever else a cell holds is a person's."""

import hashlib
import json
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from ..errors import InputError
from ..files.save import replace_file
from .contents import UNREADABLE, cells_of
from .from_site import bytes_of
from .submission import PROGRAM_SUFFIXES, Submission
from .tables import same

VERSION = 1
OVERRIDE = "To replace what a person has written, give --regrade."


@dataclass(frozen=True)
class Written:
    """The cells that one run made for one row, whether or not it could write them in."""

    work: str  # a digest of what was marked, or "" if that is not known
    cells: dict[str, str]


class History:
    """For each row of a file, what the kit has written there, the latest last."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self.rows: dict[str, list[Written]] = {}
        if path and path.exists():
            with suppress(ValueError, LookupError, TypeError, AttributeError):
                stored = json.loads(path.read_bytes())
                if stored["version"] == VERSION:
                    rows = stored["rows"].items()
                    self.rows = {key: [Written(**each) for each in own] for key, own in rows}
                    return
            raise InputError(f"{path}: it is damaged, or from a later release. Move it away.")

    def of(self, key: str) -> list[Written]:
        return self.rows.get(key, [])

    def wrote(self, key: str, column: str, cell: str) -> bool:
        return any(same(each.cells.get(column, ""), cell) for each in self.of(key))

    def add(self, key: str, written: Written) -> None:
        self.rows[key] = [*(each for each in self.of(key) if each != written), written]

    def save(self) -> None:
        if self.path:
            rows = {key: list(map(asdict, own)) for key, own in self.rows.items()}
            replace_file(self.path, json.dumps({"version": VERSION, "rows": rows}).encode())


def digest_of(each: Submission) -> str:
    """A digest of the code in a submission and beside it, whatever the files' names."""
    code = [path for path in each.beside.values() if path.suffix.lower() in PROGRAM_SUFFIXES]
    texts = map(code_in, {each.path, *code})
    return joined(hashlib.sha256(text).hexdigest() for text in texts)


def code_in(path: Path) -> bytes:
    """What a notebook's code cells or a script say, or all of any other file."""
    data = bytes_of(path)
    with suppress(*UNREADABLE):
        if data and path.suffix.lower() == ".py":
            return without_comments(data.decode(errors="replace")).encode(errors="replace")
        if data:
            cells = map(without_comments, cells_of(path))
            return "\0".join(filter(None, cells)).encode(errors="replace")
    return data


def without_comments(source: str) -> str:
    """Python without its blank lines, and without those that hold only a comment."""
    lines = (line.rstrip() for line in source.splitlines())
    return "\n".join(line for line in lines if line and not line.lstrip().startswith("#"))


def joined(digests: Iterable[str]) -> str:
    """One digest for several, in any order."""
    return hashlib.sha256(" ".join(sorted(set(digests))).encode()).hexdigest()[:16]
