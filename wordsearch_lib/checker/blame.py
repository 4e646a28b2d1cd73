"""Which of the learner's lines to look at, and the hints that lead from there to the repair."""

from difflib import unified_diff
from typing import Any

from ..running.errors import LOOPS, fault, stop_reason
from ..running.source import Definition, cell_of, definition, undecorated
from .diagnosis import TEXTS
from .exercise import Trial
from .repair import Repair


def blamed(repair: Repair | None, trial: Trial) -> tuple[dict[str, Any], str]:
    """The fields of a verdict that say where to look, and the evidence for naming a cause."""
    found = fault(trial.run) if trial.got != trial.expected else None
    endless = stop_reason(trial.run) in LOOPS
    fields: dict[str, Any] = {}
    if found:
        code = found[0].f_code
        look = "This never comes to an end" if endless else "It stopped here"
        fields = pointed(definition(code), code.co_name, found[1] + cell_of(code)[1], look)
        kind = "crash"
    if repair:
        where, edit = repair.where, repair.edit
        if not (fields and endless and edit.kind == "insert"):  # else the loop is what lacks it
            lines = "this line" if edit.kind != "insert" else "the code next to this line"
            more = "" if repair.alone else ", and to at least one other,"
            look = f"A small change to {lines}{more} makes every case pass"
            fields = pointed(where, where.name, where.first + edit.line - 1, look)
        kind = edit.kind + (" in a loop" if edit.in_loop else "")
        fields |= {"clues": clues(repair, fields["line"], endless)}
        fields |= {"repair": "\n\n".join(text for _, text in repair.changed)}
    if not fields:
        own = getattr(undecorated(trial.function), "__code__", None)
        whole = own and definition(own)
        return {"listing": whole.near(whole.first, 24) if whole else []}, ""
    return fields, f"{kind}: {dict(fields['listing']).get(fields['line'], '').strip()}"


def pointed(where: Definition | None, name: str, line: int, look: str) -> dict[str, Any]:
    listing = where.near(line, 12) if where else []
    return {"line": line, "where": where.name if where else name, "listing": listing, "look": look}


def clues(repair: Repair, line: int, endless: bool) -> list[str]:
    """The part of the line, the kind of change, and the change itself."""
    edit, name = repair.edit, repair.where.name
    part = f"In line {line} of {name}, look at this part:\n    {edit.part}"
    kind = TEXTS["changes"][edit.kind]["hint"]
    if edit.kind == "insert":
        part = f"Look at what happens just before line {line} of {name}, and just after it."
        kind = "Something is missing." if endless else kind
    pairs = ((old.text.splitlines(), new.splitlines()) for old, new in repair.changed)
    diffs = (line for pair in pairs for line in list(unified_diff(*pair, n=1))[2:])
    shown = "\n".join(f"    {line[0]} {line[1:]}" for line in diffs if line[0] != "@")
    return [part, kind, f"This passes. A line with - goes, and one with + comes:\n{shown}"]
