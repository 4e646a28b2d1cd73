"""Draw the empty board: the cells, their letters, and the row and column numbers."""

from functools import cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PathCollection
from matplotlib.font_manager import FontProperties, fontManager
from matplotlib.patches import Rectangle
from matplotlib.path import Path
from matplotlib.textpath import TextPath, text_to_path
from matplotlib.ticker import MaxNLocator
from matplotlib.transforms import Affine2D

from ..grid import UNUSED, Grid

MAX_LETTERED = 100  # rows or columns; past this the letters would be specks
LETTER = 0.5  # a letter's size, in cells, at which it fits inside an arrow
# matplotlib brings the first. The others, where installed, add Chinese, Japanese and Korean.
FONTS = (
    *("DejaVu Sans", "Noto Sans CJK JP", "Microsoft YaHei"),
    *("Malgun Gothic", "Hiragino Sans", "Arial Unicode MS"),
)


@cache
def fonts() -> list[str]:
    """Those of FONTS that this computer has."""
    return [name for name in FONTS if name in fontManager.get_font_names()]


@cache
def glyph(letter: str) -> Path:
    """The outline of a letter, centred on a cell at 0, 0. Outlines draw far faster than text."""
    font = FontProperties(family=fonts(), size=100)
    letter = letter if letter.isprintable() and not letter.isspace() else "�"
    width, _, _ = text_to_path.get_text_width_height_descent(letter, font, ismath=False)
    outline = TextPath((-width / 2, -32), letter, prop=font)
    return Affine2D().scale(LETTER / 100, -LETTER / 100).transform_path(outline)


def board(ax: Axes, grid: Grid, border: bool, cell_inches: float) -> None:
    """Set `ax` up so that x is the column and y the row, and draw the grid on it."""
    first = 0 if border else 1
    rows = range(first, grid.height + 2 - first)
    cols = range(first, grid.width + 2 - first)
    left = first - 0.5
    right = cols[-1] + 0.5
    top = first - 0.5
    bottom = rows[-1] + 0.5
    ax.set(xlim=(left, right), ylim=(bottom, top), facecolor="#e2e2e2" if border else "white")
    ax.add_artist(Rectangle((0.5, 0.5), grid.width, grid.height, fc="white", zorder=0))
    ax.xaxis.tick_top()
    ax.tick_params(length=0, pad=6, colors="#555555", labelsize=min(9, max(6, cell_inches * 32)))
    for spine in ax.spines.values():
        spine.set_color("#999999")
    if max(grid.height, grid.width) > MAX_LETTERED:
        for side, numbers in ((ax.xaxis, cols), (ax.yaxis, rows)):
            bins = max(1, int(len(numbers) * cell_inches))
            side.set_major_locator(MaxNLocator(bins, integer=True, min_n_ticks=1))
        ax.set_xlabel("too large to show its letters", color="#555555")
        return
    every = 1 if cell_inches >= 0.15 else 5
    ax.set_xticks([col for col in cols if col % every == 0 or col == 1])
    ax.set_yticks([row for row in rows if row % every == 0 or row == 1])
    rules = [[(left, row - 0.5), (right, row - 0.5)] for row in rows]
    rules += [[(col - 0.5, top), (col - 0.5, bottom)] for col in cols]
    ax.add_collection(LineCollection(rules, colors="#e8e8e8", lw=0.6, zorder=1), autolim=False)
    puzzle = grid.bordered()
    outlines = [
        Path(np.add(shape.vertices, (col, row)), shape.codes)
        for row in rows
        for col in cols
        if puzzle[row][col] != UNUSED and (shape := glyph(puzzle[row][col]))
    ]
    letters = PathCollection(outlines, facecolors="black", linewidths=0, zorder=3, gid="letters")
    letters.set_snap(False)  # Else an i or an l is thin in one cell and thick in the next.
    ax.add_collection(letters, autolim=False)
