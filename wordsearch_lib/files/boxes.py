"""The words in a box. A box is not a file: it has no headings or clues, so nothing is dropped."""

import re

from ..grid import Grid
from ..letters import composed
from ..search import find

BETWEEN = re.compile(r"[,\t，、]")


def typed_words(text: str) -> list[str]:
    """Each entry between line ends, commas and tabs."""
    entries = (entry for line in composed(text).splitlines() for entry in BETWEEN.split(line))
    return [" ".join(entry.split()) for entry in entries if entry.strip()]


def split_unless_in_grid(grid: Grid, entries: list[str], ignore_accents: bool) -> list[str]:
    """The entries, with each phrase that is not in the grid as its separate words."""
    words = []
    for entry in entries:
        is_one = " " not in entry or find(grid, entry, ignore_accents=ignore_accents)
        words += [entry] if is_one else entry.split()
    return words
