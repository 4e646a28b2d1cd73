"""All that a worker can be asked to do. It is given cases, and never their seed or results."""

import builtins
import sys
from collections.abc import Callable, Collection, Generator, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from ..kinds.contract import Contract
from ..kinds.function import measured, observe_each
from ..kinds.kind import Kind, Limits
from ..observing.bookmark import bookmark
from ..observing.cases import Case, Function, misfit
from ..observing.encoding import to_json
from ..observing.scenario import Use
from ..running.inert import Inert
from ..running.kit import add_to_kit
from .notebook_run import NotebookRun
from .outside import Ask, answer_to, stand_in
from .versions import Borrowed, Version, in_place, reach, versions_of

BATCH = 20  # observations, in one reply
MISFIT = "misfit"
BORROWED = "borrowed"


@dataclass(frozen=True)
class Choice:
    """Which version of a function is meant, and what it calls in place of the student's own."""

    name: str
    kind: Kind
    version: int
    helpers: Mapping[str, Function | None]  # None stands for one that is answered from outside
    own: Collection[str]  # the lesson's exercises


@dataclass(frozen=True)
class Task:
    """What to observe."""

    cases: Sequence[Case]
    contract: Contract
    measures: Mapping[str, Function]
    quiet: Collection[str]
    borrowed: Borrowed


class InertLesson:
    """A subject's `Lesson` is a subclass, whose own methods must not run either."""

    def __new__(cls, *args: Any, **named: Any) -> Any:
        return Inert()


class Observer(NotebookRun):
    """A notebook, whose functions can be observed once it has been run."""

    def __init__(self, ask: Ask) -> None:
        super().__init__()
        self.ask = ask
        self.answers: dict[str, Callable[[str], Any]] = {}
        self.versions: dict[str, list[Version]] = {}
        self.waiting: Generator[Any] | None = None

    def prepare(
        self, kit: Collection[str], views: Collection[str], kinds: Mapping[str, Kind]
    ) -> None:
        self.kinds = kinds
        add_to_kit(map(Path, kit))
        inert: Any = SimpleNamespace(Lesson=InertLesson)
        view: Any = Inert()
        sys.modules.update(dict.fromkeys(views, view) | {"labtutor.notebook.lesson": inert})

    def read(self, number: int, source: str, is_shipped: bool) -> list[dict[str, Any]]:
        if not self.cells:  # A worker that holds answers imports nothing from a student's folder.
            sys.path.insert(0, str(Path.cwd()))
            sys.modules["__main__"] = self.module  # as in a kernel, for dataclasses and pickle
        return super().read(number, source, is_shipped)

    def version(self, name: str, kind: Kind, number: int) -> Version | None:
        if name not in self.versions:
            self.versions[name] = list(versions_of(name, kind, self))
        return next(islice(self.versions[name], number, None), None)

    def uses(self, name: str, kind: Kind, number: int) -> list[str] | None:
        """The names that one version of a function uses, or None if there are not so many."""
        self.end()
        version = self.version(name, kind, number)
        if not version:
            return None
        if kind.use is Use.READ:
            return sorted(self.sources_of(name))
        return sorted(reach(version.function, version.names or self.names))

    def hidden(self) -> list[str]:
        """Python's own functions whose names the notebook has given to other values."""
        functions = (name for name, own in vars(builtins).items() if callable(own))
        return [name for name in functions if not callable(self.names.get(name, print))]

    def lacks(self) -> dict[str, str]:
        return self.lacking

    def begin(self, choice: Choice, task: Task) -> None:
        self.end()
        self.waiting = self.observing(choice, task)

    def more(self) -> list[Any]:
        """The next few observations. In place of one may stand a word for why there are no more."""
        return list(islice(self.waiting or (), BATCH))

    def end(self) -> None:
        if self.waiting:
            self.waiting.close()

    @contextmanager
    def chosen(self, choice: Choice) -> Iterator[Function]:
        version = self.version(choice.name, choice.kind, choice.version)
        assert version, "the notebook gave other functions when it was run again"
        helpers = {
            name: answer or stand_in(name, version.names.get(name), self.ask)
            for name, answer in choice.helpers.items()
        }
        with in_place(version, self, helpers, choice.own):
            yield version.function

    def observing(self, choice: Choice, task: Task) -> Generator[Any]:
        with self.chosen(choice) as function, bookmark(function):
            if misfit(function, task.cases):
                yield MISFIT
            each = observe_each(
                choice.kind, function, task.cases, task.contract, Limits(task.quiet)
            )
            for case, observed in zip(task.cases, each, strict=False):
                if task.borrowed.shows_in(function, observed.run):
                    yield BORROWED
                counts = {} if observed.run.error else measured(function, case, task.measures)
                yield to_json(replace(observed.observation, counts=counts))

    def hold(self, name: str, answer: Function, contract: Contract) -> None:
        """This is asked of a worker that runs no submission, and only answers another's calls."""
        self.answers[name] = partial(answer_to, answer=answer, contract=contract)

    def answer(self, name: str, call: str) -> Any:
        return self.answers[name](call)

    def explain(self, choice: Choice, *request: Any) -> Any:
        """The feedback on a version. This is asked of a second worker, once the marks are fixed."""
        from .explanation import explanation

        with self.chosen(choice) as function:
            return explanation(choice.name, function, *request)
