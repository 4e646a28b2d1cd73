"""Compare two texts of a function, by line and by word."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import lru_cache
from typing import NamedTuple

MAX_COMPARED = 200  # characters of a result
MAX_TYPOS = 2


class Hunk(NamedTuple):
    """A stretch of old items that goes, and the new ones that come."""

    start: int
    end: int
    new: list[str]

    @property
    def growth(self) -> int:
        return len(self.new) - (self.end - self.start)

    @property
    def size(self) -> int:
        return max(self.end - self.start, len(self.new))


def hunks(old: list[str], new: list[str]) -> Iterator[Hunk]:
    """Where two lists differ."""
    for tag, start, end, *span in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if tag != "equal":
            yield Hunk(start, end, new[slice(*span)])


@lru_cache(maxsize=256)
def changes(old: str, new: str) -> list[Hunk]:
    """Where two texts differ, by line."""
    return list(hunks(old.splitlines(True), new.splitlines(True)))


def line_by_line(old: str, new: str) -> list[Hunk]:
    """As `changes`, with each line that is rewritten where it stands as a change of its own."""
    kept = set(map(str.strip, old.splitlines()))
    found = []
    for hunk in changes(old, new):
        is_a_move = any(line.strip() in kept for line in hunk.new)
        each = [Hunk(at, at + 1, [line]) for at, line in enumerate(hunk.new, hunk.start)]
        found += [hunk] if hunk.growth or is_a_move else each
    return found


def applied(old: str, made: list[Hunk]) -> str:
    """`old` with these changes to its lines."""
    lines = old.splitlines(True)
    for hunk in reversed(made):
        lines[hunk.start : hunk.end] = hunk.new
    return "".join(lines)


def shared(old: list[str], new: list[str]) -> int:
    """How many of the old items are kept."""
    return len(old) - sum(hunk.end - hunk.start for hunk in hunks(old, new))


def code_lines(text: str) -> list[str]:
    """The lines of a function, without its docstring, comments and blank lines."""
    lines = re.sub(r"(?s)(?<=\s)(\"\"\"|''').*?\1", "", text).splitlines()
    return [line for line in lines if not re.fullmatch(r"""\s*(#.*|"[^"]*"|'[^']*')?""", line)]


def tokens(text: str) -> list[str]:
    """The words and signs in a function's body."""
    lines = code_lines(text)
    body = [line for line in lines if not line.startswith(("def ", "@"))]
    return re.findall(r"\w+|[^\s\w(),:]", "\n".join(body or lines))


@lru_cache(maxsize=256)
def gist(line: str) -> str:
    """A line without its layout, or the head of a block without its first words."""
    return re.sub(r"^\s*(if|elif|while|for .*? in) |\s|:\s*$", "", line).replace('"', "'")


@lru_cache(maxsize=256)
def shape(line: str) -> str:
    """A line without its names, its layout and its plain indexes."""
    return re.sub(r"\s|\[\w+\]", "", re.sub(r"\b(?!(and|or|not)\b)[^\W\d]\w*", "x", line))


def assigned_by(line: str) -> str:
    """The variable to which a line gives a value with a plain `=`, or ""."""
    found = re.match(r"\s*(\w+) *=[^=]", line)
    return found[1] if found else ""


class Typo(NamedTuple):
    """Some text in a result, and what should stand in its place."""

    got: str
    expected: str


def typos(got: str, expected: str) -> Iterator[Typo]:
    """The first few differences between two results, alone and with a neighbour on either side."""
    ours, theirs = (re.findall(r"\\.|\w+|.", text[:MAX_COMPARED]) for text in (expected, got))
    for hunk in list(hunks(theirs, ours))[:MAX_TYPOS]:
        old = "".join(theirs[hunk.start : hunk.end])
        new = "".join(hunk.new)
        before = "".join(theirs[: hunk.start][-1:])
        after = "".join(theirs[hunk.end :][:1])
        yield Typo(before + old, before + new)
        yield Typo(old + after, new + after)
        if old:
            yield Typo(old, new)
