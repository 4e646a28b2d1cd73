"""Lesson 4's widgets: a window that slides along a line, and a scan of a whole grid."""

from collections.abc import Collection, Iterable

import ipywidgets

from labtutor.show.controls import NARROW, player, slider

from ..direction import Direction
from ..errors import count
from ..grid import AnyGrid, Grid
from ..scanning.dictionary import STRAIGHT, Dictionary, scan
from ..search import Match
from .arrows import MAX_ARROWS, arrows, mark, styles
from .explorer import puzzle_chooser
from .panel import Panel, switches

LONGEST = 15  # words with arrows, when no one word is chosen
THE_LONGEST = f"(the {LONGEST} longest)"
MAX_LISTED = 20_000


def explore_window(line: str, dictionary: Collection[str]) -> ipywidgets.Box:
    """Step through every lookup that scanning `line` takes."""
    grid = Grid([line[:40]])
    n = min(len(line), 40)
    windows = [(start, end) for start in range(n) for end in range(start + 3, n + 1)]
    *buttons, position = player(max(len(windows), 1))
    panel = Panel([*buttons, position])

    def update() -> None:
        if not windows:
            return panel._fail("A line needs three letters to hold a word.")
        start, end = windows[position.value - 1]
        so_far = [line[i:j] for i, j in windows[: position.value] if line[i:j] in dictionary]
        piece = line[start:end]
        hit = [Match(piece, 1, start + 1, Direction.E)] if piece in dictionary else []
        window = [mark((1, i + 1)) for i in range(start, end)]
        panel._draw(grid, [*window, *arrows(hit, styles(hit))])
        return panel._say(
            [
                f"Lookup {position.value} of {len(windows)}: start is {start}, end is {end}",
                f"line[{start}:{end}] is {piece!r}: {'a word!' if hit else 'not a word'}",
                f"Found so far: {so_far}",
            ]
        )

    return panel._follow(update, position)


def explore_scan(puzzle: AnyGrid, words: Iterable[str]) -> ipywidgets.Box:
    """Every word in a puzzle. Hundreds of arrows would hide the grid, so a menu picks which."""
    puzzles, chooser = puzzle_chooser(puzzle)
    dictionary = Dictionary(words)
    least = slider("Shortest", 3, 1, 10)
    menu = ipywidgets.Dropdown(description="Arrows for", style=NARROW)
    ways = switches(Direction.__members__, on=[way.name for way in STRAIGHT])
    panel = Panel([chooser, least, menu], ways)

    shown: dict[str, str] = {}

    def update() -> None:
        if shown.get("busy"):
            return
        grid = puzzles[chooser.value].grid
        allowed = [Direction[way.description] for way in ways if way.value]
        found = scan(grid, dictionary, directions=allowed, min_length=least.value)
        listed = found[:MAX_LISTED]
        by_length = sorted({match.word for match in listed}, key=lambda word: (-len(word), word))
        # The chosen word stays chosen while its puzzle does, even if it is now hidden.
        kept = [menu.value] if menu.index and shown.get("puzzle") == chooser.value else []
        shown["puzzle"] = chooser.value
        options = (THE_LONGEST, *dict.fromkeys(by_length + kept))
        if menu.options != options:
            shown["busy"] = "yes"  # Each of the next two lines calls this function again.
            menu.options = options
            menu.value = (kept or options)[0]
            del shown["busy"]
        chosen = [menu.value] if menu.index else by_length[:LONGEST]
        drawn = [match for match in listed if match.word in chosen][:MAX_ARROWS]
        word_styles = styles(drawn)
        panel._draw(grid, arrows(drawn, word_styles))
        rest = [str(match) for match in listed if match.word not in chosen]
        lines = [f"{count(len(found), 'find')}.", *map(str, drawn)]
        lines += [f"{word} is hidden by these settings." for word in kept if not drawn]
        lines += ["Not drawn:", *rest] if rest else []
        panel._say(lines, [None, *(word_styles[match.word] for match in drawn)])

    return panel._follow(update, chooser, least, menu, *ways)
