"""Read a puzzle: find its grid, and take the lines round that as its title and its words."""

import re
from itertools import chain
from os import PathLike
from pathlib import Path

from ..grid import Grid, Puzzle
from ..search import find
from .grids import locate
from .lines import Line, looked_at
from .literals import is_literal, literal_puzzle
from .sizes import unfolded
from .text import as_path, opened
from .words import entries, words_in


def read_puzzle(path: str | PathLike[str]) -> Puzzle:
    """The puzzle in a file. docs/files.md lists the forms that it may have."""
    return puzzle_in(as_path(path), str(path))


def parse_puzzle(text: str | bytes, name: str = "the puzzle") -> Puzzle:
    """The puzzle in a text, or in a file's bytes. Error messages call it `name`."""
    return puzzle_in(text, name)


def puzzle_in(source: Path | str | bytes, name: str) -> Puzzle:
    """The work of both."""
    with opened(source, name) as numbered:
        literal, numbered = is_literal(numbered)
        if literal:
            return literal_puzzle(numbered)
        lines = list(looked_at(chain(unfolded(*next(numbered, (1, ""))), numbered)))
        grid, start, end = locate(lines)
        below = words_in(lines[end:], grid)
        heading, above = headed(lines[:start], grid, has_words=bool(below))
        titles = [line.text for line in lines if line.kind == "title"] or heading
        return Puzzle(grid, (*words_in(above, grid), *below), " / ".join(titles))


def headed(lines: list[Line], grid: Grid, has_words: bool) -> tuple[list[str], list[Line]]:
    """The lines above the grid, as those of its title and those of a word list."""
    hashed = [line.text.strip("# ") for line in lines[:1] if line.text.startswith("#")]
    lines = [line for line in lines if line.kind not in ("note", "title")]
    cut = next((i for i, line in enumerate(lines) if line.kind == "label"), len(lines))
    if cut and not has_words and not any(map(entries, lines[cut:])):
        first, alone = lines[0], cut == 1 or lines[1].apart
        named = re.search(r"word ?(search|find)|puzzle", first.text, re.I)
        listed = first.kind != "row" and entries(first) != [" ".join(first.text.split())]
        hidden = all(find(grid, word) for word in first.text.split()) or find(grid, first.text)
        if listed and " and " in first.text:  # "Cats, Dogs and Cows"
            listed = any(find(grid, word) for word in entries(first))
        cut = int(bool(named or (alone and not listed and not hidden)))
    return hashed or [line.text for line in lines[:cut]], lines[cut:]
