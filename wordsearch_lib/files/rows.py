"""Turn the lines of a grid into its rows, or say which line is damaged."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from string import ascii_uppercase
from typing import NamedTuple

from ..errors import count
from ..grid import MAX_SIDE, UNUSED, Grid
from .fields import split
from .lines import Line
from .sizes import Size
from .text import Problem

SETTLE = "put the numbers of rows and columns on a line above the grid"
EMPTY = "\0"  # stands for an empty cell, until margins have been told from dots
SAMPLE = 20  # lines or words that speak for the rest
NUMBERED_SAMPLE = 50  # lines whose digits are counted
LONGEST_QUOTE = 20  # characters of a cell, in a message


class Rows(NamedTuple):
    """The rows of a grid, and the line that each came from."""

    lines: list[Line]
    texts: list[str]

    def grid(self, width: int = 0) -> Grid:
        """The grid that they make. All must be as long as `width`, if that is given."""
        return grid_from([line.number for line in self.lines], self.texts, width)


def one_length(texts: Iterable[str]) -> bool:
    """Whether there are texts, and all are as long as each other."""
    return len(set(map(len, texts))) == 1


def grid_from(numbers: Sequence[int], rows: list[str], width: int = 0) -> Grid:
    """The grid of these rows, which stand on these lines and must all be as long."""
    if max(len(rows), len(rows[0])) > MAX_SIDE:
        raise Problem(numbers[0], f"the grid is past the limit of {MAX_SIDE:,} rows or columns.")
    usual = width or Counter(map(len, rows)).most_common(1)[0][0]
    for i, (number, row) in enumerate(zip(numbers, rows, strict=True)):
        if not row.isascii() and any(unicodedata.category(c)[0] in "MC" for c in set(row)):
            raise Problem(number, "a letter here takes two characters, but a cell holds only one.")
        if len(row) != usual:
            cause = f"this row has {count(len(row), 'letter')}, but"
            if width:
                raise Problem(number, f"{cause} the size says {width}.")
            raise Problem(number, f"{cause} the other rows have {usual}.{advice(rows, i, usual)}")
    if not "".join(rows).strip(UNUSED):
        raise Problem(numbers[0], "the text holds no grid: there are no letters here.")
    return Grid(rows)


def advice(rows: list[str], i: int, usual: int) -> str:
    """What to do about row `i`, of the wrong length, if it stands where other text could."""
    if i == 0:
        return " If it is a title or a word, put a blank line after it."
    if i > len(rows) / 2 or usual not in map(len, rows[i:]):
        return " If it is a word, put a blank line before it."
    return ""


def joined(number: int, cells: Sequence[str], blank: str = UNUSED) -> str:
    """Cells as one string, with `blank` for each empty one."""
    if max(map(len, cells), default=0) > 1:
        i, cell = next((i, cell) for i, cell in enumerate(cells, 1) if len(cell) > 1)
        holds = "two letters" if len(cell) == 2 else count(len(cell), "letter")
        cause = f"cell {i} holds {holds}, {cell[:LONGEST_QUOTE]!r}, where one belongs."
        hint = " A word list goes above or below the grid." if len(cell) > 2 else ""
        raise Problem(number, cause + hint)
    return "".join(cells) if all(cells) else "".join(cell or blank for cell in cells)


def separated(lines: list[Line], size: Size | None = None) -> Rows:
    """The rows in lines whose cells have separators."""
    if lines[0].text[:1].isdecimal() or lines[-1].text[:1].isdecimal():
        lines = without_numbering(lines, size)
    texts = [line.text for line in lines]
    if one_length(texts) and texts == [line.raw.rstrip()[::2] for line in lines]:
        return Rows(lines, texts)  # Each letter has one separator after it, so no cell is blank.
    separators = {split(line.raw).separator for line in lines[:SAMPLE]}
    if separators == {" "} and (shape := by_position(lines, spaced=True)):
        return Rows(lines, shape)
    texts = [joined(line.number, split(line.raw).cells, EMPTY) for line in lines]
    return Rows(lines, without_margins(texts))


def without_margins(rows: list[str]) -> list[str]:
    """The rows without the empty cells at their sides, and with a dot for each one that is left."""
    bare = [row.strip(EMPTY) for row in rows]
    if one_length(bare) and not one_length(rows):
        rows = bare  # The margins are uneven, and the rows are not.
    left = min(len(row) - len(row.lstrip(EMPTY)) for row in rows)
    right = max(len(row.rstrip(EMPTY)) for row in rows)
    return [row[left:right].replace(EMPTY, UNUSED) for row in rows]


def without_numbering(lines: list[Line], size: Size | None) -> list[Line]:
    """The lines without a top row of column numbers and a first column of row numbers."""
    top = split(lines[0].raw).filled
    if size and size.height == len(lines) and size.width == len(top):
        return lines
    side = [re.findall(r"^\W*(\d*)", line.raw)[0] for line in lines]
    names_columns = counts_up(top) or "".join(top) == ascii_uppercase[: len(top)]
    if names_columns and counts_up(side[1:]):
        widths = {len(lines[i].text) - len(side[i]) for i in range(1, len(lines))}
        if widths == {len(top)}:
            return [without_row_number(line) for line in lines[1:]]
    require_no_numbering(lines, top)
    require_no_numbering(lines, side)
    return lines


def counts_up(cells: list[str]) -> bool:
    """Whether the cells are 0, 1, 2 and so on, or 1, 2, 3."""
    runs = ([str(n) for n in range(first, first + len(cells))] for first in (0, 1))
    return len(cells) > 1 and cells in runs


def without_row_number(line: Line) -> Line:
    """A row without the number that it starts with."""
    return Line(line.number, re.sub(r'^\W*\d+"?\s*?[|│\t;, ]', "", line.raw), "row", "")


def require_no_numbering(lines: list[Line], edge: list[str]) -> None:
    """Refuse a grid whose only digits count up along one edge."""
    digits = sum(c.isdecimal() for line in lines[:NUMBERED_SAMPLE] for c in line.text)
    if len(edge) > 2 and counts_up(edge) and digits == len("".join(edge[:NUMBERED_SAMPLE])):
        raise Problem(
            lines[0].number,
            "these digits may be cells, or may number the rows or columns. If they are cells, "
            f"{SETTLE}; if not, take them out.",
        )


def by_position(lines: list[Line], spaced: bool) -> list[str] | None:
    """The rows of a shape whose unused cells are spaces, or None if the lines are not one."""
    texts = [re.sub(r"[^\S ]", " ", line.raw.expandtabs().rstrip()) for line in lines]
    indents = {len(text) - len(text.lstrip()) for text in texts}
    margin = min(indents)
    texts = [text[margin:] for text in texts]
    step = column_step(texts) if spaced else 1
    if step is None:
        return None
    rows = [text[::step] for text in texts]
    if " " not in "".join(rows) and not one_length(line.raw for line in lines):
        return None  # Rows that are only short, and not padded, are damaged.
    if is_rectangle(rows):
        if len(indents) > 2:
            raise Problem(
                lines[0].number,
                "these rows may be unevenly indented, or may make a slanted shape. Line them up, "
                "or put a dot in each unused cell.",
            )
        return None
    width = max(map(len, rows))
    return [row.ljust(width).replace(" ", UNUSED) for row in rows]


def column_step(texts: list[str]) -> int | None:
    """How far apart the columns of spaced letters are, if they line up and some have holes."""
    mask = dict.fromkeys(map(ord, set().union(*texts) - {" "}), "x")
    if len({text.translate(mask) for text in texts}) == 1:
        return None
    spots = {i for text in texts for i, letter in enumerate(text) if letter != " "}
    step = math.gcd(*spots)
    return step if step > 1 else None


def is_rectangle(rows: list[str]) -> bool:
    """Whether the rows, but for their indents, are of one length and have no holes."""
    bare = [row.strip() for row in rows]
    return one_length(bare) and " " not in "".join(bare)
