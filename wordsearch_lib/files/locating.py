"""Find which lines of a file are the grid. Where that is in doubt, refuse."""

from collections import Counter
from itertools import pairwise

from ..grid import Grid, count
from ..search import find
from .lines import Line, split
from .rows import SETTLE, by_position, grid_from, separated
from .sizes import Size, require_sane, size_in
from .text import Problem

Found = tuple[Grid, int, int]  # a grid, and the start and end of its lines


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


def sized(lines: list[Line], size: Size) -> Found:
    """The grid that follows a size header."""
    require_sane(size, lines)
    first = size.end
    while first < len(lines) and lines[first].kind in ("label", "note", "title"):
        first += 1
    if any(line.kind == "row" for line in lines[first : first + 2]) and size.width != 1:
        start, end = separated_run(lines[first:], size.height)
        own, rows = separated(lines[first + start : first + end], (size.height, size.width))
        end += first
        if start:
            raise Problem(lines[first].number, "this line follows the size, but it is not a row.")
    else:
        own = lines[first : first + size.height]
        own = own[: next((i for i, line in enumerate(own) if line.kind == "label"), len(own))]
        own = own[: next((i for i in range(2, len(own)) if own[i].gap > own[1].gap), len(own))]
        rows, end = [line.text for line in own], first + len(own)
        if sum(" " in line.raw[: size.width] for line in own) > 1 and not uniform(own):
            rows = by_position(own, spaced=False) or rows
    header = lines[size.start].number
    if size.width and len({*map(len, rows)}) == 1 and len(rows[0]) == size.height != size.width:
        block = [
            line for line in lines[first : first + size.width + 1] if len(line.text) == size.height
        ]
        if len(block) == size.width:
            cause = f"the grid is {count(size.width, 'row')} by {count(size.height, 'column')}"
            raise Problem(header, f"{cause}, so the two numbers look swapped. Rows come first.")
    grid = grid_from([line.number for line in own], rows, size.width) if rows else None
    if not grid or grid.height != size.height:
        if grid:
            require_clean_edges(lines[first:], 0, end - first, grid.width)
        raise Problem(
            header, f"the size says {count(size.height, 'row')}, and there are {len(rows)}."
        )
    extra = next(iter(blocks(lines[end : end + 50])), [])
    if extra and not extra[0].apart and {len(line.text) for line in extra} == {grid.width}:
        if extra[0].kind == "token" and not holds_any(grid, extra):
            raise Problem(
                extra[0].number,
                f"the size says {count(size.height, 'row')}, but this looks like one more. If it "
                "is a word, put a blank line before it.",
            )
    return grid, size.start, end


def unsized(lines: list[Line]) -> Found:
    """The grid in a file that does not give its size."""
    try:
        lone = all(len(line.text) == 1 for line in lines)
        if lines and (lone or any(line.kind == "row" for line in lines)):
            start, end = (0, len(lines)) if lone else separated_run(lines)
            own, rows = separated(lines[start:end], (0, 0))
            grid = grid_from([line.number for line in own], rows)
        else:
            grid, start, end = joined_run(lines)
        require_clean_edges(lines, start, end, grid.width)
        return grid, start, end
    except Problem:
        block = max(blocks(lines), key=lambda b: sum(len(line.text) for line in b), default=[])
        if not is_drawn_shape(block) or not (shape := by_position(block, spaced=False)):
            raise
        start = lines.index(block[0])
        return grid_from([line.number for line in block], shape), start, start + len(block)


def separated_run(lines: list[Line], height: int = 0) -> tuple[int, int]:
    """The start and end of the lines whose cells have separators. They must stand together."""
    marked = [i for i, line in enumerate(lines) if line.kind == "row"]
    marked = [i for i in marked if lines[i].section != "words"] or marked
    if len(marked) > 2 and not height:
        title, first, second = (lines[i] for i in marked[:3])
        if first.gap > second.gap and len(title.text) != len(first.text) == len(second.text):
            del marked[0]  # a  S P A C E D  title
    start, end = marked[0], marked[-1] + 1
    gap = min((line.gap for line in lines[start + 1 : end]), default=0)
    # A single letter next to the grid is the tip of a shape, or what is left of a row.
    while start and len(lines[start - 1].text) == 1 and lines[start].gap <= gap:
        start -= 1
    while end < len(lines) and len(lines[end].text) == 1 and lines[end].gap <= gap:
        if end - start == height:
            break
        end += 1
    for line in lines[start + 1 : end]:
        if line.kind != "row" and len(line.text) != 1:
            raise Problem(line.number, "this line stands between rows of the grid, but is not one.")
        if line.gap > gap and not height:
            raise Problem(
                line.number,
                "a blank line parts this row from the one above. If there is one grid, take out "
                "the blank line; if there are two, take out one of them.",
            )
    return start, end


