"""Why a cell does not parse: first each statement by itself, and then how they are indented."""

import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import reduce
from heapq import nsmallest
from itertools import groupby, islice

from .blocks import block_edits
from .habits import SAYS, and_others, in_other_words
from .oddness import setting_of
from .pairs import long_string_edits
from .search import edits_for
from .splitting import Statement, error_in, statements_in
from .text import Edit, Text
from .words import invisible_edits

MAX_STATEMENTS = 5  # that are mended
MAX_FAULTS = 6
MAX_SOURCE = 30_000  # characters


@dataclass(frozen=True)
class Fault:
    """One thing that is wrong."""

    line: int
    says: str
    corrected: str = ""  # the line, if only one correction is likely


def faults_in(source: str, known: Collection[str] = ()) -> list[Fault]:
    """What keeps code from parsing, if anything does. `known` has the names made elsewhere."""
    cell = Text(re.sub(r"\r\n?", "\n", source))
    if not (error := error_in(cell)):
        return []
    edits = []
    with suppress(RecursionError):  # Python can parse deeper code than it can walk.
        edits = edits_in(cell, known) if len(source) < MAX_SOURCE else []
    if not edits:
        return [Fault(line_of(error, cell), in_other_words(error) or SAYS["unknown"])]
    faults = by_line(edits, reduce(Text.after, edits, cell))
    return list(islice(without_repeats(faults), MAX_FAULTS))


def in_words(source: str) -> str:
    """The faults of a file or a cell, as plain text."""
    parts = []
    for fault in faults_in(source):
        parts.append(f"Line {fault.line}: {fault.says}")
        parts += [f"Write:\n    {fault.corrected}"] if fault.corrected else []
    return "\n".join(parts)


def unsound(cell: Text, start: int = 1) -> Iterator[Statement]:
    return (each for each in statements_in(cell, start) if not each.is_sound)


def edits_in(cell: Text, known: Collection[str]) -> list[Edit]:
    edits = nsmallest(1, long_string_edits(cell), key=lambda edit: faults_after(edit, cell))
    edits += invisible_edits(reduce(Text.after, edits, cell))
    cell = reduce(Text.after, edits, cell)
    start = 1
    for _ in range(MAX_STATEMENTS):
        statement = next(unsound(cell, start), None)
        if not statement:
            break
        for edit in edits_for(statement, setting_of(statement, cell, known)):
            edits.append(edit.spread_over(line for each in unsound(cell) for line in each.lines))
            cell = cell.after(edits[-1])
        start = statement.last + 1
    vague = {edit.line for edit in edits if not edit.is_shown}
    return edits + (block_edits(cell, vague) or ([] if vague else last_edits(cell)))


def last_edits(cell: Text) -> list[Edit]:
    """What only the whole cell shows, such as a `global` that comes too late."""
    error = error_in(cell)
    if not error or isinstance(error, IndentationError) or any(unsound(cell)):
        return []
    says = in_other_words(error)
    number = line_of(error, cell)
    return [Edit({number: cell.line(number)}, says, is_shown=False)] if says else []


def line_of(error: SyntaxError, cell: Text) -> int:
    return min(error.lineno or 1, len(cell.texts))


def faults_after(edit: Edit, cell: Text) -> float:
    return edit.cost + len(list(unsound(cell.after(edit))))


def by_line(edits: list[Edit], cell: Text) -> Iterator[Fault]:
    """One fault for each line, from the top."""
    for number in sorted({edit.line for edit in edits}):
        own = [edit for edit in edits if edit.line == number]
        says = " ".join(dict.fromkeys(edit.says for edit in own))
        if not all(edit.is_shown for edit in own) or not cell.line(number).strip():
            yield Fault(number, says)
        elif any(edit.is_doubtful for edit in own):
            yield Fault(number, f"{says} {SAYS['likeliest']}", cell.line(number))
        else:
            yield Fault(number, says, cell.line(number))


def without_repeats(faults: Iterable[Fault]) -> Iterator[Fault]:
    """Several running that have the same words, and no correction to copy, are told as one."""
    for says, alike in groupby(faults, lambda fault: fault.says):
        first, *others = alike
        if others and (says == SAYS["not code"] or not any(each.corrected for each in others)):
            yield replace(first, says=and_others(says, [each.line for each in others]))
        else:
            yield from [first, *others]
