"""Name all that a reader has skipped, by comparing the file with what was taken from it."""

import re
from collections.abc import Iterable

from .entries import MARKER
from .text import Numbered

TOKEN = re.compile(r"[^\W_]+")
NUMBERING = re.compile(rf"(?<!\S)(?:{MARKER})")
JOINING = "and"  # It may stand between two words of a list.
NAMED = 12  # lines
LONGEST_QUOTE = 40  # characters


class SkippedText(UserWarning):
    """Some of a file was taken for a heading, a clue or a note."""


def left_out(lines: Iterable[Numbered], taken: Iterable[str]) -> str:
    """A sentence on the lines that hold something which is in none of `taken`, if there are any."""
    kept = {token for text in taken for token in TOKEN.findall(text)} | {JOINING}
    named = []
    for number, raw in lines:
        text = NUMBERING.sub(" ", raw)
        if lost := [token for token in TOKEN.finditer(text) if token[0] not in kept]:
            part = text[lost[0].start() : lost[-1].end()]
            quote = part if len(part) <= LONGEST_QUOTE else f"{part[: LONGEST_QUOTE - 1]}…"
            named.append(f"{quote!r} on line {number}")
    more = f", and text on {len(named) - NAMED:,} more" if len(named) > NAMED else ""
    return f"Passed over {', '.join(named[:NAMED])}{more}." if named else ""
