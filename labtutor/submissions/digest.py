"""A digest of what was handed in, which tells whether the work has changed."""

import hashlib
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from ..course.cells import UNREADABLE, Cell, read_code
from .from_site import bytes_of
from .record import PROGRAM_SUFFIXES, Submission


def digest_of(each: Submission) -> str:
    """A digest of the code in a submission and beside it, whatever the files' names."""
    code = [path for path in each.beside.values() if path.suffix.lower() in PROGRAM_SUFFIXES]
    texts = map(code_in, {each.path, *code})
    written = map(digest_of_answer, each.written.values())
    return joined([*(hashlib.sha256(text).hexdigest() for text in texts), *written])


def digest_of_answer(cells: Iterable[Cell]) -> str:
    """The same for the words and the code of an answer that a person marks."""
    words = [word for cell in cells for word in cell.source.split()]
    return joined([hashlib.sha256(ascii(words).encode()).hexdigest()])


def code_in(path: Path) -> bytes:
    """What a notebook's code cells or a script say, or all of any other file."""
    data = bytes_of(path)
    with suppress(*UNREADABLE):
        if data and path.suffix.lower() == ".py":
            return without_comments(data.decode(errors="replace")).encode(errors="replace")
        if data:
            cells = map(without_comments, read_code(path))
            return "\0".join(filter(None, cells)).encode(errors="replace")
    return data


def without_comments(source: str) -> str:
    """Python without its blank lines, and without those that hold only a comment."""
    lines = (line.rstrip() for line in source.splitlines())
    return "\n".join(line for line in lines if line and not line.lstrip().startswith("#"))


def joined(digests: Iterable[str]) -> str:
    """One digest for several, in any order."""
    return hashlib.sha256(" ".join(sorted(set(digests))).encode()).hexdigest()[:16]
