"""One student's mark, from all that they handed in."""

from ..course.course import Course
from ..files.tables import number
from ..submissions.record import Submission
from .gradebook import note_on


def tried(own: list[Submission]) -> set[int]:
    """The lessons that one student has tried."""
    begun = (each for each in own if any(mark.tried for mark in each.marks.values()))
    return {each.lesson for each in begun if each.lesson is not None}


def worth(each: Submission, files: list[Submission], course: Course, lesson: int) -> float:
    """A file's points. A program stands in for the kit's exercises, but not for added ones."""
    if not each.is_program:
        return each.score
    points = course.points(lesson)
    added = course.lessons[lesson].added
    rest = max(sum(points.get(n, 0) for n in added if file.marks.get(n)) for file in files)
    return rest + each.score / each.out_of * sum(points[n] for n in points if n not in added)


def combined(own: list[Submission], lessons: list[int], course: Course) -> tuple[float, str]:
    """One student's share of the full mark, from their best file for each lesson; and a note."""
    lessons = lessons or sorted({each.lesson for each in own if each.lesson is not None})
    earned = 0.0
    notes = []
    for lesson in lessons:
        files = [each for each in own if each.lesson == lesson]
        if not files:
            notes.append(f"Lesson {lesson}: nothing that can be marked.")
            own[0].doubtful = True
            continue
        best = max(files, key=lambda file: worth(file, files, course, lesson))
        points = worth(best, files, course, lesson)
        earned += points
        choice = f" The best of {len(files)} files counts: {best.file}." if len(files) > 1 else ""
        notes.append(f"Lesson {lesson}: {number(best.score)} of {number(best.out_of)}.{choice}")
        if best.is_program and course.lessons[lesson].added:
            notes.append(f"With the added exercises, that is {number(points)} in points.")
        notes.append(note_on(best))
    for each in (each for each in own if each.lesson not in lessons):
        notes.append(note_on(each) if each.lesson is None else f"{each.file} is another lesson.")
    full = sum(sum(course.points(lesson).values()) for lesson in lessons)
    return earned / (full or 1), " ".join(filter(None, notes))
