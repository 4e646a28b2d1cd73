"""Record each cell of the puzzle that a learner's function reads, and the line that read it."""

import linecache
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from traceback import walk_stack
from types import CodeType
from typing import Any

from ..grid import Cell
from .errors import variables
from .guard import Run, is_learners, run

MAX_STEPS = 2000


@dataclass(frozen=True)
class Step:
    """One read."""

    asked: Cell  # the two indexes as they were given, which may be negative or too large
    cell: Cell | None  # the cell that they led to, if any
    code: CodeType
    line: int
    variables: dict[str, str]

    @property
    def source(self) -> dict[int, str]:
        """The lines of the function that made the read, by number."""
        first = self.code.co_firstlineno
        last = max([self.line, *(number for _, _, number in self.code.co_lines() if number)])
        lines = linecache.getlines(self.code.co_filename)[first - 1 : last]
        return {number: line.rstrip() for number, line in enumerate(lines, first)}


Note = Callable[[Cell, Cell | None], None]


class Row(list[str]):
    """A row of the puzzle, or a slice of one, that tells `note` of every read."""

    def __init__(self, letters: Iterable[str], row: int, cols: range, note: Note) -> None:
        super().__init__(letters)
        self.row, self.cols, self.note = row, cols, note
        self.asked = row  # the index by which the row was last fetched

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return Row(super().__getitem__(index), self.row, self.cols[index], self.note)
        if isinstance(index, int):
            col = self.cols[index] if -len(self.cols) <= index < len(self.cols) else None
            asked = index if col is None or index < 0 else col
            self.note((self.asked, asked), None if col is None else (self.row, col))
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

    def __getitem__(self, index: Any) -> Any:
        found = super().__getitem__(index)
        if isinstance(found, Row):
            found.asked = index if index < 0 else found.row
        return Rows(found) if isinstance(index, slice) else found

    def __iter__(self) -> Iterator[Any]:
        return (self[i] for i in range(len(self)))


def record(function: Callable[..., Any], args: Sequence[Any], at: int) -> tuple[Run, list[Step]]:
    """Call `function`, whose argument `at` is the puzzle. One step past the limit marks a cut."""
    steps: list[Step] = []

    def note(asked: Cell, cell: Cell | None) -> None:
        if len(steps) > MAX_STEPS:
            return
        stack = []
        for frame, line in walk_stack(sys._getframe(1)):
            if frame.f_code is run.__code__:
                break
            if frame.f_code.co_filename != __file__:
                stack.append((frame, line))
        # A read by an imported function counts as a read by the learner's line that called it.
        stack = [(frame, line) for frame, line in stack if is_learners(frame.f_code)] or stack
        seen: dict[str, str] = {}
        for frame, _ in stack:  # A comprehension has a frame of its own, inside its function's.
            seen = variables(frame) | seen
            if not frame.f_code.co_name.startswith("<") or frame is stack[-1][0]:
                steps.append(Step(asked, cell, frame.f_code, stack[0][1], seen))
                return

    spy = Rows(Row(row, r, range(len(row)), note) for r, row in enumerate(args[at]))
    result = run(function, [*args[:at], spy, *args[at + 1 :]])
    return result, steps.copy()  # Showing the result may read the puzzle again.
