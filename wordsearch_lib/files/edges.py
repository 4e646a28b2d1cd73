"""Refuse a line next to the grid that may be a damaged row, and not a title or a word."""

import re
from typing import NamedTuple

from ..errors import count
from ..grid import Grid
from .fields import split
from .lines import Line
from .runs import Found, holds_any
from .text import Problem


class Edge(NamedTuple):
    """A line that touches the grid."""

    line: Line
    beyond: Line | None  # the line that touches its other side
    is_below: bool


def require_clean_edges(lines: list[Line], found: Found) -> None:
    """Refuse a damaged row just above the grid, or just below it."""
    for edge in edges(lines, found.start, found.end):
        if is_damaged(edge, lines[found.start], found.grid):
            letters = count(found.grid.width, "letter")
            cause = f"this looks like a damaged row; the others have {letters}, evenly spaced."
            where = "before" if edge.is_below else "after"
            advice = f"If it is a title or words, put a blank line {where} it."
            raise Problem(edge.line.number, f"{cause} {advice}")


def edges(lines: list[Line], start: int, end: int) -> list[Edge]:
    """The lines that are no further from the grid than its rows are from each other."""
    spacing = lines[start + 1].gap if end - start > 1 else 0
    found = []
    if start > 0 and lines[start].gap <= spacing and not lines[start].ruled:
        alone = start == 1 or lines[start - 1].apart
        found.append(Edge(lines[start - 1], None if alone else lines[start - 2], is_below=False))
    if end < len(lines) and lines[end].gap <= spacing and not lines[end].ruled:
        alone = end + 1 == len(lines) or lines[end + 1].apart
        found.append(Edge(lines[end], None if alone else lines[end + 1], is_below=True))
    return found


def is_damaged(edge: Edge, top: Line, grid: Grid) -> bool:
    """Whether the line could have been a row like `top`, the grid's first."""
    if edge.line.kind in ("label", "title", top.kind):
        return False
    if edge.line.kind == "token" and top.kind == "row":
        return is_badly_spaced_row(edge.line, grid) or has_lost_separators(edge, top, grid)
    sizes = [len(cell) for cell in split(edge.line.raw).filled]
    nearly_fits = abs(sum(sizes) - grid.width) <= 1
    if top.kind == "token":
        beyond = edge.beyond
        between_rows = beyond and beyond.kind == "token" and len(beyond.text) == grid.width
        return nearly_fits or len(edge.line.raw) == grid.width or bool(between_rows)
    if is_badly_spaced_row(edge.line, grid):
        return True
    has_a_cell = 1 in sizes and grid.width in (sum(sizes), len(sizes))
    return has_a_cell or (nearly_fits and max(sizes) <= 2)  # Some cells have run together.


def is_badly_spaced_row(line: Line, grid: Grid) -> bool:
    """Whether it has about a row's letters, most of them apart, whatever stands between them."""
    runs = re.findall(r"[^\W_]+", line.raw)
    nearly_fits = abs(len("".join(runs)) - grid.width) <= 1
    return nearly_fits and 2 * sum(len(run) == 1 for run in runs) > len(runs)


def has_lost_separators(edge: Edge, top: Line, grid: Grid) -> bool:
    """Whether a lone word has the width and the case of a row, and is not in the grid."""
    text = edge.line.text
    may_be_title = not edge.is_below and not text.islower()
    is_like_a_row = len(text) == grid.width and text.islower() == top.text.islower()
    if edge.beyond or may_be_title or not is_like_a_row:
        return False
    return not holds_any(grid, [edge.line])
