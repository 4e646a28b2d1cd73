"""The exercises of every lesson."""

from dataclasses import replace

from ..exercise import Exercise
from ..texts import texts
from . import reading, scanning, searching, speeding

HINTS = texts("hints")
IN_ORDER = [
    reading.LESSON_0,
    reading.LESSON_1,
    searching.LESSON_2,
    searching.LESSON_3,
    scanning.LESSON_4,
    speeding.LESSON_5,
]
LESSONS = {
    number: {each.name: replace(each, hints=HINTS[str(number)][each.name]) for each in lesson}
    for number, lesson in enumerate(IN_ORDER)
}


def in_reach(number: int) -> dict[str, Exercise]:
    """The exercises that a function of this lesson may call: its own, and earlier lessons'."""
    return {name: each for n in range(number + 1) for name, each in LESSONS[n].items()}
