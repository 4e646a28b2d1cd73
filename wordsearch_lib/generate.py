"""Make a puzzle, and have the solver verify it."""

import codecs
import math
import re
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from random import Random

from .direction import Direction
from .grid import Grid, Puzzle, PuzzleError, strings
from .layout import Layout, Unwanted
from .letters import composed, fold, spelling
from .search import find

LEVELS = {"easy": "E S", "medium": "E S SE NE", "hard": "NW N NE W E SW S SE"}
MAX_SIDE, MAX_WORDS = 100, 500
EFFORT = 8000  # words placed, over all attempts at one size: a count, so that a seed is repeatable
RUDE = Path(__file__).with_name("rude.rot13")  # in ROT13, so that nobody reads it by accident


def make_puzzle(
    words: Iterable[str],
    *,
    size: tuple[int, int] | None = None,
    directions: str | Iterable[Direction] = "medium",
    upper: bool = False,
    message: str = "",
    title: str = "",
    seed: int | None = None,
) -> Puzzle:
    """A puzzle that holds each word once. The leftover letters begin with `message`.

    `directions` is "easy", "medium", "hard", or names such as "E,S,NW". A word that lies inside
    another listed word is found there, and so once for each such word.
    """
    listed = list(dict.fromkeys(word.strip() for word in strings(words, "the words")))
    if not 1 <= len(listed) <= MAX_WORDS:
        raise PuzzleError(f"a puzzle takes from 1 to {MAX_WORDS} words, not {len(listed):,}")
    for word in listed:
        if not spelling(word).isalnum() or len(spelling(word)) > MAX_SIDE:
            raise PuzzleError(f"{word[:40]!r} must be from 1 to {MAX_SIDE} letters or digits")
    if size and not (
        len(size) == 2 and all(isinstance(n, int) and 1 <= n <= MAX_SIDE for n in size)
    ):
        raise PuzzleError(f"the size must be rows and columns from 1 to {MAX_SIDE}, not {size}")
    hidden = "".join(filter(str.isalnum, composed(message)))
    seed = Random().randrange(10**6) if seed is None else seed
    attempt = partial(arrange, listed, named_directions(directions), hidden, seed)
    grid, left_out = attempt(*size, EFFORT) if size else (None, "")
    if not grid:
        letters = [len(spelling(word)) for word in listed]
        needed = math.isqrt(sum(letters) + len(hidden) - 1) + 1
        roomy = needed if hidden or size else min(math.ceil(needed * 1.25), max(needed + 1, 20))
        side = min(max(roomy, *letters, min(size or [0])), MAX_SIDE)
        while side <= MAX_SIDE:
            larger = max(side, size[0] if size else 0), max(side, size[1] if size else 0)
            if (found := attempt(*larger, EFFORT // 8))[0]:
                break
            side = min(side + 1 + side // 20, MAX_SIDE) if side < MAX_SIDE else side + 1
        else:
            raise PuzzleError(f"no room was found for {found[1]}, even in {MAX_SIDE}x{MAX_SIDE}")
        if size:
            advice = f"{larger[0]}x{larger[1]} will do, with seed {seed}"
            raise PuzzleError(f"no room was found for {left_out} in {size[0]}x{size[1]}; {advice}")
        grid = found[0]
    assert grid is not None
    if upper:
        grid = Grid(
            "".join(c.upper() if len(c.upper()) == 1 else c for c in row) for row in grid.rows
        )
    return Puzzle(grid, tuple(listed), title)


def parse_size(text: str) -> tuple[int, int]:
    """The rows and columns in "10x12", or in "10" for a square."""
    found = re.fullmatch(r"\s*([0-9]{1,6})(?:\s*[xX×]\s*([0-9]{1,6}))?\s*", text)
    if not found:
        raise PuzzleError(f"the size must be rows and columns, such as 10x12, not {text!r}")
    return int(found[1]), int(found[2] or found[1])


def named_directions(directions: str | Iterable[Direction]) -> list[Direction]:
    """The directions that a level or some names stand for."""
    if isinstance(directions, str):
        names = LEVELS.get(directions.lower(), directions).upper().replace(",", " ").split()
    else:
        names = [way.name if isinstance(way, Direction) else str(way) for way in directions]
    if not names or not set(names) <= set(Direction.__members__):
        raise PuzzleError(
            f"the directions must be easy, medium, hard, or some of {LEVELS['hard']}; "
            f"not {directions!r}"
        )
    return [way for way in Direction if way.name in names]


def arrange(
    listed: list[str],
    ways: list[Direction],
    message: str,
    seed: int,
    height: int,
    width: int,
    effort: int,
) -> tuple[Grid | None, str]:
    """A verified grid, or else what was left out of the best attempt."""
    given = {fold(spelling(word)): word for word in listed}
    both_ways = all((-way.dr, -way.dc) in [w.value for w in ways] for way in ways)
    queue: list[str] = []
    for word in sorted(given, key=len, reverse=True):
        if not any(word in other or (both_ways and word[::-1] in other) for other in queue):
            queue.append(word)
    own = "".join(given)
    rude = fold(codecs.decode(RUDE.read_text(encoding="utf-8"), "rot13")).split()
    # Words of very few letters leave no safe filler of their own, so their neighbours stand by.
    near = (chr(ord(c) + i) for i in (1, -1, 2, -2, 3, -3, 4, -4) for c in dict.fromkeys(own))
    spare = "".join(c for c in near if c.isalnum() and fold(c) == c)
    plain = {
        ord(c): fold(c, ignore_accents=True) for c in own + spare + fold(message) + "".join(rude)
    }
    unwanted, rng, fewest = Unwanted([*given, *rude], plain), Random(seed), queue + [""]
    ways = [way for way in ways if (height > 1 or not way.dr) and (width > 1 or not way.dc)] or ways
    for turn in range(max(effort // (len(queue) + height * width // 40), 2)):
        layout = Layout(height, width, unwanted, rng)
        left = [word for word in queue if not layout.place(word, ways, snug=turn > 2)]
        if not left and layout.fill(fold(message), own, spare):
            for word, cells in layout.places.items():  # Turkish ı matches i, but must look right.
                layout.letters.update(
                    p for p in zip(cells, spelling(given[word]), strict=True) if p[1] == "ı"
                )
            letters = "".join(layout.letters[cell] for cell in layout.cells)
            grid = Grid(letters[i : i + width] for i in range(0, len(letters), width))
            if is_sound(grid, layout, list(given)):
                return grid, ""
        fewest = min(fewest, left, key=len)
        queue = left + [word for word in queue if word not in left]  # The awkward ones go first.
    names = ", ".join(repr(given[word]) for word in fewest)
    return None, names or (
        "a message that spells no listed word" if message else "filler that spells no word twice"
    )


def is_sound(grid: Grid, layout: Layout, words: list[str]) -> bool:
    """Whether the solver finds every word, and only where it, or a word that holds it, was put."""
    for word in words:
        homes = [
            set(cells)
            for host, cells in layout.places.items()
            if word in host or word[::-1] in host
        ]
        found = [{(r - 1) * layout.stride + c - 1 for r, c in m.cells} for m in find(grid, word)]
        if not found or not all(any(cells <= home for home in homes) for cells in found):
            return False
    return True
