"""A puzzle that tells of each cell that is read from it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from ..grid import Cell


@dataclass(frozen=True)
class Read:
    """One look at the puzzle."""

    asked: tuple[int, ...]  # the indexes as they were given, which may be negative or too large
    cell: Cell | None = None  # the cell that they led to, if any
    letter: object = None  # what it held then


Note = Callable[[Read], None]


class Row(list[str]):
    """A row of the puzzle, or a slice of one, that tells `note` of every read."""

    def __init__(self, letters: Iterable[str], row: int, cols: range, note: Note) -> None:
        super().__init__(letters)
        self.row = row
        self.cols = cols
        self.note = note
        self.asked = row  # the index by which the row was last fetched

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return Row(super().__getitem__(index), self.row, self.cols[index], self.note)
        if isinstance(index, int):
            col = self.cols[index] if -len(self.cols) <= index < len(self.cols) else None
            asked = index if col is None or index < 0 else col
            if col is None:
                self.note(Read((self.asked, asked)))
            else:
                self.note(Read((self.asked, asked), (self.row, col), super().__getitem__(index)))
        return super().__getitem__(index)

    def __iter__(self) -> Iterator[str]:
        return (self[i] for i in range(len(self)))

    def __contains__(self, letter: object) -> bool:
        return any(each == letter for each in self)

    def index(self, *args: Any) -> int:
        return list(self).index(*args)

    def count(self, letter: str) -> int:
        return list(self).count(letter)


class Rows(list[Any]):
    """The puzzle, which lets each row know the index that it was fetched by."""

    def __init__(self, rows: Iterable[Row], note: Note) -> None:
        super().__init__(rows)
        self.note = note

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, int) and not -len(self) <= index < len(self):
            self.note(Read((index,)))
        found = super().__getitem__(index)
        if isinstance(found, Row):
            found.asked = index if index < 0 else found.row
        return Rows(found, self.note) if isinstance(index, slice) else found

    def __iter__(self) -> Iterator[Any]:
        return (self[i] for i in range(len(self)))


def watched(puzzle: list[list[str]], note: Note) -> Rows:
    """A copy of `puzzle` that tells `note` of every read."""
    return Rows((Row(row, r, range(len(row)), note) for r, row in enumerate(puzzle)), note)
