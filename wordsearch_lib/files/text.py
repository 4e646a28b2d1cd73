"""Bytes to text."""

from pathlib import Path

from ..grid import PuzzleError


def decode(data: bytes, name: str) -> str:
    """The text in `data`."""
    try:
        return data.decode("utf-8-sig")
    except UnicodeError:
        raise PuzzleError(f"{name}: this is not UTF-8 text") from None


def read_text(path: str | Path) -> str:
    """The text of a file."""
    try:
        return decode(Path(path).read_bytes(), str(path))
    except OSError as error:
        raise PuzzleError(f"{path}: {error.strerror}") from None
