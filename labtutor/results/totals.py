"""One student's mark, from all that they handed in."""

from dataclasses import dataclass, replace

from ..course.course import Course
from ..files.tables import number
from ..submissions.record import Submission
from .ledger import EXCUSED, EXERCISE, Entry, is_excused
from .recording import entry_for

ROUNDING = 1e-9  # points, by which two sums of the same mark may differ


@dataclass(frozen=True)
class Total:
    """A share of the full mark, and how it came about."""

    share: float
    note: str
    instead: str | None = None  # what stands for the mark, if a lesson's score is no number

    def mark(self, maximum: str) -> str:
        """The mark, with the decimal sign that the maximum has."""
        if self.instead is not None:
            return self.instead
        mark = f"{self.share * float(maximum.replace(',', '.')):.2f}"
        return mark.replace(".", ",") if "," in maximum else mark


def tried(own: list[Submission]) -> set[int]:
    """The lessons that one student has tried."""
    begun = (
        each for each in own if each.waiting or any(mark.tried for mark in each.marks.values())
    )
    return {each.lesson for each in begun if each.lesson is not None}


def worth(each: Submission, files: list[Submission], course: Course, lesson: int) -> float:
    """The points of a file that is in no ledger."""
    return points_of(
        entry_for(replace(each, held={}, written={})), list(map(entry_for, files)), course, lesson
    )


def points_of(entry: Entry, files: list[Entry], course: Course, lesson: int) -> float:
    """A file's points. A program stands in for the kit's exercises, but not for added ones."""
    points = course.points(lesson)
    if not entry.out_of:
        return entry.score or 0
    share = (entry.score or 0) / entry.out_of
    if not entry.is_program:
        return share * sum(points.values())
    added = course.lessons[lesson].added
    rest = max(sum(points.get(name, 0) * file.share(name) for name in added) for file in files)
    return rest + share * sum(points[name] for name in points if name not in added)


def files_for(lesson: int, own: list[Entry], lessons: list[int]) -> list[Entry]:
    """A lesson's entries. If only one lesson counts, a score that was given by hand is for that."""
    by_hand = [each for each in own if each.lesson is None and "score" in each.overrides]
    return [each for each in own if each.lesson == lesson] + (by_hand if len(lessons) == 1 else [])


def best_of(files: list[Entry], course: Course, lesson: int) -> Entry | None:
    """The file that counts. None does if what is held for review could give a higher mark."""
    scored = [each for each in files if each.score is not None]
    if not scored:
        return None
    best = max(scored, key=lambda file: points_of(file, files, course, lesson))
    hoped = list(map(at_best, files))
    most = max(points_of(each, hoped, course, lesson) for each in hoped)
    return best if most - points_of(best, files, course, lesson) < ROUNDING else None


def at_best(entry: Entry) -> Entry:
    """An entry as it would be if all that is held were passed."""
    full = {EXERCISE + name: number(entry.points[name]) for name in entry.held}
    return replace(entry, overrides=entry.overrides | full)


def combined(own: list[Entry], lessons: list[int], course: Course) -> Total:
    """One student's total, from their best file for each lesson."""
    earned = 0.0
    notes = []
    instead = None
    for lesson in lessons:
        files = files_for(lesson, own, lessons)
        best = best_of(files, course, lesson)
        if not files:
            notes.append(f"Lesson {lesson}: nothing that can be marked.")
        elif not best:
            notes.append(f"Lesson {lesson}: no mark.")
            notes += [each.given["note"] for each in files if each.held]
            instead = ""
        else:
            points = points_of(best, files, course, lesson)
            earned += points
            notes.append(f"Lesson {lesson}: {best.cell('score')} of {best.cell('out_of')}.")
            if len(files) > 1:
                notes.append(f"The best of {len(files)} files counts: {best.file}.")
            if best.is_program and course.lessons[lesson].added:
                notes.append(f"With the added exercises, that is {number(points)} in points.")
            notes.append(best.given["note"])
            notes += [
                f"{name}: {best.comment(name)}" for name in best.by_hand if best.comment(name)
            ]
    for each in (each for each in own if each.lesson not in lessons):
        other = f"{each.file} is another lesson."
        notes.append(each.given["note"] if each.lesson is None else other)
    if any(is_excused(each.cell("score")) for each in own if each.lesson in (*lessons, None)):
        instead = EXCUSED
    full = sum(sum(course.points(lesson).values()) for lesson in lessons)
    return Total(earned / (full or 1), " ".join(filter(None, notes)), instead)


def without_overrides(own: list[Entry]) -> list[Entry]:
    return [each.as_marked() for each in own]
