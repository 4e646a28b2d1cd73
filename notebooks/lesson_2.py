"""Lesson 2: first letters. Its cases serve lesson 3 too."""

from collections.abc import Iterator
from itertools import product
from random import Random
from string import ascii_lowercase
from typing import Any

import lesson_1
from lesson_1 import (
    MAIN_MISTAKES,
    as_text,
    bad_texts,
    by_argument,
    grids,
    is_polite,
    letters,
    practice,
)

from labtutor.lessons import Check, Exercise, File, Mistake, Program, from_notebook
from wordsearch_lib import Direction, Grid

Bordered = list[list[str]]
Walk = tuple[Bordered, str, int, int, int, int]  # search_this_way's arguments
WORDS = ("cat", "dog", "pie", "ham", "corn", "toot", "gravy")
LIMIT = 20  # the longest side
STEPS = [way.value for way in Direction]
NESTED = Mistake(
    "list inside a list", when=lambda t: type(t.got) is list and list in map(type, t.got)
)
LIST_MISTAKES = [
    NESTED,
    Mistake("line taken apart", when=lambda t: type(t.got) is list and " " in t.got),
]


def planted(rows: list[str], word: str, row: int, col: int, dr: int, dc: int) -> Bordered:
    """A puzzle with `word` written in. Past an edge, the word comes in at the far side."""
    puzzle = Grid(rows).bordered()
    for i, letter in enumerate(word):
        puzzle[(row - 1 + i * dr) % len(rows) + 1][(col - 1 + i * dc) % len(rows[0]) + 1] = letter
    return puzzle


