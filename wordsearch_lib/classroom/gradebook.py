"""What grading hands back: the table of marks, a page for each student, and a summary."""

import csv
import io
import re
import sys
from collections import Counter
from pathlib import Path

from ..checker.verdict import Verdict
from ..grid import count
from .submissions import Submission

DEVICE = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.I)  # not file names, on Windows


class Gradebook:
    """The marks so far, and the files that they go to."""

    def __init__(self, everyone: list[Submission], csv: Path | None, pages: Path | None) -> None:
        self.total, self.csv, self.pages = len(everyone), csv, pages
        self.names, self.finished = page_names(everyone), list[Submission]()
        if csv:
            csv.open("ab").close()  # If Excel has it open, better to hear of that now.
        if pages:
            pages.mkdir(parents=True, exist_ok=True)

    def add(self, submission: Submission) -> None:
        """Take one more submission's marks, and save."""
        self.finished.append(submission)
        if self.pages:
            from ..show.markup import html

            student = submission.student
            own = sorted((s for s in self.finished if s.student == student), key=lambda s: s.path)
            page = html("classroom/templates/page.html", "page", student, own)
            (self.pages / f"{self.names[student]}.html").write_bytes(page.encode(errors="replace"))
        self.save()

    def save(self) -> None:
        if self.csv and self.finished:  # The BOM tells Excel that this is UTF-8.
            self.csv.write_bytes(table(self.finished).encode("utf-8-sig"))

    def close(self) -> None:
        """Save once more, and sum up."""
        if (done := len(self.finished)) < self.total:
            print(f"Stopped after {done} of {self.total}. Those rows are kept.", file=sys.stderr)
        print("" if self.csv else table(self.finished), end="")
        print(summary(self.finished), file=sys.stdout if self.csv else sys.stderr)
        self.save()


def reason(verdict: Verdict) -> str:
    """Why a mark was lost, in a few words."""
    if not verdict.tried:
        return f"not tried ({verdict.error})" if verdict.error else "not tried"
    if verdict.helper:
        return f"needs {verdict.helper}"
    return verdict.mistake or ("wrong" if verdict.call else verdict.error)


def as_text(cell: str) -> str:
    """A cell that a spreadsheet will not take for a formula."""
    cell = cell.encode("utf-8", "replace").decode()
    return f"'{cell}" if re.match(r"[\t\r]|\s*[=+\-@＝＋－＠]", cell) else cell


def table(submissions: list[Submission]) -> str:
    """The marks as CSV."""
    by_lesson = sorted(submissions, key=lambda each: each.lesson or 0)
    names = dict.fromkeys(name for each in by_lesson for name in each.scores)
    text = io.StringIO()
    writer = csv.DictWriter(text, ["student", "lesson", "score", "out_of", "note", *names])
    writer.writeheader()
    for each in sorted(by_lesson, key=lambda each: (each.student, each.path)):
        own = each.scores
        failed = [f"{name}: {reason(mark)}" for name, mark in each.marks.items() if not mark]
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


def summary(submissions: list[Submission]) -> str:
    """Each lesson's average, and the commonest mistakes."""
    lines = []
    for lesson in sorted({each.lesson for each in submissions if each.lesson is not None}):
        own = [each.scores for each in submissions if each.lesson == lesson]
        average = f"{sum(sum(scores.values()) for scores in own) / len(own):.1f} of {len(own[0])}"
        lines.append(f"Lesson {lesson}: {count(len(own), 'submission')}, on average {average}")
    if unmarked := sum(not each.marks for each in submissions):
        lines.append(f"Not marked, for the reason in its note: {unmarked}")
    mistakes = Counter(
        f"{mark.mistake} (lesson {each.lesson}, {name})"
        for each in submissions
        for name, mark in each.marks.items()
        if mark.mistake and not mark.helper
    )
    commonest = sorted(mistakes.items(), key=lambda item: (-item[1], item[0]))[:10]
    if mistakes:
        lines.append("The commonest mistakes:")
    return "\n".join(lines + [f"{times:5}  {mistake}" for mistake, times in commonest])
