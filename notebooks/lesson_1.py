"""Lesson 1: read a puzzle, give it a border, and print it."""

import inspect
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from string import ascii_lowercase
from typing import Any

from labtutor.lessons import (
    Check,
    Exercise,
    File,
    Mistake,
    Program,
    Rule,
    Trial,
    from_notebook,
    items,
    says_missing,
)
from wordsearch_lib import Grid
from wordsearch_lib.course import puzzle_file

SIZES = [(1, 1), (1, 2), (2, 1), (2, 2), (2, 3), (3, 2), (3, 3), (1, 20), (20, 1), (20, 20)]
BAD_SIZES = [(0, 1), (1, 0), (0, 0), (-1, 2), (2, -1), (21, 1), (1, 21), (21, 21), (100, 2)]
BAD_SIZES += [(10, 101), (-2, -3)]
# Causes that a program's output cannot tell from a row or a column that is missed.
UNSEEN = ("cuts at line ends", "border incomplete")
UNCALLED = re.compile(r"<(built-in |bound )?(function|method) \w")  # as Python prints a function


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


def has_a_long_number(trial: Trial) -> bool:
    return max(map(len, trial.case.get("text").split()[:2])) > 1


def is_polite(trial: Trial) -> bool:
    """For a bad size any one line will do, so long as it is not the grid. `exit` may follow it."""
    said = trial.got
    if trial.error and trial.error.stop == "exit":
        said = trial.output + trial.error.message
    if not has_bad_size(trial) or not isinstance(said, str) or UNCALLED.search(said):
        return False
    grid = trial.says("".join(trial.case.get("text").split()[2:]))
    return len(said.strip().splitlines()) == 1 and trial.says(said) not in (grid, [])


def blames_the_file(trial: Trial) -> bool:
    """It says that the file is missing, and not that its size is."""
    return says_missing(trial) and not re.search("size|rows", trial.output, re.I)


def ends_gracefully(trial: Trial) -> bool:
    """A program may say anything true about a bad size, on either stream, but it must say it."""
    said = trial.output
    rows = trial.case.get("text").split()[2:]
    prints_grid = bool({*rows} & {line.replace(" ", "") for line in said.splitlines()})
    if not has_bad_size(trial) or trial.error or prints_grid or blames_the_file(trial):
        return False
    good = trial.case.having(text=File(as_text(["xq", "qx"])))
    anyway = trial.again(good).output  # such as a greeting
    return any(line.strip() not in anyway for line in said.splitlines())


def refuses(trial: Trial) -> bool:
    """One line came in place of a grid."""
    return (
        isinstance(trial.got, str)
        and len(trial.got.strip().splitlines()) == 1
        and max(map(len, trial.got.split())) > 3
        and trial.says(trial.got)[:2] != trial.says(trial.expected)[:2]
    )


def refuses_a_limit(trial: Trial) -> bool:
    """Its own `raise`, and not a failed `int`, turned away a side of 1 or 20."""
    error = trial.error
    own = error and error.name == "ValueError" and not re.search("literal|unpack", error.message)
    return bool(own and not has_bad_size(trial) and {1, 20} & set(trial.expected))


def repeated_rows(puzzle: Any) -> int:
    """How many of its rows are the very same list as an earlier one."""
    lists = [id(row) for row in puzzle if isinstance(row, list)] if isinstance(puzzle, list) else []
    return len(lists) - len(set(lists))


def has_long_cell(trial: Trial) -> bool:
    rows = [row for row in items(trial.got) if isinstance(row, list)]
    return any(isinstance(cell, str) and len(cell) > 1 for row in rows for cell in row)


def prints_a_list(trial: Trial) -> bool:
    """A line of its output is a list and nothing else."""
    return any(re.fullmatch(r"\s*\[.*\]\s*", str(line)) for line in items(trial.got))


