"""A few lines on how the class did."""

from collections import Counter, defaultdict

from ..files.tables import number
from ..phrases import count
from ..submissions.record import Submission
from .ledger import EXERCISE, Entry, is_excused

MISTAKES_SHOWN = 10


def mistakes_in(each: Submission) -> set[str]:
    """Each named mistake, with its place. One fault fails many of a program's checks."""
    return {
        f"{mark.mistake} (lesson {each.lesson}, {'the program' if each.is_program else name})"
        for name, mark in each.marks.items()
        if mark.mistake and not mark.helper
    }


def marks_above_full(entry: Entry) -> list[str]:
    """They count, as extra credit. But one may be a slip of the keyboard."""
    return [
        f"Above full marks: {entry.student} has {entry.cell(EXERCISE + name)} of "
        f"{number(points)} for {name}"
        for name, points in entry.points.items()
        if entry.share(name) > 1
    ]


def summary(submissions: list[Submission], entries: list[Entry]) -> str:
    """Each lesson's average, with its overrides, and the commonest mistakes."""
    scores = defaultdict(list)
    for entry in entries:
        if entry.score is not None and entry.out_of:
            scores[entry.lesson or 0, entry.out_of].append(entry.score)
    lines = []
    for (lesson, out_of), own in sorted(scores.items()):
        average = f"{sum(own) / len(own):.1f} of {number(out_of)}"
        lines.append(f"Lesson {lesson}: {count(len(own), 'submission')}, on average {average}")
    if held := sum(bool(entry.held) for entry in entries):
        lines.append(f"Held for review, with no score until you fill in the blank cells: {held}")
    if excused := sum(is_excused(entry.cell("score")) for entry in entries):
        lines.append(f"Excused: {excused}")
    lines += [above for entry in entries for above in marks_above_full(entry)]
    if unmarked := len(submissions) - held - excused - sum(map(len, scores.values())):
        lines.append(f"Not marked, for the reason in its note: {unmarked}")
    mistakes = Counter(mistake for each in submissions for mistake in mistakes_in(each))
    commonest = sorted(mistakes.items(), key=lambda item: (-item[1], item[0]))[:MISTAKES_SHOWN]
    if mistakes:
        lines.append("The commonest mistakes:")
    return "\n".join(lines + [f"{times:5}  {mistake}" for mistake, times in commonest])
