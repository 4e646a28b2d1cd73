"""The playground's solver: paste or upload a puzzle, and see it solved."""

import warnings
from collections.abc import Callable
from functools import lru_cache
from typing import Any

import ipywidgets

from ..files.puzzles import reading
from ..files.text import opened
from ..files.words import parse_words
from ..grid import Grid, PuzzleError, count
from ..search import Match, find, leftover
from .explorer import show_lines
from .figure import draw, file_bytes
from .markup import html
from .panel import NARROW, Panel, switches
from .save_button import saver

EXAMPLE = "p l u m w\ne e f i g\na l l d o\nr n e . .\n\nplum, fig, pear, kiwi"
MAX_UPLOAD = 10_000_000  # bytes; a box with more would stall the browser
MAX_WORK = 400_000_000  # cells times words; past this a keystroke would take many seconds


class Source(ipywidgets.VBox):
    """A box to type or paste in, which a file can fill if `read` accepts it."""

    def __init__(self, name: str, text: str, placeholder: str, read: Callable[..., object]) -> None:
        self.box = ipywidgets.Textarea(
            text, description=name, placeholder=placeholder, rows=7, style=NARROW
        )
        self.box.layout.width = "98%"
        self.uploaded = ("", "")  # the latest file's text and name
        self.done: Callable[[str], None] = print  # is told what was wrong with a file, or ""
        upload = ipywidgets.FileUpload(
            description=f"Upload {name.lower()}", layout={"width": "14em"}
        )
        said = ipywidgets.HTML()

        def fill(change: Any) -> None:
            for file in change.new:
                upload.value = ()  # so that the same file can come again
                try:
                    with warnings.catch_warnings(record=True, action="always") as caught:
                        self.take(bytes(file["content"]), file["name"], read)
                except PuzzleError as error:
                    return self.done(f"{error}\nThe {name} box is as it was.")
                warning = caught[0].message if caught else ""
                said.value = html("show/widgets.html", "notice", warning)
                self.done("")
            return None

        upload.observe(fill, "value")
        self.box.observe(lambda change: setattr(said, "value", ""), "value")
        super().__init__([self.box, upload, said], layout={"flex": "1 1 280px"})

    def take(self, data: bytes, name: str, read: Callable[..., object]) -> None:
        if len(data) > MAX_UPLOAD:
            raise PuzzleError(
                f"{name} is over 10 MB, the limit here. The wordsearch command reads it."
            )
        with opened(data, name) as lines:
            text = "\n".join(line for _, line in lines)
        if not read(text, name):
            raise PuzzleError(f"{name}: the file holds no words.")
        self.uploaded = text, name
        self.box.value = text

    def named(self) -> tuple[str, str]:
        """The text, and what an error message should call it."""
        typed = self.box.value, f"the {self.box.description} box"
        return self.uploaded if self.uploaded[1] and self.uploaded[0] == typed[0] else typed


def cut(text: str) -> str:
    """`text`, if it is short enough to read."""
    return text if len(text) <= 2000 else text[:2000] + "…"


def solver() -> ipywidgets.Box:
    """Boxes for a puzzle and its words, over the solution and the leftover letters."""
    parsed = lru_cache(maxsize=1)(reading)
    puzzle = Source("Puzzle", EXAMPLE, "paste a grid", parsed)
    words = Source("Words", "", "more words to find", parse_words)
    (accents,) = switches(["Ignore accents"], on=[])

    def solved() -> tuple[Grid, list[Match], list[str]]:
        """The grid, the matches, and the lines that sum them up."""
        given, read = parsed(*puzzle.named())
        grid = given.grid
        sought = dict.fromkeys([*given.words, *parse_words(*words.named(), grid)])
        if len(sought) * max(grid.height * grid.width, 10_000) > MAX_WORK:
            raise PuzzleError(f"{len(sought):,} words are too many for this grid here. Use scan.")
        found = {word: find(grid, word, ignore_accents=accents.value) for word in sought}
        matches = [match for each in found.values() for match in each]
        missing, rest = [word for word in found if not found[word]], leftover(grid, matches)
        lines = [given.title] if given.title else []
        if not sought:
            return grid, [], [*lines, "Type the words to find in the Words box.", read]
        lines += [f"Found {len(found) - len(missing):,} of {count(len(found), 'word')}."]
        if missing:
            lines.append(f"Missing: {cut(', '.join(missing))}")
        lines += [f"Leftover letters: {cut(rest) or 'none'}", read, ""]
        return grid, matches, lines

    def update() -> None:
        try:
            grid, matches, lines = solved()
        except PuzzleError as error:
            return panel._fail(str(error))
        return show_lines(panel, grid, matches, heading=lines)

    inputs = puzzle.box, words.box, accents
    kinds = ["png", "svg", "pdf"]
    saving = saver("picture", kinds, lambda kind: file_bytes(draw(*solved()[:2]), kind), *inputs)
    panel = Panel([puzzle, words], [accents, *saving])
    puzzle.done = words.done = lambda problem: panel._fail(problem) if problem else update()
    return panel._follow(update, *inputs)
