"""Read a puzzle: find its grid, and take the lines round that as its title and its words."""

import re
from collections.abc import Iterator
from itertools import chain, pairwise
from os import PathLike
from pathlib import Path

from ..grid import MAX_SIDE, Grid, Puzzle, count
from ..search import find
from .grids import locate, require_one_grid
from .lines import Line, looked_at
from .literals import is_literal, literal_puzzle
from .sizes import unfolded
from .text import Numbered, as_path, opened
from .words import FEW, MARKER, entries, mostly_in, words_in

REMARK = re.compile(r":\s|\s[-–—=]\s|\s\(?\d+, ?\d+\b")
KEY = re.compile(r"(the )?(solutions?|answers?|key)", re.I)


def read_puzzle(path: str | PathLike[str]) -> Puzzle:
    """The puzzle in a file. docs/files.md lists the forms that it may have."""
    return reading(as_path(path), str(path))[0]


def parse_puzzle(text: str | bytes, name: str = "the puzzle") -> Puzzle:
    """The puzzle in a text, or in a file's bytes. Error messages call it `name`."""
    return reading(text, name)[0]


def reading(source: Path | str | bytes, name: str) -> tuple[Puzzle, str]:
    """The puzzle, and a sentence on what was read and what was passed over."""
    with opened(source, name) as numbered:
        literal, numbered = is_literal(numbered)
        puzzle, passed = (literal_puzzle(numbered), []) if literal else plain_puzzle(numbered)
    size = f"{count(puzzle.grid.height, 'row')} by {count(puzzle.grid.width, 'column')}"
    title = f"the title {puzzle.title!r}" if puzzle.title else "no title"
    numbers = ", ".join(map(str, passed[:12])) + (" and more" if passed[12:] else "")
    left = f" Passed over line{'s' if passed[1:] else ''} {numbers}." if passed else ""
    return puzzle, f"Read {size}, {title} and {count(len(puzzle.words), 'word')}.{left}"


def plain_puzzle(numbered: Iterator[Numbered]) -> tuple[Puzzle, list[int]]:
    """The puzzle in lines of text, and the numbers of those that are no part of it."""
    every = list(looked_at(chain(unfolded(*next(numbered, (1, ""))), numbered)))
    for line in every[bare_key(every) :]:
        line.section = "key"
    lines = [line for line in every if line.section != "key"]
    grid, start, end = locate(lines)
    for line in (line for line in lines[:start] + lines[end:] if line.kind == "note"):
        words = re.findall(r"\w\w+", line.text)  # A sentence of words in the grid is a list.
        if 2 < len(words) < 100 and mostly_in(grid, words):
            line.kind = "text"
    for line in lines[end : end + FEW]:  # A word in the grid may have its clue or place after it.
        word, *remark = REMARK.split(line.raw[:200].strip(" -"))
        is_entry = line.kind == "text" or line.section == "other" or line.text.endswith(".")
        if remark and is_entry:
            is_word = find(grid, re.sub(MARKER, "", word))
            are_words = mostly_in(grid, re.findall(r"\w{3,}", " ".join(remark)))
            if is_word and not are_words:
                line.kind, line.raw, line.text = "text", word, word
            elif are_words and not is_word and line.text.startswith(f"{word}:"):
                line.kind, line.text = "label", line.text.removeprefix(f"{word}:").strip()
    below = words_in(lines[end:], grid)
    heading, above = headed(lines[:start], grid, has_words=bool(below))
    titles = [line.text for line in lines if line.kind == "title"] or heading
    puzzle = Puzzle(grid, (*words_in(above, grid), *below), " / ".join(titles))
    require_one_grid(puzzle, lines[start:end], [lines[:start], lines[end:]], len(every))
    unused = [line for line in every if line.section == "key" or line.kind == "note"]
    return puzzle, [line.number for line in unused if line.text.strip("# ") not in titles]


def bare_key(lines: list[Line]) -> int:
    """Where "Solution", with no colon, heads a key. Over a new word, it may be a word itself."""
    for i, (line, below) in enumerate(pairwise(lines[: 2 * MAX_SIDE])):
        if i > 2 and line.apart and line.kind != "row" and KEY.fullmatch(line.text):
            solved = re.sub(r"[\W_]", ".", below.text)  # Its blanks hide a row's letters.
            is_copy = below.kind == "token" and any(re.fullmatch(solved, a.text) for a in lines[:i])
            if below.kind == "row" or is_copy or re.search(r"\d, ?\d", below.text):
                return i
    return len(lines)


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
        named = None if (listed or not alone) and mostly_in(grid, entries(first)) else named
        cut = int(bool(named or (alone and not listed and not hidden)))
    return hashed or [line.text for line in lines[:cut]], lines[cut:]