def joined_run(lines: list[Line]) -> Found:
    """The grid among blocks of single words, any of which could be rows with joined letters."""
    runs: list[list[Line]] = []
    for above, line in pairwise([Line(0, "", "", ""), *lines]):
        if line.kind == "token" and line.section != "words":
            runs += [[]] * (above.kind != "token" or line.apart)
            runs[-1].append(line)
    if runs and all(len(run) == 1 for run in runs[:3]):  # There is a blank line after every row.
        first = runs.pop(0)
        while runs and len(runs[0]) == 1 and runs[0][0].section == first[0].section:
            if runs[0][0].gap > (first[1:2] or runs[0])[0].gap:
                break
            first += runs.pop(0)
        runs.insert(0, first)
    runs = [run for run in runs if run[0].section == "grid"][:1] or runs
    runs = [run for run in runs if len(run) > 1] or runs[:1]
    if not runs:
        raise Problem(lines[0].number if lines else 0, "the file holds no grid.")
    runs.sort(key=lambda run: -sum(len(line.text) for line in run))
    even = [run for run in runs if uniform(run)]
    if len(even) > 1 or (even and even[0] is not runs[0]):
        # The grid is the block in which the other blocks' words can be found.
        holding = [
            run
            for run in even[:5]
            if any(holds_any(as_grid(run), other) for other in runs[:5] if other is not run)
        ]
        commonest = Counter(len(line.text) for line in runs[0]).most_common(1)[0][1]
        if len(holding) != 1 and len(even) > 1:
            raise Problem(
                max(even[0][0].number, even[1][0].number),
                "these lines could be the grid, and so could those from line "
                f"{min(even[0][0].number, even[1][0].number)}. To settle it, {SETTLE}, or write "
                '"Words:" above the words.',
            )
        runs = holding or (runs if commonest * 2 >= len(runs[0]) else even)
    run = runs[0]
    rest = "".join(line.text for line in run[1:])
    if len(run) > 3 and run[0].text.istitle() and len(run[0].text) > 2 and not run[0].section:
        if rest.islower() or rest.isupper():
            raise Problem(
                run[0].number,
                f"this may be a title or a row. If it is a title, put a blank line after it; if "
                f"it is a row, {SETTLE}.",
            )
    return as_grid(run), lines.index(run[0]), lines.index(run[-1]) + 1


def require_clean_edges(lines: list[Line], start: int, end: int, width: int) -> None:
    """Refuse a line next to the grid that may be a damaged row, and not a title or a word."""
    inner = lines[start + 1].gap if end - start > 1 else 0
    for i, beyond, gap_at, where in (
        (start - 1, start - 2, start, "after"),
        (end, end + 1, end, "before"),
    ):
        if not 0 <= i < len(lines) or lines[gap_at].gap > inner or lines[gap_at].ruled:
            continue
        line = lines[i]
        if line.kind not in ("text", "note"):
            continue
        sizes = [len(cell) for cell in split(line.raw)[1] if cell]
        near = abs(sum(sizes) - width) <= 1
        if lines[start].kind == "token":
            between = 0 <= beyond < len(lines) and lines[beyond].kind == "token"
            between = (
                between and len(lines[beyond].text) == width and not lines[max(i, beyond)].apart
            )
            damaged = near or len(line.raw) == width or between
        else:
            damaged = (near and max(sizes) <= 2) or (
                1 in sizes and width in (sum(sizes), len(sizes))
            )
        if damaged:
            raise Problem(
                line.number,
                f"this looks like a damaged row; the others have {count(width, 'letter')}, evenly "
                f"spaced. If it is a title or words, put a blank line {where} it.",
            )


def is_drawn_shape(block: list[Line]) -> bool:
    """Whether lines are joined letters with spaces for unused cells. One such row is damage."""
    indents = [len(line.raw) - len(line.raw.lstrip()) for line in block]
    padded = len({len(line.raw) for line in block}) == 1
    blanks = sum(
        indent > min(indents) or (padded and " " in line.raw[indent:])
        for line, indent in zip(block, indents, strict=True)
    )
    joined = sum(line.kind == "token" and len(line.text) > 1 for line in block)
    rows = sum(line.kind == "row" for line in block)
    return blanks > 1 and joined > rows and all(split(line.raw)[0] == " " for line in block)


def blocks(lines: list[Line]) -> list[list[Line]]:
    """The lines in groups, cut wherever a blank line, a rule or a label stands."""
    groups: list[list[Line]] = [[]]
    for line in lines:
        groups += [[]] * (line.apart or line.kind == "label")
        groups[-1] += [line] * (line.kind != "label")
    return list(filter(None, groups))


def uniform(lines: list[Line]) -> bool:
    """Whether the lines are single words of one length."""
    return len({len(line.text) for line in lines}) == 1 and all(x.kind == "token" for x in lines)


def as_grid(run: list[Line]) -> Grid:
    return grid_from([line.number for line in run], [line.text for line in run])


def holds_any(grid: Grid, lines: list[Line]) -> bool:
    """Whether one of the first few lines is a word in the grid."""
    return any(find(grid, line.text) for line in lines[:20] if len(line.text) > 1)
