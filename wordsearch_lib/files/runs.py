"""Pick out the lines that stand together as a grid, when no size says how many there are."""

from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from ..grid import Grid
from ..search import find
from .fields import split
from .lines import Line
from .rows import SAMPLE, SETTLE, grid_from, one_length
from .text import Problem

NO_GRID = "the text holds no grid: rows of letters, one to a line, with nothing else on them."
NO_GRID += " Is it a list of words?"
CANDIDATES = 5  # runs that are searched for each other's words
SPACING_SAMPLE = 3  # If so many runs are one line each, there is a blank line after every row.
SHORTEST_TITLE = 3  # letters
TITLED_ROWS = 3  # Fewer rows may be in one case by chance.


class Found(NamedTuple):
    """A grid, and the start and end of its lines."""

    grid: Grid
    start: int
    end: int


def has_separated_rows(lines: list[Line]) -> bool:
    """Whether there are rows with separators, and not just a spaced title over joined ones."""
    rows = [line for line in lines if line.kind == "row"]
    if len(rows) != 1:
        return bool(rows)
    others = [block for block in blocks(lines) if len(block) > 1 and uniform(block)]
    return not others or holds_any(Grid([rows[0].text]), others[0])


def separated_run(lines: list[Line], height: int = 0) -> slice:
    """The lines whose cells have separators. They must stand together."""
    rows = [i for i, line in enumerate(lines) if line.kind == "row"]
    rows = [i for i in rows if lines[i].section != "words"] or rows
    if not height and len(rows) > 2 and is_spaced_title(*(lines[i] for i in rows[:3])):
        del rows[0]
    spacing = min((line.gap for line in lines[rows[0] + 1 : rows[-1] + 1]), default=0)
    run = with_single_letters(lines, rows[0], rows[-1] + 1, spacing, height)
    require_together(lines[run], spacing, is_sized=height > 0)
    return run


def is_spaced_title(top: Line, first: Line, second: Line) -> bool:
    """Whether the top one of three rows is a title, such as "F R U I T S" or "A to Z"."""
    has_word = max(map(len, split(top.raw).cells)) > 1
    return first.gap > second.gap and (has_word or len(top.text) != len(first.text))


def with_single_letters(
    lines: list[Line], start: int, end: int, spacing: int, height: int
) -> slice:
    """A run and the single letters next to it: the tips of a shape, or what is left of a row."""
    while start and len(lines[start - 1].text) == 1 and lines[start].gap <= spacing:
        start -= 1
    while end < len(lines) and len(lines[end].text) == 1 and lines[end].gap <= spacing:
        if end - start == height:
            break
        end += 1
    return slice(start, end)


def require_together(run: list[Line], spacing: int, is_sized: bool) -> None:
    """Refuse rows that have text between them, or a wider gap that no size accounts for."""
    for line in run[1:]:
        if line.kind != "row" and len(line.text) != 1:
            raise Problem(line.number, "this line stands between rows of the grid, but is not one.")
        if not is_sized and (line.gap > spacing or (line.hollow and len(run) == 2)):
            raise Problem(
                line.number,
                "a blank line parts this row from the one above. If there are two grids, take one "
                f"out; if there is one, {SETTLE}.",
            )


def joined_run(lines: list[Line]) -> Found:
    """The grid among blocks of single words, any of which could be rows with joined letters."""
    runs = token_runs(lines)
    if not runs:
        raise Problem(lines[0].number if lines else 0, NO_GRID)
    labelled = [run for run in runs if run[0].section == "grid"]
    several_rows = [run for run in runs if len(run) > 1]
    run = likeliest(labelled[:1] or several_rows or runs[:1])
    if not run[0].section:
        require_no_heading(run)
    return Found(joined_grid(run), lines.index(run[0]), lines.index(run[-1]) + 1)


def token_runs(lines: list[Line]) -> list[list[Line]]:
    """The single words, in groups that stand together."""
    runs: list[list[Line]] = []
    for above, line in pairwise([Line(0, "", "text", ""), *lines]):
        if line.kind == "token" and line.section != "words":
            if above.kind != "token" or above.section == "words" or line.apart:
                runs.append([])
            runs[-1].append(line)
    if len(runs) > 1 and all(len(run) == 1 for run in runs[:SPACING_SAMPLE]):
        return double_spaced(runs)
    return runs