LIST_PRINTED = [
    Mistake("prints a list", when=prints_a_list),
    Mistake("list inside a line", when=lambda t: "['" in str(t.got) and not prints_a_list(t)),
]
MAIN_MISTAKES = [
    Mistake("bad size not handled", when=has_bad_size),
    Mistake("refuses a good size", when=refuses),
    *LIST_PRINTED,
]
EXERCISES = [
    Exercise(
        from_notebook("read_size"),
        lambda rng: [(text,) for text in good_texts(rng) + bad_texts(rng)],
        kinds="text",
        mistakes=[
            Mistake("bad size accepted", when=lambda t: has_bad_size(t) and not t.error),
            Mistake("limits off by one", when=refuses_a_limit),
            Mistake("size on one line only", when=lambda t: " " not in t.case.get("text")),
            Mistake("size on two lines only", when=lambda t: " " in t.case.get("text") and t.error),
            Mistake("one digit only", when=has_a_long_number),
        ],
    ),
    Exercise(
        from_notebook("read_rows"), lambda rng: [(text,) for text in good_texts(rng)], kinds="text"
    ),
    Exercise(
        from_notebook("add_border"),
        lambda rng: [(rows,) for rows in [*grids(rng), ["ab", "ab"]]],
        kinds="rows",
        mistakes=[
            Mistake("rows are one list", when=lambda t: repeated_rows(t.got)),
            Mistake("letters not apart", when=has_long_cell),
        ],
        rules=[Rule("rows are one list", measure=lambda border, rows: repeated_rows(border(rows)))],
    ),
    Exercise(
        from_notebook("format_puzzle"),
        lambda rng: [(Grid(rows).bordered(),) for rows in grids(rng)],
        mistakes=[
            Mistake("slash for backslash", when=lambda t: "/n" in str(t.got)),
            Mistake("border printed", when=lambda t: isinstance(t.got, str) and "=" in t.got),
        ],
    ),
    Exercise(
        from_notebook("main"),
        lambda rng: [(File(text),) for text in good_texts(rng) + bad_texts(rng)],
        kinds="text",
        mistakes=MAIN_MISTAKES,
        accepts=is_polite,
    ),
]


def by_argument(name: str, words: Any = ()) -> tuple[list[str], str]:
    return [name], "".join(f"{word}\n" for word in words)


def on_standard_input(name: str, words: Any = ()) -> tuple[list[str], str]:
    return [], (" " if len(words) % 2 else "\n").join([name, *words]) + "\n"


def program_checks(
    main: Exercise,
    rng: Random,
    words_for: Callable[[list[str]], tuple[Any, ...]] = lambda rows: (),
    **more: Check,
) -> Program:
    """The first assignment's checks. Later lessons add words to each grid, and `more` checks."""

    def check(*sizes: tuple[int, int], start: Any = by_argument) -> Check:
        each = [letters(rng, *size, "abc") for size in sizes]
        return Check([(File(as_text(rows)), *words_for(rows)) for rows in each], start)

    sample = Path(puzzle_file("thanksgiving.txt")).read_text(encoding="utf-8")
    words = Path(puzzle_file("thanksgiving.words")).read_text(encoding="utf-8").split()
    bad = [(File(text), *([] for _ in words_for(["a"]))) for text in bad_texts(rng)[:7]]
    rule = "A size below 1 or above 20 must end it with no grid or traceback,\n"
    rule += "and with a message that a good size does not get."
    checks = {
        "square grids": check((2, 2), (3, 3), (5, 5)),
        "oblong grids": check((2, 3), (3, 2), (3, 7), (6, 4)),
        "sizes 1 and 20": check((1, 1), (1, 20), (20, 1), (20, 20)),
        **more,
        "the assignment's puzzle": Check([(File(sample), words)[: len(bad[0])]], by_argument),
        "the file's name on standard input": check((2, 2), (3, 3), start=on_standard_input),
        "a bad size": Check(bad, by_argument, rule),
    }
    likes = [mistake for mistake in main.mistakes if mistake.like and mistake.name not in UNSEEN]
    # With no words to find, to read and print the grid is the whole of the work.
    solvers = [] if more else [Path(inspect.getfile(Grid))]
    return Program(
        main,
        checks,
        ["puzzle.txt"],
        accepts=ends_gracefully,
        mistakes=likes,
        blames_the_file=blames_the_file,
        solvers=solvers,
    )


def practice(name: str, cases: Any, **options: Any) -> Exercise:
    """An exercise that has a check, but no mark."""
    return Exercise(from_notebook(name), cases, points=0, **options)


def whole_and_broken(rng: Random) -> Iterator[tuple[str]]:
    """Files as they should be, and with a row or a letter too many or too few."""
    for rows in grids(rng):
        text = as_text(rows)
        size, _, body = text.partition("\n")
        yield from [(text,), (text + rows[0],), (f"{size}\nx{body}",), (text.rstrip() + "x",)]
        yield from [(text.rstrip()[:-1],), (text.removesuffix(f"{rows[-1]}\n"),)]


def each_grid(rng: Random) -> list[tuple[list[str]]]:
    return [(rows,) for rows in grids(rng)]


# The tasks of "Go further".
EXERCISES += [
    practice("is_whole", whole_and_broken, kinds="fixed"),
    practice("transpose", each_grid, kinds="rows"),
    practice("numbered", each_grid, kinds="rows"),
]
