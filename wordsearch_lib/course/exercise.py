"""An exercise is data: a right answer, cases to try, hints, and the mistakes that we know."""

import inspect
from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from random import Random
from typing import Any

from ..running.tracing import Run

Function = Callable[..., Any]
Args = dict[str, Any]  # a call's arguments, under the names of the right answer's parameters


class File(str):
    """In a case, the text of a file. The function is given the name of a file that holds it."""


@dataclass(frozen=True)
class Raised:
    """The outcome of a call that ended in an exception."""

    kind: type[BaseException]

    def __repr__(self) -> str:
        return f"raises {self.kind.__name__}"


@dataclass(frozen=True)
class Trial:
    """One case, and what the learner's function made of it."""

    function: Function
    args: Args
    expected: Any
    got: Any
    run: Run
    changed: bool  # whether the call altered its arguments


@dataclass(frozen=True)
class Mistake:
    """A known mistake: code that behaves `like` a wrong function, or fails only `when` so."""

    name: str
    advice: str
    _: KW_ONLY
    like: Function | None = None
    when: Callable[[Trial], Any] | None = None


@dataclass(frozen=True)
class Exercise:
    """A function for the learner to write. It has the name and the parameters of `answer`."""

    answer: Function
    cases: Callable[[Random], Iterable[tuple[Any, ...]]]
    hints: Sequence[str] = ()
    mistakes: Sequence[Mistake] = ()
    _: KW_ONLY
    prints: bool = False  # its result is what it prints
    rules: Sequence[Mistake] = ()  # mistakes that fail a case even if its result is right
    accepts: Callable[[Trial], bool] | None = None  # results that are right, though not equal

    @property
    def name(self) -> str:
        """The name of the function to write."""
        return self.answer.__name__

    @property
    def _parameters(self) -> list[str]:
        return list(inspect.signature(self.answer).parameters)
