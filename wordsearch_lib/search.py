"""Find a given word in all eight directions: the first assignment.

Lesson 3 walks from each cell, letter by letter. Here each straight line of the grid becomes a
string, so that Python's own `str.find` does the walking. The answers are the same.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from .direction import Direction
from .errors import PuzzleError
from .grid import UNUSED, AnyGrid, Cell, Grid, as_grid
from .letters import fold, spelling

MAX_FINDS = 30_000_000

Line = tuple[int, int, Direction, str]  # its first row and column, its direction, its letters


@dataclass(frozen=True, slots=True)
class Match:
    """One occurrence of a word: where it starts and which way it runs."""

    word: str
    row: int
    col: int
    direction: Direction
    length: int = 0  # in cells; if left out, the number of letters in `word`

    def __post_init__(self) -> None:
        if not self.length:
            object.__setattr__(self, "length", len(spelling(self.word)))

    @property
    def cells(self) -> tuple[Cell, ...]:
        """The cells of the word, from its first letter to its last."""
        dr, dc = self.direction.value
        return tuple((self.row + i * dr, self.col + i * dc) for i in range(self.length))

    def __str__(self) -> str:
        return f"{self.word} at {self.row},{self.col} {self.direction.name}"


def find(grid: AnyGrid, word: str, *, ignore_accents: bool = False) -> list[Match]:
    """Every occurrence of `word`, by start cell, row by row, and then by direction."""
    if not isinstance(word, str):
        raise PuzzleError(f"find takes one word, as a string, not a {type(word).__name__}")
    grid = as_grid(grid)
    letters = fold(spelling(word), ignore_accents)
    if not letters:
        return []
    lines = all_lines(grid, ignore_accents)
    matches = []
    if 8 * grid.height * grid.width > MAX_FINDS and too_many(letters, lines):
        raise PuzzleError(f"{word[:40]!r} has more finds than the limit of {MAX_FINDS:,}.")
    for row, col, way, text in lines:
        i = text.find(letters)
        while i != -1:
            matches.append(Match(word, row + i * way.dr, col + i * way.dc, way, len(letters)))
            i = text.find(letters, i + 1)
    return sorted(matches, key=lambda m: (m.row, m.col, m.direction.dr, m.direction.dc))


def too_many(letters: str, lines: list[Line]) -> bool:
    """Whether there are more finds than the limit, without listing them."""
    apart = sum(text.count(letters) for *_, text in lines)  # This leaves out those that overlap.
    step = next(n for n in range(1, len(letters) + 1) if letters.startswith(letters[n:]))
    if apart > MAX_FINDS or apart * len(letters) <= MAX_FINDS * step:
        return apart > MAX_FINDS
    overlapping = re.compile(f"{re.escape(letters)}(?:{re.escape(letters[-step:])})*+")
    runs = (run for *_, text in lines for run in overlapping.findall(text))
    return sum((len(run) - len(letters)) // step + 1 for run in runs) > MAX_FINDS


def report(word: str, matches: Iterable[object]) -> list[str]:
    """The assignment's output lines for one word."""
    return [str(match) for match in matches] or [f"{word} not found"]


def leftover(grid: Grid, matches: Iterable[Match]) -> str:
    """The letters that no match uses, row by row. Many puzzles hide a message there."""
    rows = [list(row) for row in grid.rows]
    for match in matches:
        for row, col in match.cells:
            rows[row - 1][col - 1] = UNUSED
    return "".join(map("".join, rows)).replace(UNUSED, "")


@lru_cache(maxsize=1)  # One grid is usually asked for many words in a row.
def all_lines(grid: Grid, ignore_accents: bool) -> list[Line]:
    """Every straight line from edge to edge, in every direction, without letter case."""
    # With the rows end to end in one string, a step always moves the same distance along it.
    text = fold("\n".join(grid.rows), ignore_accents)
    lines = []
    for way in Direction:
        step = way.dr * (grid.width + 1) + way.dc
        for row, col in line_starts(grid, way):
            start = (row - 1) * (grid.width + 1) + (col - 1)
            end = start + step * cells_ahead(grid, row, col, way)
            lines.append((row, col, way, text[start : end if end >= 0 else None : step]))
    return lines


def line_starts(grid: Grid, way: Direction) -> Iterator[Cell]:
    """The cells where a line begins: one step back from them is off the grid."""
    for row in range(1, grid.height + 1):
        whole_row = row in (1, grid.height)
        for col in range(1, grid.width + 1) if whole_row else {1, grid.width}:
            if (row - way.dr, col - way.dc) not in grid:
                yield row, col


def cells_ahead(grid: Grid, row: int, col: int, way: Direction) -> int:
    """How many cells lie from this one to the edge, this one included."""
    rows_ahead = {-1: row, 0: grid.width, 1: grid.height - row + 1}
    cols_ahead = {-1: col, 0: grid.height, 1: grid.width - col + 1}
    return min(rows_ahead[way.dr], cols_ahead[way.dc])
