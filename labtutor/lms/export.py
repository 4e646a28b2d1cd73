"""A course system's export as a view of the ledger: read what was changed there."""

from collections import defaultdict

from ..files.tables import same
from ..results.ledger import Assignment, Conflict, Grade, Ledger, Posted
from ..submissions.roster import COMMENTS, Roster
from .grades import edit_mark, own_words


def take_export(ledger: Ledger, assignment: Assignment, roster: Roster) -> list[Conflict]:
    """Record as an override each mark that is neither the last export's, nor one the kit sent."""
    cells = {
        id: Posted(row[roster.column].strip(), roster.table.cell(row, COMMENTS))
        for id, row in roster.students.items()
    }
    arrived = last_to_arrive(assignment, cells)
    conflicts = []
    for id, now in cells.items():
        grade = assignment.grades[id]
        said = take_mark(ledger, grade, now.mark, arrived) + take_comment(grade, now.comment)
        conflicts += [Conflict(id, grade.name, text) for text in said]
        grade.exported = now
    return conflicts


def last_to_arrive(assignment: Assignment, cells: dict[str, Posted]) -> int | None:
    """The latest revision that has been uploaded, to judge by half of its marks being there."""
    signs = defaultdict(list)
    for id, now in cells.items():
        grade = assignment.grades[id]
        has_comment = now.comment != grade.exported.comment and any(
            text in now.comment for text in grade.generated[-1:]
        )
        for revision, mark in grade.sent.items():
            has_mark = same(now.mark, mark) and not same(now.mark, grade.exported.mark)
            signs[revision].append(has_mark or has_comment)
    return max((at for at, own in signs.items() if 2 * sum(own) >= len(own)), default=None)


def take_mark(ledger: Ledger, grade: Grade, mark: str, arrived: int | None) -> list[str]:
    expected = grade.exported.mark
    for revision in sorted(grade.sent):
        # Moodle skips a blank, so the mark of earlier work may stay there while this work is held.
        may_be_skipped = grade.is_held and not grade.sent[revision]
        if arrived is not None and revision <= arrived and not may_be_skipped:
            expected = grade.sent.pop(revision)
    if same(mark, expected) or grade.forget_sent(mark):
        return []
    if grade.sent and same(mark, grade.exported.mark):
        return []  # Nothing shows that it was changed, and a later mark is still to be uploaded.
    grade.sent.clear()
    return edit_mark(ledger, grade, mark, expected, "the export")


def take_comment(grade: Grade, comment: str) -> list[str]:
    before = own_words(grade.exported.comment, grade)
    now = own_words(comment, grade)
    held = own_words(grade.comment, grade)
    if same(now, before) or same(now, held):
        return []
    lost = grade.comment
    grade.comment = comment
    return [] if same(held, before) else [f"the comment in the export replaces {lost!r}"]
