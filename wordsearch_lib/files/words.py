"""Read word lists and dictionaries."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from os import PathLike
from pathlib import Path

from ..grid import Grid, PuzzleError
from ..search import find
from .lines import HEADING, MAX_WORDS, Line, csv_cells, look, looked_at, split, unquoted
from .literals import is_literal, literal_words
from .text import MAX_LETTERS, Numbered, Problem, as_path, opened

MARKER = r"\(?[0-9]{1,7}[.)](?![0-9])|[•·▪◦●○☐□✓]|\[[ x]?\]"  # 1. and bullets
PARTING = re.compile(rf"[,;|│\t、，]|(?:^|\s\s|(?<=\s\s))[-*+–]\s|\s/\s|\s\s|(?<!\S)(?:{MARKER})")
CROWDED = re.compile(r"[,;&.!?/]|\band\s|\s[-–]\s")
SPACE = re.compile(r"(?<=\w) [-–—=/] (?=\w)| ")
COLUMN = re.compile(r"words?|terms?|answers?|vocab(ulary)?", re.I)
BESIDE = re.compile(r"(clue|hint|definition|meaning|translation|description|question)s?", re.I)
CLUED = re.compile(
    rf'\s*+(?:(?:{MARKER}|[-*]) +)?(?P<word>"[^"]+"|[^,;\t]+?) *'
    r'(?P<mark>[,;\t]|: | [-–—=] )\s*(?P<rest>"[^"]*"|[^,;\t]*)'
)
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
        if literal:
            return literal_words(lines)
        top = list(islice(lines, MAX_WORDS + 1))
        bare = [raw for _, raw in top]
        if FEW < len(bare) <= MAX_WORDS and all(map(str.isalpha, bare)) and bare[0].islower():
            if sum(map(len, bare)) <= MAX_LETTERS and not HEADING.fullmatch(bare[0]):
                return bare  # A plain dictionary needs none of the rules.
        found = looked_at(without_clues(word_column(chain(top, lines))), MAX_LETTERS)
        return words_in((line for line in found if line.section != "key"), grid)


def word_column(lines: Iterator[Numbered]) -> Iterator[Numbered]:
    """Of a table that is headed Word and Clue, or the like, only the words. Else all the lines."""
    top = list(islice(lines, 20))
    short = ((i, raw) for i, (_, raw) in enumerate(top) if len(raw) < 5000)
    rows = [(i, *split(raw)) for i, raw in short if raw.strip(",; \t")]
    for n, (i, separator, heads) in enumerate(rows[:3]):
        named = [at for at, head in enumerate(heads) if COLUMN.fullmatch(head)]
        below = [csv_cells(top[j][1], separator) for j, *_ in rows[n + 1 :]]
        has_clues, is_small = any(map(BESIDE.fullmatch, heads)), "".join(heads).islower()
        is_table = {*map(len, below)} == {len(heads)} or (has_clues and (below or not is_small))
        if named and is_table and separator != " " and len(list(filter(None, heads))) > 1:
            cells = [cell.strip() for row in [heads, *below] for cell in row]
            if is_small and not has_clues and all(map(str.isalpha, cells)):
                cause = "this may head a table, or be words. If it is a heading, give it capitals;"
                raise Problem(top[i][0], f"{cause} if not, put each word on a line of its own.")
            rest = (raw + " " for _, raw in chain(top[i + 1 :], lines))
            table = csv.reader(rest, delimiter=separator)
            words = ("".join(row[named[0] : named[0] + 1]).strip() for row in table)
            return ((top[i][0] + table.line_num, as_entry(w)) for w in words)
    return chain(top, lines)


def as_entry(word: str) -> str:
    return f'"{word}",' if " " in word else word


def without_clues(lines: Iterator[Numbered]) -> Iterator[Numbered]:
    """Only the words, if half the lines or more are a word, a mark and a clue. Else all lines."""
    top = list(islice(lines, 20))
    pairs = [CLUED.match(raw[:200]) for _, raw in top if raw.strip(",; \t")]
    marks = [pair["mark"] for pair in pairs if pair and is_clue(**pair.groupdict())]
    mark = next((mark for mark in marks if 2 * marks.count(mark) >= max(len(pairs), 4)), None)
    is_title = bool(mark)  # until the first word with a clue
    for number, raw in chain(top, lines):
        if mark and (pair := CLUED.match(raw[:200])) and pair["mark"] == mark:
            if look(number, raw[:200], False).section in ("", "other"):
                raw, is_title = as_entry(unquoted(pair["word"])), is_title and not pair["rest"]
        if not is_title:
            yield number, raw


def is_clue(word: str, mark: str, rest: str) -> bool:
    """A clue is longer than its word. Where more words could follow, it must read as prose too."""
    words = rest.strip('"').lower().split()
    is_prose = any(len(each) < 3 or each == "the" for each in words[:-1] if each.isalpha())
    is_prose = is_prose or (len(words) > 3 and mark != ": " and mark not in rest)
    is_dash = mark.startswith(" ") and mark not in rest
    return len(words) > len(word.split()) and (is_dash or is_prose)


def entries(line: Line) -> list[str]:
    """The words or phrases on one line, without their numbers, bullets and quotes."""
    if line.kind in ("note", "title"):
        return []
    if line.text.isalpha() and line.kind != "row":
        return [line.text]
    text = line.text if line.kind == "label" else line.raw
    text = re.sub(r"\([^()]*\)", "  ", text)  # a note on a word, such as where it is
    separator = re.search(r'(?<=")[,;\t ]|[,;\t](?= *")', text) if '"' in text else None
    parts: list[str] = []
    for cell in csv_cells(text, separator[0] if separator else ","):
        parts += [cell] if f'"{cell}"' in text else PARTING.split(cell.strip())
    bare = (unquoted(part.strip()).strip('"') for part in parts)
    return [" ".join(part.split()) for part in bare if part.strip()]


def uncrowded(entry: str, alone: bool, grid: Grid | None) -> list[str]:
    """The words in an entry that may be a whole list, or the end of a sentence."""
    if grid and entry.count(".") <= entry.endswith("."):
        entry = entry.rstrip(".!?") if find(grid, entry.rstrip(".!?")) else entry
    joints = r"[,;]|^and\s|\s&\s" + (r"|/|\s[-–]\s" if grid else "")
    joints += r"|\sand\s" if grid and not find(grid, "and") else ""
    parts = [part.strip() for part in re.split(joints, entry) if part.strip()]
    several = grid and not find(grid, entry) and any(find(grid, part) for part in parts)
    if parts != [entry] and (several or (alone and len(parts) > 2)):
        return [word for part in parts for word in uncrowded(part, False, grid)]
    return [entry]


def mostly_in(grid: Grid, words: list[str]) -> bool:
    return 2 * sum(bool(find(grid, word)) for word in words) > len(words)


def words_in(lines: Iterable[Line], grid: Grid | None) -> list[str]:
    """The words on these lines. A grid helps to tell a phrase from two words."""
    found: list[str] = []
    plain, fewest, used = True, MAX_WORDS, 0
    for line in lines:
        own = entries(line)
        if not own or (not found and own in (["Words"], ["WORDS"])):
            continue
        if not found and own == ["Word"] and not (grid and find(grid, "word")):
            continue
        found += own
        used += 1
        if plain:
            plain = own == [" ".join((line.raw if line.kind == "row" else line.text).split())]
            fewest = min(fewest, own[0].count(" ") + 1)
        if len(found) > MAX_WORDS:
            raise Problem(line.number, f"the file is past the limit of {MAX_WORDS:,} words.")
    if len(found) > 1 and found[0] == str(len(found) - 1) and not (grid and find(grid, found[0])):
        del found[0]  # It counts the words.
    if len(found) <= FEW:
        parts = (uncrowded(e, len(found) == 1, grid) if CROWDED.search(e) else [e] for e in found)
        found = list(chain.from_iterable(parts))
    asked = grid if plain and len(found) <= FEW else None
    phrases = {entry for entry in found if asked and " " in entry and find(asked, entry)}
    spaced = (entry.split() for entry in found if " " in entry and entry not in phrases)
    apart = asked and any(mostly_in(asked, words) for words in spaced)
    if not (plain and (used == 1 or fewest >= 3)) and not (apart and not phrases):
        return found
    return [word for each in found for word in ([each] if each in phrases else SPACE.split(each))]
