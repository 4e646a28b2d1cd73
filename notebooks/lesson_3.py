"""Lesson 3: all eight directions."""

from collections.abc import Iterator
from random import Random
from typing import Any

import lesson_2
from lesson_1 import MAIN_MISTAKES, by_argument, is_polite, practice
from lesson_2 import (
    LIST_MISTAKES,
    STEPS,
    Bordered,
    Walk,
    asking,
    at_cells,
    deliveries,
    searches,
    walks,
)

from labtutor.lessons import Check, Exercise, Mistake, Program, Trial, from_notebook, items


def ways(rng: Random) -> Iterator[Walk]:
    """The walks, and the smallest of them asked in every other direction too."""
    for walk in walks(rng):
        tiny = (len(walk[0]) - 2) * (len(walk[0][0]) - 2) <= 3
        yield from ((*walk[:4], *step) for step in (STEPS if tiny else [walk[4:]]))


def stands_still(trial: Trial) -> bool:
    """It failed in a call for the step 0, 0, or found too much of a word that needs no step."""
    if trial.error:  # direction_name has two parameters, and search_this_way six.
        return any(len(given) in (2, 6) and given[-2:] == [0, 0] for given in trial.calls_at_error)
    words = trial.case.get("words") or [trial.case.get("word", "")]
    still = tuple(f"{word} " for word in words if len(set(word)) == 1)
    got = items(trial.got)
    expected = items(trial.expected)
    extra = [line for line in got if got.count(line) > expected.count(line)]
    lost = [line for line in expected if line not in got and not line.endswith("not found")]
    return bool(extra) and not lost and all(str(line).startswith(still) for line in extra)


WALK_MISTAKES = [
    Mistake("sentinel in the answer", when=lambda t: "\0" in "".join(map(str, items(t.got)))),
    Mistake(
        "runs past the word's end", when=lambda t: t.error and "string index" in t.error.message
    ),
]
SEARCH_MISTAKES = [*WALK_MISTAKES, Mistake("0, 0 not skipped", when=stands_still)]
EXERCISES = [
    Exercise(from_notebook("direction_name"), STEPS, kinds="dr dc"),
    Exercise(
        from_notebook("search_this_way"),
        ways,
        kinds="puzzle word row col dr dc",
        mistakes=WALK_MISTAKES,
    ),
    Exercise(
        from_notebook("search_at"),
        at_cells,
        kinds="puzzle word row col",
        mistakes=SEARCH_MISTAKES + LIST_MISTAKES,
    ),
    Exercise(
        from_notebook("find_word"),
        searches,
        kinds="puzzle word",
        mistakes=SEARCH_MISTAKES + LIST_MISTAKES,
    ),
    Exercise(
        from_notebook("main"),
        deliveries,
        kinds="text",
        mistakes=MAIN_MISTAKES + SEARCH_MISTAKES,
        accepts=is_polite,
    ),
]


def program_checks(main: Exercise, rng: Random) -> Program:
    cases = {
        "all eight directions": asking("abc def ghi", "ea eb ec ed ef eg eh ei"),
        "the order of the finds": asking("oooo ogoo oogo oooo", "go og"),
        "a palindrome, and one letter": asking("pop abc def", "pop b"),
    }
    return lesson_2.program_checks(
        main, rng, **{k: Check([v], by_argument) for k, v in cases.items()}
    )


def bare_ways(rng: Random) -> list[tuple[Any, ...]]:
    return [(["".join(row[1:-1]) for row in each[1:-1]], *rest) for each, *rest in ways(rng)]


def with_word_lists(rng: Random) -> list[tuple[Bordered, list[str]]]:
    return [(puzzle, ["quiz", word, "xz"]) for puzzle, word in searches(rng)[::2]]


# The tasks of "Go further".
EXERCISES += [
    practice("count_places", searches, kinds="puzzle word"),
    practice(
        "search_bare",
        bare_ways,
        kinds="fixed",
    ),
    practice(
        "hidden_message",
        with_word_lists,
        kinds="puzzle fixed",
    ),
]
