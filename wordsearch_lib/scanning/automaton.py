"""The tuned scanner: an Aho-Corasick automaton as one table, run on all lines at once by NumPy.

It is lesson 5's trie with two changes. A letter that leads nowhere leads instead to the longest
prefix that is still alive, so no cell is read twice. And words go in backwards and lines are read
backwards, so the state at a cell knows the words that start there, and finds need little sorting.
"""

import math
from collections.abc import Iterable, Iterator
from functools import cached_property, reduce
from itertools import accumulate, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..direction import Direction
from ..errors import PuzzleError
from ..grid import UNUSED, Grid, strings
from ..letters import composed, fold

Digits = NDArray[np.uint8]
Numbers = NDArray[np.int32]
Pass = tuple[Direction, NDArray[Any], NDArray[Any], Numbers]  # its finds' rows, columns and states

BLOCK = 200_000  # cells at a time, so that they stay in the processor's cache
MAX_BASE = 40  # A larger alphabet is spelt in several digits a letter, to keep the table narrow.
FEW = 5  # letters of a word that are sought in a small grid, before it goes into the table
MAX_FEW = 48  # words that a sieve can seek
MAX_TABLE = 2**30  # entries


def code_points(text: str) -> NDArray[np.uint8 | np.uint32]:
    """The characters of `text`, without case, as numbers."""
    if text.isascii():
        return np.frombuffer(text.lower().encode(), np.uint8)
    return np.frombuffer(fold(text).encode("utf-32-le", "surrogatepass"), np.uint32)


class Words:
    """A list of words, and all their characters end to end, as numbers."""

    def __init__(self, words: Iterable[str]) -> None:
        self.words = words if type(words) is list else strings(words, "the words")
        try:
            whole = "\0".join(self.words)
        except TypeError:
            whole = "".join(strings(self.words, "the words"))  # raises, with the cause
        self.words = list(self.words) if whole.isascii() else list(map(composed, self.words))
        self.points = code_points((whole if whole.isascii() else "\0".join(self.words)) + "\0")
        self.ends = np.flatnonzero(self.points == 0)
        if len(self.ends) != len(self.words):  # There are no words, or one holds the separator.
            self.ends = np.cumsum([len(word) + 1 for word in self.words], dtype=np.intp) - 1
        self.lengths = np.diff(self.ends, prepend=-1) - 1
        self.longest = int(self.lengths.max(initial=0))

    @cached_property
    def lower(self) -> NDArray[np.object_]:
        """The words as a scan gives them."""
        return np.array(list(map(str.lower, self.words)), object)

    def possible(self, chosen: NDArray[np.intp], grid: Grid) -> NDArray[np.intp]:
        """Those of the `chosen` words whose last few letters may stand in a line in the grid."""
        blank = " " * (FEW * (grid.width + 2))
        cells = code_points(blank + " ".join(grid.rows) + blank).astype(np.uint32)
        steps = np.array([way.dr * (grid.width + 1) + way.dc for way in Direction])
        at = np.arange(len(blank), len(cells) - len(blank)) + np.zeros((8, 1), np.intp)
        lines = np.zeros(at.shape, np.uint32)
        endings = np.zeros(len(chosen), np.uint32)
        for n in range(FEW):  # Each is hashed, letter by letter.
            lines = lines * 31 + cells.take(at + n * steps[:, None])
            endings = endings * 31 + self.points.take(self.ends[chosen] - 1 - n, mode="clip")
        seen = np.zeros(2**20, bool)
        seen[lines % len(seen)] = True
        return chosen[seen[endings % len(seen)] | (self.lengths[chosen] < FEW)]


