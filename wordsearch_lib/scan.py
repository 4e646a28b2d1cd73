"""Find every dictionary word in a grid: the second assignment."""

from collections.abc import Iterable, Sequence

from .direction import Direction
from .grid import UNUSED, Grid, strings
from .letters import composed, fold
from .search import Line, Match, all_lines

PASSES = [Direction[name] for name in ("E", "W", "S", "N", "SE", "NW", "SW", "NE")]
STRAIGHT = tuple(PASSES[:4])


class Dictionary:
    """Words made ready for `scan`."""

    def __init__(self, words: Iterable[str]) -> None:
        self._words = {fold(composed(w)): w.lower() for w in strings(words, "the words")}


def scan(
    grid: Grid,
    words: Iterable[str] | Dictionary,
    *,
    directions: Iterable[Direction] = STRAIGHT,
    min_length: int = 3,
) -> Sequence[Match]:
    """Every occurrence of every word, in the second assignment's order."""
    known = (words if isinstance(words, Dictionary) else Dictionary(words))._words
    wanted = set(directions)
    lines = [line for line in all_lines(grid, False) if line[2] in wanted]
    lines.sort(key=line_order)
    return [
        Match(known[text[i:j]], row + i * way.dr, col + i * way.dc, way, j - i)
        for row, col, way, text in lines
        for i in range(len(text))
        for j in range(i + min_length, len(text) + 1)
        if text[i:j] in known and UNUSED not in text[i:j]
    ]


def line_order(line: Line) -> tuple[int, int]:
    """Pass by pass; rows from the top, and columns and diagonals from the left."""
    row, col, way, _ = line
    return PASSES.index(way), col - row * way.dr * way.dc if way.dr else row
