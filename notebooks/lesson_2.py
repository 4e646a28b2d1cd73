"""Lesson 2: first letters. Its cases serve lesson 3 too."""

from collections.abc import Iterator
from itertools import product
from random import Random
from string import ascii_lowercase
from typing import Any

from labtutor.course.material import Material
from labtutor.explaining.diagnosis import is_nested
from labtutor.judging.exercise import Exercise, Sign
from labtutor.judging.program import Check, Program
from labtutor.observing.cases import File
from wordsearch_lib.direction import Direction
from wordsearch_lib.grid import Bordered, Grid, as_grid

from . import lesson_1
from .lesson_1 import MAIN_SIGNS, as_text, bad_texts, by_argument, grids, is_polite, letters

Walk = tuple[Bordered, str, int, int, int, int]  # search_this_way's arguments
WORDS = ("cat", "dog", "pie", "ham", "corn", "toot", "gravy")
LIMIT = 20  # the longest side
STEPS = [way.value for way in Direction]
LIST_SIGNS: dict[str, Sign] = {
    "list inside a list": is_nested,
    "line taken apart": lambda t: type(t.got) is list and " " in t.got,
}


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
        yield File(as_text([*as_grid(puzzle).rows], rng.choice(" \n"))), [word, "quiz", word]
    yield from [(File("1 2\nup"), []), (File("2 2\nzz\nzx\n"), ["zz", "x"])]
    yield File("1 2\nup\n"), [*ascii_lowercase, ascii_lowercase]
    yield from ((File(text), ["cat"]) for text in bad_texts(rng))


def at_cells(rng: Random) -> list[tuple[Any, ...]]:
    return [walk[:4] for walk in walks(rng)]


def exercises(lesson: Material) -> list[Exercise]:
    return [
        lesson.exercise("first_letters", searches, "puzzle word"),
        lesson.exercise("search_at", at_cells, "puzzle word row col", LIST_SIGNS),
        lesson.exercise("find_word", searches, "puzzle word", LIST_SIGNS),
        lesson.exercise("main", deliveries, "text", MAIN_SIGNS, prints=True, accepts=is_polite),
    ]


def on_one_line(name: str, words: list[str]) -> tuple[list[str], str]:
    return [name], " ".join(words[:2]) + "  \t" + " ".join(words[2:])


def with_gaps(name: str, words: list[str]) -> tuple[list[str], str]:
    return [name], "\n" + " \n\n".join(words) + "\n\n"


def asking(rows: str, words: str) -> tuple[File, list[str]]:
    return File(as_text(rows.split())), words.split()


def program(main: Exercise, rng: Random, **more: Check) -> Program:
    def words_for(rows: list[str]) -> tuple[list[str]]:
        short = [word for n in (2, 3, 4) for word in dict.fromkeys(letters(rng, 3, n, "abc"))]
        near_miss = rows[-1][:-1] + "z"
        return ([*short, rows[-1], near_miss] if len(rows[-1]) > 4 else short,)

    square = "abc def ghi"
    rim = "abc cba adg gda ghi ihg cfi ifc aei iea ceg gec"
    past_the_edge = "bca acb dga agd eia aie abcd ghij cfia"
    checks = {
        "edges and corners": Check(
            by_argument, [asking(square, rim), asking(square, past_the_edge)]
        ),
        **more,
        "a word that is not there": Check(by_argument, [asking(square, "zoo abd de")]),
        "a word asked twice": Check(by_argument, [asking(square, "be zoo be be zoo")]),
        "words on one line": Check(
            on_one_line, [asking(square, "ab zoo fe hi"), asking("up", " ".join(ascii_lowercase))]
        ),
        "empty lines between words": Check(
            with_gaps, [asking(square, "ab hi"), asking(square, "")]
        ),
    }
    return lesson_1.program(main, rng, words_for, **checks)
