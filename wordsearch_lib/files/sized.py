"""Read the grid that follows a size header, and hold it to that size."""

from itertools import dropwhile, takewhile

from ..errors import count
from ..grid import UNUSED, Grid
from .edges import require_clean_edges
from .lines import Line
from .rows import Rows, by_position, one_length, separated
from .runs import Found, blocks, holds_any, separated_run, uniform
from .sizes import Size, require_valid_size
from .text import Problem

LOOK_AHEAD = 50  # lines below the grid, which may be more of its rows


def sized(lines: list[Line], size: Size) -> Found:
    """The grid that follows a size header. Its lines include the header's."""
    require_valid_size(size, lines)
    header = lines[size.start].number
    body = list(dropwhile(lambda line: line.kind in ("label", "note", "title"), lines[size.end :]))
    require_no_third_number(body, size)
    if size.width != 1 and any(line.kind == "row" for line in body[: min(size.height, 2)]):
        run = separated_run(body, size.height)
        rows = with_empty_rows(separated(body[run], size), size.height)
        if run.start:
            raise Problem(body[0].number, "this line follows the size, but it is not a row.")
        taken = run.stop
    else:
        rows = joined_rows(body, size)
        taken = len(rows.lines)
    require_not_swapped(header, body, rows.texts, size)
    says = f"the size says {count(size.height, 'row')}"
    if not rows.texts:
        raise Problem(header, f"{says}, and there are 0.")
    grid = rows.grid(size.width)
    if grid.height != size.height:
        require_clean_edges(body, Found(grid, 0, taken))  # A damaged row is the better reason.
        raise Problem(header, f"{says}, and there are {grid.height}.")
    if extra := extra_row(body[taken : taken + LOOK_AHEAD], grid):
        advice = "If it is a word, put a blank line before it."
        raise Problem(extra.number, f"{says}, but this looks like one more. {advice}")
    return Found(grid, size.start, len(lines) - len(body) + taken)


def require_no_third_number(body: list[Line], size: Size) -> None:
    """Refuse a number below the size that is too short for a row, and has no digits below it."""
    if body and body[0].text.isdecimal() and len(body[0].text) < size.width:
        if not any(line.text.isdecimal() for line in body[1:3]):
            cause = "a third number follows the size. If it counts the words, take it out, and"
            raise Problem(body[0].number, f"{cause} put the words below the grid.")


def with_empty_rows(rows: Rows, height: int) -> Rows:
    """The rows with those, such as ",,,", that have no cell in use, if that makes up `height`."""
    if len(rows.texts) + sum(line.hollow for line in rows.lines[1:]) != height:
        return rows
    empty = UNUSED * len(rows.texts[0])
    full = Rows(rows.lines[:1], rows.texts[:1])
    for line, text in zip(rows.lines[1:], rows.texts[1:], strict=True):
        full.lines.extend([line] * (line.hollow + 1))
        full.texts.extend([empty] * line.hollow + [text])
    return full


def joined_rows(body: list[Line], size: Size) -> Rows:
    """The rows of joined letters, up to the height, a label, or a gap wider than their first."""
    own = list(takewhile(lambda line: line.kind != "label", body[: size.height]))
    end = next((i for i in range(2, len(own)) if own[i].gap > own[1].gap), len(own))
    own = own[:end]
    may_be_shape = sum(" " in line.raw[: size.width] for line in own) > 1 and not uniform(own)
    shape = by_position(own, spaced=False) if may_be_shape else None
    return Rows(own, shape or [line.text for line in own])


def require_not_swapped(header: int, body: list[Line], rows: list[str], size: Size) -> None:
    """Refuse a size that would fit if its columns came first."""
    if size.width and one_length(rows) and len(rows[0]) == size.height != size.width:
        widths = [len(line.text) for line in body[: size.width + 1]]
        if widths.count(size.height) == size.width:
            cause = f"the grid is {count(size.width, 'row')} by {count(size.height, 'column')}"
            raise Problem(header, f"{cause}, so the two numbers look swapped. Rows come first.")


def extra_row(below: list[Line], grid: Grid) -> Line | None:
    """The line just below the grid, if its block is as wide as the grid and has no word of it."""
    block = next(iter(blocks(below)), [])
    if block and not block[0].apart and block[0].kind == "token":
        if all(len(line.text) == grid.width for line in block) and not holds_any(grid, block):
            return block[0]
    return None
