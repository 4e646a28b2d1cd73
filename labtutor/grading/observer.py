"""All that a worker can be asked to do. It is given cases, and never their seed or results."""

import sys
from collections.abc import Collection, Generator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from types import SimpleNamespace
from typing import Any
from unittest.mock import MagicMock

from ..kinds.contract import Contract
from ..kinds.function import measured, observe_each
from ..kinds.kind import Kind, Limits
from ..observing.bookmark import bookmark
from ..observing.cases import Case, Function, takes
from ..observing.encoding import to_json
from ..running.kit import add_to_kit
from .notebook_run import NotebookRun
from .versions import Borrowed, Version, in_place, reach, versions_of

BATCH = 20  # observations, in one reply
TRIAL_LINES = 50_000  # enough to see what a function calls


@dataclass(frozen=True)
class Choice:
    """Which version of a function is meant, and what it calls in place of the student's own."""

    name: str
    version: int
    helpers: Mapping[str, Function]
    own: Collection[str]  # the lesson's exercises


@dataclass(frozen=True)
class Task:
    """What to observe."""

    kind: Kind
    cases: Sequence[Case]
    contract: Contract
    measures: Mapping[str, Function]
    quiet: Collection[str]
    borrowed: Borrowed


class InertLesson:
    """What only shows something, or checks it, does nothing in a worker."""

    def __new__(cls, *args: Any, **named: Any) -> Any:
        return MagicMock()


class Observer(NotebookRun):
    """A notebook, whose functions can be observed once it has been run."""

    def __init__(self) -> None:
        super().__init__()
        self.versions: dict[str, list[Version]] = {}
        self.waiting: Generator[Any] | None = None

    def prepare(self, kit: Collection[str], views: Collection[str]) -> None:
        add_to_kit(map(Path, kit))
        inert: Any = SimpleNamespace(Lesson=InertLesson)
        sys.modules.update(dict.fromkeys(views, MagicMock()) | {"labtutor.notebook.lesson": inert})
        sys.path.insert(0, str(Path.cwd()))

    def version(self, name: str, kind: Kind, number: int) -> Version | None:
        if name not in self.versions:
            self.versions[name] = list(versions_of(name, kind, self))
        return next(islice(self.versions[name], number, None), None)

    def uses(self, name: str, kind: Kind, number: int) -> list[str] | None:
        """The names that one version of a function uses, or None if there are not so many."""
        self.end()
        version = self.version(name, kind, number)
        return sorted(reach(version.function, version.names)) if version else None

    def begin(self, choice: Choice, task: Task) -> str:
        """Get ready to observe a version, and say why it cannot be, if it cannot."""
        self.end()
        self.waiting = self.observing(choice, task)
        return str(next(self.waiting))

    def more(self) -> list[Any]:
        """The next few observations."""
        return list(islice(self.waiting or (), BATCH))

    def end(self) -> None:
        if self.waiting:
            self.waiting.close()

    def observing(self, choice: Choice, task: Task) -> Generator[Any]:
        version = self.version(choice.name, task.kind, choice.version)
        if not version:
            yield "missing"
            return
        function = version.function
        with in_place(version, self, choice.helpers, choice.own), bookmark(function) as go_back:
            sample = task.cases[:2][-1]
            run = task.kind.observe(function, sample, task.contract, Limits(lines=TRIAL_LINES)).run
            go_back()
            fits = all(takes(function, shape) for shape in {case.shape for case in task.cases})
            yield "borrowed" if task.borrowed.shows_in(function, run) else "" if fits else "misfit"
            each = observe_each(task.kind, function, task.cases, task.contract, Limits(task.quiet))
            for case, observed in zip(task.cases, each, strict=False):
                counts = {} if observed.run.error else measured(function, case, task.measures)
                yield to_json(replace(observed.observation, counts=counts))

    def explain(
        self, choice: Choice, kit: Path | None, file: Path | None, lesson: int, more: Sequence[Case]
    ) -> Any:
        """The feedback on a version. This is asked of a second worker, once the marks are fixed."""
        from ..course.course_file import read_course
        from ..explaining.function import check

        exercises = read_course(kit, file, [lesson]).lessons[lesson].in_reach
        exercise = exercises[choice.name]
        version = self.version(choice.name, exercise.kind, choice.version)
        assert version
        known = exercise.cases_for(0)[0].known
        helpers = {name: exercises[name].answer for name in choice.helpers}
        with in_place(version, self, helpers, choice.own):
            cases = [replace(case, known=known) for case in more]
            return vars(check(exercises, choice.name, version.function, cases)[0])
