"""Tell what each line of a file looks like: a row of cells, one word, a label, or other text."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from ..grid import MAX_SIDE, UNUSED
from .text import MAX_LETTERS, Numbered, Problem

MAX_WORDS = 2_000_000

BARS = str.maketrans("│┃║、，；", "|||,,;")
RULE = re.compile(r"(?=[-=_~*+|:`\s─-╿]++$).*[-=_~*`─━═]{2}.*|```\w+|\|(\s*:?-:?\s*\|)+|\+(-\+)+")
MARKS = {*"-=_~*+#"}  # that stand for an unused cell in some grids
MARKED = re.compile(r"[^\W_]*[-=_~*+#][-=_~*+#\w]*")
DASHED = re.compile(r"[^\W_]([-/·_])([^\W_]\1)+[^\W_]")  # as in C-A-T
HYPHENATED = rf"{DASHED.pattern}|[^\W_]+(-[^\W_]+)+"  # or as in t-rex: its marks are no cells
BLANK = re.compile(r'[\s,;|"]*')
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


@dataclass(slots=True)
class Line:
    """A line that is not blank."""

    number: int
    raw: str
    kind: str  # "row" of cells, one "token", "label", "note" or other "text"
    text: str  # without the margins; of a row, one character for each cell, if they are single
    gap: int = 0  # blank lines above it
    hollow: int = 0  # how many of those are rows of empty cells, such as ",,,"
    ruled: bool = False  # a rule stands above it
    section: str = ""  # what the latest label announced: a key of SECTIONS, or "other"

    @property
    def apart(self) -> bool:
        """Whether something sets it off from the line above."""
        return self.gap > 0 or self.ruled


def split(raw: str) -> tuple[str, list[str]]:
    """A line's separator and its fields, with the empty ones, and without their quotes."""
    raw = raw.translate(BARS) if not raw.isascii() else raw
    for separator in "|\t;,":
        if separator in raw:
            fields = all_unquoted([field.strip() for field in csv_cells(raw, separator)], raw)
            filled = list(filter(None, fields))
            if len(filled) != 1 or len(filled[0]) == 1:
                return separator, fields
            return split(filled[0])  # The separators were only margins.
    if DASHED.fullmatch(raw.strip()):
        return raw.strip()[1], list(raw.strip()[::2])
    return " ", all_unquoted(unquoted(raw.strip()).split(), raw)


def all_unquoted(fields: list[str], raw: str) -> list[str]:
    return list(map(unquoted, fields)) if '"' in raw or "'" in raw else fields


def csv_cells(raw: str, separator: str) -> list[str]:
    """A line cut at each `separator` that is not in quotes. A lone quote is only a character."""
    if raw.count('"') < 2:
        return raw.split(separator)
    return next(csv.reader([raw], delimiter=separator, skipinitialspace=True))


def unquoted(text: str) -> str:
    """`text` without one pair of quotes round it."""
    quoted = len(text) > 1 and text[0] == text[-1] in "\"'" and text[0] not in text[1:-1]
    return text[1:-1].strip() if quoted else text


def is_mostly_cells(fields: list[str]) -> bool:
    """Whether these are a row's, with some damaged or with row and column numbers among them."""
    singles = sum(len(field) == 1 and (field.isalnum() or field == UNUSED) for field in fields)
    numbers = sum(len(field) > 1 and field.isdecimal() for field in fields)
    return singles > 1 + (max(map(len, fields)) > 3) and (singles + numbers) * 2 > len(fields)


def rows_of_marks(lines: Iterator[Numbered]) -> Iterator[tuple[int, str, bool]]:
    """Each line, and whether it is a row although its marks could make it a rule or a gap.

    It is if it is as wide as a line next to it, and rows of that width use its marks as cells.
    """
    while batch := list(islice(lines, 2 * MAX_SIDE)):
        texts = [raw.strip() for _, raw in batch]
        starts = enumerate(text[: MAX_SIDE + 1] for text in texts)
        marked = {i: {*texts[i]} & MARKS for i, start in starts if MARKED.fullmatch(start)}
        lettered = (i for i in marked if texts[i].strip("".join(MARKS)))
        joined = (i for i in lettered if not re.fullmatch(HYPHENATED, texts[i]))
        used = {(mark, len(texts[i])) for i in joined for mark in marked[i]}
        for i, (number, raw) in enumerate(batch):
            near = [*texts[max(i - 1, 0) : i], *texts[i + 1 : i + 2]] if i in marked else []
            fits = len(texts[i]) in map(len, near)
            yield number, raw, fits and all((mark, len(texts[i])) in used for mark in marked[i])


