"""Still pictures: a grid with its arrows, and the compass rose."""

import io
from collections.abc import Iterable
from itertools import islice
from typing import Any

from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.legend import Legend
from matplotlib.patches import Patch

from ..direction import Direction
from ..grid import AnyGrid, Cell, Grid, PuzzleError, as_grid, count
from ..search import Match
from .arrows import COLOURS, MAX_ARROWS, Style, arrows, mark, paint, styles
from .board import board, fonts

MARGIN, EDGE = 0.4, 0.12  # inches: for the numbers, and on the other two sides
MAX_LEGEND = 36


class Picture(Figure):
    """A figure that shows itself in a notebook without pyplot, with its label as the text."""

    def __init__(self, width: float = 6, height: float = 4, **options: Any) -> None:
        # White, whatever the theme: black letters on a see-through page vanish in a dark one.
        super().__init__((width, height), dpi=100, facecolor="white", **options)
        FigureCanvasAgg(self)

    def _repr_png_(self) -> tuple[bytes, dict[str, Any]]:
        data = io.BytesIO()
        self.savefig(data, format="png", dpi=150, metadata={"Software": None})
        return data.getvalue(), {"width": round(self.get_figwidth() * 100), "alt": repr(self)}

    def __repr__(self) -> str:
        return str(self.get_label())


def file_bytes(figure: Figure, kind: str) -> bytes:
    """A picture as a file of this kind: png, svg or pdf."""
    data = io.BytesIO()
    figure.savefig(data, format=kind, dpi=150)
    return data.getvalue()


def blank(grid: Grid, border: bool) -> Axes:
    """A new picture of the grid alone, sized to suit it."""
    rows, cols = grid.height + 2 * border, grid.width + 2 * border
    longest = max(rows, cols)
    cell = min(0.4, max(5.4 / longest, 0.17), 10 / longest)
    width, height = max(cols * cell, 0.4), max(rows * cell, 0.4)
    below = EDGE if cell > 0.1 else MARGIN
    figure = Picture(MARGIN + width + EDGE, MARGIN + height + below)
    figure.set_label(f"A grid of {count(grid.height, 'row')} and {count(grid.width, 'column')}")
    full_width, full_height = figure.get_size_inches()
    ax = figure.add_axes(
        (MARGIN / full_width, below / full_height, width / full_width, height / full_height)
    )
    board(ax, grid, border, cell)
    return ax


def draw(
    grid: AnyGrid,
    matches: Iterable[Match] = (),
    *,
    marks: Iterable[Cell] = (),
    border: bool = False,
    ax: Axes | None = None,
) -> Figure:
    """The lettered grid, with an arrow over each match and a square on each marked cell."""
    grid, marks, shown = as_grid(grid), list(marks), list(islice(matches, MAX_ARROWS + 1))
    if not all(isinstance(match, Match) for match in shown):
        raise PuzzleError("draw takes the matches that find or scan returns; cells go in marks=")
    own_figure = ax is None
    if ax is None:
        ax = blank(grid, border)
    else:
        ax.set_aspect("equal")
        cell = min(ax.bbox.width / grid.width, ax.bbox.height / grid.height)
        board(ax, grid, border, cell / ax.figure.dpi)
    figure = ax.figure.figure
    word_styles = styles(shown[:MAX_ARROWS])
    for patch in [*map(mark, marks), *arrows(shown[:MAX_ARROWS], word_styles)]:
        ax.add_artist(patch)
    key = legend(ax, word_styles, cut=len(shown) > MAX_ARROWS) if shown else None
    if own_figure:
        said = [*map(str, shown), *(f"{row},{col} marked" for row, col in marks)]
        ending = "; ".join(said[:24]) + ("; and more" if len(said) > 24 else "")
        figure.set_label(f"{figure.get_label()}{': ' if said else ''}{ending}.")
        if key:
            make_room(figure, ax, key)
    return figure


def legend(ax: Axes, word_styles: dict[str, Style], cut: bool) -> Legend:
    """A key to the words' colours, to the right of the grid."""
    words = list(word_styles)[:MAX_LEGEND]
    handles = [Patch(**paint(word_styles[word])) for word in words]
    labels = [word if len(word) <= 24 else word[:23] + "…" for word in words]
    notes = [f"and {len(word_styles) - len(words):,} more"] if len(word_styles) > len(words) else []
    if cut:
        notes.append(f"first {MAX_ARROWS:,} arrows only")
    return beside(ax, handles + [Patch(visible=False)] * len(notes), labels + notes)


def beside(ax: Axes, handles: list[Patch], labels: list[str], title: str | None = None) -> Legend:
    """A legend to the right of the grid."""
    look: dict[str, Any] = {"loc": "upper left", "bbox_to_anchor": (1, 1), "frameon": False}
    look |= {"labelcolor": "black", "prop": {"family": fonts(), "size": 10}, "title": title}
    key = ax.legend(handles, ["word"] * len(labels), ncols=1 + (len(labels) > 18), **look)
    for text, label in zip(key.get_texts(), labels, strict=True):
        text.set(text=label, parse_math=False)  # Set here, "$x$" and "_x" stay as they are.
    return key


def make_room(figure: Figure, ax: Axes, key: Legend) -> None:
    """Grow the figure until the legend fits, keeping the grid its size."""
    inches = figure.dpi_scale_trans.inverted()
    key_width, key_height = key.get_window_extent().transformed(inches).size
    width, height = ax.bbox.transformed(inches).size
    full_width = figure.get_figwidth() + key_width
    full_height = max(figure.get_figheight(), MARGIN + key_height + EDGE)
    figure.set_size_inches(full_width, full_height)
    bottom = 1 - (MARGIN + height) / full_height
    ax.set_position((MARGIN / full_width, bottom, width / full_width, height / full_height))


def draw_compass() -> Figure:
    """The compass rose: each direction's name, and the `dr, dc` of one step that way."""
    figure = Picture(3.8, 3.8)
    steps = "; ".join(f"{way.name} is {way.dr}, {way.dc}" for way in Direction)
    figure.set_label(f"A compass rose with each direction's dr, dc: {steps}.")
    ax = figure.add_axes((0, 0, 1, 1), xlim=(-1.5, 1.5), ylim=(1.5, -1.5))
    ax.set_axis_off()
    centred: dict[str, Any] = {"ha": "center", "va": "center", "color": "black"}
    ax.text(0, 0, "dr, dc", size=11, **centred)
    for way in Direction:
        dr, dc = way.value
        shape: dict[str, Any] = {"width": 0.07, "head_width": 0.2, "head_length": 0.16}
        look = paint((COLOURS[0], "solid"))
        ax.arrow(0.3 * dc, 0.3 * dr, 0.3 * dc, 0.3 * dr, gid=way.name, **shape, **look)
        ax.text(1.12 * dc, 1.12 * dr - 0.11, way.name, size=13, weight="bold", **centred)
        ax.text(1.12 * dc, 1.12 * dr + 0.11, f"{dr}, {dc}", size=11, **centred)
    return figure
