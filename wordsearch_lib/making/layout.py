"""One attempt at laying words into a grid, and at filling the cells that are left."""

import math
from collections.abc import Iterator, Sequence
from random import Random
from typing import TypeVar

from ..direction import Direction
from ..letters import fold

T = TypeVar("T")
TRIES = 30  # places for one word that may each turn out to spell something unwanted
SPACED_WORDS = 20  # After so many, one place is about as far from the others as another.
OTHER_STARTS = 5  # that are compared with the first, to find one far from the other words


def pick(rng: Random, items: Sequence[T]) -> T:
    """A random item. Of Random's methods, only `random` is promised to stay the same for a seed."""
    return items[int(rng.random() * len(items))]


class Unwanted:
    """Strings that may not be spelt by chance, forwards or backwards, whatever the accents."""

    def __init__(self, words: Sequence[str], more_letters: str) -> None:
        letters = "".join(words) + more_letters
        self.plain = plain = {ord(c): fold(c, ignore_accents=True) for c in letters}
        self.words = {word.translate(plain)[::step] for word in words for step in (1, -1)}
        self.prefixes = {word[:n] for word in self.words for n in range(1, len(word) + 1)}
        self.longest = max(map(len, self.words))

    def spans(self, text: str, at: int) -> Iterator[tuple[int, int]]:
        """The start and end of each one in `text` that takes in the index `at`."""
        text = text.translate(self.plain)
        for start in range(at + 1):
            for end in range(at + 1, len(text) + 1):
                if text[start:end] not in self.prefixes:
                    break
                if text[start:end] in self.words:
                    yield start, end


class Layout:
    """A grid in the making. A cell is a number: the rows lie end to end, with a gap after each.

    A set of cells is an int with those bits set, so that one shift tries every start at once.
    """

    def __init__(self, height: int, width: int, unwanted: Unwanted, rng: Random) -> None:
        self.stride = width + 1
        self.unwanted = unwanted
        self.rng = rng
        self.cells = [row * self.stride + col for row in range(height) for col in range(width)]
        self.free = sum(((1 << width) - 1) << row * self.stride for row in range(height))
        self.holding: dict[str, int] = {}  # the cells that hold each letter
        self.letters: dict[int, str] = {}
        self.places: dict[str, range] = {}

    def starts(self, word: str, step: int) -> list[int]:
        """The cells where `word` can start, and where it then crosses 1, 2 or 3 letters."""
        crossing = [-1, 0, 0, 0]  # -1 has every bit set
        for i, letter in enumerate(word):
            same = shifted(self.holding.get(letter, 0), i * step)
            for n in (3, 2, 1):
                crossing[n] |= crossing[n - 1] & same
            crossing[0] &= same | shifted(self.free, i * step)
        return [cells & crossing[0] for cells in crossing]

    def place(self, word: str, ways: Sequence[Direction], is_tight: bool) -> bool:
        """Put `word` far from the others or, if tight, across most. Says if there was room."""
        steps = [way.dr * self.stride + way.dc for way in ways]
        starts = {step: self.starts(word, step) for step in steps}
        for _ in range(TRIES):
            options = [(n, step) for step in starts for n in range(4) if starts[step][n]]
            if not options:
                break
            most = max(n for n, _ in options) if is_tight else 0
            step = pick(self.rng, [step for n, step in options if n == most])
            possible = members(starts[step][most])
            start = pick(self.rng, possible)
            middle = len(word) // 2 * step
            if not is_tight and len(self.places) < SPACED_WORDS:
                few = [start, *(pick(self.rng, possible) for _ in range(OTHER_STARTS))]
                start = max((cell + middle for cell in few), key=self.clearance) - middle
            cells = range(start, start + len(word) * step, step)
            if self.write(word, cells):
                self.places[word] = cells
                return True
            starts[step] = [each & ~(1 << start) for each in starts[step]]
        return False

    def clearance(self, cell: int) -> float:
        """How far `cell` is from the middle of the nearest word."""
        middles = (divmod(cells[len(cells) // 2], self.stride) for cells in self.places.values())
        return min((math.dist(divmod(cell, self.stride), each) for each in middles), default=0)

    def write(self, text: str, cells: Sequence[int]) -> bool:
        """Write in `cells`, unless that spells something unwanted that reaches outside them."""
        pairs = zip(cells, text, strict=True)
        new = {cell: letter for cell, letter in pairs if cell not in self.letters}
        self.letters.update(new)
        own = set(cells) if isinstance(cells, range) else set()
        if any(not own.issuperset(run) for cell in new for run in self.spelt(cell)):
            for cell in new:
                del self.letters[cell]
            return False
        for cell, letter in new.items():
            self.free ^= 1 << cell
            self.holding[letter] = self.holding.get(letter, 0) | 1 << cell
        return True

    def spelt(self, cell: int) -> Iterator[range]:
        """The cells of each unwanted string that runs through `cell`."""
        for step in {1, self.stride - 1, self.stride, self.stride + 1}:
            first = last = cell
            while first - step in self.letters and cell - first < self.unwanted.longest * step:
                first -= step
            while last + step in self.letters and last - cell < self.unwanted.longest * step:
                last += step
            run = range(first, last + 1, step)
            text = "".join([self.letters[each] for each in run])
            yield from (run[i:j] for i, j in self.unwanted.spans(text, run.index(cell)))

    def fill(self, message: str, own: str, spare: str) -> bool:
        """Write `message` in the first free cells, then letters from `own` or else from `spare`."""
        free = [cell for cell in self.cells if cell not in self.letters]
        if len(free) < len(message):
            return False
        self.letters.update(zip(free, message, strict=False))
        told = set(free[: len(message)])
        for run in (run for cell in told for run in self.spelt(cell)):
            # A message may hold what it likes, as "class" does, but no listed word.
            text = "".join(self.letters[cell] for cell in run)
            if run.step > 1 or not told.issuperset(run) or {text, text[::-1]} & set(self.places):
                return False
        for cell in free[len(message) :]:
            at = int(self.rng.random() * len(own))
            choices = dict.fromkeys(own[at : at + 200] + own[:200] + spare)
            if not any(self.write(letter, [cell]) for letter in choices):
                return False
        return True


def members(cells: int) -> list[int]:
    """The cells in a set."""
    return [cell for cell, bit in enumerate(reversed(bin(cells))) if bit == "1"]


def shifted(cells: int, by: int) -> int:
    """The cells from which a move of `by` leads into `cells`."""
    return cells >> by if by >= 0 else cells << -by
