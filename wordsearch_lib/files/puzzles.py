"""Read a puzzle: find its grid, and take the lines round that as its title and its words."""

import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, pairwise
from os import PathLike
from pathlib import Path

from ..errors import count
from ..grid import Grid, Puzzle
from .clues import part_in_grid
from .entries import FEW, LIST_LENGTH, entries, holds, mostly_in, words_in
from .grids import locate, require_no_lone_title, require_no_row_as_title, require_one_grid
from .left_out import SkippedText, left_out
from .lines import Line
from .literals import is_literal, literal_puzzle
from .pairs import require_one_puzzle
from .sections import GRID_LINES, classified_lines
from .sizes import unfolded
from .text import Numbered, as_path, opened

KEY = re.compile(r"(the )?(solutions?|answers?|key)", re.I)
PLACE = re.compile(r"\d, ?\d")
TITLE = re.compile(r"word ?(search|find)|puzzle", re.I)
LABELS = ("words", "grid")
SHORTEST_PUZZLE = 3  # lines above a key: two rows and a word
PARAGRAPH = 100  # words: a note so long is not looked for in the grid


@dataclass(frozen=True)
class Reading:
    """A puzzle, and a sentence on what else its file held, if it held anything."""

    puzzle: Puzzle
    passed_over: str = ""

    def __str__(self) -> str:
        grid = self.puzzle.grid
        size = f"{count(grid.height, 'row')} by {count(grid.width, 'column')}"
        title = f"the title {self.puzzle.title!r}" if self.puzzle.title else "no title"
        words = count(len(self.puzzle.words), "word")
        return f"Read {size}, {title} and {words}. {self.passed_over}".strip()


def read_puzzle(path: str | PathLike[str]) -> Puzzle:
    """The puzzle in a file. docs/files.md lists the forms that it may have."""
    return read_with_warning(as_path(path), str(path))


def parse_puzzle(text: str | bytes, name: str = "the puzzle") -> Puzzle:
    """The puzzle in a text, or in a file's bytes. Error messages call it `name`."""
    return read_with_warning(text, name)


def read_with_warning(source: Path | str | bytes, name: str) -> Puzzle:
    read = reading(source, name)
    if read.passed_over:
        warnings.warn(f"{name}: {read.passed_over}", SkippedText, stacklevel=3)
    return read.puzzle


def reading(source: Path | str | bytes, name: str) -> Reading:
    """The puzzle, and what was skipped."""
    with opened(source, name) as numbered:
        literal, numbered = is_literal(numbered)
        return Reading(literal_puzzle(numbered)) if literal else plain_puzzle(numbered)


def plain_puzzle(numbered: Iterator[Numbered]) -> Reading:
    """The puzzle in lines of text."""
    first = unfolded(*next(numbered, (1, "")))
    every = list(classified_lines(chain(first, numbered), has_grid=True))
    for line in every[answer_key_start(every) :]:
        line.section = "key"
    lines = [line for line in every if line.section != "key"]
    require_one_puzzle(lines)
    grid, start, end = locate(lines)
    above = lines[:start]
    own = lines[start:end]
    below = lines[end:]
    relabel_lists(above + below, grid)
    below[:FEW] = [part_in_grid(line, grid) for line in below[:FEW]]
    words_below = words_in(below, grid)
    heading, listed = split_title_and_words(above, grid, has_words=bool(words_below))
    lines = above + own + below
    titles = [line.text for line in lines if line.kind == "title"] or heading
    puzzle = Puzzle(grid, (*words_in(listed, grid), *words_below), " / ".join(titles))
    require_one_grid(grid, own, above)
    require_one_grid(grid, own, below)
    require_no_lone_title(puzzle, own, len(every))
    require_no_row_as_title(puzzle, above)
    rows = set(map(id, own))
    others = (without_label(line) for line in every if id(line) not in rows)
    return Reading(puzzle, left_out(others, [*puzzle.words, *titles]))


def without_label(line: Line) -> Numbered:
    """A line, without a label such as "Words:" that has been understood."""
    is_understood = line.kind == "title" or (line.kind == "label" and line.section in LABELS)
    return line.number, line.text if is_understood else line.raw


def relabel_lists(lines: list[Line], grid: Grid) -> None:
    """Mark as text each note whose words are in the grid: it is a list that ends in a full stop."""
    for line in lines:
        if line.kind == "note":
            words = re.findall(r"\w\w+", line.text)
            if LIST_LENGTH <= len(words) < PARAGRAPH and mostly_in(grid, words):
                line.kind = "text"


def answer_key_start(lines: list[Line]) -> int:
    """Where "Solution", with no colon, heads a key. Over a new word, it may be a word itself."""
    for i, (line, below) in enumerate(pairwise(lines[:GRID_LINES])):
        if i >= SHORTEST_PUZZLE and line.apart and line.kind != "row" and KEY.fullmatch(line.text):
            if below.kind == "row" or is_solved_row(below, lines[:i]) or PLACE.search(below.text):
                return i
    return len(lines)


def is_solved_row(line: Line, above: list[Line]) -> bool:
    """Whether `line` is one of those above, with blanks that hide some of its letters."""
    solved = re.sub(r"[\W_]", ".", line.text)
    return line.kind == "token" and any(re.fullmatch(solved, row.text) for row in above)


def split_title_and_words(
    lines: list[Line], grid: Grid, has_words: bool
) -> tuple[list[str], list[Line]]:
    """The lines above the grid, as those of its title and those of a word list."""
    plain = [line for line in lines if line.kind not in ("note", "title")]
    cut = next((i for i, line in enumerate(plain) if line.kind == "label"), len(plain))
    if cut and not has_words and not any(map(entries, plain[cut:])):
        # No words stand anywhere else, so these lines may be the list.
        alone = cut == 1 or plain[1].apart
        cut = 1 if is_title(plain[0], grid, alone) else 0
    if lines and lines[0].text.startswith("#"):
        return [lines[0].text.strip("# ")], plain[cut:]
    return [line.text for line in plain[:cut]], plain[cut:]


def is_title(line: Line, grid: Grid, alone: bool) -> bool:
    """Whether a first line is a title, and not the start of a word list."""
    is_set_off = alone and not is_list(line, grid)
    if TITLE.search(line.text):
        return is_set_off or not mostly_in(grid, entries(line))
    is_hidden = all(holds(grid, word) for word in line.text.split()) or holds(grid, line.text)
    return is_set_off and not is_hidden


def is_list(line: Line, grid: Grid) -> bool:
    """Whether a line is parted as a list is. "Cats, Dogs and Cows" must have a word in the grid."""
    if line.kind == "row" or entries(line) == [" ".join(line.text.split())]:
        return False
    return " and " not in line.text or any(holds(grid, word) for word in entries(line))
