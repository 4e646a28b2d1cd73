"""Recognise a size header, in its usual spellings."""

import re
from dataclasses import dataclass

from ..grid import MAX_SIDE
from .lines import Line
from .text import Problem

NUMBER = r"-?(?:0|[1-9][0-9]{0,29})"
ACROSS = r"col(?:umn)?s?|width|wide"
WORDS = rf"{ACROSS}|rows?|height|high|tall|size|grid|dimensions?|by|and|x"
HEADER = re.compile(rf"(?:(?:{WORDS})(?![a-z])|{NUMBER}(?![0-9])|[\s,;:=×*()\"|#])+", re.I)
ONE_LINE = re.compile(r"\s*([0-9]{1,4})\s+([0-9]{1,4})\s+(\S.*)")


@dataclass(frozen=True)
class Size:
    """What a header says, and which of the file's lines it takes."""

    height: int
    width: int  # 0 if the header is a single number
    start: int
    end: int


def numbers_in(line: Line) -> list[int]:
    """The numbers on a line that holds nothing but a size, or half of one."""
    if len(line.raw) > 5000 or line.raw.isalpha() or not HEADER.fullmatch(line.raw):
        return []
    return [int(number) for number in re.findall(NUMBER, line.raw)]


def size_in(lines: list[Line]) -> Size | None:
    """The size header above the grid. A lone number yields to a pair: it may count the words."""
    lone, nothing = None, Line(0, "", "", "")
    for i, line in enumerate(lines):
        numbers, end = numbers_in(line), i + 1
        below = lines[end] if end < len(lines) else nothing
        if len(numbers) == 1 and len(more := numbers_in(below)) == 1:
            numbers, end = numbers + more, end + 1
        if len(numbers) == 3 and len(below.text) == numbers[1] and not numbers_in(below):
            numbers.pop()  # rows, columns and the number of words
        above = lines[i - 1]
        if i and not line.apart and above.kind == line.kind and len(above.text) == len(line.text):
            numbers = []  # It is a row like the one above it.
        if len(numbers) == 2:
            named = re.search(rf"({ACROSS})|row|height|high|tall", line.raw, re.I)
            height, width = numbers[::-1] if named and named[1] else numbers
            return Size(height, width or -1, i, end)
        if len(numbers) == 1:
            lone = lone or Size(numbers[0], 0, i, end)
        if line.kind == "row" and (i or not below.apart):
            return lone if lone and i - lone.end < 2 else None
    return lone


def require_sane(size: Size, lines: list[Line]) -> None:
    """Refuse a size that no grid can have."""
    if not (1 <= size.height <= MAX_SIDE and 0 <= size.width <= MAX_SIDE):
        said = " ".join(line.raw.strip() for line in lines[size.start : size.end])[:70]
        cause = f"the size is {said!r}, but rows and columns must be from 1 to the limit of"
        raise Problem(lines[size.start].number, f"{cause} {MAX_SIDE:,}.")


def unfolded(number: int, raw: str) -> list[tuple[int, str]]:
    """The lines that a first line such as "2 3 cat dog" stands for."""
    if (found := ONE_LINE.fullmatch(raw)) and not re.fullmatch(r"\s*([0-9]\s+)+[0-9]\s*", raw):
        height, width, values = int(found[1]), int(found[2]), found[3].split()
        if width > 1 and len(values) == height * width and max(map(len, values)) == 1:
            values = ["".join(values[i : i + width]) for i in range(0, len(values), width)]
        if width in map(len, values) and (width > 1 or len(values) == height):
            return [(number, text) for text in (f"{height} {width}", *values)]
    return [(number, raw)]
