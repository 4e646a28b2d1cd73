"""What grading says: a note on each submission, a page for each student, and a summary."""

import re
from collections import Counter
from collections.abc import Iterable

from ..explaining.feedback import Feedback
from ..files.tables import number
from ..phrases import count
from ..submissions.record import Submission

DEVICE = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.I)  # not file names, on Windows
CRASH = re.compile(r"\b[A-Z]\w*(?:Error|Exception)\b")
FIRST_NOTES = 8  # on one submission. Of the rest, only the last is shown.
MAX_NOTE = 2000  # characters
MAX_REASON = 80  # characters, from the end of an error
MAX_PAGE_NAME = 100  # characters
MISTAKES_SHOWN = 10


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
    has_case = verdict.call or verdict.difference
    return "wrong" if has_case else " ".join(verdict.error.split())[-MAX_REASON:]


def note_on(each: Submission) -> str:
    """A submission's notes, and why it lost each mark."""
    lost = [f"{name}: {reason(mark)}" for name, mark in each.marks.items() if not mark]
    notes = each.notes[:FIRST_NOTES] + each.notes[FIRST_NOTES:][-1:]
    note = "; ".join(notes + lost)[:MAX_NOTE]
    # A student's error may hold a lone surrogate, which would stop the whole table from printing.
    return note.encode(errors="replace").decode()


def page_names(submissions: list[Submission]) -> dict[str, str]:
    """For each student a file name that any system takes, and that no other student has."""
    names: dict[str, str] = {}
    taken = set()
    for student in dict.fromkeys(each.student for each in submissions):
        name = re.sub(r'[<>:"/\\|?*\0-\x1f]', "_", student)[:MAX_PAGE_NAME]
        while DEVICE.fullmatch(name) or name.lower() in taken:
            name += "_"
        names[student] = name
        taken.add(name.lower())
    return names


def page(title: str, own: Iterable[Submission], seed: int, more: str = "") -> bytes:
    """One student's feedback, with its pictures inside the one file."""
    from ..show.markup import html

    ordered = sorted(own, key=lambda each: each.file)
    text = html("labtutor/results/page.html", "page", title, ordered, seed, more, number)
    return text.encode(errors="replace")


def mistakes_in(each: Submission) -> set[str]:
    """Each named mistake, with its place. One fault fails many of a program's checks."""
    return {
        f"{mark.mistake} (lesson {each.lesson}, {'the program' if each.is_program else name})"
        for name, mark in each.marks.items()
        if mark.mistake and not mark.helper
    }


def summary(submissions: list[Submission]) -> str:
    """Each lesson's average, and the commonest mistakes."""
    lines = []
    marked = [each for each in submissions if each.marks and not each.failed]
    for lesson, out_of in sorted({(each.lesson or 0, each.out_of) for each in marked}):
        own = [each.score for each in marked if (each.lesson, each.out_of) == (lesson, out_of)]
        average = f"{sum(own) / len(own):.1f} of {number(out_of)}"
        lines.append(f"Lesson {lesson}: {count(len(own), 'submission')}, on average {average}")
    if unmarked := len(submissions) - len(marked):
        lines.append(f"Not marked, for the reason in its note: {unmarked}")
    mistakes = Counter(mistake for each in marked for mistake in mistakes_in(each))
    commonest = sorted(mistakes.items(), key=lambda item: (-item[1], item[0]))[:MISTAKES_SHOWN]
    if mistakes:
        lines.append("The commonest mistakes:")
    return "\n".join(lines + [f"{times:5}  {mistake}" for mistake, times in commonest])
