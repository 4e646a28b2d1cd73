"""The exercises of lessons 0 and 1: read a puzzle, give it a border, and print it."""

import re
from collections.abc import Iterator
from pathlib import Path
from random import Random
from string import ascii_lowercase

from ...grid import Bordered, Grid, as_grid
from ...steps import add_border, format_puzzle, read_rows, read_size
from ..diagnosis import content, items, like, when
from ..exercise import Exercise, File, Raised, Trial

SIZES = [(1, 1), (1, 2), (2, 1), (2, 2), (2, 3), (3, 2), (3, 3), (1, 20), (20, 1), (20, 20)]
BAD_SIZES = [(0, 1), (1, 0), (0, 0), (-1, 2), (2, -1), (21, 1), (1, 21), (21, 21), (100, 2)]
SORRY = "(one polite line, in your own words)\n"


def letters(rng: Random, height: int, width: int, alphabet: str = ascii_lowercase) -> list[str]:
    """Rows of random letters."""
    return ["".join(rng.choices(alphabet, k=width)) for _ in range(height)]


def grids(rng: Random, alphabet: str = ascii_lowercase) -> Iterator[list[str]]:
    """Grids of every shape: tiny, wide, tall, square, and the largest."""
    sides = [(rng.randint(1, 12), rng.randint(1, 12)) for _ in range(8)]
    for height, width in [*SIZES, *sides, *((side, side) for side in (2, 3, 4, 5, 7, 10))]:
        yield letters(rng, height, width, alphabet)


def as_text(rows: list[str], gap: str = " ") -> str:
    """A puzzle file of the first assignment."""
    return f"{len(rows)}{gap}{len(rows[0])}\n" + "".join(f"{row}\n" for row in rows)


def good_texts(rng: Random) -> list[str]:
    """Puzzle files with the size on one line or two, and with or without a last line end."""
    texts = [as_text(rows, gap) for rows in grids(rng) for gap in " \n"]
    return [*texts, "1 2\nab", "2 2\nab\nab\n", "1 3\ncat\n\n"]


def bad_texts(rng: Random) -> list[str]:
    """Puzzle files whose size is outside 1 to 20."""
    return [f"{h} {w}\n" + "".join(f"{row}\n" for row in letters(rng, h, w)) for h, w in BAD_SIZES]


def count_letters(rows: int, cols: int) -> int:
    return rows * cols


def main(filename: str) -> None:
    text = Path(filename).read_text(encoding="utf-8")
    try:
        read_size(text)
    except ValueError:
        print(SORRY, end="")
    else:
        print(format_puzzle(add_border(read_rows(text))))


def is_polite(trial: Trial) -> bool:
    """For a bad size any one line will do, so long as it is not the grid."""
    if trial.expected != SORRY or not isinstance(trial.got, str):
        return False
    grid = content(trial.args["filename"].split()[2:])
    return len(trial.got.strip().splitlines()) == 1 and content(trial.got) not in (grid, [])


def refuses(trial: Trial) -> bool:
    """One line came in place of a grid."""
    return (
        isinstance(trial.got, str)
        and len(trial.got.strip().splitlines()) == 1
        and max(map(len, trial.got.split())) > 3
        and content(trial.got)[:2] != content(trial.expected)[:2]
    )


def refuses_a_limit(trial: Trial) -> bool:
    """Its own `raise`, and not a failed `int`, turned away a side of 1 or 20."""
    own = trial.got == REFUSED and not re.search("literal|unpack", str(trial.run.error))
    return own and bool({1, 20} & set(trial.expected))


def shares_rows(trial: Trial) -> bool:
    rows = trial.run.value
    lists = [id(row) for row in rows if isinstance(row, list)] if isinstance(rows, list) else []
    return len(set(lists)) < len(lists)


def has_long_cell(trial: Trial) -> bool:
    rows = [row for row in items(trial.got) if isinstance(row, list)]
    return any(isinstance(cell, str) and len(cell) > 1 for row in rows for cell in row)


def turned(rows: list[str]) -> list[str]:
    """The columns of a grid."""
    return ["".join(column) for column in zip(*rows, strict=True)]


def inside(puzzle: Bordered) -> list[str]:
    return list(as_grid(puzzle).rows)


