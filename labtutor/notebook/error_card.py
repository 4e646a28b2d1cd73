"""What is shown above Python's own message, when a cell does not parse or when it crashes."""

import traceback
from collections.abc import Collection
from dataclasses import dataclass, field
from textwrap import dedent, indent
from typing import Any

from ..explaining.crashes.causes import cause_of, crash_in
from ..explaining.crashes.crash import Cells, learners_steps
from ..explaining.syntax.faults import faults_in
from ..running.errors import function_name, not_tried
from ..running.guard import Run
from ..running.magics import tree_of
from ..running.source import cell_of
from .result import TEMPLATE, block, pointed_at

UNREAD = "Python cannot read this cell, so none of it ran."
UNFINISHED = "Python cannot run all of this cell."  # IPython runs the statements above the fault.
MAX_CALLERS = 3
MAX_FRAMES = 30  # in the whole traceback


@dataclass(frozen=True)
class Point:
    """One line that is at fault."""

    says: str
    listing: list[list[Any]] = field(default_factory=list)
    line: int = 0
    corrected: str = ""


@dataclass(frozen=True, repr=False)
class ErrorCard:
    """`repr` gives it as plain text."""

    head: str
    points: list[Point]
    callers: str = ""
    whole: str = ""  # Python's traceback, to be folded away

    def __repr__(self) -> str:
        lines = [self.head]
        for point in self.points:
            lines += [block(pointed_at(point.listing, point.line)), point.says]
            lines += ["Write:", block(point.corrected)] if point.corrected else []
        return "\n".join(filter(None, [*lines, self.callers]))

    def _repr_html_(self) -> str:
        from ..show.markup import html

        return html(TEMPLATE, "error", self)


def on_syntax(cell: str, known: Collection[str]) -> ErrorCard | None:
    """IPython allows a margin that every line has, so that is no fault."""
    lines = cell.split("\n")
    plain = dedent(cell)
    pairs = zip(lines, plain.split("\n"), strict=True)
    margin = next((typed.removesuffix(bare) for typed, bare in pairs if bare), "")
    points = [
        Point(
            each.says,
            [[each.line, lines[each.line - 1]]],
            each.line,
            indent(each.corrected, margin),
        )
        for each in faults_in(plain, known)
    ]
    return ErrorCard(UNFINISHED if tree_of(plain).body else UNREAD, points) if points else None


def on_crash(error: Exception, cells: Cells) -> ErrorCard | None:
    run = Run(error=error)
    if not (crash := crash_in(run, cells)):
        return None
    whole = "".join(traceback.format_exception(error, limit=-MAX_FRAMES))
    if isinstance(error, NotImplementedError) and crash.is_direct and crash.function:
        return ErrorCard(not_tried(run), [], whole=whole)
    lines, shift = cell_of(crash.frame.f_code)
    at = crash.at.tb_lineno
    listing = [[at + shift, text.rstrip()] for text in lines[at - 1 : at]]
    steps = learners_steps(error)
    places = [place_of(step) for step in steps[: steps.index(crash.at)]]
    callers = [each for each in dict.fromkeys(reversed(places)) if each != place_of(crash.at)]
    return ErrorCard(
        f"This cell stopped at {place_of(crash.at)}.",
        [Point(cause_of(crash), listing, at + shift)],
        f"It was called from {', from '.join(callers[:MAX_CALLERS])}." if callers else "",
        whole,
    )


def place_of(step: Any) -> str:
    """A line as the editor numbers it, with its function."""
    code = step.tb_frame.f_code
    line = f"line {step.tb_lineno + cell_of(code)[1]}"
    name = function_name(code)
    return line if name.startswith("<") else f"{line} of `{name}`"
