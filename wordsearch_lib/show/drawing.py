"""A grid with shapes on it. As SVG it needs no matplotlib, which a browser is slow to load."""

from collections.abc import Sequence
from dataclasses import dataclass

from labtutor.show.markup import html

from ..grid import UNUSED, Grid
from .arrows import Shape

MARGIN = 0.4  # inches, for the numbers
EDGE = 0.12  # on the other two sides
PAPERS = {"a4": (210 / 25.4, 297 / 25.4), "letter": (8.5, 11)}
PIXELS = 100  # of a page, to an inch
MAX_LETTERED = 100  # rows or columns; past this the letters would be specks
LETTER = 0.5  # a letter's size, in cells, at which it fits inside an arrow
NUMBER_ROOM = 0.15  # inches, of a cell that has room for its number


@dataclass(frozen=True)
class Drawing:
    """Its sizes are in inches."""

    grid: Grid
    border: bool = False
    shapes: Sequence[Shape] = ()

    @property
    def rows(self) -> range:
        return range(1 - self.border, self.grid.height + 1 + self.border)

    @property
    def cols(self) -> range:
        return range(1 - self.border, self.grid.width + 1 + self.border)

    @property
    def cell(self) -> float:
        longest = max(len(self.rows), len(self.cols))
        return min(0.4, max(5.4 / longest, 0.17), 10 / longest)

    @property
    def across(self) -> float:
        return max(len(self.cols) * self.cell, 0.4)

    @property
    def down(self) -> float:
        return max(len(self.rows) * self.cell, 0.4)

    @property
    def below(self) -> float:
        return EDGE if self.cell > 0.1 else MARGIN

    @property
    def width(self) -> int:
        """Of the whole, in pixels."""
        return round((MARGIN + self.across + EDGE) * PIXELS)

    @property
    def has_letters(self) -> bool:
        return max(self.grid.height, self.grid.width) <= MAX_LETTERED

    def letters(self) -> dict[tuple[int, int], str]:
        """What can be seen in each cell."""
        puzzle = self.grid.bordered() if self.has_letters else []
        cells = {(row, col): puzzle[row][col] for row in self.rows if puzzle for col in self.cols}
        return {cell: seen(letter) for cell, letter in cells.items() if letter != UNUSED}

    def numbered(self, places: range, cell: float) -> list[int]:
        """Those of the rows or columns that show their numbers, if a cell is so large."""
        every = 1 if cell >= NUMBER_ROOM else 5
        every = every if self.has_letters else 10 ** len(str(round(MARGIN / cell)))
        return [place for place in places if place % every == 0 or place == 1]

    def svg(self) -> bytes:
        sizes = {"margin": MARGIN, "edge": EDGE, "pixels": PIXELS, "letter": LETTER}
        return html("wordsearch_lib/show/drawing.html", "svg", self, sizes).strip().encode()

    def png(self) -> bytes:
        from .figure import file_bytes, with_shapes

        return file_bytes(with_shapes(self), "png")


def seen(letter: str) -> str:
    return letter if letter.isprintable() and not letter.isspace() else "�"
