"""Mark a notebook's exercises, each by the best of its versions. The judge runs in this process."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from pathlib import Path
from typing import Any

from ..course.course import Unit
from ..judging.exercise import Exercise
from ..judging.trial import Trial, judge
from ..judging.verdict import Verdict
from ..observing.cases import Case
from ..observing.encoding import from_json
from .connection import Ended
from .observer import Choice, Task
from .session import Session
from .versions import Borrowed

MAX_VERSIONS = 20  # of one function, the latest first


@dataclass(frozen=True)
class TestCase:
    """A case with the answer's result, which stays in this process."""

    case: Case
    expected: Any


AnswerKey = Sequence[Sequence[TestCase]]  # the cases that the student saw, and then fresh ones


def answer_key(exercise: Exercise, seed: int) -> AnswerKey:
    rounds = (exercise.cases_for(0), exercise.cases_for(seed))
    return [[TestCase(case, exercise.expected(case)) for case in cases] for cases in rounds]


@dataclass(frozen=True)
class Outcome:
    """How one version of a function did."""

    choice: Choice
    passed: bool = False
    tried: bool = True
    failure: Trial | None = None  # the first
    is_borrowed: bool = False
    ended: str = ""  # how it ended its worker, if it did


@dataclass(frozen=True)
class Marker:
    """Marks the exercises of a notebook that has been run."""

    session: Session
    unit: Unit
    keys: Mapping[str, AnswerKey]

    def best(self, name: str) -> Outcome | None:
        """A version that passes; or else the latest that was tried, or the latest of all."""
        failed = []
        for choice in self.choices(name):
            outcome = self.outcome(choice)
            if outcome.passed:
                return outcome
            failed.append(outcome)
        # A failure with the student's own helpers may be only theirs.
        fair = [each for each in failed if each.choice.helpers.keys() == self.helpers(name).keys()]
        ranked = sorted(fair, key=lambda each: (not each.tried, not each.is_borrowed))
        return next(iter(ranked), None)

    def helpers(self, name: str) -> dict[str, Any]:
        """Right versions of the exercises before this one."""
        exercises = self.unit.in_reach
        return {each: exercises[each].answer for each in takewhile(name.__ne__, exercises)}

    def choices(self, name: str) -> Iterator[Choice]:
        """Each version: with right helpers, and then with the student's, if it calls any."""
        helpers = self.helpers(name)
        for number in range(MAX_VERSIONS):
            try:
                used = self.session.ask("uses", name, self.unit.exercises[name].kind, number)
            except Ended as how:
                self.session.flag(f"{name} {how}")
                return
            if not isinstance(used, list):
                return
            yield (choice := Choice(name, number, helpers, list(self.unit.exercises)))
            if any(helper in used for helper in helpers):
                yield replace(choice, helpers={})

    def outcome(self, choice: Choice) -> Outcome:
        try:
            for tests in self.keys[choice.name]:
                outcome = self.outcome_on(choice, tests)
                if not outcome.passed:
                    break
        except Ended as how:
            self.session.flag(f"{choice.name} {how}")
            return Outcome(choice, ended=str(how))
        return outcome

    def outcome_on(self, choice: Choice, tests: Sequence[TestCase]) -> Outcome:
        exercise = self.unit.exercises[choice.name]
        if obstacle := self.session.ask("begin", choice, self.task(exercise, tests)):
            is_borrowed = obstacle == "borrowed"
            return Outcome(choice, tried=not is_borrowed, is_borrowed=is_borrowed)
        verdict = Verdict([], len(tests))
        for test, data in zip(tests, self.observations(), strict=False):
            verdict.trials.append(trial := judged(exercise, test, data))
            if trial.fails and verdict.tried:
                return Outcome(choice, failure=trial)
        return Outcome(choice, verdict.passed, verdict.tried)

    def task(self, exercise: Exercise, tests: Sequence[TestCase]) -> Task:
        home = Path(exercise.answer.__code__.co_filename).name
        return Task(
            exercise.kind,
            [replace(test.case, known=()) for test in tests],
            exercise.contract,
            exercise.measures,
            quiet=[name for name in self.unit.in_reach if name != exercise.name],
            borrowed=Borrowed(exercise.name, home, exercise.subject.solvers),
        )

    def observations(self) -> Iterator[Any]:
        while isinstance(batch := self.session.ask("more"), list) and batch:
            yield from batch


def judged(exercise: Exercise, test: TestCase, data: Any) -> Trial:
    """The trial of what a worker sent, which may be anything at all."""
    try:
        trial = judge(exercise, test.case, from_json(data), test.expected)
        _ = trial.fails
    except Exception as error:
        raise Ended("gave a result that cannot be judged") from error
    return trial
