"""One page on what to teach again."""

from collections import Counter, defaultdict

from ..explaining.feedback import Feedback
from ..show.markup import html
from ..submissions.record import Submission
from .gradebook import note_on


def behaviour(mark: Feedback) -> tuple[str, ...]:
    """What failures have in common if they are one group. The first part is its heading."""
    if mark.mistake:
        return (mark.mistake,)
    if mark.error:
        return (mark.error.splitlines()[0 if mark.kinds else -1].partition(":")[0].rstrip("."),)
    return "the same wrong result", mark.call.partition("(")[2], mark.got, mark.difference


def report(title: str, submissions: list[Submission], seed: int) -> bytes:
    tallies: dict[tuple[int, str], Counter[str]] = defaultdict(Counter)
    groups = defaultdict(list)
    for each in sorted(submissions, key=lambda s: (s.lesson or 0, s.is_program, s.student)):
        for name in () if each.failed else each.points:
            mark = each.marks[name]
            state = "passed" if mark else "failed" if mark.tried else "untried"
            tallies[each.lesson or 0, name][state] += 1
            # One fault fails many of a program's checks, and only the first is looked into.
            if mark.tried and not mark and (mark.call or not each.is_program):
                groups[each.lesson, name, behaviour(mark)].append((each.student, mark))
    commonest = []
    for (lesson, name, how), own in sorted(groups.items(), key=lambda item: -len(item[1])):
        example = max(own, key=lambda pair: bool(pair[1].line))
        commonest.append((lesson, name, how[0], [student for student, _ in own], example))
    doubtful = sorted((each.student, note_on(each)) for each in submissions if each.doubtful)
    parts = title, len(submissions), seed, tallies, commonest, doubtful
    return html("labtutor/results/report.html", "report", *parts).encode(errors="replace")
