"""Mark a notebook's exercises, each by the best of its versions. The judge runs in this process."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from inspect import unwrap
from itertools import takewhile
from pathlib import Path
from typing import Any

from ..course.course import Unit
from ..judging.exercise import Exercise
from ..judging.trial import Trial, judge
from ..judging.verdict import Verdict
from ..observing.encoding import from_json
from ..observing.scenario import Use
from .answer_key import AnswerKey, TestCase
from .connection import Ended
from .observer import BORROWED, MISFIT, Choice, Task
from .session import Session
from .versions import Borrowed

MAX_VERSIONS = 20  # of one function, the latest first


@dataclass(frozen=True)
class Outcome:
    """How one version of a function did."""

    choice: Choice
    passed: bool = False
    tried: bool = True
    share: float = 0  # of the points, for the parts that it passes
    failure: Trial | None = None  # the first
    is_borrowed: bool = False
    ended: str = ""  # how it ended its worker, if it did
    passed_what_it_saw: bool = False
    is_doubtful: bool = False  # It failed only on a varied case, which may be no fair one.


@dataclass(frozen=True)
class Marker:
    """Marks the exercises of a notebook that has been run, in the lesson's order."""

    session: Session
    unit: Unit
    keys: Mapping[str, Sequence[AnswerKey]]
    failed: set[str] = field(default_factory=set)
    used: dict[str, set[str]] = field(default_factory=dict)  # the names that each exercise uses

    def best(self, name: str) -> Outcome | None:
        """A version that passes; or else the latest that was tried, or the latest of all."""
        failures: list[Outcome] = []
        for number in range(MAX_VERSIONS):
            if self.unit.exercises[name].choices and any(each.tried for each in failures):
                break  # A second version would be a second guess.
            choices = self.choices(name, number)
            if not choices:
                break
            outcomes = []
            for choice in choices:
                outcomes.append(outcome := self.outcome(choice))
                if outcome.passed:
                    return outcome
                if outcome.is_borrowed:
                    break
            # A failure with the student's own helpers may be only theirs.
            failures.append(
                max(
                    outcomes,
                    key=lambda each: (
                        each.is_borrowed,
                        each.is_doubtful,
                        each.share,
                        self.has_right_helpers(each.choice),
                    ),
                )
            )
        self.failed.add(name)
        return max(
            failures,
            key=lambda each: (each.is_doubtful, each.share, each.tried, each.is_borrowed),
            default=None,
        )

    def has_right_helpers(self, choice: Choice) -> bool:
        exercises = self.unit.in_reach
        return bool(choice.helpers) and all(can_be_put_in(exercises[n]) for n in choice.helpers)

    def spoilt_by(self, name: str) -> list[str]:
        """The failed exercises that one uses, and for which no right answer could be put in."""
        exercise = self.unit.exercises[name]
        earlier = earlier_than(name, self.unit)
        wrong = (each for each in earlier if each in self.failed & self.used.get(name, set()))
        is_read = exercise.kind.use is Use.READ
        return [each for each in wrong if is_read or not can_be_put_in(earlier[each])]

    def hidden_from(self, name: str, outcome: Outcome) -> list[str]:
        """Python's own functions that it failed to call, since variables have their names."""
        error = outcome.failure.error if outcome.failure else None
        if error and error.message.endswith("is not callable"):
            with suppress(Ended, TypeError):
                return sorted(self.used[name] & {*self.session.ask("hidden")})
        return []

    def choices(self, name: str, number: int) -> list[Choice]:
        """A version with the student's helpers, and with right ones if it calls any exercises."""
        kind = self.unit.exercises[name].kind
        try:
            used = self.session.ask("uses", name, kind, number)
        except Ended as how:
            self.session.flag(f"{name} {how}")
            return []
        if not isinstance(used, list):
            return []
        used += self.unit.exercises[name].names_in_cases
        self.used.setdefault(name, set()).update(map(str, used))
        earlier = earlier_than(name, self.unit)
        right = {
            key: each.answer if each.is_published else None
            for key, each in earlier.items()
            if key in used and each.kind.is_helper and kind.use is not Use.READ
        }
        own = Choice(name, kind, number, {}, list(self.unit.exercises))
        choices = [own, replace(own, helpers=right)] if right else [own]
        return choices[::-1] if self.failed & right.keys() else choices  # the likelier first

    def outcome(self, choice: Choice) -> Outcome:
        """A part's points are earned even if another part fails, or ends its worker."""
        keys = self.keys[choice.name]
        parts = [self.outcome_of_part(choice, key) for key in keys]
        share = sum(key.share for key, part in zip(keys, parts, strict=True) if part.passed)
        failures = [part for part in parts if not part.passed]
        first = max(
            failures, key=lambda each: (each.is_borrowed, each.is_doubtful), default=parts[0]
        )
        return replace(
            first, share=0 if first.is_borrowed else share, tried=first.tried or bool(share)
        )

    def outcome_of_part(self, choice: Choice, key: AnswerKey) -> Outcome:
        earlier = earlier_than(choice.name, self.unit)
        self.session.helpers = {name: earlier[name] for name in choice.helpers}
        try:
            if not (seen := self.outcome_on(choice, key.seen)).passed:
                return seen
            unseen = self.outcome_on(choice, key.fresh or key.varied)
        except Ended as how:
            self.session.flag(f"{choice.name} {how}")
            return Outcome(choice, ended=str(how))
        is_doubtful = not key.fresh and not unseen.passed
        tried = not unseen.is_borrowed if key.seen else unseen.tried
        return replace(unseen, tried=tried, passed_what_it_saw=True, is_doubtful=is_doubtful)

    def outcome_on(self, choice: Choice, tests: Sequence[TestCase]) -> Outcome:
        exercise = self.unit.exercises[choice.name]
        self.session.ask("begin", choice, self.task(exercise, tests))
        verdict = Verdict([], len(tests))
        for test, data in zip(tests, self.observations(), strict=False):
            if data in (BORROWED, MISFIT):
                return Outcome(choice, tried=data == MISFIT, is_borrowed=data == BORROWED)
            verdict.trials.append(trial := judged(exercise, test, data))
            if trial.fails and verdict.tried:
                return Outcome(choice, failure=trial)
        return Outcome(choice, verdict.passed, verdict.tried)

    def task(self, exercise: Exercise, tests: Sequence[TestCase]) -> Task:
        code = getattr(unwrap(exercise.answer), "__code__", None)
        home = Path(code.co_filename).name if code and exercise.kind.is_called else ""
        return Task(
            [replace(test.case, known=()) for test in tests],
            exercise.contract,
            exercise.measures,
            quiet=[name for name in self.unit.in_reach if name != exercise.name],
            borrowed=Borrowed(exercise.name, home, exercise.subject.solvers),
        )

    def observations(self) -> Iterator[Any]:
        while isinstance(batch := self.session.ask("more"), list) and batch:
            yield from batch


def can_be_put_in(exercise: Exercise) -> bool:
    """Whether its answer is sure to serve. From another process, only plain data can."""
    plain = (case for case in exercise.all_cases(0) if not case.scenario)
    is_plain = any(not any(map(callable, case.values)) for case in plain)
    return exercise.kind.is_helper and (exercise.is_published or is_plain)


def earlier_than(name: str, unit: Unit) -> dict[str, Exercise]:
    """The exercises that one may call. Their marks are fixed by the time that it is marked."""
    exercises = unit.in_reach
    return {each: exercises[each] for each in takewhile(name.__ne__, exercises)}


def judged(exercise: Exercise, test: TestCase, data: Any) -> Trial:
    """The trial of what a worker sent, which may be anything at all."""
    try:
        trial = judge(exercise, test.case, from_json(data), test.expected)
        _ = trial.fails
    except Exception as error:
        raise Ended("gave a result that cannot be judged") from error
    return trial
