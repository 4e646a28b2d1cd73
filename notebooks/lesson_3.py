"""Lesson 3: all eight directions."""

from collections.abc import Iterator
from random import Random

from labtutor.course.material import Material
from labtutor.explaining.diagnosis import items
from labtutor.judging.exercise import Exercise, Sign, Trial
from labtutor.judging.program import Check, Program
from labtutor.running.errors import learner_frames

from . import lesson_2
from .lesson_1 import MAIN_SIGNS, by_argument, is_polite
from .lesson_2 import LIST_SIGNS, STEPS, Walk, asking, at_cells, deliveries, searches, walks


def ways(rng: Random) -> Iterator[Walk]:
    """The walks, and the smallest of them asked in every other direction too."""
    for walk in walks(rng):
        tiny = (len(walk[0]) - 2) * (len(walk[0][0]) - 2) <= 3
        yield from ((*walk[:4], *step) for step in (STEPS if tiny else [walk[4:]]))


def stands_still(trial: Trial) -> bool:
    """It failed in a call for the step 0, 0, or found too much of a word that needs no step."""
    if trial.run.error:
        for frame, _ in learner_frames(trial.run.error):
            given = [*map(frame.f_locals.get, frame.f_code.co_varnames[: frame.f_code.co_argcount])]
            if len(given) in (2, 6) and given[-2:] == [0, 0]:  # direction_name, search_this_way
                return True
        return False
    words = trial.case.get("words") or [trial.case.get("word", "")]
    still = tuple(f"{word} " for word in words if len(set(word)) == 1)
    got = items(trial.got)
    expected = items(trial.expected)
    extra = [line for line in got if got.count(line) > expected.count(line)]
    lost = [line for line in expected if line not in got and not line.endswith("not found")]
    return bool(extra) and not lost and all(str(line).startswith(still) for line in extra)


WALK_SIGNS: dict[str, Sign] = {
    "sentinel in the answer": lambda t: "\0" in "".join(map(str, items(t.got))),
    "runs past the word's end": lambda t: "string index" in str(t.run.error),
}
SIGNS = WALK_SIGNS | {"0, 0 not skipped": stands_still}


def exercises(lesson: Material) -> list[Exercise]:
    signs = MAIN_SIGNS | SIGNS
    return [
        lesson.exercise("direction_name", lambda rng: STEPS, "dr dc"),
        lesson.exercise("search_this_way", ways, "puzzle word row col dr dc", WALK_SIGNS),
        lesson.exercise("search_at", at_cells, "puzzle word row col", SIGNS | LIST_SIGNS),
        lesson.exercise("find_word", searches, "puzzle word", SIGNS | LIST_SIGNS),
        lesson.exercise("main", deliveries, "text", signs, prints=True, accepts=is_polite),
    ]


def program(main: Exercise, rng: Random) -> Program:
    cases = {
        "all eight directions": asking("abc def ghi", "ea eb ec ed ef eg eh ei"),
        "the order of the finds": asking("oooo ogoo oogo oooo", "go og"),
        "a palindrome, and one letter": asking("pop abc def", "pop b"),
    }
    return lesson_2.program(main, rng, **{k: Check(by_argument, [v]) for k, v in cases.items()})
