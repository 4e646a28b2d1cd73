"""The exercises of lessons 2 and 3: first letters, and all eight directions."""

from collections.abc import Callable, Iterable, Iterator
from itertools import product
from random import Random
from typing import Any

from ...grid import Bordered, Grid
from ...running.explaining import learners_frames
from ...running.tracing import Stop
from ..diagnosis import NESTED, items, like, when
from ..exercise import Exercise, File, Trial
from .reading import MAIN_MISTAKES, as_text, bad_texts, grids, inside, is_polite, letters
from .solver import STEPS, Solver, cells, wrong_solvers

Walk = tuple[Bordered, str, int, int, int, int]  # search_this_way's arguments
WORDS = ("cat", "dog", "pie", "ham", "corn", "toot", "gravy")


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
        row, col = (
            rng.choice(
                [1 + n * (step < 0), length - n * (step > 0)]
            )  # against one edge or the other
            for step, length in ((dr, height), (dc, width))
        )
        rows = letters(rng, height, width, "x" if spare == (0, 0) else word + "x")
        yield planted(rows, word, row, col, dr, dc), word, row, col, dr, dc
        for i in (0, 1, n) if spare == (0, 0) else [rng.randint(0, n)]:
            yield (
                planted(rows, word[:i] + "z" + word[i + 1 :], row, col, dr, dc),
                word,
                row,
                col,
                dr,
                dc,
            )
        if spare in ((0, 0), None):
            row, col = (row - 1 + dr) % height + 1, (col - 1 + dc) % width + 1
            yield planted(rows, word, row, col, dr, dc), word, row, col, dr, dc
    for row, col, dr, dc in ((20, 20, -1, -1), (1, 20, 1, -1)):
        word = "".join(rng.choices("abcde", k=20))
        yield planted(letters(rng, 20, 20), word, row, col, dr, dc), word, row, col, dr, dc
    for rows, word, row, col in (
        (["ooo", "ogo", "ooo"], "go", 2, 2),  # every direction at once
        (["up", "up"], "up", 2, 1),
        (["pop"], "pop", 1, 3),
        (["z"], "zz", 1, 1),
        (["zz", "zx"], "zz", 1, 1),
        (["a"], "at", 1, 1),
        (["a"], "a", 1, 1),
        (["ab", "ca"], "a", 1, 2),
    ):
        yield Grid(rows).bordered(), word, row, col, 0, 1


def ways(rng: Random) -> Iterator[Walk]:
    """The walks, and the smallest of them asked in every other direction too."""
    for walk in walks(rng):
        tiny = len(cells(walk[0])) <= 3
        yield from ((*walk[:4], *step) for step in (STEPS if tiny else [walk[4:]]))


def searches(rng: Random) -> list[tuple[Bordered, str]]:
    """Puzzles in which a first letter is in many cells, or in none."""
    crowded = [(Grid(rows).bordered(), "cat") for rows in grids(rng, "cat")]
    return [*crowded, *(walk[:2] for walk in walks(rng))]


def deliveries(rng: Random) -> Iterator[tuple[File, list[str]]]:
    for puzzle, word in searches(rng)[::3]:
        yield File(as_text(inside(puzzle), rng.choice(" \n"))), [word, "quiz", word]
    yield from [(File("1 2\nup\n"), []), (File("2 2\nzz\nzx\n"), ["zz", "x"])]
    yield from ((File(text), ["cat"]) for text in bad_texts(rng))


def stands_still(trial: Trial) -> bool:
    """It failed on the step 0, 0, or found too much of a word that needs no step."""
    if trial.run.error:
        frames = learners_frames(trial.run.error)
        return any((f.f_locals.get("dr"), f.f_locals.get("dc")) == (0, 0) for f, _ in frames)
    words = trial.args.get("words") or [trial.args.get("word", "")]
    still = tuple(f"{word} " for word in words if len(set(word)) == 1)
    got, expected = items(trial.got), items(trial.expected)
    extra = [line for line in got if got.count(line) > expected.count(line)]
    lost = [line for line in expected if line not in got and not line.endswith("not found")]
    return bool(extra) and not lost and all(str(line).startswith(still) for line in extra)


def exercise(right: Solver, name: str, cases: Callable[[Random], Iterable[Any]]) -> Exercise:
    """One of the solver's functions, with every mistake that can be made in it."""
    mistakes = [m for why, s in wrong_solvers(right) for m in like(why, getattr(s, name))]
    if not right.rough and name != "direction_name":
        mistakes += [
            when("sentinel in the answer", lambda t: "\0" in "".join(map(str, items(t.got)))),
            when("runs past the word's end", lambda t: "string index" in str(t.run.error)),
            *[when("0, 0 not skipped", stands_still)] * (name != "search_this_way"),
        ]
    if name in ("search_at", "find_word"):
        mistakes += [
            NESTED,
            when("line taken apart", lambda t: type(t.got) is list and " " in t.got),
        ]
    rules = [when("0, 0 not skipped", lambda t: isinstance(t.run.error, Stop) and stands_still(t))]
    if name != "main":
        return Exercise(getattr(right, name), cases, mistakes=mistakes, rules=rules)
    mistakes = [*MAIN_MISTAKES, when("prints a list", lambda t: "['" in str(t.got)), *mistakes]
    return Exercise(
        right.main, cases, mistakes=mistakes, rules=rules, prints=True, accepts=is_polite
    )


def at_cells(rng: Random) -> list[tuple[Any, ...]]:
    return [walk[:4] for walk in walks(rng)]


ROUGH, WHOLE = Solver(rough=True), Solver()
LESSON_2 = [
    exercise(ROUGH, "first_letters", searches),
    exercise(ROUGH, "search_at", at_cells),
    exercise(ROUGH, "find_word", searches),
    exercise(ROUGH, "main", deliveries),
]
LESSON_3 = [
    exercise(WHOLE, "direction_name", lambda rng: STEPS),
    exercise(WHOLE, "search_this_way", ways),
    exercise(WHOLE, "search_at", at_cells),
    exercise(WHOLE, "find_word", searches),
    exercise(WHOLE, "main", deliveries),
]
