"""Read a puzzle in the form of either assignment."""

from pathlib import Path

from ..grid import Grid, Puzzle, PuzzleError
from .text import read_text


def read_puzzle(path: str | Path) -> Puzzle:
    """The puzzle in a file."""
    return parse_puzzle(read_text(path), str(path))


def parse_puzzle(text: str, name: str = "the puzzle") -> Puzzle:
    """The puzzle in `text`: its size, its rows, and then any words."""
    values = text.split()
    if len(values) < 3 or not (values[0].isdecimal() and values[1].isdecimal()):
        raise PuzzleError(f"{name}: the file must start with the numbers of rows and columns")
    height, width, rest = int(values[0]), int(values[1]), values[2:]
    step = width if len(rest[0]) == 1 else 1
    rows = ["".join(rest[i * step : (i + 1) * step]) for i in range(min(height, len(rest)))]
    if len(rows) != height or {len(row) for row in rows} != {width}:
        raise PuzzleError(f"{name}: the grid is not {height} rows by {width} columns")
    return Puzzle(Grid(rows), tuple(rest[height * step :]))
