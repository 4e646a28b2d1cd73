"""Find which lines of a file are the grid. Where that is in doubt, refuse."""

from contextlib import suppress

from ..grid import Grid, Puzzle
from ..search import find
from . import runs
from .edges import require_clean_edges
from .lines import Line
from .rows import SAMPLE, SETTLE, Rows, by_position, separated
from .runs import Found
from .sections import GRID_LINES
from .sized import sized
from .sizes import Size, size_in
from .text import Problem

SMALLEST_YEAR = 1000  # A lone number from here up may be a word, such as 1984.
FEW_LINES = 3  # So few may be alike, or unlike, by chance.


def locate(lines: list[Line]) -> Found:
    """The grid among `lines`. Its lines include those of its size header."""
    size = size_in(lines)
    if not size:
        return unsized(lines)
    try:
        return sized(lines, size)
    except Problem:
        with suppress(Problem):  # The size's own problem says more.
            found = unsized(lines)
            if is_no_header(size, found):
                return found
        raise


def is_no_header(size: Size, found: Found) -> bool:
    """Whether numbers that do not fit as a size are a word, or a row of the grid that was found."""
    if found.start < size.start or (not size.width and size.height >= SMALLEST_YEAR):
        return True
    later_rows = found.grid.rows[size.end - found.start :]
    has_more_digits = any(cell.isdecimal() for row in later_rows for cell in row)
    return found.start == size.start and (found.grid.width > 2 or has_more_digits)


def unsized(lines: list[Line]) -> Found:
    """The grid in a file that does not give its size."""
    try:
        found = rectangle(lines)
        require_clean_edges(lines, found)
        return found
    except Problem:
        block = max(runs.blocks(lines), key=runs.letters_in, default=[])
        if runs.is_drawn_shape(block) and (shape := by_position(block, spaced=False)):
            start = lines.index(block[0])
            return Found(Rows(block, shape).grid(), start, start + len(block))
        if is_word_list(block):
            cause = "this looks like a list of words, not a grid: its lines vary in length."
            raise Problem(block[0].number, cause) from None
        raise


def rectangle(lines: list[Line]) -> Found:
    """The grid of one column, of separated cells, or of joined letters."""
    if lines and all(len(line.text) == 1 for line in lines):
        return Found(separated(lines).grid(), 0, len(lines))
    if runs.has_separated_rows(lines):
        run = runs.separated_run(lines)
        return Found(separated(lines[run]).grid(), run.start, run.stop)
    return runs.joined_run(lines)


def is_word_list(block: list[Line]) -> bool:
    """Whether no line has cells, and no length is that of most lines."""
    if len(block) < FEW_LINES or any(line.kind == "row" for line in block):
        return False
    return 2 * runs.most_of_one_length(block) <= len(block)


def require_one_grid(grid: Grid, own: list[Line], others: list[Line]) -> None:
    """Refuse if the lines on one side of the grid's `own` could be a grid, and not words."""
    if second := second_grid(grid, others[:GRID_LINES]):
        cause = f"the text holds two puzzles: one starts here, and one at line {own[0].number}."
        raise Problem(second.number, f'{cause} Take one out, or write "Words:" above words.')


def second_grid(grid: Grid, lines: list[Line]) -> Line | None:
    """The first line of a grid with its own size, or of a block that has the shape of `grid`."""
    size = size_in(lines)
    if size and size.width > 1:
        with suppress(Problem):
            return lines[sized(lines, size).start]
    return next((block[0] for block in runs.blocks(lines) if is_duplicate_shape(block, grid)), None)


def is_duplicate_shape(block: list[Line], grid: Grid) -> bool:
    """Whether a block has the shape of the grid, and nothing shows that it is the grid's words."""
    if len(block) != grid.height or len(block) <= FEW_LINES or block[0].section == "words":
        return False
    return all(len(line.text) == grid.width for line in block) and not runs.holds_any(grid, block)


def require_no_lone_title(puzzle: Puzzle, own: list[Line], total: int) -> None:
    """Refuse a grid that is one word, in a file of `total` lines, and holds none of the words."""
    if len(own) == 1 and own[0].kind == "token" and total > FEW_LINES:
        if not any(find(puzzle.grid, word) for word in puzzle.words[:SAMPLE]):
            cause = f"only this could be the grid, but it looks like a title. Else {SETTLE}."
            raise Problem(own[0].number, cause)


def require_no_row_as_title(puzzle: Puzzle, above: list[Line]) -> None:
    """Refuse a title that is as wide as the grid, and that the word list needs as its first row."""
    grid = puzzle.grid
    top = above[-1] if above else None
    if top and top.kind == "token" and len(top.text) == grid.width and top.text in puzzle.title:
        whole = Grid([top.text, *grid.rows])
        if any(find(whole, word) and not find(grid, word) for word in puzzle.words[:SAMPLE]):
            cause = "this may be a title, but a listed word needs it as a row. If it is a row, lay"
            advice = 'it out as the others are; if it is a title, write "Title:" before it.'
            raise Problem(top.number, f"{cause} {advice}")
