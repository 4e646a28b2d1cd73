"""Lesson 5's pictures: work against grid size, and where a trie gives up."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import cycle

from matplotlib import colormaps
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, NullFormatter

from ..errors import count
from ..grid import AnyGrid, as_grid
from ..letters import fold
from .arrows import COLOURS, mark
from .board import patch
from .figure import Picture, beside, blank, make_room


def draw_curves(curves: Mapping[str, Mapping[int, float]], label: str) -> Figure:
    """For each method, a line through its value at each grid size. Both scales go by tens."""
    curves = {name: points for name, points in curves.items() if points}
    figure = Picture(6.4, 3.8, layout="constrained")
    figure.set_label(f"A chart of {label} against grid size, for: {', '.join(curves)}.")
    ax = figure.add_subplot(xlabel="rows, and columns, in the grid", xscale="log", yscale="log")
    ax.set_ylabel(label, parse_math=False)
    for (name, points), colour, marker in zip(curves.items(), cycle(COLOURS), cycle("os^D")):
        ax.plot(list(points), list(points.values()), color=colour, marker=marker, label=name)
    ax.set_xticks(sorted({size for points in curves.values() for size in points}))
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:,.12g}"))
        axis.set_minor_formatter(NullFormatter())
    ax.grid(color="#e8e8e8")
    if curves:
        for text in figure.legend(loc="outside right upper", frameon=False).get_texts():
            text.set_parse_math(False)
    return figure


def draw_giving_up(grid: AnyGrid, words: Iterable[str]) -> Figure:
    """Each cell, shaded by how many letters eastwards from it are the start of some word."""
    grid = as_grid(grid)
    prefixes = {word[:n] for word in map(fold, words) for n in range(1, len(word) + 1)}
    ax = blank(grid, border=False)
    depths = Counter[int]()
    shades = [to_hex(colormaps["YlOrBr"](n / 10)) for n in range(7)]
    for row, letters in enumerate(map(fold, grid.rows[:100]), 1):
        for i in range(min(grid.width, 100)):
            depth = sum(letters[i : i + n] in prefixes for n in range(1, 7) if i + n <= grid.width)
            ax.add_artist(patch(mark((row, i + 1), shades[depth], "none")))
            depths[depth] += 1
    said = {
        n: f"{n}{'' if n < 6 else ' or more'}: {count(depths[n], 'cell')}" for n in sorted(depths)
    }
    samples = [patch(mark((0, 0), shades[n], "#999999")) for n in said]
    key = beside(ax, samples, list(said.values()), "letters followed")
    figure = ax.figure.figure
    figure.set_label(f"Letters followed eastwards before giving up. {'; '.join(said.values())}.")
    make_room(figure, ax, key)
    return figure
