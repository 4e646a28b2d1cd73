"""Pick out the lines that stand together as a grid, when no size says how many there are."""

from collections import Counter
from itertools import pairwise

from ..grid import Grid
from ..search import find
from .lines import Line, split
from .rows import SETTLE, grid_from
from .text import Problem

NO_GRID = "the file holds no grid: rows of letters, one to a line, with nothing else on them."
NO_GRID += " Is it a list of words?"
Found = tuple[Grid, int, int]  # a grid, and the start and end of its lines


def has_separated_rows(lines: list[Line]) -> bool:
    """Whether there are rows with separators, and not just a spaced title over joined ones."""
    rows = [line for line in lines if line.kind == "row"]
    if len(rows) != 1:
        return bool(rows)
    others = [block for block in blocks(lines) if len(block) > 1 and uniform(block)]
    return not others or holds_any(Grid([rows[0].text]), others[0])


def separated_run(lines: list[Line], height: int = 0) -> tuple[int, int]:
    """The start and end of the lines whose cells have separators. They must stand together."""
    marked = [i for i, line in enumerate(lines) if line.kind == "row"]
    marked = [i for i in marked if lines[i].section != "words"] or marked
    if len(marked) > 2 and not height:
        title, first, second = (lines[i] for i in marked[:3])
        wordy = max(map(len, split(title.raw)[1])) > 1
        if first.gap > second.gap and (wordy or len(title.text) != len(first.text)):
            del marked[0]  # a title such as "F R U I T S" or "A to Z"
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
        if (line.gap > gap or (line.hollow and end - start == 2)) and not height:
            raise Problem(
                line.number,
                "a blank line parts this row from the one above. If there are two grids, take one "
                f"out; if there is one, {SETTLE}.",
            )
    return start, end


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
    return joined_grid(run), lines.index(run[0]), lines.index(run[-1]) + 1


def token_runs(lines: list[Line]) -> list[list[Line]]:
    """The single words, in groups that stand together."""
    runs: list[list[Line]] = []
    for above, line in pairwise([Line(0, "", "", ""), *lines]):
        if line.kind == "token" and line.section != "words":
            if above.kind != "token" or above.section == "words" or line.apart:
                runs.append([])
            runs[-1].append(line)
    if len(runs) < 2 or any(len(run) > 1 for run in runs[:3]):
        return runs
    rows, spacing = runs[0], runs[1][0].gap  # There is a blank line after every row.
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
    runs = sorted(runs, key=lambda run: -sum(len(line.text) for line in run))
    even = [run for run in runs if uniform(run)]
    if not even or even == runs[:1]:
        return runs[0]
    holding = [
        run
        for run in even[:5]
        if any(holds_any(joined_grid(run), other) for other in runs[:5] if other is not run)
    ]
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
    commonest = Counter(len(line.text) for line in runs[0]).most_common(1)[0][1]
    return runs[0] if commonest * 2 >= len(runs[0]) else even[0]


def require_no_heading(run: list[Line]) -> None:
    """Refuse a title or a label that happens to be as wide as the grid."""
    top, rest = run[0].text, "".join(line.text for line in run[1:])
    titled = len(run) > 3 and len(top) > 2 and top.isalpha() and top.istitle()
    for line in run:
        label = line.text.lower() in ("grid", "puzzle", "words")
        if label or (line is run[0] and titled and (rest.islower() or rest.isupper())):
            fix = "label, put a colon" if label else "title, put a blank line"
            raise Problem(
                line.number,
                f"this may be a heading or a row. If it is a {fix} after it; if it is a row, "
                f"{SETTLE}.",
            )


def is_drawn_shape(block: list[Line]) -> bool:
    """Whether lines are joined letters with spaces for unused cells. One such row is damage."""
    indents = [len(line.raw) - len(line.raw.lstrip()) for line in block]
    least, padded = min(indents, default=0), len({len(line.raw) for line in block}) == 1
    blanks = sum(
        indent > least or (padded and " " in line.raw[indent:])
        for line, indent in zip(block, indents, strict=True)
    )
    joined = sum(line.kind == "token" and len(line.text) > 1 for line in block)
    rows = sum(line.kind == "row" for line in block)
    return blanks > 1 and joined > rows and all(split(line.raw)[0] == " " for line in block)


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
    return len({len(line.text) for line in lines}) == 1 and all(x.kind == "token" for x in lines)


def joined_grid(run: list[Line]) -> Grid:
    """The grid whose rows are these lines."""
    return grid_from([line.number for line in run], [line.text for line in run])


def holds_any(grid: Grid, lines: list[Line]) -> bool:
    """Whether one of the first few lines is a word in the grid. A row such as "..cat" is none."""
    texts = (line.text for line in lines[:20] if len(line.text) > 1)
    return any(find(grid, text) for text in texts if (text[0] + text[-1]).isalnum())
