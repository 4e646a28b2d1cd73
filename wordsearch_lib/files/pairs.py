"""Tell that a file holds two puzzles, each with words of its own."""

from contextlib import suppress
from itertools import islice

from ..errors import PuzzleError
from ..grid import Grid
from .entries import entries, holds
from .lines import Line
from .rows import SAMPLE
from .runs import holds_any
from .sections import GRID_LINES
from .text import Problem

SHORTEST_WORD = 3  # letters. A shorter one may be in a block by chance.
FEWEST_WORDS = 2  # A list may have one word that is a part of another.


def rectangles(lines: list[Line]) -> list[slice]:
    """The stretches of several lines that stand together, and are alike in kind and length."""

    def is_alike(above: Line, line: Line) -> bool:
        fits = line.kind == above.kind and len(line.text) == len(above.text) > 1
        return fits and line.kind in ("row", "token") and not line.apart and line.section != "words"

    starts = [i for i in range(len(lines)) if i == 0 or not is_alike(lines[i - 1], lines[i])]
    ends = [*starts[1:], len(lines)]
    return [slice(start, end) for start, end in zip(starts, ends, strict=False) if end - start > 1]


def has_words(grid: Grid, near: list[Line]) -> bool:
    """Whether these lines have words that are in the grid, and are not merely its rows again."""
    own = (entry for line in near if line.kind != "row" for entry in entries(line))
    words = islice((word for entry in own for word in entry.split()), SAMPLE)
    hidden = {word for word in words if len(word) >= SHORTEST_WORD and holds(grid, word)}
    return len(hidden - {*grid.rows}) >= min(FEWEST_WORDS, len(near)) > 0


def require_one_puzzle(lines: list[Line]) -> None:
    """Refuse two grids that each have words beside them, unless one lists the other's words."""
    lines = lines[:GRID_LINES]
    runs = rectangles(lines)[:SAMPLE]
    first: Grid | None = None
    start = 0
    for run in runs if runs[1:] else []:
        if first and holds_any(first, lines[run]):
            continue
        with suppress(PuzzleError):
            grid = Grid([line.text for line in lines[run]])
            above = lines[max(run.start - SAMPLE, 0) : run.start]
            if not has_words(grid, lines[run.stop :][:SAMPLE]) and not has_words(grid, above[::-1]):
                continue
            if first:
                cause = f"the text holds two puzzles: one starts here, and one at line {start}."
                raise Problem(lines[run.start].number, f"{cause} Keep one of them.")
            first = grid
            start = lines[run.start].number
