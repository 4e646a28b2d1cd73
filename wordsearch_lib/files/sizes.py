"""Recognise a size header, in its usual spellings."""

import re
from dataclasses import dataclass

from ..grid import MAX_SIDE
from .lines import Line
from .text import Numbered, Problem

NUMBER = r"-?(?:0|[1-9][0-9]{0,29})"
ACROSS = r"col(?:umn)?s?|width|wide"
WORDS = rf"{ACROSS}|rows?|height|high|tall|size|grid|dimensions?|by|and|x"
HEADER = re.compile(rf"(?:(?:{WORDS})(?![a-z])|{NUMBER}(?![0-9])|[\s,;:=×*()\"|#])+", re.I)
ONE_LINE = re.compile(r"\s*([0-9]{1,4})\s+([0-9]{1,4})\s+(\S.*)")
SPACED_DIGITS = re.compile(r"\s*([0-9]\s+)+[0-9]\s*")
LONGEST_HEADER = 5000  # characters, with a spreadsheet's empty cells
LONGEST_QUOTE = 70  # characters of a header, in a message


@dataclass(frozen=True)
class Size:
    """What a header says, and which of the file's lines it takes."""

    height: int
    width: int  # 0 if the header is a single number, and -1 if it says 0
    start: int
    end: int


def numbers_in(line: Line) -> list[int]:
    """The numbers on a line that holds nothing but a size, or half of one."""
    if len(line.raw) > LONGEST_HEADER or line.raw.isalpha() or not HEADER.fullmatch(line.raw):
        return []
    return [int(number) for number in re.findall(NUMBER, line.raw)]


def size_in(lines: list[Line]) -> Size | None:
    """The size header above the grid. A lone number yields to a pair: it may count the words."""
    lone = None
    for i, line in enumerate(lines):
        size = size_at(lines, i)
        if size and size.width:
            return size
        lone = lone or size
        may_be_title = i == 0 and len(lines) > 1 and lines[1].apart
        if line.kind == "row" and not may_be_title:  # The grid has begun.
            return lone if lone and i <= lone.end + 1 else None
    return lone


def size_at(lines: list[Line], i: int) -> Size | None:
    """The size that starts on this line, if one does."""
    line = lines[i]
    numbers = numbers_in(line)
    if not numbers or (i > 0 and is_next_row(lines[i - 1], line)):
        return None
    below = lines[i + 1] if i + 1 < len(lines) else Line(0, "", "text", "")
    more = numbers_in(below)
    match numbers, more:
        case [first], [second]:
            return size_from(first, second, line, i, i + 2)
        case [height], _:
            return Size(height, 0, i, i + 1)
        case [first, second], _:
            return size_from(first, second, line, i, i + 1)
        case [first, second, _words], [] if len(below.text) == second:
            return size_from(first, second, line, i, i + 1)
    return None


def is_next_row(above: Line, line: Line) -> bool:
    """Whether `line` is a row like the one above it."""
    return not line.apart and above.kind == line.kind and len(above.text) == len(line.text)


def size_from(first: int, second: int, line: Line, start: int, end: int) -> Size:
    """The size that two numbers give. Rows come first, unless `line` names the columns first."""
    named = re.search(rf"(?P<across>{ACROSS})|row|height|high|tall", line.raw, re.I)
    if named and named["across"]:
        return Size(second, first or -1, start, end)
    return Size(first, second or -1, start, end)


def require_valid_size(size: Size, lines: list[Line]) -> None:
    """Refuse a size that no grid can have."""
    if not (1 <= size.height <= MAX_SIDE and 0 <= size.width <= MAX_SIDE):
        said = " ".join(line.raw.strip() for line in lines[size.start : size.end])[:LONGEST_QUOTE]
        cause = f"the size is {said!r}, but rows and columns must be from 1 to the limit of"
        raise Problem(lines[size.start].number, f"{cause} {MAX_SIDE:,}.")


def unfolded(number: int, raw: str) -> list[Numbered]:
    """The lines that a first line such as "2 3 cat dog" stands for."""
    found = ONE_LINE.fullmatch(raw)
    if not found or SPACED_DIGITS.fullmatch(raw):
        return [(number, raw)]
    height = int(found[1])
    width = int(found[2])
    values = found[3].split()
    if width > 1 and len(values) == height * width and max(map(len, values)) == 1:
        values = ["".join(values[i : i + width]) for i in range(0, len(values), width)]
    if width in map(len, values) and (width > 1 or len(values) == height):
        return [(number, text) for text in (f"{height} {width}", *values)]
    return [(number, raw)]
