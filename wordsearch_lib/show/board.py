"""A drawing's parts in matplotlib: the cells, their letters and numbers, and the shapes."""

from functools import cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PathCollection
from matplotlib.font_manager import FontProperties, fontManager
from matplotlib.patches import Circle, Patch, Polygon, Rectangle
from matplotlib.path import Path
from matplotlib.textpath import TextPath, text_to_path
from matplotlib.transforms import Affine2D

from .arrows import Shape
from .drawing import LETTER, Drawing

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
    width, _, _ = text_to_path.get_text_width_height_descent(letter, font, ismath=False)
    outline = TextPath((-width / 2, -32), letter, prop=font)
    return Affine2D().scale(LETTER / 100, -LETTER / 100).transform_path(outline)


def board(ax: Axes, drawing: Drawing, cell_inches: float) -> None:
    """Set `ax` up so that x is the column and y the row, and draw the grid on it."""
    grid = drawing.grid
    rows = drawing.rows
    cols = drawing.cols
    left = cols[0] - 0.5
    right = cols[-1] + 0.5
    top = rows[0] - 0.5
    bottom = rows[-1] + 0.5
    ax.set(xlim=(left, right), ylim=(bottom, top), facecolor="#e2e2e2")
    ax.add_artist(Rectangle((0.5, 0.5), grid.width, grid.height, fc="white", zorder=0))
    ax.xaxis.tick_top()
    ax.tick_params(length=0, pad=6, colors="#555555", labelsize=min(9, max(6, cell_inches * 32)))
    for spine in ax.spines.values():
        spine.set_color("#999999")
    ax.set_xticks(drawing.numbered(cols, cell_inches))
    ax.set_yticks(drawing.numbered(rows, cell_inches))
    if not drawing.has_letters:
        ax.set_xlabel("too large to show its letters", color="#555555")
        return
    rules = [[(left, row - 0.5), (right, row - 0.5)] for row in rows]
    rules += [[(col - 0.5, top), (col - 0.5, bottom)] for col in cols]
    ax.add_collection(LineCollection(rules, colors="#e8e8e8", lw=0.6, zorder=1), autolim=False)
    shapes = {cell: glyph(letter) for cell, letter in drawing.letters().items()}
    outlines = [
        Path(np.add(shape.vertices, (col, row)), shape.codes)
        for (row, col), shape in shapes.items()
        if shape
    ]
    letters = PathCollection(outlines, facecolors="black", linewidths=0, zorder=3, gid="letters")
    letters.set_snap(False)  # Else an i or an l is thin in one cell and thick in the next.
    ax.add_collection(letters, autolim=False)


def look_of(shape: Shape) -> dict[str, Any]:
    """A shape's paint, as a patch's options."""
    return {"fc": shape.fill, "ec": shape.edge, "ls": shape.outline, "lw": shape.width}


def patch(shape: Shape) -> Patch:
    """A head at the grid's edge reaches a little past it, so nothing is clipped."""
    options = look_of(shape)
    options.update(zorder=shape.layer, gid=shape.name, clip_on=False)
    if shape.radius:
        return Circle(shape.points[0], shape.radius, **options)
    return Polygon(shape.points, joinstyle="round", **options)
