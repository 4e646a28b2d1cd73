"""The kinds of argument in word search, and how a case with each is made smaller.

puzzle       a list of lists of letters, with "=" all round
letters      the same, with no border
rows, line   a grid as a list of strings, or as its one row
text         the text of a grid file, size first
word         a string that may lose letters
dictionary   words, or their text, that a result names with no place
row, col     a cell of the grid, counted from 1
start        a column, counted from 0
dr, dc       a step
"""

from collections.abc import Iterator
from typing import Any

from labtutor.observing.cases import ArgumentKind, Case, Cut

from ..grid import BORDER, Grid

GRIDS = ("puzzle", "letters", "rows", "line", "text")


def is_letters(value: Any) -> bool:
    """Whether it is a rectangle of single letters, as a list of lists."""
    if type(value) is not list or not all(type(row) is list and row for row in value):
        return False
    are_letters = all(type(cell) is str and len(cell) == 1 for row in value for cell in row)
    return are_letters and len({*map(len, value)}) == 1


def is_puzzle(value: Any) -> bool:
    """Whether it is letters with a border round them."""
    if not is_letters(value):
        return False
    edge = {*value[0], *value[-1], *(row[end] for row in value for end in (0, -1))}
    has_inside = min(len(value), len(value[0])) > 2
    return edge == {BORDER} and has_inside


def grid_of(case: Case) -> Grid | None:
    """The grid that a case is about, if it has one."""
    kind = next((kind for kind in case.kinds if kind in GRIDS), "")
    value = case.get(kind, [])
    try:
        if kind == "text":
            return grid_in(value)
        if kind == "line":
            return Grid([value])
        rows = [row[1:-1] for row in value[1:-1]] if kind == "puzzle" else value
        return Grid(["".join(row) for row in rows])
    except ValueError:
        return None


def grid_in(text: str) -> Grid | None:
    """The grid in a file of either assignment, if its size is true."""
    height, width, *values = text.split()
    letters = "".join(values)
    step = int(width)
    grid = Grid([letters[i : i + step] for i in range(0, len(letters), step)])
    return grid if grid.height == int(height) else None


def with_grid(case: Case, rows: list[str]) -> Case:
    """The same case on another grid."""
    return case.having(
        puzzle=Grid(rows).bordered(),
        letters=[list(row) for row in rows],
        rows=rows,
        line=rows[0],
        text=laid_out_as(case.get("text", ""), rows),
    )


def laid_out_as(old: str, rows: list[str]) -> str:
    """The text of a file of these rows, with the spaces and line ends of an `old` one."""
    in_rows = " " if any(" " in line for line in old.splitlines()[2:]) else ""
    in_size = " " if " " in old[:3] else "\n"
    lines = [f"{len(rows)}{in_size}{len(rows[0])}", *map(in_rows.join, rows)]
    return type(old)("".join(f"{line}\n" for line in lines))


def smaller_grids(case: Case) -> Iterator[Case]:
    """The case with fewer rows or columns. The cell that the call is about stays."""
    grid = grid_of(case)
    if not grid:
        return
    row = case.get("row", 0)
    col = case.get("col", case.get("start", -1) + 1)
    for cut in case.cuts(list(grid.rows)):
        if not cut.start < row <= cut.end:
            yield with_grid(case, cut.rest).having(row=after(cut, row))
    for cut in case.cuts(grid.rows[0]):
        if not cut.start < col <= cut.end:
            rows = [letters[: cut.start] + letters[cut.end :] for letters in grid.rows]
            yield with_grid(case, rows).having(col=after(cut, col), start=after(cut, col) - 1)


def after(cut: Cut, number: int) -> int:
    """The number that a row or a column has once the cut is made."""
    return number - (cut.end - cut.start) if number > cut.end else number


def shorter_words(case: Case) -> Iterator[Case]:
    """The case with a letter taken from its word, which keeps at least two."""
    word = case.get("word")
    if len(word) > 2:
        for i in reversed(range(len(word))):
            yield case.having(word=word[:i] + word[i + 1 :])


def row_under_row(puzzle: Any) -> str:
    return repr(puzzle).replace("], [", "],\n [")


def is_trivial(case: Case) -> bool:
    """Whether a case has no grid, or a word of one letter, and so has little to show."""
    words = [case.get("word")] if "word" in case.kinds else case.get("words", ["any"])
    return not grid_of(case) or min(map(len, words), default=0) < 2


KINDS = (
    ArgumentKind("dictionary", smaller=lambda case: case.with_fewer("dictionary")),
    ArgumentKind("puzzle", is_puzzle, smaller_grids, row_under_row),
    ArgumentKind("letters", is_letters, smaller_grids),
    *(ArgumentKind(name, smaller=smaller_grids) for name in ("rows", "line", "text")),
    ArgumentKind("word", smaller=shorter_words),
    *map(ArgumentKind, ("row", "col", "start", "dr", "dc")),
)
