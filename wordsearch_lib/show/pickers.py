"""One small widget for each of the first three lessons."""

import ipywidgets

from labtutor.show.controls import NARROW, slider

from ..direction import Direction
from ..errors import count
from ..grid import AnyGrid, as_grid
from ..letters import fold
from ..search import Match, cells_ahead
from .arrows import MAX_ARROWS, arrows, mark, styles
from .panel import Panel


def explore_cells(puzzle: AnyGrid) -> ipywidgets.Box:
    """Sliders for `row` and `col`, which light up `puzzle[row][col]`."""
    grid = as_grid(puzzle)
    letters = grid.bordered()
    row = slider("row", 1, 0, grid.height + 1)
    col = slider("col", 1, 0, grid.width + 1)
    panel = Panel([row, col])

    def update() -> None:
        r = row.value
        c = col.value
        panel._draw(grid, [mark((r, c))], border=True)
        note = [] if (r, c) in grid else ["That is the border."]
        panel._say([f"puzzle[{r}][{c}] is {letters[r][c]!r}", *note])

    return panel._follow(update, row, col)


def explore_first_letters(puzzle: AnyGrid, word: str = "") -> ipywidgets.Box:
    """A box for a word, which lights up every cell that holds its first letter."""
    grid = as_grid(puzzle)
    box = ipywidgets.Text(word, description="Word", placeholder="type a word", style=NARROW)
    panel = Panel([box])

    def update() -> None:
        first = box.value.strip()[:1]
        cells = [
            (row, col)
            for row, letters in enumerate(grid.rows, 1)
            for col, letter in enumerate(fold(letters), 1)
            if letter == fold(first)
        ]
        panel._draw(grid, map(mark, cells[:MAX_ARROWS]))
        heading = f"{first!r} is in {count(len(cells), 'cell')}" if first else "Type a word."
        panel._say([heading, *map(str, cells)])

    return panel._follow(update, box)


def explore_directions(puzzle: AnyGrid, row: int = 1, col: int = 1) -> ipywidgets.Box:
    """A cell and a direction to pick, showing each step from there to the border."""
    grid = as_grid(puzzle)
    letters = grid.bordered()
    rows = slider("row", row, 1, grid.height)
    cols = slider("col", col, 1, grid.width)
    compass = ipywidgets.ToggleButtons(
        options=list(Direction.__members__), value="SE", style={"button_width": "52px"}
    )
    panel = Panel([rows, cols], [compass])

    def update() -> None:
        start = (rows.value, cols.value)
        way = Direction[compass.value]
        ray = Match("ray", *start, way, cells_ahead(grid, *start, way) + 1)
        panel._draw(grid, [mark(start), *arrows([ray], styles([ray]))], border=True)
        steps = [f"puzzle[{r}][{c}] is {letters[r][c]!r}" for r, c in ray.cells]
        panel._say([f"{way.name}: dr is {way.dr}, dc is {way.dc}", *steps])

    return panel._follow(update, rows, cols, compass)
