"""Lesson 0: a first function."""

from random import Random

from labtutor.course.material import Material
from labtutor.judging.exercise import Exercise


def sizes(rng: Random) -> list[tuple[int, int]]:
    return [(2, 3), (3, 3), *((rng.randint(2, 20), rng.randint(10, 20)) for _ in range(8))]


def exercises(lesson: Material) -> list[Exercise]:
    return [lesson.exercise("count_letters", sizes)]
