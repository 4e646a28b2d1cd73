"""The note on a submission: why each mark was lost, in a few words."""

import re

from ..explaining.feedback import Feedback
from ..notebook.result import Result
from ..submissions.record import Submission

CRASH = re.compile(r"\b[A-Z]\w*(?:Error|Exception)\b")
FIRST_NOTES = 8  # on one submission. Of the rest, only the last is shown.
MAX_NOTE = 2000  # characters
MAX_REASON = 80  # characters, from the end of an error
NO_NOTE = "the note on this work could not be written"


def reason(verdict: Feedback) -> str:
    """Why a mark was lost, in a few words."""
    if not verdict.tried:
        return f"not tried ({verdict.error})" if verdict.error else "not tried"
    if verdict.helper:
        return f"needs {verdict.helper}"
    if verdict.mistake:
        return verdict.mistake
    if not verdict.kinds and (crash := CRASH.findall(verdict.error)):  # in a program's traceback
        return str(crash[-1])
    has_case = verdict.call or verdict.difference or not verdict.error
    return "wrong" if has_case else " ".join(verdict.error.split())[-MAX_REASON:]


def judged(each: Submission) -> dict[str, Result]:
    """A submission's marks, but for those that are left to a person."""
    return {name: mark for name, mark in each.marks.items() if name not in each.waiting}


def note_on(each: Submission, *, for_student: bool = False) -> str:
    """A submission's notes, and why it lost each mark."""
    notes = each.told if for_student else each.notes
    try:
        why = {name: f"held for review ({text})" for name, text in each.held.items()}
        why |= {name: reason(mark) for name, mark in judged(each).items() if not mark}
        lost = [f"{name}: {text}" for name, text in why.items()]
        note = "; ".join(notes[:FIRST_NOTES] + notes[FIRST_NOTES:][-1:] + lost)[:MAX_NOTE]
    except Exception:  # Odd feedback on one submission must not stop the table for the class.
        return NO_NOTE
    # A student's error may hold a lone surrogate, which would stop the whole table from printing.
    return note.encode(errors="replace").decode()
