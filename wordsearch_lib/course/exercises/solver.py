"""Lessons 2 and 3 as one program with parts to swap, from which each wrong program is made."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any

from ...direction import Direction
from ...grid import Bordered, Cell
from ...steps import add_border, read_rows
from . import reading

NAMES = {way.value: way.name for way in Direction}
STEPS = list(NAMES)


def cells(puzzle: Bordered, first: Cell = (1, 1), short: Cell = (0, 0)) -> list[Cell]:
    """The cells from `first` on, row by row, stopping `short` of the last row and column."""
    rows = range(first[0], len(puzzle) - 1 - short[0])
    return list(product(rows, range(first[1], len(puzzle[0]) - 1 - short[1])))


@dataclass(frozen=True)
class Solver:
    """With nothing swapped, this is the right answer."""

    rough: bool = False  # lesson 2's search_at
    sifts: bool = True  # find_word tries only the cells that first_letters gives
    visit: Callable[..., list[Cell]] = cells
    read: Callable[..., str] = lambda puzzle, row, col: puzzle[row][col]
    first: Callable[[str], str] = lambda word: word[0]
    steps: Sequence[Cell] = tuple(STEPS)
    walked: Callable[..., Cell] = lambda dr, dc: (dr, dc)
    named: Callable[..., Cell] = lambda dr, dc: (dr, dc)
    compared: Callable[[int], Sequence[int]] = range
    agree: Callable[..., bool] = all
    place: Callable[..., Cell] = lambda row, col, down, across: (row, col)
    ways_kept: Callable[..., list[Any]] = lambda lines: [line for line in lines if line]
    cells_kept: Callable[..., list[Any]] = list
    joined: Callable[..., list[Any]] = lambda lists: sum(lists, [])
    missing: Callable[..., list[str]] = lambda word, starts: [f"{word} not found"]
    asked: Callable[..., Any] = list

    def starts(self, puzzle: Bordered, word: str) -> list[Cell]:
        found = [c for c in self.visit(puzzle) if self.read(puzzle, *c) == self.first(word)]
        return self.cells_kept(found)

    def first_letters(self, puzzle: Bordered, word: str) -> list[Cell]:
        return [self.place(*cell, (0, 0), (0, 0)) for cell in self.starts(puzzle, word)]

    def direction_name(self, dr: int, dc: int) -> str:
        return NAMES[self.named(dr, dc)]

    def search_this_way(
        self, puzzle: Bordered, word: str, row: int, col: int, dr: int, dc: int
    ) -> str:
        (down, across), n = self.walked(dr, dc), len(word)
        if not self.agree(
            self.read(puzzle, row + i * down, col + i * across) == word[i]
            for i in self.compared(n)
            if i < n
        ):
            return ""
        row, col = self.place(row, col, ((n - 1) * dr, (n - 1) * dc), (n * dr, n * dc))
        return f"{word} at {row},{col} {self.direction_name(dr, dc)}"

    def search_at(self, puzzle: Bordered, word: str, row: int, col: int) -> list[str]:
        if not self.rough:
            return self.ways_kept(
                [self.search_this_way(puzzle, word, row, col, *s) for s in self.steps]
            )
        line = "{} might start at {},{}".format(word, *self.place(row, col, (0, 0), (0, 0)))
        return [line] * (self.read(puzzle, row, col) == self.first(word))

    def find_word(self, puzzle: Bordered, word: str) -> list[str]:
        starts = self.starts(puzzle, word) if self.sifts else self.visit(puzzle)
        found = [self.search_at(puzzle, word, *cell) for cell in starts]
        return self.joined(found) or self.missing(word, starts)

    def main(self, filename: str, words: list[str]) -> None:
        reading.main(filename)
        text = Path(filename).read_text(encoding="utf-8")
        if all(1 <= int(value) <= 20 for value in text.split()[:2]):
            for word in self.asked(words):
                for line in self.find_word(add_border(read_rows(text)), word):
                    print(line)


def wrapping(puzzle: Bordered, row: int, col: int) -> str:
    """A read from the grid without its border, where -1 is the far side."""
    try:
        return puzzle[1:-1][row - 1][1:-1][col - 1]
    except IndexError:
        return ""


def trimmed(first: Cell, short: Cell = (0, 0)) -> list[dict[str, Any]]:
    """An outer row or column is left out of the loops, or lost to an edge test."""

    def read(p: Bordered, r: int, c: int) -> str:
        inside = first[0] <= r < len(p) - 1 - short[0] and first[1] <= c < len(p[0]) - 1 - short[1]
        return p[r][c] if inside else ""

    return [{"visit": lambda p: cells(p, first, short)}, {"read": read}]


def turning(turn: Callable[[int, int], Cell]) -> list[dict[str, Any]]:
    """The walk, its name, or both go the wrong way."""
    return [{"named": turn}, {"walked": turn}]


def only(test: Callable[[int, int], Any]) -> dict[str, Any]:
    return {"steps": [step for step in STEPS if test(*step)]}


SWAPS: dict[str, list[dict[str, Any]]] = {
    "dr and dc swapped": turning(lambda dr, dc: (dc, dr)),
    "north and south flipped": turning(lambda dr, dc: (-dr, dc)),
    "east and west flipped": turning(lambda dr, dc: (dr, -dc)),
    "runs backwards": turning(lambda dr, dc: (-dr, -dc)),
    "rows and columns swapped": [
        {"place": lambda row, col, *_: (col, row)},
        {"read": lambda p, row, col: p[col][row]},
        {"visit": lambda p: [(col, row) for row, col in cells(p)]},
    ],
    "counts from 0": [
        {"place": lambda row, col, *_: (row - 1, col - 1)},
        {"read": lambda p, row, col: p[row - 1][col - 1]},
    ],
    "counts the border twice": [
        {"place": lambda row, col, *_: (row + 1, col + 1)},
        {"read": lambda p, row, col: p[row + 1][col + 1]},
    ],
    "reports the end cell": [
        {"place": lambda row, col, last, past: (row + last[0], col + last[1])},
        {"place": lambda row, col, last, past: (row + past[0], col + past[1])},
    ],
    "first letter unchecked": [{"compared": lambda n: range(1, n)}],
    "last letter unchecked": [
        {"compared": lambda n: range(n - 1)},
        {"compared": lambda n: range(max(n - 1, 1))},
    ],
    "not the first letter": [{"first": lambda word: word[1]}, {"first": lambda word: word[-1]}],
    "half a name": [
        {"named": lambda dr, dc: (dr, 0 if dr else dc)},
        {"named": lambda dr, dc: (0 if dc else dr, dc)},
    ],
    "walks through the border": [{"agree": lambda tests: all(list(tests))}],
    "range stops at 0": [
        only(lambda dr, dc: dr < 1 and dc < 1),
        only(lambda dr, dc: dr < 1),
        only(lambda dr, dc: dc < 1),
    ],
    "diagonals only": [only(lambda dr, dc: dr and dc)],
    "directions missed": [only(lambda dr, dc: not (dr and dc)), only(lambda dr, dc: dr != dc)],
    "returns too early": [
        {"visit": lambda p: cells(p)[:1]},
        {"visit": lambda p: [(r, c) for r, c in cells(p) if r == 1]},
        {"compared": lambda n: [0]},
        {"compared": lambda n: range(2)},
        {"joined": lambda lists: sum(lists[:1], [])},
        {"joined": lambda lists: sum(lists, []) if lists[:1] != [[]] else []},
        {"joined": lambda lists: sum(lists, []) if all(lists) else []},
        {"steps": STEPS[:1]},
        {"steps": STEPS[:3]},
        {"asked": lambda words: words[:1]},
    ],
    "first occurrence only": [
        {"cells_kept": lambda found: found[:1]},
        {"cells_kept": lambda found: sorted({r: (r, c) for r, c in found[::-1]}.values())},
        {"ways_kept": lambda lines: [line for line in lines if line][:1]},
        {"joined": lambda lists: next(filter(None, lists), [])},
        {"joined": lambda lists: sum(lists, [])[:1]},
    ],
    "starts afresh in the loop": [
        {"visit": lambda p: [(r, c) for r, c in cells(p) if r == len(p) - 2]},
        {"joined": lambda lists: sum(lists[-1:], [])},
        {"ways_kept": lambda lines: [line for line in lines if line][-1:]},
        {"steps": STEPS[-3:]},
    ],
    "last row or column missed": [
        swap for short in ((1, 0), (0, 1), (1, 1)) for swap in trimmed((1, 1), short)
    ],
    "first row or column missed": [*trimmed((2, 1)), *trimmed((1, 2)), *trimmed((2, 2))],
    "negative index wraps round": [
        {"read": wrapping},
        {"read": lambda p, r, c: p[(r - 1) % (len(p) - 2) + 1][(c - 1) % (len(p[0]) - 2) + 1]},
    ],
    "empty strings kept": [{"ways_kept": list}],
    "no line for not found": [
        {"missing": lambda word, starts: []},
        {"missing": lambda word, starts: [f"{word} not found"] * (not starts)},
    ],
    "word answered once": [{"asked": dict.fromkeys}],
}


@cache
def wrong_solvers(right: Solver) -> list[tuple[str, Solver]]:
    """Each mistake's name, with each program that makes it."""
    both = product((True, False), SWAPS.items())
    return [
        (name, replace(right, sifts=sifts, **s)) for sifts, (name, swaps) in both for s in swaps
    ]
