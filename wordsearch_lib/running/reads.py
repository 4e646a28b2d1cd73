"""Record each cell of the puzzle that a learner's function reads, and the line that read it."""

import sys
from collections import ChainMap
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import takewhile
from traceback import walk_stack
from types import CodeType, FrameType
from typing import Any

from ..grid import Cell
from .errors import variables
from .guard import Run, is_learners, run
from .source import cell_of

MAX_STEPS = 2000

Place = tuple[CodeType, int]  # a function, and a line of it


@dataclass(frozen=True)
class Step:
    """One read, or one arrival at the blamed line."""

    asked: tuple[int, ...]  # the indexes as they were given, which may be negative or too large
    cell: Cell | None  # the cell that they led to, if any
    places: list[Place]  # the line that made the read, then the line that called that, and so on
    variables: dict[str, str]


Note = Callable[[tuple[int, ...], Cell | None], None]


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

    def __init__(self, rows: Iterable[Row], note: Note) -> None:
        super().__init__(rows)
        self.note = note

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, int) and not -len(self) <= index < len(self):
            self.note((index,), None)
        found = super().__getitem__(index)
        if isinstance(found, Row):
            found.asked = index if index < 0 else found.row
        return Rows(found, self.note) if isinstance(index, slice) else found

    def __iter__(self) -> Iterator[Any]:
        return (self[i] for i in range(len(self)))


def record(
    function: Callable[..., Any], args: Sequence[Any], at: int, blamed: tuple[str, int] = ("", 0)
) -> tuple[Run, list[Step], int]:
    """Call `function`, whose argument `at` is the puzzle. One step past the limit marks a cut.

    Last comes the index of the first step on the `blamed` function and line.
    """
    steps: list[Step] = []
    shift = cache(lambda code: cell_of(code)[1])

    def is_blamed(code: CodeType, line: int) -> bool:
        return code.co_name == blamed[0] and (line or 0) + shift(code) == blamed[1]

    def note(asked: tuple[int, ...], cell: Cell | None) -> None:
        if len(steps) > MAX_STEPS:
            return
        stack = takewhile(lambda at: at[0].f_code is not run.__code__, walk_stack(sys._getframe()))
        # A read by an imported function counts as a read by the learner's line that called it.
        outside = [(frame, line) for frame, line in stack if frame.f_code.co_filename != __file__]
        own = [(frame, line) for frame, line in outside if is_learners(frame.f_code)] or outside
        # A comprehension has a frame of its own, inside its function's.
        named = [i for i, (frame, _) in enumerate(own) if frame.f_code.co_name[0] != "<"] or [0]
        seen = ChainMap(*(variables(frame) for frame, _ in own[: named[0] + 1]))
        places = [(own[i][0].f_code, own[i if i > named[0] else 0][1]) for i in named]
        if steps and not steps[-1].asked and steps[-1].places[0] in places and asked:
            steps.pop()  # The blamed line has a read to show for itself.
        steps.append(Step(asked, cell, places, dict(seen)))

    def spy(frame: FrameType) -> None:
        if is_blamed(frame.f_code, frame.f_lineno):
            note((), None)

    puzzle = Rows((Row(row, r, range(len(row)), note) for r, row in enumerate(args[at])), note)
    result = run(function, [*args[:at], puzzle, *args[at + 1 :]], spy=spy if blamed[1] else None)
    first = (i for i, step in enumerate(steps) if any(is_blamed(*each) for each in step.places))
    return result, steps.copy(), next(first, 0)  # Showing the result may read the puzzle again.
