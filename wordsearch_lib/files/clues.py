"""Take the remark, such as a clue or a place, off a word.

"cat - pet" may as well be two words, so a remark is dropped only on evidence:

- `by_heading`: a table names its column of words.
- `by_likeness`: half the lines or more are a word, the same mark, and what reads as a clue.
- `by_grid`: the word is in the grid, and the remark is not.
"""

import csv
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice
from typing import NamedTuple

from ..grid import Grid
from .entries import MARKER, holds, mostly_in
from .fields import Fields, csv_cells, split, unquoted
from .lines import Line, classify
from .text import Numbered, Problem

COLUMN = re.compile(r"words?|terms?|answers?|vocab(ulary)?", re.I)
BESIDE = re.compile(r"(clue|hint|definition|meaning|translation|description|question)s?", re.I)
IN_A_LIST = re.compile(
    rf'\s*+(?:(?:{MARKER}|[-*]) +)?(?P<word>"[^"]+"|[^,;\t]+?) *'
    r'(?P<mark>[,;\t]|: | [-–—=] )\s*(?P<remark>"[^"]*"|[^,;\t]*)'
)
# Under a grid, a comma parts words, and a place such as 1,1 starts a remark.
GRID_MARK = re.compile(r":\s|\s[-–—=]\s|\s\(?\d+, ?\d+\b")
UNDER_A_GRID = re.compile(rf"(?P<word>.*?)(?P<mark>{GRID_MARK.pattern})(?P<remark>.*)")

MARGINS = ",; \t"  # A line of only these is blank.
SAMPLE = 20  # lines at the top of a list, which speak for the rest
GLANCE = 200  # characters at the start of a line, in which its mark must stand
HEADING_LINES = 3  # A title may stand above a heading.
LONGEST_TABLE_LINE = 5000  # characters
FEWEST_ALIKE = 2  # One line is no pattern.
SMALL_WORD = 2  # letters, as in "a", "of" and "is", which prose has and a list has not
LONGEST_PHRASE = 3  # words
LONGEST_NAME = 4  # words, as in "lord of the rings"
IN_NAMES = {"of", "the", "and", "de", "la", "da", "del", "on", "in", "upon"}
ARTICLES = ("a", "an")
PARTINGS = (",", ";", "\t")


class Remarked(NamedTuple):
    """A line cut into a word, a mark, and what may be a remark on the word."""

    word: str
    mark: str
    remark: str


def cut(raw: str, form: re.Pattern[str]) -> Remarked | None:
    """A line's word and remark, if it has this form."""
    found = form.match(raw[:GLANCE])
    return Remarked(found["word"], found["mark"], found["remark"]) if found else None


def as_entry(word: str) -> str:
    """A line that is read as this one word or phrase."""
    return f'"{word}",' if " " in word else word


def words_under_heading(lines: Iterator[Numbered]) -> Iterator[Numbered]:
    """Of a table that is headed Word and Clue, or the like, only the words. Else all the lines."""
    top = list(islice(lines, SAMPLE))
    rows = [(n, raw) for n, raw in top if len(raw) < LONGEST_TABLE_LINE and raw.strip(MARGINS)]
    for i, (number, raw) in enumerate(rows[:HEADING_LINES]):
        heads = split(raw)
        below = [csv_cells(text, heads.separator) for _, text in rows[i + 1 :]]
        if is_heading(heads, below):
            require_clear_heading(number, heads, below)
            rest = (text for later, text in chain(top, lines) if later > number)
            return word_column(number, heads, rest)
    return chain(top, lines)


def is_heading(heads: Fields, below: list[list[str]]) -> bool:
    """Whether `heads` name a column of words, and either name clues too or fit the rows below."""
    if heads.separator == " " or len(heads.filled) < 2:
        return False
    if not any(map(COLUMN.fullmatch, heads.cells)):
        return False
    if any(map(BESIDE.fullmatch, heads.cells)):
        return bool(below) or not "".join(heads.cells).islower()
    return {len(row) for row in below} == {len(heads.cells)}


def require_clear_heading(number: int, heads: Fields, below: list[list[str]]) -> None:
    """Refuse a heading in small letters that could be the first line of a plain list."""
    if "".join(heads.cells).islower() and not any(map(BESIDE.fullmatch, heads.cells)):
        if all(cell.strip().isalpha() for cell in chain(heads.cells, *below)):
            cause = "this may head a table, or be words. If it is a heading, give it capitals;"
            raise Problem(number, f"{cause} if not, put each word on a line of its own.")


