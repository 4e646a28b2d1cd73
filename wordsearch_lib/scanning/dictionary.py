"""Find every dictionary word in a grid: the second assignment."""

import gc
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import chain, repeat, starmap
from typing import TYPE_CHECKING, Any

from ..direction import Direction
from ..errors import PuzzleError, count
from ..grid import AnyGrid, as_grid
from ..search import MAX_FINDS, Match

if TYPE_CHECKING:
    from .automaton import Automaton, Words

PASSES = [Direction[name] for name in ("E", "W", "S", "N", "SE", "NW", "SW", "NE")]
STRAIGHT = tuple(PASSES[:4])
CHUNK = 50_000  # cells whose finds are listed at once


class Dictionary:
    """Words for `scan`, which keep their index from one scan to the next."""

    def __init__(self, words: Iterable[str]) -> None:
        from .automaton import Automaton, Words  # Only scanning waits for NumPy to load.

        self._words = Words(words)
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
    longest = min(known._words.longest, max(grid.height, grid.width))
    if known is words or len(known._words.words) * 3 < grid.height * grid.width:
        automaton = known._automaton(min_length, longest)
    else:  # Most of the words cannot be in so small a grid, and the index is needed only once.
        automaton = known._automaton.__wrapped__(min_length, longest, grid)
    passes = []
    total = 0
    for way, rows, cols, states in automaton.run(grid, sorted(set(ways), key=PASSES.index)):
        total += int(automaton.finds.take(states).sum())
        if total > MAX_FINDS:
            raise PuzzleError(
                f"there are more finds than the limit of {MAX_FINDS:,}. Scan a smaller grid, in "
                "fewer directions, or for longer words."
            )
        passes.append((way, rows, cols, states, total))
    return Finds(known._words, automaton, passes, total)


def matches_of(way: Direction, words: list[str], *numbers: Iterable[int]) -> list[Match]:
    """Many matches, filled in a field at a time. That is several times as fast as `Match(...)`."""
    was_on = gc.isenabled()
    gc.disable()  # Looking for cycles, over and over, would take longer than all the rest.
    made = list(map(object.__new__, repeat(Match, len(words))))
    if was_on:
        gc.enable()
    fields = ("direction", "word", "row", "col", "length")
    for name, values in zip(fields, (repeat(way), words, *numbers), strict=True):
        deque(map(getattr(Match, name).__set__, made, values), maxlen=0)
    return made


class Finds(Sequence[Match]):
    """The result of a scan. It keeps arrays, and makes each Match only when it is asked for."""

    def __init__(self, words: "Words", automaton: "Automaton", passes: list[Any], total: int):
        self._words = words
        self._automaton = automaton
        self._passes = passes
        self._total = total
        self._ends: dict[Direction, Any] = {}  # for each cell of a pass, the finds up to its last

    def __len__(self) -> int:
        return self._total

    def __getitem__(self, index: Any) -> Any:
        chosen = range(self._total)[index]
        if isinstance(chosen, range):
            return [self[i] for i in chosen]
        way, rows, cols, states, total = next(p for p in self._passes if chosen < p[-1])
        if (ends := self._ends.get(way)) is None:
            times = self._automaton.finds.take(states)
            ends = self._ends[way] = times.cumsum() + (total - times.sum())
        i = ends.searchsorted(chosen, side="right")
        word = self._words.words[self._automaton.words_at(states[i : i + 1])[chosen - ends[i]]]
        return Match(word.lower(), int(rows[i]), int(cols[i]), way, len(word))

    def _columns(self) -> Iterator[tuple[Direction, list[str], Any, Any, Iterable[int]]]:
        """The finds a stretch at a time: their direction, words, rows, columns and lengths."""
        index = self._automaton
        for way, rows, cols, states, _ in self._passes:
            for part in (slice(i, i + CHUNK) for i in range(0, len(states), CHUNK)):
                times = index.finds[states[part]]
                numbers = index.words_at(states[part])
                words = self._words.lower[numbers]
                lengths = self._words.lengths[numbers]
                places = rows[part].repeat(times).data, cols[part].repeat(times).data
                yield way, words.tolist(), *places, lengths.data

    def __iter__(self) -> Iterator[Match]:
        return chain.from_iterable(starmap(matches_of, self._columns()))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Finds | list) and len(self) == len(other) and [*self] == [*other]

    def __repr__(self) -> str:
        first = ", ".join(map(str, self[:5])) + (", ..." if len(self) > 5 else "")
        return f"<{count(len(self), 'find')}: {first}>" if first else "<no finds>"
