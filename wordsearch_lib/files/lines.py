"""Tell what one line looks like: a row of cells, one word, a label, or other text."""

import re
from dataclasses import dataclass
from typing import Literal

from ..grid import UNUSED
from .fields import BARS, split, unquoted

# A row has separators. A token has none, so it may be a word or a row of joined letters.
Kind = Literal["row", "token", "label", "title", "note", "text"]

LABEL = re.compile(r"([^:,;]{1,60}):(?:[\s,;\"*]+|$|(?<=[Ww]ords:))(.*)")
HEADING = re.compile(
    r"word ?(list|bank)|(hidden|search) words|words? to \w+|find (the|these|all)[\w ]* words\w*"
    r"|(?-i:Answer [Kk]ey|ANSWER KEY)",
    re.I,
)
SECTIONS = {
    "key": r"^(the )?(answer|solution|key$)",
    "note": r"^(name|date|class|score|author|by|level|difficulty|directions?|instructions?)$",
    "title": r"^(title|theme|topic)$",
    "words": r"\b(words|find|list|bank|wordlist|wordbank)\b",
    "grid": r"^(the )?(grid|puzzle|board|letters)$",
}
NOTE = re.compile(
    r"(\S+ ){3,}\S*[.!?]|.*___.*|(#+|//) .*"  # a sentence, a gap, a comment; then credits
    r"|(([Cc]reated|[Mm]ade) [a-z]{2,4}|[Bb]y) [A-Z].*|(©|Copyright |Page [0-9]|https?://).*"
    r"|sep=.?|<ALL SECRET WORDS>"  # from Excel, and from word-search-generator
)
TITLED = re.compile(r"\s*title:", re.I)
LISTED = re.compile(r"\d+[.)]|[^ ]+, ")  # starts a list, even one that ends as a sentence does
LONGEST_DAMAGED_CELL = 3  # Anything longer is more likely a word.


@dataclass(slots=True)
class Line:
    """A line that is not blank."""

    number: int
    raw: str
    kind: Kind
    text: str  # without the margins; of a row, one character for each cell, if they are single
    gap: int = 0  # blank lines above it
    hollow: int = 0  # how many of those are rows of empty cells, such as ",,,"
    ruled: bool = False  # a rule stands above it
    section: str = ""  # what the latest label announced: a key of SECTIONS, or "other"
    is_marked_row: bool = False  # Its marks stand for unused cells.
    heading: str = ""  # its name, if marks set it off and it is no label

    @property
    def apart(self) -> bool:
        """Whether something sets it off from the line above."""
        return self.gap > 0 or self.ruled


def classify(number: int, raw: str, may_head: bool) -> Line:
    """What one line is. A heading with no colon counts as a label only if it `may_head`."""
    if raw.isalpha() and not (may_head and HEADING.fullmatch(raw)):
        return Line(number, raw, "token", raw)
    cells = split(raw).filled
    letters = "".join(cells)
    is_sound = len(letters) == len(cells)
    if len(cells) > 1 and (is_sound or (is_mostly_cells(cells) and not TITLED.match(raw))):
        return Line(number, raw, "row", letters)
    text = unquoted(raw.translate(BARS).strip().strip(",;|").strip())
    if label := as_label(number, raw, text, may_head):
        return label
    if NOTE.fullmatch(text) and not LISTED.match(text):
        return Line(number, raw, "note", text)
    if len(cells) == 1:
        return Line(number, raw, "token", cells[0])
    return Line(number, raw, "text", text)


def is_mostly_cells(fields: list[str]) -> bool:
    """Whether these are a row's, with some damaged or with row and column numbers among them."""
    singles = sum(len(field) == 1 and (field.isalnum() or field == UNUSED) for field in fields)
    numbers = sum(len(field) > 1 and field.isdecimal() for field in fields)
    has_word = max(map(len, fields)) > LONGEST_DAMAGED_CELL
    needed = 3 if has_word else 2  # "b b king" is a phrase.
    return singles >= needed and 2 * (singles + numbers) > len(fields)


def as_label(number: int, raw: str, text: str, may_head: bool) -> Line | None:
    """The line as a name and a colon, if it is one. Its text is then what follows the colon."""
    bare = text.strip("#*_ ")
    label = LABEL.fullmatch(bare + ":" if may_head and HEADING.fullmatch(bare) else bare)
    if not label or "___" in text:
        return None
    name = label[1].strip('"* ').lower()
    rest = label[2]
    section = next((key for key, names in SECTIONS.items() if re.search(names, name)), "other")
    if section == "other" and rest and "," not in rest:
        return None  # It may be a word and its clue.
    kinds: dict[str, Kind] = {"note": "note", "title": "title"}
    return Line(number, raw, kinds.get(section, "label"), rest, section=section)
