"""A grid of letters, and a puzzle: a grid with its words."""

from collections.abc import Iterable
from dataclasses import dataclass

from .errors import PuzzleError, count
from .letters import composed

Cell = tuple[int, int]  # (row, col); the top left letter is (1, 1)
Bordered = list[list[str]]  # the lessons' `puzzle`: the letters, with BORDER all round

MAX_SIDE = 5000  # rows or columns, in a file
BORDER = "="
UNUSED = "."  # a cell outside the outline of a shaped puzzle


@dataclass(frozen=True, init=False)
class Grid:
    """A rectangle of letters, one character to a cell."""

    rows: tuple[str, ...]

    def __init__(self, rows: Iterable[str]) -> None:
        rows = tuple(composed(row) for row in strings(rows, "the rows of a grid"))
        if not rows or not rows[0]:
            raise PuzzleError("a grid needs at least one row and one column")
        for number, row in enumerate(rows, 1):
            if len(row) != len(rows[0]):
                raise PuzzleError(
                    f"row {number} has {count(len(row), 'letter')}, but row 1 has {len(rows[0])}"
                )
        object.__setattr__(self, "rows", rows)

    @property
    def height(self) -> int:
        """The number of rows."""
        return len(self.rows)

    @property
    def width(self) -> int:
        """The number of columns."""
        return len(self.rows[0])

    def __contains__(self, cell: Cell) -> bool:
        row, col = cell
        return 1 <= row <= self.height and 1 <= col <= self.width

    def bordered(self) -> Bordered:
        """A new list of lists with "=" all round, so that `[1][1]` is the top left letter."""
        edge = BORDER * self.width
        return [list(BORDER + row + BORDER) for row in (edge, *self.rows, edge)]

    def __str__(self) -> str:
        """The grid as the first assignment prints it, with a space after every letter."""
        return "".join(" ".join(row) + " \n" for row in self.rows)


@dataclass(frozen=True)
class Puzzle:
    """A grid, with the words and the title that came with it, if any."""

    grid: Grid
    words: tuple[str, ...] = ()
    title: str = ""

    def __post_init__(self) -> None:
        object.__setattr__(self, "grid", as_grid(self.grid))
        object.__setattr__(self, "words", tuple(strings(self.words, "the words of a puzzle")))


AnyGrid = Grid | Puzzle | Bordered | list[str]


def as_grid(thing: AnyGrid) -> Grid:
    """The grid in a Puzzle, in a list of rows, or in the lessons' bordered list of lists."""
    if isinstance(thing, Puzzle | Grid):
        return thing.grid if isinstance(thing, Puzzle) else thing
    if isinstance(thing, list) and thing and all(isinstance(row, list) for row in thing):
        for number, row in enumerate(thing, 1):
            odd = [cell for cell in map(composed, dict.fromkeys(map(str, row))) if len(cell) != 1]
            if odd and len(row) - row.count(BORDER) > 1:  # One string may be the whole row.
                raise PuzzleError(f"row {number} has {odd[0][:20]!r} where one letter belongs")
        rows = ["".join(map(str, row)) for row in thing]
        has_border = set(rows[0]) == {BORDER}
        return Grid([row[1:-1] for row in rows[1:-1]] if has_border else rows)
    return Grid(thing)  # type: ignore[arg-type]


def strings(items: Iterable[str], what: str) -> list[str]:
    """`items` as a list. One string in place of a list would be taken letter by letter."""
    if isinstance(items, str) or not isinstance(items, Iterable):
        raise PuzzleError(f"{what} must be a list of strings, not one {type(items).__name__}")
    items = list(items)
    for kind in set(map(type, items)):
        if not issubclass(kind, str):
            raise PuzzleError(f"{what} must be strings, but one is of type {kind.__name__}")
    return items
