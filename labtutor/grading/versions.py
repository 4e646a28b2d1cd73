"""The versions of a function that a notebook has defined, each among its own variables."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from types import CodeType
from typing import Any

from ..kinds.kind import Kind, Workspace
from ..observing.cases import Function
from ..running.guard import Run
from ..running.kit import is_in_kit, is_learner_code, is_the_tutors
from ..running.source import globals_of, methods_of, names_in, undecorated
from .notebook_run import Names, NotebookRun


@dataclass(frozen=True)
class Version:
    """One definition of an exercise, and the variables to try it among."""

    function: Function
    names: Names


def versions_of(name: str, kind: Kind, notebook: NotebookRun) -> Iterator[Version]:
    """Each definition, latest first, among the final variables and then among earlier ones."""
    moments = list(notebook.moments.values())
    if not kind.is_called:  # It is as it was at its check, or else as the notebook ends.
        both = [notebook.checked.get(name), kind.find(name, notebook.workspace())]
        yield from (Version(work, {}) for work in both if work)
        return
    seen = set()
    for moment in reversed(moments):
        function = kind.find(name, Workspace(moment))
        if function is None:
            continue
        # A later cell may have used the name of its helper or its constant for something else.
        for names in (moments[-1], moment):
            used = {name} | reach(function, names)
            key = id(function), frozenset((each, id(names.get(each))) for each in used)
            if key not in seen:
                seen.add(key)
                yield Version(function, names)


@contextmanager
def in_place(
    version: Version, notebook: NotebookRun, helpers: Mapping[str, Any], own: Collection[str]
) -> Iterator[None]:
    """Put a version among its variables, with these `helpers` in place of the student's.

    One that is not among the lesson's `own` exercises only replaces a function that is there.
    """
    names = globals_of(version.function)
    with for_a_while(notebook.names, version.names):
        # One that is made later could hide Python's own.
        for later in notebook.read_later - version.names.keys() if version.names else ():
            notebook.names.pop(later, None)
        used = {name: each for name, each in helpers.items() if name in names or name in own}
        with for_a_while(names, used):
            yield


@contextmanager
def for_a_while(names: Names, values: Mapping[str, Any]) -> Iterator[None]:
    """Give these names other values, and afterwards put all the names back as they were."""
    before = dict(names)
    names.update(values)
    try:
        yield
    finally:
        names.clear()
        names.update(before)


def reach(function: Function, names: Names) -> set[str]:
    """The variables that a function uses, itself or through the learner's other functions."""
    used: set[str] = set()
    functions: list[Any] = [function]
    for each in functions:
        functions += methods_of(each) if isinstance(each, type) else []
        if (code := getattr(undecorated(each), "__code__", None)) and is_learner_code(code):
            functions += [names[new] for new in names_in(code) - used if callable(names.get(new))]
            used |= names_in(code)
    return used


@dataclass(frozen=True)
class Borrowed:
    """The code that would do an exercise's work for the student."""

    name: str  # of the exercise
    home: str  # the name of the file that has its answer
    solvers: Collection[Path]

    def is_ours(self, code: CodeType) -> bool:
        return is_in_kit(code.co_filename) or Path(code.co_filename).name == self.home

    def shows_in(self, function: Function, run: Run) -> bool:
        """Whether `function` is the right answer itself, or only handed the work to it."""
        inner = undecorated(getattr(function, "func", function))  # inside a cache, or a partial
        if hasattr(inner, "__code__") and self.is_ours(inner.__code__):
            return True
        ours = (each for each in run.called if self.is_ours(each) and not is_the_tutors(each))
        return any(
            Path(each.co_filename) in self.solvers or each.co_name == self.name for each in ours
        )
