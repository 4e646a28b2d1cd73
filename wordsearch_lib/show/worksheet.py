"""A worksheet and its answer key, as a PDF."""

import io
import math
from collections.abc import Iterator, Sequence
from itertools import chain
from textwrap import wrap
from typing import Any

from matplotlib import rc_context
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.patches import Rectangle
from matplotlib.textpath import text_to_path

from ..direction import Direction
from ..errors import PuzzleError
from ..grid import UNUSED, Puzzle
from ..search import Match, find
from .arrows import Style, arrows, painted, styles
from .board import fonts, look_of, patch
from .drawing import MAX_LETTERED, PAPERS

MARGIN = 0.75  # inches
TOP = 1.75
LINE = 0.24
ON_THE_SHEET = 0.58  # a letter's size, in cells
IN_AN_ARROW = 0.47  # smaller, since they may be capitals
BLANKS = 22  # of a message, on one line
EASIEST = ["E", "S", "SE", "NE", "W", "N", "SW", "NW"]
ARROWS = dict(zip(Direction, "↖↑↗←→↙↓↘", strict=True))


def worksheet_pdf(puzzle: Puzzle, *, paper: str = "a4", message: str = "") -> bytes:
    """The PDF. With a `message`, the worksheet has blanks for it, and the key gives it."""
    if paper.lower() not in PAPERS:
        raise PuzzleError(f"the paper must be {' or '.join(PAPERS)}, not {paper!r}")
    if max(puzzle.grid.height, puzzle.grid.width) > MAX_LETTERED:
        raise PuzzleError(f"a worksheet holds at most {MAX_LETTERED} rows and columns")
    require_fonts("".join([*puzzle.grid.rows, *puzzle.words, puzzle.title, message]))
    found = {word: answers_to(puzzle, word) for word in puzzle.words}
    matches = [match for each in found.values() for match in each]
    colours = styles(matches)
    answers = [(f"{word}  {places(each)}", colours.get(word)) for word, each in found.items()]
    listed = [(word, None) for word in puzzle.words]
    needed = {each[0].direction for each in found.values() if each}  # Other finds are by chance.
    asked = instructions(needed, message)
    told = wrap(f"Message: {message}", 70) if message else []
    title = puzzle.title or "Word search"
    size = PAPERS[paper.lower()]
    sheet = pages(puzzle, size, [title, "Name " + "_" * 40], listed, asked, [])
    key = pages(puzzle, size, [title, "Answer key"], answers, told, matches)
    data = io.BytesIO()
    # Type 42 keeps the letters as text, which can be searched, copied and read aloud.
    with rc_context({"pdf.fonttype": 42}), PdfPages(data, metadata={"CreationDate": None}) as pdf:
        for page in chain(sheet, key):
            pdf.savefig(page)
    return data.getvalue()


def require_fonts(text: str) -> None:
    """Refuse a character that would be printed as an empty box."""
    known = set().union(*(get_font(findfont(name)).get_charmap() for name in fonts()))
    for letter in text:
        if ord(letter) not in known and not letter.isspace():
            raise PuzzleError(f"no font here has {letter!r}. Try installing Noto Sans CJK.")


def answers_to(puzzle: Puzzle, word: str) -> list[Match]:
    """Where a word is, easiest first. A palindrome is one answer, and so is a one-letter word."""
    by_cells: dict[object, Match] = {}
    for match in sorted(find(puzzle.grid, word), key=lambda m: EASIEST.index(m.direction.name)):
        by_cells.setdefault(frozenset(match.cells), match)
    return list(by_cells.values())


def places(matches: list[Match]) -> str:
    return "; ".join(f"{m.row},{m.col} {m.direction.name}" for m in matches) or "not found"


def instructions(directions: set[Direction], message: str) -> list[str]:
    """The ways that words run, and a blank for each letter of the message."""
    ways = " ".join(sign for way, sign in ARROWS.items() if way in directions)
    said = [f"Words run {ways}"] if ways else []
    if message:
        lines = wrap("".join("_" if c.isalnum() else c for c in message), BLANKS)
        said += ["The unused letters, from the top, begin with a message:"]
        said += [" ".join(line).replace("_", "___").replace("   ", "      ") for line in lines]
    return said


