"""The exercises of lesson 4: every dictionary word along the rows and columns."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import permutations
from pathlib import Path
from random import Random

from ...steps import grid_lines, read_dictionary, read_grid, scan_grid, words_in_line
from ..diagnosis import NESTED, ORDER, items, like, when
from ..exercise import Exercise, File, Function, Mistake, Trial
from .reading import grids, letters, turned

WORDS = {"at", "a", "to", "cat", "act", "tat", "tot", "cot", "oat", "coat", "taco", "tact", "cacao"}
LINES = ["cat", "at", "a", "tac", "xcat", "catx", "catcatx", "tatat", "coat", "tacot", "xxcacao"]


def spaced(rows: list[str], end: str = "\n") -> str:
    """A grid file of the second assignment."""
    return f"{len(rows)}\n{len(rows[0])}\n" + "\n".join(map(" ".join, rows)) + end


def all_grids(rng: Random, alphabet: str) -> list[list[str]]:
    """The first assignment's sizes, and some past its limit."""
    return [*grids(rng, alphabet), letters(rng, 23, 2, alphabet), letters(rng, 2, 23, alphabet)]


def dictionary_texts(rng: Random) -> Iterator[str]:
    yield from ("cat\n", "cat", "Cat\nDOG\n", "at\ncat\n", "cat\n\ndog \n", "cat\nCAT\ncat\n")
    yield from ("\n".join(rng.sample(sorted(WORDS), n)) + "\n" for n in (3, 6, 12))


def lines(rng: Random) -> list[tuple[str, set[str]]]:
    """Lines with words at both ends, twice, inside one another, too short, and long."""
    cases = [(line, WORDS) for line in LINES + letters(rng, 12, 14, "acot")]
    return [*cases, ("cats", {"cat", "cats"}), ("x" + "abcde" * 5, {"abcde" * 5})]


def scans(rng: Random) -> list[tuple[list[str], set[str]]]:
    small = [[line] for line in LINES] + [list(line) for line in LINES]
    return [(rows, WORDS) for rows in [*small, ["cat", "oxa", "tot"], *all_grids(rng, "acot")]]


def deliveries(rng: Random) -> Iterator[tuple[File, File]]:
    for i, (rows, words) in enumerate(scans(rng)):
        texts = "".join(f"{word}\n" for word in sorted(words)), spaced(rows)
        yield (
            File(texts[0].upper() if i % 4 == 1 else texts[0]),
            File(texts[1].title() if i % 4 == 3 else texts[1]),
        )


def main(dictionary_file: str, grid_file: str) -> None:
    deliver(scan_grid, dictionary_file, grid_file)


def deliver(scan: Function, dictionary_file: str, grid_file: str) -> None:
    words, grid = (Path(name).read_text(encoding="utf-8") for name in (dictionary_file, grid_file))
    for word in scan(read_grid(grid), read_dictionary(words)):
        print(word)


def windows(
    line: str, words: set[str], least: int = 3, short: int = 0, starts: int = 0
) -> list[str]:
    """The words in a line, from `least` letters up, with the ends or the starts cut short."""
    ends = len(line) + 1 - short
    pieces = [line[i:j] for i in range(len(line) - starts) for j in range(i + least, ends)]
    return [piece for piece in pieces if piece in words]


def first_at_each_start(line: str, words: set[str]) -> list[str]:
    starts = ([line[i:j] for j in range(i + 3, len(line) + 1)] for i in range(len(line)))
    return [word for pieces in starts for word in [p for p in pieces if p in words][:1]]


def passes(rows: list[str], order: tuple[int, ...]) -> list[str]:
    """Some of the four passes, in some order."""
    each = [[line[::step] for line in group] for group in (rows, turned(rows)) for step in (1, -1)]
    return [line for i in order for line in each[i]]


