"""The playground's maker: type words, and get a puzzle, its key and a worksheet."""

import re
from typing import Any

import ipywidgets

from labtutor.show.controls import NARROW
from labtutor.show.memory import remember

from ..errors import PuzzleError, count
from ..files.boxes import typed_words
from ..files.entries import MARKER
from ..files.save import puzzle_text
from ..grid import Puzzle
from ..making.generate import LEVELS, make_puzzle, parse_size
from ..search import find
from .drawing import PAPERS
from .explorer import show_lines
from .panel import Panel, switches
from .save_button import notice, saver

MAX_LISTED = 500  # words


def split_words(text: str) -> list[str]:
    """A box's words, split at spaces too."""
    return [word for entry in typed_words(text) for word in entry.split()]


def unnumbered(text: str) -> list[str]:
    """A box's words, without a list's numbers and bullets."""
    return [re.sub(rf"^(?:{MARKER}|[-*] ) *(?=\S)", "", entry) for entry in typed_words(text)]


def listing(words: list[str]) -> str:
    """The words that were taken, with their number."""
    shown = " · ".join(words[:MAX_LISTED]) + (" …" if words[MAX_LISTED:] else "")
    return f"{count(len(words), 'word')}: {shown}" if words else ""


def note_on_dropped_words(typed: list[str], puzzle: Puzzle) -> str:
    """A sentence on the entries that add no word of their own to the puzzle."""
    waiting = list(puzzle.words)
    left = []
    for entry in typed:
        if waiting and entry.startswith(waiting[0]):
            del waiting[0]
        else:
            left.append(entry)
    return f"Left out, as a repeat or for want of letters: {' · '.join(left)}" if left else ""


def maker() -> ipywidgets.Box:
    """Controls for `make_puzzle`, over the answer key."""

    def appearance(name: str, width: str) -> dict[str, Any]:
        return {"description": name, "style": NARROW, "layout": {"width": width}}

    def box(name: str, text: str, empty: str, width: str) -> ipywidgets.Text:
        return ipywidgets.Text(text, placeholder=empty, **appearance(name, width))

    animals = "otter, badger, red fox, heron, toad, wren"
    words = ipywidgets.Textarea(animals, rows=3, **appearance("Words to hide", "98%"))
    taken = ipywidgets.HTML(layout={"flex": "1 1 260px", "min_width": "0"})
    split = ipywidgets.Button(description="Split at spaces", layout={"width": "10em"})
    split.on_click(lambda _: setattr(words, "value", ", ".join(split_words(words.value))))
    strip = ipywidgets.Button(description="Take off the numbers", layout={"width": "13em"})
    strip.on_click(lambda _: setattr(words, "value", ", ".join(unnumbered(words.value))))
    title = box("Title", "", "optional", "20em")
    message = box("Message", "", "optional", "22em")
    size = box("Size", "", "any, or 10x12", "12em")
    seed = ipywidgets.IntText(1, **appearance("Seed", "9em"))
    level = ipywidgets.Dropdown(options=list(LEVELS), value="medium", **appearance("Level", "11em"))
    paper = ipywidgets.Dropdown(options=list(PAPERS), **appearance("Paper", "10em"))
    (upper,) = switches(["Capitals"], on=["Capitals"])

    def made() -> Puzzle:
        return make_puzzle(
            typed_words(words.value),
            size=parse_size(size.value) if size.value.strip() else None,
            directions=level.value,
            upper=upper.value,
            message=message.value,
            title=title.value,
            seed=seed.value,
        )

    def contents(kind: str) -> bytes:
        if kind == "pdf":
            from .worksheet import worksheet_pdf  # Only a PDF waits for matplotlib to load.

            return worksheet_pdf(made(), paper=paper.value, message=message.value)
        return puzzle_text(made(), listed=True).encode()

    def update() -> None:
        typed = typed_words(words.value)
        taken.value = notice(listing(typed))
        split.layout.display = None if split_words(words.value) != typed else "none"
        strip.layout.display = None if unnumbered(words.value) != typed else "none"
        if ";" in words.value:
            return panel._fail("A word cannot hold a semicolon. Part the words with commas.")
        try:
            puzzle = made()
        except PuzzleError as error:
            return panel._fail(str(error))
        if unhidden := note_on_dropped_words(typed, puzzle):
            taken.value += notice(unhidden)
        matches = [match for word in puzzle.words for match in find(puzzle.grid, word)]
        return show_lines(panel, puzzle.grid, matches)

    inputs = words, title, message, size, level, seed, upper
    remember("maker", *inputs, paper)
    saving = saver("puzzle", ["pdf", "txt"], contents, *inputs)
    options = [size, level, seed, upper]
    panel = Panel([words], [taken, split, strip], [title, message], options, [paper, *saving])
    return panel._follow(update, *inputs)
