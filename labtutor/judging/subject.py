"""All that the tutor is told about a subject. Each value may be left out."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

from ..observing.cases import ArgumentKind, Case, Function
from .mistakes import Mistake


def letters_and_numbers(text: str) -> list[str]:
    return re.findall(r"-?\d+|[^\W\d_]", text)


class Drawing(Protocol):
    """A widget's picture."""

    @property
    def width(self) -> int:
        """In pixels."""

    def svg(self) -> bytes:
        """For the widget itself."""

    def png(self) -> bytes:
        """For a notebook that is read where no widget runs."""


class Scene(Protocol):
    """The picture beside a replay. It may follow events, such as the reads of an argument."""

    event_name: str  # what one event is called, or "" if it follows none

    def watched(self, args: list[Any], note: Callable[[Any], None]) -> list[Any]:
        """The arguments, made to `note` each event."""

    def told(self, event: Any) -> str:
        """A sentence on one event."""

    def drawing(self, earlier: Sequence[Any], event: Any) -> Drawing:
        """The picture after the `earlier` events, and at this one, which may be None."""


@dataclass(frozen=True)
class Arguments:
    """What a learner gave for a call to watch."""

    plain: Sequence[Any]
    named: dict[str, Any]


def as_given(function: Function, kinds: Sequence[str] | None, call: Arguments) -> Arguments:
    return call


@dataclass(frozen=True)
class Subject:
    """A course file names the module that has one, as SUBJECT."""

    # Its arguments.
    kinds: Sequence[ArgumentKind] = ()
    is_trivial: Callable[[Case], bool] = lambda case: False  # Such cases are shown last.
    # Its mistakes.
    mistakes: Sequence[Mistake] = ()  # that any of its exercises allows
    masking: Callable[[list[Any]], Mistake | None] = lambda trials: None  # hides all others
    content: Callable[[str], list[str]] = letters_and_numbers  # what a text says, form aside
    # Its pictures. A sketch is JSON, so that one process can check and another draw.
    sketch: Callable[[Case, Any, Any], dict[str, Any]] = lambda case, expected, got: {}
    picture: Callable[[dict[str, Any]], Any] = lambda sketch: None  # a figure, or None
    scene: Callable[[Case], Scene | None] = lambda case: None  # beside the replay of a case
    completed: Callable[..., Arguments] = as_given  # a call to watch, with its usual arguments
    # Its files.
    module: str = "labtutor.lessons"  # from which a notebook imports Lesson
    folders: Sequence[Path] = ()  # that a lab needs beside its notebooks
    code: Sequence[Path] = ()  # that is the kit's, and not the learner's
    answers: Sequence[Path] = ()  # modules of right answers, which lessons import
    solvers: Sequence[Path] = ()  # modules that would do an exercise's work for it
    views: Sequence[str] = ()  # modules that only show things, which grading leaves out

    def says(self, value: Any) -> list[str]:
        """What a result says, without its letter case or its layout."""
        if isinstance(value, list | tuple | set):
            return [part for item in value for part in self.says(item)]
        return self.content(str(value).lower())
