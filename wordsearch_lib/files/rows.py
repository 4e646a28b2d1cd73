"""Turn the lines of a grid into its rows, or say which line is damaged."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from string import ascii_uppercase

from ..grid import MAX_SIDE, UNUSED, Grid, count
from .lines import Line, split
from .text import Problem

SETTLE = "put the numbers of rows and columns on a line above the grid"


def grid_from(numbers: Sequence[int], rows: list[str], width: int = 0) -> Grid:
    """The grid of these rows, which stand on these lines and must all be as long."""
    if max(len(rows), len(rows[0])) > MAX_SIDE:
        raise Problem(numbers[0], f"the grid is past the limit of {MAX_SIDE:,} rows or columns.")
    usual = width or Counter(map(len, rows)).most_common(1)[0][0]
    for i, (number, row) in enumerate(zip(numbers, rows, strict=True)):
        if not row.isascii() and any(unicodedata.category(c)[0] in "MC" for c in set(row)):
            raise Problem(number, "a letter here takes two characters, but a cell holds only one.")
        if len(row) != usual:
            others = f"the size says {usual}" if width else f"the other rows have {usual}"
            advice = "" if i else " If it is a title or a word, put a blank line after it."
            if i and all(len(later) != usual for later in rows[i:]) or i > len(rows) / 2:
                advice = " If it is a word, put a blank line before it."
            cause = f"this row has {count(len(row), 'letter')}, but {others}."
            raise Problem(number, cause if width else cause + advice)
    if not "".join(rows).strip(UNUSED):
        raise Problem(numbers[0], "the file holds no grid: there are no letters here.")
    return Grid(rows)


def joined(number: int, cells: Sequence[str]) -> str:
    """Cells as one string, with a dot for each blank."""
    if max(map(len, cells), default=0) > 1:
        i, cell = next((i, cell) for i, cell in enumerate(cells, 1) if len(cell) > 1)
        holds = "two letters" if len(cell) == 2 else count(len(cell), "letter")
        advice = " A word list goes above or below the grid." if len(cell) > 2 else ""
        raise Problem(number, f"cell {i} holds {holds}, {cell[:20]!r}, where one belongs.{advice}")
    return "".join(cells) if all(cells) else "".join(cell or UNUSED for cell in cells)


def separated(lines: list[Line], size: tuple[int, int]) -> tuple[list[Line], list[str]]:
    """The rows in lines whose cells have separators, and the lines that they came from."""
    if any(character.isdecimal() for character in lines[-1].text[:1] + lines[0].text[:1]):
        lines = without_numbering(lines, size)
    rows = [line.text for line in lines]
    if len({*map(len, rows)}) == 1 and rows == [line.raw.rstrip()[::2] for line in lines]:
        return lines, rows  # Each letter has one separator after it, so no cell is blank.
    separators = {split(line.raw)[0] for line in lines[:20]}
    if separators == {" "} and (shape := by_position(lines, spaced=True)):
        return lines, shape
    # A blank is "\0" for now, so that empty margins can be told from dots.
    rows = []
    for line in lines:
        fields = split(line.raw)[1]
        rows.append(joined(line.number, fields if all(fields) else [f or "\0" for f in fields]))
    bare = [row.strip("\0") for row in rows]
    if len({*map(len, rows)}) > 1 and len({*map(len, bare)}) == 1:
        rows = bare  # The margins are uneven, and the rows are not.
    left = min(len(row) - len(row.lstrip("\0")) for row in rows)
    right = max(len(row.rstrip("\0")) for row in rows)
    return lines, [row[left:right].replace("\0", UNUSED) for row in rows]


def without_numbering(lines: list[Line], size: tuple[int, int]) -> list[Line]:
    """The lines without a top row of column numbers and a first column of row numbers."""

    def counts_up(cells: list[str]) -> bool:
        runs = ([str(n) for n in range(first, first + len(cells))] for first in (0, 1))
        return len(cells) > 1 and cells in runs

    top = list(filter(None, split(lines[0].raw)[1]))
    starts = [re.match(r"\W*(\d*)\W?", line.raw) for line in lines]
    firsts = [start[1] if start else "" for start in starts]
    if size == (len(lines), len(top)):
        return lines
    if (counts_up(top) or "".join(top) == ascii_uppercase[: len(top)]) and counts_up(firsts[1:]):
        rest = [re.sub(r'^\W*\d+"?\s*?[|│\t;, ]', "", line.raw) for line in lines[1:]]
        body = list(zip(lines[1:], firsts[1:], rest, strict=True))
        if all(len(line.text) - len(number) == len(top) for line, number, _ in body):
            return [Line(line.number, raw, "row", "") for line, _, raw in body]
    digits = sum(character.isdecimal() for line in lines[:50] for character in line.text)
    for numbers in (top, firsts):
        if len(numbers) > 2 and counts_up(numbers) and digits == len("".join(numbers[:50])):
            raise Problem(
                lines[0].number,
                "these digits may be cells, or may number the rows or columns. If they are cells, "
                f"{SETTLE}; if not, take them out.",
            )
    return lines


def by_position(lines: list[Line], spaced: bool) -> list[str] | None:
    """The rows of a shape whose unused cells are spaces, or None if the lines are not one."""
    texts = [re.sub(r"[^\S ]", " ", line.raw.expandtabs().rstrip()) for line in lines]
    indents = [len(text) - len(text.lstrip()) for text in texts]
    least = min(indents)
    texts = [text[least:] for text in texts]
    step = 1
    if spaced:
        mask = dict.fromkeys(map(ord, set().union(*texts) - {" "}), "x")
        if len({text.translate(mask) for text in texts}) == 1:
            return None
        spots = {i for text in texts for i, letter in enumerate(text) if letter != " "}
        step = math.gcd(*spots)
        if step < 2:
            return None
    rows = [text[::step] for text in texts]
    if not any(" " in row for row in rows) and len({len(line.raw) for line in lines}) > 1:
        return None  # Rows that are only short, and not padded, are damaged.
    if len({len(row.strip()) for row in rows}) == 1 and not any(" " in row.strip() for row in rows):
        if len(set(indents)) > 2:
            raise Problem(
                lines[0].number,
                "these rows may be unevenly indented, or may make a slanted shape. Line them up, "
                "or put a dot in each unused cell.",
            )
        return None
    width = max(map(len, rows))
    return [row.ljust(width).replace(" ", UNUSED) for row in rows]
