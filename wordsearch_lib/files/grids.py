"""Find which lines of a file are the grid. Where that is in doubt, refuse."""

from collections import Counter
from contextlib import suppress

from ..grid import MAX_SIDE, UNUSED, Grid, Puzzle, count
from ..search import find
from .lines import Line, split
from .rows import SETTLE, by_position, grid_from, separated
from .runs import (
    Found,
    blocks,
    has_separated_rows,
    holds_any,
    is_drawn_shape,
    joined_run,
    separated_run,
    uniform,
)
from .sizes import Size, require_sane, size_in
from .text import Problem


def locate(lines: list[Line]) -> Found:
    """The grid among `lines`. Its lines include those of its size header."""
    size = size_in(lines)
    if not size:
        return unsized(lines)
    try:
        return sized(lines, size)
    except Problem as problem:
        # Numbers that do not fit as a size may be a row of digits, or a word such as 1984.
        try:
            grid, start, end = unsized(lines)
        except Problem:
            raise problem from None
        later_digits = any(c.isdecimal() for row in grid.rows[size.end - start :] for c in row)
        is_row = start == size.start and (grid.width > 2 or later_digits)
        if start < size.start or is_row or (not size.width and size.height > 999):
            return grid, start, end
        raise


def require_one_grid(puzzle: Puzzle, own: list[Line], others: list[list[Line]], total: int) -> None:
    """Refuse if the lines round the grid's `own` could be a grid, and so may not be words."""
    grid = puzzle.grid
    for lines in (lines[: 2 * MAX_SIDE] for lines in others):
        twins = [b for b in blocks(lines) if len(b) == grid.height > 1 and b[0].section != "words"]
        twins = [b for b in twins if {len(line.text) for line in b} == {grid.width}]
        second = next((b[0] for b in twins if len(b) > 3 and not holds_any(grid, b)), None)
        if (size := size_in(lines)) and size.width > 1:
            with suppress(Problem):
                second = lines[sized(lines, size)[1]]
        if second:
            cause = f"the file holds two puzzles: one starts here, and one at line {own[0].number}."
            raise Problem(second.number, f'{cause} Take one out, or write "Words:" above words.')
    if len(own) == 1 and own[0].kind == "token" and total > 3:
        if not any(find(grid, word) for word in puzzle.words[:20]):
            cause = f"only this could be the grid, but it looks like a title. Else {SETTLE}."
            raise Problem(own[0].number, cause)


def sized(lines: list[Line], size: Size) -> Found:
    """The grid that follows a size header."""
    require_sane(size, lines)
    first = size.end
    while first < len(lines) and lines[first].kind in ("label", "note", "title"):
        first += 1
    if lines[first:] and lines[first].text.isdecimal() and len(lines[first].text) < size.width:
        if not any(line.text.isdecimal() for line in lines[first + 1 : first + 3]):
            cause = "a third number follows the size. If it counts the words, take it out, and"
            raise Problem(lines[first].number, f"{cause} put the words below the grid.")
    top = lines[first : first + min(size.height, 2)]
    if any(line.kind == "row" for line in top) and size.width != 1:
        start, end = separated_run(lines[first:], size.height)
        own, rows = separated(lines[first + start : first + end], (size.height, size.width))
        end += first
        if len(rows) + sum(line.hollow for line in own[1:]) == size.height:
            for i in reversed(range(1, len(own))):  # These are rows with no cell in use.
                rows[i:i] = [UNUSED * len(rows[0])] * own[i].hollow
                own[i:i] = [own[i]] * own[i].hollow
        if start:
            raise Problem(lines[first].number, "this line follows the size, but it is not a row.")
    else:
        own = lines[first : first + size.height]
        own = own[: next((i for i, line in enumerate(own) if line.kind == "label"), len(own))]
        own = own[: next((i for i in range(2, len(own)) if own[i].gap > own[1].gap), len(own))]
        rows, end = [line.text for line in own], first + len(own)
        if sum(" " in line.raw[: size.width] for line in own) > 1 and not uniform(own):
            rows = by_position(own, spaced=False) or rows
    header, says = lines[size.start].number, f"the size says {count(size.height, 'row')}"
    if size.width and len({*map(len, rows)}) == 1 and len(rows[0]) == size.height != size.width:
        widths = [len(line.text) for line in lines[first : first + size.width + 1]]
        if widths.count(size.height) == size.width:
            cause = f"the grid is {count(size.width, 'row')} by {count(size.height, 'column')}"
            raise Problem(header, f"{cause}, so the two numbers look swapped. Rows come first.")
    grid = grid_from([line.number for line in own], rows, size.width) if rows else None
    if not grid or grid.height != size.height:
        if grid:
            require_clean_edges(lines[first:], 0, end - first, grid)
        raise Problem(header, f"{says}, and there are {len(rows)}.")
    extra = next(iter(blocks(lines[end : end + 50])), [])
    if extra and not extra[0].apart and {len(line.text) for line in extra} == {grid.width}:
        if extra[0].kind == "token" and not holds_any(grid, extra):
            advice = "If it is a word, put a blank line before it."
            raise Problem(extra[0].number, f"{says}, but this looks like one more. {advice}")
    return grid, size.start, end


