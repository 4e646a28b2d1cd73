"""Find the headings: lines such as "== Words ==", whose marks set them off from what follows."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, pairwise
from typing import NamedTuple

from .lines import HEADING, Line, classify

MARKS = r"""(?:[^\w"'|,;.!?]|_|\.\.+)*+"""  # Quotes and bars belong to cells, and stops to a word.
DECORATED = re.compile(rf"({MARKS})([^\W_][\w ']*?)(?: \([0-9]+\))?[!?]?({MARKS})")
WORDS_LABEL = re.compile(rf"{HEADING.pattern}|words", re.I)
INLINE = re.compile(r"(?:[-=*~#]{2,}|[\[:]) *(\w[\w ]*?) *(?:[-=*~#]{2,}|[\]:]) (\w.*)")
DOUBLED = re.compile(r"(\S)\1")
BANNER = re.compile(r"\s*(\[|([^\w\s]|_)\2)")
LABEL_NAME = re.compile(
    rf"(the )?({HEADING.pattern}|words|grid|board|letters|solutions?|answers|answer key)", re.I
)
SPREAD = re.compile(r"\w( +\w)+")  # as in W O R D S
SPREAD_LABEL = re.compile(r"words|word(list|bank)|wordstofind", re.I)
POINTERS = (">", "»", "→", "►", "▶", "#")
ARROWS = ("->", "=>", "→", "↓")
LONGEST = 200  # characters


class Decorated(NamedTuple):
    """A line cut into a name and the marks round it."""

    name: str = ""
    marks: frozenset[str] = frozenset()


def decorated(line: Line | None) -> Decorated:
    """Marks decorate a name if they stand on both sides or are doubled, as no bullet is."""
    if not line or line.raw.isalpha():
        return Decorated()
    found = len(line.raw) <= LONGEST and DECORATED.fullmatch(line.raw.strip(",; \t"))
    if not found:
        return Decorated()
    before, name, after = found.groups()
    is_spread = SPREAD.fullmatch(name) and SPREAD_LABEL.fullmatch(name.replace(" ", ""))
    if is_spread and DOUBLED.search(before):
        name = "words"
    elif line.kind == "row":
        return Decorated()
    is_pointed_at = before.strip() in POINTERS and LABEL_NAME.fullmatch(name)
    is_pointed_at = is_pointed_at or (after.strip() in ARROWS and WORDS_LABEL.fullmatch(name))
    if (before and after) or DOUBLED.search(before + after) or is_pointed_at:
        return Decorated(name, frozenset(before + after) - {" "})
    return Decorated()


def with_headings(lines: Iterator[Line]) -> Iterator[Line]:
    """The lines, with each heading told as one. In a list of **cat** and **dog** there is none."""
    above: Line | None = None
    for line, below in pairwise(chain(lines, [None])):
        assert line
        line = with_inline_label(line)
        name = decorated(line).name
        neighbours = [below] if line.apart else [above, below]
        is_heading = name and below and not any(is_like(line, each) for each in neighbours)
        yield as_heading(line, name) if is_heading else line
        above = line


def with_inline_label(line: Line) -> Line:
    """A line such as "[Words] cat, dog" is read as if it had a colon. No bullet has such marks."""
    if line.raw.isalpha() or line.kind not in ("text", "token"):
        return line
    found = INLINE.fullmatch(" ".join(line.raw.split()))
    if not found or not WORDS_LABEL.fullmatch(found[1]):
        return line
    label = classify(line.number, f"{found[1]}: {found[2]}", may_head=True)
    return replace(line, kind=label.kind, text=label.text, section=label.section)


def is_like(line: Line, other: Line | None) -> bool:
    """Whether both are rows with unused cells, or both have the same decoration."""
    if other and line.is_marked_row and other.is_marked_row:
        return True
    return decorated(line).marks == decorated(other).marks


def as_heading(line: Line, name: str) -> Line:
    """A heading with a label's name is that label. Any other name needs marks that no word has."""
    if not LABEL_NAME.fullmatch(name):
        return replace(line, heading=name) if BANNER.match(line.raw) else line
    label = classify(line.number, f"{name}:", may_head=True)
    return replace(line, kind=label.kind, text="", section=label.section)