def double_spaced(runs: list[list[Line]]) -> list[list[Line]]:
    """The runs, with the evenly spaced single lines at the top made into one."""
    rows = list(runs[0])
    spacing = runs[1][0].gap
    for line, *more in runs[1:]:
        if line.ruled and not line.gap and uniform([rows[0], line]):
            cause = "this may be a rule, or a row of unused cells. Take it out, or use dots."
            raise Problem(line.number - 1, cause)
        if more or line.section != rows[0].section or line.gap > spacing:
            break
        rows.append(line)
    return [rows, *runs[len(rows) :]]


def likeliest(runs: list[list[Line]]) -> list[Line]:
    """The largest run or, if that is in doubt, the one that holds the others' words."""
    runs = sorted(runs, key=letters_in, reverse=True)
    even = [run for run in runs if uniform(run)]
    if not even or even == runs[:1]:
        return runs[0]
    holding = [run for run in even[:CANDIDATES] if holds_another(run, runs[:CANDIDATES])]
    if len(holding) == 1:
        return holding[0]
    if len(even) > 1:
        first, second = sorted(run[0].number for run in even[:2])
        raise Problem(
            second,
            f"these lines could be the grid, and so could those from line {first}. To settle it, "
            f'{SETTLE}, or write "Words:" above the words.',
        )
    # If most of the largest run's lines are of one length, it is the grid, with a damaged row.
    return runs[0] if 2 * most_of_one_length(runs[0]) >= len(runs[0]) else even[0]


def holds_another(run: list[Line], runs: list[list[Line]]) -> bool:
    """Whether `run`, as a grid, holds a word of another run."""
    return any(holds_any(joined_grid(run), other) for other in runs if other is not run)


def letters_in(lines: list[Line]) -> int:
    """How many letters the lines have in all."""
    return sum(len(line.text) for line in lines)


def most_of_one_length(lines: list[Line]) -> int:
    """How many of the lines have the commonest length."""
    return max(Counter(len(line.text) for line in lines).values())


def require_no_heading(run: list[Line]) -> None:
    """Refuse a title or a label that happens to be as wide as the grid."""
    for line in run:
        label = line.text.lower() in ("grid", "puzzle", "words")
        if label or (line is run[0] and is_titled(run)):
            fix = "label, put a colon" if label else "title, put a blank line"
            raise Problem(
                line.number,
                f"this may be a heading or a row. If it is a {fix} after it; if it is a row, "
                f"{SETTLE}.",
            )


def is_titled(run: list[Line]) -> bool:
    """Whether a word with a capital stands over several rows that are all in one case."""
    top = run[0].text
    rest = "".join(line.text for line in run[1:])
    is_name = len(top) >= SHORTEST_TITLE and top.isalpha() and top.istitle()
    return is_name and len(run) > TITLED_ROWS and (rest.islower() or rest.isupper())


def is_drawn_shape(block: list[Line]) -> bool:
    """Whether lines are joined letters with spaces for unused cells. One such row is damage."""
    indents = [len(line.raw) - len(line.raw.lstrip()) for line in block]
    least = min(indents, default=0)
    padded = one_length(line.raw for line in block)
    blanks = sum(
        indent > least or (padded and " " in line.raw[indent:])
        for line, indent in zip(block, indents, strict=True)
    )
    joined = sum(line.kind == "token" and len(line.text) > 1 for line in block)
    rows = sum(line.kind == "row" for line in block)
    return blanks > 1 and joined > rows and all(split(line.raw).separator == " " for line in block)


def blocks(lines: list[Line]) -> list[list[Line]]:
    """The lines in groups, cut wherever a blank line, a rule or a label stands."""
    groups: list[list[Line]] = [[]]
    for line in lines:
        if line.apart or line.kind == "label":
            groups.append([])
        if line.kind != "label":
            groups[-1].append(line)
    return list(filter(None, groups))


def uniform(lines: list[Line]) -> bool:
    """Whether the lines are single words of one length."""
    return one_length(line.text for line in lines) and all(line.kind == "token" for line in lines)


def joined_grid(run: list[Line]) -> Grid:
    """The grid whose rows are these lines."""
    return grid_from([line.number for line in run], [line.text for line in run])


def holds_any(grid: Grid, lines: list[Line]) -> bool:
    """Whether one of the first few lines is a word in the grid. A row such as "..cat" is none."""
    texts = (line.text for line in lines[:SAMPLE] if len(line.text) > 1)
    return any(find(grid, text) for text in texts if (text[0] + text[-1]).isalnum())