WRONG_IN_LINE: dict[str, list[Function]] = {
    "two-letter words": [partial(windows, least=n) for n in (2, 1, 0)],
    "three-letter words missed": [partial(windows, least=4)],
    "last substring missed": [partial(windows, short=1), partial(windows, starts=3)],
    "repeats dropped": [lambda line, words: list(dict.fromkeys(windows(line, words)))],
    "longer words missed": [
        first_at_each_start,
        lambda *args: [w for w in windows(*args) if len(w) == 3],
    ],
    "slices past the end": [
        lambda line, words: [
            line[i : i + n]
            for i in range(len(line))
            for n in range(3, len(line) + 1)
            if line[i : i + n] in words
        ],
        partial(windows, short=-1),
    ],
    "returns too early": [lambda line, words: windows(line, words, starts=len(line) - 1)],
    "first occurrence only": [lambda line, words: windows(line, words)[:1]],
}
WRONG_LINES: dict[str, list[Function]] = {
    "order of the passes": [
        *(partial(passes, order=order) for order in permutations(range(4))),
        lambda rows: [line[::step] for line in rows + turned(rows) for step in (1, -1)],
    ],
    "a pass missed": [
        partial(passes, order=o) for o in ((0,), (0, 1), (0, 2), (0, 1, 2), (0, 2, 3))
    ],
    "list reversed": [
        lambda rows: rows + rows[::-1] + turned(rows) + turned(rows)[::-1],
        lambda rows: rows + rows[::-1] + passes(rows, (2, 3)),
    ],
}


def scanning(in_line: Function = words_in_line, cut: Function = grid_lines) -> Function:
    """scan_grid, built on other parts."""
    return lambda rows, words: [word for line in cut(rows) for word in in_line(line, words)]


WRONG_SCANS = {
    **{name: [scanning(in_line=f) for f in wrong] for name, wrong in WRONG_IN_LINE.items()},
    **{name: [scanning(cut=f) for f in wrong] for name, wrong in WRONG_LINES.items()},
    "starts afresh in the loop": [scanning(cut=lambda rows: grid_lines(rows)[-1:])],
    "returns too early": [
        scanning(cut=lambda rows: rows[:1]),
        scanning(*WRONG_IN_LINE["returns too early"]),
    ],
}


def known(wrong: dict[str, list[Function]]) -> list[Mistake]:
    return [mistake for name, functions in wrong.items() for mistake in like(name, *functions)]


def any_item(test: Callable[[str], object]) -> Callable[[Trial], bool]:
    return lambda trial: any(isinstance(item, str) and test(item) for item in items(trial.got))


CAPITALS = when("letter case", any_item(lambda word: word != word.lower()))
NOT_A_SET = when("not a set", lambda t: isinstance(t.got, list | tuple | dict))
REPEATS = when(
    "repeats dropped", lambda t: sorted(map(str, items(t.got))) == sorted({*items(t.expected)})
)
LESSON_4 = [
    Exercise(
        read_grid,
        lambda rng: [
            (spaced(rows, rng.choice(["\n", "", " \n\n"])),) for rows in all_grids(rng, "abcABC")
        ],
        mistakes=[
            when("size kept", any_item(str.isdecimal)),
            when("empty line kept", lambda t: "" in items(t.got)),
            CAPITALS,
            when("rows cut into letters", lambda t: t.got == list("".join(t.expected))),
            when("spaces kept", any_item(lambda row: " " in row)),
            when("size limit kept", lambda t: "23" in t.args["text"]),
        ],
    ),
    Exercise(
        read_dictionary,
        lambda rng: [(text,) for text in dictionary_texts(rng)],
        mistakes=[
            when("line ends left on words", any_item(lambda word: word != word.strip())),
            when("empty line kept", lambda t: "" in items(t.got)),
            CAPITALS,
            NOT_A_SET,
        ],
    ),
    Exercise(
        grid_lines, lambda rng: [(r,) for r in grids(rng)], mistakes=[*known(WRONG_LINES), NESTED]
    ),
    Exercise(words_in_line, lines, mistakes=[*known(WRONG_IN_LINE), ORDER, REPEATS]),
    Exercise(scan_grid, scans, mistakes=[*known(WRONG_SCANS), ORDER, REPEATS, NESTED]),
    Exercise(
        main,
        deliveries,
        mistakes=[
            when("prints a list", lambda t: "[" in str(t.got)),
            *known(
                {name: [partial(deliver, f) for f in wrong] for name, wrong in WRONG_SCANS.items()}
            ),
            ORDER,
            REPEATS,
            when("letter case", lambda t: not all(text.islower() for text in t.args.values())),
        ],
        prints=True,
    ),
]
