"""What grading hands back: the table of marks, a page for each student, and a summary."""

import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from ..checker.verdict import Verdict
from ..grid import count
from .submissions import Submission
from .tables import Table, as_text, number, read_table

DEVICE = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.I)  # not file names, on Windows
COLUMNS = ["student", "lesson", "score", "out_of", "note"]


def reason(verdict: Verdict) -> str:
    """Why a mark was lost, in a few words."""
    if not verdict.tried:
        return f"not tried ({verdict.error})" if verdict.error else "not tried"
    if verdict.helper:
        return f"needs {verdict.helper}"
    has_case = verdict.call or verdict.difference
    return verdict.mistake or ("wrong" if has_case else verdict.error[-80:])


def note_on(each: Submission) -> str:
    lost = [f"{name}: {reason(mark)}" for name, mark in each.marks.items() if not mark]
    return "; ".join([*each.notes[:8], *each.notes[8:][-1:], *lost])[:2000]


def earlier_marks(path: Path | None) -> Table:
    """What an earlier run wrote, with whatever has been added by hand."""
    if not path or not path.exists() or not path.stat().st_size:
        return Table(list(COLUMNS), [])
    path.open("ab").close()  # If Excel has it open, better to hear of that now.
    wanted = f"a table of marks, with the columns {', '.join(COLUMNS)}. It is left as it was."
    return read_table(path, lambda table: {*COLUMNS} <= {*table.header}, wanted)


def table(earlier: Table, submissions: list[Submission]) -> Table:
    """The earlier marks, with a row replaced or added for each submission."""
    merged = Table(list(earlier.header), [list(row) for row in earlier.rows], earlier.separator)
    by_lesson = sorted(submissions, key=lambda each: (each.is_program, each.lesson or 0))
    names = [*COLUMNS, *dict.fromkeys(name for each in by_lesson for name in each.points)]
    places, new = merged.widened(names), []
    spare = list(merged.rows)
    for each in sorted(submissions, key=lambda each: (each.student, each.file)):
        key = [as_text(each.student), "" if each.lesson is None else str(each.lesson)]
        # A file that could not be read before has a row with no lesson.
        keys = (key, [key[0], ""])
        same = [row for one in keys for row in spare if [row[i] for i in places[:2]] == one]
        row = same[0] if same else [""] * len(merged.header)
        spare = [other for other in spare if other is not row]
        new += [] if same else [row]
        if not (each.failed and same):  # The grader's own failure takes no earlier mark away.
            cells = [*key, number(each.score), number(each.out_of), as_text(note_on(each))]
            passes = {name: "1" if each.marks.get(name) else "0" for name in each.points}
            cells += [passes.get(name, "") for name in names[len(COLUMNS) :]]
            for i, (place, cell) in enumerate(zip(places, cells, strict=True)):
                row[place] = "" if each.failed and i not in (0, 1, 4) else cell
    merged.rows += new
    return merged


def page_names(submissions: list[Submission]) -> dict[str, str]:
    """For each student a file name that any system takes, and that no other student has."""
    names: dict[str, str] = {}
    for student in dict.fromkeys(each.student for each in submissions):
        name = re.sub(r'[<>:"/\\|?*\0-\x1f]', "_", student)[:100]
        while DEVICE.fullmatch(name) or name.lower() in map(str.lower, names.values()):
            name += "_"
        names[student] = name
    return names


def page(title: str, own: Iterable[Submission], seed: int, more: str = "") -> bytes:
    """One student's feedback, with its pictures inside the one file."""
    from ..show.markup import html

    ordered = sorted(own, key=lambda each: each.file)
    text = html("classroom/templates/page.html", "page", title, ordered, seed, more, number)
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
    lines, marked = [], [each for each in submissions if each.marks and not each.failed]
    for lesson, out_of in sorted({(each.lesson or 0, each.out_of) for each in marked}):
        own = [each.score for each in marked if (each.lesson, each.out_of) == (lesson, out_of)]
        average = f"{sum(own) / len(own):.1f} of {number(out_of)}"
        lines.append(f"Lesson {lesson}: {count(len(own), 'submission')}, on average {average}")
    if unmarked := len(submissions) - len(marked):
        lines.append(f"Not marked, for the reason in its note: {unmarked}")
    mistakes = Counter(mistake for each in marked for mistake in mistakes_in(each))
    commonest = sorted(mistakes.items(), key=lambda item: (-item[1], item[0]))[:10]
    if mistakes:
        lines.append("The commonest mistakes:")
    return "\n".join(lines + [f"{times:5}  {mistake}" for mistake, times in commonest])
