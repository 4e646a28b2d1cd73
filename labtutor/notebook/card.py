"""What a failure's card shows at first sight, so that it fits a small window."""

import re
from dataclasses import dataclass
from math import ceil
from typing import Any

from ..explaining.feedback import Feedback
from ..kinds.texts import first_unlike

REACH = 2  # lines of code on each side of the lit one
CALL_ROWS = 6
RESULT_ROWS = 7
WIDTH = 98  # characters, across the card
CODE_WIDTH = 93
CHARACTER = 8  # pixels across
PICTURE_WIDTH = 340  # pixels, beside the case
PICTURE_HEIGHT = 150  # beside the results
ROW = 17  # pixels down
LEAST_SCALE = 0.6  # A picture that would have to shrink more is folded away.
GAP = "⋮"
CUT = "…"


@dataclass(frozen=True)
class Card:
    """The short forms of the feedback's long parts."""

    error: str
    listing: list[list[Any]]
    call: str
    expected: str
    got: str
    picture_width: int  # 0 if no picture fits
    is_call_narrow: bool  # enough to have the picture beside it, and not only beside the results


def card_of(feedback: Feedback, width: int, height: int) -> Card:
    """`width` and `height` are those of its picture, or 0."""
    calls = re.split(r"\n(?=\S)", feedback.call)  # two, if one leaves something for the next
    call = "\n".join(both_ends(each, CALL_ROWS // min(len(calls), 2)) for each in calls)
    if feedback.is_last_line and len(calls) > CALL_ROWS:
        call = "\n".join([GAP, *calls[1 - CALL_ROWS :]])
    longest = max(map(len, call.splitlines()), default=0)
    is_call_narrow = longest < WIDTH - min(width, PICTURE_WIDTH) // CHARACTER
    tallest = PICTURE_HEIGHT + (ROW * len(call.splitlines()) if is_call_narrow else 0)
    scale = min(1, PICTURE_WIDTH / width, tallest / height) if width else 0
    picture_width = round(width * scale) if scale >= LEAST_SCALE else 0
    across = WIDTH - picture_width // CHARACTER
    column = across if feedback.error else across // 2 - 1
    return Card(
        error=cause(feedback),
        listing=near_the_line(feedback),
        call=call,
        expected=round_the_difference(feedback.expected, feedback.got, column),
        got=round_the_difference(feedback.got, feedback.expected, column),
        picture_width=picture_width,
        is_call_narrow=is_call_narrow,
    )


def cause(feedback: Feedback) -> str:
    """The error as a paragraph, without the line of code if that is the lit one."""
    error = feedback.error if feedback.call else ""
    if feedback.listing:
        lit = rf"^In {re.escape(feedback.where)}, line {feedback.line}:\n    .*"
        error = re.sub(lit, f"That is on line {feedback.line}.", error, flags=re.M)
    what, _, rest = error.replace(":\n    ", ": ").partition("\n")
    sentences = re.sub(r"(?<=[.?])\n", " ", rest)
    return f"{what}\n{sentences}".strip()


def near_the_line(feedback: Feedback) -> list[list[Any]]:
    """The lit line in full, and those round it, each on one row."""
    lit = feedback.line
    if not lit:
        return []
    near = [(number, text) for number, text in feedback.listing if abs(number - lit) <= REACH]
    return [[n, text if n == lit else stretch(text, 0, CODE_WIDTH)] for n, text in near]


def rows_of(lines: list[str], width: int) -> int:
    """How many rows the lines take when they wrap."""
    return sum(max(1, ceil(len(line) / width)) for line in lines)


def stretch(line: str, at: int, room: int) -> str:
    """About `room` characters of a line, with the one `at` this index among them."""
    if len(line) <= room:
        return line
    start = max(0, min(at - room // 2, len(line) - room))
    end = start + room
    return f"{CUT if start else ''}{line[start:end]}{CUT if end < len(line) else ''}"


def both_ends(call: str, rows: int) -> str:
    """A call's first lines and its last, which has the later arguments."""
    lines = call.splitlines()
    if rows_of(lines, WIDTH) <= rows:
        return call
    if len(lines) > rows:
        indent = " " * (len(lines[1]) - len(lines[1].lstrip()))
        lines = [*lines[: rows - 2], indent + GAP, lines[-1]]
    half = (rows - 1) // len(lines) * WIDTH // 2 or WIDTH // 2
    return "\n".join(
        line if len(line) <= 2 * half else f"{line[: half - 1]}{CUT}{line[-half:]}"
        for line in lines
    )


def round_the_difference(result: str, other: str, width: int) -> str:
    """The part of a result in which it first differs from the other. Both start on one line."""
    lines = result.splitlines()
    others = other.splitlines()
    if max(rows_of(lines, width), rows_of(others, width)) <= RESULT_ROWS:
        return result
    # The last item of a list ends in a bracket, and is no different for that.
    ours, theirs = ([line.rstrip(",]") for line in each] for each in (lines, others))
    at = first_unlike(ours, theirs)
    start = max(0, at - REACH) if at >= RESULT_ROWS - 1 else 0
    kept = lines[start : start + RESULT_ROWS - (2 if start else 1)]
    above = [GAP] if start else []
    below = [GAP] if start + len(kept) < len(lines) else []
    if rows_of([*above, *kept, *below], width) > RESULT_ROWS:
        rows_each = max(1, (RESULT_ROWS - 2) // len(kept))
        column = first_unlike("".join(lines[at : at + 1]), "".join(others[at : at + 1]))
        kept = [stretch(line, column, rows_each * width - 2 * len(CUT)) for line in kept]
    return "\n".join([*above, *kept, *below])