def walks(rng: Random) -> Iterator[Walk]:
    """In each direction: words that fit, near misses, and words that would have to wrap round."""
    for (dr, dc), spare in product(STEPS, [(0, 0), (0, 3), (3, 0), None, None]):
        word = rng.choice(WORDS[:4] if spare == (0, 0) else WORDS)
        n = len(word) - 1
        side = n + rng.randint(1, 3)
        height, width = (
            (1 + n * abs(dr) + spare[0], 1 + n * abs(dc) + spare[1]) if spare else (side, side)
        )
        row, col = (  # against one edge or the other
            rng.choice([1 + n * max(-step, 0), length - n * max(step, 0)])
            for step, length in ((dr, height), (dc, width))
        )
        rows = letters(rng, height, width, "x" if spare == (0, 0) else word + "x")
        yield planted(rows, word, row, col, dr, dc), word, row, col, dr, dc
        for i in (0, 1, n) if spare == (0, 0) else [rng.randint(0, n)]:
            near_miss = planted(rows, word[:i] + "z" + word[i + 1 :], row, col, dr, dc)
            yield near_miss, word, row, col, dr, dc
        if spare in ((0, 0), None):
            row = (row - 1 + dr) % height + 1
            col = (col - 1 + dc) % width + 1
            yield planted(rows, word, row, col, dr, dc), word, row, col, dr, dc
    for row, col, dr, dc in ((20, 20, -1, -1), (1, 20, 1, -1)):
        word = "".join(rng.choices("abcde", k=20))
        yield planted(letters(rng, 20, 20), word, row, col, dr, dc), word, row, col, dr, dc
    longest = ascii_lowercase[:LIMIT]
    for at in (LIMIT // 2, LIMIT - 2, LIMIT - 1):  # Only a late letter is wrong.
        yield Grid([longest[:at] + "z" + longest[at + 1 :]]).bordered(), longest, 1, 1, 0, 1
    yield Grid([longest]).bordered(), longest, 1, 1, 0, 1
    yield Grid(list(longest)).bordered(), longest, 1, 1, 1, 0
    yield Grid([longest]).bordered(), longest + "z", 1, 1, 0, 1
    yield Grid([longest]).bordered(), longest[::-1].replace("t", "z"), 1, LIMIT, 0, -1
    for rows, word, row, col in (
        (["ooo", "ogo", "ooo"], "go", 2, 2),  # every direction at once
        (["up", "up"], "up", 2, 1),
        (["pop"], "pop", 1, 3),
        (["z"], "zz", 1, 1),
        (["zz", "zx"], "zz", 1, 1),
        (["a"], "at", 1, 1),
        (["at"], "ax", 1, 1),  # The wrong letter is earlier in the alphabet, where "z" is later.
        (["at"], "it", 1, 1),
        (["at"], "at", 1, 2),  # The cell holds a later letter of the word.
        (["cat"], "cat", 1, 2),
        (["scat"], "cat", 1, 1),  # It starts further along.
        (["ccat"], "cat", 1, 1),
        (["a"], "a", 1, 1),
        (["ab", "ca"], "a", 1, 2),
        (["aaa", "ata", "aaa"], "at", 2, 2),  # Every neighbour has the first letter.
    ):
        yield Grid(rows).bordered(), word, row, col, 0, 1


def searches(rng: Random) -> list[tuple[Bordered, str]]:
    """Puzzles in which a first letter is in many cells, or in none."""
    crowded = [(Grid(rows).bordered(), "cat") for rows in grids(rng, "cat")]
    return [*crowded, *(walk[:2] for walk in walks(rng))]


def deliveries(rng: Random) -> Iterator[tuple[File, list[str]]]:
    for puzzle, word in searches(rng)[::3]:
        rows = ["".join(row[1:-1]) for row in puzzle[1:-1]]
        yield File(as_text(rows, rng.choice(" \n"))), [word, "quiz", word]
    yield from [(File("1 2\nup"), []), (File("2 2\nzz\nzx\n"), ["zz", "x"])]
    yield File("1 2\nup\n"), [*ascii_lowercase, ascii_lowercase]
    yield from ((File(text), ["cat"]) for text in bad_texts(rng))


def at_cells(rng: Random) -> list[tuple[Any, ...]]:
    return [walk[:4] for walk in walks(rng)]


EXERCISES = [
    Exercise(from_notebook("first_letters"), searches, kinds="puzzle word"),
    Exercise(
        from_notebook("search_at"), at_cells, kinds="puzzle word row col", mistakes=LIST_MISTAKES
    ),
    Exercise(from_notebook("find_word"), searches, kinds="puzzle word", mistakes=LIST_MISTAKES),
    Exercise(
        from_notebook("main"), deliveries, kinds="text", mistakes=MAIN_MISTAKES, accepts=is_polite
    ),
]


def on_one_line(name: str, words: list[str]) -> tuple[list[str], str]:
    return [name], " ".join(words[:2]) + "  \t" + " ".join(words[2:])


def with_gaps(name: str, words: list[str]) -> tuple[list[str], str]:
    return [name], "\n" + " \n\n".join(words) + "\n\n"


def asking(rows: str, words: str) -> tuple[File, list[str]]:
    return File(as_text(rows.split())), words.split()


def program_checks(main: Exercise, rng: Random, **more: Check) -> Program:
    def words_for(rows: list[str]) -> tuple[list[str]]:
        short = [word for n in (2, 3, 4) for word in dict.fromkeys(letters(rng, 3, n, "abc"))]
        near_miss = rows[-1][:-1] + "z"
        return ([*short, rows[-1], near_miss] if len(rows[-1]) > 4 else short,)

    square = "abc def ghi"
    rim = "abc cba adg gda ghi ihg cfi ifc aei iea ceg gec"
    past_the_edge = "bca acb dga agd eia aie abcd ghij cfia"
    checks = {
        "edges and corners": Check(
            [asking(square, rim), asking(square, past_the_edge)], by_argument
        ),
        **more,
        "a word that is not there": Check([asking(square, "zoo abd de")], by_argument),
        "a word asked twice": Check([asking(square, "be zoo be be zoo")], by_argument),
        "words on one line": Check(
            [asking(square, "ab zoo fe hi"), asking("up", " ".join(ascii_lowercase))], on_one_line
        ),
        "empty lines between words": Check(
            [asking(square, "ab hi"), asking(square, "")], with_gaps
        ),
    }
    return lesson_1.program_checks(main, rng, words_for, **checks)


def every_start(rng: Random) -> list[tuple[Bordered, str, int, int]]:
    """Each cell of a wide grid and of a tall one, with words that just fit and that just do not."""
    return [
        (Grid(letters(rng, height, width)).bordered(), word, row + 1, col + 1)
        for height, width in ((1, 1), (3, 5), (5, 3))
        for row, col, word in product(range(height), range(width), ("a", "cat", "corn", "gravy"))
    ]


def crowds(rng: Random) -> list[tuple[Bordered, str]]:
    return [(Grid(rows).bordered(), word) for rows in grids(rng, "catx") for word in ("cat", "tt")]


# The tasks of "Go further".
EXERCISES += [
    practice(
        "rarest_letter",
        crowds,
        kinds="puzzle constant",
    ),
    practice(
        "has_room",
        every_start,
        kinds="fixed",
    ),
    practice(
        "likely_starts",
        crowds,
        kinds="puzzle constant",
    ),
]
