"""Lesson 0: a variable, a small program and a first function."""

from random import Random

from labtutor.lessons import Exercise, from_notebook


def sizes(rng: Random) -> list[tuple[int, int]]:
    return [(2, 3), (3, 3), *((rng.randint(2, 20), rng.randint(10, 20)) for _ in range(8))]


EXERCISES = [
    Exercise(from_notebook("size"), points=0),
    Exercise(from_notebook("downwards"), points=0),
    Exercise(from_notebook("count_letters"), sizes),
]
