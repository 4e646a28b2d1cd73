"""Judge one case: an observation of the learner's work, against the answer's result."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any

from ..kinds.function import measured
from ..kinds.kind import Limits, Observed
from ..kinds.recorded import UNRECORDED, NotRecorded
from ..kinds.screen import Screen, Unordered
from ..observing.cases import Case
from ..observing.observation import Observation, Raised
from ..observing.plain import output_lines
from ..running.errors import learner_frames
from ..running.guard import Run
from .exercise import Exercise

Lines = Counter[tuple[str, ...]]  # what some lines say, whatever their format and their order


def no_other_case(case: Case) -> "Trial":
    raise LookupError("the work is in another process, so no other case can be tried")


@dataclass(frozen=True)
class Trial:
    """One test case, and what the learner's work made of it."""

    exercise: Exercise
    case: Case
    expected: Any
    got: Any
    observation: Observation
    # Only the process that ran the work has these. They serve to explain, and give no mark.
    work: Any = None
    run: Run = field(default_factory=Run)
    again: Callable[[Case], "Trial"] = no_other_case

    @property
    def output(self) -> str:
        """All that it printed."""
        return self.observation.printed + self.observation.stderr

    @property
    def error(self) -> Raised | None:
        return self.observation.raised

    @property
    def calls_at_error(self) -> list[list[Any]]:
        """The arguments of each of the learner's calls that the error passed through."""
        frames = [frame for frame, _ in learner_frames(self.run.error)] if self.run.error else []
        names = [frame.f_code.co_varnames[: frame.f_code.co_argcount] for frame in frames]
        return [[*map(frame.f_locals.get, own)] for frame, own in zip(frames, names, strict=True)]

    @cached_property
    def changed(self) -> bool:
        """Whether it altered an argument that had to stay as it was."""
        asked = self.exercise.contract.to_change(self.case)
        return not self.exercise.may_change and bool(self.observation.changed.keys() - asked)

    @cached_property
    def is_right(self) -> bool:
        """Whether its result is the expected one, or another that the exercise accepts."""
        if self.expected is UNRECORDED:
            raise NotRecorded
        if self.expected == self.got or (self.exercise.any_order and self.has_the_items):
            return True
        with suppress(TypeError, ValueError, LookupError, AttributeError, ArithmeticError):
            return bool(self.exercise.accepts and self.exercise.accepts(self))
        return False  # The test was written for results of the right kind.

    @property
    def has_the_items(self) -> bool:
        """Whether its result is the expected one in some order."""
        is_sequence = isinstance(self.expected, list | tuple | Screen)
        return is_sequence and type(self.got) is type(self.expected) and not any(self.unmatched)

    @cached_property
    def unmatched(self) -> list[list[Any]]:
        """The first of the right items that its result lacks, or else those that are left over."""
        ours, theirs = (sorted(in_any_order(each), key=repr) for each in (self.expected, self.got))
        for item in ours:
            if item not in theirs:
                return [[item], []]
            theirs.remove(item)
        return [[], theirs]

    @cached_property
    def broken(self) -> list[str]:
        """The rules that it breaks, though its result is right."""
        counts = self.observation.counts
        rules = self.exercise.rules if self.is_right else ()
        allows = partial(self.exercise.allows, case=self.case)
        return [rule.name for rule in rules if not allows(rule, counts.get(rule.name, 0))]

    @cached_property
    def fails(self) -> bool:
        return self.changed or not self.is_right or bool(self.broken)

    def says(self, value: Any) -> list[str]:
        """The letters and numbers in a result, without its letter case or its layout."""
        return self.exercise.subject.says(value)

    def lines_in(self, output: Any) -> Lines:
        """What the lines of an output say."""
        lines = output_lines(output) if isinstance(output, str) else []
        return Counter(filter(None, (tuple(self.says(line)) for line in lines)))


def items(result: Any) -> list[Any]:
    """The parts of a result: the lines of a string, or the items of a list."""
    if isinstance(result, str):
        return result.splitlines()
    return list(result) if isinstance(result, list | tuple | set) else [result]


def in_any_order(result: Any) -> list[Any]:
    if isinstance(result, Screen):
        return [*map(Unordered.of, result.results)]
    return items(result)


def judge(exercise: Exercise, case: Case, observation: Observation, expected: Any) -> Trial:
    """Compare plain data with plain data. None of the learner's code is run."""
    got = exercise.kind.compared(observation, expected, case, exercise.contract)
    return Trial(exercise, case, expected, got, observation)


def judge_here(
    exercise: Exercise, work: Any, case: Case, observed: Observed, expected: Any
) -> Trial:
    """The same, for work in this process. Its rules are measured only if they could matter."""
    trial = judge(exercise, case, observed.observation, expected)
    observation = trial.observation
    if exercise.rules and trial.is_right:
        observation = replace(observation, counts=measured(work, case, exercise.measures))
    again = partial(attempt, exercise, work)
    return Trial(exercise, case, expected, trial.got, observation, work, observed.run, again)


def attempt(exercise: Exercise, work: Any, case: Case, expected: Any = ..., **limits: Any) -> Trial:
    """Observe the work on a case, and judge that."""
    expected = exercise.expected(case) if expected is ... else expected
    observed = exercise.kind.observe(work, case, exercise.contract, Limits(**limits))
    return judge_here(exercise, work, case, observed, expected)
