"""Read word lists and dictionaries."""

import re
from collections.abc import Iterable
from os import PathLike
from pathlib import Path

from ..grid import Grid, PuzzleError
from ..search import find
from .lines import MAX_LETTERS, MAX_WORDS, Line, csv_cells, looked_at, unquoted
from .literals import is_literal, literal_words
from .text import Problem, as_path, opened

MARKER = r"\(?[0-9]{1,7}[.)](?![0-9])|[•·▪◦●○☐□✓]|\[[ x]?\]"  # 1. and bullets
PARTING = re.compile(rf"[,;|│\t、，]|(?:^|\s\s|(?<=\s\s))[-*+–]\s|\s/\s|\s\s|(?<!\S)(?:{MARKER})")
FEW = 500  # The grid is asked about the spaces in a list only if that has at most so many entries.


def read_words(path: str | PathLike[str]) -> list[str]:
    """The words and phrases in a file, as they are written there."""
    words = parse_words(as_path(path), str(path))
    if not words:
        raise PuzzleError(f"{path}: the file holds no words.")
    return words


def parse_words(source: Path | str | bytes, name: str, grid: Grid | None = None) -> list[str]:
    """The words in a file, in a text, or in a file's bytes."""
    with opened(source, name) as lines:
        literal, lines = is_literal(lines)
        return literal_words(lines) if literal else words_in(looked_at(lines, MAX_LETTERS), grid)


def entries(line: Line) -> list[str]:
    """The words or phrases on one line, without their numbers, bullets and quotes."""
    if line.kind in ("note", "title"):
        return []
    if line.text.isalpha() and line.kind != "row":
        return [line.text]
    text = line.text if line.kind == "label" else line.raw
    separator = re.search(r'(?<=")[,;\t ]|[,;\t](?= *")', text) if '"' in text else None
    parts: list[str] = []
    for cell in csv_cells(text, separator[0] if separator else ","):
        parts += [cell] if f'"{cell}"' in text else PARTING.split(cell.strip())
    bare = (unquoted(part.strip()).strip('"') for part in parts)
    return [" ".join(part.split()) for part in bare if part.strip()]


def uncrowded(entry: str, alone: bool, grid: Grid | None) -> list[str]:
    """The words in one cell of a spreadsheet, which may hold a whole list."""
    parts = [part.strip() for part in re.split("[,;]", entry) if part.strip()]
    several = grid and not find(grid, entry) and any(find(grid, part) for part in parts)
    return parts if several or (alone and len(parts) > 2) else [entry]


def words_in(lines: Iterable[Line], grid: Grid | None) -> list[str]:
    """The words on these lines. A grid helps to tell a phrase from two words."""
    found: list[str] = []
    plain, fewest, used = True, MAX_WORDS, 0
    for line in lines:
        own = entries(line)
        if not own or (not found and own in (["Words"], ["WORDS"])):
            continue
        found += own
        used += 1
        if plain:
            plain = own == [" ".join((line.raw if line.kind == "row" else line.text).split())]
            fewest = min(fewest, own[0].count(" ") + 1)
        if len(found) > MAX_WORDS:
            raise Problem(line.number, f"the file is past the limit of {MAX_WORDS:,} words.")
    if len(found) > 1 and found[0] == str(len(found) - 1):
        del found[0]  # It counts the words.
    if len(found) <= FEW and re.search("[,;]", "".join(found)):
        found = [word for entry in found for word in uncrowded(entry, len(found) == 1, grid)]
    asked = grid if plain and len(found) <= FEW else None
    phrases = {entry for entry in found if asked and " " in entry and find(asked, entry)}
    spaced = (entry.split() for entry in found if " " in entry and entry not in phrases)
    apart = asked and any(
        2 * sum(bool(find(asked, w)) for w in words) > len(words) for words in spaced
    )
    if not (plain and (used == 1 or fewest >= 3)) and not (apart and not phrases):
        return found
    return [word for entry in found for word in ([entry] if entry in phrases else entry.split())]
