"""All that the tutor is told about a subject. Each value may be left out."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

if TYPE_CHECKING:
    from ..observing.cases import Case, Kind
    from .exercise import Exercise, Function, Mistake, Trial


def letters_and_numbers(text: str) -> list[str]:
    return re.findall(r"-?\d+|[^\W\d_]", text)


class Scene(Protocol):
    """The picture beside a replay. It may follow events, such as the reads of an argument."""

    width: int  # in pixels
    event_name: str  # what one event is called, or "" if it follows none

    def watched(self, args: list[Any], note: Callable[[Any], None]) -> list[Any]:
        """The arguments, made to `note` each event."""

    def told(self, event: Any) -> str:
        """A sentence on one event."""

    def png(self, earlier: Sequence[Any], event: Any) -> bytes:
        """The picture after the `earlier` events, and at this one, which may be None."""


def as_given(function: Function, known: Exercise | None, call: Arguments) -> Arguments:
    return call


@dataclass(frozen=True)
class Arguments:
    """What a learner gave for a call to watch."""

    plain: Sequence[Any]
    named: dict[str, Any]


@dataclass(frozen=True)
class Subject:
    """A course's `__init__.py` may have one, as SUBJECT."""

    # Its arguments.
    kinds: Sequence[Kind] = ()
    is_trivial: Callable[[Case], bool] = lambda case: False  # Such cases are shown last.
    # Its mistakes.
    mistakes: Sequence[Mistake] = ()  # that any of its exercises allows
    masking: Callable[[list[Trial]], Mistake | None] = lambda trials: None  # one that hides others
    content: Callable[[str], list[str]] = letters_and_numbers  # what a text says, form aside
    # Its pictures. A sketch is JSON, so that one process can check and another draw.
    sketch: Callable[[Trial], dict[str, Any]] = lambda trial: {}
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
