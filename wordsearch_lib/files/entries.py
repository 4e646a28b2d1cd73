"""Turn the lines of a word list into its words and phrases."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import chain, islice

from ..grid import Grid
from ..search import find
from .fields import csv_cells, unquoted
from .lines import Line
from .sections import MAX_WORDS
from .text import Problem

MARKER = r"\(?[0-9]{1,7}[.)](?![0-9])|[•·▪◦●○☐□✓]|\[[ x]?\]"  # 1. and bullets
PARTING = re.compile(rf"[,;|│\t、，]|(?:^|\s\s|(?<=\s\s))[-*+–]\s|\s/\s|\s\s|(?<!\S)(?:{MARKER})")
CROWDED = re.compile(r"[,;&.!?/]|\band\s|\s[-–]\s")
SPACE = re.compile(r"(?<=\w) [-–—=/] (?=\w)| ")
COLUMN = re.compile(r"(?<=\S) {2,}(?=\S)")
FEW = 500  # The grid is asked about the spaces in a list only if that has at most so many entries.
LIST_LENGTH = 3  # So many words in a row are more likely a list than a phrase.


@dataclass
class Listing:
    """The entries on some lines, and how they are laid out."""

    entries: list[str] = field(default_factory=list)
    lines: int = 0  # how many hold an entry
    only_spaces: bool = True  # No line has any other separator.
    all_long: bool = True  # Each line has LIST_LENGTH words or more.


def words_in(lines: Iterable[Line], grid: Grid | None) -> list[str]:
    """The words on these lines. A grid helps to tell a phrase from two words."""
    lines = iter(lines)
    listing = listing_of(chain(in_columns(list(islice(lines, FEW)), grid), lines), grid)
    words = listing.entries
    if len(words) > 1 and words[0] == str(len(words) - 1) and not holds(grid, words[0]):
        del words[0]  # It counts the words.
    if len(words) <= FEW:
        words = [
            word for entry in words for word in split_crowded_entry(entry, len(words) == 1, grid)
        ]
    if not listing.only_spaces:
        return words
    looks_parted = listing.lines == 1 or listing.all_long
    return split_at_spaces(words, looks_parted, grid if len(words) <= FEW else None)


def in_columns(lines: list[Line], grid: Grid | None) -> list[Line]:
    """The lines with a wider gap where the longest word of a column leaves only one space."""
    texts = [line.raw for line in lines if line.kind == "text" and "\t" not in line.raw]
    padded = Counter(gap.end() for text in texts for gap in COLUMN.finditer(text))

    def is_column(at: int) -> bool:
        reaching = [text for text in texts if text[at:].strip()]
        return 2 * padded[at] >= len(reaching) or all(starts_a_word(text, at) for text in reaching)

    columns = sorted(filter(is_column, padded), reverse=True)

    def widened(line: Line) -> Line:
        raw = line.raw
        if line.kind != "text" or not columns or holds(grid, raw):
            return line
        for at in (at for at in columns if starts_a_word(line.raw, at)):
            raw = f"{raw[:at]} {raw[at:]}"
        return replace(line, raw=raw)

    return list(map(widened, lines))


def starts_a_word(text: str, at: int) -> bool:
    return bool(re.fullmatch(r" \S", text[at - 1 : at + 1]))


def listing_of(lines: Iterable[Line], grid: Grid | None) -> Listing:
    """The entries on these lines, less their headings."""
    listing = Listing()
    for line in lines:
        own = entries(line)
        if not own or (not listing.entries and is_heading(own, grid)):
            continue
        if line.heading and not holds(grid, line.heading):
            continue
        listing.entries += own
        listing.lines += 1
        if listing.only_spaces:
            whole = line.raw if line.kind == "row" else line.text
            listing.only_spaces = own == [" ".join(whole.split())]
            listing.all_long = listing.all_long and len(own[0].split()) >= LIST_LENGTH
        if len(listing.entries) > MAX_WORDS:
            raise Problem(line.number, f"the text is past the limit of {MAX_WORDS:,} words.")
    return listing


def is_heading(own: list[str], grid: Grid | None) -> bool:
    """Whether a first line's entries only say that words follow."""
    return own in (["Words"], ["WORDS"]) or (own == ["Word"] and not holds(grid, "word"))


def entries(line: Line) -> list[str]:
    """The words or phrases on one line, without their numbers, bullets and quotes."""
    if line.kind in ("note", "title"):
        return []
    if line.text.isalpha() and line.kind != "row":
        return [line.text]
    text = line.text if line.kind == "label" else line.raw
    text = re.sub(r"\([^()]*\)", "  ", text)  # a note on a word, such as where it is
    bare = (unquoted(part.strip()).strip('"') for part in parts_of(text))
    return [" ".join(part.split()) for part in bare if part.strip()]


def parts_of(text: str) -> list[str]:
    """`text` cut at its separators, numbers and bullets. A quoted cell stays whole."""
    by_a_quote = re.search(r'(?<=")[,;\t ]|[,;\t](?= *")', text) if '"' in text else None
    parts: list[str] = []
    for cell in csv_cells(text, by_a_quote[0] if by_a_quote else ","):
        parts += [cell] if f'"{cell}"' in text else PARTING.split(cell.strip())
    return parts


def split_crowded_entry(entry: str, alone: bool, grid: Grid | None) -> list[str]:
    """The words in an entry that may be a whole list, or the end of a sentence."""
    if not CROWDED.search(entry):
        return [entry]
    has_inner_stop = "." in entry.removesuffix(".")  # as in "D.C."
    if not has_inner_stop and holds(grid, entry.rstrip(".!?")):
        entry = entry.rstrip(".!?")
    parts = [part.strip() for part in re.split(separator_pattern(grid), entry) if part.strip()]
    found_apart = not holds(grid, entry) and any(holds(grid, part) for part in parts)
    if parts != [entry] and (found_apart or (alone and len(parts) >= LIST_LENGTH)):
        return [word for part in parts for word in split_crowded_entry(part, False, grid)]
    return [entry]


def separator_pattern(grid: Grid | None) -> str:
    """The pattern of what may join words in one entry. With a grid to ask, more can be tried."""
    pattern = r"[,;]|^and\s|\s&\s"
    if grid:
        pattern += r"|/|\s[-–]\s"
        if not find(grid, "and"):
            pattern += r"|\sand\s"
    return pattern


def split_at_spaces(words: list[str], looks_parted: bool, grid: Grid | None) -> list[str]:
    """The entries cut at single spaces, if the layout or the grid says that they are no phrases."""
    spaced = [entry for entry in words if " " in entry]
    phrases = {entry for entry in spaced if holds(grid, entry)}
    found_apart = grid and not phrases and any(mostly_in(grid, entry.split()) for entry in spaced)
    if not looks_parted and not found_apart:
        return words
    return [word for each in words for word in ([each] if each in phrases else SPACE.split(each))]


def holds(grid: Grid | None, word: str) -> bool:
    """Whether there is a grid, and `word` is in it."""
    return bool(grid and find(grid, word))


def mostly_in(grid: Grid, words: list[str]) -> bool:
    """Whether more than half of the words are in the grid."""
    return 2 * sum(holds(grid, word) for word in words) > len(words)
