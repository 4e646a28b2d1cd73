"""Mark an exercise by the best of the versions that a notebook defined."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile
from pathlib import Path
from types import CodeType
from unittest.mock import patch

from ..course.course import Course
from ..explaining.feedback import Feedback
from ..explaining.function import check
from ..judging.exercise import Exercise, Function
from ..judging.trial import attempt, bookmark
from ..running.kit import is_in_kit, is_learner_code
from ..running.source import names_in, undecorated
from .job import BORROWED, UNDEFINED, Events, Job
from .misplaced import Finder
from .notebook_run import Names, NotebookRun

LESSON_SEED = 0  # of the cases that the student saw
TRIAL_LINES = 50_000  # enough to see what a function calls


@dataclass(frozen=True)
class Version:
    """One definition of an exercise, and the variables to try it among."""

    function: Function
    names: Names


@dataclass(frozen=True)
class Failure:
    """A verdict against a version, or against one that ended a worker and is not run again."""

    verdict: Feedback
    version: Version | None


class Marker:
    """Marks the exercises of a notebook that has been run."""

    def __init__(self, job: Job, course: Course, replay: NotebookRun, events: Events) -> None:
        self.job = job
        self.replay = replay
        self.events = events
        self.lesson = course.lessons[job.lesson].notebook
        self.own = course.lessons[job.lesson].exercises
        self.exercises = {
            name: replace(each, rules=[rule for rule in each.rules if not rule._free])
            for name, each in course.in_reach(job.lesson).items()
        }

    @cached_property
    def finder(self) -> Finder:
        return Finder(Path(self.job.path), self.lesson, self.exercises, self.replay.errors)

    def versions(self, name: str) -> Iterator[Version]:
        """Each definition, latest first, among the final variables and then among earlier ones."""
        moments = self.replay.moments
        seen = set()
        for moment in reversed(moments):
            function = moment.get(name)
            if not callable(function):
                continue
            # A later cell may have used the name of its helper or its constant for something else.
            for names in (moments[-1], moment):
                used = {name} | reach(function, names)
                key = id(function), frozenset((each, id(names.get(each))) for each in used)
                if key not in seen:
                    seen.add(key)
                    yield Version(function, names)

    def best(self, name: str) -> Feedback:
        """The verdict on the best of a name's versions, or else on the latest that was tried."""
        failures: list[Failure] = []
        has_borrowed = False
        # Each is tried with right versions of the exercises before it, then with the student's.
        tries = ((version, right) for version in self.versions(name) for right in (True, False))
        for number, (version, right) in enumerate(tries):
            step = f"{name}/{number}"
            if not self.events.may_begin(step):
                failures.append(Failure(ended(name, self.job.skipped[step]), None))
                continue
            with self.helpers(name, version, right):
                if is_borrowed(self.exercises[name], version.function):
                    has_borrowed = True
                elif verdict := self.checked(name, version.function, explained=False):
                    return verdict
                elif right:
                    failures.append(Failure(verdict, version))
        tried = [each for each in failures if each.verdict.tried]
        if has_borrowed and not tried:
            return not_tried(name, BORROWED)
        if not tried and (whereabouts := self.finder.whereabouts(name)):
            return not_tried(name, whereabouts)
        if not failures:
            return not_tried(name, UNDEFINED)
        return self.explained(name, (tried or failures)[0])

    def explained(self, name: str, failure: Failure) -> Feedback:
        """A failure's verdict, with the feedback that is too slow to make for every version."""
        if not failure.version or not self.events.may_begin(f"{name}/why"):
            return failure.verdict
        with self.helpers(name, failure.version, right=True):
            verdict = self.checked(name, failure.version.function, explained=True)
        return replace(verdict, repair=None)

    @contextmanager
    def helpers(self, name: str, version: Version, right: bool) -> Iterator[None]:
        """Put a version among its variables, with `right` answers to the earlier exercises."""
        names = getattr(undecorated(version.function), "__globals__", {})
        earlier = takewhile(name.__ne__, self.exercises) if right else ()
        with patch.dict(self.replay.names, version.names, clear=True):
            used = (each for each in earlier if each in names or each in self.own)
            with patch.dict(names, {each: self.exercises[each].answer for each in used}):
                yield

    def checked(self, name: str, function: Function, explained: bool) -> Feedback:
        """The cases that the student saw come first, so that the feedback is what they saw."""
        seen, _ = check(self.exercises, name, function, LESSON_SEED, explained)
        return seen and check(self.exercises, name, function, self.job.seed, explained)[0]


def ended(name: str, how: str) -> Feedback:
    """The verdict on a version that ended a worker."""
    return Feedback(name, False, advice=f"It {how}.", error=f"it {how}")


def not_tried(name: str, why: str) -> Feedback:
    """The verdict when there is nothing of the student's to check."""
    return Feedback(name, False, tried=False, advice=f"Not tried: {name}: {why}.", error=why)


def reach(function: Function, names: Names) -> set[str]:
    """The variables that a function uses, itself or through the learner's other functions."""
    used: set[str] = set()
    functions = [function]
    for each in functions:
        if (code := getattr(undecorated(each), "__code__", None)) and is_learner_code(code):
            functions += [names[new] for new in names_in(code) - used if callable(names.get(new))]
            used |= names_in(code)
    return used


def is_borrowed(exercise: Exercise, function: Function) -> bool:
    """Whether `function` is the right answer itself, or only hands the work to it."""
    home = Path(exercise.answer.__code__.co_filename).name

    def is_ours(code: CodeType) -> bool:
        return is_in_kit(code.co_filename) or Path(code.co_filename).name == home

    if hasattr(function, "__code__") and is_ours(function.__code__):
        return True
    with bookmark(function):
        case = exercise._cases(LESSON_SEED)[:2][-1]
        called = attempt(exercise, function, case, lines=TRIAL_LINES).run.called
    ours = filter(is_ours, called)
    solvers = exercise.subject.solvers
    return any(Path(code.co_filename) in solvers or code.co_name == exercise.name for code in ours)