def printed(rows: list[str] | Bordered) -> str:
    return "".join("".join(f"{letter} " for letter in row) + "\n" for row in rows)


def edged(rows: list[str], more: int) -> Bordered:
    edge = "=" * (len(rows[0]) + more)
    return [list(edge), *add_border(rows)[1:-1], list(edge)]


REFUSED = Raised(ValueError)
MAIN_MISTAKES = [
    when("bad size not handled", lambda t: t.expected == SORRY),
    when("refuses a good size", refuses),
]
LESSON_0 = [
    Exercise(
        count_letters,
        lambda rng: [
            (2, 3),
            (3, 3),
            *((rng.randint(2, 20), rng.randint(10, 20)) for _ in range(8)),
        ],
        mistakes=like("adds", lambda rows, cols: rows + cols),
    )
]
LESSON_1 = [
    Exercise(
        read_size,
        lambda rng: [(text,) for text in good_texts(rng) + bad_texts(rng)],
        mistakes=[
            *like("rows and columns swapped", lambda text: read_size(text)[::-1]),
            when("bad size accepted", lambda t: t.expected == REFUSED and not t.run.error),
            when("limits off by one", refuses_a_limit),
            when("size on one line only", lambda t: " " not in t.args["text"]),
            when("size on two lines only", lambda t: " " in t.args["text"] and t.run.error),
            when("one digit only", lambda t: max(map(len, t.args["text"].split()[:2])) > 1),
        ],
    ),
    Exercise(
        read_rows,
        lambda rng: [(text,) for text in good_texts(rng)],
        mistakes=[
            *like("size kept", str.split, lambda text: text.split()[1:]),
            *like("last row or column missed", lambda text: read_rows(text)[:-1]),
            *like("first row or column missed", lambda text: read_rows(text)[1:]),
            *like("returns too early", lambda text: read_rows(text)[:1]),
            *like("cuts at line ends", lambda t: t.split("\n")[1:], lambda t: t.split("\n")[2:]),
            *like("cuts at line ends", lambda t: t.splitlines()[1:], lambda t: t.splitlines()[2:]),
        ],
    ),
    Exercise(
        add_border,
        lambda rng: [(rows,) for rows in [*grids(rng), ["ab", "ab"]]],
        rules=[when("rows are one list", shares_rows)],
        mistakes=[
            *like("border incomplete", lambda r: add_border(r)[1:-1], lambda r: add_border(r)[1:]),
            *like("border incomplete", lambda r: add_border(r)[:-1], lambda r: list(map(list, r))),
            when("letters not apart", has_long_cell),
            *like("border incomplete", lambda r: edged(r, 0), lambda r: edged(r, 1)),
            *like("returns too early", lambda r: add_border(r)[:2], lambda r: add_border(r[:1])),
            *like("rows and columns swapped", lambda rows: add_border(turned(rows))),
            *like("last row or column missed", lambda r: add_border(r)[:-2] + add_border(r)[-1:]),
        ],
    ),
    Exercise(
        format_puzzle,
        lambda rng: [(Grid(rows).bordered(),) for rows in grids(rng)],
        mistakes=[
            when("slash for backslash", lambda t: "/n" in str(t.got)),
            when("border printed", lambda t: isinstance(t.got, str) and "=" in t.got),
            *like("rows and columns swapped", lambda p: printed(turned(inside(p)))),
            *like(
                "rows and columns swapped",
                lambda p: printed(
                    [[p[c][r] for c in range(1, len(p[0]) - 1)] for r in range(1, len(p) - 1)]
                ),
            ),
            *like("returns too early", lambda p: printed(inside(p)[:1]), lambda p: p[1][1] + " "),
            *like(
                "last row or column missed",
                lambda p: printed(inside(p)[:-1]),
                lambda p: printed([row[:-1] for row in inside(p)]),
                lambda p: printed([row[:-1] for row in inside(p)[:-1]]),
            ),
            *like("starts afresh in the loop", lambda p: printed(inside(p)[-1:])),
        ],
    ),
    Exercise(
        main,
        lambda rng: [(File(text),) for text in good_texts(rng) + bad_texts(rng)],
        mistakes=MAIN_MISTAKES,
        prints=True,
        accepts=is_polite,
    ),
]
