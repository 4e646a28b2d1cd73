"""What each argument of a case is, and so how the case can be made smaller.

An argument's kind is the exercise's own word for it, or else comes from its value:

    puzzle       a list of lists of letters, with "=" all round
    letters      the same, with no border
    words        a list or set of strings, of which any may be left out
    rows, line   a grid as a list of strings, or as its one row
    text         the text of a grid file, size first
    word         a string that may lose letters
    dictionary   words, or their text, that a result names with no place
    row, col     a cell of the grid, counted from 1
    start        a column, counted from 0
    number       a whole number, which may be a position in another argument
    constant     a string, or whatever else stays as it is while the others shrink
    fixed        anything else. It may depend on the other arguments, so they stay as they are.
"""

import copy
import pickle
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest
from typing import Any

from ..files.shipped import scratch_file
from ..grid import BORDER, Grid

GRIDS = ("puzzle", "letters", "rows", "line", "text")


class File(str):
    """In a case, the text of a file. The function is given the name of a file that holds it."""


def kind_of(value: Any) -> str:
    """What a value shows itself to be."""
    if isinstance(value, str | int):
        return "constant" if isinstance(value, str) else "number"
    if type(value) in (list, set) and all(isinstance(item, str) for item in value):
        return "words"
    if type(value) is list and all(type(row) is list and row for row in value):
        cells = [cell for row in value for cell in row]
        if len({*map(len, value)}) == 1 and all(type(c) is str and len(c) == 1 for c in cells):
            edge = {*value[0], *value[-1], *(row[end] for row in value for end in (0, -1))}
            has_inside = min(len(value), len(value[0])) > 2
            return "puzzle" if edge == {BORDER} and has_inside else "letters"
    return "fixed"


@dataclass(frozen=True)
class Case:
    """The arguments of one call, and their kinds."""

    values: tuple[Any, ...]
    kinds: tuple[str, ...]

    @classmethod
    def of(cls, values: Sequence[Any], said: str) -> "Case":
        """`said` has the exercise's words for the first arguments."""
        kinds = [word or kind_of(value) for value, word in zip_longest(values, said.split())]
        if sum(kind in (*GRIDS, "words") for kind in kinds[len(said.split()) :]) > 1:
            kinds.append("fixed")  # Two lists may have to match, as a grid and its words do.
        return cls(tuple(values), tuple(kinds))

    def get(self, kind: str, default: Any = None) -> Any:
        """The first argument of this kind."""
        return self.values[self.kinds.index(kind)] if kind in self.kinds else default

    def having(self, **by_kind: Any) -> "Case":
        """The same case, with other values for some kinds."""
        return Case(tuple(map(by_kind.get, self.kinds, self.values)), self.kinds)

    def fresh(self) -> list[Any]:
        """The arguments for one call, which shares them with no other."""
        return [scratch_file(v) if isinstance(v, File) else copied(v) for v in self.values]

    @property
    def grid(self) -> Grid | None:
        """The grid that the case is about, if it has one."""
        kind = next((kind for kind in self.kinds if kind in GRIDS), "")
        value = self.get(kind, [])
        try:
            if kind == "text":
                height, width, *values = value.split()
                letters, step = "".join(values), int(width)
                grid = Grid([letters[i : i + step] for i in range(0, len(letters), step)])
                return grid if grid.height == int(height) else None
            rows = [row[1:-1] for row in value[1:-1]] if kind == "puzzle" else value
            return Grid([value] if kind == "line" else ["".join(row) for row in rows])
        except ValueError:
            return None

    def with_grid(self, rows: list[str]) -> "Case":
        """The same case on another grid."""
        old = self.get("text", "")
        gap = " " if any(" " in line for line in old.splitlines()[2:]) else ""
        size = f"{len(rows)}{' ' if ' ' in old[:3] else chr(10)}{len(rows[0])}"
        text = type(old)("".join(f"{line}\n" for line in [size, *map(gap.join, rows)]))
        puzzle, letters = Grid(rows).bordered(), list(map(list, rows))
        return self.having(puzzle=puzzle, letters=letters, rows=rows, line=rows[0], text=text)

    @cached_property
    def size(self) -> tuple[bool, int]:
        """For putting cases in order. Those with no grid, or a word of one letter, come last."""
        words = [self.get("word")] if "word" in self.kinds else self.get("words", ["any"])
        return not self.grid or min(map(len, words), default=0) < 2, len(repr(self.values))

    def smaller(self) -> Iterator["Case"]:
        """Cases that are like this one, with something taken out."""
        if "fixed" in self.kinds:
            return
        numbers = [v for v, kind in zip(self.values, self.kinds, strict=False) if kind == "number"]
        kept = max((abs(number) + 1 for number in numbers), default=0)
        for kind in ("words", "dictionary"):
            whole = self.get(kind, [])
            items = whole.splitlines(True) if isinstance(whole, str) else whole
            for _, _, rest in cuts(sorted(items) if isinstance(whole, set) else items, kept):
                less = "".join(rest) if isinstance(whole, str) else rest
                yield self.having(**{kind: type(whole)(less)})
        if grid := self.grid:
            row, col = self.get("row", 0), self.get("col", self.get("start", -1) + 1)
            for i, j, rows in cuts(list(grid.rows), kept):
                if not i < row <= j:  # The cell that the call is about must stay.
                    yield self.with_grid(rows).having(row=row - (j - i) if row > j else row)
            for i, j, _ in cuts(grid.rows[0], kept):
                if not i < col <= j:
                    moved = col - (j - i) if col > j else col
                    narrow = self.with_grid([letters[:i] + letters[j:] for letters in grid.rows])
                    yield narrow.having(col=moved, start=moved - 1)
        if len(word := self.get("word", "")) > 2:
            yield from (self.having(word=word[:i] + word[i + 1 :]) for i in range(len(word))[::-1])


def copied(value: Any) -> Any:
    """A deep copy. For plain data, pickle makes one many times faster."""
    try:
        return pickle.loads(pickle.dumps(value))
    except (pickle.PickleError, AttributeError, TypeError):
        return copy.deepcopy(value)


def cuts(items: Any, kept: int) -> Iterator[tuple[int, int, Any]]:
    """Stretches to cut out, large ones first, with what is left. The first `kept` items stay."""
    widths = (w for w in (len(items) // 2, len(items) // 4, 1) if 0 < w < len(items))
    spans = ((i, min(i + w, len(items))) for w in widths for i in range(kept, len(items), w))
    return ((i, j, items[:i] + items[j:]) for i, j in dict.fromkeys(spans))
