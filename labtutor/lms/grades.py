"""What becomes of a student's grade when it is edited, and when their work is marked."""

import re
from html import escape

from ..course.course import Course
from ..files.tables import number, same, to_number
from ..results.ledger import TAG, Entry, Grade, Ledger, is_excused
from ..results.totals import combined, without_overrides
from ..submissions.digest import joined

MARKUP = re.compile(r"</?(p|br ?/?)>")  # that Moodle puts round a comment
SET_BY_HAND = "Your instructor has set your mark. "


def as_score(mark: str, grade: Grade, entry: Entry) -> str:
    """A course system's mark, on the scale of an entry."""
    if same(mark, grade.given):
        return entry.given["score"]  # Scaling it back could round it to another.
    value = to_number(mark)
    maximum = to_number(grade.maximum)
    return number(value / maximum * entry.out_of) if value is not None and maximum else mark


def edit_mark(ledger: Ledger, grade: Grade, value: str, before: str, where: str) -> list[str]:
    """Record that a mark was changed from `before`, and say if another edit is lost by that."""
    said = []
    entry = ledger.only_entry(grade)
    held = grade.override
    known = [before, value]
    if held is None and entry:
        held = entry.overrides.get("score")
        known = [as_score(mark, grade, entry) for mark in known]
    if held is not None and not any(same(held, mark) for mark in known):
        said.append(f"the mark {value or 'blank'} in {where} replaces the override {held!r}")
    if entry:
        entry.edit("score", as_score(value, grade, entry))
    is_plain = not any(each.overridden for each in ledger.entries_of(grade))
    grade.override = None if is_plain and same(value, grade.given) else value
    return said


def take_work(grade: Grade, own: list[Entry], regrade: bool) -> str:
    """Give a grade its entries. Returns why its override must give way, if it must."""
    work = joined(each.work for each in own)
    can_be_marked = any(each.points for each in own)
    has_changed = can_be_marked and grade.work not in ("", work)
    grade.entries = [each.id for each in own]
    if can_be_marked or not grade.work:
        grade.work = work
    return "as asked" if regrade else "since the work has changed" if has_changed else ""


def mark_of(ledger: Ledger, grade: Grade, course: Course) -> str:
    """The mark that goes to the course system."""
    if grade.override is not None:
        return grade.override
    own = ledger.entries_of(grade)
    if not own or not course.lessons.keys() >= set(grade.lessons):
        return grade.written.mark if own else grade.given
    return combined(own, grade.lessons, course).mark(grade.maximum)


def settle(ledger: Ledger, grade: Grade, course: Course, gives_way: str) -> list[str]:
    """Work out the kit's mark for a grade, and say what becomes of any override."""
    own = ledger.entries_of(grade)
    is_first = not grade.given
    grade.given = combined(without_overrides(own), grade.lessons, course).mark(grade.maximum)
    held = grade.override
    if held is not None and is_first and not any(each.overridden for each in own):
        grade.override = None if same(held, grade.given) else held
    if held is not None and gives_way and not is_excused(held):
        grade.override = None
        mark = mark_of(ledger, grade, course)
        if not same(held, mark):
            return [f"the override {held or 'blank'} is now {mark or 'blank'}, {gives_way}"]
    mark = mark_of(ledger, grade, course)
    if same(mark, grade.given):
        return []
    given = f"{grade.given} of {grade.maximum}" if grade.given else "none"
    text = f"kept the override {mark or 'blank'}; the kit gives {given}"
    if grade.override is not None and not pass_down(ledger, grade, grade.override):
        from_entries = combined(own, grade.lessons, course).mark(grade.maximum)
        if not same(from_entries, grade.given) and not same(from_entries, mark):
            text += f", and the overrides in the --csv file give {from_entries or 'blank'}"
    return [text]


def pass_down(ledger: Ledger, grade: Grade, mark: str) -> bool:
    """Give an override to the grade's only entry, unless that has its own. Say if they agree."""
    entry = ledger.only_entry(grade)
    if not entry:
        return False
    score = as_score(mark, grade, entry)
    if "score" not in entry.overrides:
        entry.edit("score", score)
    return same(entry.cell("score"), score)


def own_words(comment: str, grade: Grade) -> str:
    """A comment without the kit's part."""
    for text in sorted(grade.generated, key=len, reverse=True):
        comment = comment.replace(text, "")
    return MARKUP.sub("", comment).strip()


def renew_comment(grade: Grade, note: str, regrade: bool) -> list[str]:
    """Renew the kit's part of a comment. The instructor's words stay, wherever they stand."""
    new = f"{TAG} {escape(note, quote=False)}"
    held = grade.comment
    is_first = not grade.generated
    has_news = grade.generated[-1:] != [new]
    grade.generated = [*(text for text in grade.generated if text != new), new]
    intact = [text for text in grade.generated if text in held]
    if intact and not (regrade and held.count(TAG) > 1):
        grade.comment = held.replace(max(intact, key=len), new, 1)
        return []
    said = []
    if regrade and TAG in held:
        said.append(f"replaced the edited comment: {held}")
        held = held.partition(TAG)[0]
    elif not regrade and (TAG in held or not is_first):
        if not has_news:
            return ["kept the edited comment"]
        said.append("kept the edited comment, before the kit's")
    grade.comment = f"{held.strip()} {new}".strip()
    return said