def pages(
    puzzle: Puzzle,
    size: tuple[float, float],
    heading: list[str],
    entries: Sequence[tuple[str, Style | None]],
    notes: list[str],
    matches: list[Match],
) -> Iterator[Figure]:
    """A page with the grid, the notes and the entries, and more pages if the entries need them."""
    (width, height) = size
    grid = puzzle.grid
    room = width - 2 * MARGIN
    longest = max((len(entry) for entry, _ in entries), default=1)
    columns = max(1, min(4, int(room / (0.085 * longest + 0.45))))
    rows = min(math.ceil(len(entries) / columns), 10)
    more = [(note, None) for note in notes[8:]]
    notes = notes[:8]
    below = (rows + len(notes) + 2) * LINE
    cell = min(0.65, room / grid.width, (height - TOP - MARGIN - below) / grid.height)

    font: dict[str, Any] = {"family": fonts(), "parse_math": False, "color": "black"}

    def write(x: float, y: float, text: str, points: float = 11, space: float = room) -> None:
        """Text at so many inches from the top left, made smaller if it would overrun `space`."""
        text = " ".join(text.splitlines())
        # Asking the page for a text's size would make a whole new renderer each time.
        look = FontProperties(family=fonts(), size=points)
        wide = text_to_path.get_text_width_height_descent(text, look, ismath=False)[0] / 72
        points *= min(1, space / (wide + 0.01))
        page.text(x / width, 1 - y / height, text, size=points, **font)

    page = Figure(size, facecolor="white")
    write(MARGIN, MARGIN + 0.2, heading[0], 20)
    write(MARGIN, MARGIN + 0.62, heading[1])
    across = cell * grid.width
    down = cell * grid.height
    ax = page.add_axes(
        ((1 - across / width) / 2, 1 - (TOP + down) / height, across / width, down / height)
    )
    ax.set(xlim=(0.5, grid.width + 0.5), ylim=(grid.height + 0.5, 0.5))
    every = 1 if cell > 0.17 else 5
    ax.set_xticks(range(every, grid.width + 1, every) if matches else [])
    ax.set_yticks(range(every, grid.height + 1, every) if matches else [])
    ax.tick_params(length=0, labeltop=True, labelbottom=False, labelsize=7, colors="#555555")
    ax.tick_params(pad=3 + 12 * cell)  # clear of the heads at the edge
    for shape in arrows(matches, styles(matches)):
        ax.add_artist(patch(shape))
    letter_size = IN_AN_ARROW if matches else ON_THE_SHEET
    centred: dict[str, Any] = {**font, "ha": "center"}
    for row, letters in enumerate(grid.rows, 1):
        for col, letter in enumerate(letters.replace(UNUSED, " "), 1):
            ax.text(col, row + letter_size / 3, letter, size=72 * cell * letter_size, **centred)
    y = TOP + down + 2 * LINE
    while True:
        for i, (entry, style) in enumerate(entries[: rows * columns]):
            x = MARGIN + i // rows * room / columns
            line = y + i % rows * LINE
            if style:
                corner = x / width, 1 - line / height
                page.add_artist(
                    Rectangle(corner, 0.16 / width, 0.11 / height, **look_of(painted([], style)))
                )
            write(x + 0.22 * bool(style), line, entry, space=room / columns - 0.32)
        for i, note in enumerate(notes):
            write(MARGIN, y + (rows + 0.5 + i * 1.1) * LINE, note)
        yield page
        if not (entries := entries[rows * columns :]):
            if not more:
                return
            entries = list(more)  # the rest of a long message
            more = []
            columns = 1
        page = Figure(size, facecolor="white")
        notes = []
        y = MARGIN
        rows = min(math.ceil(len(entries) / columns), int((height - 2 * MARGIN) / LINE))