def unsized(lines: list[Line]) -> Found:
    """The grid in a file that does not give its size."""
    try:
        lone = all(len(line.text) == 1 for line in lines)
        if lines and (lone or has_separated_rows(lines)):
            start, end = (0, len(lines)) if lone else separated_run(lines)
            own, rows = separated(lines[start:end], (0, 0))
            grid = grid_from([line.number for line in own], rows)
        else:
            grid, start, end = joined_run(lines)
        require_clean_edges(lines, start, end, grid)
        return grid, start, end
    except Problem:
        block = max(blocks(lines), key=lambda b: sum(len(line.text) for line in b), default=[])
        if not is_drawn_shape(block) or not (shape := by_position(block, spaced=False)):
            widths = Counter(len(line.text) for line in block if line.kind != "row")
            if widths.total() == len(block) > 2 and 2 * max(widths.values()) <= len(block):
                cause = "this looks like a list of words, not a grid: its lines vary in length."
                raise Problem(block[0].number, cause) from None
            raise
        start = lines.index(block[0])
        return grid_from([line.number for line in block], shape), start, start + len(block)


def require_clean_edges(lines: list[Line], start: int, end: int, grid: Grid) -> None:
    """Refuse a line next to the grid that may be a damaged row, and not a title or a word."""
    width = grid.width
    inner = lines[start + 1].gap if end - start > 1 else 0
    sides = (start - 1, start - 2, start, "after"), (end, end + 1, end, "before")
    for i, beyond, gap_at, where in sides:
        if not 0 <= i < len(lines) or lines[gap_at].gap > inner or lines[gap_at].ruled:
            continue
        line = lines[i]
        if line.kind in ("label", "title", lines[start].kind):
            continue
        sizes = [len(cell) for cell in split(line.raw)[1] if cell]
        near = abs(sum(sizes) - width) <= 1
        alone = not 0 <= beyond < len(lines) or lines[max(i, beyond)].apart
        if line.kind == "token" and lines[start].kind == "row":  # Has it lost its separators?
            lower = line.text.islower()
            alike = lower == lines[start].text.islower() and (i == end or lower)
            damaged = alone and alike and len(line.text) == width and not holds_any(grid, [line])
        elif lines[start].kind == "token":
            is_row = not alone and (lines[beyond].kind, len(lines[beyond].text)) == ("token", width)
            damaged = near or len(line.raw) == width or is_row  # It stands between two rows.
        else:
            has_a_cell = 1 in sizes and width in (sum(sizes), len(sizes))
            damaged = has_a_cell or (near and max(sizes) <= 2)
        if damaged:
            raise Problem(
                line.number,
                f"this looks like a damaged row; the others have {count(width, 'letter')}, evenly "
                f"spaced. If it is a title or words, put a blank line {where} it.",
            )