class Automaton:
    """The table for those of `words` that have from `shortest` to `longest` letters.

    If it is for `only` one grid, words that cannot be there are left out.

    A state is the offset of its row in the table. It is stored less the table's size if words
    start there: as an index that is the same place, and the sign then marks the finds.
    """

    def __init__(self, words: Words, shortest: int, longest: int, only: Grid | None = None) -> None:
        self.number_letters(words.points)
        letters = self.spelt(words.points)[:, ::-1].ravel()
        self.spellings[ord(UNUSED)] = 0  # From here on, an unused cell matches nothing.
        chosen = np.flatnonzero((words.lengths >= shortest) & (words.lengths <= longest))
        chosen = words.possible(chosen, only) if only else chosen
        ends = words.ends[chosen] * self.digits
        lengths = words.lengths[chosen] * self.digits
        self.build(letters, chosen, ends, lengths)
        few = range(len(chosen) if len(chosen) <= MAX_FEW and self.digits == 1 else 0)
        self.few = [letters[ends[i] - lengths[i] : ends[i]] for i in few]

    def number_letters(self, points: NDArray[np.uint8 | np.uint32]) -> None:
        """Give each letter that the words use a number, and spell that in digits."""
        codes = np.zeros(max(int(points.max(initial=0)), 127) + 2, np.int32)
        codes[points] = 1
        codes *= codes.cumsum(dtype=np.int32)  # 0 is any letter that no word has
        size = int(codes.max()) + 1
        self.digits = max(1, math.ceil(math.log(size, MAX_BASE)))
        self.base = base = next(b for b in range(2, MAX_BASE + 2) if b**self.digits >= size)
        self.spellings = (codes[:, None] // base ** np.arange(self.digits) % base).astype(np.uint8)

    def build(
        self, letters: Digits, alive: NDArray[Any], at: NDArray[Any], left: NDArray[Any]
    ) -> None:
        """Fill the table. The word numbered `alive[i]` is the `left[i]` letters before `at[i]`."""
        base = self.base
        most = int(left.sum()) + 1  # Rows that are never written take no memory.
        if most * base > MAX_TABLE:
            raise PuzzleError(f"the dictionary's {most:,} letters are too many to index")
        self.table = np.zeros(most * base, np.int32)
        rows = self.table.reshape(most, base)
        self.back = np.zeros(most, np.int32)  # the state for the longest prefix that is left
        self.word = np.zeros(most, np.int32)  # 1 + the number of the word that is complete here
        self.finds = np.zeros(most, np.int32)  # how many words are complete here
        state = np.zeros(len(alive), np.intp)
        first = 0
        end = 1
        depth = 0
        while len(alive):  # One level of the trie a turn; the level above is rows first to end.
            depth += 1
            # Each distinct pair of a state and a next letter is an edge to a new state.
            keys = state * base + letters[at - depth]
            used = np.zeros((end - first) * base, bool)
            used[keys] = True
            edges = np.flatnonzero(used)
            level = self.table[first * base : end * base]
            new = slice(end, end + len(edges))
            # Where that letter led until now is where the new state falls back to.
            back = self.back[new] = level[edges] % len(self.table) // base
            level[edges] = np.arange(len(edges))
            state = level[keys]
            done = left == depth
            self.word[end + state[np.flatnonzero(done)]] = alive.compress(done) + 1
            self.finds[new] = self.finds[back] + (self.word[new] > 0)
            level[edges] = (np.arange(end, new.stop) - most * (self.finds[new] > 0)) * base
            # A new state starts out doing whatever its fall-back does.
            rows[:end].take(back, axis=0, out=rows[new], mode="clip")
            rest = np.flatnonzero(~done)
            alive, at, left, state = (each[rest] for each in (alive, at, left, state))
            first = end
            end = new.stop

    def spelt(self, points: NDArray[np.uint8 | np.uint32]) -> Digits:
        """The digits of each letter, along a new last axis."""
        return self.spellings.take(points, axis=0, mode="clip")

    def run(self, grid: Grid, ways: list[Direction]) -> Iterator[Pass]:
        """The cells where words start, for each direction; those along the rows come first."""
        cells = self.spelt(code_points("".join(grid.rows))).reshape(grid.height, grid.width, -1)
        if self.few and (found := self.run_sifted(cells[..., 0], ways)) is not None:
            yield from found
            return
        if across := [way for way in ways if not way.dr]:
            turned = np.ascontiguousarray(cells.swapaxes(0, 1))
            for way, cols, rows, states in self.run_down(turned, across):
                yield way, rows, cols, states
        if down := [way for way in ways if way.dr]:
            yield from self.run_down(cells, down)

    def run_sifted(self, cells: Digits, ways: list[Direction]) -> list[Pass] | None:
        """The same for a few words, reading only from the cells where their first letters stand.

        A word has one of a byte's bits in each sieve. Gives None if too many cells get through.
        """
        longest = max(map(len, self.few))
        width = cells.shape[1] + 1
        flat = bytearray(np.pad(cells, ((5, 5), (0, 1))).data)  # It translates faster than bytes.
        first = 5 * width
        size = len(cells) * width
        sieves = np.zeros((4, 256), np.uint8)
        for i, word in enumerate(sorted(self.few, key=len)):
            bit = 1 << i * 8 // len(self.few)
            sieves[len(word) :] |= bit
            sieves[range(len(word[:4])), word[:4]] |= bit
        sifted = [np.frombuffer(flat.translate(sieve.tobytes()), np.uint8) for sieve in sieves]
        letters = np.frombuffer(flat, np.uint8)
        found = []
        for way in ways:
            step = way.dr * width + way.dc
            layers = (each[first + n * step :][:size] for n, each in enumerate(sifted))
            at = np.flatnonzero(reduce(np.bitwise_and, layers) != 0) + first
            if len(at) * longest > size:
                return None
            state = np.zeros(len(at), np.int32)
            for n in reversed(range(longest)):
                state = self.table.take(state + letters.take(at + n * step, mode="clip"))
            rows, cols = np.divmod(at[state < 0] - first, width)
            line = cols - rows * way.dr * way.dc if way.dr else rows
            order = np.lexsort((rows * way.dr + cols * way.dc, line))
            states = state[state < 0][order] // self.base + len(self.back)
            found.append((way, rows[order] + 1, cols[order] + 1, states))
        return found

    def run_down(self, cells: Digits, ways: list[Direction]) -> Iterator[Pass]:
        """The same for directions that cross every row of `cells`, with each line's finds together.

        With a blank after each row, the cells of a line lie a fixed stride apart. Cut into rows
        of that stride, they stand in a column. The directions' columns go side by side on a board.
        """
        height = cells.shape[0]
        width = cells.shape[1] + 1
        slants = [way.dc * abs(way.dr) for way in ways]
        edges = [0, *accumulate(width - slant for slant in slants)]
        depth = height + height // (width - 1) + 2
        board = np.zeros((depth, self.digits, edges[-1]), np.uint8)
        flat = np.zeros((depth * (width + 1), self.digits), np.uint8)
        for way, (left, right) in zip(ways, pairwise(edges), strict=True):
            backwards = cells[:: -(way.dr or way.dc)]
            flat[: height * width].reshape(height, width, -1)[:, :-1] = backwards
            laid = flat[: depth * (right - left)].reshape(depth, right - left, -1)
            board[:, :, left:right] = laid.swapaxes(1, 2)
        found = self.walk(board, edges)
        for way, slant in zip(ways, slants, strict=True):
            hits, states = np.concatenate(found.pop(0), axis=1)[:, ::-1]
            line = hits - (width - slant) * (hits // width) + height
            order = line.astype(np.min_scalar_type(2 * height + width)).argsort(kind="stable")
            hits = hits[order]
            step = hits // width
            row = step + 1 if (way.dr or way.dc) < 0 else height - step
            yield way, row, hits - step * width + 1, states[order] // self.base + len(self.back)

    def walk(self, board: Digits, edges: list[int]) -> list[list[Numbers]]:
        """Read down every column. Between each two edges: the places of finds, and their states."""
        found: list[list[Numbers]] = [[] for _ in edges[1:]]
        state = np.zeros(edges[-1], np.int32)
        rows = BLOCK // edges[-1] + 1
        for top in range(0, len(board), rows):
            block = board[top : top + rows].astype(np.int32)
            for digits in block.reshape(-1, edges[-1]):  # Each row is replaced by its states.
                state = self.table.take(digits + state, None, digits, "wrap")
            for own, (left, right) in zip(found, pairwise(edges), strict=True):
                part = block[:, -1, left:right].ravel()
                # NumPy is three times as quick at this if over a tenth of the flags are set.
                flags = np.ones(part.size + (extra := part.size // 8 + 1), bool)
                np.less(part, 0, out=flags[:-extra])
                hits = np.flatnonzero(flags)[:-extra]
                own.append(np.array([hits + top * (right - left), part.take(hits)], np.int32))
        return found

    def words_at(self, states: Numbers) -> Numbers:
        """The numbers of the words that start at each of `states` in turn, shortest first."""
        at = self.finds[states].cumsum()
        numbers = np.zeros(at[-1], np.int32)
        while len(states):  # Each state's own word is the longest, and its fall-back has the rest.
            whole = self.word[states] > 0
            at = at - whole
            numbers[at[whole]] = self.word[states[whole]] - 1
            more = self.finds[states] > whole
            at = at[more]
            states = self.back[states[more]]
        return numbers
