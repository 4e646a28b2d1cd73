"""Find every dictionary word in a grid: the second assignment."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache, partial
from typing import TYPE_CHECKING, Any

from .direction import Direction
from .grid import AnyGrid, PuzzleError, as_grid, count, strings
from .letters import composed
from .search import Match

if TYPE_CHECKING:
    from .automaton import Automaton

PASSES = [Direction[name] for name in ("E", "W", "S", "N", "SE", "NW", "SW", "NE")]
STRAIGHT = tuple(PASSES[:4])
MAX_FINDS = 30_000_000


class Dictionary:
    """Words for `scan`, which keep their index from one scan to the next."""

    def __init__(self, words: Iterable[str]) -> None:
        from .automaton import Automaton  # Only scanning waits for NumPy to load.

        self._words = strings(words, "the words")
        if not all(map(str.isascii, self._words)):
            self._words = list(map(composed, self._words))
        self._longest = max(map(len, self._words), default=0)
        self._automaton = lru_cache(maxsize=4)(partial(Automaton, self._words))


def scan(
    grid: AnyGrid,
    words: Iterable[str] | Dictionary,
    *,
    directions: Iterable[Direction] = STRAIGHT,
    min_length: int = 3,
) -> Sequence[Match]:
    """Every occurrence of every word, in lower case and in the second assignment's order.

    The passes go E, W, S, N, SE, NW, SW, NE. Within a pass, rows go from the top, and columns and
    diagonals from the left. Within a line as it is read, words go by start and then by length.
    """
    grid = as_grid(grid)
    ways = [directions] if isinstance(directions, Direction) else list(directions)
    if not all(isinstance(way, Direction) for way in ways):
        raise PuzzleError("directions must be a list such as [Direction.E, Direction.SE]")
    if not isinstance(min_length, int) or min_length < 1:
        raise PuzzleError(f"min_length must be a whole number from 1 up, not {min_length!r}")
    known = words if isinstance(words, Dictionary) else Dictionary(words)
    automaton = known._automaton(min_length, min(known._longest, max(grid.height, grid.width)))
    passes, total = [], 0
    for way, rows, cols, states in automaton.run(grid, sorted(set(ways), key=PASSES.index)):
        ends = automaton.finds.take(states).cumsum() + total  # the finds up to each cell
        total = int(ends[-1]) if len(ends) else total
        if total > MAX_FINDS:
            raise PuzzleError(
                f"there are more finds than the limit of {MAX_FINDS:,}. Scan a smaller grid, in "
                "fewer directions, or for longer words."
            )
        if len(ends):
            passes.append((way, rows, cols, states, ends))
    return Finds(known._words, automaton, passes, total)


class Finds(Sequence[Match]):
    """The result of a scan. It keeps arrays, and makes each Match only when it is asked for."""

    def __init__(self, words: list[str], automaton: "Automaton", passes: list[Any], total: int):
        self._passes, self._total = passes, total
        self._words_at = cache(
            lambda state: [(words[n].lower(), len(words[n])) for n in automaton.words_at(state)]
        )

    def __len__(self) -> int:
        return self._total

    def __getitem__(self, index: Any) -> Any:
        chosen = range(self._total)[index]
        if isinstance(chosen, range):
            return [self[i] for i in chosen]
        way, rows, cols, states, ends = next(p for p in self._passes if chosen < p[-1][-1])
        i = ends.searchsorted(chosen, side="right")
        word, length = self._words_at(int(states[i]))[chosen - ends[i]]
        return Match(word, int(rows[i]), int(cols[i]), way, length)

    def __iter__(self) -> Iterator[Match]:
        for way, *arrays, _ in self._passes:
            for row, col, state in zip(*(array.data for array in arrays), strict=True):
                for word, length in self._words_at(state):
                    yield Match(word, row, col, way, length)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Finds | list) and len(self) == len(other) and [*self] == [*other]

    def __repr__(self) -> str:
        first = ", ".join(map(str, self[:5])) + (", ..." if len(self) > 5 else "")
        return f"<{count(len(self), 'find')}: {first}>" if first else "<no finds>"