def word_column(number: int, heads: Fields, below: Iterator[str]) -> Iterator[Numbered]:
    """The words below the heading on line `number`. A quoted clue may run over several lines."""
    column = next(i for i, head in enumerate(heads.cells) if COLUMN.fullmatch(head))
    table = csv.reader((raw + " " for raw in below), delimiter=heads.separator)
    for row in table:
        word = row[column].strip() if column < len(row) else ""
        yield number + table.line_num, as_entry(word)


def without_clues(lines: Iterator[Numbered]) -> Iterator[Numbered]:
    """Only the words, if half the lines or more are a word, a mark and a clue. Else all lines."""
    top = list(islice(lines, SAMPLE))
    parts = [cut(raw, IN_A_LIST) for _, raw in top if raw.strip(MARGINS)]
    marks = [each.mark for each in parts if each and is_clue(each)]
    for mark in marks:
        marked = [each for each in parts if each and each.mark == mark]
        # Beside "soho, isle of dogs", a line such as "thames, tube" shows that all are words.
        is_sure = marks.count(mark) == len(marked) or any(map(is_plainly_a_clue, marked))
        if is_sure and marks.count(mark) >= max(len(parts) / 2, FEWEST_ALIKE):
            return words_before(mark, chain(top, lines))
    return chain(top, lines)


def is_clue(parts: Remarked) -> bool:
    """A clue is longer than its word. Where more words could follow, it must read as prose too."""
    words = parts.remark.strip('"').lower().split()
    is_only_mark = parts.mark not in parts.remark
    after_dash = is_only_mark and parts.mark.startswith(" ")
    is_long = is_only_mark and parts.mark != ": " and len(words) > LONGEST_PHRASE
    is_prose = any(w == "the" or (w.isalpha() and len(w) <= SMALL_WORD) for w in words[:-1])
    is_longer = len(words) > len(parts.word.split())
    return is_longer and (after_dash or ((is_long or is_prose) and not is_a_name(parts)))


def is_plainly_a_clue(parts: Remarked) -> bool:
    """Whether it is a clue, and could not be a phrase such as "tower of london"."""
    words = parts.remark.strip('"').lower().split()
    is_linked = len(words) <= LONGEST_NAME and bool(IN_NAMES & {*words[1:]})
    return is_clue(parts) and (words[0] in ARTICLES or not is_linked or parts.mark not in PARTINGS)


def is_a_name(parts: Remarked) -> bool:
    """Whether what follows a mark that may part two words has capitals, as "Isle of Dogs" has."""
    words = parts.remark.strip('"').split()
    has_capitals = all(word[0].isupper() for word in words if word not in IN_NAMES)
    is_mixed = not parts.remark.isupper() and words[0].lower() not in ARTICLES
    return parts.mark in PARTINGS and has_capitals and is_mixed


def words_before(mark: str, lines: Iterator[Numbered]) -> Iterator[Numbered]:
    """The lines without what follows `mark`. Those above the first clue are a title, and go."""
    has_begun = False
    for number, raw in lines:
        parts = cut(raw, IN_A_LIST)
        if parts and parts.mark == mark:
            if classify(number, raw[:GLANCE], may_head=False).section in ("", "other"):
                raw = as_entry(unquoted(parts.word))
                has_begun = has_begun or bool(parts.remark)
        if has_begun:
            yield number, raw


def part_in_grid(line: Line, grid: Grid) -> Line:
    """The line without the part that is not in the grid: a word's remark, or a list's label."""
    parts = cut(line.raw[:GLANCE].strip(" -"), UNDER_A_GRID)
    is_entry = line.kind == "text" or line.section == "other" or line.text.endswith(".")
    if not parts or not is_entry:
        return line
    is_word = holds(grid, re.sub(MARKER, "", parts.word))
    are_words = mostly_in(grid, re.findall(r"\w{3,}", GRID_MARK.sub(" ", parts.remark)))
    if is_word and not are_words:
        return replace(line, kind="text", raw=parts.word, text=parts.word)
    label = f"{parts.word}:"
    if are_words and not is_word and line.text.startswith(label):
        return replace(line, kind="label", text=line.text.removeprefix(label).strip())
    return line
