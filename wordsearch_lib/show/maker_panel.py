"""The playground's maker: type words, and get a puzzle, its key and a worksheet."""

from typing import Any

import ipywidgets

from ..files.save import puzzle_text
from ..files.words import parse_words
from ..generate import LEVELS, make_puzzle, parse_size
from ..grid import Puzzle, PuzzleError
from ..search import find
from .explorer import show_lines
from .panel import NARROW, Panel, switches
from .save_button import saver
from .worksheet import PAPERS, worksheet_pdf


def maker() -> ipywidgets.Box:
    """Controls for `make_puzzle`, over the answer key."""

    def look(name: str, width: str) -> dict[str, Any]:
        return {"description": name, "style": NARROW, "layout": {"width": width}}

    def box(name: str, text: str, empty: str, width: str) -> ipywidgets.Text:
        return ipywidgets.Text(
            text, placeholder=empty, continuous_update=False, **look(name, width)
        )

    animals = "otter, badger, red fox, heron, toad, wren"
    words = ipywidgets.Textarea(animals, rows=3, **look("Words to hide", "98%"))
    title, message = box("Title", "", "optional", "20em"), box("Message", "", "optional", "22em")
    size = box("Size", "", "any, or 10x12", "12em")
    seed = ipywidgets.IntText(1, **look("Seed", "9em"))
    level = ipywidgets.Dropdown(options=list(LEVELS), value="medium", **look("Level", "11em"))
    paper = ipywidgets.Dropdown(options=list(PAPERS), **look("Paper", "10em"))
    (upper,) = switches(["Capitals"], on=["Capitals"])

    def made() -> Puzzle:
        return make_puzzle(
            parse_words(words.value, "the Words box"),
            size=parse_size(size.value) if size.value.strip() else None,
            directions=level.value,
            upper=upper.value,
            message=message.value,
            title=title.value,
            seed=seed.value,
            spread=True,
        )

    def contents(kind: str) -> bytes:
        if kind == "pdf":
            return worksheet_pdf(made(), paper=paper.value, message=message.value)
        return puzzle_text(made(), listed=True).encode()

    def update() -> None:
        try:
            puzzle = made()
        except PuzzleError as error:
            return panel._fail(str(error))
        matches = [match for word in puzzle.words for match in find(puzzle.grid, word)]
        return show_lines(panel, puzzle.grid, matches)

    inputs = words, title, message, size, level, seed, upper
    saving = saver("puzzle", ["pdf", "txt"], contents, *inputs)
    panel = Panel([words], [title, message], [size, level, seed, upper], [paper, *saving])
    return panel._follow(update, *inputs)
