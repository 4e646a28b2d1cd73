"""Lesson 1: read a puzzle, give it a border, and print it."""

import re
from collections.abc import Iterator
from random import Random
from string import ascii_lowercase

from ...checker.arguments import File
from ...checker.diagnosis import content, items
from ...checker.exercise import Exercise, Raised, Sign, Trial
from ...grid import Grid
from ..material import Material

SIZES = [(1, 1), (1, 2), (2, 1), (2, 2), (2, 3), (3, 2), (3, 3), (1, 20), (20, 1), (20, 20)]
BAD_SIZES = [(0, 1), (1, 0), (0, 0), (-1, 2), (2, -1), (21, 1), (1, 21), (21, 21), (100, 2)]
REFUSED = Raised(ValueError)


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


def has_bad_size(trial: Trial) -> bool:
    return not all(1 <= int(side) <= 20 for side in trial.case.get("text").split()[:2])


def is_polite(trial: Trial) -> bool:
    """For a bad size any one line will do, so long as it is not the grid."""
    if not has_bad_size(trial) or not isinstance(trial.got, str):
        return False
    grid = content(trial.case.get("text").split()[2:])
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


MAIN_SIGNS: dict[str, Sign] = {
    "bad size not handled": has_bad_size,
    "refuses a good size": refuses,
    "prints a list": lambda t: "['" in str(t.got),
}


def exercises(lesson: Material) -> list[Exercise]:
    return [
        lesson.exercise(
            "read_size",
            lambda rng: [(text,) for text in good_texts(rng) + bad_texts(rng)],
            "text",
            {
                "bad size accepted": lambda t: t.expected == REFUSED and not t.run.error,
                "limits off by one": refuses_a_limit,
                "size on one line only": lambda t: " " not in t.case.get("text"),
                "size on two lines only": lambda t: " " in t.case.get("text") and t.run.error,
                "one digit only": lambda t: max(map(len, t.case.get("text").split()[:2])) > 1,
            },
        ),
        lesson.exercise("read_rows", lambda rng: [(text,) for text in good_texts(rng)], "text"),
        lesson.exercise(
            "add_border",
            lambda rng: [(rows,) for rows in [*grids(rng), ["ab", "ab"]]],
            "rows",
            {"letters not apart": has_long_cell},
            rules={"rows are one list": shares_rows},
        ),
        lesson.exercise(
            "format_puzzle",
            lambda rng: [(Grid(rows).bordered(),) for rows in grids(rng)],
            signs={
                "slash for backslash": lambda t: "/n" in str(t.got),
                "border printed": lambda t: isinstance(t.got, str) and "=" in t.got,
            },
        ),
        lesson.exercise(
            "main",
            lambda rng: [(File(text),) for text in good_texts(rng) + bad_texts(rng)],
            "text",
            MAIN_SIGNS,
            prints=True,
            accepts=is_polite,
        ),
    ]
