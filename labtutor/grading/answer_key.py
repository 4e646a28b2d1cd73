"""The cases on which work is marked, with the answer's results. They stay in the grader."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from ..judging.accidents import accident
from ..judging.exercise import Exercise
from ..judging.groups import Part
from ..observing.cases import Case
from ..observing.variations import variations
from ..running.guard import run
from ..running.kit import is_of_the_course

ENOUGH = 100  # fresh cases. A fault that shows in one case of twenty then has under 1% chance.
MAX_DRAWS = 50
VARIED_LINES = 50_000  # that the answer may run on a varied case


@dataclass(frozen=True)
class TestCase:
    """A case, and the answer's result."""

    case: Case
    expected: Any


@dataclass(frozen=True)
class AnswerKey:
    """The cases for one part of an exercise's points."""

    share: float
    seen: Sequence[TestCase]  # by the student
    fresh: Sequence[TestCase]  # that are hidden, or that its own function of cases has made
    varied: Sequence[TestCase]  # that we have made, and that may lie outside what it allows


def answer_keys(exercise: Exercise, seed: int | str) -> list[AnswerKey]:
    return [key_for(part, exercise, seed) for part in exercise.parts]


def key_for(part: Part, exercise: Exercise, seed: int | str) -> AnswerKey:
    seen = exercise.cases_in([group for group in part.groups if not group.hidden], 0)
    hidden = exercise.cases_in([group for group in part.groups if group.hidden], 0)
    fresh = [*hidden, *drawn(exercise, part, seed)]
    is_fixed = "fixed" in exercise.kinds.split() or exercise.has_hidden_cases
    varied = [] if fresh or is_fixed or not seen else variations(seen, Random(f"{seed}"), ENOUGH)
    groups = seen, fresh, [case for case in varied if has_a_result(exercise, case)]
    tests = ([TestCase(case, exercise.expected(case)) for case in own] for own in groups)
    return AnswerKey(part.points / (exercise.worth or 1), *tests)


def drawn(exercise: Exercise, part: Part, seed: int | str) -> list[Case]:
    """Cases that the student has not seen, from as many draws as it takes to have enough."""
    groups = [group for group in part.groups if callable(group.cases)]
    seen = {repr(case.values) for case in exercise.cases_in(groups, 0)}
    found: dict[str, Case] = {}
    for draw in range(MAX_DRAWS if groups else 0):
        cases = {repr(case.values): case for case in exercise.cases_in(groups, f"{seed} {draw}")}
        found |= {key: case for key, case in cases.items() if key not in seen}
        if len(found) >= ENOUGH:
            break
    enough = Random(f"{seed}").sample(list(found.values()), min(len(found), ENOUGH))
    meant = (case for case in enough if exercise.is_published or not accident(exercise, case))
    return sorted(meant, key=lambda case: case.size)


def has_a_result(exercise: Exercise, case: Case) -> bool:
    """Whether the answer neither raises nor runs on, as it may on a case that nobody meant."""
    ready = case.calling(exercise.answer)
    return not run(ready, case.fresh(), lines=VARIED_LINES, is_traced=is_of_the_course).error
