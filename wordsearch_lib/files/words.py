"""Read word lists and dictionaries."""

from pathlib import Path

from .text import read_text


def read_words(path: str | Path) -> list[str]:
    """The words in a file."""
    return read_text(path).split()
