"""Turn output lines, such as a learner's function returns, back into arrows and marked cells."""

import re
from collections.abc import Iterable

from ..direction import Direction
from ..grid import Cell
from ..letters import spelling
from ..search import Match

FOUND = re.compile(r"(.{1,200}) at (\d{1,4}),(\d{1,4}) (N[EW]?|S[EW]?|E|W)")
MIGHT_START = re.compile(r".* might start at (\d{1,4}),(\d{1,4})")


def match_in(line: object) -> Match | None:
    """The match that a line such as "pie at 4,5 NW" describes."""
    if isinstance(line, Match):
        return line
    found = FOUND.fullmatch(line) if isinstance(line, str) else None
    if not found or not spelling(found[1]):
        return None
    return Match(found[1], int(found[2]), int(found[3]), Direction[found[4]])


def cells_in(lines: Iterable[object]) -> list[Cell]:
    """The cells among `lines`, as `(4, 5)` or as "pie might start at 4,5"."""
    cells = []
    for line in lines:
        match line:
            case (int(row), int(col)):
                cells.append((row, col))
            case str() if found := MIGHT_START.fullmatch(line):
                cells.append((int(found[1]), int(found[2])))
    return cells
