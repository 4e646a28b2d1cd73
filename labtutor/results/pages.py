"""A student's page of feedback: their marks from the ledger, and then what the checks found."""

import re
import warnings
from collections.abc import Iterable
from dataclasses import dataclass, replace

from ..show.markup import html
from ..submissions.record import Submission
from .ledger import Entry, Grade
from .marks_file import heading
from .notes import judged

TEMPLATE = "labtutor/results/page.html"
MARKS = re.compile(rb'<section id="marks">.*?</section>', re.S)
DEVICE = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.I)  # not file names, on Windows
MAX_NAME = 100  # characters
MAX_NAME_BYTES = 200
NOT_SHOWN = "Warning: the feedback on {} could not be shown ({!r}). Its page has only its mark."


@dataclass(frozen=True)
class Marks:
    """The top of a page, which can be renewed without the work."""

    entries: list[Entry]
    grades: list[Grade]  # There are several for a group's work.
    note: str = ""

    def markup(self) -> str:
        entries = sorted(self.entries, key=lambda each: each.file)
        overridden = [grade for grade in self.grades if grade.override is not None]
        is_shared = len({grade.id for grade in self.grades}) > 1
        return html(TEMPLATE, "marks", entries, overridden, is_shared, self.note, heading)


def page_names(students: Iterable[str]) -> dict[str, str]:
    """For each student a file name that any system takes, and that no other student has."""
    names: dict[str, str] = {}
    taken = set()
    for student in dict.fromkeys(students):
        name = re.sub(r'[<>:"/\\|?*\0-\x1f\ud800-\udfff]', "_", student)[:MAX_NAME]
        name = name.encode()[:MAX_NAME_BYTES].decode(errors="ignore")
        while DEVICE.fullmatch(name) or name.lower() in taken:
            name += "_"
        names[student] = f"{name}.html"
        taken.add(name.lower())
    return names


def page(title: str, marks: Marks, own: list[Submission], seed: int) -> bytes:
    """One student's feedback, with its pictures inside the one file."""
    found = [findings(each) for each in sorted(own, key=lambda each: each.file)]
    return html(TEMPLATE, "page", title, marks.markup(), found, seed).encode(errors="replace")


def findings(each: Submission) -> str:
    try:
        return html(TEMPLATE, "findings", replace(each, marks=judged(each)))
    except Exception as error:  # Odd feedback on one submission must not stop the class's pages.
        warnings.warn(NOT_SHOWN.format(each.student, error), stacklevel=1)
        return html(TEMPLATE, "no_findings")


def is_for(student: str, earlier: bytes) -> bool:
    """Whether a page is this student's. Two runs may give one file name to two students."""
    return html(TEMPLATE, "name", student).encode(errors="replace") in earlier


def with_marks(earlier: bytes, marks: Marks) -> bytes:
    """An earlier page, with the marks as they are now."""
    return MARKS.sub(lambda _: marks.markup().encode(errors="replace"), earlier, count=1)
