"""Tell where each line of a file stands: what sets it off, and which label it comes under."""

import re
from collections.abc import Iterator
from itertools import islice

from ..grid import MAX_SIDE
from .fields import DASHED
from .headings import with_headings
from .lines import Line, classify
from .text import MAX_LETTERS, Numbered, Problem

MAX_WORDS = 2_000_000
MAX_PARTS = 4 * MAX_WORDS  # lines in a file, or separators in a line
GRID_LINES = 2 * MAX_SIDE  # the most that a grid takes, with a blank line after each row

BLANK = re.compile(r'[\s,;|"]*')
RULE = re.compile(r"(?=[-=_~*+|:`\s─-╿]++$).*[-=_~*`─━═]{2}.*|```\w+|\|(\s*:?-:?\s*\|)+|\+(-\+)+")
DIVIDER = re.compile(r"[-=_~*+%$@]|#{1,3}|//")
MARKS = "-=_~*+#"  # that stand for an unused cell in some grids
MARKED = re.compile(r"[^\W_]*[-=_~*+#][-=_~*+#\w]*")
HYPHENATED = re.compile(rf"{DASHED.pattern}|[^\W_]+(-[^\W_]+)+")  # C-A-T, t-rex: no unused cells


def classified_lines(lines: Iterator[Numbered], *, has_grid: bool) -> Iterator[Line]:
    """The lines that are not blank or rules, each knowing what stands above it."""
    longest = MAX_SIDE if has_grid else MAX_LETTERS
    return within_limits(in_sections(with_headings(with_gaps(lines, has_grid))), longest)


def with_gaps(lines: Iterator[Numbered], has_grid: bool) -> Iterator[Line]:
    """The lines that are not blank or rules, each with a record of those just above it."""
    gap = hollow = 0
    ruled = False
    above = ""
    at_top = True  # No text stands just above, or only a title, a note or a row of cells.
    for (number, raw), is_row in rows_of_marks(lines):
        require_short_line(number, raw)
        if not is_row and not raw.isalpha() and (is_spacer(raw) or is_divider(raw, above)):
            if number > MAX_PARTS:
                raise Problem(number, f"the text is past the limit of {MAX_PARTS:,} lines.")
            if BLANK.fullmatch(raw):
                gap += 1
                hollow += bool(re.search(r"[,;|\t]", raw))
            else:
                ruled = True
            continue
        # "Answer Key" may follow a puzzle's last word with nothing between them.
        may_head = at_top or gap > 0 or ruled or (has_grid and "nswer" in raw.lower())
        line = (
            Line(number, raw, "token", raw.strip()) if is_row else classify(number, raw, may_head)
        )
        line.is_marked_row = is_row
        line.gap = gap
        line.hollow = hollow
        line.ruled = ruled
        gap = hollow = 0
        ruled = False
        above = raw
        at_top = line.kind in ("title", "note", "row")
        yield line


def is_spacer(raw: str) -> bool:
    """Whether a line is blank, or is a rule."""
    return bool(BLANK.fullmatch(raw) or RULE.fullmatch(raw.strip()))


def is_divider(raw: str, above: str) -> bool:
    """Whether a line is a lone mark, as between a grid and its words, and too short for a row."""
    return bool(DIVIDER.fullmatch(raw.rstrip())) and len(above.strip()) > len(raw.strip()) + 1


def rows_of_marks(lines: Iterator[Numbered]) -> Iterator[tuple[Numbered, bool]]:
    """Each line, and whether it is a row although its marks could make it a rule or a gap."""
    while batch := list(islice(lines, GRID_LINES)):
        rows = marked_rows([raw.strip() for _, raw in batch])
        for i, line in enumerate(batch):
            yield line, i in rows


def marked_rows(texts: list[str]) -> set[int]:
    """Which texts are as wide as a neighbour, and have only marks that rows of that width use."""
    marked = {i: text for i, text in enumerate(texts) if MARKED.fullmatch(text[: MAX_SIDE + 1])}
    used: set[tuple[str, int]] = set()
    for text in marked.values():
        if text.strip(MARKS) and not HYPHENATED.fullmatch(text):
            used |= marks_and_width(text)
    widths = dict(enumerate(map(len, texts)))
    fitting = (i for i in marked if widths[i] in (widths.get(i - 1), widths.get(i + 1)))
    return {i for i in fitting if marks_and_width(texts[i]) <= used}


def marks_and_width(text: str) -> set[tuple[str, int]]:
    """Each mark in `text`, paired with the width of `text`."""
    return {(mark, len(text)) for mark in MARKS if mark in text}


def in_sections(lines: Iterator[Line]) -> Iterator[Line]:
    """The lines, each with the section of the label that it comes under."""
    label = above = None
    rows = 0
    for line in lines:
        if line.kind == "label":
            label = line
        elif label and ends_before(line, label, is_first=above is label, has_rows=rows > 1):
            label = None
        line.section = label.section if label else ""
        rows += line.kind in ("row", "token")
        above = line
        yield line


def ends_before(line: Line, label: Line, is_first: bool, has_rows: bool) -> bool:
    """Whether the section of `label` stops short of `line`, which may be the first below it."""
    is_inline = bool(label.text)
    if label.section == "words":
        return is_inline or (line.apart and not is_first)
    if label.section == "key":  # Above the grid, "Solution: 9 letters" is only a hint.
        return is_inline and (line.gap > 0 or not has_rows)
    return False


def require_short_line(number: int, raw: str) -> None:
    """Refuse a line so long that cutting it up would take all the memory."""
    if len(raw) > MAX_PARTS:
        if len(raw) > 2 * MAX_LETTERS or sum(map(raw.count, ",;|\t ")) > MAX_PARTS:
            raise Problem(number, f"this line is far past the limit of {MAX_WORDS:,} words.")


def within_limits(lines: Iterator[Line], longest: int) -> Iterator[Line]:
    """The lines, up to the first that passes a limit, which is refused."""
    letters = 0
    for kept, line in enumerate(lines, 1):
        letters += len(line.text)
        if len(line.text) > longest and line.kind in ("row", "token"):
            raise Problem(line.number, f"this row has more letters than the limit of {longest:,}.")
        if letters > MAX_LETTERS:
            raise Problem(line.number, f"the text is past the limit of {MAX_LETTERS:,} letters.")
        if kept > MAX_WORDS + MAX_SIDE:
            raise Problem(line.number, f"the text is past the limit of {MAX_WORDS:,} words.")
        yield line
