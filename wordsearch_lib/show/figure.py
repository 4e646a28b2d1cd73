"""Still pictures: a grid with its arrows, and the compass rose."""

import io
from collections.abc import Iterable
from itertools import islice
from typing import Any

from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.legend import Legend
from matplotlib.patches import Patch, Polygon, Rectangle

from ..direction import Direction
from ..errors import PuzzleError, count
from ..grid import AnyGrid, Cell, Grid, as_grid
from ..search import Match
from .arrows import COLOURS, MAX_ARROWS, Style, arrows, mark, painted, styles
from .board import board, fonts, look_of, patch
from .drawing import EDGE, MARGIN, Drawing

MAX_LEGEND = 36
OVERHANG = 0.2  # cells
POINTER = 0.21  # the size of the compass's arrows, beside a grid's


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
    drawing = Drawing(grid, border)
    width = drawing.across
    height = drawing.down
    below = drawing.below
    figure = Picture(MARGIN + width + EDGE, MARGIN + height + below)
    figure.set_label(f"A grid of {count(grid.height, 'row')} and {count(grid.width, 'column')}")
    full_width, full_height = figure.get_size_inches()
    ax = figure.add_axes(
        (MARGIN / full_width, below / full_height, width / full_width, height / full_height)
    )
    board(ax, drawing, drawing.cell)
    return ax


def with_shapes(drawing: Drawing) -> Figure:
    ax = blank(drawing.grid, drawing.border)
    for shape in drawing.shapes:
        ax.add_artist(patch(shape))
    return ax.figure.figure


def draw(
    grid: AnyGrid,
    matches: Iterable[Match] = (),
    *,
    marks: Iterable[Cell] = (),
    border: bool = False,
    ax: Axes | None = None,
) -> Figure:
    """The lettered grid, with an arrow over each match and a square on each marked cell."""
    grid = as_grid(grid)
    marks = list(marks)
    shown = list(islice(matches, MAX_ARROWS + 1))
    if not all(isinstance(match, Match) for match in shown):
        raise PuzzleError("draw takes the matches that find or scan returns; cells go in marks=")
    own_figure = ax is None
    if ax is None:
        ax = blank(grid, border)
    else:
        ax.set_aspect("equal")
        cell = min(ax.bbox.width / grid.width, ax.bbox.height / grid.height)
        board(ax, Drawing(grid, border), cell / ax.figure.dpi)
    figure = ax.figure.figure
    word_styles = styles(shown[:MAX_ARROWS])
    frame = a_little_beyond(ax)
    for shape in [*map(mark, marks), *arrows(shown[:MAX_ARROWS], word_styles)]:
        ax.add_artist(patch(shape)).set(clip_on=True, clip_path=frame)
    key = legend(ax, word_styles, cut=len(shown) > MAX_ARROWS) if shown else None
    if own_figure:
        said = [*map(str, shown), *(f"{row},{col} marked" for row, col in marks)]
        ending = "; ".join(said[:24]) + ("; and more" if len(said) > 24 else "")
        figure.set_label(f"{figure.get_label()}{': ' if said else ''}{ending}.")
        if key:
            make_room(figure, ax, key)
    return figure


def a_little_beyond(ax: Axes) -> Rectangle:
    """Room for a head at the grid's edge, and none for a wrong answer's arrow far outside."""
    left, right = ax.get_xlim()
    bottom, top = ax.get_ylim()
    size = right - left + 2 * OVERHANG, bottom - top + 2 * OVERHANG
    return Rectangle((left - OVERHANG, top - OVERHANG), *size, transform=ax.transData)


def legend(ax: Axes, word_styles: dict[str, Style], cut: bool) -> Legend:
    """A key to the words' colours, to the right of the grid."""
    words = list(word_styles)[:MAX_LEGEND]
    handles = [Patch(**look_of(painted([], word_styles[word]))) for word in words]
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


def pointer(way: Direction) -> list[Patch]:
    """A word's arrow, made small, and standing a little way out from 0, 0."""
    shapes = arrows([Match("", 2 * way.dr, 2 * way.dc, way, 2)], {"": (COLOURS[0], "solid")})
    parts = [*map(patch, shapes)]
    for part in (part for part in parts if isinstance(part, Polygon)):
        part.set_xy(POINTER * part.get_xy())
    parts[0].set_gid(way.name)
    return parts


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
        for part in pointer(way):
            ax.add_patch(part)
        ax.text(1.12 * dc, 1.12 * dr - 0.11, way.name, size=13, weight="bold", **centred)
        ax.text(1.12 * dc, 1.12 * dr + 0.11, f"{dr}, {dc}", size=11, **centred)
    return figure
