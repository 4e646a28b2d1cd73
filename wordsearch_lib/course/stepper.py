"""The grid beside the stepper, with the trail of the cells that a function has read."""

from collections.abc import Sequence
from itertools import groupby, pairwise, takewhile
from typing import Any

from labtutor.observing.cases import Case
from labtutor.running.snapshot import brief

from ..direction import Direction
from ..grid import Cell, Grid
from ..search import Match
from ..show.arrows import MARK, Shape, arrows, mark, styles
from ..show.drawing import Drawing
from .kinds import grid_of, is_puzzle
from .reads import Note, Read, watched

TRAIL = "#cfe6f5"
ALARM = "#F4A582"


class GridScene:
    """A case's grid. If argument `at` is a bordered puzzle, its reads are followed."""

    def __init__(self, grid: Grid, at: int | None) -> None:
        self.grid = grid
        self.at = at
        self.event_name = "" if at is None else "read"

    def watched(self, args: list[Any], note: Note) -> list[Any]:
        return [watched(each, note) if i == self.at else each for i, each in enumerate(args)]

    def told(self, event: Read) -> str:
        """What one read came to."""
        read = "puzzle" + "".join(f"[{index}]" for index in event.asked)
        if event.cell is None:
            return f"{read} is off the grid!"
        row, col = event.cell
        said = f"{read} is {brief(event.letter)}."
        if min(event.asked) < 0:
            return f"{said} A negative index wraps round! This is row {row}, column {col}."
        return said if event.cell in self.grid else f"{said} That is the border."

    def drawing(self, earlier: Sequence[Read], event: Read | None) -> Drawing:
        return Drawing(self.grid, self.at is not None, trail(self.grid, earlier, event))


def scene_of(case: Case) -> GridScene | None:
    """The picture for a case, if it has a grid."""
    try:
        grid = grid_of(case)
    except (TypeError, AttributeError, LookupError):  # A learner may watch a call on anything.
        return None
    if not grid:
        return None
    return GridScene(grid, case.kinds.index("puzzle") if is_puzzle(case.get("puzzle")) else None)


def trail(grid: Grid, earlier: Sequence[Read], now: Read | None) -> list[Shape]:
    """The cells read so far, an arrow along the latest walk, and the present one lit up."""
    cells = [read.cell for read in [*earlier, now] if read and read.cell]
    shapes = [mark(cell, TRAIL, "none") for cell in dict.fromkeys(cells)]
    if now and now.cell:
        usual = now.cell in grid and min(now.asked) >= 0
        shapes.append(mark(now.cell, MARK if usual else ALARM))
    walk = latest_walk(cells)
    return shapes + arrows(walk, styles(walk))


def latest_walk(cells: list[Cell]) -> list[Match]:
    """The last cells, as far back as each is the same step from the one before, if two are."""
    moves = [cell for cell, _ in groupby(cells)]  # A cell may be read twice running.
    steps = [(row - r, col - c) for (r, c), (row, col) in pairwise(moves)]
    for way in (way for way in Direction if [way.value] == steps[-1:]):
        length = 1 + len([*takewhile(way.value.__eq__, reversed(steps))])
        return [Match("walk", *moves[-length], way, length)]
    return []
