"""List a folder, and turn a file's bytes into text."""

import warnings
from pathlib import Path
from typing import NamedTuple

from ..errors import InputError

# With the Greek or Cyrillic code pages here too, chardet misreads short Western texts.
ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
NOT_UNICODE = "{} was read as Windows-1252. If its letters look wrong, save it as UTF-8."


class Form(NamedTuple):
    """What some bytes are."""

    encoding: str
    mime_type: str


def files_in(folder: Path, pattern: str = "*") -> list[Path]:
    """The files in a folder, without the hidden ones that Jupyter and macOS leave there."""
    return sorted(p for p in folder.glob(pattern) if p.is_file() and not p.name.startswith("."))


def form_of(data: bytes, name: str) -> Form:
    """The encoding and the type of `data`. The user is warned if it is not Unicode."""
    import chardet  # It is slow to load, and much of the kit reads no file.

    # With prefer_superset, ASCII is called Windows-1252, and a café that is typed later is garbled.
    found = chardet.detect(
        data, include_encodings=ENCODINGS, prefer_superset=False, max_bytes=len(data) + 1
    )
    if found["encoding"] == "Windows-1252" and not data.isascii():
        warnings.warn(NOT_UNICODE.format(name), UnicodeWarning, stacklevel=1)
    encoding = "utf-8" if found["encoding"] in (None, "ascii") else str(found["encoding"])
    return Form(encoding, str(found["mime_type"]))


def read_text(path: Path) -> str:
    """The text of a file, whatever that text is."""
    try:
        data = path.read_bytes()
    except OSError as error:
        cause = "this is a folder, not a file" if path.is_dir() else error.strerror
        raise InputError(f"{path}: {cause}") from None
    return str(data, form_of(data, str(path)).encoding, "replace")
