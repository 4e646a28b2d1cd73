"""What grading hands back: the table of marks, a page for each student, and a summary."""

import csv
import io
import re
from collections import Counter
from html import escape
from pathlib import Path

from ..grid import count
from .exercises import LESSONS
from .feedback import Note
from .submissions import Submission

DEVICE = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.I)  # not file names, on Windows
PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><title>{0}</title>
<body style="font-family:sans-serif;max-width:60em;margin:2em auto;padding:0 1em">
<h1>{0}</h1>{1}</body></html>
"""


def scores(submission: Submission) -> dict[str, int]:
    """1 or 0 for each exercise of the submission's lesson."""
    names = () if submission.lesson is None else LESSONS[submission.lesson]
    return {name: int(submission.marks.get(name, {}).get("passed") is True) for name in names}


def as_text(cell: str) -> str:
    """A cell that a spreadsheet will not take for a formula."""
    cell = cell.encode("utf-8", "replace").decode()
    return f"'{cell}" if re.match(r"[\t\r]|\s*[=+\-@＝＋－＠]", cell) else cell


def table(submissions: list[Submission]) -> str:
    """The marks as CSV."""
    by_lesson = sorted(submissions, key=lambda each: each.lesson or 0)
    names = dict.fromkeys(name for each in by_lesson for name in scores(each))
    text = io.StringIO()
    writer = csv.DictWriter(text, ["student", "lesson", "score", "out_of", "note", *names])
    writer.writeheader()
    for each in sorted(by_lesson, key=lambda each: (each.student, each.path)):
        own = scores(each)
        failed = [f"{name}: {mark['note']}" for name, mark in each.marks.items() if not own[name]]
        note = "; ".join([*each.notes[:8], *each.notes[8:][-1:], *failed])[:2000]
        row = {"student": as_text(each.student), "lesson": each.lesson, "note": as_text(note)}
        writer.writerow(row | {"score": sum(own.values()), "out_of": len(own)} | own)
    return text.getvalue()


def page_names(submissions: list[Submission]) -> dict[str, str]:
    """For each student a file name that any system takes, and that no other student has."""
    names: dict[str, str] = {}
    for student in dict.fromkeys(each.student for each in submissions):
        name = re.sub(r'[<>:"/\\|?*\0-\x1f]', "_", student)[:100]
        while DEVICE.fullmatch(name) or name.lower() in map(str.lower, names.values()):
            name += "_"
        names[student] = name
    return names


def write_page(path: Path, own: list[Submission]) -> None:
    """One student's feedback, with its pictures inside the one file."""
    parts = []
    for each in sorted(own, key=lambda each: each.path):
        marks = scores(each)
        lesson = (
            f"Lesson {each.lesson}: {sum(marks.values())} of {len(marks)}"
            if marks
            else "Not marked"
        )
        parts += [f"<h2>{lesson}</h2>", *(f"<p>{escape(note)}</p>" for note in each.notes)]
        for name, mark in each.marks.items():
            parts += [f"<h3>{name}</h3>", str(mark.get("html") or Note(mark["note"])._repr_html_())]
    page = PAGE.format(escape(own[0].student), "\n".join(parts))
    path.write_text(page, encoding="utf-8", errors="replace")


def summary(submissions: list[Submission]) -> str:
    """Each lesson's average, and the commonest mistakes."""
    lines = []
    for lesson, exercises in LESSONS.items():
        if totals := [sum(scores(each).values()) for each in submissions if each.lesson == lesson]:
            average = f"{sum(totals) / len(totals):.1f} of {len(exercises)}"
            lines.append(
                f"Lesson {lesson}: {count(len(totals), 'submission')}, on average {average}"
            )
    if unmarked := sum(not each.marks for each in submissions):
        lines.append(f"Not marked, for the reason in its note: {unmarked}")
    mistakes = Counter(
        f"{mark['mistake']} (lesson {each.lesson}, {name})"
        for each in submissions
        for name, mark in each.marks.items()
        if mark.get("mistake")
    )
    commonest = sorted(mistakes.items(), key=lambda item: (-item[1], item[0]))[:10]
    if mistakes:
        lines.append("The commonest mistakes:")
    return "\n".join(lines + [f"{times:5}  {mistake}" for mistake, times in commonest])
