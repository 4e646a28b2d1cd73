"""One page on what to teach again."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from ..explaining.feedback import Feedback
from ..show.markup import html
from ..submissions.record import Submission
from .ledger import EXERCISE, Entry, Ledger
from .marks_file import overrides_in_words
from .notes import note_on

TEMPLATE = "labtutor/results/report.html"


@dataclass(frozen=True)
class Behaviour:
    """What failures have in common if they are one group."""

    lesson: int | None
    exercise: str
    heading: str
    details: str = ""


@dataclass(frozen=True)
class Failure:
    student: str
    mark: Feedback


def behaviour(lesson: int | None, exercise: str, mark: Feedback) -> Behaviour:
    if mark.mistake:
        return Behaviour(lesson, exercise, str(mark.mistake))
    if mark.error:
        line = str(mark.error).splitlines()[0 if mark.kinds else -1]
        return Behaviour(lesson, exercise, line.partition(":")[0].rstrip("."))
    if not mark.got:  # It is a variable, or it fails only on hidden cases.
        return Behaviour(lesson, exercise, "the same feedback", mark.advice)
    details = repr([str(mark.call).partition("(")[2], mark.got, mark.difference])
    return Behaviour(lesson, exercise, "the same wrong result", details)


def example_of(failures: list[Failure]) -> str:
    """One of the failures in full, with a blamed line if any has one."""
    example = max(failures, key=lambda each: bool(each.mark.line))
    try:
        return html(TEMPLATE, "example", example.student, example.mark)
    except Exception:  # Odd feedback on one submission must not stop the report.
        return html(TEMPLATE, "no_example", example.student)


def state_of(name: str, each: Submission, entry: Entry) -> str:
    """An exercise's column in the chart."""
    if entry.share(name) >= 1:
        return "passed"
    if name in each.waiting:
        return "failed" if entry.cell(EXERCISE + name) else "held"
    return "failed" if each.marks[name].tried else "untried"


def report(title: str, marked: dict[str, Submission], ledger: Ledger, seed: int) -> bytes:
    """The report on some submissions, which are given by their entries' ids."""
    tallies: dict[tuple[int, str], Counter[str]] = defaultdict(Counter)
    groups = defaultdict(list)
    for id, each in sorted(marked.items(), key=lambda item: in_order(item[1])):
        for name, mark in ((name, each.marks[name]) for name in each.points if name in each.marks):
            state = state_of(name, each, ledger.entries[id])
            tallies[each.lesson or 0, name][state] += 1
            # One fault fails many of a program's checks, and only the first is looked into.
            is_fault = state == "failed" and mark.tried and not mark
            if is_fault and (mark.call or not each.is_program):
                groups[behaviour(each.lesson, name, mark)].append(Failure(each.student, mark))
    commonest = dict(sorted(groups.items(), key=lambda item: -len(item[1])))
    flagged = sorted((each.student, note_on(each)) for each in marked.values() if each.doubtful)
    parts = title, len(marked), seed, tallies, commonest, example_of, flagged, overrides_in(ledger)
    return html(TEMPLATE, "report", *parts).encode(errors="replace")


def in_order(each: Submission) -> tuple[int, bool, str]:
    return each.lesson or 0, each.is_program, each.student


def overrides_in(ledger: Ledger) -> list[tuple[str, str]]:
    """Whose work has an override, and what it is."""
    grades = ledger.grades_by_entry()
    found = []
    for id, entry in ledger.entries.items():
        if words := overrides_in_words(entry, grades[id]):
            lesson = "" if entry.lesson is None else f", lesson {entry.lesson}"
            found.append((entry.student + lesson, words))
    return sorted(found)