def look(number: int, raw: str, first: bool) -> Line:
    """What one line is. A heading with no colon counts as a label only if it is `first`."""
    if raw.isalpha() and not (first and HEADING.fullmatch(raw)):
        return Line(number, raw, "token", raw)
    cells = list(filter(None, split(raw)[1]))
    letters = "".join(cells)
    if len(cells) > 1 and (len(letters) == len(cells) or is_mostly_cells(cells)):
        return Line(number, raw, "row", letters)
    text = unquoted(raw.translate(BARS).strip().strip(",;|").strip())
    bare = text.strip("#*_ ")
    label = LABEL.fullmatch(bare + ":" if first and HEADING.fullmatch(bare) else bare)
    if label and "___" not in text:
        name, rest = label[1].strip('"* ').lower(), label[2]
        section = next((s for s, words in SECTIONS.items() if re.search(words, name)), "other")
        if section != "other" or not rest or "," in rest:
            return Line(number, raw, "label", rest, section=section)
    if NOTE.fullmatch(text) and not re.match(r"\d+[.)]|[^ ]+, ", text):
        return Line(number, raw, "note", text)
    return Line(number, raw, *(("token", cells[0]) if len(cells) == 1 else ("text", text)))


def looked_at(lines: Iterator[Numbered], longest: int = MAX_SIDE) -> Iterator[Line]:
    """The lines that are not blank or rules, each knowing what stands above it."""
    gap = hollow = kept = letters = rows = 0
    section, above, ruled, listed, inline, brief = "", "", False, False, False, False
    for number, raw, is_row in rows_of_marks(lines):
        if len(raw) > 4 * MAX_WORDS:  # Cutting such a line up would take all the memory.
            if len(raw) > 2 * MAX_LETTERS or sum(map(raw.count, ",;|\t ")) > 4 * MAX_WORDS:
                raise Problem(number, f"this line is far past the limit of {MAX_WORDS:,} words.")
        is_plain = is_row or raw.isalpha()
        if not is_plain and ((blank := BLANK.fullmatch(raw)) or RULE.fullmatch(raw.strip())):
            if blank:
                gap += 1
                hollow += bool(re.search(r"[,;|\t]", raw))
            else:
                ruled = True
            if number > 4 * MAX_WORDS:
                raise Problem(number, f"the file is past the limit of {4 * MAX_WORDS:,} lines.")
            continue
        first = above in ("", "title", "note") or gap > 0 or ruled
        first = first or (longest == MAX_SIDE and "nswer" in raw.lower())
        line = Line(number, raw, "token", raw.strip()) if is_row else look(number, raw, first)
        if line.section in ("note", "title"):
            line.kind = line.section
        if line.kind == "label":
            section, listed = line.section, False
        elif section == "words" and listed and (gap or ruled or inline):
            section = ""  # A list ends at a blank line, or with its label's own line.
        elif section == "key" and brief and (gap or rows < 2):
            section = ""  # So does a key that starts on its label's line.
        brief = bool(line.text) if line.kind == "label" else brief
        rows += line.kind in ("row", "token")
        inline, above = line.kind == "label" and bool(line.text), line.kind
        listed = listed or inline or line.kind != "label"
        line.gap, line.hollow, line.ruled, line.section = gap, hollow, ruled, section
        gap, hollow, ruled, kept, letters = 0, 0, False, kept + 1, letters + len(line.text)
        if line.kind in ("row", "token") and len(line.text) > longest:
            raise Problem(number, f"this row has more letters than the limit of {longest:,}.")
        if kept > MAX_WORDS + MAX_SIDE or letters > MAX_LETTERS:
            limit = f"{MAX_LETTERS:,} letters" if letters > MAX_LETTERS else f"{MAX_WORDS:,} words"
            raise Problem(number, f"the file is past the limit of {limit}.")
        yield line
