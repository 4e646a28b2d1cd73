"""Which of the learner's lines to look at, and the hints that lead from there to the repair."""

from collections.abc import Collection
from difflib import unified_diff
from itertools import takewhile
from types import FrameType
from typing import Any

from ..judging.trial import Trial
from ..running.errors import LOOPS, fault, function_name, learner_frames, stop_reason
from ..running.source import Definition, cell_of, definition, undecorated
from .diagnosis import TEXTS
from .repair.blamed_line import BlamedLine

MORE = "There may be more to mend, so check again afterwards"
GIVEN = "It stopped in {}, which passes its own check. Look at what this line gives it"
WAS_GIVEN = "The line came with the exercise, so leave it as it is, and look at what you give it"
ADDING = ("insert", "last return")


def blamed(
    blame: BlamedLine | None, trial: Trial, sound: Collection[str] = ()
) -> tuple[dict[str, Any], str]:
    """The fields of a verdict that say where to look, and the evidence for naming a cause.

    The `sound` functions have passed their own checks, so a crash in one is its caller's doing.
    """
    found = fault(trial.run) if trial.got != trial.expected else None
    found = None if isinstance(trial.run.error, SyntaxError) else found
    endless = stop_reason(trial.run) in LOOPS
    fields: dict[str, Any] = {}
    if found:
        look = "This never comes to an end" if endless else "It stopped here"
        if (helper := function_name(found[0].f_code)) in sound and trial.run.error:
            frames = learner_frames(trial.run.error)
            found = last_before(sound, frames) or found
            look = GIVEN.format(helper)
        code = found[0].f_code
        lines, shift = cell_of(code)
        if "".join(lines[found[1] - 1 : found[1]]).rstrip() in trial.exercise.given:
            look = f"{look}. {WAS_GIVEN}"
        fields = pointed(definition(code), function_name(code), found[1] + shift, look)
        kind = "crash"
    if blame:
        where = blame.where
        edit = blame.edit
        if not (fields and endless and edit.kind == "insert"):  # else the loop is what lacks it
            fields = pointed(where, where.name, where.first + edit.line - 1, reason(blame))
        kind = edit.kind + (" in a loop" if edit.in_loop else "")
    if blame and blame.changed:
        fields |= {"clues": clues(blame, fields["line"], endless)}
        fields |= {"repair": "\n\n".join(text for _, text in blame.changed)}
    if not fields:
        own = getattr(undecorated(trial.work), "__code__", None)
        whole = own and definition(own)
        return {"listing": whole.near(whole.first, 24) if whole else []}, ""
    return fields, f"{kind}: {dict(fields['listing']).get(fields['line'], '').strip()}"


def last_before(
    sound: Collection[str], frames: list[tuple[FrameType, int]]
) -> tuple[FrameType, int] | None:
    """The frame, and the line, from which the first of these functions was called."""
    callers = list(takewhile(lambda each: function_name(each[0].f_code) not in sound, frames))
    return callers[-1] if callers else None


def reason(blame: BlamedLine) -> str:
    """What points to the line."""
    lines = "the code next to this line" if blame.edit.kind in ADDING else "this line"
    if blame.edit.kind == "last return" and blame.changed:
        missing = "The last return is missing: the function can get past this line without one"
        return missing if blame.alone else f"{missing}. {MORE}"
    if blame.alone:
        return f"A small change to {lines} makes every case pass"
    if blame.changed:
        return (
            f"Start with {lines}. At least one other needs a change too, so check again afterwards"
        )
    return f"A change to {lines} mends some of what goes wrong. {MORE}"


def pointed(where: Definition | None, name: str, line: int, look: str) -> dict[str, Any]:
    listing = where.near(line, 12) if where else []
    return {"line": line, "where": where.name if where else name, "listing": listing, "look": look}


def clues(blame: BlamedLine, line: int, endless: bool) -> list[str]:
    """The part of the line, the kind of change, and the change itself."""
    edit = blame.edit
    name = blame.where.name
    part = f"In line {line} of {name}, look at this part:\n    {edit.part}"
    kind = TEXTS["changes"][edit.kind]
    if edit.kind in ADDING:
        part = f"Look at what happens just before line {line} of {name}, and just after it."
    if edit.kind in ADDING and endless:
        part = f"Look at what each turn of the loop at line {line} of {name} changes."
        kind = "Something is missing."
    pairs = ((old.text.splitlines(), new.splitlines()) for old, new in blame.changed)
    diffs = (line for pair in pairs for line in list(unified_diff(*pair, n=1))[2:])
    shown = "\n".join(f"    {line[0]} {line[1:]}" for line in diffs if line[0] != "@")
    return [part, kind, f"This passes. A line with - goes, and one with + comes:\n{shown}"]
